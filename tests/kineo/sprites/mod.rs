//! What a host pulls is what the artist drew: in order, in place, facing the right way and dressed.

mod atlas;
mod colors;
mod crowds;
mod effects;
mod facing;
mod layers;
mod output;
mod persistence;
mod playing;
mod regions;

use std::{fs, path::Path};

use aseprite_writer::{Aseprite, Chunk, Layer, Place};
use kineo::{
    Controller, Name, Result,
    import::MemoryFiles,
    sprite::{Hitbox, Sprite},
};

use crate::stage::{BASE, Stage, assert_fails, assert_near, strip};

/// The sample art and controllers, by file name.
fn samples() -> MemoryFiles {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("samples/assets");
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap());
    entries.filter(|entry| entry.path().is_file()).fold(MemoryFiles::default(), |files, entry| {
        files.with(entry.file_name().to_str().unwrap(), fs::read(entry.path()).unwrap())
    })
}

fn sample(name: &str) -> Controller {
    Controller::load_from(name, &samples()).unwrap_or_else(|error| panic!("{error}"))
}

fn load(files: MemoryFiles, document: &str) -> Result<Controller> {
    Controller::load_from("a.toml", &files.with("a.toml", format!("format = 1\n{document}")))
}

/// An animator that has had its first update.
fn staged(controller: &Controller) -> Stage {
    let mut stage = Stage::of(controller);
    stage.step(0.0);
    stage
}

/// A file of 8 × 8 with two frames of 0.1 s for each tag. Each frame is one dot, at 1, 2.
fn art(tags: &[&str], extras: impl IntoIterator<Item = Chunk>) -> Vec<u8> {
    let ranges = tags.iter().zip(0..).map(|(&tag, index)| (tag, [2 * index, 2 * index + 1], 0, 0));
    let mut opening = vec![Chunk::layer("a", Layer::PLAIN), Chunk::tags(&Vec::from_iter(ranges))];
    opening.extend(extras);
    let frames = (0..2 * tags.len().max(1) as u8).fold(Aseprite::new([8, 8]), |file, index| {
        let dot = Chunk::image(
            Place { position: [1, 2], ..Place::default() },
            [1, 1],
            &[index, 0, 0, 255],
        );
        file.frame(100, opening.drain(..).chain([dot]))
    });
    frames.to_bytes()
}

fn sprites(stage: &Stage) -> Vec<Sprite> {
    let mut sprites = Vec::new();
    stage.get().sprites(|sprite| sprites.push(*sprite));
    sprites
}

fn sprite(stage: &Stage) -> Sprite {
    sprites(stage)[0]
}

/// The layers that are drawn, from the back.
fn stack(stage: &Stage) -> String {
    Vec::from_iter(sprites(stage).iter().map(|sprite| sprite.layer.to_string())).join(" ")
}

fn hitboxes(stage: &Stage) -> Vec<Hitbox> {
    let mut hitboxes = Vec::new();
    stage.get().hitboxes(|hitbox| hitboxes.push(*hitbox));
    hitboxes
}

#[test]
fn the_samples_and_the_manuals_examples_load_with_no_warning() {
    for name in ["hero.toml", "dust.toml", "topdown.toml"] {
        assert_eq!(sample(name).warnings(), [""; 0], "{name}");
    }
    let pages =
        [include_str!("../../../docs/sprites.md"), include_str!("../../../docs/sprite-files.md")];
    for block in pages.iter().flat_map(|page| page.split("```toml\n").skip(1)) {
        let files = samples().with("a.toml", block.split_once("```").unwrap().0);
        let controller =
            Controller::load_from("a.toml", &files).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(controller.warnings(), [""; 0], "{block}");
        assert_ne!(stack(&staged(&controller)), "", "{block}");
    }
}
