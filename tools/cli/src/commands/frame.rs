//! `kineo frame`

use std::path::PathBuf;

use crate::{
    destination::{Destination, PNG},
    input,
    output::{self, Failure, Result},
};

/// Write one frame of a sprite file as a PNG
///
/// The frame is rebuilt from the atlas on its full canvas, with straight alpha.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  kineo frame hero.aseprite 0 -o idle.png")]
pub struct Frame {
    /// An Aseprite file, a sprite sheet or a folder of PNGs
    sprites: String,
    /// The frame's index in the file, from 0
    index: usize,
    /// The PNG file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

impl Frame {
    pub fn run(self) -> Result {
        let (file, inputs) = input::sprites(&self.sprites)?;
        output::warn(&file.warnings);
        let within = |error: kineo::Error| error.within(&self.sprites);
        let (pixels, size) = file.frame_pixels(self.index).map_err(within)?;
        let png = output::png(&pixels, png::ColorType::Rgba, size).map_err(|cause| {
            Failure::Message(format!("{}: frame {}: {cause}", self.sprites, self.index))
        })?;
        Destination::new(&self.output, &PNG, inputs)?.save(&png)
    }
}
