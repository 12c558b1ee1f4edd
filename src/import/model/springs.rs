//! Finishing a file's springs, once it has a skeleton.

use crate::{
    Result,
    asset::{Skeleton, Springs},
};

/// How far VRM 0.x puts a tail beyond a node that has no children, in metres.
const LAST_BONE: f32 = 0.07;

/// Moves springs from nodes to joints, and points each at its tip.
pub(super) fn finish(
    mut springs: Springs,
    tips: &[Option<usize>],
    joint_of: &[usize],
    skeleton: &Skeleton,
) -> Result<Springs> {
    if springs.joints.is_empty() {
        return Ok(springs);
    }
    springs.renumber(joint_of);
    let rest = skeleton.rest_matrices();
    let place = |joint: Option<usize>| joint.map(|it| rest[it].translation()).unwrap_or_default();
    for (spring, tip) in springs.joints.iter_mut().zip(tips) {
        let (head, parent) = (place(Some(spring.joint)), skeleton.joints()[spring.joint].parent);
        let bone = match tip {
            Some(tip) => place(Some(joint_of[*tip])) - head,
            None => (head - place(parent)).normalized().unwrap_or_default() * LAST_BONE,
        };
        spring.tail = rest[spring.joint].inverse().unwrap_or_default().transform_vector(bone);
    }
    springs.sort();
    springs.validate(skeleton).map(|()| springs)
}
