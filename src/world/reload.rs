//! Taking up the new versions of controllers that have been reloaded.

use std::{collections::BTreeMap, sync::Arc};

use super::{World, repertoires::Repertoires};
use crate::{
    Controller, Name, Result,
    animator::{AnimatorId, ClipEdits, Repertoire, ResetKind, Restoration},
    controller,
    program::{Equipment, Program},
};

/// What is to be reported for each animator of a repertoire.
type Lost = Vec<(ResetKind, Name)>;

impl World {
    /// Moves every animator whose controller has a new version onto it, by names, as a load does.
    #[inline]
    pub(super) fn adopt_reloads(&mut self) {
        self.resets.clear();
        let reloads = controller::reload_count();
        if std::mem::replace(&mut self.state.repertoires.reloads_seen, reloads) != reloads {
            self.renew_repertoires();
        }
    }

    #[cold]
    fn renew_repertoires(&mut self) {
        let repertoires = &self.state.repertoires;
        let renewed =
            repertoires.iter().filter_map(|(key, old)| Some((key, repertoires.renew(old)?)));
        let renewed = BTreeMap::from_iter(renewed);
        if renewed.is_empty() {
            return;
        }
        let animators = self.state.animators.iter();
        let moves =
            animators.filter_map(|(id, animator)| Some((id, renewed.get(&animator.repertoire)?)));
        for (id, (repertoire, lost)) in Vec::from_iter(moves) {
            self.migrate(id, repertoire.clone(), lost);
        }
        self.restored = true;
        // There is no pose between two skeletons.
        self.past.iter_mut().for_each(|past| past[1].copy_from(&self.state));
    }

    fn migrate(&mut self, id: AnimatorId, repertoire: Arc<Repertoire>, lost: &Lost) {
        let saved = self.state.live(id, &mut self.workspace).view().save();
        let state = &mut self.state;
        let animator = &mut state.animators[id];
        animator.release(&mut state.pools);
        animator.allocate(&repertoire, &mut state.pools);
        let old =
            std::mem::replace(&mut animator.repertoire, state.repertoires.acquire(repertoire));
        state.repertoires.release(old);
        let mut job = Restoration { animator: id, edited: true, resets: &mut self.resets };
        lost.iter().for_each(|&(kind, name)| job.report(kind, Name::NONE, name));
        state.live(id, &mut self.workspace).restore(&saved, &mut job);
    }
}

impl Repertoires {
    /// The repertoire to take the place of one that is out of date.
    fn renew(&self, old: &Repertoire) -> Option<(Arc<Repertoire>, Lost)> {
        let program = old.controller.program();
        let set = old.edits.set.as_ref().zip(old.set_program.as_ref());
        let set_is_current = set.is_none_or(|((set, _), used)| Arc::ptr_eq(&set.program(), used));
        let mut worn = old.edits.equipment.iter().zip(&old.equipment_programs);
        let worn_is_current = worn.all(|((_, art, _), used)| Arc::ptr_eq(&art.program(), used));
        if Arc::ptr_eq(&program, &old.program) && set_is_current && worn_is_current {
            return None;
        }
        let (mut edits, mut lost) = (old.edits.clone(), Lost::new());
        edits.overrides.retain_mut(|(name, clip)| {
            let Some(clip) = clip else { return true };
            let bound = program.fit(&clip.clip);
            bound
                .map(|bound| *clip = bound)
                .map_err(|_| lost.push((ResetKind::Clip, *name)))
                .is_ok()
        });
        let repertoire = self.prepare_leniently(&old.controller, program, edits, &mut lost).ok()?;
        Some((repertoire, lost))
    }

    /// As [`Repertoires::prepare`], doing without the edits that no longer suit the program.
    pub fn prepare_leniently(
        &self,
        controller: &Controller,
        program: Arc<Program>,
        mut edits: ClipEdits,
        lost: &mut Lost,
    ) -> Result<Arc<Repertoire>> {
        // What was being worn is reported when the animator is restored.
        edits.equipment.retain(|(name, art, prefix)| {
            Equipment::new(*name, &art.program().clips, prefix).is_ok()
        });
        let prepare = |edits: ClipEdits| self.prepare(controller, program.clone(), edits);
        if prepare(ClipEdits { overrides: Vec::new(), ..edits.clone() }).is_err() {
            lost.extend(edits.set.take().map(|(set, _)| (ResetKind::ClipSet, set.program().name)));
        }
        prepare(edits.clone()).or_else(|_| {
            let added = edits.overrides.extract_if(.., |(_, clip)| clip.is_some());
            lost.extend(added.map(|(name, _)| (ResetKind::Clip, name)));
            prepare(edits)
        })
    }
}
