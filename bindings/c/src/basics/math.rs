//! Vectors, rotations and matrices.

use kineo::math::{Mat4, Quat, Transform, Vec3};

/// A point or direction in 2D.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct KnVec2 {
    pub x: f32,
    pub y: f32,
}

/// A point or direction in 3D.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct KnVec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

/// A rotation, as a unit quaternion. No rotation is 0, 0, 0, 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct KnQuat {
    pub x: f32,
    pub y: f32,
    pub z: f32,
    pub w: f32,
}

/// A colour with straight alpha, each part from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct KnColor {
    pub r: f32,
    pub g: f32,
    pub b: f32,
    pub a: f32,
}

/// A scale, then a rotation, then a translation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct KnTransform {
    pub translation: KnVec3,
    pub rotation: KnQuat,
    pub scale: KnVec3,
}

/// A column-major matrix for column vectors: the translation is elements 12, 13 and 14.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct KnMat4 {
    pub m: [f32; 16],
}

/// Converts both ways between a record and the library's type, given how each is taken apart.
macro_rules! convert {
    ($record:ident { $($field:ident),+ } = array $length:literal) => {
        impl From<[f32; $length]> for $record {
            #[inline]
            fn from([$($field),+]: [f32; $length]) -> Self {
                Self { $($field),+ }
            }
        }
        impl From<$record> for [f32; $length] {
            #[inline]
            fn from(record: $record) -> Self {
                [$(record.$field),+]
            }
        }
    };
    ($record:ident { $($field:ident),+ } = $type:ident) => {
        impl From<$type> for $record {
            #[inline]
            fn from(value: $type) -> Self {
                Self { $($field: value.$field.into()),+ }
            }
        }
        impl From<$record> for $type {
            #[inline]
            fn from(record: $record) -> Self {
                Self { $($field: record.$field.into()),+ }
            }
        }
    };
}

convert!(KnVec2 { x, y } = array 2);
convert!(KnColor { r, g, b, a } = array 4);
convert!(KnVec3 { x, y, z } = Vec3);
convert!(KnQuat { x, y, z, w } = Quat);
convert!(KnTransform { translation, rotation, scale } = Transform);

impl From<Mat4> for KnMat4 {
    fn from(matrix: Mat4) -> Self {
        Self { m: matrix.0 }
    }
}

impl From<KnMat4> for Mat4 {
    fn from(matrix: KnMat4) -> Self {
        Self(matrix.m)
    }
}
