//! A rig in the pose that motion is measured from, in a space that two rigs can share.

use std::ops::Range;

use super::space::{self, compose, relative};
use crate::{
    Result,
    asset::Skeleton,
    error::error,
    math::{Quat, Transform, Vec3},
};

pub(super) struct Stand<'a> {
    pub skeleton: &'a Skeleton,
    /// Takes model space to the shared one.
    pub stage: Transform,
    /// Each joint's transform from its parent where nothing moves it.
    pub locals: Vec<Transform>,
    /// The joint that carries each. It is the parent, but for a limb that the file hangs elsewhere.
    pub anchors: Vec<Option<usize>>,
    /// As `locals`, from the anchors.
    pub offsets: Vec<Transform>,
    /// The joints, depth first by their anchors.
    pub order: Vec<usize>,
    /// Where in that order each joint is, with all that it carries.
    spans: Vec<Range<usize>>,
    /// The frames in the pose that both rigs agree on.
    pub neutral: Vec<Transform>,
}

impl<'a> Stand<'a> {
    /// `moved` has each joint whose anchor is not its parent, with that anchor.
    pub fn new(
        skeleton: &'a Skeleton,
        stage: Transform,
        locals: Vec<Transform>,
        moved: &[(usize, usize)],
    ) -> Result<Self> {
        let (neutral, count) = (space::frames(skeleton, &stage, &locals), locals.len());
        let mut anchors = Vec::from_iter(skeleton.joints().iter().map(|joint| joint.parent));
        let mut offsets = locals.clone();
        for &(joint, anchor) in moved {
            anchors[joint] = Some(anchor);
            offsets[joint] = relative(&neutral[anchor], &neutral[joint]);
        }
        let (mut carried, mut pending) = (vec![Vec::new(); count], Vec::new());
        for (joint, anchor) in anchors.iter().enumerate().rev() {
            anchor.map_or(&mut pending, |anchor| &mut carried[anchor]).push(joint);
        }
        let (mut order, mut spans) = (Vec::with_capacity(count), vec![0..0; count]);
        while let Some(joint) = pending.pop() {
            spans[joint] = order.len()..order.len() + 1;
            order.push(joint);
            pending.append(&mut carried[joint]);
        }
        if let Some(&(joint, anchor)) = moved.iter().find(|it| spans[it.0].is_empty()) {
            let [joint, anchor] = [joint, anchor].map(|it| skeleton.joints()[it].name);
            let cause = "the roles are out of order";
            return Err(error!(InvalidData, "{cause}: `{joint}` cannot hang from `{anchor}`"));
        }
        for &joint in order.iter().rev() {
            if let Some(anchor) = anchors[joint] {
                spans[anchor].end = spans[anchor].end.max(spans[joint].end);
            }
        }
        Ok(Self { skeleton, stage, locals, anchors, offsets, order, spans, neutral })
    }

    pub fn place(&self, joint: usize) -> Vec3 {
        self.neutral[joint].translation
    }

    pub fn parent(&self, joint: usize) -> Option<usize> {
        self.skeleton.joints()[joint].parent
    }

    /// A joint and all that it carries.
    pub fn carried(&self, joint: usize) -> &[usize] {
        &self.order[self.spans[joint].clone()]
    }

    pub fn carries(&self, anchor: usize, joint: usize) -> bool {
        self.spans[anchor].contains(&self.spans[joint].start)
    }

    /// The joints from one down to another that it carries, both included.
    pub fn path(&self, from: usize, to: usize) -> Vec<usize> {
        let upwards =
            std::iter::successors(Some(to), |&it| self.anchors[it].filter(|_| it != from));
        let mut path = Vec::from_iter(upwards);
        path.reverse();
        path
    }

    /// How far a joint has turned from the neutral pose.
    pub fn turn_of(&self, frames: &[Transform], joint: usize) -> Quat {
        frames[joint].rotation * self.neutral[joint].rotation.inverse()
    }

    /// Changes the neutral pose: turns a joint with all that it carries, and then moves them.
    pub fn adjust(&mut self, joint: usize, turn: Quat, shift: Vec3) {
        let pivot = self.place(joint);
        for &joint in &self.order[self.spans[joint].clone()] {
            let frame = &mut self.neutral[joint];
            frame.translation = pivot + turn * (frame.translation - pivot) + shift;
            frame.rotation = (turn * frame.rotation).normalized();
        }
    }

    /// Where a joint is if it keeps its place on its anchor.
    pub fn carry(&self, frames: &[Transform], joint: usize) -> Transform {
        compose(self.anchors[joint].map_or(&self.stage, |it| &frames[it]), &self.offsets[joint])
    }

    /// A joint's transform from its parent.
    pub fn local(&self, frames: &[Transform], joint: usize) -> Transform {
        relative(self.parent(joint).map_or(&self.stage, |it| &frames[it]), &frames[joint])
    }

    /// Marks some joints, and all that their frames and their parents' depend on.
    pub fn needed_for(&self, joints: impl IntoIterator<Item = usize>) -> Vec<bool> {
        let (mut needed, mut pending) = (vec![false; self.order.len()], Vec::from_iter(joints));
        while let Some(joint) = pending.pop() {
            if !std::mem::replace(&mut needed[joint], true) {
                pending.extend(self.anchors[joint].into_iter().chain(self.parent(joint)));
            }
        }
        needed
    }
}
