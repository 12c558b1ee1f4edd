//! An open document: its text, its history, and how it stands to its file.

mod build;
mod clips;
mod draft;
mod heirs;
mod history;
mod names;
mod places;
mod saving;
mod stored;
mod trees;
mod view;

use std::{path::Path, sync::Arc};

pub use draft::{drafted, has_draft};
pub use heirs::Other;
use kineo::{Controller, import::Format};
use parking_lot::Mutex;
use serde::Deserialize;
use tokio::sync::watch;

use self::{
    build::Build,
    draft::{Draft, Edits},
    history::History,
    stored::Stored,
};
use super::{
    change::{self, Operation, Renaming},
    folder::{Folder, Stamp},
    refusal::{Cause, Refusal, Result},
};
use crate::output::extension;

pub struct Document {
    folder: Arc<Folder>,
    /// The full path.
    file: String,
    state: Mutex<State>,
    changes: watch::Sender<()>,
}

#[derive(Default)]
struct State {
    /// Its lines end in `\n`.
    text: String,
    revision: u64,
    /// The tab that made the latest revisions, and the last revision before those.
    author: Option<Caller>,
    history: History,
    /// The file's text when the unsaved edits began, if there was a file.
    base: Option<String>,
    /// The file as it is now, if there is one.
    disk: Option<Stored>,
    stamp: Stamp,
    /// The file as another program last wrote it, whose encoding and line ends a save keeps.
    style: Stored,
    draft: Draft,
    /// Of a document with no file, the revision that needs no draft: a starter, or one that has
    /// been saved under another name.
    dispensable: Option<u64>,
    recovered: bool,
    build: Build,
    saves: u64,
    /// The other documents that the last save made its renames in.
    followers: Vec<String>,
    /// Rises with each change of the view.
    serial: u64,
}

/// A tab, and the revision that it has seen.
#[derive(Clone, Copy)]
pub struct Caller {
    pub tab: u64,
    pub revision: u64,
}

pub enum Action {
    Edit(Edit),
    Undo,
    Redo,
    Save,
    Resolve(Keep),
}

#[derive(Deserialize)]
pub struct Edit {
    label: String,
    operations: Vec<Operation>,
    gesture: Option<String>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Keep {
    Mine,
    Disk,
}

/// The text of a new document, if the path is one that a document may have.
pub fn blank(file: &str) -> Result<String> {
    let has = |format: Format| format.extensions().contains(&&*extension(Path::new(file)));
    match (has(Format::Toml), has(Format::Json)) {
        (true, _) => Ok("format = 1\n".into()),
        (_, true) => Ok("{\n  \"format\": 1\n}\n".into()),
        _ => Err(Refusal::new("a new controller's name ends in .toml, .kineo or .json")),
    }
}

impl Document {
    /// Takes up an earlier server's unsaved edits, or else the file, or else the `starter`.
    pub fn open(
        folder: Arc<Folder>,
        file: String,
        starter: String,
        changes: watch::Sender<()>,
    ) -> Result<Self> {
        let this = Self::read(folder, file, starter, changes)?;
        this.renew(&mut this.state.lock());
        Ok(this)
    }

    /// As [`Document::open`], but it compiles nothing, and so is not fit to show.
    pub fn read(
        folder: Arc<Folder>,
        file: String,
        starter: String,
        changes: watch::Sender<()>,
    ) -> Result<Self> {
        let this = Self { folder, file, state: Mutex::default(), changes };
        let stamp = Stamp::of(&this.file);
        let disk = this.read_file()?;
        let style = disk.clone().unwrap_or_default();
        style.require_text().map_err(|error| error.within(this.path()))?;
        let base = disk.as_ref().map(|disk| disk.text.clone());
        let text = base.clone().unwrap_or(starter);
        let mut state =
            State { text, base, disk, stamp, style, dispensable: Some(0), ..State::default() };
        if let Some(edits) = state.draft.adopt(this.file.as_ref()) {
            // They may have been saved just as that server ended.
            if Some(&edits.text) != state.base.as_ref() {
                state.replace("Recover unsaved edits", None, edits.text, edits.renamings);
                (state.base, state.recovered) = (edits.base, true);
            }
        }
        *this.state.lock() = state;
        Ok(this)
    }

    /// From the project's folder.
    pub fn path(&self) -> &str {
        self.folder.relative(&self.file)
    }

    pub fn mentions(&self, text: &str) -> bool {
        self.state.lock().text.contains(text)
    }

