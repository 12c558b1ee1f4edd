//! Mixing a pose with the one that something else, such as a cutscene, gives the same skeleton.

use godot::prelude::*;
use kineo::math::Transform;

use super::bones::Bones;
use crate::convert;

/// For each joint and part: the other's value, and the mix that was left there.
#[derive(Default)]
pub struct Fade(Vec<Option<[[[f32; 4]; 2]; 3]>>);

impl Fade {
    pub fn mix(
        &mut self,
        bones: &Bones,
        (joint, bone): (usize, i32),
        ours: &Transform,
        influence: f32,
    ) {
        self.0.resize(self.0.len().max(joint + 1), None);
        let parts = self.0[joint].get_or_insert([[[f32::NAN; 4]; 2]; 3]);
        for (part, [theirs, left]) in parts.iter_mut().enumerate() {
            // A part that is as it was left has had no other writer, or a mix would feed on itself.
            let now = bones.get(bone, part);
            if now != *left {
                *theirs = now;
            }
            *left = if part == 1 {
                let [x, y, z, w] = *theirs;
                let (from, to) = (Quaternion::new(x, y, z, w), convert::quaternion(ours.rotation));
                convert::quat(from.normalized().slerp(to.normalized(), influence)).to_array()
            } else {
                let [x, y, z] = if part == 0 { ours.translation } else { ours.scale }.to_array();
                Vector4::from_array(*theirs).lerp(Vector4::new(x, y, z, 0.0), influence).to_array()
            };
            bones.set(bone, part, *left);
        }
    }
}
