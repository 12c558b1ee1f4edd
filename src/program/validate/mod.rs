//! Checks every index and invariant that the runtime relies on, however a program was made.
//!
//! A skeleton, a layout, a sheet and a clip's timeline have private parts and constructors that
//! check them, so here they are taken as sound.

mod clips;
mod expressions;
mod machines;
mod matching;
mod rig;
#[cfg(all(test, feature = "aseprite", feature = "gltf"))]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

pub(crate) use clips::validate_clip;

use super::{Palette, Parameter, ParameterKind, Program, Slot, check_range};
use crate::{
    Flicks, Name, Result, Value,
    asset::{Layout, ValueKind},
    error::{ensure, error},
    limits, time,
};

/// Returns an error unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        $crate::error::ensure!($condition, InvalidData, $($message)+)
    };
}
use require;

struct Validator<'a> {
    program: &'a Program,
    /// The parameters by their first slots.
    slots: BTreeMap<Slot, &'a Parameter>,
}

impl Program {
    /// Checks that the program is safe to run.
    pub fn validate(&self) -> Result<()> {
        let sensed = self.sensors.iter().map(|sensor| &sensor.parameter);
        let slots = self
            .parameters
            .iter()
            .chain(sensed)
            .map(|parameter| (parameter.slot, parameter))
            .collect();
        let validator = Validator { program: self, slots };
        validator.names()?;
        validator.parameters()?;
        validator.sensors()?;
        validator.clips()?;
        validator.layers()?;
        validator.skeleton()?;
        validator.sprites()
    }
}

