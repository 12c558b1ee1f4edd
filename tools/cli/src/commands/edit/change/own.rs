//! Changes to what a document itself says, made in its text and its values together.

use kineo::Key;

use super::value::{Value, below, shown};
use crate::commands::edit::refusal::{Refusal, Result};

/// A text that keeps its comments and layout. Each call names things that exist, and gives nothing
/// if the format cannot say it.
pub trait Syntax {
    /// Adds or replaces a key of a table, or replaces an item of a list.
    fn put(&mut self, parent: &[Key], key: &Key, value: &Value) -> Option<()>;
    fn take(&mut self, parent: &[Key], key: &Key) -> Option<()>;
    fn insert(&mut self, list: &[Key], index: usize, value: &Value) -> Option<()>;
    /// Moves an item or a key to where another is.
    fn shift(&mut self, parent: &[Key], from: &Key, to: &Key) -> Option<()>;
    fn rename(&mut self, table: &[Key], from: &str, to: &str) -> Option<()>;
    fn finish(self: Box<Self>) -> String;
}

pub struct Own {
    pub syntax: Box<dyn Syntax>,
    pub value: Value,
}

pub fn missing(path: &[Key]) -> Refusal {
    Refusal::new(format!("there is no {}", shown(path)))
}

fn unwritable(path: &[Key]) -> Refusal {
    Refusal::new(format!("{} is written so that this cannot be done; use the text", shown(path)))
}

impl Own {
    /// Changes as little as it takes for there to be this value.
    pub fn write(&mut self, path: &[Key], value: Value) -> Result {
        match (self.value.get(path), value) {
            (Some(old), new) if *old == new => Ok(()),
            (Some(Value::Table(old)), Value::Table(new)) => {
                let gone: Vec<_> =
                    old.keys().filter(|&it| !new.contains_key(it)).cloned().collect();
                gone.iter().try_for_each(|key| self.take(&below(path, &key[..])))?;
                new.into_iter().try_for_each(|(key, it)| self.write(&below(path, &key[..]), it))
            }
            (Some(Value::List(old)), Value::List(mut new)) => {
                // Items that only move along keep their comments.
                let ends = old.iter().rev().zip(new.iter().rev());
                let kept = ends.take_while(|(old, new)| old == new).count();
                let count = old.len() - kept;
                new.truncate(new.len() - kept);
                let start = old[..count].iter().zip(&new).take_while(|(a, b)| a == b).count();
                let surplus = count.saturating_sub(new.len());
                (0..surplus).try_for_each(|_| self.take(&below(path, start)))?;
                new.into_iter().enumerate().try_for_each(|(index, item)| match index < count {
                    true => self.write(&below(path, index), item),
                    false => self.insert(path, index, item),
                })
            }
            (_, value) => self.put(path, value),
        }
    }

    fn put(&mut self, path: &[Key], value: Value) -> Result {
        let (key, parent) = path.split_last().ok_or_else(|| unwritable(path))?;
        match (self.value.get_mut(parent), key) {
            (Some(Value::Table(entries)), Key::Name(name)) => {
                self.syntax.put(parent, key, &value).ok_or_else(|| unwritable(path))?;
                entries.insert(name.clone(), value);
            }
            (Some(Value::List(items)), &Key::Index(index)) if index < items.len() => {
                self.syntax.put(parent, key, &value).ok_or_else(|| unwritable(path))?;
                items[index] = value;
            }
            (_, Key::Name(name)) => {
                self.put(parent, Value::Table([(name.clone(), value)].into()))?
            }
            (_, Key::Index(_)) => return Err(missing(path)),
        }
        Ok(())
    }

    /// Does nothing if it is absent.
    pub fn take(&mut self, path: &[Key]) -> Result {
        let Some((key, parent)) = path.split_last() else { return Err(unwritable(path)) };
        if self.value.get(path).is_none() {
            return Ok(());
        }
        self.syntax.take(parent, key).ok_or_else(|| unwritable(path))?;
        match (self.value.get_mut(parent), key) {
            (Some(Value::Table(entries)), Key::Name(name)) => _ = entries.shift_remove(name),
            (Some(Value::List(items)), &Key::Index(index)) => _ = items.remove(index),
            _ => {}
        }
        Ok(())
    }

    /// Many lists need no brackets round one item, so a lone value counts as a list.
    pub fn length(&self, list: &[Key]) -> usize {
        match self.value.get(list) {
            None | Some(Value::Null) => 0,
            Some(Value::List(items)) => items.len(),
            Some(_) => 1,
        }
    }

    pub fn insert(&mut self, list: &[Key], index: usize, value: Value) -> Result {
        if index > self.length(list) {
            return Err(missing(&below(list, index - 1)));
        }
        match self.value.get_mut(list) {
            Some(Value::List(items)) => {
                self.syntax.insert(list, index, &value).ok_or_else(|| unwritable(list))?;
                items.insert(index, value);
                Ok(())
            }
            lone => {
                let mut items = Vec::from_iter(lone.cloned().filter(|it| *it != Value::Null));
                items.insert(index, value);
                self.put(list, Value::List(items))
            }
        }
    }

    pub fn shift(&mut self, parent: &[Key], from: &Key, to: &Key) -> Result {
        for path in [from, to].map(|key| below(parent, key.clone())) {
            self.value.get(&path).ok_or_else(|| missing(&path))?;
        }
        self.syntax.shift(parent, from, to).ok_or_else(|| unwritable(parent))?;
        match (self.value.get_mut(parent), from, to) {
            (Some(Value::List(items)), &Key::Index(from), &Key::Index(to)) => {
                shift(items, from, to)
            }
            (Some(Value::Table(entries)), Key::Name(from), Key::Name(to)) => {
                let [from, to] =
                    [from, to].map(|key| entries.get_index_of(key).unwrap_or_default());
                entries.move_index(from, to);
            }
            _ => {}
        }
        Ok(())
    }

    pub fn rename(&mut self, path: &[Key], to: &str) -> Result {
        let Some((Key::Name(from), table)) = path.split_last() else { return Err(missing(path)) };
        let Some(Value::Table(entries)) = self.value.get_mut(table) else {
            return Err(missing(path));
        };
        let index = entries.get_index_of(from).ok_or_else(|| missing(path))?;
        let taken = |_| Refusal::new(format!("there is a {} already", shown(&below(table, to))));
        entries.replace_index(index, to.to_owned()).map_err(taken)?;
        self.syntax.rename(table, from, to).ok_or_else(|| unwritable(path))
    }
}

/// Moves an item so that it ends up at an index.
pub fn shift<T>(items: &mut Vec<T>, from: usize, to: usize) {
    let item = items.remove(from);
    items.insert(to, item);
}
