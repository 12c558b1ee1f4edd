//! What every format's reader gives, and the steps that finish it: slices, pivots and warnings.

use std::{collections::BTreeMap, sync::Arc};

use super::{Pivot, SliceTrack, SpriteFile, SpriteFrame, SpriteOptions, Tag, series, values};
use crate::{
    Name, Result, Value,
    asset::{Page, Region, Sheet, Slice},
    error::{ensure, unknown},
    import::path,
    limits,
};

#[derive(Default)]
pub(super) struct Draft {
    pub pages: Vec<Page>,
    /// One for each frame, then those of split layers.
    pub regions: Vec<Region>,
    pub frames: Vec<SpriteFrame>,
    pub tags: Vec<Tag>,
    pub animations: Vec<(String, Vec<u32>)>,
    /// Whether `animations` has all the frames, so that their names need not be looked at.
    pub is_grouped: bool,
    pub related: Vec<String>,
    pub layers: Vec<String>,
    pub slices: Vec<SliceTrack>,
    pub warnings: Vec<String>,
    pub event_bytes: usize,
}

impl Draft {
    /// Adds the events in a cel's text: `name` or `name: value`, parted by `;` or by lines.
    #[cfg_attr(not(any(feature = "aseprite", feature = "sheet")), allow(dead_code))]
    pub fn add_events(&mut self, frame: usize, text: &str) -> Result<()> {
        let most = limits::USER_DATA_BYTES;
        for entry in text.split([';', '\n']) {
            self.event_bytes += entry.len() + size_of::<(String, Value)>();
            ensure!(self.event_bytes <= most, LimitExceeded, "cel events take over {most} bytes");
            let (name, value) = entry.split_once([':', '=']).unwrap_or((entry, ""));
            let value = values::parse(value)?;
            if !name.trim().is_empty() {
                self.frames[frame].events.push((name.trim().to_owned(), value));
            }
        }
        Ok(())
    }

    pub fn finish(mut self, path: &str, options: &SpriteOptions) -> Result<SpriteFile> {
        self.place_slices()?;
        self.place_pivots(options.pivot.as_ref())?;
        self.check_tags();
        self.add_series(path::stem(path));
        let largest = |axis: usize| self.regions.iter().map(|region| region.canvas[axis]).max();
        Ok(SpriteFile {
            name: path::stem(path).to_owned(),
            width: largest(0).unwrap_or_default() as u32,
            height: largest(1).unwrap_or_default() as u32,
            sheet: Arc::new(Sheet::new(self.pages, self.regions)?),
            frames: self.frames,
            tags: self.tags,
            animations: self.animations,
            related: self.related,
            layers: self.layers,
            slices: self.slices,
            warnings: self.warnings.iter().map(|warning| format!("{path}: {warning}")).collect(),
        })
    }

    /// With no tag to play, makes an animation of each series of names.
    fn add_series(&mut self, own_name: &str) {
        let count = self.frames.len() as u32;
        if self.is_grouped || self.tags.iter().any(|tag| tag.first <= tag.last.min(count - 1)) {
            return;
        }
        let names = self.regions[..count as usize].iter().map(|region| &*region.name);
        let all = series::group(&Vec::from_iter(names));
        let is_aseprite = self.frames.iter().all(|frame| frame.duration_ms.is_some());
        if is_aseprite && all.len() == 1 {
            return self.animations.push((own_name.to_owned(), Vec::from_iter(0..count)));
        }
        for series::Series { name, frames, .. } in all {
            self.animations.push((if name.is_empty() { own_name.into() } else { name }, frames));
        }
    }

