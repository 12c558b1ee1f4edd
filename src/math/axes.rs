//! A host's own axes and unit.

use super::{Mat4, Quat, Transform, Vec3};
use crate::{Result, error::ensure};

/// A way along an axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Axis {
    X,
    Y,
    Z,
    NegativeX,
    NegativeY,
    NegativeZ,
}

/// The way from Kineo's space to a host's. Kineo's, the default, is glTF's: metres, right-handed,
/// with y up and characters facing +z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axes {
    /// For each of the host's axes, the one of Kineo's that it lies along, and which way.
    pub(crate) sources: [u8; 3],
    pub(crate) signs: [f32; 3],
    /// The host's units in a metre.
    pub(crate) unit: f32,
    /// -1 if the hands differ. A rotation's axis then points the other way.
    pub(crate) hand: f32,
}

impl Eq for Axes {}

impl Default for Axes {
    fn default() -> Self {
        Self::KINEO
    }
}

impl Axes {
    const KINEO: Self = Self { sources: [0, 1, 2], signs: [1.0; 3], unit: 1.0, hand: 1.0 };

    /// A space in which `up` is up and characters face `forward`. Unreal's has z up and x forward, is
    /// left-handed, and has 100 units in a metre.
    pub fn new(up: Axis, forward: Axis, left_handed: bool, units_per_metre: f32) -> Result<Self> {
        let [(up, rise), (forward, lead)] =
            [up, forward].map(|it| (it as usize % 3, if (it as usize) < 3 { 1.0 } else { -1.0 }));
        ensure!(up != forward, InvalidArgument, "up and forward lie along one axis");
        let (unit, is_sane) = (units_per_metre, (1e-6..=1e6).contains(&units_per_metre));
        ensure!(
            is_sane,
            InvalidArgument,
            "a metre has {unit} units; it must have 0.000001 to 1000000"
        );
        let (side, hand) = (3 - up - forward, if left_handed { -1.0 } else { 1.0 });
        let order = if (up + 1) % 3 == forward { 1.0 } else { -1.0 };
        let mut axes = Self { unit, hand, ..Self::KINEO };
        for (source, (axis, sign)) in
            (0..).zip([(side, order * rise * lead * hand), (up, rise), (forward, lead)])
        {
            (axes.sources[axis], axes.signs[axis]) = (source, sign);
        }
        Ok(axes)
    }

    /// These axes, unless they are Kineo's own.
    pub(crate) fn if_other(self) -> Option<Self> {
        Some(self).filter(|axes| *axes != Self::KINEO)
    }

    /// The way back to Kineo's space.
    #[must_use]
    pub fn inverse(&self) -> Self {
        let mut back = Self { unit: 1.0 / self.unit, ..*self };
        for axis in 0..3 {
            let source = self.source(axis);
            (back.sources[source], back.signs[source]) = (axis as u8, self.signs[axis]);
        }
        back
    }

    #[inline(always)]
    pub(crate) fn source(&self, axis: usize) -> usize {
        usize::from(self.sources[axis]).min(2)
    }

    /// A scale along each axis.
    #[inline]
    pub fn scale(&self, scale: Vec3) -> Vec3 {
        let parts = scale.to_array();
        Vec3::new(parts[self.source(0)], parts[self.source(1)], parts[self.source(2)])
    }

    /// A direction, such as a normal, which keeps its length.
    #[inline]
    pub fn direction(&self, direction: Vec3) -> Vec3 {
        self.scale(direction) * Vec3::from(self.signs)
    }

    /// A point, or a move.
    #[inline]
    pub fn point(&self, point: Vec3) -> Vec3 {
        self.direction(point) * self.unit
    }

    /// A rotation.
    #[inline]
    pub fn rotation(&self, Quat { x, y, z, w }: Quat) -> Quat {
        let Vec3 { x, y, z } = self.direction(Vec3::new(x, y, z)) * self.hand;
        Quat { x, y, z, w }
    }

    /// A transform. What it moves is taken to be in the new space too.
    #[inline]
    pub fn transform(&self, Transform { translation, rotation, scale }: Transform) -> Transform {
        let (translation, rotation) = (self.point(translation), self.rotation(rotation));
        Transform { translation, rotation, scale: self.scale(scale) }
    }

    /// A matrix. What it moves is taken to be in the new space too.
    pub fn matrix(&self, matrix: &Mat4) -> Mat4 {
        let columns = matrix.columns();
        let [x, y, z] =
            [0, 1, 2].map(|it| self.direction(columns[self.source(it)]) * self.signs[it]);
        Mat4::from_columns([x, y, z, self.point(columns[3])])
    }
}
