//! A synced fade: the new state starts at the old one's phase, and both ease to the new one's pace.
//!
//! The pace changes at instants that the fade alone decides, so nothing depends on the updates.

use crate::{
    Flicks,
    animator::{
        Leaving, MachineDriver, Pacing, Ramp,
        voice::{Voice, blend::greatest_divisor, playhead::Pending},
    },
    program::Fade,
};

/// How many times the pace changes in a fade.
const STEPS: Flicks = 32;
/// Paces that differ by more than this factor are no two gaits: one is a pose, or at a standstill.
const MOST_RATIO: f64 = 8.0;

impl Pacing {
    fn step(&self) -> Flicks {
        (self.progress.duration / STEPS).max(1)
    }

    fn last_step(&self, now: Flicks) -> Flicks {
        now - (now - self.progress.start).rem_euclid(self.step())
    }

    pub fn next_step(&self, now: Flicks) -> Flicks {
        (self.last_step(now) + self.step()).min(self.progress.end())
    }
}

impl MachineDriver<'_, '_> {
    /// The rounds that the phases of an old voice and of the current one make in the same strides.
    fn rounds(&self, old: &Voice) -> [f64; 2] {
        let strides = [old, &self.layer.voice]
            .map(|voice| voice.marked_strides(self.repertoire, &self.store.strands[voice.strands]));
        match strides {
            [0, _] | [_, 0] => [1.0; 2],
            [old, new] => [new, old].map(|it| f64::from(it / greatest_divisor(old, new))),
        }
    }

    /// Starts the new voice at the old one's phase.
    pub(super) fn fall_in_step(&mut self, old: &Voice) {
        let [old_rounds, new_rounds] = self.rounds(old);
        let (repertoire, strands, voice) =
            (self.repertoire, &mut self.store.strands, &mut self.layer.voice);
        let phase = old.phase(repertoire, &strands[old.strands]) * new_rounds / old_rounds;
        // The end of a cycle is the start of the next, whichever way the new voice goes.
        let turns = if voice.head.backwards { libm::ceil(phase) - 1.0 } else { libm::floor(phase) };
        let (clip, strands) = (repertoire.clip(voice.head.clip), &mut strands[voice.strands]);
        let strides = strands.get(usize::from(voice.heaviest)).map_or(1, |strand| strand.strides);
        let position = clip.position_at((phase - turns) / f64::from(strides), voice.head.looping);
        voice.head.place(clip, voice.head.within_timeline(position, clip), 0);
        // An event on this very instant is the new state's to fire only if the old has not.
        let stop = voice.head.span + u32::from(voice.head.backwards);
        let on_stop = voice.head.timeline(clip).span(stop).start == voice.head.position(clip);
        if on_stop && (old.head.finished || old.head.pending != Pending::Nothing) {
            voice.head.pending = Pending::Crossing;
        }
        voice.follow_head(repertoire, strands);
    }

    /// Notes an old voice's pace, and gives its [`Leaving::gearing`].
    pub(super) fn start_pacing(&mut self, old: &Voice, fade: Fade) -> f32 {
        let [old_rounds, new_rounds] = self.rounds(old);
        let from =
            old.pace(self.repertoire, &self.store.strands[old.strands]) * new_rounds / old_rounds;
        let voice = &self.layer.voice;
        let own = voice.pace(self.repertoire, &self.store.strands[voice.strands]);
        if !(1.0 / MOST_RATIO..=MOST_RATIO).contains(&(own / from)) {
            return 0.0;
        }
        let progress = Ramp::new(0.0, 1.0, self.now, fade);
        self.change_residue(|residue, _| residue.pacing = Some(Pacing { from, progress }));
        (old_rounds / new_rounds) as f32
    }

    /// Changes the pace, if this is one of the instants for that.
    pub(super) fn step_pacing(&mut self) {
        let Some(pacing) = self.view().residue().pacing else { return };
        if self.now >= pacing.progress.end() {
            self.change_residue(|residue, _| residue.pacing = None);
        } else if pacing.last_step(self.now) != self.now {
            return;
        }
        self.refresh();
    }

    /// Takes the current voice from its own pace to the fade's, and the old ones along with it.
    #[inline]
    pub(super) fn keep_pace(&mut self) {
        let Some(pacing) = self.view().residue().pacing else { return };
        let (repertoire, strands, voice) =
            (self.repertoire, &mut self.store.strands, &mut self.layer.voice);
        let own = voice.pace(repertoire, &strands[voice.strands]);
        if own * pacing.from <= 0.0 {
            return;
        }
        let progress = pacing.progress.at(pacing.last_step(self.now) + pacing.step() / 2);
        let pace = pacing.from + (own - pacing.from) * f64::from(progress);
        let own_strands = &mut strands[voice.strands];
        voice.set_pace(pace, repertoire, own_strands);
        for Leaving { voice, gearing, .. } in &mut self.store.leaving[self.layer.leaving] {
            let strands = &mut strands[voice.strands];
            voice.set_pace(pace * f64::from(*gearing), repertoire, strands);
        }
    }
}
