//! A clip laid out in the order of play.
//!
//! Every way of playing a clip is a prefix of its cycle repeated: 01210 and 0121012 both begin
//! 0121 0121. So a timeline holds one cycle, cut into spans over which nothing happens, and where
//! a playback that does not loop ends. Stop `i` is the start of span `i`.

use std::collections::BTreeMap;

use super::clip::{Clip, Extent, Moment, WayBack};
use crate::{Flicks, Name, Result, asset::Direction, error::ensure, limits};

/// The frame of a span in a clip that has none.
pub(crate) const NO_FRAME: u32 = u32::MAX;

/// A stretch of the cycle with one frame and one set of windows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    /// Where it starts in the cycle.
    pub start: Flicks,
    /// The clip's time at that point.
    time: Flicks,
    /// Whether the clip's time falls over it.
    mirrored: bool,
    /// Whether a frame starts with it.
    pub starts_frame: bool,
    pub frame: u32,
    /// A bit for each of the timeline's window names that covers it.
    pub windows: u32,
    /// Where the cues of its stop begin.
    first_cue: u32,
}

impl Span {
    /// Its frame, and a time of the clip's that lies within it.
    pub fn place(&self) -> (u32, Flicks) {
        (self.frame, self.time - Flicks::from(self.mirrored))
    }
}

/// When an event at a stop fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Firing {
    /// On crossing the stop either way.
    Crossing,
    /// On entering the frame ahead.
    Forwards,
    /// On entering the frame behind.
    Backwards,
    /// Only where playback starts or finishes: on a wrap, the cycle's first stop fires this event.
    Terminal,
}

/// An event at a stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cue {
    /// Where it is in the cycle.
    pub position: Flicks,
    /// Its index in the clip.
    pub event: u32,
    pub firing: Firing,
}

/// A window that direct playback can jump to and from, where the cycle first has it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Section {
    pub name: Name,
    /// What follows it, or none to play on.
    pub next: Name,
    /// The stops at which it begins and ends.
    pub stops: [u32; 2],
}

#[derive(Clone, Debug)]
pub(crate) struct Timeline {
    /// At least one span, then one more that only marks the end.
    spans: Box<[Span]>,
    cues: Box<[Cue]>,
    /// The window names, in document order.
    pub windows: Box<[Name]>,
    /// The stops at which one window gives way to another of its name, rising, with their bits.
    breaks: Box<[(u32, u32)]>,
    /// In the order of their ends.
    pub sections: Box<[Section]>,
    /// The wraps made, and the stop reached, at the end of a playback that does not loop.
    pub end: (u16, u32),
    duration: Flicks,
    cycle: Flicks,
    /// The clip's time before which it plays nothing.
    pub start: Flicks,
    /// Whether the clip's own time rises with the position, as in most clips of joints.
    is_straight: bool,
}

/// A frame as one pass shows it, or the whole of a clip that has no frames.
#[derive(Clone, Copy)]
struct Piece {
    frame: u32,
    from: Flicks,
    to: Flicks,
    mirrored: bool,
}

impl Timeline {
    /// Lays out a valid clip. One with no frames can leave out its time before `start`.
    pub fn new(clip: &Clip, direction: Direction, start: Flicks) -> Result<Self> {
        let (pieces, shown) = pieces(clip, direction, start);
        let mut cutter = Cutter::new(clip)?;
        let first_spans: Vec<usize> =
            pieces.iter().map(|&piece| cutter.add(piece)).collect::<Result<_>>()?;
        let breaks = cutter.breaks();
        let Cutter { mut spans, mut cues, windows, length, .. } = cutter;
        let last = Span { start: length, starts_frame: true, ..spans[spans.len() - 1] };
        spans.push(last);

        cues.sort_unstable();
        cues.dedup();
        if clip.frames.is_empty() && pieces.len() == 2 {
            let at_seam = cues.iter_mut().filter(|cue| cue.position == length);
            at_seam.for_each(|cue| cue.firing = Firing::Terminal);
        }
        for span in &mut spans[1..] {
            span.first_cue = cues.partition_point(|cue| cue.position < span.start) as u32;
        }
        if length == 0 {
            spans[1].first_cue = cues.len() as u32;
        }

        let (wraps, piece) = ((shown - 1) / pieces.len(), (shown - 1) % pieces.len() + 1);
        let stop = first_spans.get(piece).copied().unwrap_or(spans.len() - 1);
        let mut timeline = Self {
            sections: Box::default(),
            cycle: length,
            start,
            is_straight: clip.frames.is_empty() && spans.iter().all(|span| !span.mirrored),
            spans: spans.into(),
            cues: cues.into(),
            windows: windows.into(),
            breaks,
            end: (wraps as u16, stop as u32),
            duration: clip.duration,
        };
        timeline.sections = timeline.find_sections(clip);
        Ok(timeline)
    }

