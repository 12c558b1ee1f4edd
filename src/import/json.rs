//! What can be learnt of JSON from its tokens alone, even where it is damaged or vast.

use std::{borrow::Cow, collections::BTreeSet};

use jsonc_parser::{Scanner, ScannerOptions, tokens::Token};

/// Top-level keys past this many say nothing more about a file's format.
const KEYS: usize = 256;

/// Each token up to the first mistake, without comments: its offset, and the brackets round it.
pub(crate) fn tokens(text: &str) -> impl Iterator<Item = (usize, usize, Token<'_>)> {
    let (mut scanner, mut depth) = (Scanner::new(text, &ScannerOptions::default()), 0_usize);
    let all = std::iter::from_fn(move || {
        let token = scanner.scan().ok()??;
        depth =
            depth.saturating_sub(matches!(token, Token::CloseBrace | Token::CloseBracket).into());
        let around = depth;
        depth += usize::from(matches!(token, Token::OpenBrace | Token::OpenBracket));
        Some((scanner.token_start(), around, token))
    });
    all.filter(|(.., token)| !matches!(token, Token::CommentLine(_) | Token::CommentBlock(_)))
}

/// The keys of the outermost object, if the text starts as one.
pub(super) fn top_keys(text: &str) -> Option<BTreeSet<Cow<'_, str>>> {
    let (mut tokens, mut keys, mut last) = (tokens(text), BTreeSet::new(), None);
    tokens.next().filter(|(.., token)| *token == Token::OpenBrace)?;
    for (.., token) in tokens.filter(|&(_, depth, _)| depth == 1) {
        match token {
            Token::String(text) => last = Some(text),
            Token::Colon if keys.len() < KEYS => keys.extend(last.take()),
            _ => {}
        }
    }
    Some(keys)
}

/// A bound on the memory that reading the text takes, since `{},` can become hundreds of bytes.
/// `costs` gives the bytes of an object, and of an entry, under each top-level key.
pub(super) fn weigh(text: &str, costs: impl Fn(&str) -> [usize; 2]) -> usize {
    let ([mut object, mut entry], mut total) = ([0; 2], 0_usize);
    for (_, depth, token) in tokens(text) {
        match token {
            Token::String(key) if depth == 1 => [object, entry] = costs(&key),
            Token::OpenBrace => total = total.saturating_add(object),
            Token::Comma | Token::OpenBracket => total = total.saturating_add(entry),
            _ => {}
        }
    }
    total
}
