//! Renaming a parameter, or what a function such as `playing` asks for, in an expression's text.

use super::tokens::{self, RESERVED, Token};

/// How an expression names a parameter, if it can.
#[doc(hidden)]
pub fn spell_parameter(name: &str) -> Option<String> {
    if RESERVED.contains(&name) || name.contains('`') {
        return None;
    }
    let is_plain = tokens::next(name, 0).is_ok_and(|(token, ..)| token == Token::Word(name));
    Some(if is_plain { name.to_owned() } else { format!("`{name}`") })
}

/// The text with `spelling` wherever it reads the parameter, even if it has mistakes.
#[doc(hidden)]
pub fn rename_parameter(text: &str, name: &str, spelling: &str) -> String {
    let (mut renamed, mut copied, mut at, mut previous) = (String::new(), 0, 0, Token::End);
    loop {
        let (token, start, end) = tokens::next(text, at).unwrap_or_else(|mistake| {
            let skipped = text[mistake.offset..].chars().next().map_or(0, char::len_utf8);
            (Token::Symbol(""), mistake.offset, mistake.offset + skipped)
        });
        if token == Token::End {
            return renamed + &text[copied..];
        }
        let is_function = text[end..].trim_start().starts_with('(');
        if token == Token::Word(name) && previous != Token::Symbol(".") && !is_function {
            // Backticks may have been all that kept it apart from a word such as `not`.
            let gap = |touches: bool| if touches { " " } else { "" };
            renamed += &text[copied..start];
            renamed += gap(text[..start].ends_with(char::is_alphanumeric));
            renamed += spelling;
            renamed += gap(text[end..].starts_with(char::is_alphanumeric));
            copied = end;
        }
        (at, previous) = (end, token);
    }
}

/// The text with `new` wherever it calls `function` with the name `old`.
#[doc(hidden)]
pub fn rename_sensed(text: &str, function: &str, old: &str, new: &str) -> String {
    let mut renamed = text.to_owned();
    let calls = tokens::sensor_calls(text).into_iter().rev();
    for (.., start) in calls.filter(|&(called, name, _)| (called, name) == (function, old)) {
        let own = if text[start..].starts_with('"') { ['"', '\''] } else { ['\'', '"'] };
        let quote = own[usize::from(new.contains(own[0]))];
        renamed.replace_range(start..start + old.len() + 2, &format!("{quote}{new}{quote}"));
    }
    renamed
}
