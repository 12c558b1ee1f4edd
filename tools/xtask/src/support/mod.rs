//! What the tasks share: places, commands, files, installing and compiling C.

#![allow(dead_code)]

pub mod files;
pub mod install;
pub mod native;
mod places;
mod process;

pub use places::*;
pub use process::*;
