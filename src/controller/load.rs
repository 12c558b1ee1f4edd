//! One load: from a path to a version of a controller, with a record of what it read.

use std::{cell::RefCell, collections::BTreeSet, sync::Arc};

use crate::{
    Name, Result,
    import::{Art, Bounds, Files, Source, text},
    program::Program,
};

/// A program, and what it was made from.
#[derive(Debug)]
pub(super) struct Version {
    pub program: Arc<Program>,
    /// Each file that the load asked for, in the order of first asking.
    pub files: Vec<FileRecord>,
    pub art: Art,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct FileRecord {
    pub path: String,
    /// The [`content_hash`], or nothing for a file that could not be read, such as a lost image.
    pub hash: Option<u64>,
}

/// The same on every platform, where version control may have changed the line ends of text.
/// A document's `[editor]` table does not count.
#[cfg_attr(not(feature = "compile"), expect(unused_variables))]
pub(super) fn content_hash(path: &str, bytes: &[u8]) -> u64 {
    let is_binary = |letter: char| letter.is_control() && !letter.is_whitespace();
    match text::decode(bytes) {
        Ok(text) if !text.contains(is_binary) => {
            let text = text.replace("\r\n", "\n");
            #[cfg(feature = "compile")]
            let text = crate::compile::without_editor_table(path, text);
            Name::new(&text).0
        }
        _ => Name::of_bytes(bytes).0,
    }
}

/// Loads a version. Whether or not it can, it also gives the files that it asked for.
pub(super) fn attempt(path: &str, files: &dyn Files) -> (Result<Version>, Vec<FileRecord>) {
    let recorder = Recorder { files, seen: RefCell::default(), records: RefCell::default() };
    let compiled = compile(path, &recorder);
    let records = recorder.records.into_inner();
    let version = compiled.map(|(program, art)| {
        let hashes = records.iter().filter_map(|file| file.hash);
        let hash = Name::of_bytes(&Vec::from_iter(hashes.flat_map(u64::to_le_bytes))).0;
        Version { program: Arc::new(Program { hash, ..program }), files: records.clone(), art }
    });
    (version, records)
}

#[cfg(feature = "compile")]
use crate::compile::file as compile;

#[cfg(not(feature = "compile"))]
fn compile(path: &str, _: &dyn Files) -> Result<(Program, Art)> {
    let cause = "this build is the runtime alone: it lacks the `compile` feature";
    Err(crate::error::error!(Unsupported, "{path}: {cause}"))
}

struct Recorder<'a> {
    files: &'a dyn Files,
    seen: RefCell<BTreeSet<String>>,
    records: RefCell<Vec<FileRecord>>,
}

impl Files for Recorder<'_> {
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        let bytes = self.files.read(path);
        if self.seen.borrow_mut().insert(path.to_owned()) {
            let hash = bytes.as_deref().ok().map(|bytes| content_hash(path, bytes));
            self.records.borrow_mut().push(FileRecord { path: path.to_owned(), hash });
        }
        bytes
    }

    fn source(&self, path: &str) -> Source {
        self.files.source(path)
    }

    fn bounds(&self) -> Bounds {
        self.files.bounds()
    }
}
