//! What a controller says of its joints. It is baked by joint, and not as the kernel lays it out.

use crate::{
    Result,
    asset::{ClipDefaults, RootAxes},
    bake::{
        Reader, Writer,
        reader::damaged,
        wire::{Wire, choice, record},
    },
    pose::{Lod, Mask},
    rig::{Chain, Feet, Gaze, Leg, Limb, Solver},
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
});

choice!(Solver {
    0 => TwoBone(limb),
    1 => LookAt(gaze),
});

record!(Limb {
    1 => joints,
    2 => soft = 0.0,
});

record!(Gaze {
    1 => joints,
    2 => forward,
});

record!(Feet {
    1 => pelvis,
    2 => legs,
    3 => damp,
    4 => max_step,
    5 => max_slope,
});

record!(Leg {
    1 => name,
    2 => limb,
    3 => ankle_height,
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
}

record!(BakedLod {
    1 => resting,
    2 => ik,
});

impl Wire for Lod {
    fn write(&self, to: &mut Writer) {
        let resting = to.layout.as_ref().map(|layout| self.resting(layout)).unwrap_or_default();
        BakedLod { resting, ik: self.ik }.write(to);
    }

    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let (BakedLod { resting, ik }, layout) = (Wire::read(from)?, from.layout()?);
        if resting.len() != layout.slots.len() {
            return Err(damaged("a level of detail is for another skeleton"));
        }
        let joints = Vec::from_iter((0..resting.len()).filter(|&joint| resting[joint]));
        from.spend(2 * size_of_val(&*joints))?;
        Ok(Self::new(&layout, &joints, ik))
    }
}
