//! The documents that are open, which every tab shares.

use std::{collections::BTreeMap, ffi::OsStr, path::Path, sync::Arc};

use kineo::{
    import::{FileKind, Files, Format},
    internals::normalize,
};
use parking_lot::Mutex;
use tokio::sync::watch;

use super::{
    document::{self, Action, Caller, Document, Other},
    folder::{Folder, full_path},
    listing,
    refusal::{Refusal, Result},
};
use crate::commands::init;

pub struct Project {
    pub folder: Arc<Folder>,
    /// The document that the command was started on.
    pub start: Option<String>,
    documents: Mutex<BTreeMap<String, Arc<Document>>>,
    changes: watch::Sender<()>,
}

impl Project {
    /// Opens a file or a folder. Unless a folder is `given`, the project's is its own.
    pub fn new(file: &str, given: Option<&Path>) -> Result<Self> {
        let full = full_path(file.as_ref())?;
        let path = Path::new(&full);
        if !path.exists() && !document::has_draft(path) {
            return Err(Refusal::new(format!("{file}: no such file")));
        }
        let own = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
        let mut project = Self {
            folder: Arc::new(Folder::new(given.unwrap_or(own), given.is_some())?),
            start: None,
            documents: Mutex::default(),
            changes: watch::Sender::new(()),
        };
        if !path.is_dir() {
            project.start = Some(project.open(&full)?.path().to_owned());
        }
        Ok(project)
    }

    /// Is marked whenever any document has something new to show.
    pub fn changes(&self) -> watch::Receiver<()> {
        self.changes.subscribe()
    }

    pub fn documents(&self) -> Vec<Arc<Document>> {
        self.documents.lock().values().cloned().collect()
    }

    /// A document that is open.
    pub fn document(&self, path: &str) -> Result<Arc<Document>> {
        let found = self.documents.lock().get(path).cloned();
        found.ok_or_else(|| Refusal::new(format!("{path} is not open")))
    }

    /// Does something to an open document, which may reach those that extend it.
    pub fn act(&self, document: &Document, caller: Caller, action: Action) -> Result {
        if !document.reaches_others(&action) {
            return document.act(caller, action, &[]);
        }
        let listing = listing::list(&self.folder);
        // Held throughout, so that none is opened meanwhile, and only one thread locks several.
        let open = self.documents.lock();
        let closed =
            listing.controllers().filter(|&path| !open.contains_key(path)).filter_map(|path| {
                let (folder, file) = (self.folder.clone(), self.folder.file(path).ok()?);
                let document =
                    Document::read(folder, file, String::new(), self.changes.clone()).ok()?;
                Some(Other { document: Arc::new(document), is_open: false })
            });
        let shown = open.values().filter(|it| it.path() != document.path());
        let shown = shown.map(|it| Other { document: it.clone(), is_open: true });
        document.act(caller, action, &Vec::from_iter(shown.chain(closed)))
    }

    /// Opens a document, or starts one: for art, or where there is no file.
    pub fn open(&self, path: &str) -> Result<Arc<Document>> {
        let (file, files) = (self.folder.file(path)?, self.folder.reader());
        if let Ok(document) = self.document(self.folder.relative(&file)) {
            return Ok(document);
        }
        if !Path::new(&file).exists() {
            return self.add(file.clone(), document::blank(&file)?);
        }
        let bytes = files.read(&file)?;
        match Format::detect(&file, &bytes).map(Format::kind) {
            Some(FileKind::Sprites | FileKind::Model) => {
                let beside = self.folder.file(&self.free_name(file.as_ref()))?;
                let text = init::starter(&file, &beside, &files);
                self.add(beside, text)
            }
            _ if init::is_controller(file.as_ref(), &bytes) => self.add(file, String::new()),
            _ => Err(Refusal::new(format!(
                "{path}: this is not a controller document, a sprite file or a model"
            ))),
        }
    }

    fn add(&self, file: String, starter: String) -> Result<Arc<Document>> {
        let (path, mut documents) = (self.folder.relative(&file).to_owned(), self.documents.lock());
        if let Some(document) = documents.get(&path) {
            return Ok(document.clone());
        }
        let document = Document::open(self.folder.clone(), file, starter, self.changes.clone())?;
        Ok(documents.entry(path).or_insert(Arc::new(document)).clone())
    }

    /// Where the controller for some art goes, without taking the place of another.
    fn free_name(&self, art: &Path) -> String {
        let text = |part: Option<&OsStr>| part.unwrap_or_default().to_string_lossy().into_owned();
        let usual = init::usual_place(art);
        let [stem, extension] = [usual.file_stem(), usual.extension()].map(text);
        let numbered = (2..).map(|it| usual.with_file_name(format!("{stem}-{it}.{extension}")));
        let names = [usual.clone()].into_iter().chain(numbered);
        // One that is not saved yet may be for other art of the same name.
        let is_free = |name: &String| {
            let open = self.document(self.folder.relative(name)).ok();
            Path::new(name).symlink_metadata().is_err()
                && open.is_none_or(|open| open.mentions(&text(art.file_name())))
        };
        names.map(|name| normalize(&name.to_string_lossy())).find(is_free).unwrap_or_default()
    }
}
