//! Aseprite's sheets play as their sprites do, whichever options of the export are combined.

use kineo::{Name, Value, import::Files};
use serde_json::{Value as Json, json};

use super::{
    exporter::{Options, Sprite, WIDTH, export},
    *,
};

const HERO: Sprite = Sprite {
    title: "hero 2",
    layers: &[
        ("body", " ab  cddefg h"),
        ("Layer 2", " i j k  lmn  "),
        ("hat (red)", "     oo  p  q"),
    ],
    tags: &[("idle", 0, 2), ("run", 3, 7), ("step", 5, 6), ("run 2", 9, 9), ("die", 10, 12)],
};
const SLIME: Sprite = Sprite {
    title: "slime",
    layers: &[("body", "rs tu"), ("eye", "v  w ")],
    tags: &[("wobble", 0, 2), ("run", 3, 4)],
};

fn read(files: &MemoryFiles, import: &str) -> SpriteFile {
    SpriteFile::load("sheet.json", files, &toml::from_str(import).unwrap()).unwrap()
}

fn every_combination() -> impl Iterator<Item = Options> {
    (0..1 << 8).map(|bits: u32| {
        let on = |bit: u32| bits >> bit & 1 == 1;
        Options {
            split_layers: on(0),
            split_tags: on(1),
            ignore_empty: on(2),
            trim: on(3),
            merge_duplicates: on(4),
            inner_padding: on(5),
            as_array: on(6),
            unlisted_layers: on(7),
            ..Options::default()
        }
    })
}

/// Checks every picture and duration of every tag that was exported.
#[track_caller]
fn check(sprites: &[Sprite], options: &Options) {
    let file = read(&export(sprites, options, |_| {}), "");
    let is_exported = |name: &str| options.only_tag.is_none_or(|it| it == name || name == "step");
    let tags = sprites.iter().flat_map(|it| it.tags.iter().map(move |tag| (it, tag)));
    let tags = Vec::from_iter(tags.filter(|(_, tag)| is_exported(tag.0)));
    let names = Vec::from_iter(file.tags.iter().map(|tag| &*tag.name));
    assert_eq!(names, Vec::from_iter(tags.iter().map(|it| it.1.0)), "{options:?}");
    for (tag, (sprite, &(name, first, last))) in file.tags.iter().zip(tags) {
        assert_eq!((tag.last - tag.first) as usize, last - first, "{name}: {options:?}");
        for (index, frame) in (tag.first as usize..).zip(first..=last) {
            let expected = sprite.picture(frame, None);
            assert_eq!(pixels(&file, index), expected, "{name}, frame {frame}: {options:?}");
            let is_lost = options.ignore_empty && expected == [CLEAR; WIDTH];
            assert!(is_lost || file.frames[index].duration_ms == Some(100 + frame as u32));
        }
    }
    let is_expected =
        |it: &String| it.contains("Ignore Empty") && options.ignore_empty || it.contains("run#2");
    assert!(file.warnings.iter().all(is_expected), "{:?}: {options:?}", file.warnings);
}

#[test]
fn one_sprite_under_every_combination() {
    every_combination().for_each(|options| check(&[HERO], &options));
}

#[test]
fn two_sprites_under_every_combination() {
    let hero = Sprite { tags: &[("idle", 0, 2), ("run", 3, 7), ("step", 5, 6)], ..HERO };
    every_combination().for_each(|options| check(&[hero, SLIME], &options));
}

#[test]
fn one_tag_under_every_combination() {
    for options in every_combination().map(|it| Options { only_tag: Some("run"), ..it }) {
        check(&[HERO], &options);
        check(&[HERO, SLIME], &options);
    }
}

#[test]
fn item_filenames_of_the_users_own() {
    let hero =
        Sprite { title: "hero", tags: &[("idle", 0, 2), ("run", 3, 7), ("die", 10, 12)], ..HERO };
    for (format, split_layers, split_tags) in [
        ("{frame}", false, false),
        ("{title}_{frame001}.png", false, false),
        ("{tag}_{frame}", false, false),
        ("{tag}{tagframe}", false, false),
        ("{title}/{tag}/{tagframe}.png", false, true),
        ("{tag} {frame001}.aseprite", false, true),
        ("{layer}_{frame}", true, false),
        ("{frame} {layer}", true, false),
        ("{title} {frame}", true, false),
        ("{title}_{layer}_{tag}_{tagframe}", true, false),
        ("{tag}/{layer}/{frame}", true, true),
    ] {
        for ignore_empty in [false, true] {
            let options = Options { split_layers, split_tags, ignore_empty, ..Options::default() };
            check(&[hero], &Options { item_filename: Some(format), ..options });
        }
    }
}

#[test]
fn split_tags_that_are_not_listed_still_name_the_clips() {
    let options = Options { split_tags: true, split_layers: true, ..Options::default() };
    let files =
        export(&[SLIME], &options, |meta| _ = meta.as_object_mut().unwrap().remove("frameTags"));
    assert_eq!(listed(&read(&files, "")), "wobble 0 1 2; run 3 4");
}

