//! Immutable data, shared between worlds and threads, and its sampling.

mod authored;
mod clip;
mod compress;
mod direction;
mod fitting;
mod footfalls;
mod gait;
mod humanoid;
mod in_axes;
mod joint_names;
mod keyed;
mod layout;
mod marks;
pub(crate) mod matching;
mod mesh;
mod node_map;
mod nodes;
mod page;
mod placement;
mod playable;
mod procedural;
mod property;
mod region;
mod root;
mod sheet;
mod skeleton;
mod springs;
mod table;
mod take;
mod ticks;
mod timeline;
mod tracks;
pub(crate) mod value;

pub use clip::{Clip, Frame, JointPart};
pub(crate) use clip::{ClipEvent, DEFAULT_FPS, Extent, Marker, Moment, Warp, WayBack, Window};
pub(crate) use compress::{key_times, slerp_correction};
pub use direction::Direction;
#[doc(hidden)]
pub use fitting::Fitting;
pub(crate) use footfalls::detect_markers;
pub(crate) use gait::{Gait, Gaits};
pub(crate) use humanoid::{Anatomy, Purpose, Side};
pub use humanoid::{Humanoid, Role};
pub(crate) use keyed::{Keyed, Pole};
pub(crate) use layout::{LINEAR_ROWS, Layout, Link, set_lane};
#[doc(hidden)]
pub use marks::{Mark, MarkKind};
pub use mesh::{Attachment, Geometry, Image, Material, Mesh, MorphOffset, Skin, Vertex};
pub use node_map::{HostNode, NodeLink, NodeMap, NodeOptions};
pub use nodes::Socket;
pub(crate) use nodes::{NodeKind, Origin};
pub use page::{Alpha, Page};
pub(crate) use placement::{Block, Placement};
pub(crate) use playable::Playable;
pub(crate) use procedural::ClipDefaults;
pub use property::Interpolation;
#[doc(hidden)]
pub use property::{Keys, PropertyTrack};
pub use region::{Grid, Rect, Region, Slice, SplitLayer};
pub use root::RootMotion;
pub(crate) use root::{RootAxes, RootTrack};
pub use sheet::Sheet;
pub(crate) use sheet::{Moves, Pages};
pub use skeleton::{Joint, MorphTarget, Skeleton};
pub(crate) use springs::{Collider, Shape, SpringJoint, Springs};
pub use table::Table;
#[doc(hidden)]
pub use take::{Channel, Take, Target};
pub(crate) use timeline::{Cue, Firing, NO_FRAME, Section, Timeline};
pub(crate) use tracks::{Group, Interval, JointTracks, QUARTER_TURN, Stored, Times, Turning};
pub(crate) use value::{Value, ValueKind};
