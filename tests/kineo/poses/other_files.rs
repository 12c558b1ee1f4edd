//! A clip poses a rig as it does in its own file, whatever lies above or beside the bones there.
//!
//! It reads `reports/art` of the shared data.

use serde_json::Value;

use super::*;

/// How one exporter writes the rig: `hips`, 1 m up, and from it `spine`, `arm` and `hand`.
#[derive(Clone, Copy, Debug)]
struct Export {
    /// The nodes above the hips, from the top: each one's name, scale and turn about x in degrees.
    above: &'static [(&'static str, f32, f32)],
    /// The scale of the hips themselves.
    hips: f32,
}

const EXPORTS: [Export; 6] = [
    Export { above: &[], hips: 1.0 },
    Export { above: &[("Armature", 1.0, 0.0)], hips: 1.0 },
    Export { above: &[("Armature", 100.0, -90.0)], hips: 1.0 },
    Export { above: &[("Armature", 0.01, 90.0)], hips: 1.0 },
    Export { above: &[("Scene", 2.54, 90.0), ("", 1.0, -30.0), ("Armature", 0.5, 0.0)], hips: 1.0 },
    Export { above: &[("Rig", 1.0, 180.0)], hips: 100.0 },
];

impl Export {
    fn file(&self, interpolation: &str) -> Gltf {
        let (mut gltf, mut outer) = (Gltf::new(), Transform::IDENTITY);
        let mut nodes = vec![Value::Null; 4];
        for (index, &(name, scale, degrees)) in self.above.iter().enumerate() {
            let turn = Quat::from_axis_angle(Vec3::X, degrees.to_radians());
            (outer.rotation, outer.scale) = (outer.rotation * turn, outer.scale * scale);
            let child = if index + 1 == self.above.len() { 0 } else { nodes.len() + 1 };
            let scale = [scale; 3];
            nodes.push(json!({"name": name, "scale": scale, "rotation": turn.to_array(), "children": [child]}));
        }
        let (back, unit) = (outer.rotation.inverse(), 1.0 / outer.scale.x);
        let place = |x: f32| (back * Vec3::new(x, 1.0, 0.0) * unit).to_array();
        let scale = [self.hips; 3];
        nodes[0] = json!({"name": "hips", "translation": place(0.0), "rotation": back.to_array(), "scale": scale, "children": [1]});
        for (index, (name, offset)) in
            [("spine", Vec3::Y), ("arm", Vec3::X), ("hand", Vec3::X)].into_iter().enumerate()
        {
            let offset = (offset * (0.5 * unit / self.hips)).to_array();
            nodes[index + 1] = json!({"name": name, "translation": offset, "children": Vec::from_iter((index + 2..4).take(1))});
        }
        gltf.json["nodes"] = nodes.into();
        gltf.json["skins"] = json!([{"joints": [0, 1, 2, 3]}]);
        let mut animate = |node: usize, path: &str, keys: [&[f32]; 2]| {
            let flat = vec![0.0; keys[0].len()];
            let rows = keys.map(|key| {
                if interpolation == "LINEAR" { key.to_vec() } else { [&flat, key, &flat].concat() }
            });
            gltf.animate(
                json!({"node": node, "path": path}),
                interpolation,
                &[0.0, 1.0],
                flat.len(),
                &rows.concat(),
            );
        };
        animate(0, "translation", [&place(0.0), &place(2.0)]);
        animate(0, "rotation", [&back.to_array(), &(back * yaw(90.0)).to_array()]);
        animate(0, "scale", [&scale, &scale]);
        animate(2, "rotation", [&yaw(0.0).to_array(), &yaw(90.0).to_array()]);
        gltf
    }
}

/// A stage at the end of the clip `move` of the second file, on the first.
fn combined(rig: &Gltf, clips: &Gltf, more: &str) -> Stage {
    let mut json = clips.json.clone();
    json["buffers"][0]["uri"] = "clips.bin".into();
    let files =
        rig.files().with("clips.gltf", json.to_string()).with("clips.bin", clips.buffer.clone());
    let document = "format = 1\nsource = [{ file = 'model.gltf', prefix = 'own_' }, 'clips.gltf']\nstates.move.loop = false";
    let files = files.with("it.toml", format!("{document}\n{more}"));
    let mut stage = Stage::new(Controller::load_from("it.toml", &files).unwrap());
    stage.step(1.0);
    stage
}

fn size(matrix: Mat4) -> f32 {
    matrix.columns()[0].length()
}

