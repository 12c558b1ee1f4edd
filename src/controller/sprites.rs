//! What a host can ask a controller about its sprites.

use std::{collections::BTreeSet, sync::Arc};

use super::Controller;
use crate::{
    Name, Result,
    asset::{Region, Sheet},
    error::unknown,
    program::FacingClip,
};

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
