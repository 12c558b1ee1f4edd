//! Publishing a new version of a controller, and telling versions apart.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use super::{
    Controller, Program,
    load::{self, FileRecord, content_hash},
};
use crate::{Result, asset::Sheet, import::Files};

static RELOADS: AtomicU64 = AtomicU64::new(0);

/// How many versions have been published in this process. While it stands, no world need look.
#[inline]
pub(crate) fn reload_count() -> u64 {
    RELOADS.load(Ordering::Acquire)
}

/// What a controller remembers of its reloads.
#[derive(Debug, Default)]
pub(super) struct Reloads {
    /// The files as the last attempt found them, if it failed.
    broken: Option<Vec<FileRecord>>,
}

impl Program {
    pub(super) fn all_sheets(&self) -> impl Iterator<Item = &Arc<Sheet>> {
        let of_clips = self.clips.iter().filter_map(|playable| playable.clip.sheet.as_ref());
        self.origin
            .sprites
            .iter()
            .map(|file| &file.sheet)
            .chain(&self.sprites.regions)
            .chain(of_clips)
    }
}

impl Controller {
    /// A hash of the document and of all the art that it uses, for a lobby to compare. It does not
    /// depend on the platform, on where the files are, or on the encoding and line ends of text.
    pub fn hash(&self) -> u64 {
        self.program().origin.hash
    }

    /// Loads the controller again from its path, and has each world take it up at its next update.
    /// On an error the old version goes on running.
    ///
    /// A sheet whose pixels are unchanged keeps its [`Sheet::id`]; upload those with new ids.
    pub fn reload(&self, files: &dyn Files) -> Result<()> {
        self.load_again(files, &mut self.0.reloads.lock())
    }

    /// Reads every file that the controller was made from, and reloads it if one has changed. Gives
    /// whether it did. Broken files give their error once, and are tried again when they change.
    pub fn reload_if_changed(&self, files: &dyn Files) -> Result<bool> {
        let (mut reloads, program) = (self.0.reloads.lock(), self.program());
        let is_unchanged = |file: &FileRecord| {
            files.read(&file.path).ok().as_deref().map(content_hash) == file.hash
        };
        if reloads.broken.as_ref().is_some_and(|broken| broken.iter().all(is_unchanged)) {
            return Ok(false);
        }
        reloads.broken = None;
        if program.origin.files.iter().all(is_unchanged) {
            return Ok(false);
        }
        self.load_again(files, &mut reloads).map(|()| true)
    }

    fn load_again(&self, files: &dyn Files, reloads: &mut Reloads) -> Result<()> {
        let old = self.program();
        let (new, read) = load::attempt(&old.origin.path, files);
        reloads.broken = new.is_err().then_some(read);
        let new = new?;
        Sheet::keep_ids(new.all_sheets(), old.all_sheets());
        *self.0.program.write() = Arc::new(new);
        RELOADS.fetch_add(1, Ordering::Release);
        Ok(())
    }
}
