//! Changing many animators in one call, which changes all of them or none.

use super::{World, checked_time_scale};
use crate::{
    AnimatorId, Blending, Name, PlayOptions, Playback, Result, Value, animator::checked_weight,
    error::ensure, limits::CLIPS_PER_BLEND,
};

impl World {
    /// Sets parameters, each given by its animator, its name and its value.
    #[inline]
    pub fn set_parameters(
        &mut self,
        mut changes: impl Iterator<Item = (AnimatorId, Name, Value)> + Clone,
    ) -> Result<()> {
        for (id, name, value) in changes.clone() {
            self.animator(id)?.view.binding.settable_parameter(name, value)?;
        }
        changes.try_for_each(|(id, name, value)| self.animator_mut(id)?.set_parameter(name, value))
    }

    /// Sets one trigger of each animator.
    pub fn set_triggers(
        &mut self,
        mut animators: impl Iterator<Item = AnimatorId> + Clone,
        name: Name,
    ) -> Result<()> {
        for id in animators.clone() {
            self.animator(id)?.view.binding.find_trigger(name)?;
        }
        animators.try_for_each(|id| self.animator_mut(id)?.set_trigger(name))
    }

    /// Sets each animator's time scale.
    pub fn set_time_scales(
        &mut self,
        mut scales: impl Iterator<Item = (AnimatorId, f32)> + Clone,
    ) -> Result<()> {
        for (id, scale) in scales.clone() {
            self.animator(id).and(checked_time_scale(scale))?;
        }
        scales.try_for_each(|(id, scale)| self.animator_mut(id)?.set_time_scale(scale))
    }

    /// Sets the weight of one layer of each animator.
    pub fn set_layer_weights(
        &mut self,
        mut weights: impl Iterator<Item = (AnimatorId, f32)> + Clone,
        layer: Name,
    ) -> Result<()> {
        for (id, weight) in weights.clone() {
            self.animator(id)?.layer(layer).and(checked_weight(weight))?;
        }
        weights.try_for_each(|(id, weight)| self.animator_mut(id)?.set_layer_weight(layer, weight))
    }

    /// Plays one clip on one layer of each animator.
    pub fn play_all(
        &mut self,
        mut animators: impl Iterator<Item = AnimatorId> + Clone,
        layer: Name,
        clip: Name,
        options: &PlayOptions,
    ) -> Result<()> {
        let stays = |other: &Playback| {
            other.clip != clip && (other.additive || options.blending != Blending::Replace)
        };
        for id in animators.clone() {
            let animator = self.animator(id)?;
            animator.clip(clip)?;
            let room = animator.playbacks(layer)?.filter(stays).count() < CLIPS_PER_BLEND;
            ensure!(room, LimitExceeded, "a layer plays at most {CLIPS_PER_BLEND} clips at once");
        }
        // Bad options fail for the first animator, before it has changed.
        animators.try_for_each(|id| self.animator_mut(id)?.play_with(layer, clip, options))
    }
}

impl super::AnimatorRef<'_> {
    /// Fails if there is no such layer, so that a batch can find out before it writes anything.
    pub(crate) fn check_layer(&self, layer: Name) -> Result<()> {
        self.layer(layer).map(drop)
    }
}
