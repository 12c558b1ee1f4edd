//! How far an error in one channel moves the joints below it.

use crate::{
    asset::{Channel, Layout, Target},
    math::Vec3,
};

/// Turns errors in channels into a bound on the error of any joint, in skeleton sizes.
pub(super) struct Budget<'a> {
    layout: &'a Layout,
    /// For each joint, the error that one unit of translation, rotation and scale causes.
    levers: Vec<[f32; 3]>,
    totals: Vec<f32>,
}

impl<'a> Budget<'a> {
    pub(super) fn new(layout: &'a Layout, channels: &[Channel]) -> Self {
        let joints = layout.skeleton().joints();
        let largest = |scale: &[f32]| scale.iter().fold(0.0, |most, axis| axis.abs().max(most));
        let mut lengths: Vec<_> = joints.iter().map(|j| j.rest.translation.length()).collect();
        let mut scales: Vec<_> = joints.iter().map(|j| largest(&j.rest.scale.to_array())).collect();
        for Channel { target, keys } in channels {
            match *target {
                Target::Translation(joint) => {
                    let length = |&[x, y, z, _]: &[f32; 4]| Vec3::new(x, y, z).length();
                    lengths[joint] = keys.values.iter().map(length).fold(0.0, f32::max);
                }
                Target::Scale(joint) => scales[joint] = largest(keys.values.as_flattened()),
                Target::Rotation(_) | Target::Morph(_) => {}
            }
        }
        // The model-space scale that each joint's translation is in.
        let mut above = vec![1.0; joints.len()];
        for (index, joint) in joints.iter().enumerate() {
            above[index] = joint.parent.map_or(1.0, |parent| above[parent] * scales[parent]);
        }
        let mut reaches = vec![0.0_f32; joints.len()];
        for (index, joint) in joints.iter().enumerate().rev() {
            if let Some(parent) = joint.parent {
                reaches[parent] =
                    reaches[parent].max(reaches[index] + lengths[index] * above[index]);
            }
        }
        let levers = (0..joints.len()).map(|joint| {
            // Skin and weapons reach past the last joint, so even a leaf's axes must be right.
            let reach = (reaches[joint] / layout.size()).max(0.5);
            [above[joint] / layout.size(), reach, reach / scales[joint].max(1e-6)]
        });
        Self { layout, levers: levers.collect(), totals: vec![0.0; joints.len()] }
    }

    /// What it costs to be `distance` away from a target's true value.
    pub(super) fn cost(&self, target: Target, distance: f32) -> f32 {
        let cost = match target {
            Target::Translation(joint) => distance * self.levers[joint][0],
            // A quaternion turns through half the angle of its rotation.
            Target::Rotation(joint) => distance * 2.0 * self.levers[joint][1],
            Target::Scale(joint) => distance * self.levers[joint][2],
            Target::Morph(_) => distance,
        };
        if cost.is_nan() { f32::INFINITY } else { cost }
    }

    /// The largest sum of costs along any chain of joints.
    pub(super) fn worst(&mut self, costs: impl Iterator<Item = (Target, f32)>) -> f32 {
        let mut worst = 0.0_f32;
        self.totals.fill(0.0);
        for (target, cost) in costs {
            match target {
                Target::Translation(joint) | Target::Rotation(joint) | Target::Scale(joint) => {
                    self.totals[joint] += cost;
                }
                Target::Morph(_) => worst = worst.max(cost),
            }
        }
        for (index, joint) in self.layout.skeleton().joints().iter().enumerate() {
            self.totals[index] += joint.parent.map_or(0.0, |parent| self.totals[parent]);
            worst = worst.max(self.totals[index]);
        }
        worst
    }

    /// A limit such that all the costs at or below it can be paid together out of `allowance`.
    pub(super) fn affordable(&mut self, costs: &[(Target, f32)], allowance: f32) -> f32 {
        let mut limit = allowance;
        while self.worst(costs.iter().copied().filter(|&(_, cost)| cost <= limit)) > allowance {
            limit *= 0.5;
        }
        limit
    }
}
