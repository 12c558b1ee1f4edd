//! A controller's IK chains, whatever solves them.

use arrayvec::ArrayVec;

use super::{Gaze, IkTarget, Limb, LongChain, orient};
use crate::{
    Name,
    asset::Layout,
    limits,
    math::{Mat4, Quat, Vec3},
    pose::Pose,
};

/// A named IK chain of a controller.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Chain {
    pub name: Name,
    pub solver: Solver,
    /// Its target while the host gives none.
    pub hold: Option<Hold>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Solver {
    TwoBone(Limb),
    LookAt(Gaze),
    Long(LongChain),
}

/// A target that moves with another joint.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hold {
    pub joint: usize,
    /// In that joint's space. With none, the chain's tip stays as the clips have it there.
    pub grip: Option<(Vec3, Option<Quat>)>,
}

impl Chain {
    /// The last joint. The solver reads it and its ancestors, and no others.
    pub(crate) fn tip(&self) -> usize {
        match &self.solver {
            Solver::TwoBone(limb) => limb.joints[2],
            Solver::LookAt(gaze) => gaze.eye(),
            Solver::Long(chain) => chain.joints[chain.joints.len() - 1].0,
        }
    }

    /// The first joint. The solver moves it and what is below it, and no others.
    pub(crate) fn base(&self) -> usize {
        match &self.solver {
            Solver::TwoBone(limb) => limb.joints[0],
            Solver::LookAt(gaze) => gaze.joints[0].0,
            Solver::Long(chain) => chain.joints[0].0,
        }
    }

    /// The target that it holds to, in the space of the joint that it holds.
    pub(crate) fn grip(&self, layout: &Layout, animated: &Pose) -> Option<IkTarget> {
        let Hold { joint, grip } = self.hold?;
        if let Some((position, rotation)) = grip {
            return Some(IkTarget { rotation, ..IkTarget::new(position, 1.0) });
        }
        let into: Mat4 = animated.model_matrix(layout, Some(joint)).inverse()?;
        let tip = (into * animated.model_matrix(layout, Some(self.tip()))).to_transform();
        Some(IkTarget::new(tip.translation, 1.0).with_rotation(tip.rotation))
    }

    /// Solves the chain for a model-space target. One that has no length, or no size, stays as it is.
    pub(crate) fn solve(&self, layout: &Layout, pose: &mut Pose, target: &IkTarget) {
        let &IkTarget { position, weight, pole, rotation, .. } = target;
        let finish = |pose: &mut Pose| {
            rotation.into_iter().for_each(|rotation| orient(layout, pose, self.tip(), rotation));
        };
        match &self.solver {
            Solver::TwoBone(limb) => weighted(layout, pose, limb.joints, weight, |pose| {
                limb.place(layout, pose).reach(layout, pose, position, pole);
                finish(pose);
            }),
            Solver::Long(chain) => {
                weighted(layout, pose, chain.joints.iter().map(|it| it.0), weight, |pose| {
                    chain.reach(layout, pose, position, pole);
                    finish(pose);
                })
            }
            Solver::LookAt(gaze) => _ = gaze.aim(layout, pose, position, weight),
        }
    }
}

/// Keeps `weight` of the turns that `solve` gives to these joints.
fn weighted(
    layout: &Layout,
    pose: &mut Pose,
    joints: impl IntoIterator<Item = usize>,
    weight: f32,
    solve: impl FnOnce(&mut Pose),
) {
    if weight >= 1.0 {
        return solve(pose);
    }
    let mut before = ArrayVec::<_, { limits::JOINTS_PER_LONG_CHAIN }>::new();
    before.extend(joints.into_iter().map(|joint| (joint, pose.rotation(layout, joint))));
    solve(pose);
    for &(joint, rotation) in &before {
        pose.set_rotation(layout, joint, rotation.slerp(pose.rotation(layout, joint), weight));
    }
}
