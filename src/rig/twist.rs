//! Spreading a wrist's or a shoulder's twist along its limb.

use super::{angle_about, rest_rotation, rotation_within};
use crate::{
    asset::Layout,
    math::{Quat, Vec3},
    pose::Pose,
};

/// Joints that rest but for a share of another's twist.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Twist {
    pub from: usize,
    /// The ancestor within which its twist is measured. Only joints that share it lie between.
    pub base: Option<usize>,
    /// The limb's axis, in the space of `base`.
    pub axis: Vec3,
    /// Each with the limb's axis in its own space, and its share beyond that of those above it.
    pub joints: Vec<(usize, Vec3, f32)>,
}

impl Twist {
    /// Gives nothing if the rest pose shows no axis.
    pub(crate) fn new(layout: &Layout, from: usize, shares: &[(usize, f32)]) -> Option<Self> {
        let share_of = |joint| shares.iter().find(|it| it.0 == joint).map(|it| it.1);
        let base = layout.ancestors(from).find(|&joint| share_of(joint).is_none());
        let place = |joint: usize| layout.rest_matrices[joint].translation();
        // A shoulder twists about the bone after it, and a wrist about the one before.
        let way = match shares.iter().all(|it| layout.is_below(it.0, from)) {
            true => {
                let below = layout.skeleton().below(Some(from));
                let children = below.filter(|&it| layout.parent(it) == Some(from));
                let bones = children.map(|child| place(child) - place(from));
                bones.max_by(|a, b| a.length().total_cmp(&b.length()))?
            }
            false => place(from) - place(base?),
        };
        let axis_in = |joint: Option<usize>| {
            let matrix = joint.map(|joint| layout.rest_matrices[joint]).unwrap_or_default();
            let mirror = 1.0_f32.copysign(matrix.determinant());
            (matrix.inverse()?.transform_vector(way) * mirror).normalized()
        };
        let joints = shares.iter().map(|&(joint, share)| {
            let inherited = layout.ancestors(joint).take_while(|&it| it != from).find_map(share_of);
            Some((joint, axis_in(Some(joint))?, share - inherited.unwrap_or(0.0)))
        });
        Some(Self { from, base, axis: axis_in(base)?, joints: joints.collect::<Option<_>>()? })
    }

    pub(crate) fn apply(&self, layout: &Layout, pose: &mut Pose, weight: f32) {
        let posed = |pose: &Pose, joint| {
            rotation_within(layout, (joint, self.base), |it| pose.rotation(layout, it))
        };
        let rest = |joint| rest_rotation(layout, joint);
        let shown = posed(pose, Some(self.from));
        let turn = shown * rotation_within(layout, (Some(self.from), self.base), rest).inverse();
        let angle = angle_about(self.axis, turn);
        for &(joint, axis, share) in &self.joints {
            let twisted = rest(joint) * Quat::from_axis_angle(axis, angle * share);
            pose.set_rotation(layout, joint, pose.rotation(layout, joint).slerp(twisted, weight));
        }
        // Joints that lie between the elbow and the wrist must not take the hand with them.
        let parent = layout.parent(self.from);
        if parent != self.base {
            let rotation = (posed(pose, parent).inverse() * shown).normalized();
            pose.set_rotation(layout, self.from, rotation);
        }
    }
}
