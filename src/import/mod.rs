//! Turns files into assets.

// What the importers share goes unused in a build that leaves them out.
#![cfg_attr(
    not(all(feature = "aseprite", feature = "sheet", feature = "gltf", feature = "fbx")),
    allow(dead_code, unreachable_code, unused_variables)
)]

mod bounds;
#[cfg(feature = "compile")]
mod bvh;
mod cache;
mod disk;
#[cfg(feature = "fbx")]
mod fbx;
mod files;
pub(crate) mod folder;
mod format;
#[cfg(feature = "gltf")]
mod gltf;
pub(crate) mod godot;
mod image;
#[cfg(feature = "compile")]
pub(crate) mod json;
mod links;
mod model;
pub(crate) mod path;
mod png_image;
mod sprite;
pub(crate) mod text;

pub(crate) use bounds::Bounded;
pub use bounds::Bounds;
#[doc(hidden)]
pub use cache::ImportCache;
pub use disk::DiskFiles;
#[doc(hidden)]
pub use disk::real_path;
#[doc(hidden)]
pub use files::check_size;
pub use files::{ConfinedFiles, Files, MemoryFiles, Source};
#[doc(hidden)]
pub use folder::{images as folder_images, list_among, list_by};
pub(crate) use format::{BAKED_MARK, HOST_MODEL_MARK};
pub use format::{FileKind, Format};
pub(crate) use links::Links;
pub(crate) use model::host::Cues;
pub use model::{
    ModelFile,
    host::{HostModel, HostMorph},
};
pub use sprite::{
    Pivot, SliceKey, SliceTrack, SpriteFile, SpriteFrame, SpriteOptions, Tag, UserData,
};
#[cfg(feature = "compile")]
pub(crate) use sprite::{palette::PaletteColors, shared_pages::SharedPages};

/// The files that a controller's clips came from, and what was odd about its load.
#[derive(Clone, Debug, Default)]
pub(crate) struct Art {
    /// In document order.
    pub sprites: Vec<std::sync::Arc<SpriteFile>>,
    /// The model that gave the skeleton, without its takes.
    pub model: Option<std::sync::Arc<ModelFile>>,
    pub warnings: Vec<String>,
    /// The same warnings as data.
    pub problems: Vec<crate::Problem>,
}
