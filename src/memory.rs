//! How much memory something holds.

/// The bytes that an asset or a world holds, by kind. It leaves out the allocator's own overhead and
/// some small tables. Art that controllers share counts in each of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Memory {
    /// Parameters, layers, states, transitions and names.
    pub logic: usize,
    /// Frames, events and tracks. A world has those that the host has added to its animators.
    pub clips: usize,
    /// Joints and morph targets.
    pub skeletons: usize,
    /// Vertices, indices and skins.
    pub meshes: usize,
    /// Sheets' pixels, and models' images as they are encoded.
    pub images: usize,
    /// Sheets' regions, and sprite files' tags and slices.
    pub sheets: usize,
    /// Animators' state, with the copies that interpolation keeps.
    pub animators: usize,
    /// The lists of events.
    pub events: usize,
}

impl Memory {
    /// The sum of all the kinds.
    pub fn total(&self) -> usize {
        let Self { logic, clips, skeletons, meshes, images, sheets, animators, events } = self;
        logic + clips + skeletons + meshes + images + sheets + animators + events
    }
}

/// The room that a list has taken.
pub(crate) fn room<T>(list: &Vec<T>) -> usize {
    list.capacity() * size_of::<T>()
}
