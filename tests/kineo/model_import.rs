//! A model file of any ordinary shape imports, and a damaged one gets an error that names the
//! cause. Cutting a take or fitting it to another skeleton leaves its motion as it was.

use kineo::{
    ErrorKind, Name,
    asset::{Attachment, Fitting, Target},
    import::{DiskFiles, MemoryFiles, ModelFile},
    math::Vec3,
};
use serde_json::{Value, json};

use crate::{
    gltf_fixture::Gltf,
    model_corpus::{SECOND, raw_pose},
    support::shared,
};

fn on(node: usize, path: &str) -> Value {
    json!({"node": node, "path": path})
}

fn pointer(to: &str) -> Value {
    json!({"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": to}}})
}

/// Accessors 0 and 1 are the keys, and 2 is the triangle.
fn moving() -> Gltf {
    let mut file = Gltf::new();
    file.animate(on(0, "translation"), "LINEAR", &[0.0, 1.0], 3, &[0.0, 0.0, 0.0, 0.0, 2.0, 0.0]);
    file.add_mesh();
    file
}

fn hand_at(model: &ModelFile, seconds: f64) -> Vec3 {
    raw_pose(&model.skeleton, &model.takes[0], seconds).0[1].translation()
}

#[test]
fn each_fault_is_named() {
    let sparse = json!({
        "count": 1,
        "indices": {"bufferView": 0, "byteOffset": 7, "componentType": 5121},
        "values": {"bufferView": 1},
    });
    for (place, key, value, wanted) in [
        ("/nodes/1", "children", json!([0]), "form a cycle"),
        ("/nodes/1", "children", json!([1]), "form a cycle"),
        ("/nodes/1", "children", json!([7]), "node 1: child node index 7 is out of range"),
        ("/nodes/1", "children", json!([-1]), "-1 is not a valid index"),
        ("/nodes/1", "mesh", json!(3), "mesh index 3"),
        ("/nodes/1", "skin", json!(0), "skin index 0"),
        ("/nodes/1", "scale", json!([1e39, 1, 1]), "`hand` has a NaN or infinite"),
        ("", "skins", json!([{"joints": [9]}]), "skin 0: node index 9"),
        ("/animations/0/channels/0", "sampler", json!(4), "`move`: channel 0: sampler index 4"),
        ("/animations/0/channels/0/target", "node", json!(5), "node index 5"),
        ("/animations/0/channels/0/target", "path", json!("rotation"), "3 components, not 4"),
        ("/animations/0/samplers/0", "output", json!(99), "accessor index 99"),
        ("/animations/0/samplers/0", "interpolation", json!("CUBICSPLINE"), "need 6 values"),
        ("/accessors/0", "componentType", json!(1), "not a component type"),
        ("/accessors/0", "count", json!(4e9), "accessor 0: buffer view 0 is cut off"),
        ("/accessors/1", "sparse", sparse, "sparse index 63"),
        ("/bufferViews/0", "byteLength", json!(4000), "buffer 0 is cut off"),
        ("/meshes/0/primitives/0", "indices", json!(0), "unsigned"),
        ("/buffers/0", "uri", json!("gone.bin"), "gone.bin"),
        ("/asset", "version", json!("1.0"), "glTF 1.0"),
    ] {
        let mut file = moving();
        file.json.pointer_mut(place).unwrap()[key] = value;
        let message = file.load().unwrap_err().to_string();
        assert!(message.starts_with("model.gltf: ") && message.contains(wanted), "{message}");
    }
}

#[test]
fn bad_keys_are_named() {
    for (times, value, wanted) in [
        ([0.0, 1.0], f32::NAN, "key 0 is NaN"),
        ([0.0, f32::NAN], 0.0, "time is NaN"),
        ([1.0, 0.5], 0.0, "key 1, at 0.5 s, is out of order"),
        ([0.0, 1e9], 0.0, "the limit is"),
    ] {
        let mut file = Gltf::new();
        file.animate(on(0, "scale"), "LINEAR", &times, 3, &[value; 6]);
        let message = file.load().unwrap_err().to_string();
        assert!(message.contains("animation `move`") && message.contains(wanted), "{message}");
    }
}

#[test]
fn a_small_file_cannot_ask_for_much_memory() {
    let mut file = moving();
    file.json["accessors"][0] = json!({"componentType": 5126, "type": "SCALAR", "count": 4e9});
    assert_eq!(file.load().unwrap_err().kind(), ErrorKind::LimitExceeded);
}

#[test]
fn cut_off_and_altered_files_never_panic() {
    let Some(corpus) = shared("corpus/skeletal") else { return };
    for name in ["derived/Fox-meshopt.glb", "ufbx/max_transformed_skin_7500_binary.fbx"] {
        let bytes = std::fs::read(corpus.join(name)).unwrap();
        let load = |bytes: &[u8]| ModelFile::load("a", &MemoryFiles::default().with("a", bytes));
        for at in (30..bytes.len() * 9 / 10).step_by(bytes.len() / 40) {
            let message = load(&bytes[..at]).unwrap_err().to_string();
            assert!(message.contains("cut off"), "{name} at {at}: {message}");
            let mut altered = bytes.clone();
            altered[at] ^= 0x45;
            for take in load(&altered).into_iter().flat_map(|model| model.takes) {
                assert!(take.cut(0, take.duration).is_ok());
            }
        }
    }
}

