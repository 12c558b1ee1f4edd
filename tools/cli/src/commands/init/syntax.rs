//! Laying out commented TOML.

use toml_edit::{Array, InlineTable, Table, Value};

use crate::text::visible;

/// Lines of comment.
pub fn comment(lines: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    lines.into_iter().map(|line| format!("# {}\n", visible(line.as_ref()))).collect()
}

/// Sets a key, with a comment after it unless `remark` is empty.
pub fn set(table: &mut Table, key: &str, value: impl Into<Value>, remark: &str) {
    let mut value = value.into();
    if !remark.is_empty() {
        value.decor_mut().set_suffix(format!(" {}", comment([remark]).trim_end()));
    }
    table.insert(key, value.into());
}

/// Sets a key, with a comment on the line above it.
pub fn set_below(table: &mut Table, remark: &str, key: &str, value: impl Into<Value>) {
    set(table, key, value, "");
    if let Some(mut key) = table.key_mut(key) {
        key.leaf_decor_mut().set_prefix(comment([remark]));
    }
}

pub fn inline<'a>(pairs: impl IntoIterator<Item = (&'a str, Value)>) -> InlineTable {
    pairs.into_iter().collect()
}

/// An array with each item on a line of its own.
pub fn column(items: impl IntoIterator<Item = InlineTable>) -> Array {
    let mut array = Array::from_iter(items);
    array.iter_mut().for_each(|item| item.decor_mut().set_prefix("\n  "));
    array.set_trailing_comma(true);
    array.set_trailing("\n");
    array
}
