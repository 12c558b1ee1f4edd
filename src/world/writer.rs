//! Changing an animator's inputs, layers and states.

use crate::{
    Name, Result,
    animator::{AnimatorId, Driver, Driving, Live, Seek, checked_fade, checked_weight},
    asset::Value,
    error::error,
    math::FloatMode,
    program::Ease,
    world::{AnimatorRef, World, checked_time_scale},
};

/// An animator, to change. Where a layer is asked for, [`Name::NONE`] is the base layer. Events
/// that a change causes lead the next update's.
pub struct AnimatorMut<'a> {
    pub(super) world: &'a mut World,
    pub(super) id: AnimatorId,
}

impl AnimatorMut<'_> {
    /// The same animator, to read.
    pub fn as_ref(&self) -> AnimatorRef<'_> {
        self.world.animator(self.id).expect("an animator outlives its borrow")
    }

    /// Sets the host's own number.
    pub fn set_user_data(&mut self, user_data: u64) {
        self.live().animator.user_data = user_data;
    }

    /// Sets what multiplies its time: 0 or more.
    pub fn set_time_scale(&mut self, scale: f32) -> Result<()> {
        self.live().animator.time_scale = checked_time_scale(scale)?;
        Ok(())
    }

    /// Stops or restarts its clock, and with it its gates and its triggers' buffers.
    pub fn set_paused(&mut self, paused: bool) {
        self.live().animator.paused = paused;
    }

    /// Sets whether it reports the beginning and the end of every frame.
    pub fn set_frame_events(&mut self, report: bool) {
        self.live().animator.frame_events = report;
    }

    /// Sets whether it keeps its recent transitions for [`AnimatorRef::explain`].
    pub fn set_explaining(&mut self, explaining: bool) {
        let histories = &mut self.world.state.workspace_mut(self.id).histories;
        if explaining {
            histories.entry(self.id).or_default();
        } else {
            histories.remove(&self.id);
        }
    }

    /// Sets a parameter other than a trigger. A damped one heads for the value.
    #[inline]
    pub fn set_parameter(&mut self, name: impl Into<Name>, value: Value) -> Result<()> {
        self.world.state.set_parameter(self.id, name.into(), value)
    }

    /// Sets a number.
    #[inline]
    pub fn set_float(&mut self, name: impl Into<Name>, value: f32) -> Result<()> {
        self.set_parameter(name, Value::Number(value))
    }

    /// Sets a vec2.
    pub fn set_vec2(&mut self, name: impl Into<Name>, value: [f32; 2]) -> Result<()> {
        self.set_parameter(name, Value::Vec2(value))
    }

    /// Sets a bool.
    pub fn set_bool(&mut self, name: impl Into<Name>, value: bool) -> Result<()> {
        self.set_parameter(name, Value::Bool(value))
    }

    /// Sets a string.
    pub fn set_string(&mut self, name: impl Into<Name>, value: impl Into<Name>) -> Result<()> {
        self.set_parameter(name, Value::String(value.into()))
    }

    /// Puts a damped parameter at the value that was last set, as for a spawn or a teleport. With
    /// [`Name::NONE`], it does so for all.
    pub fn snap_parameter(&mut self, name: impl Into<Name>) -> Result<()> {
        let (name, mut live) = (name.into(), self.live());
        let only = (!name.is_none()).then(|| live.repertoire.find_parameter(name)).transpose()?;
        live.snap(only);
        Ok(())
    }

    /// Makes a trigger live until its buffer runs out or a transition consumes it.
    pub fn set_trigger(&mut self, name: impl Into<Name>) -> Result<()> {
        self.trigger(name.into(), true)
    }

    /// Takes a trigger back.
    pub fn reset_trigger(&mut self, name: impl Into<Name>) -> Result<()> {
        self.trigger(name.into(), false)
    }

    fn trigger(&mut self, name: Name, on: bool) -> Result<()> {
        let mut live = self.live();
        live.set_trigger(live.repertoire.find_trigger(name)?, on);
        Ok(())
    }

    /// Sets how much of a layer shows, from 0 to 1. At 0 it fires nothing, as when it is off.
    pub fn set_layer_weight(&mut self, layer: impl Into<Name>, weight: f32) -> Result<()> {
        let _mode = FloatMode::standard();
        let mut live = self.live();
        let index = live.repertoire.find_layer(layer.into())?;
        let weight = checked_weight(weight)?;
        live.animator.stirred |= live.driver(index).reweigh(|layer| layer.weight = weight);
        Ok(())
    }

    /// Switches a layer on or off. One that is off stays in step, but shows and fires nothing.
    pub fn set_layer_enabled(&mut self, layer: impl Into<Name>, enabled: bool) -> Result<()> {
        let layer = layer.into();
        if self.as_ref().layer(layer)?.layer.enabled == enabled {
            return Ok(());
        }
        self.drive(layer, |driver| {
            driver.reweigh(|layer| layer.enabled = enabled);
            driver.sink.changed = true;
            Ok(())
        })
    }

    /// Enters a state or a nested machine now, whatever the locks and the transitions, with a fade
    /// of that many seconds. The current state restarts.
    pub fn force_state(
        &mut self,
        layer: impl Into<Name>,
        state: impl Into<Name>,
        fade: f64,
    ) -> Result<()> {
        self.drive(layer, |driver| {
            let mut machine = driver.machine()?;
            machine
                .force(machine.view().find_state(state.into())?, checked_fade(fade, Ease::Linear)?);
            Ok(())
        })
    }

    /// Goes to a state or a nested machine along the shortest path of transitions. Each waits for
    /// its gates and for the lock, but not for its condition. Only a `"*"` transition interrupts.
    pub fn travel(&mut self, layer: impl Into<Name>, state: impl Into<Name>) -> Result<()> {
        self.drive(layer, |driver| {
            let mut machine = driver.machine()?;
            machine.travel(machine.view().find_state(state.into())?)
        })
    }

    /// Moves the playhead of a layer's state, or of the clip that it played last. Nothing that is
    /// skipped fires, and there is no root motion.
    pub fn seek(&mut self, layer: impl Into<Name>, to: Seek) -> Result<()> {
        self.drive(layer, |driver| match driver.role() {
            Driving::Machine(mut machine) => machine.seek(to),
            Driving::Player(mut player) => {
                let nothing =
                    || error!(InvalidState, "layer `{}` is playing nothing", player.spec.name);
                player.seek(player.view().last_played().ok_or_else(nothing)?, to)
            }
        })
    }

    #[inline]
    pub(super) fn live(&mut self) -> Live<'_> {
        self.world.state.live(self.id)
    }

    /// Changes a layer, after which the next update settles and begins.
    pub(super) fn drive(
        &mut self,
        layer: impl Into<Name>,
        change: impl FnOnce(&mut Driver<'_, '_>) -> Result<()>,
    ) -> Result<()> {
        let _mode = FloatMode::standard();
        let mut live = self.live();
        let index = live.repertoire.find_layer(layer.into())?;
        change(&mut live.driver(index))?;
        live.animator.stirred = true;
        Ok(())
    }
}