#[test]
fn the_content_decides_the_format_in_any_encoding() {
    let file = moving();
    let text = format!("\u{feff}\r\n{}", file.json).replace("\"mesh\":0", "\"mesh\":0.0");
    let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into_bytes(), wide] {
        assert_eq!(
            ModelFile::load("MODEL.FBX", &file.files().with("MODEL.FBX", bytes)),
            file.load()
        );
    }
    let other = ModelFile::load("a.glb", &MemoryFiles::default().with("a.glb", "GIF89a"));
    assert_eq!(other.unwrap_err().message(), "a.glb: this is not a glTF, GLB or FBX file");
}

#[test]
fn a_mirrored_matrix_survives_as_parts() {
    let matrix = [0., 2., 0., 0., 0., 0., -3., 0., 4., 0., 0., 0., 5., 6., 7., 1.];
    let mut file = moving();
    file.json["nodes"][0]["matrix"] = json!(matrix);
    let rest = file.load().unwrap().skeleton.rest_matrices()[0];
    assert!(rest.0.iter().zip(matrix).all(|(a, b): (_, f32)| (a - b).abs() < 1e-5), "{rest:?}");
}

#[test]
fn a_mesh_has_its_morphs_material_and_normals() {
    let mut file = moving();
    file.json["meshes"][0]["primitives"][0]["material"] = json!(0);
    file.json["materials"] = json!([{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}}]);
    file.animate(on(1, "weights"), "LINEAR", &[0.0, 1.0], 1, &[0.0, 1.0, 1.0, 0.5]);
    let model = file.load().unwrap();
    let (mesh, morphs) = (&model.meshes[0], model.skeleton.morph_targets());
    assert_eq!((mesh.attachment, mesh.morph_weights.clone()), (Attachment::Joint(1), 0..2));
    assert_eq!(mesh.material.base_color, [1.0, 0.0, 0.0, 1.0]);
    assert_eq!(mesh.geometry.vertices[0].normal, Vec3::Z);
    assert_eq!(mesh.geometry.morphs[1][2].position, Vec3::ONE * -0.5);
    assert_eq!((morphs[0].name, morphs[0].rest), (Name::new("open"), 0.25));
    assert_eq!(raw_pose(&model.skeleton, &model.takes[0], 0.5).1, [0.5, 0.75]);
}

#[test]
fn a_vertex_keeps_its_four_heaviest_joints() {
    let mut file = moving();
    for (name, values) in [
        ("JOINTS_0", [0., 1., 2., 3.]),
        ("WEIGHTS_0", [1., 0.5, 1., 2.]),
        ("JOINTS_1", [4., 99., 0., 0.]),
        ("WEIGHTS_1", [4., 0., 0., 0.]),
    ] {
        let accessor = file.floats(4, &values.repeat(3));
        file.json["meshes"][0]["primitives"][0]["attributes"][name] = json!(accessor);
    }
    file.json["nodes"][1]["skin"] = json!(0);
    file.json["skins"] = json!([{"joints": [0, 1, 0, 1, 0]}]);
    let vertex = file.load().unwrap().meshes[0].geometry.vertices[0];
    assert_eq!((vertex.joints, vertex.weights), ([4, 3, 0, 2], [0.5, 0.25, 0.125, 0.125]));
    file.json["skins"] = json!([{"joints": [0, 1]}]);
    assert!(file.load().unwrap_err().message().contains("joint 4 of a skin that has 2"));
}

#[test]
fn pointers_become_properties_or_joint_channels() {
    let color = "/materials/0/pbrMetallicRoughness/baseColorFactor";
    let mut file = Gltf::new();
    file.add_mesh();
    file.animate(pointer(color), "LINEAR", &[0.0, 2.0], 4, &[1.0; 8]);
    file.animate(pointer("/nodes/1/scale"), "STEP", &[0.0], 3, &[2.0; 3]);
    file.animate(pointer("/nodes/1/weights/1"), "STEP", &[0.0], 1, &[1.0]);
    let take = file.load().unwrap().takes.remove(0);
    assert_eq!((take.properties[0].path(), take.duration), (Name::new(color), 2 * SECOND));
    let targets = Vec::from_iter(take.channels.iter().map(|channel| channel.target));
    assert_eq!(targets, [Target::Scale(1), Target::Morph(1)]);
}

#[test]
fn keys_before_zero_are_cut_away() {
    let mut file = moving();
    file.animate(on(0, "translation"), "LINEAR", &[-1.0, 1.0], 3, &[0., 0., 0., 0., 0., 4.]);
    assert_eq!(hand_at(&file.load().unwrap(), 0.0), Vec3::new(1.0, 0.0, 2.0));
}

