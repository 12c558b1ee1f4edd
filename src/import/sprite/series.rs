//! Frames grouped by their names, which tools number in several ways: `run_01.png`, `run_01@2x.png`,
//! `0001_run.png`, `run_01_left.png`, and Adobe's `attack10000`.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use crate::asset::Region;

const SEPARATORS: [char; 9] = [' ', '_', '-', '.', '/', ':', '#', '(', '['];
/// The digits that Adobe Animate puts after a symbol's name.
const ADOBE_DIGITS: usize = 4;

/// The frames whose names differ only in their number.
pub(super) struct Series {
    /// The name without the number, which may leave nothing.
    pub name: String,
    /// Indices of the names, in the order of their numbers.
    pub frames: Vec<u32>,
    pub is_numbered: bool,
}

/// A name cut round one of its numbers.
#[derive(Clone, Copy)]
struct Cut<'a> {
    before: &'a str,
    digits: &'a str,
    after: &'a str,
}

impl<'a> Cut<'a> {
    fn at(name: &'a str, Range { start, end }: Range<usize>) -> Self {
        Self { before: &name[..start], digits: &name[start..end], after: &name[end..] }
    }

    fn first(name: &'a str) -> Option<Self> {
        let end = name.find(|it: char| !it.is_ascii_digit()).filter(|&end| end > 0)?;
        Some(Self::at(name, 0..end))
    }

    fn last(name: &'a str) -> Option<Self> {
        last_digits(name).map(|digits| Self::at(name, digits))
    }

    fn is_at_end(self) -> bool {
        self.after.trim_end_matches([')', ']']).is_empty()
    }

    fn pattern(self) -> (&'a str, &'a str) {
        (self.before, self.after)
    }

    fn name(self) -> String {
        let before = self.before.trim_end_matches(SEPARATORS);
        match before {
            _ if self.is_at_end() => before.to_owned(),
            "" => self.after.trim_start_matches(SEPARATORS).to_owned(),
            _ if self.before.ends_with('/') => {
                format!("{before}/{}", self.after.trim_start_matches(SEPARATORS))
            }
            _ => format!("{before}{}", self.after),
        }
    }
}

/// Where the last run of digits is.
pub(super) fn last_digits(name: &str) -> Option<Range<usize>> {
    let end = name.rfind(|it: char| it.is_ascii_digit())? + 1;
    Some(name[..end].trim_end_matches(|it: char| it.is_ascii_digit()).len()..end)
}

/// The series, in the order of their first frames.
pub(super) fn group(names: &[&str]) -> Vec<Series> {
    let whole = Vec::from_iter(names.iter().map(|name| Region::without_extension(name)));
    let (stems, scales): (Vec<_>, Vec<_>) = whole.iter().map(|name| without_scale(name)).unzip();
    let has_one_scale = scales.iter().all(|scale| *scale == scales[0]);
    let mut cuts = choose_cuts(&stems);
    part_symbols_from_numbers(&stems, &mut cuts);

    let mut found: BTreeMap<String, (Vec<(u64, u32)>, bool)> = BTreeMap::new();
    for (index, cut) in cuts.into_iter().enumerate() {
        let name = match cut {
            Some(cut) => cut.name() + if has_one_scale { "" } else { scales[index] },
            None => whole[index].trim_end_matches([')', ']']).trim_end_matches(SEPARATORS).into(),
        };
        let (frames, is_numbered) = found.entry(name).or_default();
        frames.push((cut.and_then(|it| it.digits.parse().ok()).unwrap_or(0), index as u32));
        *is_numbered |= cut.is_some();
    }
    let in_order = |(name, (mut frames, is_numbered)): (String, (Vec<(u64, u32)>, bool))| {
        frames.sort_unstable();
        Series { name, frames: frames.into_iter().map(|(_, index)| index).collect(), is_numbered }
    };
    let mut series = Vec::from_iter(found.into_iter().map(in_order));
    series.sort_by_cached_key(|series| series.frames.iter().min().copied());
    series
}

