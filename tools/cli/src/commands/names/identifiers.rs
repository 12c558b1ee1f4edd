//! From any name to an identifier, and to a string literal.

use std::collections::{BTreeMap, BTreeSet};

use heck::{ToShoutySnakeCase, ToUpperCamelCase};

/// Whether all three languages take it in an identifier. C# has none beyond 16 bits.
pub fn is_allowed(letter: char) -> bool {
    letter == '_'
        || (letter.is_alphanumeric()
            && letter.len_utf16() == 1
            && unicode_ident::is_xid_continue(letter))
}

#[derive(Clone, Copy)]
pub enum Case {
    Pascal,
    Shouty,
}

impl Case {
    pub fn spell(self, name: &str) -> String {
        let words = name.replace(|letter| !is_allowed(letter), " ");
        let mut spelt = match self {
            Self::Pascal => words.to_upper_camel_case(),
            Self::Shouty => words.to_shouty_snake_case(),
        };
        spelt.retain(is_allowed);
        match spelt.chars().next() {
            None => self.spell("unnamed"),
            Some(first) if unicode_ident::is_xid_start(first) => spelt,
            Some(_) => format!("_{spelt}"),
        }
    }

    /// An identifier for each name. One that is `reserved`, or that an earlier name has, is numbered
    /// from 2, with no number that another name has by itself.
    pub fn distinct<'a>(
        self,
        names: &'a BTreeSet<String>,
        reserved: &[&str],
    ) -> Vec<(String, &'a str)> {
        let spelt = Vec::from_iter(names.iter().map(|name| self.spell(name)));
        let own = BTreeSet::from_iter(&spelt);
        let mut uses = BTreeMap::from_iter(reserved.iter().map(|&it| (it, 1)));
        let mut identifiers = Vec::new();
        for (plain, name) in spelt.iter().zip(names) {
            let count = uses.entry(plain.as_str()).or_insert(0);
            let identifier = loop {
                *count += 1;
                let numbered = format!("{plain}_{count}");
                if *count == 1 {
                    break plain.clone();
                } else if !own.contains(&numbered) {
                    break numbered;
                }
            };
            identifiers.push((identifier, name.as_str()));
        }
        identifiers
    }
}

/// A literal in ASCII, where `escape` spells each character that cannot stand for itself.
pub fn quoted(text: &str, escape: impl Fn(char) -> String) -> String {
    let spell = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        // Two question marks would begin a trigraph in C++.
        ' '..='~' if letter != '?' => letter.into(),
        _ => escape(letter),
    };
    format!("\"{}\"", String::from_iter(text.chars().map(spell)))
}

/// As C# and GDScript escape a character.
pub fn utf16_escape(letter: char) -> String {
    letter.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")).collect()
}
