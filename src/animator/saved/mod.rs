//! An animator by names instead of indices, which both saving and hot reload go through.
//!
//! This is format 2. What has been released of it never changes: a feature adds [`sections`] under
//! tags of its own, and a save that lacks them has their defaults.

pub mod bounds;
mod capture;
pub mod carry;
mod places;
mod players;
mod poses;
mod posing;
pub mod records;
mod reset;
mod restore;
mod restore_layers;
pub mod sections;
mod text;
mod voices;
pub mod wire;

pub use reset::{Reset, ResetKind};
pub(crate) use restore::Restoration;

pub(crate) use text::Text;
