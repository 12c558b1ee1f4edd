//! What a controller says of its joints. It is baked by joint, and not as the kernel lays it out.

use crate::{
    Result,
    asset::{ClipDefaults, Collider, RootAxes, Shape, SpringJoint, Springs},
    bake::{
        Reader, Writer,
        reader::damaged,
        wire::{Wire, choice, record},
    },
    math::Vec3,
    pose::{Lod, Mask},
    program::{Node, NodeKind, Rig, SpringsNode},
    rig::{
        Chain, Copying, Feet, Gaze, Hold, JointLimit, Leg, Limb, LongChain, ModelLayer, Sight,
        Solver, Stride, Twist,
    },
};

record!(ClipDefaults {
    1 => root_motion = None,
    2 => feet = Vec::new(),
    20 => footsteps = false,
});

record!(RootAxes {
    1 => x,
    2 => y,
    3 => z,
    4 => yaw,
});

record!(Chain {
    1 => name,
    2 => solver,
    30 => hold = None,
});

choice!(Solver {
    0 => TwoBone(limb),
    1 => LookAt(gaze),
    2 => Long(chain),
});

record!(Limb {
    1 => joints,
    2 => soft = 0.0,
    30 => bend = Vec3::ZERO,
});

record!(Gaze {
    1 => joints,
    2 => forward,
    30 => sight = None,
});

record!(Feet {
    1 => pelvis,
    2 => legs,
    3 => damp,
    4 => max_step,
    5 => max_slope,
    30 => lock = false,
    31 => tilt = Vec3::ZERO,
});

record!(Leg {
    1 => name,
    2 => limb,
    3 => ankle_height,
    30 => toe = None,
});

record!(Hold {
    1 => joint,
    2 => grip = None,
});

record!(Sight {
    1 => joint,
    2 => offset,
});

record!(LongChain {
    1 => joints,
    2 => soft = 0.0,
    3 => bow,
});

choice!(JointLimit {
    0 => Free,
    1 => Cone(angle),
    2 => Hinge(axis, range),
});

record!(Rig {
    1 => nodes,
    2 => curves = Vec::new(),
    3 => model_layers = Vec::new(),
});

record!(Node {
    1 => kind,
    2 => weight = None,
    3 => levels,
});

choice!(NodeKind {
    0 => Overrides,
    1 => Stride(stride, velocity),
    2 => Planting,
    3 => Ik(index),
    4 => Ragdoll,
    5 => Twist(twist),
    6 => Copy(copy),
    7 => Springs(springs),
});

record!(ModelLayer {
    1 => layer,
    2 => pivots,
});

record!(Stride {
    1 => scales,
    2 => max_turn,
    3 => spine,
});

record!(Twist {
    1 => from,
    2 => base,
    3 => axis,
    4 => joints,
});

record!(Copying {
    1 => joint,
    2 => from,
    3 => moves = false,
});

record!(SpringsNode {
    1 => springs,
    2 => step,
    _ => plan,
});

record!(Springs {
    1 => joints = Vec::new(),
    2 => colliders = Vec::new(),
    3 => sets = Vec::new(),
});

record!(SpringJoint {
    1 => joint,
    2 => tail,
    3 => stiffness,
    4 => drag,
    5 => gravity = Vec3::ZERO,
    6 => wind = 1.0,
    7 => radius = 0.0,
    8 => max_angle = std::f32::consts::PI,
    9 => center = None,
    10 => colliders,
});

record!(Collider {
    1 => joint,
    2 => shape,
    3 => ends,
    4 => radius,
});

choice!(Shape {
    0 => Capsule,
    1 => Hollow,
    2 => Plane,
});

struct BakedMask {
    joints: Vec<f32>,
    morphs: Vec<f32>,
}

record!(BakedMask {
    1 => joints,
    2 => morphs = Vec::new(),
});

impl Wire for Mask {
    fn write(&self, to: &mut Writer) {
        let (joints, morphs) = to.layout.as_ref().map(|it| self.weights(it)).unwrap_or_default();
        BakedMask { joints, morphs }.write(to);
    }

    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let (BakedMask { joints, morphs }, layout) = (Wire::read(from)?, from.layout()?);
        let skeleton = layout.skeleton();
        if [joints.len(), morphs.len()] != [skeleton.joints().len(), skeleton.morph_targets().len()]
        {
            return Err(damaged("a mask is for another skeleton"));
        }
        from.spend(size_of_val(&*layout.rest_linear))?;
        Ok(Self::new(&layout, &joints, &morphs))
    }
}

struct BakedLod {
    /// For each joint, whether it stays at rest.
    resting: Vec<bool>,
    ik: bool,
    every: u8,
}

record!(BakedLod {
    1 => resting,
    2 => ik,
    3 => every = 1,
});

impl Wire for Lod {
    fn write(&self, to: &mut Writer) {
        let resting = to.layout.as_ref().map(|layout| self.resting(layout)).unwrap_or_default();
        BakedLod { resting, ik: self.ik, every: self.every }.write(to);
    }

    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let (BakedLod { resting, ik, every }, layout) = (Wire::read(from)?, from.layout()?);
        if resting.len() != layout.slots.len() {
            return Err(damaged("a level of detail is for another skeleton"));
        }
        let joints = Vec::from_iter((0..resting.len()).filter(|&joint| resting[joint]));
        from.spend(2 * size_of_val(&*joints))?;
        Ok(Self::new(&layout, &joints, ik).posed_every(every))
    }
}
