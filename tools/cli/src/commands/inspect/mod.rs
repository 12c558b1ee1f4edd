//! `kineo inspect`

mod model;
mod sprites;

use kineo::import::FileKind;

use crate::{
    input,
    output::{Failure, Result},
};

/// Show what a sprite file or a model holds
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kineo inspect hero.aseprite       its frames, tags, layers and slices
  kineo inspect knight.glb --json   its joints and clips, for a build script")]
pub struct Inspect {
    /// An Aseprite file, a sprite sheet, a folder of PNGs, or a glTF, VRM, FBX or BVH model
    file: String,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Inspect {
    pub fn run(self) -> Result {
        match input::kind(&self.file)? {
            Some(FileKind::Sprites) => sprites::inspect(&self.file, self.json),
            Some(FileKind::Model) => model::inspect(&self.file, self.json),
            _ => {
                let cause =
                    "this is neither a sprite file nor a model; `kineo check` takes a controller";
                Err(Failure::Message(format!("{}: {cause}", self.file)))
            }
        }
    }
}
