//! Models: skeletons, skins, meshes and images.
//!
//! A host with its own model loader needs only the joints. One without can draw from these: upload
//! each mesh and image once, then each frame ask for the matrices that carry the meshes.

use std::{ffi::c_char, sync::Arc};

use crate::{
    basics::{
        math::{KnColor, KnMat4, KnTransform, KnVec2, KnVec3},
        names::KnName,
        status::KnStatus,
    },
    loading::{
        controllers::{CONTROLLERS, KnController},
        files::{HostFiles, KnLoadOptions},
    },
    logic::worlds::KnWorld,
    support::{Buffer, Kind, Out, Registry, guard, item, text},
};
use kineo::{
    asset::{Attachment, Image, Mesh, MorphOffset, Vertex},
    import::ModelFile,
    internals::error,
};

pub(crate) static MODELS: Registry<Arc<ModelFile>> = Registry::new(Kind::MODEL);

/// A skeleton and the meshes that it moves.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnModel {
    pub id: u64,
}

/// How many of each thing a model has. Each is then known by its index.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnModelInfo {
    pub joint_count: u32,
    pub morph_target_count: u32,
    pub skin_count: u32,
    pub mesh_count: u32,
    pub image_count: u32,
    pub warning_count: u32,
    pub reserved: [u32; 4],
}

/// One node of a skeleton.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnJoint {
    /// The name in the file, or "#" and the node's index where that is missing or not unique.
    pub name: KnName,
    /// The index of the parent, which is lower than this joint's, or -1.
    pub parent: i32,
    /// The transform from the parent where no clip animates it.
    pub rest: KnTransform,
    pub reserved: [u32; 3],
}

/// One of the morph weights in a pose.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnMorphTarget {
    /// The name in the file, or the target's index within its mesh, as text.
    pub name: KnName,
    /// The index of the joint that holds the mesh.
    pub joint: u32,
    /// The weight where no clip animates it.
    pub rest: f32,
    pub reserved: [u32; 2],
}

/// One joint of a skin. Its skinning matrix is its model matrix times `inverse_bind`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnSkinJoint {
    /// From the mesh's space to the joint's.
    pub inverse_bind: KnMat4,
    /// The index in the skeleton.
    pub joint: u32,
    pub reserved: [u32; 3],
}

/// Facts about a mesh.
pub type KnMeshFlags = u32;
/// The backs of its triangles show.
pub const KN_MESH_DOUBLE_SIDED: KnMeshFlags = 1;

/// Triangles of one material: one draw call.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnMesh {
    /// The name of the node that holds it. A node has a mesh for each of its materials.
    pub name: KnName,
    /// The index of the skin that bends it, or -1.
    pub skin: i32,
    /// With no skin, the index of the joint whose model matrix carries it; otherwise -1.
    pub joint: i32,
    pub vertex_count: u32,
    pub index_count: u32,
    /// Where its morph targets start among the model's, and among a pose's weights.
    pub first_morph_target: u32,
    pub morph_target_count: u32,
    /// Linear. It multiplies the image and the vertex colour.
    pub base_color: KnColor,
    /// The index of the base-colour image, or -1.
    pub image: i32,
    pub flags: KnMeshFlags,
    pub reserved: [u32; 6],
}

/// One corner of a triangle, in 72 bytes.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnVertex {
    pub position: KnVec3,
    pub normal: KnVec3,
    /// A place in the base-colour image, from its top left.
    pub uv: KnVec2,
    /// Linear, and white where the file has none.
    pub color: KnColor,
    /// Indices in the skin's joints, heaviest first.
    pub joints: [u16; 4],
    /// Each joint's share. They add up to 1.
    pub weights: [f32; 4],
}

/// What a morph target adds to one vertex at a weight of 1, before skinning.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnMorphOffset {
    pub position: KnVec3,
    pub normal: KnVec3,
}

/// A base-colour image.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnImage {
    /// In pixels, or 0 if the image is not a PNG.
    pub width: u32,
    /// In pixels, or 0 if the image is not a PNG.
    pub height: u32,
    pub reserved: [u32; 4],
}

