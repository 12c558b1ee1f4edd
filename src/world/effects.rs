//! Game feel from a call: flash, squash, hit-stop and camera shake.

use crate::{
    Result,
    math::FloatMode,
    program::{Flash, Squash, check_range},
    sprite::{Shake, ShakeOptions},
    time,
    world::{AnimatorMut, AnimatorRef, World},
};

impl AnimatorRef<'_> {
    /// The seconds of hit-stop that it has left.
    pub fn hit_stop_left(&self) -> f64 {
        time::to_seconds(self.view.caught_up().hit_stop)
    }
}

impl AnimatorMut<'_> {
    /// Starts a flash, in place of any that is under way.
    pub fn flash(&mut self, flash: &Flash) -> Result<()> {
        let _mode = FloatMode::standard();
        flash.validate().map(|()| self.live().flash(flash))
    }

    /// Starts a squash or a stretch, in place of any that is under way.
    pub fn squash(&mut self, squash: &Squash) -> Result<()> {
        let _mode = FloatMode::standard();
        squash.validate().map(|()| self.live().squash(squash))
    }

    /// Stops its clock for that many of the world's seconds, unless it is stopped for longer.
    pub fn hit_stop(&mut self, seconds: f64) -> Result<()> {
        time::checked("a hit-stop", seconds).map(|duration| self.live().hit_stop(duration))
    }

    /// Ends its hit-stop now, if it has one. Inputs that were waiting for that take effect in the next update.
    pub fn end_hit_stop(&mut self) {
        if self.as_ref().view.caught_up().hit_stop > 0 {
            let live = self.live();
            (live.animator.hit_stop, live.animator.just_stopped) = (0, false);
        }
    }
}

impl World {
    /// Adds from 0 to 1 to the trauma, which stops at 1 and dies away with the world's time.
    pub fn add_trauma(&mut self, amount: f32) -> Result<()> {
        let _mode = FloatMode::standard();
        check_range("trauma", amount, 1.0)?;
        self.state.trauma.add((self.state.clock, amount));
        Ok(())
    }

    /// What to add to the camera now.
    pub fn shake(&self) -> Shake {
        let _mode = FloatMode::standard();
        self.state.trauma.at(self.state.clock)
    }

    /// How trauma becomes shake.
    pub fn shake_options(&self) -> ShakeOptions {
        self.state.trauma.options
    }

    /// Sets how trauma becomes shake.
    pub fn set_shake_options(&mut self, options: &ShakeOptions) -> Result<()> {
        let _mode = FloatMode::standard();
        options.validate()?;
        self.state.trauma.set_options(*options, self.state.clock);
        Ok(())
    }
}
