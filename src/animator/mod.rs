//! One instance's logic: parameters, machines, fades and events.
//!
//! An animator is plain [`data`]. [`View`] reads one and [`Live`] changes one, each by bringing its
//! record together with its runs in the world's pools; [`LayerView`] and [`Driver`] do the same
//! for one of its layers, which is a [`machine`] or a [`player`].

mod access;
mod checksum;
mod data;
mod dump;
mod life;
mod lingering;
mod machine;
mod matching;
mod mixing;
mod place;
mod player;
mod repertoire;
mod replica;
mod rigging;
mod saved;
mod sprite;
mod validate;
mod voice;

pub(crate) use access::{
    Driver, Driving, LayerView, Live, MachineDriver, MachineView, PlayerDriver, PlayerView, View,
    Viewing,
};
pub(crate) use checksum::{Checksum, Recorder};
pub use data::AnimatorId;
pub(crate) use data::*;
pub(crate) use dump::Dump;
pub use life::event::{Event, EventKind};
pub(crate) use life::event::{Owner, Sink, Workspace, mix};
pub use machine::explain::{Explanation, LayerExplanation, PastTransition, TransitionExplanation};
pub use matching::status::{MatchCosts, MatchStatus, Waypoint};
pub(crate) use matching::{Library, Steering};
pub(crate) use mixing::{adjustment::Adjustment, posing::PoseScope};
pub use mixing::{adjustment::AdjustmentKind, samples::ClipWeight};
pub(crate) use place::checked_transform;
pub use place::targets::WarpTarget;
pub use player::options::{Blending, PlayMode, PlayOptions, PlaybackInfo};
pub(crate) use player::options::{checked_fade, checked_weight, speed_for_fps};
pub use repertoire::layers::LayerOptions;
pub(crate) use repertoire::{Edit, Former, Loans, Repertoire, RepertoireKey};
pub use replica::wire::{packet_difference, packet_from_difference};
pub use saved::{Reset, ResetKind};
pub(crate) use saved::{Restoration, Text, bounds::is_pace, carry::Carry, records, sections, wire};
pub(crate) use sprite::{
    brief::{Brief, Unfolded},
    flipbook::Flipbook,
    glance::Glance,
    stations::Answer,
};
pub(crate) use validate::Ledger;
pub use voice::seek::Seek;
pub(crate) use voice::{checked_speed, moved_on, route::Route};
