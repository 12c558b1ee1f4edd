//! Making a base's renames in a document that extends it.

use std::collections::BTreeSet;

use kineo::Key;

use super::{
    Playable,
    own::{Own, Syntax},
    rename::{Renaming, plays_own_name},
    syntax_of,
    uses::{Shape, Subject},
    value::{Trees, Value, below},
};
use crate::commands::edit::refusal::{Refusal, Result};

/// Of the renames that led from a document's `saved` values to those that it has `now`, the ones
/// of things that other documents can know.
pub fn lasting(renamings: &[Renaming], saved: Value, now: &Value) -> Vec<Renaming> {
    let (mut saved, mut kept) = (values_alone(saved), Vec::new());
    for (index, it) in renamings.iter().enumerate() {
        let meets = |later: &Renaming| later.old == it.new || later.new == it.old;
        let is_typed_back = !renamings[index + 1..].iter().any(meets)
            && it.is_defined(now, &it.old)
            && !it.is_defined(now, &it.new);
        // These may come with the art, and so need no key.
        let is_of_art = matches!(
            it.subject(),
            Subject::Clip | Subject::Window | Subject::Event | Subject::Marker
        );
        if !is_typed_back && (is_of_art || it.is_defined(&saved.value, &it.old)) {
            // It fails only if the name is that of something which has since been deleted.
            _ = it.rewrite(&mut saved, &Value::Null, true);
            kept.push(it.clone());
        }
    }
    kept
}

/// A document that extends the renamed one.
pub struct Heir<'a> {
    pub text: &'a str,
    /// With its bases as they are saved.
    pub trees: Trees,
    /// What it could play then. This loads its art, so it is asked only where it matters.
    pub playable: &'a dyn Fn() -> Playable,
    /// Reads a text with the bases as they will be.
    pub read: &'a dyn Fn(&str) -> Result<Trees>,
}

impl Heir<'_> {
    /// Its new text.
    pub fn follow(self, renamings: &[Renaming]) -> Result<String> {
        let before = self.trees.merged();
        let mut whole = values_alone(before.clone());
        let mut own =
            Own { syntax: syntax_of(self.text, &self.trees)?, value: self.trees.own.clone() };
        for it in renamings {
            if it.is_defined(&own.value, &it.new) || self.has_art_called(it, &before) {
                return Err(Refusal::new(format!("the name `{}` is taken there", it.new)));
            }
            it.rewrite(&mut own, &whole.value, true)?;
            _ = it.rewrite(&mut whole, &Value::Null, true);
        }
        let inherited = (self.read)(self.text)?.inherited;
        let after = Trees { own: own.value.clone(), inherited, ..Trees::default() }.merged();
        self.keep_clips(&mut own, [&before, &after], renamings)?;
        if own.value == self.trees.own {
            return Ok(self.text.to_owned());
        }
        let text = own.syntax.finish();
        match (self.read)(&text).is_ok_and(|trees| trees.own == own.value) {
            true => Ok(text),
            false => Err(Refusal::new("it is written so that this cannot be done")),
        }
    }

    /// Whether its own art has a clip of the name that the base has made up for another.
    fn has_art_called(&self, it: &Renaming, before: &Value) -> bool {
        let has_clip = |name: &String| (self.playable)().is_some_and(|all| all.contains(name));
        it.subject() == Subject::Clip
            && self.trees.own.key("source").is_some()
            && !it.is_defined(before, &it.new)
            && before.get(&["clips".into(), it.old[..].into(), "from".into()]).and_then(Value::text)
                != Some(&it.new)
            && has_clip(&it.new)
    }

    /// Spells out the clip of each state that played the one of its own name, which the base may
    /// not have.
    fn keep_clips(&self, own: &mut Own, [before, after]: [&Value; 2], all: &[Renaming]) -> Result {
        let now = plain_states(after);
        for (_, mut layer, was) in plain_states(before) {
            let (mut state, mut clip) = (was.clone(), was.clone());
            for it in all {
                let name = match it.subject() {
                    Subject::Layer => &mut layer,
                    Subject::State { layer: own } if own == layer => &mut state,
                    Subject::Clip => &mut clip,
                    _ => continue,
                };
                if *name == it.old {
                    name.clone_from(&it.new);
                }
            }
            let has_clip = |clips: BTreeSet<String>| clips.contains(&was);
            if state != clip
                && let Some((path, ..)) = now.iter().find(|it| (&it.1, &it.2) == (&layer, &state))
                && (self.playable)().is_some_and(has_clip)
            {
                own.write(&below(path, "clip"), Value::Text(clip))?;
            }
        }
        Ok(())
    }
}

/// The path, the layer and the name of each state that plays the clip of its own name.
fn plain_states(tree: &Value) -> Vec<(Vec<Key>, String, String)> {
    let mut found = Vec::new();
    tree.walk(&mut |path, value| {
        if let (Subject::State { layer }, Some(Key::Name(name))) =
            (Shape::of(path).renamed(), path.last())
            && plays_own_name(Some(value))
        {
            found.push((path.to_vec(), layer.to_owned(), name.clone()));
        }
    });
    found
}

fn values_alone(value: Value) -> Own {
    Own { syntax: Box::new(Unwritten), value }
}

/// For values that have no text.
struct Unwritten;

impl Syntax for Unwritten {
    fn put(&mut self, _: &[Key], _: &Key, _: &Value) -> Option<()> {
        Some(())
    }

    fn take(&mut self, _: &[Key], _: &Key) -> Option<()> {
        Some(())
    }

    fn insert(&mut self, _: &[Key], _: usize, _: &Value) -> Option<()> {
        Some(())
    }

    fn shift(&mut self, _: &[Key], _: &Key, _: &Key) -> Option<()> {
        Some(())
    }

    fn rename(&mut self, _: &[Key], _: &str, _: &str) -> Option<()> {
        Some(())
    }

    fn finish(self: Box<Self>) -> String {
        String::new()
    }
}
