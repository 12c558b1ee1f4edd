//! What a pose is a function of.

use super::{
    Mask, SparseRef,
    sides::{Fades, Meeting},
};
use crate::{
    Flicks,
    asset::{JointTracks, Layout},
};

/// One clip's part in a layer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Source<'a> {
    pub tracks: &'a JointTracks,
    pub time: Flicks,
    pub weight: f32,
    /// Makes the source additive: it adds its difference from these tracks at this time, or with
    /// none from rest.
    pub reference: Option<(Option<&'a JointTracks>, Flicks)>,
}

impl<'a> Source<'a> {
    /// All of a clip.
    pub(super) fn whole(tracks: &'a JointTracks, time: Flicks) -> Self {
        Self { tracks, time, weight: 1.0, reference: None }
    }

    /// Whether it shows, and is not additive.
    #[inline(always)]
    pub(super) fn blends(&self) -> bool {
        self.reference.is_none() && self.weight > 0.0
    }
}

/// One layer's part in a pose.
///
/// The weights of the ordinary sources and the frozen pose add up to at most 1. The remainder, and
/// whatever a clip does not animate, lets the layers below or the rest pose through. Additive
/// sources apply after that.
#[derive(Clone, Copy)]
pub(crate) struct LayerPlan<'a> {
    pub sources: &'a [Source<'a>],
    pub weight: f32,
    pub mask: Option<&'a Mask>,
    /// A still pose, and its weight beside the sources.
    pub frozen: Option<(&'a [f32], f32)>,
    /// What [`capture_offset`](super::capture_offset) wrote, each with its progress; oldest first.
    pub offsets: &'a [(SparseRef<'a>, f32)],
    /// With none, nothing is below the layer and its sources are in no fade.
    pub fades: Option<&'a dyn Fades>,
}

impl<'a> LayerPlan<'a> {
    /// Some sources alone, with nothing below them.
    pub(crate) fn of(sources: &'a [Source<'a>]) -> Self {
        Self { sources, weight: 1.0, mask: None, frozen: None, offsets: &[], fades: None }
    }

    /// That of a source with those before it or, past the last, of them all with the layers below.
    #[inline(always)]
    pub(super) fn meeting(&self, layout: &'a Layout, index: usize) -> Meeting<'a> {
        let (summed, later) = self.sources.split_at(index);
        Meeting { layout, summed, joining: later.first(), fades: self.fades }
    }

    /// Whether it holds numbers as well as clips. Those may touch any joint.
    #[inline(always)]
    pub(super) fn has_residue(&self) -> bool {
        self.frozen.is_some() || !self.offsets.is_empty()
    }

    /// The number of groups after which all of it has every rotation at rest.
    #[inline(always)]
    pub(super) fn extent(&self, layout: &Layout) -> usize {
        let all = layout.rest_rotations.len();
        let of =
            |tracks: &JointTracks| if tracks.loose.is_empty() { tracks.extent.into() } else { all };
        self.sources.iter().fold(if self.has_residue() { all } else { 0 }, |most, source| {
            let reference = source.reference.and_then(|(tracks, _)| tracks);
            most.max(of(source.tracks)).max(reference.map_or(0, of))
        })
    }

    /// Whether any of it is not additive.
    #[inline]
    pub(super) fn blends(&self) -> bool {
        self.has_residue() || self.sources.iter().any(|source| source.reference.is_none())
    }
}
