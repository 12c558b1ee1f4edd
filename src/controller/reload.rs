//! Publishing a new version of a controller, and telling versions apart.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use super::{
    Controller,
    load::{self, FileRecord, content_hash},
};
use crate::{
    Result,
    asset::Sheet,
    error::ensure,
    import::{Bounded, Files},
};

static RELOADS: AtomicU64 = AtomicU64::new(0);

/// How many versions have been published in this process. While it stands, no world need look.
#[inline]
pub(crate) fn reload_count() -> u64 {
    RELOADS.load(Ordering::Acquire)
}

/// What a controller remembers of its reloads. It is never locked while the host reads a file,
/// since the host may then call Kineo or wait for a thread that does.
#[derive(Debug, Default)]
pub(super) struct Reloads {
    /// The files as the last attempt found them, if it failed or the editor has overruled it.
    passed_over: Option<Vec<FileRecord>>,
    /// The threads that are reloading it.
    threads: Vec<usize>,
    /// How many reloads have begun, and which was published last. An older one cannot finish last.
    begun: u64,
    published: u64,
    /// The atlas that its sprites were last packed onto, to which unchanged art returns.
    #[cfg(feature = "compile")]
    atlas: Option<Arc<crate::import::SharedPages>>,
}

/// One thread's reload, for as long as it lasts.
struct Turn<'a> {
    controller: &'a Controller,
    files: Bounded<'a>,
    thread: usize,
    number: u64,
}

impl<'a> Turn<'a> {
    fn begin(controller: &'a Controller, files: &'a dyn Files) -> Result<Self> {
        // `thread::current` would leave memory behind on a host's thread.
        thread_local!(static MARK: u8 = const { 0 });
        let thread = MARK.with(|mark| std::ptr::from_ref(mark).addr());
        let (mut reloads, path) = (controller.0.reloads.lock(), &controller.0.path);
        let is_free = !reloads.threads.contains(&thread);
        ensure!(
            is_free,
            InvalidState,
            "{path}: this call is within a reload of the same controller"
        );
        reloads.threads.push(thread);
        reloads.begun += 1;
        let files = Bounded { files, bounds: &controller.0.bounds };
        Ok(Self { controller, files, thread, number: reloads.begun })
    }

    fn are_unchanged(&self, records: &[FileRecord]) -> bool {
        records.iter().all(|FileRecord { path, hash }| {
            self.files.is_out_of_sight(path)
                || self.files.read(path).ok().map(|bytes| content_hash(path, &bytes)) == *hash
        })
    }

    fn load(&self) -> Result<()> {
        let shared = &self.controller.0;
        let (new, read) = load::attempt(&shared.path, shared.choice.as_deref(), &self.files);
        let mut reloads = shared.reloads.lock();
        if self.number < reloads.published {
            return new.map(drop);
        }
        reloads.passed_over = new.is_err().then_some(read);
        let new = new?;
        #[cfg(feature = "compile")]
        let new = reloads.atlas.as_ref().map_or(Ok(None), |atlas| new.on(atlas))?.unwrap_or(new);
        Sheet::keep_ids(new.program.all_sheets(), self.controller.program().all_sheets());
        self.controller.publish(new);
        reloads.published = self.number;
        Ok(())
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.controller.0.reloads.lock().threads.retain(|&thread| thread != self.thread);
    }
}

impl Controller {
    fn publish(&self, version: load::Version) {
        *self.0.version.write() = Arc::new(version);
        RELOADS.fetch_add(1, Ordering::Release);
    }

    #[cfg(feature = "compile")]
    pub(super) fn move_to(&self, atlas: &Arc<crate::import::SharedPages>) -> Result<()> {
        let mut reloads = self.0.reloads.lock();
        self.version().on(atlas)?.into_iter().for_each(|moved| self.publish(moved));
        reloads.atlas = Some(atlas.clone());
        Ok(())
    }

    /// A hash of the document and of all the art that it uses, for a lobby to compare. It does not
    /// depend on the platform, on where the files are, or on the encoding and line ends of text.
    pub fn hash(&self) -> u64 {
        self.program().hash()
    }

    /// Loads the controller again from its path, and has each world take it up at its next update.
    /// On an error the old version goes on running. Whatever `files` are, it stays within the first
    /// load's [bounds](Files::bounds), and a relative path means what it did then.
    ///
    /// A sheet whose pixels are unchanged keeps its [`Sheet::id`]; upload those with new ids.
    pub fn reload(&self, files: &dyn Files) -> Result<()> {
        Turn::begin(self, files)?.load()
    }

    /// Reloads it from files that are not the host's. The host's own, which may be an older copy,
    /// count again once they change.
    #[cfg(feature = "attach")]
    pub(crate) fn overrule(&self, files: &dyn Files) -> Result<()> {
        let passed_over = self.0.reloads.lock().passed_over.clone();
        let own = passed_over.unwrap_or_else(|| self.version().files.clone());
        let reloaded = self.reload(files);
        self.0.reloads.lock().passed_over = Some(own);
        reloaded
    }

    /// Reads every file that the controller was made from, and reloads it if one has changed. Gives
    /// whether it did. Broken files give their error once, and are tried again when they change.
    pub fn reload_if_changed(&self, files: &dyn Files) -> Result<bool> {
        let turn = Turn::begin(self, files)?;
        let passed_over = self.0.reloads.lock().passed_over.clone();
        if passed_over.is_some_and(|records| turn.are_unchanged(&records)) {
            return Ok(false);
        }
        self.0.reloads.lock().passed_over = None;
        if turn.are_unchanged(&self.version().files) {
            return Ok(false);
        }
        turn.load().map(|()| true)
    }
}
