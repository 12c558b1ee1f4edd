//! Where files come from.

use std::{
    collections::BTreeMap,
    fs,
    io::Read,
    path::{Path, PathBuf},
};

use super::path;
use crate::{
    Error, Result,
    error::{ensure, error, unknown},
    limits,
};

/// A source of files: the disk, a pack, or an engine's own file system.
pub trait Files {
    /// The whole file at `path`, which has forward slashes. An error names the path.
    fn read(&self, path: &str) -> Result<Vec<u8>>;
}

impl dyn Files + '_ {
    /// A text file, whether it was saved as UTF-8 or UTF-16, with a byte-order mark or without.
    pub fn read_text(&self, path: &str) -> Result<String> {
        let bytes = self.load(path)?;
        Ok(super::text::decode(&bytes).map_err(|error| error.within(path))?.into_owned())
    }

    /// As [`Files::read`], with the checks that hold for a file from any source.
    pub(crate) fn load(&self, path: &str) -> Result<Vec<u8>> {
        let bytes = self.read(path)?;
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

/// Files on the disk. The default reads any; [`DiskFiles::confined_to`] reads from one folder.
#[derive(Clone, Debug, Default)]
pub struct DiskFiles {
    root: Option<PathBuf>,
}

impl DiskFiles {
    /// Refuses any file outside `folder`, whether it is reached by `..`, in full or by a link.
    pub fn confined_to(folder: impl AsRef<Path>) -> Result<Self> {
        let folder = folder.as_ref();
        let root = folder.canonicalize();
        let root = root.map_err(|cause| error!(Io, "{}: {cause}", folder.display()))?;
        Ok(Self { root: Some(root) })
    }
}

impl Files for DiskFiles {
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        let failed = |cause| unreadable(path, &cause);
        if let Some(root) = &self.root {
            // A missing file goes by its nearest folder, so that no answer tells what is outside.
            let whole = std::path::absolute(path).map_err(failed)?;
            let real = whole.ancestors().find_map(|part| part.canonicalize().ok());
            let inside = real.is_some_and(|real| real.starts_with(root));
            ensure!(
                inside,
                Io,
                "{path}: outside {}, to which the load is confined",
                root.display()
            );
        }
        // Opening a pipe or a device could block for ever.
        let metadata = fs::metadata(path).map_err(failed)?;
        ensure!(metadata.is_file(), Io, "{path}: this is not an ordinary file");
        check_size(path, metadata.len())?;
        let mut bytes = Vec::with_capacity(metadata.len() as usize);
        let file = open(path).map_err(failed)?;
        file.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(failed)?;
        Ok(bytes)
    }
}

/// Opens a file so that it cannot block, even if a pipe has just been put in its place.
fn open(path: &str) -> std::io::Result<fs::File> {
    let mut options = fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(
        &mut options,
        libc::O_NONBLOCK | libc::O_NOCTTY,
    );
    options.read(true).open(path)
}

fn unreadable(path: &str, cause: &std::io::Error) -> Error {
    if cause.kind() != std::io::ErrorKind::NotFound {
        return error!(Io, "{path}: {cause}");
    }
    match in_another_case(Path::new(path)) {
        Some(found) => error!(Io, "{path}: no such file; did you mean `{}`?", found.display()),
        None => error!(Io, "{path}: no such file"),
    }
}

/// The file that a system which ignores case would have found.
fn in_another_case(path: &Path) -> Option<PathBuf> {
    let mut found = PathBuf::new();
    for part in path {
        if found.join(part).exists() {
            found.push(part);
            continue;
        }
        let wanted = part.to_string_lossy().to_lowercase();
        let names = fs::read_dir(Path::new(".").join(&found)).ok()?.flatten();
        let mut names = names.map(|entry| entry.file_name());
        found.push(names.find(|name| name.to_string_lossy().to_lowercase() == wanted)?);
    }
    Some(found).filter(|found| found != path)
}

/// Another source of files, of which none outside one folder is asked. It goes by the text of a
/// path; on the disk, [`DiskFiles::confined_to`] sees through links too.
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
        let found = self.files.get(&path::normalize(path)).cloned();
        found.ok_or_else(|| error!(Io, "{}", unknown("file", path, self.files.keys())))
    }
}
