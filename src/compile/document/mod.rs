//! The controller document, as it is written. The comments here are the JSON Schema's descriptions.

mod clips;
mod machine;
mod matching;
mod posing;
mod retargeting;
mod rig;
mod sprites;
mod time;

use serde::Deserialize;

pub(crate) use self::{
    clips::*, machine::*, matching::*, posing::*, retargeting::*, rig::*, sprites::*, time::Time,
};
use super::reader::{At, OneOrMany, Short, Table};
use crate::{
    asset::{Rect, ValueKind},
    import::SpriteOptions,
};

/// How one kind of character animates.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Document {
    /// Where an editor finds the schema. Kineo does not read it.
    #[serde(rename = "$schema")]
    pub _schema: Option<String>,
    /// The version of the document's format: 1.
    pub format: Option<At<u32>>,
    /// What saved games know the controller by. By default, the file's name without its extension.
    pub name: Option<At<String>>,
    /// Its own `name`, or else that of the nearest document that it extends.
    #[serde(skip)]
    pub nearest_name: Option<String>,
    /// A document to start from. Tables merge, transitions add up, and other keys are replaced.
    #[serde(rename = "extend")]
    pub _extend: Option<String>,
    /// States of the extended document to leave out, with the transitions to and from them.
    #[serde(rename = "without")]
    pub _without: Vec<String>,
    /// The files whose tags and animations become clips, relative to this document.
    pub source: OneOrMany<At<Short<String, Source>>>,
    /// The first model's joints by their humanoid roles, over what is detected.
    pub humanoid: Table<At<RoleJoint>>,
    /// Ticks in a second. Frames, events, windows, gates, buffers and hit-stops are rounded to whole
    /// ticks, and an input takes effect at the end of the tick that follows it.
    pub tick_rate: Option<At<f64>>,
    /// What the host sets, and expressions read.
    pub parameters: Table<At<Short<Literal, Parameter>>>,
    /// The host's values that clips animate, by path, with their defaults.
    pub properties: Table<At<Short<Literal, Property>>>,
    /// New clips, and additions to imported ones.
    pub clips: Table<Clip>,
    /// The root motion of every skeletal clip that gives none of its own.
    pub root_motion: Option<At<Short<bool, RootMotion>>>,
    /// The joints whose footfalls are the sync markers of every clip that gives none.
    pub feet: Option<Vec<At<String>>>,
    /// Whether each footfall fires a `footstep` event, in every clip that has none of its own.
    pub footsteps: Option<At<bool>>,
    /// How far compression may move a joint, as a fraction of the skeleton's size.
    pub max_error: Option<At<f32>>,
    /// The base layer's first state. By default, the first that is written.
    pub initial: Option<At<String>>,
    /// The default for every transition and `then`.
    pub fade: Option<At<Short<Time, Fade>>>,
    /// The base layer's states and nested machines.
    pub states: Table<State>,
    /// The base layer's transitions.
    pub transitions: Vec<At<Transition>>,
    /// Layers above the base, lowest first.
    pub layers: Table<Layer>,
    /// Chains of joints that the host can point at targets, solved in this order.
    pub ik: Table<At<Ik>>,
    /// Legs that follow the host's ground.
    pub planting: Option<At<Planting>>,
    /// Fits the legs to the character's real speed and direction.
    pub stride: Option<At<Stride>>,
    /// Joints that take a share of another's twist.
    pub twist: Table<At<Twist>>,
    /// Joints that follow another in part.
    pub copy: Table<At<Copying>>,
    /// Joints that swing, or `false` to leave out those that a VRM file brings.
    pub springs: Option<At<Short<bool, Table<At<Spring>>>>>,
    /// What springs keep out of.
    pub colliders: Table<At<Collider>>,
    /// The order of all these, and what holds for every spring.
    pub rig: Rig,
    /// The levels of detail from 1 up. Level 0 leaves nothing out.
    pub lod: Vec<At<Lod>>,
    /// Parts of an image, by name, for clips to list and hosts to look up.
    pub regions: Table<Short<Rect, Region>>,
    /// How the character turns: by a flip, or by clips for four or eight ways.
    pub facing: Option<Turning>,
    /// Art that can be put in a slot, by name: a file, or a table.
    pub equipment: Table<At<Short<String, Equipment>>>,
    /// How layers and split layers are drawn, and the slots for equipment.
    pub sprite_layers: Table<SpriteLayer>,
    /// Other colours for the same art, by name: a file, or a table.
    pub palettes: Table<At<Short<String, Palette>>>,
    /// The palette that an animator starts with. By default, the art's own colours.
    pub palette: Option<At<String>>,
    /// Flashes, squashes, hit-stops and shakes that states, events and windows set off.
    pub effects: Vec<At<Effect>>,
    /// What an editor keeps for itself, such as where states are drawn. The runtime and the
    /// controller's hash ignore it.
    #[serde(rename = "editor")]
    pub _editor: Table<Ignored>,
}

/// Any value.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
pub(crate) struct Ignored(
    #[cfg_attr(feature = "schema", schemars(schema_with = "anything"))] serde::de::IgnoredAny,
);

#[cfg(feature = "schema")]
fn anything(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
    true.into()
}

/// A file of art.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Source {
    /// Its path, relative to this document.
    pub file: At<String>,
    /// Text to put before the name of each of its clips.
    #[serde(default)]
    pub prefix: String,
    /// New names for its clips, by their names in the file. These take no prefix.
    #[serde(default)]
    pub rename: Table<String>,
    /// How a sprite file is imported.
    pub import: Option<At<SpriteOptions>>,
    /// Metres for each unit of a model's file.
    pub unit: Option<At<f32>>,
    /// Whether its clips are fitted to the first model's rig. By default, only if they plainly need it.
    pub retarget: Option<At<Short<bool, Retarget>>>,
}

/// A number, a bool, a string, or a list of numbers.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected a finite number, a bool, a string or a list of numbers")]
pub(crate) enum Literal {
    Bool(bool),
    Number(f32),
    Text(String),
    Numbers(Vec<f32>),
}

/// What an event, a window or a hitbox carries: one value, or values by name.
pub(crate) type Data = Short<Literal, Table<At<Literal>>>;

/// A constant, or an expression in a string.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected a finite number, a bool, or an expression in a string")]
pub(crate) enum Formula {
    Bool(bool),
    Number(f32),
    Text(String),
}

/// A damped parameter, or a trigger.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Parameter {
    /// The value at the start, which also gives the type.
    pub default: Option<At<Literal>>,
    /// Seconds for a number or a vec2 to close 63 % of the gap to the value that was set.
    pub damp: Option<At<Time>>,
    /// Whether it is a trigger, which a transition consumes.
    pub trigger: bool,
    /// Seconds for which a trigger stays live.
    pub buffer: Option<At<Time>>,
}

/// One of the host's values.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Property {
    /// Needed for a colour or a rotation, and where there is no default.
    #[serde(rename = "type")]
    pub kind: Option<At<ValueKind>>,
    /// The value where no clip animates it. With none, it is then not reported.
    pub default: Option<At<Literal>>,
}
