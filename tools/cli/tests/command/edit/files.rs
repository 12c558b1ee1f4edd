//! Nothing is lost: between tabs, the disk, and a server that is killed.

use std::fs;

use serde_json::json;

use super::session::*;
use crate::support::{DOOR, Folder};

fn faster() -> String {
    set("clips.open.fps", "20")
}

fn names(folder: &Folder) -> Vec<String> {
    let entries = fs::read_dir(folder.path("")).unwrap();
    let mut names =
        Vec::from_iter(entries.map(|it| it.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn a_save_keeps_the_encoding_and_the_line_ends() {
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replacen('\n', "\r\n", 3).into(),
        |text| format!("\u{feff}{}", text.trim_end()).into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        let mut it = Session::on("door.toml", encode(DOOR));
        it.tab.change("save", "").unwrap();
        assert_eq!(it.file(), encode(DOOR));
        it.tab.edit(&faster()).unwrap();
        it.tab.change("save", "").unwrap();
        assert_eq!(it.file(), encode(&DOOR.replace("fps = 10", "fps = 20")));
        assert_eq!(
            (names(&it.folder), &it.tab.view["unsaved"]),
            (vec!["door.toml".into()], &json!(false))
        );
    }
}

#[test]
fn a_change_on_disk_shows_up_and_can_be_undone() {
    let mut it = Session::on("door.toml", DOOR);
    let theirs = format!("# Theirs.\n{DOOR}");
    fs::write(it.folder.path("door.toml"), &theirs).unwrap();
    it.tab.until(|view| view["text"] == theirs);
    assert_eq!(
        (&it.tab.view["unsaved"], &it.tab.view["undo"]),
        (&json!(false), &json!("Load from disk"))
    );
}

#[test]
fn with_unsaved_edits_a_change_on_disk_is_a_conflict() {
    let theirs = format!("# Theirs.\n{DOOR}");
    for choice in ["mine", "disk", "copy"] {
        let mut it = Session::on("door.toml", DOOR);
        it.tab.edit(&faster()).unwrap();
        let mine = it.tab.text().to_owned();
        fs::write(it.folder.path("door.toml"), &theirs).unwrap();
        assert!(it.tab.change("save", "").unwrap_err().starts_with("conflict: door.toml"));
        it.tab.until(|view| view["conflict"]["disk"] == theirs);
        if choice == "copy" {
            assert!(it.tab.change("saveAs", r#","name":"door.toml""#).is_err());
            it.tab.change("saveAs", r#","name":"copy.toml""#).unwrap();
            assert_eq!(names(&it.folder), ["copy.toml", "door.toml"]);
            assert_eq!(fs::read_to_string(it.folder.path("door.toml")).unwrap(), theirs);
        } else {
            it.tab.change("resolve", &format!(r#","keep":"{choice}""#)).unwrap();
            it.tab.change("save", "").unwrap();
        }
        assert_eq!(it.file(), if choice == "disk" { &theirs } else { &mine }.as_bytes());
    }
}

#[test]
fn a_deleted_file_can_be_saved_again() {
    let mut it = Session::on("door.toml", DOOR);
    fs::remove_file(it.folder.path("door.toml")).unwrap();
    it.tab.until(|view| view["conflict"] == json!({ "disk": null }));
    assert_eq!(names(&it.folder), [""; 0]);
    it.tab.change("resolve", r#","keep":"mine""#).unwrap();
    assert!(names(&it.folder)[0].ends_with(".kineo-draft"));
    it.tab.change("save", "").unwrap();
    assert_eq!(it.file(), DOOR.as_bytes());
}

#[test]
fn a_save_that_fails_keeps_the_edits() {
    let mut it = Session::on("door.toml", DOOR);
    let mut permissions = fs::metadata(it.folder.path("door.toml")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(it.folder.path("door.toml"), permissions).unwrap();
    it.tab.edit(&faster()).unwrap();
    let failure = it.tab.change("save", "").unwrap_err();
    assert_eq!(failure, "refused: cannot write door.toml: it is read-only");
    assert_eq!(it.server.open("door.toml").text(), it.tab.text());
    assert_eq!(it.file(), DOOR.as_bytes());
}

#[test]
fn a_tab_that_is_behind_cannot_overwrite_another() {
    let mut it = Session::on("door.toml", DOOR);
    let mut second = it.server.open("door.toml");
    let first_view = it.tab.view.clone();
    it.tab.edit(&faster()).unwrap();
    // A tab need not wait for the replies to its own edits.
    it.tab.view = first_view;
    it.tab.edit(&set("initial", r#""open""#)).unwrap();
    assert!(second.edit(&retype("format = 1")).unwrap_err().starts_with("stale: "));
    second = it.server.open("door.toml");
    second.edit(&remove("initial")).unwrap();
    it.tab.until(|view| view["text"] == second.text());
    assert!(it.tab.text().contains("fps = 20"));
}

#[test]
fn unsaved_edits_outlive_the_server() {
    let Session { mut tab, server, folder } = Session::on("door.toml", DOOR);
    tab.edit(&faster()).unwrap();
    drop(server);
    let Session { tab: again, server, folder } = Session::new(folder, "door.toml");
    assert_eq!((again.text(), &again.view["recovered"]), (tab.text(), &json!(true)));
    assert!(again.view["conflict"].is_null());
    drop(server);

    let mut it = Session::new(folder.with("door.toml", "format = 1\n"), "door.toml");
    assert_eq!(
        (it.tab.text(), &it.tab.view["conflict"]["disk"]),
        (tab.text(), &json!("format = 1\n"))
    );
    it.tab.change("resolve", r#","keep":"disk""#).unwrap();
    assert_eq!(names(&it.folder), ["door.toml"]);
}

#[test]
fn two_servers_keep_their_edits_apart() {
    let Session { mut tab, server, folder } = Session::on("door.toml", DOOR);
    tab.edit(&faster()).unwrap();
    let other = Server::start(&folder, &["door.toml"]);
    let mut theirs = other.open("door.toml");
    assert_eq!(theirs.text(), DOOR);
    theirs.edit(&remove("initial")).unwrap();
    theirs.change("save", "").unwrap();
    drop((server, other));
    let it = Session::new(folder, "door.toml");
    assert_eq!(
        (it.tab.text(), &it.tab.view["conflict"]["disk"]),
        (tab.text(), &theirs.view["text"])
    );
}
