//! A script's inputs to the rig.

use std::collections::BTreeMap;

use kineo::{
    AnimatorMut, IkTarget, Name, RagdollJoint, Result,
    internals::ensure,
    math::{Quat, Vec3},
};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a target such as {\"position\": [0, 1, 0]}")]
pub(super) struct Target {
    position: [f32; 3],
    weight: Option<f32>,
    pole: Option<[f32; 3]>,
    rotation: Option<[f32; 4]>,
    joint: Option<String>,
    #[serde(default)]
    world: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "ground such as {\"point\": [0, 0.1, 0]}")]
pub(super) struct Ground {
    point: [f32; 3],
    normal: Option<[f32; 3]>,
    weight: Option<f32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a body such as {\"position\": [0, 0.2, 0]}")]
pub(super) struct Body {
    position: [f32; 3],
    rotation: Option<[f32; 4]>,
    weight: Option<f32>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object such as {\"fade\": 0.4}")]
pub(super) struct GetUp {
    pub floor: f32,
    pub fade: f64,
}

impl Target {
    pub fn apply(&self, chain: &str, animator: &mut AnimatorMut) -> Result<()> {
        let is_clear = !self.world || self.joint.is_none();
        ensure!(is_clear, InvalidArgument, "a target has `world` or `joint`, not both");
        let mut target = IkTarget::new(self.position.into(), self.weight.unwrap_or(1.0));
        (target.pole, target.rotation) = (self.pole.map(Into::into), self.rotation.map(Into::into));
        let target = match &self.joint {
            Some(joint) => target.relative_to(Name::intern(joint)?),
            None if self.world => target.in_world(),
            None => target,
        };
        animator.set_ik_target(Name::intern(chain)?, target)
    }
}

impl Ground {
    pub fn apply(&self, leg: &str, animator: &mut AnimatorMut) -> Result<()> {
        let (normal, weight) =
            (self.normal.map_or(Vec3::Y, Into::into), self.weight.unwrap_or(1.0));
        animator
            .set_ground(Name::intern(leg)?, kineo::Ground::new(self.point.into(), normal, weight))
    }
}

pub(super) fn set_ragdoll(
    bodies: &BTreeMap<String, Body>,
    animator: &mut AnimatorMut,
) -> Result<()> {
    let joints = bodies.iter().map(|(name, Body { position, rotation, weight })| {
        let joint = animator.as_ref().controller().find_joint(name)? as u32;
        let rotation = rotation.map_or(Quat::IDENTITY, Into::into);
        Ok(RagdollJoint::new(joint, (*position).into(), rotation, weight.unwrap_or(1.0)))
    });
    let joints = joints.collect::<Result<Vec<_>>>()?;
    animator.set_ragdoll(&joints)
}
