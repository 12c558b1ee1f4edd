//! Writing a pose to bones, nodes and blend shapes. Only what has changed is written.

use std::sync::Arc;

use godot::prelude::*;
use kineo::{Poses, asset::Skeleton, math::Transform};

use super::{
    bones::{PARTS, Skeleton3D},
    fade::Fade,
    matching::{JointTarget, Targets},
};
use crate::{convert, engine, node::Writes};

pub struct Model {
    targets: Targets,
    skeleton: Arc<Skeleton>,
    pose: Vec<Transform>,
    weights: Vec<f32>,
    /// What was written last. Nodes count as at rest until then, and bones as anywhere.
    shown: Vec<Transform>,
    shown_weights: Vec<f32>,
    is_first: bool,
    has_warned: bool,
    /// A bone that is being turned, and how it was left. Another rotation means that something else,
    /// such as a cutscene, has posed the skeleton.
    witness: Option<(i32, [f32; 4])>,
    bones: Option<Skeleton3D>,
    /// Whether `pose` has come from a batch, and is still to be shown.
    is_posed: bool,
    /// Present while its influence is neither whole nor nothing.
    fade: Option<Fade>,
}

impl Model {
    pub fn new(targets: Targets, skeleton: Arc<Skeleton>) -> Self {
        let pose = Vec::from_iter(skeleton.joints().iter().map(|joint| joint.rest));
        let weights = Vec::from_iter(skeleton.morph_targets().iter().map(|morph| morph.rest));
        Self {
            bones: targets.skeleton.as_ref().and_then(Skeleton3D::cast),
            targets,
            skeleton,
            shown: pose.clone(),
            shown_weights: weights.clone(),
            pose,
            weights,
            is_first: true,
            has_warned: false,
            witness: None,
            is_posed: false,
            fade: None,
        }
    }

    /// Whether the skeleton is still there.
    pub fn is_intact(&self) -> bool {
        self.targets.skeleton.iter().all(Gd::is_instance_valid)
    }

    pub fn skeleton(&self) -> Option<&Gd<Node>> {
        self.targets.skeleton.as_ref()
    }

    pub fn to_world(&self) -> Transform3D {
        match &self.targets.anchor {
            Some((node, offset)) if node.is_instance_valid() && node.is_inside_tree() => {
                node.get_global_transform() * *offset
            }
            _ => Transform3D::IDENTITY,
        }
    }

    /// The scene's units in one of the file's.
    pub fn import_scale(&self) -> f32 {
        self.targets.rests.import_scale
    }

    /// The joint that a bone stands for, and the bone's axes as seen from the joint's.
    pub fn joint_of(&self, bone: i32) -> Option<(usize, Quaternion)> {
        let joint = self.targets.joints.iter().position(|it| *it == JointTarget::Bone(bone))?;
        Some((joint, self.targets.rests.axes(joint)))
    }

    /// The import's scale, and the axes of a joint's bone as seen from the joint's own.
    pub fn bone_space(&self, joint: &str) -> (f32, Quaternion) {
        let axes = self.skeleton.find_joint(joint).map(|joint| self.targets.rests.axes(joint));
        (self.import_scale(), axes.unwrap_or(Quaternion::IDENTITY))
    }

    pub fn has_bodies(&self) -> bool {
        self.targets.has_bodies
    }

    pub fn joint_count(&self) -> usize {
        self.pose.len()
    }

    pub fn take_pose(&mut self, pose: &[Transform]) {
        self.is_posed = pose.len() == self.pose.len();
        if self.is_posed {
            self.pose.copy_from_slice(pose);
        }
    }

    /// Gives a warning the first time that something moves which has no target.
    pub fn present(
        &mut self,
        pose: Poses,
        amount: f32,
        influence: f32,
        writes: &mut Writes,
    ) -> Option<String> {
        let (pose, is_posed) = (pose.between(amount), std::mem::take(&mut self.is_posed));
        if influence == 0.0 && self.fade.is_none() {
            self.is_first = true;
            return None;
        }
        // From a reload to the next update, the pose is of another skeleton and may not fit.
        if !is_posed && pose.transforms(&mut self.pose).ok()? != self.pose.len() {
            return None;
        }
        if influence < 1.0 {
            self.mix_bones(influence);
        } else if self.fade.take().is_some() {
            self.is_first = true;
        }
        if influence == 0.0 {
            (self.fade, self.is_first) = (None, true);
            return None;
        }
        let mut skipped = self.write_joints(amount < 1.0, writes);
        if !self.weights.is_empty() && pose.morph_weights(&mut self.weights).is_ok() {
            skipped.extend(self.write_morphs(writes));
        }
        self.is_first = false;
        if skipped.is_empty() || std::mem::replace(&mut self.has_warned, true) {
            return None;
        }
        let names = Vec::from_iter(skipped.iter().map(|name| format!("`{name}`"))).join(", ");
        let warning = format!("The model has no bone, node or blend shape for {names}; skipped.");
        Some(self.targets.complaint().unwrap_or(warning))
    }

