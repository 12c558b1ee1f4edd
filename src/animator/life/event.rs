//! What an update reports, and where an animator writes it.

use std::collections::{BTreeMap, VecDeque};

use crate::{
    Flicks, Name,
    animator::{
        Animator, AnimatorId, Partial, PastTransition, Sample, machine::Settling,
        sprite::boxes::BoxWatch,
    },
    asset::Value,
    limits,
};

/// What happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EventKind {
    /// The named state or nested machine was entered.
    Enter,
    /// The named state or nested machine was left.
    Exit,
    /// The named clip wrapped round.
    Loop,
    /// The named clip reached its end.
    Finished,
    /// The named window opened, with its value.
    Begin,
    /// The named window closed. Every `Begin` gets one.
    End,
    /// An event that the clip holds, with its name and value.
    Event,
    /// A frame of the named clip began; the value is its index. An animator must ask for these.
    FrameBegin,
    /// A frame of the named clip ended; the value is its index. An animator must ask for these.
    FrameEnd,
    /// The named clip, played directly, was stopped or replaced before its end.
    Interrupted,
    /// The animator reached the limit of events in one update, and lost the rest of the step.
    Overflow,
    /// The named clip, played with a `fade_out`, has begun to blend out.
    BlendOut,
}

/// Something that happened to an animator.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// The same when an update is run again after a restore, so that a sound can be played once.
    pub id: u64,
    /// The animator, which may since have been destroyed.
    pub animator: AnimatorId,
    /// The animator's user data.
    pub user_data: u64,
    /// What happened.
    pub kind: EventKind,
    /// The layer.
    pub layer: Name,
    /// The layer's state, or none in direct playback.
    pub state: Name,
    /// The state, clip, window or event that `kind` speaks of.
    pub name: Name,
    /// What the event carries, if anything.
    pub value: Value,
    /// Seconds from the start of the step; 0 for what the host caused before it.
    pub offset: f64,
}

/// What a part of a world lends to the animator that it is moving. None of it is part of a snapshot.
#[derive(Debug, Default)]
pub(crate) struct Workspace {
    pub settling: Settling,
    pub boxes: BoxWatch,
    /// Whether the animator ignores hit-stops, as one does that keeps another's time.
    pub unstoppable: bool,
    /// The camera shake that this update has added: when, and how much.
    pub blows: Vec<(Flicks, f32)>,
    pub words: Vec<u64>,
    pub samples: Vec<Sample>,
    pub partials: Vec<Partial>,
    /// The recent transitions of the animators that keep them.
    pub histories: BTreeMap<AnimatorId, VecDeque<PastTransition>>,
}

/// What a sink needs to know of its animator.
#[derive(Clone, Copy, Default)]
pub(crate) struct Owner {
    pub id: AnimatorId,
    pub user_data: u64,
    pub frame_events: bool,
}

impl Owner {
    #[inline]
    pub fn of(&Animator { id, user_data, frame_events, .. }: &Animator) -> Self {
        Self { id, user_data, frame_events }
    }
}

/// Takes one animator's events.
pub(crate) struct Sink<'a> {
    events: &'a mut Vec<Event>,
    /// Where this animator's begin.
    first: usize,
    /// How many of them have set their effects off.
    pub felt: usize,
    pub workspace: &'a mut Workspace,
    pub animator: AnimatorId,
    user_data: u64,
    /// The number of the update that reports them.
    pub tick: u64,
    /// The step's seconds, and the seconds in a flick of the world's time.
    step: (f64, f64),
    /// The world's time from this instant to the end of the step.
    pub remaining: Flicks,
    pub layer: Name,
    pub state: Name,
    pub muted: bool,
    /// Whether the clip that is being moved has no weight, and so fires no event and opens no window.
    pub hushed: bool,
    pub frame_events: bool,
    /// Whether the animator shows another frame.
    pub changed: bool,
}

impl<'a> Sink<'a> {
    /// A sink for what the host causes, or given a `step` for what an update does.
    #[inline]
    pub fn new(
        events: &'a mut Vec<Event>,
        workspace: &'a mut Workspace,
        owner: Owner,
        tick: u64,
        step: Option<(f64, f64)>,
    ) -> Self {
        Self {
            first: events.len(),
            felt: 0,
            events,
            workspace,
            animator: owner.id,
            user_data: owner.user_data,
            tick,
            step: step.unwrap_or_default(),
            remaining: NOT_BEGUN,
            layer: Name::NONE,
            state: Name::NONE,
            muted: false,
            hushed: false,
            frame_events: owner.frame_events,
            changed: false,
        }
    }

    /// The events that the animator has written here.
    #[inline]
    pub fn written(&self) -> &[Event] {
        &self.events[self.first..]
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.written().len() >= limits::EVENTS_PER_UPDATE
    }

    #[inline]
    pub fn emit(&mut self, kind: EventKind, name: Name) {
        self.emit_value(kind, name, Value::None);
    }

    /// Says how a playback ends. A host may be waiting for that, even before the first update or on
    /// a layer that is silent.
    pub fn emit_ending(&mut self, kind: EventKind, playback: Name) {
        let muted = std::mem::take(&mut self.muted);
        self.emit(kind, playback);
        self.muted = muted;
    }

    /// As [`Sink::emit_ending`], in place of the `Finished` that a playhead has just emitted.
    pub fn restate_finish(&mut self, playback: Name) {
        if !self.muted {
            self.events.pop();
        }
        self.emit_ending(EventKind::Finished, playback);
    }

    pub fn emit_value(&mut self, kind: EventKind, name: Name, value: Value) {
        if self.muted {
            return;
        }
        let (seconds, per_flick) = self.step;
        let mut event = Event {
            id: 0,
            animator: self.animator,
            user_data: self.user_data,
            kind,
            layer: self.layer,
            state: self.state,
            name,
            value,
            offset: (seconds - self.remaining as f64 * per_flick).max(0.0),
        };
        event.identify(self.tick);
        self.events.push(event);
    }
}

impl Event {
    /// The id leaves out the state, the offset and all other events, which a mispredicted input
    /// can change without making this another event. So can it change the animator's own id, for
    /// which the host's number stands if there is one. The world tells twins apart afterwards.
    #[inline]
    pub(crate) fn identify(&mut self, tick: u64) {
        let [low, high] = self.value.to_bits();
        let (is_hosts, kind) = (self.user_data != 0, self.kind as u64);
        let owner = if is_hosts { self.user_data } else { self.animator.to_bits() };
        let words =
            [tick, owner, kind << 1 | u64::from(is_hosts), self.layer.0, self.name.0, low, high];
        self.id = words.into_iter().fold(0, mix);
    }
}

/// So much time remains that an event's offset comes out as 0.
const NOT_BEGUN: Flicks = Flicks::MAX;

pub(crate) fn mix(hash: u64, word: u64) -> u64 {
    let product = (hash ^ word).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 32
}
