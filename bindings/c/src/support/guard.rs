//! The one panic guard, and the message that it leaves for the thread.

use std::{
    any::Any,
    cell::RefCell,
    ffi::{CString, c_char},
    panic::{self, AssertUnwindSafe},
};

use crate::basics::status::{KN_OK, KnStatus, status_of};
use kineo::{Error, Result, internals::error};

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
}

/// Runs the body of an entry point, and turns its error or panic into a status.
#[inline]
pub(crate) fn guard(body: impl FnOnce() -> Result<()>) -> KnStatus {
    // A panic faults the world that it interrupts, so no half-made change is ever seen.
    match panic::catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => KN_OK,
        Ok(Err(error)) => report(error),
        Err(panic) => report(describe(panic)),
    }
}

/// The message of this thread's last failure.
pub(crate) fn last_error() -> *const c_char {
    MESSAGE.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

#[cold]
fn report(error: Error) -> KnStatus {
    let escaped = |_| CString::new(error.message().replace('\0', "\\0"));
    let message = CString::new(error.message()).or_else(escaped).unwrap_or_default();
    // A host may call from a destructor, when the thread's storage has gone.
    _ = MESSAGE.try_with(|last| last.replace(message));
    status_of(error.kind())
}

#[cold]
fn describe(panic: Box<dyn Any + Send>) -> Error {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
    error!(Internal, "a fault in Kineo itself: {text}")
}
