//! Adding a clip's difference from a reference pose.

use super::{
    Source,
    mix::{Mix, Skip},
    sample::add_moving,
};
use crate::{
    asset::Rig,
    math::{
        Quats,
        simd::{Kernel, Lanes, Row},
    },
};

/// Room for an additive source and its reference pose.
#[derive(Debug, Default)]
pub(super) struct Spare([Mix; 2]);

/// Adds an additive source to a mix.
pub(super) struct Addition<'a> {
    pub mix: &'a mut Mix,
    pub rig: &'a Rig,
    pub source: &'a Source<'a>,
    pub skip: Skip<'a>,
    pub spare: &'a mut Spare,
}

impl Kernel for Addition<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Self { mix, rig, source: &Source { tracks, time, weight, reference }, skip, spare } =
            self;
        let Some(reference) = reference else { return };
        // Against a pose of its own, a clip differs only in what moves.
        let own = std::ptr::eq(tracks, reference.0) && tracks.loose.is_empty();
        for (sampled, clip) in spare.0.iter_mut().zip([(tracks, time), reference]) {
            sampled.clear(rig);
            if own {
                add_moving::<L>(clip, 1.0, skip, &mut sampled.rotations[..], &mut sampled.linear);
            } else {
                sampled.add_clip::<L>(rig, clip, 1.0, skip);
            }
        }
        let ([clip, reference], weight) = (&spare.0, L::splat(weight));
        mix.expect_additions();
        for (group, addition) in mix.additions.iter_mut().enumerate() {
            let (to, from) = (&clip.rotations[group], &reference.rotations[group]);
            let coverage = L::load(&to.coverage.0);
            if L::splat(0.0).all_at_least(coverage) {
                continue;
            }
            let lacking = L::splat(1.0) - L::load(&from.coverage.0);
            let from =
                Quats::load(&from.sum) + Quats::load(&rig.rest_rotations[group]).scaled(lacking);
            let turn = from.conjugate() * Quats::load(&to.sum);
            let turn = turn.with_length(L::splat(1.0).flip_by(turn.w)) - Quats::identity();
            *addition = (Quats::load(addition) + turn.scaled(weight * coverage)).to_rows();
        }
        let rows = clip.linear.iter().zip(&reference.linear).zip(&tracks.linear.animated);
        for (sum, ((to, from), &lanes)) in mix.linear.iter_mut().zip(rows) {
            let change = (L::load(&to.0) - L::load(&from.0)) * L::load(&Row::ones(lanes).0);
            *sum = (L::load(&sum.0) + change * weight).to_row();
        }
    }
}
