//! Clips from a sprite file's tags, animations and frame names.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use super::{SpriteFile, Tag, draft::clip_names};
use crate::{
    Flicks, Name, Result,
    asset::{Clip, DEFAULT_FPS, Frame, Region},
    error::ensure,
    limits, time,
};

impl SpriteFile {
    /// The file's clips, with its cels' events: one for each tag. A file with no tags has one for
    /// each animation and for each series of names, such as `run_01.png` and `run_02.png`; an
    /// Aseprite file with none is a single clip.
    pub fn clips(&self) -> Result<Vec<Clip>> {
        let mut room = Room(limits::FRAME_ITEMS);
        let mut clips = Vec::new();
        let (sequences, placed) = (self.sequences(&mut room)?, self.placed_slices());
        for ((tag, name), sequence) in self.tags.iter().zip(clip_names(&self.tags)).zip(sequences) {
            let Some((first, last)) = self.span(tag) else { continue };
            let frames: Vec<u32> = (first..=last).collect();
            let in_order = sequence == frames;
            let sequence = sequence.iter().filter(|_| !in_order).map(|frame| frame - first);
            let mut clip = self.clip(&name, &frames, sequence.collect(), &mut room)?;
            clip.set_direction(tag.direction, tag.repeat)?;
            let own = placed.range((first, Name::NONE)..(last + 1, Name::NONE));
            room.take(own.clone().count())?;
            clip.own_slices = Vec::from_iter(own.map(|&(_, name)| name).collect::<BTreeSet<_>>());
            clips.push(clip);
        }
        let series = if clips.is_empty() { self.series() } else { Vec::new() };
        let mut taken: BTreeSet<_> = self.tags.iter().map(|tag| &tag.name).collect();
        taken.retain(|_| !clips.is_empty());
        for (name, frames) in self.animations.iter().chain(&series) {
            if !frames.is_empty() && taken.insert(name) {
                clips.push(self.clip(name, frames, Vec::new(), &mut room)?);
            }
        }
        Ok(clips)
    }

    /// Each frame on which the artist has put a slice. Aseprite starts every slice on frame 0, so a
    /// key there counts only if the next one hides the slice.
    fn placed_slices(&self) -> BTreeSet<(u32, Name)> {
        let mut placed = BTreeSet::new();
        for track in &self.slices {
            let (name, ends) =
                (Name::new(&track.name), track.keys.get(1).is_some_and(|it| it.rect.is_empty()));
            let shown =
                track.keys.iter().filter(|key| !key.rect.is_empty() && (key.frame > 0 || ends));
            placed.extend(shown.map(|key| (key.frame, name)));
        }
        placed
    }

    /// A clip of any of the file's frames, with their durations and events.
    pub(crate) fn clip_of(&self, frames: &[u32]) -> Result<Clip> {
        self.clip(&self.name, frames, Vec::new(), &mut Room(limits::FRAME_ITEMS))
    }

    fn clip(
        &self,
        name: &str,
        frames: &[u32],
        sequence: Vec<u32>,
        room: &mut Room,
    ) -> Result<Clip> {
        let mut build = |sequence| {
            let (count, most) = (frames.len(), limits::FRAMES);
            ensure!(count <= most, LimitExceeded, "it has {count} frames; the limit is {most}");
            let known = frames.iter().all(|&frame| (frame as usize) < self.frames.len());
            ensure!(known, NotFound, "the file has only {} frames", self.frames.len());
            let sources = || frames.iter().map(|&frame| &self.frames[frame as usize]);
            room.take(count + sources().map(|source| source.events.len()).sum::<usize>())?;
            let untimed = time::from_seconds(1.0 / DEFAULT_FPS);
            let timed = |ms: u32| Flicks::from(ms.max(1)) * time::MILLISECOND;
            let mut clip = Clip::new(name, 0.0)?;
            clip.sheet = Some(self.sheet.clone());
            if name != self.name || !self.tags.is_empty() {
                clip.tag = clip.name;
            }
            let frames = sources().map(|source| Frame {
                region: source.region,
                duration: source.duration_ms.map_or(untimed, timed),
            });
            clip.set_frames(frames.collect(), sequence);
            for (source, index) in sources().zip(0..) {
                for (event, value) in &source.events {
                    clip.add_frame_event(event, *value, index)?;
                }
            }
            clip.validate().map(|()| clip)
        };
        build(sequence).map_err(|error| error.within(format_args!("clip `{name}`")))
    }

