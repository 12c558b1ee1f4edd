//! Events.
//!
//! An update lists what happened, and the host pulls the list; so it may do anything in answer.

use crate::{
    basics::{names::KnName, status::KnStatus, values::KnValue},
    logic::{animators::KnAnimator, worlds::KnWorld},
    support::{Buffer, guard, same_codes},
};
use kineo::{Event, EventKind};

/// What happened, and so what an event's `name` names. Ignore kinds that you do not know.
pub type KnEventKind = u32;
/// The state or nested machine was entered.
pub const KN_EVENT_ENTER: KnEventKind = 0;
/// The state or nested machine was left.
pub const KN_EVENT_EXIT: KnEventKind = 1;
/// The clip wrapped round.
pub const KN_EVENT_LOOP: KnEventKind = 2;
/// The clip reached its end.
pub const KN_EVENT_FINISHED: KnEventKind = 3;
/// The window opened.
pub const KN_EVENT_BEGIN: KnEventKind = 4;
/// The window closed. Every begin gets one, even if its animator is destroyed.
pub const KN_EVENT_END: KnEventKind = 5;
/// An event that the clip holds, with its own name and value.
pub const KN_EVENT_EVENT: KnEventKind = 6;
/// A frame of the clip began; the value is its index. See `KN_ANIMATOR_FRAME_EVENTS`.
pub const KN_EVENT_FRAME_BEGIN: KnEventKind = 7;
/// A frame of the clip ended; the value is its index.
pub const KN_EVENT_FRAME_END: KnEventKind = 8;
/// The clip, played directly, was stopped or replaced before its end.
pub const KN_EVENT_INTERRUPTED: KnEventKind = 9;
/// The animator reached the limit of events in one update, and lost the rest of the step.
pub const KN_EVENT_OVERFLOW: KnEventKind = 10;
/// The clip, played with a `fade_out`, has begun to blend out.
pub const KN_EVENT_BLEND_OUT: KnEventKind = 11;
same_codes!(EventKind {
    Enter: KN_EVENT_ENTER,
    Exit: KN_EVENT_EXIT,
    Loop: KN_EVENT_LOOP,
    Finished: KN_EVENT_FINISHED,
    Begin: KN_EVENT_BEGIN,
    End: KN_EVENT_END,
    Event: KN_EVENT_EVENT,
    FrameBegin: KN_EVENT_FRAME_BEGIN,
    FrameEnd: KN_EVENT_FRAME_END,
    Interrupted: KN_EVENT_INTERRUPTED,
    Overflow: KN_EVENT_OVERFLOW,
    BlendOut: KN_EVENT_BLEND_OUT,
});

/// Something that happened to an animator.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnEvent {
    /// The same when an update is run again after a restore, so that a sound can be played once.
    /// It goes by the animator's user data, or if that is 0 by its handle.
    pub id: u64,
    /// It may since have been destroyed.
    pub animator: KnAnimator,
    /// The animator's user data.
    pub user_data: u64,
    pub layer: KnName,
    /// The layer's state, or none in direct playback.
    pub state: KnName,
    /// The state, clip, window or event that it happened to.
    pub name: KnName,
    /// What the event carries.
    pub value: KnValue,
    /// Seconds from the start of the step; 0 for what the host caused before it.
    pub offset: f64,
    pub kind: KnEventKind,
    /// None are defined.
    pub flags: u32,
    pub reserved: [u32; 2],
}

/// Lists the last update's events, after those that the host caused before it. Animators come in a
/// fixed order, and each one's events in order of time. Reading does not consume them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_world_events(
    world: KnWorld,
    events: *mut KnEvent,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| {
        let out = unsafe { Buffer::new(events, capacity, count, "events") }?;
        world.read(|it| out.fill(it.events().iter().map(|event| convert(world, event))))
    })
}

#[inline]
fn convert(world: KnWorld, event: &Event) -> KnEvent {
    KnEvent {
        id: event.id,
        animator: KnAnimator::new(world, event.animator),
        user_data: event.user_data,
        layer: event.layer.0,
        state: event.state.0,
        name: event.name.0,
        value: event.value.into(),
        offset: event.offset,
        kind: event.kind as KnEventKind,
        flags: 0,
        reserved: [0; 2],
    }
}
