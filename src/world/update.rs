//! The loop that moves the animators whose time has come.

use crate::{
    Flicks,
    animator::{Animator, AnimatorId, Event, Live, NEVER, Owner, Sink, View, moved_on},
    math::prefetch,
    time,
    world::{
        part::{AT_ONCE, Part, SLOTS},
        repertoires::Repertoires,
        state::State,
    },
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

/// What all the parts of a world read in one update.
#[derive(Clone, Copy)]
struct Tick<'a> {
    repertoires: &'a Repertoires,
    number: u64,
    before: Flicks,
    clock: Flicks,
    /// The step's seconds, and the seconds in a flick of the world's time.
    step: (f64, f64),
}

/// What an update lists. The lists of a world's parts, one after another, are the world's.
#[derive(Debug, Default)]
pub(super) struct Outputs {
    pub events: Vec<Event>,
    /// The animators that are left showing something else, in order.
    pub changed: Vec<AnimatorId>,
}

impl State {
    pub fn update(&mut self, step: Step, out: &mut Outputs) {
        out.events.append(&mut self.pending);
        if !self.riders.is_empty() {
            self.note_leads();
        }
        let (riders, leads) = (std::mem::take(&mut self.riders), std::mem::take(&mut self.leads));
        let (tick, parts) = self.begin_update(step);
        for slot in riders.iter().map(|rider| rider.id.slot()) {
            parts[slot / SLOTS].wakes[slot % SLOTS] = NEVER;
        }
        for (index, part) in parts.iter_mut().enumerate() {
            part.update(index * SLOTS, &tick, out);
        }
        for (slot, lead) in riders.iter().map(|rider| rider.id.slot()).zip(&leads) {
            let mut moved = parts[lead.id.slot() / SLOTS].animators[lead.id.slot() % SLOTS];
            moved.pass_time(tick.clock);
            let before = tick.clock - (moved.clock - lead.clock);
            parts[slot / SLOTS].ride(slot % SLOTS, &Tick { before, ..tick }, lead.is_stopped, out);
        }
        if !riders.is_empty() {
            out.changed.sort_unstable_by_key(|id| id.slot());
        }
        (self.riders, self.leads) = (riders, leads);
        self.take_blows();
    }

    /// Moves the world's own clock, and lends out the parts.
    fn begin_update(&mut self, step: Step) -> (Tick<'_>, &mut [Part]) {
        let before = self.clock;
        let elapsed;
        (elapsed, self.carry) = moved_on((0, self.carry), step.scale, step.real);
        self.clock += elapsed;
        self.tick += 1;
        let seconds = if elapsed > 0 { time::to_seconds(step.real) } else { 0.0 };
        let step = (seconds, seconds / elapsed.max(1) as f64);
        (
            Tick {
                repertoires: &self.repertoires,
                number: self.tick,
                before,
                clock: self.clock,
                step,
            },
            &mut self.parts,
        )
    }

    /// Adds the camera shake of all the parts to the world's, in order of time.
    fn take_blows(&mut self) {
        let Some((first, others)) = self.parts.split_first_mut() else { return };
        let blows = &mut first.workspace.blows;
        others.iter_mut().for_each(|part| blows.append(&mut part.workspace.blows));
        blows.sort_unstable_by_key(|&(at, amount)| (at, amount.to_bits()));
        blows.drain(..).for_each(|blow| self.trauma.add(blow));
    }
}

impl Part {
    fn update(&mut self, first_slot: usize, tick: &Tick<'_>, out: &mut Outputs) {
        self.pools.store.fleeting.clear();
        let [mut room, mut next_room, mut awake] = [[0; BATCH]; 3];
        let (mut room, mut next_room) = (&mut room, &mut next_room);
        let mut next_count = self.find_due(0, tick.clock, next_room);
        for first in (0..self.wakes.len()).step_by(BATCH) {
            // A batch ahead, so that its glances have arrived when they are needed.
            std::mem::swap(&mut room, &mut next_room);
            let due = &room[..next_count];
            next_count = self.find_due(first + BATCH, tick.clock, next_room);
            let place = |&offset: &u8| first + usize::from(offset);
            if due.len() < BATCH {
                let needs_record = |place: usize| {
                    (self.wakes[place] == AT_ONCE) | !self.glances[place].is_coasting()
                };
                let awake = pick(due.iter().map(|it| (*it, needs_record(place(it)))), &mut awake);
                awake.iter().for_each(|it| self.fetch(&self.animators[place(it)], true));
            }
            for place in due.iter().map(place) {
                if !self.coast(first_slot, place, tick, out) {
                    self.wake(place, tick, out);
                }
            }
        }
    }

