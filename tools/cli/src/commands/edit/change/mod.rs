//! From operations on key paths to a new text, in which all else is as it was written.

mod follow;
mod inherit;
mod json;
mod own;
mod rename;
mod toml;
mod uses;
mod value;

use std::collections::BTreeSet;

pub use follow::{Heir, lasting};
use kineo::{Key, limits};
pub use rename::Renaming;
use serde::Deserialize;
pub use value::{Trees, Value};

use self::{inherit::Editing, json::Json, own::Syntax, toml::Toml};
use super::refusal::{Refusal, Result};

#[derive(Debug, Deserialize)]
#[serde(tag = "op", rename_all = "camelCase")]
pub enum Operation {
    Set { path: Vec<Key>, value: Value },
    Remove { path: Vec<Key> },
    Insert { path: Vec<Key>, index: Option<usize>, value: Value },
    Move { path: Vec<Key>, from: usize, to: usize },
    Rename { path: Vec<Key>, to: String },
    Text { text: String },
}

/// The names that a state can play, if the art could be read.
pub type Playable = Option<BTreeSet<String>>;

/// Reads a text as the compiler does.
type Read<'a> = &'a dyn Fn(&str) -> Result<(Trees, Playable)>;

/// Gives the new text, and the renames among the changes.
pub fn apply(
    text: &str,
    mut operations: Vec<Operation>,
    read: Read<'_>,
) -> Result<(String, Vec<Renaming>)> {
    let (mut text, mut renamings) = (text.to_owned(), Vec::new());
    if let Some(last) = operations.iter().rposition(|it| matches!(it, Operation::Text { .. }))
        && let Some(Operation::Text { text: new }) = operations.drain(..=last).next_back()
    {
        text = new.replace("\r\n", "\n");
    }
    if !operations.is_empty() {
        (text, renamings) = change_keys(&text, operations, read)?;
    }
    match text.len() <= limits::DOCUMENT_BYTES {
        true => Ok((text, renamings)),
        false => Err(Refusal::new(format!(
            "the document would have {} bytes; the limit is {}",
            text.len(),
            limits::DOCUMENT_BYTES
        ))),
    }
}

fn syntax_of(text: &str, trees: &Trees) -> Result<Box<dyn Syntax>> {
    Ok(if trees.is_json { Box::new(Json::parse(text)?) } else { Box::new(Toml::parse(text)?) })
}

fn change_keys(
    text: &str,
    operations: Vec<Operation>,
    read: Read<'_>,
) -> Result<(String, Vec<Renaming>)> {
    let (trees, playable) = read(text)?;
    let (mut editing, mut renamings) = (Editing::new(syntax_of(text, &trees)?, trees), Vec::new());
    for operation in operations {
        match operation {
            Operation::Set { path, value: Value::Null } | Operation::Remove { path } => {
                editing.remove(within_limit(&path)?)
            }
            Operation::Set { path, value } => {
                editing.set(within_limit(&path)?, value.without_nulls())
            }
            Operation::Insert { path, index, value } => {
                editing.insert(within_limit(&path)?, index, value.without_nulls())
            }
            Operation::Move { path, from, to } => editing.shift(&path, from, to),
            Operation::Rename { path, to } => {
                rename::rename(&mut editing, &path, &to, &playable).map(|it| renamings.extend(it))
            }
            Operation::Text { .. } => Ok(()),
        }?;
    }
    let (text, intended) = editing.finish()?;
    // A wrong document must never be written, whatever odd layout the old one had.
    match read(&text).is_ok_and(|(trees, _)| trees.own == intended) {
        true => Ok((text, renamings)),
        false => Err(Refusal::new("this change cannot be written here; make it in the text")),
    }
}

fn within_limit(path: &[Key]) -> Result<&[Key]> {
    match path.len() {
        1..limits::NESTING => Ok(path),
        _ => Err(Refusal::new(format!("a path has from 1 to {} keys", limits::NESTING - 1))),
    }
}
