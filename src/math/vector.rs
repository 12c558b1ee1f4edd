//! Three-dimensional vectors.

use std::ops::{Add, Mul, Neg, Sub};

use serde::{Deserialize, Serialize};

/// A point or a direction: metres, y up, right-handed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[repr(C)]
#[allow(missing_docs)]
pub struct Vec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

impl Vec3 {
    /// All zeros.
    pub const ZERO: Self = Self::new(0.0, 0.0, 0.0);
    /// All ones.
    pub const ONE: Self = Self::new(1.0, 1.0, 1.0);
    /// The x axis.
    pub const X: Self = Self::new(1.0, 0.0, 0.0);
    /// The y axis: up.
    pub const Y: Self = Self::new(0.0, 1.0, 0.0);
    /// The z axis: the way that a glTF character faces.
    pub const Z: Self = Self::new(0.0, 0.0, 1.0);

    /// Makes a vector.
    pub const fn new(x: f32, y: f32, z: f32) -> Self {
        Self { x, y, z }
    }

    /// The components as x, y, z.
    pub const fn to_array(self) -> [f32; 3] {
        [self.x, self.y, self.z]
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    /// The cross product.
    #[inline]
    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    /// The length.
    #[inline]
    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    /// The direction, or `None` for a vector too short or too long to have one.
    #[inline]
    pub fn normalized(self) -> Option<Self> {
        let length = self.length();
        (length > 1e-12 && length.is_finite()).then(|| self * (1.0 / length))
    }

    /// Some unit vector at right angles to this one.
    pub(crate) fn perpendicular(self) -> Self {
        let other = if self.x.abs() > self.z.abs() { Self::Z } else { Self::X };
        self.cross(other).normalized().unwrap_or(Self::X)
    }

    /// What is left without the part along the unit vector `axis`.
    #[inline]
    pub(crate) fn across(self, axis: Self) -> Self {
        self - axis * self.dot(axis)
    }

    /// The point that lies `amount` of the way to `other`.
    #[inline]
    pub fn lerp(self, other: Self, amount: f32) -> Self {
        self + (other - self) * amount
    }

    /// Whether no component is infinite or NaN.
    pub fn is_finite(self) -> bool {
        self.to_array().iter().all(|component| component.is_finite())
    }
}

impl From<[f32; 3]> for Vec3 {
    fn from([x, y, z]: [f32; 3]) -> Self {
        Self { x, y, z }
    }
}

macro_rules! by_component {
    ($($operator:ident $method:ident),+) => {$(
        impl $operator for Vec3 {
            type Output = Self;
            #[inline]
            fn $method(self, other: Self) -> Self {
                Self::new(self.x.$method(other.x), self.y.$method(other.y), self.z.$method(other.z))
            }
        }
    )+};
}
by_component!(Add add, Sub sub, Mul mul);

impl Mul<f32> for Vec3 {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f32) -> Self {
        self * Self::new(factor, factor, factor)
    }
}

impl Neg for Vec3 {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y, -self.z)
    }
}
