//! Moves a take from the skeleton of its own file to another that has the same rig.

mod frames;
mod matching;

use std::collections::BTreeSet;

use frames::{Bridge, undone, within};

use super::{Channel, Keys, NodeKind, Skeleton, Take, Target, authored::Chain};
use crate::{
    Flicks, Result,
    error::ensure,
    limits,
    math::{FloatMode, Mat4, Quat, Transform, Vec3},
    time::SECOND,
};

/// How many names a warning lists before it only counts them.
const NAMES_LISTED: usize = 8;
/// Differences below this are an exporter's rounding.
const NOISE: f32 = 1e-5;

/// Makes the joints of one skeleton do in model space what their namesakes do in another.
///
/// The bones must have the same axes in both. All that is above or beside them may differ.
pub struct Fitting<'a> {
    from: &'a Skeleton,
    rests: Vec<Mat4>,
    joints: Vec<Option<usize>>,
    bridges: Vec<Option<Bridge>>,
    morphs: Vec<Option<usize>>,
    /// For each joint, whether it is above the rig, so that nothing is lost if it has no match.
    is_above: Vec<bool>,
    size: f32,
}

impl<'a> Fitting<'a> {
    /// Matches by name, and joints that have none by where they rest.
    pub fn new(from: &'a Skeleton, to: &Skeleton) -> Self {
        let _mode = FloatMode::standard();
        let (joints, rests) = (matching::match_joints(from, to), from.rest_matrices());
        let bridges = frames::bridges((from, &rests), to, &joints);
        let mut is_above = vec![false; joints.len()];
        for (index, joint) in from.joints().iter().enumerate().rev() {
            if let Some(parent) = joint.parent {
                is_above[parent] |= is_above[index]
                    || bridges[index].as_ref().is_some_and(|it| it.anchor.is_none());
            }
        }
        let morphs = matching::match_morphs(from, to, &joints);
        Self { from, rests, joints, bridges, morphs, is_above, size: to.size() }
    }

    /// For each joint, its namesake in the other skeleton.
    pub(crate) fn matches(&self) -> &[Option<usize>] {
        &self.joints
    }

    /// A channel on the other skeleton, if it is a morph target's and has a place there.
    pub(crate) fn morph_channel(&self, Channel { target, keys }: &Channel) -> Option<Channel> {
        let target = target.mapped(|_| None, |morph| self.morphs[morph])?;
        Some(Channel { target, keys: keys.clone() })
    }

    /// The joints of the other skeleton that need a [`NodeKind::Scaler`] and have none, rising.
    pub(crate) fn missing_scalers(&self) -> Vec<usize> {
        let lacking = (0..self.bridges.len())
            .filter(|&it| self.from.kind(it) == NodeKind::Scaler && self.bridges[it].is_none());
        let joint = |it: usize| Some(self.bridges[self.from.joints()[it].parent?].as_ref()?.joint);
        BTreeSet::from_iter(lacking.filter_map(joint)).into_iter().collect()
    }

    /// The same motion on the other skeleton, and a warning if some of it has no place there.
    pub fn apply(&self, take: &Take) -> Result<(Take, Option<String>)> {
        let _mode = FloatMode::standard();
        take.validate(self.from)?;
        let resampled = self.joints_to_resample(take);
        let (mut channels, mut lost) = (Vec::new(), BTreeSet::new());
        for channel @ Channel { target, keys } in &take.channels {
            match (*target, target.joint()) {
                (Target::Morph(morph), _) => match self.morphs[morph] {
                    Some(to) => {
                        channels.push(Channel { target: Target::Morph(to), keys: keys.clone() })
                    }
                    None => _ = lost.insert(self.from.morph_targets()[morph].name.to_string()),
                },
                (_, Some(joint)) if !resampled.contains(&joint) => match &self.bridges[joint] {
                    Some(bridge) => channels.push(self.converted(channel, joint, bridge)),
                    None if self.is_above[joint] => {}
                    None => _ = lost.insert(self.from.joints()[joint].name.to_string()),
                },
                _ => {}
            }
        }
        let mut work = 0;
        for &joint in &resampled {
            channels.extend(self.resampled(take, joint, &mut work)?);
        }
        let (name, properties) = (take.name.clone(), take.properties.clone());
        let warning = (!lost.is_empty()).then(|| {
            let listed = lost.iter().take(NAMES_LISTED).map(|name| format!("`{name}`"));
            let mut list = Vec::from_iter(listed).join(", ");
            if lost.len() > NAMES_LISTED {
                list += &format!(" and {} more", lost.len() - NAMES_LISTED);
            }
            format!("clip `{name}` animates {list}, which the skeleton lacks")
        });
        Ok((Take { name, duration: take.duration, channels, properties }, warning))
    }

    /// What lies between a joint and its parent in the other skeleton, where nothing moves it.
    fn still_prefix(&self, joint: usize, bridge: &Bridge) -> Mat4 {
        bridge.before * within(&self.rests, self.from.joints()[joint].parent, bridge.anchor)
    }

