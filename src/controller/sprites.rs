//! What a controller holds for sprites, and what a host can ask it about them.

use std::{collections::BTreeSet, sync::Arc};

use super::{Controller, Effect, Equipment, FacingClip, Program, SpriteLayer, Turning};
use crate::{
    Name, Result,
    asset::{Region, Sheet},
    error::unknown,
};

#[derive(Debug, Default)]
pub(crate) struct Sprites {
    pub turning: Option<Turning>,
    pub layers: Vec<SpriteLayer>,
    pub equipment: Vec<Arc<Equipment>>,
    pub effects: Vec<Effect>,
    /// A sheet for each image that `[regions]` cuts from.
    pub regions: Vec<Arc<Sheet>>,
}

impl Sprites {
    pub fn has_event_effects(&self) -> bool {
        self.effects.iter().any(|effect| effect.occasion == super::Occasion::Event)
    }

    pub fn layer(&self, name: Name) -> Option<&SpriteLayer> {
        self.layers.iter().find(|layer| layer.name == name)
    }
}

impl Program {
    /// The sheets whose regions have names: those given by hand, then the files'.
    pub(super) fn named_sheets(&self) -> impl Iterator<Item = &Arc<Sheet>> + Clone {
        self.sprites.regions.iter().chain(self.origin.sprites.iter().map(|file| &file.sheet))
    }
}

impl Controller {
    /// The sheets that its sprites and its equipment can come from, each id once.
    pub fn sheets(&self) -> Vec<Arc<Sheet>> {
        let mut seen = BTreeSet::new();
        self.program().all_sheets().filter(|sheet| seen.insert(sheet.id())).cloned().collect()
    }

    /// A region of `[regions]` or of a source, by name, with its sheet.
    pub fn region(&self, name: &str) -> Result<(Arc<Sheet>, Region)> {
        let program = self.program();
        let find = |sheet: &Arc<Sheet>| {
            Some((sheet.clone(), sheet.regions()[sheet.region_index(name)?].clone()))
        };
        let names = program.named_sheets().flat_map(|sheet| sheet.regions()).map(|it| &it.name);
        program.named_sheets().find_map(find).ok_or_else(|| unknown("region", name, names))
    }

    /// What each facing resolves to, for every clip that a directional state asks for.
    pub fn facings(&self) -> Vec<FacingClip> {
        let program = self.program();
        program.sprites.turning.as_ref().map_or(Vec::new(), |turning| turning.resolved.clone())
    }

    /// The names of its equipment.
    pub fn equipment(&self) -> Vec<Name> {
        self.program().sprites.equipment.iter().map(|equipment| equipment.name).collect()
    }
}
