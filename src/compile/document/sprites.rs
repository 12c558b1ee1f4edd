//! The keys that only sprites have: regions, boxes, facing, sprite layers, equipment and effects.

use serde::Deserialize;

use super::{Data, Formula, Literal, Time};
use crate::{
    asset::Rect,
    compile::reader::{At, OneOrMany, Short},
    import::SpriteOptions,
    program::{BlendMode, Facing},
};

/// A part of an image, given by hand.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Region {
    /// Where it is: x, y, width and height.
    pub rect: Rect,
    /// Its pivot, from its top left corner. By default, the bottom centre.
    pub pivot: Option<[f32; 2]>,
    /// The PNG source that it lies on. By default the first, or else the host's own texture.
    pub image: Option<At<String>>,
}

/// A hitbox or an attachment point, as a slice would give it.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Hitbox {
    /// What the host knows it by. If a window has this name, it is active only while that is open.
    pub name: At<String>,
    /// Where it is on the frame's canvas: x, y, width and height. An empty one hides the slice.
    pub rect: At<Rect>,
    /// The first frame and the last that have it, both included. By default, all.
    pub frames: Option<At<[u32; 2]>>,
    /// What it carries, such as a table of damage and stun.
    pub value: Option<At<Data>>,
}

/// How a character turns.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Turning {
    /// 2 for left and right, as by default; 4; or 8.
    pub ways: Option<At<u8>>,
    /// The velocity or the aim, with y down: an expression, a pair of them, or a vec2 parameter.
    pub by: Option<At<OneOrMany<At<Formula>>>>,
    /// The length of `by` up to which the facing is kept; 0.1 by default.
    pub dead_zone: Option<At<f32>>,
    /// Degrees by which `by` must pass the border between two facings; 5 by default.
    pub hysteresis: Option<At<f32>>,
    /// The way that art faces where its tag does not say; `right` by default.
    pub art: Facing,
    /// The facing at the start. By default `down`, or with 2 ways that of the art.
    pub initial: Option<At<Facing>>,
    /// The default for each state's `directional`.
    pub directional: bool,
}

/// How a layer or a split layer is drawn; or, with `equipment`, a slot.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SpriteLayer {
    /// What is in the slot at the start, or `false` for nothing.
    pub equipment: Option<At<Worn>>,
    /// The layer whose frames, facing and slices it goes by. By default, the base layer.
    pub follows: Option<At<String>>,
    /// A higher one is drawn later; 0 by default.
    pub order: i32,
    /// Other orders, for some facings, clips and frames. The first that applies counts.
    pub orders: Vec<OrderRule>,
    /// Pixels by which it is moved.
    pub offset: [f32; 2],
    /// A slice to hang from. On a frame that lacks the slice, it is hidden.
    pub slice: Option<At<String>>,
    /// What multiplies its colours: `"#rrggbb"`, or a list of numbers.
    pub tint: Option<At<Literal>>,
    /// From 0 to 1, as by default.
    pub opacity: Option<f32>,
    /// Whether it is drawn at the start, as it is by default.
    pub visible: Option<bool>,
    /// How it is laid over what is below; `alpha` by default.
    pub blend: BlendMode,
}

/// The name of some equipment, or `false`.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected the name of some equipment, or false for none")]
pub(crate) enum Worn {
    Named(String),
    Any(bool),
}

/// An order that holds only at times.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct OrderRule {
    /// The order.
    pub order: i32,
    /// The facings in which it holds. By default, all.
    #[serde(default)]
    pub facing: OneOrMany<Facing>,
    /// The clips, with all their facings, in which it holds. By default, all.
    #[serde(default)]
    pub clip: OneOrMany<At<String>>,
    /// The first frame and the last in which it holds. By default, all.
    pub frames: Option<At<[u32; 2]>>,
}

/// Art that follows the body frame for frame.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Equipment {
    /// A sprite file with the body's tags. Without it, the document's own clips are used.
    pub file: Option<At<String>>,
    /// What its tags have before the names of the body's.
    pub prefix: String,
    /// How the file is imported.
    pub import: Option<At<SpriteOptions>>,
}

/// Colours to draw in place of the art's own.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Palette {
    /// The new colours: the palette of an indexed Aseprite file, or the pixels of a PNG.
    pub file: Option<At<String>>,
    /// A file with the art's own colours in that order. By default, the first indexed Aseprite source.
    pub from: Option<At<String>>,
    /// Pairs of a colour of the art and the one to draw for it. They go before the file's.
    pub colors: Vec<[At<Literal>; 2]>,
}

/// Game feel that is set off by a `state`, an `event` or a `window`.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Effect {
    /// The states or machines on entering which it happens.
    pub state: Option<At<OneOrMany<At<String>>>>,
    /// The events on which it happens.
    pub event: Option<At<OneOrMany<At<String>>>>,
    /// The windows at whose beginning it happens.
    pub window: Option<At<OneOrMany<At<String>>>>,
    /// The value that the event must carry. By default, any.
    pub value: Option<At<Literal>>,
    /// Seconds of white, or a table.
    pub flash: Option<At<Short<Time, Flash>>>,
    /// The scale at the start, or a table.
    pub squash: Option<At<Short<[f32; 2], Squash>>>,
    /// Seconds for which the animator's clock stops.
    pub hit_stop: Option<At<Time>>,
    /// The trauma, from 0 to 1, that is added to the world's camera shake.
    pub shake: Option<At<f32>>,
}

/// A colour that covers the sprite for a moment.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Flash {
    /// `"#rrggbb"`, or a list of numbers; white by default.
    pub color: Option<At<Literal>>,
    /// How far it replaces the sprite's own colours; 1 by default.
    pub amount: Option<f32>,
    /// Seconds; 0.12 by default.
    pub duration: Option<At<Time>>,
    /// How many times a second it goes on and off. By default it holds, then fades.
    pub flicker: f32,
}

/// A change of scale about the pivot, which springs back.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Squash {
    /// The scale at the start, across and down; 1.25 and 0.8 by default.
    pub scale: Option<[f32; 2]>,
    /// Seconds until it is at rest; 0.3 by default.
    pub duration: Option<At<Time>>,
}
