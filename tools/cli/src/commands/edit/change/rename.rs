//! Renaming a thing wherever the document uses it.

use kineo::{
    Key,
    authoring::{Keys, rename_parameter, spell_parameter},
};

use serde::{Deserialize, Serialize};

use super::{
    Playable,
    inherit::{Editing, inherited},
    own::{Own, missing},
    value::{Value, below},
};
use crate::commands::edit::refusal::{Refusal, Result};

const BASE: &str = "base";
/// The keys that say what a state plays, and those that make a clip of its own.
const MOTIONS: [&str; 4] = ["clip", "blend", "pick", "states"];
const DEFINITIONS: [&str; 5] = ["blank", "from", "grid", "duration", "regions"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Subject<'a> {
    Parameter,
    State {
        layer: &'a str,
    },
    Clip,
    Layer,
    Property,
    Region,
    Equipment,
    Window,
    Event,
    Marker,
    /// A key that nothing refers to.
    Other,
}

/// A path as the kind of place that it is.
pub(super) struct Shape<'a> {
    /// Its keys, without the user's names and the indices.
    keys: Vec<&'a str>,
    /// Whether its last key is one of the user's names.
    is_name: bool,
    layer: &'a str,
}

impl<'a> Shape<'a> {
    pub fn of(path: &'a [Key]) -> Self {
        let (mut shape, mut kind) =
            (Self { keys: Vec::new(), is_name: false, layer: BASE }, Keys::Fixed);
        for key in path {
            let Key::Name(name) = key else { continue };
            shape.is_name = kind != Keys::Fixed;
            if !shape.is_name {
                shape.keys.push(name);
            } else if shape.keys == ["layers"] {
                shape.layer = name;
            }
            kind = kind.below(name);
        }
        shape
    }

    /// What a rename at this place is of.
    pub fn renamed(&self) -> Subject<'a> {
        let is_named = self.is_name || self.keys.last() == Some(&"name");
        self.subject().filter(|_| is_named).unwrap_or(Subject::Other)
    }

    /// What is defined or used by the key here, or else by the text here.
    fn subject(&self) -> Option<Subject<'a>> {
        let state = Subject::State { layer: self.layer };
        Some(match (self.is_name, &self.keys[..]) {
            (_, ["source" | "editor", ..]) => return None,
            (true, ["parameters"]) => Subject::Parameter,
            (true, [.., "states"]) => state,
            (true, ["clips"]) => Subject::Clip,
            (true, ["layers"]) => Subject::Layer,
            (true, [.., "properties"]) => Subject::Property,
            (true, ["regions"]) => Subject::Region,
            (true, ["equipment"]) => Subject::Equipment,
            (true, _) | (_, ["facing", "initial"]) => return None,
            (_, [.., "when" | "speed" | "by" | "weight"] | [.., "states", "duration"]) => {
                Subject::Parameter
            }
            (_, [.., "initial" | "then" | "to" | "without"] | [.., "transitions", "from"]) => state,
            (_, [.., "clip"]) => Subject::Clip,
            (_, ["sprite_layers", "follows"]) => Subject::Layer,
            (_, ["clips", "regions"]) => Subject::Region,
            (_, ["sprite_layers", "equipment"]) => Subject::Equipment,
            (
                _,
                ["clips", "windows" | "boxes", "name"] | [.., "during"] | ["effects", "window"],
            ) => Subject::Window,
            (_, ["clips", "events", "name"] | ["effects", "event"]) => Subject::Event,
            (_, ["clips", "markers", "name"]) => Subject::Marker,
            _ => return None,
        })
    }
}

/// Where one tree names a subject.
#[derive(Default)]
struct Uses {
    /// Each with what it becomes.
    texts: Vec<(Vec<Key>, String)>,
    /// The inner first.
    keys: Vec<Vec<Key>>,
    /// The editor's keys, which do not hold a rename back.
    positions: Vec<Vec<Key>>,
    /// Effects name a state of any layer.
    effects: Vec<Vec<Key>>,
}

