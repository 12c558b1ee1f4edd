//! Files that the command writes. Each arrives whole or not at all, and replaces only its own kind.

use std::{
    fmt::Display,
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use kineo::import::Format;

use crate::output::{Failure, Result};

/// A kind of file that the command writes.
pub struct Kind {
    /// With its article, for messages.
    pub name: &'static str,
    /// Whether a file with this path and these bytes is one.
    pub recognizes: fn(&Path, &[u8]) -> bool,
}

pub const PNG: Kind =
    Kind { name: "a PNG", recognizes: |_, bytes| Format::detect("", bytes) == Some(Format::Png) };
pub const GIF: Kind = Kind { name: "a GIF", recognizes: |_, bytes| bytes.starts_with(b"GIF8") };

/// A place at which writing destroys nothing but an earlier output.
pub struct Destination {
    path: PathBuf,
    /// Whether a file with something in it is there.
    pub is_taken: bool,
}

impl Destination {
    /// Refuses a path that leads to one of `inputs`, or to a file of another kind.
    pub fn new(
        path: impl Into<PathBuf>,
        kind: &Kind,
        inputs: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Self> {
        let path = path.into();
        let is_taken = path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0);
        let this = Self { path, is_taken };
        let path = &this.path;
        if path.is_symlink() && !path.exists() {
            return Err(this.failure("it is a link to nothing"));
        }
        let is_here = |input| same_file::is_same_file(input, path).unwrap_or(false);
        if path.is_file() && inputs.into_iter().any(is_here) {
            return Err(this.failure("it is the input"));
        }
        if is_taken && !(kind.recognizes)(path, &fs::read(path).map_err(|it| this.failure(it))?) {
            let kind = kind.name;
            return Err(this.failure(format!("the file there is not {kind}; choose another name")));
        }
        Ok(this)
    }

    pub fn save(&self, bytes: &[u8]) -> Result {
        replace(&self.path, bytes).map_err(|cause| self.failure(cause))
    }

    pub fn failure(&self, cause: impl Display) -> Failure {
        Failure::Message(format!("cannot write {}: {cause}", self.path.display()))
    }
}

/// Writes a file whole or not at all, in place of any that is there.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let (path, permissions) = match path.metadata() {
        // A pipe or a terminal has nothing to lose, and cannot be renamed over.
        Ok(old) if !old.is_file() => return fs::write(path, bytes),
        // A rename would pass over the mark with which version control locks a file.
        Ok(old) if old.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        Ok(old) => (path.canonicalize()?, Some(old.permissions())),
        Err(_) => (std::path::absolute(path)?, None),
    };
    draft_for(&path, bytes, permissions)?.persist(&path)?;
    Ok(())
}

/// Writes a file whole or not at all, unless something is there.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    draft_for(&std::path::absolute(path)?, bytes, None)?.persist_noclobber(path)?;
    Ok(())
}

fn draft_for(
    path: &Path,
    bytes: &[u8],
    permissions: Option<fs::Permissions>,
) -> io::Result<tempfile::NamedTempFile> {
    // Opened as any file is, since a temporary one would be for its owner alone.
    let mut draft = tempfile::Builder::new()
        .prefix(".kineo-")
        .make_in(path.parent().unwrap_or(path), |path| File::create_new(path))?;
    permissions.into_iter().try_for_each(|it| draft.as_file().set_permissions(it))?;
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}
