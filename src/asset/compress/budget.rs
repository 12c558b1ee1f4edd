//! How far an error in one channel moves the joints below it.

use crate::{
    asset::{Channel, Joint, Layout, Target},
    math::Vec3,
};

/// Lengths in model space at rest, from which those in a clip follow without a walk of every joint.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::asset) struct Reach {
    /// The scale that the joint's translation is in.
    scale: f64,
    /// The length of the bones from the root to the joint.
    above: f64,
    /// The length of the longest chain below it.
    below: f64,
}

impl Reach {
    pub fn at_rest(joints: &[Joint]) -> Box<[Self]> {
        let mut all: Vec<Self> = Vec::with_capacity(joints.len());
        let length = |joint: &Joint| f64::from(joint.rest.translation.length());
        for joint in joints {
            let (scale, above) = joint.parent.map_or((1.0, 0.0), |parent| {
                let own = largest(&joints[parent].rest.scale.to_array());
                (all[parent].scale * own, all[parent].above)
            });
            all.push(Self { scale, above: above + length(joint) * scale, below: 0.0 });
        }
        for (index, joint) in joints.iter().enumerate().rev() {
            if let Some(parent) = joint.parent {
                let chain = all[index].below + length(joint) * all[index].scale;
                all[parent].below = all[parent].below.max(chain);
            }
        }
        all.into()
    }
}

/// Never 0, so that one scale can be divided by another.
fn largest(scales: &[f32]) -> f64 {
    scales.iter().fold(1e-6, |most, axis| axis.abs().max(most)).into()
}

/// The most that a step may spend of the error, and the most that it has.
pub(super) struct Allowance {
    most: f32,
    pub spent: f32,
}

impl Allowance {
    pub fn new(most: f32) -> Self {
        Self { most, spent: 0.0 }
    }

    /// Whether a cost is within it. Costs at different times do not add up.
    pub fn pays(&mut self, cost: f32) -> bool {
        if cost <= self.most {
            self.spent = self.spent.max(cost);
        }
        cost <= self.most
    }
}

/// A joint that the clip animates.
#[derive(Clone, Copy, Default)]
struct Lever {
    /// The nearest such joint above it, as an index among them.
    parent: Option<usize>,
    /// Its longest translation and its largest scale in the clip.
    length: f64,
    scale: f64,
    /// How many times larger than at rest its translation, and all below it, can be.
    growth: [f64; 2],
    reach: f64,
    /// The error that one unit of translation, rotation and scale causes.
    costs: [f32; 3],
}

/// Turns errors in channels into a bound on the error of any joint, in skeleton sizes.
pub(super) struct Budget {
    /// The animated joints, in order. The others add no error, and may be far more.
    joints: Vec<usize>,
    levers: Vec<Lever>,
    totals: Vec<f32>,
}

impl Budget {
    pub(super) fn new(layout: &Layout, channels: &[Channel]) -> Self {
        let (skeleton, at_rest) = (layout.skeleton(), &layout.reaches);
        let mut joints: Vec<_> = channels.iter().filter_map(|it| it.target.joint()).collect();
        joints.sort_unstable();
        joints.dedup();
        let resting = |&joint: &usize| {
            let rest = skeleton.joints()[joint].rest;
            let (length, scale) =
                (rest.translation.length().into(), largest(&rest.scale.to_array()));
            Lever { length, scale, ..Lever::default() }
        };
        let mut levers: Vec<_> = joints.iter().map(resting).collect();
        for Channel { target, keys } in channels {
            match *target {
                Target::Translation(joint) => {
                    let length = |&[x, y, z, _]: &[f32; 4]| Vec3::new(x, y, z).length();
                    let longest = keys.values.iter().map(length).fold(0.0, f32::max);
                    levers[index_of(&joints, joint)].length = longest.into();
                }
                Target::Scale(joint) => {
                    levers[index_of(&joints, joint)].scale = largest(keys.values.as_flattened());
                }
                Target::Rotation(_) | Target::Morph(_) => {}
            }
        }
        let mut open: Vec<usize> = Vec::new();
        for (index, joint) in joints.iter().enumerate() {
            while open.pop_if(|&mut last| !layout.is_below(*joint, joints[last])).is_some() {}
            let outer = open.last().map_or(1.0, |&parent| levers[parent].growth[1]);
            let lever = &mut levers[index];
            lever.parent = open.last().copied();
            lever.growth = [outer, outer * lever.scale / resting(joint).scale];
            lever.reach = at_rest[*joint].below * lever.growth[1];
            open.push(index);
        }
        let size = f64::from(skeleton.size());
        for (index, &joint) in joints.iter().enumerate().rev() {
            let Lever { parent, length, scale, growth: [outer, _], reach, .. } = levers[index];
            let unit = at_rest[joint].scale * outer;
            // Skin and weapons reach past the last joint, so even a leaf's axes must be right.
            let arm = (reach / size).max(0.5);
            levers[index].costs = [unit / size, arm, arm / scale].map(|cost| cost as f32);
            if let Some((parent, holder)) = parent.zip(layout.parent(joint)) {
                let between = (at_rest[holder].above - at_rest[joints[parent]].above) * outer;
                levers[parent].reach = levers[parent].reach.max(between + length * unit + reach);
            }
        }
        Self { totals: vec![0.0; joints.len()], joints, levers }
    }

