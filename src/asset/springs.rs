//! Joints that swing, and the shapes that they keep out of, as a file or a document gives them.

use super::Skeleton;
use crate::{Result, error::ensure, limits, math::Vec3};

/// The most that a length or a force may be.
const LARGEST: f32 = 1e9;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Springs {
    /// In the order of their joints, each once.
    pub joints: Vec<SpringJoint>,
    pub colliders: Vec<Collider>,
    /// Lists of colliders, in the order in which they push.
    pub sets: Vec<Vec<u32>>,
}

/// Its forces are VRM's: the metres a second that each adds to the tail's speed in a sixtieth of one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SpringJoint {
    pub joint: usize,
    /// The point that swings, in the joint's space.
    pub tail: Vec3,
    pub stiffness: f32,
    /// The part of its speed that it loses in a sixtieth of a second.
    pub drag: f32,
    /// In the world.
    pub gravity: Vec3,
    /// How much of the wind it takes.
    pub wind: f32,
    /// Of the tail.
    pub radius: f32,
    /// The most radians from its animation.
    pub max_angle: f32,
    /// A joint whose motion it does not feel.
    pub center: Option<usize>,
    /// An index of [`Springs::sets`].
    pub colliders: usize,
}

impl SpringJoint {
    /// With VRM's defaults, and no tail.
    pub(crate) const fn new(joint: usize, colliders: usize) -> Self {
        Self {
            joint,
            tail: Vec3::ZERO,
            stiffness: 1.0,
            drag: 0.5,
            gravity: Vec3::ZERO,
            wind: 1.0,
            radius: 0.0,
            max_angle: std::f32::consts::PI,
            center: None,
            colliders,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Collider {
    /// The joint that carries it, or none for the model.
    pub joint: Option<usize>,
    pub shape: Shape,
    /// In that joint's space: the ends of a capsule, which meet in a sphere; or a point of a plane and
    /// one in front of it.
    pub ends: [Vec3; 2],
    pub radius: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Capsule,
    /// A capsule that keeps tails in.
    Hollow,
    Plane,
}

impl Springs {
    pub(crate) fn validate(&self, skeleton: &Skeleton) -> Result<()> {
        let (count, most) = (self.colliders.len(), limits::COLLIDERS);
        ensure!(count <= most, LimitExceeded, "there are {count} colliders; the limit is {most}");
        let has = |joint: Option<usize>| joint.is_none_or(|it| it < skeleton.joints().len());
        let is_size = |number: f32| (0.0..=LARGEST).contains(&number);
        let is_joint = |it: &SpringJoint| {
            let sizes = [it.tail.length(), it.gravity.length(), it.stiffness, it.wind, it.radius];
            has(Some(it.joint))
                && has(it.center)
                && sizes.into_iter().all(is_size)
                && (0.0..=1.0).contains(&it.drag)
                && (0.0..=std::f32::consts::PI).contains(&it.max_angle)
                && it.colliders < self.sets.len()
        };
        let is_collider = |it: &Collider| {
            has(it.joint) && is_size(it.radius) && it.ends.iter().all(|end| is_size(end.length()))
        };
        let is_set =
            |set: &Vec<u32>| set.len() <= count && set.iter().all(|&it| (it as usize) < count);
        let is_sound = self.joints.iter().all(is_joint)
            && self.joints.is_sorted_by(|a, b| a.joint < b.joint)
            && self.colliders.iter().all(is_collider)
            && self.sets.iter().all(is_set);
        ensure!(is_sound, InvalidData, "a spring or a collider has a bad joint or number");
        Ok(())
    }

    /// Puts the joints in order. Of two for one joint, the earlier is kept.
    pub(crate) fn sort(&mut self) {
        self.joints.sort_by_key(|it| it.joint);
        self.joints.dedup_by_key(|it| it.joint);
    }

    /// The index of a list of colliders. Springs that follow one another often share theirs.
    pub(crate) fn set(&mut self, colliders: Vec<u32>) -> usize {
        let mut recent = self.sets.iter().enumerate().rev().take(16);
        recent.find(|(_, set)| **set == colliders).map(|it| it.0).unwrap_or_else(|| {
            self.sets.push(colliders);
            self.sets.len() - 1
        })
    }

    pub(crate) fn renumber(&mut self, index_of: &[usize]) {
        let joints =
            self.joints.iter_mut().flat_map(|it| it.center.iter_mut().chain([&mut it.joint]));
        let carriers = self.colliders.iter_mut().filter_map(|it| it.joint.as_mut());
        joints.chain(carriers).for_each(|joint| *joint = index_of[*joint]);
    }

    pub(super) fn resize(&mut self, factor: f32) {
        for it in &mut self.joints {
            (it.tail, it.gravity) = (it.tail * factor, it.gravity * factor);
            (it.stiffness, it.radius) = (it.stiffness * factor, it.radius * factor);
        }
        for it in &mut self.colliders {
            (it.ends, it.radius) = (it.ends.map(|end| end * factor), it.radius * factor);
        }
    }
}
