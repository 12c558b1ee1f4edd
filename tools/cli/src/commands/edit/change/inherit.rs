//! Changes to a document as it is laid over its bases, of which only what differs is written.

use kineo::{Key, authoring::Keys};

use super::{
    own::{Own, Syntax, missing},
    value::{Trees, Value, below, shown},
};
use crate::commands::edit::refusal::{Cause, Refusal, Result};

pub struct Editing {
    pub own: Own,
    pub inherited: Value,
    /// Inherited keys that must be gone in the end, which only an alternative key can bring about.
    dropped: Vec<Vec<Key>>,
}

/// How a path meets what is inherited.
enum Route {
    /// It does not.
    Own,
    /// It leads to a table that is merged key by key.
    Merged,
    /// Its first keys lead to a value that is replaced whole, or not at all.
    Whole { keys: usize },
    /// Its first keys lead to a list whose first items are inherited.
    Added { keys: usize, items: usize },
}

pub fn inherited(path: &[Key]) -> Refusal {
    let path = shown(path);
    Cause::Inherited
        .because(format!("{path} is in the document that this extends; change it there"))
}

impl Editing {
    pub fn new(syntax: Box<dyn Syntax>, Trees { own, inherited, .. }: Trees) -> Self {
        Self { own: Own { syntax, value: own }, inherited, dropped: Vec::new() }
    }

    pub fn merged(&self) -> Value {
        let (own, inherited) = (self.own.value.clone(), self.inherited.clone());
        Trees { own, inherited, ..Trees::default() }.merged()
    }

    /// The text, and the values that it should have.
    pub fn finish(self) -> Result<(String, Value)> {
        if !self.dropped.is_empty() {
            let merged = self.merged();
            if let Some(path) = self.dropped.iter().find(|path| merged.get(path).is_some()) {
                return Err(inherited(path));
            }
        }
        Ok((self.own.syntax.finish(), self.own.value))
    }

    fn route(&self, path: &[Key]) -> Route {
        let (mut kind, mut lower) = (Keys::Fixed, &self.inherited);
        for (keys, key) in (1..).zip(path) {
            let is_hidden = self.own.value.get(&path[..keys - 1]).is_some_and(|it| !it.is_table());
            let Key::Name(name) = key else { return Route::Own };
            let Some(next) = lower.key(name).filter(|_| !is_hidden) else { return Route::Own };
            if kind.adds_up(name) && next.is_list() {
                return Route::Added { keys, items: next.items().len() };
            }
            if kind.is_whole(name) || !next.is_table() {
                return Route::Whole { keys };
            }
            (kind, lower) = (kind.below(name), next);
        }
        Route::Merged
    }

    /// Makes a change at or within a value, given its path in the document's own values and how
    /// many of its items are not among those.
    fn within(
        &mut self,
        path: &[Key],
        change: impl FnOnce(&mut Own, &[Key], usize) -> Result,
    ) -> Result {
        match self.route(path) {
            Route::Own | Route::Merged => change(&mut self.own, path, 0),
            Route::Added { keys, items } => {
                let mut own_path = path.to_vec();
                match own_path.get_mut(keys) {
                    None => return change(&mut self.own, path, items),
                    Some(Key::Index(index)) if *index >= items => *index -= items,
                    Some(_) => return Err(inherited(&path[..=keys])),
                }
                change(&mut self.own, &own_path, 0)
            }
            Route::Whole { keys } => {
                let whole = &path[..keys];
                let lower = self.inherited.get(whole).cloned().unwrap_or_default();
                if self.own.value.get(whole).is_none_or(|own| *own == Value::Null) {
                    self.own.write(whole, lower.clone())?;
                }
                change(&mut self.own, path, 0)?;
                if self.own.value.get(whole) == Some(&lower) { self.inherit(whole) } else { Ok(()) }
            }
        }
    }

    /// Removes an override, and the tables that were there only to hold it.
    fn inherit(&mut self, path: &[Key]) -> Result {
        self.own.take(path)?;
        let table = &path[..path.len() - 1];
        match !table.is_empty() && self.own.value.get(table).is_some_and(Value::is_empty) {
            true => self.inherit(table),
            false => Ok(()),
        }
    }

