//! However an editor or a system has saved a file, it gives what the clean file gives.

use kineo::{Controller, World};

use super::{DUST, folder};
use crate::document::headlines;

const TOML: &str = r#"format = 1
source = "art/dust.ase"

[parameters]
"höhe" = 2.0

[clips.puff]
repeat = 2
events = [{ frame = 1, name = "足音", value = 1.0 }]

[states."in the air"]
clip = "puff"
speed = """
  höhe / 4
"""
"#;

const JSON: &str = r#"{
  "format": 1,
  "source": "art/dust.ase",
  "fade": null,
  "parameters": {"höhe": 2.0},
  "clips": {"puff": {"repeat": 2, "events": [{"frame": 1, "name": "足音", "value": 1.0}]}},
  "states": {"in the air": {"clip": "puff", "speed": "höhe / 4"}}
}"#;

/// The events of a document that is saved as `name`, beside the art at `art`.
fn events(test: &str, name: &str, bytes: &[u8], art: &str) -> Vec<String> {
    let controller = Controller::load(folder(test, &[(name, bytes), (art, DUST)]).join(name));
    let mut world = World::new();
    world.create_animator(&controller.unwrap_or_else(|error| panic!("{error}"))).unwrap();
    world.update(2.0).unwrap();
    let shown = world
        .events()
        .iter()
        .map(|it| format!("{:?} {} {} {:.3}", it.kind, it.name, it.value, it.offset));
    shown.collect()
}

fn encodings(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
    vec![
        text.replace('\n', "\r\n").into(),
        text.replace(' ', "\t")
            .replace("in\tthe\tair", "in the air")
            .replace("e\t/\t4", "e / 4")
            .into(),
        utf16(&marked.replace('\n', "\r\n"), u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        marked.into(),
    ]
}

#[test]
fn encodings_spacing_and_spellings_of_numbers_change_nothing() {
    let clean = events("encodings", "a.toml", TOML.as_bytes(), "art/dust.ase");
    assert_eq!(clean[..2], ["Enter in the air none 0.000", "Event 足音 1 0.120"]);
    for (name, text) in [("a.toml", TOML), ("a.json", JSON)] {
        let whole = text.replace(".0", "");
        let pointed = text
            .replace(" 1,", " 1.0,")
            .replace(" 1\n", " 1.0\n")
            .replace(" 2\n", " 2.0\n")
            .replace(" 2,", " 2e0,");
        for bytes in encodings(text).into_iter().chain([whole.into(), pointed.into()]) {
            assert_eq!(events("encodings", name, &bytes, "art/dust.ase"), clean);
        }
    }
}

#[test]
fn json_may_have_comments_and_trailing_commas() {
    let loose = format!("// Dust.\n{}", JSON.replace("}}\n}", "}}, /* no more */\n}"));
    let [clean, loose] =
        [JSON, &loose].map(|it| events("loose", "a.json", it.as_bytes(), "art/dust.ase"));
    assert_eq!(loose, clean);
}

#[test]
fn paths_may_be_written_as_any_system_writes_them() {
    let clean = events("paths", "a.toml", TOML.as_bytes(), "art/dust.ase");
    for (name, written, art) in [
        ("A.TOML", "'art/DUST.ASE'", "art/DUST.ASE"),
        ("a.toml.txt", r"'.\art\dust.ase'", "art/dust.ase"),
        ("my héro/主人公 (1).toml", r#""..\\über art\\煙 2.aseprite""#, "über art/煙 2.aseprite"),
    ] {
        let text = TOML.replace("\"art/dust.ase\"", written);
        assert_eq!(events("paths", name, text.as_bytes(), art), clean);
    }
    assert_eq!(events("paths", "A.JSON", JSON.as_bytes(), "art/dust.ase"), clean);
}

#[test]
fn a_mistake_has_the_same_line_in_every_encoding() {
    for bytes in encodings(&TOML.replace("clip = \"puff\"", "clip = \"Puff\"")) {
        let error = Controller::load(
            folder("lines", &[("a.toml", &bytes), ("art/dust.ase", DUST)]).join("a.toml"),
        );
        let error = error.unwrap_err().to_string();
        assert!(
            headlines(&error)[0]
                .ends_with("a.toml:12:8: unknown clip `Puff`; did you mean `puff`?"),
            "{error}"
        );
        assert!(error.ends_with(" 12 | clip = \"Puff\"\n    |        ^"), "{error}");
    }
}

#[test]
fn what_pasting_from_a_web_page_breaks_is_named() {
    for (name, text, cause) in [
        ("a.toml", TOML.replace("= 1", "=\u{a0}1"), "no-break"),
        ("a.toml", TOML.replace("\"puff\"", "“puff”"), "curly quotes"),
        ("a.json", JSON.replace("\"fade\"", "“fade”"), "curly quotes"),
        ("a.toml", TOML.replace("repeat", "// repeat"), "a comment starts with #"),
    ] {
        let error =
            Controller::load(folder("pasted", &[(name, text.as_bytes())]).join(name)).unwrap_err();
        assert!(error.message().contains(cause), "{error}");
    }
}

#[test]
fn a_path_in_the_wrong_case_gets_the_right_one() {
    let root = folder("case", &[("a.toml", TOML.as_bytes()), ("Art/Dust.ase", DUST)]);
    let ignores_case = root.join("art/dust.ase").exists();
    match Controller::load(root.join("a.toml")) {
        Ok(_) => assert!(ignores_case),
        Err(error) => assert!(error.message().contains("Dust.ase`?"), "{error}"),
    }
}

#[test]
fn a_git_lfs_pointer_is_named_as_such() {
    let pointer = b"version https://git-lfs.github.com/spec/v1\noid sha256:0123\nsize 1000\n";
    let root = folder("lfs", &[("a.toml", TOML.as_bytes()), ("art/dust.ase", pointer)]);
    for name in ["a.toml", "art/dust.ase"] {
        let error = Controller::load(root.join(name)).unwrap_err();
        assert!(error.message().contains("dust.ase: this is a Git LFS pointer"), "{error}");
    }
}
