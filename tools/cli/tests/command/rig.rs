//! A script steps the rig and gives its inputs, and `nodes` show all of it.

use serde_json::{Value as Json, json};

use crate::support::{Folder, sample, shared};

/// Each line's place of a joint in model space.
fn places(document: &str, script: &[Json], joint: &str) -> Vec<[f64; 3]> {
    let script = String::from_iter(script.iter().map(|line| format!("{line}\n")));
    let folder =
        Folder::new().with("c.toml", format!("format = 1\n{document}")).with("s.jsonl", script);
    let text = folder.kineo(&["trace", "c.toml", "--script", "s.jsonl", "--pose"]).text();
    let lines = text.lines().map(|line| serde_json::from_str::<Json>(line).unwrap());
    lines.map(|line| [12, 13, 14].map(|at| line["nodes"][joint][at].as_f64().unwrap())).collect()
}

#[track_caller]
fn assert_near(found: [f64; 3], wanted: [f64; 3], tolerance: f64) {
    assert!(
        found.iter().zip(wanted).all(|(a, b)| (a - b).abs() < tolerance),
        "{found:?} is not {wanted:?}"
    );
}

#[test]
fn a_trace_swings_a_vrm_s_springs_from_its_first_line() {
    let Some(folder) = shared("corpus/springs") else { return };
    let expected = std::fs::read(folder.join("chains-1.0.springs.json")).unwrap();
    let expected: Json = serde_json::from_slice(&expected).unwrap();
    // These first steps only move along x.
    let motion = &expected["motion"].as_array().unwrap()[..30];
    let script = Vec::from_iter(motion.iter().map(|it| json!({"dt": 1.0 / 60.0, "transform": it})));
    let (source, tail) = (json!(folder.join("chains-1.0.vrm")), &expected["tails"][11]);
    let found = places(&format!("source = {source}"), &script, tail["node"].as_str().unwrap());
    for (step, found) in found.into_iter().enumerate() {
        let part = |list: &Json, at: usize| list[at].as_f64().unwrap();
        let wanted = [0, 1, 2]
            .map(|at| part(&tail["positions"][step], at) - part(&motion[step]["position"], at));
        assert_near(found, wanted, 2e-4);
    }
}

#[test]
fn a_script_gives_targets_ground_wind_and_a_ragdoll() {
    let document = format!(
        "source = {}\nik.arm.two_bone = ['left_upper_arm', 'left_forearm', 'left_hand']
        planting = {{ damp = 0, legs.left = ['left_thigh', 'left_shin', 'left_foot'] }}
        springs.arm.roots = 'right_upper_arm'",
        json!(sample("mannequin.glb"))
    );
    let script = [
        json!({"dt": 0, "transform": {"position": [5, 0, 0]}, "ik": {"arm": {"position": [5.3, 1.3, 0.3], "world": true}}}),
        json!({"dt": 0, "ik": {"arm": {"position": [0.2, -0.3, 0.2], "joint": "head"}}}),
        json!({"dt": 0, "ground": {"left": {"point": [0, 0.1, 0]}}}),
        json!({"dt": 0.25, "wind": [0, 0, 50]}),
        json!({"dt": 0, "lod": 1, "ragdoll": {"hips": {"position": [7, 0.2, 0]}}}),
        json!({"dt": 0.25, "get_up": {"fade": 0.5}}),
    ];
    let [hand, foot, other, hips] =
        ["left_hand", "left_foot", "right_hand", "hips"].map(|it| places(&document, &script, it));
    assert_near(hand[0], [0.3, 1.3, 0.3], 1e-3);
    assert_near(hand[1], [0.2, 1.28, 0.2], 1e-3);
    assert!((foot[2][1] - foot[1][1] - 0.1).abs() < 1e-3 && other[3][2] > 0.4);
    assert_near(hips[4], [2.0, 0.2, 0.0], 1e-3);
    assert_near(hips[5], [0.0, 0.59, 0.0], 1e-3);
}

#[test]
fn a_preview_draws_the_rig_s_lines_if_it_is_asked_to() {
    let (folder, model) = (Folder::new(), sample("mannequin.glb"));
    let [plain, lined] = [&[][..], &["--lines"]].map(|flags| {
        let common = ["preview", &model, "--clip", "idle", "--pictures", "1", "--size", "64x64"];
        folder.kineo(&[&common, flags, &["-o", "a.png"]].concat()).text();
        std::fs::read(folder.path("a.png")).unwrap()
    });
    assert_ne!(plain, lined);
}
