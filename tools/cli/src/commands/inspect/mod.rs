//! `kineo inspect`

mod model;
mod sprites;

use kineo::import::{DiskFiles, FileKind, Files, Format};

use crate::output::Result;

/// Show what a sprite file or a model holds
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kineo inspect hero.aseprite       its frames, tags, layers and slices
  kineo inspect knight.glb --json   its joints and clips, for a build script")]
pub struct Inspect {
    /// An Aseprite file, a JSON sheet, or a glTF, GLB or FBX model
    file: String,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Inspect {
    pub fn run(self) -> Result {
        let bytes = DiskFiles::default().read(&self.file)?;
        if Format::detect(&self.file, &bytes).map(Format::kind) == Some(FileKind::Sprites) {
            sprites::inspect(&self.file, self.json)
        } else {
            model::inspect(&self.file, self.json)
        }
    }
}