    /// Lists the places in the batch from `first` whose time has come, and gives their number.
    #[inline(always)]
    fn find_due(&self, first: usize, clock: Flicks, room: &mut [u8; BATCH]) -> usize {
        let wakes = self.wakes.get(first..self.wakes.len().min(first + BATCH)).unwrap_or_default();
        let places = wakes.iter().enumerate();
        let due = pick(places.map(|(place, &wake)| (place as u8, wake <= clock)), room);
        // The processor fetches an unbroken run by itself.
        if due.len() < BATCH {
            due.iter().for_each(|&place| prefetch(&self.glances[first + usize::from(place)]));
        }
        due.len()
    }

    /// Moves an animator by its glance alone, and gives whether that was enough.
    #[inline(always)]
    fn coast(
        &mut self,
        first_slot: usize,
        place: usize,
        tick: &Tick<'_>,
        out: &mut Outputs,
    ) -> bool {
        let (glance, wake) = (&mut self.glances[place], &mut self.wakes[place]);
        let Some(book) = tick.repertoires.flipbook(glance).filter(|_| *wake != AT_ONCE) else {
            return false;
        };
        let owner = Owner {
            id: glance.id(first_slot + place),
            user_data: glance.user_data,
            frame_events: false,
        };
        let (events, workspace) = (&mut out.events, &mut self.workspace);
        let Some((wait, changed)) = glance.coast(book, tick.clock - *wake, || {
            Sink::new(events, workspace, owner, tick.number, Some(tick.step))
        }) else {
            return false;
        };
        *wake += wait;
        if changed {
            out.changed.push(owner.id);
        }
        true
    }

    /// Moves a rider by just the time from `tick.before`, whatever its own pace.
    fn ride(&mut self, place: usize, tick: &Tick<'_>, is_stopped: bool, out: &mut Outputs) {
        let own = self.animators[place];
        // While its carrier is in a hit-stop it takes up its inputs as at the start of one.
        let stops = is_stopped && tick.before == tick.clock;
        self.animators[place] = Animator {
            synced: tick.before,
            time_scale: time::UNIT_SPEED,
            carry: 0,
            paused: false,
            hit_stop: stops.into(),
            just_stopped: stops,
            ..own
        };
        (self.wakes[place], self.workspace.unstoppable) = (AT_ONCE, true);
        self.wake(place, tick, out);
        (self.wakes[place], self.workspace.unstoppable) = (AT_ONCE, false);
        let Animator { time_scale, paused, .. } = own;
        self.animators[place] =
            Animator { time_scale, paused, hit_stop: 0, ..self.animators[place] };
    }

    /// Moves an animator's record on from the time before this update, or from where it was left.
    #[inline(never)]
    fn wake(&mut self, place: usize, tick: &Tick<'_>, out: &mut Outputs) {
        let (glance, wake, clock) = (&mut self.glances[place], &mut self.wakes[place], tick.clock);
        let animator = &mut self.animators[place];
        let sink = Sink::new(
            &mut out.events,
            &mut self.workspace,
            Owner::of(animator),
            tick.number,
            Some(tick.step),
        );
        let repertoire = &tick.repertoires[animator.repertoire];
        {
            let mut live = Live::new(animator, repertoire, &mut self.pools, sink);
            if *wake == AT_ONCE {
                live.catch_up(tick.before);
            } else if glance.is_coasting() {
                live.catch_up(*wake - 1);
            }
            *wake = live.update(clock).min(clock + LONGEST_SLEEP);
        }
        *glance = View::new(animator, repertoire, &self.pools, clock).glance(*wake);
        if std::mem::take(&mut animator.changed) {
            out.changed.push(animator.id);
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Controller, World};

    #[test]
    fn parts_that_are_updated_side_by_side_list_what_one_thread_does() {
        let controller = Controller::load("samples/assets/hero.toml").unwrap();
        let mut worlds = [World::new(), World::new()];
        for world in &mut worlds {
            for index in 0..2 * SLOTS + 5 {
                let id = world.create_animator(&controller).unwrap();
                world.animator_mut(id).unwrap().set_float("vx", (index % 3) as f32).unwrap();
            }
        }
        let step = Step { real: time::SECOND / 7, scale: time::UNIT_SPEED };
        for _ in 0..5 {
            let (mut alone, mut joined) = (Outputs::default(), Outputs::default());
            worlds[0].state.update(step, &mut alone);
            let (tick, parts) = worlds[1].state.begin_update(step);
            let mut lists = Vec::from_iter(parts.iter().map(|_| Outputs::default()));
            std::thread::scope(|scope| {
                for (index, (part, out)) in parts.iter_mut().zip(&mut lists).enumerate() {
                    scope.spawn(move || part.update(index * SLOTS, &tick, out));
                }
            });
            for list in lists {
                joined.events.extend(list.events);
                joined.changed.extend(list.changed);
            }
            assert!(!alone.changed.is_empty());
            assert_eq!((alone.events, alone.changed), (joined.events, joined.changed));
            assert_eq!(worlds[0].checksum(), worlds[1].checksum());
        }
    }
}
