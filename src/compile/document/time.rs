//! A time, in seconds or in ticks.

use std::fmt;

use serde::{Deserialize, Deserializer, de};

/// A number of seconds, or of ticks as in `"5t"`.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Time {
    Seconds(f64),
    Ticks(f64),
}

impl Time {
    pub(crate) fn parse_ticks(text: &str) -> Option<f64> {
        text.trim().strip_suffix('t')?.trim().parse().ok().filter(|ticks: &f64| ticks.is_finite())
    }
}

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(node: D) -> Result<Self, D::Error> {
        node.deserialize_any(Self::Seconds(0.0))
    }
}

impl de::Visitor<'_> for Time {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a number of seconds, or ticks such as \"5t\"")
    }

    fn visit_f64<E>(self, seconds: f64) -> Result<Self, E> {
        Ok(Self::Seconds(seconds))
    }

    fn visit_i64<E>(self, seconds: i64) -> Result<Self, E> {
        Ok(Self::Seconds(seconds as f64))
    }

    fn visit_u64<E>(self, seconds: u64) -> Result<Self, E> {
        Ok(Self::Seconds(seconds as f64))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self, E> {
        let ticks = Self::parse_ticks(text).map(Self::Ticks);
        ticks.ok_or_else(|| E::invalid_type(de::Unexpected::Str(text), &self))
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for Time {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Time".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "type": ["number", "string"], "pattern": "^ *[0-9.]+ *t *$" })
    }
}
