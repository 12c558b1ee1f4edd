//! A document as a tree of values that know their places.

use std::cell::Cell;

use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use super::{deserializer, json};
use crate::{
    Result,
    compile::{
        document::Document,
        report::{Place, Report},
    },
    error::{ensure, error},
    import::{FileKind, Format, text},
    limits,
};

pub(super) const LEVELS: &str = "levels of tables and lists";

#[doc(hidden)]
pub struct Node {
    pub place: Place,
    /// The offset at which it ends, or for a table with a header at which that does.
    pub end: usize,
    pub data: Data,
    /// Set when the value has been reported as wrong. It then reads as absent.
    pub refused: Cell<bool>,
}

#[doc(hidden)]
pub enum Data {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Node>),
    /// In the order written.
    Table(Vec<Entry>),
}

#[doc(hidden)]
pub struct Entry {
    pub key: String,
    pub place: Place,
    /// The offset at which the key ends.
    pub end: usize,
    pub value: Node,
}

impl Node {
    pub fn new(place: Place, data: Data) -> Self {
        Self { place, end: place.offset as usize, data, refused: Cell::new(false) }
    }

    /// The number of values in it, itself included.
    pub fn size(&self) -> usize {
        1 + match &self.data {
            Data::List(items) => items.iter().map(Self::size).sum(),
            Data::Table(entries) => entries.iter().map(|entry| entry.value.size()).sum(),
            _ => 0,
        }
    }
}

/// Parses TOML or JSON. Mistakes of syntax are reported, and give no tree.
///
/// A document can name any file as its base, so one that is not a document is refused before
/// anything in it is quoted.
pub(super) fn parse(path: &str, bytes: &[u8], report: &mut Report) -> Result<Option<Node>> {
    let format = Format::detect(path, bytes).filter(|format| format.kind() == FileKind::Document);
    let kinds = "a controller document, a sprite file or a model";
    let hint = "a document is UTF-8 text that has `format = 1`";
    let other = || error!(InvalidData, "{path}: this is not {kinds}; {hint}");
    let (size, most) = (bytes.len() + report.document_bytes(), limits::DOCUMENT_BYTES);
    let format = format.ok_or_else(other)?;
    ensure!(
        size <= most,
        LimitExceeded,
        "{path}: there are {size} bytes of documents; the limit is {most}"
    );
    let text = text::decode(bytes).map_err(|error| error.within(path))?;
    if !Format::is_document(bytes) {
        let is_known = |entry: &Entry| deserializer::has_key::<Document>(&entry.key);
        match parse_text(format, path, &text, &mut Report::default()).map(|root| root.data) {
            Some(Data::Table(entries)) if entries.iter().all(is_known) => {}
            _ => return Err(other()),
        }
    }
    Ok(parse_text(format, path, &text, report))
}

fn parse_text(format: Format, path: &str, text: &str, report: &mut Report) -> Option<Node> {
    let start = report.add_document(path, text);
    if format == Format::Json {
        return json::parse(text, start, report);
    }
    check_toml_depth(text, start, report)?;
    match DeTable::parse(text) {
        Ok(table) => {
            let root = Node::new(start, from_toml_table(table.into_inner(), start, 1, report));
            (!report.has_errors()).then_some(root)
        }
        Err(fault) => {
            let offset = fault.span().map_or(0, |span| span.start);
            report.syntax_error(start.at(offset), fault.message());
            None
        }
    }
}

/// The `toml` crate limits brackets and dotted keys each alone. Together they can make a tree so
/// deep that dropping it overflows the stack.
fn check_toml_depth(text: &str, start: Place, report: &mut Report) -> Option<()> {
    let (mut outer, mut depth) = (Vec::new(), 0);
    for token in toml_parser::Source::new(text).lex() {
        match token.kind() {
            TokenKind::Dot => depth += 1,
            TokenKind::LeftCurlyBracket | TokenKind::LeftSquareBracket => {
                depth += 1;
                outer.push(depth);
            }
            TokenKind::RightCurlyBracket | TokenKind::RightSquareBracket => _ = outer.pop(),
            TokenKind::Comma | TokenKind::Newline => depth = outer.last().copied().unwrap_or(0),
            _ => {}
        }
        let place = start.at(token.span().start());
        report.limit(place, depth, limits::NESTING, LEVELS)?;
    }
    Some(())
}

fn from_toml_table(table: DeTable, start: Place, depth: usize, report: &mut Report) -> Data {
    let entry = |(key, value): (toml::Spanned<toml::de::DeString>, _)| Entry {
        place: start.at(key.span().start),
        end: key.span().end,
        key: key.into_inner().into_owned(),
        value: from_toml(value, start, depth + 1, report),
    };
    let mut entries: Vec<_> = table.into_iter().map(entry).collect();
    entries.sort_by_key(|entry| entry.place);
    Data::Table(entries)
}

fn from_toml(
    value: toml::Spanned<DeValue>,
    start: Place,
    depth: usize,
    report: &mut Report,
) -> Node {
    let (place, end) = (start.at(value.span().start), value.span().end);
    let data = match value.into_inner() {
        _ if report.limit(place, depth, limits::NESTING, LEVELS).is_none() => Data::Null,
        DeValue::String(text) => Data::Text(text.into_owned()),
        DeValue::Boolean(value) => Data::Bool(value),
        DeValue::Float(number) => Data::Number(number.as_str().parse().unwrap_or(f64::NAN)),
        DeValue::Integer(number) => {
            let whole = i128::from_str_radix(number.as_str(), number.radix());
            Data::Number(whole.map_or(f64::NAN, |whole| whole as f64))
        }
        DeValue::Datetime(_) => {
            report.error(place, "no key takes a date or a time of day; put text in quotes");
            Data::Null
        }
        DeValue::Array(items) => Data::List(
            items.into_iter().map(|item| from_toml(item, start, depth + 1, report)).collect(),
        ),
        DeValue::Table(table) => from_toml_table(table, start, depth, report),
    };
    Node { end, ..Node::new(place, data) }
}
