//! Whether one rig's keys can be played on another by the joints' names alone.
//!
//! A file of clips often rests in some pose of its own, so rest rotations prove little. What counts
//! is how long each bone is, and which way it lies in its parent's own axes.

use super::{
    Rig,
    body::Figure,
    space::{self, angle_between, unit},
};
use crate::{
    asset::{Role, Side},
    math::{Transform, Vec3},
};

/// The cosine, and the radians, past which two joints have other axes.
const SAME_WAY: f32 = 0.966;
const SAME_ROLL: f32 = 0.45;
/// The ratios past which a bone, and a whole limb or trunk, have quite another length.
const SAME_BONE: f32 = 1.15;
const SAME_LIMB: f32 = 1.08;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Likeness {
    /// One rig, in whatever pose each file leaves it.
    Same,
    /// Near enough for the keys to be played as they are.
    Close,
    /// The names agree, but the bones do not.
    Misfit,
    Unrelated,
}

/// A joint that both rigs have, under the same parent.
struct Bone {
    joints: [usize; 2],
    /// From the parent, in its axes but at the model's scale.
    ways: [Vec3; 2],
}

pub(super) struct Comparison<'a> {
    rigs: [&'a Rig<'a>; 2],
    /// The target's joint for each of the source's.
    matches: &'a [Option<usize>],
    rests: [Vec<Transform>; 2],
    bones: Vec<Bone>,
    /// How many times as large the whole of the target is. Binding by name allows for that.
    unit: f32,
}

fn common_scale(bones: &[Bone]) -> f32 {
    let ratios = bones.iter().map(|bone| bone.ways[1].length() / bone.ways[0].length());
    let mut ratios = Vec::from_iter(ratios.filter(|ratio| ratio.is_normal()));
    ratios.sort_by(f32::total_cmp);
    let median = ratios.get(ratios.len() / 2).copied().unwrap_or(1.0);
    let agreeing = ratios.iter().filter(|&&ratio| !differ(ratio, median, 1.01)).count();
    let is_one_rig = agreeing > 1 && 2 * agreeing > ratios.len();
    if is_one_rig { median } else { libm::exp10f(libm::roundf(libm::log10f(median))) }
}

fn differ(a: f32, b: f32, ratio: f32) -> bool {
    a > b * ratio || b > a * ratio
}

impl Bone {
    fn is_same(&self) -> bool {
        (self.ways[0] - self.ways[1]).length() <= 2e-3 * self.ways[0].length()
    }

    fn is_turned(&self) -> bool {
        unit(self.ways[0]).dot(unit(self.ways[1])) < SAME_WAY
    }

    fn is_resized(&self) -> bool {
        differ(self.ways[0].length(), self.ways[1].length(), SAME_BONE)
    }
}

impl<'a> Comparison<'a> {
    pub fn new(rigs: [&'a Rig<'a>; 2], matches: &'a [Option<usize>]) -> Self {
        let skeletons = rigs.map(|rig| rig.skeleton);
        let rests =
            skeletons.map(|it| space::frames(it, &Transform::IDENTITY, &space::rest_pose(it)));
        let bone = |(source, target): (usize, &Option<usize>)| {
            let joints = [source, (*target)?];
            let [from, to] = [0, 1].map(|side| &skeletons[side].joints()[joints[side]]);
            let parents = [from.parent?, to.parent?];
            let ways = [(0, from), (1, to)]
                .map(|(it, own)| rests[it][parents[it]].scale * own.rest.translation);
            let has_length = (0..2).any(|side| ways[side].length() > 0.01 * skeletons[side].size());
            (matches[parents[0]] == Some(parents[1]) && has_length).then_some(Bone { joints, ways })
        };
        let mut bones = Vec::from_iter(matches.iter().enumerate().filter_map(bone));
        let unit = common_scale(&bones);
        bones.iter_mut().for_each(|bone| bone.ways[0] = bone.ways[0] * unit);
        Self { rigs, matches, rests, bones, unit }
    }

