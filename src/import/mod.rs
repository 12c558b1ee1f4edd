//! Turns files into assets.

mod files;
pub(crate) mod path;
pub(crate) mod text;

pub use files::{DiskFiles, Files, MemoryFiles};
