//! Handles: slotmap keys with a tag that says what they stand for.

use parking_lot::RwLock;
use slotmap::{DefaultKey, Key, KeyData, SlotMap};
use std::sync::LazyLock;

use kineo::{
    Error, Result,
    internals::{ensure, error},
};

/// A handle's low 24 bits are its slot, the next 8 its kind, and the high 32 its generation.
const KIND_SHIFT: u32 = 24;
const SLOT_MASK: u64 = (1 << KIND_SHIFT) - 1;
const KIND_MASK: u64 = 0xff << KIND_SHIFT;

/// What a handle stands for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Kind {
    tag: u8,
    noun: &'static str,
}

impl Kind {
    pub(crate) const WORLD: Self = Self { tag: 0xa1, noun: "world" };
    pub(crate) const ANIMATOR: Self = Self { tag: 0xa2, noun: "animator" };
    pub(crate) const CONTROLLER: Self = Self { tag: 0xa3, noun: "controller" };
    pub(crate) const SNAPSHOT: Self = Self { tag: 0xa4, noun: "snapshot" };
    pub(crate) const CLIP: Self = Self { tag: 0xa5, noun: "clip" };
    pub(crate) const SHEET: Self = Self { tag: 0xa6, noun: "sheet" };
    pub(crate) const SPRITE_FILE: Self = Self { tag: 0xb1, noun: "sprite file" };
    pub(crate) const MODEL: Self = Self { tag: 0xa7, noun: "model" };

    const ALL: &[Self] = &[
        Self::WORLD,
        Self::ANIMATOR,
        Self::CONTROLLER,
        Self::SNAPSHOT,
        Self::CLIP,
        Self::SHEET,
        Self::SPRITE_FILE,
        Self::MODEL,
    ];

    /// The handle for a key, given as [`KeyData::as_ffi`] gives it.
    #[inline]
    pub(crate) fn handle(self, key: u64) -> u64 {
        key | u64::from(self.tag) << KIND_SHIFT
    }

    /// The key in a handle of this kind.
    #[inline]
    pub(crate) fn key(self, handle: u64) -> Result<u64> {
        // Live generations are odd, and slotmap would round an even one up to a live one.
        let is_live = handle >> 32 & 1 == 1;
        if self.tags(handle) && is_live {
            Ok(handle & !KIND_MASK)
        } else {
            Err(self.refuse(handle))
        }
    }

    /// The slot that a key names.
    #[inline]
    pub(super) fn slot(key: u64) -> usize {
        (key & SLOT_MASK) as usize
    }

    #[inline]
    fn tags(self, handle: u64) -> bool {
        handle & KIND_MASK == self.handle(0)
    }

    #[cold]
    fn refuse(self, handle: u64) -> Error {
        let noun = self.noun;
        match Self::ALL.iter().find(|other| **other != self && other.tags(handle)) {
            _ if handle == 0 => error!(InvalidHandle, "the {noun} handle is null"),
            Some(Self { noun: other, .. }) => {
                error!(InvalidHandle, "wrong kind of handle: expected {noun}, got {other}")
            }
            None => error!(InvalidHandle, "the {noun} handle {handle:#x} was never issued"),
        }
    }

    #[cold]
    pub(super) fn stale(self) -> Error {
        error!(InvalidHandle, "the {} handle is stale: it was destroyed or released", self.noun)
    }
}

/// The assets of one kind that the host holds. `T` is cheap to clone, so no lock is held for long.
pub(crate) struct Registry<T> {
    kind: Kind,
    items: LazyLock<RwLock<SlotMap<DefaultKey, T>>>,
}

impl<T: Clone> Registry<T> {
    pub(crate) const fn new(kind: Kind) -> Self {
        Self { kind, items: LazyLock::new(RwLock::default) }
    }

    pub(crate) fn insert(&self, item: T) -> Result<u64> {
        let mut items = self.items.write();
        let (noun, most) = (self.kind.noun, SLOT_MASK as usize);
        ensure!(items.len() < most, LimitExceeded, "the limit is {most} {noun} handles at once");
        Ok(self.kind.handle(items.insert(item).data().as_ffi()))
    }

    pub(crate) fn get(&self, handle: u64) -> Result<T> {
        let item = self.items.read().get(self.key(handle)?).cloned();
        item.ok_or_else(|| self.kind.stale())
    }

    pub(crate) fn remove(&self, handle: u64) -> Result<()> {
        // Named, so that it is freed after the lock is.
        let item = self.items.write().remove(self.key(handle)?);
        item.map(drop).ok_or_else(|| self.kind.stale())
    }

    fn key(&self, handle: u64) -> Result<DefaultKey> {
        Ok(KeyData::from_ffi(self.kind.key(handle)?).into())
    }
}
