//! A layer's residue: what it showed earlier, and is still dying away.

mod inertia;

pub(crate) use inertia::{MOMENT, OFFSETS, Outset};

use crate::{
    Flicks,
    animator::{Driver, Inertia, LayerView, Lingering, NEVER, Residue, Store},
};

impl<'a, L: Lingering> LayerView<'a, L> {
    #[inline]
    pub fn residue(&self) -> &'a Residue {
        self.store.residues[self.layer.residue()].first().unwrap_or(&Residue::NONE)
    }

    /// When one of its ramps next ends, or its pace next changes.
    pub fn next_residue_instant(&self) -> Flicks {
        let Residue { frozen, inertia, pacing } = self.residue();
        let offsets = inertia.iter().flat_map(|it| &self.store.offsets[it.offsets]);
        let ramps = (frozen.map(|it| it.weight).into_iter())
            .chain(inertia.map(|it| it.progress))
            .chain(offsets.map(|it| it.progress));
        let instants = ramps.map(|ramp| ramp.end()).chain(pacing.map(|it| it.next_step(self.now)));
        instants.filter(|&instant| instant > self.now).min().unwrap_or(NEVER)
    }
}

impl<L: Lingering> Driver<'_, '_, L> {
    /// Changes its residue, which takes room only while it is not empty.
    pub fn change_residue<R>(&mut self, change: impl FnOnce(&mut Residue, &mut Store) -> R) -> R {
        let mut residue = *self.view().residue();
        let result = change(&mut residue, self.store);
        self.store.residues.release(self.layer.residue_mut());
        if !residue.is_empty() {
            *self.layer.residue_mut() = self.store.residues.allocate(1, residue);
        }
        result
    }

    /// Lets go of what has died away.
    #[inline]
    pub fn drop_ended_residue(&mut self) {
        if !self.layer.residue().is_empty() {
            let now = self.now;
            self.change_residue(|residue, store| residue.drop_ended(now, store));
        }
    }
}

impl Residue {
    fn drop_ended(&mut self, now: Flicks, store: &mut Store) {
        if let Some(frozen) = self.frozen.take_if(|it| it.weight.end() <= now) {
            store.release_frozen(frozen);
        }
        if let Some(inertia) = self.inertia.take_if(|it| it.progress.end() <= now) {
            store.release_inertia(inertia);
        }
        let Some(Inertia { offsets, .. }) = &mut self.inertia else { return };
        for index in (0..offsets.len()).rev() {
            if store.offsets[*offsets][index].progress.end() <= now {
                let ended = store.offsets.remove(offsets, index);
                store.release_jump(ended.jump);
            }
        }
    }
}
