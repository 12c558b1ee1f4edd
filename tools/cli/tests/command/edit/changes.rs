//! An edit changes what it must, and leaves every other byte.

use serde_json::json;

use super::session::*;
use crate::support::DOOR;

pub const COMMENTED: &str = r#"# A door.
format = 1
initial = 'shut'   # where it starts

[parameters]
force   = 0.50 # newtons
push = { trigger = true }

[clips.shut]
grid = {size = [8, 16], count = 0x1}

[clips.open]
grid = { size = [8, 16], count = 2 }
events = [
    # The hinge.
    { frame = 0, name = "creak" }, # loud
    { frame = 1, name = "bang" }, # louder
]

[states]
shut = {}
# It stays so.
open.loop = false

# --- Transitions ---

# Pushed.
[[transitions]]
from = "shut"
to = "open"
when = "push && force > 2"

[transitions.fade]
duration = 1

# Let go.
[[transitions]]
from = "open"
to = "shut"
# The end.
"#;

const PUSHED: &str = "# Pushed.\n[[transitions]]\nfrom = \"shut\"\nto = \"open\"\n\
    when = \"push && force > 2\"\n\n[transitions.fade]\nduration = 1\n\n";
const LET_GO: &str = "# Let go.\n[[transitions]]\nfrom = \"open\"\nto = \"shut\"\n";
const CREAK: &str = "    # The hinge.\n    { frame = 0, name = \"creak\" }, # loud\n";
const BANG: &str = "    { frame = 1, name = \"bang\" }, # louder\n";

pub const JSON: &str = r#"{
  // A door.
  "format": 1,
  "clips": { "shut": { "duration": 1.50 }, "open": { "duration": 1 } },
  "states": {
    "shut": {}, // at first
    "open": { "loop": false },
  },
  "transitions": [
    // Pushed.
    { "from": "shut", "to": "open", "after": 1 },
    { "from": "open", "to": "shut" },
  ],
}
"#;

