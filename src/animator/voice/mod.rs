//! A motion in play: a playhead, and for a blend the clocks of its other clips.

pub mod blend;
mod pace;
pub mod playhead;
pub mod root;
pub mod route;
pub mod seek;

use crate::{
    Flicks, Result,
    animator::{
        Repertoire, Run, Sink, Store,
        voice::{
            blend::Strand,
            playhead::{FINE, Pending, Playhead},
            root::RootMix,
        },
    },
    asset::Playable,
    error::ensure,
    limits,
    program::{ClipId, Inputs, Motion, NO_CLIP, State},
    time,
};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Voice {
    /// On the one clip, or on the heaviest of a blend.
    pub head: Playhead,
    /// One for each leaf, if the motion blends.
    pub strands: Run<Strand>,
    /// In millionths: of its lengths in a second, if its state has a duration. A blend's rates differ.
    pub speed: i32,
    /// The strand that `head` is on.
    pub heaviest: u8,
    /// The strand whose clock gives the blend's phase, if any is in step.
    pub leader: Option<u8>,
    /// The facing that it shows.
    pub facing: u8,
    pub flip_x: bool,
    pub flip_y: bool,
}

/// A speed or a time scale from the host, in millionths.
pub(crate) fn checked_speed(what: &str, speed: f32) -> Result<i32> {
    let most = limits::SPEED;
    ensure!(speed.is_finite(), InvalidArgument, "{what} must be finite, but is {speed}");
    ensure!(speed.abs() <= most, LimitExceeded, "{what} is {speed}; the limit is {most}");
    Ok(time::to_millionths(speed))
}

/// In millionths, for a duration in ticks or, with a `tick` of 0, in seconds.
fn lengths_a_second(duration: f32, tick: Flicks) -> i32 {
    let longest = limits::SECONDS as f32;
    let flicks = match tick {
        0 => time::from_f32_seconds(duration.clamp(0.0, longest)),
        _ => {
            (libm::roundf(duration).min(longest * limits::TICK_RATE as f32) as Flicks).max(1) * tick
        }
    };
    let flicks = flicks.max(time::MILLISECOND) as u64;
    (time::SECOND as u64 * FINE as u64).div_ceil(flicks) as i32
}

impl Voice {
    /// A voice that plays nothing.
    pub fn silent() -> Self {
        Self { head: Playhead { clip: NO_CLIP, ..Playhead::default() }, ..Self::default() }
    }

    /// Starts a state's motion. It fires nothing yet.
    pub fn start(
        state: &State,
        inputs: Inputs<'_>,
        repertoire: &Repertoire,
        store: &mut Store,
        sink: &mut Sink<'_>,
    ) -> Self {
        let mut voice = Self { facing: inputs.facing, ..Self::silent() };
        let mut heaviest = (0.0, NO_CLIP);
        state.motion.weigh(&inputs, &mut |leaf| {
            if leaf.weight > heaviest.0 {
                heaviest = (leaf.weight, leaf.clip);
            }
        });
        let clip = repertoire.clip(heaviest.1);
        voice.head.clip = heaviest.1;
        voice.head.looping = state.looping.unwrap_or(clip.clip.repeat == 0);
        voice.head.start(clip);
        if state.motion.blends() {
            voice.strands = store.strands.allocate(state.motion.leaf_count(), Strand::default());
        }
        voice.refresh(state, inputs, repertoire, store, sink);
        sink.changed = true;
        voice
    }

