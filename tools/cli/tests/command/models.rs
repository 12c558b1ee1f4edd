//! `inspect` and `pose` give the clips and the poses of every file of the skeletal corpus.

use std::{fs, path::Path};

use serde_json::Value as Json;

use crate::support::{Folder, files_ending, sample, shared};

fn numbers(list: &Json) -> Vec<f64> {
    list.as_array().expect("a list of numbers").iter().map(|it| it.as_f64().unwrap()).collect()
}

fn length(numbers: impl Iterator<Item = f64>) -> f64 {
    numbers.map(|number| number * number).sum::<f64>().sqrt()
}

/// The model that has this path, with or without its extension.
fn model(stem: &str) -> String {
    let paths = ["", ".glb", ".gltf", ".fbx"].map(|extension| format!("{stem}{extension}"));
    paths.into_iter().find(|path| Path::new(path).is_file()).unwrap()
}

fn compare(pose: &Json, sample: &Json, extent: f64, [position, axis]: [f64; 2], place: &str) {
    for (node, expected) in sample["nodes"].as_object().unwrap() {
        let (found, expected) = (numbers(&pose["nodes"][node]), numbers(expected));
        for (column, (found, expected)) in found.chunks(4).zip(expected.chunks(4)).enumerate() {
            let error = length(found.iter().zip(expected).map(|(a, b)| a - b));
            let size = length(expected.iter().copied());
            let most = if column == 3 { position * extent } else { axis * size + 1e-6 };
            assert!(error <= most, "column {column} of `{node}` is off by {error}: {place}");
        }
    }
    for (node, expected) in sample["weights"].as_object().into_iter().flatten() {
        let (found, expected) = (numbers(&pose["weights"][node]), numbers(expected));
        assert_eq!(found.len(), expected.len(), "{place}");
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 2e-3), "{place}");
    }
}

#[test]
fn the_corpus_gives_its_clips_and_poses() {
    let Some(corpus) = shared("corpus/skeletal") else { return };
    let (folder, files) = (Folder::new(), files_ending(&corpus, ".expected.json"));
    assert!(!files.is_empty());
    for (stem, expected) in files {
        let (path, expected) = (model(&stem), serde_json::from_str::<Json>(&expected).unwrap());
        let tolerances = if path.ends_with(".fbx") { [2e-3, 1e-2] } else { [1e-3, 2e-3] };
        let listed = folder.kineo(&["inspect", &path, "--json"]).json();
        let clips = expected["clips"].as_array().unwrap();
        for clip in clips {
            let found = &listed["clips"][clip["index"].as_u64().unwrap() as usize];
            assert_eq!(
                (&found["index"], &found["name"]),
                (&clip["index"], &clip["name"]),
                "{path}"
            );
            // An FBX take can outlast its last key.
            let excess = found["duration"].as_f64().unwrap() - clip["duration"].as_f64().unwrap();
            assert!(excess > -1e-3 && (excess < 1e-3 || path.ends_with(".fbx")), "{path}");
        }
        // Each run loads the file anew, so one sample stands for it; the crate's tests check all.
        let clip = clips.iter().rfind(|clip| clip["samples"].get(0).is_some()).unwrap();
        let sample = clip["samples"].as_array().unwrap().last().unwrap();
        let (index, time) = (clip["index"].to_string(), sample["time"].to_string());
        let pose = folder.kineo(&["pose", &path, "--clip", &index, "--time", &time]).json();
        let place = format!("{path}, clip {index} at {time} s");
        compare(&pose, sample, expected["extent"].as_f64().unwrap(), tolerances, &place);
    }
}

#[test]
fn inspect_lists_joints_after_their_parents_and_the_size_of_each_clip() {
    let path = sample("mannequin.glb");
    let report = Folder::new().kineo(&["inspect", &path, "--json"]).json();
    assert_eq!(report["joints"][0]["parent"], -1);
    for (index, joint) in (0..).zip(report["joints"].as_array().unwrap()) {
        assert!(joint["parent"].as_i64().unwrap() < index);
    }
    let sizes = report["clips"].as_array().unwrap().iter().map(|it| it["bytes"].as_u64().unwrap());
    assert!((1000..fs::metadata(&path).unwrap().len()).contains(&sizes.sum()));
    let text = Folder::new().kineo(&["inspect", &path]).text();
    assert!(["BYTES", "walk", "PARENT", "hips"].iter().all(|word| text.contains(word)), "{text}");
}

#[test]
fn pose_takes_a_name_holds_the_end_and_refuses_what_is_not_there() {
    let path = sample("mannequin.glb");
    let pose = |clip, time| Folder::new().kineo(&["pose", &path, "--clip", clip, "--time", time]);
    let held = pose("walk", "50").json();
    assert_eq!(pose("walk", "60.3").json(), held);
    assert_ne!(pose("walk", "0").json(), held);
    pose("wakl", "0").fails(1, &["`wakl`", "`walk`"]);
    pose("99", "0").fails(1, &["no clip 99"]);
    pose("0", "NaN").fails(1, &["--time"]);
    pose("0", "soon").fails(2, &["--time"]);
}
