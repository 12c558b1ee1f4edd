//! The documents of the last release's manual still load, and do what it said.

use std::{fs, path::Path};

use kineo::{Controller, World, import::MemoryFiles};

use super::reference::run_table;

const EXAMPLES: &str = include_str!("../../released/examples.md");

/// Each document's file name and text, and what follows it.
fn documents() -> impl Iterator<Item = (String, &'static str, &'static str)> {
    EXAMPLES.split("```toml\n").skip(1).enumerate().map(|(index, block)| {
        let (text, rest) = block.split_once("```\n").unwrap();
        let title =
            text.lines().next().unwrap().strip_prefix("# ").filter(|it| it.ends_with(".toml"));
        (title.map_or(format!("{index}.toml"), Into::into), text, rest.trim_start())
    })
}

fn files() -> MemoryFiles {
    let art = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("samples/assets")).unwrap();
    let art = art.map(Result::unwrap).fold(MemoryFiles::default(), |files, entry| {
        files.with(entry.file_name().to_str().unwrap(), fs::read(entry.path()).unwrap())
    });
    documents().fold(art, |files, (name, text, _)| files.with(&name, text))
}

#[test]
fn each_document_does_what_its_table_said() {
    let (files, mut tables) = (files(), 0);
    for (name, text, rest) in documents().filter(|(name, ..)| name != "broken.toml") {
        let controller = Controller::load_from(&name, &files).unwrap_or_else(|it| panic!("{it}"));
        // `kineo check --strict` fails on a warning.
        assert_eq!(controller.warnings(), [""; 0], "{text}");
        let mut world = World::new();
        world.create_animator(&controller).unwrap();
        world.update(0.1).unwrap();
        if rest.starts_with('|') {
            assert_eq!(run_table(&controller, rest), [""; 0], "{text}");
            tables += 1;
        }
    }
    assert_eq!(tables, EXAMPLES.matches("| The host sets |").count());
}

#[test]
fn the_broken_document_is_refused_at_the_same_places() {
    let error = Controller::load_from("broken.toml", &files()).unwrap_err();
    let shown = EXAMPLES.lines().filter(|line| line.starts_with("broken.toml:"));
    let parts = Vec::from_iter(shown.flat_map(|line| line.split(": ")));
    assert!(!parts.is_empty() && parts.iter().all(|it| error.message().contains(it)), "{error}");
}
