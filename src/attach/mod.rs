//! Letting `kineo edit` watch a running game, and reload its controllers.
//!
//! ```no_run
//! if cfg!(debug_assertions) {
//!     kineo::attach::offer("My game")?;
//! }
//! # Ok::<(), kineo::Error>(())
//! ```

#[cfg(feature = "attach")]
mod address;
#[cfg(feature = "attach")]
mod link;
#[cfg(feature = "attach")]
mod offered;
#[cfg(feature = "attach")]
mod plain;
#[cfg(feature = "attach")]
mod presence;
#[cfg(feature = "attach")]
mod report;
#[cfg(feature = "attach")]
mod wire;

#[cfg(feature = "attach")]
pub(crate) use presence::{Presence, updated};

use crate::Result;

/// What the editor and the bindings need. A game does not.
#[cfg(feature = "attach")]
#[doc(hidden)]
pub mod internals {
    pub use super::{
        address::{Address, folder},
        offered::{is_offered, offer_in},
        plain::Plain,
        presence::{label_animator, label_world},
        report::{EventReport, Report},
        wire::{Bytes, Frame, FromEditor, FromGame, Listed, line},
    };
}

/// Offers every world of this process to the editor, which lists the game under `name`.
///
/// It listens on loopback, and answers only those who have read its key from a file that is this
/// user's alone. Each [update](crate::World::update) then sends and takes what it can without
/// waiting. Calling it again lets go of any editor, and offers the game under the new name.
pub fn offer(name: &str) -> Result<()> {
    #[cfg(feature = "attach")]
    return offered::offer_in(&address::folder()?, name);
    #[cfg(not(feature = "attach"))]
    Err(crate::error::error!(
        Unsupported,
        "cannot offer `{name}`: this build lacks the `attach` feature"
    ))
}

/// Takes the offer back, if there is one, and lets go of any editor.
pub fn withdraw() {
    #[cfg(feature = "attach")]
    offered::withdraw();
}
