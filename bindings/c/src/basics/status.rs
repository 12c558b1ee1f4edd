//! Errors and the version.

use std::ffi::c_char;

use crate::support::last_error;
use kineo::ErrorKind;

/// The version of this header: major * 1000000 + minor * 1000 + patch.
pub const KN_VERSION: u32 = 1000;

/// The version of the library, in the form of `KN_VERSION`. Refuse one that is lower.
#[unsafe(no_mangle)]
pub extern "C" fn kn_version() -> u32 {
    KN_VERSION
}

/// How a call ended. Later versions may add errors.
pub type KnStatus = i32;
/// The call did its work.
pub const KN_OK: KnStatus = 0;
/// A pointer is null, or a value is out of range or not finite.
pub const KN_ERROR_INVALID_ARGUMENT: KnStatus = 1;
/// A handle is null, stale, forged, of another kind or from another world.
pub const KN_ERROR_INVALID_HANDLE: KnStatus = 2;
/// No state, clip, parameter or the like has that name.
pub const KN_ERROR_NOT_FOUND: KnStatus = 3;
/// A parameter or value is of another type.
pub const KN_ERROR_WRONG_TYPE: KnStatus = 4;
/// The call does not apply to its subject as it is now.
pub const KN_ERROR_INVALID_STATE: KnStatus = 5;
/// The buffer cannot hold the output. `count` says how much it must hold.
pub const KN_ERROR_BUFFER_TOO_SMALL: KnStatus = 6;
/// A file cannot be read.
pub const KN_ERROR_IO: KnStatus = 7;
/// A file or saved data is damaged, or of another format.
pub const KN_ERROR_INVALID_DATA: KnStatus = 8;
/// A controller document has mistakes.
pub const KN_ERROR_INVALID_DOCUMENT: KnStatus = 9;
/// The input needs something that this build or version lacks.
pub const KN_ERROR_UNSUPPORTED: KnStatus = 10;
/// The input is past one of Kineo's limits.
pub const KN_ERROR_LIMIT_EXCEEDED: KnStatus = 11;
/// A fault in Kineo itself. The world in which it happened can only be destroyed; others go on.
pub const KN_ERROR_INTERNAL: KnStatus = 12;

/// The cause of this thread's last failure, or "" if it has had none. The library owns the text,
/// which lasts until the thread's next failure.
#[unsafe(no_mangle)]
pub extern "C" fn kn_last_error() -> *const c_char {
    last_error()
}

pub(crate) fn status_of(kind: ErrorKind) -> KnStatus {
    match kind {
        ErrorKind::InvalidArgument => KN_ERROR_INVALID_ARGUMENT,
        ErrorKind::InvalidHandle => KN_ERROR_INVALID_HANDLE,
        ErrorKind::NotFound => KN_ERROR_NOT_FOUND,
        ErrorKind::WrongType => KN_ERROR_WRONG_TYPE,
        ErrorKind::InvalidState => KN_ERROR_INVALID_STATE,
        ErrorKind::BufferTooSmall => KN_ERROR_BUFFER_TOO_SMALL,
        ErrorKind::Io => KN_ERROR_IO,
        ErrorKind::InvalidData => KN_ERROR_INVALID_DATA,
        ErrorKind::InvalidDocument => KN_ERROR_INVALID_DOCUMENT,
        ErrorKind::Unsupported => KN_ERROR_UNSUPPORTED,
        ErrorKind::LimitExceeded => KN_ERROR_LIMIT_EXCEEDED,
        _ => KN_ERROR_INTERNAL,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_version_is_the_crate_s() {
        let parts = env!("CARGO_PKG_VERSION").split('.').map(|part| part.parse::<u32>().unwrap());
        assert_eq!(parts.fold(0, |version, part| version * 1000 + part), super::kn_version());
    }
}
