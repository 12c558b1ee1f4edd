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
    /// The defaults. Their `size` does not matter.
    fn defaults() -> Self;
}

/// Fills the first `size` bytes at `options`. Fields that this library lacks are zero.
pub(crate) unsafe fn init_options<T: Options>(options: *mut T, size: usize) -> Result<()> {
    ensure!(!options.is_null(), InvalidArgument, "`options` is a null pointer");
    check_size::<T>(size)?;
    let (defaults, bytes) = (T::defaults(), options.cast::<u8>());
    unsafe {
        bytes.write_bytes(0, size);
        bytes.copy_from(ptr::from_ref(&defaults).cast(), size.min(size_of::<T>()));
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

fn check_size<T>(size: usize) -> Result<()> {
    ensure!(
        (1..=MOST_BYTES).contains(&size) && size.is_multiple_of(align_of::<T>()),
        InvalidArgument,
        "the options' size is {size}; fill them with their `_init` function and `sizeof`"
    );
    Ok(())
}

/// A struct of the safe API with these fields set. It may gain more, so it has no literal here.
macro_rules! filled {
    ($kind:ty { $($field:ident: $value:expr),+ $(,)? }) => {{
        let mut filled = <$kind>::default();
        $(filled.$field = $value;)+
        filled
    }};
}

pub(crate) use filled;