    /// The first and last of a tag's frames that exist.
    fn span(&self, tag: &Tag) -> Option<(u32, u32)> {
        let last = tag.last.min((self.frames.len() as u32).checked_sub(1)?);
        (tag.first <= last).then_some((tag.first, last))
    }

    /// For each tag, the frames of one forward pass, in which the tags within it play all of theirs.
    fn sequences(&self, room: &mut Room) -> Result<Vec<Vec<u32>>> {
        let spans =
            self.tags.iter().enumerate().filter_map(|(at, tag)| Some((self.span(tag)?, at)));
        let mut by_start: Vec<_> = spans.collect();
        by_start.sort_by_key(|&((first, last), index)| (first, Reverse(last), index));
        let mut shortest_first = by_start.clone();
        shortest_first.sort_by_key(|&((first, last), _)| last - first);

        let mut sequences = vec![Vec::new(); self.tags.len()];
        for ((first, last), index) in shortest_first {
            let (mut sequence, mut next) = (Vec::new(), first);
            let later = &by_start[by_start.partition_point(|&((from, _), _)| from < first)..];
            for &((from, to), inner) in later.iter().take_while(|&&((from, _), _)| from <= last) {
                // Two tags on the same frames are two ways to play them, not one within the other.
                if from >= next && to <= last && (from, to) != (first, last) {
                    sequence.extend(next..from);
                    let played = append_passes(&self.tags[inner], &sequences[inner], &mut sequence);
                    let outer = &self.tags[index].name;
                    played.map_err(|error| error.within(format_args!("tag `{outer}`")))?;
                    next = to + 1;
                }
            }
            sequence.extend(next..=last);
            room.take(sequence.len())?;
            sequences[index] = sequence;
        }
        Ok(sequences)
    }

    /// The frames by what their names have before the number, each series in its numbers' order.
    fn series(&self) -> Vec<(String, Vec<u32>)> {
        let mut found: BTreeMap<&str, Vec<(u64, u32)>> = BTreeMap::new();
        for (region, index) in self.sheet.regions().iter().zip(0..self.frames.len() as u32) {
            let name = Region::without_extension(&region.name).trim_end_matches([')', ']']);
            let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
            let number = name[stem.len()..].parse().unwrap_or_default();
            let stem = stem.trim_end_matches([' ', '_', '-', '.', '/', ':', '#', '(', '[']);
            let stem = if stem.is_empty() { &self.name } else { stem };
            found.entry(stem).or_default().push((number, index));
        }
        let is_aseprite = self.frames.iter().all(|frame| frame.duration_ms.is_some());
        if is_aseprite && found.len() == 1 {
            return vec![(self.name.clone(), (0..self.frames.len() as u32).collect())];
        }
        let in_order = |(name, mut frames): (&str, Vec<(u64, u32)>)| {
            frames.sort_unstable();
            (name.to_owned(), frames.into_iter().map(|(_, index)| index).collect::<Vec<_>>())
        };
        let mut series: Vec<_> = found.into_iter().map(in_order).collect();
        series.sort_by_key(|(_, frames)| frames.iter().min().copied());
        series
    }
}

/// Appends all the passes of a tag whose forward pass is `forward`.
fn append_passes(tag: &Tag, forward: &[u32], sequence: &mut Vec<u32>) -> Result<()> {
    let bounces = tag.direction.bounces() && forward.len() > 1;
    let passes = if tag.repeat == 0 { 1 + u32::from(bounces) } else { tag.repeat };
    for pass in 0..passes {
        // A ping-pong shows the frame on which it turns once.
        let skipped = usize::from(bounces && pass > 0);
        if tag.direction.starts_backwards() != (bounces && pass % 2 == 1) {
            sequence.extend(forward.iter().rev().skip(skipped));
        } else {
            sequence.extend(&forward[skipped..]);
        }
        let most = limits::FRAMES;
        ensure!(
            sequence.len() <= most,
            LimitExceeded,
            "the tags within it play over {most} frames"
        );
    }
    Ok(())
}

/// How many more frames and events a file's clips may have.
struct Room(usize);

impl Room {
    fn take(&mut self, count: usize) -> Result<()> {
        let most = limits::FRAME_ITEMS;
        ensure!(
            count <= self.0,
            LimitExceeded,
            "the clips have over {most} frames and events in all"
        );
        self.0 -= count;
        Ok(())
    }
}
