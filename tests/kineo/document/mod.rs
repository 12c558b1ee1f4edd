//! A sound controller document loads, and a mistake in one is shown where it is written.

mod cache;
mod errors;
mod expressions;
mod formats;
mod joints;
mod lints;
mod listing;
mod node_map;
mod problems;
mod reference;
mod released;
mod skeletal;
mod sources;
mod tracks;
mod without;

use std::{fs, path::Path, sync::LazyLock};

use kineo::{Controller, Result, import::MemoryFiles};

use crate::support::shared;

/// The sample art, by file name.
pub fn art() -> MemoryFiles {
    static ART: LazyLock<MemoryFiles> = LazyLock::new(|| {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("samples/assets");
        let names = ["hero.aseprite", "topdown.aseprite", "sword.aseprite", "mannequin.glb"];
        let add = |files: MemoryFiles, name| files.with(name, fs::read(folder.join(name)).unwrap());
        names.into_iter().fold(MemoryFiles::default(), add)
    });
    ART.clone()
}

/// Loads `a.toml`, which is `format = 1` and then `text`.
pub fn load(text: &str) -> Result<Controller> {
    Controller::load_from("a.toml", &art().with("a.toml", format!("format = 1\n{text}")))
}

/// The first line of each message, without the lines that show the source.
pub fn headlines(messages: &str) -> Vec<&str> {
    messages.lines().filter(|line| !line.starts_with(' ')).collect()
}

/// Three clips of four frames, each a tenth of a second. The second has a window.
pub const CLIPS: &str = r#"clips = { a = { grid = { size = [8, 8], count = 4 }, fps = 10 }, b = { grid = { size = [8, 8], count = 4 }, fps = 10, windows = [{ name = "hit", frames = [1, 2] }] }, c = { grid = { size = [8, 8], count = 4 }, fps = 10 } }"#;

#[test]
fn the_shared_documents_load_with_no_warning() {
    for path in
        ["scenarios/platformer.toml", "scenarios/timelines.toml", "bench/humanoid/crowd.toml"]
    {
        let Some(path) = shared(path) else { return };
        assert_eq!(Controller::load(&path).unwrap().warnings(), [""; 0], "{}", path.display());
    }
}