    fn mix_bones(&mut self, influence: f32) {
        let fade = self.fade.get_or_insert_default();
        let Some(bones) = self.bones.as_ref().and_then(Skeleton3D::bones) else { return };
        for (joint, (now, target)) in self.pose.iter().zip(&self.targets.joints).enumerate() {
            if let &JointTarget::Bone(bone) = target {
                fade.mix(&bones, (joint, bone), &self.targets.rests.carry(joint, now), influence);
            }
        }
    }

    fn write_joints(&mut self, is_between: bool, writes: &mut Writes) -> Vec<kineo::Name> {
        let mut skipped = Vec::new();
        // The editor writes bones as properties, which a preview can undo.
        let bones =
            self.bones.as_ref().filter(|_| !engine::in_editor()).and_then(Skeleton3D::bones);
        let is_disturbed = bones.as_ref().zip(self.witness).is_some_and(|(bones, (bone, left))| {
            self.pose != self.shown && bones.get(bone, 1) != left
        });
        let mut witness = None;
        for (index, (now, shown)) in self.pose.iter().zip(&mut self.shown).enumerate() {
            let target = &self.targets.joints[index];
            if let JointTarget::Node(node) = target
                && is_between
                && node.is_instance_valid()
                && node.is_physics_interpolated_and_enabled()
            {
                continue;
            }
            if self.fade.is_some() && matches!(target, JointTarget::Bone(_)) {
                continue;
            }
            let moved = [
                now.translation != shown.translation,
                now.rotation != shown.rotation,
                now.scale != shown.scale,
            ];
            let all = (self.is_first || is_disturbed) && matches!(target, JointTarget::Bone(_));
            if !all && moved == [false; 3] {
                continue;
            }
            *shown = *now;
            if let JointTarget::Node(node) = target
                && let Some(transform) = self.targets.pivots.carry(index, now)
            {
                writes.set(node, ":transform", transform.to_variant());
                continue;
            }
            let now = self.targets.rests.carry(index, now);
            for part in (0..3).filter(|&part| all || moved[part]) {
                let vector = if part == 0 { now.translation } else { now.scale };
                let ([x, y, z], rotation) = (vector.to_array(), now.rotation);
                if let (JointTarget::Bone(bone), Some(bones)) = (target, &bones) {
                    let is_witness = moved[1] || self.witness.is_some_and(|it| it.0 == *bone);
                    if part == 1 && is_witness && witness.is_none() {
                        witness = Some((*bone, rotation.to_array()));
                    }
                    bones.set(
                        *bone,
                        part,
                        if part == 1 { rotation.to_array() } else { [x, y, z, 0.0] },
                    );
                    continue;
                }
                let value = match part {
                    1 => convert::quaternion(rotation).to_variant(),
                    _ => Vector3::new(x, y, z).to_variant(),
                };
                match (target, &self.targets.skeleton) {
                    (JointTarget::Bone(bone), Some(skeleton)) => {
                        writes.set(skeleton, &format!(":bones/{bone}/{}", PARTS[part]), value);
                    }
                    (JointTarget::Node(node), _) if node.is_instance_valid() => {
                        writes.set(node, [":position", ":quaternion", ":scale"][part], value);
                    }
                    // A rotation at rest is rounded on its way through a pose.
                    _ if self.is_first && part == 1 => {}
                    _ => skipped.push(self.skeleton.joints()[index].name),
                }
            }
        }
        self.witness = witness.or(self.witness);
        skipped.dedup();
        skipped
    }

    fn write_morphs(&mut self, writes: &mut Writes) -> Vec<kineo::Name> {
        let mut skipped = Vec::new();
        for (index, (&now, shown)) in self.weights.iter().zip(&mut self.shown_weights).enumerate() {
            match (&self.targets.morphs[index], std::mem::replace(shown, now) != now) {
                (Some((mesh, property)), true) if mesh.is_instance_valid() => {
                    writes.set(mesh, property.clone(), now.to_variant());
                }
                (_, true) => skipped.push(self.skeleton.morph_targets()[index].name),
                (_, false) => {}
            }
        }
        skipped
    }
}
