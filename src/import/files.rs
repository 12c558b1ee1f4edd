//! Where files come from.

use std::collections::BTreeMap;

use super::{Bounds, ImportCache, list_among, path};
use crate::{
    Result,
    error::{ensure, error, unknown},
    limits, name,
};

/// A source of files: the disk, a pack, or an engine's own file system. One that wraps another
/// should pass on all three calls.
pub trait Files {
    /// The whole file at `path`, which has forward slashes. An error names the path.
    ///
    /// A path that ends in a slash asks for a folder's listing: the path from there of each file in
    /// it and in its subfolders, one to a line. Only a folder of PNG images needs that.
    fn read(&self, path: &str) -> Result<Vec<u8>>;

    /// Where [`Files::read`] would get that file.
    fn source(&self, _path: &str) -> Source {
        Source::Host
    }

    /// What it keeps a load within. A controller holds every reload to its first load's bounds.
    fn bounds(&self) -> Bounds {
        Bounds::default()
    }

    /// Where art is kept as it was parsed, for the next load.
    #[doc(hidden)]
    fn cache(&self) -> Option<&ImportCache> {
        None
    }
}

/// Where a file comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// The host has chosen to hand it over, so art may refer to it from anywhere.
    Given,
    /// The host's own file system, of which Kineo sees only the text of paths.
    Host,
    /// The disk, where Kineo sees through links.
    Disk,
}

impl dyn Files + '_ {
    /// A text file, whether it was saved as UTF-8, or as UTF-16 with a byte-order mark.
    pub fn read_text(&self, path: &str) -> Result<String> {
        let bytes = self.load(path)?;
        Ok(super::text::decode(&bytes).map_err(|error| error.within(path))?.into_owned())
    }

    /// As [`Files::read`], with the checks that hold for a file from any source.
    pub(crate) fn load(&self, path: &str) -> Result<Vec<u8>> {
        let bytes = name::outside_load(|| self.read(path))?;
        check_size(path, bytes.len() as u64)?;
        ensure!(
            !bytes.starts_with(b"version https://git-lfs"),
            InvalidData,
            "{path}: this is a Git LFS pointer, not the file itself; run `git lfs pull`"
        );
        Ok(bytes)
    }
}

#[doc(hidden)]
pub fn check_size(path: &str, size: u64) -> Result<()> {
    let most = limits::FILE_BYTES as u64;
    ensure!(size <= most, LimitExceeded, "{path}: the file has {size} bytes; the limit is {most}");
    Ok(())
}

/// Another source of files, of which none outside one folder is asked. It goes by the text of a
/// path; on the disk, [`DiskFiles::confined_to`](super::DiskFiles::confined_to) sees through links too.
#[derive(Clone, Copy)]
pub struct ConfinedFiles<'a> {
    files: &'a dyn Files,
    folder: &'a str,
}

impl<'a> ConfinedFiles<'a> {
    /// Confines `files` to `folder`.
    pub fn new(files: &'a dyn Files, folder: &'a str) -> Self {
        Self { files, folder }
    }
}

impl Files for ConfinedFiles<'_> {
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        path::confine(path, self.folder)?;
        self.files.read(path)
    }

    fn source(&self, path: &str) -> Source {
        self.files.source(path)
    }

    fn bounds(&self) -> Bounds {
        Bounds { folder: Some(self.folder.to_owned()), ..self.files.bounds() }
    }
}

/// Files that the host has already read.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles {
    files: BTreeMap<String, Vec<u8>>,
}

impl MemoryFiles {
    /// Adds or replaces a file.
    pub fn insert(&mut self, path: &str, bytes: impl Into<Vec<u8>>) {
        self.files.insert(path::normalize(path), bytes.into());
    }

    /// As [`MemoryFiles::insert`], for a chain of calls.
    #[must_use]
    pub fn with(mut self, path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.insert(path, bytes);
        self
    }
}

impl Files for MemoryFiles {
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        let found = match path.ends_with('/') {
            true => list_among(path, self.files.keys()),
            false => self.files.get(&path::normalize(path)).cloned(),
        };
        found.ok_or_else(|| error!(Io, "{}", unknown("file", path, self.files.keys())))
    }

    fn source(&self, _path: &str) -> Source {
        Source::Given
    }
}