#[test]
fn a_value_keeps_its_spacing_its_comment_and_its_spelling() {
    let mut it = Session::on("door.toml", COMMENTED);
    it.rewrites(&set("initial", r#""open""#), &[("'shut'", "'open'")]);
    it.rewrites(&set("parameters.force", "2"), &[("0.50", "2.0")]);
    it.rewrites(&set("parameters.force", "0.5"), &[]);
    it.rewrites(
        &set("clips.shut.grid", r#"{"size":[9,16],"count":1}"#),
        &[("{size = [8", "{size = [9")],
    );
    it.rewrites(
        &set("transitions.0.fade.duration", "0.25"),
        &[("duration = 1", "duration = 0.25")],
    );
    let damped = set("parameters.force", r#"{"default":0.5,"damp":1}"#);
    it.rewrites(&damped, &[("0.50", "{ default = 0.50, damp = 1 }")]);
    it.rewrites(&set("initial", r#"["shut","open"]"#), &[("'shut'", r#"['shut', "open"]"#)]);
    it.rewrites(&set("clips.shut.grid", "1"), &[("{size = [8, 16], count = 0x1}", "0x1")]);
    it.rewrites(&set("parameters.force.damp", "1"), &[("0.50", "{ damp = 1 }")]);
}

#[test]
fn a_new_key_is_written_as_its_neighbours_are() {
    let mut it = Session::on("door.toml", COMMENTED);
    it.rewrites(&set("parameters.push.buffer", "0.1"), &[("true }", "true, buffer = 0.1 }")]);
    it.rewrites(&set("clips.shut.grid.start", "2"), &[("0x1}", "0x1, start = 2}")]);
    it.rewrites(&set("parameters.age", "0"), &[("true }\n", "true }\nage = 0.0\n")]);
    it.rewrites(&set("states.shut.lock", "true"), &[("shut = {}", "shut = { lock = true }")]);
    it.rewrites(&set("states.open.lock", "true"), &[("false\n", "false\nopen.lock = true\n")]);
    it.rewrites(&set("states.half ajar", "{}"), &[("false\n", "false\n\"half ajar\" = {}\n")]);
    it.rewrites(
        &set("clips.x.duration", "1"),
        &[("[states]", "[clips.x]\nduration = 1\n\n[states]")],
    );
    let positions = "\n[editor.nodes.base]\nshut = [0, 80]\nopen = [9, 80]\n# The end.";
    let both = r#"{"shut":[0,80],"open":[9,80]}"#;
    it.rewrites(&set("editor.nodes.base", both), &[("# The end.", positions)]);
}

#[test]
fn a_removal_takes_its_own_comments_and_leaves_its_table() {
    let mut it = Session::on("door.toml", COMMENTED);
    it.rewrites(&remove("clips.open.events.0"), &[(CREAK, "")]);
    it.rewrites(&remove("clips.open.events.1"), &[(BANG, "")]);
    it.rewrites(&remove("clips.open.grid.count"), &[(", count = 2", "")]);
    it.rewrites(&remove("parameters.push.trigger"), &[("{ trigger = true }", "{}")]);
    it.rewrites(&remove("states.open.loop"), &[("# It stays so.\nopen.loop = false", "open = {}")]);
    it.rewrites(&remove("transitions.0"), &[(PUSHED, "")]);
    it.rewrites(&remove("states.shut.lock"), &[]);
}

#[test]
fn items_move_with_their_comments() {
    let mut it = Session::on("door.toml", COMMENTED);
    it.rewrites(
        &shift("clips.open.events", 0, 1),
        &[(CREAK, ""), (BANG, &format!("{BANG}{CREAK}"))],
    );
    let swapped = format!("{LET_GO}\n{}\n", PUSHED.trim_end());
    it.rewrites(&shift("transitions", 1, 0), &[(PUSHED, ""), (LET_GO, &swapped)]);
    it.rewrites(&shift("states", 0, 1), &[("shut = {}\n", ""), ("false\n", "false\nshut = {}\n")]);
    let rattle = format!("{BANG}    {{ name = \"rattle\" }},\n");
    it.rewrites(&insert("clips.open.events", None, r#"{"name":"rattle"}"#), &[(BANG, &rattle)]);
    let first = format!("[[transitions]]\nfrom = \"*\"\n\n{PUSHED}");
    it.rewrites(&insert("transitions", Some(0), r#"{"from":"*"}"#), &[(PUSHED, &first)]);
    let list = r#"from = ["open", "shut"]"#;
    it.rewrites(&insert("transitions.1.from", None, r#""shut""#), &[(r#"from = "open""#, list)]);
}

#[test]
fn dotted_keys_stay_in_the_order_written() {
    let text =
        "format = 1\nclips.a.duration = 1\nstates.a = {}\n'clips' . b.duration = 2\nstates.b = {}";
    let mut it = Session::on("mixed.toml", text);
    it.rewrites(&set("clips.a.duration", "3"), &[("= 1\nstates", "= 3\nstates")]);
    it.rewrites(&remove("states.a"), &[("states.a = {}\n", "")]);
    it.rewrites(&set("editor.zoom", "2"), &[("b = {}", "b = {}\n\n[editor]\nzoom = 2")]);
}

#[test]
fn json_keeps_its_comments_too() {
    let mut it = Session::on("door.json", JSON);
    assert_eq!(it.tab.view["format"], "json");
    it.rewrites(&set("transitions.0.after", "2.5"), &[(r#""after": 1"#, r#""after": 2.5"#)]);
    it.rewrites(&remove("states.open"), &[("    \"open\": { \"loop\": false },\n", "")]);
    let second = "    { \"from\": \"open\", \"to\": \"shut\" },\n";
    let moved = format!("{second}    // Pushed.");
    it.rewrites(&shift("transitions", 1, 0), &[(second, ""), ("    // Pushed.", &moved)]);
}

#[test]
fn a_batch_that_fails_changes_nothing() {
    let mut it = Session::on("door.toml", DOOR);
    let lock = set("states.shut.lock", "true");
    it.refuses(
        &format!("{lock},{}", set("transitions.7.to", "1")),
        "refused: there is no `transitions[7]`",
    );
    it.refuses(&shift("transitions", 0, 1), "refused: there is no `transitions[1]`");
    it.refuses(&insert("transitions", Some(2), "{}"), "refused: there is no");
    it.refuses(&set(&"a.".repeat(40), "1"), "refused: a path has from 1 to 31 keys");
    it.refuses(&retype(&"#".repeat(5 << 20)), "refused: the document would have");
}

#[test]
fn a_gesture_is_one_step() {
    let mut it = Session::on("door.toml", DOOR);
    for (fps, gesture) in [("11", "a"), ("12", "a"), ("13", "b"), ("14", "b")] {
        let operation = set("clips.open.fps", fps);
        let more = format!(r#","label":"Drag","gesture":"{gesture}","operations":[{operation}]"#);
        it.tab.change("edit", &more).unwrap();
    }
    for (method, fps) in [("undo", 12.0), ("undo", 10.0), ("undo", 10.0), ("redo", 12.0)] {
        it.tab.change(method, "").unwrap();
        assert_eq!(it.tab.view["value"]["clips"]["open"]["fps"], fps);
    }
    assert_eq!([&it.tab.view["undo"], &it.tab.view["redo"]], ["Drag", "Drag"]);
}

#[test]
fn mistakes_have_places_and_the_last_good_version_stays() {
    let mut it = Session::on("door.toml", format!("# é🚪\n{DOOR}"));
    it.tab.edit(&set("editor.nodes.base.shut", "[1, 2]")).unwrap();
    it.tab
        .edit(&format!("{},{}", set("transitions.0.to", r#""opn""#), set("clips.x.duration", "2")))
        .unwrap();
    let (view, units) = (it.tab.view.clone(), Vec::from_iter(it.tab.text().encode_utf16()));
    let problem = &view["problems"][0];
    assert_eq!(problem["message"], "unknown state `opn`; did you mean `open`?");
    assert_eq!(
        (&problem["path"], &problem["file"]),
        (&path("transitions.0.to"), &json!("door.toml"))
    );
    let [from, to] = ["from", "to"].map(|end| problem["span"][end].as_u64().unwrap() as usize);
    assert_eq!(String::from_utf16(&units[from..to]).unwrap(), r#""opn""#);
    assert_eq!((&view["compiled"], &view["names"]["clips"][2]["name"]), (&json!(1), &json!("x")));
    let about = |key: &str, value| json!({ "document": "door.toml", key: value });
    assert_eq!(it.tab.call("pathAt", about("offset", json!(from))), Ok(path("transitions.0.to")));
    assert_eq!(it.tab.call("locate", about("path", path("transitions.0.to"))).unwrap()["to"], to);

    it.tab.edit(&retype("format = 1\n[states")).unwrap();
    assert_eq!((&it.tab.view["parses"], &it.tab.view["value"]), (&json!(false), &view["value"]));
    assert_eq!(it.tab.view["problems"][0]["line"], 2);
    it.refuses(&remove("states"), "refused: the text has a mistake of syntax");
}

#[test]
fn keys_that_are_numbers_keep_their_order() {
    let it = Session::on("combo.toml", "format = 1\n[states]\nidle = {}\n2 = {}\n1 = {}\n");
    assert_eq!(
        it.tab.view["keyOrders"],
        json!([{ "path": ["states"], "keys": ["idle", "2", "1"] }])
    );
}
