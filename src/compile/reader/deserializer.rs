//! Gives a tree to serde, and turns serde's complaints into errors with places.

use std::fmt::{self, Display};

use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Deserializer, Expected, IntoDeserializer, MapAccess,
    SeqAccess, Unexpected, Visitor,
};

use super::{
    shapes::{PLACED, Shape},
    tree::{Data, Entry, Node},
};
use crate::{
    compile::report::{Place, Report},
    error::unknown,
};

/// Reads a `T`. Serde stops at its first error, so the value at fault is taken out and the reading
/// starts again, until what is left is sound.
pub(super) fn read<T: DeserializeOwned>(root: &Node, report: &mut Report) -> Option<T> {
    while !root.refused.get() && !report.is_full() {
        match T::deserialize(root).map_err(|fault| fault.blame(root, root.place)) {
            Ok(value) => {
                if report.has_errors() {
                    mark_losses(root, report);
                }
                return Some(value);
            }
            Err(Fault { place: Some(place), message, follows: false, .. }) => {
                report.error(place, message);
            }
            Err(_) => {}
        }
    }
    None
}

/// Whether a `T` has a key, whatever its type.
pub(super) fn has_key<T: DeserializeOwned>(key: &str) -> bool {
    let [of_value, of_key] = [0, 1].map(|offset| Place::default().at(offset));
    let entry = Entry {
        key: key.into(),
        place: of_key,
        end: 0,
        value: Node::new(of_value, Data::Bool(false)),
    };
    let fault = T::deserialize(&Node::new(of_value, Data::Table(vec![entry]))).err();
    fault.is_none_or(|fault| fault.place != Some(of_key))
}

/// Tells the report what was taken out, so that its absence causes no second error.
fn mark_losses(node: &Node, report: &mut Report) {
    if has_losses(node) {
        report.mark_broken_table(node.place);
    }
    match &node.data {
        Data::List(items) => items.iter().for_each(|item| mark_losses(item, report)),
        Data::Table(entries) => {
            for entry in entries {
                if entry.value.refused.get() {
                    report.mark_broken(&entry.key);
                }
                if has_losses(&entry.value) {
                    report.mark_broken_table(entry.place);
                }
                mark_losses(&entry.value, report);
            }
        }
        _ => {}
    }
}

fn has_losses(node: &Node) -> bool {
    match &node.data {
        Data::List(items) => items.iter().any(|item| item.refused.get()),
        Data::Table(entries) => entries.iter().any(|entry| entry.value.refused.get()),
        _ => false,
    }
}

#[derive(Debug)]
#[doc(hidden)]
pub struct Fault {
    message: String,
    place: Option<Place>,
    /// Whether it says that something is missing.
    is_lack: bool,
    /// Whether it only follows from an error that has been reported.
    follows: bool,
}

impl Fault {
    /// Blames `node`, unless something within it has been blamed.
    fn blame(self, node: &Node, place: Place) -> Self {
        if self.place.is_some() {
            return self;
        }
        node.refused.set(true);
        Self { place: Some(place), follows: self.is_lack && has_losses(node), ..self }
    }
}

impl Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Fault {}

/// What serde expects, in a document's words and not in Rust's.
fn in_plain_words(expected: &dyn Expected) -> String {
    let expected = expected.to_string();
    match expected.as_str() {
        "u8" | "u16" | "u32" | "u64" | "usize" => "a whole number that is not negative".into(),
        "i8" | "i16" | "i32" | "i64" => "a whole number".into(),
        "f32" | "f64" => "a number".into(),
        "a boolean" => "true or false".into(),
        "a sequence" => "a list".into(),
        "a map" => "a table".into(),
        other if other.starts_with("struct ") => "a table".into(),
        other if other.starts_with("enum ") => "a string".into(),
        other => other.replace("an array of length", "a list of"),
    }
}

impl de::Error for Fault {
    fn custom<T: Display>(message: T) -> Self {
        Self { message: message.to_string(), place: None, is_lack: false, follows: false }
    }

