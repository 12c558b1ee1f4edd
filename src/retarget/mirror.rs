//! Changing a take's left and right round.
//!
//! Each key is rewritten by constants of the rig, so nothing is sampled again, and to mirror twice
//! gives the keys back.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Rig,
    body::Figure,
    labels,
    space::{best, flipped, nearest_axis, reciprocal, unit},
    stand::Stand,
    transfer::{differences, part_of, still},
};
use crate::{
    Name, Result,
    asset::{Channel, Humanoid, Side, Skeleton, Take, Target},
    error::{ensure, error},
    math::{Quat, Transform, Vec3},
};

/// The most children of one joint among which unnamed twins are sought.
const MOST_SIBLINGS: usize = 64;

pub(crate) struct Mirror<'a> {
    stand: Stand<'a>,
    /// The joint on the other side. One in the middle is its own, and one that only one side has,
    /// such as a sword's, has none and keeps its keys.
    twins: Vec<Option<usize>>,
    /// Half a turn about the direction across the body.
    half_turn: Quat,
}

impl<'a> Mirror<'a> {
    pub fn new(rig: &Rig<'a>) -> Result<Self> {
        let (stand, roles) = match Figure::new(rig) {
            Ok(Figure { stand, roles, .. }) => (stand, Some(roles)),
            Err(_) => (Stand::new(rig.skeleton, Transform::IDENTITY, rig.plain_pose(), &[])?, None),
        };
        let known = known_twins(rig.skeleton, roles.as_ref());
        let lefts = (0..known.len()).filter(|&it| rig.labels()[it].side == Some(Side::Left));
        let apart = lefts.filter_map(|joint| Some(stand.place(joint) - stand.place(known[joint]?)));
        let across = unit(apart.fold(Vec3::ZERO, |sum, way| sum + way));
        let directions = match nearest_axis(across) {
            _ if roles.is_some() => vec![Vec3::X],
            _ if across == Vec3::ZERO => vec![Vec3::X, Vec3::Z],
            axis => vec![if axis.dot(across) > 0.97 { axis } else { across }],
        };
        let paired = |twins: &[Option<usize>]| {
            twins
                .iter()
                .enumerate()
                .filter(|(joint, twin)| twin.is_some_and(|it| it != *joint))
                .count()
        };
        let choices = directions.into_iter().map(|across| (across, twins(&stand, &known, across)));
        let (Vec3 { x, y, z }, twins) = best(choices, |(_, twins)| paired(twins) as f32)
            .ok_or_else(|| error!(Internal, "there is no direction to mirror in"))?;
        let cause = "the skeleton has no left and right joints, by their names or their places";
        ensure!(paired(&twins) > 0, InvalidArgument, "{cause}");
        Ok(Self { stand, twins, half_turn: Quat { x, y, z, w: 0.0 } })
    }

    /// The take must be valid.
    pub fn apply(&self, take: &Take) -> Take {
        let (skeleton, start) = (self.stand.skeleton, take.start());
        let morphs = morph_twins(skeleton, &self.twins);
        let mut channels =
            Vec::from_iter(take.channels.iter().map(|channel| match channel.target {
                Target::Morph(index) => {
                    Channel { target: Target::Morph(morphs[index]), ..channel.clone() }
                }
                _ => self.channel(channel),
            }));
        // What the take leaves at rest has to be mirrored too, where the rig rests lopsided.
        let animated = BTreeSet::from_iter(take.channels.iter().map(|channel| channel.target));
        for (joint, twin) in
            self.twins.iter().enumerate().filter_map(|(it, twin)| Some((it, (*twin)?)))
        {
            let (rest, reflection) = (&skeleton.joints()[joint].rest, self.reflection(joint, twin));
            let mirrored = Transform {
                translation: reflection.translation(rest.translation, true),
                rotation: reflection.rotation(rest.rotation),
                scale: reflection.scale(rest.scale),
            };
            let differing = differences(twin, &mirrored, &skeleton.joints()[twin].rest);
            let is_unset = |it: &Target| {
                it.mapped(|_| Some(joint), Some).is_some_and(|it| !animated.contains(&it))
            };
            channels.extend(
                differing.filter(is_unset).map(|it| still(it, start, part_of(&mirrored, it))),
            );
        }
        let (name, properties) = (take.name.clone(), take.properties.clone());
        Take { name, duration: take.duration, channels, properties }
    }

