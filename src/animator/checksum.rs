//! A digest of an animator's logic, the same on every platform.
//!
//! Each record is taken apart in full, so that a new field cannot be left out by accident.

use serde::Serialize;

use super::{
    Animator, Layer, LayerView, View, blend::Strand, event::mix, playhead::Playhead, record::Track,
    voice::Voice,
};
use crate::{Name, sprite::Look};

/// A running hash of numbers.
#[derive(Default)]
pub(crate) struct Checksum(pub u64);

impl Checksum {
    pub fn words(&mut self, words: impl IntoIterator<Item = u64>) {
        self.0 = words.into_iter().fold(self.0, mix);
    }

    pub fn integers(&mut self, integers: impl IntoIterator<Item = i64>) {
        self.words(integers.into_iter().map(i64::cast_unsigned));
    }

    pub fn numbers(&mut self, numbers: impl IntoIterator<Item = f32>) {
        self.words(numbers.into_iter().map(|number| number.to_bits().into()));
    }

    pub fn flags(&mut self, flags: impl IntoIterator<Item = bool>) {
        self.words([flags.into_iter().fold(0, |word, flag| word << 1 | u64::from(flag))]);
    }

    pub fn names(&mut self, names: impl IntoIterator<Item = Name>) {
        self.words(names.into_iter().map(|name| name.0));
    }

    /// Every field of a plain record, as a save would encode it.
    pub fn record(&mut self, record: &(impl Serialize + ?Sized)) {
        postcard::serialize_with_flavor(record, self).expect("a record is plain data");
    }
}

impl postcard::ser_flavors::Flavor for &mut Checksum {
    type Output = ();

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.words([byte.into()]);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}

impl View<'_> {
    pub fn add_to(&self, sum: &mut Checksum) {
        let Animator {
            clock,
            hit_stop,
            time_scale,
            carry,
            root_motion,
            adjustments,
            facing,
            paused,
            started,
            // In the view.
            repertoire: _,
            words: _,
            layers: _,
            outfit: _,
            // The host's own, which differ between peers.
            user_data: _,
            frame_events: _,
            // Worked out from the rest, or only there to save work.
            synced: _,
            properties: _,
            caused: _,
            stirred: _,
            damping: _,
            changed: _,
        } = self.caught_up();
        sum.integers([clock, hit_stop, time_scale.into(), carry.into(), facing.into()]);
        sum.flags([paused, started]);
        sum.words(self.words.iter().copied());
        sum.record(&self.store.root_motion[root_motion]);
        sum.record(&self.store.adjustments[adjustments]);
        let edits = &self.repertoire.edits;
        sum.names([self.repertoire.program.name]);
        sum.names(self.repertoire.set_program.iter().map(|set| set.name));
        sum.names(edits.set.iter().map(|(_, prefix)| Name::new(prefix)));
        for (name, clip) in &edits.overrides {
            sum.names([*name]);
            sum.integers([clip.as_ref().map_or(-1, |playable| playable.clip.duration)]);
        }
        for ((name, _, prefix), art) in
            edits.equipment.iter().zip(&self.repertoire.equipment_programs)
        {
            sum.names([*name, art.name, Name::new(prefix)]);
        }
        let (look, layers) = (self.timeless_look(), self.scene().overrides);
        if look != Look::PLAIN || !layers.is_empty() {
            sum.record(&(look, layers));
        }
        self.each_layer().for_each(|layer| layer.add_to(sum));
    }
}

impl LayerView<'_> {
    fn add_to(&self, sum: &mut Checksum) {
        let Layer {
            voice,
            entered,
            weight,
            driven_weight,
            state,
            previous,
            destination,
            enabled,
            placed,
            tracks,
            frozen,
            inertia,
            next: _,
            settled: _,
        } = *self.layer;
        sum.names([state, previous, destination].map(|state| self.state_name(state)));
        sum.integers([entered, tracks.len() as i64]);
        sum.numbers([weight, driven_weight]);
        sum.flags([enabled, placed, frozen.is_empty(), inertia.is_empty()]);
        self.add_voice(&voice, sum);
        for &Track { voice, weight, leaving, additive, paused, stopped, remove_at_end } in
            self.tracks()
        {
            self.add_voice(&voice, sum);
            sum.record(&weight);
            sum.flags([leaving, additive, paused, stopped, remove_at_end]);
        }
        // A baked pose follows from the logic of an earlier tick.
        let baked = self
            .frozen()
            .map(|it| it.weight)
            .into_iter()
            .chain(self.inertia().map(|it| it.progress));
        baked.for_each(|ramp| sum.record(&ramp));
    }

    fn add_voice(&self, voice: &Voice, sum: &mut Checksum) {
        let Voice { head, strands, speed, heaviest, leader, facing, flip_x, flip_y } =
            self.caught_up(voice);
        let Playhead {
            offset,
            played,
            skipped,
            clip,
            span,
            rate,
            open,
            pass,
            pending,
            looping,
            bouncing,
            backwards,
            finished,
            turned,
            // Frame events are the host's own choice.
            in_frame: _,
        } = head;
        let leader = leader.map_or(-1, i64::from);
        sum.integers([speed.into(), heaviest.into(), leader, facing.into(), pending as i64]);
        sum.integers([offset, played.0 as i64, span.into(), rate.into(), open.into(), pass.into()]);
        sum.words([skipped, self.repertoire.clip_name(clip).0]);
        sum.flags([flip_x, flip_y, looping, bouncing, backwards, finished, turned]);
        for &Strand { position, fraction, rate, clip, weight, in_step } in
            &self.store.strands[strands]
        {
            sum.integers([position, fraction.into(), rate.into(), in_step.into()]);
            sum.words([self.repertoire.clip_name(clip).0, weight.to_bits().into()]);
        }
    }
}
