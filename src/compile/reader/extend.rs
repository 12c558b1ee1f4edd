//! `extend`: one document laid over another.

use std::collections::BTreeMap;

use super::{
    tree::{self, Data, Entry, Node},
    without,
};
use crate::{
    compile::report::Report,
    import::{Files, path},
    limits,
};

/// Keys that stand in for each other. One of them in the upper document removes the others below.
const ALTERNATIVES: [&[&str]; 10] = [
    &["clip", "blend", "pick", "match", "states"],
    &["grid", "from", "duration", "regions", "blank"],
    &["fps", "durations", "ticks"],
    &["speed", "duration"],
    &["pivot", "pivots"],
    &["keys", "frames"],
    &["two_bone", "chain", "look_at"],
    &["joints", "roots"],
    &["cone", "hinge"],
    &["end", "end_joint"],
];

/// Tables whose keys are the user's own names, and so mean nothing here.
const BY_NAME: [&str; 17] = [
    "parameters",
    "properties",
    "clips",
    "states",
    "layers",
    "mask",
    "regions",
    "equipment",
    "sprite_layers",
    "ik",
    "legs",
    "limits",
    "twist",
    "shares",
    "copy",
    "springs",
    "colliders",
];

/// What the keys of a table are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Keys {
    /// The document's own, as at the top level.
    Fixed,
    /// The user's names for things.
    Names,
    /// The editor's, here and all the way down.
    Free,
}

impl Keys {
    /// Those of the table that is under one of these.
    pub fn below(self, key: &str) -> Self {
        match self {
            Self::Fixed if key == "editor" => Self::Free,
            Self::Fixed if BY_NAME.contains(&key) => Self::Names,
            Self::Fixed | Self::Names => Self::Fixed,
            Self::Free => Self::Free,
        }
    }

    /// Whether the upper document's list is added to the lower's.
    pub fn adds_up(self, key: &str) -> bool {
        self == Self::Fixed && matches!(key, "transitions" | "effects")
    }

    /// Whether the upper document's value replaces the lower's even if both are tables.
    pub fn is_whole(self, key: &str) -> bool {
        self == Self::Fixed && key == "source"
    }
}

/// Lays `root` over the chain of documents that it extends. Also gives the nearest `name` among them.
pub(super) fn resolve(
    path: &str,
    root: Node,
    files: &dyn Files,
    report: &mut Report,
) -> Option<(Node, Option<String>)> {
    let bases = bases(path, &root, files, report)?;
    let name = [&root].into_iter().chain(&bases).find_map(|it| match &value_of(it, "name")?.data {
        Data::Text(name) => Some(name.clone()),
        _ => None,
    });
    let Some(mut whole) = inherited(bases, &root, report) else { return Some((root, name)) };
    overlay(&mut whole, root, Keys::Fixed);
    Some((whole, name))
}

/// The documents that `root` extends, the nearest first.
pub(super) fn bases(
    path: &str,
    root: &Node,
    files: &dyn Files,
    report: &mut Report,
) -> Option<Vec<Node>> {
    let (mut paths, mut chain) = (vec![path::normalize(path)], Vec::new());
    while let Some(Node { place, data: Data::Text(reference), .. }) =
        value_of(chain.last().unwrap_or(root), "extend")
    {
        let place = *place;
        let base = report.accept(place, path::resolve(paths.last()?, reference))?;
        if paths.contains(&base) {
            report
                .error(place, format_args!("a cycle: {} extends {base}", paths.join(" extends ")));
            return None;
        }
        report.limit(
            place,
            paths.len() + 1,
            limits::NESTING,
            "documents that extend each other",
        )?;
        let parsed = files.load(&base).and_then(|bytes| tree::parse(&base, &bytes, report));
        chain.push(report.accept(place, parsed)??);
        paths.push(base);
    }
    Some(chain)
}

/// What `root` gets from its bases, if it has any.
pub(super) fn inherited(bases: Vec<Node>, root: &Node, report: &mut Report) -> Option<Node> {
    let mut whole = Node::new(root.place, Data::Null);
    for mut base in bases.into_iter().rev() {
        without::leave_out(&mut whole, &base, report);
        without::withhold(&mut base);
        overlay(&mut whole, base, Keys::Fixed);
    }
    without::leave_out(&mut whole, root, report);
    // Saves know a controller by its name, so two that share a base must not share that.
    let Data::Table(entries) = &mut whole.data else { return None };
    entries.retain(|entry| entry.key != "name");
    Some(whole)
}

pub(super) fn value_of<'a>(document: &'a Node, key: &str) -> Option<&'a Node> {
    let Data::Table(entries) = &document.data else { return None };
    entries.iter().find(|entry| entry.key == key).map(|entry| &entry.value)
}

/// Tables merge key by key, transitions and effects add up, and anything else is replaced.
#[doc(hidden)]
pub fn overlay(lower: &mut Node, upper: Node, keys: Keys) {
    let (Data::Table(below), Data::Table(_)) = (&mut lower.data, &upper.data) else {
        *lower = upper;
        return;
    };
    let Data::Table(mut above) = upper.data else { return };
    above.retain(|entry| !matches!(entry.value.data, Data::Null));
    for group in ALTERNATIVES.iter().filter(|_| keys == Keys::Fixed) {
        let given = |key: &str| above.iter().any(|entry| entry.key == key);
        if group.iter().any(|key| given(key)) {
            below.retain(|entry| !group.contains(&&*entry.key) || given(&entry.key));
        }
    }
    let positions: BTreeMap<_, _> = below.iter().map(|entry| entry.key.clone()).zip(0..).collect();
    for entry in above {
        match positions.get(&entry.key) {
            Some(&position) => overlay_entry(&mut below[position], entry, keys),
            None => below.push(entry),
        }
    }
}

fn overlay_entry(lower: &mut Entry, mut upper: Entry, keys: Keys) {
    match (&mut lower.value.data, &mut upper.value.data) {
        (Data::List(below), Data::List(above)) if keys.adds_up(&upper.key) => below.append(above),
        _ if keys.is_whole(&upper.key) => *lower = upper,
        _ => overlay(&mut lower.value, upper.value, keys.below(&upper.key)),
    }
}