#[test]
fn a_cut_plays_as_its_range_did() {
    let spline = [
        [0., 0., 0., 0.],
        [0., 0., 0., 1.],
        [0., 2., 1., 0.],
        [1., 0., 3., 0.],
        [0., 0.8, 0., -0.6],
        [0.; 4],
    ];
    let turns = [0., 0., 0., 1., 0., 0.8, 0., 0.6];
    for (interpolation, values) in
        [("CUBICSPLINE", spline.as_flattened()), ("LINEAR", &turns), ("STEP", &turns)]
    {
        let mut file = moving();
        file.animate(on(0, "rotation"), interpolation, &[0.2, 0.8], 4, values);
        let whole = file.load().unwrap();
        for (from, to) in [(3, 7), (0, 1), (1, 9), (2, 8), (9, 10), (5, 5)] {
            let mut part = whole.clone();
            part.takes[0] = whole.takes[0].cut(from * SECOND / 10, to * SECOND / 10).unwrap();
            assert_eq!(part.takes[0].duration, (to - from) * SECOND / 10);
            for step in 0..=(to - from) * 4 {
                let at = step as f64 / 40.0 + if step < (to - from) * 4 { 1e-4 } else { 1e-7 };
                let gap = hand_at(&part, at) - hand_at(&whole, at + from as f64 / 10.0);
                assert!(gap.length() < 1e-4, "{interpolation} from {from} to {to}, at {at}");
            }
        }
        assert!(whole.takes[0].cut(0, 2 * SECOND).unwrap_err().message().contains("lasts 1 s"));
    }
}

#[test]
fn fitting_ignores_prefixes_and_warns_of_the_rest() {
    let named = |hips: &str, hand: &str| {
        let mut file = moving();
        file.animate(on(1, "scale"), "STEP", &[0.0], 3, &[2.0; 3]);
        file.animate(on(1, "weights"), "STEP", &[0.0], 1, &[1.0; 2]);
        (file.json["nodes"][0]["name"], file.json["nodes"][1]["name"]) = (json!(hips), json!(hand));
        file.load().unwrap()
    };
    let own = named("rig:hips", "hand");
    for prefix in ["", "mixamorig:", "mixamorig1_", "mixamorig", "Armature|"] {
        let clips = named(&format!("{prefix}hips"), &format!("{prefix}hand"));
        let fitted = Fitting::new(&clips.skeleton, &own.skeleton).apply(&clips.takes[0]).unwrap();
        assert_eq!(fitted, (own.takes[0].clone(), None));
    }
    let clips = named("hips", "paw");
    let (take, warning) =
        Fitting::new(&clips.skeleton, &own.skeleton).apply(&clips.takes[0]).unwrap();
    assert_eq!(take.channels.len(), 3);
    assert_eq!(warning.unwrap(), "clip `move` animates `paw`, which the skeleton lacks");
}

/// A node in centimetres whose x steps from 0 to 100 after half a second, with a blend shape.
const STEPPED_FBX: &str = include_str!("stepped.fbx");

#[test]
fn fbx_steps_and_blend_shapes_come_in_metres() {
    let model = ModelFile::load("a", &MemoryFiles::default().with("a", STEPPED_FBX)).unwrap();
    for (seconds, wanted) in [(0.499_99, 0.0), (0.5, 1.0)] {
        let (matrices, weights) = raw_pose(&model.skeleton, &model.takes[0], seconds);
        assert_eq!((matrices[0].translation().x, weights[0]), (wanted, wanted));
    }
    let geometry = &model.meshes[0].geometry;
    assert_eq!(geometry.vertices[2].position + geometry.morphs[0][2].position, Vec3::Y * 1.5);
    assert_eq!(model.skeleton.morph_targets()[0].name, Name::new("tall"));
}

#[test]
fn the_mannequin_s_planted_feet_do_not_slide() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/samples/assets/mannequin.glb");
    let ModelFile { skeleton, takes, .. } = ModelFile::load(path, &DiskFiles::default()).unwrap();
    let toes = skeleton.joints().iter().position(|it| it.name == Name::new("left_toes")).unwrap();
    for take in &takes {
        let at = |seconds| raw_pose(&skeleton, take, seconds).0[toes].translation();
        // Every clip starts with the left foot down for a quarter of its length or more.
        let quarter = take.duration as f64 / SECOND as f64 / 4.0;
        let drift = (0..=20).map(|step| (at(quarter * f64::from(step) / 20.0) - at(0.0)).length());
        assert!(drift.fold(0.0, f32::max) < 0.004, "{}", take.name);
    }
}

#[test]
fn a_required_extension_that_is_not_read_is_reported() {
    let mut file = Gltf::new();
    file.json["extensionsUsed"] = json!(["EXT_optional"]);
    file.json["extensionsRequired"] =
        json!(["KHR_mesh_quantization", "KHR_materials_unlit", "EXT_hinge"]);
    let warnings = file.load().unwrap().warnings;
    assert!(
        matches!(&warnings[..], [only] if only.contains("requires `EXT_hinge`")),
        "{warnings:?}"
    );
}
