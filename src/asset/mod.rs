//! Immutable data, shared between worlds and threads, and its sampling.

mod binding;
mod clip;
mod direction;
mod mesh;
mod page;
mod property;
mod region;
mod sheet;
mod skeleton;
mod take;
mod timeline;
mod value;

pub use clip::{Clip, Frame, JointPart};
pub(crate) use clip::{ClipEvent, DEFAULT_FPS, Extent, Marker, Moment, Window};
pub use direction::Direction;
pub use mesh::{Attachment, Geometry, Image, Material, Mesh, MorphOffset, Skin, Vertex};
pub use page::{Alpha, Page};
pub use property::{Interpolation, Keys, PropertyTrack};
pub use region::{Grid, Rect, Region, Slice, SplitLayer};
pub use sheet::Sheet;
pub use skeleton::{Joint, MorphTarget, Skeleton};
pub use take::{Channel, Take, Target};
pub(crate) use timeline::{Cue, Firing, NO_FRAME, Timeline};
pub use value::{Value, ValueKind};
