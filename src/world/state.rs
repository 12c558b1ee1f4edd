//! All of a world that a snapshot holds.

use std::sync::Arc;

use slotmap::SlotMap;

use super::repertoires::Repertoires;
use crate::{
    Error, Flicks, Name, Result, Value,
    animator::{
        Animator, AnimatorId, Event, Glance, Live, NEVER, Owner, Pools, Repertoire, RepertoireKey,
        Sink, View, Workspace,
    },
    error::error,
    math::prefetch,
    time,
};

/// The wake of an animator that the next update moves, however short it is.
pub(super) const AT_ONCE: Flicks = 0;

#[derive(Debug)]
pub(super) struct State {
    pub animators: SlotMap<AnimatorId, Animator>,
    /// By slot, the world's time at which each animator next needs moving. One long update gives
    /// the same as many short ones, so until then it costs only a comparison.
    pub wakes: Vec<Flicks>,
    /// By slot.
    pub glances: Vec<Glance>,
    pub pools: Pools,
    pub repertoires: Repertoires,
    /// What the host has caused since the last update.
    pub pending: Vec<Event>,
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
        Self {
            animators: SlotMap::default(),
            wakes: Vec::new(),
            glances: Vec::new(),
            pools: Pools::default(),
            repertoires: Repertoires::default(),
            pending: Vec::new(),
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
            animators,
            wakes,
            glances,
            pools,
            repertoires,
            pending,
            tick,
            clock,
            carry,
            time_scale,
            paused,
        } = other;
        self.animators.clone_from(animators);
        self.wakes.clone_from(wakes);
        self.glances.clone_from(glances);
        self.pools.copy_from(pools);
        self.repertoires.copy_from(repertoires);
        self.pending.clone_from(pending);
        (self.tick, self.clock, self.carry) = (*tick, *clock, *carry);
        (self.time_scale, self.paused) = (*time_scale, *paused);
    }

    /// Adds an animator and allocates its runs, which are then to be filled in.
    pub fn insert(&mut self, mut animator: Animator, repertoire: Arc<Repertoire>) -> AnimatorId {
        animator.allocate(&repertoire, &mut self.pools);
        (animator.repertoire, animator.synced) = (self.repertoires.acquire(repertoire), self.clock);
        let id = self.animators.insert(animator);
        let slots = self.wakes.len().max(id.slot() + 1);
        self.glances.resize(slots, Glance::default());
        self.wakes.resize(slots, NEVER);
        (self.glances[id.slot()], self.wakes[id.slot()]) = (Glance::unknown(id), AT_ONCE);
        id
    }

    pub fn remove(&mut self, id: AnimatorId) {
        if let Some(mut animator) = self.animators.remove(id) {
            animator.release(&mut self.pools);
            self.repertoires.release(animator.repertoire);
            (self.glances[id.slot()], self.wakes[id.slot()]) = (Glance::default(), NEVER);
        }
    }

    #[inline]
    pub fn view(&self, id: AnimatorId) -> Result<View<'_>> {
        let animator = self.animators.get(id).ok_or_else(missing)?;
        Ok(View::new(animator, &self.repertoires[animator.repertoire], &self.pools, self.clock))
    }

    #[inline]
    pub fn repertoire_key(&self, id: AnimatorId) -> Result<RepertoireKey> {
        self.animators.get(id).map(|animator| animator.repertoire).ok_or_else(missing)
    }

    /// Starts bringing some animators' parameters into the cache, and perhaps their base layers. In
    /// a loop that does nothing else, many are on their way at once.
    #[inline]
    pub fn fetch(&self, ids: impl Iterator<Item = AnimatorId>, with_layers: bool) {
        for animator in ids.filter_map(|id| self.animators.get(id)) {
            prefetch(animator);
            let words = &self.pools.words[animator.words];
            words.first().into_iter().chain(words.last()).for_each(prefetch);
            if with_layers {
                self.pools.layers[animator.layers].first().into_iter().for_each(prefetch);
            }
        }
    }

    /// Sets a parameter. A quiet animator stays where it was left until the next update.
    #[inline]
    pub fn set_parameter(&mut self, id: AnimatorId, name: Name, value: Value) -> Result<()> {
        let animator = self.animators.get_mut(id).ok_or_else(missing)?;
        let parameter = self.repertoires[animator.repertoire].settable_parameter(name, value)?;
        if animator.set_parameter(&mut self.pools.words[animator.words], parameter, value) {
            self.wakes[id.slot()] = AT_ONCE;
        }
        Ok(())
    }

    /// An animator that exists, caught up, for the host to change. The next update will move it.
    #[inline]
    pub fn live<'a>(&'a mut self, id: AnimatorId, workspace: &'a mut Workspace) -> Live<'a> {
        let animator = &mut self.animators[id];
        let sink =
            Sink::new(&mut self.pending, workspace, Owner::new(id, animator), self.tick + 1, None);
        let repertoire = &self.repertoires[animator.repertoire];
        let mut live = Live::new(animator, repertoire, &mut self.pools, sink);
        live.catch_up(self.clock);
        (self.glances[id.slot()], self.wakes[id.slot()]) = (Glance::unknown(id), AT_ONCE);
        live
    }
}

#[cold]
fn missing() -> Error {
    error!(InvalidHandle, "the animator has been destroyed, or is not of this world")
}
