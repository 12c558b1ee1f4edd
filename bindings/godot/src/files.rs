//! Godot's file system, as a source of files for a load.

use std::{cell::RefCell, collections::BTreeMap, path::Path};

use godot::{
    classes::{FileAccess, file_access::ModeFlags},
    prelude::*,
};
use kineo::{
    Error, ErrorKind, Result,
    import::{Bounds, ConfinedFiles, DiskFiles, Files, Source, folder_images, list_by},
    internals::is_godot_resource,
    limits,
};

use crate::{
    engine::{self, call},
    resources::Converter,
};

/// By path; `None` for a file that was asked for but could not be read.
pub type Contents = BTreeMap<String, Option<PackedByteArray>>;

/// Reads what it was given, and anything else from Godot's file system. It keeps all that it read.
#[derive(Default)]
pub struct Recorder {
    pub given: Contents,
    /// What the file system is confined to, unless it is empty.
    pub folder: String,
    pub read: RefCell<Contents>,
    pub converter: RefCell<Converter>,
}

impl Recorder {
    /// Loading a resource can run its scripts, so only the game's own are loaded.
    fn convert(&self, path: &str) -> Result<Vec<u8>> {
        match is_in_project(path) && self.folder.is_empty() {
            true => self.converter.borrow_mut().read(path),
            false => Err(failure(
                path,
                "a Godot resource can be a source only under res://, and in no mod",
            )),
        }
    }
}

pub fn is_in_project(path: &str) -> bool {
    path.starts_with("res://") && !path.split('/').any(|it| it == "..")
}

impl Files for Recorder {
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        let bytes = match self.given.get(path) {
            Some(given) => given.as_ref().map(PackedByteArray::to_vec).ok_or_else(|| missing(path)),
            None if is_godot_resource(path) => self.convert(path),
            None if self.folder.is_empty() => GodotFiles(None).read(path),
            None => ConfinedFiles::new(&GodotFiles(Some(&self.folder)), &self.folder).read(path),
        };
        self.read.borrow_mut().insert(path.to_owned(), bytes.as_deref().ok().map(Into::into));
        bytes
    }

    /// All that is in the project is the game's own, so its art may refer to any of it.
    fn source(&self, path: &str) -> Source {
        let is_given =
            self.given.contains_key(path) || is_in_project(path) && self.folder.is_empty();
        if is_given { Source::Given } else { Source::Host }
    }

    fn bounds(&self) -> Bounds {
        let mut bounds = Bounds::default();
        bounds.folder = Some(self.folder.clone()).filter(|folder| !folder.is_empty());
        bounds
    }
}

/// With a folder, which no link on the disk may lead out of.
struct GodotFiles<'a>(Option<&'a str>);

impl Files for GodotFiles<'_> {
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        // What is under `res://` may be in a pack.
        if let Some(folder) =
            self.0.filter(|it| it.starts_with("user://") || Path::new(it).is_absolute())
        {
            return DiskFiles::confined_to(on_disk(folder))?.read(&on_disk(path));
        }
        if path.ends_with('/') {
            return list_by(path, entries);
        }
        if !FileAccess::file_exists(path) {
            return Err(missing(path));
        }
        let file = FileAccess::open(path, ModeFlags::READ);
        let unopened = || failure(path, &format!("{:?}", FileAccess::get_open_error()));
        let mut file = file.ok_or_else(unopened)?;
        let (size, most) = (file.get_length(), limits::FILE_BYTES);
        if size > most as u64 {
            return Err(failure(path, &format!("the file has {size} bytes; the limit is {most}")));
        }
        Ok(file.get_buffer(size as i64).to_vec())
    }
}

/// The names in a folder, each with whether it is a folder's.
fn entries(path: &str) -> Result<Vec<(String, bool)>> {
    let folder = engine::call_static("DirAccess.open", path);
    let folder = folder.try_to::<Gd<RefCounted>>().map_err(|_| missing(path))?;
    let names = |method: &str| call!(folder, method).to::<PackedStringArray>();
    let lists = [(names("get_files"), false), (names("get_directories"), true)];
    let marked = lists.iter().flat_map(|(names, is_folder)| {
        names.as_slice().iter().map(|name| (name.to_string(), *is_folder))
    });
    Ok(marked.collect())
}

/// Whether Godot's file system has a file, or the images of a folder, as they were saved. An exported
/// game keeps its folders, but only the imported copies of what was in them.
pub fn exists(path: &str) -> bool {
    match path.ends_with('/') {
        true => list_by(path, entries).is_ok_and(|listing| !folder_images(&listing).is_empty()),
        false => FileAccess::file_exists(path),
    }
}

fn on_disk(path: &str) -> String {
    call!(engine::singleton("ProjectSettings"), "globalize_path", path).to_string()
}

fn missing(path: &str) -> Error {
    failure(path, "no such file")
}

fn failure(path: &str, cause: &str) -> Error {
    Error::new(ErrorKind::Io, format!("{path}: {cause}"))
}
