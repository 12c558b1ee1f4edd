//! Playing a take from its own keys.

use super::space::{angle_between, compose};
use crate::{
    Flicks,
    asset::{Channel, Interpolation, RootMotion, RootTrack, Skeleton, Take, Target, key_times},
    math::{Transform, Vec3},
    time::SECOND,
};

/// A take, with any root motion that has been taken out of it.
#[derive(Clone, Copy)]
pub(crate) struct Motion<'a> {
    pub take: &'a Take,
    pub root: Option<&'a RootTrack>,
}

pub(super) struct Player<'a> {
    skeleton: &'a Skeleton,
    motion: Motion<'a>,
    /// The joints that are wanted, each with its translation, its rotation and its scale.
    joints: Vec<(usize, [Option<&'a Channel>; 3])>,
}

impl<'a> Player<'a> {
    /// The take must be valid, and the parent of each joint that is `needed` must be too.
    pub fn new(skeleton: &'a Skeleton, motion: Motion<'a>, needed: &[bool]) -> Self {
        let mut joints = Vec::from_iter((0..needed.len()).map(|joint| (joint, [None; 3])));
        for channel in &motion.take.channels {
            match channel.target {
                Target::Translation(joint) => joints[joint].1[0] = Some(channel),
                Target::Rotation(joint) => joints[joint].1[1] = Some(channel),
                Target::Scale(joint) => joints[joint].1[2] = Some(channel),
                Target::Morph(_) => {}
            }
        }
        joints.retain(|&(joint, _)| needed[joint]);
        Self { skeleton, motion, joints }
    }

    /// The keys' own times, and enough more that a straight line between two will do.
    pub fn times(&self) -> Vec<Flicks> {
        let channels = self.joints.iter().flat_map(|(_, parts)| parts).flatten().copied();
        let moving = Vec::from_iter(channels.filter(|channel| channel.moves()));
        let mut keys = key_times(moving.iter().copied());
        keys.extend(self.motion.root.into_iter().flat_map(RootTrack::times));
        keys.sort_unstable();
        let is_curved = moving.iter().any(|it| it.keys.interpolation == Interpolation::Cubic);
        let (longest, mut times) =
            (SECOND / if is_curved { 59 } else { 29 }, vec![self.motion.take.start()]);
        for end in keys {
            let start = times[times.len() - 1];
            let pieces = (end - start + longest - 1).max(0) / longest;
            times.extend((1..=pieces).map(|piece| start + (end - start) * piece / pieces));
        }
        times
    }

    /// Each wanted joint's transform from its parent.
    pub fn locals(&self, time: Flicks) -> impl Iterator<Item = (usize, Transform)> {
        let vector = move |channel: &Channel| {
            let [x, y, z, _] = channel.sample(time);
            Vec3::new(x, y, z)
        };
        self.joints.iter().map(move |&(joint, [translation, rotation, scale])| {
            let rest = &self.skeleton.joints()[joint].rest;
            let turned = rotation.map(|channel| channel.sample(time).into());
            let local = Transform {
                translation: translation.map_or(rest.translation, vector),
                rotation: turned.unwrap_or_else(|| rest.rotation.normalized()),
                scale: scale.map_or(rest.scale, vector),
            };
            (joint, local)
        })
    }

    /// Writes the wanted joints' frames, where the roots hang from `stage`.
    pub fn pose(&self, time: Flicks, stage: &Transform, frames: &mut [Transform]) {
        let RootMotion { translation, rotation } =
            self.motion.root.map_or(RootMotion::IDENTITY, |root| root.at(time));
        let stage = compose(stage, &Transform { translation, rotation, scale: Vec3::ONE });
        for (joint, local) in self.locals(time) {
            let parent = self.skeleton.joints()[joint].parent;
            frames[joint] = compose(parent.map_or(&stage, |parent| &frames[parent]), &local);
        }
    }
}

/// A capture without the frame that only shows the actor in a T pose, if it starts with one. That
/// is a leap in many joints at once, which the next frames do not follow.
pub(crate) fn without_reference_frame(take: &Take) -> Option<Take> {
    let turning = take.channels.iter().filter(|it| matches!(it.target, Target::Rotation(_)));
    let (mut leaps, mut first, mut later, mut second_time) = (0, 0.0, 0.0, 0);
    for keys in turning.map(|channel| &channel.keys) {
        let step = |key: usize| {
            Some(angle_between((*keys.values.get(key + 1)?).into(), keys.values[key].into()))
        };
        leaps += usize::from(step(0)? > 0.25);
        first += step(0)?;
        later += step(1)?.max(step(2).unwrap_or(0.0));
        second_time = keys.times[1];
    }
    (leaps >= 3 && first > 4.0 * later).then(|| take.between(second_time, take.duration))
}