    fn find_sections(&self, clip: &Clip) -> Box<[Section]> {
        let section = |&name: &Name| {
            let next = clip.windows.iter().filter(|it| it.name == name).find_map(|it| it.next)?;
            let bit = self.window_bit(name);
            let first = (0..self.span_count()).find(|&span| self.span(span).windows & bit != 0)?;
            Some(Section { name, next, stops: self.stretch(first, bit) })
        };
        let mut sections: Box<[_]> = self.windows.iter().filter_map(section).collect();
        sections.sort_by_key(|section| section.stops[1]);
        sections
    }

    /// The stops at which the window of that bit, which covers a span, begins and ends in the cycle.
    pub fn stretch(&self, span: u32, bit: u32) -> [u32; 2] {
        let goes_on = |stop: u32| {
            let both = self.span(stop - 1).windows & self.span(stop).windows;
            both & bit & !self.breaks_at(stop) != 0
        };
        let (first, last) = ((1..=span).rfind(|&it| !goes_on(it)), self.span_count());
        [first.unwrap_or(0), (span + 1..last).find(|&it| !goes_on(it)).unwrap_or(last)]
    }

    pub fn section(&self, name: Name) -> Option<&Section> {
        self.sections.iter().find(|section| section.name == name)
    }

    pub fn bytes(&self) -> usize {
        let lists = size_of_val(&*self.spans) + size_of_val(&*self.cues);
        lists
            + size_of_val(&*self.windows)
            + size_of_val(&*self.breaks)
            + size_of_val(&*self.sections)
    }

    /// The number of spans, which is also the index of the last stop.
    #[inline]
    pub fn span_count(&self) -> u32 {
        self.spans.len() as u32 - 1
    }

    #[inline]
    pub fn span(&self, index: u32) -> &Span {
        &self.spans[index as usize]
    }

    /// The length of one cycle.
    #[inline]
    pub fn cycle(&self) -> Flicks {
        self.cycle
    }

    /// The length of the whole timeline: a cycle if it loops, or else all its passes.
    #[inline]
    pub fn length(&self, looping: bool) -> Flicks {
        let (wraps, stop) = self.end;
        if looping { self.cycle } else { i64::from(wraps) * self.cycle() + self.span(stop).start }
    }

    /// The events at a stop, in document order.
    #[inline]
    pub fn cues_at(&self, stop: u32) -> &[Cue] {
        let next = self.spans.get(stop as usize + 1);
        let end = next.map_or(self.cues.len(), |next| next.first_cue as usize);
        &self.cues[self.span(stop).first_cue as usize..end]
    }

    #[inline]
    pub fn has_cues_at(&self, stop: u32) -> bool {
        !self.cues.is_empty() && !self.cues_at(stop).is_empty()
    }

    /// Every event of the cycle, in the order of play.
    pub fn cues(&self) -> &[Cue] {
        &self.cues
    }

    /// The index in [`Timeline::cues`] of a stop's first event.
    #[inline]
    pub fn first_cue_at(&self, stop: u32) -> usize {
        self.span(stop).first_cue as usize
    }

    /// The span that holds a position in the cycle.
    #[inline]
    pub fn span_at(&self, position: Flicks) -> u32 {
        let spans = &self.spans[1..self.spans.len() - 1];
        spans.partition_point(|span| span.start <= position) as u32
    }

    /// The clip's own time at a position in a span.
    #[inline]
    pub fn clip_time(&self, span: u32, position: Flicks) -> Flicks {
        let (this, length) = (self.span(span), self.span(span + 1).start - self.span(span).start);
        let within = (position - this.start).clamp(0, length);
        let (time, top) = match this.mirrored {
            true => (this.time - within, this.time),
            false => (this.time + within, this.time + length),
        };
        // A frame's end belongs to the next frame, and so do the keys on it.
        if this.frame != NO_FRAME && top < self.duration { time.min(top - 1) } else { time }
    }

