//! An update: the world's own clock, then each part, then those that keep another's time.

use crate::{
    Flicks,
    animator::{Animator, AnimatorId, Event, NEVER, moved_on},
    time,
    world::{
        part::{Part, SLOTS},
        repertoires::Repertoires,
        state::State,
    },
};

/// The time of one update.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub real: Flicks,
    /// In millionths.
    pub scale: i32,
}

/// What all the parts of a world read in one update.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tick {
    pub number: u64,
    pub before: Flicks,
    pub clock: Flicks,
    /// The step's seconds, and the seconds in a flick of the world's time.
    pub step: (f64, f64),
}

/// What an update lists. The lists of a world's parts, one after another, are the world's.
#[derive(Debug, Default)]
pub(super) struct Outputs {
    pub events: Vec<Event>,
    /// The camera shake that it has added: when, and how much.
    pub blows: Vec<(Flicks, f32)>,
}

impl State {
    pub fn update(&mut self, step: Step, out: &mut Outputs) {
        let tick = self.begin_update(step, out);
        for (index, part) in self.parts.iter_mut().enumerate() {
            part.update(index, &tick, &self.repertoires, out);
        }
        self.end_update(&tick, out);
    }

    /// Moves the world's own clock. The parts can then be updated in any order.
    pub fn begin_update(&mut self, step: Step, out: &mut Outputs) -> Tick {
        out.events.append(&mut self.pending);
        if !self.riders.is_empty() {
            self.note_leads();
        }
        for id in self.riders.iter().map(|rider| rider.id) {
            self.parts[id.slot() / SLOTS].wakes[id.place()] = NEVER;
        }
        let before = self.clock;
        let elapsed;
        (elapsed, self.carry) = moved_on((0, self.carry), step.scale, step.real);
        self.clock += elapsed;
        self.tick += 1;
        let seconds = if elapsed > 0 { time::to_seconds(step.real) } else { 0.0 };
        let step = (seconds, seconds / elapsed.max(1) as f64);
        Tick { number: self.tick, before, clock: self.clock, step }
    }

    /// Moves the riders, and adds the camera shake to the world's in order of time.
    pub fn end_update(&mut self, tick: &Tick, out: &mut Outputs) {
        for index in 0..self.riders.len() {
            let (id, lead) = (self.riders[index].id, self.leads[index]);
            let moved = self.peek(lead.id, |view| view.caught_up().clock - lead.clock);
            let tick = Tick { before: tick.clock - moved.unwrap_or(0), ..*tick };
            self.parts[id.slot() / SLOTS].ride(
                id,
                (&tick, lead.is_stopped),
                &self.repertoires,
                out,
            );
        }
        out.blows.sort_unstable_by_key(|&(at, amount)| (at, amount.to_bits()));
        out.blows.drain(..).for_each(|blow| self.trauma.add(blow));
    }
}

impl Part {
    /// Moves a rider by just the time from `tick.before`, whatever its own pace.
    fn ride(
        &mut self,
        id: AnimatorId,
        (tick, is_stopped): (&Tick, bool),
        repertoires: &Repertoires,
        out: &mut Outputs,
    ) {
        let index = self.unfold(id, repertoires);
        let own = self.records.full[index];
        // While its carrier is in a hit-stop it takes up its inputs as at the start of one.
        let stops = is_stopped && tick.before == tick.clock;
        self.records.full[index] = Animator {
            synced: tick.before,
            time_scale: time::UNIT_SPEED,
            carry: 0,
            paused: false,
            hit_stop: stops.into(),
            just_stopped: stops,
            ..own
        };
        self.rouse(id);
        self.workspace.unstoppable = true;
        self.move_record(id.place(), index, tick, repertoires, out);
        self.workspace.unstoppable = false;
        self.stay_awake(id.place());
        let (Animator { time_scale, paused, .. }, moved) = (own, &mut self.records.full[index]);
        *moved = Animator { time_scale, paused, hit_stop: 0, ..*moved };
        out.blows.append(&mut self.workspace.blows);
    }
}
