//! All of a world that a snapshot holds.

use std::sync::Arc;

use slotmap::{Key, SlotMap};

use crate::{
    Error, Flicks, Name, Result,
    animator::{
        Animator, AnimatorId, Event, Glance, Live, Owner, Pools, Repertoire, RepertoireKey, Sink,
        View, Workspace,
    },
    asset::Value,
    error::error,
    sprite::Trauma,
    time,
    world::{
        part::{AT_ONCE, Part, SLOTS},
        repertoires::Repertoires,
        riders::{Lead, Rider},
    },
};

#[derive(Debug)]
pub(super) struct State {
    /// Gives out the ids. The records are in the parts.
    pub ids: SlotMap<AnimatorId, ()>,
    pub parts: Vec<Part>,
    pub repertoires: Repertoires,
    /// What the host has caused since the last update.
    pub pending: Vec<Event>,
    /// In the order of their slots.
    pub riders: Vec<Rider>,
    /// One for each rider, during an update.
    pub leads: Vec<Lead>,
    pub trauma: Trauma,
    pub tick: u64,
    pub clock: Flicks,
    /// Millionths of a flick that the clock is owed.
    pub carry: i32,
    /// In millionths.
    pub time_scale: i32,
    pub paused: bool,
}

impl Default for State {
    fn default() -> Self {
        let (ids, parts, repertoires, pending, trauma) = Default::default();
        Self {
            ids,
            parts,
            repertoires,
            pending,
            riders: Vec::new(),
            leads: Vec::new(),
            trauma,
            tick: 0,
            clock: 0,
            carry: 0,
            time_scale: time::UNIT_SPEED,
            paused: false,
        }
    }
}

impl State {
    /// Becomes equal to `other`, and allocates only to grow.
    pub fn copy_from(&mut self, other: &Self) {
        let Self {
            ids,
            parts,
            repertoires,
            pending,
            riders,
            leads: _,
            trauma,
            tick,
            clock,
            carry,
            time_scale,
            paused,
        } = other;
        self.ids.clone_from(ids);
        self.parts.resize_with(self.parts.len().max(parts.len()), Part::default);
        for (index, part) in self.parts.iter_mut().enumerate() {
            match parts.get(index) {
                Some(other) => part.copy_from(other),
                None => part.copy_from(&Part::default()),
            }
        }
        self.repertoires.copy_from(repertoires);
        self.pending.clone_from(pending);
        self.riders.clone_from(riders);
        (self.trauma, self.tick, self.clock, self.carry) = (*trauma, *tick, *clock, *carry);
        (self.time_scale, self.paused) = (*time_scale, *paused);
    }

    /// Adds an animator and allocates its runs, which are then to be filled in.
    pub fn insert(&mut self, mut animator: Animator, repertoire: Arc<Repertoire>) -> AnimatorId {
        let id = self.ids.insert(());
        self.parts.resize_with(self.parts.len().max(id.slot() / SLOTS + 1), Part::default);
        let part = &mut self.parts[id.slot() / SLOTS];
        animator.allocate(&repertoire, &mut part.pools);
        let repertoire = self.repertoires.acquire(repertoire);
        part.put(id.slot(), Animator { id, repertoire, synced: self.clock, ..animator });
        id
    }

    pub fn remove(&mut self, id: AnimatorId) {
        if self.ids.remove(id).is_some() {
            let part = &mut self.parts[id.slot() / SLOTS];
            let mut animator = part.animators[id.slot() % SLOTS];
            animator.release(&mut part.pools);
            part.workspace.histories.remove(&id);
            part.put(id.slot(), Animator::default());
            self.repertoires.release(animator.repertoire);
        }
    }

    /// The record of an animator that exists, and its pools.
    pub fn record_mut(&mut self, id: AnimatorId) -> (&mut Animator, &mut Pools) {
        let part = &mut self.parts[id.slot() / SLOTS];
        (&mut part.animators[id.slot() % SLOTS], &mut part.pools)
    }

    /// The workspace of an animator that exists.
    pub fn workspace(&self, id: AnimatorId) -> &Workspace {
        &self.parts[id.slot() / SLOTS].workspace
    }

    pub fn workspace_mut(&mut self, id: AnimatorId) -> &mut Workspace {
        &mut self.parts[id.slot() / SLOTS].workspace
    }

    #[inline]
    fn find(&self, id: AnimatorId) -> Option<(&Part, &Animator)> {
        let part = self.parts.get(id.slot() / SLOTS)?;
        Some((part, part.get(id)?))
    }

    #[inline]
    pub fn view(&self, id: AnimatorId) -> Result<View<'_>> {
        let (part, animator) = self.find(id).ok_or_else(missing)?;
        Ok(View::new(animator, &self.repertoires[animator.repertoire], &part.pools, self.clock))
    }

    /// Every animator, in order.
    #[inline]
    pub fn views(&self) -> impl Iterator<Item = View<'_>> {
        self.parts.iter().flat_map(move |part| {
            let animators = part.animators.iter().filter(|animator| !animator.id.is_null());
            animators.map(move |it| {
                View::new(it, &self.repertoires[it.repertoire], &part.pools, self.clock)
            })
        })
    }

    #[inline]
    pub fn glance(&self, id: AnimatorId) -> Option<&Glance> {
        self.parts.get(id.slot() / SLOTS)?.glances.get(id.slot() % SLOTS)
    }

    #[inline]
    pub fn repertoire_key(&self, id: AnimatorId) -> Result<RepertoireKey> {
        self.find(id).map(|(_, animator)| animator.repertoire).ok_or_else(missing)
    }

    /// Starts bringing some animators' parameters into the cache.
    #[inline]
    pub fn fetch(&self, ids: impl Iterator<Item = AnimatorId>) {
        ids.filter_map(|id| self.find(id)).for_each(|(part, animator)| part.fetch(animator, false));
    }

    /// Sets a parameter of an animator that exists. A quiet one stays where it was left.
    #[inline]
    pub fn set_parameter(&mut self, id: AnimatorId, name: Name, value: Value) -> Result<()> {
        let (part, place) = (&mut self.parts[id.slot() / SLOTS], id.slot() % SLOTS);
        let animator = &mut part.animators[place];
        let parameter = self.repertoires[animator.repertoire].settable_parameter(name, value)?;
        if animator.set_parameter(&mut part.pools.words[animator.words], parameter, value) {
            part.wakes[place] = AT_ONCE;
        }
        Ok(())
    }

    /// An animator that exists, caught up, for the host to change. The next update will move it.
    #[inline]
    pub fn live(&mut self, id: AnimatorId) -> Live<'_> {
        let (part, place) = (&mut self.parts[id.slot() / SLOTS], id.slot() % SLOTS);
        let animator = &mut part.animators[place];
        let sink = Sink::new(
            &mut self.pending,
            &mut part.workspace,
            Owner::of(animator),
            self.tick + 1,
            None,
        );
        let repertoire = &self.repertoires[animator.repertoire];
        let mut live = Live::new(animator, repertoire, &mut part.pools, sink);
        live.trauma = Some(&mut self.trauma);
        live.catch_up(self.clock);
        (part.glances[place], part.wakes[place]) = (Glance::unknown(id), AT_ONCE);
        live
    }
}

#[cold]
fn missing() -> Error {
    error!(InvalidHandle, "the animator has been destroyed, or is not of this world")
}
