//! The order in which a tag plays the tags within it.

use std::{cmp::Reverse, ops::RangeInclusive};

use super::{Tag, clips::Room};
use crate::{Result, error::ensure, limits};

/// The frames of one pass over a tag, in which the tags within it play all of theirs.
#[derive(Clone, Default)]
pub(super) struct Pass {
    pub frames: Vec<u32>,
    /// How many of them the first frame, or the tag that the pass starts with, takes. A ping-pong
    /// shows those once where it turns.
    pub opening: u32,
}

/// Each tag's pass forwards and its pass backwards. Going backwards flips the direction of a tag
/// within, which is not always to play its frames in reverse order.
pub(super) fn passes(
    tags: &[Tag],
    span: impl Fn(&Tag) -> Option<(u32, u32)>,
    room: &mut Room,
) -> Result<Vec<[Pass; 2]>> {
    let spans = tags.iter().enumerate().filter_map(|(index, tag)| Some((span(tag)?, index)));
    let mut by_start: Vec<_> = spans.collect();
    by_start.sort_by_key(|&((first, last), index)| (first, Reverse(last), index));
    let mut shortest_first = by_start.clone();
    shortest_first.sort_by_key(|&((first, last), _)| last - first);

    let mut passes = vec![[Pass::default(), Pass::default()]; tags.len()];
    for ((first, last), index) in shortest_first {
        let (mut parts, mut next) = (Vec::new(), first);
        let later = &by_start[by_start.partition_point(|&((from, _), _)| from < first)..];
        for &((from, to), inner) in later.iter().take_while(|&&((from, _), _)| from <= last) {
            // Two tags on the same frames are two ways to play them, not one within the other.
            if from >= next && to <= last && (from, to) != (first, last) {
                parts.extend((next < from).then(|| Part::Frames(next..=from - 1)));
                parts.push(Part::Tag(&tags[inner], &passes[inner]));
                next = to + 1;
            }
        }
        parts.extend((next <= last).then_some(Part::Frames(next..=last)));
        let within = |error: crate::Error| error.within(format_args!("tag `{}`", tags[index].name));
        let forwards = play(parts.iter(), false).map_err(within)?;
        let backwards = play(parts.iter().rev(), true).map_err(within)?;
        room.take(forwards.frames.len().max(backwards.frames.len()))?;
        passes[index] = [forwards, backwards];
    }
    Ok(passes)
}

enum Part<'a> {
    Frames(RangeInclusive<u32>),
    Tag(&'a Tag, &'a [Pass; 2]),
}

fn play<'a>(parts: impl Iterator<Item = &'a Part<'a>>, is_backwards: bool) -> Result<Pass> {
    let mut pass = Pass::default();
    for part in parts {
        let (frames, is_first) = (&mut pass.frames, pass.opening == 0);
        let opening = match part {
            Part::Frames(range) => {
                match is_backwards {
                    true => frames.extend(range.clone().rev()),
                    false => frames.extend(range.clone()),
                }
                1
            }
            Part::Tag(tag, passes) => append_passes(tag, passes, is_backwards, frames)?,
        };
        pass.opening = if is_first { opening } else { pass.opening };
    }
    Ok(pass)
}

/// Appends all that a tag plays, and gives how much of that counts as one where a ping-pong turns.
fn append_passes(tag: &Tag, passes: &[Pass; 2], flip: bool, frames: &mut Vec<u32>) -> Result<u32> {
    let (start, bounces) = (frames.len(), tag.direction.bounces() && passes[0].frames.len() > 1);
    let count = if tag.repeat == 0 { 1 + u32::from(bounces) } else { tag.repeat };
    let pass = |number: u32| {
        &passes[usize::from(tag.direction.starts_backwards() ^ flip ^ (bounces && number % 2 == 1))]
    };
    for number in 0..count {
        let skipped = if bounces && number > 0 { pass(number).opening } else { 0 };
        frames.extend(&pass(number).frames[skipped as usize..]);
        let most = limits::FRAMES;
        ensure!(frames.len() <= most, LimitExceeded, "the tags within it play over {most} frames");
    }
    // A tag that plays its frames once in order only labels them.
    let is_label = count == 1 && !tag.direction.starts_backwards();
    Ok(if is_label { pass(0).opening } else { (frames.len() - start) as u32 })
}
