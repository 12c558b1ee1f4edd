//! A skeletal animation as it was authored, before it is compressed.

use super::{Keys, PropertyTrack};
use crate::Flicks;

/// What a channel moves, by its index in the take's skeleton.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    /// A joint's translation.
    Translation(usize),
    /// A joint's rotation.
    Rotation(usize),
    /// A joint's scale.
    Scale(usize),
    /// A morph target's weight.
    Morph(usize),
}

/// The keys of one target.
#[derive(Clone, Debug, PartialEq)]
pub struct Channel {
    /// What the keys move.
    pub target: Target,
    /// The keys.
    pub keys: Keys,
}

/// One animation of a model file, with its own keys.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Take {
    /// The name in the file, which may be empty.
    pub name: String,
    /// The length, from time 0.
    pub duration: Flicks,
    /// At most one for each target.
    pub channels: Vec<Channel>,
    /// Values other than joints and morph weights.
    pub properties: Vec<PropertyTrack>,
}
