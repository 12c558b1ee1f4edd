//! Putting the swings on a pose.

use super::{Tails, plan::Plan};
use crate::{
    asset::set_lane,
    math::{
        Quat, Quats,
        simd::{Kernel, LANES, Lanes},
    },
    pose::Pose,
};

/// Turns each joint that is wanted by `weight` of its swing.
pub(super) struct Show<'a, F> {
    pub plan: &'a Plan,
    pub tails: &'a [Tails],
    pub weight: f32,
    pub wants: F,
    pub pose: &'a mut Pose,
}

impl<F: Fn(usize) -> bool> Kernel for Show<'_, F> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        for (level, tails) in self.plan.levels.iter().zip(self.tails) {
            let (mut swing, mut lanes) = (tails.swing, 0);
            for (lane, &joint) in (0..LANES).zip(&level.bunch.joints) {
                lanes |= u8::from((self.wants)(joint)) << lane;
            }
            if self.weight < 1.0 {
                for lane in 0..level.bunch.joints.len() {
                    let whole = Quat::from(swing.map(|row| row.0[lane]));
                    set_lane(&mut swing, lane, Quat::IDENTITY.slerp(whole, self.weight).to_array());
                }
            }
            let animated = Quats::<L>::load(&self.pose.rotations_of(&level.bunch));
            let turned = (Quats::load(&swing) * animated).to_rows();
            self.pose.set_rotations_of(&level.bunch, lanes, &turned);
        }
    }
}
