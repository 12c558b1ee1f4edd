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

#[test]
fn each_facing_is_listed_with_its_clip() {
    let text = "format = 1\nfacing = { directional = true }\nstates.run = {}\n\
                clips.run_e.grid = { size = [8, 8], count = 1 }";
    let outcome = Folder::new().with("run.toml", text).kineo(&["check", "run.toml"]);
    assert!(outcome.text().ends_with("run\n  right       run_e\n  left        run_e, flipped\n"));
}
