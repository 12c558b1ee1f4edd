//! Starting an inertial fade. It notes which clips it cuts between, and samples none of their joints.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::{
    Flicks,
    animator::{
        Inertia, Jump, Machine, MachineDriver, MachineView, Momentum, Offset, Partial, Ramp,
        Residue, Run, Sample,
        voice::{Voice, root::RootMix},
    },
    program::Fade,
    time,
};

/// The inertial fades that may be under way at once. One more is a crossfade.
pub(crate) const OFFSETS: usize = 16;
/// How far ahead a fade looks to find velocities. Looking back would find nothing before a clip's
/// start, or its seam.
const MOMENT: Flicks = time::SECOND / 240;

static SERIALS: AtomicU64 = AtomicU64::new(1);

impl MachineView<'_> {
    pub(super) fn has_room_for_inertia(&self) -> bool {
        let Residue { frozen, inertia, .. } = self.residue();
        frozen.is_none() && inertia.is_none_or(|it| it.offsets.len() < OFFSETS)
    }
}

impl MachineDriver<'_, '_> {
    /// Drops `old` and all that was fading out. If it has `just_jumped` to that state, which thus
    /// never showed, the same jump is led on to this one.
    pub(super) fn cut_with_inertia(&mut self, old: Voice, duration: Flicks, just_jumped: bool) {
        let (now, fade) = (self.now, Fade { duration, ..Fade::default() });
        let (progress, mut shown) =
            (Ramp::new(0.0, 1.0, now, fade), Machine { voice: old, ..*self.layer });
        let earlier = self.view().residue().inertia;
        let mut offsets = earlier.map_or(Run::EMPTY, |it| it.offsets);
        let has_pose = self.repertoire.layout().is_some();
        let (before, properties, momentum) = match earlier.filter(|_| just_jumped) {
            Some(Inertia { properties, momentum, .. }) => {
                (has_pose.then(|| self.take_back_jump(&mut offsets)), properties, momentum)
            }
            None => {
                let before = has_pose.then(|| self.looks_of(&shown));
                let (properties, momentum) =
                    (self.properties_of(&shown), self.momentum_of(&mut shown));
                earlier
                    .into_iter()
                    .for_each(|mut it| self.store.partials.release(&mut it.properties));
                (before, properties, momentum)
            }
        };
        self.store.strands.release(&mut shown.voice.strands);
        self.store.release_leaving(self.layer);

        for Offset { progress: older, .. } in &mut self.store.offsets[offsets] {
            if older.end() > progress.end() {
                older.retarget(1.0, now, fade);
            }
        }
        if let Some([from, from_later]) = before {
            let [to, to_later] = self.looks_of(&{ *self.layer });
            let jump = Jump::Clips {
                looks: [from, from_later, to, to_later],
                moments: (duration as f64 / MOMENT as f64) as f32,
                memo: self.store.tickets.allocate(1, ()),
                serial: SERIALS.fetch_add(1, Ordering::Relaxed),
            };
            self.store.make_memos();
            self.store.offsets.push(&mut offsets, Offset { progress, jump });
        }
        let inertia = Inertia { progress, properties, momentum, offsets };
        self.change_residue(|residue, _| residue.inertia = Some(inertia));
    }

    /// Removes the newest offset, and gives what it jumped from.
    fn take_back_jump(&mut self, offsets: &mut Run<Offset>) -> [Run<Sample>; 2] {
        let mut jump = self.store.offsets.remove(offsets, offsets.len() - 1).jump;
        let Jump::Clips { looks: [from, from_later, ..], .. } = &mut jump else {
            unreachable!("a jump is not sampled within the settling that made it")
        };
        let before = [from, from_later].map(std::mem::take);
        self.store.release_jump(jump);
        before
    }

    /// The clips that a machine shows now, and a moment later.
    fn looks_of(&mut self, machine: &Machine) -> [Run<Sample>; 2] {
        let mut samples = std::mem::take(&mut self.sink.workspace.samples);
        let looks = [0, -MOMENT].map(|earlier| {
            samples.clear();
            self.view().of(machine).each_sample(earlier, |sample| samples.push(sample));
            self.store.samples.insert(&samples)
        });
        self.sink.workspace.samples = samples;
        looks
    }

    fn properties_of(&mut self, machine: &Machine) -> Run<Partial> {
        let mut partials = std::mem::take(&mut self.sink.workspace.partials);
        let view = self.view().of(machine);
        partials.clear();
        partials.extend((0..self.repertoire.properties.len()).map(|index| view.property(index)));
        let run = self.store.partials.insert(&partials);
        self.sink.workspace.partials = partials;
        run
    }

    /// Plays a machine that is about to be dropped on by a moment, to see how it moves the root.
    fn momentum_of(&mut self, machine: &mut Machine) -> Option<Momentum> {
        let (repertoire, index) = (self.repertoire, self.index as usize);
        repertoire.moves_root(index).then(|| {
            let mut moved = RootMix::of(repertoire, index);
            self.store.advance_machine(
                machine,
                true,
                repertoire,
                (self.now, MOMENT),
                Some(&mut moved),
            );
            moved.momentum(MOMENT)
        })
    }
}
