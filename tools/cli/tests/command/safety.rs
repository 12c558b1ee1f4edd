//! No subcommand destroys a file, or lets a file's text command the terminal.

use std::fs;

use serde_json::json;

use crate::support::{DOOR, Folder, sample};

/// Each subcommand that writes, but for its output, and an extension that it takes.
const WRITERS: [(&str, &str); 6] = [
    ("frame hero.aseprite 0 -o", "png"),
    ("graph door.toml -o", "mmd"),
    ("init hero.aseprite --force -o", "toml"),
    ("init hero.aseprite --force -o", "json"),
    ("preview door.toml --size 32x32 --fps 1 -o", "gif"),
    ("preview door.toml --size 32x32 --pictures 1 -o", "png"),
];

fn project() -> Folder {
    let art = fs::read(sample("hero.aseprite")).unwrap();
    Folder::new().with("hero.aseprite", art).with("door.toml", DOOR)
}

/// A triangle with the texture `skin.png`.
fn model(name: &str) -> String {
    let uri = format!("data:application/octet-stream;base64,{}", "A".repeat(48));
    let model = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "name": name, "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "material": 0 }] }],
        "materials": [{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }],
        "textures": [{ "source": 0 }],
        "images": [{ "uri": "skin.png" }],
        "accessors": [{ "bufferView": 0, "count": 3, "type": "VEC3", "componentType": 5126 }],
        "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
        "buffers": [{ "byteLength": 36, "uri": uri }],
    });
    model.to_string()
}

fn words<'a>(line: &'a str, last: &'a str) -> Vec<&'a str> {
    line.split(' ').chain([last]).collect()
}

#[test]
fn a_file_of_another_kind_is_never_replaced() {
    let folder = project();
    let art = fs::read(folder.path("hero.aseprite")).unwrap();
    let others: [&[u8]; 3] =
        [&art, b"[package]\nname = 'game'\n", br#"{"frames": [], "meta": {}}"#];
    for ((line, extension), other) in WRITERS.iter().flat_map(|it| others.map(|other| (it, other)))
    {
        let name = format!("other.{extension}");
        fs::write(folder.path(&name), other).unwrap();
        folder.kineo(&words(line, &name)).fails(1, &[&name, "the file there is not"]);
        assert_eq!(fs::read(folder.path(&name)).unwrap(), other);
    }
}

#[test]
fn an_earlier_output_is_replaced_and_nothing_is_left_beside_it() {
    for (line, extension) in WRITERS {
        let (folder, name) = (project(), format!("out.{extension}"));
        folder.kineo(&words(line, &name)).text();
        let whole = fs::read(folder.path(&name)).unwrap();
        fs::write(folder.path(&name), &whole[..whole.len() / 2]).unwrap();
        folder.kineo(&words(line, &name)).text();
        assert_eq!(fs::read(folder.path(&name)).unwrap(), whole);
        assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 3);
    }
}

#[test]
fn an_input_is_known_under_any_name() {
    let folder = project().with("base.toml", "format = 1\nstates.a.clip = false");
    let folder = folder.with("derived.toml", "extend = 'base.toml'");
    fs::hard_link(folder.path("base.toml"), folder.path("twin")).unwrap();
    folder.kineo(&["graph", "derived.toml", "-o", "twin"]).fails(1, &["is the input"]);
}

#[test]
fn a_model_s_texture_is_an_input() {
    let folder = project().with("model.gltf", model("root"));
    folder.kineo(&["frame", "hero.aseprite", "0", "-o", "skin.png"]).text();
    folder.kineo(&["preview", "model.gltf", "-o", "skin.png"]).fails(1, &["is the input"]);
}

#[test]
fn art_reaches_far_only_within_a_given_folder() {
    let folder = project();
    folder.kineo(&["frame", "hero.aseprite", "0", "-o", "page.png"]).text();
    fs::create_dir_all(folder.path("a/b")).unwrap();
    let frame = json!({ "filename": "idle", "frame": { "x": 0, "y": 0, "w": 1, "h": 1 } });
    let sheet = |image| json!({ "frames": [frame], "meta": { "image": image } }).to_string();
    let folder = folder
        .with("a/near.json", sheet("../page.png"))
        .with("a/b/far.json", sheet("../../page.png"));
    for line in
        ["frame ART 0 -o out.png", "init ART --force", "preview ART --size 32x32 -o out.gif"]
    {
        let run = |art: &str| folder.kineo(&Vec::from_iter(line.replace("ART", art).split(' ')));
        assert!(!run("a/near.json").err.contains("page.png"));
        assert!(run("a/b/far.json").err.contains("give a `--folder` that holds both"), "{line}");
        let allowed = run("a/b/far.json --folder .");
        assert!(allowed.status == Some(0) && !allowed.err.contains("page.png"), "{allowed:?}");
    }
    folder.kineo(&["check", "door.toml", "--folder", "a"]).fails(1, &["confined"]);
}

