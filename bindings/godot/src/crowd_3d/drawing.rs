//! Sending a crowd's matrices and places to the renderer.

use godot::{classes::node::InternalMode, prelude::*};
use kineo::{AnimatorId, Space, World, math::Mat3x4};

use super::{
    in_scene,
    material::{WIDTH, rows},
    mesh::CrowdMesh,
};
use crate::{
    canvas,
    engine::{self, call},
};

/// Members that are posed at a time, so that their matrices are still in the cache when they are copied.
const BATCH: usize = 16;
/// A `MultiMesh`'s numbers for each instance: a transform, a colour and custom data.
const STRIDE: usize = 20;
/// `MultiMesh.TRANSFORM_3D`
const TRANSFORM_3D: i32 = 1;

#[derive(Default)]
pub struct Drawing {
    /// The `MultiMeshInstance3D` below the crowd, and its `MultiMesh`.
    drawn: Option<(InstanceId, Gd<Resource>)>,
    /// The mesh that it draws, and whether that casts shadows.
    shown: Option<(Option<InstanceId>, bool)>,
    /// How many members there is room for.
    capacity: usize,
    texture: Option<Gd<Resource>>,
    texels: PackedByteArray,
    matrices: Vec<Mat3x4>,
    instances: PackedFloat32Array,
    /// In physics mode, where the last two ticks left each member.
    past: Vec<Option<[Transform3D; 2]>>,
}

impl Drawing {
    pub fn note_tick(&mut self, places: impl Iterator<Item = Transform3D>) {
        for (index, now) in places.enumerate() {
            self.past.resize(self.past.len().max(index + 1), None);
            self.past[index] = Some([self.past[index].map_or(now, |[_, last]| last), now]);
        }
    }

    pub fn forget_past(&mut self, index: usize) {
        self.past.get_mut(index).map(Option::take);
    }

    pub fn forget_all_past(&mut self) {
        self.past.clear();
    }

    /// Has a node below `crowd` draw this mesh.
    pub fn attach(&mut self, crowd: &Gd<Node>, mesh: Option<&CrowdMesh>, casts_shadows: bool) {
        let wanted = Some((mesh.map(|it| it.mesh.instance_id()), casts_shadows));
        if std::mem::replace(&mut self.shown, wanted) == wanted {
            return;
        }
        let (node, multimesh) = self.drawn.get_or_insert_with(|| add_drawer(crowd));
        multimesh.set("mesh", &mesh.map(|it| it.mesh.clone()).to_variant());
        if let Ok(mut node) = Gd::<Node>::try_from_instance_id(*node) {
            node.set("cast_shadow", &i32::from(casts_shadows).to_variant());
        }
        self.capacity = 0;
    }

    pub fn present(
        &mut self,
        mesh: &CrowdMesh,
        world: &World,
        members: &[AnimatorId],
        amount: f32,
    ) {
        let Some((_, multimesh)) = self.drawn.clone() else { return };
        let is_grown = members.len() > self.capacity;
        if is_grown {
            // Room to spare keeps the renderer from allocating again for each member that is added.
            self.capacity = members.len().max(self.capacity + self.capacity / 4);
            self.instances.resize(self.capacity * STRIDE);
            call!(multimesh, "set_instance_count", self.capacity as i64);
        }
        if !members.is_empty() {
            if self.place(mesh, world, members, amount) || is_grown {
                call!(multimesh, "set_buffer", self.instances);
            }
            self.pose(mesh, world, members, amount, is_grown);
        }
        call!(multimesh, "set_visible_instance_count", members.len() as i64);
    }

    /// Gives whether any has moved or changed its colour.
    fn place(
        &mut self,
        mesh: &CrowdMesh,
        world: &World,
        members: &[AnimatorId],
        amount: f32,
    ) -> bool {
        let (mut has_changed, (instances, _)) =
            (false, self.instances.as_mut_slice().as_chunks_mut::<STRIDE>());
        for (index, member) in members.iter().flat_map(|&id| world.animator(id)).enumerate() {
            let past = self.past.get(index).copied().flatten().filter(|_| amount < 1.0);
            let place = past.map_or_else(
                || in_scene(&member, mesh.import_scale),
                |[from, to]| from.interpolate_with(&to, amount),
            );
            let mut numbers = [1.0; STRIDE];
            numbers[..12].copy_from_slice(&rows(place));
            numbers[16..].copy_from_slice(&member.tint());
            has_changed |= std::mem::replace(&mut instances[index], numbers) != numbers;
        }
        has_changed
    }

    fn pose(
        &mut self,
        mesh: &CrowdMesh,
        world: &World,
        members: &[AnimatorId],
        amount: f32,
        is_grown: bool,
    ) {
        let (joints, row) = (mesh.joints.len(), WIDTH * size_of::<[f32; 4]>());
        let height = (self.capacity * joints * size_of::<Mat3x4>()).div_ceil(row).max(1);
        self.texels.resize(height * row);
        self.matrices.resize(BATCH * joints, Mat3x4::default());
        let runs =
            self.texels.as_mut_slice().chunks_mut(BATCH * joints.max(1) * size_of::<Mat3x4>());
        for (batch, bytes) in members.chunks(BATCH).zip(runs) {
            let poses = world.poses(batch).between(amount).joints(&mesh.joints);
            // From a reload to the next update, the pose is of another skeleton and may not fit.
            let Ok(count) = poses.matrices_3x4(Space::Model, &mut self.matrices) else { return };
            for (bytes, matrix) in
                bytes.as_chunks_mut::<48>().0.iter_mut().zip(&self.matrices[..count])
            {
                bytes.copy_from_slice(matrix.0.map(f32::to_ne_bytes).as_flattened());
            }
        }
        let image =
            canvas::image([WIDTH as u32, height as u32], canvas::FORMAT_RGBAF, &self.texels);
        if let Some(texture) = self.texture.as_ref().filter(|_| !is_grown) {
            call!(texture, "update", image);
            return;
        }
        let texture = self.texture.insert(canvas::texture(&image));
        for material in &mesh.materials {
            call!(material, "set_shader_parameter", "kineo_matrices", texture);
        }
    }
}

fn add_drawer(crowd: &Gd<Node>) -> (InstanceId, Gd<Resource>) {
    let mut multimesh: Gd<Resource> = engine::instantiate("MultiMesh");
    multimesh.set("transform_format", &TRANSFORM_3D.to_variant());
    multimesh.set("use_colors", &true.to_variant());
    multimesh.set("use_custom_data", &true.to_variant());
    let mut node: Gd<Node> = engine::instantiate("MultiMeshInstance3D");
    node.set("multimesh", &multimesh.to_variant());
    // Members are already shown between ticks.
    node.set_physics_interpolation_mode(godot::classes::node::PhysicsInterpolationMode::OFF);
    let ids = [crowd.instance_id(), node.instance_id()];
    // The crowd is told of a new child, and is busy now.
    let add = move |_: &[&Variant]| match ids.map(Gd::<Node>::try_from_instance_id) {
        [Ok(mut crowd), Ok(node)] => crowd.add_child_ex(&node).internal(InternalMode::FRONT).done(),
        [_, node] => node.into_iter().for_each(Gd::free),
    };
    Callable::from_sync_fn("kineo", add).call_deferred(&[]);
    (ids[1], multimesh)
}
