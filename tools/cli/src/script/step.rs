//! One line of a script: its inputs, and the updates that follow them.

use std::collections::BTreeMap;

use kineo::{AnimatorMut, Name, Value, WarpTarget};
use serde::Deserialize;

use super::{
    playing::{AddedLayer, Clear, Play, Section},
    rig::{Body, GetUp, Ground, Target, set_ragdoll},
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object such as {\"dt\": 0.1}")]
pub struct Step {
    pub(super) dt: f64,
    #[serde(default)]
    set: BTreeMap<String, Input>,
    #[serde(default)]
    trigger: Vec<String>,
    travel: Option<String>,
    force: Option<String>,
    hit_stop: Option<f64>,
    #[serde(default)]
    snap: Vec<String>,
    add_layer: Option<AddedLayer>,
    remove_layer: Option<String>,
    clear_layer: Option<Clear>,
    play: Option<Play>,
    section: Option<Section>,
    #[serde(default)]
    warp: BTreeMap<String, Option<Warp>>,
    #[serde(default)]
    ik: BTreeMap<String, Target>,
    #[serde(default)]
    ground: BTreeMap<String, Ground>,
    wind: Option<[f32; 3]>,
    lod: Option<Count>,
    ragdoll: Option<BTreeMap<String, Body>>,
    get_up: Option<GetUp>,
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

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a target such as {\"position\": [0, 1, 2]}")]
struct Warp {
    position: Option<[f32; 3]>,
    rotation: Option<[f32; 4]>,
    face: Option<[f32; 3]>,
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
            .ok_or_else(|| format!("`lod` or `repeat` must be a whole number from 0, not {number}"))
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

impl Step {
    pub(super) fn updates(&self) -> u64 {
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
        for name in &self.snap {
            animator.snap_parameter(Name::intern(name)?)?;
        }
        for (window, given) in &self.warp {
            let (Warp { position, rotation, face }, mut target) =
                (given.unwrap_or_default(), WarpTarget::default());
            (target.position, target.face) = (position.map(Into::into), face.map(Into::into));
            target.rotation = rotation.map(Into::into);
            animator.set_warp_target(Name::intern(window)?, target)?;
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
        self.ik.iter().try_for_each(|(chain, target)| target.apply(chain, animator))?;
        self.ground.iter().try_for_each(|(leg, ground)| ground.apply(leg, animator))?;
        self.wind.into_iter().try_for_each(|wind| animator.set_wind(wind.into()))?;
        self.lod.into_iter().for_each(|level| animator.set_lod(level.0.min(255) as u8));
        self.ragdoll.iter().try_for_each(|bodies| set_ragdoll(bodies, animator))?;
        if let Some(layer) = &self.remove_layer {
            animator.remove_layer(Name::intern(layer)?)?;
        }
        self.add_layer.iter().try_for_each(|layer| layer.apply(animator))?;
        self.clear_layer.iter().try_for_each(|clear| clear.apply(animator))?;
        self.play.iter().try_for_each(|play| play.apply(animator))?;
        self.section.iter().try_for_each(|section| section.apply(animator))?;
        self.get_up.into_iter().try_for_each(|it| animator.get_up(it.floor, it.fade))
    }
}
