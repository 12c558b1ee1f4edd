//! Reads binary and ASCII FBX through `ufbx`.

mod animation;
mod mesh;

use super::{
    Links,
    model::scene::{Node, Scene},
};
use crate::{
    Error, Result,
    error::error,
    limits,
    math::{Quat, Transform, Vec3},
};

pub(super) fn read(bytes: &[u8], links: Links<'_>) -> Result<Scene> {
    let text = super::text::decode(bytes).ok().filter(|_| !bytes.starts_with(b"Kaydara"));
    let options = ufbx::LoadOpts {
        temp_allocator: bounded(),
        result_allocator: bounded(),
        file_format: ufbx::FileFormat::Fbx,
        target_axes: ufbx::CoordinateAxes::right_handed_y_up(),
        target_unit_meters: 1.0,
        space_conversion: ufbx::SpaceConversion::ModifyGeometry,
        // Maya's joints do not inherit scale as a plain hierarchy does.
        inherit_mode_handling: ufbx::InheritModeHandling::Compensate,
        generate_missing_normals: true,
        clean_skin_weights: true,
        use_blender_pbr_material: true,
        node_depth_limit: limits::JOINTS as u32,
        ..Default::default()
    };
    let bytes = text.as_deref().map_or(bytes, str::as_bytes);
    let source = ufbx::load_memory(bytes, options).map_err(|cause| failure(&cause))?;

    let mut scene = Scene::default();
    let warnings = source.metadata.warnings.iter();
    scene.warnings.extend(warnings.map(|warning| warning.description.to_string()));
    for node in &source.nodes {
        let ufbx::Transform { translation, rotation, scale } = node.local_transform;
        // The root is not one of the file's nodes, and the conversion leaves it at the identity.
        let parent = node.parent.as_ref().filter(|parent| !parent.is_root);
        scene.nodes.push(Node {
            name: node.element.name.to_string(),
            parent: parent.map(|parent| index_of(parent)),
            rest: Transform {
                translation: vector(translation),
                rotation: quaternion(rotation),
                scale: vector(scale),
            },
            is_bone: node.bone.is_some(),
            is_scaler: node.is_scale_helper,
            ..Node::default()
        });
    }
    let morphs = mesh::read(&source, links, &mut scene)?;
    for stack in &source.anim_stacks {
        let take = animation::read(&source, stack, &morphs, &scene);
        scene.takes.push(take.map_err(|e| e.within(format!("take `{}`", stack.element.name)))?);
    }
    Ok(scene)
}

fn bounded() -> ufbx::AllocatorOpts {
    ufbx::AllocatorOpts { memory_limit: limits::DECODED_BYTES / 2, ..Default::default() }
}

fn failure(cause: &ufbx::Error) -> Error {
    use ufbx::ErrorType::{MemoryLimit, NodeDepthLimit, OutOfMemory};
    let description = cause.description.to_lowercase();
    match cause.type_ {
        MemoryLimit | OutOfMemory | NodeDepthLimit => {
            error!(LimitExceeded, "the FBX file is too large: {description}")
        }
        _ => error!(InvalidData, "the FBX file is damaged or cut off: {description}"),
    }
}

fn index_of(node: &ufbx::Node) -> usize {
    node.element.typed_id as usize
}

fn vector(ufbx::Vec3 { x, y, z }: ufbx::Vec3) -> Vec3 {
    Vec3::new(x as f32, y as f32, z as f32)
}

fn quaternion(ufbx::Quat { x, y, z, w }: ufbx::Quat) -> Quat {
    [x, y, z, w].map(|part| part as f32).into()
}