impl Validator<'_> {
    fn names(&self) -> Result<()> {
        for (&name, text) in &self.program.names {
            require!(name == Name::new(text), "the name `{text}` has another's hash");
        }
        self.distinct("controllers", 1, [self.program.name])
    }

    /// Checks that there are not too many of something, and that each has a name of its own.
    fn distinct(
        &self,
        what: &str,
        most: usize,
        names: impl IntoIterator<Item = Name>,
    ) -> Result<()> {
        let mut seen = BTreeSet::new();
        for name in names {
            require!(
                self.program.names.contains_key(&name),
                "one of the {what} has a name with no text"
            );
            require!(seen.insert(name), "two {what} are called `{name}`");
        }
        ensure!(seen.len() <= most, LimitExceeded, "there are over {most} {what}");
        Ok(())
    }

    fn parameters(&self) -> Result<()> {
        let Program { parameters, layers, .. } = self.program;
        self.distinct("parameters", limits::PARAMETERS, parameters.iter().map(|it| it.name))?;
        let mut next = 0;
        for &Parameter { name, kind, slot, default, damp, buffer } in parameters {
            require!(slot as usize == next, "parameter `{name}` is not in the slot after the last");
            next += kind.words(layers.len());
            let (wanted, most_damp) = match kind {
                ParameterKind::Number => (ValueKind::Number, limits::SECONDS as f32),
                ParameterKind::Vec2 => (ValueKind::Vec2, limits::SECONDS as f32),
                ParameterKind::Bool | ParameterKind::Trigger => (ValueKind::Bool, 0.0),
                ParameterKind::String => (ValueKind::String, 0.0),
            };
            let fits = default.kind() == wanted && default.is_finite();
            require!(fits, "the default of parameter `{name}` is not a finite {wanted}");
            check_range("a parameter's damping", damp, most_damp)?;
            check_time("a trigger's buffer", buffer)?;
        }
        Ok(())
    }

    fn sensors(&self) -> Result<()> {
        let Program { sensors, layers, tick, .. } = self.program;
        let shortest = time::from_seconds(1.0 / limits::TICK_RATE);
        require!(*tick == 0 || (shortest..=time::SECOND).contains(tick), "a tick is {tick} flicks");
        require!(sensors.len() <= limits::SENSORS, "there are {} sensors", sensors.len());
        for (index, Parameter { kind, slot, default, .. }) in
            sensors.iter().map(|it| it.parameter).enumerate()
        {
            let is_placed = slot == self.program.sensor_slot(index, layers.len());
            let is_one_word = !matches!(kind, ParameterKind::Vec2 | ParameterKind::Trigger);
            require!(is_placed && is_one_word && default.is_finite(), "sensor {index} is unsound");
        }
        Ok(())
    }

    fn layout(&self) -> Result<&Layout> {
        let missing = || error!(InvalidData, "joints are used, but there is no skeleton");
        self.program.layout.as_deref().ok_or_else(missing)
    }

    fn joint(&self, joint: usize) -> Result<()> {
        require!(joint < self.layout()?.slots.len(), "there is no joint {joint}");
        Ok(())
    }

    /// Checks joints of which each is below the one before.
    fn descending(&self, joints: &[usize]) -> Result<()> {
        joints.iter().try_for_each(|&joint| self.joint(joint))?;
        for pair in joints.windows(2) {
            let (upper, lower) = (pair[0], pair[1]);
            require!(self.layout()?.is_below(lower, upper), "joint {lower} is not below {upper}");
        }
        Ok(())
    }

    fn skeleton(&self) -> Result<()> {
        let Program { skins, clip_defaults: usual, lods, .. } = self.program;
        let used = skins.iter().flat_map(|skin| &skin.joints).chain(&usual.feet);
        let root = usual.root_motion.map(|(joint, _)| joint);
        used.copied().chain(root).try_for_each(|joint| self.joint(joint))?;
        let paired = skins.iter().all(|skin| skin.joints.len() == skin.inverse_binds.len());
        require!(paired, "a skin lacks an inverse bind matrix for each joint");
        let mut binds = skins.iter().flat_map(|skin| &skin.inverse_binds);
        require!(binds.all(|bind| bind.0.iter().all(|it| it.is_finite())), "a skin is not finite");
        self.rig()?;
        require!(lods.len() <= limits::LODS, "there are {} levels of detail", lods.len());
        for lod in lods {
            require!(lod.fits(self.layout()?), "a level of detail is for another skeleton");
        }
        Ok(())
    }

    fn sprites(&self) -> Result<()> {
        let Program { sprites, layers, .. } = self.program;
        if let Some(turning) = &sprites.turning {
            require!([2, 4, 8].contains(&turning.ways), "there are {} ways to face", turning.ways);
            require!(turning.allows(turning.initial), "the first facing is not one of the ways");
            require!(turning.hold.is_finite(), "the facing's hysteresis is not finite");
            check_range("the facing's dead zone", turning.dead_zone, f32::MAX)?;
            let is_sorted = turning.playable.is_sorted_by(|a, b| a.name.0 < b.name.0);
            let mut clips = turning.playable.iter().flat_map(|it| it.clips);
            require!(is_sorted && clips.all(|it| self.has_clip(it.0)), "a facing lacks its clip");
            turning.by.iter().flatten().try_for_each(|axis| self.number(axis))?;
        }
        self.distinct("palettes", limits::PALETTES, sprites.palettes.iter().map(|it| it.name))?;
        let is_sorted = |it: &Palette| it.swaps.is_sorted_by(|a, b| a[0] < b[0]);
        require!(sprites.palettes.iter().all(is_sorted), "a palette's colours are out of order");
        let fits = self.program.recolored_bytes() <= limits::BAKED_BYTES;
        require!(fits, "its palettes' copies of the sheets are too large");
        let pieces = || sprites.equipment.iter().map(|piece| piece.name);
        self.distinct("pieces of equipment", limits::EQUIPMENT, pieces())?;
        let drawn = sprites.layers.iter().map(|layer| layer.name);
        self.distinct("sprite layers", limits::SPRITE_LAYERS, drawn)?;
        for layer in &sprites.layers {
            let name = layer.name;
            layer.style.validate()?;
            require!(layer.follows < layers.len(), "sprite layer `{name}` follows no layer");
            let worn = layer.equipment.filter(|worn| !worn.is_none());
            let exists = worn.is_none_or(|worn| pieces().any(|piece| piece == worn));
            require!(exists, "slot `{name}` holds equipment that does not exist");
        }
        require!(sprites.driven.len() <= 4 * limits::SPRITE_LAYERS, "too many layers are driven");
        require!(sprites.effects.len() <= limits::EFFECTS, "there are too many effects");
        for effect in &sprites.effects {
            effect.flash.iter().try_for_each(|flash| flash.validate())?;
            effect.squash.iter().try_for_each(|squash| squash.validate())?;
            check_time("a hit-stop", effect.hit_stop)?;
            check_range("a shake", effect.shake, 1.0)?;
            require!(effect.value.is_none_or(Value::is_finite), "an effect's value is not finite");
        }
        Ok(())
    }
}

fn check_time(what: &str, time: Flicks) -> Result<()> {
    time::checked(what, time::to_seconds(time)).map(drop)
}
