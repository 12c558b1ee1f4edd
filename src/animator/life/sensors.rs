//! Keeps the words up to date through which expressions read tags and properties.

use crate::{
    Flicks, Name,
    animator::{Live, MachineDriver, Repertoire, Role, View, Viewing, mix, voice::Voice},
    asset::Value,
    program::{Sensed, Sensor, State},
    time,
};

/// How often conditions look at a property between its clip's own stops, where there are no ticks.
const GLANCE: Flicks = time::SECOND / 120;
/// The word of a layer that has no say.
const UNSET: u64 = u64::MAX;

fn word_of(value: Value) -> u64 {
    match value {
        Value::Number(number) => number.to_bits().into(),
        Value::Bool(on) => on.into(),
        _ => value.name().map_or(UNSET, |name| name.0),
    }
}

impl Sensor {
    /// What a layer says, given its state and its voice.
    fn read(&self, state: Option<&State>, voice: Option<&Voice>, repertoire: &Repertoire) -> u64 {
        let word = match self.subject {
            Sensed::Tag(tag) => state.filter(|it| it.tags.binary_search(&tag).is_ok()).map(|_| 1),
            Sensed::Property(path) => voice.and_then(|Voice { head, .. }| {
                let clip = repertoire.clip(head.clip);
                let time = head.clip_time(clip);
                let value = clip.track(path).filter(|track| track.sets_at(time))?.sample(time);
                (value.kind() == self.parameter.default.kind()).then(|| word_of(value))
            }),
        };
        word.unwrap_or(UNSET)
    }

    fn write(&self, words: &mut [u64], (layer, layers): (usize, usize), word: u64) {
        let words = &mut words[self.parameter.slot as usize..][..=layers];
        words[1 + layer] = word;
        let highest = words[1..].iter().copied().rfind(|&word| word != UNSET);
        words[0] = highest.unwrap_or_else(|| word_of(self.parameter.default));
    }
}

impl Repertoire {
    /// The time between two looks at the properties where there are no ticks, or 0 if no expression reads one.
    pub(crate) fn sensing_period(&self) -> Flicks {
        let program = &self.program;
        match program.sensors.iter().any(|it| matches!(it.subject, Sensed::Property(_))) {
            true => GLANCE,
            false => 0,
        }
    }
}

impl Live<'_> {
    /// Reads every layer, and gives a digest of what expressions now see.
    #[inline]
    pub fn sense(&mut self) -> u64 {
        if self.repertoire.program.sensors.is_empty() { 0 } else { self.sense_layers() }
    }

    #[inline(never)]
    fn sense_layers(&mut self) -> u64 {
        let (repertoire, count, mut digest) = (self.repertoire, self.layers.len(), 0);
        for sensor in &repertoire.program.sensors {
            for index in 0..count {
                let layer = self.view().layer(index);
                let state = match layer.role() {
                    Viewing::Machine(machine) => Some(machine.state()),
                    Viewing::Player(_) => None,
                };
                let word = match layer.layer.is_silent() {
                    true => UNSET,
                    false => sensor.read(state, layer.voice(), repertoire),
                };
                sensor.write(self.words, (index, count), word);
            }
            digest = mix(digest, self.words[sensor.parameter.slot as usize]);
        }
        digest
    }

    /// Lets the machines answer what others have just done, if expressions see it.
    #[inline]
    pub(super) fn react(&mut self, seen: u64, held: bool) {
        if !self.repertoire.program.sensors.is_empty() {
            self.react_to_change(seen, held);
        }
    }

    #[inline(never)]
    fn react_to_change(&mut self, seen: u64, held: bool) {
        if self.sense_layers() != seen {
            self.respond_layers(super::update::Occasion::Sensed, held);
            // What that changed in turn waits for the next instant.
            for layer in &mut *self.layers {
                if let Role::Machine(machine) = &mut layer.role {
                    machine.settled = false;
                }
            }
        }
    }
}

impl MachineDriver<'_, '_> {
    /// Reads its own state, before it tries the ways out.
    #[inline]
    pub fn sense(&mut self) {
        let (repertoire, is_silent) = (self.repertoire, self.sink.muted && self.started);
        for sensor in repertoire.program.sensors.iter().filter(|_| !is_silent) {
            let word = sensor.read(Some(self.view().state()), Some(&self.layer.voice), repertoire);
            sensor.write(self.words, (self.index as usize, repertoire.program.layers.len()), word);
        }
    }
}

impl View<'_> {
    /// Whether the state of any layer that is not silent has a tag.
    pub fn has_tag(&self, tag: Name) -> bool {
        let mut layers = self.each_layer().filter(|layer| !layer.layer.is_silent());
        layers.any(|layer| {
            matches!(layer.role(), Viewing::Machine(it) if it.state().tags.binary_search(&tag).is_ok())
        })
    }
}
