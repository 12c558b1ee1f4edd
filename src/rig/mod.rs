//! What corrects a pose after its clips are mixed.
//!
//! Each node is a function of the pose and its inputs. The few that need the past read a [`Memory`],
//! which only a step writes, so asking for a pose changes nothing.

mod chain;
mod copy;
mod feet;
mod frames;
mod gait;
mod glance;
mod ik;
mod limits;
mod lines;
mod locks;
mod look_at;
mod memory;
mod model_layer;
mod overrides;
mod planting;
mod ragdoll;
pub(crate) mod springs;
mod stride;
mod target;
mod twist;
mod two_bone;

pub(crate) use chain::LongChain;
pub(crate) use copy::Copying;
pub use feet::Ground;
pub(crate) use feet::{Feet, Footing, Leg};
pub(crate) use frames::Frames;
pub(crate) use gait::Contact;
pub(crate) use glance::Glance;
pub(crate) use ik::{Chain, Hold, Solver};
pub(crate) use limits::JointLimit;
pub(crate) use lines::Pen;
pub use lines::{DebugLine, LineKind};
pub(crate) use locks::Locks;
pub(crate) use look_at::{Gaze, Sight};
pub(crate) use memory::{Memories, Memory, Passage, Recall};
pub(crate) use model_layer::ModelLayer;
pub(crate) use overrides::override_joints;
pub use overrides::{JointOverride, OverrideMode};
pub use ragdoll::{JointMotion, RagdollJoint};
pub(crate) use ragdoll::{Recovery, follow_ragdoll};
pub(crate) use stride::Stride;
pub use target::{IkTarget, TargetSpace};
pub(crate) use twist::Twist;
pub(crate) use two_bone::Limb;

use crate::{
    Result,
    asset::Layout,
    error::ensure,
    math::{Mat4, Quat, Transform, Vec3},
    pose::Pose,
};

/// The furthest that a point may be from the model, in metres. Past it squares would overflow.
const FURTHEST: f32 = 1e9;

fn check_weight(weight: f32) -> Result<()> {
    ensure!((0.0..=1.0).contains(&weight), InvalidArgument, "the weight is {weight}, not 0 to 1");
    Ok(())
}

#[inline]
pub(crate) fn check_point(what: &str, point: Vec3) -> Result<()> {
    let near = point.to_array().iter().all(|axis| axis.abs() <= FURTHEST);
    ensure!(near, InvalidArgument, "{what} is NaN, infinite or beyond {FURTHEST:e}");
    Ok(())
}

fn unit_rotation(rotation: Quat) -> Result<Quat> {
    let valid = (1e-12..1e12).contains(&rotation.dot(rotation));
    ensure!(valid, InvalidArgument, "the rotation is zero, NaN or infinite");
    Ok(rotation.normalized())
}

/// Gives a joint a model-space rotation.
fn orient(layout: &Layout, pose: &mut Pose, joint: usize, rotation: Quat) {
    let parent = pose.model_matrix(layout, layout.parent(joint));
    if let Some(to_parent) = parent.inverse() {
        let turn = turn_to(pose.transform(layout, joint), rotation, [&parent, &to_parent]);
        pose.turn(layout, joint, turn);
    }
}

/// The turn in its parent's space that gives a joint a rotation in the space above.
fn turn_to(local: Transform, rotation: Quat, [parent, to_parent]: [&Mat4; 2]) -> Quat {
    let current = (*parent * local.to_matrix()).to_transform().rotation;
    (rotation * current.inverse()).seen_through(to_parent)
}

/// Turns a joint about its own origin, by a turn given in model space.
fn turn_in_model(layout: &Layout, pose: &mut Pose, joint: usize, turn: Quat) {
    if let Some(to_parent) = pose.model_matrix(layout, layout.parent(joint)).inverse() {
        pose.turn(layout, joint, turn.seen_through(&to_parent));
    }
}

/// Moves a joint by an offset in model space.
fn shift_in_model(layout: &Layout, pose: &mut Pose, joint: usize, offset: Vec3) {
    if let Some(to_parent) = pose.model_matrix(layout, layout.parent(joint)).inverse() {
        let mut local = pose.transform(layout, joint);
        local.translation = local.translation + to_parent.transform_vector(offset);
        pose.set_transform(layout, joint, local);
    }
}

/// The product of the rotations from a joint up to, but not with, one of its ancestors.
fn rotation_within(
    layout: &Layout,
    (joint, space): (Option<usize>, Option<usize>),
    rotation: impl Fn(usize) -> Quat,
) -> Quat {
    let upwards = std::iter::successors(joint, |&joint| layout.parent(joint));
    let within = upwards.take_while(|&joint| Some(joint) != space);
    within.fold(Quat::IDENTITY, |below, joint| rotation(joint) * below)
}

fn rest_rotation(layout: &Layout, joint: usize) -> Quat {
    layout.skeleton().joints()[joint].rest.rotation.normalized()
}

/// How far a rotation turns about a unit axis, in radians from −π to π.
pub(crate) fn angle_about(axis: Vec3, Quat { x, y, z, w }: Quat) -> f32 {
    2.0 * libm::atan2f(Vec3::new(x, y, z).dot(axis) * w.signum(), w.abs())
}

pub(crate) fn yaw(radians: f32) -> Quat {
    Quat::from_axis_angle(Vec3::Y, radians)
}

/// A vector without its height.
pub(crate) fn level(vector: Vec3) -> Vec3 {
    Vec3 { y: 0.0, ..vector }
}

/// Rises from 0 to 1 as `amount` does, with no jolt at either end. NaN gives 0.
fn smooth(amount: f32) -> f32 {
    let amount = if amount > 0.0 { amount.min(1.0) } else { 0.0 };
    amount * amount * (3.0 - 2.0 * amount)
}

/// A number held within `most` of 0.
fn within(number: f32, most: f32) -> f32 {
    number.min(most).max(-most)
}

/// A vector that is no longer than `most`.
fn shortened(vector: Vec3, most: f32) -> Vec3 {
    let length = vector.length();
    if length > most { vector * (most / length) } else { vector }
}
