//! Clips from a sprite file's tags, animations and frame names.

use std::collections::BTreeSet;

use super::{SpriteFile, Tag, draft::clip_names, nesting};
use crate::{
    Flicks, Name, Result,
    asset::{Clip, DEFAULT_FPS, Frame, WayBack},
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
        let passes = nesting::passes(&self.tags, |tag| self.span(tag), &mut room)?;
        let placed = self.placed_slices();
        for ((tag, name), passes) in self.tags.iter().zip(clip_names(&self.tags)).zip(passes) {
            let Some((first, last)) = self.span(tag) else { continue };
            let frames: Vec<u32> = (first..=last).collect();
            let [forwards, backwards] = passes;
            let openings = [forwards.opening, backwards.opening];
            let is_mirrored =
                openings == [1, 1] && forwards.frames.iter().rev().eq(&backwards.frames);
            let in_order = is_mirrored && forwards.frames == frames;
            let own = |pass: Vec<u32>| Vec::from_iter(pass.into_iter().map(|frame| frame - first));
            let sequence = if in_order { Vec::new() } else { own(forwards.frames) };
            let mut clip = self.clip(&name, &frames, sequence, &mut room)?;
            if !is_mirrored {
                clip.way_back = Some(WayBack { sequence: own(backwards.frames), openings });
            }
            clip.set_direction(tag.direction, tag.repeat)?;
            let own = placed.range((first, Name::NONE)..(last + 1, Name::NONE));
            room.take(own.clone().count())?;
            clip.own_slices = Vec::from_iter(own.map(|&(_, name)| name).collect::<BTreeSet<_>>());
            clips.push(clip);
        }
        let mut taken: BTreeSet<_> = self.tags.iter().map(|tag| &tag.name).collect();
        taken.retain(|_| !clips.is_empty());
        for (name, frames) in &self.animations {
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
}

/// How many more frames and events a file's clips may have.
pub(super) struct Room(usize);

impl Room {
    pub fn take(&mut self, count: usize) -> Result<()> {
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
