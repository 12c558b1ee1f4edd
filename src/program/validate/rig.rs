//! IK chains, legs and the rig's nodes.

use std::f32::consts::PI;

use super::{Validator, require};
use crate::{
    Result, limits,
    math::Vec3,
    program::{NodeKind, ParameterKind, Program, Rig, Sensed, Sensor, check_range},
    rig::{Chain, Feet, Hold, JointLimit, Limb, Solver},
    time::SECOND,
};

fn check_vector(vector: Vec3) -> Result<()> {
    check_range("the length of one of the rig's vectors", vector.length(), 1e12)
}

impl Validator<'_> {
    pub(super) fn rig(&self) -> Result<()> {
        let Program { ik, feet, rig, .. } = self.program;
        self.distinct("IK chains", limits::IK_CHAINS, ik.iter().map(|chain| chain.name))?;
        ik.iter().try_for_each(|chain| self.chain(chain))?;
        feet.iter().try_for_each(|feet| self.feet(feet))?;
        let Some(rig) = rig else { return Ok(()) };
        require!(rig.curves.len() <= limits::SENSORS, "the rig reads too many properties");
        let mut slots = self.slots.clone();
        for (index, Sensor { subject, parameter }) in rig.curves.iter().enumerate() {
            let is_sound = matches!(subject, Sensed::Property(_))
                && parameter.slot == self.program.curve_slot(index)
                && !matches!(parameter.kind, ParameterKind::Vec2 | ParameterKind::Trigger)
                && parameter.default.is_finite();
            require!(is_sound, "the rig's curve {index} is unsound");
            slots.insert(parameter.slot, parameter);
        }
        Validator { program: self.program, slots }.nodes(rig)
    }

    fn limb(&self, limb: &Limb) -> Result<()> {
        self.descending(&limb.joints)?;
        check_vector(limb.bend)?;
        check_range("a limb's softness", limb.soft, 1.0)
    }

    fn chain(&self, Chain { solver, hold, .. }: &Chain) -> Result<()> {
        if let Some(Hold { joint, grip }) = *hold {
            self.joint(joint)?;
            let (position, rotation) = grip.unwrap_or_default();
            check_vector(position)?;
            let rotation = rotation.unwrap_or_default();
            check_range("a target's rotation", rotation.dot(rotation), 1.001)?;
        }
        match solver {
            Solver::TwoBone(limb) => self.limb(limb),
            Solver::LookAt(gaze) => {
                let (joints, angles): (Vec<_>, Vec<_>) = gaze.joints.iter().copied().unzip();
                let is_chain = (1..=limits::JOINTS_PER_CHAIN).contains(&joints.len());
                require!(is_chain, "a look-at has {} joints", joints.len());
                self.descending(&joints)?;
                if let Some(sight) = gaze.sight {
                    let mut ends = vec![joints[joints.len() - 1], sight.joint];
                    ends.dedup();
                    self.descending(&ends)?;
                    check_vector(sight.offset)?;
                }
                let most = 180.0_f32.to_radians();
                angles.into_iter().try_for_each(|it| check_range("a look-at's limit", it, most))
            }
            Solver::Long(chain) => {
                let (joints, rooms): (Vec<_>, Vec<_>) = chain.joints.iter().copied().unzip();
                let is_chain = (2..=limits::JOINTS_PER_LONG_CHAIN).contains(&joints.len());
                require!(is_chain, "a chain has {} joints", joints.len());
                self.descending(&joints)?;
                check_vector(chain.bow)?;
                check_range("a chain's softness", chain.soft, 1.0)?;
                rooms.into_iter().try_for_each(|limit| match limit {
                    JointLimit::Free => Ok(()),
                    JointLimit::Cone(angle) => check_range("a cone's angle", angle, 2.0 * PI),
                    JointLimit::Hinge(axis, [least, most]) => {
                        check_vector(axis)?;
                        check_range("a hinge's angle", least.abs(), 2.0 * PI)?;
                        check_range("a hinge's range", most - least, 4.0 * PI)
                    }
                })
            }
        }
    }

    fn feet(&self, feet: &Feet) -> Result<()> {
        self.distinct("legs", limits::LEGS, feet.legs.iter().map(|leg| leg.name))?;
        require!(!feet.legs.is_empty(), "there are no legs to plant");
        for leg in &feet.legs {
            let joints = [feet.pelvis].into_iter().chain(leg.limb.joints).chain(leg.toe);
            self.descending(&Vec::from_iter(joints))?;
            self.limb(&leg.limb)?;
        }
        for number in [feet.damp, feet.max_step, feet.max_slope] {
            check_range("a setting of foot planting", number, f32::INFINITY)?;
        }
        check_range("the body's tilt", feet.tilt.length(), 1.001)
    }

    fn nodes(&self, rig: &Rig) -> Result<()> {
        let (layout, has_feet) = (self.layout()?, self.program.feet.is_some());
        let most = 5 + limits::IK_CHAINS + 2 * limits::FOLLOWERS;
        require!(rig.nodes.len() <= most, "the rig has {} nodes", rig.nodes.len());
        let springs = rig.nodes.iter().filter(|it| matches!(it.kind, NodeKind::Springs(_)));
        require!(springs.count() <= 1, "the rig has its springs twice");
        require!(rig.model_layers.len() <= limits::LAYERS, "too many layers are in model space");
        rig.model_layers.iter().flat_map(|it| &it.pivots).try_for_each(|&it| self.joint(it))?;
        for node in &rig.nodes {
            node.weight.iter().try_for_each(|weight| self.number(weight))?;
            match &node.kind {
                NodeKind::Overrides | NodeKind::Ragdoll => {}
                NodeKind::Planting => {
                    require!(has_feet, "there are no legs to plant");
                }
                NodeKind::Ik(index) => {
                    require!(*index < self.program.ik.len(), "there is no IK chain {index}");
                }
                NodeKind::Stride(stride, velocity) => {
                    require!(has_feet, "a stride has no legs");
                    require!(stride.spine.len() <= limits::JOINTS_PER_CHAIN, "a spine is too long");
                    self.descending(&stride.spine)?;
                    velocity.iter().try_for_each(|axis| self.number(axis))?;
                    stride.scales.iter().try_for_each(|&it| check_range("a stride", it, 10.0))?;
                    check_range("a stride's turn", stride.max_turn, PI)?;
                }
                NodeKind::Twist(twist) => {
                    self.descending(&Vec::from_iter(twist.base.into_iter().chain([twist.from])))?;
                    require!(twist.joints.len() <= limits::JOINTS_PER_CHAIN, "a twist is too long");
                    check_vector(twist.axis)?;
                    for &(joint, axis, share) in &twist.joints {
                        self.joint(joint)?;
                        check_vector(axis)?;
                        check_range("a share of a twist", share.abs(), 2.0)?;
                    }
                }
                NodeKind::Copy(copy) => {
                    [copy.joint, copy.from].into_iter().try_for_each(|it| self.joint(it))?
                }
                NodeKind::Springs(node) => {
                    let is_step = (SECOND / 1_000..=SECOND / 10).contains(&node.step);
                    require!(is_step && !node.springs.joints.is_empty(), "the springs are unsound");
                    node.springs.validate(layout.skeleton())?;
                }
            }
        }
        Ok(())
    }
}
