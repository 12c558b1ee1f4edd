//! Which sprite each tag, layer and slice is of. The export lists them sprite by sprite, and marks
//! no place where one sprite's end.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{Export, reading::Reading};
use crate::import::Tag;

/// Whether one sprite could have the two tags in this order: Aseprite keeps them sorted.
fn follows(tag: &Tag, before: &Tag) -> bool {
    (before.first, Reverse(before.last)) <= (tag.first, Reverse(tag.last))
}

pub(super) fn are_in_order(tags: &[Tag]) -> bool {
    tags.is_sorted_by(|before, tag| follows(tag, before))
}

/// The last frame of each sprite.
fn last_frames(reading: &Reading) -> Vec<u32> {
    let mut lasts = vec![0; reading.titles.len()];
    reading.places.iter().for_each(|it| lasts[it.sprite] = lasts[it.sprite].max(it.frame));
    lasts
}

/// Each tag's sprite, where its name or the order leaves no doubt, and it lies within the sprite.
pub(super) fn certain(tags: &[Tag], reading: &Reading) -> Option<Vec<Option<usize>>> {
    let lasts = last_frames(reading);
    let fits = |(tag, sprite): (&Tag, &usize)| lasts.get(*sprite).is_some_and(|&it| tag.last <= it);
    let titles =
        reading.titles.iter().map(|it| it.trim_end_matches(|it: char| !it.is_alphanumeric()));
    let titles = BTreeMap::from_iter(titles.zip(0..));
    let by_title = |tag: &Tag| {
        let edges = tag.name.rmatch_indices(|it: char| !it.is_alphanumeric());
        edges.take(16).find_map(|(at, _)| titles.get(&tag.name[..at]).copied())
    };
    let restarts = tags.windows(2).scan(0, |sprite, pair| {
        *sprite += usize::from(pair[1].first <= pair[0].first);
        Some(*sprite)
    });
    let by_order = Vec::from_iter(std::iter::once(0).chain(restarts).take(tags.len()));
    let owners = match tags.iter().map(by_title).collect::<Option<Vec<usize>>>() {
        _ if lasts.len() == 1 => vec![0; tags.len()],
        // The last frames of a sprite may have been empty, and left out.
        Some(owners)
            if titles.len() == lasts.len()
                && tags.iter().zip(&owners).all(|it| it.0.first <= lasts[*it.1]) =>
        {
            return Some(owners.into_iter().map(Some).collect());
        }
        _ => Some(by_order).filter(|owners| owners.last() == Some(&(lasts.len() - 1)))?,
    };
    tags.iter().zip(&owners).all(fits).then(|| owners.into_iter().map(Some).collect())
}

/// Gives each tag to the earliest sprite that could have it, and says whether no other could.
pub(super) fn guess(tags: &[Tag], reading: &Reading) -> Option<(Vec<Option<usize>>, bool)> {
    let lasts = last_frames(reading);
    let deal = |is_backwards: bool, reach: fn(&Tag) -> u32| {
        let turned =
            |index: usize, count: usize| if is_backwards { count - 1 - index } else { index };
        let (mut owners, mut step) = (vec![None; tags.len()], 0);
        for index in (0..tags.len()).map(|index| turned(index, tags.len())) {
            let later = if is_backwards { index + 1 } else { index };
            let starts_again =
                (1..tags.len()).contains(&later) && !follows(&tags[later], &tags[later - 1]);
            let has_room = |&step: &usize| reach(&tags[index]) <= lasts[turned(step, lasts.len())];
            step = (step + usize::from(starts_again)..lasts.len()).find(has_room)?;
            owners[index] = Some(turned(step, lasts.len()));
        }
        Some(owners)
    };
    let attempt = |reach: fn(&Tag) -> u32| {
        let earliest = deal(false, reach)?;
        let is_sure = deal(true, reach).as_ref() == Some(&earliest);
        Some((earliest, is_sure))
    };
    // The last frames of a sprite may have been empty, and left out.
    attempt(|tag| tag.last).or_else(|| attempt(|tag| tag.first).filter(|_| !are_in_order(tags)))
}

/// Gives a tag that no sample is named after to the sprite of the one before it, where it may be
/// within that.
pub(super) fn add_unnamed(tags: &[Tag], reading: &mut Reading) {
    let (owners, is_alone) = (&mut reading.tag_owners, reading.titles.len() == 1);
    for index in 0..tags.len() {
        let before = index.checked_sub(1).filter(|&before| follows(&tags[index], &tags[before]));
        owners[index] =
            owners[index].or(is_alone.then_some(0)).or(before.and_then(|it| owners[it]));
    }
}

/// The sprite of each of some names, where each sprite's start with the same one.
pub(super) fn by_first_name(names: &[&str], sprites: usize) -> Option<Vec<usize>> {
    let mut starts = 0;
    let owner = |name: &&str| {
        starts += usize::from(*name == names[0]);
        if sprites == 1 { 0 } else { starts - 1 }
    };
    let owners = Vec::from_iter(names.iter().map(owner));
    (sprites == 1 || names.is_empty() || starts == sprites).then_some(owners)
}

pub(super) fn of_layers(export: &Export, reading: &Reading) -> Vec<Option<usize>> {
    let (names, sprites) =
        (Vec::from_iter(export.layers.iter().map(|it| &*it.name)), reading.titles.len());
    // Each sprite has at least one.
    let one_each = (names.len() == sprites).then(|| Vec::from_iter(0..sprites));
    if let Some(owners) = one_each.or_else(|| by_first_name(&names, sprites)) {
        return owners.into_iter().map(Some).collect();
    }
    let mut shown = BTreeMap::new();
    for (sample, place) in reading.places.iter().enumerate() {
        let owner = shown.entry(reading.layer(sample)).or_insert(Some(place.sprite));
        *owner = owner.filter(|&owner| owner == place.sprite);
    }
    names.into_iter().map(|name| shown.get(&Some(name)).copied().flatten()).collect()
}