    /// The clip's own time at a position in the cycle.
    #[inline(always)]
    pub fn clip_time_at(&self, position: Flicks) -> Flicks {
        match self.is_straight {
            true => self.start + position.clamp(0, self.cycle),
            false => self.clip_time(self.span_at(position), position),
        }
    }

    /// The first span that shows a frame.
    pub fn span_of_frame(&self, frame: u32) -> Option<u32> {
        (0..self.span_count()).find(|&index| self.span(index).frame == frame)
    }

    /// The windows that end at a stop and begin again.
    #[inline]
    pub fn breaks_at(&self, stop: u32) -> u32 {
        self.breaks.binary_search_by_key(&stop, |it| it.0).map_or(0, |index| self.breaks[index].1)
    }

    /// The bit of a window in [`Span::windows`], or 0 if the clip has none of that name.
    #[inline]
    pub fn window_bit(&self, name: Name) -> u32 {
        self.windows.iter().position(|&window| window == name).map_or(0, |index| 1 << index)
    }
}

/// The pieces of one cycle, and how many pieces a playback that does not loop shows.
fn pieces(clip: &Clip, direction: Direction, start: Flicks) -> (Vec<Piece>, usize) {
    let (mut time, duration) = (start, clip.duration - start);
    let piece = |(frame, duration)| {
        time += duration;
        Piece { frame, from: time - duration, to: time, mirrored: false }
    };
    let mut leg: Vec<Piece> = match clip.frames.is_empty() {
        true => [(NO_FRAME, duration)].map(piece).into(),
        false => clip.pass().map(piece).collect(),
    };
    if let Some(way_back) = &clip.way_back {
        return nested_pieces(leg, way_back, direction, clip.repeat as usize);
    }
    let turned = |leg: &[Piece]| -> Vec<Piece> {
        leg.iter().rev().map(|&piece| Piece { mirrored: !piece.mirrored, ..piece }).collect()
    };
    let count = leg.len();
    let still = duration == 0 || (direction.bounces() && count == 1 && !clip.frames.is_empty());
    if direction.starts_backwards() && !still {
        leg = turned(&leg);
    }
    if still || !direction.bounces() {
        let passes = if duration == 0 { 1 } else { clip.repeat.max(1) };
        return (leg, count * passes as usize);
    }
    let legs = if clip.repeat == 0 { 2 } else { clip.repeat as usize };
    if clip.frames.is_empty() {
        leg.extend(turned(&leg));
        return (leg, legs);
    }
    // The frames on which a ping-pong turns show once.
    leg.extend(turned(&leg[1..count - 1]));
    (leg, 1 + legs * (count - 1))
}

/// As [`pieces`], where the way back has an order of its own.
fn nested_pieces(
    forwards: Vec<Piece>,
    way_back: &WayBack,
    direction: Direction,
    repeat: usize,
) -> (Vec<Piece>, usize) {
    let firsts = BTreeMap::from_iter(forwards.iter().rev().map(|&piece| (piece.frame, piece)));
    let mirrored = |frame| Piece { mirrored: true, ..firsts[frame] };
    let backwards = way_back.sequence.iter().map(mirrored).collect();
    let mut legs = [(forwards, way_back.openings[0]), (backwards, way_back.openings[1])];
    legs.rotate_left(direction.starts_backwards().into());
    let [(mut cycle, opening), (back, turn)] = legs;
    let count = cycle.len();
    if !direction.bounces() {
        return (cycle, count * repeat.max(1));
    }
    // A lone frame at the start shows once. A tag there plays each way, so that the last leg is whole.
    let shared = usize::from(opening == 1);
    cycle.extend(back[..back.len() - shared].iter().skip(turn as usize));
    let legs = if repeat == 0 { 2 } else { repeat };
    let shown = legs / 2 * cycle.len() + if legs % 2 == 1 { count } else { shared };
    (cycle, shown)
}

