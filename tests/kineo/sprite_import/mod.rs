//! A sprite file loads as the artist saw it, and a damaged one gives an error that names the place.

mod aseprite;
mod atlas;
mod clips;
mod corpus;
mod damage;
mod sheets;

use aseprite_writer::{Aseprite, Chunk, Layer, Place};
use kineo::{
    Result,
    import::{MemoryFiles, SpriteFile, SpriteOptions},
};

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const CLEAR: [u8; 4] = [0; 4];

fn try_load(bytes: &[u8], options: &SpriteOptions) -> Result<SpriteFile> {
    SpriteFile::from_bytes("art/test.aseprite", bytes, &MemoryFiles::default(), options)
}

/// Loads with the options that a document would give as `toml`.
fn load_with(file: &Aseprite, toml: &str) -> SpriteFile {
    try_load(&file.to_bytes(), &toml::from_str(toml).unwrap()).unwrap()
}

fn load(file: &Aseprite) -> SpriteFile {
    load_with(file, "")
}

fn pixels(file: &SpriteFile, region: usize) -> Vec<[u8; 4]> {
    file.sheet.region_pixels(region).unwrap().as_chunks().0.to_vec()
}

fn layer(name: &str) -> Chunk {
    Chunk::layer(name, Layer::PLAIN)
}

fn on(layer: u16) -> Place {
    Place { layer, ..Place::default() }
}

/// A cel that is one row of RGBA pixels.
fn row(place: Place, pixels: &[[u8; 4]]) -> Chunk {
    Chunk::image(place, [pixels.len() as u16, 1], pixels.as_flattened())
}
