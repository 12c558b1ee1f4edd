//! Names in a save.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{Name, Result};

/// A name that is written as its text, so that one which the controller has lost can still be shown.
/// Every format writes it so.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Text(pub Name);

#[derive(Serialize, Deserialize)]
enum Written<'a> {
    /// A string value that the host gave only as its hash, or no name.
    Hash(u64),
    Text(&'a str),
}

impl Serialize for Text {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0
            .text()
            .as_deref()
            .map_or(Written::Hash(self.0.0), Written::Text)
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Written::deserialize(deserializer)? {
            Written::Hash(hash) => Ok(Self(Name(hash))),
            Written::Text(text) => Name::intern(text).map(Self).map_err(D::Error::custom),
        }
    }
}
