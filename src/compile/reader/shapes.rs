//! The wrappers that a document's types are made of.
//!
//! Serde's untagged enums would lose places and hide which key is wrong, so [`OneOrMany`] and
//! [`Short`] choose by the shape of the value before they read it.

use std::{fmt, marker::PhantomData, ops::Deref};

use serde::{
    Deserialize, Deserializer,
    de::{self, MapAccess, SeqAccess, Visitor},
};

use crate::compile::report::Place;

/// Asked for a newtype of this name, a node gives its document, its offset, its [`Shape`] and itself.
pub(super) const PLACED: &str = "$placed";

pub(super) enum Shape {
    Single,
    List,
    Table,
}

/// A value, and where it is written.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct At<T> {
    pub value: T,
    pub place: Place,
}

impl<T> Deref for At<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

/// A list, which needs no brackets when it has one item.
#[derive(Clone, Debug)]
pub(crate) struct OneOrMany<T>(pub Vec<T>);

/// A plain value, or a table that says more.
#[derive(Clone, Debug)]
pub(crate) enum Short<Plain, Full> {
    Plain(Plain),
    Full(Full),
}

/// Things by name, in the order written.
#[derive(Clone, Debug)]
pub(crate) struct Table<T>(pub Vec<(At<String>, T)>);

impl<T> Default for OneOrMany<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Deref for OneOrMany<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Deref for Table<T> {
    type Target = [(At<String>, T)];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

/// A type that is read with knowledge of the value's place and shape.
trait FromPlaced<'de>: Sized {
    fn read<A: SeqAccess<'de>>(place: Place, shape: u32, value: A) -> Result<Self, A::Error>;
}

fn next<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(parts: &mut A) -> Result<T, A::Error> {
    parts.next_element()?.ok_or_else(|| de::Error::custom("the value has no place"))
}

struct PlacedVisitor<T>(PhantomData<T>);

impl<'de, T: FromPlaced<'de>> Visitor<'de> for PlacedVisitor<T> {
    type Value = T;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a value of a controller document")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<T, A::Error> {
        let place = Place { document: next(&mut parts)?, offset: next(&mut parts)? };
        T::read(place, next(&mut parts)?, parts)
    }
}

impl<'de, T: Deserialize<'de>> FromPlaced<'de> for At<T> {
    fn read<A: SeqAccess<'de>>(place: Place, _: u32, mut value: A) -> Result<Self, A::Error> {
        Ok(Self { value: next(&mut value)?, place })
    }
}

impl<'de, T: Deserialize<'de>> FromPlaced<'de> for OneOrMany<T> {
    fn read<A: SeqAccess<'de>>(_: Place, shape: u32, mut value: A) -> Result<Self, A::Error> {
        let is_list = shape == Shape::List as u32;
        Ok(Self(if is_list { next(&mut value)? } else { vec![next(&mut value)?] }))
    }
}

impl<'de, P: Deserialize<'de>, F: Deserialize<'de>> FromPlaced<'de> for Short<P, F> {
    fn read<A: SeqAccess<'de>>(_: Place, shape: u32, mut value: A) -> Result<Self, A::Error> {
        let is_table = shape == Shape::Table as u32;
        Ok(if is_table { Self::Full(next(&mut value)?) } else { Self::Plain(next(&mut value)?) })
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for At<T> {
    fn deserialize<D: Deserializer<'de>>(node: D) -> Result<Self, D::Error> {
        node.deserialize_newtype_struct(PLACED, PlacedVisitor(PhantomData))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for OneOrMany<T> {
    fn deserialize<D: Deserializer<'de>>(node: D) -> Result<Self, D::Error> {
        node.deserialize_newtype_struct(PLACED, PlacedVisitor(PhantomData))
    }
}

impl<'de, P: Deserialize<'de>, F: Deserialize<'de>> Deserialize<'de> for Short<P, F> {
    fn deserialize<D: Deserializer<'de>>(node: D) -> Result<Self, D::Error> {
        node.deserialize_newtype_struct(PLACED, PlacedVisitor(PhantomData))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Table<T> {
    fn deserialize<D: Deserializer<'de>>(node: D) -> Result<Self, D::Error> {
        node.deserialize_map(Self::default())
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Table<T> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a table")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some(entry) = entries.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}
