//! Masks, cuts, footfalls and added clips give what the whole character would.

use kineo::{
    Controller, Name, Value,
    asset::{Clip, Interpolation, JointPart, RootMotion},
    math::{Quat, Vec3},
};
use serde_json::json;

use super::load;
use crate::{gltf_fixture::Gltf, stage::Stage};

fn staged(file: &Gltf, document: &str) -> Stage {
    let files = file.files().with("a", format!("format = 1\nsource = 'model.gltf'\n{document}"));
    Stage::of(&Controller::load_from("a", &files).unwrap())
}

/// Where a joint is in the world after each of some steps of 0.01 s.
fn path(stage: &mut Stage, joint: &str, steps: usize) -> Vec<Vec3> {
    let mut root = RootMotion::IDENTITY;
    let next = |_| {
        stage.step(0.01);
        root = root.then(stage.get().root_motion());
        root.translation + root.rotation * stage.get().socket(joint).unwrap().translation()
    };
    (0..steps).map(next).collect()
}

#[track_caller]
fn assert_alike(paths: [Vec<Vec3>; 2], tolerance: f32) {
    let furthest =
        paths[0].iter().zip(&paths[1]).map(|(a, b)| (*a - *b).length()).fold(0.0, f32::max);
    assert!(furthest <= tolerance, "{furthest} m apart");
}

#[test]
fn cuts_played_in_turn_move_as_the_whole_clip_does() {
    let mut file = Gltf::new();
    let turns = [0.0, 1.5, 3.0].map(|angle| Quat::from_axis_angle(Vec3::Y, angle).to_array());
    let places = [0.0, 1.0, 0.1, 0.1, 1.2, 0.3, 1.0, 1.0, 3.0];
    file.animate(
        json!({"node": 0, "path": "rotation"}),
        "LINEAR",
        &[0.0, 0.5, 1.0],
        4,
        turns.as_flattened(),
    );
    file.animate(json!({"node": 0, "path": "translation"}), "LINEAR", &[0.0, 0.5, 1.0], 3, &places);
    file.json["skins"] = json!([{"joints": [0, 1]}]);
    let cuts = "clips = { a = { from = 'move', cut = [0, 0.4] }, b = { from = 'move', cut = [0.4, 1] } }\n\
        states = { a.then = 'b', b.loop = false }";
    for axes in ["'x', 'z', 'yaw'", "'x', 'y', 'z'", "'yaw'", "'z'"] {
        let head = format!("root_motion = {{ joint = 'hips', axes = [{axes}] }}\n");
        let played = |states: &str| path(&mut staged(&file, &(head.clone() + states)), "hand", 95);
        assert_alike([played("states.move.loop = false"), played(cuts)], 0.005);
    }
}

#[test]
fn scenery_changes_neither_footfalls_nor_precision() {
    let played = |distance: f32, is_skinned: bool| {
        let mut file = Gltf::new();
        file.add_mesh();
        let steps = [0.0, 0.02, 0.06, 0.0, 0.0].map(|lift| [1.0, lift, 0.0]);
        let times = [0.0, 0.25, 0.5, 0.75, 1.0];
        file.animate(
            json!({"node": 1, "path": "translation"}),
            "LINEAR",
            &times,
            3,
            steps.as_flattened(),
        );
        file.push(
            "/nodes",
            json!({"name": "backdrop", "mesh": 0, "translation": [0, 0, distance]}),
        );
        file.json["skins"] = if is_skinned { json!([{"joints": [0, 1]}]) } else { json!([]) };
        let document = "feet = ['hand']\nclips.late = { from = 'move', cut = [0.2, 1] }\n\
            states.a.blend = { by = 0.5, points = [{ clip = 'move', at = 0 }, { clip = 'late', at = 1 }] }";
        path(&mut staged(&file, document), "hand", 90)
    };
    for is_skinned in [true, false] {
        assert_alike([played(0.0, is_skinned), played(1_000.0, is_skinned)], 0.0);
    }
}

#[test]
fn a_mask_lets_through_the_morph_targets_that_its_joints_carry() {
    let mut file = Gltf::new();
    file.add_mesh();
    let joints = file.floats(4, &[0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0]);
    let weights = file.floats(4, &[1.0, 0.0, 0.0, 0.0].repeat(3));
    let moved = [[0.0, 0.0, 1.0], [1.0, 0.0, 0.0]]
        .map(|by| file.floats(3, by.map(|it| [it; 3]).as_flattened()));
    let primitive = &mut file.json["meshes"][0]["primitives"][0];
    (primitive["attributes"]["JOINTS_0"], primitive["attributes"]["WEIGHTS_0"]) =
        (joints.into(), weights.into());
    primitive["targets"] = moved.map(|it| json!({"POSITION": it})).to_vec().into();
    file.json["nodes"] = json!([{"name": "hips", "children": [1]}, {"name": "head"}, {"name": "body", "mesh": 0, "skin": 0}]);
    (file.json["skins"], file.json["meshes"][0]["weights"]) =
        (json!([{"joints": [0, 1]}]), json!([0, 0]));
    file.animate(json!({"node": 2, "path": "weights"}), "STEP", &[0.0], 1, &[1.0, 1.0]);
    for (mask, expected) in [
        ("'head'", [1.0, 0.0]),
        ("{ hips = 0.5, head = 0 }", [0.0, 0.5]),
        ("{ hips = 1, body = 0 }", [0.0, 0.0]),
        ("'body'", [1.0, 1.0]),
    ] {
        let document =
            format!("states.a.clip = false\nlayers.b = {{ mask = {mask}, states.move = {{}} }}");
        let (mut stage, mut weights) = (staged(&file, &document), [f32::NAN; 2]);
        stage.step(0.0);
        stage.get().pose().morph_weights(&mut weights).unwrap();
        assert_eq!(weights, expected, "{mask}");
    }
}

#[test]
fn an_added_clip_gets_the_controllers_root_motion() {
    let [plain, moving] = ["", "root_motion.joint = 'root'"]
        .map(|more| load(&format!("source = 'mannequin.glb'\n{more}")).unwrap());
    let played = |clip: &Clip| {
        let mut stage = Stage::of(&moving);
        stage.set().add_clip(clip).unwrap();
        stage.set().play(clip.name()).unwrap();
        let hand = path(&mut stage, "left_hand", 80);
        (hand, stage.get().root_motion().translation.z * 100.0)
    };
    let mut made = Clip::new("made", 1.0).unwrap();
    let keys = [(0.0, Value::Vec3([0.0; 3])), (1.0, Value::Vec3([0.0, 0.0, 2.0]))];
    made.set_joint_track("root", JointPart::Translation, Interpolation::Linear, &keys).unwrap();
    assert!((played(&made).1 - 2.0).abs() < 1e-3);

    let [copied, own] = [&plain, &moving].map(|from| {
        let mut clip = from.clip(Name::new("walk")).unwrap();
        clip.set_name("copy").unwrap();
        played(&clip)
    });
    assert!((copied.1 - 1.4).abs() < 0.01, "{} m/s", copied.1);
    assert_alike([copied.0, own.0], 0.003);
}
