//! Renaming a thing wherever the document uses it.

use kineo::{Key, authoring::spell_parameter};
use serde::{Deserialize, Serialize};

use super::{
    Playable,
    inherit::{Editing, inherited},
    own::{Own, missing},
    uses::{BASE, Shape, Subject, Uses},
    value::{Value, below},
};
use crate::commands::edit::refusal::{Refusal, Result};

/// The keys that say what a state plays, and those that make a clip of its own.
const MOTIONS: [&str; 5] = ["clip", "blend", "pick", "match", "states"];
const DEFINITIONS: [&str; 5] = ["blank", "from", "grid", "duration", "regions"];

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
