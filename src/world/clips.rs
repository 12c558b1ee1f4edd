//! The clips of one animator, which the host can add to, replace, remove and swap.

use super::{AnimatorMut, AnimatorRef};
use crate::{Controller, Name, Result, animator::ClipEdits, asset::Clip, math::FloatMode};

impl<'a> AnimatorRef<'a> {
    /// The names of its clips.
    pub fn clips(&self) -> impl Iterator<Item = Name> + use<'a> {
        let repertoire = self.view.repertoire;
        repertoire.clip_ids().map(|id| repertoire.clip_name(id))
    }

    /// One of its clips. To change it, add a changed copy.
    pub fn clip(&self, name: impl Into<Name>) -> Result<&'a Clip> {
        let repertoire = self.view.repertoire;
        Ok(&repertoire.clip(repertoire.find_clip(name.into())?).clip)
    }
}

impl AnimatorMut<'_> {
    /// Gives this animator a copy of a clip. Where it replaces one of that name, whatever plays
    /// that goes on at the same fraction.
    pub fn add_clip(&mut self, clip: &Clip) -> Result<()> {
        let _mode = FloatMode::standard();
        let repertoire = self.as_ref().view.repertoire;
        let playable = repertoire.program.fit(clip)?;
        self.rebind(repertoire.edits_with(clip.name, Some(playable)))
    }

    /// Takes a clip from this animator. If it is playing it stops, and a state plays nothing.
    pub fn remove_clip(&mut self, name: impl Into<Name>) -> Result<()> {
        let (repertoire, name) = (self.as_ref().view.repertoire, name.into());
        repertoire.find_clip(name)?;
        self.rebind(repertoire.edits_with(name, None))
    }

    /// Plays, in place of each clip, the one in `set` that has its name after `prefix`, where there
    /// is one. States and fractions played are kept. `set` may be the animator's own controller,
    /// which with no prefix undoes a swap.
    pub fn swap_clips(&mut self, set: &Controller, prefix: &str) -> Result<()> {
        let repertoire = self.as_ref().view.repertoire;
        let undoes = *set == repertoire.controller && prefix.is_empty();
        let set = (!undoes).then(|| (set.clone(), prefix.into()));
        self.rebind(ClipEdits { set, ..repertoire.edits.clone() })
    }

    pub(super) fn rebind(&mut self, edits: ClipEdits) -> Result<()> {
        let _mode = FloatMode::standard();
        let state = &self.world.state;
        let key = state.animators[self.id].repertoire;
        let old = state.repertoires[key].clone();
        let new = state.repertoires.prepare(&old.controller, old.program.clone(), edits)?;
        self.live().stop_clips_missing_from(&new);
        let state = &mut self.world.state;
        state.animators[self.id].repertoire = state.repertoires.acquire(new);
        state.repertoires.release(key);
        self.live().adopt_clips(&old);
        Ok(())
    }
}
