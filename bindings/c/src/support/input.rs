//! Checked arguments. Each function takes the argument's name, for its message.

use std::ffi::{CStr, c_char};

use kineo::{
    Result,
    internals::{ensure, error},
};

/// An array, which may be null if it is empty.
#[inline]
pub(crate) unsafe fn slice<'a, T>(pointer: *const T, count: usize, name: &str) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    ensure!(!pointer.is_null(), InvalidArgument, "`{name}` is a null pointer");
    ensure!(pointer.is_aligned(), InvalidArgument, "`{name}` is not aligned for its type");
    let possible = count <= isize::MAX as usize / size_of::<T>();
    ensure!(possible, InvalidArgument, "`{name}` cannot have {count} items");
    Ok(unsafe { std::slice::from_raw_parts(pointer, count) })
}

/// One record, which is required.
#[inline]
pub(crate) unsafe fn record<T: Copy>(pointer: *const T, name: &str) -> Result<T> {
    ensure!(!pointer.is_null(), InvalidArgument, "`{name}` is a null pointer");
    Ok(unsafe { pointer.read_unaligned() })
}

/// A string, which is required.
pub(crate) unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Result<&'a str> {
    ensure!(!pointer.is_null(), InvalidArgument, "`{name}` is a null pointer");
    let text = unsafe { CStr::from_ptr(pointer) };
    text.to_str().map_err(|_| error!(InvalidArgument, "`{name}` is not UTF-8: {text:?}"))
}

/// A string, which may be null.
pub(crate) unsafe fn optional_text<'a>(
    pointer: *const c_char,
    name: &str,
) -> Result<Option<&'a str>> {
    (!pointer.is_null()).then(|| unsafe { text(pointer, name) }).transpose()
}

/// The meaning of an enum whose values count from 0.
#[inline]
pub(crate) fn choice<T: Copy>(value: u32, meanings: &[T], name: &str) -> Result<T> {
    let last = meanings.len() - 1;
    let meaning = meanings.get(value as usize).copied();
    meaning.ok_or_else(|| error!(InvalidArgument, "`{name}` is {value}; it must be 0 to {last}"))
}

/// Checks that a word has only `known` flags, and returns a test for each.
#[inline]
pub(crate) fn flags(word: u32, known: u32, name: &str) -> Result<impl Fn(u32) -> bool + use<>> {
    ensure!(word & !known == 0, InvalidArgument, "`{name}` has unknown flags {:#x}", word & !known);
    Ok(move |flag| word & flag != 0)
}

/// Checks a record's reserved words. They can be given a meaning later only if no program sets them.
#[inline]
pub(crate) fn unused(reserved: &[u32]) -> Result<()> {
    ensure!(reserved.iter().all(|&word| word == 0), InvalidArgument, "`reserved` must be 0");
    Ok(())
}

/// The item of a list that an index names.
pub(crate) fn item<'a, T>(items: &'a [T], index: u32, what: &str) -> Result<&'a T> {
    let missing =
        || error!(InvalidArgument, "there is no {what} {index}: there are {}", items.len());
    items.get(index as usize).ok_or_else(missing)
}
