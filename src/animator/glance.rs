//! A plain sprite in brief.
//!
//! A crowd's records do not fit in any cache, and nearly all that happens to one is that its next
//! frame comes up. So each animator has a small copy of what drawing it takes. While nothing can
//! come of a stop but its events, the update moves only that copy: the animator is *coasting*, and
//! its record catches up when it is next needed.

use super::{
    AnimatorId, Binding, BindingKey, NO_STATE, Sink, View,
    playhead::{FINE, Playhead},
};
use crate::{
    Flicks, Name,
    controller::{Facing, StateId},
    sprite::{Look, Showing, Sprite},
    time::UNIT_SPEED,
};

/// The default says nothing, so that the record is read instead.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Glance {
    pub user_data: u64,
    /// Null unless the animator is one sprite with no look of its own.
    pub binding: BindingKey,
    /// The high half of the animator's id, or 0 for a vacant slot.
    version: u32,
    /// The playhead's rate while it is coasting, and otherwise 0.
    rate: u32,
    /// How far past its next stop the playhead will be on waking, in millionths of a flick.
    overshoot: u32,
    clip: u16,
    span: u16,
    frame: u16,
    state: StateId,
    flips: [bool; 2],
    looping: bool,
    bouncing: bool,
}

impl Glance {
    /// Says only which animator is in the slot.
    #[inline]
    pub fn unknown(id: AnimatorId) -> Self {
        Self { version: (id.to_bits() >> 32) as u32, ..Self::default() }
    }

    #[inline]
    pub fn is_vacant(&self) -> bool {
        self.version == 0
    }

    #[inline]
    pub fn id(&self, slot: usize) -> AnimatorId {
        slotmap::KeyData::from_ffi(u64::from(self.version) << 32 | slot as u64).into()
    }

    #[inline]
    pub fn is_coasting(&self) -> bool {
        self.rate != 0
    }

    /// The one sprite of an animator of `binding`.
    #[inline(always)]
    pub fn sprite(&self, binding: &Binding) -> Option<Sprite> {
        let (clip, frame) = (&binding.existing_clip(self.clip.into())?.clip, self.frame.into());
        let (sheet, region) = clip.region(frame)?;
        let showing = Showing {
            layer: binding.program.layers[0].name,
            index: 0,
            clip_name: Name::NONE,
            clip,
            frame,
            sheet,
            region,
            facing: Facing::from_index(0),
            flips: self.flips,
            opacity: 1.0,
        };
        let (user_data, tint) = (self.user_data, Look::PLAIN.tint);
        let common = Sprite { user_data, scale: [1.0; 2], tint, count: 1, ..Sprite::default() };
        Some(showing.sprite(&common))
    }

    /// Passes the stop that a coasting animator has reached, and gives the time to the next and
    /// whether the frame has changed. It does nothing if the record has to be moved instead, as it
    /// does when that stop too is within the `remaining` time.
    #[inline(always)]
    pub fn coast<'a>(
        &mut self,
        binding: &Binding,
        remaining: Flicks,
        sink: impl FnOnce() -> Sink<'a>,
    ) -> Option<(Flicks, bool)> {
        let timeline = binding.existing_clip(self.clip.into())?.timeline(self.bouncing);
        let stop = u32::from(self.span) + 1;
        let wraps = stop == timeline.span_count();
        let next = if wraps { 0 } else { stop };
        let (from, to) = (timeline.span(stop - 1), timeline.span(next));
        let distance =
            (timeline.span(next + 1).start - to.start) * FINE - i64::from(self.overshoot);
        let (wait, overshoot) = cover(distance, self.rate)?;
        let may_finish = !self.looping && (wraps || stop == timeline.end.1);
        if wait <= remaining || may_finish || from.windows != to.windows {
            return None;
        }
        let has_events = timeline.has_cues_at(stop) || timeline.has_cues_at(next);
        if has_events && binding.program.sprites.has_event_effects() {
            return None;
        }
        if has_events || wraps {
            let mut sink = sink();
            sink.remaining = remaining;
            self.report(from.windows, binding, &mut sink);
        }
        (self.span, self.frame, self.overshoot) = (next as u16, to.frame as u16, overshoot);
        Some((wait, to.starts_frame))
    }

    /// Fires the events of the next stop, by having a stand-in playhead cross it.
    #[inline]
    fn report(&self, open: u32, binding: &Binding, sink: &mut Sink<'_>) {
        let layer = &binding.program.layers[0];
        sink.layer = layer.name;
        sink.state = layer.states.get(usize::from(self.state)).map_or(Name::NONE, |it| it.name);
        let (clip, span, Self { looping, bouncing, .. }) =
            (self.clip.into(), self.span.into(), *self);
        let mut head = Playhead { clip, span, open, looping, bouncing, ..Playhead::default() };
        head.cross(binding, sink);
        head.begin(binding, sink);
    }
}

/// The time in which a rate covers a distance, and how far past it that leads.
#[inline(always)]
fn cover(distance: i64, rate: u32) -> Option<(Flicks, u32)> {
    let distance = u64::try_from(distance).ok().filter(|&distance| distance > 0)?;
    let wait = match rate.cast_signed() {
        UNIT_SPEED => distance.div_ceil(FINE as u64),
        _ => distance.div_ceil(rate.into()),
    };
    Some((wait as Flicks, (wait * u64::from(rate) - distance) as u32))
}

impl View<'_> {
    /// The glance of an animator that has just been updated, and will next wake at `wake`.
    #[inline]
    pub fn glance(&self, id: AnimatorId, wake: Flicks) -> Glance {
        let is_plain = self.binding.is_plain_sprite && self.animator.outfit.is_empty();
        let glance = if is_plain { self.plain_glance(id, wake) } else { None };
        glance.unwrap_or(Glance::unknown(id))
    }

    #[inline]
    fn plain_glance(&self, id: AnimatorId, wake: Flicks) -> Option<Glance> {
        let (animator, layer) = (self.animator, self.layer_as_left(0));
        let voice = layer.voice().filter(|_| layer.weight() == 1.0)?;
        let (head, playable) = (&voice.head, self.binding.existing_clip(voice.head.clip)?);
        let timeline = head.timeline(playable);
        let mut glance = Glance {
            user_data: animator.user_data,
            binding: animator.binding,
            clip: head.clip.try_into().ok()?,
            span: head.span as u16,
            frame: head.frame(playable)?.try_into().ok()?,
            state: layer.layer.state,
            flips: self.bearing(&layer, voice).1,
            looping: head.looping,
            bouncing: head.bouncing,
            ..Glance::unknown(id)
        };

        let keeps_pace =
            (animator.time_scale, animator.carry, animator.hit_stop) == (UNIT_SPEED, 0, 0);
        let is_alone = match layer.tracks() {
            [] => layer.layer.settled,
            [only] => layer.layer.state == NO_STATE && only.weight.end() <= layer.now,
            _ => false,
        };
        let runs = head.rate > 0 && !head.finished && timeline.span_count() <= u16::MAX.into();
        if keeps_pace
            && is_alone
            && runs
            && !animator.frame_events
            && let Some((wait, overshoot)) = cover(head.distance_to_stop(timeline), head.rate as u32)
            // Whatever else keeps an animator awake, or asleep, shows in when it wakes.
            && wake == self.world_clock + wait
        {
            (glance.rate, glance.overshoot) = (head.rate as u32, overshoot);
        }
        Some(glance)
    }
}
