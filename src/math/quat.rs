//! Rotations.

use std::ops::Mul;

use serde::{Deserialize, Serialize};

use super::{Mat4, Vec3};

/// A rotation as a unit quaternion.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[repr(C)]
#[allow(missing_docs)]
pub struct Quat {
    pub x: f32,
    pub y: f32,
    pub z: f32,
    pub w: f32,
}

impl Quat {
    /// No rotation.
    pub const IDENTITY: Self = Self { x: 0.0, y: 0.0, z: 0.0, w: 1.0 };

    /// A turn of `radians` about the unit vector `axis`.
    pub fn from_axis_angle(axis: Vec3, radians: f32) -> Self {
        let (sine, w) = libm::sincosf(radians * 0.5);
        let Vec3 { x, y, z } = axis * sine;
        Self { x, y, z, w }
    }

    /// The shortest turn from one direction to another, or none where either is not a direction.
    pub(crate) fn between(from: Vec3, to: Vec3) -> Self {
        let units = from.normalized().zip(to.normalized());
        units.map_or(Self::IDENTITY, |(from, to)| Self::between_units(from, to))
    }

    /// As [`Quat::between`], for unit vectors.
    #[inline]
    pub(crate) fn between_units(from: Vec3, to: Vec3) -> Self {
        // Through the direction half way, which stays exact for turns of nearly 180°.
        let sum = from + to;
        let length = sum.length();
        let halfway = if length > 1e-4 { sum * (1.0 / length) } else { from.perpendicular() };
        let Vec3 { x, y, z } = from.cross(halfway);
        Self { x, y, z, w: 0.5 * length }
    }

    /// The same turn in another space. `into` takes directions there; a mirror reverses the turn.
    pub(crate) fn seen_through(self, into: &Mat4) -> Self {
        let length = self.vector().length().copysign(into.determinant());
        let Some(axis) = into.transform_vector(self.vector()).normalized() else {
            return Self::IDENTITY;
        };
        let Vec3 { x, y, z } = axis * length;
        Self { x, y, z, w: self.w }
    }

    /// The components as x, y, z, w.
    pub const fn to_array(self) -> [f32; 4] {
        [self.x, self.y, self.z, self.w]
    }

    /// The dot product, which is negative when the short way round is to `-other`.
    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y + self.z * other.z + self.w * other.w
    }

    /// The opposite rotation.
    #[inline]
    pub fn inverse(self) -> Self {
        Self { x: -self.x, y: -self.y, z: -self.z, w: self.w }
    }

    /// The same rotation at unit length, or the identity where there is none.
    #[inline]
    pub fn normalized(self) -> Self {
        let length = self.dot(self).sqrt();
        if length > 1e-12 && length.is_finite() {
            let Self { x, y, z, w } = self;
            Self { x: x / length, y: y / length, z: z / length, w: w / length }
        } else {
            Self::IDENTITY
        }
    }

    /// Turns `amount` of the short way to `other`, at a constant rate.
    pub fn slerp(self, other: Self, amount: f32) -> Self {
        let dot = self.dot(other);
        let (mut from, mut to) = (1.0 - amount, amount);
        // Between close rotations the straight line is as good, and the sines lose precision.
        if dot.abs() < 0.9999 {
            let angle = libm::acosf(dot.abs());
            (from, to) = (libm::sinf(from * angle), libm::sinf(to * angle));
        }
        let to = if dot < 0.0 { -to } else { to };
        let (a, b) = (self.to_array(), other.to_array());
        Self::from(std::array::from_fn(|index| a[index] * from + b[index] * to)).normalized()
    }

    #[inline]
    fn vector(self) -> Vec3 {
        Vec3::new(self.x, self.y, self.z)
    }
}

impl Default for Quat {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl From<[f32; 4]> for Quat {
    fn from([x, y, z, w]: [f32; 4]) -> Self {
        Self { x, y, z, w }
    }
}

impl Mul for Quat {
    type Output = Self;
    /// `other`, then `self`.
    #[inline]
    fn mul(self, other: Self) -> Self {
        let (a, b) = (self.vector(), other.vector());
        let Vec3 { x, y, z } = b * self.w + a * other.w + a.cross(b);
        Self { x, y, z, w: self.w * other.w - a.dot(b) }
    }
}

impl Mul<Vec3> for Quat {
    type Output = Vec3;
    #[inline]
    fn mul(self, point: Vec3) -> Vec3 {
        let twice = self.vector().cross(point) * 2.0;
        point + twice * self.w + self.vector().cross(twice)
    }
}
