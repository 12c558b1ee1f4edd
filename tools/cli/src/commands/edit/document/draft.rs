//! Unsaved edits, kept in a hidden file beside the document so that they outlive the server.
//!
//! Each server has its own, and holds a lock on it. One that is not locked has been left behind.

use std::{
    borrow::Cow,
    fs::{self, File},
    io::{self, BufReader, Write},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use crate::commands::edit::change::Renaming;

const EXTENSION: &str = "kineo-draft";

#[derive(Serialize, Deserialize)]
pub struct Edits<Text = String> {
    /// The file's text when they began, if there was a file.
    pub base: Option<Text>,
    pub text: Text,
    /// Those that the documents which extend it have yet to follow.
    #[serde(default)]
    pub renamings: Vec<Renaming>,
}

#[derive(Default)]
pub struct Draft {
    held: Option<(PathBuf, File)>,
    /// Why the latest edits could not be kept.
    pub failure: Option<String>,
}

/// The document whose draft a file is, if it is one: `hero.toml` for `.hero.toml.ID.kineo-draft`.
pub fn drafted(path: &Path) -> Option<PathBuf> {
    let name = path.file_name()?.to_str()?.strip_prefix('.')?.strip_suffix(EXTENSION)?;
    Some(path.with_file_name(name.strip_suffix('.')?.rsplit_once('.')?.0))
}

pub fn has_draft(document: &Path) -> bool {
    !drafts_of(document).is_empty()
}

/// The newest first.
fn drafts_of(document: &Path) -> Vec<PathBuf> {
    let beside = document.parent().and_then(|folder| fs::read_dir(folder).ok());
    let draft = |entry: fs::DirEntry| {
        let is_own = drafted(&entry.path())? == document;
        let file = entry.metadata().ok().filter(|file| is_own && file.is_file())?;
        Some((file.modified().ok(), entry.path()))
    };
    let mut drafts: Vec<_> = beside.into_iter().flatten().flatten().filter_map(draft).collect();
    drafts.sort();
    drafts.into_iter().rev().map(|(_, path)| path).collect()
}

impl Draft {
    /// Takes over the newest that has been left behind.
    pub fn adopt(&mut self, document: &Path) -> Option<Edits> {
        drafts_of(document).into_iter().find_map(|path| {
            let file = File::open(&path).ok().filter(|file| file.try_lock().is_ok())?;
            let edits = serde_json::from_reader(BufReader::new(&file)).ok()?;
            self.held = Some((path, file));
            Some(edits)
        })
    }

    pub fn keep(&mut self, document: &Path, edits: &Edits<&str>) {
        match write(document, edits) {
            // The old one goes only once the new one is whole.
            Ok(new) => {
                self.discard();
                self.held = Some(new);
            }
            Err(cause) => self.failure = Some(cause.to_string()),
        }
    }

    pub fn discard(&mut self) {
        self.failure = None;
        if let Some((path, _lock)) = self.held.take() {
            _ = fs::remove_file(path);
        }
    }
}

fn write(document: &Path, edits: &Edits<&str>) -> io::Result<(PathBuf, File)> {
    let name = document.file_name().map_or(Cow::from(""), |name| name.to_string_lossy());
    let mut draft = tempfile::Builder::new()
        .prefix(&format!(".{name}."))
        .suffix(&format!(".{EXTENSION}"))
        .tempfile_in(document.parent().unwrap_or(document))?;
    // A file system without locks can still keep the edits.
    _ = draft.as_file().lock();
    draft.write_all(&serde_json::to_vec(edits)?)?;
    let (file, path) = draft.keep()?;
    Ok((path, file))
}
