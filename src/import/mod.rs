//! Turns files into assets.

// What the importers share goes unused in a build that leaves them out.
#![cfg_attr(
    not(all(feature = "aseprite", feature = "sheet", feature = "gltf", feature = "fbx")),
    allow(dead_code, unused_variables)
)]

#[cfg(feature = "fbx")]
mod fbx;
mod files;
#[cfg(feature = "gltf")]
mod gltf;
mod model;
pub(crate) mod path;
mod sprite;
pub(crate) mod text;

#[doc(hidden)]
pub use files::check_size;
pub use files::{ConfinedFiles, DiskFiles, Files, MemoryFiles};
pub use model::ModelFile;
pub use sprite::{
    Pivot, SliceKey, SliceTrack, SpriteFile, SpriteFrame, SpriteOptions, Tag, UserData,
};
