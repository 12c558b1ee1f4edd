//! Any sequence of edits does what it says, and undone gives back the same bytes.

use std::fs;

use fastrand::Rng;
use serde_json::{Value as Json, json};

use super::{
    changes::{COMMENTED, JSON},
    session::*,
};
use crate::support::{DOOR, Folder, sample};

const EDITS: usize = 60;
const NAMES: [&str; 9] =
    ["a", "states", "transitions", "to", "two words", "é.\"'\\", "line\nbreak", "#", "1"];

/// Each way of laying a table out that TOML has.
const ODD: &str = r#"format = 1
clips.a.duration = 1
fade = {
  duration = 1, # seconds
  "ease" = 'in',
}
'clips' . b = { grid.size = [1,1], grid.count = 2 }

[[states.a.blend.points]]
clip = """a"""
[ states . b ]
  then.to = "a"
[[transitions]] # first
from = [ # none
]
[[states.a.blend.points]]
[states.a.blend.points.pick]
points = [ { at = 1 } # one
  , { at = 2 }
]
[states.a]
speed = 1_0
[[transitions]]
[layers.x.states.a]
[states]
c = {}
"#;

fn name(random: &mut Rng) -> &'static str {
    random.choice(NAMES).unwrap()
}

fn value(random: &mut Rng, depth: u32) -> Json {
    let count = random.usize(..4);
    match random.u32(..if depth == 0 { 3 } else { 6 }) {
        0 => json!(random.bool()),
        1 => json!(f64::from(random.i8(..)) / 4.0),
        2 => json!(name(random)),
        3 => (0..count).map(|_| value(random, depth - 1)).collect(),
        _ => (0..count).map(|_| (name(random), value(random, depth - 1))).collect(),
    }
}

/// An operation somewhere in a tree. If it gives true, the tree has been changed to match.
fn operation(random: &mut Rng, tree: &mut Json, mut path: Vec<Json>) -> (Json, bool) {
    let (goes_on, new) = (path.is_empty() || random.u32(..3) > 0, value(random, 2));
    let at = |key: Json| [&path[..], &[key]].concat();
    match tree {
        Json::Object(table) => {
            let keys = table.keys().filter(|key| !matches!(key.as_str(), "format" | "extend"));
            let key = random.choice(Vec::from_iter(keys.cloned())).filter(|_| random.u32(..6) > 0);
            let (count, key) = (table.len(), key.unwrap_or_else(|| name(random).into()));
            match (table.get_mut(&key), random.u32(..6)) {
                (Some(inner @ (Json::Object(_) | Json::Array(_))), _) if goes_on => {
                    path.push(json!(key));
                    operation(random, inner, path)
                }
                (Some(_), 0) => {
                    (json!({ "op": "rename", "path": at(json!(key)), "to": name(random) }), false)
                }
                (Some(_), 1) => {
                    let [from, to] = [0; 2].map(|_| random.usize(..count));
                    (json!({ "op": "move", "path": path, "from": from, "to": to }), false)
                }
                (Some(_), 2 | 3) => {
                    table.remove(&key);
                    (json!({ "op": "remove", "path": at(json!(key)) }), true)
                }
                _ => {
                    table.insert(key.clone(), new.clone());
                    (json!({ "op": "set", "path": at(json!(key)), "value": new }), true)
                }
            }
        }
        Json::Array(items) => {
            let [index, to] = [0; 2].map(|_| random.usize(..items.len().max(1)));
            // A list of tables gets another, as it would from the page.
            let new = items.get(to).filter(|it| it.is_object()).cloned().unwrap_or(new);
            match (items.get_mut(index), random.u32(..4)) {
                (Some(inner @ (Json::Object(_) | Json::Array(_))), _) if goes_on => {
                    path.push(json!(index));
                    operation(random, inner, path)
                }
                (Some(old), 0) => {
                    *old = new.clone();
                    (json!({ "op": "set", "path": at(json!(index)), "value": new }), true)
                }
                (Some(_), 1) => {
                    items.remove(index);
                    (json!({ "op": "remove", "path": at(json!(index)) }), !items.is_empty())
                }
                (Some(_), 2) => {
                    let item = items.remove(index);
                    items.insert(to, item);
                    (json!({ "op": "move", "path": path, "from": index, "to": to }), true)
                }
                _ => {
                    items.insert(index, new.clone());
                    (json!({ "op": "insert", "path": path, "index": index, "value": new }), true)
                }
            }
        }
        _ => unreachable!("only tables and lists are entered"),
    }
}

fn edit_and_undo(folder: Folder, name: &str, seed: u64) {
    let (mut it, mut random) = (Session::new(folder, name), Rng::with_seed(seed));
    let (original, mut texts) = (it.file(), vec![it.tab.text().to_owned()]);
    let extends = !it.tab.view["inherited"].is_null();
    for _ in 0..EDITS {
        let mut tree = it.tab.view["value"].clone();
        let batch = (0..random.usize(1..3)).map(|_| operation(&mut random, &mut tree, Vec::new()));
        let (batch, known): (Vec<_>, Vec<_>) =
            batch.map(|(it, known)| (it.to_string(), known)).unzip();
        let (batch, before) = (batch.join(","), texts.last().unwrap());
        let (outcome, is_known) = (it.tab.edit(&batch), !extends && !known.contains(&false));
        let is_sound = match &outcome {
            Ok(()) => it.tab.view["parses"] == true && (!is_known || it.tab.view["value"] == tree),
            Err(failure) => !is_known && !failure.contains("cannot be written"),
        };
        assert!(is_sound, "{name}, seed {seed}: {batch} gave {outcome:?} on\n{before}");
        if it.tab.text() != before {
            texts.push(it.tab.text().into());
        }
        if random.u32(..40) == 0 {
            it.tab.change("save", "").unwrap();
        }
    }
    assert!(texts.len() > EDITS / 4, "{name}: only {} edits applied", texts.len());
    for text in texts.iter().rev().skip(1) {
        it.tab.change("undo", "").unwrap();
        assert_eq!(it.tab.text(), text);
    }
    it.tab.change("save", "").unwrap();
    assert_eq!(it.file(), original);
    for text in &texts[1..] {
        it.tab.change("redo", "").unwrap();
        assert_eq!(it.tab.text(), text);
    }
}

#[test]
fn edits_that_are_undone_give_back_the_same_bytes() {
    let documents = [
        ("a.toml", COMMENTED.replacen('\n', "\r\n", 30)),
        ("a.toml", format!("\u{feff}{}", DOOR.trim_end())),
        ("a.toml", fs::read_to_string(sample("hero.toml")).unwrap()),
        ("a.toml", "extend = 'door.toml'\n".into()),
        ("a.toml", fs::read_to_string(sample("mannequin.toml")).unwrap()),
        ("a.toml", ODD.into()),
        ("a.json", JSON.into()),
    ];
    let rounds = std::env::var("KINEO_ROUNDS").map_or(2, |rounds| rounds.parse().unwrap());
    for (seed, (name, text)) in (0..).zip(documents.iter().cycle().take(rounds * documents.len())) {
        edit_and_undo(Folder::new().with("door.toml", DOOR).with(name, text), name, seed);
    }
}
