//! Telling one activation of a hitbox from the next, by where it began.

use crate::{
    Flicks,
    animator::{
        View, Viewing, mix,
        sprite::Picture,
        voice::playhead::{FINE, Playhead},
    },
    asset::{Playable, Timeline},
    sprite::{Hitbox, Showing},
};

impl View<'_> {
    /// A hitbox that is on show now, with all that is the animator's own.
    #[inline(always)]
    pub(super) fn finish_box(
        &self,
        showing: &Showing<'_>,
        (picture, head): &(Picture, Playhead),
        mut hitbox: Hitbox,
    ) -> Hitbox {
        let since: Flicks = match self.layer_as_left(picture.source).role() {
            Viewing::Machine(machine) => machine.layer.entered,
            Viewing::Player(it) => it.last_played().map_or(0, |last| it.tracks()[last].moment),
        };
        let (clip, mut start) = (self.repertoire.clip(head.clip), (0, 0));
        let window = clip.timeline(false).window_bit(hitbox.name);
        if window != 0 || showing.playable.varies_slice(hitbox.name) {
            let timeline = head.timeline(clip);
            start = run_start(head, timeline, (showing.playable, &hitbox), window);
            if let Some(window) = clip.window_at(hitbox.name, timeline, head.span)
                && hitbox.packed_value.is_none()
            {
                hitbox.packed_value = window.packed_value;
            }
        }
        let words = [self.animator.id.slot() as u64, hitbox.layer.0, hitbox.name.0, since as u64];
        let hash = words.into_iter().chain([start.0 as u64, start.1.into()]).fold(0, mix);
        (hitbox.activation, hitbox.user_data) = ((hash as u32).max(1), self.animator.user_data);
        match self.look().angle {
            0.0 => hitbox,
            radians => hitbox.turned(radians),
        }
    }
}

/// The lap and the span from which a hitbox has been as it is; or zeros if it always is.
fn run_start(
    head: &Playhead,
    timeline: &Timeline,
    (art, hitbox): (&Playable, &Hitbox),
    window: u32,
) -> (i64, u32) {
    let is_same = |span: u32| {
        let span = timeline.span(span);
        let frames = art.clip.frames.len().max(1) as u32;
        let region =
            art.clip.region(if span.frame < frames { span.frame } else { span.frame % frames });
        let mut slices = region.iter().flat_map(|(_, region)| region.slices.iter());
        span.windows & window == window
            && slices.any(|it| (it.name, it.packed_value) == (hitbox.name, hitbox.packed_value))
    };
    let (mut lap, mut span) =
        (if head.looping { laps(head, timeline) } else { head.pass.into() }, head.span);
    for _ in 0..timeline.span_count() {
        let earlier = span.checked_sub(1).unwrap_or(timeline.span_count() - 1);
        let is_first = span == 0 && lap == 0 && !head.looping;
        if is_first || timeline.breaks_at(span) & window != 0 || !is_same(earlier) {
            return (lap, span);
        }
        (lap, span) = (lap - i64::from(span == 0), earlier);
    }
    (0, 0)
}

/// How many times a looping playhead has gone round.
#[inline]
fn laps(head: &Playhead, timeline: &Timeline) -> i64 {
    let cycle = timeline.cycle().max(1) * FINE;
    let played = if head.backwards { -head.played.0 } else { head.played.0 };
    let distance = played - i128::from(head.offset) + i128::from(cycle / 2);
    // A division of 128 bits is a slow call, and is needed only after hours in one state.
    match i64::try_from(distance) {
        Ok(distance) => distance.div_euclid(cycle),
        Err(_) => distance.div_euclid(cycle.into()) as i64,
    }
}
