//! No part of the crate uses one that it must not know of.

use std::{fs, path::Path};

/// What only authoring may use: its parts, and the crates that read formats.
const AUTHORING: &str = "import retarget compile toml toml_parser serde_json jsonc_parser png asefile ufbx \
    encoding_rs SpriteFile ModelFile";
const PLAYING: &str = "animator world World AnimatorId AnimatorRef AnimatorMut";
const HANDLE: &str = "controller Controller";

/// Each part, and all that it must not know of.
const RULES: [(&str, &[&str]); 14] = [
    ("math", &[AUTHORING, PLAYING, HANDLE, "asset pose rig program"]),
    ("asset", &[AUTHORING, PLAYING, HANDLE, "pose rig program"]),
    ("pose", &[AUTHORING, PLAYING, HANDLE, "rig program"]),
    ("rig", &[AUTHORING, PLAYING, HANDLE, "program"]),
    ("program", &[AUTHORING, PLAYING, HANDLE]),
    ("sprite", &[AUTHORING]),
    ("animator", &[AUTHORING, "world"]),
    ("world", &[AUTHORING]),
    ("import", &[PLAYING, HANDLE, "retarget compile program pose"]),
    ("retarget", &[PLAYING, HANDLE, "compile program pose"]),
    ("compile", &[PLAYING, HANDLE]),
    ("bake", &[PLAYING, HANDLE, "compile toml serde_json png asefile ufbx"]),
    ("controller", &[PLAYING]),
    ("attach", &["compile"]),
];

/// Whether code names a type, or has a module or a crate in a path.
fn uses(code: &str, name: &str) -> bool {
    let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
    let is_import =
        |at: usize| code[..at].rsplit(';').next().is_some_and(|it| it.contains("use crate::"));
    code.match_indices(name).any(|(at, _)| {
        let (before, after) = (&code[..at], &code[at + name.len()..]);
        let is_word = !before.ends_with(is_letter) && !after.starts_with(is_letter);
        is_word
            && (name.starts_with(char::is_uppercase) || after.starts_with("::") || is_import(at))
    })
}

/// The code of each file in a folder, without its comments and its tests.
fn sources(folder: &Path) -> Vec<(String, String)> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: std::path::PathBuf| {
        if path.is_dir() {
            return sources(&path);
        }
        let text = fs::read_to_string(&path).unwrap();
        let lines = text.lines().take_while(|line| !line.starts_with("mod tests {"));
        let code = lines.filter_map(|line| line.split("//").next()).collect::<Vec<_>>().join("\n");
        vec![(path.display().to_string(), code)]
    };
    paths.filter(|path| !path.ends_with("tests.rs")).flat_map(read).collect()
}

#[test]
fn each_part_keeps_to_what_it_may_know() {
    let (root, mut breaches) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), Vec::new());
    for part in fs::read_dir(&root).unwrap().map(|it| it.unwrap().path()).filter(|it| it.is_dir()) {
        let rule = RULES.iter().find(|(name, _)| part.ends_with(name));
        let (_, unknown) = rule.unwrap_or_else(|| panic!("{} needs a rule", part.display()));
        for (path, code) in sources(&part) {
            let used =
                unknown.iter().flat_map(|it| it.split_whitespace()).filter(|it| uses(&code, it));
            breaches.extend(used.map(|name| format!("{path} uses `{name}`")));
        }
    }
    assert_eq!(breaches, [""; 0]);
}

#[test]
fn a_use_is_seen_however_it_is_written() {
    for code in
        ["use crate::import::Files;", "use crate::{\n Name,\n import,\n};", "super::import::a()"]
    {
        assert!(uses(code, "import"), "{code}");
    }
    assert!(!uses("use crate::Name; let import = imported::a();", "import"));
}
