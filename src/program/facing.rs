//! The way that a character faces, and how a velocity turns it.

use std::{f64::consts::FRAC_1_SQRT_2, fmt};

use serde::{Deserialize, Serialize};

use super::{ClipId, Expr, Inputs};
use crate::Name;

/// A way to face on the screen, clockwise from the right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Facing {
    #[default]
    Right,
    DownRight,
    Down,
    DownLeft,
    Left,
    UpLeft,
    Up,
    UpRight,
}

impl Facing {
    /// All eight, in order.
    pub const ALL: [Self; 8] = [
        Self::Right,
        Self::DownRight,
        Self::Down,
        Self::DownLeft,
        Self::Left,
        Self::UpLeft,
        Self::Up,
        Self::UpRight,
    ];

    /// The facings from the most level to the most upright, which is how ties are broken.
    pub(crate) const LEVEL_FIRST: [Self; 8] = [
        Self::Right,
        Self::Left,
        Self::DownRight,
        Self::DownLeft,
        Self::UpRight,
        Self::UpLeft,
        Self::Down,
        Self::Up,
    ];

    pub(crate) fn from_index(index: u8) -> Self {
        Self::ALL[usize::from(index) % 8]
    }

    /// Its x and y, each -1, 0 or 1, with y down.
    pub(crate) const fn step(self) -> [i8; 2] {
        [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]][self as usize]
    }

    /// The facing that a flip from left to right makes of it.
    pub(crate) fn mirrored(self) -> Self {
        Self::from_index(12 - self as u8)
    }

    /// How far a vector reaches this way.
    pub(crate) fn reach(self, [x, y]: [f64; 2]) -> f64 {
        let [across, down] = self.step().map(f64::from);
        (across * x + down * y) * if across * down == 0.0 { 1.0 } else { FRAC_1_SQRT_2 }
    }
}

impl fmt::Display for Facing {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y] = self.step();
        let (level, upright) = ((x + 1) as usize, (y + 1) as usize);
        let joint = if x * y == 0 { "" } else { "_" };
        let (first, last) = (["up", "", "down"][upright], ["left", "", "right"][level]);
        formatter.pad(&format!("{first}{joint}{last}"))
    }
}

/// What a directional state shows in one facing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FacingClip {
    /// The name that the state asks for, such as `walk`.
    pub name: Name,
    /// The facing.
    pub facing: Facing,
    /// The clip that plays, such as `walk_right`.
    pub clip: Name,
    /// Whether it is mirrored.
    pub flip_x: bool,
}

/// A document's `[facing]`.
#[derive(Debug)]
pub(crate) struct Turning {
    /// 2, 4 or 8.
    pub ways: u8,
    pub by: Option<[Expr; 2]>,
    pub dead_zone: f32,
    /// The cosine of the angle from a facing within which it is kept.
    pub hold: f64,
    /// The way that a clip with no facing in its name is drawn.
    pub art: Facing,
    pub initial: Facing,
    pub resolved: Vec<FacingClip>,
    /// The names with facings that a host can play, in the order of their hashes.
    pub playable: Vec<FacedName>,
}

/// A name such as `walk`, and for each facing its clip and whether that is mirrored.
#[derive(Debug)]
pub(crate) struct FacedName {
    pub name: Name,
    pub clips: [(ClipId, bool); 8],
}

impl Turning {
    pub fn faced(&self, name: Name, facing: u8) -> Option<(ClipId, bool)> {
        let found = self.playable.binary_search_by_key(&name.0, |it| it.name.0).ok()?;
        Some(self.playable[found].clips[usize::from(facing) % 8])
    }

    pub fn allows(&self, facing: Facing) -> bool {
        (facing as u8).is_multiple_of(8 / self.ways)
    }

    /// Whether a clip with no facing in its name is flipped to face that way.
    pub fn mirrors(&self, facing: Facing) -> bool {
        self.art.step()[0] * facing.step()[0] < 0
    }

    /// The facing that the inputs give to a character that has faced `inputs.facing` so far.
    pub fn follow(&self, inputs: &Inputs<'_>) -> Facing {
        let current = Facing::from_index(inputs.facing);
        let by = self.by.as_ref().map(|[x, y]| [x.number(inputs), y.number(inputs)]);
        by.map_or(current, |vector| self.turn(current, vector))
    }

    /// The facing that a vector gives.
    pub fn turn(&self, current: Facing, [x, y]: [f32; 2]) -> Facing {
        let vector = [f64::from(x), if self.ways == 2 { 0.0 } else { f64::from(y) }];
        let length = (vector[0] * vector[0] + vector[1] * vector[1]).sqrt();
        let holds = self.allows(current) && current.reach(vector) >= self.hold * length;
        if holds || length <= f64::from(self.dead_zone) {
            return current;
        }
        let allowed = Facing::LEVEL_FIRST.into_iter().filter(|&facing| self.allows(facing));
        allowed.min_by(|a, b| b.reach(vector).total_cmp(&a.reach(vector))).unwrap_or(current)
    }
}
