//! A rename reaches the documents that extend the renamed one, when that is saved.

use std::fs;

use serde_json::json;

use super::session::*;
use crate::support::Folder;

const BASE: &str = r#"format = 1
parameters = { pace = 0.0 }
clips = { idle.duration = 1, run.duration = 1 }
states = { idle = {}, run = {} }
"#;
const ROBOT: &str = "# Beeps.\r\nextend = '../base.toml'\r\nstates.run.speed = 'pace * 2' # Fast.\r\n\
    transitions = [{ from = \"idle\", to = \"run\", when = \"pace > 1\" }]\r\n";
const DRONE: &str = r#"{ "extend": "more/robot.toml", "initial": "run" }"#;
const OTHER: &str = "format = 1\nclips.run.duration = 1\nstates.run = {}\n";

fn family() -> Session {
    let folder = Folder::new().with("base.toml", BASE).with("drone.json", DRONE);
    fs::create_dir(folder.path("more")).unwrap();
    Session::new(folder.with("more/robot.toml", ROBOT).with("other.toml", OTHER), "base.toml")
}

fn read(folder: &Folder, path: &str) -> String {
    fs::read_to_string(folder.path(path)).unwrap()
}

#[test]
fn a_save_carries_renames_down_the_chain_and_so_does_their_undoing() {
    let mut it = family();
    it.tab.edit(&rename("states.run", "dash")).unwrap();
    it.tab.edit(&rename("parameters.pace", "gait")).unwrap();
    assert_eq!(read(&it.folder, "more/robot.toml"), ROBOT);
    it.tab.change("save", "").unwrap();
    let robot = read(&it.folder, "more/robot.toml");
    assert_eq!(robot, ROBOT.replace("run", "dash").replace("pace", "gait"));
    assert_eq!(read(&it.folder, "drone.json"), DRONE.replace("run", "dash"));
    assert_eq!(read(&it.folder, "other.toml"), OTHER);
    assert_eq!(it.tab.view["followers"], json!(["more/robot.toml", "drone.json"]));
    assert_eq!(it.server.open("drone.json").view["compiled"], 1);

    for call in ["undo", "undo", "save"] {
        it.tab.change(call, "").unwrap();
    }
    assert_eq!(read(&it.folder, "more/robot.toml"), ROBOT);
    assert_eq!(read(&it.folder, "drone.json"), DRONE);
}

#[test]
fn a_rename_that_is_taken_back_reaches_nothing() {
    let mut it = family();
    for (index, (call, more)) in [
        ("undo", String::new()),
        ("resolve", r#","keep":"disk""#.into()),
        ("edit", format!(r#","label":"Type","operations":[{}]"#, retype(BASE))),
    ]
    .into_iter()
    .enumerate()
    {
        it.tab.edit(&rename("states.run", "dash")).unwrap();
        it.tab.change(call, &more).unwrap();
        it.tab.edit(&set("fade", &index.to_string())).unwrap();
        it.tab.change("save", "").unwrap();
        assert_eq!(read(&it.folder, "more/robot.toml"), ROBOT, "{call}");
    }
}

#[test]
fn unsaved_edits_of_both_outlast_the_server_and_follow() {
    let Session { mut tab, server, folder } = family();
    server.open("more/robot.toml").edit(&set("states.run.lock", "true")).unwrap();
    tab.edit(&rename("states.run", "dash")).unwrap();
    drop(server);

    let mut it = Session::new(folder, "base.toml");
    let mut drone = it.server.open("drone.json");
    drone.edit(&set("states.run.priority", "3")).unwrap();
    it.tab.change("save", "").unwrap();
    assert_eq!(read(&it.folder, "more/robot.toml"), ROBOT.replace("run", "dash"));
    assert_eq!(read(&it.folder, "drone.json"), DRONE.replace("run", "dash"));
    drone.until(|view| view["own"]["states"] == json!({ "dash": { "priority": 3.0 } }));
    let robot = it.server.open("more/robot.toml").view;
    assert_eq!(robot["own"]["states"], json!({ "dash": { "speed": "pace * 2", "lock": true } }));
    for view in [&robot, &drone.view] {
        assert_eq!((&view["unsaved"], &view["conflict"]), (&json!(true), &json!(null)));
    }
}

#[test]
fn what_an_heir_cannot_follow_changes_nothing() {
    let mut it = family();
    fs::write(it.folder.path("cat.toml"), "extend = 'base.toml'\nstates.nap.clip = 'idle'")
        .unwrap();
    it.refuses(&rename("states.run", "nap"), "refused: cat.toml extends this");

    it.tab.edit(&rename("states.run", "dash")).unwrap();
    let mut locked = fs::metadata(it.folder.path("drone.json")).unwrap().permissions();
    locked.set_readonly(true);
    fs::set_permissions(it.folder.path("drone.json"), locked).unwrap();
    let refusal = it.tab.change("save", "").unwrap_err();
    assert_eq!(refusal, "refused: cannot write drone.json: it is read-only");
    assert_eq!(read(&it.folder, "base.toml"), BASE);
    assert_eq!(read(&it.folder, "more/robot.toml"), ROBOT);
}

#[test]
fn an_heir_goes_on_playing_its_own_clips_and_keeps_its_own_names() {
    let cat = "extend = 'base.toml'\nwithout = ['idle']\nclips.purr.duration = 1\nclips.new.duration = 1\n\
        states.new = {}\n";
    let base = BASE.replace("run = {}", "run = {}, purr = {}");
    let mut it =
        Session::new(Folder::new().with("base.toml", base).with("cat.toml", cat), "base.toml");
    // The base has no clip `purr`, and its state `new` was never saved.
    let edits =
        [rename("states.purr", "hum"), set("states.new", "{}"), rename("states.new", "old")];
    it.tab.edit(&format!("{},{}", edits.join(","), rename("states.idle", "rest"))).unwrap();
    it.tab.change("save", "").unwrap();
    let own = &it.server.open("cat.toml").view["own"];
    assert_eq!(own["states"], json!({ "new": {}, "hum": { "clip": "purr" } }));
    assert_eq!(own["without"], json!(["rest"]));
}
