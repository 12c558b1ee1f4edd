//! A confined load reads nothing outside its folder, and no load fetches a URL.

use std::{cell::RefCell, fs, path::Path};

use kineo::{
    Controller, ErrorKind, Result,
    import::{ConfinedFiles, DiskFiles, Files, MemoryFiles},
};
use serde_json::json;

use super::{DUST, folder};
use crate::gltf_fixture::Gltf;

fn model(uri: &str) -> Gltf {
    let mut file = Gltf::new();
    file.animate(json!({"node": 0, "path": "scale"}), "LINEAR", &[0.0], 3, &[1.0; 3]);
    file.json["buffers"][0]["uri"] = uri.into();
    file
}

/// Each way in which a file can refer to another, as the referrer's text and its target's name.
fn referrers(to: &str) -> [String; 3] {
    [
        format!("format = 1\nsource = '{to}art.ase'"),
        format!("extend = '{to}base.toml'"),
        model(&format!("{to}keys.bin")).json.to_string(),
    ]
}

fn load(root: &Path, text: &str, files: &DiskFiles) -> Result<Controller> {
    fs::write(root.join("mod/main"), text).unwrap();
    Controller::load_from(root.join("mod/main").to_str().unwrap(), files)
}

#[test]
fn a_confined_load_stays_in_its_folder() {
    let keys = model("").buffer;
    let targets = [("art.ase", DUST), ("base.toml", b"format = 1"), ("keys.bin", &keys)];
    let paths = ["", "mod/in/", "mod2/"]
        .map(|place| targets.map(|(name, bytes)| (format!("{place}{name}"), bytes)));
    let root = folder(
        "confined",
        &Vec::from_iter(paths.iter().flatten().map(|(path, bytes)| (&**path, *bytes))),
    );
    let confined = DiskFiles::confined_to(root.join("mod")).unwrap();
    for text in ["in/", "../mod/in/"].into_iter().flat_map(referrers) {
        load(&root, &text, &confined).unwrap();
    }

    let mut outside = vec![
        "../".into(),
        "..\\".into(),
        "in/../../".into(),
        "../mod2/".into(),
        format!("{}/", root.display()),
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&root, root.join("mod/link")).unwrap();
        outside.push("link/".to_owned());
    }
    for text in outside
        .iter()
        .flat_map(|to| referrers(to))
        .chain([model("%2e%2e%2fkeys.bin").json.to_string()])
    {
        load(&root, &text, &DiskFiles::default()).unwrap();
        let error = load(&root, &text, &confined).unwrap_err();
        assert!(error.kind() == ErrorKind::Io && error.message().contains("confined"), "{error}");
    }
    // The answer must not tell a mod what exists outside.
    for text in ["../nowhere/", "../MOD2/"].into_iter().flat_map(referrers) {
        let error = load(&root, &text, &confined).unwrap_err();
        assert!(error.message().contains("confined"), "{error}");
    }
}

#[cfg(unix)]
#[test]
fn a_link_does_not_tell_what_is_outside() {
    let root = folder("telling", &[("mod/in/art.ase", DUST), ("out/here/art.ase", DUST)]);
    let confined = DiskFiles::confined_to(root.join("mod")).unwrap();
    for (target, source) in [
        ("../out/NAME/art.ase", "link"),
        ("../out/NAME", "link/art.ase"),
        ("../out/NAME", "LINK/art.ase"),
        ("../out/NAME/../../mod/in", "link/art.ase"),
    ] {
        let [here, gone] = ["here", "gone"].map(|name| {
            _ = fs::remove_file(root.join("mod/link"));
            std::os::unix::fs::symlink(target.replace("NAME", name), root.join("mod/link"))
                .unwrap();
            load(&root, &format!("format = 1\nsource = '{source}'"), &confined).map(drop)
        });
        assert_eq!(here, gone, "{source} through {target}");
    }
}

/// Files in memory, which note each path that is asked for.
struct Watched(MemoryFiles, RefCell<Vec<String>>);

impl Files for Watched {
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        self.1.borrow_mut().push(path.to_owned());
        self.0.read(path)
    }
}

#[test]
fn a_host_s_own_files_can_be_confined() {
    for text in ["../", "in/../../", "../mod2/", "/", "res://"].into_iter().flat_map(referrers) {
        let files = Watched(MemoryFiles::default().with("mod/main", text), RefCell::default());
        let error = Controller::load_from("mod/main", &ConfinedFiles::new(&files, "mod"));
        assert!(error.as_ref().unwrap_err().message().contains("confined"), "{error:?}");
        assert_eq!(files.1.into_inner(), ["mod/main"]);
    }
}

#[test]
fn a_url_is_refused_and_never_reaches_the_host() {
    for text in ["https://example.invalid/", "HTTP://example.invalid/", "file:///"]
        .into_iter()
        .flat_map(referrers)
    {
        let files = Watched(MemoryFiles::default().with("main", text), RefCell::default());
        let error = Controller::load_from("main", &files).unwrap_err();
        assert!(error.message().contains("URL"), "{error}");
        assert_eq!(files.1.into_inner(), ["main"]);
    }
}

#[test]
fn a_folder_is_not_read_as_a_file() {
    let root = folder("folder", &[("art/a.ase", DUST), ("a.toml", b"format = 1\nextend = 'art'")]);
    let error = Controller::load(root.join("a.toml")).unwrap_err();
    assert!(error.message().contains("not an ordinary file"), "{error}");
}
