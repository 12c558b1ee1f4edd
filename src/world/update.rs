//! The loop that moves the animators whose time has come.

use super::state::State;
use crate::{
    Flicks,
    animator::{AnimatorId, Event, Live, Owner, Sink, View, Workspace, moved_on},
    math::prefetch,
    time,
};

/// The longest that an animator with its own pace is left behind, so that catching up cannot
/// overflow.
const LONGEST_SLEEP: Flicks = 3_600 * time::SECOND;

/// The slots that are looked through at a time. Their records are fetched together.
const BATCH: usize = 256;

/// The time of one update.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub real: Flicks,
    /// In millionths.
    pub scale: i32,
}

/// Where an update writes.
pub(super) struct Outputs<'a> {
    pub events: &'a mut Vec<Event>,
    pub changed: &'a mut Vec<AnimatorId>,
    pub workspace: &'a mut Workspace,
}

impl State {
    pub fn update(&mut self, step: Step, mut out: Outputs<'_>) {
        let elapsed;
        (elapsed, self.carry) = moved_on((0, self.carry), step.scale, step.real);
        self.clock += elapsed;
        self.tick += 1;
        out.events.append(&mut self.pending);
        let seconds = if elapsed > 0 { time::to_seconds(step.real) } else { 0.0 };
        let step = (seconds, seconds / elapsed.max(1) as f64);

        let mut due = [0_u8; BATCH];
        for first in (0..self.wakes.len()).step_by(BATCH) {
            // With no branch, since which are due is past predicting.
            let mut count = 0;
            for (place, &wake) in self.wakes[first..].iter().take(BATCH).enumerate() {
                due[count % BATCH] = place as u8;
                count += usize::from(wake <= self.clock);
            }
            let slots = due[..count].iter().map(|&place| first + usize::from(place));
            // The processor fetches an unbroken run by itself.
            if count < BATCH {
                slots.clone().for_each(|slot| self.fetch(slot));
            }
            for slot in slots {
                if !self.coast(slot, step, &mut out) {
                    self.wake(slot, step, &mut out);
                }
            }
        }
        self.pools.store.trauma.settle();
    }

    /// Starts bringing an animator's record into the cache, if it will be needed.
    #[inline(always)]
    fn fetch(&self, slot: usize) {
        let glance = &self.glances[slot];
        if !glance.is_coasting()
            && let Some(animator) = self.animators.get(glance.id(slot))
        {
            prefetch(animator);
            self.pools.layers[animator.layers].first().into_iter().for_each(prefetch);
            self.pools.words[animator.words].first().into_iter().for_each(prefetch);
        }
    }

    /// Moves an animator by its glance alone, and gives whether that was enough.
    #[inline(always)]
    fn coast(&mut self, slot: usize, step: (f64, f64), out: &mut Outputs<'_>) -> bool {
        let (glance, wake) = (&mut self.glances[slot], &mut self.wakes[slot]);
        let Some(binding) = self.bindings.get(glance.binding).filter(|_| glance.is_coasting())
        else {
            return false;
        };
        let owner = Owner { id: glance.id(slot), user_data: glance.user_data, ..Owner::default() };
        let (events, workspace, tick) = (&mut *out.events, &mut *out.workspace, self.tick);
        let Some((wait, changed)) = glance.coast(binding, self.clock - *wake, || {
            Sink::new(events, workspace, owner, tick, Some(step))
        }) else {
            return false;
        };
        *wake += wait;
        if changed {
            out.changed.push(owner.id);
        }
        true
    }

    #[inline(never)]
    fn wake(&mut self, slot: usize, step: (f64, f64), out: &mut Outputs<'_>) {
        let (glance, wake, clock) = (&mut self.glances[slot], &mut self.wakes[slot], self.clock);
        let id = glance.id(slot);
        let animator = &mut self.animators[id];
        let sink =
            Sink::new(out.events, out.workspace, Owner::new(id, animator), self.tick, Some(step));
        let binding = &self.bindings[animator.binding];
        let mut live = Live::new(animator, binding, &mut self.pools, sink);
        if glance.is_coasting() {
            live.catch_up(*wake - 1);
        }
        *wake = live.update(clock).min(clock + LONGEST_SLEEP);
        drop(live);
        *glance = View::new(animator, binding, &self.pools, clock).glance(id, *wake);
        if std::mem::take(&mut animator.changed) {
            out.changed.push(id);
        }
    }
}
