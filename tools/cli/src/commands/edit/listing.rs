//! The controllers and the art in the project's folder.

use std::{collections::BTreeMap, fs::File, io::Read, path::Path};

use kineo::import::{FileKind, Format};
use serde::Serialize;
use walkdir::{DirEntry, WalkDir};

use super::{document, folder::Folder};
use crate::output::extension;

/// Files and folders that are looked at, and those that are listed.
const MOST_VISITED: usize = 100_000;
const MOST_LISTED: usize = 5_000;
/// How much of a text file is read to tell what it is.
const SAMPLE_BYTES: u64 = 1 << 20;
const BUILD_FOLDERS: [&str; 2] = ["node_modules", "target"];

#[derive(Serialize)]
pub struct Listing {
    entries: Vec<Entry>,
    more: bool,
}

#[derive(Serialize)]
struct Entry {
    path: String,
    kind: &'static str,
    unsaved: bool,
}

impl Listing {
    pub fn controllers(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().filter(|it| it.kind == "controller").map(|it| &it.path[..])
    }
}

pub fn list(folder: &Folder) -> Listing {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_aside = name.starts_with('.') || BUILD_FOLDERS.contains(&&*name);
        entry.depth() == 0 || !entry.file_type().is_dir() || !is_aside
    };
    let mut walk = WalkDir::new(folder.path()).into_iter().filter_entry(is_wanted).flatten();
    let mut found = BTreeMap::new();
    for entry in walk.by_ref().take(MOST_VISITED).filter(|entry| entry.file_type().is_file()) {
        let draft = document::drafted(entry.path());
        let Some(path) = draft.as_deref().unwrap_or(entry.path()).to_str() else { continue };
        let path = folder.relative(&kineo::internals::normalize(path)).to_owned();
        if draft.is_some() {
            found.insert(path.clone(), Entry { path, kind: "controller", unsaved: true });
        } else if let Some(kind) = kind(entry.path()) {
            found.entry(path.clone()).or_insert(Entry { path, kind, unsaved: false });
        }
        if found.len() == MOST_LISTED {
            break;
        }
    }
    Listing { entries: found.into_values().collect(), more: walk.next().is_some() }
}

fn kind(path: &Path) -> Option<&'static str> {
    let extension = extension(path);
    let claimed = Format::all().filter(|it| it.extensions().contains(&&*extension)).last()?;
    let mut kind = claimed.kind();
    // Most TOML, JSON and XML is some other program's.
    if kind == FileKind::Document || claimed == Format::Sparrow {
        let mut bytes = Vec::new();
        File::open(path).ok()?.take(SAMPLE_BYTES).read_to_end(&mut bytes).ok()?;
        kind = Format::detect("", &bytes)?.kind();
        if kind == FileKind::Document && !Format::is_document(&bytes) {
            return None;
        }
    }
    match kind {
        FileKind::Document => Some("controller"),
        FileKind::Model => Some("model"),
        FileKind::Sprites => Some("sprites"),
        _ => None,
    }
}
