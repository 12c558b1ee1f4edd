//! Changing JSON, with its comments.

use jsonc_parser::{
    ParseOptions,
    cst::{CstInputValue, CstNode, CstRootNode},
};
use kineo::Key;

use super::{
    own::{Syntax, shift},
    value::Value,
};
use crate::commands::edit::refusal::{Refusal, Result};

pub struct Json(CstRootNode);

impl Json {
    pub fn parse(text: &str) -> Result<Self> {
        let root = CstRootNode::parse(text, &ParseOptions::default()).map_err(Refusal::new)?;
        root.object_value_or_create();
        Ok(Self(root))
    }

    fn node(&self, path: &[Key]) -> Option<CstNode> {
        path.iter().try_fold(self.0.value()?, |node, key| match key {
            Key::Name(name) => node.as_object()?.get(name)?.value(),
            Key::Index(index) => node.as_array()?.elements().into_iter().nth(*index),
        })
    }
}

impl Syntax for Json {
    fn put(&mut self, parent: &[Key], key: &Key, value: &Value) -> Option<()> {
        let (parent, value) = (self.node(parent)?, input(value));
        match key {
            Key::Name(name) => match parent.as_object()?.get(name) {
                Some(member) => member.set_value(value),
                None => _ = parent.as_object()?.append(name, value),
            },
            Key::Index(index) => {
                let old = parent.as_array()?.elements().into_iter().nth(*index)?;
                replace(&old, value)?;
            }
        }
        Some(())
    }

    fn take(&mut self, parent: &[Key], key: &Key) -> Option<()> {
        match key {
            Key::Name(name) => self.node(parent)?.as_object()?.get(name)?.remove(),
            Key::Index(index) => {
                self.node(parent)?.as_array()?.elements().into_iter().nth(*index)?.remove();
            }
        }
        Some(())
    }

    fn insert(&mut self, list: &[Key], index: usize, value: &Value) -> Option<()> {
        self.node(list)?.as_array()?.insert(index, input(value));
        Some(())
    }

    fn shift(&mut self, parent: &[Key], from: &Key, to: &Key) -> Option<()> {
        let parent = self.node(parent)?;
        let index = |key: &Key| match key {
            Key::Name(name) => Some(parent.as_object()?.get(name)?.property_index()),
            Key::Index(index) => Some(*index),
        };
        let members = parent.children_exclude_trivia_and_tokens();
        let mut order = Vec::from_iter(members.iter().map(CstNode::child_index));
        shift(&mut order, index(from)?, index(to)?);
        let rank = |child: usize| order.iter().position(|&it| it == child);
        match parent.as_object() {
            Some(object) => object.sort_properties().by_key(|member| rank(member.child_index())),
            None => parent.as_array()?.sort_elements().by_key(|item| rank(item.child_index())),
        }
        Some(())
    }

    fn rename(&mut self, table: &[Key], from: &str, to: &str) -> Option<()> {
        let name = self.node(table)?.as_object()?.get(from)?.name()?.as_string_lit()?;
        name.set_raw_value(serde_json::to_string(to).ok()?);
        Some(())
    }

    fn finish(self: Box<Self>) -> String {
        self.0.to_string()
    }
}

fn replace(old: &CstNode, new: CstInputValue) -> Option<CstNode> {
    let new = || new.clone();
    None.or_else(|| old.as_number_lit()?.replace_with(new()))
        .or_else(|| old.as_string_lit()?.replace_with(new()))
        .or_else(|| old.as_boolean_lit()?.replace_with(new()))
        .or_else(|| old.as_null_keyword()?.replace_with(new()))
        .or_else(|| old.as_array()?.replace_with(new()))
        .or_else(|| old.as_object()?.replace_with(new()))
}

fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(value) => CstInputValue::Bool(*value),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::Text(text) => CstInputValue::String(text.clone()),
        Value::List(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Value::Table(entries) => CstInputValue::Object(
            entries.iter().map(|(key, it)| (key.clone(), input(it))).collect(),
        ),
    }
}
