//! A document's values, in the order written.

use indexmap::IndexMap;
use kineo::{
    Key,
    authoring::{self, Data, Entry, Keys, Node, Place},
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Value {
    #[default]
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Value>),
    Table(IndexMap<String, Value>),
}

/// What a document says, and what it is laid over.
#[derive(Clone, Default)]
pub struct Trees {
    pub is_json: bool,
    pub own: Value,
    /// Null if it extends nothing.
    pub inherited: Value,
}

impl Trees {
    pub fn merged(&self) -> Value {
        if self.inherited == Value::Null {
            return self.own.clone();
        }
        let mut whole = self.inherited.to_node();
        authoring::overlay(&mut whole, self.own.to_node(), Keys::Fixed);
        Value::of(&whole)
    }
}

impl Value {
    pub fn table() -> Self {
        Self::Table(IndexMap::new())
    }

    pub fn of(node: &Node) -> Self {
        match &node.data {
            Data::Bool(value) => Self::Bool(*value),
            Data::Number(number) if number.is_finite() => Self::Number(*number),
            Data::Null | Data::Number(_) => Self::Null,
            Data::Text(text) => Self::Text(text.clone()),
            Data::List(items) => Self::List(items.iter().map(Self::of).collect()),
            Data::Table(entries) => Self::Table(
                entries.iter().map(|it| (it.key.clone(), Self::of(&it.value))).collect(),
            ),
        }
    }

    fn to_node(&self) -> Node {
        let place = Place::default();
        let entry = |(key, value): (&String, &Self)| Entry {
            key: key.clone(),
            place,
            end: 0,
            value: value.to_node(),
        };
        let data = match self {
            Self::Null => Data::Null,
            Self::Bool(value) => Data::Bool(*value),
            Self::Number(number) => Data::Number(*number),
            Self::Text(text) => Data::Text(text.clone()),
            Self::List(items) => Data::List(items.iter().map(Self::to_node).collect()),
            Self::Table(entries) => Data::Table(entries.iter().map(entry).collect()),
        };
        Node::new(place, data)
    }

    pub fn is_table(&self) -> bool {
        matches!(self, Self::Table(_))
    }

    pub fn is_list(&self) -> bool {
        matches!(self, Self::List(_))
    }

    /// Whether it is a table or a list with nothing in it.
    pub fn is_empty(&self) -> bool {
        *self == Self::table() || *self == Self::List(Vec::new())
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// None unless it is a list.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// None unless it is a table.
    pub fn entries(&self) -> impl Iterator<Item = (&String, &Self)> {
        if let Self::Table(entries) = self { Some(entries) } else { None }.into_iter().flatten()
    }

    pub fn key(&self, name: &str) -> Option<&Self> {
        if let Self::Table(entries) = self { entries.get(name) } else { None }
    }

    pub fn get(&self, path: &[Key]) -> Option<&Self> {
        path.iter().try_fold(self, |value, key| match key {
            Key::Name(name) => value.key(name),
            Key::Index(index) => value.items().get(*index),
        })
    }

    pub fn get_mut(&mut self, path: &[Key]) -> Option<&mut Self> {
        path.iter().try_fold(self, |value, key| match (value, key) {
            (Self::Table(entries), Key::Name(name)) => entries.get_mut(name),
            (Self::List(items), Key::Index(index)) => items.get_mut(*index),
            _ => None,
        })
    }

    /// Visits it and all within it, the outer first.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&[Key], &'a Self)) {
        self.walk_from(&mut Vec::new(), visit);
    }

    fn walk_from<'a>(&'a self, path: &mut Vec<Key>, visit: &mut dyn FnMut(&[Key], &'a Self)) {
        visit(path, self);
        let items = self.items().iter().enumerate().map(|(index, item)| (index.into(), item));
        for (key, value) in items.chain(self.entries().map(|(name, it)| (name[..].into(), it))) {
            path.push(key);
            value.walk_from(path, visit);
            path.pop();
        }
    }

    /// Drops the keys whose values are null, which TOML cannot write and which mean absent.
    pub fn without_nulls(self) -> Self {
        match self {
            Self::List(items) => Self::List(items.into_iter().map(Self::without_nulls).collect()),
            Self::Table(entries) => {
                let given = entries.into_iter().filter(|(_, value)| *value != Self::Null);
                Self::Table(given.map(|(key, value)| (key, value.without_nulls())).collect())
            }
            plain => plain,
        }
    }
}

/// A path with one more step.
pub fn below(path: &[Key], key: impl Into<Key>) -> Vec<Key> {
    path.iter().cloned().chain([key.into()]).collect()
}

/// A path as messages show it.
pub fn shown(path: &[Key]) -> String {
    let step = |key: &Key| match key {
        Key::Name(name) => format!(".{name}"),
        Key::Index(index) => format!("[{index}]"),
    };
    format!("`{}`", String::from_iter(path.iter().map(step)).trim_start_matches('.'))
}
