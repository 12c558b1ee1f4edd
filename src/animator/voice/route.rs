//! The way that lies ahead of a playhead, through its loops and the jumps between its sections.

use crate::{
    Flicks, Name,
    animator::voice::playhead::{FINE, Playhead},
    asset::{Firing, Playable, Section, Timeline},
    limits,
};

/// Enough legs to pass every section, before a wrap and after it.
const LEGS: usize = 2 * limits::WINDOWS_PER_CLIP + 2;

#[derive(Clone, Copy)]
pub(crate) struct Route<'a> {
    pub head: &'a Playhead,
    pub clip: &'a Playable,
    /// What the host has put after sections. With `None`, as in a state, it plays through them all.
    pub redirects: Option<&'a [[Name; 2]]>,
}

/// A stretch of the cycle that is played with no jump.
#[derive(Clone, Copy)]
struct Leg {
    from: Flicks,
    to: Flicks,
    /// The distance played before it.
    before: Flicks,
    finishes: bool,
}

impl<'a> Route<'a> {
    fn timeline(&self) -> &'a Timeline {
        self.head.timeline(self.clip)
    }

    /// The first section that ends after a span and leads to another, and that one.
    pub fn next_jump(&self, span: u32) -> Option<[&'a Section; 2]> {
        let (timeline, redirects) =
            (self.timeline(), self.redirects.filter(|_| !self.head.backwards)?);
        timeline.sections.iter().filter(|it| it.stops[1] > span).find_map(|section| {
            let redirect = redirects.iter().find(|[from, _]| *from == section.name);
            Some([section, timeline.section(redirect.map_or(section.next, |[_, to]| *to))?])
        })
    }

    fn legs(self) -> impl Iterator<Item = Leg> + use<'a> {
        let (timeline, head) = (self.timeline(), self.head);
        let (mut pass, mut span, mut from, mut before) =
            (head.pass, head.span, head.offset / FINE, 0);
        let mut finishes = head.finished;
        (0..LEGS).map_while(move |_| {
            (!finishes).then_some(())?;
            let (last_pass, end) = if head.backwards { (0, 0) } else { timeline.end };
            let is_last = !head.looping && pass == last_pass;
            let seam = if head.backwards { 0 } else { timeline.span_count() };
            let limit = if is_last { end } else { seam };
            let jump = self.next_jump(span).filter(|[section, _]| section.stops[1] <= limit);
            let to = timeline.span(jump.map_or(limit, |[section, _]| section.stops[1])).start;
            finishes = is_last && jump.is_none();
            let leg = Leg { from, to, before, finishes };
            span = jump.map_or(timeline.span_count() - seam, |[_, next]| next.stops[0]);
            if jump.is_none() && !head.looping {
                pass = if head.backwards { pass.wrapping_sub(1) } else { pass.wrapping_add(1) };
            }
            (before, from) = (before + (to - from).abs(), timeline.span(span).start);
            Some(leg)
        })
    }

    /// The distance to its end, in millionths of a flick, if it has one in sight.
    pub fn distance_to_end(self) -> Option<i128> {
        let (head, timeline) = (self.head, self.timeline());
        let whole = match timeline.sections.is_empty() {
            _ if head.finished => return Some(0),
            _ if head.looping => return None,
            true if head.backwards => head.position(self.clip),
            true => timeline.length(false) - head.position(self.clip),
            false => self
                .legs()
                .find(|leg| leg.finishes)
                .map(|it| it.before + (it.to - it.from).abs())?,
        };
        let part = i128::from(head.offset.rem_euclid(FINE));
        Some(
            (i128::from(whole) * i128::from(FINE) + if head.backwards { part } else { -part })
                .max(0),
        )
    }

    /// The distance to a position in the cycle, if it will get there.
    pub fn distance_to(self, position: Flicks) -> Option<Flicks> {
        self.legs().find_map(|leg| leg.distance_to(position))
    }

    /// The distance to the next event of that name, or to the start of such a window.
    pub fn distance_to_mark(self, name: Name) -> Option<Flicks> {
        let (timeline, head) = (self.timeline(), self.head);
        let bit = timeline.window_bit(name);
        let own_frame = if head.backwards { Firing::Backwards } else { Firing::Forwards };
        let is_named = |event: u32| self.clip.clip.events[event as usize].name == name;
        let cues = timeline.cues().iter().filter(|cue| is_named(cue.event));
        let has_begun = head.pending == super::playhead::Pending::Nothing;
        self.legs().enumerate().find_map(|(index, leg)| {
            let cues = cues.clone().filter(|cue| match cue.firing {
                _ if index == 0 && has_begun && cue.position == leg.from => false,
                // What lies on the end of a section belongs to the one that comes after it.
                _ if cue.position == leg.to
                    && !leg.finishes
                    && leg.to % timeline.cycle().max(1) != 0 =>
                {
                    false
                }
                Firing::Crossing | Firing::Terminal => true,
                firing => firing == own_frame,
            });
            let (low, high) = (leg.from.min(leg.to), leg.from.max(leg.to));
            let covered = (0..timeline.span_count()).filter_map(|span| {
                let [start, end] = [span, span + 1].map(|stop| timeline.span(stop).start);
                let is_on_leg = timeline.span(span).windows & bit != 0 && start < high && end > low;
                is_on_leg.then(|| if head.backwards { end.min(high) } else { start.max(low) })
            });
            cues.map(|cue| cue.position).chain(covered).filter_map(|at| leg.distance_to(at)).min()
        })
    }
}

impl Leg {
    fn distance_to(&self, position: Flicks) -> Option<Flicks> {
        let is_on_it = (self.from.min(self.to)..=self.from.max(self.to)).contains(&position);
        is_on_it.then(|| self.before + (position - self.from).abs())
    }
}
