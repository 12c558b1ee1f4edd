//! `[clips]`: where each clip's frames or joints come from, and how fast its frames go.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    Compiler, place_of,
    sources::{Draft, Library, take_bytes},
};
use crate::{
    asset::{Clip, DEFAULT_FPS, Frame, Grid, Page, Playable, Region, Sheet},
    compile::{document, document::Time, reader::At, report::Place},
    import::path,
    limits,
    program::ClipId,
};

impl<'a> Compiler<'a> {
    /// Finishes the imported clips, in their order, and then those that the document defines.
    pub(super) fn clips(&mut self, imported: Library) {
        let written = &self.document.clips;
        let tables: BTreeMap<_, _> = written.iter().map(|entry| (&*entry.0, entry)).collect();
        self.check_skeletal_defaults();
        self.plan_matching(&imported);
        let no_table = document::Clip::default();
        for draft in &imported.drafts {
            match tables.get(&draft.name) {
                Some((name, table)) => self.add_clip(name, table, &imported),
                None => {
                    let name = At { value: draft.name.clone(), place: draft.place };
                    self.add_clip(&name, &no_table, &imported);
                }
            }
        }
        for (name, table) in written.iter().filter(|(name, _)| imported.get(name).is_none()) {
            if !self.directions.abstract_tables.contains(name.as_str()) {
                self.add_clip(name, table, &imported);
            }
        }
    }

    fn add_clip(&mut self, name: &At<String>, table: &document::Clip, imported: &Library) {
        if self.report.is_full() || self.used.decoded_bytes > limits::DECODED_BYTES {
            self.lacks_source = true;
            return;
        }
        match self.clip(name, table, imported) {
            Some(clip) => {
                self.clip_ids.insert(name.value.clone(), self.program.clips.len() as ClipId);
                self.windows.extend(&clip.timeline(false).windows);
                self.program.clips.push(clip);
            }
            None => self.report.mark_broken(name),
        }
    }

    fn clip(
        &mut self,
        name: &At<String>,
        table: &document::Clip,
        imported: &Library,
    ) -> Option<Arc<Playable>> {
        self.report.limit(name.place, self.program.clips.len() + 1, limits::CLIPS, "clips")?;
        let draft = self.draft(name, table, (imported, 0))?;
        let draft = self.trim_matched(name, draft);
        let mut draft = self.report.accept(name.place, draft)?;
        (draft.name, draft.place) = (name.value.clone(), name.place);
        if let (Some(from), Some(take)) = (&table.from, &draft.take) {
            let copied = self.count_bytes(take_bytes(take));
            self.report.accept(from.place, copied)?;
        }
        let clip = &mut draft.clip;
        clip.name = self.name(name);
        self.count_instants(clip.pass().count(), name.place)?;
        // What is written for all the facings of a motion holds wherever this one's table is silent.
        let shared = self.directions.shared_tables.get(&name.value).copied();
        let is_timed = |table: &document::Clip| {
            table.fps.is_some() || table.durations.is_some() || table.ticks.is_some()
        };
        self.time_frames(
            clip,
            shared.filter(|it| is_timed(it) && !is_timed(table)).unwrap_or(table),
        )?;
        clip.round_to_ticks(self.program.tick);
        let direction =
            table.direction.or(shared.and_then(|it| it.direction)).unwrap_or(clip.direction);
        let repeat = table.repeat.or(shared.and_then(|it| it.repeat));
        let repeat = repeat.unwrap_or(At { value: clip.repeat, place: name.place });
        self.report.accept(repeat.place, clip.set_direction(direction, repeat.value));
        let adopted = self.adopt_tracks(clip);
        self.report.accept(name.place, adopted);
        for table in shared.into_iter().chain([table]) {
            self.add_timed_parts(clip, table);
            self.mark_frames(clip, table);
        }
        clip.round_to_ticks(self.program.tick);
        let clip = self.finish_joints(draft, table)?;
        let playable = self.report.accept(name.place, Playable::new(clip))?;
        // A frame that nested tags repeat has its events at each showing.
        self.count_instants(playable.timeline(false).cues().len() / 2, name.place)?;
        Some(playable)
    }

