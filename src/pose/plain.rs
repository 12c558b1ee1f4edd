//! The short way for the commonest layer: a base layer of clips that all animate the same joints.
//! Nothing shows through it, so it needs no coverage and sums straight into the pose.

use super::{
    LayerPlan, Pose,
    mix::{OPAQUE, Skip},
    sample::{Sum, add_blocks},
    sides::Meeting,
};
use crate::{
    asset::Layout,
    math::{
        Quats,
        simd::{Kernel, Lanes, Row},
    },
};

#[inline]
pub(super) fn suits(layer: &LayerPlan) -> bool {
    let LayerPlan { sources, weight, mask: None, frozen: None, offsets: [], .. } = *layer else {
        return false;
    };
    let mut total = 0.0;
    let alike = sources.iter().all(|source| {
        total += source.weight;
        let tracks = source.tracks;
        source.reference.is_none()
            && source.weight > 0.0
            && tracks.loose.is_empty()
            && tracks.outline == sources[0].tracks.outline
    });
    alike && weight == 1.0 && total >= OPAQUE
}

pub(super) struct Plain<'a> {
    pub layout: &'a Layout,
    pub layer: &'a LayerPlan<'a>,
    pub skip: Skip<'a>,
    pub pose: &'a mut Pose,
}

impl Kernel for Plain<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Self { layout, layer, skip, pose: Pose { rotations, linear } } = self;
        let Some((first, others)) = layer.sources.split_first() else { return };
        let (rotations, linear) = (&mut rotations[..], &mut linear[..]);
        for row in &mut *linear {
            *row = L::splat(0.0).to_row();
        }
        let groups = rotations.iter_mut().zip(&layout.rest_rotations);
        for ((rotations, rest), &lanes) in groups.zip(&first.tracks.rotations.animated) {
            if lanes == 0 {
                *rotations = *rest;
            }
        }
        add_blocks::<L>(
            (first.tracks, first.time),
            first.weight,
            skip,
            &mut Start(rotations),
            linear,
        );
        let mut coverage = first.weight;
        for (index, source) in others.iter().enumerate() {
            let meeting = layer.meeting(layout, index + 1);
            let mut sums = Joining { sums: rotations, coverage, meeting };
            add_blocks::<L>((source.tracks, source.time), source.weight, skip, &mut sums, linear);
            coverage += source.weight;
        }
        for (group, rotations) in rotations.iter_mut().enumerate() {
            if !skip.has(group) {
                *rotations = Quats::load(rotations).with_length(L::splat(1.0)).to_rows();
            }
        }
    }
}

/// Sums that have nothing in them yet.
struct Start<'a>(&'a mut [[Row; 4]]);

impl Sum for Start<'_> {
    #[inline(always)]
    fn add<L: Lanes>(&mut self, group: usize, value: Quats<L>, weight: L, stretch: L, _: u8) {
        self.0[group] = value.scaled(weight * stretch).to_rows();
    }
}

/// Sums that each have one weight of clips in them.
struct Joining<'a> {
    sums: &'a mut [[Row; 4]],
    coverage: f32,
    meeting: Meeting<'a>,
}

impl Sum for Joining<'_> {
    #[inline(always)]
    fn add<L: Lanes>(&mut self, group: usize, value: Quats<L>, weight: L, stretch: L, _: u8) {
        let sum = (Quats::load(&self.sums[group]), L::splat(self.coverage));
        self.sums[group] = self.meeting.join(group, sum, (value, weight, stretch)).to_rows();
    }
}
