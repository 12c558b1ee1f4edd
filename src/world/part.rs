//! A part of a world: the animators of some adjacent slots, with all that only they use.
//!
//! Parts share nothing that an update writes, so each can be lent to a job of the host's.

use crate::{
    Flicks, Name,
    animator::{Animator, AnimatorId, Glance, NEVER, Outfit, Pools, Single, Workspace},
    memory::room,
    rig::Memories,
    sprite::Look,
    world::{
        place_set::PlaceSet,
        records::{Home, Records},
    },
};

pub(super) use crate::animator::SLOTS;

/// The wake of an animator that the next update moves, however short it is.
pub(super) const AT_ONCE: Flicks = 0;

/// Its lists and its sets are by place, which is a slot's offset from the part's first.
#[derive(Debug, Default)]
pub(super) struct Part {
    /// No update before this time has anything to do here.
    pub soonest: Flicks,
    /// The world's time at which each animator next needs moving. One long update gives the same
    /// as many short ones, so until then it costs only a comparison.
    pub wakes: Vec<Flicks>,
    pub glances: Vec<Glance>,
    pub records: Records,
    /// How many animators it has, and where.
    pub count: usize,
    pub occupied: PlaceSet,
    /// The folded sprites that have new parameters. Their wakes and their glances still stand.
    pub prompted: PlaceSet,
    /// Those whose looks the host has changed since the last update, without waking them.
    pub restyled: PlaceSet,
    pub pools: Pools,
    /// The last update that had anything to do here, and those that it left showing something else.
    /// Neither this nor the workspace is a part of a snapshot.
    pub changed: (u64, PlaceSet),
    pub workspace: Workspace,
    /// Nor is what the rigs remember.
    pub memories: Memories,
}

impl Part {
    /// Becomes equal to `other`, and allocates only to grow.
    pub fn copy_from(&mut self, other: &Self) {
        let Self {
            soonest,
            wakes,
            glances,
            records,
            count,
            occupied,
            prompted,
            restyled,
            pools,
            changed: _,
            workspace: _,
            memories: _,
        } = other;
        self.wakes.clone_from(wakes);
        self.glances.clone_from(glances);
        self.records.copy_from(records);
        self.pools.copy_from(pools);
        (self.soonest, self.count, self.occupied) = (*soonest, *count, *occupied);
        (self.prompted, self.restyled, self.changed) = (*prompted, *restyled, Default::default());
    }

    pub fn bytes(&self) -> usize {
        let lists = room(&self.wakes) + room(&self.glances);
        lists + self.records.bytes() + self.pools.bytes() + self.memories.bytes()
    }

    /// Puts a record in its place, which is vacant.
    pub fn insert(&mut self, animator: Animator) {
        let place = animator.id.place();
        let count = self.wakes.len().max(place + 1);
        self.glances.resize(count, Glance::default());
        self.wakes.resize(count, NEVER);
        self.records.insert(animator);
        self.memories.forget(animator.id.slot() as u64);
        self.occupied.insert(place);
        self.count += 1;
        self.rouse(animator.id);
    }

    /// Takes an animator that is not folded out, and gives its runs back.
    pub fn remove(&mut self, id: AnimatorId) {
        let place = id.place();
        self.records.remove(place, Home::Vacant).release(&mut self.pools);
        self.workspace.histories.remove(&id);
        self.memories.forget(id.slot() as u64);
        (self.glances[place], self.wakes[place]) = (Glance::default(), NEVER);
        for set in [&mut self.occupied, &mut self.restyled, &mut self.changed.1] {
            set.remove(place);
        }
        self.count -= 1;
    }

    /// Where an animator is kept, which is nowhere if it is not this part's.
    #[inline(always)]
    pub fn home_of(&self, id: AnimatorId) -> Home {
        let home = self.records.home(id.place());
        let is_its_own = match home {
            Home::Record(index) => self.records.full[index].id == id,
            Home::Brief(_) => self.glances[id.place()].id(id.slot()) == id,
            Home::Vacant => false,
        };
        if is_its_own { home } else { Home::Vacant }
    }

    /// Makes the next update move the record of an animator that is not folded.
    #[inline]
    pub fn rouse(&mut self, id: AnimatorId) {
        self.glances[id.place()] = Glance::unknown(id);
        self.stay_awake(id.place());
    }

    /// As [`Part::rouse`], for one whose glance still shows it as it is.
    #[inline]
    pub fn stay_awake(&mut self, place: usize) {
        (self.wakes[place], self.soonest) = (AT_ONCE, AT_ONCE);
    }

    /// Makes the next update try the conditions of a folded sprite.
    #[inline]
    pub fn prompt(&mut self, place: usize) {
        self.prompted.insert(place);
        self.records.forget_copy(place);
        self.soonest = AT_ONCE;
    }

    /// Those that an update left showing something else, if it was the last.
    #[inline]
    pub fn changed_in(&self, tick: u64) -> Option<&PlaceSet> {
        (self.changed.0 == tick).then_some(&self.changed.1)
    }

    #[inline]
    pub fn outfit(&self, place: usize) -> Single<Outfit> {
        match self.records.home(place) {
            Home::Record(index) => self.records.full[index].outfit,
            _ => self.glances[place].outfit(),
        }
    }

    /// Changes a look and leaves its animator asleep. `palette` is the document's.
    pub fn restyle(&mut self, place: usize, palette: Name, change: impl FnOnce(&mut Look)) {
        let (mut outfit, store) = (self.outfit(place), &mut self.pools.store);
        let look = store.look_mut(&mut outfit);
        let flips = look.flips;
        change(look);
        store.shed_if_plain(&mut outfit);
        self.glances[place].dress(outfit, flips, store, palette);
        match self.records.home(place) {
            Home::Record(index) => self.records.full[index].outfit = outfit,
            _ => self.records.forget_copy(place),
        }
        self.note_restyled(place);
    }

    #[inline]
    pub fn note_restyled(&mut self, place: usize) {
        self.restyled.insert(place);
        self.soonest = AT_ONCE;
    }
}
