//! All of a model's meshes as one, whose vertices name their binds in custom attributes.
//!
//! A bind is a joint and a matrix from the mesh's space to that joint's. The matrix takes up what
//! the import has changed, so a frame's matrices go to the texture as the core gives them.

use std::sync::Arc;

use godot::{
    classes::{
        ArrayMesh, Mesh,
        mesh::{ArrayCustomFormat, ArrayFormat, ArrayType, PrimitiveType},
    },
    obj::{EngineBitfield, EngineEnum, IndexEnum},
    prelude::*,
};
use kineo::{Controller, NO_JOINT, Result, asset::Skeleton};

use super::material;
use crate::{
    animator::matching::{self, JointTarget, Targets},
    convert::{self, invalid},
    engine::{self, call},
};

/// The most joints that a vertex of Godot's can have.
const INFLUENCES: usize = 8;

pub struct CrowdMesh {
    pub mesh: Gd<ArrayMesh>,
    pub materials: Vec<Gd<Resource>>,
    /// The joints that have binds, in the order in which the texture has them.
    pub joints: Vec<u32>,
    pub import_scale: f32,
    skeleton: Arc<Skeleton>,
}

/// What is known of the model while its meshes are gone through.
struct Binder {
    root: Gd<Node>,
    targets: Targets,
    /// From the controller's model space to the scene's.
    to_scene: Transform3D,
    /// Where each joint is in the scene at rest, and then each bone.
    joint_rests: Vec<Transform3D>,
    bone_rests: Vec<(Transform3D, Option<usize>)>,
    joints: Vec<u32>,
    /// Each an index in `joints`, and its matrix.
    binds: Vec<(usize, Transform3D)>,
}

impl CrowdMesh {
    pub fn new(
        model: Option<&Gd<PackedScene>>,
        core: &Controller,
        root_scale: f32,
    ) -> Result<Self> {
        let skeleton = core.skeleton().ok_or_else(|| invalid("The controller has no skeleton."))?;
        let root = model.and_then(|it| it.instantiate());
        let root = root.ok_or_else(|| invalid("Set Model to the scene that has the meshes."))?;
        let built = Self::from_scene(Binder::new(root.clone(), &skeleton, root_scale), skeleton);
        root.free();
        built
    }

    pub fn is_for(&self, skeleton: Option<Arc<Skeleton>>) -> bool {
        skeleton.is_some_and(|it| Arc::ptr_eq(&it, &self.skeleton))
    }

    fn from_scene(mut binder: Binder, skeleton: Arc<Skeleton>) -> Result<Self> {
        binder.targets.complaint().map_or(Ok(()), |complaint| Err(invalid(complaint)))?;
        let (mut mesh, mut materials, mut bounds) = (ArrayMesh::new_gd(), Vec::new(), None::<Aabb>);
        for node in engine::descendants(&binder.root, "MeshInstance3D") {
            let is_shown = engine::lineage(&node).all(|it| it.get("visible") != false.to_variant());
            let Some(own) = node.get("mesh").try_to::<Gd<Mesh>>().ok().filter(|_| is_shown) else {
                continue;
            };
            let (first, count) = binder.bind(&node);
            let placed = binder.in_scene(&node) * own.get_aabb();
            bounds = Some(bounds.map_or(placed, |all| all.merge(placed)));
            for surface in 0..own.get_surface_count() {
                let (arrays, flags) =
                    rebound(own.surface_get_arrays(surface).iter_shared().collect(), first, count);
                let primitive = own
                    .clone()
                    .try_cast::<ArrayMesh>()
                    .map_or(PrimitiveType::TRIANGLES, |it| it.surface_get_primitive_type(surface));
                mesh.add_surface_from_arrays_ex(primitive, &arrays).flags(flags).done();
                materials.push(material::skinning(
                    !arrays.at(ArrayType::NORMAL.to_index()).is_nil(),
                    call!(node, "get_active_material", surface).try_to().ok(),
                ));
            }
        }
        let bounds = bounds.ok_or_else(|| invalid("The model has no mesh."))?;
        let joints = binder.joint_rests.iter().fold(bounds, |all, joint| all.expand(joint.origin));
        // Clips take it beyond its rest.
        mesh.set_custom_aabb(joints.grow(joints.size.length() / 2.0));
        let binds = material::table(&binder.binds);
        for (surface, material) in (0_i32..).zip(&materials) {
            call!(material, "set_shader_parameter", "kineo_binds", binds);
            call!(material, "set_shader_parameter", "kineo_joints", binder.joints.len() as i64);
            call!(
                material,
                "set_shader_parameter",
                "kineo_to_scene",
                Projection::from(binder.to_scene)
            );
            call!(mesh, "surface_set_material", surface, material);
        }
        Ok(Self {
            mesh,
            materials,
            joints: binder.joints,
            import_scale: binder.targets.rests.import_scale,
            skeleton,
        })
    }
}

