//! Poses: pure functions of a skeleton and a list of what is playing.

mod additive;
mod detail;
mod local;
mod mask;
mod matrices;
mod memory;
mod mix;
mod plain;
mod plan;
mod sample;
mod scratch;
pub(crate) mod sides;

pub(crate) use detail::Lod;
pub(crate) use local::Pose;
pub(crate) use mask::Mask;
pub(crate) use matrices::Matrices;
pub(crate) use memory::{Places, capture_offset, frozen_len, offset_len};
pub(crate) use mix::{Blender, Skip};
pub(crate) use plan::{LayerPlan, Source};
pub(crate) use scratch::{Scratch, Selection, lend};
