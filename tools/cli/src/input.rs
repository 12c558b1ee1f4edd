//! Loading, with progress.

use kineo::{
    Controller,
    import::{DiskFiles, Files, ModelFile, SpriteFile, SpriteOptions},
};

use crate::{output::Result, progress};

/// Loads a controller, or a file of art alone.
pub fn controller(path: &str) -> Result<Controller> {
    load(|| Controller::load(path))
}

pub fn sprites(path: &str) -> Result<SpriteFile> {
    load(|| SpriteFile::load(path, &DiskFiles::default(), &SpriteOptions::default()))
}

pub fn model(path: &str) -> Result<ModelFile> {
    load(|| ModelFile::load(path, &DiskFiles::default()))
}

/// Loads a document that is not on the disk, as if it were at `path`.
pub fn unsaved_controller(path: &str, text: &str) -> Result<Controller> {
    struct Overlay<'a> {
        path: &'a str,
        text: &'a str,
    }

    impl Files for Overlay<'_> {
        fn read(&self, path: &str) -> kineo::Result<Vec<u8>> {
            if path == self.path { Ok(self.text.into()) } else { DiskFiles::default().read(path) }
        }
    }

    load(|| Controller::load_from(path, &Overlay { path, text }))
}

fn load<T>(work: impl FnOnce() -> kineo::Result<T>) -> Result<T> {
    Ok(progress::show("loading", 0, |_| work())?)
}