    /// What it costs to be `distance` away from a target's true value.
    pub(super) fn cost(&self, target: Target, distance: f32) -> f32 {
        let costs = |joint| self.levers[index_of(&self.joints, joint)].costs;
        let cost = match target {
            Target::Translation(joint) => distance * costs(joint)[0],
            // A quaternion turns through half the angle of its rotation.
            Target::Rotation(joint) => distance * 2.0 * costs(joint)[1],
            Target::Scale(joint) => distance * costs(joint)[2],
            Target::Morph(_) => distance,
        };
        if cost.is_nan() { f32::INFINITY } else { cost }
    }

    /// The length of the longest chain below a joint, in the skeleton's own unit.
    pub(super) fn reach(&self, joint: usize) -> f32 {
        self.levers[index_of(&self.joints, joint)].reach as f32
    }

    /// The largest sum of costs along any chain of joints.
    pub(super) fn worst(&mut self, costs: impl Iterator<Item = (Target, f32)>) -> f32 {
        let mut worst = 0.0_f32;
        self.totals.fill(0.0);
        for (target, cost) in costs {
            match target.joint() {
                Some(joint) => self.totals[index_of(&self.joints, joint)] += cost,
                None => worst = worst.max(cost),
            }
        }
        for (index, lever) in self.levers.iter().enumerate() {
            self.totals[index] += lever.parent.map_or(0.0, |parent| self.totals[parent]);
            worst = worst.max(self.totals[index]);
        }
        worst
    }

    /// For a joint, the most of some targets that lie along any chain through it.
    pub(super) fn crowding(&mut self, targets: &[Target]) -> impl Fn(usize) -> f32 + use<> {
        self.worst(targets.iter().map(|&target| (target, 1.0)));
        let (joints, mut most) = (self.joints.clone(), self.totals.clone());
        for (index, lever) in self.levers.iter().enumerate().rev() {
            if let Some(parent) = lever.parent {
                most[parent] = most[parent].max(most[index]);
            }
        }
        move |joint| most[index_of(&joints, joint)]
    }

    /// The same budget for some of the channels only, so that a sum need not visit the rest.
    pub(super) fn narrowed(&self, channels: &[&Channel]) -> Self {
        let mut wanted = vec![false; self.joints.len()];
        for joint in channels.iter().filter_map(|channel| channel.target.joint()) {
            wanted[index_of(&self.joints, joint)] = true;
        }
        let (mut joints, mut levers) = (Vec::new(), Vec::new());
        let mut nearest: Vec<Option<usize>> = Vec::new();
        for (index, &lever) in self.levers.iter().enumerate() {
            let parent = lever.parent.and_then(|parent| nearest[parent]);
            nearest.push(if wanted[index] { Some(levers.len()) } else { parent });
            if wanted[index] {
                joints.push(self.joints[index]);
                levers.push(Lever { parent, ..lever });
            }
        }
        Self { totals: vec![0.0; joints.len()], joints, levers }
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

fn index_of(joints: &[usize], joint: usize) -> usize {
    joints.partition_point(|&other| other < joint)
}
