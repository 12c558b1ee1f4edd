//! Transforms, as their parts and as matrices.

use std::ops::Mul;

use serde::{Deserialize, Serialize};

use super::{Quat, Vec3, simd};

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

    /// The numbers in the order of the fields.
    #[inline]
    pub(crate) fn to_array(self) -> [f32; 10] {
        let Self { translation: t, rotation: r, scale: s } = self;
        [t.x, t.y, t.z, r.x, r.y, r.z, r.w, s.x, s.y, s.z]
    }

    /// The same transform as a matrix.
    #[inline(always)]
    pub fn to_matrix(self) -> Mat4 {
        let Quat { x, y, z, w } = self.rotation;
        let (x2, y2, z2) = (x + x, y + y, z + z);
        let (xx, yy, zz, xy, xz, yz) = (x * x2, y * y2, z * z2, x * y2, x * z2, y * z2);
        let (wx, wy, wz) = (w * x2, w * y2, w * z2);
        Mat4::from_columns([
            Vec3::new(1.0 - (yy + zz), xy + wz, xz - wy) * self.scale.x,
            Vec3::new(xy - wz, 1.0 - (xx + zz), yz + wx) * self.scale.y,
            Vec3::new(xz + wy, yz - wx, 1.0 - (xx + yy)) * self.scale.z,
            self.translation,
        ])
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
        let [a, b, c, _, d, e, f, _, g, h, i, _, x, y, z, _] = self.0;
        [Vec3::new(a, b, c), Vec3::new(d, e, f), Vec3::new(g, h, i), Vec3::new(x, y, z)]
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

    /// The parts of a matrix that has no shear. A mirror becomes a negative x scale.
    pub fn to_transform(&self) -> Transform {
        let [x, y, z, translation] = self.columns();
        let mirror = if x.cross(y).dot(z) < 0.0 { -1.0 } else { 1.0 };
        let scale = Vec3::new(x.length() * mirror, y.length(), z.length());
        // An axis that is scaled to nothing is still fixed by the other two.
        let unit = |axis: Vec3, others: Vec3| axis.normalized().or(others.normalized());
        let axes = [unit(x * mirror, y.cross(z)), unit(y, z.cross(x)), unit(z, x.cross(y))];
        let [Some(x), Some(y), Some(z)] = axes else {
            return Transform { translation, rotation: Quat::IDENTITY, scale };
        };
        // Each row is the quaternion times one of its components; the longest is the most exact.
        let rows = [
            [1.0 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y],
            [x.y + y.x, 1.0 - x.x + y.y - z.z, y.z + z.y, z.x - x.z],
            [z.x + x.z, y.z + z.y, 1.0 - x.x - y.y + z.z, x.y - y.x],
            [y.z - z.y, z.x - x.z, x.y - y.x, 1.0 + x.x + y.y + z.z],
        ];
        let best = (0..4).max_by(|&a, &b| rows[a][a].total_cmp(&rows[b][b])).unwrap_or(3);
        Transform { translation, rotation: Quat::from(rows[best]).normalized(), scale }
    }

    /// The factor by which volumes grow, which is negative for a mirror.
    #[inline]
    pub fn determinant(&self) -> f32 {
        let [x, y, z, _] = self.columns();
        x.dot(y.cross(z))
    }

    /// The matrix that undoes this one, or `None` where this one flattens space.
    #[inline]
    pub fn inverse(&self) -> Option<Self> {
        let [x, y, z, translation] = self.columns();
        let factor = 1.0 / self.determinant();
        let (a, b, c) = (y.cross(z) * factor, z.cross(x) * factor, x.cross(y) * factor);
        let inverse = Self::from_columns([
            Vec3::new(a.x, b.x, c.x),
            Vec3::new(a.y, b.y, c.y),
            Vec3::new(a.z, b.z, c.z),
            -Vec3::new(a.dot(translation), b.dot(translation), c.dot(translation)),
        ]);
        (factor != 0.0 && inverse.0.iter().fold(true, |all, number| all & number.is_finite()))
            .then_some(inverse)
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
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self(simd::affine_product(&self.0, &other.0))
    }
}

/// The top three rows of an affine matrix, one after another: the translation is elements 3, 7 and 11.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Mat3x4(pub [f32; 12]);

impl From<Mat4> for Mat3x4 {
    #[inline]
    fn from(matrix: Mat4) -> Self {
        Self(std::array::from_fn(|index| matrix.0[index % 4 * 4 + index / 4]))
    }
}
