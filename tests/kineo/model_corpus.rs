//! Every file of the skeletal corpus imports, and its raw keys give the poses that three.js gives.

use std::{
    fs,
    path::{Path, PathBuf},
};

use kineo::{
    Name,
    asset::{Attachment, Fitting, Skeleton, Take, Target},
    import::{DiskFiles, ModelFile},
    math::{Mat4, Transform, Vec3},
};
use serde_json::Value;

use crate::support::shared;

pub const SECOND: i64 = 705_600_000;

fn load(path: &Path) -> ModelFile {
    ModelFile::load(path.to_str().unwrap(), &DiskFiles::default()).unwrap()
}

/// Model matrices and morph weights, straight from a take's keys.
pub fn raw_pose(skeleton: &Skeleton, take: &Take, seconds: f64) -> (Vec<Mat4>, Vec<f32>) {
    let mut locals: Vec<Transform> = skeleton.joints().iter().map(|joint| joint.rest).collect();
    let mut weights: Vec<f32> = skeleton.morph_targets().iter().map(|morph| morph.rest).collect();
    for channel in &take.channels {
        let is_rotation = matches!(channel.target, Target::Rotation(_));
        let value @ [x, y, z, _] =
            channel.keys.sample((seconds * SECOND as f64) as i64, is_rotation);
        match channel.target {
            Target::Translation(joint) => locals[joint].translation = Vec3::new(x, y, z),
            Target::Rotation(joint) => locals[joint].rotation = value.into(),
            Target::Scale(joint) => locals[joint].scale = Vec3::new(x, y, z),
            Target::Morph(morph) => weights[morph] = x,
        }
    }
    let mut matrices: Vec<Mat4> = Vec::new();
    for (joint, local) in skeleton.joints().iter().zip(locals.iter().map(|it| it.to_matrix())) {
        matrices.push(joint.parent.map_or(local, |parent| matrices[parent] * local));
    }
    (matrices, weights)
}

fn numbers(list: &Value) -> Vec<f32> {
    list.as_array().unwrap().iter().map(|number| number.as_f64().unwrap() as f32).collect()
}

/// Checks a file's expected samples against `pose`, which is given a take's index and a time. The
/// tolerances, of places and of axes, are for glTF; those for FBX are the corpus's own.
pub fn check_samples(
    path: &Path,
    expected: &Value,
    ModelFile { skeleton, takes, .. }: &ModelFile,
    tolerances: (f32, f32),
    mut pose: impl FnMut(usize, f64) -> (Vec<Mat4>, Vec<f32>),
) {
    let is_fbx = expected.get("unit_scale").is_some();
    let (place_error, axis_error) = if is_fbx { (2e-3, 1e-2) } else { tolerances };
    let extent = expected["extent"].as_f64().unwrap() as f32;
    let joint_named = |name: &str| {
        let found = skeleton.joints().iter().position(|joint| joint.name == Name::new(name));
        found.unwrap_or_else(|| panic!("{} has no joint {name}", path.display()))
    };
    for clip in expected["clips"].as_array().unwrap() {
        let index = clip["index"].as_u64().unwrap() as usize;
        let take = &takes[index];
        let label = format!("{} `{}`", path.display(), take.name);
        assert_eq!(take.name, clip["name"], "{label}");
        take.channels.iter().for_each(|channel| channel.keys.validate(take.duration).unwrap());
        // An FBX take may outlast its keys.
        let spare = take.duration as f64 / SECOND as f64 - clip["duration"].as_f64().unwrap();
        assert!(spare > -1e-4 && (is_fbx || spare < 1e-4), "{label} is {spare} s too long");
        for sample in clip["samples"].as_array().unwrap() {
            let (matrices, weights) = pose(index, sample["time"].as_f64().unwrap());
            for (name, matrix) in sample["nodes"].as_object().unwrap() {
                let wanted = Mat4(numbers(matrix).try_into().unwrap()).columns();
                for (column, found) in matrices[joint_named(name)].columns().into_iter().enumerate()
                {
                    let wanted = wanted[column];
                    let most = if column == 3 {
                        place_error * extent
                    } else {
                        axis_error * wanted.length()
                    };
                    assert!(
                        (found - wanted).length() <= most,
                        "{label} {name}: {found:?} {wanted:?}"
                    );
                }
            }
            for (name, wanted) in sample["weights"].as_object().into_iter().flatten() {
                let morphs = skeleton.morph_targets();
                let first = morphs.iter().position(|it| it.joint == joint_named(name)).unwrap();
                for (found, wanted) in weights[first..].iter().zip(numbers(wanted)) {
                    assert!(
                        (found - wanted).abs() < (2.0 * tolerances.1).min(5e-4),
                        "{label} {name}: {found} {wanted}"
                    );
                }
            }
        }
    }
}

