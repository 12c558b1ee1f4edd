//! How new values are written: as their neighbours are, or else as the manual's examples are.

use kineo::{Key, authoring::Keys};
use toml_edit::{Array, ArrayOfTables, InlineTable, Table};

use super::{arrays, headers::has_header, keys_at};
use crate::commands::edit::change::value::{Value, below};

/// The characters past which a value is spread over lines.
pub const WIDTH: usize = 80;
/// Whole numbers up to this are exact in a float.
const EXACT: f64 = (1_u64 << 53) as f64;

pub fn inline(value: &Value) -> Option<toml_edit::Value> {
    Some(match value {
        Value::Null => return None,
        Value::Bool(value) => (*value).into(),
        Value::Number(number) if number.fract() == 0.0 && number.abs() < EXACT => {
            (*number as i64).into()
        }
        Value::Number(number) => (*number).into(),
        Value::Text(text) => text.into(),
        Value::List(items) => {
            let mut array = items.iter().map(inline).collect::<Option<Array>>()?;
            arrays::spread_if_long(&mut array);
            array.into()
        }
        Value::Table(entries) => {
            let entries = entries.iter().map(|(key, value)| Some((key, inline(value)?)));
            entries.collect::<Option<InlineTable>>()?.into()
        }
    })
}

/// A value with the spacing, the comment, the quotes and the decimal point of an old one.
pub fn in_place_of(old: &toml_edit::Value, value: &Value) -> Option<toml_edit::Value> {
    let mut new = match (old, value) {
        (toml_edit::Value::Float(_), Value::Number(number)) => (*number).into(),
        (toml_edit::Value::String(old), Value::Text(text))
            if old.display_repr().starts_with('\'')
                && !text.contains(|letter: char| letter == '\'' || letter.is_control()) =>
        {
            format!("'{text}'").parse().ok()?
        }
        _ => inline(value)?,
    };
    // A value may only be going into a table or a list that says more, or coming out of one.
    let mut inner = old.clone();
    let spelt = Vec::from_iter(parts(&mut inner).into_iter().map(|it| &*it).chain([old]));
    *new.decor_mut() = old.decor().clone();
    for part in parts(&mut new) {
        if let Some(same) = spelt.iter().find(|old| means_the_same(old, part)) {
            let decor = part.decor().clone();
            *part = (**same).clone();
            *part.decor_mut() = decor;
        }
    }
    Some(new)
}

/// The items of a table or a list, or else the value itself.
fn parts(value: &mut toml_edit::Value) -> Vec<&mut toml_edit::Value> {
    match value {
        toml_edit::Value::InlineTable(table) => table.iter_mut().map(|(_, it)| it).collect(),
        toml_edit::Value::Array(items) => items.iter_mut().collect(),
        plain => vec![plain],
    }
}

fn means_the_same(a: &toml_edit::Value, b: &toml_edit::Value) -> bool {
    let number = |it: &toml_edit::Value| it.as_float().or(it.as_integer().map(|it| it as f64));
    match a.as_array().zip(b.as_array()) {
        Some((a, b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| means_the_same(a, b)),
        None => {
            a.is_str() && a.as_str() == b.as_str() || number(a).is_some() && number(a) == number(b)
        }
    }
}

/// Adds a key to the table at `path`, which is not inline.
pub fn add(table: &mut Table, path: &[Key], name: &str, value: &Value) -> Option<()> {
    let (own_path, keys) = (below(path, name), keys_at(path));
    let are_tables = |items: &[Value]| !items.is_empty() && items.iter().all(Value::is_table);
    let item = match value {
        // A parameter's default reads better with its type in sight.
        Value::Number(number) if path == ["parameters".into()] => toml_edit::value(*number),
        _ if table.is_dotted() => inline(value)?.into(),
        Value::Table(_) if wants_header(table, path, name, value) => {
            with_header(&own_path, value)?.into()
        }
        Value::List(items) if keys.adds_up(name) && are_tables(items) => {
            let tables = items.iter().map(|item| with_header(&below(&own_path, 0), item));
            tables.collect::<Option<ArrayOfTables>>()?.into()
        }
        _ => inline(value)?.into(),
    };
    table.insert(name, item);
    // What the author reads comes before what the editor keeps.
    if let Some((key, editor)) = path.is_empty().then(|| table.remove_entry("editor")).flatten() {
        table.insert_formatted(&key, editor);
    }
    Some(())
}

fn wants_header(table: &Table, path: &[Key], name: &str, value: &Value) -> bool {
    let is_long = || inline(value).is_some_and(|it| it.to_string().len() > WIDTH);
    match keys_at(path) {
        Keys::Free => true,
        // A value would come before its neighbours' headers, and the first state is the initial one.
        Keys::Names if table.iter().any(|(_, item)| has_header(item)) => true,
        Keys::Names => {
            let is_roomy = matches!(path, [Key::Name(key)] if key == "clips" || key == "layers");
            is_roomy && table.is_empty() || is_long()
        }
        Keys::Fixed if path.is_empty() => !matches!(name, "fade" | "root_motion" | "source"),
        Keys::Fixed => matches!(name, "states" | "properties" | "blend" | "pick") || is_long(),
    }
}

pub fn with_header(path: &[Key], value: &Value) -> Option<Table> {
    let Value::Table(entries) = value else { return None };
    let mut table = Table::new();
    table.set_implicit(!matches!(path.last(), Some(Key::Index(_))));
    for (name, value) in entries {
        add(&mut table, path, name, value)?;
    }
    Some(table)
}
