//! An animator by names instead of indices, which both saving and hot reload go through.
//!
//! These records, with the few plain types that they hold, are format 1 of a save: postcard writes
//! their fields in order. To change one, add a format and keep reading this one.

mod capture;
mod outfit;
mod reset;
mod restore;
mod text;
mod voices;

use outfit::SavedOutfit;
pub use reset::{Reset, ResetKind};
pub(crate) use restore::Restoration;
use serde::{Deserialize, Serialize};
pub(crate) use text::Text;

use super::{
    AdjustmentKind,
    fade::Ramp,
    playhead::{FINE, Pending},
    properties::Partial,
};
use crate::{
    Flicks,
    asset::{RootMotion, ValueKind},
    limits,
    program::Facing,
    time,
};

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedAnimator {
    user_data: u64,
    clock: Flicks,
    hit_stop: Flicks,
    time_scale: i32,
    carry: i32,
    facing: u8,
    paused: bool,
    frame_events: bool,
    started: bool,
    stirred: bool,
    root_motion: Option<RootMotion>,
    parameters: Vec<(Text, SavedParameter)>,
    layers: Vec<SavedLayer>,
    adjustments: Vec<(Text, AdjustmentKind)>,
    outfit: Option<SavedOutfit>,
}

#[derive(Serialize, Deserialize)]
enum SavedParameter {
    /// The value and its target.
    Number([f32; 2]),
    Vec2([[f32; 2]; 2]),
    Bool(bool),
    String(Text),
    /// For each saved layer, when it has expired.
    Trigger(Vec<Flicks>),
}

/// A value that follows the document until the host changes it.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Setting<T> {
    value: T,
    is_default: bool,
}

#[derive(Serialize, Deserialize)]
struct SavedLayer {
    name: Text,
    weight: Setting<f32>,
    enabled: Setting<bool>,
    driven_weight: f32,
    /// The state and then the machines round it. Empty in direct playback.
    states: Vec<Text>,
    previous: Text,
    destination: Text,
    entered: Flicks,
    placed: bool,
    voice: SavedVoice,
    tracks: Vec<SavedTrack>,
    frozen: Option<SavedBake>,
    inertia: Option<SavedBake>,
}

#[derive(Serialize, Deserialize)]
struct SavedTrack {
    voice: SavedVoice,
    weight: Ramp,
    leaving: bool,
    additive: bool,
    paused: bool,
    stopped: bool,
    remove_at_end: bool,
}

#[derive(Serialize, Deserialize)]
struct SavedVoice {
    head: SavedHead,
    strands: Vec<SavedStrand>,
    speed: i32,
    heaviest: u8,
    leader: Option<u8>,
    facing: u8,
    flip_x: bool,
    flip_y: bool,
}

#[derive(Serialize, Deserialize)]
struct SavedHead {
    clip: Text,
    /// The lengths that the clip had, from which follows how far through it the playhead was.
    cycle: Flicks,
    length: Flicks,
    offset: i64,
    played: i128,
    skipped: u64,
    span: u32,
    pass: u16,
    rate: i32,
    open_windows: Vec<Text>,
    /// The frame whose end has yet to be reported.
    open_frame: Option<u32>,
    pending: Pending,
    looping: bool,
    bouncing: bool,
    backwards: bool,
    finished: bool,
    turned: bool,
}

#[derive(Serialize, Deserialize)]
struct SavedStrand {
    clip: Text,
    length: Flicks,
    position: Flicks,
    fraction: i32,
    rate: i32,
    weight: f32,
    in_step: bool,
}

/// A pose and properties that are fading out.
#[derive(Serialize, Deserialize)]
struct SavedBake {
    ramp: Ramp,
    /// In the pose kernel's layout, which [`capture::pose_layout`] stands for.
    pose: Vec<f32>,
    layout: u64,
    properties: Vec<(Text, ValueKind, Partial)>,
}

// A save may come from a stranger who has mended its checksum. What restoring does not compare
// with the controller is bounded here, so that no later arithmetic overflows.

fn is_time(time: Flicks) -> bool {
    (0..=Flicks::MAX / 2).contains(&time)
}

fn is_duration(time: Flicks) -> bool {
    (0..=time::from_seconds(limits::SECONDS)).contains(&time)
}

fn is_length(time: Flicks) -> bool {
    (0..1 << 58).contains(&time)
}

