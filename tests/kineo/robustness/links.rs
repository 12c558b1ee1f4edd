//! Art reaches only files of the right kind that are near it, and an error quotes only documents.

use std::{fs, path::Path};

use kineo::{
    Controller, Result,
    import::{DiskFiles, Files, SpriteFile, SpriteOptions},
};
use serde_json::json;

use super::folder;
use crate::gltf_fixture::Gltf;

const SECRET: &str = "TOKEN=open-sesame-open-sesame-open-sesame";

fn png() -> Vec<u8> {
    let mut bytes = Vec::new();
    png::Encoder::new(&mut bytes, 1, 1).write_header().unwrap().write_image_data(&[7]).unwrap();
    bytes
}

fn textured(buffer: &str, image: &str) -> Gltf {
    let mut file = Gltf::new();
    file.add_mesh();
    file.json["buffers"][0]["uri"] = buffer.into();
    file.json["meshes"][0]["primitives"][0]["material"] = 0.into();
    file.json["materials"] = json!([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]);
    (file.json["textures"], file.json["images"]) =
        (json!([{"source": 0}]), json!([{"uri": image}]));
    file
}

/// A project in `game`, with private files beside it.
fn project(name: &str) -> std::path::PathBuf {
    let (image, data) = (png(), textured("", "").buffer);
    let mut files = vec![("game/textures/notes.png", SECRET.as_bytes())];
    files.extend(["private/a.png", "game/textures/a.png"].map(|path| (path, &*image)));
    let buffers =
        ["private/a.bin", "game/models/data", "game/textures/a.bin", "game/textures/data"];
    files.extend(buffers.map(|path| (path, &*data)));
    folder(name, &files)
}

fn load(root: &Path, model: &Gltf, files: &dyn Files) -> Result<Controller> {
    fs::write(root.join("game/models/a.gltf"), model.json.to_string()).unwrap();
    Controller::load_from(root.join("game/models/a.gltf").to_str().unwrap(), files)
}

#[test]
fn an_image_is_one_and_is_near() {
    let root = project("images");
    let (far, near) = (root.join("private/a.png"), root.join("game/textures/a.png"));
    let mut cases = vec![
        ("../textures/a.png", ""),
        (near.to_str().unwrap(), ""),
        ("../textures/notes.png", "not an image"),
        ("../../private/a.png", "`folder`"),
        ("%2e%2e/..\\private/a.png", "`folder`"),
        (far.to_str().unwrap(), "`folder`"),
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&far, root.join("game/models/link.png")).unwrap();
        cases.push(("link.png", "`folder`"));
    }
    for (image, warning) in cases {
        let loaded = load(&root, &textured("data", image), &DiskFiles::default()).unwrap();
        assert_eq!(
            loaded.model().unwrap().images.len(),
            usize::from(warning.is_empty()),
            "{image}"
        );
        assert!(loaded.warnings().concat().contains(warning), "{:?}", loaded.warnings());
    }
    let allowed = DiskFiles::confined_to(&root).unwrap();
    let loaded = load(&root, &textured("data", "../../private/a.png"), &allowed).unwrap();
    assert_eq!(loaded.model().unwrap().images[0].encoded, png());
}

#[test]
fn a_buffer_is_a_bin_or_lies_beside_its_model() {
    let root = project("buffers");
    let with = |buffer| load(&root, &textured(buffer, ""), &DiskFiles::default()).map(drop);
    assert_eq!([with("data"), with("../textures/a.bin")], [Ok(()), Ok(())]);
    let mut refused = vec!["../textures/data", "../../private/a.bin"];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../textures/data", root.join("game/models/link.bin")).unwrap();
        refused.push("link.bin");
    }
    for buffer in refused {
        assert!(with(buffer).unwrap_err().message().contains("`folder`"), "{buffer}");
    }
}

#[test]
fn a_sheet_reaches_as_far_as_its_document_and_no_further() {
    let root = project("sheets");
    let frames = json!([{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}]);
    let sheet = json!({"frames": frames, "meta": {"image": "../../textures/a.png"}});
    fs::create_dir(root.join("game/models/deep")).unwrap();
    let path = root.join("game/models/deep/s.json");
    fs::write(&path, sheet.to_string()).unwrap();
    let alone =
        SpriteFile::load(path.to_str().unwrap(), &DiskFiles::default(), &SpriteOptions::default());
    assert_eq!(alone.unwrap().sheet.pages()[0].pixels(), None);
    fs::write(root.join("game/models/a.toml"), "format = 1\nsource = 'deep/s.json'").unwrap();
    let sheets = Controller::load(root.join("game/models/a.toml")).unwrap().sheets();
    assert_eq!(sheets[0].pages()[0].pixels(), Some(&[7, 7, 7, 255][..]));
}

#[test]
fn an_error_quotes_only_documents() {
    for other in [SECRET, "name = 'db'\nsesame = 'open-sesame'", "{\"sesame\": \"open-sesame\"}"] {
        let root = folder("quotes", &[("a.toml", b"extend = 'b'"), ("b", other.as_bytes())]);
        for name in ["a.toml", "b"] {
            let error = Controller::load(root.join(name)).unwrap_err().to_string();
            assert!(error.contains("not a controller") && !error.contains("sesame"), "{error}");
        }
    }
    let root = folder("quotes", &[("a.toml", b"format = 1\nextend = 'b'"), ("b", b"fade = 0.1")]);
    Controller::load(root.join("a.toml")).unwrap();
}
