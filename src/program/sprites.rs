//! What a controller holds for sprites.

use std::{collections::BTreeMap, sync::Arc};

use super::{Aspect, Effect, Equipment, Palette, Program, SpriteLayer, Turning};
use crate::{Name, asset::Sheet};

#[derive(Debug, Default)]
pub(crate) struct Sprites {
    pub turning: Option<Turning>,
    pub layers: Vec<SpriteLayer>,
    pub equipment: Vec<Arc<Equipment>>,
    pub effects: Vec<Effect>,
    /// A sheet for each image that `[regions]` cuts from.
    pub regions: Vec<Arc<Sheet>>,
    /// The sheet of each sprite source.
    pub sources: Vec<Arc<Sheet>>,
    pub palettes: Vec<Palette>,
    /// The one that an animator starts with, if any.
    pub palette: Name,
    /// The properties that set sprite layers: each one's layer, what it sets, and its path. Sorted.
    pub driven: Vec<(Name, Aspect, Name)>,
}

impl Sprites {
    pub fn has_event_effects(&self) -> bool {
        self.effects.iter().any(|effect| effect.occasion == super::Occasion::Event)
    }

    pub fn find_palette(&self, name: Name) -> Option<&Palette> {
        self.palettes.iter().find(|palette| palette.name == name)
    }

    pub fn layer(&self, name: Name) -> Option<&SpriteLayer> {
        self.layers.iter().find(|layer| layer.name == name)
    }
}

impl Program {
    /// The sheets whose regions have names: those given by hand, then the files'.
    pub fn named_sheets(&self) -> impl Iterator<Item = &Arc<Sheet>> + Clone {
        self.sprites.regions.iter().chain(&self.sprites.sources)
    }

    /// The most that its palettes' copies of its sheets can take.
    pub fn recolored_bytes(&self) -> usize {
        let sheets = self.all_sheets().filter(|_| !self.sprites.palettes.is_empty());
        let sheets = BTreeMap::from_iter(sheets.map(|sheet| (sheet.id(), sheet.pages())));
        let pixels = sheets.into_values().flatten().filter_map(|page| page.pixels());
        pixels.map(<[u8]>::len).sum::<usize>().saturating_mul(self.sprites.palettes.len())
    }

    /// Every sheet, perhaps several times.
    pub fn all_sheets(&self) -> impl Iterator<Item = &Arc<Sheet>> {
        let of_clips = self.clips.iter().filter_map(|playable| playable.clip.sheet.as_ref());
        self.sprites.sources.iter().chain(&self.sprites.regions).chain(of_clips)
    }
}
