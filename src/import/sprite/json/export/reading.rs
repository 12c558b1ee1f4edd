//! Which frame of which sprite each sample shows.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::{
    Export,
    labels::{self, Label},
    owners,
};
use crate::import::Tag;

const NAMES_ADVICE: &str =
    "leave Item Filename at its default, or put {title}, {layer}, {tag} and {frame} in it";

/// One way to make sense of the samples' names.
#[derive(Default)]
pub(super) struct Reading {
    /// One for each sample, or none where the names say nothing.
    pub labels: Vec<Label>,
    pub places: Vec<Place>,
    pub titles: Vec<String>,
    /// The sprite of each tag, unless the tag was not exported.
    pub tag_owners: Vec<Option<usize>>,
    /// The tags that samples are named after.
    pub named_tags: BTreeSet<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub sprite: usize,
    /// Its frame as the tags count them.
    pub frame: u32,
    /// Its frame as the slices and cels count them, which differs where Aseprite moved the tags.
    pub source: u32,
    pub tag: Option<usize>,
}

/// Tries the readings from the plainest, and warns where it has to guess.
pub(super) fn choose(export: &mut Export, warnings: &mut Vec<String>) -> Reading {
    let mut give_up = |export: &Export, warning: &str| {
        warnings.extend((!export.tags.is_empty()).then(|| warning.to_owned()));
        Reading::as_listed(export)
    };
    let mut labels = labels::plain(export);
    let needs_order = labels.iter().any(|label| label.layer.is_none() || label.tag.is_some());
    if needs_order && looks_sorted_as_text(&export.names) {
        let advice = "tags count frames in the order listed, so export the sheet again";
        return give_up(export, &format!("the frames seem to have been sorted by name; {advice}"));
    }
    let is_repeat = |pair: &[Label]| pair[0] == pair[1] && pair[0].layer.is_none();
    if labels.windows(2).any(|pair| is_repeat(pair) && pair[0].is_default) {
        return give_up(export, "frames have several pictures; set Source to Sprite, not its grid");
    }
    if !export.lists_tags {
        export.tags = tags_of(&labels);
    }
    if labels.iter().any(|label| label.tag.is_some()) {
        if let Some(reading) = Reading::by_tags(labels.clone(), export) {
            return reading;
        }
        // The `#` is a part of the sprite's own name.
        labels.iter_mut().for_each(|it| it.title.extend(it.tag.take()));
    }

    let (has_layers, is_default) =
        (labels.iter().any(|it| it.layer.is_some()), labels.iter().all(|it| it.is_default));
    let plain = Reading::by_sprites(labels, export);
    let is_plain = has_layers || plain.titles.len() == 1 || !export.tags.is_empty();
    if let Some(tag_owners) = owners::certain(&export.tags, &plain).filter(|_| is_plain) {
        return Reading { tag_owners, ..plain };
    }
    if let Some(reading) = Reading::of_any_form(&plain, export) {
        return reading;
    }
    let guess = owners::guess(&export.tags, &plain);
    let is_one_list = owners::are_in_order(&export.tags);
    match guess {
        _ if plain.titles.len() == 1 => {
            Reading { tag_owners: vec![Some(0); export.tags.len()], ..plain }
        }
        Some((tag_owners, is_sure)) if is_default || has_layers || !is_one_list => {
            let advice = "give `--tagname-format {title}_{tag}`, or export each to its own sheet";
            let warning = format!("it does not say which sprite each tag is of; {advice}");
            warnings.extend((!is_sure).then_some(warning));
            Reading { tag_owners, ..plain }
        }
        _ if is_one_list && !has_layers && counts_the_list(export) => Reading::as_listed(export),
        _ => give_up(export, &format!("the frames' names do not match the tags; {NAMES_ADVICE}")),
    }
}

/// Whether the tags could count the samples themselves.
fn counts_the_list(export: &Export) -> bool {
    export.tags.iter().all(|tag| (tag.last as usize) < export.names.len())
}

/// Whether the names go `a 1`, `a 10`, `a 2`, as after a tool has sorted an object's keys.
fn looks_sorted_as_text(names: &[String]) -> bool {
    let letters = |name: &String| name.replace(|it: char| it.is_ascii_digit(), "");
    let falls = |it: &[String]| it[0].len() > it[1].len() && letters(&it[0]) == letters(&it[1]);
    names.is_sorted() && names.windows(2).any(falls)
}

