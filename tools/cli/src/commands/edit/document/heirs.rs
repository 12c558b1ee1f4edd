//! The documents that extend another, and follow its renames. They do so when it is saved, so the
//! files on disk always agree, and a rename that is undone or discarded has touched nothing.

use std::{cell::LazyCell, sync::Arc};

use kineo::{Controller, authoring::Outline};
use parking_lot::MutexGuard;

use super::{Document, State, build, saving::Rewrite, stored::Stored, trees};
use crate::commands::edit::{
    change::{self, Heir, Renaming},
    refusal::{Refusal, Result},
};

/// Another of the project's documents.
pub struct Other {
    pub document: Arc<Document>,
    /// Whether tabs may be showing it. Otherwise it has only been [read](Document::read).
    pub is_open: bool,
}

/// What an heir's texts will be. It is locked until then.
pub(super) struct Plan<'a> {
    heir: &'a Other,
    state: MutexGuard<'a, State>,
    disk: Option<String>,
    base: Option<String>,
    text: String,
}

impl Document {
    /// How the heirs among `others` follow the renames from the `saved` text to a new one.
    pub(super) fn plan_renames<'a>(
        &self,
        saved: Option<&str>,
        text: &str,
        renamings: &[Renaming],
        others: &'a [Other],
    ) -> Result<Vec<Plan<'a>>> {
        let Some(saved) = saved.filter(|_| !renamings.is_empty()) else { return Ok(Vec::new()) };
        let mut heirs = Vec::from_iter(others.iter().filter_map(|heir| {
            let (document, mut state) = (&heir.document, heir.document.state.lock());
            if heir.is_open {
                _ = document.refresh(&mut state);
            }
            let texts = state.disk.iter().map(|disk| &disk.text).chain([&state.text]);
            let distance = texts.filter_map(|text| document.distance(text, &self.file)).max()?;
            Some((distance, heir, state))
        }));
        if heirs.is_empty() {
            return Ok(Vec::new());
        }
        heirs.sort_by_key(|&(distance, ..)| distance);
        let values = |text| Ok(trees::read(&self.file, text, &self.folder.reader())?.0.merged());
        let unreadable = |_: kineo::Error| Refusal::new(SYNTAX);
        let [saved, now] = [saved, text].map(|text| values(text).map_err(unreadable));
        let renamings = change::lasting(renamings, saved?, &now?);
        let mut plans: Vec<Plan> = Vec::new();
        for (_, heir, state) in heirs {
            let nearer =
                plans.iter().filter_map(|it| Some((it.heir.document.file(), it.disk.as_deref()?)));
            let bases = Vec::from_iter([(self.file(), text)].into_iter().chain(nearer));
            let follow = |text: &String| {
                heir.document.followed(text, &bases, &renamings).map_err(
                    |Refusal { message, .. }| {
                        let heir = heir.document.path();
                        Refusal::new(format!(
                            "{heir} extends this, and cannot follow the rename: {message}"
                        ))
                    },
                )
            };
            let disk = state.disk.as_ref().map(|disk| follow(&disk.text)).transpose()?;
            let (base, text) = (state.base.as_ref().map(follow).transpose()?, follow(&state.text)?);
            plans.push(Plan { heir, state, disk, base, text });
        }
        Ok(plans)
    }

    /// How many steps of `extend` lead from a text of this document to a file, if any do.
    fn distance(&self, text: &str, file: &str) -> Option<usize> {
        let outline = Outline::read(&self.file, text, &self.folder.reader()).ok()?;
        outline.paths.iter().position(|path| path == file)
    }

    /// One of its texts after the renames. `bases` are the new texts, the renamed one's first.
    fn followed(
        &self,
        text: &str,
        bases: &[(&str, &str)],
        renamings: &[Renaming],
    ) -> Result<String> {
        let (mut saved, mut renamed) = (self.folder.reader(), self.folder.reader());
        let (trees, _) = trees::read(&self.file, text, &saved).map_err(|_| Refusal::new(SYNTAX))?;
        if self.distance(text, bases[0].0).is_none() {
            return Ok(text.to_owned());
        }
        saved.unsaved.push((&self.file, text));
        renamed.unsaved.extend(bases);
        let playable = LazyCell::new(|| {
            let controller = Controller::load_from(&self.file, &saved).ok()?;
            Some(build::playable(&controller, Some(&controller)))
        });
        let read = |text: &str| Ok(trees::read(&self.file, text, &renamed)?.0);
        Heir { text, trees, playable: &|| playable.clone(), read: &read }.follow(renamings)
    }
}

const SYNTAX: &str = "the text has a mistake of syntax; mend that first";

impl Plan<'_> {
    /// What is to be written, if its file changes.
    pub fn rewrite(&self) -> Option<Rewrite<'_>> {
        let (disk, text) = self.state.disk.as_ref().zip(self.disk.as_ref())?;
        let (old, new) = (Some(disk.encode(&disk.text)), disk.encode(text));
        (disk.text != *text).then_some(Rewrite { document: &self.heir.document, old, new })
    }

    /// Takes up the new texts once the files are written. Gives its path, if it has changed.
    pub fn take_up(mut self) -> Option<String> {
        let (document, written) =
            (&self.heir.document, self.rewrite().map(|it| Stored::of(&it.new)));
        let state = &mut *self.state;
        let has_changed = written.is_some() || state.text != self.text;
        if written.is_some() {
            (state.disk, state.saves) = (written, state.saves + 1);
        }
        if state.text != self.text {
            state.replace("Follow a rename", None, self.text, Vec::new());
            state.author = None;
        }
        state.base = self.base;
        if self.heir.is_open {
            document.rebuild(state);
        }
        document.publish(state);
        has_changed.then(|| document.path().to_owned())
    }
}
