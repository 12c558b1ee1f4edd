//! IK, foot planting and levels of detail.

use serde::Deserialize;

use super::Formula;
use crate::compile::reader::{At, OneOrMany, Short, Table};

/// A chain of joints that the host can point at a target. Give `two_bone`, `chain` or `look_at`.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Ik {
    /// Three joints, each below the one before: a shoulder, an elbow and a wrist.
    pub two_bone: Option<At<Vec<At<String>>>>,
    /// Two or more joints, each below the one before. The last goes to the target.
    pub chain: Option<At<Vec<At<String>>>>,
    /// How far the joints of `chain` may turn from rest, by their names.
    pub limits: Table<At<JointLimit>>,
    /// The last part of its length over which it straightens ever more slowly; 0 by default.
    pub soft: Option<At<f32>>,
    /// Joints that share a turn, each below the one before. The last is the one that looks.
    pub look_at: Option<At<Vec<At<String>>>>,
    /// How far each joint of `look_at` may turn: one angle, or one for each; 180 by default.
    pub max_degrees: Option<At<OneOrMany<At<f32>>>>,
    /// The way that the last joint of `look_at` faces at rest, in model space; [0, 0, 1] by default.
    pub forward: Option<At<[f32; 3]>>,
    /// A joint or a socket, at or below the last joint of `look_at`, that points at the target for it.
    pub aim: Option<At<String>>,
    /// The way that `aim` points, in its own space. By default, the way that is `forward` at rest.
    pub axis: Option<At<[f32; 3]>>,
    /// The point that `aim` points from, in its own space. By default, its origin.
    pub offset: Option<At<[f32; 3]>>,
    /// Its target while the host gives none: a joint to keep to as the clips do, or a place on one.
    pub target: Option<At<Short<String, Grip>>>,
    /// From 0 to 1, or an expression. It multiplies the target's.
    pub weight: Option<At<Formula>>,
}

/// How far a joint may turn from rest. Give `cone` or `hinge`.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct JointLimit {
    /// The most degrees that its bone leans.
    pub cone: Option<At<f32>>,
    /// The one axis that it turns about, in model space at rest.
    pub hinge: Option<At<[f32; 3]>>,
    /// The least and the most degrees about `hinge`, anticlockwise from its tip; [-180, 180] by default.
    pub degrees: Option<At<[f32; 2]>>,
}

/// A place on a joint or a socket.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Grip {
    /// The joint or the socket.
    pub joint: At<String>,
    /// In its space. By default, its origin.
    pub position: Option<At<[f32; 3]>>,
    /// The rotation that the chain's last joint takes, in its space, as x, y, z and w.
    pub rotation: Option<At<[f32; 4]>>,
}

/// Legs that follow the host's ground.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Planting {
    /// Each leg's hip, knee and ankle, by the leg's name.
    pub legs: Table<At<Vec<At<String>>>>,
    /// The joint that is lowered. By default, the nearest above all the legs.
    pub pelvis: Option<At<String>>,
    /// Seconds for a foot to close 63 % of the gap to new ground or a new weight; 0.05 by default.
    pub damp: Option<At<super::Time>>,
    /// The furthest that a foot moves up or down. By default, half the length of the first leg.
    pub max_step: Option<At<f32>>,
    /// The steepest slope that a foot tilts to; 45 by default.
    pub max_degrees: Option<At<f32>>,
    /// Whether a foot that is down stays where it is in the world; false by default.
    pub lock: bool,
    /// How much of a slope the body pitches to, from 0 to 1. By default, 1 with `lock` on three legs or more.
    pub tilt: Option<At<f32>>,
    /// From 0 to 1, or an expression. It multiplies the ground's.
    pub weight: Option<At<Formula>>,
}

/// A level of detail.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Lod {
    /// Joints that stay at rest, each with all below it.
    pub skip: OneOrMany<At<String>>,
    /// Whether IK, foot planting and the stride still run; false by default.
    pub ik: bool,
    /// Poses once in this many updates, from 1 to 60, and moves in straight lines between.
    pub every: Option<At<u32>>,
    /// Other nodes of the rig that still run, such as `springs`, `twist` or `ik.gaze`.
    pub keep: OneOrMany<At<String>>,
}