impl Binder {
    fn new(root: Gd<Node>, ours: &Skeleton, root_scale: f32) -> Self {
        let targets = Targets::find(Some(root.clone()), None, ours, root_scale);
        let (joint_rests, bone_rests, joints, binds) = Default::default();
        let mut this = Self {
            root,
            targets,
            to_scene: Transform3D::IDENTITY,
            joint_rests,
            bone_rests,
            joints,
            binds,
        };
        if let Some((node, offset)) = &this.targets.anchor {
            this.to_scene = this.in_scene(&node.clone().upcast()) * *offset;
        }
        this.joint_rests =
            ours.rest_matrices().iter().map(|it| this.to_scene * convert::transform(it)).collect();
        let Some(skeleton) = this.targets.skeleton.clone() else { return this };
        let mut bones =
            Vec::from_iter(matching::read_bones(&skeleton).into_iter().map(|it| (it, None)));
        for (joint, target) in this.targets.joints.iter().enumerate() {
            if let &JointTarget::Bone(bone) = target {
                let rest = this.targets.rests.carry(joint, &ours.joints()[joint].rest);
                bones[bone as usize].0.rest = convert::transform(&rest.to_matrix());
                bones[bone as usize].1 = Some(joint);
            }
        }
        // A bone that has no joint goes with the nearest above it that has.
        let (place, upwards) = (this.in_scene(&skeleton), |bone: usize| {
            std::iter::successors(Some(&bones[bone]), |it| Some(&bones[it.0.parent?]))
        });
        let describe = |bone: usize| {
            let rest =
                upwards(bone).fold(Transform3D::IDENTITY, |inner, outer| outer.0.rest * inner);
            (place * rest, upwards(bone).find_map(|it| it.1))
        };
        this.bone_rests = (0..bones.len()).map(describe).collect();
        this
    }

    fn in_scene(&self, node: &Gd<Node>) -> Transform3D {
        let own = |it: Gd<Node>| it.get("transform").try_to().unwrap_or(Transform3D::IDENTITY);
        engine::lineage(node).map(own).fold(Transform3D::IDENTITY, |inner, outer| outer * inner)
    }

    /// Adds the binds of a mesh, and gives the first one's index and their number.
    fn bind(&mut self, node: &Gd<Node>) -> (usize, usize) {
        let (first, skin) = (self.binds.len(), node.get("skin").try_to::<Gd<Resource>>().ok());
        let (Some(skin), Some(skeleton)) = (skin, self.targets.skeleton.clone()) else {
            let (joint, place) = self.carrier_of(node);
            self.push(joint, place);
            return (first, 1);
        };
        for index in 0..call!(skin, "get_bind_count").to::<i32>() {
            let name = call!(skin, "get_bind_name", index).to_string();
            let bone = if name.is_empty() {
                call!(skin, "get_bind_bone", index)
            } else {
                call!(skeleton, "find_bone", name)
            };
            let (rest, joint) = self.bone(bone.to()).unwrap_or((Transform3D::IDENTITY, None));
            self.push(joint, rest * call!(skin, "get_bind_pose", index).to::<Transform3D>());
        }
        (first, self.binds.len() - first)
    }

