//! Which way round two rotations of a joint mix.
//!
//! The short way changes sides as they pass half a turn apart, and the joint would jump. So a mix
//! keeps the side that it had at one moment: the middle of its fade, or else its clips' starts. Each
//! clip's quaternions are continuous, so that side can be followed from then to now with no memory.
//! Where the way has grown very long, the lighter rotation lets go, and comes back on the short side.

use super::Source;
use crate::{
    Flicks,
    asset::{JointTracks, Layout, Link},
    math::{
        Quat, Quats,
        simd::{LANES, Lanes, Row},
    },
};

/// The dot products of quaternions that are 220 and 300 degrees apart the long way round. Between
/// them a mix changes to the short way.
const KEPT: f32 = 0.342_020_1;
const NEAR: f32 = 0.866_025_4;

/// In degrees. Quaternions that are this far apart are rotations half a turn apart.
const QUARTER_TURN: u8 = 90;

/// A clip, now and at the moment that decides the side.
#[derive(Clone, Copy)]
pub(crate) struct Guide<'a> {
    pub tracks: &'a JointTracks,
    pub now: Flicks,
    pub then: Flicks,
    /// The times on either side of its seam, if it loops an odd number of times in between.
    pub seam: Option<[Flicks; 2]>,
}

/// What only the animator knows about a layer's sources. It is asked seldom.
pub(crate) trait Fades {
    /// Two of the layer's sources.
    fn between<'a>(&self, earlier: &Source<'a>, later: &Source<'a>) -> [Guide<'a>; 2];
    /// What leads a joint in the layers below, unless that is rest; and one of the layer's sources.
    fn over<'a>(&'a self, source: &Source<'a>, joint: usize) -> (Option<Guide<'a>>, Guide<'a>);
    /// The lanes in which a clip may come half a turn from one in the layers below.
    fn risks_below(&self, tracks: &JointTracks, group: usize) -> u8;
}

/// One meeting of rotations: of a source with the sum of those before it, or of a layer's whole sum
/// with the layers below.
#[derive(Clone, Copy)]
pub(super) struct Meeting<'a> {
    pub layout: &'a Layout,
    /// Those in the sum.
    pub summed: &'a [Source<'a>],
    pub joining: Option<&'a Source<'a>>,
    pub fades: Option<&'a dyn Fades>,
}

impl Meeting<'_> {
    /// Adds rotations to a sum. They count for `weight`, and reach unit length by `stretch`.
    #[inline(always)]
    pub fn join<L: Lanes>(
        &self,
        group: usize,
        (sum, coverage): (Quats<L>, L),
        (value, weight, stretch): (Quats<L>, L, L),
    ) -> Quats<L> {
        let dot = sum.dot(value);
        let signed = (weight * stretch).flip_by(dot);
        if (dot * signed).all_at_least(coverage * weight * L::splat(NEAR)) || self.is_calm(group) {
            return sum + value.scaled(signed);
        }
        let rotations = [sum.to_rows(), value.to_rows()];
        let [keep, take] = self.factors(group, &rotations, &[coverage.to_row(), weight.to_row()]);
        sum.scaled(L::load(&keep.0)) + value.scaled(signed * L::load(&take.0))
    }

    /// Whether two lone clips never come half a turn apart in a group. That is the common case.
    #[inline(always)]
    fn is_calm(&self, group: usize) -> bool {
        let ([one], Some(other)) = (self.summed, self.joining) else { return false };
        one.tracks.risks(other.tracks, group) == 0
    }

    /// What to multiply a group's two rotations by, before they are added the short way.
    #[cold]
    #[inline(never)]
    fn factors(&self, group: usize, rotations: &[[Row; 4]; 2], weights: &[Row; 2]) -> [Row; 2] {
        let mut factors = [Row([1.0; LANES]); 2];
        let risks = |Source { tracks, .. }: &Source| match (self.joining, self.fades) {
            (Some(other), _) => tracks.risks(other.tracks, group),
            (None, fades) => {
                let from_rest = lanes(|at| tracks.reach[group][at] >= QUARTER_TURN);
                from_rest | fades.map_or(0, |fades| fades.risks_below(tracks, group))
            }
        };
        let mixed = self.summed.iter().filter(|source| source.reference.is_none());
        let risks = mixed.fold(0, |all, source| all | risks(source));
        for (lane, &Link { joint, .. }) in self.layout.links[group].iter().enumerate() {
            if joint != Link::UNUSED && risks >> lane & 1 == 1 {
                let pair = rotations.map(|rows| Quat::from(rows.map(|row| row.0[lane])));
                [factors[0].0[lane], factors[1].0[lane]] =
                    self.joint_factors(joint.into(), pair, weights.map(|row| row.0[lane]));
            }
        }
        factors
    }

    /// As [`Meeting::factors`], for one joint.
    pub fn joint_factors(&self, joint: usize, pair: [Quat; 2], weights: [f32; 2]) -> [f32; 2] {
        let [sum, value] = pair.map(Quat::normalized);
        let dot = sum.dot(value);
        let is_far = dot.abs() < NEAR && weights.iter().all(|&weight| weight > 0.0);
        if !is_far || self.side(joint, [sum, value]).is_none_or(|side| side == dot.signum()) {
            return [1.0; 2];
        }
        let progress = ((dot.abs() - KEPT) / (NEAR - KEPT)).max(0.0);
        // Slowly at first, where the sum is short and swings most.
        let factor = 2.0 * progress / (2.0 - progress) - 1.0;
        if weights[0] < weights[1] { [factor, 1.0] } else { [1.0, factor] }
    }

    /// The sign that puts the second rotation on the side that it has kept.
    fn side(&self, joint: usize, pair: [Quat; 2]) -> Option<f32> {
        let leader = leader(self.layout, self.summed.iter().copied(), joint)?.0;
        let guides = match (self.joining, self.fades) {
            (Some(source), Some(fades)) => fades.between(&leader, source).map(Some),
            (None, Some(fades)) => {
                let (below, own) = fades.over(&leader, joint);
                [Some(own), below]
            }
            (joining, None) => [Some(&leader), joining].map(|it| it.map(Guide::from_start)),
        };
        let rest = self.layout.skeleton().joints()[joint].rest.rotation;
        let then = |guide: Option<Guide>, now: Quat| match guide {
            Some(guide) => guide.followed(self.layout, joint, now),
            None => Some(signed(rest, rest.dot(now))),
        };
        Some(then(guides[0], pair[0])?.dot(then(guides[1], pair[1])?).signum())
    }
}