/// Each animated file of the corpus, with its expected poses.
pub fn corpus_files() -> Vec<(PathBuf, Value)> {
    let Some(corpus) = shared("corpus/skeletal") else { return Vec::new() };
    let folders =
        fs::read_dir(corpus).unwrap().flat_map(|entry| fs::read_dir(entry.unwrap().path()));
    let mut files = Vec::new();
    for path in folders.flatten().map(|entry| entry.unwrap().path()) {
        let is_model = ["gltf", "glb", "fbx"].iter().any(|it| path.extension().unwrap() == *it);
        if let Some(text) = fs::read(path.with_extension("expected.json")).ok().filter(|_| is_model)
        {
            files.push((path, serde_json::from_slice(&text).unwrap()));
        }
    }
    assert_eq!(files.len(), 33);
    files
}

#[test]
fn raw_keys_give_the_expected_poses() {
    for (path, expected) in corpus_files() {
        let file = load(&path);
        check_samples(&path, &expected, &file, (2e-5, 5e-5), |take, seconds| {
            raw_pose(&file.skeleton, &file.takes[take], seconds)
        });
    }
}

#[test]
fn the_bench_humanoid_has_only_its_joints() {
    let Some(path) = shared("bench/humanoid/humanoid.glb") else { return };
    assert_eq!(load(&path).skeleton.joints().len(), 67);
}

fn triangle_centres(model: &ModelFile) -> Vec<Vec3> {
    triangles_at_rest(model).into_iter().map(|[a, b, c]| (a + b + c) * (1.0 / 3.0)).collect()
}

fn triangles_at_rest(model: &ModelFile) -> Vec<[Vec3; 3]> {
    let rest = model.skeleton.rest_matrices();
    let mut triangles = Vec::new();
    for mesh in &model.meshes {
        let placed = |index: u32| {
            let vertex = mesh.geometry.vertices[index as usize];
            let by = |joint: u16| match mesh.attachment {
                Attachment::Joint(joint) => rest[joint],
                Attachment::Skin(skin) => {
                    let (skin, joint) = (&model.skins[skin], usize::from(joint));
                    rest[skin.joints[joint]] * skin.inverse_binds[joint]
                }
            };
            let shares = vertex.joints.into_iter().zip(vertex.weights);
            shares.fold(Vec3::ZERO, |sum, (joint, share)| {
                sum + by(joint).transform_point(vertex.position) * share
            })
        };
        triangles.extend(mesh.geometry.indices.as_chunks().0.iter().map(|it| it.map(placed)));
    }
    triangles
}

#[test]
fn quantised_and_meshopt_meshes_match_the_plain_one() {
    let Some(corpus) = shared("corpus/skeletal") else { return };
    let plain = triangle_centres(&load(&corpus.join("khronos/Fox.glb")));
    for name in ["derived/Fox-quantized.glb", "derived/Fox-meshopt.glb"] {
        let model = load(&corpus.join(name));
        let centres = triangle_centres(&model);
        assert_eq!(centres.len(), plain.len());
        for centre in centres {
            assert!(plain.iter().any(|&other| (other - centre).length() < 0.05), "{name}");
        }
        let mut uvs = model.meshes[0].geometry.vertices.iter().flat_map(|vertex| vertex.uv);
        assert!(uvs.clone().all(|it| (0.0..=1.0).contains(&it)) && uvs.any(|it| it > 0.5));
    }
}

