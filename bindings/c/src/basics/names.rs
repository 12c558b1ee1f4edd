//! Names.
//!
//! States, clips, parameters, layers, events and string values all go by name. Compute a name once
//! and keep it.

use std::ffi::c_char;

use crate::{
    basics::status::KnStatus,
    support::{Buffer, Out, guard, text},
};
use kineo::{Name, internals::error};

/// The 64-bit FNV-1a hash of a name's bytes. A collision fails the load that brings it.
pub type KnName = u64;
/// No name. Where a layer is asked for, this is the base layer.
pub const KN_NAME_NONE: KnName = 0;

/// The name of `text`, or `KN_NAME_NONE` if that is null or not UTF-8.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_name(text: *const c_char) -> KnName {
    let mut name = Name::NONE;
    guard(|| {
        name = Name::from(unsafe { self::text(text, "text") }?);
        Ok(())
    });
    name.0
}

/// As `kn_name`, and keeps the text for `kn_name_text` and for messages until the process ends.
/// Loading does this for every name in a file. `KN_ERROR_INVALID_DATA` if another text has the name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_name_register(text: *const c_char, name: *mut KnName) -> KnStatus {
    guard(|| unsafe { Out::new(name, "name")?.set(Name::intern(self::text(text, "text")?)?.0) })
}

/// Copies out the text of a name; for `KN_NAME_NONE` it is "". `KN_ERROR_NOT_FOUND` if the name was
/// never loaded or registered.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_name_text(
    name: KnName,
    text: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| {
        let buffer = unsafe { Buffer::new(text, capacity, count, "text") }?;
        match Name(name).text() {
            Some(text) => buffer.text(&text),
            None if name == KN_NAME_NONE => buffer.text(""),
            None => Err(error!(NotFound, "nothing that was loaded has the name {}", Name(name))),
        }
    })
}
