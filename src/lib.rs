//! An animation runtime for sprites and skeletons.

mod animator;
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
pub mod sprite;
mod time;
mod world;

pub use animator::{
    AnimatorId, Blending, ClipWeight, Event, EventKind, Explanation, LayerExplanation,
    PastTransition, PlayMode, PlayOptions, Playback, Reset, ResetKind, Seek, TransitionExplanation,
};
pub use asset::Value;
pub use controller::Controller;
pub use controller::NO_JOINT;
pub use error::{Error, ErrorKind, Result};
pub use name::Name;
pub use pose::ik::{Ground, IkTarget, JointOverride, OverrideMode};
pub use time::Flicks;
pub use world::{
    AnimatorMut, AnimatorOptions, AnimatorRef, LayerStatus, PlaybackMut, PropertyValue, Snapshot,
    World, WorldOptions,
};
pub use world::{Foot, Poses, Space};
