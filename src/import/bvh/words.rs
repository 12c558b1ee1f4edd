//! The words of a BVH file, and the line that each is on.

use crate::{Error, Result, error::error};

/// How much of a wrong word an error shows.
const SHOWN: usize = 40;

pub(super) struct Words<'a> {
    whole: &'a str,
    rest: &'a str,
}

/// Control characters count, as old tools end a file with Ctrl-Z or pad it with zeros.
fn is_gap(letter: char) -> bool {
    letter <= ' ' || letter == '\u{a0}'
}

impl<'a> Words<'a> {
    pub fn new(whole: &'a str) -> Self {
        Self { whole, rest: whole }
    }

    /// A brace or a colon is a word of its own.
    pub fn word(&mut self) -> Option<&'a str> {
        let text = self.rest.trim_start_matches(is_gap);
        let end = text.find(|it| is_gap(it) || matches!(it, '{' | '}' | ':')).unwrap_or(text.len());
        let (word, rest) = text.split_at_checked(end.max(1))?;
        self.rest = rest;
        Some(word)
    }

    /// The rest of the line, up to any brace.
    pub fn name(&mut self) -> &'a str {
        let end = self.rest.find(['\n', '\r', '{']).unwrap_or(self.rest.len());
        let name;
        (name, self.rest) = self.rest.split_at(end);
        name.trim_matches(is_gap)
    }

    /// Whether no word is left on this line.
    pub fn ends_line(&self) -> bool {
        let next = self.rest.chars().find(|&it| !is_gap(it) || it == '\n' || it == '\r');
        next.is_none_or(is_gap)
    }

    pub fn required(&mut self, wanted: &str) -> Result<&'a str> {
        self.word().ok_or_else(|| self.fault(&format!("the file is cut off before {wanted}")))
    }

    /// Reads a keyword, in any case.
    pub fn expect(&mut self, keyword: &str) -> Result<()> {
        let wanted = format!("`{keyword}`");
        let word = self.required(&wanted)?;
        if word.eq_ignore_ascii_case(keyword) {
            Ok(())
        } else {
            Err(self.unexpected(&wanted, word))
        }
    }

    /// Reads the number after a label such as `Frame Time`, with or without its colon.
    pub fn labelled(&mut self, label: &str) -> Result<f64> {
        label.split(' ').try_for_each(|keyword| self.expect(keyword))?;
        let word = self.required("a number")?;
        let word = if word == ":" { self.required("a number")? } else { word };
        self.number(word)
    }

    pub fn float(&mut self) -> Result<f32> {
        let word = self.required("a number")?;
        self.number(word).map(|number| number as f32)
    }

    /// Some tools write the decimal comma of their user's language.
    pub fn number(&self, word: &str) -> Result<f64> {
        let number = word.parse().or_else(|_| word.replace(',', ".").parse::<f64>());
        let finite = number.ok().filter(|&number| (number as f32).is_finite());
        finite.ok_or_else(|| self.unexpected("a finite number", word))
    }

    pub fn unexpected(&self, wanted: &str, found: &str) -> Error {
        let found: String = found.chars().take(SHOWN).collect();
        self.fault(&format!("expected {wanted}, but found `{found}`"))
    }

    pub fn fault(&self, cause: &str) -> Error {
        let read = &self.whole[..self.whole.len() - self.rest.len()];
        let line = 1 + read.matches('\n').count().max(read.matches('\r').count());
        error!(InvalidData, "line {line}: {cause}")
    }
}