    /// The clip before anything is added to it. `depth` counts the copies that wait for it.
    fn draft(
        &mut self,
        name: &At<String>,
        table: &document::Clip,
        (imported, depth): (&Library, usize),
    ) -> Option<Draft> {
        self.at_most_one(&[
            ("from", place_of(&table.from)),
            ("grid", place_of(&table.grid)),
            ("regions", place_of(&table.regions)),
            ("duration", place_of(&table.duration)),
            ("blank", place_of(&table.blank)),
        ])?;
        if table.grid.is_none() {
            self.refuse(&[("image", place_of(&table.image))], "applies only to a `grid`");
        }
        let mut draft = if let Some(grid) = &table.grid {
            Draft { clip: self.grid_clip(grid, table.image.as_ref())?, ..Draft::default() }
        } else if let Some(names) = &table.regions {
            Draft { clip: self.region_clip(names)?, ..Draft::default() }
        } else if let Some(blank) = table.blank.filter(|blank| blank.value) {
            Draft { clip: self.blank_clip(table, blank.place)?, ..Draft::default() }
        } else if let Some(seconds) = &table.duration {
            let is_new = imported.get(name).is_none();
            let message =
                "`duration` does not apply to an imported clip; use `cut`, `fps` or `durations`";
            self.report.require(is_new, seconds.place, message).then_some(())?;
            let duration = self.ticked("duration", seconds)?;
            Draft { clip: Clip { duration, ..Clip::default() }, ..Draft::default() }
        } else if let Some((from, copy)) = self.written_copy(table, imported) {
            let message = "these clips are copies of one another, or too many in a row";
            self.report.require(depth < limits::NESTING, from.place, message).then_some(())?;
            self.draft(from, copy, (imported, depth + 1))?
        } else {
            self.imported(name, table.from.as_ref(), imported)?
        };
        self.mirror(&mut draft, table, imported)?;
        let Some(cut) = &table.cut else { return Some(draft) };
        let Some(take) = &draft.take else {
            self.report.error(cut.place, "`cut` applies only to a clip of a model");
            return None;
        };
        let [from, to] =
            cut.map(|value| self.time_within(&draft.clip, &At { value, place: cut.place }));
        let (from, to) = (from?, to?);
        let cues = draft.cues.map(|cues| cues.between(from, to));
        let part = take.cut(from, to).and_then(|take| Draft::from_take(take, cues));
        let part = self.report.accept(cut.place, part)?;
        Some(Draft { whole: draft.take, is_capture: draft.is_capture, ..part })
    }