/// A timeline as it is being cut into spans.
struct Cutter<'a> {
    clip: &'a Clip,
    windows: Vec<Name>,
    /// Each window's bit, in the clip's order.
    bits: Vec<u32>,
    /// The times at which something happens, with the events there.
    cuts: BTreeMap<Flicks, Vec<u32>>,
    frame_events: BTreeMap<u32, Vec<u32>>,
    spans: Vec<Span>,
    cues: Vec<Cue>,
    length: Flicks,
}

impl<'a> Cutter<'a> {
    fn new(clip: &'a Clip) -> Result<Self> {
        let (name, most) = (clip.name, limits::WINDOWS_PER_CLIP);
        let (mut windows, mut bits) = (Vec::new(), Vec::new());
        let mut cuts = BTreeMap::<_, Vec<u32>>::new();
        let mut frame_events = BTreeMap::<_, Vec<u32>>::new();
        for window in &clip.windows {
            let index = windows.iter().position(|&known| known == window.name);
            let index = index.unwrap_or_else(|| {
                windows.push(window.name);
                windows.len() - 1
            });
            ensure!(index < most, LimitExceeded, "clip `{name}` has over {most} window names");
            bits.push(1 << index);
            if let Extent::Times(from, to) = window.over {
                cuts.extend([(from, Vec::new()), (to, Vec::new())]);
            }
        }
        for (index, event) in (0..).zip(&clip.events) {
            match event.at {
                Moment::Time(time) => cuts.entry(time).or_default().push(index),
                Moment::Frame(frame) => frame_events.entry(frame).or_default().push(index),
            }
        }
        let (spans, cues) = (Vec::new(), Vec::new());
        Ok(Self { clip, windows, bits, cuts, frame_events, spans, cues, length: 0 })
    }

    /// Appends a piece's spans and cues, and gives the index of its first span.
    fn add(&mut self, piece: Piece) -> Result<usize> {
        let Piece { frame, from, to, mirrored } = piece;
        let (first, start) = (self.spans.len(), self.length);
        let position = |time| start + if mirrored { to - time } else { time - from };
        self.length += to - from;

        let mut times = vec![from];
        let earliest = if frame == NO_FRAME { 0 } else { from };
        for (&time, events) in self.cuts.range(earliest..=to) {
            let firing = Firing::Crossing;
            self.cues.extend(events.iter().map(|&event| Cue {
                position: position(time.max(from)),
                event,
                firing,
            }));
            times.extend(Some(time).filter(|&time| from < time && time < to));
        }
        times.push(to);
        if mirrored {
            times.reverse();
        }
        for pair in times.windows(2) {
            self.spans.push(Span {
                start: position(pair[0]),
                time: pair[0],
                mirrored,
                starts_frame: self.spans.len() == first,
                frame,
                windows: self.windows_over(&[(frame, pair[0].min(pair[1]))]),
                first_cue: 0,
            });
        }
        for &event in self.frame_events.get(&frame).into_iter().flatten() {
            self.cues.push(Cue { position: start, event, firing: Firing::Forwards });
            self.cues.push(Cue { position: self.length, event, firing: Firing::Backwards });
        }
        let (name, most) = (self.clip.name, limits::INSTANTS_PER_CLIP);
        let size = self.spans.len() + self.cues.len() + self.bits.len() * self.spans.len() / 64;
        ensure!(size <= most, LimitExceeded, "clip `{name}` has over {most} frames and events");
        Ok(first)
    }

    fn breaks(&self) -> Box<[(u32, u32)]> {
        if self.bits.len() == self.windows.len() {
            return Box::default();
        }
        let broken = |pair: &[Span]| match pair[0].windows & pair[1].windows {
            0 => 0,
            both => both & !self.windows_over(&[pair[0].place(), pair[1].place()]),
        };
        (1..).zip(self.spans.windows(2).map(broken)).filter(|&(_, bits)| bits != 0).collect()
    }

    /// The bits of the windows that each cover all these frames and times.
    fn windows_over(&self, places: &[(u32, Flicks)]) -> u32 {
        let covers = |over: Extent| places.iter().all(|&place| over.covers(place));
        let windows = self.clip.windows.iter().zip(&self.bits);
        windows.filter(|(window, _)| covers(window.over)).fold(0, |mask, (_, bit)| mask | bit)
    }
}
