//! Changes to an animated pose: joint overrides, foot planting and IK, in that order.

mod feet;
mod look_at;
mod overrides;
mod two_bone;

pub use feet::Ground;
pub(crate) use feet::{Feet, Footing, Leg};
pub(crate) use look_at::Gaze;
pub(crate) use overrides::override_joints;
pub use overrides::{JointOverride, OverrideMode};
pub(crate) use two_bone::Limb;

use crate::{
    Name, Result,
    asset::Layout,
    error::ensure,
    math::{Quat, Vec3},
    pose::Pose,
};

/// The furthest that a point may be from the model, in metres. Past it squares would overflow.
const FURTHEST: f32 = 1e9;

/// What an IK chain reaches for or looks at, in model space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct IkTarget {
    /// The point.
    pub position: Vec3,
    /// From 0, which leaves the animated pose, to 1.
    pub weight: f32,
    /// For a two-bone chain, a point that the elbow or knee turns towards.
    pub pole: Option<Vec3>,
    /// For a two-bone chain, the rotation that the last joint takes.
    pub rotation: Option<Quat>,
}

impl IkTarget {
    /// A target with no pole and no rotation.
    pub const fn new(position: Vec3, weight: f32) -> Self {
        Self { position, weight, pole: None, rotation: None }
    }

    /// The same target with a pole.
    #[must_use]
    pub const fn with_pole(self, pole: Vec3) -> Self {
        Self { pole: Some(pole), ..self }
    }

    /// The same target with a rotation.
    #[must_use]
    pub const fn with_rotation(self, rotation: Quat) -> Self {
        Self { rotation: Some(rotation), ..self }
    }

    #[inline]
    pub(crate) fn checked(self) -> Result<Self> {
        check_weight(self.weight)?;
        check_point("the target's position", self.position)?;
        check_point("the pole", self.pole.unwrap_or_default())?;
        Ok(Self { rotation: self.rotation.map(unit_rotation).transpose()?, ..self })
    }
}

fn check_weight(weight: f32) -> Result<()> {
    ensure!((0.0..=1.0).contains(&weight), InvalidArgument, "the weight is {weight}, not 0 to 1");
    Ok(())
}

#[inline]
fn check_point(what: &str, point: Vec3) -> Result<()> {
    let near = point.to_array().iter().all(|axis| axis.abs() <= FURTHEST);
    ensure!(near, InvalidArgument, "{what} is NaN, infinite or beyond {FURTHEST:e}");
    Ok(())
}

fn unit_rotation(rotation: Quat) -> Result<Quat> {
    let valid = (1e-12..1e12).contains(&rotation.dot(rotation));
    ensure!(valid, InvalidArgument, "the rotation is zero, NaN or infinite");
    Ok(rotation.normalized())
}

/// A named IK chain of a controller.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Chain {
    pub name: Name,
    pub solver: Solver,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Solver {
    TwoBone(Limb),
    LookAt(Gaze),
}

impl Chain {
    /// The last joint. The solver reads it and its ancestors, and no others.
    pub(crate) fn tip(&self) -> usize {
        match &self.solver {
            Solver::TwoBone(limb) => limb.joints[2],
            Solver::LookAt(gaze) => gaze.joints[gaze.joints.len() - 1].0,
        }
    }

    /// The first joint. The solver moves it and what is below it, and no others.
    pub(crate) fn base(&self) -> usize {
        match &self.solver {
            Solver::TwoBone(limb) => limb.joints[0],
            Solver::LookAt(gaze) => gaze.joints[0].0,
        }
    }

    /// Solves the chain. One that has no length, or no size, stays as it is.
    pub(crate) fn solve(&self, layout: &Layout, pose: &mut Pose, target: &IkTarget) {
        match &self.solver {
            Solver::TwoBone(limb) => weighted(layout, pose, limb.joints, target.weight, |pose| {
                limb.place(layout, pose).reach(layout, pose, target.position, target.pole);
                if let Some(rotation) = target.rotation {
                    orient(layout, pose, limb.joints[2], rotation);
                }
            }),
            Solver::LookAt(gaze) => _ = gaze.aim(layout, pose, target.position, target.weight),
        }
    }
}

/// Keeps `weight` of the turns that `solve` gives to these joints.
fn weighted(
    layout: &Layout,
    pose: &mut Pose,
    joints: [usize; 3],
    weight: f32,
    solve: impl FnOnce(&mut Pose),
) {
    if weight >= 1.0 {
        return solve(pose);
    }
    let before = joints.map(|joint| (joint, pose.rotation(layout, joint)));
    solve(pose);
    for (joint, rotation) in before {
        pose.set_rotation(layout, joint, rotation.slerp(pose.rotation(layout, joint), weight));
    }
}

/// Gives a joint a model-space rotation.
fn orient(layout: &Layout, pose: &mut Pose, joint: usize, rotation: Quat) {
    let parent = pose.model_matrix(layout, layout.parent(joint));
    let current = (parent * pose.transform(layout, joint).to_matrix()).to_transform().rotation;
    if let Some(to_parent) = parent.inverse() {
        pose.turn(layout, joint, (rotation * current.inverse()).seen_through(&to_parent));
    }
}
