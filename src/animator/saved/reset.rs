//! What a load or a reload could not carry over.

use std::fmt;

use crate::{Name, animator::AnimatorId};

/// What kind of thing was reset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ResetKind {
    /// The named parameter is gone, or has another type and is at its default.
    Parameter,
    /// The named layer is gone.
    Layer,
    /// The named state is gone, and its layer has started again.
    State,
    /// The named clip is gone: one that was playing, or one that the host had added.
    Clip,
    /// A fade was cut short, because a clip or a joint that it showed is gone.
    Fade,
    /// The clips of the named controller could not be swapped in again.
    ClipSet,
    /// The named IK chain, leg or joint is gone, and with it its target, ground or override.
    Adjustment,
    /// The named equipment is gone.
    Equipment,
    /// The layer was travelling to the named state, and no longer is.
    Journey,
    /// It faced a way that the controller no longer has.
    Facing,
}

/// Something that an animator had, and that its controller no longer has a place for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reset {
    /// The animator.
    pub animator: AnimatorId,
    /// What kind of thing it was.
    pub kind: ResetKind,
    /// The layer that it was on, if any.
    pub layer: Name,
    /// Its name, if it had one.
    pub name: Name,
}

impl fmt::Display for Reset {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { layer, name, .. } = self;
        match self.kind {
            ResetKind::Parameter => {
                write!(formatter, "parameter `{name}` is gone or has another type")
            }
            ResetKind::Layer => write!(formatter, "layer `{name}` is gone"),
            ResetKind::State => {
                write!(formatter, "state `{name}` is gone, so layer `{layer}` started again")
            }
            ResetKind::Clip => write!(formatter, "clip `{name}` is gone"),
            ResetKind::Fade => write!(formatter, "a fade on layer `{layer}` was cut short"),
            ResetKind::Adjustment => write!(formatter, "IK chain, leg or joint `{name}` is gone"),
            ResetKind::Equipment => write!(formatter, "equipment `{name}` is no longer worn"),
            ResetKind::Journey => {
                write!(formatter, "layer `{layer}` no longer travels to `{name}`")
            }
            ResetKind::Facing => write!(formatter, "the way that it faced is gone"),
            ResetKind::ClipSet => {
                write!(formatter, "the clips of `{name}` are no longer swapped in")
            }
        }
    }
}
