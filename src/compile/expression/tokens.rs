//! Splits an expression into words, numbers, strings and symbols.

use super::Mistake;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Number(f32),
    Text(&'a str),
    Word(&'a str),
    /// An operator or a bracket.
    Symbol(&'static str),
    End,
}

/// Longer ones come before those that they start with.
const SYMBOLS: [&str; 17] =
    ["||", "&&", "==", "!=", "<=", ">=", "<", ">", "!", "+", "-", "*", "/", "(", ")", ",", "."];

/// Words that cannot name a parameter.
pub(crate) const RESERVED: [&str; 6] = ["or", "and", "not", "true", "false", "finished"];

/// The first token at or after byte `from`, with its start and its end.
pub(super) fn next(text: &str, from: usize) -> Result<(Token<'_>, usize, usize), Mistake> {
    let rest = text[from..].trim_start();
    let start = text.len() - rest.len();
    let mistake = |message: String| Mistake { offset: start, message };
    let Some(first) = rest.chars().next() else { return Ok((Token::End, start, start)) };
    let starts_number =
        rest.strip_prefix('.').unwrap_or(rest).starts_with(|c: char| c.is_ascii_digit());
    let (token, length) = if starts_number {
        let digits = &rest[..number_length(rest)];
        let number = digits.parse().ok().filter(|number: &f32| number.is_finite());
        let number = number.ok_or_else(|| mistake(format!("`{digits}` is not a finite number")))?;
        (Token::Number(number), digits.len())
    } else if let '\'' | '"' | '`' = first {
        let quoted = rest[1..].split_once(first);
        let (inner, _) = quoted.ok_or_else(|| mistake(format!("this {first} is never closed")))?;
        (if first == '`' { Token::Word(inner) } else { Token::Text(inner) }, inner.len() + 2)
    } else if is_letter(first) {
        let word = rest.split(|letter| !is_letter(letter)).next().unwrap_or(rest);
        let symbol = ["or", "and", "not"].into_iter().find(|&symbol| symbol == word);
        (symbol.map_or(Token::Word(word), Token::Symbol), word.len())
    } else {
        let symbol = SYMBOLS.into_iter().find(|symbol| rest.starts_with(symbol));
        let symbol = symbol.ok_or_else(|| match first {
            '=' | '&' | '|' => {
                mistake(format!("unexpected `{first}`; did you mean `{first}{first}`?"))
            }
            _ => mistake(format!("unexpected `{first}`")),
        })?;
        (Token::Symbol(symbol), symbol.len())
    };
    Ok((token, start, start + length))
}

/// All that is not ASCII counts, since many scripts write a letter as several code points.
fn is_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || !(letter.is_ascii() || letter.is_whitespace())
}

fn number_length(text: &str) -> usize {
    let mut previous = 0;
    let belongs = |&byte: &u8| {
        let is_exponent_sign = matches!((previous, byte), (b'e' | b'E', b'+' | b'-'));
        previous = byte;
        byte.is_ascii_alphanumeric() || byte == b'.' || is_exponent_sign
    };
    text.bytes().take_while(belongs).count()
}

/// The functions that read the animator itself. Each takes a name in quotes.
pub(super) const SENSORS: [&str; 3] = ["tag", "property", "playing"];

/// Each call of one of those: the function, the name, and where the name is.
pub(crate) fn sensor_calls(text: &str) -> Vec<(&str, &str, usize)> {
    let (mut calls, mut before, mut at) = (Vec::new(), [Token::End; 2], 0);
    while let Ok((token, start, end)) = next(text, at)
        && token != Token::End
    {
        if let ([Token::Word(function), Token::Symbol("(")], Token::Text(name)) = (before, token)
            && SENSORS.contains(&function)
        {
            calls.push((function, name, start));
        }
        (before, at) = ([before[1], token], end);
    }
    calls
}
