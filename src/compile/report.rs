//! The errors and warnings of one load, each with its place in a document.

use std::{collections::BTreeSet, fmt::Display};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::reader::{Node, locate};
use crate::{
    Error, ErrorKind, Location, Problem, Result, Severity,
    error::{error, unknown},
    limits,
};

/// Characters shown on either side of the caret, since a JSON document may be one long line.
const CONTEXT: usize = 80;
/// Characters in one message.
const LONGEST_MESSAGE: usize = 1_000;

/// Where something is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[doc(hidden)]
pub struct Place {
    /// Which of the report's documents.
    pub document: u32,
    /// Bytes from the start of its text.
    pub offset: u32,
}

impl Place {
    /// Another place in the same document.
    pub fn at(self, offset: usize) -> Self {
        Self { offset: offset as u32, ..self }
    }
}

/// Collects what a load finds, so that one run shows every mistake.
#[derive(Default)]
pub(crate) struct Report {
    /// The path and the text of each document.
    documents: Vec<(String, String)>,
    errors: BTreeSet<(Place, String)>,
    warnings: BTreeSet<(Option<Place>, String)>,
    /// The kind of the first error that is not a mistake in the document itself.
    kind: Option<ErrorKind>,
    /// Names whose definitions have an error already. Their uses get no second one.
    broken_names: BTreeSet<String>,
    /// Tables that lost a key to an error, and so may seem incomplete.
    broken_tables: BTreeSet<Place>,
    /// The documents laid over each other, once they have been read.
    pub tree: Option<Node>,
}

impl Report {
    /// Adds a document, and gives the place of its start.
    pub fn add_document(&mut self, path: &str, text: &str) -> Place {
        self.documents.push((path.to_owned(), text.to_owned()));
        Place { document: self.documents.len() as u32 - 1, offset: 0 }
    }

    /// The size of all the documents so far.
    pub fn document_bytes(&self) -> usize {
        self.documents.iter().map(|(_, text)| text.len()).sum()
    }

    /// The paths of the documents, by their numbers.
    pub fn paths(&self) -> Vec<String> {
        self.documents.iter().map(|(path, _)| path.clone()).collect()
    }

    /// The path of the document that `place` is in.
    pub fn path(&self, place: Place) -> &str {
        &self.documents[place.document as usize].0
    }

    /// The place of byte `offset` of the string `value`, or of the whole if it has escapes.
    pub fn within_string(&self, place: Place, value: &str, offset: usize) -> Place {
        let text = &self.documents[place.document as usize].1;
        let content = text.get(place.offset as usize + 1..).unwrap_or_default();
        let shift = if content.starts_with(value) { offset as u32 + 1 } else { 0 };
        Place { offset: place.offset + shift, ..place }
    }

    pub fn error(&mut self, place: Place, message: impl Display) {
        if !self.is_full() {
            self.errors.insert((place, abridged(message)));
        }
    }

    /// Reports a parser's complaint, with the likely cause where the line shows one.
    pub fn syntax_error(&mut self, place: Place, message: &str) {
        let (before, after) = self.line_around(place);
        let has = |is_odd: fn(char) -> bool| before.contains(is_odd) || after.contains(is_odd);
        let cause = if has(|letter| letter.is_whitespace() && !letter.is_ascii()) {
            "; the line has a no-break or wide space, so type its spaces again"
        } else if has(|letter| "‘’“”".contains(letter)) {
            "; the line has curly quotes, so use straight ones"
        } else if [before.trim_start(), after]
            .iter()
            .any(|it| it.starts_with("//") || it.starts_with("/*"))
        {
            "; a comment starts with # in TOML"
        } else {
            ""
        };
        self.error(place, format_args!("{message}{cause}"));
    }

    /// Reports an error unless the condition holds, and returns the condition.
    pub fn require(&mut self, holds: bool, place: Place, message: impl Display) -> bool {
        if !holds {
            self.error(place, message);
        }
        holds
    }

    /// Reports that a table lacks something, unless that follows from an earlier error.
    pub fn incomplete(&mut self, table: Place, message: impl Display) {
        if !self.broken_tables.contains(&table) {
            self.error(table, message);
        }
    }

    /// The value of a result, whose error is reported at `place`.
    pub fn accept<T>(&mut self, place: Place, result: Result<T>) -> Option<T> {
        use ErrorKind::{InvalidData, Io, LimitExceeded, Unsupported};
        let failure = match result {
            Ok(value) => return Some(value),
            Err(failure) => failure,
        };
        if matches!(failure.kind(), Io | InvalidData | LimitExceeded | Unsupported) {
            self.kind.get_or_insert(failure.kind());
        }
        self.error(place, failure);
        None
    }

    /// Reports more than `most` of something.
    pub fn limit(&mut self, place: Place, count: usize, most: usize, what: &str) -> Option<()> {
        let excess = || error!(LimitExceeded, "there are {count} {what}; the limit is {most}");
        self.accept(place, if count <= most { Ok(()) } else { Err(excess()) })
    }

    /// Reports that there is no `what` called `name`, with the nearest of the `known` names.
    pub fn unknown<S: AsRef<str>>(
        &mut self,
        place: Place,
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = S>,
    ) {
        if !self.is_full() && !self.is_broken(name) {
            self.error(place, unknown(what, name, known));
        }
    }

