//! The triangles of a pose: its meshes, or its bones.

use kineo::{
    asset::{Attachment, Mesh, Skeleton},
    import::ModelFile,
    math::{Mat4, Vec3},
};

use super::{
    Pose,
    raster::{Corner, Triangle, product},
    texture::Texture,
};

pub fn meshes<'a>(
    model: &ModelFile,
    textures: &'a [Option<Texture>],
    pose: &Pose,
) -> Vec<Triangle<'a>> {
    let mut triangles = Vec::new();
    for mesh in &model.meshes {
        let corners = deformed(model, mesh, pose);
        let texture = mesh.material.image.and_then(|image| textures[image].as_ref());
        triangles.extend(mesh.geometry.indices.as_chunks().0.iter().map(|indices: &[u32; 3]| {
            Triangle { corners: indices.map(|index| corners[index as usize]), texture }
        }));
    }
    triangles
}

fn deformed(model: &ModelFile, mesh: &Mesh, pose: &Pose) -> Vec<Corner> {
    let matrices: Vec<Mat4> = match mesh.attachment {
        Attachment::Joint(joint) => vec![pose.joints[joint]],
        Attachment::Skin(skin) => {
            let binds = model.skins[skin].joints.iter().zip(&model.skins[skin].inverse_binds);
            binds.map(|(&joint, &inverse)| pose.joints[joint] * inverse).collect()
        }
    };
    let is_skinned = matches!(mesh.attachment, Attachment::Skin(_));
    let morphs = mesh.geometry.morphs.iter().zip(&pose.morph_weights[mesh.morph_weights.clone()]);
    let morphs: Vec<_> = morphs.filter(|(_, weight)| **weight != 0.0).collect();
    let rgb = |[r, g, b, _]: [f32; 4]| Vec3::new(r, g, b);
    let vertices = mesh.geometry.vertices.iter().enumerate();
    let corners = vertices.map(|(index, vertex)| {
        let (mut position, mut normal) = (vertex.position, vertex.normal);
        for &(offsets, &weight) in &morphs {
            position = position + offsets[index].position * weight;
            normal = normal + offsets[index].normal * weight;
        }
        let color = product(rgb(vertex.color), rgb(mesh.material.base_color));
        let mut corner = Corner { position: Vec3::ZERO, normal: Vec3::ZERO, uv: vertex.uv, color };
        let shares = vertex.joints.into_iter().zip(vertex.weights);
        for (joint, weight) in shares.filter(|&(_, weight)| weight > 0.0) {
            let matrix = &matrices[if is_skinned { usize::from(joint) } else { 0 }];
            corner.position = corner.position + matrix.transform_point(position) * weight;
            corner.normal = corner.normal + matrix.transform_vector(normal) * weight;
        }
        Corner { normal: corner.normal.normalized().unwrap_or(Vec3::Y), ..corner }
    });
    corners.collect()
}

/// A spindle from each joint to its parent, and a bead on each, for a skeleton of that size.
pub fn bones(skeleton: &Skeleton, pose: &Pose, size: f32) -> Vec<Triangle<'static>> {
    const BONE: Vec3 = Vec3::new(0.10, 0.27, 0.85);
    const JOINT: Vec3 = Vec3::new(0.95, 0.36, 0.04);

    let mut triangles = Vec::new();
    for (joint, matrix) in skeleton.joints().iter().zip(&pose.joints) {
        let end = matrix.translation();
        let parent = joint.parent.map(|parent| &pose.joints[parent]);
        let length = parent.map_or(size, |parent| (end - parent.translation()).length());
        let radius = (length * 0.16).clamp(size * 0.005, size * 0.016);
        let [x, y, z] = [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| axis * radius);
        add_spindle(&mut triangles, [end - y, end, end + y], [x, z], JOINT);

        let Some(parent) = parent else { continue };
        let start = parent.translation();
        let Some(along) = (end - start).normalized() else { continue };
        // Taking the sides from the parent's axes shows its twist.
        let sides = parent.columns().into_iter().take(3).filter_map(Vec3::normalized);
        let side = sides.map(|axis| axis.cross(along)).find(|side| side.length() > 0.5);
        let Some(side) = side.and_then(Vec3::normalized) else { continue };
        // A root only says where the character stands.
        let is_from_root = joint.parent.is_some_and(|it| skeleton.joints()[it].parent.is_none());
        let width = size * if is_from_root && length > size * 0.3 { 0.003 } else { 0.024 };
        let sides = [side, side.cross(along)].map(|side| side * width.min(length * 0.14));
        add_spindle(&mut triangles, [start, start.lerp(end, 0.2), end], sides, BONE);
    }
    triangles
}

/// Adds an octahedron with two tips and a waist.
fn add_spindle(
    triangles: &mut Vec<Triangle<'_>>,
    [start, waist, end]: [Vec3; 3],
    [x, z]: [Vec3; 2],
    color: Vec3,
) {
    for (a, b) in [(x, z), (z, -x), (-x, -z), (-z, x)] {
        for tip in [start, end] {
            let normal = (b - a).cross(tip - waist - a).normalized().unwrap_or(Vec3::Y);
            let normal = if normal.dot(a + b) < 0.0 { -normal } else { normal };
            let corner = |position| Corner { position, normal, uv: [0.0; 2], color };
            triangles
                .push(Triangle { corners: [waist + a, waist + b, tip].map(corner), texture: None });
        }
    }
}
