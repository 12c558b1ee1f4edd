//! Spacing and comments between brackets, as items come, go and move.
//!
//! `toml_edit` keeps the comment after an item's comma with the next item. Here it goes with its own.

use toml_edit::{Array, Decor, RawString, Value};

use super::{Entry, style::WIDTH};

const INDENT: &str = "\n  ";

pub struct Line {
    /// From the end of the line before, or else from the comma. New items have none yet.
    before: Option<String>,
    value: Value,
    /// What follows its comma on the same line, if the line ends there.
    after: String,
}

fn text(raw: Option<&RawString>) -> Option<&str> {
    raw?.as_str()
}

/// A gap's part before its first line end, and the rest.
fn split(gap: &str) -> (String, String) {
    let (after, before) = gap.split_at(gap.find('\n').unwrap_or(0));
    (after.to_owned(), before.to_owned())
}

/// A gap without its comments.
fn spacing(gap: &str) -> String {
    gap[gap.rfind('\n').unwrap_or(0)..].to_owned()
}

pub fn change(array: &mut Array, change: impl FnOnce(&mut Vec<Line>)) {
    let (mut lines, mut opening, mut closing) = (Vec::<Line>::new(), String::new(), String::new());
    for (index, value) in array.iter().enumerate() {
        let usual = if index == 0 { "" } else { " " };
        let (after, before) = split(text(value.decor().prefix()).unwrap_or(usual));
        *lines.last_mut().map_or(&mut opening, |line| &mut line.after) = after;
        lines.push(Line { before: Some(before), value: value.clone(), after: String::new() });
    }
    if let Some(last) = lines.last_mut().filter(|_| !array.trailing_comma()) {
        closing += text(last.value.decor().suffix()).unwrap_or_default();
        last.value.decor_mut().set_suffix("");
    }
    let (after, closing) = split(&(closing + array.trailing().as_str().unwrap_or_default()));
    *lines.last_mut().map_or(&mut opening, |line| &mut line.after) = after;

    let gap = |index: usize| lines.get(index)?.before.as_deref().map(spacing);
    let first = gap(0).unwrap_or_else(|| if closing.contains('\n') { INDENT } else { "" }.into());
    let others = gap(1).unwrap_or_else(|| if first.contains('\n') { &first } else { " " }.into());
    change(&mut lines);

    let (mut after, has_comma) = (opening, array.trailing_comma());
    let close_line = |after: String, before: &str| match after.contains('#') {
        true if !before.contains('\n') => format!("{after}{INDENT}"),
        _ => after + before,
    };
    array.clear();
    for (index, mut line) in lines.into_iter().enumerate() {
        let own = line.before.filter(|before| before.contains('\n'));
        let before = own.as_ref().unwrap_or(if index == 0 { &first } else { &others });
        line.value.decor_mut().set_prefix(close_line(after, before));
        array.push_formatted(line.value);
        after = line.after;
    }
    let closing = close_line(after, &closing);
    array.set_trailing_comma(has_comma);
    array.set_trailing(if array.is_empty() && !closing.contains('#') { "" } else { &closing });
}

pub fn insert(array: &mut Array, index: usize, value: Value) {
    change(array, |lines| lines.insert(index, Line { before: None, value, after: String::new() }));
    spread_if_long(array);
}

/// Gives each item of a long list of tables a line of its own, unless it has several already.
pub fn spread_if_long(array: &mut Array) {
    if !array.iter().any(Value::is_inline_table) {
        return;
    }
    let mut bare = array.clone();
    bare.decor_mut().clear();
    let written = bare.to_string();
    if written.len() > WIDTH && !written.contains('\n') {
        array.iter_mut().for_each(|item| *item.decor_mut() = Decor::new(INDENT, ""));
        array.set_trailing_comma(true);
        array.set_trailing("\n");
    }
}

/// Changes an inline table's entries, and leaves the gaps inside its braces where they are.
pub fn change_inline(
    entries: &mut Vec<Entry>,
    change: impl FnOnce(&mut Vec<Entry>) -> Option<()>,
) -> Option<()> {
    let gap = |entry: Option<&Entry>| text(entry?.0.leaf_decor().prefix()).map(spacing);
    let first = gap(entries.first()).unwrap_or(" ".into());
    let others =
        gap(entries.get(1)).unwrap_or(if first.contains('\n') { &first } else { " " }.into());
    let closing = last_value(entries).and_then(|value| {
        let closing = value.decor().suffix().cloned();
        value.decor_mut().set_suffix("");
        closing
    });
    let changed = change(entries);
    for (index, (key, _)) in entries.iter_mut().enumerate() {
        if !text(key.leaf_decor().prefix()).is_some_and(|gap| gap.contains('\n')) {
            key.leaf_decor_mut().set_prefix(if index == 0 { &first } else { &others });
        }
    }
    if let Some(value) = last_value(entries) {
        value.decor_mut().set_suffix(closing.unwrap_or(" ".into()));
    }
    changed
}

fn last_value(entries: &mut [Entry]) -> Option<&mut Value> {
    let mut value = entries.last_mut()?.1.as_value_mut()?;
    while value.as_inline_table().is_some_and(|table| table.is_dotted()) {
        value = value.as_inline_table_mut()?.iter_mut().last()?.1;
    }
    Some(value)
}
