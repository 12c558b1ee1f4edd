//! `check` reports every error and warning with its place, and only errors fail it.

use crate::support::{DOOR, Folder};

#[test]
fn a_sound_controller_gets_a_summary() {
    let outcome = Folder::new().with("door.toml", DOOR).kineo(&["check", "door.toml", "--strict"]);
    assert_eq!(outcome.err, "");
    assert_eq!(
        outcome.text(),
        "door.toml: 2 states, 1 transition, 2 parameters, 2 clips, 0 warnings\n"
    );
}

#[test]
fn every_error_is_reported_with_its_line() {
    let text = DOOR.replace("to = \"open\"", "to = \"opne\"").replace("force >", "forse >");
    let outcome = Folder::new().with("door.toml", text).kineo(&["check", "door.toml"]);
    outcome.fails(1, &["door.toml:12", "`opne`", "`open`", "door.toml:13", "`forse`", "`force`"]);
    assert_eq!(outcome.out, "");
}

#[test]
fn a_warning_fails_only_a_strict_check() {
    let folder = Folder::new().with("door.toml", DOOR.replace("push && ", ""));
    folder.kineo(&["check", "door.toml"]).fails(0, &["warning: ", "`push`"]);
    folder.kineo(&["check", "door.toml", "--strict"]).fails(1, &["`push`", "1 warning"]);
}
