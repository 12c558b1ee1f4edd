//! The versions of controllers that a world's animators use.

use std::{ops::Index, sync::Arc};

use slotmap::SlotMap;

use crate::{
    Controller, Result,
    animator::{ClipEdits, Flipbook, Glance, Repertoire, RepertoireKey},
    program::Program,
};

/// Repertoires, each with its number of users. A copy keeps alive the assets that it refers to.
#[derive(Debug, Default)]
pub(super) struct Repertoires {
    used: SlotMap<RepertoireKey, (Arc<Repertoire>, u32)>,
    /// Those with no clips of one animator's own, which others can share.
    shared: Vec<RepertoireKey>,
    /// By slot, those of the repertoires that have one, where they are quicker to reach.
    flipbooks: Vec<Flipbook>,
    /// The count of reloads when they were last known to be current.
    pub reloads_seen: u64,
}

impl Repertoires {
    /// A repertoire of those parts: one in use if there is one, or else a new one.
    pub fn prepare(
        &self,
        controller: &Controller,
        program: Arc<Program>,
        edits: ClipEdits,
    ) -> Result<Arc<Repertoire>> {
        let set_program = edits.set.as_ref().map(|(set, _)| set.program());
        let same = |repertoire: &&Arc<Repertoire>| {
            Arc::ptr_eq(&repertoire.program, &program)
                && repertoire.edits.set == edits.set
                && repertoire.set_program.as_ref().map(Arc::as_ptr)
                    == set_program.as_ref().map(Arc::as_ptr)
        };
        let mut shared = self.shared.iter().map(|&key| &self.used[key].0);
        match shared.find(same).filter(|_| edits.can_be_shared()) {
            Some(repertoire) => Ok(repertoire.clone()),
            None => Repertoire::new(controller.clone(), program, edits).map(Arc::new),
        }
    }

    /// The flipbook that a glance names.
    #[inline(always)]
    pub fn flipbook(&self, glance: &Glance) -> Option<&Flipbook> {
        self.flipbooks.get(glance.book as usize)
    }

    /// Counts one more user of a repertoire.
    pub fn acquire(&mut self, repertoire: Arc<Repertoire>) -> RepertoireKey {
        let known = self.shared.iter().find(|&&key| Arc::ptr_eq(&self.used[key].0, &repertoire));
        if let Some(&key) = known {
            self.used[key].1 += 1;
            return key;
        }
        let can_share = repertoire.edits.can_be_shared();
        let key = self.used.insert((repertoire, 1));
        self.shared.extend(can_share.then_some(key));
        if let Some(book) = &self.used[key].0.flipbook {
            self.flipbooks.resize(self.flipbooks.len().max(key.slot() + 1), Flipbook::default());
            self.flipbooks[key.slot()] = book.clone();
        }
        key
    }

    /// Counts one user fewer.
    pub fn release(&mut self, key: RepertoireKey) {
        self.used[key].1 -= 1;
        if self.used[key].1 == 0 {
            self.used.remove(key);
            self.flipbooks.get_mut(key.slot()).map(std::mem::take);
            self.shared.retain(|&other| other != key);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (RepertoireKey, &Repertoire)> {
        self.used.iter().map(|(key, (repertoire, _))| (key, &**repertoire))
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.used.clone_from(&other.used);
        self.shared.clone_from(&other.shared);
        self.flipbooks.clone_from(&other.flipbooks);
        self.reloads_seen = other.reloads_seen;
    }
}

impl Index<RepertoireKey> for Repertoires {
    type Output = Arc<Repertoire>;

    #[inline]
    fn index(&self, key: RepertoireKey) -> &Arc<Repertoire> {
        &self.used[key].0
    }
}