    fn invalid_type(found: Unexpected, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Bool(value) => value.to_string(),
            Unexpected::Signed(number) => number.to_string(),
            Unexpected::Float(number) => number.to_string(),
            Unexpected::Str(text) => format!("the string \"{text}\""),
            Unexpected::Seq => "a list".into(),
            Unexpected::Map => "a table".into(),
            _ => "null".into(),
        };
        Self::custom(format_args!("expected {}, not {found}", in_plain_words(expected)))
    }

    fn invalid_value(found: Unexpected, expected: &dyn Expected) -> Self {
        match found {
            Unexpected::Signed(number) if number > 0 => {
                Self::custom(format_args!("{number} is too large here"))
            }
            _ => Self::invalid_type(found, expected),
        }
    }

    fn invalid_length(length: usize, expected: &dyn Expected) -> Self {
        let message = format!("expected {}, not of {length}", in_plain_words(expected));
        Self { is_lack: true, ..Self::custom(message) }
    }

    fn unknown_variant(variant: &str, known: &'static [&'static str]) -> Self {
        Self::custom(unknown("choice", variant, known))
    }

    fn unknown_field(field: &str, known: &'static [&'static str]) -> Self {
        Self::custom(unknown("key", field, known))
    }

    fn missing_field(field: &'static str) -> Self {
        Self { is_lack: true, ..Self::custom(format_args!("the key `{field}` is missing")) }
    }
}

impl<'de> Deserializer<'de> for &Node {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match &self.data {
            Data::Null => visitor.visit_unit(),
            Data::Bool(value) => visitor.visit_bool(*value),
            Data::Number(number) if !(*number as f32).is_finite() => {
                Err(de::Error::custom("this number is NaN, infinite or too large"))
            }
            // `1` and `1.0` are one number, and serde takes a whole one for either type.
            Data::Number(number) if *number as i64 as f64 == *number => {
                visitor.visit_i64(*number as i64)
            }
            Data::Number(number) => visitor.visit_f64(*number),
            Data::Text(text) => visitor.visit_str(text),
            Data::List(items) => visitor.visit_seq(Items(items.iter())),
            Data::Table(entries) => visitor.visit_map(Entries { rest: entries.iter(), next: None }),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.data {
            Data::Null => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        size: usize,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        match &self.data {
            Data::List(items) if items.len() != size => {
                Err(de::Error::invalid_length(items.len(), &visitor))
            }
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        match self.data {
            Data::List(_) => Err(de::Error::invalid_type(Unexpected::Seq, &visitor)),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        match &self.data {
            Data::Text(text) => visitor.visit_enum(text.as_str().into_deserializer()),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        match name {
            PLACED => visitor.visit_seq(Placed { node: self, given: 0 }),
            _ => visitor.visit_newtype_struct(self),
        }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        seq tuple_struct map identifier ignored_any
    }
}

/// A node as [`PLACED`] describes it.
struct Placed<'a> {
    node: &'a Node,
    given: u8,
}

impl<'de> SeqAccess<'de> for Placed<'_> {
    type Error = Fault;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Fault> {
        self.given += 1;
        let number = match (self.given, &self.node.data) {
            (1, _) => self.node.place.document,
            (2, _) => self.node.place.offset,
            (3, Data::List(_)) => Shape::List as u32,
            (3, Data::Table(_)) => Shape::Table as u32,
            (3, _) => Shape::Single as u32,
            _ => return seed.deserialize(self.node).map(Some),
        };
        seed.deserialize(number.into_deserializer()).map(Some)
    }
}

struct Items<'a>(std::slice::Iter<'a, Node>);

impl<'de> SeqAccess<'de> for Items<'_> {
    type Error = Fault;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Fault> {
        let item = self.0.find(|item| !item.refused.get());
        item.map(|item| seed.deserialize(item).map_err(|fault| fault.blame(item, item.place)))
            .transpose()
    }
}

struct Entries<'a> {
    rest: std::slice::Iter<'a, Entry>,
    next: Option<&'a Node>,
}

impl<'de> MapAccess<'de> for Entries<'_> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Fault> {
        let is_present = |value: &Node| !value.refused.get() && !matches!(value.data, Data::Null);
        let Some(entry) = self.rest.find(|entry| is_present(&entry.value)) else { return Ok(None) };
        self.next = Some(&entry.value);
        let key = Node::new(entry.place, Data::Text(entry.key.clone()));
        seed.deserialize(&key).map(Some).map_err(|fault| fault.blame(&entry.value, entry.place))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Fault> {
        let value = self.next.take().ok_or_else(|| <Fault as de::Error>::custom("no key"))?;
        seed.deserialize(value).map_err(|fault| fault.blame(value, value.place))
    }
}
