//! Checked outputs. Make them before changing anything, so that a bad one changes nothing.

use std::{cell::Cell, ffi::c_char, mem::MaybeUninit, ptr, thread::LocalKey};

use kineo::{Result, internals::ensure};

/// A place for one result.
pub(crate) struct Out<T>(*mut T);

impl<T> Out<T> {
    #[inline]
    pub(crate) unsafe fn new(pointer: *mut T, name: &str) -> Result<Self> {
        ensure!(!pointer.is_null(), InvalidArgument, "`{name}` is a null pointer");
        Ok(Self(pointer))
    }

    /// Writes the result. It cannot fail, and returns `Ok` so that it can end an entry point.
    #[inline]
    pub(crate) fn set(&self, value: T) -> Result<()> {
        unsafe { self.0.write_unaligned(value) };
        Ok(())
    }
}

/// The caller's buffer for a list, with the place for its length. It is never read.
pub(crate) struct Buffer<T> {
    start: *mut T,
    capacity: usize,
    count: Out<usize>,
}

impl<T: Copy> Buffer<T> {
    #[inline]
    pub(crate) unsafe fn new(
        start: *mut T,
        capacity: usize,
        count: *mut usize,
        name: &str,
    ) -> Result<Self> {
        ensure!(!start.is_null() || capacity == 0, InvalidArgument, "`{name}` is a null pointer");
        Ok(Self { start, capacity, count: unsafe { Out::new(count, "count") }? })
    }

    /// Whether a list of that length would fit.
    #[inline]
    pub(crate) fn holds(&self, length: usize) -> bool {
        length <= self.capacity
    }

    /// Reports the list's length, and fails if it does not fit.
    #[inline]
    pub(crate) fn require(&self, needed: usize) -> Result<()> {
        self.count.set(needed)?;
        let room = self.capacity;
        ensure!(
            needed <= room,
            BufferTooSmall,
            "the buffer holds {room} items; {needed} are needed"
        );
        Ok(())
    }

    /// Writes a list whose length is known.
    #[inline]
    pub(crate) fn fill(&self, items: impl ExactSizeIterator<Item = T>) -> Result<()> {
        self.require(items.len())?;
        items.enumerate().for_each(|(index, item)| self.put(index, item));
        Ok(())
    }

    /// Writes a list that has to be walked once to find its length.
    pub(crate) fn fill_counted<I: Iterator<Item = T>>(
        &self,
        items: impl Fn() -> Result<I>,
    ) -> Result<()> {
        self.require(items()?.count())?;
        items()?.enumerate().for_each(|(index, item)| self.put(index, item));
        Ok(())
    }

    /// Writes a list that is too dear to walk twice. It is gathered in `room`, which is kept so that a
    /// steady frame allocates nothing.
    pub(crate) fn fill_gathered(
        &self,
        room: &'static LocalKey<Cell<Vec<T>>>,
        gather: impl FnOnce(&mut Vec<T>) -> Result<()>,
    ) -> Result<()> {
        let mut items = room.try_with(Cell::take).unwrap_or_default();
        items.clear();
        let written = gather(&mut items).and_then(|()| self.copy(&items));
        _ = room.try_with(|kept| kept.set(items));
        written
    }

    /// Writes one item of a list that [`Buffer::require`] has accepted.
    #[inline]
    pub(crate) fn put(&self, index: usize, item: T) {
        assert!(index < self.capacity, "an item is past the end of the caller's buffer");
        unsafe { self.start.add(index).write_unaligned(item) };
    }

    /// Writes a list that is already in memory.
    pub(crate) fn copy(&self, items: &[T]) -> Result<()> {
        let bytes = self.bytes(items.len())?;
        unsafe { ptr::copy(items.as_ptr().cast(), bytes.as_mut_ptr(), bytes.len()) };
        Ok(())
    }

    /// The memory for `needed` items, for a kernel that writes them in place.
    #[allow(clippy::mut_from_ref, reason = "the memory is the caller's, not the buffer's")]
    pub(crate) fn bytes(&self, needed: usize) -> Result<&mut [MaybeUninit<u8>]> {
        self.require(needed)?;
        Ok(match needed * size_of::<T>() {
            0 => &mut [],
            size => unsafe { std::slice::from_raw_parts_mut(self.start.cast(), size) },
        })
    }
}

impl Buffer<c_char> {
    /// Writes text and its NUL.
    pub(crate) fn text(&self, text: &str) -> Result<()> {
        self.require(text.len() + 1)?;
        let bytes = text.bytes().chain([0]).map(|byte| c_char::from_ne_bytes([byte]));
        bytes.enumerate().for_each(|(index, byte)| self.put(index, byte));
        Ok(())
    }
}

/// A flags word with those flags that are paired with `true`.
#[inline]
pub(crate) fn flag_word<const N: usize>(flags: [(u32, bool); N]) -> u32 {
    flags.into_iter().fold(0, |word, (flag, is_set)| if is_set { word | flag } else { word })
}

/// The reverse of [`choice`](super::choice).
pub(crate) fn code<T: PartialEq>(meaning: T, meanings: &[T]) -> u32 {
    meanings.iter().position(|other| *other == meaning).expect("every meaning has a code") as u32
}

/// Refuses to compile unless `as` gives each of an enum's variants its constant.
macro_rules! same_codes {
    ($kind:ident { $($variant:ident: $code:ident),+ $(,)? }) => {
        const _: () = { $(assert!($kind::$variant as u32 == $code);)+ };
    };
}

pub(crate) use same_codes;