    /// The table that a mirrored clip is `from`, where that is itself a copy in the document.
    fn written_copy<'t>(
        &self,
        table: &'t document::Clip,
        imported: &Library,
    ) -> Option<(&'t At<String>, &'a document::Clip)> {
        let from = table
            .from
            .as_ref()
            .filter(|it| table.mirror.is_some() && imported.get(it).is_none())?;
        let (_, copy) = self.document.clips.iter().find(|(name, _)| name.value == from.value)?;
        copy.from.is_some().then_some((from, copy))
    }

    fn imported(
        &mut self,
        name: &At<String>,
        from: Option<&At<String>>,
        imported: &Library,
    ) -> Option<Draft> {
        let wanted = from.unwrap_or(name);
        let Some(draft) = imported.get(wanted) else {
            if self.lacks_source || self.report.is_broken_table(name.place) {
                return None;
            }
            if imported.drafts.is_empty() && from.is_none() {
                let message = "no source has this clip, so it needs a `grid` or a `duration`";
                self.report.error(name.place, message);
            } else {
                self.report.unknown(wanted.place, "clip", wanted, imported.indices.keys());
            }
            return None;
        };
        Some(draft.clone())
    }

    fn grid_clip(&mut self, grid: &At<Grid>, image: Option<&At<String>>) -> Option<Clip> {
        // Once the limit is passed, the regions are not worth making.
        self.count_instants(0, grid.place)?;
        let pages = self.grid_pages(grid.place, image)?;
        let sheet = grid.regions().and_then(|regions| pages.with_regions(regions));
        let sheet = Some(Arc::new(self.report.accept(grid.place, sheet)?));
        let mut clip = Clip { sheet, grid: Some(grid.value), ..Clip::default() };
        let frames = (0..grid.count).map(|region| Frame { region, duration: 1 });
        clip.set_frames(frames.collect(), Vec::new());
        Some(clip)
    }

    /// A clip of frames that have no picture.
    fn blank_clip(&mut self, table: &document::Clip, place: Place) -> Option<Clip> {
        let ticks = table.ticks.as_ref().map(|ticks| ticks.len());
        let count = ticks.or(table.durations.as_ref().map(|it| it.len())).unwrap_or(0);
        let message = "a blank clip needs `durations` or `ticks`";
        self.report.require(count > 0, place, message).then_some(())?;
        self.report.limit(place, count, limits::FRAMES, "frames")?;
        let sheet = self.grid_pages(place, None)?.with_regions(vec![Region::default()]);
        let sheet = Some(Arc::new(self.report.accept(place, sheet)?));
        let mut clip = Clip { sheet, ..Clip::default() };
        clip.set_frames(vec![Frame { region: 0, duration: 1 }; count], Vec::new());
        Some(clip)
    }

    /// The image that a grid lies on: the one named, the first PNG source, or the host's own.
    pub(super) fn grid_pages(
        &mut self,
        place: Place,
        image: Option<&At<String>>,
    ) -> Option<Arc<Sheet>> {
        let sheets = self.program.sprites.sources.iter();
        let is_image = |(path, sheet): &(&String, &Arc<Sheet>)| {
            sheet.pages().first().is_some_and(|page| page.path() == *path)
        };
        let images: Vec<_> = self.sprite_paths.iter().zip(sheets).filter(is_image).collect();
        if let Some(image) = image {
            let wanted = path::resolve(self.report.path(image.place), image);
            let wanted = self.report.accept(image.place, wanted)?;
            let found = images.iter().find(|(path, _)| **path == wanted);
            if found.is_none() && !self.lacks_source {
                let paths = images.iter().map(|(path, _)| path);
                self.report.unknown(image.place, "PNG source", &wanted, paths);
            }
            return found.map(|&(_, sheet)| sheet.clone());
        }
        if let Some(&(_, sheet)) = images.first() {
            return Some(sheet.clone());
        }
        if self.host_sheet.is_none() {
            let sheet = Sheet::new(vec![Page::without_pixels(0, 0)], Vec::new());
            self.host_sheet = self.report.accept(place, sheet).map(Arc::new);
        }
        self.host_sheet.clone()
    }

    fn time_frames(&mut self, clip: &mut Clip, table: &document::Clip) -> Option<()> {
        let keys = [
            ("fps", place_of(&table.fps)),
            ("durations", place_of(&table.durations)),
            ("ticks", place_of(&table.ticks)),
        ];
        if clip.frames.is_empty() {
            self.refuse(&keys, "applies only to a clip of frames; give the state a `speed`");
            return Some(());
        }
        self.at_most_one(&keys)?;
        let ticks = table.ticks.as_ref().map(|At { value: counts, place }| {
            let time = |it: &At<u32>| At { value: Time::Ticks(it.value.into()), place: it.place };
            At { value: counts.iter().map(time).collect(), place: *place }
        });
        if let Some(durations) = ticks.as_ref().or(table.durations.as_ref()) {
            self.one_for_each_frame(clip, "durations", durations.len(), durations.place)?;
            let mut frames = clip.frames.clone();
            for (frame, seconds) in frames.iter_mut().zip(durations.iter()) {
                frame.duration = self.seconds("durations", seconds)?;
                let shows = frame.duration > 0;
                self.report.require(shows, seconds.place, "a frame must last longer than 0 s");
            }
            clip.set_frames(frames, clip.sequence.clone());
            return self.report.accept(durations.place, clip.validate());
        }
        match table.fps.or(table.grid.map(|grid| At { value: DEFAULT_FPS, place: grid.place })) {
            Some(fps) => self.report.accept(fps.place, clip.spread_frames(fps.value)),
            None => Some(()),
        }
    }

    pub(super) fn one_for_each_frame(
        &mut self,
        clip: &Clip,
        what: &str,
        count: usize,
        place: Place,
    ) -> Option<()> {
        let (name, frames) = (clip.name, clip.frames.len());
        if count != frames {
            let message =
                format_args!("there are {count} {what}, but clip `{name}` has {frames} frames");
            self.report.incomplete(place, message);
        }
        (count == frames).then_some(())
    }

    pub(super) fn count_instants(&mut self, count: usize, place: Place) -> Option<()> {
        let was_within = self.used.instants <= limits::INSTANTS_PER_CONTROLLER;
        was_within.then_some(())?;
        self.used.instants += count;
        let most = limits::INSTANTS_PER_CONTROLLER;
        self.report.limit(place, self.used.instants, most, "frames and events in the clips")
    }

    pub(super) fn find_clip(&mut self, name: &At<String>) -> Option<ClipId> {
        let found = self.clip_ids.get(&name.value).copied();
        if found.is_none() && !self.lacks_source {
            self.report.unknown(name.place, "clip", name, self.clip_ids.keys());
        }
        found
    }
}
