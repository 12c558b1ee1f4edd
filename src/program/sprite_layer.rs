//! How the sprites of one animator are dressed and stacked.

use std::{collections::BTreeMap, ops::RangeInclusive, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Facing, effect::check_color};
use crate::{
    Name, Result,
    asset::Playable,
    error::{ensure, unknown},
    limits,
};

/// How a sprite is laid over what has been drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BlendMode {
    /// It covers as much as its alpha says.
    #[default]
    Alpha,
    /// Its light is added.
    Additive,
    /// Its pixels replace those below, alpha and all.
    Replace,
}

/// How one sprite layer is drawn: a layer of the controller, a split layer or an equipment slot.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LayerStyle {
    /// Whether it is drawn. A hidden layer stays in step, and keeps its hitboxes.
    pub visible: bool,
    /// A higher one is drawn later. The document's `orders` take its place where they apply.
    pub order: i32,
    /// Pixels by which it is moved. They are mirrored with the sprite.
    pub offset: [f32; 2],
    /// A slice of the layer that it follows, on whose point its pivot is put; or none.
    pub slice: Name,
    /// What multiplies its colours. The alpha is its opacity.
    pub tint: [f32; 4],
    /// How it is laid over what is below.
    pub blend: BlendMode,
}

impl LayerStyle {
    pub(crate) const PLAIN: Self = Self {
        visible: true,
        order: 0,
        offset: [0.0; 2],
        slice: Name::NONE,
        tint: [1.0; 4],
        blend: BlendMode::Alpha,
    };

    pub(crate) fn validate(&self) -> Result<()> {
        let near = self.offset.iter().all(|number| number.abs() <= limits::COORDINATE as f32);
        ensure!(near, InvalidArgument, "the offset {:?} is out of range", self.offset);
        check_color("a tint", self.tint)
    }
}

impl Default for LayerStyle {
    fn default() -> Self {
        Self::PLAIN
    }
}

/// One of a document's `[sprite_layers]`.
#[derive(Debug)]
pub(crate) struct SpriteLayer {
    pub name: Name,
    pub style: LayerStyle,
    /// The first that applies gives the order.
    pub orders: Vec<OrderRule>,
    /// The index of the layer whose frames, facing and slices it goes by.
    pub follows: usize,
    /// Present for a slot: what is in it at first, which may be none.
    pub equipment: Option<Name>,
}

#[derive(Debug)]
pub(crate) struct OrderRule {
    /// Empty for any; so is `clips`.
    pub facings: Vec<Facing>,
    pub clips: Vec<Name>,
    pub frames: RangeInclusive<u32>,
    pub order: i32,
}

impl OrderRule {
    pub fn applies(&self, facing: Facing, clip: Name, frame: u32) -> bool {
        (self.facings.is_empty() || self.facings.contains(&facing))
            && (self.clips.is_empty() || self.clips.contains(&clip))
            && self.frames.contains(&frame)
    }
}

/// Art that follows a body frame for frame.
#[derive(Debug)]
pub(crate) struct Equipment {
    pub name: Name,
    /// By the name of the body's clip or tag.
    pub clips: BTreeMap<Name, Arc<Playable>>,
    /// Art with no tag goes with every clip.
    pub untagged: Option<Arc<Playable>>,
}

impl Equipment {
    /// Takes the sprite clips whose names start with `prefix`.
    pub fn new(name: Name, from: &[Arc<Playable>], prefix: &str) -> Result<Self> {
        let mut equipment = Self { name, clips: BTreeMap::new(), untagged: None };
        let drawn = || from.iter().filter(|playable| playable.clip.sheet.is_some());
        for playable in drawn() {
            let full_name = playable.clip.name.to_string();
            let Some(rest) = full_name.strip_prefix(prefix) else { continue };
            if rest.is_empty() || (from.len() == 1 && playable.clip.tag.is_none()) {
                equipment.untagged = Some(playable.clone());
            }
            equipment.clips.insert(Name::new(rest), playable.clone());
        }
        if equipment.clips.is_empty() {
            return Err(unknown("prefix", prefix, drawn().map(|it| it.clip.name.to_string())));
        }
        Ok(equipment)
    }

    /// What goes with the body's clip of that name, which was made from that tag.
    #[inline]
    pub fn clip_for(&self, name: Name, tag: Name) -> Option<&Playable> {
        let found = self.clips.get(&name).or_else(|| self.clips.get(&tag));
        found.or(self.untagged.as_ref()).map(Arc::as_ref)
    }

    pub fn playables(&self) -> impl Iterator<Item = &Playable> {
        self.clips.values().map(Arc::as_ref)
    }
}

/// What a clip's property can set of a sprite layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aspect {
    Visible,
    FlipX,
    FlipY,
    Tint,
}
