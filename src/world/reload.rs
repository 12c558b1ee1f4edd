//! Taking up the new versions of controllers that have been reloaded.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    animator::{AnimatorId, Repertoire, ResetKind},
    world::{
        World,
        rebuild::{Rebuilder, Rebuilt},
    },
};

impl World {
    /// Moves every animator whose controller has a new version onto it, by names, as a load does.
    #[inline]
    pub(super) fn adopt_reloads(&mut self) {
        self.resets.clear();
        let reloads = crate::controller::reload_count();
        if std::mem::replace(&mut self.state.repertoires.reloads_seen, reloads) != reloads {
            self.renew_repertoires();
        }
    }

    #[cold]
    fn renew_repertoires(&mut self) {
        let (repertoires, mut rebuilder) =
            (&self.state.repertoires, Rebuilder::new(&self.state.repertoires));
        let renewed =
            repertoires.iter().filter_map(|(key, old)| Some((key, rebuilder.renew(old)?)));
        let renewed = BTreeMap::from_iter(renewed);
        if renewed.is_empty() {
            return;
        }
        let moves = self
            .state
            .views()
            .filter_map(|it| Some((it.animator.id, renewed.get(&it.animator.repertoire)?)));
        for (id, rebuilt) in Vec::from_iter(moves) {
            self.migrate(id, rebuilt);
        }
        self.restored = true;
        // There is no pose between two skeletons.
        self.past.iter_mut().for_each(|past| past[1].copy_from(&self.state));
    }

    fn migrate(&mut self, id: AnimatorId, rebuilt: &Rebuilt) {
        let state = &mut self.state;
        let saved = state.live(id).view().save();
        let key = state.repertoires.acquire(rebuilt.repertoire.clone());
        let (animator, pools) = state.record_mut(id);
        animator.release(pools);
        animator.allocate(&rebuilt.repertoire, pools);
        let old = std::mem::replace(&mut animator.repertoire, key);
        state.repertoires.release(old);
        state.restore(id, &saved, rebuilt, &mut self.resets);
    }
}

impl Rebuilder<'_> {
    /// The repertoire to take the place of one that is out of date.
    fn renew(&mut self, old: &Repertoire) -> Option<Rebuilt> {
        let program = old.controller.program();
        let set = old.loans.set.as_ref().zip(old.set_program.as_ref());
        let set_is_current = set.is_none_or(|((set, _), used)| Arc::ptr_eq(&set.program(), used));
        let mut worn = old.loans.equipment.iter().zip(&old.equipment_programs);
        let worn_is_current = worn.all(|((_, art, _), used)| Arc::ptr_eq(&art.program(), used));
        if Arc::ptr_eq(&program, &old.program) && set_is_current && worn_is_current {
            return None;
        }
        let (mut edits, mut lost) = (Vec::new(), Vec::new());
        for (name, clip) in old.edits() {
            match clip.as_ref().map(|it| crate::controller::fit(&program, &it.clip)).transpose() {
                Ok(clip) => edits.push((*name, clip)),
                Err(_) => lost.push((ResetKind::Clip, *name)),
            }
        }
        let hashes = (old.program.hash(), old.set_program.as_ref().map(|set| set.hash()));
        self.rebuild((&old.controller, &program), hashes, (old.loans.clone(), &edits), lost).ok()
    }
}