    /// Takes up the speed, the weights and the choice of clip that the inputs now give.
    pub fn refresh(
        &mut self,
        state: &State,
        mut inputs: Inputs<'_>,
        repertoire: &Repertoire,
        store: &mut Store,
        sink: &mut Sink<'_>,
    ) {
        if matches!(state.motion, Motion::Match(_)) {
            return;
        }
        // A state that the host has forced faces as one that a transition enters at this instant.
        if state.turns || self.head.pending == Pending::Start {
            self.facing = inputs.facing;
        }
        inputs.facing = self.facing;
        match &state.duration {
            None => {
                let speed = state.speed.number(&inputs).clamp(-limits::SPEED, limits::SPEED);
                self.speed = time::to_millionths(speed);
            }
            Some(duration) if self.head.pending == Pending::Start => {
                self.speed = lengths_a_second(duration.number(&inputs), repertoire.tick);
            }
            Some(_) => {}
        }
        let flips = (self.flip_x, self.flip_y);
        if self.strands.is_empty() {
            let (mut chosen, mut haste) = (self.head.clip, 1.0);
            state.motion.weigh(&inputs, &mut |leaf| {
                if leaf.weight > 0.0 {
                    (chosen, haste) = (leaf.clip, leaf.speed);
                    (self.flip_x, self.flip_y) = (leaf.flip_x, leaf.flip_y);
                }
            });
            let clip = repertoire.clip(chosen);
            if chosen != self.head.clip {
                let place = self.head.same_fraction(repertoire.clip(self.head.clip), clip);
                self.head.switch(
                    repertoire.clip(self.head.clip),
                    (repertoire, chosen),
                    place,
                    sink,
                );
            }
            let rate = match state.duration {
                Some(_) => self.fitted_rate(clip.length(self.head.looping)),
                None if haste == 1.0 => self.speed,
                None => {
                    let speed = time::from_millionths(self.speed) * haste;
                    time::to_millionths(speed.clamp(-limits::SPEED, limits::SPEED))
                }
            };
            self.head.set_rate(if clip.clip.held { 0 } else { rate }, clip);
        } else {
            self.reweigh(state, &inputs, repertoire, &mut store.strands[self.strands], sink);
        }
        sink.changed |= flips != (self.flip_x, self.flip_y);
    }

    /// The rate at which a length lasts its state's duration, or at most a flick in a million less.
    fn fitted_rate(&self, length: Flicks) -> i32 {
        let exact = i128::from(self.speed) * i128::from(length) + i128::from(time::SECOND) - 1;
        let most = i128::from(time::to_millionths(limits::SPEED));
        (exact / i128::from(time::SECOND)).clamp(0, most) as i32
    }