impl Uses {
    fn of(tree: &Value, subject: Subject<'_>, old: &str, spelling: &str) -> Self {
        let mut uses = Self::default();
        tree.walk(&mut |path, value| {
            let shape = Shape::of(path);
            let is_subject = shape.subject() == Some(subject);
            if shape.is_name && matches!(path.last(), Some(Key::Name(name)) if name == old) {
                let is_position = match (subject, &path[1..]) {
                    (Subject::Layer, [_, _]) => true,
                    (Subject::State { layer }, [_, Key::Name(own), _]) => own == layer,
                    _ => false,
                };
                if is_position && shape.keys == ["editor"] {
                    uses.positions.push(path.to_vec());
                } else if is_subject || subject == Subject::Layer && shape.keys == ["sprite_layers"]
                {
                    uses.keys.insert(0, path.to_vec());
                }
            }
            let Some(text) = value.text().filter(|_| !shape.is_name) else { return };
            if is_subject && subject == Subject::Parameter {
                let renamed = rename_parameter(text, old, spelling);
                uses.texts.extend((renamed != text).then(|| (path.to_vec(), renamed)));
            } else if subject == Subject::Property && shape.subject() == Some(Subject::Parameter) {
                let call = |name, quote| format!("property({quote}{name}{quote})");
                let renamed = ['\'', '"'].iter().fold(text.to_owned(), |it, quote| {
                    it.replace(&call(old, quote), &call(spelling, quote))
                });
                uses.texts.extend((renamed != text).then(|| (path.to_vec(), renamed)));
            } else if is_subject && text == old {
                uses.texts.push((path.to_vec(), spelling.to_owned()));
            } else if matches!(subject, Subject::State { .. })
                && shape.keys == ["effects", "state"]
                && text == old
            {
                uses.effects.push(path.to_vec());
            }
        });
        uses
    }
}

/// A rename that has been made, for the documents that extend this one to follow.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Renaming {
    /// Where the thing was, which tells what kind it is.
    pub(super) path: Vec<Key>,
    pub(super) old: String,
    pub(super) new: String,
}

impl Renaming {
    pub fn reversed(self) -> Self {
        Self { old: self.new, new: self.old, ..self }
    }

    pub(super) fn subject(&self) -> Subject<'_> {
        Shape::of(&self.path).renamed()
    }

    /// Whether a tree has the thing's key, under some name.
    pub(super) fn is_defined(&self, tree: &Value, name: &str) -> bool {
        match self.subject() {
            Subject::Other => tree.get(&self.path_of(name)).is_some(),
            subject => !Uses::of(tree, subject, name, name).keys.is_empty(),
        }
    }

    fn path_of(&self, name: &str) -> Vec<Key> {
        below(&self.path[..self.path.len().saturating_sub(1)], name)
    }

    /// Renames its keys and its uses in one document. `merged` is that with its bases, as it was.
    /// A `without` names a base's state, so only a rename that `is_inherited` reaches it.
    pub(super) fn rewrite(&self, own: &mut Own, merged: &Value, is_inherited: bool) -> Result {
        let (subject, old, new) = (self.subject(), &self.old[..], &self.new[..]);
        if subject == Subject::Other {
            let is_there = self.is_defined(&own.value, old);
            return if is_there { own.rename(&self.path_of(old), new) } else { Ok(()) };
        }
        let uses = Uses::of(&own.value, subject, old, &spelling(subject, new)?);
        for (path, text) in uses.texts {
            if is_inherited || Shape::of(&path).keys.last() != Some(&"without") {
                own.write(&path, Value::Text(text))?;
            }
        }
        let (has_namesake, name) = (states_named(merged, old).len() > 1, Value::Text(new.into()));
        for path in uses.effects {
            let list =
                &path[..path.len() - usize::from(matches!(path.last(), Some(Key::Index(_))))];
            match has_namesake {
                true => own.insert(list, own.length(list), name.clone())?,
                false => own.write(&path, name.clone())?,
            }
        }
        for path in uses.positions {
            // That of a state which is long gone may be in the way.
            own.take(&below(&path[..path.len() - 1], new))?;
            own.rename(&path, new)?;
        }
        uses.keys.iter().try_for_each(|path| own.rename(path, new))
    }
}

