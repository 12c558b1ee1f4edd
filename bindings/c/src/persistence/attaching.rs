//! The editor.
//!
//! `kineo edit` can watch the animators of a running game, and a save there reloads its controller.
//! This is off until the game asks for it, which a game that ships should not.

use std::ffi::c_char;

use crate::{
    basics::status::KnStatus,
    support::{guard, text},
};

/// Offers every world of this process to the editor, which lists the game under `name`. It listens on
/// loopback, and answers only those who have read its key from a file that is this user's alone. Each
/// update then sends and takes what it can without waiting. `KN_ERROR_IO` if it cannot listen or
/// write that file, and `KN_ERROR_UNSUPPORTED` in the runtime alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_offer_to_editor(name: *const c_char) -> KnStatus {
    guard(|| kineo::attach::offer(unsafe { text(name, "name") }?))
}

/// Takes the offer back, if there is one, and lets go of any editor.
#[unsafe(no_mangle)]
pub extern "C" fn kn_withdraw_from_editor() -> KnStatus {
    guard(|| {
        kineo::attach::withdraw();
        Ok(())
    })
}
