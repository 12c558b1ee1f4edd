//! Names: hashed text that is cheap to compare, copy and store.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    fmt,
    mem::ManuallyDrop,
    sync::Arc,
};

use arrayvec::ArrayString;
use parking_lot::RwLock;
use serde::{Deserialize, Serialize};

use crate::{Result, error::ensure};

pub(crate) type Texts = BTreeMap<Name, Arc<str>>;

/// The text of every name that has been loaded, kept so that old events stay readable.
static TEXTS: RwLock<Texts> = RwLock::new(BTreeMap::new());

/// Slots for the names that a host has spelt on this thread.
const SPELLINGS: usize = 64;

thread_local! {
    /// A misspelt name was never loaded, so this is how an error can quote it. A slot holds the
    /// last name whose hash fell on it, which takes no lock and no allocation.
    static SPELT: [Cell<(Name, ArrayString<52>)>; SPELLINGS] =
        const { [const { Cell::new((Name::NONE, ArrayString::new_const())) }; SPELLINGS] };

    /// The names of the load that this thread is in. Between loads there is nothing to drop, and a
    /// destructor would keep the library from being unloaded.
    static PENDING: RefCell<ManuallyDrop<Option<Texts>>> =
        const { RefCell::new(ManuallyDrop::new(None)) };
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
        let known = name.text();
        known.iter().try_for_each(|known| check_same(text, known))?;
        let (is_new, kept) = (known.is_none(), known.unwrap_or_else(|| text.into()));
        let keep = |texts: &mut Texts| check_same(text, texts.entry(name).or_insert(kept));
        PENDING.with_borrow_mut(|pending| match pending.as_mut() {
            Some(pending) => keep(pending),
            None if is_new => keep(&mut TEXTS.write()),
            None => Ok(()),
        })?;
        Ok(name)
    }

    /// The text, if anything that was ever loaded had this name.
    pub fn text(self) -> Option<Arc<str>> {
        let pending = || PENDING.with_borrow(|pending| pending.as_ref()?.get(&self).cloned());
        TEXTS.read_recursive().get(&self).cloned().or_else(pending)
    }

    /// Shows `visit` the text of each name that has one.
    pub(crate) fn each_text(names: impl IntoIterator<Item = Self>, mut visit: impl FnMut(&str)) {
        let texts = TEXTS.read_recursive();
        for name in names {
            match texts.get(&name) {
                Some(text) => visit(text),
                None => name.text().iter().for_each(|text| visit(text)),
            }
        }
    }

    /// Whether this is [`Name::NONE`].
    pub const fn is_none(self) -> bool {
        self.0 == 0
    }
}

fn check_same(text: &str, known: &str) -> Result<()> {
    ensure!(text == known, InvalidData, "`{text}` and `{known}` have one hash; rename either");
    Ok(())
}

/// Runs a load. The names that it interns are kept only if it succeeds, and if any load that it is
/// a part of does.
pub(crate) fn keep_if_ok<T>(load: impl FnOnce() -> Result<T>) -> Result<T> {
    if PENDING.with_borrow(|pending| pending.is_some()) {
        return load();
    }
    let _outer = Outer::replaced_by(Some(Texts::new()));
    let loaded = load()?;
    let (new, mut texts) = (replace_pending(None).unwrap_or_default(), TEXTS.write());
    // Another thread may have loaded a name of the same hash meanwhile.
    for (name, text) in &new {
        texts.get(name).map_or(Ok(()), |known| check_same(text, known))?;
    }
    texts.extend(new);
    Ok(loaded)
}

/// The names that the load has interned so far.
pub(crate) fn pending() -> Texts {
    PENDING.with_borrow(|pending| Option::clone(pending)).unwrap_or_default()
}

/// Calls the host from within a load. What the host interns is its own, and stays.
pub(crate) fn outside_load<T>(call: impl FnOnce() -> T) -> T {
    let _outer = Outer::replaced_by(None);
    call()
}

fn replace_pending(new: Option<Texts>) -> Option<Texts> {
    ManuallyDrop::into_inner(PENDING.replace(ManuallyDrop::new(new)))
}

/// Puts the names that were pending back, even after a panic.
struct Outer(Option<Texts>);

impl Outer {
    fn replaced_by(inner: Option<Texts>) -> Self {
        Self(replace_pending(inner))
    }
}

impl Drop for Outer {
    fn drop(&mut self) {
        replace_pending(self.0.take());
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
