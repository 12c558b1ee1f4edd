//! The host's own transform for a joint.

use serde::{Deserialize, Serialize};

use super::{check_point, check_weight, orient, unit_rotation};
use crate::{
    Result,
    asset::Layout,
    math::{Quat, Vec3},
    pose::Pose,
};

/// How an override meets the animated transform.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum OverrideMode {
    /// It replaces the transform from the parent.
    #[default]
    Local,
    /// Its translation adds, its rotation turns the joint about its own axes, its scale multiplies.
    Additive,
    /// It replaces the translation and rotation in model space, and the scale from the parent.
    Model,
}

/// A change to one joint. The parts that are `None` stay as they are animated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct JointOverride {
    pub mode: OverrideMode,
    /// From 0, which removes the override, to 1.
    pub weight: f32,
    pub translation: Option<Vec3>,
    pub rotation: Option<Quat>,
    pub scale: Option<Vec3>,
}

impl JointOverride {
    /// An override with no parts yet.
    pub const fn new(mode: OverrideMode, weight: f32) -> Self {
        Self { mode, weight, translation: None, rotation: None, scale: None }
    }

    /// The same override with a translation.
    #[must_use]
    pub const fn with_translation(self, translation: Vec3) -> Self {
        Self { translation: Some(translation), ..self }
    }

    /// The same override with a rotation.
    #[must_use]
    pub const fn with_rotation(self, rotation: Quat) -> Self {
        Self { rotation: Some(rotation), ..self }
    }

    /// The same override with a scale.
    #[must_use]
    pub const fn with_scale(self, scale: Vec3) -> Self {
        Self { scale: Some(scale), ..self }
    }

    pub(crate) fn checked(self) -> Result<Self> {
        check_weight(self.weight)?;
        check_point("the translation", self.translation.unwrap_or_default())?;
        check_point("the scale", self.scale.unwrap_or_default())?;
        Ok(Self { rotation: self.rotation.map(unit_rotation).transpose()?, ..self })
    }

    pub(crate) fn apply(&self, layout: &Layout, pose: &mut Pose, joint: usize) {
        let animated = pose.transform(layout, joint);
        let Self { mode, weight, mut translation, mut rotation, mut scale } = *self;
        match mode {
            OverrideMode::Local => {}
            OverrideMode::Additive => {
                translation = translation.map(|offset| animated.translation + offset);
                rotation = rotation.map(|turn| animated.rotation * turn);
                scale = scale.map(|factor| animated.scale * factor);
            }
            OverrideMode::Model => {
                translation = translation.and_then(|point| {
                    Some(
                        pose.model_matrix(layout, layout.parent(joint))
                            .inverse()?
                            .transform_point(point),
                    )
                });
                rotation = rotation.map(|rotation| {
                    orient(layout, pose, joint, rotation);
                    pose.rotation(layout, joint)
                });
            }
        }
        let mut result = animated;
        result.translation =
            animated.translation.lerp(translation.unwrap_or(result.translation), weight);
        result.rotation =
            rotation.map_or(result.rotation, |to| animated.rotation.slerp(to, weight));
        result.scale = animated.scale.lerp(scale.unwrap_or(result.scale), weight);
        pose.set_transform(layout, joint, result);
    }
}
