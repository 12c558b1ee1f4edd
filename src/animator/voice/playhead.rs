//! A position on one clip's timeline, and the events of moving it.

use crate::{
    Flicks, Name,
    animator::{EventKind, NEVER, Repertoire, Sink},
    asset::{Firing, NO_FRAME, Playable, Timeline, Value},
    program::ClipId,
    time::UNIT_SPEED,
};

/// The parts of a flick in which a playhead moves, so that a speed leaves no remainder.
pub(crate) const FINE: i64 = UNIT_SPEED as i64;

/// Which events of the stop just behind the playhead have yet to fire.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Pending {
    #[default]
    Nothing,
    /// Only those of the frame: the playhead turned on the stop, so the others have fired.
    Frame,
    Crossing,
    Start,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Playhead {
    /// The position in the cycle, in millionths of a flick. Until the stop that it has reached is
    /// crossed, it may be a little outside `span`.
    pub offset: i64,
    /// The distance played, either way and on past the end.
    pub played: Distance,
    /// A bit for each of the timeline's cues that is not to fire, having fired on another clip.
    pub skipped: u64,
    pub clip: ClipId,
    pub span: u32,
    /// Millionths of a flick for each flick of the animator's time.
    pub rate: i32,
    /// The windows that have begun and not ended.
    pub open: u32,
    /// The cycles made, if it does not loop.
    pub pass: u16,
    pub pending: Pending,
    pub looping: bool,
    pub bouncing: bool,
    /// The way that it last moved.
    pub backwards: bool,
    pub finished: bool,
    /// Whether it turned round while exactly on a stop.
    pub turned: bool,
    /// Whether a `FrameBegin` awaits its `FrameEnd`.
    pub in_frame: bool,
}

/// Millionths of a flick, in a type that does not raise the alignment of what holds it.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, packed(8))]
pub(crate) struct Distance(pub i128);

impl Playhead {
    /// A playhead on the clip's start, or at a negative rate on its end.
    pub fn start(&mut self, clip: &Playable) {
        let length = self.timeline(clip).length(self.looping);
        self.place(clip, if self.backwards { length } else { 0 }, 0);
        (self.pending, self.played) = (Pending::Start, Distance(0));
    }