/// Gives what it has done, if anything.
pub fn rename(
    editing: &mut Editing,
    path: &[Key],
    new: &str,
    playable: &Playable,
) -> Result<Option<Renaming>> {
    let (shape, merged) = (Shape::of(path), editing.merged());
    let subject = shape.renamed();
    let old = match (path.last(), merged.get(path)) {
        (_, Some(Value::Text(name))) if !shape.is_name && subject != Subject::Other => name,
        (Some(Key::Name(name)), found) if found.is_some() || subject == Subject::Clip => name,
        _ => return Err(missing(path)),
    };
    if old == new {
        return Ok(None);
    }
    let spelling = spelling(subject, new)?;
    require_free(&merged, subject, old, new, playable)?;
    let in_base = Uses::of(&editing.inherited, subject, old, &spelling);
    let mut held = in_base.keys.iter().chain(in_base.texts.iter().map(|(path, _)| path));
    if let Some(path) = held.next() {
        return Err(inherited(path));
    }
    let is_clip = playable.as_ref().is_none_or(|clips| clips.contains(old));
    match subject {
        Subject::Other if editing.inherited.get(path).is_some() => return Err(inherited(path)),
        Subject::State { .. } if is_clip && plays_own_name(merged.get(path)) => {
            editing.set(&below(path, "clip"), Value::Text(old.clone()))?;
        }
        Subject::Clip => prepare_clip(editing, &merged, path, old)?,
        _ => {}
    }
    let renaming = Renaming { path: path.to_vec(), old: old.clone(), new: new.to_owned() };
    renaming.rewrite(&mut editing.own, &merged, false)?;
    Ok(Some(renaming))
}

/// How the new name is written where it is used.
fn spelling(subject: Subject<'_>, new: &str) -> Result<String> {
    let spelling = match subject {
        _ if new.is_empty() => return Err(Refusal::new("a name cannot be empty")),
        Subject::Parameter => spell_parameter(new),
        Subject::State { .. } if matches!(new, "*" | "exit") => None,
        _ => Some(new.to_owned()),
    };
    spelling
        .ok_or_else(|| Refusal::new(format!("`{new}` means something else there; choose another")))
}

fn require_free(
    merged: &Value,
    subject: Subject<'_>,
    old: &str,
    new: &str,
    playable: &Playable,
) -> Result {
    let has_top = merged.key("states").is_some_and(|states| !states.is_empty());
    if subject == Subject::Layer && has_top && (old == BASE || new == BASE) {
        return Err(Refusal::new("the layer of the top level's states is always called `base`"));
    }
    let is_imported = subject == Subject::Clip && playable.iter().any(|clips| clips.contains(new));
    match is_imported || !Uses::of(merged, subject, new, new).keys.is_empty() {
        true => Err(Refusal::new(format!("the name `{new}` is taken"))),
        false => Ok(()),
    }
}

pub(super) fn plays_own_name(state: Option<&Value>) -> bool {
    state.is_some_and(|state| MOTIONS.iter().all(|key| state.key(key).is_none()))
}

/// The paths of the states of that name, in every layer.
fn states_named(tree: &Value, name: &str) -> Vec<Vec<Key>> {
    let (mut found, name) = (Vec::new(), Key::from(name));
    tree.walk(&mut |path, _| {
        if path.last() == Some(&name)
            && let shape @ Shape { is_name: true, .. } = Shape::of(path)
            && let Some(Subject::State { .. }) = shape.subject()
        {
            found.push(path.to_vec());
        }
    });
    found
}

/// Spells out all that goes by a clip's name alone. The art's own clip becomes a copy of it.
fn prepare_clip(editing: &mut Editing, merged: &Value, path: &[Key], old: &str) -> Result {
    for state in states_named(merged, old).iter().filter(|it| plays_own_name(merged.get(it))) {
        editing.set(&below(state, "clip"), Value::Text(old.into()))?;
    }
    if DEFINITIONS.iter().all(|&key| merged.get(&below(path, key)).is_none()) {
        editing.set(&below(path, "from"), Value::Text(old.into()))?;
    }
    Ok(())
}
