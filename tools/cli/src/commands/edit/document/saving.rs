//! Between a document and its file: saves, and changes that other programs make.

use std::{fs, io, path::Path};

use kineo::import::Files;

use super::{Caller, Document, Keep, Other, State, blank, history, stored::Stored};
use crate::{
    commands::edit::{
        folder::Stamp,
        refusal::{Cause, Refusal, Result},
    },
    destination,
};

const FROM_DISK: &str = "Load from disk";

impl Document {
    pub(super) fn read_file(&self) -> Result<Option<Stored>> {
        // A link may have been put in its place since it was opened.
        let file = self.folder.file(&self.file)?;
        match fs::metadata(&file) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
            _ => Ok(Some(Stored::of(&self.folder.reader().read(&file)?))),
        }
    }

    /// Takes up any change to the file, to those that it extends, or to its art.
    pub fn look_at_disk(&self) {
        let state = &mut *self.state.lock();
        // A file that cannot be read just now is tried again next time.
        let is_changed = Stamp::of(&self.file) != state.stamp && self.refresh(state).is_ok();
        let stamps = &state.build.seen.stamps;
        if !is_changed && stamps.iter().any(|(path, &stamp)| Stamp::of(path) != stamp) {
            self.renew(state);
        }
    }

    /// Reads the file, and follows it unless that would lose edits.
    pub(super) fn refresh(&self, state: &mut State) -> Result {
        let stamp = Stamp::of(&self.file);
        let disk = self.read_file()?;
        state.stamp = stamp;
        if disk == state.disk {
            return Ok(());
        }
        state.disk = disk;
        if let Some(disk) = state.disk.clone().filter(|disk| disk.require_text().is_ok()) {
            if state.base.as_ref() == Some(&state.text) || disk.text == state.text {
                self.revert(state)?;
            }
            state.style = disk;
        }
        self.publish(state);
        Ok(())
    }

    /// Goes back to the file's text, as no tab's change.
    fn revert(&self, state: &mut State) -> Result {
        let before = state.revision;
        state.resolve(Keep::Disk)?;
        if state.revision != before {
            state.author = None;
            self.rebuild(state);
        }
        Ok(())
    }

    pub(super) fn save(&self, state: &mut State, others: &[Other]) -> Result {
        self.refresh(state)?;
        if state.has_conflict() {
            return Err(Cause::Conflict.because(format!("{} has changed on disk", self.path())));
        }
        state.followers.clear();
        if state.is_unsaved() {
            let (base, renamings) = (state.base.as_deref(), &state.history.renamings);
            let heirs = self.plan_renames(base, &state.text, renamings, others)?;
            let bytes = state.style.encode(&state.text);
            let own = state.disk.as_ref().map(|disk| disk.encode(&disk.text));
            let own = Rewrite { document: self, old: own, new: bytes.clone() };
            write_all([own].into_iter().chain(heirs.iter().filter_map(|heir| heir.rewrite())))?;
            state.followers = heirs.into_iter().filter_map(|heir| heir.take_up()).collect();
            (state.base, state.disk) = (Some(state.text.clone()), Some(Stored::of(&bytes)));
            state.saves += 1;
        }
        state.history.renamings.clear();
        state.history.end_gesture();
        self.publish(state);
        Ok(())
    }

    /// Writes the text to a new file beside this one, and gives its path.
    pub fn save_as(&self, caller: Caller, name: &str) -> Result<String> {
        let state = &mut *self.state.lock();
        state.admit(caller)?;
        // The paths in it are from its own folder.
        if name.contains(['/', '\\']) {
            return Err(Refusal::new("give a name alone; the copy goes beside the document"));
        }
        let copy =
            self.folder.file(&Path::new(&self.file).with_file_name(name).to_string_lossy())?;
        if blank(&copy)?.starts_with('{') != state.build.trees.is_json {
            return Err(Refusal::new("the copy is in the same format, so keep the extension"));
        }
        let written = destination::create(copy.as_ref(), &state.style.encode(&state.text));
        written.map_err(|cause| cannot_write(name, &cause))?;
        if self.revert(state).is_err() {
            (state.base, state.dispensable) = (None, Some(state.revision));
        }
        self.publish(state);
        Ok(copy)
    }
}

impl State {
    pub(super) fn resolve(&mut self, keep: Keep) -> Result {
        if let Keep::Disk = keep {
            let disk =
                self.disk.as_ref().ok_or_else(|| Refusal::new("there is no file to take"))?;
            disk.require_text()?;
            let undone = history::reversed(self.history.renamings.clone());
            self.replace(FROM_DISK, None, disk.text.clone(), undone);
            self.history.renamings.clear();
        }
        self.base = self.disk.as_ref().map(|disk| disk.text.clone());
        self.dispensable = None;
        Ok(())
    }
}

/// A document's file, with its bytes before and after a save.
pub(super) struct Rewrite<'a> {
    pub document: &'a Document,
    pub old: Option<Vec<u8>>,
    pub new: Vec<u8>,
}

/// If one cannot be written, those before it are put back.
fn write_all<'a>(rewrites: impl Iterator<Item = Rewrite<'a>>) -> Result {
    let mut done = Vec::new();
    for Rewrite { document, old, new } in rewrites {
        if let Err(cause) = destination::replace(document.file.as_ref(), &new) {
            done.into_iter()
                .for_each(|(file, old): (_, Vec<u8>)| _ = destination::replace(file, &old));
            return Err(cannot_write(document.path(), &cause));
        }
        done.extend(old.map(|old| (Path::new(&document.file), old)));
    }
    Ok(())
}

fn cannot_write(name: &str, cause: &io::Error) -> Refusal {
    Refusal::new(format!("cannot write {name}: {cause}"))
}
