//! The short list of clips, times and weights of which a pose is a pure function.

use arrayvec::ArrayVec;

use crate::{
    Flicks, Name,
    animator::{
        LayerView, Leaving, MachineView, PlayerView, Sample, Track, Viewing, machine::FADING_CLIPS,
        voice::Voice,
    },
    limits::CLIPS_PER_BLEND,
    pose::Source,
    program::Reference,
};

/// The clips of the current state's blend and of the states that are fading out.
pub(crate) const MOST_SAMPLES: usize = CLIPS_PER_BLEND + FADING_CLIPS;

pub(crate) type Sources<'a> = ArrayVec<Source<'a>, MOST_SAMPLES>;

/// A clip's part in what a layer shows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClipWeight {
    /// The clip.
    pub clip: Name,
    /// Its weight within the layer, summed over the states that play it.
    pub weight: f32,
}

impl<'a, L> LayerView<'a, L> {
    /// Gives each clip of a voice to `visit`, as it was `earlier` ago.
    #[inline(always)]
    fn sample_voice(
        &self,
        (voice, weight): (&Voice, f32),
        additive: bool,
        earlier: Flicks,
        visit: &mut impl FnMut(Sample),
    ) {
        let reference = self.spec.additive.or(additive.then(Reference::default));
        voice.each_clip(earlier, self.repertoire, self.store, |clip, time, share| {
            let reference = reference.map(|it| (it.clip.unwrap_or(clip), it.time));
            if weight * share > 0.0 {
                visit(Sample { clip, time, weight: weight * share, reference });
            }
        });
    }

    /// A sample's joint tracks, if it has any.
    #[inline(always)]
    pub fn source(&self, Sample { clip, time, weight, reference }: Sample) -> Option<Source<'a>> {
        let joints = |clip| self.repertoire.clip(clip).clip.joints.as_deref();
        let reference = reference.map(|(clip, time)| (joints(clip), time));
        Some(Source { tracks: joints(clip)?, time, weight, reference })
    }
}

impl MachineView<'_> {
    /// Gives each clip that shows to `visit`, as it was `earlier` ago.
    #[inline(always)]
    pub fn each_sample(&self, earlier: Flicks, mut visit: impl FnMut(Sample)) {
        let then = self.now - earlier;
        for Leaving { voice, weight, .. } in self.leaving() {
            self.sample_voice((voice, weight.at(then)), false, earlier, &mut visit);
        }
        self.sample_voice((&self.layer.voice, self.state_weight(then)), false, earlier, &mut visit);
    }
}

impl PlayerView<'_> {
    /// Gives each clip that shows to `visit`. Weights that add up to more than 1 are scaled down.
    #[inline]
    pub fn each_sample(&self, earlier: Flicks, mut visit: impl FnMut(Sample)) {
        let then = self.now - earlier;
        let blends = |track: &&Track| !track.additive && self.spec.additive.is_none();
        let whole: f32 = self.tracks().iter().filter(blends).map(|it| it.weight.at(then)).sum();
        for track in self.tracks() {
            let scale = if track.additive { 1.0 } else { 1.0 / whole.max(1.0) };
            let weight = track.weight.at(then) * scale;
            self.sample_voice((&track.voice, weight), track.additive, earlier, &mut visit);
        }
    }
}

impl LayerView<'_> {
    #[inline(always)]
    pub fn each_sample(&self, visit: impl FnMut(Sample)) {
        self.each_sample_at(0, visit);
    }

    #[inline(always)]
    pub fn each_sample_at(&self, earlier: Flicks, visit: impl FnMut(Sample)) {
        match self.role() {
            Viewing::Machine(machine) => machine.each_sample(earlier, visit),
            Viewing::Player(player) => player.each_sample(earlier, visit),
        }
    }

    /// The weights of the clips that show, summed by clip.
    pub fn clip_weights(&self) -> impl Iterator<Item = ClipWeight> + use<> {
        let mut weights = ArrayVec::<ClipWeight, MOST_SAMPLES>::new();
        self.each_sample(|Sample { clip, weight, .. }| {
            let clip = self.repertoire.clip_name(clip);
            match weights.iter_mut().find(|known| known.clip == clip) {
                Some(known) => known.weight += weight,
                None if clip.is_none() => {}
                None => weights.push(ClipWeight { clip, weight }),
            }
        });
        weights.into_iter()
    }
}
