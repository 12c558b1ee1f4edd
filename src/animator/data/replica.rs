//! What an animator remembers of the last packet that it took.

use crate::Flicks;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Replica {
    /// The tick of the sender's world.
    pub tick: u64,
    /// The sender's clock.
    pub sent: Flicks,
    /// How far the sender's clock was then ahead of this animator's.
    pub lead: Flicks,
}
