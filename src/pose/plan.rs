//! What a pose is a function of.

use crate::{
    Flicks,
    asset::{JointTracks, LINEAR_ROWS, Layout, Link, Target},
    math::simd::{LANES, Row},
};

/// One clip's part in a layer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Source<'a> {
    pub tracks: &'a JointTracks,
    pub time: Flicks,
    pub weight: f32,
    /// Makes the source additive: it adds its difference from this clip at this time.
    pub reference: Option<(&'a JointTracks, Flicks)>,
}

/// One layer's part in a pose.
///
/// The weights of the ordinary sources and the frozen pose add up to at most 1. The remainder, and
/// whatever a clip does not animate, lets the layers below or the rest pose through. Additive
/// sources apply after that.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LayerPlan<'a> {
    pub sources: &'a [Source<'a>],
    pub weight: f32,
    pub mask: Option<&'a Mask>,
    /// What [`freeze`](super::freeze) wrote, and its weight beside the sources.
    pub frozen: Option<(&'a [f32], f32)>,
    /// What [`capture_inertia`](super::capture_inertia) wrote, and its progress from 0 to 1.
    pub inertia: Option<(&'a [f32], f32)>,
}

impl LayerPlan<'_> {
    /// Whether any of it is not additive.
    #[inline]
    pub(super) fn blends(&self) -> bool {
        self.frozen.is_some()
            || self.inertia.is_some()
            || self.sources.iter().any(|source| source.reference.is_none())
    }
}

/// How much a layer affects each joint. A morph weight follows the joint that holds its mesh.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mask {
    pub(super) rotations: Box<[Row]>,
    pub(super) linear: Box<[[Row; LINEAR_ROWS]]>,
    /// For each group, whether all its weights are zero.
    pub(super) hidden: Box<[bool]>,
}

impl Mask {
    /// Makes a mask from a weight for each joint, from 0 to 1.
    pub(crate) fn new(layout: &Layout, weights: &[f32]) -> Self {
        let weight = |joint: usize| weights.get(joint).map_or(0.0, |w| w.clamp(0.0, 1.0));
        let row = |links: &[Link; LANES]| Row(links.map(|link| weight(link.joint.into())));
        let rotations: Box<[Row]> = layout.links.iter().map(row).collect();
        let mut linear: Vec<_> = rotations.iter().map(|&row| [row; LINEAR_ROWS]).collect();
        linear.resize(layout.rest_linear.len(), [Row::ZERO; LINEAR_ROWS]);
        for (index, morph) in layout.skeleton().morph_targets().iter().enumerate() {
            let (row, lane) = layout.place(Target::Morph(index));
            linear.as_flattened_mut()[row].0[lane] = weight(morph.joint);
        }
        let hidden = linear.iter().map(|rows| *rows == [Row::ZERO; LINEAR_ROWS]).collect();
        Self { rotations, linear: linear.into(), hidden }
    }
}
