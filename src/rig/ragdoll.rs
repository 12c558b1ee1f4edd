//! Handing a pose to the host's physics, and showing the one that it gives back.

use super::{Frames, check_point, check_weight, smooth, turn_to, unit_rotation};
use crate::{
    Result,
    asset::Layout,
    error::ensure,
    math::{Mat4, Quat, Transform, Vec3},
    pose::Pose,
};

/// Where a joint is in the world, and how it is moving: what a body starts with.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct JointMotion {
    pub position: Vec3,
    pub rotation: Quat,
    /// Of the joint's origin, in metres a second.
    pub velocity: Vec3,
    /// The axis, times the radians a second.
    pub angular_velocity: Vec3,
}

impl JointMotion {
    /// From where a joint is, and where it was some seconds ago.
    pub(crate) fn of(now: Transform, then: Transform, seconds: f32) -> Self {
        Self {
            position: now.translation,
            rotation: now.rotation,
            velocity: (now.translation - then.translation) * (1.0 / seconds),
            angular_velocity: spin(now.rotation * then.rotation.inverse()) * (1.0 / seconds),
        }
    }
}

/// A turn as its axis times its angle.
pub(super) fn spin(Quat { x, y, z, w }: Quat) -> Vec3 {
    let sine = Vec3::new(x, y, z) * w.signum();
    sine.normalized().unwrap_or_default() * (2.0 * libm::atan2f(sine.length(), w.abs()))
}

/// Where the host's physics has a joint, in the world.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct RagdollJoint {
    /// Its index in the skeleton.
    pub joint: u32,
    pub position: Vec3,
    pub rotation: Quat,
    /// From 0, which leaves it animated, to 1.
    pub weight: f32,
}

impl RagdollJoint {
    /// Makes one.
    pub const fn new(joint: u32, position: Vec3, rotation: Quat, weight: f32) -> Self {
        Self { joint, position, rotation, weight }
    }

    pub(crate) fn checked(self, layout: &Layout) -> Result<Self> {
        let (joint, count) = (self.joint as usize, layout.slots.len());
        ensure!(joint < count, InvalidArgument, "the ragdoll has joint {joint}; there are {count}");
        check_weight(self.weight)?;
        check_point("a ragdoll's position", self.position)?;
        Ok(Self { rotation: unit_rotation(self.rotation)?, ..self })
    }
}

/// The fade from a ragdoll's last pose, in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub struct Recovery {
    pub left: f32,
    pub duration: f32,
}

impl Recovery {
    pub(crate) fn weight(self) -> f32 {
        smooth(self.left / self.duration)
    }
}

/// Takes `weight` of a ragdoll's pose, whose joints come parents first. Weights mix transforms from
/// the parents, so that bones keep their lengths in a fade.
pub(crate) fn follow_ragdoll<'a>(
    (layout, pose): (&Layout, &mut Pose),
    joints: impl Iterator<Item = &'a RagdollJoint>,
    (place, weight): (Mat4, f32),
    (frames, animated): (&mut Frames, &mut Vec<(usize, Transform, f32)>),
) {
    frames.clear(layout, place);
    animated.clear();
    for body in joints {
        let (joint, weight) = (body.joint as usize, body.weight * weight);
        let (parent, local) =
            (frames.get(layout, pose, layout.parent(joint)), pose.transform(layout, joint));
        let Some(to_parent) = parent.inverse() else { continue };
        let translation = to_parent.transform_point(body.position);
        if translation.length().is_finite() {
            pose.set_transform(layout, joint, Transform { translation, ..local });
            pose.turn(layout, joint, turn_to(local, body.rotation, [&parent, &to_parent]));
            animated.extend((weight < 1.0).then_some((joint, local, weight)));
        }
    }
    for &(joint, from, weight) in &*animated {
        let to = pose.transform(layout, joint);
        let translation = from.translation.lerp(to.translation, weight);
        let rotation = from.rotation.slerp(to.rotation, weight);
        pose.set_transform(layout, joint, Transform { translation, rotation, ..from });
    }
}
