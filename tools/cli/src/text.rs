//! Keeping the text of files, such as names, from being taken for commands by a terminal.

use std::io::{self, Write};

/// Whether a character starts a terminal's command, breaks a line or reorders the text around it.
fn is_control(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// One line, in which control characters are spelt out as `\n` or `\u{1b}`.
pub fn visible(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for letter in text.chars() {
        if is_control(letter) { line.extend(letter.escape_default()) } else { line.push(letter) }
    }
    line
}

/// Several lines. All but the first are indented, so that none can pass for a message of its own.
pub fn paragraph(text: &str) -> String {
    // A quoted line keeps its tabs, and so the mark below it keeps its place.
    let line = |line: &str| Vec::from_iter(line.split('\t').map(visible)).join("\t");
    Vec::from_iter(text.lines().map(line)).join("\n  ")
}

/// Compact JSON that also escapes the control characters which JSON lets stand.
pub struct Json;

impl serde_json::ser::Formatter for Json {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        fragment: &str,
    ) -> io::Result<()> {
        fragment.chars().try_for_each(|letter| match is_control(letter) {
            true => write!(out, "\\u{:04x}", u32::from(letter)),
            false => out.write_all(letter.encode_utf8(&mut [0; 4]).as_bytes()),
        })
    }
}
