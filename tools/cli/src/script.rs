//! Scripts: the inputs and the steps of one animator, as a JSON object on each line.

use std::collections::BTreeMap;

use kineo::{
    AnimatorId, AnimatorMut, IkTarget, Name, Value, World,
    import::{DiskFiles, Files},
};
use serde::Deserialize;

use crate::output::{Failure, Result};

/// A script that has been read, and is well formed.
pub struct Script {
    path: String,
    /// Each with the number of its line.
    steps: Vec<(usize, Step)>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object such as {\"dt\": 0.1}")]
pub struct Step {
    dt: f64,
    #[serde(default)]
    set: BTreeMap<String, Input>,
    #[serde(default)]
    trigger: Vec<String>,
    travel: Option<String>,
    force: Option<String>,
    hit_stop: Option<f64>,
    play: Option<String>,
    #[serde(default)]
    ik: BTreeMap<String, Target>,
    transform: Option<Placement>,
    repeat: Option<Count>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a transform such as {\"position\": [0, 0, 2]}")]
struct Placement {
    position: Option<[f32; 3]>,
    rotation: Option<[f32; 4]>,
    #[serde(default)]
    teleport: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a target such as {\"position\": [0, 1, 0]}")]
struct Target {
    position: [f32; 3],
    weight: Option<f32>,
}

/// Some programs write every number with a point.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
struct Count(u64);

impl TryFrom<f64> for Count {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let is_count = number >= 0.0 && number.fract() == 0.0;
        is_count
            .then_some(Self(number as u64))
            .ok_or_else(|| format!("`repeat` must be a whole number from 0, not {number}"))
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a value in `set` must be a number, [x, y], a bool or a string")]
enum Input {
    Bool(bool),
    Number(f32),
    Vec2([f32; 2]),
    String(String),
}

impl Script {
    pub fn load(path: &str) -> Result<Self> {
        let files: &dyn Files = &DiskFiles::default();
        let text = files.read_text(path)?;
        let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
        let steps = lines.map(|(number, line)| match serde_json::from_str(line) {
            Ok(step) => Ok((number, step)),
            Err(error) => {
                // The parser saw this line alone, and calls it line 1.
                let (text, column) = (error.to_string(), error.column());
                let cause = text.rsplit_once(" at line ").map_or(&*text, |(cause, _)| cause);
                Err(Failure::Message(format!("{path}:{number}:{column}: {cause}")))
            }
        });
        Ok(Self { path: path.to_owned(), steps: steps.collect::<Result<_>>()? })
    }

    /// Plays the script on one animator, and calls `updated` with the `dt` of each update after it.
    pub fn run(
        &self,
        world: &mut World,
        animator: AnimatorId,
        mut updated: impl FnMut(&World, f64) -> Result,
    ) -> Result {
        self.drive(world, animator, |world, dt| {
            world.update(dt)?;
            updated(world, dt)
        })
    }

    /// Sets the script's inputs on one animator, and leaves each step of `dt` to `update`.
    pub fn drive(
        &self,
        world: &mut World,
        animator: AnimatorId,
        mut update: impl FnMut(&mut World, f64) -> Result,
    ) -> Result {
        let mut first = world.animator_mut(animator)?;
        if first.as_ref().controller().skeleton().is_some() {
            first.set_transform(first.as_ref().transform(), true)?;
        }
        for (number, step) in &self.steps {
            let located = |failure| match failure {
                Failure::Message(cause) => {
                    Failure::Message(format!("{}:{number}: {cause}", self.path))
                }
                other => other,
            };
            step.apply(&mut world.animator_mut(animator)?)
                .map_err(|error| located(error.into()))?;
            for _ in 0..step.updates() {
                update(world, step.dt).map_err(located)?;
            }
        }
        Ok(())
    }

    /// The sum of its steps.
    pub fn seconds(&self) -> f64 {
        self.steps.iter().map(|(_, step)| step.dt * step.updates() as f64).sum()
    }
}

impl Step {
    fn updates(&self) -> u64 {
        self.repeat.map_or(1, |count| count.0)
    }

    /// Names are interned, so that an error can spell one that the controller does not know.
    pub fn apply(&self, animator: &mut AnimatorMut) -> kineo::Result<()> {
        for (name, input) in &self.set {
            let value = match input {
                Input::Bool(on) => Value::Bool(*on),
                Input::Number(number) => Value::Number(*number),
                Input::Vec2(pair) => Value::Vec2(*pair),
                Input::String(text) => Value::String(Name::intern(text)?),
            };
            animator.set_parameter(Name::intern(name)?, value)?;
        }
        if let Some(Placement { position, rotation, teleport }) = self.transform {
            let mut transform = animator.as_ref().transform();
            transform.translation = position.map_or(transform.translation, Into::into);
            transform.rotation = rotation.map_or(transform.rotation, Into::into);
            animator.set_transform(transform, teleport)?;
        }
        for name in &self.trigger {
            animator.set_trigger(Name::intern(name)?)?;
        }
        if let Some(state) = &self.travel {
            animator.travel(Name::NONE, Name::intern(state)?)?;
        }
        if let Some(state) = &self.force {
            animator.force_state(Name::NONE, Name::intern(state)?, 0.0)?;
        }
        if let Some(seconds) = self.hit_stop {
            animator.hit_stop(seconds)?;
        }
        for (chain, Target { position, weight }) in &self.ik {
            let target = IkTarget::new((*position).into(), weight.unwrap_or(1.0));
            animator.set_ik_target(Name::intern(chain)?, target)?;
        }
        if let Some(clip) = &self.play {
            animator.play(Name::intern(clip)?)?;
        }
        Ok(())
    }
}
