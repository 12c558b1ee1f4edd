//! What the host has set on an animator's sprites. Most animators have none of it.

use super::{Flashing, LayerStyle, Squashing};
use crate::{Flicks, Name};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Look {
    pub flips: [bool; 2],
    pub tint: [f32; 4],
    /// Radians clockwise.
    pub angle: f32,
    pub flashing: Option<Flashing>,
    pub squashing: Option<Squashing>,
    /// With the amount as its alpha.
    pub fill: [f32; 4],
    /// The host's choice in place of the document's, where none is the art's own colours.
    pub palette: Option<Name>,
}

impl Look {
    pub const PLAIN: Self = Self {
        flips: [false; 2],
        tint: [1.0; 4],
        angle: 0.0,
        flashing: None,
        squashing: None,
        fill: [0.0; 4],
        palette: None,
    };

    /// Its flash over its fill, as one colour and amount.
    #[inline]
    pub fn cover(&self, now: Flicks) -> [f32; 4] {
        let Some(flash) = self.flashing.map(|flash| flash.at(now)) else { return self.fill };
        let below = self.fill[3] * (1.0 - flash[3]);
        if below == 0.0 {
            return flash;
        }
        let amount = flash[3] + below;
        let [r, g, b] = [0, 1, 2].map(|at| (flash[at] * flash[3] + self.fill[at] * below) / amount);
        [r, g, b, amount]
    }

    /// Whether it does more to a sprite than flip it.
    #[inline]
    pub fn colors_or_turns(&self) -> bool {
        let plain = Self::PLAIN;
        (self.tint, self.fill, self.angle, self.flashing) != (plain.tint, plain.fill, 0.0, None)
    }

    /// The same look, with its effects ending later by these times of the world and the animator.
    pub fn delayed(mut self, world: Flicks, own: Flicks) -> Self {
        self.flashing.iter_mut().for_each(|flash| flash.end += world);
        self.squashing.iter_mut().for_each(|squash| squash.end += own);
        self
    }
}

/// How one of an animator's sprite layers differs from the document's. It goes by name, and so
/// outlasts a reload.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct LayerOverride {
    pub name: Name,
    pub style: Option<LayerStyle>,
    /// What is in the slot, which may be none.
    pub equipment: Option<Name>,
}
