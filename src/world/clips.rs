//! The clips of one animator, which the host can add to, replace, remove and swap.

use super::{AnimatorMut, AnimatorRef};
use crate::{
    Controller, Name, Result,
    animator::ClipEdits,
    asset::{Clip, Playable},
    math::FloatMode,
};

impl<'a> AnimatorRef<'a> {
    /// The names of its clips.
    pub fn clips(&self) -> impl Iterator<Item = Name> + use<'a> {
        let binding = self.view.binding;
        binding.clip_ids().map(|id| binding.clip_name(id))
    }

    /// One of its clips. To change it, add a changed copy.
    pub fn clip(&self, name: impl Into<Name>) -> Result<&'a Clip> {
        let binding = self.view.binding;
        Ok(&binding.clip(binding.find_clip(name.into())?).clip)
    }
}

impl AnimatorMut<'_> {
    /// Gives this animator a copy of a clip. Where it replaces one of that name, whatever plays
    /// that goes on at the same fraction.
    pub fn add_clip(&mut self, clip: &Clip) -> Result<()> {
        let _mode = FloatMode::standard();
        let binding = self.as_ref().view.binding;
        let playable = Playable::new(clip.bound_to(binding.rig())?)?;
        self.rebind(binding.edits_with(clip.name, Some(playable)))
    }

    /// Takes a clip from this animator. If it is playing it stops, and a state plays nothing.
    pub fn remove_clip(&mut self, name: impl Into<Name>) -> Result<()> {
        let (binding, name) = (self.as_ref().view.binding, name.into());
        binding.find_clip(name)?;
        self.rebind(binding.edits_with(name, None))
    }

    /// Plays, in place of each clip, the one in `set` that has its name after `prefix`, where there
    /// is one. States and fractions played are kept. `set` may be the animator's own controller,
    /// which with no prefix undoes a swap.
    pub fn swap_clips(&mut self, set: &Controller, prefix: &str) -> Result<()> {
        let binding = self.as_ref().view.binding;
        let undoes = *set == binding.controller && prefix.is_empty();
        let set = (!undoes).then(|| (set.clone(), prefix.into()));
        self.rebind(ClipEdits { set, ..binding.edits.clone() })
    }

    pub(super) fn rebind(&mut self, edits: ClipEdits) -> Result<()> {
        let _mode = FloatMode::standard();
        let state = &self.world.state;
        let key = state.animators[self.id].binding;
        let old = state.bindings[key].clone();
        let new = state.bindings.prepare(&old.controller, old.program.clone(), edits)?;
        self.live().stop_clips_missing_from(&new);
        let state = &mut self.world.state;
        state.animators[self.id].binding = state.bindings.acquire(new);
        state.bindings.release(key);
        self.live().adopt_clips(&old);
        Ok(())
    }
}
