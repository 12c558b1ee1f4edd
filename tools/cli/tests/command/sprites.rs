//! `inspect` and `frame` give the metadata and the pixels of every file of the sprite corpus.

use std::{fs, io::Cursor, path::Path};

use serde_json::Value as Json;

use crate::support::{Folder, files_ending, shared};

fn corpus() -> Vec<(String, Json)> {
    let Some(folder) = shared("corpus/sprites") else { return Vec::new() };
    let files = files_ending(&folder, ".expected.json");
    assert!(!files.is_empty());
    files.into_iter().map(|(path, text)| (path, serde_json::from_str(&text).unwrap())).collect()
}

/// The size and the RGBA pixels of a PNG, with every transparent pixel made alike.
fn picture(path: &Path) -> ([u32; 2], Vec<[u8; 4]>) {
    let mut decoder = png::Decoder::new(Cursor::new(fs::read(path).unwrap()));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut bytes).unwrap();
    let pixels = bytes.chunks(info.color_type.samples()).map(|pixel| match *pixel {
        [.., 0] => [0; 4],
        [gray, alpha] => [gray, gray, gray, alpha],
        _ => pixel.try_into().unwrap(),
    });
    ([info.width, info.height], pixels.collect())
}

fn two_pixels() -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 2, 1);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&[255, 0, 0, 255, 0, 200, 0, 128]).unwrap();
    bytes
}

fn sheet() -> Folder {
    let sheet = r#"{"meta": {"image": "dots.png"}, "frames": {
        "blink_0": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "duration": 100},
        "blink_1": {"frame": {"x": 1, "y": 0, "w": 1, "h": 1}, "duration": 150, "trimmed": true,
            "spriteSourceSize": {"x": 1, "y": 0, "w": 1, "h": 1}, "sourceSize": {"w": 2, "h": 1}}}}"#;
    Folder::new().with("dots.json", sheet).with("dots.png", two_pixels())
}

#[test]
fn inspect_gives_the_metadata_of_the_corpus() {
    for (path, expected) in corpus() {
        let report = Folder::new().kineo(&["inspect", &path, "--json"]).json();
        for key in ["width", "height", "frames", "tags", "layers", "slices"] {
            assert_eq!(report[key], expected[key], "`{key}` of {path}");
        }
    }
}

#[test]
fn frame_gives_the_pictures_of_the_corpus() {
    let folder = Folder::new();
    for (path, expected) in corpus() {
        for (index, image) in expected["images"].as_object().into_iter().flatten() {
            folder.kineo(&["frame", &path, index, "-o", "frame.png"]).text();
            let reference = Path::new(&path).with_file_name(image.as_str().unwrap());
            assert!(picture(&folder.path("frame.png")) == picture(&reference), "{index} of {path}");
        }
    }
}

#[test]
fn inspect_is_readable_without_json() {
    assert_eq!(
        sheet().kineo(&["inspect", "dots.json"]).text(),
        "2 × 1 pixels, 2 frames, 1 atlas page\n\n\
         CLIP  FRAMES  SECONDS  DIRECTION  REPEAT\n\
         dots  2       0.250    forward\n"
    );
}

#[test]
fn a_trimmed_frame_is_put_back_on_its_canvas() {
    let folder = sheet();
    folder.kineo(&["frame", "dots.json", "1", "-o", "out.png"]).text();
    assert_eq!(picture(&folder.path("out.png")), ([2, 1], vec![[0; 4], [0, 200, 0, 128]]));
}

#[test]
fn a_failed_frame_writes_nothing() {
    let folder = sheet();
    folder.kineo(&["frame", "dots.json", "2", "-o", "out.png"]).fails(1, &["dots.json", "has 2"]);
    assert!(!folder.path("out.png").exists());
    folder.kineo(&["frame", "dots.json", "0", "-o", "no/out.png"]).fails(1, &["no/out.png"]);
    for input in ["dots.json", "./dots.png"] {
        folder.kineo(&["frame", "dots.json", "0", "-o", input]).fails(1, &["is the input"]);
    }
    assert_eq!(fs::read(folder.path("dots.png")).unwrap(), two_pixels());
}

#[test]
fn a_folder_is_taken_wherever_a_sprite_file_is_and_its_images_are_kept() {
    let folder = Folder::new();
    fs::create_dir(folder.path("hero")).unwrap();
    let folder = folder.with("hero/run_1.png", two_pixels()).with("hero/run_2.png", two_pixels());
    let clips = folder.kineo(&["inspect", "hero/", "--json"]).json()["clips"].take();
    assert_eq!((&clips[0]["name"], &clips[0]["frames"]), (&"run".into(), &[0, 1].into()));
    folder.kineo(&["frame", "hero", "1", "-o", "out.png"]).text();
    assert_eq!(picture(&folder.path("out.png")), picture(&folder.path("hero/run_2.png")));
    folder.kineo(&["frame", "hero", "1", "-o", "hero/run_1.png"]).fails(1, &["is the input"]);
    folder.kineo(&["preview", "hero", "-o", "hero/run_1.png"]).fails(1, &["is the input"]);
    folder.kineo(&["init", "hero/"]).text();
    folder.kineo(&["bake", "hero.toml", "-o", "hero.knb"]).text();
    folder.kineo(&["check", "hero.knb"]).text();
}
