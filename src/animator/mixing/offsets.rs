//! The offsets of inertial fades, which are sampled when a pose first needs them.

use arrayvec::ArrayVec;
use parking_lot::{MappedMutexGuard, MutexGuard};

use crate::{
    animator::{
        Driver, Jump, LayerView, Lingering, Offset, lingering::OFFSETS, mixing::samples::Sources,
    },
    asset::Layout,
    pose,
    pose::{LayerPlan, Sparse, SparseRef},
};

/// A jump as the pose kernel takes it.
pub(crate) enum JumpNumbers<'a> {
    Kept(&'a [f32]),
    Memoized(MappedMutexGuard<'a, Sparse>),
}

impl JumpNumbers<'_> {
    pub fn get(&self) -> SparseRef<'_> {
        match self {
            Self::Kept(numbers) => SparseRef::whole(numbers),
            Self::Memoized(numbers) => numbers.get(),
        }
    }
}

impl<'a, L: Lingering> LayerView<'a, L> {
    pub fn offsets(&self) -> &'a [Offset] {
        self.residue().inertia.map_or(&[], |inertia| &self.store.offsets[inertia.offsets])
    }

    /// The numbers depend on the clips alone, so it makes no difference who asks first.
    pub fn numbers_of(&self, jump: Jump, layout: &Layout) -> JumpNumbers<'a> {
        let (looks, moments, memo, serial) = match jump {
            Jump::Joints(numbers) => return JumpNumbers::Kept(&self.store.numbers[numbers]),
            Jump::Clips { looks, moments, memo, serial } => (looks, moments, memo, serial),
        };
        let mut memo = self.store.memos[memo.start()].lock();
        if memo.serial != serial {
            let look = |index: usize| {
                self.store.samples[looks[index]].iter().filter_map(|&it| self.source(it))
            };
            pose::capture_offset(
                layout,
                |index, mix| mix(&Sources::from_iter(look(index))),
                moments,
                &mut memo.numbers,
            );
            memo.serial = serial;
        }
        JumpNumbers::Memoized(MutexGuard::map(memo, |memo| &mut memo.numbers))
    }

    /// Gives a layer's plan to `use_plan`, with what lingers of what it showed earlier.
    #[inline(never)]
    pub fn with_residue(
        &self,
        layout: &Layout,
        plan: &LayerPlan<'_>,
        use_plan: impl FnOnce(&LayerPlan<'_>),
    ) {
        let jumps: ArrayVec<_, OFFSETS> =
            self.offsets().iter().map(|it| self.numbers_of(it.jump, layout)).collect();
        let progress = self.offsets().iter().map(|offset| offset.progress.at(self.now));
        let offsets: ArrayVec<_, OFFSETS> =
            jumps.iter().map(JumpNumbers::get).zip(progress).collect();
        let frozen =
            self.residue().frozen.map(|it| (&self.store.numbers[it.pose], it.weight.at(self.now)));
        use_plan(&LayerPlan { frozen, offsets: &offsets, ..*plan });
    }
}

impl<L: Lingering> Driver<'_, '_, L> {
    /// Samples the offsets for good, before their clips are taken away.
    pub fn keep_offsets(&mut self) {
        let Some((inertia, layout)) = self.view().residue().inertia.zip(self.repertoire.layout())
        else {
            return;
        };
        for index in 0..inertia.offsets.len() {
            let jump = self.store.offsets[inertia.offsets][index].jump;
            let numbers = self.view().numbers_of(jump, layout).get().to_vec();
            self.store.release_jump(jump);
            self.store.offsets[inertia.offsets][index].jump =
                Jump::Joints(self.store.numbers.insert(&numbers));
        }
    }
}
