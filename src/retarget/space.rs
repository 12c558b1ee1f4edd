//! Joints' frames in one space, and the geometry that the other files share.
//!
//! A frame is a [`Transform`] whose scale is the product of those above it. That is exact for even
//! scales and for mirrors, and near enough for squash and stretch.

use crate::{
    asset::Skeleton,
    math::{Mat4, Quat, Transform, Vec3},
};

pub(super) const AXES: [Vec3; 6] = [
    Vec3::Y,
    Vec3::Z,
    Vec3::X,
    Vec3::new(0.0, -1.0, 0.0),
    Vec3::new(0.0, 0.0, -1.0),
    Vec3::new(-1.0, 0.0, 0.0),
];

/// Multiplies a vector by this to drop its height.
pub(super) const LEVEL: Vec3 = Vec3::new(1.0, 0.0, 1.0);

/// A rotation as it is seen through the mirrors of a scale.
pub(super) fn flipped(rotation: Quat, Vec3 { x, y, z }: Vec3) -> Quat {
    if x >= 0.0 && y >= 0.0 && z >= 0.0 {
        return rotation;
    }
    let [x, y, z] = [x, y, z].map(f32::signum);
    Quat { x: rotation.x * y * z, y: rotation.y * x * z, z: rotation.z * x * y, w: rotation.w }
}

/// Each component's reciprocal, or 1 where there is none.
pub(super) fn reciprocal(scale: Vec3) -> Vec3 {
    scale.to_array().map(|part| if part.abs() > 1e-12 { 1.0 / part } else { 1.0 }).into()
}

/// The frame of a joint, from its parent's.
pub(super) fn compose(parent: &Transform, local: &Transform) -> Transform {
    Transform {
        translation: parent.translation + parent.rotation * (parent.scale * local.translation),
        rotation: parent.rotation * flipped(local.rotation, parent.scale),
        scale: parent.scale * local.scale,
    }
}

/// The reverse of [`compose`].
pub(super) fn relative(parent: &Transform, frame: &Transform) -> Transform {
    let (back, shrink) = (parent.rotation.inverse(), reciprocal(parent.scale));
    Transform {
        translation: shrink * (back * (frame.translation - parent.translation)),
        rotation: flipped(back * frame.rotation, parent.scale).normalized(),
        scale: shrink * frame.scale,
    }
}

/// Every joint's frame, where the roots hang from `stage`.
pub(super) fn frames(
    skeleton: &Skeleton,
    stage: &Transform,
    locals: &[Transform],
) -> Vec<Transform> {
    let mut frames: Vec<Transform> = Vec::with_capacity(locals.len());
    for (joint, local) in skeleton.joints().iter().zip(locals) {
        frames.push(compose(joint.parent.map_or(stage, |parent| &frames[parent]), local));
    }
    frames
}

pub(super) fn rest_pose(skeleton: &Skeleton) -> Vec<Transform> {
    let rests = skeleton.joints().iter().map(|joint| joint.rest);
    rests.map(|rest| Transform { rotation: rest.rotation.normalized(), ..rest }).collect()
}

/// The direction of a vector, or zero where it has none.
pub(super) fn unit(vector: Vec3) -> Vec3 {
    vector.normalized().unwrap_or(Vec3::ZERO)
}

pub(super) fn middle([left, right]: [Vec3; 2]) -> Vec3 {
    left.lerp(right, 0.5)
}

/// The item with the highest score: of equals, the first.
pub(super) fn best<T>(items: impl IntoIterator<Item = T>, score: impl Fn(&T) -> f32) -> Option<T> {
    let scored = items.into_iter().map(|item| (score(&item), item));
    scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, item)| item)
}

pub(super) fn nearest_axis(direction: Vec3) -> Vec3 {
    best(AXES, |axis| axis.dot(direction)).unwrap_or(Vec3::Y)
}

/// The rotation that takes y to `up`, and x as near to `left` as it then can.
pub(super) fn basis(left: Vec3, up: Vec3) -> Quat {
    let left = left.across(up).normalized().unwrap_or_else(|| up.perpendicular());
    Mat4::from_columns([left, up, left.cross(up), Vec3::ZERO]).to_transform().rotation
}

/// The turn about a unit axis that takes one direction nearest to another.
pub(super) fn turn_about(axis: Vec3, from: Vec3, to: Vec3) -> Quat {
    let (from, to) = (from.across(axis), to.across(axis));
    Quat::from_axis_angle(axis, libm::atan2f(from.cross(to).dot(axis), from.dot(to)))
}

/// The radians, from −π to π, by which a rotation turns about a unit axis.
pub(super) fn twist(Quat { x, y, z, w }: Quat, axis: Vec3) -> f32 {
    2.0 * libm::atan2f(Vec3::new(x, y, z).dot(axis) * w.signum(), w.abs())
}

/// The radians between two rotations.
pub(super) fn angle_between(a: Quat, b: Quat) -> f32 {
    let Quat { x, y, z, w } = a.inverse() * b;
    2.0 * libm::atan2f(Vec3::new(x, y, z).length(), w.abs())
}

/// Rises smoothly from 0 at `from` to 1 at `to`.
pub(super) fn ramp(value: f32, from: f32, to: f32) -> f32 {
    let part = ((value - from) / (to - from)).clamp(0.0, 1.0);
    part * part * (3.0 - 2.0 * part)
}

pub(super) fn mix(from: f32, to: f32, amount: f32) -> f32 {
    from + (to - from) * amount
}
