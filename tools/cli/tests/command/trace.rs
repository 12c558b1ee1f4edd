//! `trace` prints a line for each update of a script, and gives the traces of the shared scenarios.

use std::path::Path;

use serde_json::{Value as Json, json};

use crate::support::{DOOR, Folder, Outcome, files_ending, sample, shared};

fn lines(text: &str) -> Vec<Json> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn trace(controller: &str, script: impl AsRef<[u8]>, flags: &[&str]) -> Outcome {
    let folder = Folder::new().with("c.toml", controller).with("s.jsonl", script);
    folder.kineo(&[&["trace", "c.toml", "--script", "s.jsonl"], flags].concat())
}

#[test]
fn the_scenarios_give_their_traces() {
    let Some(folder) = shared("scenarios") else { return };
    let scenarios = files_ending(&folder, ".expected.jsonl");
    assert!(!scenarios.is_empty());
    for (stem, expected) in scenarios {
        let controller = Path::new(&stem).with_extension("toml");
        let script = format!("{stem}.script.jsonl");
        let arguments = ["trace", controller.to_str().unwrap(), "--script", &script];
        let (traced, expected) = (lines(&Folder::new().kineo(&arguments).text()), lines(&expected));
        assert_eq!(traced.len(), expected.len(), "{stem}");
        for (number, (traced, expected)) in (1..).zip(traced.iter().zip(&expected)) {
            for (key, value) in expected.as_object().unwrap() {
                assert_eq!(traced[key], *value, "`{key}` on line {number} of {stem}");
            }
        }
    }
}

