//! A plain evaluator, one joint at a time from a file's own keys, which the kernel must agree with.

use kineo::{
    asset::{Skeleton, Take, Target},
    math::{Mat4, Quat},
};

use super::{Transform, Vec3};
use crate::model_corpus::SECOND;

type Value = [f32; 4];

/// A clip at a time in seconds, with a weight.
pub type Playing<'a> = (&'a Take, f64, f32);

pub struct Reference<'a> {
    skeleton: &'a Skeleton,
    /// For each joint, its translation, rotation and scale.
    joints: Vec<[Value; 3]>,
}

const ROTATION: usize = 1;

impl<'a> Reference<'a> {
    pub fn at_rest(skeleton: &'a Skeleton) -> Self {
        let padded = |Vec3 { x, y, z }| [x, y, z, 0.0];
        let parts =
            |it: Transform| [padded(it.translation), it.rotation.to_array(), padded(it.scale)];
        Self { skeleton, joints: skeleton.joints().iter().map(|joint| parts(joint.rest)).collect() }
    }

    /// Mixes clips, and lays them over the pose by each joint's weight.
    pub fn blend(&mut self, clips: &[Playing], weight: impl Fn(usize) -> f32) {
        for (joint, parts) in self.joints.iter_mut().enumerate() {
            for (part, below) in parts.iter_mut().enumerate() {
                let (mut sum, mut covered) = ([0.0; 4], 0.0);
                for &(take, seconds, share) in clips {
                    if let Some(value) = sample(take, seconds, joint, part) {
                        (sum, covered) = (add(part, sum, value, share), covered + share);
                    }
                }
                if covered > 0.0 {
                    let mean = tidy(part, sum.map(|number| number / covered));
                    *below = mix(part, *below, mean, covered * weight(joint));
                }
            }
        }
    }

    /// Adds a clip's difference from its first pose.
    pub fn add(&mut self, (take, seconds, weight): Playing) {
        for (joint, parts) in self.joints.iter_mut().enumerate() {
            for (part, below) in parts.iter_mut().enumerate() {
                let [Some(from), Some(to)] = [0.0, seconds].map(|at| sample(take, at, joint, part))
                else {
                    continue;
                };
                *below = if part == ROTATION {
                    let turn = (Quat::from(from).inverse() * Quat::from(to)).to_array();
                    let turn = mix(part, Quat::IDENTITY.to_array(), turn, weight);
                    (Quat::from(*below) * Quat::from(turn)).to_array()
                } else if part > ROTATION {
                    let grown = |at: usize| below[at] * (1.0 + (to[at] / from[at] - 1.0) * weight);
                    [grown(0), grown(1), grown(2), 0.0]
                } else {
                    add(part, add(part, *below, to, weight), from, -weight)
                };
            }
        }
    }

    pub fn matrices(&self) -> Vec<Mat4> {
        let mut matrices: Vec<Mat4> = Vec::new();
        for (joint, &[translation, rotation, scale]) in
            self.skeleton.joints().iter().zip(&self.joints)
        {
            let [translation, scale] = [translation, scale].map(|[x, y, z, _]| Vec3::new(x, y, z));
            let local = Transform { translation, rotation: rotation.into(), scale }.to_matrix();
            matrices.push(joint.parent.map_or(local, |parent| matrices[parent] * local));
        }
        matrices
    }
}

fn sample(take: &Take, seconds: f64, joint: usize, part: usize) -> Option<Value> {
    let target = [Target::Translation, Target::Rotation, Target::Scale][part](joint);
    let channel = take.channels.iter().find(|channel| channel.target == target)?;
    Some(channel.keys.sample((seconds * SECOND as f64).round() as i64, part == ROTATION))
}

/// Rotations are taken on the near side.
fn add(part: usize, sum: Value, value: Value, share: f32) -> Value {
    let far = part == ROTATION && Quat::from(sum).dot(value.into()) < 0.0;
    std::array::from_fn(|axis| sum[axis] + value[axis] * if far { -share } else { share })
}

fn mix(part: usize, from: Value, to: Value, amount: f32) -> Value {
    tidy(part, add(part, from.map(|number| number * (1.0 - amount)), to, amount))
}

fn tidy(part: usize, value: Value) -> Value {
    if part == ROTATION { Quat::from(value).normalized().to_array() } else { value }
}
