//! A part of a world: the records of some adjacent slots, with all that only they use.
//!
//! Parts share nothing that an update writes, so each can be lent to a job of the host's.

use slotmap::Key;

use crate::{
    Flicks,
    animator::{Animator, AnimatorId, Glance, NEVER, Pools, Workspace},
    math::prefetch,
    rig::Memories,
};

/// The slots in a part.
pub(super) const SLOTS: usize = 1_024;

/// The wake of an animator that the next update moves, however short it is.
pub(super) const AT_ONCE: Flicks = 0;

/// Its three lists are by place, which is a slot's offset from the part's first.
#[derive(Debug, Default)]
pub(super) struct Part {
    pub animators: Vec<Animator>,
    /// The world's time at which each animator next needs moving. One long update gives the same
    /// as many short ones, so until then it costs only a comparison.
    pub wakes: Vec<Flicks>,
    pub glances: Vec<Glance>,
    pub pools: Pools,
    /// Not a part of a snapshot.
    pub workspace: Workspace,
    /// Nor is what the rigs remember.
    pub memories: Memories,
}

impl Part {
    /// Becomes equal to `other`, and allocates only to grow.
    pub fn copy_from(
        &mut self,
        Self { animators, wakes, glances, pools, workspace: _, memories: _ }: &Self,
    ) {
        self.animators.clone_from(animators);
        self.wakes.clone_from(wakes);
        self.glances.clone_from(glances);
        self.pools.copy_from(pools);
    }

    /// Puts a record in its slot, or with a null id empties that.
    pub fn put(&mut self, slot: usize, animator: Animator) {
        let (place, is_vacant) = (slot % SLOTS, animator.id.is_null());
        let count = self.wakes.len().max(place + 1);
        self.animators.resize(count, Animator::default());
        self.glances.resize(count, Glance::default());
        self.wakes.resize(count, NEVER);
        self.animators[place] = animator;
        self.memories.forget(slot as u64);
        (self.glances[place], self.wakes[place]) = match is_vacant {
            true => (Glance::default(), NEVER),
            false => (Glance::unknown(animator.id), AT_ONCE),
        };
    }

    #[inline]
    pub fn get(&self, id: AnimatorId) -> Option<&Animator> {
        self.animators.get(id.slot() % SLOTS).filter(|animator| animator.id == id)
    }

    /// Starts bringing an animator's parameters into the cache, and perhaps its base layer. In a
    /// loop that does nothing else, many are on their way at once.
    #[inline]
    pub fn fetch(&self, animator: &Animator, with_layers: bool) {
        prefetch(animator);
        let words = &self.pools.words[animator.words];
        words.first().into_iter().chain(words.last()).for_each(prefetch);
        if with_layers {
            self.pools.layers[animator.layers].first().into_iter().for_each(prefetch);
        }
    }
}
