//! A host's own axes and unit.
//!
//! Kineo's space is glTF's: metres, right-handed, with y up and characters facing +z. A world that is
//! created with other axes takes and gives all that is spatial of skeletons in those: poses, sockets,
//! feet, root motion, IK targets, the ground, overrides, and the keys of clips that are added to it.
//! Documents, saves, checksums and sprites are the same in every world.

use crate::support::{choice, flags};
use kineo::{
    Result,
    math::{Axes, Axis},
};

/// A way along an axis.
pub type KnAxis = u32;
pub const KN_AXIS_X: KnAxis = 0;
pub const KN_AXIS_Y: KnAxis = 1;
pub const KN_AXIS_Z: KnAxis = 2;
pub const KN_AXIS_NEGATIVE_X: KnAxis = 3;
pub const KN_AXIS_NEGATIVE_Y: KnAxis = 4;
pub const KN_AXIS_NEGATIVE_Z: KnAxis = 5;

/// Facts about a space.
pub type KnAxesFlags = u32;
pub const KN_AXES_LEFT_HANDED: KnAxesFlags = 1;

/// A host's space. Unreal's has z up and x forward, is left-handed, and has 100 units in a metre.
/// All zeros stand for Kineo's.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(C)]
pub struct KnAxes {
    /// The way that is up.
    pub up: KnAxis,
    /// The way that characters face.
    pub forward: KnAxis,
    pub flags: KnAxesFlags,
    pub units_per_metre: f32,
}

impl KnAxes {
    pub(crate) const KINEO: Self =
        Self { up: KN_AXIS_Y, forward: KN_AXIS_Z, flags: 0, units_per_metre: 1.0 };

    pub(crate) fn checked(self) -> Result<Axes> {
        use Axis::{NegativeX, NegativeY, NegativeZ, X, Y, Z};
        if self == Self::default() {
            return Ok(Axes::default());
        }
        let ways = [X, Y, Z, NegativeX, NegativeY, NegativeZ];
        let (up, forward) =
            (choice(self.up, &ways, "up")?, choice(self.forward, &ways, "forward")?);
        let has = flags(self.flags, KN_AXES_LEFT_HANDED, "flags")?;
        Axes::new(up, forward, has(KN_AXES_LEFT_HANDED), self.units_per_metre)
    }
}
