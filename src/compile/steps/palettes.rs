//! `[palettes]` and `palette`: other colours for the same art.

use std::collections::BTreeMap;

use super::Compiler;
use crate::{
    Name,
    compile::{
        document,
        reader::{At, Short},
    },
    import::{PaletteColors, path},
    limits,
    program::Palette,
};

impl Compiler<'_> {
    /// Runs after the sources and the equipment.
    pub(super) fn palettes(&mut self) {
        let document = self.document;
        for (name, table) in document.palettes.iter().take(limits::PALETTES) {
            let swaps = match &table.value {
                Short::Full(table) => self.swaps(name, table),
                Short::Plain(file) => {
                    let file = Some(At { value: file.clone(), place: table.place });
                    self.swaps(name, &document::Palette { file, ..Default::default() })
                }
            };
            let swaps = swaps.unwrap_or_default().into_iter().filter(|(from, to)| from != to);
            let palette = Palette::new(self.name(name), swaps.map(Into::into).collect());
            self.program.sprites.palettes.push(palette);
        }
        if let Some((last, _)) = document.palettes.last() {
            self.report.limit(last.place, document.palettes.len(), limits::PALETTES, "palettes");
            let counted = self.count_bytes(self.program.recolored_bytes());
            self.report.accept(last.place, counted);
        }
        if let Some(first) = &document.palette {
            self.program.sprites.palette = Name::new(first);
            let names =
                Vec::from_iter(document.palettes.iter().map(|(name, _)| name.value.clone()));
            if !names.contains(first) {
                self.report.unknown(first.place, "palette", first, &names);
            }
        }
    }

    fn swaps(
        &mut self,
        name: &At<String>,
        table: &document::Palette,
    ) -> Option<BTreeMap<[u8; 3], [u8; 3]>> {
        let mut swaps = BTreeMap::new();
        let has_colors = table.file.is_some() || !table.colors.is_empty();
        self.report.require(has_colors, name.place, "a palette needs a `file` or `colors`");
        if let Some(file) = &table.file {
            let (new, path) = self.palette_file(file)?;
            let old = match &table.from {
                Some(from) => self.palette_file(from)?.0,
                None => self.source_palette(file)?,
            };
            let mut is_torn = false;
            for (from, to) in old.0.into_iter().zip(new.0).filter_map(|(from, to)| from.zip(to)) {
                is_torn |= *swaps.entry(from).or_insert(to) != to;
                let most = limits::PALETTE_COLORS;
                self.report.limit(file.place, swaps.len(), most, "colours in a palette")?;
            }
            let advice = "the first counts, so make the art's colours differ";
            let warning = format!("it has several colours for one of the art's; {advice}");
            is_torn.then(|| self.report.warn_of_file(&path, &warning));
        }
        for pair in &table.colors {
            let [from, to] = [0, 1].map(|side| {
                let [r, g, b, _] = self.color(Some(&pair[side]));
                [r, g, b].map(|channel| libm::roundf(channel * 255.0) as u8)
            });
            swaps.insert(from, to);
        }
        self.report.limit(
            name.place,
            swaps.len(),
            limits::PALETTE_COLORS,
            "colours in a palette",
        )?;
        Some(swaps)
    }

    fn palette_file(&mut self, file: &At<String>) -> Option<(PaletteColors, String)> {
        let loaded = path::resolve(self.report.path(file.place), file).and_then(|path| {
            let colors = PaletteColors::load(&path, self.files)?;
            self.count_bytes(size_of_val(&*colors.0))?;
            Ok((colors, path))
        });
        self.report.accept(file.place, loaded)
    }

    /// The palette of the first source that is an indexed Aseprite file.
    fn source_palette(&mut self, file: &At<String>) -> Option<PaletteColors> {
        let found =
            self.sprite_paths.iter().find_map(|path| PaletteColors::indexed(path, self.files));
        let message = "no source is an indexed Aseprite file; give the art's own colours in `from`";
        self.report.require(found.is_some() || self.lacks_source, file.place, message);
        found
    }
}
