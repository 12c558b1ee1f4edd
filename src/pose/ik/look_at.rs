//! Facing a point with a chain such as spine, neck and head.

use crate::{
    asset::Layout,
    math::{Quat, Vec3},
    pose::Pose,
};

/// Joints that share a turn, each somewhere below the one before. The last is the one that looks.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Gaze {
    /// At least one joint, each with the most radians that it may turn from its animated pose.
    pub joints: Vec<(usize, f32)>,
    /// The way that the last joint looks, in its own space.
    pub forward: Vec3,
}

impl Gaze {
    /// Turns the joints towards a model-space target. Each takes a part of what is left of the turn
    /// in proportion to its limit, so that all reach their limits together.
    pub(super) fn aim(&self, layout: &Layout, pose: &mut Pose, target: Vec3) -> Option<()> {
        let &(eye, _) = self.joints.last()?;
        for (index, &(joint, limit)) in self.joints.iter().enumerate() {
            let parent = layout.parent(joint);
            let target = pose.model_matrix(layout, parent).inverse()?.transform_point(target);
            let eye = pose.matrix_within(layout, Some(eye), parent);
            let turn =
                Quat::between(eye.transform_vector(self.forward), target - eye.translation());
            let room: f32 = self.joints[index..].iter().map(|&(_, limit)| limit).sum();
            if let ((Some(axis), angle), true) = (turn.to_axis_angle(), room > 0.0) {
                pose.turn(
                    layout,
                    joint,
                    Quat::from_axis_angle(axis, limit * (angle / room).min(1.0)),
                );
            }
        }
        Some(())
    }
}
