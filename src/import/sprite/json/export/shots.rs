//! The frames that the samples make up, with a blank one for each that a tag has lost.

use std::collections::{BTreeMap, BTreeSet};

use super::{Export, reading::Reading};
use crate::{Result, error::ensure, import::Tag, limits};

/// One frame of the result.
#[derive(Default)]
pub(super) struct Shot {
    pub sprite: usize,
    /// Its frame in that sprite, as slices and cels count them.
    pub source: u32,
    /// Its pictures, from the back.
    pub samples: Vec<usize>,
    /// The tag that they are named after. Another tag's copies of them are passed over.
    tag: Option<usize>,
}

pub(super) struct Shots {
    /// Sprite by sprite, each in order.
    pub list: Vec<Shot>,
    /// Those that were exported, counting the frames of `list`.
    pub tags: Vec<Tag>,
    /// The frames on which those start.
    pub starts: BTreeSet<u32>,
    pub sprites: usize,
}

type Frames = BTreeMap<(usize, u32), Shot>;

impl Shots {
    pub fn new(export: &Export, reading: &Reading, warnings: &mut Vec<String>) -> Result<Self> {
        let mut frames = Frames::new();
        for (sample, place) in reading.places.iter().enumerate() {
            let (sprite, source, tag) = (place.sprite, place.source, place.tag);
            let fresh = Shot { sprite, source, samples: Vec::new(), tag };
            let shot = frames.entry((sprite, place.frame)).or_insert(fresh);
            shot.samples.extend((shot.tag == tag).then_some(sample));
        }
        let shown = frames.len();
        add_blanks(&mut frames, export, reading)?;
        let advice = "turn off Ignore Empty";
        if frames.len() > shown {
            let fault =
                "empty frames were left out, so each is taken to last as long as the one before";
            warnings.push(format!("{fault}; {advice}"));
        }

        let (keys, list): (Vec<_>, Vec<_>) = frames.into_iter().unzip();
        let (mut tags, mut is_cut) = (Vec::new(), false);
        let is_as_listed = keys.last() == Some(&(0, list.len() as u32 - 1));
        for (tag, &owner) in export.tags.iter().zip(&reading.tag_owners) {
            let Some(sprite) = owner else { continue };
            let first = keys.partition_point(|&key| key < (sprite, tag.first));
            let end = keys.partition_point(|&key| key <= (sprite, tag.last));
            let is_whole = end > first && (end - first - 1) as u32 == tag.last - tag.first;
            // Where only some tags were exported, the others are still listed.
            if !is_whole && !reading.named_tags.is_empty() {
                continue;
            }
            is_cut |= !is_whole && tag.first <= tag.last;
            if !is_whole && is_as_listed {
                // The checks that every file gets say what is wrong with it.
                tags.push(tag.clone());
            } else if end > first {
                tags.push(Tag { first: first as u32, last: end as u32 - 1, ..tag.clone() });
            }
        }
        if is_cut && export.is_aseprite {
            warnings.push(format!("tags reach past the frames; {advice}, and export All frames"));
        }
        let starts = tags.iter().map(|tag| tag.first).collect();
        Ok(Self { list, tags, starts, sprites: reading.titles.len() })
    }

    /// The first frame that is of this sprite and not before `source`, or else where it would be.
    pub fn at(&self, sprite: usize, source: u32) -> usize {
        self.list.partition_point(|shot| (shot.sprite, shot.source) < (sprite, source))
    }

    pub fn find(&self, sprite: usize, source: u32) -> Option<usize> {
        let is_there = |shot: &Shot| (shot.sprite, shot.source) == (sprite, source);
        Some(self.at(sprite, source)).filter(|&at| self.list.get(at).is_some_and(is_there))
    }
}

/// Fills the tags, or with none the sprites, once a gap shows that empty frames were left out.
fn add_blanks(frames: &mut Frames, export: &Export, reading: &Reading) -> Result<()> {
    let mut spans: BTreeMap<usize, (u32, u32, u32)> = BTreeMap::new();
    for &(sprite, frame) in frames.keys() {
        let (_, last, count) = spans.entry(sprite).or_insert((frame, frame, 0));
        (*last, *count) = (frame, *count + 1);
    }
    let has_gaps = spans.values().any(|&(_, last, count)| count <= last);
    let is_filled = |&(index, _): &(usize, &Tag)| match reading.named_tags.is_empty() {
        true => has_gaps,
        false => reading.named_tags.contains(&index),
    };
    let tags = export.tags.iter().enumerate().filter(is_filled);
    let ranges =
        tags.filter_map(|(index, it)| Some((reading.tag_owners[index]?, it.first, it.last)));
    let mut ranges = Vec::from_iter(ranges);
    if export.tags.is_empty() && reading.labels.iter().all(|label| label.is_default) {
        ranges.extend(spans.iter().map(|(&sprite, &(first, last, _))| (sprite, first, last)));
    }
    ranges.sort_unstable();
    let (mut done, most) = ((0, 0), limits::FRAMES);
    for (sprite, first, last) in ranges {
        let first = if done.0 == sprite { first.max(done.1) } else { first };
        for source in first..=last {
            frames.entry((sprite, source)).or_insert(Shot { sprite, source, ..Shot::default() });
            ensure!(frames.len() <= most, LimitExceeded, "the tags have over {most} frames");
            done = (sprite, source + 1);
        }
    }
    Ok(())
}
