//! `toml_edit` gathers dotted keys by their first part, and spells a repeated key one way. This
//! keeps that from reaching the lines that an edit does not touch.

use std::collections::{BTreeMap, VecDeque};

use similar::{Algorithm, DiffOp};

/// Makes in the `original` the changes that lead from `before` to `after`, where `before` is the
/// original as it is rewritten. It gives nothing if the result would not mean what `after` does.
pub fn carry_over(original: &str, before: &str, after: &str) -> Option<String> {
    let [lines, old, new] =
        [original, before, after].map(|text| Vec::from_iter(text.split_inclusive('\n')));
    let homes = homes(&lines, &old)?;
    // For each line, and for the end: what is added above it, and what it becomes.
    let mut slots = Vec::from_iter(lines.iter().chain(&[""]).map(|&line| (String::new(), line)));
    for change in similar::capture_diff_slices(Algorithm::Myers, &old, &new) {
        if let DiffOp::Equal { .. } = change {
            continue;
        }
        let (gone, mut added) = (change.old_range(), new[change.new_range()].iter().copied());
        for index in gone.clone() {
            slots[homes[index]].1 = added.next().unwrap_or_default();
        }
        // Between lines that are neighbours in both, or else below all that came before.
        let below = match homes.get(gone.end.wrapping_sub(1)..gone.end + 1) {
            Some(&[above, below]) if above + 1 == below => below,
            _ => homes[..gone.end].iter().max().map_or(0, |above| above + 1),
        };
        slots[below].0.extend(added);
    }
    let text = String::from_iter(slots.iter().flat_map(|(added, line)| [added, *line]));
    (text.parse::<::toml::Table>().ok()? == after.parse().ok()?).then_some(text)
}

/// Where each rewritten line is among the original's.
fn homes(lines: &[&str], rewritten: &[&str]) -> Option<Vec<usize>> {
    let bare = |line: &str| line.replace([' ', '\t', '"', '\''], "");
    let mut places = BTreeMap::<_, VecDeque<_>>::new();
    for (index, line) in lines.iter().enumerate() {
        places.entry(bare(line)).or_default().push_back(index);
    }
    rewritten.iter().map(|line| places.get_mut(&bare(line))?.pop_front()).collect()
}