    /// The joints whose keys cannot be converted one by one.
    fn joints_to_resample(&self, take: &Take) -> BTreeSet<usize> {
        let joints = self.from.joints();
        // For each joint, the nearest at or above it that the take moves from its rest.
        let mut moved = vec![None; joints.len()];
        let mut has_keys = vec![false; joints.len()];
        for channel in &take.channels {
            let Some(joint) = channel.target.joint() else { continue };
            has_keys[joint] = true;
            moved[joint] = moved[joint].or(leaves_rest(channel, self.from).then_some(joint));
        }
        for (joint, parent) in joints.iter().map(|joint| joint.parent).enumerate() {
            moved[joint] = moved[joint].or(parent.and_then(|parent| moved[parent]));
        }
        let mut found = BTreeSet::new();
        for (joint, bridge) in self.bridges.iter().enumerate() {
            let Some(bridge) = bridge else { continue };
            let [above, anchor] = [joints[joint].parent, bridge.anchor].map(|it| moved[it?]);
            let [x, y, z, _] = self.still_prefix(joint, bridge).columns();
            let is_even = (x.cross(y) - z * x.length()).length() <= 1e-3 * x.dot(x)
                && (x.length() - y.length()).abs() <= 1e-3 * x.length();
            if above != anchor || (has_keys[joint] && !is_even) {
                found.insert(joint);
            }
        }
        found
    }

    /// The same curve in the other skeleton's terms. Where those are the same, so are the keys.
    fn converted(
        &self,
        Channel { target, keys }: &Channel,
        joint: usize,
        bridge: &Bridge,
    ) -> Channel {
        let (before, after) = (self.still_prefix(joint, bridge).to_transform(), bridge.after);
        let vector = |[x, y, z, _]: [f32; 4]| Vec3::new(x, y, z);
        let padded = |Vec3 { x, y, z }| [x, y, z, 0.0];
        let is_none = |turn: Quat| vector(turn.to_array()).length() < NOISE;
        let mut keys = keys.clone();
        let mut map = |convert: &dyn Fn([f32; 4]) -> [f32; 4], offset: Vec3| {
            let offset = padded(offset);
            for value in &mut keys.values {
                let converted = convert(*value);
                *value = std::array::from_fn(|at| converted[at] + offset[at]);
            }
            keys.tangents.iter_mut().flatten().for_each(|slope| *slope = convert(*slope));
        };
        let (growth, is_straight) = (before.scale.x, is_none(before.rotation));
        match target {
            Target::Translation(_) => {
                let stays = before.translation.length() < NOISE * self.size;
                if !(stays && is_straight && (growth - 1.0).abs() < NOISE) {
                    map(&|it| padded(before.rotation * vector(it) * growth), before.translation);
                }
            }
            Target::Rotation(_) if !(is_straight && is_none(after.rotation)) => map(
                &|it| (before.rotation * Quat::from(it) * after.rotation).to_array(),
                Vec3::ZERO,
            ),
            Target::Scale(_) => {
                let factor = growth * after.scale.x;
                let axes = [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| after.rotation * axis);
                if !is_none(after.rotation) || (factor - 1.0).abs() >= NOISE {
                    let along = |it| Vec3::from(axes.map(|axis| (axis * axis).dot(vector(it))));
                    map(&|it| padded(along(it) * factor), Vec3::ZERO);
                }
            }
            _ => {}
        }
        let target = target.mapped(|_| Some(bridge.joint), Some).unwrap_or(*target);
        Channel { target, keys }
    }

    /// New keys for a joint, which hold the motion of the nodes above it that the other lacks.
    fn resampled(&self, take: &Take, joint: usize, work: &mut usize) -> Result<Vec<Channel>> {
        let Some(Bridge { joint: to, anchor, before, after }) = self.bridges[joint] else {
            return Ok(Vec::new());
        };
        let stray = anchor.filter(|&anchor| !self.from.below(Some(anchor)).contains(&joint));
        let own = Chain::within(take, self.from, joint, anchor.filter(|_| stray.is_none()));
        let stray = stray.map(|anchor| Chain::new(take, self.from, anchor));
        let chains = || stray.iter().chain([&own]);
        let start = take.start();
        let mut times: Vec<Flicks> = chains().flat_map(|it| it.sample_times(SECOND / 60)).collect();
        times.iter_mut().for_each(|time| *time = start.max(*time));
        times.sort_unstable();
        times.dedup();
        *work += take.channels.len() + times.len() * chains().map(Chain::len).sum::<usize>();
        let (name, most) = (&take.name, limits::DECODED_BYTES / 64);
        ensure!(*work <= most, LimitExceeded, "fitting `{name}` takes over {most} samples");

        let matrix = |chain: &Chain, time| {
            let (parent, local) = chain.sample(time);
            parent * local.to_matrix()
        };
        let locals = Vec::from_iter(times.iter().map(|&time| {
            let back = stray.as_ref().map_or(Mat4::IDENTITY, |it| undone(&matrix(it, time)));
            (before * back * matrix(&own, time) * after.to_matrix()).to_transform()
        }));
        let channel = |target, part: fn(&Transform) -> [f32; 4]| {
            let (times, values) = (times.clone(), locals.iter().map(part).collect());
            Channel { target, keys: Keys { times, values, ..Keys::default() } }
        };
        Ok(vec![
            channel(Target::Translation(to), |Transform { translation: it, .. }| {
                [it.x, it.y, it.z, 0.0]
            }),
            channel(Target::Rotation(to), |local| local.rotation.to_array()),
            channel(Target::Scale(to), |Transform { scale: it, .. }| [it.x, it.y, it.z, 0.0]),
        ])
    }
}

fn leaves_rest(Channel { target, keys }: &Channel, skeleton: &Skeleton) -> bool {
    let rest = target.rest(skeleton);
    let is_near = |value: &[f32; 4], sign: f32| {
        value
            .iter()
            .zip(rest)
            .all(|(it, rest)| (it * sign - rest).abs() <= NOISE * rest.abs().max(1.0))
    };
    let turns = matches!(target, Target::Rotation(_));
    !keys.values.iter().all(|value| is_near(value, 1.0) || (turns && is_near(value, -1.0)))
        || keys.tangents.iter().any(|slopes| *slopes != [[0.0; 4]; 2])
}
