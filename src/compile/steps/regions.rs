//! Regions given by hand, clips that list regions, and the pivots and boxes that a clip is given.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::{Compiler, place_of};
use crate::{
    Name,
    asset::{Clip, DEFAULT_FPS, Frame, Region, Sheet, Slice},
    compile::{
        document,
        reader::{At, Short},
    },
    import::Pivot,
    limits,
};

impl Compiler<'_> {
    /// `[regions]`, as a sheet for each image.
    pub(super) fn regions(&mut self) {
        let mut images: Vec<(Arc<Sheet>, Vec<Region>)> = Vec::new();
        for (name, given) in self.document.regions.iter() {
            let table = match given {
                &Short::Plain(rect) => &document::Region { rect, ..Default::default() },
                Short::Full(table) => table,
            };
            let mut region = Region::new(&name.value, table.rect);
            region.pivot = table.pivot.unwrap_or(region.pivot);
            let image = self.grid_pages(name.place, table.image.as_ref());
            let alone = |image: &Arc<Sheet>| image.with_regions(vec![region.clone()]);
            let Some(image) =
                image.filter(|it| self.report.accept(name.place, alone(it)).is_some())
            else {
                self.report.mark_broken(name);
                continue;
            };
            match images.iter_mut().find(|(known, _)| known.id() == image.id()) {
                Some((_, regions)) => regions.push(region),
                None => images.push((image, vec![region])),
            }
        }
        for (image, regions) in images {
            let sheet =
                self.report.accept(self.document.regions[0].0.place, image.with_regions(regions));
            self.program.sprites.regions.extend(sheet.map(Arc::new));
        }
    }

    /// A clip of named regions, which are all in the first sheet that has the first of them.
    pub(super) fn region_clip(&mut self, names: &At<Vec<At<String>>>) -> Option<Clip> {
        self.report.require(!names.is_empty(), names.place, "there must be at least one region");
        self.report.limit(names.place, names.len(), limits::FRAMES, "regions")?;
        let first = names.first()?;
        let sheets = self.program.named_sheets();
        let Some(sheet) = sheets.clone().find(|sheet| sheet.region_index(first).is_some()) else {
            let known = sheets.flat_map(|sheet| sheet.regions()).map(|region| &region.name);
            if !self.lacks_source {
                self.report.unknown(first.place, "region", first, known);
            }
            return None;
        };
        let find = |name: &At<String>| {
            let index = sheet.region_index(name);
            if index.is_none() {
                let known = sheet.regions().iter().map(|region| &region.name);
                self.report.unknown(name.place, "region of the same sheet", name, known);
            }
            index.map(|index| index as u32)
        };
        let indices: Vec<u32> = names.iter().map(find).collect::<Option<_>>()?;
        let file = self.art.sprites.iter().find(|file| Arc::ptr_eq(&file.sheet, sheet));
        if let Some(file) =
            file.filter(|file| indices.iter().all(|&it| (it as usize) < file.frames.len()))
        {
            return self.report.accept(names.place, file.clip_of(&indices));
        }
        let mut clip = Clip { sheet: Some(sheet.clone()), ..Clip::default() };
        clip.set_frames(
            indices.into_iter().map(|region| Frame { region, duration: 1 }).collect(),
            Vec::new(),
        );
        self.report.accept(names.place, clip.spread_frames(DEFAULT_FPS)).map(|()| clip)
    }

    /// Applies a table's `pivot`, `pivots` and `boxes`. The clip gets regions of its own for them.
    pub(super) fn mark_frames(&mut self, clip: &mut Clip, table: &document::Clip) -> Option<()> {
        let first_box = table.boxes.first().map(|first| first.name.place);
        let keys = [
            ("pivot", place_of(&table.pivot)),
            ("pivots", place_of(&table.pivots)),
            ("boxes", first_box),
        ];
        let place = keys.iter().find_map(|(_, place)| *place)?;
        let Some(sheet) = clip.sheet.clone() else {
            self.refuse(&keys, "applies only to a clip of frames");
            return None;
        };
        self.at_most_one(&keys[..2])?;
        let mut regions: Vec<_> =
            clip.frames.iter().map(|it| sheet.regions()[it.region as usize].clone()).collect();
        let parts = |it: &Region| 1 + it.slices.len() + it.split_layers.len() + table.boxes.len();
        self.count_instants(regions.iter().map(parts).sum(), place)?;
        self.add_boxes(clip, &mut regions, &table.boxes);
        clip.own_slices.extend(table.boxes.iter().map(|hitbox| Name::new(&hitbox.name)));
        clip.own_slices.sort_unstable();
        clip.own_slices.dedup();
        self.set_pivots(clip, &mut regions, table)?;

        let mut split = Vec::new();
        for Region { pivot, split_layers, .. } in &mut regions {
            for layer in split_layers {
                split.push(Region {
                    pivot: *pivot,
                    ..sheet.regions()[layer.region as usize].clone()
                });
                layer.region = (clip.frames.len() + split.len() - 1) as u32;
            }
        }
        regions.append(&mut split);
        clip.sheet = Some(Arc::new(self.report.accept(place, sheet.with_regions(regions))?));
        clip.frames.iter_mut().zip(0..).for_each(|(frame, index)| frame.region = index);
        Some(())
    }

    fn add_boxes(&mut self, clip: &Clip, regions: &mut [Region], boxes: &[document::Hitbox]) {
        let mut given = vec![BTreeMap::new(); regions.len()];
        for (index, hitbox) in boxes.iter().enumerate() {
            let slice = Slice::new(self.name(&hitbox.name), hitbox.rect.value);
            self.report.accept(hitbox.rect.place, slice.validate());
            let all = At { value: [0, regions.len() as u32 - 1], place: hitbox.name.place };
            let At { value: [first, last], place } = hitbox.frames.unwrap_or(all);
            self.report.require(first <= last, place, "the first frame is after the last");
            if self.report.accept(place, clip.check_frame(last)).is_some() {
                (first..=last).for_each(|frame| _ = given[frame as usize].insert(index, slice));
            }
        }
        for (region, given) in regions.iter_mut().zip(given) {
            let replaced: BTreeSet<_> = given.values().map(|slice| slice.name).collect();
            let kept = region.slices.iter().filter(|slice| !replaced.contains(&slice.name));
            let slices = kept.chain(given.values()).filter(|slice| !slice.rect.is_empty());
            region.slices = slices.copied().collect();
        }
    }

    fn set_pivots(
        &mut self,
        clip: &Clip,
        regions: &mut [Region],
        table: &document::Clip,
    ) -> Option<()> {
        if let Some(pivots) = &table.pivots {
            self.one_for_each_frame(clip, "pivots", pivots.len(), pivots.place)?;
            regions.iter_mut().zip(pivots.iter()).for_each(|(region, &pivot)| region.pivot = pivot);
        }
        match &table.pivot {
            None => {}
            Some(At { value: Pivot::Point(point), .. }) => {
                regions.iter_mut().for_each(|region| region.pivot = *point);
            }
            Some(At { value: Pivot::Slice(name), place }) => {
                let point = |region: &Region| region.slice(name.as_str().into()).map(Slice::point);
                let Some(mut pivot) = regions.iter().find_map(point) else {
                    let known = regions
                        .iter()
                        .flat_map(|it| it.slices.iter())
                        .map(|it| it.name.to_string());
                    self.report.unknown(*place, "slice", name, known);
                    return None;
                };
                for region in regions {
                    pivot = point(region).unwrap_or(pivot);
                    region.pivot = pivot;
                }
            }
        }
        Some(())
    }
}
