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
        report::Place,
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

    /// Applies a table's `pivot`, `pivots`, `boxes` and `motion`. The clip gets regions of its own for them.
    pub(super) fn mark_frames(&mut self, clip: &mut Clip, table: &document::Clip) -> Option<()> {
        let first_box = table.boxes.first().map(|first| first.name.place);
        let keys = [
            ("pivot", place_of(&table.pivot)),
            ("pivots", place_of(&table.pivots)),
            ("boxes", first_box),
            ("motion", place_of(&table.motion)),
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
        if let Some(motion) = &table.motion {
            clip.motion = self.steps(clip, &mut regions, motion)?;
            clip.set_frames(clip.frames.clone(), clip.sequence.clone());
        }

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
            let value = self.data(hitbox.value.as_ref()).unwrap_or_default();
            let packed_value =
                self.report.accept(hitbox.name.place, value.packed()).unwrap_or_default();
            let slice =
                Slice { packed_value, ..Slice::new(self.name(&hitbox.name), hitbox.rect.value) };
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
                let path = self.path_of(regions, name, *place)?;
                regions.iter_mut().zip(path).for_each(|(region, point)| region.pivot = point);
            }
        }
        Some(())
    }

    /// A slice's point on each frame. While the slice is hidden, its last point holds.
    fn path_of(&mut self, regions: &[Region], name: &str, place: Place) -> Option<Vec<[f32; 2]>> {
        let point = |region: &Region| region.slice(name.into()).map(Slice::point);
        let Some(mut last) = regions.iter().find_map(point) else {
            let known =
                regions.iter().flat_map(|it| it.slices.iter()).map(|it| it.name.to_string());
            self.report.unknown(place, "slice", name, known);
            return None;
        };
        let held = |region| {
            last = point(region).unwrap_or(last);
            last
        };
        Some(regions.iter().map(held).collect())
    }

    /// The pixels moved over each frame. Those of a slice are taken out of the picture.
    fn steps(
        &mut self,
        clip: &Clip,
        regions: &mut [Region],
        motion: &At<document::Motion>,
    ) -> Option<Vec<[f32; 2]>> {
        let name = match &motion.value {
            document::Motion::Slice(name) => name,
            document::Motion::Steps(steps) => {
                self.one_for_each_frame(clip, "steps", steps.len(), motion.place)?;
                let most = limits::COORDINATE as f32;
                let is_near = steps.as_flattened().iter().all(|pixels| pixels.abs() <= most);
                let message = format_args!("a step is at most {most} pixels");
                return self.report.require(is_near, motion.place, message).then(|| steps.clone());
            }
        };
        let (path, first) = (self.path_of(regions, name, motion.place)?, regions[0].pivot);
        for (region, point) in regions.iter_mut().zip(&path) {
            region.pivot = [0, 1].map(|axis| first[axis] + point[axis] - path[0][axis]);
        }
        let steps = path.windows(2).map(|two| [0, 1].map(|axis| two[1][axis] - two[0][axis]));
        Some(steps.chain([[0.0; 2]]).collect())
    }
}