    #[inline]
    pub fn timeline<'a>(&self, clip: &'a Playable) -> &'a Timeline {
        clip.played(self.bouncing, self.looping)
    }

    #[inline]
    pub fn frame(&self, clip: &Playable) -> Option<u32> {
        Some(self.timeline(clip).span(self.span).frame).filter(|&frame| frame != NO_FRAME)
    }

    /// The position on the whole timeline.
    #[inline]
    pub fn position(&self, clip: &Playable) -> Flicks {
        i64::from(self.pass) * self.timeline(clip).cycle() + self.offset.div_euclid(FINE)
    }

    /// The time at which to sample the clip's tracks.
    #[inline]
    pub fn clip_time(&self, clip: &Playable) -> Flicks {
        self.timeline(clip).clip_time(self.span, self.offset / FINE)
    }

    /// Whether its numbers are a place on this timeline.
    pub fn lies_on(&self, timeline: &Timeline) -> bool {
        /// How far past a stop it can be before it crosses it: one flick at the highest rate.
        const OVERSHOOT: i64 = 1 << 31;
        let fine = |stop: u32| timeline.span(stop).start * FINE;
        self.span < timeline.span_count()
            && if self.looping { self.pass == 0 } else { (self.pass, self.span) < timeline.end }
            && (fine(self.span) - OVERSHOOT..fine(self.span + 1) + OVERSHOOT).contains(&self.offset)
    }

    /// The windows that cover it, whether or not they have begun.
    #[inline]
    pub fn covering(&self, timeline: &Timeline) -> u32 {
        if self.finished { 0 } else { timeline.span(self.span).windows }
    }

    /// Moves to a position on the whole timeline, crossing nothing on the way.
    pub fn place(&mut self, clip: &Playable, position: Flicks, fraction: i32) {
        let timeline = self.timeline(clip);
        let (cycle, length) = (timeline.cycle().max(1), timeline.length(self.looping));
        let (position, fraction) = match position {
            ..0 => (0, 0),
            _ if position >= length => (length, 0),
            _ => (position, i64::from(fraction)),
        };
        // On a stop, the playhead is in the span that it is moving into, if there is one.
        let behind = position == length || (self.backwards && fraction == 0);
        let inside = (position - i64::from(behind)).max(0);
        let pass = inside / cycle;
        self.pass = pass as u16;
        self.span = timeline.span_at(inside - pass * cycle);
        self.offset = (position - pass * cycle) * FINE + fraction;
        (self.finished, self.turned, self.skipped) = (false, false, 0);
        self.pending = Pending::Nothing;
    }

    pub fn set_rate(&mut self, rate: i32, clip: &Playable) {
        self.rate = rate;
        if rate == 0 || (rate < 0) == self.backwards {
            return;
        }
        self.backwards = rate < 0;
        if self.pending == Pending::Start {
            return self.start(clip);
        }
        (self.finished, self.skipped, self.pending) = (false, 0, Pending::Nothing);
        self.turned = self.distance_to_stop(self.timeline(clip)) == 0;
    }

    #[inline]
    pub fn distance_to_stop(&self, timeline: &Timeline) -> i64 {
        match self.backwards {
            true => self.offset - timeline.span(self.span).start * FINE,
            false => timeline.span(self.span + 1).start * FINE - self.offset,
        }
    }

    /// Whether it stands on a stop that it has yet to cross.
    #[inline]
    pub fn is_due(&self, clip: &Playable) -> bool {
        let timeline = self.timeline(clip);
        // The first test only saves a division. Were the two to disagree, time would stand still.
        let is_near = self.distance_to_stop(timeline) <= 0 || timeline.cycle() == 0;
        is_near && self.time_to_stop(timeline) == 0
    }

    /// The animator's time until the next stop.
    #[inline]
    pub fn time_to_stop(&self, timeline: &Timeline) -> Flicks {
        let distance = self.distance_to_stop(timeline);
        match timeline.cycle() {
            _ if self.finished => NEVER,
            0 if !self.looping => 0,
            _ if self.rate == 0 => NEVER,
            0 => NEVER,
            _ if distance <= 0 => Flicks::from(self.turned && distance == 0),
            _ if self.rate == UNIT_SPEED => (distance + FINE - 1) / FINE,
            _ => (distance as u64).div_ceil(self.rate.unsigned_abs().into()) as Flicks,
        }
    }

    /// Moves on by a time that passes no stop.
    #[inline]
    pub fn advance(&mut self, elapsed: Flicks, clip: &Playable) {
        self.played.0 += i128::from(self.rate.unsigned_abs()) * i128::from(elapsed);
        if !self.finished && self.timeline(clip).cycle() > 0 {
            self.offset += i64::from(self.rate) * elapsed;
        }
    }

    /// Catches up by a time in which it may have coasted past stops, whose events have been fired.
    #[inline]
    pub fn catch_up(&mut self, lag: Flicks, clip: &Playable) {
        let (timeline, distance) = (self.timeline(clip), i128::from(self.rate) * i128::from(lag));
        let stays = self.finished || timeline.cycle() == 0 || distance <= 0;
        if stays || distance < self.distance_to_stop(timeline).into() {
            return self.advance(lag, clip);
        }
        let (offset, cycle) = (i128::from(self.offset) + distance, timeline.cycle() * FINE);
        self.offset = match i64::try_from(offset) {
            Ok(offset) => offset % cycle,
            Err(_) => (offset % i128::from(cycle)) as i64,
        };
        self.span = timeline.span_at(self.offset / FINE);
        self.played.0 += distance;
    }

    /// The End step: crosses the stop that it has reached.
    pub fn cross(&mut self, repertoire: &Repertoire, sink: &mut Sink<'_>) {
        let clip = repertoire.clip(self.clip);
        let timeline = self.timeline(clip);
        let (last, cycle) = (timeline.span_count(), timeline.cycle() * FINE);
        let stop = if self.backwards { self.span } else { self.span + 1 };
        let end = if self.backwards { (0, 0) } else { timeline.end };
        let finishes = !self.looping && (self.pass, stop) == end;
        let wraps = !finishes && stop == if self.backwards { 0 } else { last };
        let turned = std::mem::take(&mut self.turned);

        if timeline.span(stop).starts_frame {
            self.end_frame(repertoire, sink);
            sink.changed |= !finishes;
        }
        let counted = u16::from(!self.looping);
        match (wraps, self.backwards) {
            _ if finishes => {
                (self.finished, self.offset) = (true, timeline.span(stop).start * FINE)
            }
            (false, false) => self.span += 1,
            (false, true) => self.span -= 1,
            (true, false) => {
                (self.span, self.pass, self.offset) = (0, self.pass + counted, self.offset - cycle);
            }
            (true, true) => {
                (self.span, self.pass) = (last - 1, self.pass - counted);
                self.offset += cycle;
            }
        }
        self.end_windows(self.covering(timeline) & !timeline.breaks_at(stop), timeline, sink);
        if (finishes || wraps) && !turned {
            let fires =
                |firing| firing == Firing::Crossing || (finishes && firing == Firing::Terminal);
            self.fire(clip, stop, fires, sink);
        }
        if finishes {
            return sink.emit(EventKind::Finished, repertoire.clip_name(self.clip));
        }
        if wraps && self.looping {
            sink.emit(EventKind::Loop, repertoire.clip_name(self.clip));
        }
        // The far side of the seam is new ground only for a playhead that has just started.
        let just_started = || self.played.0 <= i128::from(self.rate.unsigned_abs());
        let seen = turned && !(wraps && just_started());
        self.pending = if seen { Pending::Frame } else { Pending::Crossing };
    }

    /// The Begin step: opens the windows that cover it, and fires what is pending.
    #[inline]
    pub fn begin(&mut self, repertoire: &Repertoire, sink: &mut Sink<'_>) {
        let clip = repertoire.clip(self.clip);
        let pending = std::mem::take(&mut self.pending);
        if sink.muted {
            return;
        }
        let timeline = self.timeline(clip);
        if sink.hushed {
            self.end_windows(0, timeline, sink);
        }
        let opening = if sink.hushed { 0 } else { self.covering(timeline) & !self.open };
        self.open |= opening;
        for name in set_bits(opening).map(|index| timeline.windows[index]) {
            let window = clip.window_at(name, timeline, self.span);
            sink.emit_value(EventKind::Begin, name, window.map_or(Value::None, |it| it.value));
        }
        if sink.frame_events && !self.in_frame && !self.finished {
            self.in_frame =
                self.emit_frame(EventKind::FrameBegin, repertoire.clip_name(self.clip), clip, sink);
        }
        if pending != Pending::Nothing {
            let backwards = self.backwards;
            let fires = |firing| match firing {
                Firing::Crossing => pending != Pending::Frame,
                Firing::Forwards => !backwards,
                Firing::Backwards => backwards,
                Firing::Terminal => pending == Pending::Start,
            };
            self.fire(clip, self.span + u32::from(backwards), fires, sink);
        }
    }

    /// Ends the frame and every window, as when the clip is left.
    pub fn close(&mut self, repertoire: &Repertoire, sink: &mut Sink<'_>) {
        self.end_frame(repertoire, sink);
        self.end_windows(0, self.timeline(repertoire.clip(self.clip)), sink);
    }

    /// Jumps to a position, firing nothing on the way, and ends the windows that it has left.
    pub fn seek(&mut self, position: Flicks, repertoire: &Repertoire, sink: &mut Sink<'_>) {
        let clip = repertoire.clip(self.clip);
        self.end_frame(repertoire, sink);
        self.place(clip, position, 0);
        self.end_windows(self.covering(self.timeline(clip)), self.timeline(clip), sink);
        sink.changed = true;
    }

    /// The End step at the end of a section, which goes on from the stop `to`.
    pub fn jump(&mut self, section: Name, to: u32, repertoire: &Repertoire, sink: &mut Sink<'_>) {
        let clip = repertoire.clip(self.clip);
        let timeline = self.timeline(clip);
        let overshoot = -self.distance_to_stop(timeline).min(0);
        self.end_frame(repertoire, sink);
        (self.span, self.offset) = (to, timeline.span(to).start * FINE + overshoot);
        if !self.looping && (self.pass, self.span) >= timeline.end {
            self.pass = 0;
        }
        (self.finished, self.turned, self.skipped) = (false, false, 0);
        self.end_windows(self.covering(timeline) & !timeline.window_bit(section), timeline, sink);
        (self.pending, sink.changed) = (Pending::Crossing, true);
    }

    /// Goes on in another clip at `position`. Only the windows that differ by name end or begin.
    pub fn switch(
        &mut self,
        from: &Playable,
        (to, id): (&Repertoire, ClipId),
        (position, fraction): (Flicks, i32),
        sink: &mut Sink<'_>,
    ) {
        if std::mem::take(&mut self.in_frame) {
            self.emit_frame(EventKind::FrameEnd, to.clip_name(self.clip), from, sink);
        }
        let (old, clip) = (*self, to.clip(id));
        let (before, after) = (old.timeline(from), self.timeline(clip));
        self.clip = id;
        let length = after.length(self.looping);
        let end = if self.backwards { 0 } else { length };
        self.place(clip, if old.finished { end } else { position }, fraction);
        self.finished = old.finished;
        self.played.0 = rescale(old.played.0, before.length(self.looping), length);
        if old.pending == Pending::Start {
            self.start(clip);
        }

        let (covering, mut ending) = (self.covering(after), 0);
        self.open = 0;
        for index in set_bits(old.open) {
            let kept = after.window_bit(before.windows[index]) & covering;
            self.open |= kept;
            ending |= u32::from(kept == 0) << index;
        }
        emit_ends(ending, before, sink);
        sink.changed = true;
    }

    /// The position and fraction in `to` that is as far through it as this is through `from`.
    pub fn same_fraction(&self, from: &Playable, to: &Playable) -> (Flicks, i32) {
        let fine = i128::from(self.position(from)) * i128::from(FINE)
            + i128::from(self.offset.rem_euclid(FINE));
        let [before, after] = [from, to].map(|clip| self.timeline(clip).length(self.looping));
        let fine = rescale(fine, before, after);
        ((fine / i128::from(FINE)) as Flicks, (fine % i128::from(FINE)) as i32)
    }

    #[inline]
    fn end_windows(&mut self, kept: u32, timeline: &Timeline, sink: &mut Sink<'_>) {
        emit_ends(self.open & !kept, timeline, sink);
        self.open &= kept;
    }

    #[inline]
    pub fn end_frame(&mut self, repertoire: &Repertoire, sink: &mut Sink<'_>) {
        if std::mem::take(&mut self.in_frame) {
            let (name, clip) = (repertoire.clip_name(self.clip), repertoire.clip(self.clip));
            self.emit_frame(EventKind::FrameEnd, name, clip, sink);
        }
    }

    /// Gives whether there is a frame.
    fn emit_frame(
        &self,
        kind: EventKind,
        name: Name,
        clip: &Playable,
        sink: &mut Sink<'_>,
    ) -> bool {
        let frame = self.frame(clip);
        if let Some(frame) = frame {
            sink.emit_value(kind, name, Value::Number(frame as f32));
        }
        frame.is_some()
    }

    #[inline]
    fn fire(
        &mut self,
        clip: &Playable,
        stop: u32,
        fires: impl Fn(Firing) -> bool,
        sink: &mut Sink<'_>,
    ) {
        let timeline = self.timeline(clip);
        let cues = (timeline.first_cue_at(stop)..).zip(timeline.cues_at(stop));
        for (index, cue) in cues.filter(|(_, cue)| fires(cue.firing)) {
            if self.skipped & cue_bit(index) == 0 && !sink.hushed {
                let event = &clip.clip.events[cue.event as usize];
                sink.emit_value(EventKind::Event, event.name, event.value);
            }
            self.skipped &= !cue_bit(index);
        }
    }
}

/// A cue's bit in [`Playhead::skipped`], or 0 for one past its width.
pub(crate) fn cue_bit(index: usize) -> u64 {
    1_u64.checked_shl(index as u32).unwrap_or(0)
}

/// `amount × after / before`, or 0 if there was no length before.
pub(crate) fn rescale(amount: i128, before: Flicks, after: Flicks) -> i128 {
    let (before, after) = (i128::from(before), i128::from(after));
    if before == 0 {
        0
    } else {
        (amount / before).saturating_mul(after) + amount % before * after / before
    }
}

#[inline]
fn emit_ends(windows: u32, timeline: &Timeline, sink: &mut Sink<'_>) {
    for index in set_bits(windows) {
        sink.emit(EventKind::End, timeline.windows[index]);
    }
}

#[inline]
fn set_bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(index)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A save can put it there.
    #[test]
    fn a_playhead_short_of_an_empty_clip_s_end_is_due() {
        let (head, clip) = (Playhead { offset: -33, ..Playhead::default() }, Playable::empty());
        assert_eq!(head.time_to_stop(head.timeline(clip)), 0);
        assert!(head.is_due(clip));
    }
}
