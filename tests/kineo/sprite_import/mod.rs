//! A sprite file loads as the artist saw it, and a damaged one gives an error that names the place.

mod aseprite;
mod atlas;
mod clips;
mod corpus;
mod damage;
mod exporter;
mod exports;
mod folders;
mod packers;
mod reports;
mod sheets;

use aseprite_writer::{Aseprite, Chunk, Layer, Place};
use kineo::{
    Controller, Name, PlayMode, PlayOptions, Result, World,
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

fn png_of(width: usize, pixels: &[[u8; 4]]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, (pixels.len() / width) as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(pixels.as_flattened()).unwrap();
    bytes
}

/// Each clip, with the indices of its frames in the file.
fn listed(file: &SpriteFile) -> String {
    let describe = |clip: kineo::asset::Clip| {
        let frames = clip.frames().iter().map(|frame| format!(" {}", frame.region));
        format!("{}{}", clip.name(), String::from_iter(frames))
    };
    Vec::from_iter(file.clips().unwrap().into_iter().map(describe)).join("; ")
}

/// The regions that a clip shows as it plays to its end. Its frames must all last as long.
fn played(controller: &Controller, name: Name) -> Vec<usize> {
    let (mut world, clip) = (World::new(), controller.clip(name).unwrap());
    let id = world.create_animator(controller).unwrap();
    let mut options = PlayOptions::default();
    options.mode = PlayMode::Hold;
    world.animator_mut(id).unwrap().play_with(Name::NONE, name, &options).unwrap();
    let (step, mut shown) = (1.0 / clip.fps(), Vec::new());
    world.update(step / 2.0).unwrap();
    loop {
        let status = world.animator(id).unwrap().status(Name::NONE).unwrap();
        if status.finished {
            return shown;
        }
        shown.push(clip.frames()[status.frame.unwrap() as usize].region as usize);
        world.update(step).unwrap();
    }
}