/// Parts a name from an ending such as `@2x` or `@0.5x`.
fn without_scale(name: &str) -> (&str, &str) {
    let is_scale = |&at: &usize| {
        name[at + 1..].strip_suffix(['x', 'X']).is_some_and(|it| it.parse::<f32>().is_ok())
    };
    name.split_at(name.rfind('@').filter(is_scale).unwrap_or(name.len()))
}

/// Which number of each name counts its frames. One at the end always does, unless the names show
/// that the first does. One elsewhere needs another name that differs only there.
fn choose_cuts<'a>(names: &[&'a str]) -> Vec<Option<Cut<'a>>> {
    let first = |name: &&'a str| {
        let start = name.rfind('/').map_or(0, |slash| slash + 1);
        Cut::first(&name[start..]).map(|cut| Cut::at(name, start..start + cut.digits.len()))
    };
    let firsts = Vec::from_iter(names.iter().map(first));
    let lasts = Vec::from_iter(names.iter().map(|name| Cut::last(name)));
    let (first_kin, last_kin) = (count_patterns(&firsts), count_patterns(&lasts));
    let has_kin = |cut: &Cut, kin: &BTreeMap<_, u32>| kin[&cut.pattern()] > 1;
    let leads = |first: &Cut, last: &Cut| {
        let is_word = last.before.ends_with(char::is_alphabetic);
        has_kin(first, &first_kin)
            && (!has_kin(last, &last_kin)
                || last.before == first.before
                || is_word && first.digits.len() > last.digits.len())
    };
    let pairs = || firsts.iter().zip(&lasts).filter_map(|(first, last)| first.zip(*last));
    let leading = pairs().filter(|(first, last)| leads(first, last));
    let widths = BTreeSet::from_iter(leading.map(|(first, _)| first.digits.len()));
    let choose = |(first, last): (&Option<Cut<'a>>, &Option<Cut<'a>>)| match (*first, (*last)?) {
        (Some(first), last) if leads(&first, &last) => Some(first),
        // A clip of one frame, among others whose numbers come first.
        (Some(first), last)
            if widths.contains(&first.digits.len()) && !has_kin(&last, &last_kin) =>
        {
            Some(first)
        }
        (_, last) if last.is_at_end() => Some(last),
        (_, last) => {
            let is_apart = last.before.ends_with(SEPARATORS) && last.after.starts_with(SEPARATORS);
            (is_apart && last.digits.len() > 1 && has_kin(&last, &last_kin)).then_some(last)
        }
    };
    firsts.iter().zip(&lasts).map(choose).collect()
}

fn count_patterns<'a>(cuts: &[Option<Cut<'a>>]) -> BTreeMap<(&'a str, &'a str), u32> {
    let mut counts = BTreeMap::new();
    cuts.iter().flatten().for_each(|cut| *counts.entry(cut.pattern()).or_default() += 1);
    counts
}

/// `attack10000` is frame 0 of `attack1`, unless there is a frame 9999 for it to follow.
fn part_symbols_from_numbers<'a>(names: &[&'a str], cuts: &mut [Option<Cut<'a>>]) {
    let (mut symbols, mut counters) = (BTreeSet::new(), BTreeSet::new());
    for cut in cuts.iter().flatten().filter(|cut| cut.digits.len() >= ADOBE_DIGITS) {
        let (own, frame) = cut.digits.split_at(cut.digits.len() - ADOBE_DIGITS);
        match frame {
            "0000" | "0001" if own.contains(|it| it != '0') => symbols.insert(cut.pattern()),
            "9999" => counters.insert(cut.pattern()),
            _ => false,
        };
    }
    for (name, cut) in names.iter().zip(cuts).filter_map(|(name, cut)| Some((name, cut.as_mut()?)))
    {
        let is_symbol = symbols.contains(&cut.pattern()) && !counters.contains(&cut.pattern());
        if is_symbol && cut.digits.len() > ADOBE_DIGITS && cut.after.is_empty() {
            *cut = Cut::at(name, name.len() - ADOBE_DIGITS..name.len());
        }
    }
}
