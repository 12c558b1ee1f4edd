//! Transforms, as their parts and as matrices.

use std::ops::Mul;

use serde::{Deserialize, Serialize};

use super::{Quat, Vec3};

/// A scale, then a rotation, then a translation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[repr(C)]
#[allow(missing_docs)]
pub struct Transform {
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Transform {
    /// No change.
    pub const IDENTITY: Self =
        Self { translation: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

    /// The same transform as a matrix.
    pub fn to_matrix(self) -> Mat4 {
        let axis = |unit: Vec3, scale: f32| (self.rotation * unit) * scale;
        let Vec3 { x, y, z } = self.scale;
        Mat4::from_columns([axis(Vec3::X, x), axis(Vec3::Y, y), axis(Vec3::Z, z), self.translation])
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// A column-major affine matrix: the translation is elements 12, 13 and 14.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Mat4(pub [f32; 16]);

impl Mat4 {
    /// No change.
    pub const IDENTITY: Self = Self::from_columns([Vec3::X, Vec3::Y, Vec3::Z, Vec3::ZERO]);

    /// Makes a matrix from its three axes and its translation.
    pub const fn from_columns([x, y, z, t]: [Vec3; 4]) -> Self {
        Self([x.x, x.y, x.z, 0.0, y.x, y.y, y.z, 0.0, z.x, z.y, z.z, 0.0, t.x, t.y, t.z, 1.0])
    }

    /// The three axes and the translation.
    #[inline]
    pub fn columns(&self) -> [Vec3; 4] {
        [0, 4, 8, 12].map(|at| Vec3::new(self.0[at], self.0[at + 1], self.0[at + 2]))
    }

    /// Where the origin goes.
    #[inline]
    pub fn translation(&self) -> Vec3 {
        self.columns()[3]
    }

    /// Transforms a direction, which takes no translation.
    #[inline]
    pub fn transform_vector(&self, vector: Vec3) -> Vec3 {
        let [x, y, z, _] = self.columns();
        x * vector.x + y * vector.y + z * vector.z
    }

    /// Transforms a point.
    #[inline]
    pub fn transform_point(&self, point: Vec3) -> Vec3 {
        self.transform_vector(point) + self.translation()
    }

    /// The factor by which volumes grow, which is negative for a mirror.
    #[inline]
    pub fn determinant(&self) -> f32 {
        let [x, y, z, _] = self.columns();
        x.dot(y.cross(z))
    }

    /// The matrix that undoes this one, or `None` where this one flattens space.
    pub fn inverse(&self) -> Option<Self> {
        let [x, y, z, translation] = self.columns();
        let factor = 1.0 / self.determinant();
        let [a, b, c] = [y.cross(z), z.cross(x), x.cross(y)].map(|row| row * factor);
        let inverse = Self::from_columns([
            Vec3::new(a.x, b.x, c.x),
            Vec3::new(a.y, b.y, c.y),
            Vec3::new(a.z, b.z, c.z),
            -Vec3::new(a.dot(translation), b.dot(translation), c.dot(translation)),
        ]);
        (factor != 0.0 && inverse.0.iter().all(|number| number.is_finite())).then_some(inverse)
    }
}

impl Default for Mat4 {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Mul for Mat4 {
    type Output = Self;
    /// `other`, then `self`.
    #[inline]
    fn mul(self, other: Self) -> Self {
        let [x, y, z, t] = other.columns();
        let [x, y, z] = [x, y, z].map(|axis| self.transform_vector(axis));
        Self::from_columns([x, y, z, self.transform_point(t)])
    }
}
