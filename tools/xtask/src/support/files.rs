//! Files, with errors that name them. A relative path starts at the repository's root.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use walkdir::{DirEntry, WalkDir};

use super::root;

pub fn read(path: impl AsRef<Path>) -> Result<String> {
    let path = root().join(path);
    fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))
}

/// Writes a file, and makes the folders above it.
pub fn write(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<()> {
    let path = with_parent(path)?;
    fs::write(&path, contents).with_context(|| format!("cannot write {}", path.display()))
}

/// Copies a file or a whole folder, and makes the folders above the copy.
pub fn copy(from: impl AsRef<Path>, to: impl AsRef<Path>) -> Result<()> {
    let from = root().join(from);
    if from.is_dir() {
        let mut files = under(&from)?.into_iter();
        return files.try_for_each(|file| copy(&file, to.as_ref().join(file.strip_prefix(&from)?)));
    }
    fs::copy(&from, with_parent(to)?).with_context(|| format!("cannot copy {}", from.display()))?;
    Ok(())
}

/// Every file below a folder, sorted.
pub fn under(folder: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in WalkDir::new(root().join(folder)).follow_links(true).sort_by_file_name() {
        found.extend(Some(entry?).filter(|it| !it.file_type().is_dir()).map(DirEntry::into_path));
    }
    Ok(found)
}

/// The files below a folder that have this extension, sorted.
pub fn with_extension(folder: impl AsRef<Path>, extension: &str) -> Result<Vec<PathBuf>> {
    let mut found = under(folder)?;
    found.retain(|path| path.extension().is_some_and(|other| other == extension));
    Ok(found)
}

fn with_parent(path: impl AsRef<Path>) -> Result<PathBuf> {
    let path = root().join(path);
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    Ok(path)
}
