//! The keys of a script that play clips directly.

use kineo::{AnimatorMut, Blending, Ease, LayerOptions, Name, PlayMode, PlayOptions, Result};
use serde::{Deserialize, Deserializer, de::Error};

/// No text is the base layer, or no section.
fn name_of(text: &str) -> Result<Name> {
    if text.is_empty() { Ok(Name::NONE) } else { Name::intern(text) }
}

/// A clip's name, or an object.
pub(super) struct Play(Playing);

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a clip's name, or an object such as {\"clip\": \"wave\"}"
)]
struct Playing {
    clip: String,
    #[serde(default)]
    layer: String,
    #[serde(default)]
    alias: String,
    fade: Option<f64>,
    fade_out: Option<f64>,
    ease: Option<Ease>,
    mode: Option<Mode>,
    blending: Option<Blend>,
    weight: Option<f32>,
    speed: Option<f32>,
    start_time: Option<f64>,
    #[serde(default)]
    inertial: bool,
    #[serde(default)]
    queue: bool,
    #[serde(default)]
    restart: bool,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Mode {
    Auto,
    Once,
    Hold,
    Loop,
    Pingpong,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Blend {
    Replace,
    Linear,
    Additive,
}

// By hand, since an untagged enum would not say which key is wrong.
impl<'de> Deserialize<'de> for Play {
    fn deserialize<D: Deserializer<'de>>(given: D) -> std::result::Result<Self, D::Error> {
        let object = match serde_json::Value::deserialize(given)? {
            serde_json::Value::String(clip) => serde_json::json!({ "clip": clip }),
            other => other,
        };
        serde_json::from_value(object).map(Self).map_err(D::Error::custom)
    }
}

impl Play {
    pub fn apply(&self, animator: &mut AnimatorMut) -> Result<()> {
        use {Blending as B, PlayMode as M};
        let (Self(it), mut options) = (self, PlayOptions::default());
        (options.fade, options.fade_out) = (it.fade.unwrap_or(0.0), it.fade_out);
        (options.weight, options.speed) = (it.weight.unwrap_or(1.0), it.speed.unwrap_or(1.0));
        (options.ease, options.start_time) =
            (it.ease.unwrap_or_default(), it.start_time.unwrap_or(0.0));
        (options.inertial, options.queue, options.restart) = (it.inertial, it.queue, it.restart);
        options.mode =
            [M::Auto, M::Once, M::Hold, M::Loop, M::Pingpong][it.mode.map_or(0, |it| it as usize)];
        options.blending =
            [B::Replace, B::Linear, B::Additive][it.blending.map_or(0, |it| it as usize)];
        options.alias = name_of(&it.alias)?;
        animator.play_with(name_of(&it.layer)?, Name::intern(&it.clip)?, &options)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a layer such as {\"name\": \"action\"}")]
pub(super) struct AddedLayer {
    name: String,
    #[serde(default)]
    mask: Vec<String>,
    #[serde(default)]
    additive: bool,
    root_motion: Option<bool>,
    #[serde(default)]
    covers: bool,
}

impl AddedLayer {
    pub fn apply(&self, animator: &mut AnimatorMut) -> Result<()> {
        let mut options = LayerOptions::default();
        options.mask = self.mask.iter().map(|joint| Name::intern(joint)).collect::<Result<_>>()?;
        (options.additive, options.covers) = (self.additive, self.covers);
        options.root_motion = self.root_motion.unwrap_or(true);
        animator.add_layer(&self.name, &options)
    }
}

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "an object such as {\"layer\": \"action\", \"fade\": 0.2}"
)]
pub(super) struct Clear {
    #[serde(default)]
    layer: String,
    #[serde(default)]
    fade: f64,
}

impl Clear {
    pub fn apply(&self, animator: &mut AnimatorMut) -> Result<()> {
        animator.clear_layer(name_of(&self.layer)?, self.fade)
    }
}

/// Goes `to` a section: now, or with `after` at the end of that one.
#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "an object such as {\"clip\": \"bow\", \"to\": \"release\"}"
)]
pub(super) struct Section {
    clip: String,
    #[serde(default)]
    layer: String,
    after: Option<String>,
    to: String,
}

impl Section {
    pub fn apply(&self, animator: &mut AnimatorMut) -> Result<()> {
        let mut playback =
            animator.playback_mut(name_of(&self.layer)?, Name::intern(&self.clip)?)?;
        match &self.after {
            Some(after) => playback.set_next_section(Name::intern(after)?, name_of(&self.to)?),
            None => playback.jump_to_section(Name::intern(&self.to)?),
        }
    }
}
