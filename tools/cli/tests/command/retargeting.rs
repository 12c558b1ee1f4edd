//! `inspect` shows a humanoid's roles, and `init` takes a character with its files of clips.
//!
//! It reads `corpus/{humanoids,mocap,skeletal}` of the shared data.

use std::fs;

use kineo::{Controller, Name};

use crate::support::{Folder, sample, shared};

#[test]
fn inspect_shows_the_roles_of_a_humanoid_and_none_for_a_beast() {
    let (folder, mannequin) = (Folder::new(), sample("mannequin.glb"));
    let report = |file: &str| -> serde_json::Value {
        serde_json::from_str(&folder.kineo(&["inspect", file, "--json"]).text()).unwrap()
    };
    assert_eq!(report(&mannequin)["humanoid"]["leftLowerArm"], "left_forearm");
    let table = folder.kineo(&["inspect", &mannequin]).text();
    assert!(table.lines().any(|line| line.split_whitespace().eq(["rightFoot", "right_foot"])));
    let Some(fox) = shared("corpus/humanoids/fox.glb") else { return };
    assert_eq!(report(fox.to_str().unwrap()).get("humanoid"), Some(&serde_json::Value::Null));
}

#[test]
fn init_writes_retarget_where_it_is_needed() {
    let Some(corpus) = shared("corpus") else { return };
    let files = [
        ("manny.gltf", "skeletal/kaykit-rig-medium/manny_med_mod.gltf"),
        ("own.glb", "skeletal/kaykit-rig-medium/Med_General.glb"),
        ("walk.bvh", "mocap/locomotion/16_21.bvh"),
        ("run.fbx", "skeletal/ufbx/maya_kenney_character_7700_binary.fbx"),
    ];
    let mut folder = Folder::new();
    for entry in fs::read_dir(corpus.join("skeletal/kaykit-rig-medium")).unwrap().flatten() {
        if entry.path().extension().is_some_and(|it| it == "bin") {
            folder =
                folder.with(entry.file_name().to_str().unwrap(), fs::read(entry.path()).unwrap());
        }
    }
    for (name, path) in files {
        folder = folder.with(name, fs::read(corpus.join(path)).unwrap());
    }
    assert!(folder.kineo(&["init", "manny.gltf"]).err.contains("name files of clips after it"));
    folder.kineo(&["init", "manny.gltf", "own.glb", "walk.bvh", "run.fbx"]).text();
    let text = fs::read_to_string(folder.path("manny.toml")).unwrap();
    let sources = r#"source = [
    "manny.gltf",
    "own.glb",
    { file = "walk.bvh", retarget = true },
    { file = "run.fbx", retarget = true, rename = { "Take 001" = "run" } },
]"#;
    assert!(text.contains(sources) && text.contains(r#"clip = "walk""#), "{text}");
    let controller = Controller::load(folder.path("manny.toml")).unwrap();
    assert!(controller.states(Name::NONE).unwrap().iter().any(|it| it.name == Name::new("move")));
}
