//! States and layers.
//!
//! Each layer has its own state machine. `KN_NAME_NONE` names the base layer. An unknown layer,
//! state or window gives `KN_ERROR_NOT_FOUND`, and a state on a layer that has none gives
//! `KN_ERROR_INVALID_STATE`. Events that these calls cause lead the next update's.

use crate::{
    basics::{names::KnName, status::KnStatus},
    logic::animators::KnAnimator,
    support::{Batch, Buffer, Out, choice, flag_word, guard},
};
use kineo::{LayerStatus, Name, Result, Seek, internals::ensure};

/// What is true of a layer.
pub type KnLayerFlags = u32;
/// It is switched on.
pub const KN_LAYER_ENABLED: KnLayerFlags = 1;
/// Its clip loops.
pub const KN_LAYER_LOOPING: KnLayerFlags = 2;
/// Its clip holds its end.
pub const KN_LAYER_FINISHED: KnLayerFlags = 4;
/// Its state has a lock and has not finished.
pub const KN_LAYER_LOCKED: KnLayerFlags = 8;
/// Something that it played before is still fading out.
pub const KN_LAYER_FADING: KnLayerFlags = 16;
/// Its previous state had finished when it was left.
pub const KN_LAYER_PREVIOUS_FINISHED: KnLayerFlags = 32;

/// Where a layer is. In direct playback it has no state, and this speaks of the clip played last.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnLayerStatus {
    /// The layer's own name, as its events give it.
    pub layer: KnName,
    pub state: KnName,
    /// The state before it, if any.
    pub previous_state: KnName,
    /// The state that it is travelling to, if any.
    pub destination: KnName,
    /// The clip that gives the frame and the events: the heaviest of a blend.
    pub clip: KnName,
    /// Seconds since the state was entered, whatever its speed.
    pub time_in_state: f64,
    /// Seconds into the clip's cycle, or if it does not loop into all its passes.
    pub time: f64,
    /// `time` as a fraction of the whole.
    pub normalized_time: f64,
    /// The frame on show, from 0, or -1 if the clip has no frames.
    pub frame: i32,
    pub speed: f32,
    /// The weight that the host or the document set, before any weight expression.
    pub weight: f32,
    pub flags: KnLayerFlags,
    pub reserved: [u32; 4],
}

impl From<LayerStatus> for KnLayerStatus {
    fn from(status: LayerStatus) -> Self {
        Self {
            layer: status.layer.0,
            state: status.state.0,
            previous_state: status.previous_state.0,
            destination: status.destination.0,
            clip: status.clip.0,
            time_in_state: status.time_in_state,
            time: status.time,
            normalized_time: status.normalized_time,
            frame: status.frame.map_or(-1, |frame| frame as i32),
            speed: status.speed,
            weight: status.weight,
            flags: flag_word([
                (KN_LAYER_ENABLED, status.enabled),
                (KN_LAYER_LOOPING, status.looping),
                (KN_LAYER_FINISHED, status.finished),
                (KN_LAYER_LOCKED, status.locked),
                (KN_LAYER_FADING, status.fading),
                (KN_LAYER_PREVIOUS_FINISHED, status.previous_finished),
            ]),
            reserved: [0; 4],
        }
    }
}

/// Reads where a layer is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animator_status(
    animator: KnAnimator,
    layer: KnName,
    status: *mut KnLayerStatus,
) -> KnStatus {
    guard(|| {
        let out = unsafe { Out::new(status, "status") }?;
        out.set(animator.read(|animator| animator.status(Name(layer)))?.into())
    })
}

/// The batch form of `kn_animator_status`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animators_status(
    animators: *const KnAnimator,
    animator_count: usize,
    layer: KnName,
    statuses: *mut KnLayerStatus,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| unsafe {
        Batch::new(animators, animator_count)?.gather(
            &Buffer::new(statuses, capacity, count, "statuses")?,
            |animator| animator.check_layer(Name(layer)),
            |animator| Ok(animator.status(Name(layer))?.into()),
        )
    })
}

/// Whether a layer is in that state, or anywhere within that nested machine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animator_is_in_state(
    animator: KnAnimator,
    layer: KnName,
    state: KnName,
    result: *mut bool,
) -> KnStatus {
    guard(|| {
        let out = unsafe { Out::new(result, "result") }?;
        out.set(animator.read(|animator| animator.is_in_state(Name(layer), Name(state)))?)
    })
}

