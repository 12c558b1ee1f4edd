//! A document's text as it was before an editor added its `[editor]` table, for the hash.

use std::ops::Range;

use jsonc_parser::{CollectOptions, ParseOptions, common::Ranged, tokens::Token};
use toml_parser::lexer::TokenKind;

use crate::import::Format;

const KEY: &str = "editor";

/// Any other text is given back as it is. Lines must end in `\n`.
pub(crate) fn without_editor_table(path: &str, text: String) -> String {
    let parts = match text.contains(KEY).then(|| Format::detect(path, text.as_bytes())).flatten() {
        Some(Format::Toml) => in_toml(&text),
        Some(Format::Json) => in_json(&text).unwrap_or_default(),
        _ => return text,
    };
    let (mut kept, mut from) = (String::with_capacity(text.len()), 0);
    for part in parts {
        // A part takes the gap before it along, or at the very start the one after it.
        let start = text[..part.start].trim_end().len().max(from);
        kept += &text[from..start];
        from = match kept.is_empty() {
            true => text.len() - text[part.end..].trim_start().len(),
            false => part.end,
        };
    }
    kept + &text[from..]
}

/// Each run of headers and key-value pairs that belong to the table, with their comments.
fn in_toml(text: &str) -> Vec<Range<usize>> {
    let mut parts: Vec<Range<usize>> = Vec::new();
    // Whether the last header was the editor's, if there has been one.
    let (mut section, mut was_editors) = (None, false);
    for (first_key, span) in statements(text) {
        let is_key = first_key.trim_matches(['"', '\'']) == KEY;
        if text[span.start..].starts_with('[') {
            section = Some(is_key);
        }
        let is_editors = section.unwrap_or(is_key);
        match parts.last_mut() {
            Some(part) if is_editors && was_editors => part.end = span.end,
            _ => parts.extend(is_editors.then_some(span)),
        }
        was_editors = is_editors;
    }
    parts
}

/// Each header and key-value pair: its first key as written, and its span to the end of its line.
fn statements(text: &str) -> Vec<(&str, Range<usize>)> {
    let (mut all, mut start, mut key, mut depth) = (Vec::new(), None, None, 0_usize);
    for token in toml_parser::Source::new(text).lex() {
        let span = token.span().start()..token.span().end();
        match token.kind() {
            TokenKind::Newline | TokenKind::Eof if depth == 0 => {
                all.extend(key.take().zip(start.take().map(|start| start..span.start)));
                continue;
            }
            TokenKind::Whitespace | TokenKind::Comment => continue,
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => depth += 1,
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                depth = depth.saturating_sub(1);
            }
            _ => key = key.or(text.get(span.clone())),
        }
        start.get_or_insert(span.start);
    }
    all
}

/// The member, and the comma that came with it.
fn in_json(text: &str) -> Option<Vec<Range<usize>>> {
    let too_deep = |(_, around, _)| around >= crate::limits::NESTING;
    if crate::import::json::tokens(text).any(too_deep) {
        return None;
    }
    let collect = CollectOptions { tokens: true, ..CollectOptions::default() };
    let parsed = jsonc_parser::parse_to_ast(text, &collect, &ParseOptions::default()).ok()?;
    let (member, tokens) = (parsed.value?.as_object()?.get(KEY)?.range(), parsed.tokens?);
    let after = tokens.iter().find(|token| token.start() >= member.end);
    let before = tokens.iter().rfind(|token| token.end() <= member.start);
    let comma = after.into_iter().chain(before).find(|it| it.token == Token::Comma);
    let spans = [Some(member), comma.map(Ranged::range)].into_iter().flatten();
    let mut parts: Vec<_> = spans.map(|span| span.start..span.end).collect();
    parts.sort_by_key(|part| part.start);
    Some(parts)
}
