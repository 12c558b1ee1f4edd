//! `bake` writes one file that every command takes as it takes the sources. Each run is a process of
//! its own, so nothing here is shared with art that is already loaded.

use std::{fs, path::Path};

use crate::support::{DOOR, Folder, files_ending, sample, shared};

#[test]
fn the_scenarios_give_the_same_traces_baked() {
    let Some(scenarios) = shared("scenarios") else { return };
    let (folder, scenarios) = (Folder::new(), files_ending(&scenarios, ".script.jsonl"));
    assert!(!scenarios.is_empty());
    for (stem, _) in scenarios {
        let (source, script) =
            (Path::new(&stem).with_extension("toml"), format!("{stem}.script.jsonl"));
        let source = source.to_str().unwrap();
        folder.kineo(&["bake", source, "-o", "any name"]).text();
        let trace = |file| folder.kineo(&["trace", file, "--script", &script, "--explain"]).text();
        assert_eq!(trace("any name"), trace(source), "{stem}");
    }
}

#[test]
fn poses_and_pictures_are_those_of_the_sources() {
    let script = r#"{"dt": 0.07, "set": {"velocity_z": 2.2}, "repeat": 9}"#;
    let (folder, sources) =
        (Folder::new().with("s.jsonl", script), ["mannequin.toml", "hero.toml"].map(sample));
    folder.kineo(&["bake", &sources[0], &sources[1], "-o", "game.knb"]).text();
    let trace =
        |file: &[&str]| folder.kineo(&[&["trace", "--script", "s.jsonl", "--pose"], file].concat());
    assert_eq!(
        trace(&["game.knb", "--controller", "mannequin"]).text(),
        trace(&[&sources[0]]).text()
    );
    trace(&["game.knb"]).fails(1, &["game.knb", "2 controllers", "`mannequin`, `hero`"]);
    trace(&["game.knb", "--controller", "hreo"]).fails(1, &["did you mean `hero`"]);
    trace(&[&sources[0], "--controller", "hero"]).fails(1, &["unknown controller `hero`"]);

    let picture =
        |file: &[&str]| folder.kineo(&[&["graph"], file].concat()).text().replace(file[0], "");
    assert_eq!(picture(&["game.knb", "--controller", "hero"]), picture(&[&sources[1]]));
    let checked = folder.kineo(&["check", "game.knb"]).text();
    assert!(checked.contains("game.knb (mannequin): ") && checked.contains("game.knb (hero): "));
}

#[test]
fn the_same_sources_give_the_same_bytes_wherever_they_are() {
    let bake = |inside: &str| {
        let folder = Folder::new();
        fs::create_dir_all(folder.path(inside)).unwrap();
        let mut image = Vec::new();
        let mut writer = png::Encoder::new(&mut image, 32, 16).write_header().unwrap();
        writer.write_image_data(&[7; 512]).unwrap();
        writer.finish().unwrap();
        let document = DOOR.replace("format = 1", "format = 1\nsource = 'door.png'\nname = 'door'");
        let path = |name: &str| format!("{inside}/{name}");
        let folder = folder.with(&path("door.png"), image).with(&path("a.toml"), document);
        let whole = folder.path(&path("a.toml"));
        folder
            .kineo(&["bake", whole.to_str().unwrap(), &sample("topdown.toml"), "-o", "1.knb"])
            .text();
        folder.kineo(&["bake", "1.knb", "-o", "2.knb"]).text();
        let [first, second] = ["1.knb", "2.knb"].map(|it| fs::read(folder.path(it)).unwrap());
        assert!(first == second, "baking a baked file changes it");
        first
    };
    assert!(bake("here") == bake("some/where/else"));
}

#[test]
fn meshes_can_be_left_out() {
    let (folder, source) = (Folder::new(), sample("mannequin.toml"));
    folder.kineo(&["bake", &source, "-o", "whole.knb"]).text();
    folder.kineo(&["bake", &source, "-o", "bare.knb", "--no-meshes"]).text();
    let size = |name| fs::metadata(folder.path(name)).unwrap().len();
    assert!(size("bare.knb") < size("whole.knb") / 2);
    let folder = folder.with("s.jsonl", r#"{"dt": 0.3}"#);
    let trace = |file| folder.kineo(&["trace", file, "--script", "s.jsonl", "--pose"]).text();
    assert_eq!(trace("bare.knb"), trace("whole.knb"));
}

#[test]
fn it_lists_what_it_read_and_writes_over_nothing_else() {
    let folder = Folder::new().with("a door.toml", DOOR).with("b.toml", "extend = 'a door.toml'");
    let bake = |more: &[&str]| folder.kineo(&[&["bake", "b.toml"], more].concat());
    for _ in 0..2 {
        bake(&["-o", "b.knb", "--depfile", "b.d", "--inputs", "b.txt"]).text();
    }
    let [rule, list] = ["b.d", "b.txt"].map(|it| fs::read_to_string(folder.path(it)).unwrap());
    assert!(rule.contains("b.knb: \\\n") && rule.contains("a\\ door.toml"), "{rule}");
    let names = Vec::from_iter(list.lines().map(|it| Path::new(it).file_name().unwrap()));
    assert_eq!(names, ["a door.toml", "b.toml"]);

    bake(&["-o", "a door.toml"]).fails(1, &["it is the input"]);
    bake(&["-o", "b.txt"]).fails(1, &["not a baked file"]);
    bake(&["-o", "c.knb", "--depfile", "b.knb"]).fails(1, &["not a depfile"]);
    bake(&["b.toml", "-o", "c.knb"]).fails(1, &["two controllers are called `b`"]);
    assert!(!folder.path("c.knb").exists());
}

#[test]
fn it_takes_in_no_file_outside_the_folder() {
    let folder = Folder::new().with("door.toml", DOOR);
    fs::create_dir(folder.path("mod")).unwrap();
    let folder = folder.with("mod/a.toml", "extend = '../door.toml'");
    folder.kineo(&["bake", "mod/a.toml", "-o", "a.knb", "--folder", "mod"]).fails(1, &["outside"]);
}

#[test]
fn a_baked_machines_clips_are_previewed() {
    let (folder, source) = (Folder::new(), sample("hero.toml"));
    folder.kineo(&["bake", &source, "-o", "hero.knb"]).text();
    let picture = |file: &str| {
        folder.kineo(&["preview", file, "--clip", "run", "-o", "a.gif"]).text();
        fs::read(folder.path("a.gif")).unwrap()
    };
    assert!(picture("hero.knb") == picture(&source));
}
