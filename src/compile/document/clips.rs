//! The keys of `[clips.NAME]`.

use serde::Deserialize;

use super::{Data, Hitbox, Literal, Time};
use crate::{
    asset::{Direction, Grid, Interpolation},
    compile::reader::{At, Short, Table},
    import::Pivot,
};

/// Defines a clip, or adds to the imported one of that name.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Clip {
    /// The imported clip that this is a copy of.
    pub from: Option<At<String>>,
    /// The seconds at which to start and end within a skeletal animation.
    pub cut: Option<At<[Time; 2]>>,
    /// Whether left and right change places in a skeletal animation.
    pub mirror: Option<At<bool>>,
    /// Frames that are the cells of a grid.
    pub grid: Option<At<Grid>>,
    /// The PNG among the sources that the grid lies on. By default, the first.
    pub image: Option<At<String>>,
    /// The seconds in a clip that has no frames and no joints.
    pub duration: Option<At<Time>>,
    /// Frames per second: 12 by default, and 0 holds the frame.
    pub fps: Option<At<f64>>,
    /// Seconds for each frame.
    pub durations: Option<At<Vec<At<Time>>>>,
    /// Ticks for each frame.
    pub ticks: Option<At<Vec<At<u32>>>>,
    /// Whether its frames have no picture. `durations` or `ticks` says how many there are.
    pub blank: Option<At<bool>>,
    /// A sprite's root motion: the pixels moved over each frame, or a slice whose path it follows.
    pub motion: Option<At<Motion>>,
    /// The order of play.
    pub direction: Option<Direction>,
    /// The number of passes, where each leg of a ping-pong is one and 0 is no count.
    pub repeat: Option<At<u32>>,
    /// What the host is told as the playhead crosses it.
    pub events: Vec<At<Event>>,
    /// Stretches that report their beginning and their end.
    pub windows: Vec<At<Window>>,
    /// Windows between which a clip that is played directly can loop and jump.
    pub sections: Vec<At<Section>>,
    /// Points on which blended clips are aligned.
    pub markers: Option<Vec<At<Marker>>>,
    /// Joints whose footfalls are the markers.
    pub feet: Option<Vec<At<String>>>,
    /// Whether each of those footfalls fires a `footstep` event, with the joint's name as its value.
    pub footsteps: Option<At<bool>>,
    /// The motion to take out of the pose and report as deltas, or `false` for none.
    pub root_motion: Option<At<Short<bool, RootMotion>>>,
    /// How far compression may move a joint, as a fraction of the skeleton's size.
    pub max_error: Option<At<f32>>,
    /// Tracks for the host's own values, by path.
    pub properties: Table<Track>,
    /// Frames that are named regions: of `[regions]`, or of one source.
    pub regions: Option<At<Vec<At<String>>>>,
    /// The pivot of every frame: x and y on the canvas, or the name of a slice.
    pub pivot: Option<At<Pivot>>,
    /// A pivot for each frame.
    pub pivots: Option<At<Vec<[f32; 2]>>>,
    /// Hitboxes and attachment points, in place of any slices of their names.
    pub boxes: Vec<Hitbox>,
}

/// How a sprite moves.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected an [x, y] for each frame, or the name of a slice")]
pub(crate) enum Motion {
    Steps(Vec<[f32; 2]>),
    Slice(String),
}

/// An event at a `frame`, a `time` or a `fraction`.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Event {
    /// What the host knows it by.
    pub name: At<String>,
    /// What it carries.
    pub value: Option<At<Data>>,
    /// The frame, from 0, on entering which it fires.
    pub frame: Option<At<u32>>,
    /// Seconds from the clip's start.
    pub time: Option<At<Time>>,
    /// From 0 at the clip's start to 1 at its end.
    pub fraction: Option<At<f64>>,
}

/// A window over `frames`, `times` or `fractions`.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Window {
    /// What the host and `during` know it by.
    pub name: At<String>,
    /// What its `begin` carries, and any hitbox of its name that has no value of its own.
    pub value: Option<At<Data>>,
    /// The first frame and the last, both included.
    pub frames: Option<At<[u32; 2]>>,
    /// The seconds at which it begins and ends.
    pub times: Option<At<[Time; 2]>>,
    /// The fractions of the clip at which it begins and ends.
    pub fractions: Option<At<[f64; 2]>>,
    /// Whether root motion is bent, so that the window ends at the host's target of its name.
    pub warp: Option<At<Short<bool, Warp>>>,
}

/// How a window bends root motion.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Warp {
    /// The joint that ends at the target, in place of the character's origin.
    pub joint: Option<At<String>>,
    /// What is bent, in the character's own space at the window's end. By default, all.
    pub axes: Option<Vec<Axis>>,
    /// The furthest, in metres, that it ends from where it would have.
    pub max_stretch: Option<At<f32>>,
    /// The most that it turns from the way that it would have faced.
    pub max_degrees: Option<At<f32>>,
}

/// A section over `frames`, `times` or `fractions`. It begins and ends as a window does.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Section {
    /// What the host knows it by.
    pub name: At<String>,
    /// The section that follows it, which may be itself. By default, the clip plays on.
    pub next: Option<At<String>>,
    /// The first frame and the last, both included.
    pub frames: Option<At<[u32; 2]>>,
    /// The seconds at which it begins and ends.
    pub times: Option<At<[Time; 2]>>,
    /// The fractions of the clip at which it begins and ends.
    pub fractions: Option<At<[f64; 2]>>,
}

/// A sync marker at a `frame`, a `time` or a `fraction`.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Marker {
    /// The same in each clip, such as `left`.
    pub name: At<String>,
    /// The frame, from 0, at whose start it is.
    pub frame: Option<At<u32>>,
    /// Seconds from the clip's start.
    pub time: Option<At<Time>>,
    /// From 0 at the clip's start to 1 at its end.
    pub fraction: Option<At<f64>>,
}

/// Motion that is taken out of the pose and reported as deltas.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct RootMotion {
    /// The joint that carries it.
    pub joint: At<String>,
    /// What to take. By default `x`, `z` and `yaw`.
    pub axes: Option<Vec<Axis>>,
}

/// A part of root motion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Axis {
    X,
    Y,
    Z,
    Yaw,
}

/// The values of one property over a clip: `keys`, or one for each of the `frames`.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Track {
    /// How the value moves between keys. By default `linear`, or `constant` with `frames`.
    pub interpolation: Option<Interpolation>,
    /// Values at rising times.
    pub keys: Option<Vec<At<Key>>>,
    /// A value for each frame.
    pub frames: Option<At<Vec<At<Literal>>>>,
}

/// A value at a `frame`, a `time` or a `fraction`.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Key {
    /// The property's value there.
    pub value: At<Literal>,
    /// The frame, from 0, at whose start it is.
    pub frame: Option<At<u32>>,
    /// Seconds from the clip's start.
    pub time: Option<At<Time>>,
    /// From 0 at the clip's start to 1 at its end.
    pub fraction: Option<At<f64>>,
}
