//! Reads glTF 2.0, as JSON or GLB.
//!
//! The `gltf` crate refuses files for extensions that only meshes use, and panics on some bad
//! indices; so the few objects needed are read here, and every index is checked where it is used.

mod animation;
mod data;
mod json;
mod mesh;
mod meshopt;
mod rests;
mod springs;
mod vrm;

use data::Data;

use super::{
    Links,
    model::{
        geometry::Budget,
        scene::{Node, Scene},
    },
    text,
};
use crate::{
    Result,
    asset::Skin,
    error::{ensure, error},
    limits,
    math::{Mat4, Quat, Transform, Vec3},
};

pub(super) fn read(bytes: &[u8], links: Links<'_>) -> Result<Scene> {
    let (json, embedded) = if bytes.starts_with(b"glTF") { unpack(bytes)? } else { (bytes, None) };
    let (text, budget) = (text::decode(json)?, Budget::default());
    let text = text.trim_end_matches('\0');
    budget.spend::<u8>(super::json::weigh(text, json::costs))?;
    let root: json::Root = serde_json::from_str(text)
        .map_err(|cause| error!(InvalidData, "the glTF's JSON is damaged or cut off: {cause}"))?;
    let not_gltf = || error!(InvalidData, "this JSON is not glTF: it has no `asset`");
    let version = &root.asset.as_ref().ok_or_else(not_gltf)?.version;
    ensure!(version.starts_with('2'), Unsupported, "this is glTF {version}; export it as 2.0");

    let (count, most) = (root.animations.len(), limits::CLIPS);
    ensure!(count <= most, LimitExceeded, "there are {count} clips; the limit is {most}");

    let data = Data::new(&root, embedded, links, budget);
    let mut scene = Scene { nodes: nodes(&root)?, ..Scene::default() };
    let unknown = root.extensions_required.iter().filter(|name| !is_understood(name));
    scene.warnings.extend(unknown.take(limits::MESSAGES).map(|name| {
        format!("it requires `{name:.200}`, which Kineo does not read, so it may not play as meant")
    }));
    for (index, skin) in root.skins.iter().enumerate() {
        scene.skins.push(read_skin(&data, skin).map_err(|e| e.within(format!("skin {index}")))?);
    }
    mesh::read(&data, &mut scene)?;
    for (index, animation) in root.animations.iter().enumerate() {
        let take = animation::read(&data, animation, &mut scene);
        let label = animation.name.as_ref().map_or(index.to_string(), |name| format!("`{name}`"));
        scene.takes.push(take.map_err(|cause| cause.within(format!("animation {label}")))?);
    }
    rests::read(text, &mut scene.takes);
    root.extensions.as_ref().map_or(Ok(()), |extensions| vrm::read(extensions, &mut scene))?;
    if let Some(extensions) = &root.extensions {
        springs::read(extensions.springs(), &root.nodes, &data.budget, &mut scene);
    }
    scene.budget = data.budget;
    Ok(scene)
}

/// Whether Kineo reads an extension, reports it where it is used, or has no use for what it holds.
fn is_understood(extension: &str) -> bool {
    const NAMES: [&str; 8] = [
        "EXT_meshopt_compression",
        "KHR_animation_pointer",
        "KHR_draco_mesh_compression",
        "KHR_lights_punctual",
        "KHR_mesh_quantization",
        "KHR_meshopt_compression",
        "KHR_node_visibility",
        "VRM",
    ];
    const FAMILIES: [&str; 4] = ["EXT_texture_", "KHR_materials_", "KHR_texture_", "VRMC_"];
    NAMES.contains(&extension) || FAMILIES.iter().any(|family| extension.starts_with(family))
}

/// A GLB's JSON and binary chunks.
fn unpack(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    let cut_off = || error!(InvalidData, "the GLB file is cut off after {} bytes", bytes.len());
    let word = |at: usize| {
        let word = bytes.get(at..).and_then(<[u8]>::first_chunk).ok_or_else(cut_off)?;
        Ok(u32::from_le_bytes(*word) as usize)
    };
    let chunk = |at: usize| {
        let length = word(at)?;
        bytes.get(at + 8..).and_then(|rest| rest.get(..length)).ok_or_else(cut_off)
    };
    let version = word(4)?;
    ensure!(version == 2, Unsupported, "this is GLB version {version}; export it as glTF 2.0");
    let json = chunk(12)?;
    let next = 20 + json.len();
    let binary = if next < word(8)? { Some(chunk(next)?) } else { None };
    Ok((json, binary.filter(|_| &bytes[next + 4..next + 8] == b"BIN\0")))
}

fn nodes(root: &json::Root) -> Result<Vec<Node>> {
    let new = |node: &json::Node| Node {
        name: node.name.clone().unwrap_or_default(),
        rest: rest(node),
        ..Node::default()
    };
    let mut nodes: Vec<Node> = root.nodes.iter().map(new).collect();
    for (index, node) in root.nodes.iter().enumerate() {
        let place = |cause: crate::Error| cause.within(format!("node {index}"));
        for child in &node.children {
            child.of(&root.nodes, "child node").map_err(place)?;
            let other = nodes[child.0].parent.replace(index).unwrap_or(index);
            ensure!(
                other == index,
                InvalidData,
                "node {} is a child of both {other} and {index}, so the nodes form a cycle or a join",
                child.0
            );
        }
        if let Some(skin) = node.skin {
            skin.of(&root.skins, "skin").map_err(place)?;
            nodes[index].skin = Some(skin.0);
        }
    }
    Ok(nodes)
}

fn rest(node: &json::Node) -> Transform {
    // Some exporters write an identity matrix beside the parts.
    if let Some(matrix) = node.matrix.map(Mat4).filter(|&matrix| matrix != Mat4::IDENTITY) {
        return matrix.to_transform();
    }
    Transform {
        translation: node.translation.map_or(Vec3::ZERO, Vec3::from),
        rotation: node.rotation.map_or(Quat::IDENTITY, |parts| Quat::from(parts).normalized()),
        scale: node.scale.map_or(Vec3::ONE, Vec3::from),
    }
}

fn read_skin(data: &Data, skin: &json::Skin) -> Result<Skin> {
    let joints =
        skin.joints.iter().map(|joint| joint.of(&data.root.nodes, "node").map(|_| joint.0));
    let joints: Vec<usize> = joints.collect::<Result<_>>()?;
    let count = joints.len();
    data.budget.spend::<Mat4>(count)?;
    let inverse_binds: Vec<Mat4> = match skin.inverse_bind_matrices {
        Some(accessor) => {
            let numbers = data.numbers(accessor, 16)?;
            numbers.as_chunks().0.iter().copied().map(Mat4).take(count).collect()
        }
        None => vec![Mat4::IDENTITY; count],
    };
    let found = inverse_binds.len();
    ensure!(found == count, InvalidData, "{count} joints have {found} inverse bind matrices");
    Ok(Skin { joints, inverse_binds })
}
