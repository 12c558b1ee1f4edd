//! Vectors, rotations and transforms that give the same bits on every platform.
//!
//! General crates pick their SIMD paths by cargo feature, which another crate in the host's build
//! can change; so the few operations needed are written here, each in one fixed order.

mod axes;
mod float_mode;
mod prefetch;
mod quat;
mod quats;
pub(crate) mod simd;
mod sink;
mod transform;
mod vector;
mod vectors;

pub use axes::{Axes, Axis};
pub(crate) use float_mode::FloatMode;
pub(crate) use prefetch::prefetch;
pub use quat::Quat;
pub(crate) use quats::{QuatRows, Quats};
pub use simd::force_baseline;
pub(crate) use sink::Numbers;
#[doc(hidden)]
pub use sink::Sink;
pub use transform::{Mat3x4, Mat4, Transform};
pub use vector::Vec3;
pub(crate) use vectors::Vectors;
