//! The host's own transform for a joint.

use arrayvec::ArrayVec;

use super::{check_point, check_weight, orient, unit_rotation};
use crate::{
    Result,
    asset::Layout,
    limits,
    math::{Quat, Transform, Vec3},
    pose::Pose,
};

/// How an override meets the animated transform.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
#[derive(Clone, Copy, Debug, Default, PartialEq)]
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

    /// Applies an override whose parts are relative to the parent. So is any scale.
    fn apply_locally(&self, layout: &Layout, pose: &mut Pose, joint: usize) {
        let animated = pose.transform(layout, joint);
        let Self { mode, weight, mut translation, mut rotation, mut scale } = *self;
        match mode {
            OverrideMode::Local => {}
            OverrideMode::Additive => {
                translation = translation.map(|offset| animated.translation + offset);
                rotation = rotation.map(|turn| animated.rotation * turn);
                scale = scale.map(|factor| animated.scale * factor);
            }
            OverrideMode::Model => (translation, rotation) = (None, None),
        }
        let result = Transform {
            translation: animated
                .translation
                .lerp(translation.unwrap_or(animated.translation), weight),
            rotation: rotation.map_or(animated.rotation, |to| animated.rotation.slerp(to, weight)),
            scale: animated.scale.lerp(scale.unwrap_or(animated.scale), weight),
        };
        pose.set_transform(layout, joint, result);
    }
}

/// Applies overrides, which come parents first.
pub(crate) fn override_joints<'a>(
    layout: &Layout,
    pose: &mut Pose,
    overrides: impl Iterator<Item = (usize, &'a JointOverride)>,
) {
    let mut in_model = ArrayVec::<_, { limits::OVERRIDES }>::new();
    for (joint, change) in overrides {
        change.apply_locally(layout, pose, joint);
        in_model.extend((change.mode == OverrideMode::Model).then_some((joint, change, None)));
    }
    let place = |pose: &Pose, joint| pose.model_matrix(layout, Some(joint)).to_transform();
    for (joint, change, animated) in &mut in_model {
        *animated = (change.weight < 1.0).then(|| place(pose, *joint));
    }
    for &(joint, &JointOverride { weight, mut translation, mut rotation, .. }, animated) in
        &in_model
    {
        if let Some(animated) = animated {
            // A weight counts from the animated place. Only what overrides above it weigh more than
            // its own carries the joint along, or the weights would add up from joint to joint.
            let weight_of = |above| {
                Some(in_model[in_model.binary_search_by_key(&above, |it| it.0).ok()?].1.weight)
            };
            let above = layout.ancestors(joint).filter_map(weight_of).fold(weight, f32::max);
            let (carried, share) = (place(pose, joint), 1.0 - weight / above);
            let from = (
                animated.translation.lerp(carried.translation, share),
                animated.rotation.slerp(carried.rotation, share),
            );
            translation = translation.map(|to| from.0.lerp(to, weight));
            rotation = rotation.map(|to| from.1.slerp(to, weight));
        }
        if let Some(point) = translation
            && let Some(to_parent) = pose.model_matrix(layout, layout.parent(joint)).inverse()
        {
            let translation = to_parent.transform_point(point);
            pose.set_transform(
                layout,
                joint,
                Transform { translation, ..pose.transform(layout, joint) },
            );
        }
        rotation.into_iter().for_each(|rotation| orient(layout, pose, joint, rotation));
    }
}
