//! IK, foot planting and levels of detail.

use serde::Deserialize;

use crate::compile::reader::{At, OneOrMany, Table};

/// A chain of joints that the host can point at a target. Give `two_bone` or `look_at`.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Ik {
    /// Three joints, each below the one before: a shoulder, an elbow and a wrist.
    pub two_bone: Option<At<Vec<At<String>>>>,
    /// The last part of the limb's length over which it straightens ever more slowly; 0 by default.
    pub soft: Option<At<f32>>,
    /// Joints that share a turn, each below the one before. The last is the one that looks.
    pub look_at: Option<At<Vec<At<String>>>>,
    /// How far each joint of `look_at` may turn: one angle, or one for each; 180 by default.
    pub max_degrees: Option<At<OneOrMany<At<f32>>>>,
    /// The way that the last joint of `look_at` faces at rest, in model space; [0, 0, 1] by default.
    pub forward: Option<At<[f32; 3]>>,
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
}

/// A level of detail.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Lod {
    /// Joints that stay at rest, each with all below it.
    pub skip: OneOrMany<At<String>>,
    /// Whether IK and foot planting still run; false by default.
    pub ik: bool,
}
