//! Changing many animators in one call, which changes all of them or none.

use crate::{
    Name, Result,
    animator::{AnimatorId, PlayOptions, checked_weight},
    asset::Value,
    math::FloatMode,
    program::check_color,
    world::{
        AnimatorMut, AnimatorRef, World, checked_time_scale,
        look::{check_depth, check_direction},
    },
};

/// The animators of a batch that are fetched from memory together.
const FETCHED: usize = 32;

/// Each of these changes all the animators, or none.
impl World {
    /// Sets parameters, each given by its animator, its name and its value.
    #[inline]
    pub fn set_parameters(
        &mut self,
        changes: impl IntoIterator<Item = (AnimatorId, Name, Value), IntoIter: Clone>,
    ) -> Result<()> {
        let changes = changes.into_iter().map(|(id, name, value)| (id, (name, value)));
        self.each_fetched(changes.clone(), |world, id, (name, value)| {
            world.state.repertoire(id)?.settable_parameter(name, value).map(drop)
        })?;
        self.each_fetched(changes, |world, id, (name, value)| {
            world.state.set_parameter(id, name, value)
        })
    }

    /// Sets one trigger of each animator.
    pub fn set_triggers(
        &mut self,
        animators: impl IntoIterator<Item = AnimatorId, IntoIter: Clone>,
        name: impl Into<Name>,
    ) -> Result<()> {
        let name = name.into();
        self.change_all(
            animators.into_iter().map(|id| (id, ())),
            |it, ()| it.view.repertoire.find_trigger(name).map(drop),
            |it, ()| it.set_trigger(name),
        )
    }

    /// Sets each animator's time scale.
    pub fn set_time_scales(
        &mut self,
        scales: impl IntoIterator<Item = (AnimatorId, f32), IntoIter: Clone>,
    ) -> Result<()> {
        self.change_all(
            scales,
            |_, scale| checked_time_scale(scale).map(drop),
            |it, scale| it.set_time_scale(scale),
        )
    }

    /// Sets the weight of one layer of each animator.
    pub fn set_layer_weights(
        &mut self,
        weights: impl IntoIterator<Item = (AnimatorId, f32), IntoIter: Clone>,
        layer: impl Into<Name>,
    ) -> Result<()> {
        let layer = layer.into();
        self.change_all(
            weights,
            |it, weight| it.check_layer(layer).and(checked_weight(weight).map(drop)),
            |it, weight| it.set_layer_weight(layer, weight),
        )
    }

    /// Plays one clip on one layer of each animator.
    pub fn play_all(
        &mut self,
        animators: impl IntoIterator<Item = AnimatorId, IntoIter: Clone>,
        layer: impl Into<Name>,
        clip: impl Into<Name>,
        options: &PlayOptions,
    ) -> Result<()> {
        let (layer, clip) = (layer.into(), clip.into());
        let check = |animator: AnimatorRef<'_>, ()| {
            animator.layer(layer)?.player()?.check_play(clip, options).map(drop)
        };
        let animators = animators.into_iter().map(|id| (id, ()));
        self.change_all(animators, check, |it, ()| it.play_with(layer, clip, options))
    }

    /// Turns each animator toward its vector.
    pub fn face_all(
        &mut self,
        toward: impl IntoIterator<Item = (AnimatorId, [f32; 2]), IntoIter: Clone>,
    ) -> Result<()> {
        self.change_all(
            toward,
            |it, toward| it.view.repertoire.turning().and(check_direction(toward)),
            |it, toward| it.face(toward),
        )
    }

    /// Sets each animator's flips.
    pub fn set_flips(
        &mut self,
        flips: impl IntoIterator<Item = (AnimatorId, [bool; 2]), IntoIter: Clone>,
    ) -> Result<()> {
        let change = |animator: &mut AnimatorMut<'_>, flips| {
            animator.set_flips(flips);
            Ok(())
        };
        self.change_all(flips, |_, _| Ok(()), change)
    }

    /// Sets each animator's tint.
    pub fn set_tints(
        &mut self,
        tints: impl IntoIterator<Item = (AnimatorId, [f32; 4]), IntoIter: Clone>,
    ) -> Result<()> {
        self.change_all(tints, |_, tint| check_color("a tint", tint), |it, tint| it.set_tint(tint))
    }

    /// Sets each animator's sort depth.
    pub fn set_depths(
        &mut self,
        depths: impl IntoIterator<Item = (AnimatorId, f32), IntoIter: Clone>,
    ) -> Result<()> {
        let (_mode, depths) = (FloatMode::standard(), depths.into_iter());
        depths
            .clone()
            .try_for_each(|(id, depth)| self.state.require(id).and(check_depth(depth)))?;
        depths.for_each(|(id, depth)| self.state.set_depth(id, depth));
        Ok(())
    }

    #[inline]
    pub(super) fn change_all<T>(
        &mut self,
        items: impl IntoIterator<Item = (AnimatorId, T), IntoIter: Clone>,
        check: impl Fn(AnimatorRef<'_>, T) -> Result<()>,
        change: impl Fn(&mut AnimatorMut<'_>, T) -> Result<()>,
    ) -> Result<()> {
        let items = items.into_iter();
        self.each_fetched(items.clone(), |world, id, item| {
            world.with_animator(id, |it| check(it, item))
        })?;
        self.each_fetched(items, |world, id, item| change(&mut AnimatorMut { world, id }, item))
    }

    #[inline(always)]
    fn each_fetched<T>(
        &mut self,
        items: impl Iterator<Item = (AnimatorId, T)> + Clone,
        mut visit: impl FnMut(&mut Self, AnimatorId, T) -> Result<()>,
    ) -> Result<()> {
        let mut ahead = items.clone().map(|(id, _)| id);
        for (index, (id, item)) in items.enumerate() {
            if index % FETCHED == 0 {
                self.state.fetch(ahead.by_ref().take(FETCHED));
            }
            visit(self, id, item)?;
        }
        Ok(())
    }
}

impl AnimatorRef<'_> {
    /// Fails if there is no such layer, so that a batch can find out before it writes anything.
    #[doc(hidden)]
    pub fn check_layer(&self, layer: Name) -> Result<()> {
        self.layer(layer).map(drop)
    }
}