    pub fn set(&mut self, path: &[Key], value: Value) -> Result {
        let lower = self.inherited.get(path);
        match (self.route(path), value) {
            (Route::Merged, Value::Table(entries)) => {
                if self.own.value.get(path).is_some_and(|own| !own.is_table()) {
                    self.inherit(path)?;
                }
                let old = [&self.own.value, &self.inherited].map(|tree| tree.get(path));
                let old = old.into_iter().flatten().flat_map(Value::entries).map(|(key, _)| key);
                let gone = old.filter(|&key| !entries.contains_key(key));
                for path in Vec::from_iter(gone.map(|key| below(path, &key[..]))) {
                    self.remove(&path)?;
                    self.dropped.push(path);
                }
                entries.into_iter().try_for_each(|(key, it)| self.set(&below(path, &key[..]), it))
            }
            (Route::Whole { keys }, value) if keys == path.len() => {
                self.dropped.retain(|dropped| dropped != path);
                if lower == Some(&value) { self.inherit(path) } else { self.own.write(path, value) }
            }
            (Route::Added { keys, .. }, value) if keys == path.len() => {
                match value.items().strip_prefix(lower.map_or(&[][..], Value::items)) {
                    None => Err(inherited(path)),
                    Some([]) => self.inherit(path),
                    Some(added) => self.own.write(path, Value::List(added.to_vec())),
                }
            }
            (_, value) => self.within(path, |own, path, _| own.write(path, value)),
        }
    }

    pub fn remove(&mut self, path: &[Key]) -> Result {
        match self.route(path) {
            Route::Whole { keys } | Route::Added { keys, .. } if keys < path.len() => {}
            Route::Own => {}
            _ if self.own.value.get(path).is_some() => return self.inherit(path),
            _ => {
                self.dropped.push(path.to_vec());
                return Ok(());
            }
        }
        self.within(path, |own, path, _| own.take(path))?;
        self.drop_if_needless(&path[..path.len() - 1])
    }

    /// Removes an emptied list of transitions or effects, or an emptied table that a base has too.
    fn drop_if_needless(&mut self, path: &[Key]) -> Result {
        let is_needless = match (self.own.value.get(path), path.last()) {
            (Some(Value::List(items)), Some(Key::Name(name))) => {
                items.is_empty() && Keys::Fixed.adds_up(name)
            }
            (Some(own), Some(_)) => own.is_empty() && matches!(self.route(path), Route::Merged),
            _ => false,
        };
        if is_needless {
            self.own.take(path)?;
            self.drop_if_needless(&path[..path.len() - 1])?;
        }
        Ok(())
    }

    pub fn insert(&mut self, list: &[Key], index: Option<usize>, value: Value) -> Result {
        self.within(list, |own, path, skipped| {
            let index = index.map_or(Some(own.length(path)), |index| index.checked_sub(skipped));
            own.insert(path, index.ok_or_else(|| inherited(&below(list, skipped - 1)))?, value)
        })
    }

    pub fn shift(&mut self, parent: &[Key], from: usize, to: usize) -> Result {
        if from == to {
            return Ok(());
        }
        if let Some(Value::Table(entries)) = self.merged().get(parent) {
            let key = |index: usize| {
                let (name, _) =
                    entries.get_index(index).ok_or_else(|| missing(&below(parent, index)))?;
                let path = below(parent, &name[..]);
                let is_fixed = matches!(self.route(parent), Route::Merged)
                    && self.inherited.get(&path).is_some();
                if is_fixed { Err(inherited(&path)) } else { Ok(Key::from(&name[..])) }
            };
            let (from, to) = (key(from)?, key(to)?);
            return self.within(parent, |own, path, _| own.shift(path, &from, &to));
        }
        self.within(parent, |own, path, skipped| match from.min(to) {
            first if first < skipped => Err(inherited(&below(parent, first))),
            _ => own.shift(path, &(from - skipped).into(), &(to - skipped).into()),
        })
    }
}
