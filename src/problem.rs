//! A load's errors and warnings as data, for editors.

use std::ops::Range;

/// Whether a [`Problem`] stops the load.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// It does.
    Error,
    /// It does not.
    Warning,
}

/// One mistake in a document or its art, or one thing that is useless or odd.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// Whether it stops the load.
    pub severity: Severity,
    /// The cause, without the place.
    pub message: String,
    /// Where it is written. A warning about art has no place, and its message names the file.
    pub location: Option<Location>,
}

/// A place in a document.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The path of the document that was loaded, or of one that it extends.
    pub file: String,
    /// Bytes of its text as UTF-8, after any byte-order mark.
    pub span: Range<usize>,
    /// The line on which the span starts, from 1.
    pub line: usize,
    /// The way to the value from the top level, once the document is laid over those that it
    /// extends. A mistake of syntax has none.
    pub keys: Option<Vec<Key>>,
}

/// One step of the way to a value in a document.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
#[serde(untagged)]
pub enum Key {
    /// A key of a table.
    Name(String),
    /// An item of a list, from 0.
    Index(usize),
}

impl From<&str> for Key {
    fn from(name: &str) -> Self {
        Self::Name(name.to_owned())
    }
}

impl From<usize> for Key {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}
