//! JSON as a tree. Comments and trailing commas are allowed, as editors allow them.

use std::collections::BTreeSet;

use jsonc_parser::{CollectOptions, ParseOptions, ast::Value, common::Ranged};

use super::tree::{Data, Entry, LEVELS, Node};
use crate::{
    compile::report::{Place, Report},
    import, limits,
};

pub(super) fn parse(text: &str, start: Place, report: &mut Report) -> Option<Node> {
    for (offset, around, _) in import::json::tokens(text) {
        report.limit(start.at(offset), around + 1, limits::NESTING, LEVELS)?;
    }
    let options = ParseOptions {
        allow_loose_object_property_names: false,
        allow_missing_commas: false,
        allow_single_quoted_strings: false,
        allow_hexadecimal_numbers: false,
        allow_extended_string_escapes: false,
        ..ParseOptions::default()
    };
    match jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &options) {
        Ok(parsed) => match parsed.value {
            Some(value) => node(value, start, report),
            None => Some(Node::new(start, Data::Table(Vec::new()))),
        },
        Err(fault) => {
            let mut message = fault.kind().to_string();
            message.get_mut(..1).into_iter().for_each(str::make_ascii_lowercase);
            report.syntax_error(start.at(fault.range().start), &message);
            None
        }
    }
}

fn node(value: Value<'_>, start: Place, report: &mut Report) -> Option<Node> {
    let (place, end) = (start.at(value.start()), value.end());
    let data = match value {
        Value::NullKeyword(_) => Data::Null,
        Value::BooleanLit(it) => Data::Bool(it.value),
        Value::NumberLit(it) => Data::Number(it.value.parse().unwrap_or(f64::NAN)),
        Value::StringLit(it) => Data::Text(it.value.into_owned()),
        Value::Array(list) => {
            let items = list.elements.into_iter().map(|item| node(item, start, report));
            Data::List(items.collect::<Option<_>>()?)
        }
        Value::Object(object) => {
            let (mut entries, mut keys) = (Vec::new(), BTreeSet::new());
            for property in object.properties {
                let (place, end) = (start.at(property.name.start()), property.name.end());
                let key = property.name.into_string();
                let is_new = keys.insert(key.clone());
                report
                    .require(is_new, place, format_args!("duplicate key `{key}`"))
                    .then_some(())?;
                entries.push(Entry {
                    key,
                    place,
                    end,
                    value: node(property.value, start, report)?,
                });
            }
            Data::Table(entries)
        }
    };
    Some(Node { end, ..Node::new(place, data) })
}
