//! The compiled form of a controller: one immutable version, with every name resolved.

mod blend_space;
pub(crate) mod effect;
pub(crate) mod expression;
pub(crate) mod facing;
mod motion;
pub(crate) mod sprite_layer;
mod sprites;

use std::sync::Arc;

use serde::Deserialize;

pub(crate) use self::{
    blend_space::{BlendKind, BlendSpace},
    effect::{Effect, Flash, Occasion, Squash, check_color, check_range},
    expression::Expr,
    facing::{Facing, FacingClip, Turning},
    motion::*,
    sprite_layer::{BlendMode, Equipment, LayerStyle, OrderRule, SpriteLayer},
    sprites::Sprites,
};
use crate::{
    Flicks, Name,
    asset::{Layout, Playable, Value, ValueKind},
    controller::load::Origin,
    pose::{
        Lod, Mask,
        ik::{Chain, Feet},
    },
};

/// The index of a clip in [`Program::clips`].
pub(crate) type ClipId = u32;
/// The index of a state in [`Layer::states`].
pub(crate) type StateId = u16;
/// The index of a parameter's first word among an animator's.
pub(crate) type Slot = u32;

/// The clip of a state that plays nothing.
pub(crate) const NO_CLIP: ClipId = ClipId::MAX;

#[derive(Debug, Default)]
pub(crate) struct Program {
    /// What saves know the controller by.
    pub name: Name,
    /// In document order, with their slots laid end to end.
    pub parameters: Vec<Parameter>,
    /// At least one. The first is the base layer.
    pub layers: Vec<Layer>,
    pub clips: Vec<Arc<Playable>>,
    pub layout: Option<Arc<Layout>>,
    /// In the order in which they are solved.
    pub ik: Vec<Chain>,
    pub feet: Option<Feet>,
    /// The levels of detail from 1 up.
    pub lods: Vec<Lod>,
    /// The declared properties. Clips may animate others, which have no default.
    pub properties: Vec<Property>,
    pub sprites: Sprites,
    pub origin: Origin,
}

/// The type of a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ParameterKind {
    Number,
    Vec2,
    Bool,
    String,
    Trigger,
}

impl ParameterKind {
    /// The words that a parameter takes. A trigger has one for each layer, which consumes its own.
    pub(crate) fn words(self, layers: usize) -> usize {
        match self {
            Self::Vec2 => 2,
            Self::Trigger => layers,
            Self::Number | Self::Bool | Self::String => 1,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Parameter {
    pub name: Name,
    pub kind: ParameterKind,
    pub slot: Slot,
    /// Of the parameter's type; `Bool(false)` for a trigger.
    pub default: Value,
    /// Seconds for a number or a vec2 to close 1 − 1/e of the gap to its target; 0 for at once.
    pub damp: f32,
    /// How long a trigger stays live.
    pub buffer: Flicks,
}

/// What an expression reads.
///
/// A number's word holds its value in the low half and its target in the high half; a vec2 is two
/// numbers; a trigger's word is the time at which it has expired.
#[derive(Clone, Copy)]
pub(crate) struct Inputs<'a> {
    pub words: &'a [u64],
    /// The animator's clock.
    pub now: Flicks,
    pub layer: u32,
    pub finished: bool,
    /// The index of the way that the animator faces, into [`Motion::Facing`].
    pub facing: u8,
}

impl Inputs<'_> {
    #[inline]
    pub fn number(&self, slot: Slot) -> f32 {
        f32::from_bits(self.words[slot as usize] as u32)
    }

    #[inline]
    pub fn flag(&self, slot: Slot) -> bool {
        self.words[slot as usize] != 0
    }

    #[inline]
    pub fn string(&self, slot: Slot) -> Name {
        Name(self.words[slot as usize])
    }

    #[inline]
    pub fn trigger(&self, slot: Slot) -> bool {
        self.now < self.words[(slot + self.layer) as usize] as Flicks
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Property {
    pub path: Name,
    pub kind: ValueKind,
    /// [`Value::None`] where there is no default.
    pub default: Value,
}

#[derive(Debug)]
pub(crate) struct Layer {
    pub name: Name,
    /// States and nested machines alike. With none, the host plays clips on the layer directly.
    pub states: Vec<State>,
    /// A state or a nested machine; unused when there are no states.
    pub initial: StateId,
    pub transitions: Vec<Transition>,
    /// The weight that an animator starts with, which the host may change.
    pub weight: f32,
    /// A weight that follows the parameters. It is clamped to 0..=1 and multiplies the other.
    pub driven_weight: Option<Expr>,
    pub enabled: bool,
    pub mask: Option<Mask>,
    /// Present if the layer's clips add to the layers below.
    pub additive: Option<Reference>,
}

/// The pose from which an additive clip's difference is taken.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reference {
    /// `None` for each clip itself.
    pub clip: Option<ClipId>,
    pub time: Flicks,
}

/// A state, or a nested machine. What a machine gives its children has been copied into them.
#[derive(Debug)]
pub(crate) struct State {
    /// Unique within the layer.
    pub name: Name,
    /// The machine that holds it.
    pub parent: Option<StateId>,
    /// Not empty for a machine, which enters the first child whose condition holds. The last has
    /// no condition. A machine uses none of the fields below.
    pub entries: Vec<(Option<Expr>, StateId)>,
    pub motion: Motion,
    /// `None` loops unless the clip has a repeat count.
    pub looping: Option<bool>,
    pub speed: Expr,
    pub lock: bool,
    pub priority: i32,
    /// Whether it follows the animator's facing while it plays.
    pub turns: bool,
    /// An exit from a machine has been resolved to where that machine leads.
    pub then: Option<(StateId, Fade)>,
    /// Indices of the transitions that may leave it (its own, its machines' and `"*"`), in the
    /// order in which they are tried, and without those that `final` or a self-target rules out.
    pub transitions: Vec<u32>,
}

#[derive(Debug)]
pub(crate) struct Transition {
    /// A state or a machine.
    pub to: StateId,
    /// Whether it is from `"*"`. Only those interrupt a travel.
    pub from_any: bool,
    pub when: Option<Expr>,
    pub cancel: bool,
    pub fade: Fade,
    /// 0 for no gate.
    pub after: Flicks,
    /// In millionths; 0 for no gate.
    pub after_plays: i64,
    pub from_frame: Option<u32>,
    pub during: Option<Name>,
}

/// How the pose passes from one state to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Fade {
    pub duration: Flicks,
    pub ease: Ease,
    /// Whether the old pose's offset dies away, instead of the old state playing on.
    pub inertial: bool,
    /// Whether the new state starts in step with the old.
    pub sync: bool,
}

/// The shape of a fade.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ease {
    /// At a constant rate.
    #[default]
    Linear,
    /// Slowly at first.
    In,
    /// Slowly at the end.
    Out,
    /// Slowly at both ends.
    InOut,
}

impl Ease {
    #[inline]
    pub(crate) fn apply(self, t: f32) -> f32 {
        match self {
            Self::Linear => t,
            Self::In => t * t,
            Self::Out => t * (2.0 - t),
            Self::InOut => t * t * (3.0 - 2.0 * t),
        }
    }
}
