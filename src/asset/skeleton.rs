//! The hierarchy that poses move.

use crate::{
    Name, Result,
    error::ensure,
    limits,
    math::{Mat4, Transform},
};

/// One node of a skeleton.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Joint {
    /// The name in the file, or `#<node index>` where that is missing or not unique.
    pub name: Name,
    /// The parent's index, which is lower than this joint's.
    pub parent: Option<usize>,
    /// The transform from the parent where no clip animates it.
    pub rest: Transform,
}

/// One morph weight that a pose carries.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MorphTarget {
    /// The joint that holds the mesh.
    pub joint: usize,
    /// The name in the file, or the target's index within its mesh.
    pub name: Name,
    /// The weight where no clip animates it.
    pub rest: f32,
}

/// Joints, parents first, and morph targets.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Skeleton {
    joints: Vec<Joint>,
    morph_targets: Vec<MorphTarget>,
}

impl Skeleton {
    /// Makes a skeleton. Each joint must come after its parent.
    pub(crate) fn new(joints: Vec<Joint>, morph_targets: Vec<MorphTarget>) -> Result<Self> {
        let (count, most) = (joints.len(), limits::JOINTS);
        ensure!(count <= most, LimitExceeded, "there are {count} joints; the limit is {most}");
        for (index, Joint { name, parent, rest }) in joints.iter().enumerate() {
            let ordered = parent.is_none_or(|parent| parent < index);
            ensure!(ordered, InvalidArgument, "joint `{name}` does not come after its parent");
            let finite = rest.to_matrix().0.iter().all(|number| number.is_finite());
            ensure!(finite, InvalidArgument, "joint `{name}` has a NaN or infinite transform");
        }
        for MorphTarget { joint, name, rest } in &morph_targets {
            let valid = *joint < count && rest.is_finite();
            ensure!(valid, InvalidArgument, "morph target `{name}` has a bad joint or weight");
        }
        Ok(Self { joints, morph_targets })
    }

    /// The joints, in the order of a pose.
    pub fn joints(&self) -> &[Joint] {
        &self.joints
    }

    /// The morph targets, in the order of a pose's weights.
    pub fn morph_targets(&self) -> &[MorphTarget] {
        &self.morph_targets
    }

    /// Each joint's model-space matrix at rest.
    pub fn rest_matrices(&self) -> Vec<Mat4> {
        let mut matrices: Vec<Mat4> = Vec::with_capacity(self.joints.len());
        for joint in &self.joints {
            let local = joint.rest.to_matrix();
            matrices.push(joint.parent.map_or(local, |parent| matrices[parent] * local));
        }
        matrices
    }
}
