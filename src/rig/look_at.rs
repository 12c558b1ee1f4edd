//! Facing a point with a chain such as spine, neck and head.

use arrayvec::ArrayVec;

use crate::{
    asset::Layout,
    limits,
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
    /// Turns the joints `weight` of the way towards a model-space target.
    pub(super) fn aim(
        &self,
        layout: &Layout,
        pose: &mut Pose,
        target: Vec3,
        weight: f32,
    ) -> Option<()> {
        let (_, before) = self.sight(layout, pose)?;
        let up = self.level(layout, pose, before)?;
        let animated: ArrayVec<_, { limits::JOINTS_PER_CHAIN }> =
            self.joints.iter().map(|&(joint, _)| (joint, pose.rotation(layout, joint))).collect();
        self.turn(layout, pose, up, |eye| target - eye)?;
        if weight < 1.0 {
            // Blending the joints' rotations instead would roll the head.
            let part =
                Swivel::between(before, self.sight(layout, pose)?.1, up)?.part(weight) * before;
            animated
                .iter()
                .for_each(|&(joint, rotation)| pose.set_rotation(layout, joint, rotation));
            self.turn(layout, pose, up, |_| part)?;
        }
        Some(())
    }

    /// Each joint takes a part of what is left of the turn in proportion to its limit, so that all
    /// reach their limits together. `way` gives the wanted direction from where the eye is.
    fn turn(
        &self,
        layout: &Layout,
        pose: &mut Pose,
        up: Vec3,
        way: impl Fn(Vec3) -> Vec3,
    ) -> Option<()> {
        for (index, &(joint, limit)) in self.joints.iter().enumerate() {
            let (eye, facing) = self.sight(layout, pose)?;
            let swivel = Swivel::between(facing, way(eye).normalized()?, up)?;
            let room: f32 = self.joints[index..].iter().map(|&(_, limit)| limit).sum();
            let share = limit / room.max(libm::hypotf(swivel.yaw, swivel.pitch)).max(1e-9);
            let to_parent = pose.model_matrix(layout, layout.parent(joint)).inverse()?;
            pose.turn(layout, joint, swivel.part(share).seen_through(&to_parent));
        }
        Some(())
    }

    /// Where the last joint is, and the way that it looks.
    fn sight(&self, layout: &Layout, pose: &Pose) -> Option<(Vec3, Vec3)> {
        let eye = pose.model_matrix(layout, Some(self.joints.last()?.0));
        Some((eye.translation(), eye.transform_vector(self.forward).normalized()?))
    }

    /// The axis to turn about: the model's up, or for a head that lies down or tumbles its own.
    fn level(&self, layout: &Layout, pose: &Pose, facing: Vec3) -> Option<Vec3> {
        let eye = self.joints.last()?.0;
        let rest = |joint: usize| layout.skeleton().joints()[joint].rest.to_matrix();
        let at_rest = layout.ancestors(eye).fold(rest(eye), |below, joint| rest(joint) * below);
        let ahead = at_rest.transform_vector(self.forward).normalized()?;
        let crown = if ahead.y.abs() > 0.99 { Vec3::Z } else { Vec3::Y };
        let crown =
            (pose.model_matrix(layout, Some(eye)) * at_rest.inverse()?).transform_vector(crown);
        let crown = (crown - facing * crown.dot(facing)).normalized()?;
        // From a tilt of 80 degrees to one of 50.
        let upright = ((crown.y - 0.17) / 0.47).clamp(0.0, 1.0);
        crown.lerp(Vec3::Y, upright * upright * (3.0 - 2.0 * upright)).normalized()
    }
}

/// A turn about an upright axis and a nod, which together bring no roll.
struct Swivel {
    up: Vec3,
    side: Vec3,
    yaw: f32,
    pitch: f32,
}

impl Swivel {
    /// Between two unit vectors.
    fn between(from: Vec3, to: Vec3, up: Vec3) -> Option<Self> {
        let side = from.cross(up).normalized()?;
        let ahead = up.cross(side);
        let height =
            |way: Vec3| libm::atan2f(way.dot(up), libm::hypotf(way.dot(side), way.dot(ahead)));
        let yaw = libm::atan2f(-to.dot(side), to.dot(ahead));
        Some(Self { up, side, yaw, pitch: height(to) - height(from) })
    }

    fn part(&self, share: f32) -> Quat {
        Quat::from_axis_angle(self.up, self.yaw * share)
            * Quat::from_axis_angle(self.side, self.pitch * share)
    }
}
