//! One instance's logic: parameters, machines, fades and events.
//!
//! An animator is plain data. [`View`] reads one and [`Live`] changes one, each by bringing its
//! record together with its runs in the world's pools; [`LayerView`] and [`Driver`] do the same
//! for one of its layers.

mod access;
mod adjustment;
mod blend;
mod checksum;
mod direct;
mod effects;
mod event;
mod explain;
mod fade;
mod flipbook;
mod gates;
mod glance;
mod machine;
mod parameters;
mod plan;
mod playhead;
mod pool;
mod posing;
mod properties;
mod rebind;
mod record;
mod repertoire;
mod saved;
mod seek;
mod sprites;
mod travel;
mod update;
mod voice;

pub(crate) use access::{Driver, LayerView, Live, View};
pub(crate) use adjustment::Adjustment;
pub use adjustment::AdjustmentKind;
pub(crate) use checksum::Checksum;
pub use direct::{Blending, PlayMode, PlayOptions, PlaybackInfo};
pub(crate) use direct::{checked_fade, checked_weight, speed_for_fps};
pub use event::{Event, EventKind};
pub(crate) use event::{Owner, Sink, Workspace};
pub use explain::{Explanation, LayerExplanation, PastTransition, TransitionExplanation};
pub(crate) use flipbook::Flipbook;
pub(crate) use glance::Glance;
pub use plan::ClipWeight;
pub(crate) use pool::Run;
pub(crate) use posing::PoseScope;
pub use record::AnimatorId;
pub(crate) use record::{Animator, Layer, NEVER, NO_STATE, Pools, Store};
pub(crate) use repertoire::{ClipEdits, Repertoire, RepertoireKey};
pub use saved::{Reset, ResetKind};
pub(crate) use saved::{Restoration, SavedAnimator, Text, is_pace};
pub use seek::Seek;
pub(crate) use voice::{checked_speed, moved_on};
