//! JSON as a tree. `serde_json` gives no places, so they come from how much it has read.

use std::{cell::Cell, collections::BTreeSet, fmt, io};

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::tree::{Data, Entry, LEVELS, Node};
use crate::{
    compile::report::{Place, Report},
    limits,
};

pub(super) fn parse(text: &str, start: Place, report: &mut Report) -> Option<Node> {
    let cursor = Cursor { text: text.as_bytes(), start, read: Cell::new(0), depth: Cell::new(0) };
    let mut parser = serde_json::Deserializer::from_reader(&cursor);
    let root = (&cursor).deserialize(&mut parser).and_then(|root| parser.end().map(|()| root));
    let show = |fault: serde_json::Error| {
        let message = fault.to_string();
        let message = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let lines = text.split_inclusive('\n').take(fault.line().saturating_sub(1));
        let offset = lines.map(str::len).sum::<usize>() + fault.column().saturating_sub(1);
        report.syntax_error(Place { offset: offset as u32, ..start }, message);
    };
    root.map_err(show).ok()
}

struct Cursor<'a> {
    text: &'a [u8],
    start: Place,
    read: Cell<usize>,
    depth: Cell<usize>,
}

impl Cursor<'_> {
    /// Where the value that is about to be parsed starts. The parser may have seen its first byte.
    fn next_value(&self) -> Place {
        let from = self.read.get().saturating_sub(1);
        let gap = self.text[from..].iter().take_while(|byte| b": \t\r\n".contains(byte)).count();
        Place { offset: (from + gap) as u32, ..self.start }
    }
}

impl io::Read for &Cursor<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (Some(slot), Some(&byte)) = (buffer.first_mut(), self.text.get(self.read.get())) else {
            return Ok(0);
        };
        *slot = byte;
        self.read.set(self.read.get() + 1);
        Ok(1)
    }
}

impl<'de> DeserializeSeed<'de> for &Cursor<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<Node, D::Error> {
        let (place, depth, most) = (self.next_value(), self.depth.get() + 1, limits::NESTING);
        if depth > most {
            let message = format_args!("there are {depth} {LEVELS}; the limit is {most}");
            return Err(de::Error::custom(message));
        }
        self.depth.set(depth);
        let data = parser.deserialize_any(self)?;
        self.depth.set(depth - 1);
        Ok(Node::new(place, data))
    }
}

impl<'de> Visitor<'de> for &Cursor<'_> {
    type Value = Data;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<Data, E> {
        Ok(Data::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Data, E> {
        Ok(Data::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Data, E> {
        Ok(Data::Number(value as f64))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Data, E> {
        Ok(Data::Number(value as f64))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Data, E> {
        Ok(Data::Number(value))
    }

    fn visit_str<E>(self, value: &str) -> Result<Data, E> {
        Ok(Data::Text(value.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Data, A::Error> {
        let items = std::iter::from_fn(|| items.next_element_seed(self).transpose());
        items.collect::<Result<_, _>>().map(Data::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Data, A::Error> {
        let (mut entries, mut keys) = (Vec::new(), BTreeSet::new());
        while let Some(Node { place, data: Data::Text(key), .. }) = map.next_key_seed(self)? {
            if !keys.insert(key.clone()) {
                return Err(de::Error::custom(format_args!("duplicate key `{key}`")));
            }
            entries.push(Entry { key, place, value: map.next_value_seed(self)? });
        }
        Ok(Data::Table(entries))
    }
}
