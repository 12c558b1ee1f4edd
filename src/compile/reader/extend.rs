//! `extend`: one document laid over another.

use std::collections::BTreeMap;

use super::tree::{self, Data, Entry, Node};
use crate::{
    compile::report::Report,
    import::{Files, path},
    limits,
};

/// Keys that stand in for each other. One of them in the upper document removes the others below.
const ALTERNATIVES: [&[&str]; 6] = [
    &["clip", "blend", "pick", "states"],
    &["grid", "from", "duration", "regions"],
    &["fps", "durations"],
    &["pivot", "pivots"],
    &["keys", "frames"],
    &["two_bone", "look_at"],
];

/// Tables whose keys are the user's own names, and so mean nothing here.
const BY_NAME: [&str; 11] = [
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
];

/// Lays `root` over the chain of documents that it extends. Also gives the nearest `name` among them.
pub(super) fn resolve(
    path: &str,
    root: Node,
    files: &dyn Files,
    report: &mut Report,
) -> Option<(Node, Option<String>)> {
    let (mut paths, mut chain) = (vec![path::normalize(path)], vec![root]);
    while let Some(Node { place, data: Data::Text(reference), .. }) =
        value_of(chain.last()?, "extend")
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
            chain.len() + 1,
            limits::NESTING,
            "documents that extend each other",
        )?;
        let parsed = files.load(&base).and_then(|bytes| tree::parse(&base, &bytes, report));
        chain.push(report.accept(place, parsed)??);
        paths.push(base);
    }
    let name = chain.iter().find_map(|document| match &value_of(document, "name")?.data {
        Data::Text(name) => Some(name.clone()),
        _ => None,
    });
    let whole = chain.into_iter().rev().reduce(|mut lower, upper| {
        // Saves know a controller by its name, so two that share a base must not share that.
        if let Data::Table(entries) = &mut lower.data {
            entries.retain(|entry| entry.key != "name");
        }
        overlay(&mut lower, upper, false);
        lower
    });
    Some((whole?, name))
}

fn value_of<'a>(document: &'a Node, key: &str) -> Option<&'a Node> {
    let Data::Table(entries) = &document.data else { return None };
    entries.iter().find(|entry| entry.key == key).map(|entry| &entry.value)
}

/// Tables merge key by key, transitions and effects add up, and anything else is replaced.
fn overlay(lower: &mut Node, upper: Node, holds_names: bool) {
    let (Data::Table(below), Data::Table(_)) = (&mut lower.data, &upper.data) else {
        *lower = upper;
        return;
    };
    let Data::Table(mut above) = upper.data else { return };
    above.retain(|entry| !matches!(entry.value.data, Data::Null));
    for group in ALTERNATIVES.iter().filter(|_| !holds_names) {
        let given = |key: &str| above.iter().any(|entry| entry.key == key);
        if group.iter().any(|key| given(key)) {
            below.retain(|entry| !group.contains(&&*entry.key) || given(&entry.key));
        }
    }
    let positions: BTreeMap<_, _> = below.iter().map(|entry| entry.key.clone()).zip(0..).collect();
    for entry in above {
        match positions.get(&entry.key) {
            Some(&position) => overlay_entry(&mut below[position], entry, holds_names),
            None => below.push(entry),
        }
    }
}

fn overlay_entry(lower: &mut Entry, mut upper: Entry, is_name: bool) {
    match (if is_name { "" } else { &*upper.key }, &mut lower.value.data, &mut upper.value.data) {
        ("transitions" | "effects", Data::List(below), Data::List(above)) => below.append(above),
        ("source", ..) => *lower = upper,
        (key, ..) => {
            let holds_names = BY_NAME.contains(&key);
            overlay(&mut lower.value, upper.value, holds_names);
        }
    }
}
