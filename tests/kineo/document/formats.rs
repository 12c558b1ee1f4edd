//! One table says what a file is: by its content, and where that says nothing by its extension.

use kineo::{Controller, Name, import::Format};

use super::art;

#[test]
fn content_decides_even_when_it_is_damaged() {
    use Format::*;
    for (path, bytes, expected) in [
        (
            "a.json",
            &br#"{"clips": {"a": {"events": [{"name": "meta", "frame": 0},]}}}"#[..],
            Some(Json),
        ),
        ("a.json", br#"{"format": 1, "parameters": {"asset": 1, "frames": 2} oops"#, Some(Json)),
        ("a.gltf", br#"{"format": 1, "asset": "hero.ase"}"#, Some(Json)),
        ("a.toml", br#"{"textures": [], "asset": {}}"#, Some(Gltf)),
        ("a", br#"{"accessors": [{"count": 3"#, Some(Gltf)),
        ("a", br#"/* by hand */ {"meta": {"format": "RGBA8888"}, "frames": ["#, Some(Sheet)),
        ("a.json", b"{\"frames\": {\"h\xe9ro\": {}}}", Some(Sheet)),
        ("a.png", b"# Hero\nformat = 1", Some(Toml)),
        ("a.toml", b"\n; FBX 7.4.0 project file", Some(Fbx)),
        ("A.GLB", b"", Some(Gltf)),
        ("a.ase", b"\0\0", Some(Aseprite)),
        ("a", b"fade = 0.1", Some(Toml)),
        ("a.toml", b"RIFF\0\0", None),
    ] {
        assert_eq!(Format::detect(path, bytes), expected, "{}", String::from_utf8_lossy(bytes));
    }
    assert!(Format::all().enumerate().all(|(index, format)| format as usize == index));
}

#[test]
fn a_controller_with_a_trailing_comma_and_an_event_called_meta_loads() {
    let clip =
        r#"{"grid": {"size": [8, 8], "count": 2}, "events": [{"name": "meta", "frame": 0},]}"#;
    let files = art().with("a.json", format!(r#"{{"format": 1, "clips": {{"a": {clip}}},}}"#));
    assert_eq!(Controller::load_from("a.json", &files).unwrap().clips()[0].frame_count, 2);
}

#[test]
fn a_name_is_not_passed_on_by_extend() {
    let files = art()
        .with("base.toml", "format = 1\nname = 'humanoid'")
        .with("mage.toml", "extend = 'base.toml'");
    assert_eq!(Controller::load_from("mage.toml", &files).unwrap().name(), Name::new("mage"));
}

/// Saves hold the hash, so it can never change.
#[test]
fn the_hash_of_a_document_and_its_art_is_fixed() {
    let text = "format = 1\n# héro\nsource = ['hero.aseprite', 'mannequin.glb']\n";
    let fnv = |bytes: &[u8]| {
        bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash: u64, &byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        })
    };
    let read = |path| kineo::import::Files::read(&art(), path).unwrap();
    let each = [text.into(), read("hero.aseprite"), read("mannequin.glb")]
        .map(|it| fnv(&it).to_le_bytes());
    for saved in [text.to_owned(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
        let controller = Controller::load_from("a", &art().with("a", saved)).unwrap();
        assert_eq!(controller.hash(), fnv(each.as_flattened()));
    }
}
