//! Reads joints out of the buffers of format 1's pose kernel.
//!
//! Joints took slots level by level, eight to a group. A buffer was rows of eight numbers: each
//! group's rows of rotation, and then six rows of translation and scale for each group, after which
//! came the morph targets, in rows of their own up to a multiple of six.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    Controller, Name,
    animator::{
        Text,
        records::{SavedJoint, SavedJump, SavedProperty},
        sections::{SavedFrozen, SavedInertia, SavedOffset},
        wire::Convert,
    },
    asset::Skeleton,
    world::save::format_1::records as old,
};

const LANES: usize = 8;

/// The skeletons of the controllers that a load was given, by format 1's digest of each.
pub(super) struct Skeletons(BTreeMap<u64, Arc<Skeleton>>);

impl Skeletons {
    pub fn of(controllers: &[Controller]) -> Self {
        let skeletons = controllers
            .iter()
            .filter_map(|it| Some(it.program().layout.as_ref()?.skeleton().clone()));
        Self(skeletons.map(|skeleton| (digest(&skeleton), skeleton)).collect())
    }

    /// `None` if the pose's skeleton has changed, so that its numbers mean nothing.
    pub fn frozen(&self, pose: &old::Pose) -> Option<SavedFrozen> {
        let (mut joints, mut morphs) = (Vec::new(), Vec::new());
        if !pose.numbers.is_empty() {
            let buffer = self.buffer(pose, 9, 2)?;
            // First all the values, and then all their weights.
            let linear =
                |row, lane| [row, buffer.linear_rows + row].map(|row| buffer.linear(row, lane));
            joints = buffer.joints(|group, lane| {
                let rotations = (0..9).map(|row| buffer.rotation(group, row, lane));
                SavedJoint::from_numbers(
                    rotations.chain((0..12).map(|at| linear(6 * group + at % 6, lane)[at / 6])),
                )
            });
            morphs = buffer.morphs(linear);
        }
        Some(SavedFrozen {
            weight: pose.ramp.convert(),
            joints,
            morphs,
            properties: pose.properties(),
        })
    }

    pub fn inertia(&self, pose: &old::Pose) -> Option<SavedInertia> {
        let mut offsets = Vec::new();
        if !pose.numbers.is_empty() {
            let buffer = self.buffer(pose, 20, 4)?;
            // As in a frozen pose, but each row is followed by its velocity.
            let linear = |half: usize, row, lane| {
                [row, buffer.linear_rows + row].map(|row| buffer.linear(2 * row + half, lane))
            };
            let joints = buffer.joints(|group, lane| {
                let [offset, velocity] = [0, 1].map(|half| {
                    SavedJoint::from_jump(std::array::from_fn(|at| match at.checked_sub(8) {
                        None => buffer.rotation(group, 8 * half + at, lane),
                        Some(at) => linear(half, 6 * group + at % 6, lane)[at / 6],
                    }))
                });
                SavedJump {
                    offset,
                    velocity,
                    shown: [16, 17, 18, 19].map(|row| buffer.rotation(group, row, lane)),
                }
            });
            let morphs = buffer.morphs(|row, lane| [0, 1].map(|half| linear(half, row, lane)));
            offsets.push(SavedOffset { progress: pose.ramp.convert(), joints, morphs });
        }
        Some(SavedInertia {
            progress: pose.ramp.convert(),
            offsets,
            properties: pose.properties(),
            momentum: None,
        })
    }

    /// Each linear row is there `copies` times.
    fn buffer<'a>(
        &'a self,
        pose: &'a old::Pose,
        rotation_rows: usize,
        copies: usize,
    ) -> Option<Buffer<'a>> {
        let skeleton = self.0.get(&pose.layout)?;
        let groups = skeleton.joints().len().div_ceil(LANES);
        let linear_rows = 6 * (groups + skeleton.morph_targets().len().div_ceil(6 * LANES));
        let fits = pose.numbers.len() == (groups * rotation_rows + linear_rows * copies) * LANES;
        fits.then_some(Buffer {
            numbers: &pose.numbers,
            skeleton,
            groups,
            rotation_rows,
            linear_rows,
        })
    }
}

impl old::Pose {
    fn properties(&self) -> Vec<SavedProperty> {
        self.properties
            .iter()
            .map(|(path, kind, partial)| (*path, kind.convert(), partial.convert()))
            .collect()
    }
}

struct Buffer<'a> {
    numbers: &'a [f32],
    skeleton: &'a Skeleton,
    groups: usize,
    rotation_rows: usize,
    linear_rows: usize,
}

impl Buffer<'_> {
    fn rotation(&self, group: usize, row: usize, lane: usize) -> f32 {
        self.numbers[(group * self.rotation_rows + row) * LANES + lane]
    }

    fn linear(&self, row: usize, lane: usize) -> f32 {
        self.rotation(self.groups, row, lane)
    }

    /// What `read` makes of each joint's group and lane.
    fn joints<T>(&self, read: impl Fn(usize, usize) -> T) -> Vec<(Text, T)> {
        let (joints, mut depths) = (self.skeleton.joints(), Vec::new());
        joints
            .iter()
            .for_each(|joint| depths.push(joint.parent.map_or(0, |parent| depths[parent] + 1)));
        let mut order = Vec::from_iter(0..joints.len());
        order.sort_by_key(|&joint| -> u32 { depths[joint] });
        let mut slots = Vec::from_iter(order.into_iter().zip(0..));
        slots.sort_unstable();
        slots
            .into_iter()
            .map(|(joint, slot)| (Text(joints[joint].name), read(slot / LANES, slot % LANES)))
            .collect()
    }

    /// What `read` makes of each morph target's linear row and lane.
    fn morphs<T>(&self, read: impl Fn(usize, usize) -> T) -> Vec<(Text, T)> {
        let morphs = self.skeleton.morph_targets().iter().enumerate();
        morphs
            .map(|(at, it)| (Text(it.name), read(6 * self.groups + at / LANES, at % LANES)))
            .collect()
    }
}

fn digest(skeleton: &Skeleton) -> u64 {
    let joints = skeleton
        .joints()
        .iter()
        .flat_map(|it| [it.name.0, it.parent.map_or(u64::MAX, |parent| parent as u64)]);
    let words = joints.chain(skeleton.morph_targets().iter().map(|morph| morph.name.0));
    words.fold(Name::new("0.1.0").0, |hash, word| {
        let product = (hash ^ word).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        product ^ product >> 32
    })
}
