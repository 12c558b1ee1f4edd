//! `without`: taking states out of what a document extends, with all that names them.

use std::collections::BTreeSet;

use super::{
    extend::value_of,
    tree::{Data, Entry, Node},
};
use crate::{compile::report::Report, limits};

type Names = BTreeSet<String>;

/// Takes out of `lower` the states that `upper` does without.
pub(super) fn leave_out(lower: &mut Node, upper: &Node, report: &mut Report) {
    let mut gone = leave_out_of_layer(Some(&mut *lower), upper, report);
    let layers = entries(value_of(upper, "layers")).iter().take(limits::LAYERS);
    for Entry { key, value, .. } in layers {
        let layer = value_mut(lower, "layers").and_then(|layers| value_mut(layers, key));
        gone.extend(leave_out_of_layer(layer, value, report));
    }
    if gone.is_empty() {
        return;
    }
    // An effect names the states of every layer.
    let mut staying = Names::new();
    let layers = entries(value_of(lower, "layers")).iter().map(|layer| &layer.value);
    layers.chain([&*lower]).for_each(|layer| list_states(layer, &mut staying));
    gone.retain(|name| !staying.contains(name));
    retain_items(lower, "effects", |effect| keeps_some(effect, "state", &gone));
}

/// Gives the names of the states that have gone, with those that they held.
fn leave_out_of_layer(lower: Option<&mut Node>, upper: &Node, report: &mut Report) -> Names {
    let (mut known, mut chosen, mut gone) = (Names::new(), Names::new(), Names::new());
    let Some(Node { data: Data::List(names), .. }) = value_of(upper, "without") else {
        return gone;
    };
    lower.iter().for_each(|lower| list_states(lower, &mut known));
    for Node { place, data, .. } in names {
        match data {
            Data::Text(name) if known.contains(name) => _ = chosen.insert(name.clone()),
            Data::Text(name) => report.unknown(*place, "inherited state", name, &known),
            _ => {}
        }
    }
    if let Some(lower) = lower {
        remove_states(lower, &chosen, &mut gone);
        forget(lower, &gone);
    }
    gone
}

fn list_states(holder: &Node, names: &mut Names) {
    for state in entries(value_of(holder, "states")) {
        names.insert(state.key.clone());
        list_states(&state.value, names);
    }
}

fn remove_states(holder: &mut Node, chosen: &Names, gone: &mut Names) {
    let Some(Node { data: Data::Table(states), .. }) = value_mut(holder, "states") else { return };
    states.retain_mut(|Entry { key, value, .. }| {
        if chosen.contains(key) {
            gone.insert(key.clone());
            list_states(value, gone);
        }
        remove_states(value, chosen, gone);
        !chosen.contains(key)
    });
}

/// Removes what would lead to or from a state that has gone.
fn forget(holder: &mut Node, gone: &Names) {
    let mut stays = |way: &mut Node| keeps_some(way, "to", gone) && keeps_some(way, "from", gone);
    retain_items(holder, "transitions", &mut stays);
    retain_items(holder, "entry", &mut stays);
    let Data::Table(keys) = &mut holder.data else { return };
    keys.retain_mut(|Entry { key, value, .. }| match (&key[..], &mut value.data) {
        ("initial" | "then", Data::Text(name)) => !gone.contains(name),
        ("then", _) => stays(value),
        ("states", Data::Table(states)) => {
            states.iter_mut().for_each(|state| forget(&mut state.value, gone));
            true
        }
        _ => true,
    });
}

/// Strikes names from a key that has one or a list. Gives false if that leaves it none.
fn keeps_some(table: &mut Node, key: &str, gone: &Names) -> bool {
    let is_gone = |data: &Data| matches!(data, Data::Text(name) if gone.contains(name));
    match value_mut(table, key).map(|value| &mut value.data) {
        Some(Data::List(names)) if !names.is_empty() => {
            names.retain(|name| !is_gone(&name.data));
            !names.is_empty()
        }
        name => !name.is_some_and(|name| is_gone(name)),
    }
}

fn retain_items(table: &mut Node, key: &str, stays: impl FnMut(&mut Node) -> bool) {
    if let Some(Node { data: Data::List(items), .. }) = value_mut(table, key) {
        items.retain_mut(stays);
    }
}

/// A document's `without` is about its own bases, and so is not passed on.
pub(super) fn withhold(document: &mut Node) {
    let strip = |layer: &mut Node| {
        if let Data::Table(keys) = &mut layer.data {
            keys.retain(|entry| entry.key != "without");
        }
    };
    strip(document);
    if let Some(Node { data: Data::Table(layers), .. }) = value_mut(document, "layers") {
        layers.iter_mut().for_each(|layer| strip(&mut layer.value));
    }
}

fn entries(table: Option<&Node>) -> &[Entry] {
    if let Some(Node { data: Data::Table(entries), .. }) = table { entries } else { &[] }
}

fn value_mut<'a>(table: &'a mut Node, key: &str) -> Option<&'a mut Node> {
    let Data::Table(entries) = &mut table.data else { return None };
    entries.iter_mut().find(|entry| entry.key == key).map(|entry| &mut entry.value)
}
