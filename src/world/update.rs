//! The loop that moves the animators whose time has come.

use super::state::{AT_ONCE, State};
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
        let before = self.clock;
        let elapsed;
        (elapsed, self.carry) = moved_on((0, self.carry), step.scale, step.real);
        self.clock += elapsed;
        self.tick += 1;
        out.events.append(&mut self.pending);
        let seconds = if elapsed > 0 { time::to_seconds(step.real) } else { 0.0 };
        let step = (seconds, seconds / elapsed.max(1) as f64);

        let [mut room, mut next_room, mut awake] = [[0; BATCH]; 3];
        let (mut room, mut next_room) = (&mut room, &mut next_room);
        let mut next_count = self.find_due(0, next_room);
        for first in (0..self.wakes.len()).step_by(BATCH) {
            // A batch ahead, so that its glances have arrived when they are needed.
            std::mem::swap(&mut room, &mut next_room);
            let due = &room[..next_count];
            next_count = self.find_due(first + BATCH, next_room);
            let slot = |&place: &u8| first + usize::from(place);
            if due.len() < BATCH {
                let needs_record =
                    |slot: usize| (self.wakes[slot] == AT_ONCE) | !self.glances[slot].is_coasting();
                let awake = pick(due.iter().map(|it| (*it, needs_record(slot(it)))), &mut awake);
                self.fetch(awake.iter().map(slot).map(|slot| self.glances[slot].id(slot)), true);
            }
            for slot in due.iter().map(slot) {
                if !self.coast(slot, step, &mut out) {
                    self.wake(slot, before, step, &mut out);
                }
            }
        }
        self.pools.store.trauma.settle();
    }

    /// Lists the places in the batch from `first` whose time has come, and gives their number.
    #[inline(always)]
    fn find_due(&self, first: usize, room: &mut [u8; BATCH]) -> usize {
        let wakes = self.wakes.get(first..self.wakes.len().min(first + BATCH)).unwrap_or_default();
        let places = wakes.iter().enumerate();
        let due = pick(places.map(|(place, &wake)| (place as u8, wake <= self.clock)), room);
        // The processor fetches an unbroken run by itself.
        if due.len() < BATCH {
            due.iter().for_each(|&place| prefetch(&self.glances[first + usize::from(place)]));
        }
        due.len()
    }

    /// Moves an animator by its glance alone, and gives whether that was enough.
    #[inline(always)]
    fn coast(&mut self, slot: usize, step: (f64, f64), out: &mut Outputs<'_>) -> bool {
        let (glance, wake) = (&mut self.glances[slot], &mut self.wakes[slot]);
        let Some(book) = self.repertoires.flipbook(glance).filter(|_| *wake != AT_ONCE) else {
            return false;
        };
        let owner = Owner { id: glance.id(slot), user_data: glance.user_data, ..Owner::default() };
        let (events, workspace, tick) = (&mut *out.events, &mut *out.workspace, self.tick);
        let Some((wait, changed)) = glance.coast(book, self.clock - *wake, || {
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

    /// Moves an animator's record on from the time `before` this update, or from where it was left.
    #[inline(never)]
    fn wake(&mut self, slot: usize, before: Flicks, step: (f64, f64), out: &mut Outputs<'_>) {
        let (glance, wake, clock) = (&mut self.glances[slot], &mut self.wakes[slot], self.clock);
        let id = glance.id(slot);
        let animator = &mut self.animators[id];
        let sink =
            Sink::new(out.events, out.workspace, Owner::new(id, animator), self.tick, Some(step));
        let repertoire = &self.repertoires[animator.repertoire];
        let mut live = Live::new(animator, repertoire, &mut self.pools, sink);
        if *wake == AT_ONCE {
            live.catch_up(before);
        } else if glance.is_coasting() {
            live.catch_up(*wake - 1);
        }
        *wake = live.update(clock).min(clock + LONGEST_SLEEP);
        drop(live);
        *glance = View::new(animator, repertoire, &self.pools, clock).glance(id, *wake);
        if std::mem::take(&mut animator.changed) {
            out.changed.push(id);
        }
    }
}

/// The places that are wanted. It has no branch, since which they are is past predicting.
#[inline(always)]
fn pick(places: impl Iterator<Item = (u8, bool)>, room: &mut [u8; BATCH]) -> &[u8] {
    let mut count = 0;
    for (place, is_wanted) in places {
        room[count % BATCH] = place;
        count += usize::from(is_wanted);
    }
    &room[..count]
}
