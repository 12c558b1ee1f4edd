//! One load: from a path to a version of a controller, with a record of what it read.

use std::{cell::RefCell, collections::BTreeSet, ops::Range, sync::Arc};

use crate::{
    Name, Result,
    bake::{BakedFile, Whole, file_hash, load_host_model},
    error::unknown,
    import::{
        Art, BAKED_MARK, Bounds, Files, Format, HOST_MODEL_MARK, ImportCache, Source, folder, text,
    },
    profile::Zone,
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
/// A document's `[editor]` table does not count, and of a folder's listing only the images do.
pub(super) fn content_hash(path: &str, bytes: &[u8]) -> u64 {
    if path.ends_with('/') {
        return Name::new(&Vec::from_iter(folder::images(bytes)).join("\n")).0;
    }
    if bytes.starts_with(&BAKED_MARK) {
        return file_hash(bytes);
    }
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

/// Loads a version, which must have the name if one is given. Whether or not it can, it also gives
/// the files that it asked for.
pub(super) fn attempt(
    path: &str,
    name: Option<&str>,
    files: &dyn Files,
) -> (Result<Version>, Vec<FileRecord>) {
    let recorder = Recorder::new(files);
    let choose = |file: &BakedFile<'_>| file.choose(name).map(|index| index..index + 1);
    let version = recorder.versions(path, &choose).and_then(|mut versions| {
        let version = versions.swap_remove(0);
        let own = version.program.name;
        match name.filter(|&name| own != Name::new(name)) {
            Some(name) => Err(unknown("controller", name, [own.to_string()]).within(path)),
            None => Ok(version),
        }
    });
    (version, recorder.records.into_inner())
}

/// Loads every controller that a file holds.
pub(super) fn all(path: &str, files: &dyn Files) -> Result<Vec<Version>> {
    Recorder::new(files).versions(path, &|file| Ok(0..file.names().len()))
}

#[cfg(not(feature = "compile"))]
use super::runtime_alone::compile;

#[cfg(feature = "compile")]
fn compile(path: &str, bytes: Vec<u8>, files: &dyn Files) -> Result<Whole> {
    let _zone = Zone::begin(c"kineo compile");
    let (program, art) = crate::compile::file(path, &bytes, files)?;
    drop(bytes);
    crate::bake::share(program, art).map_err(|error| error.within(path))
}

struct Recorder<'a> {
    files: &'a dyn Files,
    seen: RefCell<BTreeSet<String>>,
    records: RefCell<Vec<FileRecord>>,
}

impl<'a> Recorder<'a> {
    fn new(files: &'a dyn Files) -> Self {
        Self { files, seen: RefCell::default(), records: RefCell::default() }
    }

    /// The controller of a source, or those that `choose` takes from a baked file.
    fn versions(
        &self,
        path: &str,
        choose: &dyn Fn(&BakedFile<'_>) -> Result<Range<usize>>,
    ) -> Result<Vec<Version>> {
        let _zone = Zone::begin(c"kineo load");
        let bytes = <dyn Files>::load_art(self, path)?;
        let wholes = if Format::is_baked(path, &bytes) {
            let read = BakedFile::open(&bytes).and_then(|file| file.read(choose(&file)?));
            read.map_err(|error| error.within(path))?
        } else {
            let mut whole = if bytes.starts_with(&HOST_MODEL_MARK) {
                load_host_model(path, &bytes).map_err(|error| error.within(path))?
            } else {
                compile(path, bytes, self)?
            };
            let records = self.records.borrow();
            let hashes = records.iter().filter_map(|file| file.hash).flat_map(u64::to_le_bytes);
            whole.program.hash = Name::of_bytes(&Vec::from_iter(hashes)).0;
            vec![whole]
        };
        let version = |Whole { program, art }| Version {
            program: Arc::new(program),
            files: self.records.borrow().clone(),
            art,
        };
        wholes.iter().for_each(|whole| whole.program.prepare_rig());
        Ok(wholes.into_iter().map(version).collect())
    }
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

    fn cache(&self) -> Option<&ImportCache> {
        self.files.cache()
    }
}
