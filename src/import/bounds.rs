//! What a load is kept within, and holding a reload to the same.

use std::path::{Path, PathBuf};

use super::{DiskFiles, Files, ImportCache, Source, path};
use crate::{Result, error::ensure};

/// What a source of files keeps a load within.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    /// The folder outside which it gives no file. Within it, art may refer to any.
    pub folder: Option<String>,
    /// Whether the disk must not be opened.
    pub no_disk: bool,
    /// What relative paths on the disk start from, where that is not the working folder.
    pub(super) start: Option<PathBuf>,
}

impl Bounds {
    /// The bounds of a load that begins now.
    pub(crate) fn of_load(files: &dyn Files) -> Self {
        Self { start: std::env::current_dir().ok(), ..files.bounds() }
    }

    pub(super) fn on_disk(&self, path: &str) -> PathBuf {
        self.start.as_deref().unwrap_or(Path::new(".")).join(path)
    }
}

/// Any files, held to the bounds of an earlier load as well as their own.
pub(crate) struct Bounded<'a> {
    pub files: &'a dyn Files,
    pub bounds: &'a Bounds,
}

impl Bounded<'_> {
    /// Whether the file is on a disk that the load did not allow.
    pub fn is_out_of_sight(&self, path: &str) -> bool {
        self.bounds.no_disk && self.source(path) == Source::Disk
    }

    fn read_disk(&self, path: &str) -> Result<Vec<u8>> {
        let has_moved = std::env::current_dir().ok() != self.bounds.start;
        let whole = self.bounds.on_disk(path);
        let path = whole.to_str().filter(|_| has_moved).unwrap_or(path);
        let own = self.files.bounds().folder;
        let folder =
            self.bounds.folder.as_ref().filter(|&it| has_moved || own.as_ref() != Some(it));
        let Some(folder) = folder else { return self.files.read(path) };
        let disk = DiskFiles::confined_to(self.bounds.on_disk(folder))?;
        match own.filter(|own| own != folder) {
            Some(_) => disk.admit(Path::new(path)).and_then(|_| self.files.read(path)),
            None => disk.read(path),
        }
    }
}

impl Files for Bounded<'_> {
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        let is_hidden = self.is_out_of_sight(path);
        ensure!(
            !is_hidden,
            Io,
            "{path}: the controller was loaded without the disk; give its files"
        );
        match (self.source(path), &self.bounds.folder) {
            (Source::Disk, _) => return self.read_disk(path),
            (Source::Host, Some(folder)) => path::confine(path, folder).or_else(|outside| {
                let whole = self.bounds.on_disk(path);
                path::confine(&whole.to_string_lossy(), folder).map_err(|_| outside)
            })?,
            _ => {}
        }
        self.files.read(path)
    }

    fn source(&self, path: &str) -> Source {
        self.files.source(path)
    }

    fn bounds(&self) -> Bounds {
        let folder = self.bounds.folder.clone().or_else(|| self.files.bounds().folder);
        Bounds { folder, ..self.bounds.clone() }
    }

    fn cache(&self) -> Option<&ImportCache> {
        self.files.cache()
    }
}