    /// The direction across the body, in model space.
    pub fn across(&self) -> Vec3 {
        let Quat { x, y, z, .. } = self.half_turn;
        self.stand.stage.rotation.inverse() * Vec3::new(x, y, z)
    }

    /// What a marker is called on the other side: after a foot's twin, or with the other side's word.
    pub fn marker(&self, name: Name) -> Result<Name> {
        let (skeleton, text) = (self.stand.skeleton, name.to_string());
        match skeleton.joints().iter().position(|it| it.name == name).and_then(|it| self.twins[it])
        {
            Some(twin) => Ok(skeleton.joints()[twin].name),
            None => labels::other_side(&text).map_or(Ok(name), |other| Name::intern(&other)),
        }
    }

    fn channel(&self, channel: &Channel) -> Channel {
        let (mut keys, joint) = (channel.keys.clone(), channel.target.joint().unwrap_or(0));
        let Some(twin) = self.twins[joint] else { return channel.clone() };
        let reflection = self.reflection(joint, twin);
        let reflect = |value @ [x, y, z, _]: [f32; 4], is_value: bool| {
            let Vec3 { x, y, z } = match channel.target {
                Target::Rotation(_) => return reflection.rotation(value.into()).to_array(),
                Target::Scale(_) => reflection.scale(Vec3::new(x, y, z)),
                _ => reflection.translation(Vec3::new(x, y, z), is_value),
            };
            [x, y, z, 0.0]
        };
        keys.values.iter_mut().for_each(|value| *value = reflect(*value, true));
        keys.tangents.iter_mut().flatten().for_each(|slope| *slope = reflect(*slope, false));
        Channel {
            target: channel.target.mapped(|_| Some(twin), Some).unwrap_or(channel.target),
            keys,
        }
    }

    fn reflection(&self, joint: usize, twin: usize) -> Reflection {
        let stand = &self.stand;
        let parents =
            [joint, twin].map(|it| stand.parent(it).map_or(stand.stage, |it| stand.neutral[it]));
        let to_twin =
            |[own, twin]: [Transform; 2]| own.rotation.inverse() * self.half_turn * twin.rotation;
        Reflection {
            outer: to_twin(parents).inverse(),
            inner: to_twin([joint, twin].map(|it| stand.neutral[it])),
            parent_scales: parents.map(|parent| parent.scale),
            neutral: [joint, twin].map(|it| stand.local(&stand.neutral, it)),
        }
    }
}

/// Takes one joint's local values to its twin's.
struct Reflection {
    /// Between the two parents' axes, and between the two joints' own.
    outer: Quat,
    inner: Quat,
    parent_scales: [Vec3; 2],
    neutral: [Transform; 2],
}

impl Reflection {
    fn rotation(&self, rotation: Quat) -> Quat {
        let [own, twin] = self.parent_scales;
        flipped(self.outer * flipped(rotation, own) * self.inner, twin)
    }

    /// Bones keep their own lengths, so it is the move from the neutral pose that is mirrored.
    fn translation(&self, translation: Vec3, is_place: bool) -> Vec3 {
        let [from, to] = self.neutral.map(|it| if is_place { it.translation } else { Vec3::ZERO });
        let [own, twin] = self.parent_scales;
        to - reciprocal(twin) * (self.outer * (own * (translation - from)))
    }

    fn scale(&self, scale: Vec3) -> Vec3 {
        let growth = scale * reciprocal(self.neutral[0].scale);
        let along = |axis: Vec3| {
            let own = nearest_axis(self.inner * axis);
            growth.dot(own * own)
        };
        Vec3::from([Vec3::X, Vec3::Y, Vec3::Z].map(along)) * self.neutral[1].scale
    }
}

