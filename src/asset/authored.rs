//! Checking a take against its skeleton, and playing it from its own keys.

use std::collections::BTreeMap;

use super::{Channel, Interpolation, Skeleton, Take, Target, compress::key_times};
use crate::{
    Flicks, Result,
    error::{ensure, error},
    math::{Mat4, Transform, Vec3},
    time::SECOND,
};

impl Target {
    /// The numbers in one value.
    pub(crate) fn width(self) -> usize {
        match self {
            Self::Rotation(_) => 4,
            Self::Translation(_) | Self::Scale(_) => 3,
            Self::Morph(_) => 1,
        }
    }

    /// The value where no clip animates the target, padded with zeros.
    pub(super) fn rest(self, skeleton: &Skeleton) -> [f32; 4] {
        let padded = |Vec3 { x, y, z }| [x, y, z, 0.0];
        match self {
            Self::Translation(joint) => padded(skeleton.joints()[joint].rest.translation),
            Self::Rotation(joint) => skeleton.joints()[joint].rest.rotation.normalized().to_array(),
            Self::Scale(joint) => padded(skeleton.joints()[joint].rest.scale),
            Self::Morph(index) => [skeleton.morph_targets()[index].rest, 0.0, 0.0, 0.0],
        }
    }
}

impl Channel {
    /// Whether its value ever changes.
    pub(crate) fn moves(&self) -> bool {
        let sloped = self.keys.tangents.iter().any(|slopes| *slopes != [[0.0; 4]; 2]);
        sloped || self.keys.values.windows(2).any(|pair| pair[0] != pair[1])
    }

    pub(crate) fn sample(&self, time: Flicks) -> [f32; 4] {
        self.keys.sample(time, matches!(self.target, Target::Rotation(_)))
    }
}

impl Take {
    /// Checks that each channel has valid keys and a target of its own in the skeleton.
    pub(crate) fn validate(&self, skeleton: &Skeleton) -> Result<()> {
        let mut targets: Vec<Target> = self.channels.iter().map(|c| c.target).collect();
        targets.sort_unstable();
        if let Some(pair) = targets.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(error!(InvalidArgument, "two channels animate {:?}", pair[0]));
        }
        for Channel { target, keys } in &self.channels {
            let known = match *target {
                Target::Translation(joint) | Target::Rotation(joint) | Target::Scale(joint) => {
                    joint < skeleton.joints().len()
                }
                Target::Morph(index) => index < skeleton.morph_targets().len(),
            };
            ensure!(known, InvalidArgument, "the skeleton has no place for {target:?}");
            keys.validate(self.duration).map_err(|error| error.within(format!("{target:?}")))?;
        }
        Ok(())
    }
}

/// One joint and its ancestors, with the channels that move them.
pub(super) struct Chain<'a> {
    /// From the joint up to its root: the rest transform and the translation, rotation and scale.
    links: Vec<(Transform, [Option<&'a Channel>; 3])>,
}

impl<'a> Chain<'a> {
    /// The take must be valid, and the joint in the skeleton.
    pub(super) fn new(take: &'a Take, skeleton: &Skeleton, joint: usize) -> Self {
        Self::within(take, skeleton, joint, None)
    }

    /// A chain that stops short of an ancestor, and so is in that one's space.
    pub(super) fn within(
        take: &'a Take,
        skeleton: &Skeleton,
        joint: usize,
        top: Option<usize>,
    ) -> Self {
        let joints = skeleton.joints();
        let channels: BTreeMap<_, _> = take.channels.iter().map(|it| (it.target, it)).collect();
        let link = |index: usize| {
            let parts = [Target::Translation, Target::Rotation, Target::Scale];
            (joints[index].rest, parts.map(|part| channels.get(&part(index)).copied()))
        };
        let upwards = std::iter::successors(Some(joint), |&index| joints[index].parent);
        Self { links: upwards.take_while(|&index| Some(index) != top).map(link).collect() }
    }

    pub(super) fn len(&self) -> usize {
        self.links.len()
    }

    /// Its key times from 0 on, with more between those that are over `longest` apart or on a curve.
    pub(super) fn sample_times(&self, longest: Flicks) -> Vec<Flicks> {
        let cubic =
            self.moving(0).any(|channel| channel.keys.interpolation == Interpolation::Cubic);
        let (longest, mut times) = (if cubic { SECOND / 120 } else { longest }, vec![0]);
        for end in key_times(self.moving(0)).into_iter().filter(|&time| time > 0) {
            let start = times[times.len() - 1];
            let pieces = (1 + (end - start - 1) / longest).min(4_096);
            times.extend((1..=pieces).map(|piece| start + (end - start) * piece / pieces));
        }
        times
    }

    /// The channels whose values change, from the joint `skip` levels up to the root.
    pub(super) fn moving(&self, skip: usize) -> impl Iterator<Item = &'a Channel> {
        let channels = self.links.iter().skip(skip).flat_map(|(_, parts)| parts).flatten().copied();
        channels.filter(|channel| channel.moves())
    }

    /// The joint's model-space matrix.
    pub(super) fn model(&self, time: Flicks) -> Mat4 {
        let (parent, local) = self.sample(time);
        parent * local.to_matrix()
    }

    /// The parent's model-space matrix, and the joint's transform from it.
    pub(super) fn sample(&self, time: Flicks) -> (Mat4, Transform) {
        let vector = |channel: &Channel| {
            let [x, y, z, _] = channel.sample(time);
            Vec3::new(x, y, z)
        };
        let local =
            |(rest, [translation, rotation, scale]): &(Transform, [Option<&Channel>; 3])| {
                Transform {
                    translation: translation.map_or(rest.translation, vector),
                    rotation: rotation.map_or(rest.rotation, |channel| channel.sample(time).into()),
                    scale: scale.map_or(rest.scale, vector),
                }
            };
        let ancestors = self.links[1..].iter().map(|link| local(link).to_matrix());
        (ancestors.fold(Mat4::IDENTITY, |below, above| above * below), local(&self.links[0]))
    }
}