    fn bone(&self, index: i32) -> Option<(Transform3D, Option<usize>)> {
        self.bone_rests.get(usize::try_from(index).ok()?).copied()
    }

    /// The joint that a mesh with no skin moves with, and where the mesh is at rest.
    fn carrier_of(&self, node: &Gd<Node>) -> (Option<usize>, Transform3D) {
        let place = self.in_scene(node);
        let carrier = engine::lineage(node).find_map(|above| {
            if let Some(skeleton) =
                self.targets.skeleton.as_ref().filter(|_| above.is_class("BoneAttachment3D"))
            {
                let (rest, joint) =
                    self.bone(call!(skeleton, "find_bone", above.get("bone_name")).to())?;
                return Some((joint, rest * self.in_scene(&above).affine_inverse() * place));
            }
            let joint = self
                .targets
                .joints
                .iter()
                .position(|it| *it == JointTarget::Node(above.clone()))?;
            Some((Some(joint), place))
        });
        carrier.unwrap_or((None, place))
    }

    /// `place` takes the mesh into the scene at rest.
    fn push(&mut self, joint: Option<usize>, place: Transform3D) {
        let (rest, joint) =
            joint.map_or((self.to_scene, NO_JOINT), |it| (self.joint_rests[it], it as u32));
        let index = self.joints.iter().position(|&it| it == joint).unwrap_or_else(|| {
            self.joints.push(joint);
            self.joints.len() - 1
        });
        let is_flat = rest.basis.determinant() == 0.0;
        self.binds.push((index, if is_flat { place } else { rest.affine_inverse() * place }));
    }
}

/// Moves a surface's joints and weights to custom attributes, since a `MultiMesh` has no skeleton.
fn rebound(mut arrays: Vec<Variant>, first: usize, count: usize) -> (VarArray, ArrayFormat) {
    let vertices = arrays[ArrayType::VERTEX.to_index()]
        .try_to::<PackedVector3Array>()
        .map_or(0, |it| it.len());
    let mut take = |kind: ArrayType| std::mem::take(&mut arrays[kind.to_index()]);
    let bones = take(ArrayType::BONES).try_to::<PackedInt32Array>().unwrap_or_default();
    let weights = take(ArrayType::WEIGHTS).try_to::<PackedFloat32Array>().unwrap_or_default();
    let each = if count > 1 {
        (bones.len().min(weights.len()) / vertices.max(1)).min(INFLUENCES)
    } else {
        0
    };
    let influence = |vertex: usize, slot: usize| match slot < each {
        true => (
            first + (bones[vertex * each + slot] as usize).min(count - 1),
            weights[vertex * each + slot],
        ),
        false => (first, f32::from(u8::from(slot == 0))),
    };
    let mut flags = 0;
    for (channel, custom) in
        (ArrayType::CUSTOM0.to_index()..=ArrayType::CUSTOM3.to_index()).enumerate()
    {
        let slots = (0..vertices)
            .flat_map(|vertex| (0..4).map(move |slot| (vertex, channel / 2 * 4 + slot)));
        let pairs = slots.map(|(vertex, slot)| influence(vertex, slot));
        let numbers = pairs
            .map(|(bind, weight)| if channel.is_multiple_of(2) { bind as f32 } else { weight });
        arrays[custom] = PackedFloat32Array::from_iter(numbers).to_variant();
        let shift =
            ArrayFormat::CUSTOM0_SHIFT.ord() + ArrayFormat::CUSTOM_BITS.ord() * channel as u64;
        flags |= (ArrayCustomFormat::RGBA_FLOAT.ord() as u64) << shift;
    }
    (arrays.into_iter().collect(), ArrayFormat::from_ord(flags))
}