/// Loads the skeleton and meshes of a glTF, GLB or FBX file, whatever its extension. A missing image
/// is only a warning. To play the file's clips, load it as a controller.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_model_load(
    path: *const c_char,
    options: *const KnLoadOptions,
    model: *mut KnModel,
) -> KnStatus {
    guard(|| unsafe {
        let model = Out::new(model, "model")?;
        let mut file = ModelFile::load(text(path, "path")?, &HostFiles::new(options)?)?;
        file.takes = Vec::new();
        model.set(KnModel { id: MODELS.insert(Arc::new(file))? })
    })
}

/// The model that a controller's poses move, as it is now: after a reload, get it again. Release it
/// with `kn_model_release`. `KN_ERROR_INVALID_STATE` if the controller has no skeleton.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_controller_model(
    controller: KnController,
    model: *mut KnModel,
) -> KnStatus {
    guard(|| {
        let (out, controller) =
            (unsafe { Out::new(model, "model") }?, CONTROLLERS.get(controller.id)?);
        let missing = || error!(InvalidState, "controller `{}` has no skeleton", controller.name());
        out.set(KnModel { id: MODELS.insert(controller.model().ok_or_else(missing)?)? })
    })
}

/// A copy of a model whose skeleton, skins and meshes are in a world's axes, to go with its poses.
/// Release it with `kn_model_release`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_world_convert_model(
    world: KnWorld,
    model: KnModel,
    converted: *mut KnModel,
) -> KnStatus {
    guard(|| {
        let out = unsafe { Out::new(converted, "converted") }?;
        let copy = MODELS.get(model.id)?.in_axes(world.read(|world| Ok(world.axes()))?)?;
        out.set(KnModel { id: MODELS.insert(Arc::new(copy))? })
    })
}

/// Gives up a handle to a model.
#[unsafe(no_mangle)]
pub extern "C" fn kn_model_release(model: KnModel) -> KnStatus {
    guard(|| MODELS.remove(model.id))
}

/// Counts a model's parts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_model_info(model: KnModel, info: *mut KnModelInfo) -> KnStatus {
    guard(|| {
        let model = MODELS.get(model.id)?;
        unsafe { Out::new(info, "info") }?.set(KnModelInfo {
            joint_count: model.skeleton.joints().len() as u32,
            morph_target_count: model.skeleton.morph_targets().len() as u32,
            skin_count: model.skins.len() as u32,
            mesh_count: model.meshes.len() as u32,
            image_count: model.images.len() as u32,
            warning_count: model.warnings.len() as u32,
            reserved: [0; 4],
        })
    })
}

/// Copies out one of the load's warnings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_model_warning(
    model: KnModel,
    index: u32,
    text: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| {
        let buffer = unsafe { Buffer::new(text, capacity, count, "text") }?;
        buffer.text(item::<String>(&MODELS.get(model.id)?.warnings, index, "warning")?)
    })
}

/// Lists the joints in the order of a pose, parents first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_model_joints(
    model: KnModel,
    joints: *mut KnJoint,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| {
        let buffer = unsafe { Buffer::new(joints, capacity, count, "joints") }?;
        buffer.fill(MODELS.get(model.id)?.skeleton.joints().iter().map(|joint| KnJoint {
            name: joint.name.0,
            parent: signed(joint.parent),
            rest: joint.rest.into(),
            reserved: [0; 3],
        }))
    })
}

/// Lists the morph targets in the order of a pose's weights.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_model_morph_targets(
    model: KnModel,
    targets: *mut KnMorphTarget,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| {
        let buffer = unsafe { Buffer::new(targets, capacity, count, "targets") }?;
        let model = MODELS.get(model.id)?;
        buffer.fill(model.skeleton.morph_targets().iter().map(|target| KnMorphTarget {
            name: target.name.0,
            joint: target.joint as u32,
            rest: target.rest,
            reserved: [0; 2],
        }))
    })
}

/// Lists a skin's joints in the order of its skinning matrices.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_model_skin(
    model: KnModel,
    skin: u32,
    joints: *mut KnSkinJoint,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| {
        let buffer = unsafe { Buffer::new(joints, capacity, count, "joints") }?;
        let model = MODELS.get(model.id)?;
        let skin = item(&model.skins, skin, "skin")?;
        buffer.fill(skin.joints.iter().zip(&skin.inverse_binds).map(|(&joint, &bind)| {
            KnSkinJoint { inverse_bind: bind.into(), joint: joint as u32, reserved: [0; 3] }
        }))
    })
}

