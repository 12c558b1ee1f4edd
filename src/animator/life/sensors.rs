//! Keeps the words up to date through which expressions read tags and properties.

use crate::{
    Flicks, Name,
    animator::{
        LayerView, Live, MachineDriver, NEVER, Repertoire, Role, Track, View, Viewing, mix,
        voice::Voice,
    },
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
            Sensed::Curve(..) | Sensed::Playing(_) => None,
        };
        word.unwrap_or(UNSET)
    }

    fn read_layer(&self, layer: LayerView<'_>) -> u64 {
        match (layer.role(), self.subject) {
            _ if layer.layer.is_silent() => UNSET,
            (Viewing::Machine(it), _) => {
                self.read(Some(it.state()), layer.voice(), layer.repertoire)
            }
            (Viewing::Player(player), Sensed::Playing(name)) => {
                let is_meant = |track: &Track| {
                    let names = [player.name_of(track), track.played_name(layer.repertoire)];
                    names.contains(&name) || [Name::NONE, layer.spec.name].contains(&name)
                };
                let is_over = |it: &&Track| it.leaving || it.stopped || it.voice.head.finished;
                if player.tracks().iter().filter(|it| !is_over(it)).any(is_meant) {
                    1
                } else {
                    UNSET
                }
            }
            (Viewing::Player(_), _) => self.read(None, layer.voice(), layer.repertoire),
        }
    }

    fn write(&self, words: &mut [u64], (layer, layers): (usize, usize), word: u64) {
        let words = &mut words[self.parameter.slot as usize..][..layers + 2];
        words[1 + layer] = word;
        let highest = words[1..].iter().copied().rfind(|&word| word != UNSET);
        words[0] = highest.unwrap_or_else(|| word_of(self.parameter.default));
    }
}

impl Repertoire {
    /// The time between two looks at the properties where there are no ticks, or 0 if no expression reads one.
    pub(crate) fn sensing_period(&self) -> Flicks {
        let program = &self.program;
        match program
            .sensors
            .iter()
            .any(|it| matches!(it.subject, Sensed::Property(_) | Sensed::Curve(..)))
        {
            true => GLANCE,
            false => 0,
        }
    }

    /// When expressions next look at the properties, if any reads one.
    #[inline]
    pub fn next_look(&self, now: Flicks) -> Flicks {
        match (self.sensing, self.tick) {
            (0, _) => NEVER,
            (period, 0) | (_, period) => time::next_tick(now, period),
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
        let (program, mut digest) = (&self.repertoire.program, 0);
        for sensor in &program.sensors {
            let count = program.layers.len();
            let said = |live: &Self, index| sensor.read_layer(live.view().layer(index));
            let mut added = (count..self.layers.len()).rev().map(|index| said(self, index));
            let top = match sensor.subject {
                Sensed::Curve(path, layer) => word_of(self.view().curve(path, layer)),
                _ => added.find(|&word| word != UNSET).unwrap_or(UNSET),
            };
            for index in 0..=count {
                let word = if index == count { top } else { said(self, index) };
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
        let mut has_news = self.sense_layers() != seen;
        let sensors = &self.repertoire.program.sensors;
        if !held && sensors.iter().any(|it| matches!(it.subject, Sensed::Curve(..))) {
            let damping = self.animator.damping;
            (0..self.layers.len())
                .for_each(|index| has_news |= self.driver(index).drive_weight(damping));
        }
        if has_news {
            self.respond_layers(super::update::Occasion::Sensed, held);
            // What that changed in turn waits for the next instant.
            for index in 0..self.layers.len() {
                if let Role::Machine(machine) = &mut self.layers[index].role {
                    machine.settled = false;
                    self.layers[index].next = self.view().layer(index).next_instant();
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
        let is_own = |it: &&Sensor| !is_silent && !matches!(it.subject, Sensed::Curve(..));
        for sensor in repertoire.program.sensors.iter().filter(is_own) {
            let word = sensor.read(Some(self.view().state()), Some(&self.layer.voice), repertoire);
            sensor.write(self.words, (self.index as usize, repertoire.program.layers.len()), word);
        }
    }
}

impl View<'_> {
    /// A property for the weight of a layer, which counts as whole so that its own clips can say it.
    fn curve(&self, path: Name, layer: u32) -> Value {
        let weight = |it: &LayerView<'_>| if it.index == layer { 1.0 } else { it.weight() };
        self.repertoire.property_index(path).map_or(Value::None, |it| self.property_by(it, weight))
    }

    /// Whether the state of any layer that is not silent has a tag.
    pub fn has_tag(&self, tag: Name) -> bool {
        let mut layers = self.each_layer().filter(|layer| !layer.layer.is_silent());
        layers.any(|layer| {
            matches!(layer.role(), Viewing::Machine(it) if it.state().tags.binary_search(&tag).is_ok())
        })
    }
}
