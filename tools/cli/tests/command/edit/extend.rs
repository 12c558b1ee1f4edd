//! A document that extends another writes only what differs.

use std::fs;

use serde_json::json;

use super::session::*;
use crate::support::{DOOR, Folder, sample};

const GATE: &str = "extend = \"door.toml\"\n";

fn gate() -> Session {
    Session::new(Folder::new().with("door.toml", DOOR).with("gate.toml", GATE), "gate.toml")
}

#[test]
fn only_what_differs_is_written() {
    let mut it = gate();
    assert_eq!(it.tab.view["own"], json!({ "extend": "door.toml" }));
    assert_eq!(it.tab.view["value"]["initial"], "shut");
    let with = |more: &str| format!("{GATE}\n{more}\n");
    it.rewrites(&set("clips.open.fps", "10"), &[]);
    let state = set("states.open", r#"{"loop":false,"speed":2}"#);
    it.rewrites(&state, &[(GATE, &with("[states]\nopen = { speed = 2 }"))]);
    let events = "[clips.open]\nevents = [{ frame = 0, name = \"creak\", value = 0.2 }]";
    it.rewrites(&set("clips.open.events.0.frame", "0"), &[(GATE, &with(events))]);
    it.rewrites(&remove("clips.open.events.0"), &[(GATE, &with("[clips.open]\nevents = []"))]);
    let instead = format!("{},{}", remove("clips.open.fps"), set("clips.open.durations", "[1,2]"));
    it.rewrites(&instead, &[(GATE, &with("[clips.open]\ndurations = [1, 2]"))]);
}

#[test]
fn going_back_to_the_base_leaves_no_trace() {
    let mut it = gate();
    for (there, back) in [
        (set("clips.open.fps", "5"), set("clips.open.fps", "10")),
        (set("clips.open.grid.count", "3"), remove("clips.open.grid.count")),
        (set("clips.open.events.0.frame", "0"), set("clips.open.events.0.frame", "1")),
        (set("states.shut.lock", "true"), remove("states.shut.lock")),
        (insert("transitions", None, r#"{"from":"open","to":"shut"}"#), remove("transitions.1")),
    ] {
        it.tab.edit(&there).unwrap();
        assert_ne!(it.tab.text(), GATE);
        it.tab.edit(&back).unwrap();
        assert_eq!(it.tab.text(), GATE, "{back}");
    }
}

#[test]
fn what_only_the_base_says_cannot_be_taken_away() {
    let mut it = gate();
    it.tab.edit(&insert("transitions", None, r#"{"from":"open","to":"shut"}"#)).unwrap();
    it.rewrites(&set("transitions.1.to", r#""open""#), &[(r#""shut""#, r#""open""#)]);
    for operation in [
        remove("states.open"),
        set("states.open", "{}"),
        rename("parameters.force", "power"),
        set("transitions.0.to", r#""shut""#),
        shift("transitions", 1, 0),
        shift("states", 1, 0),
        insert("transitions", Some(0), "{}"),
    ] {
        it.refuses(&operation, "inherited: ");
    }
}

#[test]
fn a_base_in_another_folder_keeps_its_art_and_is_watched() {
    let folder = Folder::new().with("robot.toml", "extend = 'art/base.toml'\n");
    fs::create_dir(folder.path("art")).unwrap();
    fs::copy(sample("hero.aseprite"), folder.path("art/hero.aseprite")).unwrap();
    let base = "format = 1\nsource = ['hero.aseprite']\nstates.idle = {}\n";
    let mut it = Session::new(folder.with("art/base.toml", base), "robot.toml");
    it.tab.edit(&insert("source", None, r#"{"file":"art/hero.aseprite","prefix":"b_"}"#)).unwrap();
    assert_eq!(it.tab.view["own"]["source"][0], "art/hero.aseprite");
    assert_eq!(it.tab.view["compiled"], 2);

    fs::write(it.folder.path("art/base.toml"), base.replace("{}", "{ lok = true }")).unwrap();
    it.tab.until(|view| view["problems"][0]["path"] == path("states.idle.lok"));
    let problem = &it.tab.view["problems"][0];
    assert_eq!((&problem["file"], &problem["line"]), (&json!("art/base.toml"), &json!(3)));
}
