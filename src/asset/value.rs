//! The typed values that events, parameters and properties carry.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Table;
use crate::Name;

/// A value of an event, a parameter or a property.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Value {
    /// No value.
    #[default]
    None,
    /// A number.
    Number(f32),
    /// Two numbers.
    Vec2([f32; 2]),
    /// Three numbers.
    Vec3([f32; 3]),
    /// Four numbers.
    Vec4([f32; 4]),
    /// A rotation: x, y, z, w.
    Quat([f32; 4]),
    /// Red, green, blue and alpha, from 0 to 1.
    Color([f32; 4]),
    /// True or false.
    Bool(bool),
    /// A string, as its name.
    String(Name),
    /// Values by name. Only an event, a window or a hitbox has one.
    Table(Table),
}

/// The type of a [`Value`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ValueKind {
    None,
    Number,
    Vec2,
    Vec3,
    Vec4,
    Quat,
    Color,
    Bool,
    String,
    #[serde(skip)]
    Table,
}

impl Value {
    /// The type.
    pub fn kind(self) -> ValueKind {
        match self {
            Self::None => ValueKind::None,
            Self::Number(_) => ValueKind::Number,
            Self::Vec2(_) => ValueKind::Vec2,
            Self::Vec3(_) => ValueKind::Vec3,
            Self::Vec4(_) => ValueKind::Vec4,
            Self::Quat(_) => ValueKind::Quat,
            Self::Color(_) => ValueKind::Color,
            Self::Bool(_) => ValueKind::Bool,
            Self::String(_) => ValueKind::String,
            Self::Table(_) => ValueKind::Table,
        }
    }

    /// The numbers in the value, padded with zeros. A bool is 0 or 1.
    pub fn numbers(self) -> [f32; 4] {
        match self {
            Self::None | Self::String(_) | Self::Table(_) => [0.0; 4],
            Self::Number(x) => [x, 0.0, 0.0, 0.0],
            Self::Bool(on) => [f32::from(u8::from(on)), 0.0, 0.0, 0.0],
            Self::Vec2([x, y]) => [x, y, 0.0, 0.0],
            Self::Vec3([x, y, z]) => [x, y, z, 0.0],
            Self::Vec4(numbers) | Self::Quat(numbers) | Self::Color(numbers) => numbers,
        }
    }

    /// The reverse of [`Value::numbers`]. A string or a table has none, and gives [`Value::None`].
    #[doc(hidden)]
    pub fn from_numbers(kind: ValueKind, numbers: [f32; 4]) -> Self {
        let [x, y, z, _] = numbers;
        match kind {
            ValueKind::None | ValueKind::String | ValueKind::Table => Self::None,
            ValueKind::Number => Self::Number(x),
            ValueKind::Bool => Self::Bool(x != 0.0),
            ValueKind::Vec2 => Self::Vec2([x, y]),
            ValueKind::Vec3 => Self::Vec3([x, y, z]),
            ValueKind::Vec4 => Self::Vec4(numbers),
            ValueKind::Quat => Self::Quat(numbers),
            ValueKind::Color => Self::Color(numbers),
        }
    }

    /// The content as bits, for hashing.
    pub(crate) fn to_bits(self) -> [u64; 2] {
        let [x, y, z, w] = self.numbers().map(|number| u64::from(number.to_bits()));
        self.name().map_or([x | y << 32, z | w << 32], |name| [name.0, 0])
    }

    /// The name that stands for a string or a table.
    #[doc(hidden)]
    #[inline]
    pub fn name(self) -> Option<Name> {
        match self {
            Self::String(name) | Self::Table(Table(name)) => Some(name),
            _ => None,
        }
    }

    /// The reverse of [`Value::kind`], [`Value::numbers`] and [`Value::name`].
    #[doc(hidden)]
    pub fn from_parts(kind: ValueKind, numbers: [f32; 4], name: Name) -> Self {
        match kind {
            ValueKind::String => Self::String(name),
            ValueKind::Table => Self::Table(Table(name)),
            _ => Self::from_numbers(kind, numbers),
        }
    }

    pub(crate) fn is_finite(self) -> bool {
        self.numbers().iter().all(|number| number.is_finite())
    }
}

impl ValueKind {
    /// How many numbers blend in a value of this type: none for a bool or a string.
    pub fn width(self) -> usize {
        match self {
            Self::None | Self::Bool | Self::String | Self::Table => 0,
            Self::Number => 1,
            Self::Vec2 => 2,
            Self::Vec3 => 3,
            Self::Vec4 | Self::Quat | Self::Color => 4,
        }
    }
}

impl fmt::Display for ValueKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => formatter.write_str("none"),
            Self::Number(number) => write!(formatter, "{number}"),
            Self::Bool(on) => write!(formatter, "{on}"),
            Self::Table(table) => table.fmt(formatter),
            Self::String(name) => write!(formatter, "'{name}'"),
            _ => write!(formatter, "{:?}", &self.numbers()[..self.kind().width()]),
        }
    }
}
