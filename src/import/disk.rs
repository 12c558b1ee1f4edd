//! Files on the disk.

use std::{
    fs,
    io::Read,
    path::{Component, Path, PathBuf},
};

use super::{Bounds, Files, Source, check_size, godot, list_by};
use crate::{
    Error, Result,
    error::{ensure, error},
    limits,
};

/// Links that are followed in one path, as on Linux.
const LINKS: usize = 40;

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

    /// The file to open for a path, unless it is outside the folder.
    pub(super) fn admit(&self, path: &Path) -> Result<PathBuf> {
        let Some(root) = &self.root else { return Ok(path.to_owned()) };
        real_path(path).filter(|real| real.starts_with(root)).ok_or_else(|| {
            error!(
                Io,
                "{}: outside {}, to which the load is confined",
                path.display(),
                root.display()
            )
        })
    }

    /// The names in a folder, each with whether it is a folder's.
    fn entries(&self, path: &str) -> Result<Vec<(String, bool)>> {
        let failed = |cause| self.unreadable(path, &cause);
        let entries = fs::read_dir(self.admit(Path::new(path))?).map_err(failed)?;
        let describe = |entry: std::io::Result<fs::DirEntry>| {
            let entry = entry.map_err(failed)?;
            let is_folder = self.admit(&entry.path()).is_ok_and(|place| place.is_dir());
            Ok((entry.file_name().to_string_lossy().into_owned(), is_folder))
        };
        entries.take(limits::FOLDER_ENTRIES + 1).map(describe).collect()
    }

    fn unreadable(&self, path: &str, cause: &std::io::Error) -> Error {
        if cause.kind() != std::io::ErrorKind::NotFound {
            return error!(Io, "{path}: {cause}");
        }
        match in_another_case(Path::new(path)).filter(|found| self.admit(found).is_ok()) {
            Some(found) => error!(Io, "{path}: no such file; did you mean `{}`?", found.display()),
            None => error!(Io, "{path}: no such file"),
        }
    }
}

impl Files for DiskFiles {
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        if path.ends_with('/') {
            return list_by(path, |folder| self.entries(folder));
        }
        let (place, failed) = (self.admit(Path::new(path))?, |cause| self.unreadable(path, &cause));
        if let Some(copy) = godot::find_copy(path) {
            let advice = "Godot converts it, when it imports a controller that has it as a source";
            ensure!(copy.exists(), Io, "{path}: this has yet to be converted; {advice}");
            return self.read(&copy.to_string_lossy());
        }
        // Opening a pipe or a device could block for ever.
        let metadata = fs::metadata(&place).map_err(failed)?;
        ensure!(metadata.is_file(), Io, "{path}: this is not an ordinary file");
        check_size(path, metadata.len())?;
        let mut bytes = Vec::with_capacity(metadata.len() as usize);
        let file = open(&place).map_err(failed)?;
        file.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(failed)?;
        Ok(bytes)
    }

    fn source(&self, _path: &str) -> Source {
        Source::Disk
    }

    fn bounds(&self) -> Bounds {
        let folder = self.root.as_ref().map(|root| root.to_string_lossy().into_owned());
        Bounds { folder, ..Bounds::default() }
    }
}

/// Opens a file so that it cannot block, even if a pipe has just been put in its place.
fn open(path: &Path) -> std::io::Result<fs::File> {
    let mut options = fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(
        &mut options,
        libc::O_NONBLOCK | libc::O_NOCTTY,
    );
    options.read(true).open(path)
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

/// Where a path really leads, whether or not anything is there, so that no answer that is drawn
/// from it tells what exists. There is no place for links that go round in a circle.
#[doc(hidden)]
pub fn real_path(path: &Path) -> Option<PathBuf> {
    let mut rest = std::path::absolute(path).ok()?;
    'links: for _ in 0..=LINKS {
        let (mut real, mut parts) = (PathBuf::new(), rest.components());
        while let Some(part) = parts.next() {
            if part == Component::ParentDir {
                real.pop();
                continue;
            }
            real.push(part);
            if let Ok(target) = fs::read_link(&real) {
                rest = real.parent()?.join(target).join(parts.as_path());
                continue 'links;
            }
        }
        // Windows has several spellings of one folder.
        return real.ancestors().find_map(|part| {
            let (mut place, missing) = (part.canonicalize().ok()?, real.strip_prefix(part).ok()?);
            place.extend(missing);
            Some(place)
        });
    }
    None
}
