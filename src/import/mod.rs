//! Turns files into assets.

mod files;
pub(crate) mod path;
mod sprite;
pub(crate) mod text;

pub use files::{DiskFiles, Files, MemoryFiles};
pub use sprite::{
    Pivot, SliceKey, SliceTrack, SpriteFile, SpriteFrame, SpriteOptions, Tag, UserData,
};
