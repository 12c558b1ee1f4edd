//! Each packer's and editor's sample plays exactly its pictures, from the disk and from memory.

use std::{fs, path::Path};

use kineo::{Controller, import::DiskFiles};

use super::*;
use crate::support::shared;

/// Each file, and its clips with the numbers of their pictures. A dash is a blank frame.
const CASES: [(&str, &str); 27] = [
    ("12-monogame-extended/hero.json", "idle 0 1; run 2 3 4"),
    ("13-multipack/hero-0.json", "run 0 1 2 3 4; idle 5 6"),
    ("13-multipack/hero-2.json", "run 0 1 2 3 4; idle 5 6"),
    ("13-multipack/pixi-0.json", "idle 5 6; run 0 1 2 3 4"),
    ("13-multipack/pixi-1.json", "idle 5 6; run 0 1 2 3 4"),
    ("14-ignore-empty/hero.json", "idle 0 1 -; run 3 4 5; jump 6 7"),
    ("14-ignore-empty/older.json", "idle 0 1; run 3 4 5; jump 6 7"),
    ("15-split-layers/hero.json", "idle 0 1; run 2 3 4"),
    ("15-split-layers/still.json", "still 0"),
    ("16-inner-padding/hero.json", "run 0 1 2"),
    ("16-inner-padding/untrimmed.json", "run 0 1 2"),
    ("17-tag-to-minus-one/hero.json", "run 1 2 3; jump 4 5"),
    ("18-folder-of-pngs/by-name", "idle 10 11; run 0 1 2 3 4 5 6 7 8 9"),
    ("18-folder-of-pngs/by-subfolder/", "idle 0 1; run 2 3 4"),
    ("19-sparrow-xml/hero.xml", "idle 0 1; run 2 3 4"),
    ("19-sparrow-xml/flash.xml", "idle 0 1; run 2 3 4"),
    ("20-libgdx-atlas/hero.atlas", "run 2 3 4; idle 0 1; jump 5"),
    ("20-libgdx-atlas/legacy.atlas", "run 2 3 4; idle 0 1; jump 5"),
    ("21-frame-names-and-json/adobe.json", "attack1 0 1 2; attack2 3 4; idle 5 6"),
    ("21-frame-names-and-json/number-first.json", "idle 0 1; run 2 3 4"),
    ("21-frame-names-and-json/comments.json", "run 0 1 2"),
    ("21-frame-names-and-json/fractional.json", "run 0 1 2"),
    ("22-nested-ping-pong/hero.json", "outer 0 1 2 3 2 1 4 3 2 1 2 3 0; inner 1 2 3 2 1"),
    ("23-split-tags/hero.json", "idle 1 2; run 4 5 6"),
    ("23-split-tags/one-tag.json", "run 4 5 6"),
    (
        "24-two-sprites-one-sheet/cast.json",
        "hero_idle 0 1; hero_run 2 3 4; slime_idle 5 6 7; slime_hit 8",
    ),
    ("25-scale-suffix/hero.json", "idle 0 1; run 2 3 4"),
];

fn add_all(files: &mut MemoryFiles, folder: &Path, name: &str) {
    for entry in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap()) {
        let name = format!("{name}/{}", entry.file_name().to_str().unwrap());
        match entry.path().is_dir() {
            true => add_all(files, &entry.path(), &name),
            false => files.insert(&name, fs::read(entry.path()).unwrap()),
        }
    }
}

#[test]
fn every_sample_plays_its_pictures() {
    let Some(art) = shared("reports/art") else { return };
    let picture = |number| {
        let path = art.join(format!("pictures/{number}.png"));
        let file =
            SpriteFile::load(path.to_str().unwrap(), &DiskFiles::default(), &Default::default());
        pixels(&file.unwrap(), 0)
    };
    let pictures = Vec::from_iter((0..12).map(picture));
    for (case, expected) in CASES {
        let (folder, mut memory) = (case.split('/').next().unwrap(), MemoryFiles::default());
        add_all(&mut memory, &art.join(folder), folder);
        let on_disk = Controller::load(art.join(case)).unwrap();
        let in_memory = Controller::load_from(case, &memory).unwrap();
        assert_eq!(on_disk.hash(), in_memory.hash(), "{case}");
        let file = &on_disk.sprite_files()[0];
        let number = |region: usize| {
            assert_eq!(file.sheet.regions()[region].pivot, [8.0, 16.0], "{case}");
            let shown = pixels(file, region);
            let found = pictures.iter().position(|picture| *picture == shown);
            found.map_or(if shown == [CLEAR; 256] { "-" } else { "?" }.into(), |it| it.to_string())
        };
        let describe = |clip: &kineo::controller::ClipInfo| {
            let shown = Vec::from_iter(played(&on_disk, clip.name).into_iter().map(number));
            format!("{} {}", clip.name, shown.join(" "))
        };
        assert_eq!(
            Vec::from_iter(on_disk.clips().iter().map(describe)).join("; "),
            expected,
            "{case}"
        );
        let is_lossy = case.starts_with("14-ignore-empty/hero") || case.starts_with("17");
        let warnings = on_disk.warnings();
        assert_eq!(warnings.len(), usize::from(is_lossy), "{case}: {warnings:?}");
        assert!(warnings.iter().all(|it| it.contains("turn off Ignore Empty")), "{warnings:?}");
    }
}

#[test]
fn a_document_may_list_every_sheet_of_a_pack() {
    let Some(pack) = shared("reports/art/13-multipack") else { return };
    let document = "format = 1\nsource = ['hero-0.json', 'hero-1.json', 'hero-2.json']";
    let mut files = MemoryFiles::default().with("art/hero.toml", document);
    add_all(&mut files, &pack, "art");
    let controller = Controller::load_from("art/hero.toml", &files).unwrap();
    assert_eq!((controller.clips().len(), controller.warnings().len()), (2, 0));
}
