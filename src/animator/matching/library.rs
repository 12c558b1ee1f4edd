//! The features that an animator searches: its program's, unless it has other clips.

use std::{
    collections::BTreeMap,
    ptr,
    sync::{Arc, OnceLock},
};

use crate::{
    animator::Repertoire,
    asset::matching::Features,
    program::{ClipId, ClipSet, Matcher},
};

/// For each set of which a clip has been replaced, by its address, the features of the new clips.
/// They are measured at the first search, so that to replace many clips measures them once.
#[derive(Clone, Debug, Default)]
pub(crate) struct Library(BTreeMap<usize, Arc<OnceLock<Features>>>);

impl Repertoire {
    fn has_own(&self, id: ClipId) -> bool {
        self.existing_clip(id).is_some_and(|it| ptr::eq(it, &*self.program.clips[id as usize]))
    }

    /// Notes that one clip has changed, or that any may have.
    pub(crate) fn outdate_features(&mut self, changed: Option<ClipId>) {
        let program = self.program.clone();
        for set in program.matchers().flat_map(|matcher| &matcher.sets) {
            let is_changed =
                |&id: &ClipId| changed.map_or_else(|| !self.has_own(id), |it| it == id);
            if set.clips.iter().any(is_changed) {
                self.library.0.insert(ptr::from_ref(set).addr(), Arc::default());
            }
        }
    }

    pub(super) fn features<'a>(&'a self, matcher: &Matcher, set: &'a ClipSet) -> &'a Features {
        let Some(own) = self.library.0.get(&ptr::from_ref(set).addr()) else {
            return &set.features;
        };
        own.get_or_init(|| {
            // The image of a clip that has been replaced is of the old one.
            let stale =
                matcher.mirrors.iter().filter(|it| !self.has_own(it[0]) && self.has_own(it[1]));
            let stale = std::collections::BTreeSet::from_iter(stale.map(|it| it[1]));
            let ids = set.clips.iter().filter(|id| !stale.contains(id));
            let clips = ids.filter_map(|&id| Some((id, self.existing_clip(id)?)));
            let clips = Vec::from_iter(clips.filter(|(_, clip)| clip.clip.joints.is_some()));
            let measured = self.layout().and_then(|it| matcher.recipe.measure(it, &clips).ok());
            measured.unwrap_or_else(Features::none)
        })
    }
}