/// Allows for weights that have been rounded up.
fn is_weight(weight: f32) -> bool {
    (-0.001..=1.001).contains(&weight)
}

fn is_ramp(ramp: &Ramp) -> bool {
    is_time(ramp.start) && is_duration(ramp.duration) && is_weight(ramp.from) && is_weight(ramp.to)
}

fn are_finite(numbers: impl IntoIterator<Item = f32>) -> bool {
    numbers.into_iter().all(f32::is_finite)
}

/// Whether a speed, in millionths, is within the limit.
fn is_speed(speed: i32) -> bool {
    speed.unsigned_abs() <= time::to_millionths(limits::SPEED).unsigned_abs()
}

/// Whether a time scale and the millionths of a flick that it has left over are possible.
pub(crate) fn is_pace(time_scale: i32, carry: i32) -> bool {
    // An animator that a hit-stop has caught on an instant is owed up to a flick at its time scale.
    [time_scale, carry].into_iter().all(|number| number >= 0 && is_speed(number))
}

impl SavedAnimator {
    pub fn is_valid(&self) -> bool {
        let motion = self.root_motion.unwrap_or(RootMotion::IDENTITY);
        let is_parameter = |(_, parameter): &(Text, SavedParameter)| match parameter {
            SavedParameter::Number(numbers) => are_finite(*numbers),
            SavedParameter::Vec2(numbers) => are_finite(numbers.concat()),
            SavedParameter::Trigger(times) => times.iter().copied().all(is_time),
            SavedParameter::Bool(_) | SavedParameter::String(_) => true,
        };
        let is_adjustment = |(_, kind): &(Text, AdjustmentKind)| match kind {
            AdjustmentKind::Foot(_, footing) => {
                footing.plane.is_finite() && is_weight(footing.weight)
            }
            AdjustmentKind::Joint(_) | AdjustmentKind::Ik(_) => true,
        };
        is_time(self.clock)
            && self.adjustments.iter().all(is_adjustment)
            && is_duration(self.hit_stop)
            && usize::from(self.facing) < Facing::ALL.len()
            && self.outfit.as_ref().is_none_or(SavedOutfit::is_valid)
            && is_pace(self.time_scale, self.carry)
            && motion.translation.is_finite()
            && are_finite(motion.rotation.to_array())
            && self.parameters.iter().all(is_parameter)
            && (1..=limits::LAYERS).contains(&self.layers.len())
            && self.layers.iter().all(|layer| layer.is_valid(self.clock))
    }
}

impl SavedLayer {
    fn is_valid(&self, now: Flicks) -> bool {
        is_weight(self.weight.value)
            && is_weight(self.driven_weight)
            && (0..=now).contains(&self.entered)
            && self.states.len() <= limits::STATES
            && self.voice.is_valid()
            && self.tracks.len() <= limits::CLIPS_PER_BLEND
            && self.tracks.iter().all(|track| track.voice.is_valid() && is_ramp(&track.weight))
            && self.frozen.iter().chain(&self.inertia).all(SavedBake::is_valid)
    }
}

impl SavedVoice {
    fn is_valid(&self) -> bool {
        let (head, count) = (&self.head, self.strands.len());
        let is_strand = |strand: &SavedStrand| {
            is_length(strand.length)
                && is_length(strand.position.saturating_abs())
                && (0..FINE).contains(&strand.fraction.into())
                && is_weight(strand.weight)
        };
        is_speed(self.speed)
            && count <= limits::CLIPS_PER_BLEND
            && usize::from(self.heaviest) < count.max(1)
            && self.leader.is_none_or(|leader| usize::from(leader) < count)
            && self.strands.iter().all(is_strand)
            && is_length(head.cycle)
            && is_length(head.length)
            && (0..=MOST_PLAYED).contains(&head.played)
            && (head.rate == 0 || (head.rate < 0) == head.backwards)
            && head.open_windows.len() <= limits::WINDOWS_PER_CLIP
    }
}

/// The highest rate for the longest time.
const MOST_PLAYED: i128 = 1 << 94;

impl SavedBake {
    fn is_valid(&self) -> bool {
        let sums =
            self.properties.iter().flat_map(|(.., partial)| [partial.blended, partial.added]);
        is_ramp(&self.ramp)
            && are_finite(self.pose.iter().copied())
            && are_finite(sums.flat_map(|sum| sum.numbers.into_iter().chain([sum.weight])))
    }
}
