//! `preview` draws what a game would show, for as long as it would show it, and a failure leaves no
//! picture behind.

use std::{collections::BTreeSet, fs, io::Cursor};

use crate::support::{DOOR, Folder, sample};

type Color = [u8; 3];

const RED: Color = [255, 0, 0];
const GREEN: Color = [0, 255, 0];
const BLUE: Color = [0, 0, 255];

#[derive(Clone, PartialEq)]
struct Picture {
    width: usize,
    pixels: Vec<Color>,
}

impl Picture {
    /// The least and the greatest x and y that have a colour.
    fn bounds(&self, color: Color) -> Option<[usize; 4]> {
        let found =
            || self.pixels.iter().enumerate().filter(|(_, it)| **it == color).map(|it| it.0);
        let (xs, ys) = (|| found().map(|it| it % self.width), || found().map(|it| it / self.width));
        Some([xs().min()?, ys().min()?, xs().max()?, ys().max()?])
    }

    fn colors(&self) -> BTreeSet<Color> {
        self.pixels.iter().copied().collect()
    }
}

fn preview(folder: &Folder, arguments: &str, output: &str) -> Vec<u8> {
    let mut all = vec!["preview", "-o", output];
    all.extend(arguments.split('|'));
    assert_eq!(folder.kineo(&all).text(), "");
    fs::read(folder.path(output)).unwrap()
}

/// Each frame as a viewer shows it, with its hundredths of a second.
fn animation(folder: &Folder, arguments: &str) -> Vec<(Picture, u16)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder =
        options.read_info(Cursor::new(preview(folder, arguments, "out.gif"))).unwrap();
    let [width, height] = [decoder.width(), decoder.height()].map(usize::from);
    let (mut picture, mut frames) =
        (Picture { width, pixels: vec![[0; 3]; width * height] }, Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let [left, top, across] = [frame.left, frame.top, frame.width].map(usize::from);
        for (index, &[r, g, b, alpha]) in frame.buffer.as_chunks().0.iter().enumerate() {
            if alpha > 0 {
                picture.pixels[(top + index / across) * width + left + index % across] = [r, g, b];
            }
        }
        frames.push((picture.clone(), frame.delay));
    }
    frames
}

fn sheet(folder: &Folder, arguments: &str) -> Picture {
    let bytes = preview(folder, arguments, "out.png");
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut bytes).unwrap().width as usize;
    Picture { width, pixels: bytes.as_chunks().0.to_vec() }
}

/// A sprite of two pixels: red and green for 0.1 s, then all blue for 0.3 s.
fn flag(more: &str) -> Folder {
    let mut image = Vec::new();
    let mut encoder = png::Encoder::new(&mut image, 4, 1);
    encoder.set_color(png::ColorType::Rgb);
    encoder
        .write_header()
        .unwrap()
        .write_image_data([RED, GREEN, BLUE, BLUE].as_flattened())
        .unwrap();
    let document = r#"format = 1
        source = "flag.png"
        parameters.vx = 0.0
        facing.by = "vx"
        states.fly = {}
        [clips.fly]
        grid = { size = [2, 1], count = 2, columns = 2 }
        durations = [0.1, 0.3]
    "#;
    Folder::new().with("flag.png", image).with("flag.toml", document.to_owned() + more)
}

#[test]
fn a_clip_has_its_exact_colors_and_durations() {
    let frames = animation(&flag(""), "flag.toml|--clip|fly|--plain|--size|40x40");
    let [(first, 10), (second, 30)] = &frames[..] else { panic!("{} frames", frames.len()) };
    assert_eq!(
        [RED, GREEN].map(|it| first.bounds(it)),
        [Some([3, 12, 19, 28]), Some([20, 12, 36, 28])]
    );
    assert_eq!([RED, BLUE].map(|it| second.bounds(it)), [None, Some([3, 12, 36, 28])]);
}

#[test]
fn a_script_is_shown_within_its_long_steps_too() {
    let folder = flag("").with("turn.jsonl", "{\"dt\": 0.4}\n{\"dt\": 0.2, \"set\": {\"vx\": -1}}");
    let frames = animation(&folder, "flag.toml|--script|turn.jsonl|--plain|--size|40x40");
    let red = |(picture, delay): &(Picture, u16)| (picture.bounds(RED).map(|it| it[0]), *delay);
    assert_eq!(
        Vec::from_iter(frames.iter().map(red)),
        [(Some(3), 10), (None, 30), (Some(20), 10), (None, 10)]
    );
}