#[test]
fn every_export_of_a_rig_plays_the_clips_of_every_other() {
    for (rig, clips) in EXPORTS.into_iter().flat_map(|rig| EXPORTS.map(|clips| (rig, clips))) {
        for interpolation in ["LINEAR", "CUBICSPLINE"] {
            println!("{clips:?} on {rig:?}");
            let stage = combined(&rig.file("LINEAR"), &clips.file(interpolation), "");
            assert_near(stage.place("hand"), [1.5, 1.5, -0.5], 2e-3);
            let own = Stage::built(&rig.file("LINEAR"), "").model("hand");
            assert!((size(stage.model("hand")) / size(own) - 1.0).abs() < 1e-3);
            assert_eq!(stage.controller.warnings(), [""; 0]);
        }
    }
}

#[test]
fn the_motion_of_a_node_that_the_rig_lacks_goes_to_the_bones_below_it() {
    let mut clips = EXPORTS[2].file("LINEAR");
    clips.moves(4, &[[0.0; 3], [0.0, 3.0, 0.0]]);
    for rig in [0, 1, 3, 5].map(|index| EXPORTS[index].file("LINEAR")) {
        assert_near(combined(&rig, &clips, "").place("hand"), [1.5, 4.5, -0.5], 2e-3);
    }
    let stage = combined(
        &EXPORTS[1].file("LINEAR"),
        &clips,
        "root_motion = { joint = 'Armature', axes = ['y'] }",
    );
    assert_near(stage.get().root_motion().translation, [0.0, 3.0, 0.0], 2e-3);
}

#[test]
fn a_character_keeps_the_size_place_and_facing_that_its_own_file_gives_it() {
    let mut rig = EXPORTS[1].file("LINEAR");
    let armature = &mut rig.json["nodes"][4];
    (armature["scale"], armature["translation"]) = (json!([2, 2, 2]), json!([0, 0, 5]));
    armature["rotation"] = json!(yaw(180.0).to_array());
    for clips in EXPORTS {
        println!("{clips:?}");
        assert_near(
            combined(&rig, &clips.file("LINEAR"), "").place("hand"),
            [-3.0, 3.0, 6.0],
            4e-3,
        );
    }
}

#[test]
fn blender_s_exports_play_each_other_s_clips() {
    let reach = [("Head", [0.0, 1.3, 0.0]), ("Hand", [0.2, 1.6, 0.0])];
    for (document, places, scale) in [
        ("01-root-nodes-differ/fbx-on-glb", &reach[..], 1.0),
        ("01-root-nodes-differ/other-armature", &reach, 1.0),
        ("01-root-nodes-differ/glb-on-fbx", &reach, 100.0),
        ("03-bone-named-as-mesh/other-file", &[("Nose", [0.2, 1.7, 0.0])], 1.0),
        ("03-bone-named-as-mesh/mask", &[("Nose", [0.0, 1.3, 0.2])], 1.0),
    ] {
        let Some(mut stage) = Stage::reported(&format!("{document}.toml")) else { return };
        stage.step(1.0);
        for &(joint, place) in places {
            assert_near(stage.place(joint), place, 5e-3);
            assert!((size(stage.model(joint)) / scale - 1.0).abs() < 1e-3, "{document}");
        }
    }
    let mut stage = Stage::reported("01-root-nodes-differ/knight.toml").unwrap();
    assert_near(stage.step(1.0).place("head"), [0.0, 1.24, 0.0], 0.03);
}

#[test]
fn joints_with_no_names_are_known_by_where_they_rest() {
    for document in ["unnamed", "duplicate", "same-order"] {
        let document = format!("04-nodes-bound-by-index/{document}.toml");
        let Some(mut stage) = Stage::reported(&document) else { return };
        let wheels = stage.step(1.0).matrices(Space::Model).into_iter().map(|it| it.to_transform());
        let turns = wheels.filter(|it| it.translation.x != 0.0).map(|it| {
            (it.translation.x as i32, degrees_between(it.rotation, Quat::IDENTITY).round() as i32)
        });
        assert_eq!(std::collections::BTreeSet::from_iter(turns), [(-1, 0), (1, 90)].into());
    }
}

#[test]
fn a_rig_gains_the_joints_that_maya_s_segment_scale_needs() {
    let stages =
        ["one-file", "stretch"].map(|it| Stage::reported(&format!("09-segment-scale/{it}.toml")));
    let [Some(mut together), Some(mut apart)] = stages else { return };
    for _ in 0..4 {
        let [wanted, found] =
            [&mut together, &mut apart].map(|it| it.step(0.25).matrices(Space::Skin(0)));
        assert!(gap(&found, &wanted) < 2e-3);
    }
    assert_eq!(apart.controller.warnings(), [""; 0]);
}
