//! Finds the facings in clips' names, however they are spelt.

use std::{collections::BTreeMap, ops::Range};

use crate::program::Facing;

/// A name of more words than this is not searched.
const MOST_WORDS: usize = 16;

/// The clips that are one motion in different facings.
#[derive(Clone, Debug, Default)]
pub(super) struct Variants {
    facings: [Option<String>; 8],
    /// The one whose name has no facing.
    bare: Option<String>,
    /// The first one's name with its facing taken out, as in `Walk` of `WalkDown`.
    spelling: Option<String>,
}

/// Variants, by the words of their name without the facing.
#[derive(Default)]
pub(super) struct Spellings(BTreeMap<Vec<String>, Variants>);

impl Spellings {
    /// `side` is the x of the way that a clip such as `hold_side` faces.
    pub fn new<'a>(names: impl Iterator<Item = &'a String>, side: i8) -> Self {
        let mut index = Self::default();
        for name in names {
            let words = words(name);
            let starts = 0..if words.len() <= MOST_WORDS { words.len() } else { 0 };
            for span in starts.flat_map(|start| [start..start + 1, start..start + 2]) {
                let Some(facing) = words.get(span.clone()).and_then(|it| facing_of(it, side))
                else {
                    continue;
                };
                let variants = index.0.entry([&words[..span.start], &words[span.end..]].concat());
                let variants = variants.or_default();
                variants.facings[facing as usize].get_or_insert_with(|| name.clone());
                variants.spelling.get_or_insert_with(|| without_words(name, span));
            }
            index.0.entry(words).or_default().bare.get_or_insert_with(|| name.clone());
        }
        index
    }

    /// The variants of `name`; or if it has none, the clips that are named only by a facing.
    pub fn find(&self, name: &str) -> Option<&Variants> {
        self.0.get(&words(name)).or_else(|| self.0.get(&Vec::new()))
    }
}

impl Spellings {
    /// The names that a host may play by facing, each as the art spells it and in snake case. One
    /// that is a clip's too has facings only if `shadows`.
    pub fn playable(&self, shadows: bool) -> impl Iterator<Item = (String, &Variants)> {
        let is_faced = move |(words, it): &(&Vec<String>, &Variants)| {
            !words.is_empty() && it.names().count() > 1 && (shadows || it.bare.is_none())
        };
        self.0.iter().filter(is_faced).flat_map(|(words, variants)| {
            let names = variants.bare.iter().chain(&variants.spelling).cloned();
            names.chain([words.join("_")]).map(move |name| (name, variants))
        })
    }
}

impl Variants {
    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.facings.iter().chain([&self.bare]).flatten()
    }

    /// The clip for a facing, and whether it is flipped: the exact one, its mirror image, the
    /// nearest cardinal, the bare name, or failing all these the nearest that there is.
    pub fn resolve(&self, facing: Facing, flips_bare: bool) -> Option<(&String, bool)> {
        let exact = |facing: Facing| self.facings[facing as usize].as_ref();
        let drawn = |facing: Facing| {
            let mirrored = || exact(facing.mirrored()).map(|name| (name, true));
            exact(facing).map(|name| (name, false)).or_else(mirrored)
        };
        let (mut nearest, vector) = (Facing::LEVEL_FIRST, facing.step().map(f64::from));
        nearest.sort_by(|a, b| (b.reach(vector) + 0.0).total_cmp(&(a.reach(vector) + 0.0)));
        let is_diagonal = !facing.step().contains(&0);
        let (close, far) = nearest.split_at(if is_diagonal { 3 } else { 1 });
        (close.iter().copied().find_map(drawn))
            .or(self.bare.as_ref().map(|name| (name, flips_bare)))
            .or_else(|| far.iter().copied().find_map(drawn))
    }
}

/// Where the words of a name are. They are parted by punctuation, or start with a capital.
fn word_places(name: &str) -> Vec<Range<usize>> {
    let (mut places, mut last) = (Vec::<Range<usize>>::new(), ' ');
    for (at, letter) in name.char_indices() {
        let is_capital = letter.is_uppercase() && (last.is_lowercase() || last.is_numeric());
        let end = at + letter.len_utf8();
        match places.last_mut() {
            _ if [' ', '_', '-', '.', '/', ':'].contains(&letter) => {}
            Some(word) if word.end == at && !is_capital => word.end = end,
            _ => places.push(at..end),
        }
        last = letter;
    }
    places
}

/// The words of a name in lower case.
fn words(name: &str) -> Vec<String> {
    let lower = |place: Range<usize>| name[place].chars().flat_map(char::to_lowercase).collect();
    word_places(name).into_iter().map(lower).collect()
}

/// A name without some of its words, and without what parted them from the rest.
fn without_words(name: &str, Range { start, end }: Range<usize>) -> String {
    let places = word_places(name);
    match (start.checked_sub(1), places.get(end)) {
        (Some(before), _) => [&name[..places[before].end], &name[places[end - 1].end..]].concat(),
        (None, next) => next.map_or("", |next| &name[next.start..]).to_owned(),
    }
}

/// The facing that one word or two spell, such as `left`, `ne`, `southwest` or `up side`.
fn facing_of(words: &[String], side: i8) -> Option<Facing> {
    let level = |word: &str| match word {
        "right" | "east" | "r" | "e" => Some(1),
        "left" | "west" | "l" | "w" => Some(-1),
        "side" => Some(side),
        _ => None,
    };
    let upright = |word: &str| match word {
        "down" | "south" | "front" | "d" | "s" => Some(1),
        "up" | "north" | "back" | "u" | "n" => Some(-1),
        _ => None,
    };
    let diagonal = |first: &str, last: &str| Some([level(last)?, upright(first)?]);
    let step = match words {
        [word] => (level(word).map(|x| [x, 0])).or(upright(word).map(|y| [0, y])).or_else(|| {
            let mut halves = (1..word.len().min(6)).filter_map(|at| word.split_at_checked(at));
            // Both halves are letters, or both are words: `use` is no facing.
            halves.find_map(|(a, b)| diagonal(a, b).filter(|_| (a.len() == 1) == (b.len() == 1)))
        }),
        [first, last] => diagonal(first, last).or_else(|| diagonal(last, first)),
        _ => None,
    }?;
    Facing::ALL.into_iter().find(|facing| facing.step() == step)
}
