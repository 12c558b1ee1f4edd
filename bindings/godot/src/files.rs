//! Godot's file system, as a source of files for a load.

use std::{cell::RefCell, collections::BTreeMap};

use godot::{
    classes::{FileAccess, file_access::ModeFlags},
    prelude::*,
};
use kineo::{
    Error, ErrorKind, Result,
    import::{ConfinedFiles, Files},
    limits,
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
}

impl Files for Recorder {
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        let bytes = match self.given.get(path) {
            Some(given) => given.as_ref().map(PackedByteArray::to_vec).ok_or_else(|| missing(path)),
            None if self.folder.is_empty() => GodotFiles.read(path),
            None => ConfinedFiles::new(&GodotFiles, &self.folder).read(path),
        };
        self.read.borrow_mut().insert(path.to_owned(), bytes.as_deref().ok().map(Into::into));
        bytes
    }
}

struct GodotFiles;

impl Files for GodotFiles {
    fn read(&self, path: &str) -> Result<Vec<u8>> {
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

fn missing(path: &str) -> Error {
    failure(path, "no such file")
}

fn failure(path: &str, cause: &str) -> Error {
    Error::new(ErrorKind::Io, format!("{path}: {cause}"))
}
