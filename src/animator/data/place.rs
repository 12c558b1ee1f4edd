//! Where an animator is in the host's world.

use crate::{
    Name,
    animator::{Run, WarpTarget},
    math::Transform,
};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Place {
    /// From model space to the world's. The host sets it, and root motion moves it.
    pub transform: Transform,
    /// Changes whenever the character has jumped to a transform, and not moved there.
    pub teleports: u32,
    /// Sorted by their windows' names.
    pub warp_targets: Run<(Name, WarpTarget)>,
}
