//! A joint that follows another in part, as a shoulder plate follows the arm.

use crate::{asset::Layout, math::Mat4, pose::Pose};

/// At full weight, `joint` turns and moves from rest as if it were fixed to `from`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Copying {
    pub joint: usize,
    pub from: usize,
    /// Whether it moves as well as turns.
    pub moves: bool,
}

impl Copying {
    pub(crate) fn apply(&self, layout: &Layout, pose: &mut Pose, weight: f32) -> Option<()> {
        let rest = &layout.rest_matrices;
        let grip: Mat4 = rest[self.from].inverse()? * rest[self.joint];
        let to_parent = pose.model_matrix(layout, layout.parent(self.joint)).inverse()?;
        let mut local = pose.transform(layout, self.joint);
        let fixed = to_parent * pose.model_matrix(layout, Some(self.from)) * grip;
        let [now, wanted] = [local.to_matrix(), fixed].map(|matrix| matrix.to_transform());
        wanted.translation.is_finite().then_some(())?;
        let turned = wanted.rotation * now.rotation.inverse() * local.rotation;
        local.rotation = local.rotation.slerp(turned, weight);
        if self.moves {
            local.translation = local.translation.lerp(wanted.translation, weight);
        }
        pose.set_transform(layout, self.joint, local);
        Some(())
    }
}
