//! All of a world that a snapshot holds.

use std::sync::Arc;

use slotmap::SlotMap;

use super::bindings::Bindings;
use crate::{
    Error, Flicks, Name, Result, Value,
    animator::{
        Animator, AnimatorId, Binding, BindingKey, Event, Glance, Live, NEVER, Owner, Pools, Sink,
        View, Workspace,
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
    pub bindings: Bindings,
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
            bindings: Bindings::default(),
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
            bindings,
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
        self.bindings.copy_from(bindings);
        self.pending.clone_from(pending);
        (self.tick, self.clock, self.carry) = (*tick, *clock, *carry);
        (self.time_scale, self.paused) = (*time_scale, *paused);
    }

    /// Adds an animator and allocates its runs, which are then to be filled in.
    pub fn insert(&mut self, mut animator: Animator, binding: Arc<Binding>) -> AnimatorId {
        animator.allocate(&binding, &mut self.pools);
        (animator.binding, animator.synced) = (self.bindings.acquire(binding), self.clock);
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
            self.bindings.release(animator.binding);
            (self.glances[id.slot()], self.wakes[id.slot()]) = (Glance::default(), NEVER);
        }
    }

    #[inline]
    pub fn view(&self, id: AnimatorId) -> Result<View<'_>> {
        let animator = self.animators.get(id).ok_or_else(missing)?;
        Ok(View::new(animator, &self.bindings[animator.binding], &self.pools, self.clock))
    }

    #[inline]
    pub fn binding_key(&self, id: AnimatorId) -> Result<BindingKey> {
        self.animators.get(id).map(|animator| animator.binding).ok_or_else(missing)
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
        let parameter = self.bindings[animator.binding].settable_parameter(name, value)?;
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
        let binding = &self.bindings[animator.binding];
        let mut live = Live::new(animator, binding, &mut self.pools, sink);
        live.catch_up(self.clock);
        (self.glances[id.slot()], self.wakes[id.slot()]) = (Glance::unknown(id), AT_ONCE);
        live
    }
}

#[cold]
fn missing() -> Error {
    error!(InvalidHandle, "the animator has been destroyed, or is not of this world")
}
