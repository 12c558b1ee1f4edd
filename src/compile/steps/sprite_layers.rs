//! `[equipment]` and `[sprite_layers]`.

use std::{collections::BTreeSet, sync::Arc};

use super::{Compiler, place_of};
use crate::{
    Name,
    asset::{Playable, Region, ValueKind},
    compile::{
        document,
        document::{Literal, Worn},
        reader::{At, Short},
    },
    import::{Links, SpriteFile, path},
    limits,
    program::{Equipment, LayerStyle, OrderRule, SpriteLayer},
};

impl Compiler<'_> {
    pub(super) fn equipment(&mut self) {
        for (count, (name, given)) in (1..).zip(self.document.equipment.iter()) {
            let within =
                self.report.limit(name.place, count, limits::EQUIPMENT, "pieces of equipment");
            if within.is_none() || self.used.decoded_bytes > limits::DECODED_BYTES {
                break;
            }
            let table = match &given.value {
                Short::Plain(file) => {
                    let file = Some(At { value: file.clone(), place: given.place });
                    &document::Equipment { file, ..Default::default() }
                }
                Short::Full(table) => table,
            };
            match self.piece(name, table) {
                Some(piece) => self.program.sprites.equipment.push(Arc::new(piece)),
                None => self.report.mark_broken(name),
            }
        }
    }

    fn piece(&mut self, name: &At<String>, table: &document::Equipment) -> Option<Equipment> {
        let clips = match &table.file {
            Some(file) => self.equipment_clips(file, table)?,
            None if self.lacks_source => return None,
            None if table.prefix.is_empty() => {
                self.report.incomplete(name.place, "equipment needs a `file` or a `prefix`");
                return None;
            }
            None => {
                self.refuse(&[("import", place_of(&table.import))], "applies only to a `file`");
                self.program.clips.clone()
            }
        };
        let piece = Equipment::new(self.name(name), &clips, &table.prefix);
        let piece = self.report.accept(name.place, piece)?;
        let follows =
            |body: &Arc<Playable>| piece.clip_for(body.clip.name, body.clip.tag).is_some();
        if !self.lacks_source && !self.program.clips.iter().any(follows) {
            let message =
                format_args!("`{}` has none of the body's tags, so it never shows", piece.name);
            self.report.warn(name.place, message);
        }
        Some(piece)
    }

    fn equipment_clips(
        &mut self,
        file: &At<String>,
        table: &document::Equipment,
    ) -> Option<Vec<Arc<Playable>>> {
        let options = table.import.as_deref().cloned().unwrap_or_default();
        let document = self.report.path(file.place).to_owned();
        let drafts = path::resolve(&document, file).and_then(|path| {
            let links = Links { files: self.files, art: &path, document: Some(&document) };
            let art = SpriteFile::import(&self.files.load_art(&path)?, links, &options)?;
            self.sprites(&path, art).map_err(|error| error.within(&path))
        });
        let drafts = self.report.accept(file.place, drafts)?;
        self.count_instants(
            drafts.iter().map(|draft| draft.clip.pass().count()).sum(),
            file.place,
        )?;
        let clips = drafts.into_iter().map(|draft| Playable::new(draft.clip));
        self.report.accept(file.place, clips.collect())
    }

    /// The names of the layers and the split layers.
    pub(super) fn drawn_layers(&self) -> BTreeSet<Name> {
        let split = self.all_regions().flat_map(|region| &region.split_layers).map(|it| it.name);
        self.program.layers.iter().map(|layer| layer.name).chain(split).collect()
    }

    /// Runs after the layers and the equipment.
    pub(super) fn sprite_layers(&mut self) {
        let tables = &self.document.sprite_layers;
        let Some((last, _)) = tables.last() else { return };
        if self
            .report
            .limit(last.place, tables.len(), limits::SPRITE_LAYERS, "sprite layers")
            .is_none()
        {
            return;
        }
        let drawn = self.drawn_layers();
        let slices: BTreeSet<_> =
            self.all_regions().flat_map(|it| it.slices.iter()).map(|it| it.name).collect();
        for (name, table) in tables.iter() {
            let id = self.name(name);
            if let Some(equipment) = &table.equipment {
                let message =
                    format_args!("`{id}` is a layer, so a slot for equipment needs another name");
                self.report.require(!drawn.contains(&id), equipment.place, message);
            } else {
                self.require_known(name, "layer or split layer (a slot needs `equipment`)", &drawn);
            }
            if let Some(slice) = &table.slice {
                self.require_known(slice, "slice", &slices);
            }
            let layer = SpriteLayer {
                name: id,
                style: self.style(name, table),
                orders: table.orders.iter().map(|rule| self.order_rule(rule)).collect(),
                follows: table.follows.as_ref().and_then(|name| self.followed(name)).unwrap_or(0),
                equipment: table.equipment.as_ref().map(|worn| self.worn(worn)),
            };
            let own = self.program.layers.iter().position(|known| known.name == id);
            if let Some(follows) = &table.follows {
                let is_lower = own.is_none_or(|own| layer.follows < own);
                self.report.require(
                    is_lower,
                    follows.place,
                    "a layer can follow only one that is below it",
                );
            }
            self.program.sprites.layers.push(layer);
        }
    }

    /// The regions that the clips and the equipment show.
    fn all_regions(&self) -> impl Iterator<Item = &Region> {
        let worn = self.program.sprites.equipment.iter().flat_map(|piece| piece.playables());
        self.program.clips.iter().map(Arc::as_ref).chain(worn).flat_map(|it| it.clip.regions())
    }

    /// Reports a name that is not among the `known`, unless a source that failed may have had it.
    pub(super) fn require_known(&mut self, name: &At<String>, what: &str, known: &BTreeSet<Name>) {
        if !known.contains(&Name::new(name)) && !self.lacks_source {
            let named = known.iter().filter(|name| !name.is_none());
            self.report.unknown(name.place, what, name, named.map(Name::to_string));
        }
    }

    fn followed(&mut self, name: &At<String>) -> Option<usize> {
        let layers = || self.program.layers.iter().map(|layer| layer.name);
        let found = layers().position(|layer| layer == Name::new(name));
        self.require_known(name, "layer", &layers().collect());
        found
    }

    fn worn(&mut self, worn: &At<Worn>) -> Name {
        match &worn.value {
            Worn::Named(name) => {
                let known = self.program.sprites.equipment.iter().map(|piece| piece.name).collect();
                self.require_known(
                    &At { value: name.clone(), place: worn.place },
                    "equipment",
                    &known,
                );
                Name::new(name)
            }
            Worn::Any(any) => {
                let message = "expected the name of some equipment, or false for none";
                self.report.require(!any, worn.place, message);
                Name::NONE
            }
        }
    }

    fn style(&mut self, name: &At<String>, table: &document::SpriteLayer) -> LayerStyle {
        let mut tint = self.color(table.tint.as_ref());
        tint[3] *= table.opacity.unwrap_or(1.0);
        let style = LayerStyle {
            visible: table.visible.unwrap_or(true),
            order: table.order,
            offset: table.offset,
            slice: table.slice.as_ref().map_or(Name::NONE, |slice| self.name(slice)),
            tint,
            blend: table.blend,
        };
        self.report.accept(name.place, style.validate());
        style
    }

    /// The colour that is given, or white.
    pub(super) fn color(&mut self, given: Option<&At<Literal>>) -> [f32; 4] {
        let value = given.and_then(|given| self.value(given, Some(ValueKind::Color), given.place));
        value.map_or([1.0; 4], |value| value.numbers())
    }

    fn order_rule(&mut self, rule: &document::OrderRule) -> OrderRule {
        let mut clips = Vec::new();
        for name in rule.clip.iter() {
            match self.directions.spellings.find(name) {
                Some(variants) => clips.extend(variants.names().map(|name| Name::new(name))),
                None => clips.extend(self.find_clip(name).map(|_| Name::new(name))),
            }
        }
        let frames = rule.frames.map_or(0..=u32::MAX, |At { value: [first, last], place }| {
            self.report.require(first <= last, place, "the first frame is after the last");
            first..=last
        });
        OrderRule { facings: rule.facing.to_vec(), clips, frames, order: rule.order }
    }
}
