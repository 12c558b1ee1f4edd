//! The keys of motion matching.

use serde::Deserialize;

use super::{Formula, Time};
use crate::compile::reader::{At, OneOrMany, Short};

/// World x and z: a vec2 parameter, or a pair of expressions.
pub(crate) type Level = At<OneOrMany<At<Formula>>>;

/// Clips of which those frames play that go where the character is wanted.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Match {
    /// Names, in which `*` stands for any text. One with a `*` leaves out what other states play.
    pub clips: At<OneOrMany<At<String>>>,
    /// The wanted velocity, in world x and z: a vec2 parameter, or a pair of expressions.
    pub velocity: Option<Level>,
    /// In place of `velocity`: the way to where it should be in a third of a second, two and three.
    pub trajectory: Option<At<[Level; 3]>>,
    /// The way to face, in world x and z. With none, or while it is zero, the way that it goes.
    pub facing: Option<Level>,
    /// Where the host's capsule is, in world x and z. The root is drawn after it.
    pub follow: Option<Level>,
    /// The furthest that the root is from `follow`; 0.2 by default.
    pub max_distance: Option<At<f32>>,
    /// Whether the mirror image of each clip is matched too.
    pub mirror: Option<At<bool>>,
    /// Clips to leave out, or times within them.
    #[serde(default)]
    pub exclude: Vec<At<Short<String, Exclusion>>>,
    /// Other clips to match while a condition holds. The first that holds counts.
    #[serde(default)]
    pub narrow: Vec<At<Narrowing>>,
    /// Seconds between two searches; 0.1 by default.
    pub interval: Option<At<Time>>,
    /// Seconds over which a jump to another frame is hidden; 0.3 by default.
    pub fade: Option<At<Time>>,
    /// Seconds for the wanted path to close 63 % of the gap to a new velocity; 0.25 by default.
    pub response: Option<At<f32>>,
    /// The most degrees a second by which the root is turned over what its clips do; 360 by default.
    pub max_turn: Option<At<f32>>,
    /// How much each part of a frame counts.
    #[serde(default)]
    pub weights: MatchWeights,
}

/// A part of a clip that is never matched.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Exclusion {
    /// The clip.
    pub clip: At<String>,
    /// From and to, in seconds.
    pub times: At<[Time; 2]>,
}

/// The only clips that are matched while a condition holds.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Narrowing {
    /// The condition.
    pub when: At<Formula>,
    /// Names, in which `*` stands for any text. A `*` in the state's own `clips` leaves these out.
    pub clips: At<OneOrMany<At<String>>>,
}

/// Each is from 0 to 4, and 1 by default.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct MatchWeights {
    /// Where the root will be.
    pub path: Option<At<f32>>,
    /// How far the root will have turned.
    pub facing: Option<At<f32>>,
    /// Where the feet are.
    pub feet: Option<At<f32>>,
    /// How the feet move.
    pub foot_velocity: Option<At<f32>>,
    /// How the hips move.
    pub hips: Option<At<f32>>,
}