    /// Gives each frame's region its slices. Frames between two keys share one list.
    fn place_slices(&mut self) -> Result<()> {
        let mut changes: BTreeMap<usize, Vec<(usize, Slice)>> = BTreeMap::new();
        for (index, track) in self.slices.iter().enumerate() {
            let (name, text) = (Name::intern(&track.name)?, &track.user_data.text);
            let text = if text.is_empty() { Name::NONE } else { Name::intern(text)? };
            let packed_value = track.user_data.value()?.packed()?;
            for key in &track.keys {
                let slice = Slice {
                    name,
                    rect: key.rect,
                    pivot: key.pivot,
                    center: key.center,
                    text,
                    packed_value,
                };
                slice.validate().map_err(|error| error.within(format_args!("slice {name:?}")))?;
                changes.entry(key.frame as usize).or_default().push((index, slice));
            }
        }
        let (mut current, mut shared) = (BTreeMap::new(), Arc::<[Slice]>::default());
        let (mut total, most) = (0, limits::FRAME_ITEMS);
        for (frame, region) in self.regions[..self.frames.len()].iter_mut().enumerate() {
            if let Some(keys) = changes.remove(&frame) {
                current.extend(keys);
                total += current.len();
                ensure!(total <= most, LimitExceeded, "the frames have over {most} slices in all");
                shared = current.values().filter(|slice| !slice.rect.is_empty()).copied().collect();
            }
            region.slices = shared.clone();
        }
        Ok(())
    }

    fn place_pivots(&mut self, asked: Option<&Pivot>) -> Result<()> {
        let names = || self.slices.iter().map(|track| track.name.as_str());
        let slice = match asked {
            Some(Pivot::Point(_)) => None,
            Some(Pivot::Slice(name)) => {
                let found = names().find(|known| known == name);
                Some(found.ok_or_else(|| unknown("slice", name, names()))?)
            }
            None => self.pivot_slice(),
        };
        let (slice, mut pivot) = (slice.map(Name::new), None);
        if let Some(&Pivot::Point(point)) = asked {
            pivot = Some(point);
        }
        for frame in 0..self.frames.len() {
            // While the slice is hidden its last point holds, so that the sprite does not jump.
            let marked = slice.and_then(|name| self.regions[frame].slice(name));
            pivot = marked.map(Slice::point).or(pivot);
            let Some(pivot) = pivot else { continue };
            self.regions[frame].pivot = pivot;
            for layer in self.regions[frame].split_layers.clone() {
                self.regions[layer.region as usize].pivot = pivot;
            }
        }
        Ok(())
    }

    fn pivot_slice(&self) -> Option<&str> {
        let is_named = |track: &&SliceTrack| {
            let word = track.name.rsplit(':').next().unwrap_or_default();
            ["pivot", "origin"].iter().any(|known| word.eq_ignore_ascii_case(known))
        };
        let has_pivot = |track: &&SliceTrack| {
            track.keys.iter().any(|key| key.pivot.is_some() && key.center.is_none())
        };
        let found = self.slices.iter().find(is_named).or(self.slices.iter().find(has_pivot));
        found.map(|track| track.name.as_str())
    }

    fn check_tags(&mut self) {
        let last = self.frames.len() as u32 - 1;
        for (Tag { name, first: from, last: to, .. }, clip) in
            self.tags.iter().zip(clip_names(&self.tags))
        {
            if from > to || *from > last {
                self.warnings.push(format!("tag `{name}`, from {from} to {to}, has no frames"));
            } else if *to > last {
                self.warnings.push(format!("tag `{name}` ends at frame {to}; the last is {last}"));
            }
            if name.is_empty() {
                self.warnings.push(format!("the tag at frame {from} has no name; it is `{clip}`"));
            } else if clip != *name {
                let tag = format!("the one that starts at frame {from}");
                self.warnings.push(format!("tags share the name `{name}`; {tag} is clip `{clip}`"));
            }
        }
    }
}

/// The name of each tag's clip. The second tag called `run` becomes `run#2`, and the first with
/// no name `#1`.
pub(super) fn clip_names(tags: &[Tag]) -> Vec<String> {
    let mut uses: BTreeMap<&str, u32> = tags.iter().map(|tag| (tag.name.as_str(), 0)).collect();
    let mut names = Vec::new();
    for Tag { name, .. } in tags {
        let mut number = uses[name.as_str()] + 1;
        while (number > 1 || name.is_empty())
            && uses.contains_key(format!("{name}#{number}").as_str())
        {
            number += 1;
        }
        uses.insert(name, number);
        let is_kept = number == 1 && !name.is_empty();
        names.push(if is_kept { name.clone() } else { format!("{name}#{number}") });
    }
    names
}
