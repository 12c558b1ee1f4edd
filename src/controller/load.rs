//! One load: from a path to a program, with a record of what it read.

use std::{cell::RefCell, collections::BTreeSet, sync::Arc};

use serde::{Deserialize, de::IgnoredAny};

use crate::{
    Name, Result,
    compile::{reader, report::Report, steps},
    import::{Files, ModelFile, SpriteFile, text},
    math::FloatMode,
    program::Program,
};

/// What a program was made from.
#[derive(Debug, Default)]
pub(crate) struct Origin {
    /// The path that was loaded.
    pub path: String,
    /// Each file that the load asked for, in the order of first asking.
    pub files: Vec<FileRecord>,
    /// See [`Controller::hash`](super::Controller::hash).
    pub hash: u64,
    /// The sprite sources, in document order.
    pub sprites: Vec<Arc<SpriteFile>>,
    /// The model that gave the skeleton, without its takes.
    pub model: Option<Arc<ModelFile>>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FileRecord {
    pub path: String,
    /// The [`content_hash`], or nothing for a file that could not be read, such as a lost image.
    pub hash: Option<u64>,
}

/// The same on every platform, where version control may have changed the line ends of text.
pub(crate) fn content_hash(bytes: &[u8]) -> u64 {
    let is_binary = |letter: char| letter.is_control() && !letter.is_whitespace();
    match text::decode(bytes) {
        Ok(text) if !text.contains(is_binary) => Name::new(&text.replace("\r\n", "\n")).0,
        _ => Name::of_bytes(bytes).0,
    }
}

/// Loads a program. Whether or not it can, it also gives the files that it asked for.
pub(crate) fn attempt(path: &str, files: &dyn Files) -> (Result<Program>, Vec<FileRecord>) {
    let recorder = Recorder { files, seen: RefCell::default(), records: RefCell::default() };
    let mut program = load(path, &recorder);
    let records = recorder.records.into_inner();
    if let Ok(Program { origin, .. }) = &mut program {
        let hashes = records.iter().filter_map(|file| file.hash);
        origin.hash = Name::of_bytes(&Vec::from_iter(hashes.flat_map(u64::to_le_bytes))).0;
        origin.files.clone_from(&records);
    }
    (program, records)
}

fn load(path: &str, files: &dyn Files) -> Result<Program> {
    let _mode = FloatMode::standard();
    let bytes = files.load(path)?;
    let mut report = Report::default();
    let mut program = match Art::of(&bytes).or_else(|| Art::claimed_by(path)) {
        Some(art) => steps::bare(path, &bytes, art, files, &mut report)?,
        None => {
            let document = reader::read(path, &bytes, files, &mut report)?;
            steps::document(path, &document, files, &mut report)
        }
    };
    if report.has_errors() {
        return Err(report.to_error());
    }
    program.origin.path = path.to_owned();
    program.origin.warnings = report.warnings();
    Ok(program)
}

/// The kinds of file that have clips.
#[derive(Clone, Copy)]
pub(crate) enum Art {
    Sprites,
    Model,
}

impl Art {
    /// What a file's name says that it is, so that the importer can say what is wrong with it.
    fn claimed_by(path: &str) -> Option<Self> {
        match crate::import::path::extension(path).as_str() {
            "ase" | "aseprite" => Some(Self::Sprites),
            "glb" | "gltf" | "fbx" => Some(Self::Model),
            _ => None,
        }
    }

    /// What a file is, by its content, if it is not a document.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        #[derive(Deserialize)]
        struct Keys {
            asset: Option<IgnoredAny>,
        }
        let text = text::decode(bytes).unwrap_or_default();
        let is_model = if text.trim_start().starts_with('{') {
            match serde_json::from_str::<Keys>(&text) {
                Ok(keys) => keys.asset.is_some(),
                // The importer of a damaged file gives the best account of the damage.
                Err(_) if text.contains("\"format\"") && !text.contains("\"meta\"") => return None,
                Err(_) => ["\"asset\"", "\"accessors\""].iter().any(|key| text.contains(key)),
            }
        } else {
            let is_text_fbx =
                || text.lines().take(64).any(|line| line.starts_with("FBXHeaderExtension"));
            bytes.starts_with(b"glTF")
                || bytes.starts_with(b"Kaydara FBX")
                || text.starts_with("; FBX")
                || is_text_fbx()
        };
        match is_model {
            true => Some(Self::Model),
            false => SpriteFile::recognizes(bytes).then_some(Self::Sprites),
        }
    }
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
            let hash = bytes.as_deref().ok().map(content_hash);
            self.records.borrow_mut().push(FileRecord { path: path.to_owned(), hash });
        }
        bytes
    }
}
