//! Values as the editor and `kineo trace` show them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Value;

/// A value as a document would write it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged)]
#[allow(missing_docs)]
pub enum Plain {
    Bool(bool),
    Number(f32),
    Numbers(Vec<f32>),
    Text(String),
    Table(BTreeMap<String, Option<Plain>>),
}

impl Plain {
    /// Nothing for [`Value::None`].
    pub fn of(value: Value) -> Option<Self> {
        Some(match value {
            Value::None => return None,
            Value::Bool(on) => Self::Bool(on),
            Value::Number(number) => Self::Number(number),
            Value::String(name) => Self::Text(name.to_string()),
            Value::Table(table) => Self::Table(
                table.fields().map(|(key, it)| (key.to_string(), Self::of(it))).collect(),
            ),
            _ => Self::Numbers(value.numbers()[..value.kind().width()].to_vec()),
        })
    }
}
