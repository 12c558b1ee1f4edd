//! Fitting the legs to a speed and a direction that no clip has.

use std::f32::consts::PI;

use super::{Feet, level, shift_in_model, smooth, turn_in_model, within, yaw};
use crate::{asset::Layout, math::Vec3, pose::Pose};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stride {
    /// The least and the most that a stride is multiplied by.
    pub scales: [f32; 2],
    /// The most radians that the legs turn.
    pub max_turn: f32,
    /// Joints below the pelvis that share the turn back.
    pub spine: Vec<usize>,
}

impl Stride {
    /// Makes legs that are `animated` to go at one velocity go at the `real` one.
    pub(crate) fn apply(
        &self,
        (feet, layout, pose): (&Feet, &Layout, &mut Pose),
        [animated, real]: [Vec3; 2],
        weight: f32,
    ) -> Option<()> {
        let [hip, _, ankle] = feet.legs[0].limb.joints.map(|it| layout.rest_matrices[it]);
        let length = (ankle.translation() - hip.translation()).length();
        // What hardly moves has no direction to speak of.
        let moving = |velocity: Vec3| smooth((velocity.length() / length - 0.02) / 0.15);
        let (way, weight) = (animated.normalized()?, weight * moving(animated));
        let (speed, turn) = (real.length(), libm::atan2f(way.cross(real).y, way.dot(real)));
        (weight > 0.0 && speed.is_finite()).then_some(())?;
        // Straight back is as far to the left as to the right, so the turn fades there.
        let share =
            weight * moving(real) * smooth((PI - turn.abs()) / (PI - self.max_turn).min(1.0));
        let turn = within(turn, self.max_turn) * share;
        let scale = (speed / animated.length()).min(self.scales[1]).max(self.scales[0]);
        let (swivel, stretch) = (yaw(turn), (scale - 1.0) * weight);
        if turn != 0.0 {
            let pelvis = level(pose.model_matrix(layout, Some(feet.pelvis)).translation());
            shift_in_model(layout, pose, feet.pelvis, swivel * pelvis - pelvis);
            turn_in_model(layout, pose, feet.pelvis, swivel);
            for &joint in &self.spine {
                turn_in_model(layout, pose, joint, yaw(-turn / self.spine.len() as f32));
            }
        }
        let (way, mut stands) = (swivel * way, feet.stands((layout, pose), None, 0.0));
        for (leg, stand) in feet.legs.iter().zip(&mut stands) {
            let home = swivel * layout.rest_matrices[leg.limb.joints[0]].translation();
            stand.goal = stand.goal + way * ((stand.goal - home).dot(way) * stretch);
        }
        stands.iter().all(|it| it.length.is_finite() && it.goal.is_finite()).then_some(())?;
        let sag = stands.iter().map(|stand| stand.sag(stand.hip)).fold(0.0, f32::max);
        shift_in_model(layout, pose, feet.pelvis, Vec3::Y * -sag);
        feet.reach(layout, pose, &stands);
        Some(())
    }
}