    pub fn mark_broken(&mut self, name: &str) {
        self.broken_names.insert(name.to_owned());
    }

    pub fn is_broken(&self, name: &str) -> bool {
        self.broken_names.contains(name)
    }

    pub fn has_broken_names(&self) -> bool {
        !self.broken_names.is_empty()
    }

    pub fn is_broken_table(&self, table: Place) -> bool {
        self.broken_tables.contains(&table)
    }

    pub fn mark_broken_table(&mut self, table: Place) {
        self.broken_tables.insert(table);
    }

    pub fn warn(&mut self, place: Place, message: impl Display) {
        self.add_warning(Some(place), message);
    }

    /// Adds a warning about a file that is not a document.
    pub fn warn_of_file(&mut self, path: &str, message: &str) {
        match message.starts_with(path) {
            true => self.add_warning(None, message),
            false => self.add_warning(None, format_args!("{path}: {message}")),
        }
    }

    fn add_warning(&mut self, place: Option<Place>, message: impl Display) {
        if self.warnings.len() < limits::MESSAGES {
            self.warnings.insert((place, abridged(message)));
        }
    }

    pub fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    /// Whether there are so many errors that looking for more is pointless.
    pub fn is_full(&self) -> bool {
        self.errors.len() >= limits::MESSAGES
    }

    /// All the errors as one, in the order of their lines.
    pub fn to_error(&self) -> Error {
        let shown = self.errors.iter().map(|(place, message)| self.show(*place, message));
        let more = self.is_full().then(|| "there may be more errors".to_owned());
        let message = shown.chain(more).collect::<Vec<_>>().join("\n");
        Error::new(self.kind.unwrap_or(ErrorKind::InvalidDocument), message)
            .with_problems(self.problems())
    }

    /// The errors and then the warnings, as data.
    pub fn problems(&self) -> Vec<Problem> {
        let errors = self.errors.iter().map(|(place, text)| (Severity::Error, Some(*place), text));
        let warnings = self.warnings.iter().map(|(place, text)| (Severity::Warning, *place, text));
        let all = errors.chain(warnings);
        let found = locate(self.tree.as_ref(), all.clone().filter_map(|(_, place, _)| place));
        let location = |place: Place| {
            let (before, after) = self.split(place);
            let (keys, end) = found.get(&place).cloned().unzip();
            let word = || after.split(char::is_whitespace).next().map_or(0, str::len);
            Location {
                file: self.path(place).to_owned(),
                span: before.len()..end.flatten().unwrap_or_else(|| before.len() + word()),
                line: before.matches('\n').count() + 1,
                keys,
            }
        };
        let problem = |(severity, place, message): (_, Option<Place>, &String)| Problem {
            severity,
            message: message.clone(),
            location: place.map(location),
        };
        all.map(problem).collect()
    }

    /// The warnings, in the order of their lines.
    pub fn warnings(&self) -> Vec<String> {
        let shown = self.warnings.iter().map(|(place, message)| match place {
            Some(place) => self.show(*place, message),
            None => message.clone(),
        });
        let is_full = self.warnings.len() >= limits::MESSAGES;
        shown.chain(is_full.then(|| "there may be more warnings".to_owned())).collect()
    }

    /// All the text before and after a place.
    fn split(&self, place: Place) -> (&str, &str) {
        let text = &self.documents[place.document as usize].1;
        let mut offset = text.len().min(place.offset as usize);
        while !text.is_char_boundary(offset) {
            offset -= 1;
        }
        text.split_at(offset)
    }

    fn line_around(&self, place: Place) -> (&str, &str) {
        let (before, after) = self.split(place);
        (before.rsplit('\n').next().unwrap_or_default(), after.lines().next().unwrap_or_default())
    }

    fn show(&self, place: Place, message: &str) -> String {
        let (path, line) = (self.path(place), self.split(place).0.matches('\n').count() + 1);
        let (before, after) = self.line_around(place);
        let column = before.chars().count();
        let left: String = before.chars().skip(column.saturating_sub(CONTEXT)).collect();
        let excerpt = left.clone() + String::from_iter(after.chars().take(CONTEXT)).trim_end();
        let caret = AnnotationKind::Primary.span(left.len()..left.len());
        let snippet =
            Snippet::source(excerpt.replace('\t', " ")).line_start(line).annotation(caret);
        let renderer = Renderer::plain().term_width(8 * CONTEXT);
        let drawn = renderer.render(&[Group::with_level(Level::ERROR).element(snippet)]);
        // A message's further lines are indented, which tells them from the next message.
        let lines = drawn.lines().filter(|line| line.trim() != "|");
        lines.fold(format!("{path}:{line}:{}: {message}", column + 1), |all, it| all + "\n " + it)
    }
}

/// A message without its middle, if it quotes a name of absurd length.
fn abridged(message: impl Display) -> String {
    let letters: Vec<char> = message.to_string().chars().collect();
    match letters.len().checked_sub(LONGEST_MESSAGE / 2).filter(|&end| end > LONGEST_MESSAGE / 2) {
        Some(end) => {
            letters[..LONGEST_MESSAGE / 2].iter().chain(&['…']).chain(&letters[end..]).collect()
        }
        None => letters.into_iter().collect(),
    }
}
