//! Giving a clip's travel to a joint above the target's hips, for root motion to be taken from.

use super::Figure;
use crate::{
    math::{Quat, Transform, Vec3},
    retarget::space::{LEVEL, angle_between, twist},
};

/// A place and a heading.
pub(super) type Step = (Vec3, Quat);

/// Gathers how a source travels.
pub(super) struct Travel {
    root: Option<usize>,
    by_root: Vec<Step>,
    by_hips: Vec<Step>,
}

impl Travel {
    pub fn new(from: &Figure<'_>) -> Self {
        Self { root: from.root(), by_root: Vec::new(), by_hips: Vec::new() }
    }

    /// Notes the source's next pose.
    pub fn add(&mut self, from: &Figure<'_>, frames: &[Transform]) {
        let heading = |joint: usize, steps: &[Step]| {
            let turn = from.stand.turn_of(frames, joint);
            // Upside down, there is no heading to speak of.
            let last = steps.last().filter(|_| (turn * Vec3::Y).y < -0.7);
            last.map_or_else(|| Quat::from_axis_angle(Vec3::Y, twist(turn, Vec3::Y)), |it| it.1)
        };
        self.by_hips.push((from.groin(frames) * LEVEL, heading(from.hips(), &self.by_hips)));
        if let Some(root) = self.root {
            let moved = frames[root].translation - from.stand.place(root);
            self.by_root.push((moved, heading(root, &self.by_root)));
        }
    }

    /// Where the source's hips start over the floor.
    pub fn start(&self) -> Vec3 {
        self.by_hips[0].0
    }

    /// The source's own root's path if that moves, or else its hips'. A clip that ends where it
    /// began has none: its hips only sway.
    pub fn path(self, leg: f32) -> Option<Vec<Step>> {
        let differ = |a: &Step, b: &Step, (length, angle): (f32, f32)| {
            (a.0 - b.0).length() > length * leg || angle_between(a.1, b.1) > angle
        };
        if self.by_root.iter().any(|step| differ(step, &self.by_root[0], (0.01, 0.02))) {
            return Some(self.by_root);
        }
        let goes = differ(self.by_hips.first()?, self.by_hips.last()?, (0.25, 0.5));
        goes.then_some(self.by_hips)
    }
}