/// The tags that were split but not listed, laid end to end.
fn tags_of(labels: &[Label]) -> Vec<Tag> {
    let (mut tags, mut ends) = (Vec::new(), BTreeMap::new());
    for run in labels.chunk_by(|a, b| (&a.title, &a.tag) == (&b.title, &b.tag)) {
        let Some(name) = run[0].tag.clone() else { continue };
        let end: &mut u32 = ends.entry(&run[0].title).or_default();
        let last = end.saturating_add(run.iter().filter_map(|it| it.number).max().unwrap_or(0));
        tags.push(Tag { name, first: *end, last, ..Tag::default() });
        *end = last.saturating_add(1);
    }
    tags.truncate(crate::limits::TAGS);
    tags
}

/// The samples so far of one layer of one sprite or tag.
#[derive(Default)]
struct Run {
    last: Option<u32>,
    count: u32,
    /// How many times its numbers have started again.
    turn: usize,
}

impl Run {
    fn restarts_at(&self, label: &Label) -> bool {
        label.number.is_some() && label.number <= self.last
    }

    /// Takes a sample, and gives its number and its place in the run.
    fn add(&mut self, label: &Label) -> (u32, u32) {
        if self.restarts_at(label) {
            (self.count, self.turn) = (0, self.turn + 1);
        }
        (self.last, self.count) = (label.number, self.count + 1);
        (label.number.unwrap_or(self.count - 1), self.count - 1)
    }
}

impl Reading {
    /// Each sample is the next frame.
    pub fn as_listed(export: &Export) -> Self {
        let place = |frame| Place { sprite: 0, frame, source: frame, tag: None };
        Self {
            places: (0..export.names.len() as u32).map(place).collect(),
            titles: vec![String::new()],
            tag_owners: vec![Some(0); export.tags.len()],
            ..Self::default()
        }
    }

    pub fn layer(&self, sample: usize) -> Option<&str> {
        self.labels.get(sample)?.layer.as_deref()
    }

    /// The names have an Item Filename of the user's own.
    fn of_any_form(plain: &Self, export: &Export) -> Option<Self> {
        let with_layers = |mut labels: Vec<Label>| {
            let layers = BTreeSet::from_iter(labels.iter().map(|label| &label.layer));
            let is_split = layers.len() > 1 && !layers.contains(&None);
            labels.iter_mut().filter(|_| !is_split).for_each(|label| label.layer = None);
            (labels, is_split)
        };
        let (labels, _) = with_layers(labels::searched(export, true));
        let has_tags = labels.iter().any(|label| label.tag.is_some());
        if let Some(reading) = has_tags.then(|| Self::by_tags(labels, export)).flatten()
            // A sheet is of one sprite if its tags are, whatever else is in the names.
            && (reading.titles.len() == 1 || !owners::are_in_order(&export.tags))
        {
            return Some(reading);
        }
        let (mut labels, is_split) = with_layers(labels::searched(export, false));
        if !is_split {
            // With no {layer} in the names, each layer has the same ones.
            let drawn = Vec::from_iter(export.layers.iter().filter(|it| it.blend_mode.is_some()));
            let titles = BTreeSet::from_iter(&plain.titles);
            (titles.len() == 1 && drawn.len() == plain.titles.len()).then_some(())?;
            labels.clone_from(&plain.labels);
            for (label, place) in labels.iter_mut().zip(&plain.places) {
                label.layer = Some(drawn[place.sprite].name.clone());
            }
        }
        let reading = Self::by_sprites(labels, export);
        Some(Self { tag_owners: owners::certain(&export.tags, &reading)?, ..reading })
    }