/// Whether a window of that name is open on any layer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animator_is_window_open(
    animator: KnAnimator,
    window: KnName,
    result: *mut bool,
) -> KnStatus {
    guard(|| {
        let out = unsafe { Out::new(result, "result") }?;
        out.set(animator.read(|animator| animator.is_window_open(Name(window)))?)
    })
}

/// A clip that a layer shows.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnClipWeight {
    pub clip: KnName,
    /// Its weight within the layer, summed over the states that play it.
    pub weight: f32,
    pub reserved: [u32; 3],
}

/// Lists the clips that a layer shows, fading or not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animator_clip_weights(
    animator: KnAnimator,
    layer: KnName,
    weights: *mut KnClipWeight,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| {
        animator.read(|animator| {
            unsafe { Buffer::new(weights, capacity, count, "weights") }?.fill_counted(|| {
                let shown = animator.clip_weights(Name(layer))?;
                Ok(shown.map(|it| KnClipWeight {
                    clip: it.clip.0,
                    weight: it.weight,
                    reserved: [0; 3],
                }))
            })
        })
    })
}

/// Enters a state or a nested machine now, whatever the locks and the transitions, with a fade of
/// that many seconds. The current state restarts.
#[unsafe(no_mangle)]
pub extern "C" fn kn_animator_force_state(
    animator: KnAnimator,
    layer: KnName,
    state: KnName,
    fade: f64,
) -> KnStatus {
    guard(|| animator.write(|animator| animator.force_state(Name(layer), Name(state), fade)))
}

/// Goes to a state or a nested machine along the shortest path of transitions. Each waits for its
/// gates and for the lock, but not for its condition. `KN_ERROR_INVALID_STATE` if there is no path.
#[unsafe(no_mangle)]
pub extern "C" fn kn_animator_travel(
    animator: KnAnimator,
    layer: KnName,
    state: KnName,
) -> KnStatus {
    guard(|| animator.write(|animator| animator.travel(Name(layer), Name(state))))
}

/// The unit of a seek's position.
pub type KnSeekUnit = u32;
/// Seconds from the start. A looping clip wraps round, and another stops at its end.
pub const KN_SEEK_TIME: KnSeekUnit = 0;
/// Lengths of the whole timeline.
pub const KN_SEEK_NORMALIZED_TIME: KnSeekUnit = 1;
/// A whole frame number: the point at which that frame begins to show.
pub const KN_SEEK_FRAME: KnSeekUnit = 2;

pub(crate) fn seek(unit: KnSeekUnit, position: f64) -> Result<Seek> {
    let frame = position as u32;
    let to = [Seek::Time(position), Seek::NormalizedTime(position), Seek::Frame(frame)];
    let whole = unit != KN_SEEK_FRAME || f64::from(frame) == position;
    ensure!(whole, InvalidArgument, "a frame is a whole number from 0, not {position}");
    choice(unit, &to, "unit")
}

/// Moves the playhead of a layer's state, or of the clip that it played last. Nothing that is
/// skipped fires, and there is no root motion.
#[unsafe(no_mangle)]
pub extern "C" fn kn_animator_seek(
    animator: KnAnimator,
    layer: KnName,
    unit: KnSeekUnit,
    position: f64,
) -> KnStatus {
    guard(|| animator.write(|animator| animator.seek(Name(layer), seek(unit, position)?)))
}

/// Switches a layer on or off. One that is off stays in step, but shows and fires nothing.
#[unsafe(no_mangle)]
pub extern "C" fn kn_animator_set_layer_enabled(
    animator: KnAnimator,
    layer: KnName,
    enabled: bool,
) -> KnStatus {
    guard(|| animator.write(|animator| animator.set_layer_enabled(Name(layer), enabled)))
}

/// Sets how much of a layer shows, from 0 to 1. At 0 it has no events, windows or hitboxes.
#[unsafe(no_mangle)]
pub extern "C" fn kn_animator_set_layer_weight(
    animator: KnAnimator,
    layer: KnName,
    weight: f32,
) -> KnStatus {
    guard(|| animator.write(|animator| animator.set_layer_weight(Name(layer), weight)))
}

/// The batch form of `kn_animator_set_layer_weight`, with one of `weights` for each animator.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animators_set_layer_weight(
    animators: *const KnAnimator,
    animator_count: usize,
    layer: KnName,
    weights: *const f32,
) -> KnStatus {
    guard(|| unsafe {
        let batch = Batch::new(animators, animator_count)?;
        let weights = batch.zip(weights, "weights")?;
        batch.write(|world| world.set_layer_weights(weights, Name(layer)))
    })
}
