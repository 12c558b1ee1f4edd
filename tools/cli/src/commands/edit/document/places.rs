//! Between key paths and places in the text, which the page counts in UTF-16.

use std::ops::Range;

use kineo::{
    Key,
    authoring::{Data, Keys, Node},
};
use serde::Serialize;

use super::Document;
use crate::commands::edit::change::Value;

#[derive(Serialize)]
pub struct Span {
    from: usize,
    to: usize,
}

impl Span {
    pub fn of(text: &str, bytes: Range<usize>) -> Self {
        let units = |end: usize| match text.get(..end).unwrap_or(text) {
            before if before.is_ascii() => before.len(),
            before => before.encode_utf16().count(),
        };
        Self { from: units(bytes.start), to: units(bytes.end) }
    }
}

impl Document {
    /// Where a key is written, or else the nearest above it that is.
    pub fn locate(&self, path: &[Key]) -> Option<Span> {
        let mut nearest = None;
        let state = self.state.lock();
        let inherited = Some(&state.build.trees.inherited);
        visit(state.build.nodes.as_ref()?, inherited, Walk::default(), &mut |keys, span| {
            if path.starts_with(keys) {
                nearest = Some(span);
            }
        });
        Some(Span::of(&state.text, nearest?))
    }

    /// The last key that starts at or before an offset, or after the indent that it is in.
    pub fn path_at(&self, units: usize) -> Vec<Key> {
        let state = self.state.lock();
        let mut counted = 0;
        let rest = state.text.trim_start_matches(|letter: char| {
            counted += letter.len_utf16();
            counted <= units
        });
        let offset = state.text.len() - rest.trim_start_matches([' ', '\t', '[']).len();
        let mut latest = (0, Vec::new());
        if let Some(nodes) = &state.build.nodes {
            visit(nodes, Some(&state.build.trees.inherited), Walk::default(), &mut |keys, span| {
                if (latest.0..=offset).contains(&span.start) {
                    latest = (span.start, keys.to_vec());
                }
            });
        }
        latest.1
    }
}

struct Walk {
    path: Vec<Key>,
    keys: Keys,
    /// How many inherited items come before the list's own.
    skipped: usize,
}

impl Default for Walk {
    fn default() -> Self {
        Self { path: Vec::new(), keys: Keys::Fixed, skipped: 0 }
    }
}

/// Reports all within a node, the outer first, by their paths once it is laid over its bases.
fn visit(
    node: &Node,
    inherited: Option<&Value>,
    walk: Walk,
    report: &mut dyn FnMut(&[Key], Range<usize>),
) {
    let below = |key: Key| [&walk.path[..], &[key]].concat();
    match &node.data {
        Data::List(items) => {
            for (index, item) in items.iter().enumerate() {
                let path = below((walk.skipped + index).into());
                report(&path, item.place.offset as usize..item.end);
                visit(item, None, Walk { path, keys: walk.keys, skipped: 0 }, report);
            }
        }
        Data::Table(entries) => {
            for entry in entries {
                let (path, key) = (below(entry.key[..].into()), &entry.key);
                report(&path, entry.place.offset as usize..entry.end.max(entry.value.end));
                let lower = inherited.and_then(|table| table.key(key));
                let skipped =
                    lower.filter(|_| walk.keys.adds_up(key)).map_or(0, |it| it.items().len());
                visit(
                    &entry.value,
                    lower,
                    Walk { path, keys: walk.keys.below(key), skipped },
                    report,
                );
            }
        }
        _ => {}
    }
}
