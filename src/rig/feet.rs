//! Planting feet on the host's ground. Clips are taken to be made on the plane y = 0.

use arrayvec::ArrayVec;

use super::{Limb, check_point, check_weight, orient};
use crate::{
    Name, Result,
    asset::Layout,
    error::ensure,
    limits,
    math::{Quat, Vec3},
    pose::Pose,
};

/// The ground under a foot, in model space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Ground {
    /// Where the host's ray hit.
    pub point: Vec3,
    /// The way that the ground faces there.
    pub normal: Vec3,
    /// From 0, for a ray that missed, to 1.
    pub weight: f32,
}

impl Ground {
    /// No ground: the foot goes back to its animation.
    pub const NONE: Self = Self::new(Vec3::ZERO, Vec3::ZERO, 0.0);

    /// Makes a hit.
    pub const fn new(point: Vec3, normal: Vec3, weight: f32) -> Self {
        Self { point, normal, weight }
    }

    pub(crate) fn checked(self) -> Result<Self> {
        check_weight(self.weight)?;
        if self.weight == 0.0 {
            return Ok(Self::NONE);
        }
        check_point("the ground's point", self.point)?;
        let normal = self.normal.normalized();
        ensure!(normal.is_some(), InvalidArgument, "the ground's normal is zero, NaN or infinite");
        Ok(Self { normal: normal.unwrap_or(Vec3::Y), ..self })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Leg {
    pub name: Name,
    pub limb: Limb,
    /// How high the last joint is at rest.
    pub ankle_height: f32,
}

/// A controller's foot planting.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Feet {
    /// A joint above all the legs.
    pub pelvis: usize,
    pub legs: Vec<Leg>,
    /// Seconds for a foot to close 1 − 1/e of the gap to new ground or a new weight.
    pub damp: f32,
    /// The furthest that a foot moves up or down.
    pub max_step: f32,
    /// The tangent of the steepest slope that a foot follows.
    pub max_slope: f32,
}

/// The smoothed ground under one foot. It is kept as a plane, which stays put in model space while
/// a character walks along a slope, so that smoothing makes no lag there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[doc(hidden)]
pub struct Footing {
    /// The ground's height at (x, z) is the dot product of this with (x, 1, z).
    pub plane: Vec3,
    pub weight: f32,
}

impl Footing {
    /// The footing that lies `amount` of the way to another. With no weight a plane means nothing.
    pub(crate) fn towards(self, other: Self, amount: f32) -> Self {
        let plane = match (self.weight > 0.0, other.weight > 0.0) {
            (true, true) => self.plane.lerp(other.plane, amount),
            (true, false) => self.plane,
            (false, _) => other.plane,
        };
        Self { plane, weight: self.weight + (other.weight - self.weight) * amount }
    }
}

impl Feet {
    /// Moves a foot's smoothed ground on by some seconds.
    pub(crate) fn smooth(&self, footing: Footing, ground: &Ground, seconds: f32) -> Footing {
        let Ground { point, normal, weight } = *ground;
        let uphill = Vec3::new(-normal.x, 0.0, -normal.z);
        let slope =
            uphill * (1.0 / normal.y.max(1e-6)).min(self.max_slope / uphill.length().max(1e-6));
        let wanted = Footing { plane: slope + Vec3::Y * (point.y - slope.dot(point)), weight };
        if self.damp <= 0.0 {
            return wanted;
        }
        let next = footing.towards(wanted, 1.0 - libm::expf(-seconds / self.damp));
        if weight == 0.0 && next.weight < 1e-4 { Footing::default() } else { next }
    }

    /// Lowers the pelvis for the lowest foot, then puts each foot on its ground and tilts it.
    pub(crate) fn plant(&self, layout: &Layout, pose: &mut Pose, footings: &[Footing]) {
        let mut drop = 0.0_f32;
        let mut targets = ArrayVec::<_, { limits::LEGS }>::new();
        for (leg, &Footing { plane, weight }) in self.legs.iter().zip(footings) {
            let foot = pose.model_matrix(layout, Some(leg.limb.joints[2])).to_transform();
            let Vec3 { x, y, z } = foot.translation;
            let normal = Vec3::new(-plane.x * weight, 1.0, -plane.z * weight);
            // On a slope the ankle must be higher to stay as far from the ground.
            let clearance = leg.ankle_height.min(y).max(0.0) * (normal.length() - 1.0);
            let height = plane.dot(Vec3::new(x, 1.0, z)).clamp(-self.max_step, self.max_step);
            let lift = height * weight + clearance;
            drop = drop.min(lift);
            let rotation = Quat::between(Vec3::Y, normal) * foot.rotation;
            targets.push((leg.limb, foot.translation + Vec3::Y * lift, rotation));
        }
        if let Some(to_parent) = pose.model_matrix(layout, layout.parent(self.pelvis)).inverse() {
            let mut pelvis = pose.transform(layout, self.pelvis);
            pelvis.translation = pelvis.translation + to_parent.transform_vector(Vec3::Y * drop);
            pose.set_transform(layout, self.pelvis, pelvis);
        }
        for (limb, position, rotation) in targets {
            limb.place(layout, pose).reach(layout, pose, position, None);
            orient(layout, pose, limb.joints[2], rotation);
        }
    }
}