/// The pairs that names and roles give.
fn known_twins(skeleton: &Skeleton, roles: Option<&Humanoid>) -> Vec<Option<usize>> {
    let names = Vec::from_iter(skeleton.joints().iter().map(|it| it.usual_name().to_string()));
    let indices = BTreeMap::from_iter(names.iter().zip(0..));
    let named = names.iter().map(|name| indices.get(&labels::other_side(name)?).copied());
    let mut twins: Vec<Option<usize>> = named.collect();
    for (role, joint) in roles.into_iter().flat_map(Humanoid::roles) {
        let other = role.on(if role.side() == Some(Side::Left) { Side::Right } else { Side::Left });
        let mut pair = roles.and_then(|roles| roles.joint(other)).map(|twin| [joint, twin]);
        // What carries a pair is a pair too.
        while let Some([own, twin]) = pair.filter(|[own, twin]| own != twin) {
            twins[own] = Some(twin);
            let [a, b] = [own, twin].map(|it| skeleton.joints()[it].parent);
            pair = a.zip(b).map(Into::into);
        }
    }
    twins
}

/// From the roots down, pairs the children of each pair: as is known, or else by their places.
fn twins(stand: &Stand<'_>, known: &[Option<usize>], across: Vec3) -> Vec<Option<usize>> {
    let count = known.len();
    let mut children = vec![Vec::new(); count + 1];
    (0..count).for_each(|joint| children[stand.parent(joint).unwrap_or(count)].push(joint));
    let (mut twins, mut pending) = (vec![None; count], vec![(count, count)]);
    while let Some((parent, other)) = pending.pop() {
        let origin = |parent: usize| if parent == count { Vec3::ZERO } else { stand.place(parent) };
        // The far end tells apart joints that lie on one another.
        let ways = |joint: usize, parent: usize| {
            let end = stand.carried(joint).get(1).copied().unwrap_or(joint);
            [joint, end].map(|it| stand.place(it) - origin(parent))
        };
        let error = |joint: usize, twin: usize| {
            let pairs = ways(joint, parent).into_iter().zip(ways(twin, other));
            let errors = pairs.map(|(a, b)| {
                (a - across * (2.0 * a.dot(across)) - b).length() / a.length().max(1e-6)
            });
            errors.fold(0.0, f32::max)
        };
        for &joint in &children[parent] {
            let is_free = |twin: &usize| {
                twins[*twin].is_none() && stand.parent(*twin).unwrap_or(count) == other
            };
            let by_place = || {
                let near = children[other].iter().take(MOST_SIBLINGS).copied().filter(is_free);
                let near = near.filter(|&twin| known[twin].is_none());
                best(near, |&twin| 0.05 * f32::from(twin == joint) - error(joint, twin))
                    .filter(|&twin| error(joint, twin) < 0.25)
            };
            if twins[joint].is_none() {
                let twin = known[joint].filter(is_free).or_else(by_place);
                if let Some(twin) = twin.or((parent == other).then_some(joint)) {
                    (twins[joint], twins[twin]) = (Some(twin), Some(joint));
                    pending.push((joint, twin));
                }
            }
        }
    }
    twins
}

/// For each morph target, that of the other side, or else itself.
fn morph_twins(skeleton: &Skeleton, joints: &[Option<usize>]) -> Vec<usize> {
    let morphs = skeleton.morph_targets();
    let indices = BTreeMap::from_iter(morphs.iter().map(|it| (it.joint, it.name)).zip(0..));
    let twin = |index: usize| {
        let (joint, name) = (morphs[index].joint, morphs[index].name);
        let name = labels::other_side(&name.to_string()).map_or(name, |other| Name::new(&other));
        indices.get(&(joints[joint].unwrap_or(joint), name)).copied()
    };
    (0..morphs.len())
        .map(|it| twin(it).filter(|&other| twin(other) == Some(it)).unwrap_or(it))
        .collect()
}