#[test]
fn the_rate_of_pictures_does_not_change_what_a_script_does() {
    // One whole step takes `level` past the band in which the sprite would be sent away.
    let document = r#"format = 1
        source = "flag.png"
        initial = "stay"
        parameters.level = { default = 0, damp = 0.2 }
        clips.stay.grid = { size = [2, 1], count = 1, columns = 2 }
        clips.gone.grid = { size = [2, 1], count = 1, columns = 2, start = 1 }
        states = { stay = {}, gone = {} }
        transitions = [{ from = "stay", to = "gone", when = "level > 0.3 && level < 0.7" }]
    "#;
    let script = "{\"dt\": 0}\n{\"dt\": 1, \"set\": {\"level\": 1}}\n{\"dt\": 0.5}";
    let folder = flag("").with("band.toml", document).with("rise.jsonl", script);
    let trace = folder.kineo(&["trace", "band.toml", "--script", "rise.jsonl"]).text();
    let stays = trace.lines().last().unwrap().contains(r#""state":"stay""#);
    for fps in [2, 50] {
        let arguments = format!("band.toml|--script|rise.jsonl|--plain|--size|40x40|--fps|{fps}");
        assert_eq!(animation(&folder, &arguments).last().unwrap().0.bounds(RED).is_some(), stays);
    }
}

#[test]
fn a_contact_sheet_has_each_frame_once() {
    let picture = sheet(&flag(""), "flag.toml|--clip|fly|--plain|--size|40x40");
    assert_eq!((picture.width, picture.pixels.len()), (86, 86 * 44));
    assert_eq!([RED, BLUE].map(|it| picture.bounds(it).unwrap()[0]), [5, 47]);
}

#[test]
fn an_event_is_marked_at_its_time() {
    let marks = |fraction: f32| {
        let folder = flag(&format!("events = [{{ name = \"e\", fraction = {fraction} }}]"));
        let picture = sheet(&folder, "flag.toml|--clip|fly|--size|150x40");
        let [left, top, right, _] = picture.bounds([226, 135, 44]).unwrap();
        assert!(top > 44);
        (left + right) as f32 / 2.0
    };
    let [start, quarter, half] = [0.0, 0.25, 0.5].map(marks);
    assert!(half - start > 100.0 && (start + half - 2.0 * quarter).abs() <= 2.0);
}

#[test]
fn a_hitbox_shows_only_on_its_frames() {
    let folder = flag("boxes = [{ name = \"hit\", rect = [0, 0, 1, 1], frames = [1, 1] }]");
    let picture = sheet(&folder, "flag.toml|--clip|fly|--size|40x40");
    assert_eq!(picture.bounds([38, 166, 124]), Some([47, 14, 63, 30]));
}

#[test]
fn a_mesh_is_lit_and_moves_and_the_camera_keeps_up() {
    let arguments = format!("{}|--clip|run|--plain|--fps|9|--size|96x64", sample("mannequin.glb"));
    let frames = animation(&Folder::new(), &arguments);
    assert_eq!((frames.len(), frames.iter().map(|it| it.1).sum()), (6, 67));
    for (picture, _) in &frames {
        assert!(picture.colors().len() > 100);
        let darkest = (0..picture.pixels.len()).min_by_key(|&it| picture.pixels[it][2]).unwrap();
        assert!((28..68).contains(&(darkest % picture.width)));
    }
}

#[test]
fn bones_take_the_place_of_the_mesh() {
    let arguments =
        format!("{}|--clip|idle|--plain|--pictures|1|--size|96x96", sample("mannequin.glb"));
    let [mesh, bones] =
        ["", "|--bones"].map(|more| sheet(&Folder::new(), &format!("{arguments}{more}")));
    let covered = |picture: &Picture| picture.pixels.iter().filter(|it| it[1] < 160).count();
    assert!(bones.colors().len() > 100 && covered(&bones) < covered(&mesh));
}

#[test]
fn art_that_only_the_game_has_and_scripts_of_no_length_are_drawn() {
    let folder = Folder::new()
        .with("door.toml", DOOR)
        .with("empty.jsonl", "")
        .with("bare.toml", "format = 1");
    assert!(animation(&folder, "door.toml|--fps|5|--size|64x64").len() > 2);
    assert_eq!(animation(&folder, "door.toml|--script|empty.jsonl|--size|32x32").len(), 1);
    assert_eq!(animation(&folder, "bare.toml|--size|32x32").len(), 1);
}

#[test]
fn clips_that_are_left_out_are_noted() {
    let hero = sample("hero.aseprite");
    let outcome = Folder::new().kineo(&[
        "preview",
        &hero,
        "-o",
        "a.gif",
        "--seconds",
        "1",
        "--size",
        "32x32",
    ]);
    assert!(
        outcome.status == Some(0) && outcome.err.contains("this is 1 of 9 clips"),
        "{outcome:?}"
    );
}

#[test]
fn a_failure_names_its_cause_and_writes_nothing() {
    let folder = flag("")
        .with("long.jsonl", "{\"dt\": 1, \"repeat\": 1000000000000}")
        .with("typo.jsonl", "{\"dt\": 1}\n{\"dt\": 1, \"set\": {\"vz\": 1}}")
        .with("back.jsonl", "{\"dt\": -1}");
    for (arguments, status, cause) in [
        ("-o a.gif --clip fli", 1, "`fly`"),
        ("-o a.gif --script long.jsonl", 1, "the limit is 600"),
        ("-o a.gif --script typo.jsonl", 1, "typo.jsonl:2: "),
        ("-o a.gif --script back.jsonl", 1, "back.jsonl:1: "),
        ("-o flag.png", 1, "is the input"),
        ("-o a.gif --size 9x9", 2, "from 32"),
        ("-o a.jpg", 2, ".gif or .png"),
    ] {
        let all = Vec::from_iter(["preview", "flag.toml"].into_iter().chain(arguments.split(' ')));
        folder.kineo(&all).fails(status, &[cause]);
        assert!(!folder.path("a.gif").exists());
    }
}
