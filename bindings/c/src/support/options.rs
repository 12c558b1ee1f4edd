//! Options structs, which start with their size so that they can grow.

use std::ptr;

use super::{record, slice};
use kineo::{Result, internals::ensure};

/// No options struct will ever be larger; a size past this was never set.
const MOST_BYTES: usize = 1_024;

/// A struct of options.
///
/// # Safety
///
/// It is `repr(C)`, its first field is `size: u32`, and any bytes are a value of it: so it has no
/// `bool`, enum or reference.
pub(crate) unsafe trait Options: Copy {
    /// Where each field starts, and so where the struct of an older header may end.
    const OFFSETS: &[usize];

    /// The defaults. Their `size` does not matter.
    fn defaults() -> Self;
}

/// Fills the first `size` bytes at `options`. Fields that this library lacks are zero.
pub(crate) unsafe fn init_options<T: Options>(options: *mut T, size: usize) -> Result<()> {
    unsafe { write_options(T::defaults(), options, size) }
}

/// As [`init_options`], with other values than the defaults.
pub(crate) unsafe fn write_options<T: Options>(
    values: T,
    options: *mut T,
    size: usize,
) -> Result<()> {
    ensure!(!options.is_null(), InvalidArgument, "`options` is a null pointer");
    check_size::<T>(size)?;
    let bytes = options.cast::<u8>();
    unsafe {
        bytes.write_bytes(0, size);
        bytes.copy_from(ptr::from_ref(&values).cast(), size.min(size_of::<T>()));
        bytes.cast::<u32>().write_unaligned(size as u32);
    }
    Ok(())
}

/// The caller's options, with defaults for null and for the fields that an older header lacks.
pub(crate) unsafe fn read_options<T: Options>(options: *const T) -> Result<T> {
    let mut read = T::defaults();
    if options.is_null() {
        return Ok(read);
    }
    let size = unsafe { record(options.cast::<u32>(), "options") }? as usize;
    check_size::<T>(size)?;
    let (known, bytes) = (size.min(size_of::<T>()), options.cast::<u8>());
    let newer = unsafe { slice(bytes.add(known), size - known, "options") }?;
    let unset = newer.iter().all(|&byte| byte == 0);
    ensure!(unset, Unsupported, "an option is set that this library is too old to know");
    unsafe { ptr::from_mut(&mut read).cast::<u8>().copy_from(bytes, known) };
    Ok(read)
}

/// Alignment says nothing here: it differs between platforms, and a new field may raise it.
fn check_size<T: Options>(size: usize) -> Result<()> {
    let is_older = size > 0 && T::OFFSETS.contains(&size);
    let is_whole = (size_of::<T>()..=MOST_BYTES).contains(&size) && size.is_multiple_of(4);
    ensure!(
        is_older || is_whole,
        InvalidArgument,
        "the options' size is {size}; fill them with their `_init` function and `sizeof`"
    );
    Ok(())
}

/// The offsets of `Self`'s fields. It does not compile if one is left out.
macro_rules! offsets {
    ($($field:ident),+) => {{
        let _names_all = |Self { $($field: _),+ }| ();
        &[$(std::mem::offset_of!(Self, $field)),+]
    }};
}

/// A struct of the safe API with these fields set. It may gain more, so it has no literal here.
macro_rules! filled {
    ($kind:ty { $($field:ident: $value:expr),+ $(,)? }) => {{
        let mut filled = <$kind>::default();
        $(filled.$field = $value;)+
        filled
    }};
}

pub(crate) use {filled, offsets};
