//! Vectors, rotations and transforms that give the same bits on every platform.
//!
//! General crates pick their SIMD paths by cargo feature, which another crate in the host's build
//! can change; so the few operations needed are written here, each in one fixed order.

mod quat;
mod transform;
mod vector;

pub use quat::Quat;
pub use transform::{Mat4, Transform};
pub use vector::Vec3;
