//! Adding a clip's difference from a reference pose.

use super::{
    Source,
    mix::{Mix, Skip},
    sample::add_moving,
};
use crate::{
    asset::{JointTracks, LINEAR_ROWS, Layout},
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
    pub layout: &'a Layout,
    pub source: &'a Source<'a>,
    pub skip: Skip<'a>,
    pub spare: &'a mut Spare,
}

impl Kernel for Addition<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Self { mix, layout, source: &Source { tracks, time, weight, reference }, skip, spare } =
            self;
        let Some((base, base_time)) = reference else { return };
        mix.expect_additions();
        // Against a pose of its own, a clip differs only in what moves.
        if base.is_some_and(|base| std::ptr::eq(tracks, base)) && tracks.loose.is_empty() {
            let groups = tracks.rotations.moving.iter().map(|it| it.centres.index as usize);
            let rows = tracks.linear.moving.iter().map(|it| it.centres.index as usize);
            for (sampled, clip) in spare.0.iter_mut().zip([(tracks, time), (tracks, base_time)]) {
                sampled.clear_some(layout, groups.clone(), rows.clone());
                add_moving::<L>(clip, 1.0, skip, &mut sampled.rotations[..], &mut sampled.linear);
            }
            spare.add_difference::<L>((layout, tracks), weight, (groups, rows), mix);
        } else {
            for (sampled, (tracks, time)) in
                spare.0.iter_mut().zip([(Some(tracks), time), (base, base_time)])
            {
                sampled.clear(layout);
                if let Some(tracks) = tracks {
                    sampled.add_clip::<L>(layout, (tracks, time), 1.0, (skip, None));
                }
            }
            let all = (0..mix.additions.len(), 0..tracks.linear.animated.len());
            spare.add_difference::<L>((layout, tracks), weight, all, mix);
        }
    }
}

impl Spare {
    /// Adds `weight` of the difference between its two poses, in some groups and linear rows.
    #[inline(always)]
    fn add_difference<L: Lanes>(
        &self,
        (layout, tracks): (&Layout, &JointTracks),
        weight: f32,
        (groups, rows): (impl Iterator<Item = usize>, impl Iterator<Item = usize>),
        mix: &mut Mix,
    ) {
        let ([clip, reference], weight) = (&self.0, L::splat(weight));
        for group in groups {
            let (to, from) = (&clip.rotations[group], &reference.rotations[group]);
            let coverage = L::load(&to.coverage.0);
            if L::splat(0.0).all_at_least(coverage) {
                continue;
            }
            let lacking = L::splat(1.0) - L::load(&from.coverage.0);
            let from =
                Quats::load(&from.sum) + Quats::load(&layout.rest_rotations[group]).scaled(lacking);
            let turn = from.conjugate() * Quats::load(&to.sum);
            let turn = turn.with_length(L::splat(1.0).flip_by(turn.w)) - Quats::identity();
            let addition = &mut mix.additions[group];
            *addition = (Quats::load(addition) + turn.scaled(weight * coverage)).to_rows();
        }
        for row in rows {
            let change = L::load(&clip.linear[row].0) - L::load(&reference.linear[row].0);
            let change = change * L::load(&Row::ones(tracks.linear.animated[row]).0);
            let (group, part) = (row / LINEAR_ROWS, row % LINEAR_ROWS);
            if part < 3 || group >= layout.rest_rotations.len() {
                mix.linear[row] = (L::load(&mix.linear[row].0) + change * weight).to_row();
            } else if !L::splat(0.0).all_at_least(change * change) {
                let rest = L::load(&layout.rest_linear[group][part].0);
                let scale = rest + L::load(&reference.linear[row].0);
                // Nothing is a multiple of a scale of 0.
                let share = change * scale / (scale * scale).max(L::splat(1e-12));
                mix.growth.resize(mix.linear.len(), Row::ZERO);
                mix.growth[row] = (L::load(&mix.growth[row].0) + share * weight).to_row();
            }
        }
    }
}

impl Mix {
    /// Multiplies the scales by their growth. For the part that shows through from the layers
    /// below, that is a coverage of less than nothing.
    pub(super) fn apply_growth(&mut self, layout: &Layout) {
        let rests = layout.rest_linear.as_flattened();
        for (row, growth) in self.growth.drain(..).enumerate() {
            for (lane, share) in growth.0.into_iter().enumerate().filter(|it| it.1 != 0.0) {
                let value = &mut self.linear[row].0[lane];
                *value += (rests[row].0[lane] + *value) * share;
                if let Some(Row(coverage)) = self.linear_coverage.get_mut(row) {
                    coverage[lane] -= (1.0 - coverage[lane]) * share;
                }
            }
        }
    }
}
