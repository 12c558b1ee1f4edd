//! Immutable data, shared between worlds and threads, and its sampling.

mod direction;
mod property;
mod skeleton;
mod take;
mod value;

pub use direction::Direction;
pub use property::{Interpolation, Keys, PropertyTrack};
pub use skeleton::{Joint, MorphTarget, Skeleton};
pub use take::{Channel, Take, Target};
pub use value::{Value, ValueKind};
