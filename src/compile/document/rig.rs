//! The rig's order, and its nodes other than IK and planting.

use serde::Deserialize;

use super::Formula;
use crate::compile::reader::{At, OneOrMany, Table};

/// What holds for the whole rig.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Rig {
    /// Nodes that change places so as to run in this order: `overrides`, `stride`, `planting`, `ik`,
    /// `ragdoll`, `twist`, `copy`, `springs`, or one of a kind, such as `ik.gaze`.
    pub order: Vec<At<String>>,
    /// The springs' steps in a second; 60 by default.
    pub spring_rate: Option<At<f32>>,
    /// How much of the springs' swing shows: from 0 to 1, or an expression.
    pub spring_weight: Option<At<Formula>>,
}

/// What a layer's rotations are relative to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum LayerSpace {
    /// Each joint's parent.
    Local,
    /// The character.
    Model,
}

/// Fits the legs of `planting` to the character's real speed and direction.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Stride {
    /// Metres a second in the character's own space: an expression for z, a pair for x and z, or a vec2
    /// parameter.
    pub velocity: Option<At<OneOrMany<At<Formula>>>>,
    /// The least and the most that a stride is multiplied by; [0.3, 1.75] by default.
    pub scale: Option<At<[f32; 2]>>,
    /// How far the legs may turn; 60 by default.
    pub max_degrees: Option<At<f32>>,
    /// The joints that turn back, so that the chest keeps its facing. By default, up to three from the pelvis.
    pub spine: Option<At<Vec<At<String>>>>,
    /// From 0 to 1, or an expression.
    pub weight: Option<At<Formula>>,
}

/// Joints that take a share of another's twist.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Twist {
    /// The joint that twists, such as a hand.
    pub from: Option<At<String>>,
    /// Each joint's share by its name, from -1 to 1.
    pub shares: Table<At<f32>>,
    /// From 0 to 1, or an expression.
    pub weight: Option<At<Formula>>,
}

/// A joint that follows another as if it were fixed to it, in part.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Copying {
    /// The joint that follows.
    pub joint: Option<At<String>>,
    /// The joint that it follows.
    pub from: Option<At<String>>,
    /// Whether it moves as well as turns; false by default.
    pub translation: bool,
    /// From 0 to 1, or an expression; 1 by default.
    pub weight: Option<At<Formula>>,
}

/// One number, or several that are spread evenly from a spring's first joint to its last.
pub(crate) type Taper = Option<At<OneOrMany<At<f32>>>>;

/// Joints that swing. Give `joints` or `roots`. Forces are in metres a second, as VRM has them.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Spring {
    /// A chain, each joint below the one before.
    pub joints: Option<At<OneOrMany<At<String>>>>,
    /// Joints that swing, each with all below it.
    pub roots: Option<At<OneOrMany<At<String>>>>,
    /// The pull back to the animation. By default, eight times each bone's length.
    pub stiffness: Taper,
    /// The part of its speed that a tail loses in a sixtieth of a second; 0.5 by default.
    pub drag: Taper,
    /// The pull downwards, or a pull as x, y and z in the world; 0 by default.
    pub gravity: Option<At<OneOrMany<At<f32>>>>,
    /// How much of the host's wind it takes; 1 by default.
    pub wind: Taper,
    /// How far each tail keeps from colliders; 0 by default.
    pub radius: Taper,
    /// How far each joint may swing from its animation; 180 by default.
    pub max_degrees: Taper,
    /// The colliders that it keeps out of. By default, all of the document's.
    pub colliders: Option<OneOrMany<At<String>>>,
    /// A joint whose motion it does not feel. By default it feels all motion in the world.
    pub center: Option<At<String>>,
}

/// A sphere, a capsule or a plane. Points are from its joint, along the model's axes at rest.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Collider {
    /// The joint that carries it. By default, the model.
    pub joint: Option<At<String>>,
    /// A sphere's centre, a capsule's first end or a point of a plane; [0, 0, 0] by default.
    pub offset: Option<At<[f32; 3]>>,
    /// Of a sphere or a capsule.
    pub radius: Option<At<f32>>,
    /// A capsule's other end.
    pub end: Option<At<[f32; 3]>>,
    /// In place of `end`, a joint that is there at rest.
    pub end_joint: Option<At<String>>,
    /// Whether a sphere or a capsule keeps tails in; false by default.
    pub inside: bool,
    /// The way that a plane faces.
    pub normal: Option<At<[f32; 3]>>,
}
