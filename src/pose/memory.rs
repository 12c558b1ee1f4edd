//! Keeping what a layer shows in a plain buffer: frozen, or as an offset that dies away.

use super::mix::{Mix, Rotations};
use crate::{
    asset::{LINEAR_ROWS, Layout, Target},
    math::simd::LANES,
};

/// A frozen group: the sum of rotations, its coverage and the additive rotations.
const FROZEN_ROWS: usize = 9;
/// A group's offset: a turn in three rows, the coverage and the additive rotations.
pub(super) const OFFSET_ROWS: usize = 8;
/// A group's inertia: the offset, its velocity, and the rotations that were on show.
pub(super) const INERTIA_ROWS: usize = 2 * OFFSET_ROWS + 4;

/// The numbers in a frozen pose.
pub(crate) fn frozen_len(layout: &Layout) -> usize {
    (layout.rest_rotations.len() * FROZEN_ROWS + layout.rest_linear.len() * LINEAR_ROWS * 2) * LANES
}

/// The numbers in an offset that has all its rows.
pub(crate) fn offset_len(layout: &Layout) -> usize {
    (layout.rest_rotations.len() * INERTIA_ROWS + layout.rest_linear.len() * LINEAR_ROWS * 4)
        * LANES
}

/// Starts a cleared mix with `weight` of a frozen one.
pub(super) fn thaw(mix: &mut Mix, frozen: &[f32], weight: f32) {
    mix.expect_additions(mix.extent);
    let groups = mix.rotations.iter_mut().zip(&mut mix.additions);
    let groups = groups.flat_map(|(Rotations { sum, coverage }, addition)| {
        sum.iter_mut().chain([coverage]).chain(addition)
    });
    let mut frozen = frozen.as_chunks::<LANES>().0.iter();
    groups.chain(mix.linear.all_mut()).chain(&mut mix.linear_coverage).for_each(|row| {
        if let Some(values) = frozen.next() {
            row.0 = values.map(|value| value * weight);
        }
    });
}

/// Where one joint's or one morph target's numbers are in a buffer.
pub(crate) struct Places;

impl Places {
    /// A joint's in a frozen pose: 9 of rotation, then 6 of translation and scale and their 6 weights.
    pub fn frozen(layout: &Layout, joint: usize) -> [usize; 21] {
        let (group, lane) = layout.locate(joint);
        let linear = |row: usize| {
            Self::frozen_linear(layout, group * LINEAR_ROWS + row % LINEAR_ROWS, lane)
                [row / LINEAR_ROWS]
        };
        std::array::from_fn(|at| {
            at.checked_sub(FROZEN_ROWS).map_or((group * FROZEN_ROWS + at) * LANES + lane, linear)
        })
    }

    /// A morph target's value and weight in a frozen pose.
    pub fn frozen_morph(layout: &Layout, index: usize) -> [usize; 2] {
        let (row, lane) = layout.place(Target::Morph(index));
        Self::frozen_linear(layout, row, lane)
    }

    fn frozen_linear(layout: &Layout, row: usize, lane: usize) -> [usize; 2] {
        let (first, rows) =
            (layout.rest_rotations.len() * FROZEN_ROWS, layout.rest_linear.len() * LINEAR_ROWS);
        [row, rows + row].map(|row| (first + row) * LANES + lane)
    }

    /// A joint's in an offset, and in its velocity: 8 of rotation, then as in a frozen pose. Last
    /// comes the rotation that was on show.
    pub fn offset(layout: &Layout, joint: usize) -> ([[usize; 20]; 2], [usize; 4]) {
        let (group, lane) = layout.locate(joint);
        let rotation = |row: usize| (group * INERTIA_ROWS + row) * LANES + lane;
        let linear = |half: usize, row: usize| {
            Self::offset_linear(layout, group * LINEAR_ROWS + row % LINEAR_ROWS, lane)[half]
                [row / LINEAR_ROWS]
        };
        let half = |half: usize| {
            std::array::from_fn(|at| match at.checked_sub(OFFSET_ROWS) {
                None => rotation(half * OFFSET_ROWS + at),
                Some(row) => linear(half, row),
            })
        };
        ([0, 1].map(half), [0, 1, 2, 3].map(|row| rotation(2 * OFFSET_ROWS + row)))
    }

    /// A morph target's value and weight in an offset, and in its velocity.
    pub fn offset_morph(layout: &Layout, index: usize) -> [[usize; 2]; 2] {
        let (row, lane) = layout.place(Target::Morph(index));
        Self::offset_linear(layout, row, lane)
    }

    fn offset_linear(layout: &Layout, row: usize, lane: usize) -> [[usize; 2]; 2] {
        let (first, rows) =
            (layout.rest_rotations.len() * INERTIA_ROWS, layout.rest_linear.len() * LINEAR_ROWS);
        [0, 1].map(|half| [row, rows + row].map(|row| (first + 2 * row + half) * LANES + lane))
    }
}