impl<'a> Guide<'a> {
    pub(crate) fn from_start(source: &Source<'a>) -> Self {
        Self { tracks: source.tracks, now: source.time, then: 0, seam: None }
    }

    /// A joint's quaternion at the deciding moment, followed from one that is near it now.
    fn followed(&self, layout: &Layout, joint: usize, now: Quat) -> Option<Quat> {
        let at = |time| self.tracks.rotation(layout, joint, time);
        let (group, lane) = layout.locate(joint);
        if self.tracks.reach[group][lane] < QUARTER_TURN {
            // It never leaves its rest's side.
            let (rest, then) = (layout.skeleton().joints()[joint].rest.rotation, at(self.then)?);
            return Some(signed(then, then.dot(rest) * now.dot(rest)));
        }
        let lap = self.seam.map_or(Some(1.0), |[start, end]| Some(at(start)?.dot(at(end)?)))?;
        Some(signed(at(self.then)?, at(self.now)?.dot(now) * lap))
    }
}

fn signed(rotation: Quat, by: f32) -> Quat {
    rotation.to_array().map(|part| part * by.signum()).into()
}

/// The heaviest of the sources that turn a joint, and the weight of them all.
pub(crate) fn leader<'a>(
    layout: &Layout,
    sources: impl Iterator<Item = Source<'a>>,
    joint: usize,
) -> Option<(Source<'a>, f32)> {
    let turning = sources.filter(|it| it.reference.is_none() && it.tracks.turns(layout, joint));
    turning.map(|source| (source, source.weight)).reduce(|(best, whole), (next, weight)| {
        (if weight > best.weight { next } else { best }, whole + weight)
    })
}

impl JointTracks {
    /// The lanes of a group in which it may come half a turn from another clip.
    #[inline(always)]
    pub(crate) fn risks(&self, other: &Self, group: usize) -> u8 {
        let (ours, theirs) = (self.reach[group], other.reach[group]);
        let far = lanes(|at| ours[at].saturating_add(theirs[at]) >= QUARTER_TURN);
        let (1.., Some(ours), Some(theirs)) = (far, self.cones.get(group), other.cones.get(group))
        else {
            return far;
        };
        // The sine of the sum of two angles is at most the sum of their sines.
        let mut dots = [0_i16; LANES];
        for (ours, theirs) in ours[..4].iter().zip(theirs) {
            for (dot, (a, b)) in dots.iter_mut().zip(ours.iter().zip(theirs)) {
                *dot = dot.wrapping_add(i16::from(a.cast_signed()) * i16::from(b.cast_signed()));
            }
        }
        let least = |at: usize| 127 * (u16::from(ours[4][at]) + u16::from(theirs[4][at]));
        far & lanes(|at| dots[at].unsigned_abs() < least(at))
    }
}

#[inline(always)]
fn lanes(is_set: impl Fn(usize) -> bool) -> u8 {
    let mut mask = 0;
    for lane in 0..LANES {
        mask |= u8::from(is_set(lane)) << lane;
    }
    mask
}
