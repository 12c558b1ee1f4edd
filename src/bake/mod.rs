//! Programs and their assets, to and from bytes.
//!
//! Each thing that controllers can share is a [`Section`](section::Section), which is found by its
//! content. A load from source goes through sections too, which is how its art comes to be shared.

mod basics;
mod check;
mod file;
mod reader;
mod records;
mod section;
mod wire;
mod writer;

pub(crate) use file::{BakedFile, write_file};
use reader::Reader;
use writer::Writer;

use crate::{Result, error::error, import::Art, math::FloatMode, program::Program};

/// What [`Controller::bake`](crate::Controller::bake) puts in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BakeOptions {
    /// Whether models keep their meshes, and with them their images. True by default.
    pub meshes: bool,
    /// Whether models keep their images, and sheets the pixels of their image files. A page that
    /// Kineo packed is always kept, since no host has it. True by default.
    pub images: bool,
}

impl Default for BakeOptions {
    fn default() -> Self {
        Self { meshes: true, images: true }
    }
}

/// All that one controller is.
#[derive(Debug)]
pub(crate) struct Whole {
    pub program: Program,
    pub art: Art,
}

/// The same controller, with each asset that the process already has in place of its own.
pub(crate) fn share(program: Program, art: Art) -> Result<Whole> {
    let mut writer = Writer::in_memory();
    let index = writer.controller(&program, &art);
    let notes = Art { sprites: Vec::new(), model: None, ..art };
    drop((program, art.sprites, art.model));
    let (_mode, sections) = (FloatMode::standard(), writer.finish());
    let shared = Reader::new(&sections, usize::MAX).controller(index);
    let Whole { program, art } =
        shared.map_err(|cause| error!(Internal, "the program is unsound: {cause}"))?;
    Ok(Whole { program, art: Art { sprites: art.sprites, model: art.model, ..notes } })
}