    /// Moves on, and adds `weight` of its root motion to `moved`. Unless it is `leaving`, and so
    /// fires nothing, the time must pass no stop.
    #[inline]
    pub fn advance(
        &mut self,
        elapsed: Flicks,
        leaving: bool,
        repertoire: &Repertoire,
        strands: &mut [Strand],
        (moved, weight): (&mut RootMix<'_>, f32),
    ) {
        let clip = repertoire.clip(self.head.clip);
        if !strands.is_empty() {
            self.advance_strands(elapsed, leaving, repertoire, strands, (moved, weight));
        } else if leaving || weight > 0.0 {
            let head = &mut self.head;
            let (from, length) = (head.position(clip), head.timeline(clip).length(head.looping));
            let (to, fraction) =
                moved_on((from, head.offset.rem_euclid(FINE) as i32), head.rate, elapsed);
            let (wanted, to) = (to, if head.looping { to } else { to.clamp(0, length) });
            if weight > 0.0 {
                let overrun = if leaving { wanted - to } else { 0 };
                moved.add(clip, head.timeline(clip), (from, to), overrun, weight);
            }
            if leaving {
                head.place(clip, if head.looping { wrapped(to, length) } else { to }, fraction);
            }
        }
        if !leaving {
            self.head.advance(elapsed, clip);
        }
    }

    /// Stops a voice that had finished before it was left. One that ends as it fades out, or just
    /// as it is left, carries the root on at the speed that it ended with.
    pub fn halt(&mut self, strands: &mut [Strand]) {
        self.head.rate = 0;
        strands.iter_mut().for_each(|strand| strand.rate = 0);
    }

    /// The animator's time until its next stop.
    #[inline]
    pub fn time_to_stop(&self, repertoire: &Repertoire) -> Flicks {
        self.head.time_to_stop(self.head.timeline(repertoire.clip(self.head.clip)))
    }

    /// Gives each clip's time and weight to `visit`, as they were `earlier` ago.
    #[inline(always)]
    pub fn each_clip(
        &self,
        earlier: Flicks,
        repertoire: &Repertoire,
        store: &Store,
        mut visit: impl FnMut(ClipId, Flicks, f32),
    ) {
        let head = &self.head;
        if self.strands.is_empty() {
            let clip = repertoire.clip(head.clip);
            let time = match earlier {
                0 => head.clip_time(clip),
                _ => self.time_in(clip, (head.position(clip), head.rate), earlier),
            };
            return visit(head.clip, time, 1.0);
        }
        for strand in store.strands[self.strands].iter().filter(|strand| strand.weight > 0.0) {
            let clip = repertoire.clip(strand.clip);
            let time = self.time_in(clip, (strand.position, strand.rate), earlier);
            visit(strand.clip, time, strand.weight);
        }
    }

    /// The time of one of its clips when it has kept its pace for `later`, which may be negative.
    /// If it loops an odd number of times on the way, the times on either side of its seam come too.
    pub fn foresee(
        &self,
        clip: ClipId,
        later: Flicks,
        repertoire: &Repertoire,
        store: &Store,
    ) -> (Flicks, Option<[Flicks; 2]>) {
        let (head, playable) = (&self.head, repertoire.clip(clip));
        let strand =
            store.strands[self.strands].iter().find(|it| it.clip == clip && it.weight > 0.0);
        let (position, rate) =
            strand.map_or((head.position(playable), head.rate), |it| (it.position, it.rate));
        let (timeline, longest) = (head.timeline(playable), time::from_seconds(limits::SECONDS));
        let later = if head.finished { 0 } else { later.clamp(-longest, longest) };
        let (cycle, end) = (timeline.cycle().max(1), timeline.length(head.looping));
        let lap = |position: Flicks| match head.looping && position != end {
            true => position.div_euclid(cycle),
            false => position.min(end - 1).max(0) / cycle,
        };
        let is_odd = (lap(moved_on((position, 0), rate, later).0) - lap(position)) % 2 != 0;
        let seam = is_odd.then(|| [0, timeline.cycle()].map(|at| timeline.clip_time_at(at)));
        (self.time_in(playable, (position, rate), -later), seam)
    }

    /// The time at which to sample one of its clips, `earlier` before it was at a position.
    #[inline(always)]
    fn time_in(&self, clip: &Playable, (position, rate): (Flicks, i32), earlier: Flicks) -> Flicks {
        let (head, timeline) = (&self.head, self.head.timeline(clip));
        let length = timeline.length(head.looping);
        let rate = if head.finished { 0 } else { rate };
        let position =
            if earlier == 0 { position } else { moved_on((position, 0), rate, -earlier).0 };
        let position = if head.looping { position } else { position.clamp(0, length) };
        // The very end of a cycle is its last pose, not the next one's first.
        let at_end = i64::from(position == length && length > 0);
        let position = wrapped(position - at_end, timeline.cycle()) + at_end;
        timeline.clip_time_at(position)
    }
}

/// A position and its fraction after some time at a rate.
#[inline]
pub(crate) fn moved_on(
    (position, fraction): (Flicks, i32),
    rate: i32,
    elapsed: Flicks,
) -> (Flicks, i32) {
    // In two parts, so that no product overflows.
    let fine = elapsed % FINE * i64::from(rate) + i64::from(fraction);
    let whole = elapsed / FINE * i64::from(rate) + fine.div_euclid(FINE);
    (position + whole, fine.rem_euclid(FINE) as i32)
}

/// A position within a cycle of that length.
#[inline]
pub(crate) fn wrapped(position: Flicks, length: Flicks) -> Flicks {
    if (0..length).contains(&position) { position } else { position.rem_euclid(length.max(1)) }
}