    /// Whether nothing differs at rest, which is usual and quick to see.
    pub fn is_identical(&self) -> bool {
        let has_same_axes = |bone: &Bone| self.turn_between(bone) < 1e-3;
        !self.bones.is_empty() && self.bones.iter().all(|it| it.is_same() && has_same_axes(it))
    }

    fn turn_between(&self, Bone { joints: [from, to], .. }: &Bone) -> f32 {
        angle_between(self.rests[0][*from].rotation, self.rests[1][*to].rotation)
    }

    pub fn of_humanoids(&self, [from, to]: [&Figure<'_>; 2]) -> Likeness {
        let required = Vec::from_iter(from.roles.roles().filter(|(role, _)| role.is_required()));
        let binds = |(role, joint): &&(Role, usize)| self.matches[*joint] == to.roles.joint(*role);
        let bound = required.iter().filter(binds).count();
        if 2 * bound <= required.len() {
            return Likeness::Unrelated;
        }
        let has_role =
            |joint: usize| from.roles.roles().any(|(role, own)| own == joint && role != Role::HIPS);
        let is_of_limb = |bone: &&Bone| {
            let limbs = Side::BOTH
                .into_iter()
                .flat_map(|it| [Role::ARM, Role::LEG].map(|limb| from.limb(limb, it)));
            limbs.into_iter().any(|limb| limb[1..].contains(&bone.joints[0]))
        };
        let trunk = |it: &Figure<'_>| {
            let head = it.stand.place(it.joint(Role::HEAD, Side::Left));
            (head - it.groin(&it.stand.neutral)).length()
        };
        let lengths = [(from.leg, to.leg), (from.arm, to.arm), (trunk(from), trunk(to))];
        let is_rolled = |&(role, joint): &(Role, usize)| {
            let other = to.stand.neutral[to.roles.joint(role).unwrap_or_default()];
            angle_between(from.stand.neutral[joint].rotation, other.rotation) > SAME_ROLL
        };
        let limb_bones = || self.bones.iter().filter(is_of_limb);
        if lengths.into_iter().any(|(a, b)| differ(a * self.unit, b, SAME_LIMB))
            || limb_bones().filter(|it| it.is_turned() || it.is_resized()).count() >= 2
            || !from.is_posed && !to.is_posed && required.iter().any(is_rolled)
        {
            return Likeness::Misfit;
        }
        let mut body = self.bones.iter().filter(|bone| has_role(bone.joints[0]));
        let hangs_alike = |(role, joint): (Role, usize)| {
            let parents = from
                .stand
                .parent(joint)
                .zip(self.matches[joint].and_then(|it| to.stand.parent(it)));
            role == Role::HIPS
                || self.matches[joint].is_none()
                || parents.is_some_and(|(a, b)| self.matches[a] == Some(b))
        };
        let twists =
            self.rigs.map(|rig| rig.labels().iter().filter(|label| label.is_twist).count());
        let is_same = bound == required.len()
            && twists[0] >= twists[1]
            && from.roles.roles().all(hangs_alike)
            && body.all(Bone::is_same);
        if is_same { Likeness::Same } else { Likeness::Close }
    }

    pub fn of_creatures(&self) -> Likeness {
        let labels = self.rigs[0].labels();
        let bones = Vec::from_iter(self.bones.iter().filter(|it| !labels[it.joints[0]].is_helper));
        let in_one_pose = bones.iter().all(|Bone { joints: [from, to], ways }| {
            let apart = self.rests[0][*from].translation - self.rests[1][*to].translation;
            apart.length() < 0.02 * ways[0].length()
        });
        let misfits = bones.iter().filter(|bone| {
            bone.is_turned()
                || bone.is_resized()
                || in_one_pose && self.turn_between(bone) > SAME_ROLL
        });
        match misfits.count() {
            _ if 2 * self.matches.iter().flatten().count() < self.matches.len() => {
                Likeness::Unrelated
            }
            count if count >= 2 && 3 * count >= bones.len() => Likeness::Misfit,
            _ if bones.len() >= 2 && bones.iter().all(|bone| bone.is_same()) => Likeness::Same,
            _ => Likeness::Close,
        }
    }
}
