//! A folder of PNG images is a sprite file, wherever the files come from.

use std::{fs, path::Path};

use kineo::{
    Controller, ErrorKind,
    import::{ConfinedFiles, DiskFiles},
};

use super::*;

fn folder(names: &str) -> MemoryFiles {
    let add = |files: MemoryFiles, (name, red)| {
        files.with(&format!("art/hero/{name}"), png_of(2, &[CLEAR, [red, 0, 0, 255]]))
    };
    names.split(' ').zip(1..).fold(MemoryFiles::default(), add)
}

/// Each clip, with the place among the names of each of its images.
fn clips(names: &str) -> String {
    let file = SpriteFile::load("art/hero", &folder(names), &SpriteOptions::default()).unwrap();
    let describe = |clip: kineo::asset::Clip| {
        let red = |frame: &kineo::asset::Frame| pixels(&file, frame.region as usize)[1][0] - 1;
        let places = clip.frames().iter().map(|frame| format!(" {}", red(frame)));
        format!("{}{}", clip.name(), String::from_iter(places))
    };
    Vec::from_iter(file.clips().unwrap().into_iter().map(describe)).join("; ")
}

#[test]
fn images_group_by_name_or_by_subfolder() {
    for (names, expected) in [
        ("10.png 9.PNG", "hero 1 0"),
        ("run_2.png run_1.png ._run_3.png run_1.png.import .git/a.png __MACOSX/a.png", "run 1 0"),
        ("Run/hero_02.png Run/hero_01.png Run/cover.png", "Run/cover 2; Run 1 0"),
        ("a/idle1.png a/run1.png b/left/0.png jump/up.png", "a/idle 0; a/run 1; b/left 2; jump 3"),
    ] {
        assert_eq!(clips(names), expected);
    }
}

#[test]
fn a_folder_is_a_source_and_equipment_and_takes_import_options() {
    let document = "format = 1\nsource = { file = '.', import = { pivot = [1, 0] } }\n\
        states.run = {}\nequipment.hat = { file = '../hero/' }";
    let files = folder("run_1.png run_2.png").with("art/hero/hero.toml", document);
    let controller = Controller::load_from("art/hero/hero.toml", &files).unwrap();
    let pivots = controller.sprite_files().into_iter().map(|it| it.sheet.regions()[0].pivot);
    assert_eq!(Vec::from_iter(pivots), [[1.0, 0.0], [1.0, 1.0]]);
}

#[test]
fn a_reload_sees_images_that_come_and_change_and_no_other_file() {
    let mut files = folder("run_1.png");
    let controller = Controller::load_from("art/hero", &files).unwrap();
    for (name, is_seen) in [("notes.txt", false), ("run_2.png", true), ("run_1.png", true)] {
        files.insert(&format!("art/hero/{name}"), png_of(1, &[GREEN]));
        assert_eq!(controller.reload_if_changed(&files), Ok(is_seen), "{name}");
    }
    assert_eq!(controller.clips()[0].frame_count, 2);
}

#[test]
fn a_bad_folder_is_refused_with_the_cause() {
    let refusal = |files: &dyn kineo::import::Files| {
        Controller::load_from("art/hero", files).unwrap_err().to_string()
    };
    assert!(refusal(&folder("a.jpg")).contains("art/hero: the folder has no PNG images"));
    assert!(
        refusal(&folder("a.png").with("art/hero/b.png", "no"))
            .contains("art/hero/b.png: the PNG is damaged")
    );
    assert!(refusal(&ConfinedFiles::new(&folder("a.png"), "mods")).contains("confined"));
    assert!(
        Controller::load_from("art/hero", &ConfinedFiles::new(&folder("a.png"), "art/hero"))
            .is_ok()
    );
}

#[cfg(unix)]
#[test]
fn links_lead_neither_out_of_a_confined_load_nor_round_for_ever() {
    use std::os::unix::fs::symlink;

    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("folder-links");
    _ = fs::remove_dir_all(&root);
    for name in ["mod/hero/run_1.png", "private/secret_1.png"] {
        fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
        fs::write(root.join(name), png_of(1, &[RED])).unwrap();
    }
    let (hero, confined) =
        (root.join("mod/hero"), DiskFiles::confined_to(root.join("mod")).unwrap());
    let load = || Controller::load_from(hero.to_str().unwrap(), &confined);
    symlink(root.join("private"), hero.join("more")).unwrap();
    assert_eq!(load().unwrap().clips().len(), 1);
    symlink(root.join("private/secret_1.png"), hero.join("run_2.png")).unwrap();
    assert!(load().unwrap_err().message().contains("confined"));
    symlink(&hero, hero.join("again")).unwrap();
    assert_eq!(load().unwrap_err().kind(), ErrorKind::LimitExceeded);
}
