//! What a sample's name says of it.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use super::Export;
use crate::{asset::Region, import::sprite::series::last_digits};

/// Longer names, and names with more words, are not searched for tags and layers.
const LETTERS: usize = 256;
const EDGES: usize = 24;

#[derive(Clone, Default, PartialEq)]
pub(super) struct Label {
    /// What is left of the name, which tells one sprite from another.
    pub title: String,
    pub layer: Option<String>,
    pub tag: Option<String>,
    pub number: Option<u32>,
    /// Whether it has the default form, in which frames count from 0.
    pub is_default: bool,
}

/// Reads the default form: `{title} ({layer}) #{tag} {frame}.{extension}`, where any of the three in
/// the middle may be absent. Any other name is a title round its last number.
pub(super) fn plain(export: &Export) -> Vec<Label> {
    let layers = BTreeSet::from_iter(export.layers.iter().map(|layer| &*layer.name));
    let mut labels = Vec::new();
    for name in &export.names {
        let stem = Region::without_extension(name);
        let extension = name[stem.len()..].to_lowercase();
        let is_own = matches!(&*extension, ".ase" | ".aseprite")
            || export.is_aseprite && !extension.is_empty();
        let (mut rest, number) = match stem.rsplit_once(' ').map(|it| (it.0, frame(it.1))) {
            Some((rest, Some(number))) => (rest, Some(number)),
            _ => (stem, None),
        };
        let mut tag = None;
        let may_have_tag = !export.tags.is_empty() || is_own && !export.lists_tags;
        if let Some(at) = rest.rfind(") #").map(|at| at + 1).or(rest.find(" #"))
            && may_have_tag
        {
            (rest, tag) = (&rest[..at], Some(rest[at + 2..].to_owned()));
        }
        let is_layer = |inner: &str| layers.contains(inner) || is_own && layers.is_empty();
        let split = rest.strip_suffix(')').and_then(|open| {
            let mut cuts = open.match_indices(" (").map(|(at, _)| (&open[..at], &open[at + 2..]));
            cuts.find(|(_, inner)| is_layer(inner))
        });
        let (title, layer) = split.map_or((rest, None), |it| (it.0, Some(it.1.to_owned())));
        labels.push(match number.is_some() || layer.is_some() || tag.is_some() {
            true => {
                let (title, number) = (title.to_owned(), number.or(is_own.then_some(0)));
                Label { title, layer, tag, number, is_default: is_own }
            }
            false => numbered(stem),
        });
    }
    find_lone_frames(&mut labels, export);
    labels
}

/// The sample of a tag of one frame has no number, so `#run 2` may be all of the tag `run 2`. It is a
/// frame of `run` only where it goes on with that tag's other samples.
fn find_lone_frames(labels: &mut [Label], export: &Export) {
    let lone = export.tags.iter().filter(|tag| tag.first == tag.last);
    let lone = BTreeSet::from_iter(lone.map(|tag| &tag.name));
    for run in labels.chunk_by_mut(|a, b| (&a.title, &a.tag) == (&b.title, &b.tag)) {
        let mut is_over = run.iter().all(|label| label.number == run[0].number);
        let mut lasts = BTreeMap::new();
        for label in run {
            let Some((tag, number)) = label.tag.as_ref().zip(label.number) else { continue };
            let whole = format!("{tag} {number}");
            let restarts = lasts.insert(label.layer.clone(), number) >= Some(number);
            if lone.contains(&whole) && (is_over || restarts) {
                (label.tag, label.number, is_over) = (Some(whole), Some(0), true);
            }
        }
    }
}

/// Reads names of any form, by looking in them for the layers and, if `with_tags`, the tags.
pub(super) fn searched(export: &Export, with_tags: bool) -> Vec<Label> {
    let groups = BTreeSet::from_iter(export.layers.iter().filter_map(|it| it.group.as_deref()));
    let layers = export.layers.iter().map(|layer| &*layer.name);
    let layers = BTreeSet::from_iter(layers.filter(|name| !groups.contains(name)));
    let tags = BTreeSet::from_iter(export.tags.iter().filter(|_| with_tags).map(|tag| &*tag.name));
    let label = |name: &String| {
        let mut rest = Region::without_extension(name).to_owned();
        let mut take = |known: &BTreeSet<&str>| {
            let place = find(&rest, known)?;
            let found = rest[place.clone()].to_owned();
            rest.replace_range(place, " ");
            Some(found)
        };
        let (tag, layer, _) = (take(&tags), take(&layers), take(&groups));
        let mut label = Label { tag, layer, ..numbered(&rest) };
        label.title.retain(char::is_alphanumeric);
        label
    };
    export.names.iter().map(label).collect()
}

fn frame(digits: &str) -> Option<u32> {
    digits.parse::<u16>().ok().filter(|_| !digits.starts_with('+')).map(u32::from)
}

fn numbered(name: &str) -> Label {
    let found = last_digits(name).and_then(|digits| Some((frame(&name[digits.clone()])?, digits)));
    let Some((number, digits)) = found else {
        return Label { title: name.to_owned(), ..Label::default() };
    };
    let title = [&name[..digits.start], &name[digits.end..]].concat();
    Label { title, number: Some(number), ..Label::default() }
}

/// Where the last of the known names is, and of those that end together the longest.
fn find(name: &str, known: &BTreeSet<&str>) -> Option<Range<usize>> {
    if known.is_empty() || name.len() > LETTERS {
        return None;
    }
    let within_word = |at: usize| {
        name[..at].ends_with(char::is_alphabetic) && name[at..].starts_with(char::is_lowercase)
    };
    let edges = (0..=name.len()).rev().filter(|&at| name.is_char_boundary(at) && !within_word(at));
    let edges = Vec::from_iter(edges.take(EDGES));
    let has_digit = |text: &str| text.contains(|it: char| it.is_ascii_digit());
    let is_found = |&Range { start, end }: &Range<usize>| {
        let (own, others) = (&name[start..end], [&name[..start], &name[end..]]);
        // It must not take the frame's number for its own.
        known.contains(own)
            && own.contains(char::is_alphabetic)
            && (!own.ends_with(|it: char| it.is_ascii_digit())
                || others.into_iter().any(has_digit)
                || own.len() == name.trim().len())
    };
    let ending_at = |(index, &end): (usize, &usize)| {
        edges[index + 1..].iter().rev().map(|&start| start..end).find(is_found)
    };
    edges.iter().enumerate().find_map(ending_at)
}
