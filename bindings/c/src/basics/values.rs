//! Values.

use crate::{
    basics::names::KnName,
    support::{choice, unused},
};
use kineo::{Error, Name, Result, Value, ValueKind};

/// The type of a `KnValue`.
pub type KnValueKind = u32;
pub const KN_VALUE_NONE: KnValueKind = 0;
pub const KN_VALUE_NUMBER: KnValueKind = 1;
pub const KN_VALUE_VEC2: KnValueKind = 2;
pub const KN_VALUE_VEC3: KnValueKind = 3;
pub const KN_VALUE_VEC4: KnValueKind = 4;
pub const KN_VALUE_QUAT: KnValueKind = 5;
/// Red, green, blue and straight alpha.
pub const KN_VALUE_COLOR: KnValueKind = 6;
pub const KN_VALUE_BOOL: KnValueKind = 7;
/// A string, as its name.
pub const KN_VALUE_STRING: KnValueKind = 8;

/// What an event, a parameter or a property carries. Parts that its kind does not use are 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct KnValue {
    pub kind: KnValueKind,
    pub reserved: u32,
    /// As many as the kind has: x, y, z, w or r, g, b, a. A bool is 0 or 1 in the first.
    pub numbers: [f32; 4],
    /// A string, as its name.
    pub string: KnName,
}

/// In the order of `KnValueKind`.
const KINDS: [ValueKind; 9] = [
    ValueKind::None,
    ValueKind::Number,
    ValueKind::Vec2,
    ValueKind::Vec3,
    ValueKind::Vec4,
    ValueKind::Quat,
    ValueKind::Color,
    ValueKind::Bool,
    ValueKind::String,
];

pub(crate) fn value_kind(kind: KnValueKind) -> Result<ValueKind> {
    choice(kind, &KINDS, "kind")
}

pub(crate) fn kind_code(kind: ValueKind) -> KnValueKind {
    kind as KnValueKind
}

impl From<Value> for KnValue {
    #[inline]
    fn from(value: Value) -> Self {
        let string = if let Value::String(name) = value { name.0 } else { 0 };
        Self { kind: kind_code(value.kind()), reserved: 0, numbers: value.numbers(), string }
    }
}

impl TryFrom<KnValue> for Value {
    type Error = Error;

    fn try_from(value: KnValue) -> Result<Self> {
        unused(&[value.reserved])?;
        Ok(match value_kind(value.kind)? {
            ValueKind::String => Self::String(Name(value.string)),
            kind => Self::from_numbers(kind, value.numbers),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn kinds_have_the_same_codes_in_and_out() {
        for code in KN_VALUE_NONE..=KN_VALUE_STRING {
            assert_eq!(kind_code(value_kind(code).unwrap()), code);
        }
    }
}
