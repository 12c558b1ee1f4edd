//! Folders of images. A folder is read as a listing, at its path with a last slash, so that whatever
//! confines, records or watches files does the same for folders.

use std::collections::BTreeSet;

use super::{Files, Format, path};
use crate::{
    ErrorKind, Result,
    error::{ensure, error},
    limits,
};

/// What stands before a listing, to tell it from a file's bytes.
pub(super) const MARK: &[u8] = b"\0folder\n";

impl dyn Files + '_ {
    /// As `load`, for a path that may also be a folder's.
    pub(crate) fn load_art(&self, path: &str) -> Result<Vec<u8>> {
        let (name, extension) = (path.trim_end_matches(['/', '\\']), path::extension(path));
        let listing = || {
            let listing = self.load(&as_folder(path))?;
            Ok([MARK, &listing].concat())
        };
        if name.len() < path.len() {
            return listing();
        }
        let is_file = Format::all().any(|format| format.extensions().contains(&&*extension));
        match self.load(path) {
            Err(fault) if fault.kind() == ErrorKind::Io && !is_file => {
                listing().map_err(|other: crate::Error| match other.kind() {
                    ErrorKind::LimitExceeded => other,
                    ErrorKind::Unsupported if extension.is_empty() => {
                        error!(Io, "{fault}; {other}")
                    }
                    _ => fault,
                })
            }
            loaded => loaded,
        }
    }
}

/// A folder's path with its last slash.
pub(super) fn as_folder(path: &str) -> String {
    match path {
        "" => "./".to_owned(),
        _ if path.ends_with('/') => path.to_owned(),
        _ => format!("{}/", path.trim_end_matches('\\')),
    }
}

/// The images in a listing, in an order that no file system has a say in.
#[doc(hidden)]
pub fn images(listing: &[u8]) -> BTreeSet<String> {
    let is_image =
        |name: &String| path::extension(name) == "png" && !name.split('/').any(is_hidden);
    let listing = String::from_utf8_lossy(listing);
    let names = listing.lines().take(limits::FOLDER_ENTRIES + 1);
    names
        .map(|name| path::normalize(name).trim_start_matches('/').into())
        .filter(is_image)
        .collect()
}

/// Whether a file or a folder is one that a system leaves about, such as `._run_1.png`.
fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}

/// The listing of a folder among the normalised paths of files in memory, if any is in it.
#[doc(hidden)]
pub fn list_among<'a>(folder: &str, paths: impl Iterator<Item = &'a String>) -> Option<Vec<u8>> {
    let folder = Some(path::normalize(folder)).filter(|folder| !folder.is_empty());
    let start = folder.as_deref().map(as_folder).unwrap_or_default();
    let names = Vec::from_iter(paths.filter_map(|path| path.strip_prefix(&start)));
    (!names.is_empty()).then(|| names.join("\n").into_bytes())
}

/// The listing of a folder, given a way to get the names in any one, each with whether it is a folder's.
#[doc(hidden)]
pub fn list_by(
    folder: &str,
    entries: impl Fn(&str) -> Result<Vec<(String, bool)>>,
) -> Result<Vec<u8>> {
    let (mut listing, mut waiting, mut seen) = (String::new(), vec![String::new()], 0);
    while let Some(within) = waiting.pop() {
        let (depth, most) = (within.matches('/').count(), limits::FOLDER_NESTING);
        ensure!(depth <= most, LimitExceeded, "{folder}: its folders are nested over {most} deep");
        let found = entries(&format!("{folder}{within}"))?;
        seen += found.len();
        let most = limits::FOLDER_ENTRIES;
        ensure!(seen <= most, LimitExceeded, "{folder}: it holds over {most} files and folders");
        for (name, is_folder) in found.into_iter().filter(|(name, _)| !is_hidden(name)) {
            match is_folder {
                true => waiting.push(format!("{within}{name}/")),
                false => listing.extend([&within, &name, "\n"]),
            }
        }
    }
    Ok(listing.into_bytes())
}