#[test]
fn a_script_reads_alike_however_it_was_saved() {
    let script = r#"{"dt": 0.1, "set": {"force": 3}, "trigger": ["push"], "repeat": 2}"#;
    let clean = trace(DOOR, script, &[]).text();
    let last = json!({"state": "open", "clip": "open", "frame": 1, "finished": true,
        "rect": [16, 0, 8, 16], "hitboxes": [], "events": [{"kind": "finished", "name": "open"}]});
    assert_eq!(lines(&clean)[1], last);
    assert!(clean.contains(r#"{"kind":"event","name":"creak","value":0.2}"#), "{clean}");
    let windows = format!("\u{feff}\r\n{script}\r\n\r\n");
    assert_eq!(trace(DOOR, &windows, &[]).text(), clean);
    let utf16 = Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(trace(DOOR, utf16, &[]).text(), clean);
}

#[test]
fn a_bad_script_is_refused_with_its_line() {
    for (line, cause) in [
        (r#"{"dt": 0.1, "set": {"forse": 1}}"#, "`forse`; did you mean `force`"),
        (r#"{"dt": 0.1, "set": {"force": true}}"#, "`force`"),
        (r#"{"dt": 0.1, "set": {"force": null}}"#, "must be a number"),
        (r#"{"dt": 0.1, "trigger": ["force"]}"#, "`force`"),
        (r#"{"dt": 0.1, "triger": ["push"]}"#, "`triger`"),
        (r#"{"dt": -1}"#, "negative"),
        (r#"{"repeat": 2}"#, "`dt`"),
        (r#"{"dt": 0.1"#, "EOF"),
    ] {
        trace(DOOR, format!("{{\"dt\": 0}}\n\n{line}"), &[]).fails(1, &["s.jsonl:3:", cause]);
    }
    trace(DOOR, "", &["--pose"]).fails(1, &["skeleton"]);
}

#[test]
fn explain_says_what_holds_a_transition_back() {
    let script = "{\"dt\": 0, \"set\": {\"force\": 1.5}}\n{\"dt\": 0, \"travel\": \"open\"}";
    let traced = lines(&trace(DOOR, script, &["--explain"]).text());
    let transition = &traced[0]["explain"]["layers"][0]["transitions"][0];
    assert_eq!(transition["to"], "open");
    assert!(transition["reasons"].to_string().contains("1.5"), "{transition}");
    assert_eq!(traced[1]["explain"]["recent"][0]["to"], "open");
}

#[test]
fn a_skeletal_trace_has_weights_root_motion_and_on_request_nodes() {
    let controller = format!(
        r#"format = 1
        source = '{}'
        root_motion = {{ joint = "root", axes = ["x", "z"] }}
        parameters.speed = 0.25
        states.move.blend = {{ by = "speed", points = [{{ clip = "walk", at = 0 }}, {{ clip = "run", at = 1 }}] }}
        layers.arms = {{ mask = "chest", states.wave = {{}} }}"#,
        sample("mannequin.glb")
    );
    let line = trace(&controller, r#"{"dt": 0.5}"#, &[]).json();
    assert_eq!(line["weights"], json!({"walk": 0.75, "run": 0.25}));
    assert!(line["root_motion"]["translation"][2].as_f64().unwrap() > 0.3, "{line}");
    assert_eq!(line["root_motion"]["rotation"], json!([0.0, 0.0, 0.0, 1.0]));
    assert_eq!(line["events"], json!([{"kind": "enter", "name": "move"}]));
    assert_eq!(line["layers"]["arms"]["events"], json!([{"kind": "enter", "name": "wave"}]));
    assert!(["frame", "rect", "nodes"].iter().all(|key| line.get(key).is_none()));
    let posed = trace(&controller, r#"{"dt": 0.5}"#, &["--pose"]).json();
    assert_eq!(posed["nodes"]["hips"].as_array().unwrap().len(), 16);
}

#[test]
fn a_count_may_have_a_point_but_no_fraction() {
    let trace = |repeat: &str| {
        let script = format!(r#"{{"dt": 0.1, "repeat": {repeat}}}"#);
        let folder = Folder::new().with("door.toml", DOOR).with("a.jsonl", script);
        folder.kineo(&["trace", "door.toml", "--script", "a.jsonl"])
    };
    assert_eq!(trace("2.0").text().lines().count(), 2);
    trace("2.5").fails(1, &["a.jsonl:1:", "whole number"]);
}

#[test]
fn a_script_plays_an_action_and_warps_it() {
    let controller =
        "format = 1\nsource = 'mannequin.glb'\nroot_motion.joint = 'root'\nstates.idle = {}
        clips.run.windows = [{ name = 'leap', times = [0.1, 0.5], warp = true }]";
    let script = r#"{"dt": 0.1, "repeat": 5, "transform": {"position": [1, 0, 0]}, "add_layer": {"name": "action"}, "warp": {"leap": {"position": [2, 1, 3]}}, "play": {"clip": "run", "layer": "action", "fade": 0.1, "fade_out": 0.1}}
        {"dt": 1, "warp": {"leap": null}}"#;
    let model = std::fs::read(sample("mannequin.glb")).unwrap();
    let folder = Folder::new()
        .with("c.toml", controller)
        .with("s.jsonl", script)
        .with("mannequin.glb", model);
    let traced = lines(&folder.kineo(&["trace", "c.toml", "--script", "s.jsonl"]).text());
    let position: [f64; 3] =
        serde_json::from_value(traced[4]["transform"]["position"].clone()).unwrap();
    assert_eq!(position.map(|it| (it * 1e3).round()), [2e3, 1e3, 3e3]);
    let ending = json!([{"kind": "blend_out", "name": "run"}, {"kind": "finished", "name": "run"}]);
    assert_eq!(traced[5]["layers"]["action"]["events"], ending);
}

#[test]
fn a_matching_state_gives_its_frame_and_is_drawn() {
    let script = r#"{"dt": 0.1, "set": {"velocity": [4, 0]}, "repeat": 15}"#;
    let (folder, document) = (Folder::new().with("run.jsonl", script), sample("matching.toml"));
    let text = folder.kineo(&["trace", &document, "--script", "run.jsonl", "--explain"]).text();
    let last: serde_json::Value = serde_json::from_str(text.lines().last().unwrap()).unwrap();
    assert_eq!((&last["clip"], &last["match"]["rate"]), (&"run".into(), &1.0.into()));
    assert!(last["transform"]["position"][0].as_f64().unwrap() > 4.0, "{last}");
    assert!(last["explain"]["layers"][0]["matching"]["costs"]["path"].is_number(), "{last}");
    for shown in [["--script", "run.jsonl"], ["--clip", "walk"]] {
        let small = ["preview", &document, "-o", "it.png", "--pictures", "2", "--bones"];
        folder.kineo(&[&small[..], &shown].concat()).text();
        assert!(folder.path("it.png").exists());
    }
}
