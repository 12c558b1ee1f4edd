//! The values that an artist types into user data.

use super::UserData;
use crate::{Name, Result, Value, asset::Table, limits};

/// A bool, a number, a table such as `{damage = 12, stun = 5}`, or else a string.
pub(super) fn parse(text: &str) -> Result<Value> {
    let within = text.trim().strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
    within.map_or(Ok(None), table)?.map_or_else(|| single(text), Ok)
}

impl UserData {
    /// A slice's value: its properties, and the pairs in its text if that is nothing but pairs.
    pub(super) fn value(&self) -> Result<Value> {
        let text = self.text.trim();
        let bare = text.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).unwrap_or(text);
        let typed = pairs(bare).unwrap_or_default().into_iter();
        let mut fields =
            typed.map(|(key, text)| Ok((key, field(text)?))).collect::<Result<Vec<_>>>()?;
        let set = self.properties.iter().filter(|(_, value)| value.is_finite());
        fields.extend(set.map(|(key, value)| (key.as_str(), *value)));
        // So many are an extension's own, and no reason to refuse the file.
        match fields.len() {
            1..=limits::FIELDS => Table::new(fields).map(Value::Table),
            _ => Ok(Value::None),
        }
    }
}

fn table(text: &str) -> Result<Option<Value>> {
    let Some(pairs) = pairs(text).filter(|it| it.len() <= limits::FIELDS) else { return Ok(None) };
    let fields = pairs.into_iter().map(|(key, text)| Ok((key, field(text)?)));
    Table::new(fields.collect::<Result<Vec<_>>>()?).map(|it| Some(Value::Table(it)))
}

/// The parts of `key = value` or `key: value`, with `,`, `;` or lines between them outside brackets.
fn pairs(text: &str) -> Option<Vec<(&str, &str)>> {
    let mut is_bracketed = false;
    let parts = text.split(|letter| {
        is_bracketed = letter == '[' || (is_bracketed && letter != ']');
        !is_bracketed && [',', ';', '\n'].contains(&letter)
    });
    let pair = |part| str::split_once(part, [':', '=']).map(|(key, value)| (unquoted(key), value));
    let pairs: Vec<_> =
        parts.filter(|part| !part.trim().is_empty()).map(pair).collect::<Option<_>>()?;
    pairs.iter().all(|(key, value)| !key.is_empty() && !value.trim().is_empty()).then_some(pairs)
}

fn unquoted(text: &str) -> &str {
    text.trim().trim_matches(['"', '\''])
}

fn number(text: &str) -> Option<f32> {
    text.trim().parse().ok().filter(|number: &f32| number.is_finite())
}

/// A value within a table, where it may also be a pair or in quotes.
fn field(text: &str) -> Result<Value> {
    let within = text.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let pair =
        within.and_then(|it| it.split_once(',')).and_then(|(x, y)| Some([number(x)?, number(y)?]));
    match pair {
        Some(pair) => Ok(Value::Vec2(pair)),
        None if unquoted(text) != text.trim() => Name::intern(unquoted(text)).map(Value::String),
        None => single(text),
    }
}

fn single(text: &str) -> Result<Value> {
    Ok(match (text.trim(), number(text)) {
        ("", _) => Value::None,
        (word @ ("true" | "false"), _) => Value::Bool(word == "true"),
        (_, Some(number)) => Value::Number(number),
        (word, _) => Value::String(Name::intern(word)?),
    })
}
