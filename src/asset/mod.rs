//! Immutable data, shared between worlds and threads, and its sampling.

mod direction;
mod page;
mod property;
mod region;
mod sheet;
mod skeleton;
mod take;
mod value;

pub use direction::Direction;
pub use page::{Alpha, Page};
pub use property::{Interpolation, Keys, PropertyTrack};
pub use region::{Grid, Rect, Region, Slice, SplitLayer};
pub use sheet::Sheet;
pub use skeleton::{Joint, MorphTarget, Skeleton};
pub use take::{Channel, Take, Target};
pub use value::{Value, ValueKind};
