//! Lines that show what the rig is doing.

use std::f32::consts::TAU;

use super::{Feet, Frames, IkTarget, Memory};
use crate::{
    asset::{Collider, Layout, Shape, Springs},
    math::{Mat4, Vec3},
    pose::Pose,
};

const SEGMENTS: usize = 16;

/// What a debugging line shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum LineKind {
    /// From a joint's parent to it.
    #[default]
    Bone,
    /// A cross on an IK target or a pole, or the line to a target from its chain's tip.
    Target,
    /// A part of the outline of what springs keep out of.
    Collider,
    /// A ring round a foot that is locked, or the normal of the host's ground.
    Contact,
    /// Where the character has been in the last two seconds.
    Path,
    /// From a joint that swings to its tail.
    Spring,
}

/// A line in the world.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct DebugLine {
    pub from: Vec3,
    pub to: Vec3,
    pub kind: LineKind,
}

/// Draws one character.
pub(crate) struct Pen<'a> {
    pub layout: &'a Layout,
    pub pose: &'a Pose,
    /// In the world.
    pub frames: &'a mut Frames,
    /// The character's.
    pub scale: f32,
    pub visit: &'a mut dyn FnMut(DebugLine),
}

impl Pen<'_> {
    fn frame(&mut self, joint: Option<usize>) -> Mat4 {
        self.frames.get(self.layout, self.pose, joint)
    }

    fn line(&mut self, kind: LineKind, from: Vec3, to: Vec3) {
        if from.is_finite() && to.is_finite() {
            (self.visit)(DebugLine { from, to, kind });
        }
    }

    /// The size of a mark.
    fn mark(&self) -> f32 {
        0.03 * self.scale * self.layout.skeleton().size()
    }

    fn ring(&mut self, kind: LineKind, center: Vec3, axis: Vec3, radius: f32) {
        let (x, y) = (axis.perpendicular(), axis.cross(axis.perpendicular()));
        let point = |index: usize| {
            let (sine, cosine) = libm::sincosf(TAU * index as f32 / SEGMENTS as f32);
            center + (x * cosine + y * sine) * radius
        };
        (0..SEGMENTS).for_each(|index| self.line(kind, point(index), point(index + 1)));
    }

    pub(crate) fn bones(&mut self) {
        for joint in 0..self.layout.slots.len() {
            if let Some(parent) = self.layout.parent(joint) {
                let [from, to] = [parent, joint].map(|it| self.frame(Some(it)).translation());
                self.line(LineKind::Bone, from, to);
            }
        }
    }

    /// Draws a model-space target.
    pub(crate) fn target(&mut self, tip: usize, target: &IkTarget) {
        let (place, tip) = (self.frame(None), self.frame(Some(tip)).translation());
        self.line(LineKind::Target, tip, place.transform_point(target.position));
        for point in target.pole.into_iter().chain([target.position]) {
            let point = place.transform_point(point);
            for arm in [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| axis * self.mark()) {
                self.line(LineKind::Target, point - arm, point + arm);
            }
        }
    }

    /// Draws a model-space point of the ground, and its normal.
    pub(crate) fn ground(&mut self, point: Vec3, normal: Vec3) {
        let (place, length) = (self.frame(None), 0.1 * self.layout.skeleton().size());
        let [from, to] = [point, point + normal * length].map(|it| place.transform_point(it));
        self.line(LineKind::Contact, from, to);
    }

    pub(crate) fn memory(&mut self, memory: &Memory, feet: Option<&Feet>) {
        let mut last = self.frame(None).translation();
        for &point in &memory.trail {
            self.line(LineKind::Path, std::mem::replace(&mut last, point), point);
        }
        let legs = feet.into_iter().flat_map(|feet| &feet.legs).zip(&memory.locks.legs);
        for (leg, _) in legs.filter(|(_, lock)| lock.is_held()) {
            let ankle = self.frame(Some(leg.limb.joints[2])).translation();
            let sole = ankle - Vec3::Y * (leg.ankle_height.max(0.0) * self.scale);
            self.ring(LineKind::Contact, sole, Vec3::Y, 2.0 * self.mark());
        }
    }

    pub(crate) fn springs(&mut self, springs: &Springs) {
        for spring in &springs.joints {
            let frame = self.frame(Some(spring.joint));
            self.line(LineKind::Spring, frame.translation(), frame.transform_point(spring.tail));
        }
        springs.colliders.iter().for_each(|collider| self.collider(collider));
    }

    fn collider(&mut self, collider: &Collider) {
        let (kind, frame) = (LineKind::Collider, self.frame(collider.joint));
        let [start, end] = collider.ends.map(|end| frame.transform_point(end));
        let (axis, radius) = ((end - start).normalized(), collider.radius * self.scale);
        let along = axis.unwrap_or(Vec3::Y);
        if collider.shape == Shape::Plane {
            self.ring(kind, start, along, 10.0 * self.mark());
            return self.line(kind, start, start + along * (3.0 * self.mark()));
        }
        let sides = [along.perpendicular(), along.cross(along.perpendicular())];
        for center in axis.map(|_| end).into_iter().chain([start]) {
            sides.into_iter().chain([along]).for_each(|it| self.ring(kind, center, it, radius));
        }
        for side in sides.into_iter().flat_map(|it| [it, -it]).filter(|_| axis.is_some()) {
            self.line(kind, start + side * radius, end + side * radius);
        }
    }
}
