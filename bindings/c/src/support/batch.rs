//! An array of animators, for a call that locks their world once.

use std::sync::LazyLock;

use super::{Buffer, slice};
use crate::logic::{animators::KnAnimator, worlds::KnWorld};
use kineo::{AnimatorId, AnimatorRef, Result, World, internals::ensure};

/// Well-formed handles of one world. The animators may no longer exist.
#[derive(Clone, Copy)]
pub(crate) struct Batch<'a>(&'a [KnAnimator]);

impl<'a> Batch<'a> {
    #[inline]
    pub(crate) unsafe fn new(animators: *const KnAnimator, count: usize) -> Result<Self> {
        let animators = unsafe { slice(animators, count, "animators") }?;
        one_world(animators.iter().copied())?;
        Ok(Self(animators))
    }

    #[inline]
    pub(crate) fn ids(self) -> impl ExactSizeIterator<Item = AnimatorId> + Clone + use<'a> {
        self.0.iter().map(|animator| animator.key().unwrap_or_default())
    }

    /// Pairs each animator with its item of an array.
    #[inline]
    pub(crate) unsafe fn zip<T: Copy + 'a>(
        self,
        items: *const T,
        name: &str,
    ) -> Result<impl Iterator<Item = (AnimatorId, T)> + Clone + use<'a, T>> {
        Ok(self.ids().zip(unsafe { slice(items, self.0.len(), name) }?.iter().copied()))
    }

    /// The animators' world, or for no animators the null handle.
    pub(crate) fn world(self) -> KnWorld {
        self.0.first().map_or(KnWorld { id: 0 }, |animator| animator.world)
    }

    /// Runs `call` under the world's shared lock. With no animators, it gets an empty world.
    #[inline]
    pub(crate) fn read(self, call: impl FnOnce(&World) -> Result<()>) -> Result<()> {
        static EMPTY: LazyLock<World> = LazyLock::new(World::new);
        if self.0.is_empty() { call(&EMPTY) } else { self.world().read(call) }
    }

    /// Runs `call` under the world's exclusive lock, unless there are no animators.
    #[inline]
    pub(crate) fn write(self, call: impl FnOnce(&mut World) -> Result<()>) -> Result<()> {
        if self.0.is_empty() { Ok(()) } else { self.world().write(call) }
    }

    /// Writes one record for each animator, once `check` has passed for all of them.
    #[inline]
    pub(crate) fn gather<T: Copy>(
        self,
        out: &Buffer<T>,
        check: impl Fn(AnimatorRef<'_>) -> Result<()>,
        record: impl Fn(AnimatorRef<'_>) -> Result<T>,
    ) -> Result<()> {
        self.read(|world| {
            self.ids().try_for_each(|id| world.with_animator(id, &check))?;
            out.require(self.0.len())?;
            for (index, id) in self.ids().enumerate() {
                out.put(index, world.with_animator(id, &record)?);
            }
            Ok(())
        })
    }
}

/// Checks that handles are well formed and of one world, and returns that world.
#[inline]
pub(crate) fn one_world(animators: impl Iterator<Item = KnAnimator>) -> Result<Option<KnWorld>> {
    let mut world = None;
    for (index, animator) in animators.enumerate() {
        animator.key().map_err(|error| error.within(format_args!("item {index}")))?;
        let same = *world.get_or_insert(animator.world) == animator.world;
        ensure!(same, InvalidHandle, "item {index}: the animator is in another world than item 0");
    }
    Ok(world)
}
