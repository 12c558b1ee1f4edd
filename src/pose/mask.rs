//! The joints and morph targets that a layer moves.

use crate::{
    asset::{LINEAR_ROWS, Layout, Link, Target},
    math::simd::{LANES, Row},
};

/// How much a layer affects each joint and each morph target.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mask {
    pub(super) rotations: Box<[Row]>,
    pub(super) linear: Box<[[Row; LINEAR_ROWS]]>,
    /// For each group, whether all its weights are zero.
    pub(super) hidden: Box<[bool]>,
}

impl Mask {
    /// Makes a mask from a weight for each joint and for each morph target, from 0 to 1.
    pub(crate) fn new(layout: &Layout, weights: &[f32], morph_weights: &[f32]) -> Self {
        let weight = |joint: usize| weights.get(joint).map_or(0.0, |w| w.clamp(0.0, 1.0));
        let row = |links: &[Link; LANES]| Row(links.map(|link| weight(link.joint.into())));
        let rotations: Box<[Row]> = layout.links.iter().map(row).collect();
        let mut linear: Vec<_> = rotations.iter().map(|&row| [row; LINEAR_ROWS]).collect();
        linear.resize(layout.rest_linear.len(), [Row::ZERO; LINEAR_ROWS]);
        for (index, weight) in morph_weights.iter().enumerate() {
            let (row, lane) = layout.place(Target::Morph(index));
            linear.as_flattened_mut()[row].0[lane] = weight.clamp(0.0, 1.0);
        }
        let hidden = linear.iter().map(|rows| *rows == [Row::ZERO; LINEAR_ROWS]).collect();
        Self { rotations, linear: linear.into(), hidden }
    }

    /// Whether it has a weight from 0 to 1 for every lane of a layout.
    pub(crate) fn fits(&self, layout: &Layout) -> bool {
        let rows = self.rotations.iter().chain(self.linear.as_flattened());
        self.rotations.len() == layout.rest_rotations.len()
            && [self.linear.len(), self.hidden.len()] == [layout.rest_linear.len(); 2]
            && rows.flat_map(|row| row.0).all(|weight| (0.0..=1.0).contains(&weight))
    }

    /// What [`Mask::new`] would make it from.
    pub(crate) fn weights(&self, layout: &Layout) -> (Vec<f32>, Vec<f32>) {
        let morph = |index| {
            let (row, lane) = layout.place(Target::Morph(index));
            self.linear.as_flattened()[row].0[lane]
        };
        let joints = (0..layout.slots.len()).map(|joint| self.weight(layout, joint));
        (joints.collect(), (0..layout.skeleton().morph_targets().len()).map(morph).collect())
    }

    /// How much the layer affects a joint.
    pub(crate) fn weight(&self, layout: &Layout, joint: usize) -> f32 {
        let (group, lane) = layout.locate(joint);
        self.rotations[group].0[lane]
    }
}