#[test]
fn slices_and_events_stay_on_their_frames_and_with_their_sprites() {
    let key = |frame, x| json!({ "frame": frame, "bounds": { "x": x, "y": 0, "w": 1, "h": 1 } });
    let marks = |meta: &mut Json| {
        meta["slices"] = json!([
            { "name": "hit", "keys": [key(0, 0), key(6, 1)] },
            { "name": "hit", "keys": [key(4, 2)] },
        ]);
        meta["layers"][1]["cels"] = json!([{ "frame": 5, "data": "step\nshake: 2" }]);
        meta["layers"][4]["cels"] = json!([{ "frame": 3, "data": "squelch" }]);
    };
    for options in every_combination().filter(|it| !it.unlisted_layers).step_by(3) {
        let file =
            read(&export(&[HERO, SLIME], &Options { only_tag: Some("run"), ..options }, marks), "");
        let regions = &file.sheet.regions()[..file.frames.len()];
        let hits = regions.iter().map(|it| it.slice("hit".into()).map_or(-1, |hit| hit.rect.x));
        assert_eq!(Vec::from_iter(hits), [0, 0, 0, 1, 1, -1, 2], "{options:?}");
        let events = file
            .frames
            .iter()
            .zip(0..)
            .flat_map(|(it, at)| it.events.iter().map(move |it| (at, &*it.0)));
        assert_eq!(
            Vec::from_iter(events),
            [(2, "step"), (2, "shake"), (5, "squelch")],
            "{options:?}"
        );
    }
}

#[test]
fn user_data_has_its_lines_and_its_properties() {
    let files = export(&[SLIME], &Options::default(), |meta| {
        meta["frameTags"][0]["data"] = "one\ntwo".into();
        meta["frameTags"][0]["properties"] =
            json!({ "hit": { "damage": 3 }, "on": true, "at": "[unsupported type]" });
        meta["slices"] = json!([{ "name": "keyless", "properties": { "kind": "fire" } }]);
    });
    let file = read(&files, "");
    assert_eq!(file.tags[0].user_data.text, "one\ntwo");
    let expected = [("hit.damage".into(), Value::Number(3.0)), ("on".into(), Value::Bool(true))];
    assert_eq!(file.tags[0].user_data.properties, expected.into());
    assert_eq!(file.slices[0].user_data.properties["kind"], Value::String(Name::new("fire")));
}

#[test]
fn a_held_cel_fires_once() {
    let sprite = Sprite { title: "a", layers: &[("body", "aab")], tags: &[] };
    let cel = |frame| json!({ "frame": frame, "data": "step" });
    let options = Options { merge_duplicates: true, ..Options::default() };
    let files = export(&[sprite], &options, |meta| {
        meta["layers"][0]["cels"] = json!([cel(0), cel(1), cel(2)])
    });
    assert_eq!(Vec::from_iter(read(&files, "").frames.iter().map(|it| it.events.len())), [1, 0, 1]);
}

#[test]
fn split_layers_keep_their_blend_modes_and_z_indices_and_take_the_layer_options() {
    let options = Options { split_layers: true, ..Options::default() };
    let last = |files: &MemoryFiles, import| pixels(&read(files, import), 0)[WIDTH - 1];
    let lowered = export(&[SLIME], &options, |meta| {
        meta["layers"][1]["cels"] = json!([{ "frame": 0, "zIndex": -1 }])
    });
    assert_eq!(last(&lowered, ""), [0, b'r', 0, 255]);
    let added =
        export(&[SLIME], &options, |meta| meta["layers"][1]["blendMode"] = "addition".into());
    assert_eq!(last(&added, ""), [0, b'r' + b'v', 0, 255]);
    assert_eq!(last(&added, "exclude = ['body']"), [0, b'v', 0, 255]);
    let parted = read(&added, "split = ['eye']");
    let eye = parted.sheet.regions()[0].split_layers[0];
    assert_eq!((eye.name, eye.order, eye.additive), ("eye".into(), 1, true));
    assert_eq!(pixels(&parted, eye.region as usize), SLIME.picture(0, Some(1)));
}

#[test]
fn split_layers_with_no_image_are_sprites_of_their_own() {
    let files = export(&[SLIME], &Options { split_layers: true, ..Options::default() }, |_| {});
    let file =
        read(&MemoryFiles::default().with("sheet.json", files.read("sheet.json").unwrap()), "");
    let regions = file.sheet.regions();
    let above = &regions[regions[1].split_layers[0].region as usize];
    assert_eq!((file.frames.len(), regions[1].rect.y, above.rect.y), (5, 1, 6));
}

#[test]
fn an_older_linked_cel_gets_the_offset_of_its_original() {
    let frame = |x, w| {
        json!({ "frame": { "x": 0, "y": 0, "w": 1, "h": 1 }, "duration": 1,
        "spriteSourceSize": { "x": x, "y": 0, "w": w, "h": 1 }, "sourceSize": { "w": 2, "h": 1 } })
    };
    let sheet = json!({ "frames": [frame(1, 1), frame(0, 2)] }).to_string();
    let files =
        MemoryFiles::default().with("sheet.json", sheet).with("sheet.png", png_of(1, &[RED]));
    assert_eq!(pixels(&read(&files, ""), 1), [CLEAR, RED]);
}

#[test]
fn what_the_export_has_lost_is_told_with_the_option_to_change() {
    let warnings = |sprites: &[Sprite], options, edit: fn(&mut Json)| {
        read(&export(sprites, &options, edit), "").warnings.join("\n")
    };
    let untagged = Sprite { title: "twin", tags: &[], ..SLIME };
    assert!(warnings(&[SLIME, untagged], Options::default(), |_| {}).contains("--tagname-format"));
    let sliced = |meta: &mut Json| meta["slices"] = json!([{ "name": "hit" }]);
    assert!(warnings(&[HERO, SLIME], Options::default(), sliced).contains("to its own sheet"));
    let nameless =
        Options { split_tags: true, item_filename: Some("{frame}"), ..Options::default() };
    let late = Sprite { tags: &[("wobble", 1, 2), ("run", 3, 4)], ..SLIME };
    assert!(warnings(&[late], nameless, |_| {}).contains("Item Filename"));
    let longer = |meta: &mut Json| meta["frameTags"][1]["to"] = 9.into();
    assert!(warnings(&[SLIME], Options::default(), longer).contains("export All frames"));
}