    /// The numbers count each sprite's frames.
    fn by_sprites(labels: Vec<Label>, export: &Export) -> Self {
        let (mut runs, mut sprites) = (BTreeMap::<_, Run>::new(), BTreeMap::new());
        let (mut titles, mut counted) = (Vec::new(), Vec::new());
        for label in &labels {
            let run = runs.entry((&label.title, &label.layer)).or_default();
            let (number, place) = run.add(label);
            // Two layers may share a name, and so may two sprites.
            let turn = if label.layer.is_some() { 0 } else { run.turn };
            let sprite = *sprites.entry((&label.title, turn)).or_insert(titles.len());
            titles.extend((sprite == titles.len()).then(|| label.title.clone()));
            counted.push((sprite, number, place));
        }
        let numbers = || counted.iter().map(|it| it.1);
        let (least, most) = (numbers().min().unwrap_or(0), numbers().max().unwrap_or(0));
        let tagged = export.tags.iter().map(|tag| tag.last).max();
        let is_default = labels.iter().all(|label| label.is_default);
        // `{frame1}` counts from 1, but so does a sprite whose empty first frame was left out.
        // The tags most often end where the frames do.
        let mut bases = [0, least, least.min(u32::from(!is_default))].into_iter();
        let is_offset =
            tagged.is_none_or(|it| it <= most - least) && (!is_default || most == least);
        let base = bases.find(|base| tagged == Some(most - base));
        let base = base.unwrap_or(if is_offset { least } else { 0 });
        let has_moved_tags = !export.counts_all_frames
            && labels.iter().all(|label| label.layer.is_none())
            && tagged <= counted.iter().map(|it| it.2).max();
        let place = |&(sprite, number, place): &(usize, u32, u32)| match has_moved_tags {
            true => {
                let source = if export.is_aseprite && is_default { number } else { place };
                Place { sprite, frame: place, source, tag: None }
            }
            false => Place { sprite, frame: number - base, source: number - base, tag: None },
        };
        Self { places: counted.iter().map(place).collect(), titles, labels, ..Self::default() }
    }

    /// The samples are named after tags, and the numbers count each tag's frames or the sprite's.
    fn by_tags(labels: Vec<Label>, export: &Export) -> Option<Self> {
        let mut unclaimed: BTreeMap<&str, VecDeque<usize>> = BTreeMap::new();
        for (index, tag) in export.tags.iter().enumerate() {
            unclaimed.entry(&tag.name).or_default().push_back(index);
        }
        let (mut reading, mut sprites) = (Self::default(), BTreeMap::new());
        reading.tag_owners = vec![None; export.tags.len()];
        let (mut open, mut counted) = (BTreeMap::new(), Vec::new());
        for label in &labels {
            let sprite = *sprites.entry(&label.title).or_insert(reading.titles.len());
            reading.titles.extend((sprite == reading.titles.len()).then(|| label.title.clone()));
            let Some(name) = &label.tag else {
                counted.push((sprite, None, label.number?, label.number?));
                continue;
            };
            let (tag, runs): &mut (Option<usize>, BTreeMap<_, Run>) =
                open.entry((sprite, name)).or_default();
            let restarts = runs.get(&label.layer).is_some_and(|run| run.restarts_at(label));
            if tag.is_none() || restarts {
                // `--tagname-format` may have put the title before the name in the list.
                let titled =
                    ["_", "-", " ", "/", ".", ""].map(|it| [&label.title, it, name].concat());
                let mut spellings = std::iter::once(name).chain(&titled);
                match spellings.find_map(|name| unclaimed.get_mut(&**name)?.pop_front()) {
                    Some(next) => (*tag, *runs) = (Some(next), BTreeMap::new()),
                    None => _ = tag.and(label.layer.as_ref())?,
                }
            }
            let (number, place) = runs.entry(&label.layer).or_default().add(label);
            reading.tag_owners[(*tag)?] = Some(sprite);
            reading.named_tags.insert((*tag)?);
            counted.push((sprite, *tag, number, place));
        }
        let has_moved_tags = export.is_aseprite
            && export.lists_tags
            && !export.counts_all_frames
            && labels.iter().all(|label| label.layer.is_none());
        let attempt = |(base, is_within): (u32, bool)| {
            let place = |&(sprite, tag, number, place): &(usize, Option<usize>, u32, u32)| {
                let frame = number.checked_sub(base)?;
                let Some(&Tag { first, last, .. }) = tag.map(|tag| &export.tags[tag]) else {
                    return Some(Place { sprite, frame, source: frame, tag });
                };
                let within = if has_moved_tags { place } else { frame };
                let frame = if is_within { first.checked_add(within)? } else { frame };
                (first..=last).contains(&frame).then_some(Place {
                    sprite,
                    frame,
                    source: frame,
                    tag,
                })
            };
            counted.iter().map(place).collect::<Option<Vec<_>>>()
        };
        let ways = [(0, true), (0, false), (1, true), (1, false)];
        reading.places = ways.into_iter().find_map(attempt)?;
        owners::add_unnamed(&export.tags, &mut reading);
        Some(Self { labels, ..reading })
    }
}
