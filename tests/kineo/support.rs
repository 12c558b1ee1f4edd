//! What the test modules share.

mod shared;

pub use shared::shared;
