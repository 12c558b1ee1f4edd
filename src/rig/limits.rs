//! How far a joint of a long chain may turn from rest.

use std::f32::consts::TAU;

use super::angle_about;
use crate::math::{Mat4, Quat, Vec3};

/// Angles are in radians.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum JointLimit {
    Free,
    /// The most that its bone may lean.
    Cone(f32),
    /// An axis in its parent's space, and the least and the most that it turns about that.
    Hinge(Vec3, [f32; 2]),
}

/// A limit on the turn that a joint is given on top of its animation.
#[derive(Clone, Copy)]
pub(super) enum Room {
    Free,
    Cone { axis: Vec3, cosine: f32, sine: f32 },
    Hinge { axis: Vec3, least: f32, most: f32 },
}

impl JointLimit {
    /// What is left of it in the chain's space, to which `parent` leads. The joint is `animated` from
    /// rest by a turn in its parent's space, which has brought its bone to `bone`.
    pub(super) fn room(self, parent: &Mat4, animated: Quat, bone: Vec3) -> Option<Room> {
        Some(match self {
            Self::Free => Room::Free,
            Self::Cone(angle) => {
                let axis = (animated.seen_through(parent).inverse() * bone).normalized()?;
                let (sine, cosine) = libm::sincosf(angle);
                Room::Cone { axis, cosine, sine }
            }
            Self::Hinge(axis, [least, most]) => {
                let used = nearest_turn(angle_about(axis, animated), 0.5 * (least + most));
                let axis = parent.transform_vector(axis) * 1.0_f32.copysign(parent.determinant());
                Room::Hinge { axis: axis.normalized()?, least: least - used, most: most - used }
            }
        })
    }
}

impl Room {
    /// The part of a vector about which the joint can turn.
    pub fn usable(&self, spin: Vec3) -> Vec3 {
        match *self {
            Self::Hinge { axis, .. } => axis * axis.dot(spin),
            _ => spin,
        }
    }

    /// The part of a lever that the joint can swing.
    pub fn lever(&self, lever: Vec3) -> Vec3 {
        match *self {
            Self::Hinge { axis, .. } => lever.across(axis),
            _ => lever,
        }
    }

    /// The allowed turn that is nearest to one.
    pub fn confine(&self, turn: Quat, bone: Vec3) -> Quat {
        match *self {
            Self::Free => turn,
            Self::Cone { axis, cosine, sine } => {
                let Some(way) = (turn * bone).normalized().filter(|it| it.dot(axis) < cosine)
                else {
                    return turn;
                };
                let side = way.across(axis).normalized().unwrap_or_else(|| axis.perpendicular());
                Quat::between_units(way, axis * cosine + side * sine) * turn
            }
            Self::Hinge { axis, least, most } => {
                let angle = nearest_turn(angle_about(axis, turn), 0.5 * (least + most));
                Quat::from_axis_angle(axis, angle.min(most).max(least))
            }
        }
    }
}

/// The same angle, in whichever whole turn is nearest to another.
fn nearest_turn(angle: f32, other: f32) -> f32 {
    angle + TAU * libm::roundf((other - angle) / TAU)
}
