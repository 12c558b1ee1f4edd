//! `moves` prints the frame data that `trace` then plays.

use serde_json::{Value, json};

use crate::support::Folder;

const JAB: &str = r#"
format = 1
tick_rate = 60
parameters.go = { trigger = true }
states = { idle = { clip = false }, jab = { then = "idle" } }
transitions = [{ from = "idle", to = "jab", when = "go" }]

[clips.jab]
grid = { size = [8, 8], count = 3 }
pivot = [0, 0]
ticks = [4, 2, 6]
motion = [[8, 0], [0, 0], [0, 0]]
boxes = [{ name = "fist", rect = [1, 2, 3, 4], frames = [1, 1], value = { damage = 3 } }]
windows = [{ name = "cancel", times = ["5t", "9t"] }]
"#;

#[test]
fn a_move_has_its_ticks_in_json_and_in_a_table() {
    let folder = Folder::new().with("jab.toml", JAB);
    let listed: Value =
        serde_json::from_str(&folder.kineo(&["moves", "jab.toml", "--json"]).text()).unwrap();
    assert_eq!(
        listed["jab"],
        json!({"ticks": 12, "boxes": {"fist": [[4, 5]]}, "windows": {"cancel": [[5, 8]]}})
    );
    assert_eq!(listed["idle"]["ticks"], 0);
    let table = folder
        .kineo(&["moves", "jab.toml"])
        .text()
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    assert!(table.contains("jab 12 hitbox fist 4-5 4 2 6 {damage = 3}"), "{table}");
    folder.kineo(&["moves", "jab.toml", "--layer", "bsae"]).fails(1, &["bsae", "base"]);
}

#[test]
fn a_trace_has_boxes_and_motion_and_takes_hit_stops() {
    let tick = 1.0 / 60.0;
    let script = [
        json!({"dt": tick, "trigger": ["go"], "repeat": 4}),
        json!({"dt": tick, "hit_stop": 2.0 * tick, "repeat": 3}),
    ];
    let folder = Folder::new()
        .with("jab.toml", JAB)
        .with("a.jsonl", script.map(|it| it.to_string()).join("\n"));
    let outcome = folder.kineo(&["trace", "jab.toml", "--script", "a.jsonl"]);
    let lines =
        Vec::from_iter(outcome.text().lines().map(|it| serde_json::from_str::<Value>(it).unwrap()));
    let moved =
        lines.iter().map(|it| it["root_motion"]["translation"][0].as_f64().unwrap().round());
    assert_eq!(Vec::from_iter(moved), [0.0, 2.0, 2.0, 2.0, 0.0, 0.0, 2.0]);
    assert_eq!(lines[5]["hitboxes"], json!([]));
    assert_eq!(
        lines[6]["hitboxes"],
        json!([{"name": "fist", "rect": [1.0, 2.0, 3.0, 4.0], "value": {"damage": 3.0}}])
    );
}
