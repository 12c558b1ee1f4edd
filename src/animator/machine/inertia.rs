//! Leaving a state by an inertial fade.

use crate::{
    Flicks,
    animator::{
        Inertia, Jump, Machine, MachineDriver, Momentum, Role,
        lingering::{MOMENT, Outset},
        voice::{Voice, root::RootMix},
    },
};

impl MachineDriver<'_, '_> {
    /// Drops `old` and all that was fading out. If it has `just_jumped` to that state, which thus
    /// never showed, the same jump is led on to this one.
    pub(super) fn cut_with_inertia(&mut self, old: Voice, duration: Flicks, just_jumped: bool) {
        let mut shown = Machine { voice: old, ..*self.layer };
        let outset = just_jumped.then(|| self.take_back_jump()).flatten().unwrap_or_else(|| {
            let outset = self.outset_of(Role::Machine(shown));
            Outset { momentum: self.momentum_of(&mut shown), ..outset }
        });
        self.store.strands.release(&mut shown.voice.strands);
        self.store.release_leaving(self.layer);
        self.hide_cut(outset, duration);
    }

    /// Removes the newest offset, and gives what it jumped from.
    fn take_back_jump(&mut self) -> Option<Outset> {
        self.change_residue(|residue, store| {
            let Inertia { properties, momentum, offsets, .. } = residue.inertia.as_mut()?;
            let looks = offsets.len().checked_sub(1).map(|newest| {
                let mut jump = store.offsets.remove(offsets, newest).jump;
                let Jump::Clips { looks: [from, from_later, ..], .. } = &mut jump else {
                    unreachable!("a jump is not sampled within the settling that made it")
                };
                let before = [from, from_later].map(std::mem::take);
                store.release_jump(jump);
                before
            });
            Some(Outset { looks, properties: std::mem::take(properties), momentum: *momentum })
        })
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