    pub fn serial(&self) -> u64 {
        self.state.lock().serial
    }

    /// Whether an action may bear on the documents that extend this one.
    pub fn reaches_others(&self, action: &Action) -> bool {
        match action {
            Action::Edit(it) => {
                it.operations.iter().any(|it| matches!(it, Operation::Rename { .. }))
            }
            Action::Save => !self.state.lock().history.renamings.is_empty(),
            _ => false,
        }
    }

    /// `others` are the project's other documents, if the action [reaches](Self::reaches_others) them.
    pub fn act(&self, caller: Caller, action: Action, others: &[Other]) -> Result {
        let state = &mut *self.state.lock();
        state.admit(caller)?;
        let before = state.revision;
        match action {
            Action::Edit(Edit { label, operations, gesture }) => {
                let (text, renamings) = change::apply(&state.text, operations, &|text| {
                    let trees = self.trees_of(state, text)?;
                    Ok((trees, state.build.playable()))
                })?;
                if !renamings.is_empty() {
                    let all = [&state.history.renamings[..], &renamings].concat();
                    self.plan_renames(state.base.as_deref(), &text, &all, others)?;
                }
                state.replace(&label, gesture.map(|name| (caller.tab, name)), text, renamings);
            }
            Action::Undo => state.revision += u64::from(state.history.undo(&mut state.text)),
            Action::Redo => state.revision += u64::from(state.history.redo(&mut state.text)),
            Action::Save => return self.save(state, others),
            Action::Resolve(keep) => state.resolve(keep)?,
        }
        if state.revision != before {
            if state.author.is_none_or(|author| author.tab != caller.tab) {
                state.author = Some(Caller { revision: before, ..caller });
            }
            self.rebuild(state);
        }
        self.publish(state);
        Ok(())
    }

    /// Lets loads read some of the files outside the folder that the last one was refused.
    pub fn allow(&self, files: &[String]) -> Result {
        let state = &mut *self.state.lock();
        if let Some(other) = files.iter().find(|&file| !state.build.seen.outside.contains(file)) {
            return Err(Refusal::new(format!("{} does not name {other}", self.path())));
        }
        self.folder.allow(files);
        self.renew(state);
        Ok(())
    }

    fn renew(&self, state: &mut State) {
        self.rebuild(state);
        self.publish(state);
    }

    /// Keeps the unsaved edits on disk, and then tells the tabs.
    fn publish(&self, state: &mut State) {
        let is_untouched = match &state.base {
            Some(base) => *base == state.text,
            None => state.dispensable == Some(state.revision),
        };
        if is_untouched || state.disk.as_ref().is_some_and(|disk| disk.text == state.text) {
            state.recovered = false;
            state.draft.discard();
        } else {
            let (base, renamings) = (state.base.as_deref(), state.history.renamings.clone());
            state.draft.keep(self.file.as_ref(), &Edits { base, text: &state.text, renamings });
        }
        state.serial += 1;
        self.changes.send_replace(());
    }
}

/// What the preview needs.
impl Document {
    /// The full path.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The last version that compiled, and its number. The controller is reloaded in place.
    pub fn controller(&self) -> Option<(Controller, u64)> {
        let build = &self.state.lock().build;
        Some((build.controller.clone()?, build.compiled))
    }

    /// How many times it has been saved.
    pub fn saves(&self) -> u64 {
        self.state.lock().saves
    }
}

impl State {
    /// A tab may run ahead of the replies to its own changes, but not of anyone else's.
    fn admit(&self, caller: Caller) -> Result {
        let own = self.author.filter(|author| author.tab == caller.tab);
        let oldest = own.map_or(self.revision, |author| author.revision);
        match (oldest..=self.revision).contains(&caller.revision) {
            true => Ok(()),
            false => Err(Cause::Stale
                .because("the document has just changed in another tab or on disk; try again")),
        }
    }

    fn replace(
        &mut self,
        label: &str,
        gesture: Option<history::Gesture>,
        text: String,
        renamings: Vec<Renaming>,
    ) {
        if text != self.text {
            self.history.record(label, gesture, [&self.text, &text], renamings);
            self.text = text;
            self.revision += 1;
        }
    }

    fn is_unsaved(&self) -> bool {
        self.base.as_ref() != Some(&self.text) || self.has_conflict()
    }

    fn has_conflict(&self) -> bool {
        self.disk.as_ref().map(|disk| &disk.text) != self.base.as_ref()
    }
}
