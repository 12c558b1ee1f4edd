//! Changing TOML, with its comments, order and spelling.

mod arrays;
mod headers;
mod lines;
mod style;

use kineo::{Key, authoring::Keys};
use toml_edit::{DocumentMut, InlineTable, Item, TableLike};

use super::{
    own::{Syntax, shift},
    value::Value,
};
use crate::commands::edit::refusal::{Refusal, Result};

pub struct Toml {
    document: DocumentMut,
    /// The text, with a last line end.
    original: String,
    lacked_line_end: bool,
    /// What `toml_edit` writes for it, which is not always the same.
    unchanged: String,
}

impl Toml {
    pub fn parse(text: &str) -> Result<Self> {
        let lacked_line_end = !text.is_empty() && !text.ends_with('\n');
        let original = if lacked_line_end { format!("{text}\n") } else { text.to_owned() };
        let document: DocumentMut = original.parse().map_err(Refusal::new)?;
        Ok(Self { unchanged: document.to_string(), document, original, lacked_line_end })
    }

    fn item(&mut self, path: &[Key]) -> Option<&mut Item> {
        path.iter().try_fold(self.document.as_item_mut(), child)
    }
}

fn child<'a>(item: &'a mut Item, key: &Key) -> Option<&'a mut Item> {
    match key {
        Key::Name(name) => item.as_table_like_mut()?.get_mut(name),
        Key::Index(index) => item.get_mut(*index),
    }
}

/// What the keys of the table at a path are.
fn keys_at(path: &[Key]) -> Keys {
    path.iter().fold(Keys::Fixed, |keys, key| match key {
        Key::Name(name) => keys.below(name),
        Key::Index(_) => keys,
    })
}

impl Syntax for Toml {
    fn put(&mut self, parent: &[Key], key: &Key, value: &Value) -> Option<()> {
        match child(self.item(parent)?, key) {
            Some(Item::Value(old))
                if !old.as_inline_table().is_some_and(InlineTable::is_dotted) =>
            {
                *old = style::in_place_of(old, value)?;
                return Some(());
            }
            Some(_) => self.take(parent, key)?,
            None => {}
        }
        let name = match key {
            Key::Name(name) => name,
            Key::Index(index) => return self.insert(parent, *index, value),
        };
        match self.item(parent)? {
            Item::Table(table) => style::add(table, parent, name, value),
            item => {
                let value = style::inline(value)?;
                rearrange(item, |entries| {
                    entries.push((name.as_str().into(), value.into()));
                    Some(())
                })
            }
        }
    }

    fn take(&mut self, parent: &[Key], key: &Key) -> Option<()> {
        let orphan = match (self.item(parent)?, key) {
            (Item::ArrayOfTables(tables), &Key::Index(index)) => {
                headers::orphan(&mut Item::Table(tables.remove(index)))
            }
            (Item::Table(table), Key::Name(name)) => headers::remove(table, name),
            (item, &Key::Index(index)) => {
                arrays::change(item.as_array_mut()?, |items| _ = items.remove(index));
                None
            }
            (item, Key::Name(name)) => {
                return rearrange(item, |entries| {
                    position(entries, name).map(|at| _ = entries.remove(at))
                });
            }
        };
        orphan.into_iter().for_each(|orphan| orphan.settle(&mut self.document));
        Some(())
    }

    fn insert(&mut self, list: &[Key], index: usize, value: &Value) -> Option<()> {
        match self.item(list)? {
            Item::ArrayOfTables(tables) => {
                let table = style::with_header(&super::value::below(list, index), value)?;
                let mut items = Vec::from_iter(std::mem::take(tables).into_iter().map(Item::Table));
                headers::reorder(&mut items, |it| it, |items| items.insert(index, table.into()));
                tables.extend(items.into_iter().filter_map(|item| item.into_table().ok()));
            }
            item => arrays::insert(item.as_array_mut()?, index, style::inline(value)?),
        }
        Some(())
    }

    fn shift(&mut self, parent: &[Key], from: &Key, to: &Key) -> Option<()> {
        match (self.item(parent)?, from, to) {
            (Item::ArrayOfTables(tables), &Key::Index(from), &Key::Index(to)) => {
                let mut items = Vec::from_iter(std::mem::take(tables).into_iter().map(Item::Table));
                headers::reorder(&mut items, |it| it, |items| shift(items, from, to));
                tables.extend(items.into_iter().filter_map(|item| item.into_table().ok()));
            }
            (item, &Key::Index(from), &Key::Index(to)) => {
                arrays::change(item.as_array_mut()?, |items| shift(items, from, to));
            }
            (item, Key::Name(from), Key::Name(to)) => rearrange(item, |entries| {
                let (from, to) = (position(entries, from)?, position(entries, to)?);
                let passed = &entries[from.min(to)..=from.max(to)];
                // Keys with values always come before tables with headers.
                let has_header = |(_, item): &Entry| headers::has_header(item);
                (passed.iter().all(has_header) || !passed.iter().any(has_header)).then(|| {
                    headers::reorder(entries, |it| &mut it.1, |entries| shift(entries, from, to));
                })
            })?,
            _ => return None,
        }
        Some(())
    }

    fn rename(&mut self, table: &[Key], from: &str, to: &str) -> Option<()> {
        rearrange(self.item(table)?, |entries| {
            let (key, _) = entries.iter_mut().find(|(key, _)| key.get() == from)?;
            *key = toml_edit::Key::new(to)
                .with_leaf_decor(key.leaf_decor().clone())
                .with_dotted_decor(key.dotted_decor().clone());
            Some(())
        })
    }

    fn finish(mut self: Box<Self>) -> String {
        headers::keep_visible(self.document.as_item_mut());
        let changed = self.document.to_string();
        let carried = (self.unchanged != self.original)
            .then(|| lines::carry_over(&self.original, &self.unchanged, &changed));
        let mut text = carried.flatten().unwrap_or(changed);
        if self.lacked_line_end && text.ends_with('\n') {
            text.pop();
        }
        text
    }
}

type Entry = (toml_edit::Key, Item);

fn position(entries: &[Entry], name: &str) -> Option<usize> {
    entries.iter().position(|(key, _)| key.get() == name)
}

/// Lends a table's entries as a list.
fn rearrange(item: &mut Item, change: impl FnOnce(&mut Vec<Entry>) -> Option<()>) -> Option<()> {
    let is_inline = item.is_inline_table();
    let table: &mut dyn TableLike = item.as_table_like_mut()?;
    let keys: Vec<_> = table.iter().filter_map(|(name, _)| table.key(name).cloned()).collect();
    let items = table.iter_mut().map(|(_, item)| std::mem::take(item));
    let mut entries: Vec<Entry> = keys.into_iter().zip(items).collect();
    table.clear();
    let changed = match is_inline {
        true => arrays::change_inline(&mut entries, change),
        false => change(&mut entries),
    };
    let is_emptied = entries.is_empty();
    for (key, entry) in entries {
        match (&mut *item, entry) {
            (Item::Table(table), entry) => _ = table.insert_formatted(&key, entry),
            (item, entry) => {
                item.as_inline_table_mut()?.insert_formatted(&key, entry.into_value().ok()?);
            }
        }
    }
    if let Some(table) = item.as_inline_table_mut()
        && is_emptied
        && table.trailing().as_str().is_some_and(|gap| gap.trim().is_empty())
    {
        table.set_trailing("");
    }
    changed
}
