//! What the command opens: art, a folder, a document with mistakes, or nothing.

use std::fs;

use serde_json::json;

use super::session::*;
use crate::support::{DOOR, Folder, sample};

fn with_art(name: &str) -> Folder {
    Folder::new().with(name, fs::read(sample(name)).unwrap())
}

#[test]
fn art_starts_from_what_init_makes_and_takes_no_file_over() {
    for (art, name) in [("hero.aseprite", "hero"), ("mannequin.glb", "mannequin")] {
        let folder = with_art(art);
        folder.kineo(&["init", art]).text();
        let made = fs::read(folder.path(&format!("{name}.toml"))).unwrap();
        let mut it = Session::new(folder, art);
        let start = it.tab.call("project", "null").unwrap()["start"].take();
        assert_eq!(
            (&start, &it.tab.view["exists"]),
            (&json!(format!("{name}-2.toml")), &json!(false))
        );
        it.tab.change("save", "").unwrap();
        assert_eq!(it.file(), made);
    }
}

#[test]
fn each_file_of_art_gets_its_own_document_which_leaves_no_draft_once_saved_elsewhere() {
    let folder =
        with_art("hero.aseprite").with("hero.glb", fs::read(sample("mannequin.glb")).unwrap());
    let server = Server::start(&folder, &["."]);
    let [mut first, second, again] =
        ["hero.aseprite", "hero.glb", "hero.aseprite"].map(|it| server.open(it));
    assert_eq!([&second.view["path"], &again.view["path"]], ["hero-2.toml", "hero.toml"]);
    first.edit(&remove("initial")).unwrap();
    first.change("saveAs", r#","name":"player.toml""#).unwrap();
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 3);
}

#[test]
fn a_folder_lists_its_controllers_and_art() {
    let folder = with_art("hero.aseprite").with("Cargo.toml", "[package]\nname = 'game'\n");
    fs::create_dir(folder.path("doors")).unwrap();
    let folder = folder.with("doors/door.toml", DOOR).with("pom.xml", "<project></project>");
    let server = Server::start(&folder, &["."]);
    let mut tab = server.open("new.json");
    tab.edit(&set("states.a.clip", "false")).unwrap();
    let entry = |path, kind, unsaved| json!({ "path": path, "kind": kind, "unsaved": unsaved });
    let expected = [
        entry("doors/door.toml", "controller", false),
        entry("hero.aseprite", "sprites", false),
        entry("new.json", "controller", true),
    ];
    assert_eq!(tab.call("list", "null"), Ok(json!({ "entries": expected, "more": false })));
    let project = tab.call("project", "null").unwrap();
    assert!(project["start"].is_null() && project["schema"]["properties"]["states"].is_object());
    for other in ["Cargo.toml", "build.sh"] {
        assert!(tab.call("open", json!({ "path": other })).is_err(), "{other}");
    }
}

#[test]
fn a_document_that_has_never_compiled_still_offers_its_clips() {
    let text = "format = 1\nsource = 'hero.aseprite'\nclips.run.fps = -1\nstates.nothing = {}\n";
    let mut it = Session::new(with_art("hero.aseprite").with("hero.toml", text), "hero.toml");
    assert_eq!(
        (&it.tab.view["compiled"], &it.tab.view["names"]["clips"][0]["name"]),
        (&json!(0), &json!("idle"))
    );
    let clip = it.tab.call("clip", json!({ "document": "hero.toml", "name": "run" })).unwrap();
    assert!(clip["frames"][0]["picture"]["sheet"].is_u64(), "{clip}");
}

#[test]
fn art_that_arrives_later_shows_up() {
    let mut it = Session::on("hero.toml", "format = 1\nsource = 'hero.aseprite'\n");
    assert_eq!(it.tab.view["problems"][0]["message"], "hero.aseprite: no such file");
    fs::copy(sample("hero.aseprite"), it.folder.path("hero.aseprite")).unwrap();
    it.tab.until(|view| view["compiled"] == 1 && view["problems"] == json!([]));
}

#[test]
fn the_command_says_what_it_lacks() {
    let folder = Folder::new().with("door.toml", DOOR).with("old.toml", b"format = 1 # \xe9");
    folder.kineo(&["edit", "dor.toml"]).fails(1, &["dor.toml: no such file"]);
    folder.kineo(&["edit", "old.toml"]).fails(1, &["old.toml: line 1 is not UTF-8"]);
    let output = folder.command(&["edit", "door.toml"]).env("KINEO_EDITOR", ".").output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && said.contains("SDK") && said.contains("cargo xtask edit"));
}

#[test]
fn the_mirror_images_of_matched_clips_are_not_offered() {
    let text = "format = 1\nsource = 'a.glb'\nroot_motion.joint = 'root'\n\
        states.go.match = { clips = 'walk', velocity = [0, 1], mirror = true }\n";
    let art = fs::read(sample("mannequin.glb")).unwrap();
    let it = Session::new(Folder::new().with("a.glb", art).with("a.toml", text), "a.toml");
    let (compiled, clips) = (&it.tab.view["compiled"], it.tab.view["names"]["clips"].to_string());
    assert!(compiled == 1 && clips.contains("walk") && !clips.contains('#'), "{clips}");
}
