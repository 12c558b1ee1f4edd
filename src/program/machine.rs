//! Layers, and the states and transitions of their machines.

use serde::Deserialize;

use super::{ClipId, Expr, Motion, StateId};
use crate::{Flicks, Name, pose::Mask};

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
    /// Whether its clips move the character.
    pub root_motion: bool,
    /// Present if the layer's clips add to the layers below.
    pub additive: Option<Reference>,
    /// Whether its sprite, while it has one, takes the place of the base layer's.
    pub covers: bool,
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
    /// In place of the speed: how long it lasts, in ticks or else seconds. It is read on entry.
    pub duration: Option<Expr>,
    /// Its own and its machines', sorted.
    pub tags: Box<[Name]>,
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
    /// The machines that `from` names, whose time `after` counts in place of the state's.
    pub timed_machines: Box<[StateId]>,
    /// In millionths; 0 for no gate.
    pub after_plays: i64,
    pub from_frame: Option<u32>,
    pub during: Option<Name>,
    /// How far into its clip the new state starts: a time, and a part of its length.
    pub start_time: Flicks,
    pub start_fraction: f32,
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

impl Layer {
    /// The name of the layer that a document's own `states` make.
    pub const BASE: &str = "base";

    /// A layer with no states, on which clips are played directly.
    pub fn direct(name: Name) -> Self {
        Self {
            name,
            states: Vec::new(),
            initial: 0,
            transitions: Vec::new(),
            weight: 1.0,
            driven_weight: None,
            enabled: true,
            mask: None,
            root_motion: true,
            additive: None,
            covers: false,
        }
    }
}
