//! The host's own transform for a joint.

use arrayvec::ArrayVec;

use super::{Frames, check_point, check_weight, turn_to, unit_rotation};
use crate::{
    Result,
    asset::Layout,
    limits,
    math::{Mat4, Quat, Transform, Vec3},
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
    frames: &mut Frames,
) {
    let mut in_model = ArrayVec::<_, { limits::OVERRIDES }>::new();
    for (joint, change) in overrides {
        if change.mode != OverrideMode::Model || change.scale.is_some() {
            change.apply_locally(layout, pose, joint);
        }
        in_model.extend((change.mode == OverrideMode::Model).then_some((joint, change, None)));
    }
    if in_model.is_empty() {
        return;
    }
    frames.clear(layout, Mat4::IDENTITY);
    for (joint, change, animated) in in_model.iter_mut() {
        *animated =
            (change.weight < 1.0).then(|| frames.get(layout, pose, Some(*joint)).to_transform());
    }
    frames.clear(layout, Mat4::IDENTITY);
    // The overrides above the one in hand, each with the greatest weight down to it.
    let mut above = ArrayVec::<(usize, f32), { limits::OVERRIDES }>::new();
    for &(joint, &JointOverride { weight, mut translation, mut rotation, .. }, animated) in
        &in_model
    {
        while above.last().is_some_and(|last| !layout.is_below(joint, last.0)) {
            above.pop();
        }
        let most = above.last().map_or(weight, |last| last.1.max(weight));
        above.push((joint, most));
        let parent = frames.get(layout, pose, layout.parent(joint));
        let (Some(to_parent), mut local) = (parent.inverse(), pose.transform(layout, joint)) else {
            continue;
        };
        if let Some(animated) = animated {
            // A weight counts from the animated place. Only what overrides above it weigh more than
            // its own carries the joint along, or the weights would add up from joint to joint.
            let (mut from, share) = (animated, 1.0 - weight / most);
            if share > 0.0 {
                let carried = (parent * local.to_matrix()).to_transform();
                from.translation = animated.translation.lerp(carried.translation, share);
                from.rotation = animated.rotation.slerp(carried.rotation, share);
            }
            translation = translation.map(|to| from.translation.lerp(to, weight));
            rotation = rotation.map(|to| from.rotation.slerp(to, weight));
        }
        if let Some(point) = translation {
            local.translation = to_parent.transform_point(point);
            pose.set_transform(layout, joint, local);
        }
        if let Some(rotation) = rotation {
            pose.turn(layout, joint, turn_to(local, rotation, [&parent, &to_parent]));
        }
    }
}
