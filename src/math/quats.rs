//! Eight quaternions side by side.

use std::ops::{Add, Mul, Sub};

use super::simd::{LANES, Lanes, Row};

/// Eight quaternions in memory, a component to a row.
pub(crate) type QuatRows = [[f32; LANES]; 4];

/// Quaternions of any length, a component to a register.
#[derive(Clone, Copy)]
pub(crate) struct Quats<L> {
    pub x: L,
    pub y: L,
    pub z: L,
    pub w: L,
}

impl<L: Lanes> Quats<L> {
    #[inline(always)]
    pub(crate) fn identity() -> Self {
        let zero = L::splat(0.0);
        Self { x: zero, y: zero, z: zero, w: L::splat(1.0) }
    }

    #[inline(always)]
    pub(crate) fn load([x, y, z, w]: &[Row; 4]) -> Self {
        Self { x: L::load(&x.0), y: L::load(&y.0), z: L::load(&z.0), w: L::load(&w.0) }
    }

    #[inline(always)]
    pub(crate) fn load_unaligned([x, y, z, w]: &QuatRows) -> Self {
        Self { x: L::load(x), y: L::load(y), z: L::load(z), w: L::load(w) }
    }

    #[inline(always)]
    pub(crate) fn to_rows(self) -> [Row; 4] {
        [self.x.to_row(), self.y.to_row(), self.z.to_row(), self.w.to_row()]
    }

    #[inline(always)]
    pub(crate) fn dot(self, other: Self) -> L {
        (self.x * other.x + self.y * other.y) + (self.z * other.z + self.w * other.w)
    }

    #[inline(always)]
    pub(crate) fn scaled(self, by: L) -> Self {
        Self { x: self.x * by, y: self.y * by, z: self.z * by, w: self.w * by }
    }

    /// The same rotations at a given length. Zero stays zero.
    #[inline(always)]
    pub(crate) fn with_length(self, length: L) -> Self {
        self.scaled(length / self.dot(self).max(L::splat(1e-30)).sqrt())
    }

    /// Adds `weight` of `other`, taken on the near side so that the blend goes the short way.
    #[inline(always)]
    pub(crate) fn plus_nearest(self, other: Self, weight: L) -> Self {
        self + other.scaled(weight.flip_by(self.dot(other)))
    }

    #[inline(always)]
    pub(crate) fn conjugate(self) -> Self {
        Self { w: self.w, ..self.scaled(L::splat(-1.0)) }
    }
}

macro_rules! by_component {
    ($($operator:ident $method:ident),+) => {$(
        impl<L: Lanes> $operator for Quats<L> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, Self { x, y, z, w }: Self) -> Self {
                let (x, y) = (self.x.$method(x), self.y.$method(y));
                Self { x, y, z: self.z.$method(z), w: self.w.$method(w) }
            }
        }
    )+};
}
by_component!(Add add, Sub sub);

impl<L: Lanes> Mul for Quats<L> {
    type Output = Self;
    /// `b`, then `self`.
    #[inline(always)]
    fn mul(self, b: Self) -> Self {
        let a = self;
        Self {
            x: (a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y),
            y: (a.w * b.y + a.y * b.w) + (a.z * b.x - a.x * b.z),
            z: (a.w * b.z + a.z * b.w) + (a.x * b.y - a.y * b.x),
            w: (a.w * b.w - a.x * b.x) - (a.y * b.y + a.z * b.z),
        }
    }
}
