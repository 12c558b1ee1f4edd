//! Errors and warnings as data, and the `[editor]` table.

use kineo::{Controller, Key, Problem, Result, Severity, import::MemoryFiles};

const DOOR: &str = "format = 1\nclips.shut.duration = 1\n\n[states.shut]\nspeed = 2\n";

fn load(path: &str, text: &str) -> Result<Controller> {
    Controller::load_from(path, &MemoryFiles::default().with("door.toml", DOOR).with(path, text))
}

/// The text that a problem marks, and its keys with dots between.
fn place<'a>(problem: &Problem, text: &'a str) -> (&'a str, Option<String>) {
    let location = problem.location.as_ref().unwrap();
    let key = |key: &Key| match key {
        Key::Name(name) => name.clone(),
        Key::Index(index) => index.to_string(),
    };
    let keys = location.keys.as_ref().map(|keys| Vec::from_iter(keys.iter().map(key)).join("."));
    (&text[location.span.clone()], keys)
}

#[test]
fn each_error_has_its_file_its_span_and_its_keys() {
    let toml = "extend = 'door.toml'\nstates.shut.lok = true\n\
        [[transitions]]\nfrom = ['shut', 'opn']\nto = 'shut'\nwhen = 'not speed'\n";
    let json = r#"{ "extend": "door.toml", "states": { "shut": { "lok": true } },
        "transitions": [{ "from": ["shut", "opn"], "to": "shut", "when": "not speed" }] }"#;
    for (path, text) in [("gate.toml", toml), ("gate.json", json)] {
        let error = load(path, text).unwrap_err();
        let places = error.problems().iter().map(|problem| {
            assert_eq!(problem.location.as_ref().unwrap().file, path);
            let (marked, keys) = place(problem, text);
            (marked.trim_matches(['"', '\'']), keys.unwrap())
        });
        let expected = [
            ("lok", "states.shut.lok".into()),
            ("opn", "transitions.0.from.1".into()),
            ("speed", "transitions.0.when".into()),
        ];
        assert_eq!(Vec::from_iter(places), expected);
        assert_eq!(error.problems()[0].message, "unknown key `lok`; did you mean `lock`?");
    }
}

#[test]
fn a_mistake_of_syntax_has_no_keys() {
    let text = "format = 1\ninitial = idle\n";
    assert_eq!(place(&load("a.toml", text).unwrap_err().problems()[0], text), ("idle", None));
}

#[test]
fn a_controller_keeps_its_warnings_as_data() {
    let text = format!("{DOOR}[parameters]\nidle = 0\n");
    let problems = load("a.toml", &text).unwrap().problems();
    assert_eq!((problems.len(), problems[0].severity), (1, Severity::Warning));
    assert_eq!(place(&problems[0], &text), ("idle", Some("parameters.idle".into())));
    assert_eq!(problems[0].location.as_ref().unwrap().line, 7);
}

#[test]
fn the_hash_ignores_the_editors_table_and_nothing_else() {
    let hash = |path, text: &str| load(path, text).unwrap().hash();
    let with = |place: &str, table: &str| DOOR.replace(place, &format!("{table}{place}"));
    for text in [
        format!(
            "{DOOR}\n[editor.nodes.base]\n# Left.\nshut = [\n 1,\n 2] # px\n\n[[editor.notes]]\n"
        ),
        format!("{DOOR}[ 'editor' ]\nstates = {{ transitions = 1 }}\n").replace('\n', "\r\n"),
        with("[states", "[editor]\nnote = '''\n[states]\n'''\n\n"),
        with("format", "editor.zoom = 2\n"),
        with("clips", "editor = { zoom = 2 }\n"),
    ] {
        assert_eq!(hash("a.toml", &text), hash("a.toml", DOOR), "{text}");
    }
    let state = |speed| format!("{DOOR}[states.editor]\nclip = false\nspeed = {speed}\n");
    assert_ne!(hash("a.toml", &state(1)), hash("a.toml", &state(2)));

    for (plain, edited) in [
        ("{\n \"format\": 1\n}", "{\n \"format\": 1,\n \"editor\": { \"a\": [1] }\n}"),
        ("{\n \"format\": 1, // 1\n}", "{\n \"format\": 1, // 1\n \"editor\": {},\n}"),
        ("{ \"format\": 1 }", "{ \"editor\": {}, \"format\": 1 }"),
    ] {
        assert_eq!(hash("a.json", edited), hash("a.json", plain), "{edited}");
    }
}