#[test]
fn the_knight_has_skinned_and_held_meshes_and_an_image() {
    let Some(path) = shared("corpus/skeletal/kaykit/Knight.glb") else { return };
    let knight = load(&path);
    assert_eq!((knight.takes.len(), knight.skins[0].joints.len()), (76, 41));
    let sword = knight.meshes.iter().find(|mesh| mesh.name == Name::new("1H_Sword")).unwrap();
    let Attachment::Joint(joint) = sword.attachment else { panic!("the sword is skinned") };
    let joints = knight.skeleton.joints();
    assert_eq!(joints[joints[joint].parent.unwrap()].name, Name::new("handslot.r"));
    assert!(knight.meshes.iter().any(|mesh| mesh.attachment == Attachment::Skin(0)));
    let image = &knight.images[sword.material.image.unwrap()];
    let [width, height] = image.size().unwrap();
    assert_eq!(image.decode().unwrap().len(), (width * height * 4) as usize);
}

#[test]
fn fbx_meshes_are_where_ufbx_skins_them() {
    let Some(corpus) = shared("corpus/skeletal") else { return };
    for name in [
        "ufbx/maya_kenney_character_7700_binary.fbx",
        "ufbx/blender_279_sausage_7400_binary.fbx",
        "ufbx/max_transformed_skin_7500_binary.fbx",
        "kaykit/KayKit Animated Character_v1.1.fbx",
    ] {
        let options = ufbx::LoadOpts {
            evaluate_skinning: true,
            target_axes: ufbx::CoordinateAxes::right_handed_y_up(),
            target_unit_meters: 1.0,
            ..Default::default()
        };
        let scene = ufbx::load_memory(&fs::read(corpus.join(name)).unwrap(), options).unwrap();
        let mut wanted = Vec::new();
        for (node, mesh) in scene.nodes.iter().filter_map(|it| Some((it, it.mesh.as_ref()?))) {
            let local = mesh.skinned_is_local;
            let to_world = if local { node.geometry_to_world } else { ufbx::Matrix::identity() };
            let points = mesh.skinned_position.values.iter();
            let points = points.map(|&point| ufbx::transform_position(&to_world, point));
            wanted.extend(points.map(|it| Vec3::new(it.x as f32, it.y as f32, it.z as f32)));
        }
        let size = wanted.iter().map(|&it| (it - wanted[0]).length()).fold(0.0, f32::max);
        let found = triangles_at_rest(&load(&corpus.join(name)));
        assert!(found.len() >= wanted.len() / 2, "{name}");
        for &[corner, ..] in found.iter().step_by(7) {
            assert!(wanted.iter().any(|&it| (it - corner).length() < size * 2e-3), "{name}");
        }
    }
}

#[test]
fn a_draco_mesh_and_a_missing_texture_are_only_warnings() {
    let Some(corpus) = shared("corpus/skeletal") else { return };
    let draco = load(&corpus.join("khronos/RiggedSimple-Draco.gltf"));
    assert!(draco.meshes.is_empty() && draco.warnings[0].contains("KHR_draco_mesh_compression"));
    let bare = load(&corpus.join("kenney/character.glb"));
    assert!(!bare.meshes.is_empty() && bare.warnings[0].contains("no such file"));
}

#[test]
fn clips_fit_a_skeleton_in_another_file() {
    let Some(folder) = shared("corpus/skeletal/kaykit-rig-medium") else { return };
    let [body, clips] = ["manny_med_mod.gltf", "Med_General.glb"].map(|it| load(&folder.join(it)));
    let take = &clips.takes[0];
    let (fitted, warning) = Fitting::new(&clips.skeleton, &body.skeleton).apply(take).unwrap();
    assert!(warning.unwrap().contains("`handslot.l`, `handslot.r`, which"));
    let hand = |skeleton: &Skeleton, take| {
        let hand = skeleton.joints().iter().position(|joint| joint.name == Name::new("hand.l"));
        raw_pose(skeleton, take, 0.3).0[hand.unwrap()].translation()
    };
    assert!((hand(&body.skeleton, &fitted) - hand(&clips.skeleton, take)).length() < 1e-4);
}
