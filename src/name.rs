//! Names: hashed text that is cheap to compare, copy and store.

use std::{cell::Cell, collections::BTreeMap, fmt, sync::Arc};

use arrayvec::ArrayString;
use parking_lot::RwLock;
use serde::{Deserialize, Serialize};

use crate::{Result, error::ensure};

/// The text of every name that has been loaded, kept so that old events stay readable.
static TEXTS: RwLock<BTreeMap<Name, Arc<str>>> = RwLock::new(BTreeMap::new());

/// Slots for the names that a host has spelt on this thread.
const SPELLINGS: usize = 64;

thread_local! {
    /// A misspelt name was never loaded, so this is how an error can quote it. A slot holds the
    /// last name whose hash fell on it, which takes no lock and no allocation.
    static SPELT: [Cell<(Name, ArrayString<52>)>; SPELLINGS] =
        const { [const { Cell::new((Name::NONE, ArrayString::new_const())) }; SPELLINGS] };
}

/// The 64-bit FNV-1a hash of a name's UTF-8 bytes.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[repr(transparent)]
pub struct Name(pub u64);

impl Name {
    /// No name. Where a layer is asked for, this means the base layer.
    pub const NONE: Self = Self(0);

    /// Hashes `text`.
    pub const fn new(text: &str) -> Self {
        Self::of_bytes(text.as_bytes())
    }

    pub(crate) const fn of_bytes(bytes: &[u8]) -> Self {
        let mut hash = 0xcbf2_9ce4_8422_2325_u64;
        let mut index = 0;
        while index < bytes.len() {
            hash = (hash ^ bytes[index] as u64).wrapping_mul(0x100_0000_01b3);
            index += 1;
        }
        Self(hash)
    }

    /// Hashes `text` and keeps it for [`Name::text`]. Fails if another text has the same hash.
    pub fn intern(text: &str) -> Result<Self> {
        let name = Self::new(text);
        ensure!(name != Self::NONE, InvalidData, "the name `{text}` hashes to 0; rename it");
        let known = name
            .text()
            .unwrap_or_else(|| TEXTS.write().entry(name).or_insert_with(|| text.into()).clone());
        ensure!(
            *known == *text,
            InvalidData,
            "`{text}` and `{known}` have one hash; rename either"
        );
        Ok(name)
    }

    /// The text, if anything that was ever loaded had this name.
    pub fn text(self) -> Option<Arc<str>> {
        TEXTS.read().get(&self).cloned()
    }

    /// Whether this is [`Name::NONE`].
    pub const fn is_none(self) -> bool {
        self.0 == 0
    }
}

impl From<&str> for Name {
    /// As [`Name::new`], and for a while errors on this thread can quote the text.
    fn from(text: &str) -> Self {
        let name = Self::new(text);
        if let Ok(text) = ArrayString::from(text) {
            SPELT.with(|slots| slots[name.0 as usize % SPELLINGS].set((name, text)));
        }
        name
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, spelling) = SPELT.with(|slots| slots[self.0 as usize % SPELLINGS].get());
        match self.text() {
            Some(text) => formatter.write_str(&text),
            None if self.is_none() => Ok(()),
            None if name == *self => formatter.write_str(&spelling),
            None => write!(formatter, "#{:016x}", self.0),
        }
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "`{self}`")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hashes_are_fnv_1a() {
        assert_eq!(Name::new("a"), Name(0xaf63_dc4c_8601_ec8c));
        assert_eq!(Name::new("foobar"), Name(0x8594_4171_f739_67e8));
    }

    #[test]
    fn a_collision_names_both_texts() {
        TEXTS.write().insert(Name::new("second of a pair"), "first of a pair".into());
        let message = Name::intern("second of a pair").unwrap_err().to_string();
        assert!(message.contains("first of a pair") && message.contains("second of a pair"));
    }
}
