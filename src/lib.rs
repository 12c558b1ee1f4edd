//! An animation runtime for sprites and skeletons.

pub mod asset;
pub mod controller;
mod error;
#[doc(hidden)]
pub mod ffi;
pub mod import;
pub mod limits;
pub mod math;
mod name;
mod pose;
mod time;

pub use asset::Value;
pub use controller::Controller;
pub use error::{Error, ErrorKind, Result};
pub use name::Name;
pub use time::Flicks;
