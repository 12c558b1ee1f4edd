//! Telling one activation of a hitbox from the next, by where it began.

use crate::{
    Flicks,
    animator::{
        View, Viewing, mix,
        voice::playhead::{FINE, Playhead},
    },
    asset::{Playable, Timeline},
    sprite::{Hitbox, Showing},
};

impl View<'_> {
    /// A hitbox that is on show now, with all that is the animator's own.
    #[inline]
    pub(super) fn finish_box(&self, showing: &Showing<'_>, mut hitbox: Hitbox) -> Hitbox {
        let layer = self.layer(showing.index);
        let since: Flicks = match layer.role() {
            Viewing::Machine(machine) => machine.layer.entered,
            Viewing::Player(it) => it.last_played().map_or(0, |last| it.tracks()[last].moment),
        };
        let mut start = (0, 0);
        if let Some(voice) = layer.voice() {
            let clip = self.repertoire.clip(voice.head.clip);
            let window = clip.timeline(false).window_bit(hitbox.name);
            if window != 0 || showing.playable.varies_slice(hitbox.name) {
                let head = layer.caught_up(voice).head;
                let timeline = head.timeline(clip);
                start = run_start(&head, timeline, (showing.playable, &hitbox), window);
                if let Some(window) = clip.window_at(hitbox.name, timeline, head.span)
                    && hitbox.packed_value.is_none()
                {
                    hitbox.packed_value = window.packed_value;
                }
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
        let region = art.clip.region(span.frame % art.clip.frames.len().max(1) as u32);
        let mut slices = region.iter().flat_map(|(_, region)| region.slices.iter());
        span.windows & window == window
            && slices.any(|it| (it.name, it.packed_value) == (hitbox.name, hitbox.packed_value))
    };
    let cycle = i128::from(timeline.cycle().max(1)) * i128::from(FINE);
    let played = if head.backwards { -head.played.0 } else { head.played.0 };
    let laps = (played - i128::from(head.offset) + cycle / 2).div_euclid(cycle) as i64;
    let (mut lap, mut span) = (if head.looping { laps } else { head.pass.into() }, head.span);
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
