//! Reaching for a point with an arm or a leg.

use super::smooth;
use crate::{
    asset::Layout,
    math::{Mat4, Quat, Vec3},
    pose::Pose,
};

/// The sine of the angle below which a limb counts as straight, and so shows no hinge.
const STRAIGHT: f32 = 2e-3;

/// The cosines of the bends over which a limb comes to show its own side: 10 and 30 degrees.
const SLIGHT: [f32; 2] = [0.985, 0.866];

/// Three joints, each somewhere below the one before: a shoulder, an elbow and a wrist.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Limb {
    pub joints: [usize; 3],
    /// The last part of its length, from 0 to 1, over which it straightens ever more slowly.
    pub soft: f32,
    /// The side to which its second bone usually bends, in the space of the middle joint's parent, or
    /// zero if that is not known.
    pub bend: Vec3,
}

/// A limb in a pose. It is solved in the space of its parent, where no scale above it matters.
pub(super) struct Placed {
    limb: Limb,
    /// The parent's model-space matrix.
    base: Mat4,
    /// The matrix of the middle joint's parent.
    upper: Mat4,
    /// Where the three joints are.
    points: [Vec3; 3],
}

impl Limb {
    /// The way that the second bone leaves the line of the first, as [`Limb::bend`] has it, times the
    /// sine of the bend.
    pub(crate) fn bend_in(self, layout: &Layout, pose: &Pose) -> Option<Vec3> {
        let Placed { points: [root, middle, end], upper, .. } = self.place(layout, pose);
        let side = (end - middle).normalized()?.across((middle - root).normalized()?);
        Some(upper.inverse()?.transform_vector(side).normalized()? * side.length())
    }

    pub(super) fn place(self, layout: &Layout, pose: &Pose) -> Placed {
        let [root, middle, end] = self.joints;
        let (space, before_middle) = (layout.parent(root), layout.parent(middle));
        let upper = pose.matrix_within(layout, before_middle, space);
        let lower = pose.matrix_within(layout, layout.parent(end), before_middle);
        let offset = |joint| pose.transform(layout, joint).translation;
        let points = [
            offset(root),
            upper.transform_point(offset(middle)),
            upper.transform_point(lower.transform_point(offset(end))),
        ];
        Placed { limb: self, base: pose.model_matrix(layout, space), upper, points }
    }
}

impl Placed {
    /// Bends and swings the limb until its end is at a model-space target, or as near as it gets,
    /// with its middle joint towards the pole. Without a pole the limb keeps the side it bends to.
    pub(super) fn reach(
        &self,
        layout: &Layout,
        pose: &mut Pose,
        target: Vec3,
        pole: Option<Vec3>,
    ) -> Option<()> {
        let [root, middle, end] = self.points;
        let (to_base, to_upper) = (self.base.inverse()?, self.upper.inverse()?);
        let aim = to_base.transform_point(target) - root;
        let pole = pole.map(|pole| to_base.transform_point(pole) - root);
        let (first, second) = (middle - root, end - middle);
        let (along, onward) = (first.normalized()?, second.normalized()?);
        let (a, b) = (first.length(), second.length());
        let distance = softened(aim.length(), a + b, self.limb.soft);

        let cosine = ((distance * distance - a * a - b * b) / (2.0 * a * b)).clamp(-1.0, 1.0);
        // The way that the second bone leaves the line of the first.
        let bent = onward.across(along) + self.nudge(along, onward, cosine);
        let bent = Some(bent).filter(|side| side.length() > STRAIGHT);
        let side = bent.or_else(|| pole.map(|pole| -pole.across(along))).and_then(Vec3::normalized);
        let side = side.unwrap_or_else(|| self.knee_side(along, &to_base));
        let wanted = along * cosine + side * ((1.0 - cosine) * (1.0 + cosine)).sqrt();
        let bend = Quat::between_units(onward, wanted);

        let span = first + wanted * b;
        let mut swing = Quat::between(span, aim);
        if let (Some(pole), Some(axis)) = (pole, aim.normalized()) {
            let outward =
                swing * (along * (b * (1.0 - cosine * cosine).sqrt()) - side * (a + b * cosine));
            swing = twist(axis, outward, pole) * swing;
        }
        pose.turn(layout, self.limb.joints[1], bend.seen_through(&to_upper));
        pose.turn(layout, self.limb.joints[0], swing);
        Some(())
    }

    /// A limb that is animated through straight shows no steady side. The further that one has to bend,
    /// the more it leans to its usual side.
    #[inline]
    fn nudge(&self, along: Vec3, onward: Vec3, wanted_cosine: f32) -> Vec3 {
        let cosine = along.dot(onward);
        if cosine < SLIGHT[1] || wanted_cosine >= cosine {
            return Vec3::ZERO;
        }
        let chord = |cosine: f32| (2.0 - 2.0 * cosine).max(0.0).sqrt();
        let straightness = smooth((cosine - SLIGHT[1]) / (SLIGHT[0] - SLIGHT[1]));
        let usual = self.upper.transform_vector(self.limb.bend).across(along).normalized();
        usual.unwrap_or_default() * (4.0 * (chord(wanted_cosine) - chord(cosine)) * straightness)
    }

    /// With nothing else to go by, a straight limb puts its middle joint forward, as a knee does.
    fn knee_side(&self, along: Vec3, to_base: &Mat4) -> Vec3 {
        let back = to_base.transform_vector(-Vec3::Z).normalized().unwrap_or(along).across(along);
        back.normalized().filter(|_| back.length() > STRAIGHT).unwrap_or(along.perpendicular())
    }
}

/// How far something of a length reaches for a target at a distance. See [`Limb::soft`].
#[inline]
pub(super) fn softened(distance: f32, length: f32, soft: f32) -> f32 {
    let give = soft * length;
    let past = distance - (length - give);
    if past <= 0.0 {
        distance
    } else if give > 0.0 {
        length - give * libm::expf(-past / give)
    } else {
        length
    }
}

/// The turn about a unit axis that brings `from` round to the side that `to` is on.
pub(super) fn twist(axis: Vec3, from: Vec3, to: Vec3) -> Quat {
    let side = |v: Vec3| Some(v.across(axis)).filter(|side| side.length() > 1e-5 * v.length());
    let [Some(from), Some(to)] = [from, to].map(|v| side(v).and_then(Vec3::normalized)) else {
        return Quat::IDENTITY;
    };
    // The half angle's sine and cosine, without trigonometry.
    let sine = (0.5 * (from - to).length()).copysign(from.cross(to).dot(axis));
    let Vec3 { x, y, z } = axis * sine;
    Quat { x, y, z, w: 0.5 * (from + to).length() }
}
