//! Real files give their expected metadata, and match Aseprite's own pictures pixel for pixel.

use std::{fs, path::Path};

use kineo::import::{DiskFiles, SpriteFile, SpriteOptions};
use serde_json::{Value, json};

use crate::support::shared;

fn load(path: &Path) -> SpriteFile {
    let options = SpriteOptions::default();
    SpriteFile::load(path.to_str().unwrap(), &DiskFiles::default(), &options).unwrap()
}

fn describe(file: &SpriteFile) -> Value {
    let frames = file.frames.iter().map(|frame| {
        let region = &file.sheet.regions()[frame.region as usize];
        json!({
            "duration_ms": frame.duration_ms, "name": region.name, "rect": region.rect.to_array(),
            "rotated": region.rotated, "offset": region.offset, "source_size": region.canvas,
        })
    });
    let tags = file.tags.iter().map(|tag| {
        json!({
            "name": tag.name, "from": tag.first, "to": tag.last,
            "direction": tag.direction, "repeat": tag.repeat,
        })
    });
    let slices = file.slices.iter().map(|slice| {
        let keys = slice.keys.iter().map(|key| {
            let [x, y, w, h] = key.rect.to_array();
            json!({ "frame": key.frame, "x": x, "y": y, "w": w, "h": h, "pivot": key.pivot })
        });
        json!({ "name": slice.name, "keys": Value::from_iter(keys) })
    });
    json!({
        "width": file.width, "height": file.height, "frames": Value::from_iter(frames),
        "tags": Value::from_iter(tags), "layers": file.layers, "slices": Value::from_iter(slices),
    })
}

/// A frame's size and pixels, with every fully transparent pixel made the same.
fn picture(file: &SpriteFile, frame: usize) -> ([u32; 2], Vec<[u8; 4]>) {
    let (bytes, size) = file.frame_pixels(frame).unwrap();
    let seen = |&pixel: &[u8; 4]| if pixel[3] == 0 { [0; 4] } else { pixel };
    (size, bytes.as_chunks().0.iter().map(seen).collect())
}

#[test]
fn every_file_gives_its_metadata_and_pictures() {
    let Some(corpus) = shared("corpus/sprites") else { return };
    let folders = fs::read_dir(corpus).unwrap().flat_map(|entry| entry.unwrap().path().read_dir());
    let (mut files, mut pictures, mut wrong) = (0, 0, Vec::new());
    for entry in folders.flatten() {
        let listed = entry.unwrap().path();
        let Some(name) = listed.to_str().unwrap().strip_suffix(".expected.json") else { continue };
        let expected: Value = serde_json::from_slice(&fs::read(&listed).unwrap()).unwrap();
        let file = load(Path::new(name));
        let found = describe(&file);
        for key in ["width", "height", "tags", "layers", "slices"] {
            assert_eq!(found[key], expected[key], "{name}: {key}");
        }
        let frames = expected["frames"].as_array().unwrap();
        assert_eq!(file.frames.len(), frames.len(), "{name}");
        for (index, frame) in frames.iter().enumerate() {
            for (key, value) in frame.as_object().unwrap() {
                assert_eq!(found["frames"][index][key], *value, "{name}: frame {index}: {key}");
            }
        }
        if let Some(image) = expected["sheet_image"].as_str() {
            let page = &file.sheet.pages()[0];
            assert!(page.path().ends_with(image) && page.pixels().is_some(), "{name}: {page:?}");
        }
        for (frame, image) in expected["images"].as_object().into_iter().flatten() {
            let reference = load(&listed.with_file_name(image.as_str().unwrap()));
            if picture(&file, frame.parse().unwrap()) != picture(&reference, 0) {
                wrong.push(format!("{name}: frame {frame}"));
            }
            pictures += 1;
        }
        assert!(!file.clips().unwrap().is_empty(), "{name}");
        files += 1;
    }
    assert_eq!(wrong, [""; 0]);
    assert!(files >= 100 && pictures >= 72, "only {files} files and {pictures} pictures");
}

#[test]
fn a_sprite_and_its_export_have_the_same_frames() {
    let Some(corpus) = shared("corpus/sprites") else { return };
    for (sprite, export) in [
        ("josh-perry-peachy/man.aseprite", "man.json"),
        ("josh-perry-peachy/faces.aseprite", "faces.json"),
        ("josh-perry-peachy/countAndColours.aseprite", "countAndColours.json"),
        ("HaxeFlixel-flixel-demos/player.ase", "player.json"),
        ("JereNurminen-bevy-2d-platformer/player.aseprite", "player.json"),
        ("kayahr-aseprite/kayahr.aseprite", "kayahr.aseprite.json"),
        ("excaliburjs-excalibur-aseprite/beetle.aseprite", "beetle.json"),
        ("tducasse-ebiten-template/player.aseprite", "player.json"),
    ] {
        let path = corpus.join(sprite);
        let (drawn, exported) = (load(&path), load(&path.with_file_name(export)));
        for frame in 0..drawn.frames.len().max(exported.frames.len()) {
            assert!(picture(&drawn, frame) == picture(&exported, frame), "{sprite}: {frame}");
        }
    }
}

#[test]
fn real_pivots_centres_and_user_data_are_read() {
    let Some(corpus) = shared("corpus/sprites") else { return };
    let player = load(&corpus.join("NoelFB-tiny_link/player.ase"));
    assert_eq!(player.sheet.regions()[0].pivot, player.sheet.regions()[0].slices[0].point());
    let panels = load(&corpus.join("AustinEast-heaps-aseprite/slices.aseprite"));
    assert!(panels.sheet.regions()[0].slice("9-Slices".into()).unwrap().center.is_some());
    let noted = load(&corpus.join("alpine-alpaca-asefile/user_data.aseprite"));
    assert_eq!(noted.tags[0].user_data.text, "test_user_data_tag_0");
    assert_eq!(noted.slices[0].user_data.text, "test_user_data_slice");
    assert_eq!(noted.frames[0].events[0].0, "test_user_data_cel");
    let scripted = load(&corpus.join("aseprite-aseprite/file-tests-props.aseprite"));
    assert!(!scripted.tags[0].user_data.properties.is_empty());
}