/// Lists the meshes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_model_meshes(
    model: KnModel,
    meshes: *mut KnMesh,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| {
        let buffer = unsafe { Buffer::new(meshes, capacity, count, "meshes") }?;
        buffer.fill(MODELS.get(model.id)?.meshes.iter().map(KnMesh::from))
    })
}

/// Copies out a mesh's vertices.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_model_vertices(
    model: KnModel,
    mesh: u32,
    vertices: *mut KnVertex,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| {
        let buffer = unsafe { Buffer::new(vertices, capacity, count, "vertices") }?;
        let model = MODELS.get(model.id)?;
        buffer.fill(item(&model.meshes, mesh, "mesh")?.geometry.vertices.iter().map(KnVertex::from))
    })
}

/// Copies out a mesh's indices: three for each triangle, anticlockwise as seen from outside.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_model_indices(
    model: KnModel,
    mesh: u32,
    indices: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| {
        let buffer = unsafe { Buffer::new(indices, capacity, count, "indices") }?;
        buffer.copy(&item(&MODELS.get(model.id)?.meshes, mesh, "mesh")?.geometry.indices)
    })
}

/// Copies out an offset for each vertex of a mesh. `target` counts from 0 within the mesh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_model_morph_offsets(
    model: KnModel,
    mesh: u32,
    target: u32,
    offsets: *mut KnMorphOffset,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| {
        let buffer = unsafe { Buffer::new(offsets, capacity, count, "offsets") }?;
        let model = MODELS.get(model.id)?;
        let morphs = &item(&model.meshes, mesh, "mesh")?.geometry.morphs;
        let convert = |&MorphOffset { position, normal }| KnMorphOffset {
            position: position.into(),
            normal: normal.into(),
        };
        buffer.fill(item(morphs, target, "morph target")?.iter().map(convert))
    })
}

/// Lists the base-colour images.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_model_images(
    model: KnModel,
    images: *mut KnImage,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| {
        let buffer = unsafe { Buffer::new(images, capacity, count, "images") }?;
        let sized = |image: &Image| {
            let [width, height] = image.size().unwrap_or_default();
            KnImage { width, height, reserved: [0; 4] }
        };
        buffer.fill(MODELS.get(model.id)?.images.iter().map(sized))
    })
}

/// Decodes an image to rows of sRGB RGBA bytes, from the top, with straight alpha. `count` is in
/// bytes. `KN_ERROR_UNSUPPORTED` unless it is a PNG: decode others from `kn_model_image_file`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_model_image_pixels(
    model: KnModel,
    image: u32,
    pixels: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| {
        let buffer = unsafe { Buffer::new(pixels, capacity, count, "pixels") }?;
        buffer.copy(&item(&MODELS.get(model.id)?.images, image, "image")?.decode()?)
    })
}

/// Copies out an image's file as it is: a PNG, a JPEG or whatever else the artist used.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_model_image_file(
    model: KnModel,
    image: u32,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| {
        let buffer = unsafe { Buffer::new(bytes, capacity, count, "bytes") }?;
        buffer.copy(&item(&MODELS.get(model.id)?.images, image, "image")?.encoded)
    })
}

pub(crate) fn signed(index: Option<usize>) -> i32 {
    index.map_or(-1, |index| index as i32)
}

impl From<&Mesh> for KnMesh {
    fn from(mesh: &Mesh) -> Self {
        let (skin, joint) = match mesh.attachment {
            Attachment::Skin(skin) => (skin as i32, -1),
            Attachment::Joint(joint) => (-1, joint as i32),
        };
        Self {
            name: mesh.name.0,
            skin,
            joint,
            vertex_count: mesh.geometry.vertices.len() as u32,
            index_count: mesh.geometry.indices.len() as u32,
            first_morph_target: mesh.morph_weights.start as u32,
            morph_target_count: mesh.morph_weights.len() as u32,
            base_color: mesh.material.base_color.into(),
            image: signed(mesh.material.image),
            flags: if mesh.material.double_sided { KN_MESH_DOUBLE_SIDED } else { 0 },
            reserved: [0; 6],
        }
    }
}

impl From<&Vertex> for KnVertex {
    fn from(&Vertex { position, normal, uv, color, joints, weights }: &Vertex) -> Self {
        let (position, normal) = (position.into(), normal.into());
        Self { position, normal, uv: uv.into(), color: color.into(), joints, weights }
    }
}