#[test]
fn a_read_only_file_is_kept() {
    let folder = project().with("locked.mmd", "flowchart");
    let mut permissions = fs::metadata(folder.path("locked.mmd")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("locked.mmd"), permissions).unwrap();
    folder.kineo(&["graph", "door.toml", "-o", "locked.mmd"]).fails(1, &["read-only"]);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_old_file() {
    for (line, extension) in WRITERS {
        let (folder, name) = (project(), format!("out.{extension}"));
        folder.kineo(&words(line, &name)).text();
        let before = fs::read(folder.path(&name)).unwrap();
        let no_room = ["-c", r#"trap '' XFSZ; ulimit -f 0; exec "$@""#, "sh"];
        let mut shell = std::process::Command::new("sh");
        shell.args(no_room).arg(env!("CARGO_BIN_EXE_kineo")).args(words(line, &name));
        assert_eq!(shell.current_dir(folder.path("")).output().unwrap().status.code(), Some(1));
        assert_eq!(fs::read(folder.path(&name)).unwrap(), before);
        assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 3);
    }
}

#[cfg(unix)]
#[test]
fn only_a_link_that_the_user_names_is_followed() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = project().with("real.mmd", "flowchart");
    fs::set_permissions(folder.path("real.mmd"), fs::Permissions::from_mode(0o640)).unwrap();
    for (link, to) in [("hero.toml", "door.toml"), ("lost.mmd", "new"), ("link.mmd", "real.mmd")] {
        symlink(to, folder.path(link)).unwrap();
    }
    folder.kineo(&["init", "hero.aseprite", "--force"]).fails(1, &["not an ordinary file"]);
    folder.kineo(&["graph", "door.toml", "-o", "lost.mmd"]).fails(1, &["a link to nothing"]);
    folder.kineo(&["graph", "door.toml", "-o", "link.mmd"]).text();
    let real = fs::metadata(folder.path("real.mmd")).unwrap();
    assert!(folder.path("link.mmd").is_symlink() && real.len() > 50);
    assert_eq!(real.permissions().mode() & 0o777, 0o640);
}

const NAME: &str = "a\x1b[2J\x07\u{9b}1m\u{202e}\r\nerror: forged";

#[test]
fn a_name_stays_text_in_all_that_is_printed() {
    let frame = json!({ "filename": NAME, "frame": { "x": 0, "y": 0, "w": 1, "h": 1 } });
    let tags = [NAME.into(), NAME.into(), format!("{NAME}_left")];
    let tags = tags.map(|name: String| json!({ "name": name, "from": 0, "to": 0 }));
    let sheet =
        json!({ "frames": [frame], "meta": { "frameTags": tags, "layers": [{ "name": NAME }] } });
    let states = json!({ NAME: { "clip": NAME, "directional": true }, format!("{NAME}2"): { "clip": NAME } });
    let folder = Folder::new()
        .with("sheet.json", sheet.to_string())
        .with("model.gltf", model(NAME))
        .with(
            "good.json",
            json!({ "format": 1, "source": "sheet.json", "initial": NAME, "states": states })
                .to_string(),
        )
        .with("bad.json", json!({ "format": 1, "source": NAME, NAME: 1 }).to_string())
        .with("bad.toml", format!("format = 1 # {NAME}"))
        .with(
            "script.jsonl",
            format!(
                "{}\n{}",
                json!({ "dt": 0.1 }),
                json!({ "dt": 0, "travel": format!("{NAME}3") })
            ),
        );
    for line in [
        "inspect sheet.json",
        "inspect sheet.json --json",
        "inspect model.gltf",
        "inspect model.gltf --json",
        "check good.json",
        "check bad.json",
        "check bad.toml",
        "check NAME",
        "init sheet.json",
        "graph good.json",
        "graph good.json --format dot",
        "trace good.json --script script.jsonl --explain",
        "pose model.gltf --clip NAME",
        "preview good.json --clip NAME3 -o a.gif",
        "frame sheet.json NAME -o a.png",
    ] {
        let words = Vec::from_iter(line.split(' ').map(|word| word.replace("NAME", NAME)));
        let outcome = folder.kineo(&Vec::from_iter(words.iter().map(String::as_str)));
        let printed = outcome.out + &outcome.err;
        let is_raw = |it: char| it != '\n' && it.is_control() || it == '\u{202e}';
        assert!(
            !printed.contains(is_raw) && !printed.contains("\nerror: forged"),
            "{line}: {printed:?}"
        );
        assert!(printed.contains("forged") || line == "check bad.toml", "{line}: {printed}");
    }
    assert_eq!(
        folder.kineo(&["inspect", "model.gltf", "--json"]).json()["joints"][0]["name"],
        NAME
    );
}
