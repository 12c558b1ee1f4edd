//! The offset of an inertial fade: capturing it, and adding what is left of it to a mix.

use std::cell::Cell;

use super::{
    Blender, LayerPlan, Source,
    memory::{INERTIA_ROWS, OFFSET_ROWS, offset_len},
    mix::{Mix, Purpose, Rotations, Skip},
    scratch::lend,
    sparse::{Sparse, SparseRef, Unaligned},
};
use crate::{
    asset::Layout,
    math::{
        Quats,
        simd::{self, Kernel, Lanes, Row},
    },
};

thread_local! {
    static ROOM: Cell<Option<Box<Room>>> = const { Cell::new(None) };
}

#[derive(Default)]
struct Room {
    blenders: [Blender; 4],
    numbers: Vec<f32>,
}

/// Writes how what is shown differs from a target, and how fast that is changing, so that a layer can
/// switch to the target at once and lose the difference smoothly over some `steps`.
///
/// `look` is asked in turn for the sources on show now and one step later, and then for the target's.
pub(crate) fn capture_offset(
    layout: &Layout,
    look: impl Fn(usize, &mut dyn FnMut(&[Source])),
    steps: f32,
    out: &mut Sparse,
) {
    lend(&ROOM, |Room { blenders, numbers }| {
        for (index, blender) in blenders.iter_mut().enumerate() {
            look(index, &mut |sources| gather(blender, layout, sources));
        }
        let [a, b, c, d] = blenders.each_ref().map(|blender| &blender.mix);
        numbers.resize(offset_len(layout), 0.0);
        let rows = numbers.as_chunks_mut().0;
        let groups = layout.rest_rotations.len();
        simd::dispatch(Capture { groups, now: [a, c], later: [b, d], steps, out: rows });
        out.keep(rows);
    });
}

/// Adds what is left of a captured offset to a mix.
pub(super) fn apply_offset(mix: &mut Mix, inertia: SparseRef, progress: f32, skip: Skip) {
    if progress < 1.0 {
        mix.expect_additions(mix.extent);
        let t = progress.max(0.0);
        // Curves that leave with the offset's value and velocity, and arrive with neither. They start
        // like a damped spring, so a layer closes on its targets even when it is never left alone.
        let cubed = (1.0 - t) * (1.0 - t) * (1.0 - t);
        let factors = [cubed * (1.0 + 3.0 * t), cubed * t];
        simd::dispatch(Decay { mix, inertia, factors, skip });
    }
}

fn gather(blender: &mut Blender, layout: &Layout, sources: &[Source]) {
    struct Gather<'a>(&'a mut Blender, &'a Layout, &'a LayerPlan<'a>);
    impl Kernel for Gather<'_> {
        #[inline(always)]
        fn run<L: Lanes>(self) {
            let Self(Blender { mix, spare }, layout, layer) = self;
            let all = (Skip::default(), layout.rest_rotations.len());
            mix.gather::<L>(layout, layer, all, Purpose::Whole, spare);
        }
    }
    let layer = LayerPlan::of(sources);
    simd::dispatch(Gather(blender, layout, &layer));
    blender.mix.expect_additions(layout.rest_rotations.len());
}

struct Capture<'a> {
    groups: usize,
    /// What is shown, and the target.
    now: [&'a Mix; 2],
    later: [&'a Mix; 2],
    steps: f32,
    out: &'a mut [Unaligned],
}

impl Kernel for Capture<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Self { groups, now, later, steps, out } = self;
        let ([shown, target], steps) = (now, L::splat(steps));
        let Some((groups, linear)) = out.split_at_mut_checked(groups * INERTIA_ROWS) else {
            return;
        };
        for (group, out) in groups.as_chunks_mut::<INERTIA_ROWS>().0.iter_mut().enumerate() {
            let held = Quats::load(&shown.rotations[group].sum).with_length(L::splat(1.0));
            let (turn, offset) = group_offset(now, group, held, Quats::identity());
            let (_, after) = group_offset(later, group, held, turn);
            let mut velocity = offset;
            for row in 0..OFFSET_ROWS {
                velocity[row] = (after[row] - offset[row]) * steps;
            }
            let coverages = [shown, later[0]].map(|mix| &mix.rotations[group].coverage);
            restrain(&offset, &mut velocity, coverages);
            for row in 0..OFFSET_ROWS {
                (out[row], out[OFFSET_ROWS + row]) =
                    (offset[row].to_row().0, velocity[row].to_row().0);
            }
            for (out, row) in out[2 * OFFSET_ROWS..].iter_mut().zip(held.to_rows()) {
                *out = row.0;
            }
        }
        let rows = |mix: &'_ Mix, row: usize| match row.checked_sub(mix.linear.len()) {
            None => mix.linear[row].0,
            Some(row) => mix.linear_coverage[row].0,
        };
        for (row, out) in (0..2 * shown.linear.len()).zip(linear.as_chunks_mut::<2>().0) {
            let offset = L::load(&rows(shown, row)) - L::load(&rows(target, row));
            let after = L::load(&rows(later[0], row)) - L::load(&rows(later[1], row));
            *out = [offset.to_row().0, ((after - offset) * steps).to_row().0];
        }
    }
}

/// Drops the parts of a turn's velocity that would let transition after transition wind a joint up.
#[inline(always)]
fn restrain<L: Lanes>(
    &[x, y, z, ..]: &[L; OFFSET_ROWS],
    [dx, dy, dz, ..]: &mut [L; OFFSET_ROWS],
    [coverage, later]: [&Row; 2],
) {
    /// The squared length of the parameters of a quarter turn.
    const QUARTER_TURN: f32 = 0.171_573;
    let (zero, one, ten) = (L::splat(0.0), L::splat(1.0), L::splat(10.0));
    // Towards a quarter turn from its target, a joint stops moving further away.
    let size = (x * x + y * y + z * z).max(L::splat(QUARTER_TURN * 1e-4));
    let part = size * L::splat(1.0 / QUARTER_TURN);
    let outward = (x * *dx + y * *dy + z * *dz).max(zero) / size;
    let dropped = outward * (one - (one - part * part).max(zero));
    // A rotation that barely shows may swing about freely, and its velocity means nothing.
    let faint = (one - L::load(&coverage.0) * ten).max(one - L::load(&later.0) * ten);
    let kept = one - faint.max(zero);
    (*dx, *dy, *dz) =
        ((*dx - x * dropped) * kept, (*dy - y * dropped) * kept, (*dz - z * dropped) * kept);
}

/// The turn from the target to what is shown, on the side of `near`, and the group's whole offset.
#[inline(always)]
fn group_offset<L: Lanes>(
    [shown, target]: [&Mix; 2],
    group: usize,
    held: Quats<L>,
    near: Quats<L>,
) -> (Quats<L>, [L; OFFSET_ROWS]) {
    let (one, from, to) = (L::splat(1.0), &shown.rotations[group], &target.rotations[group]);
    let coverage = L::load(&from.coverage.0) - L::load(&to.coverage.0);
    let turn = Quats::load(&from.sum).with_length(one) * filled(to, held, coverage).conjugate();
    // Where the layer shows nothing the product is zero, and there is nothing to turn.
    let turn = Quats { w: turn.w + (one - turn.dot(turn)), ..turn };
    let turn = turn.with_length(one.flip_by(turn.dot(near)));
    // Modified Rodrigues parameters: close to the angle, and without trigonometry.
    let axis = turn.scaled(one / (one + turn.w).max(L::splat(0.25)));
    let added = Quats::<L>::load(&shown.additions[group]) - Quats::load(&target.additions[group]);
    (turn, [axis.x, axis.y, axis.z, coverage, added.x, added.y, added.z, added.w])
}

/// The target's rotations, with those that were on show making up for the coverage that it lacks.
#[inline(always)]
fn filled<L: Lanes>(target: &Rotations, held: Quats<L>, lacking: L) -> Quats<L> {
    // A sum's length is not quite its weight, and after a later offset not at all.
    let sum = Quats::load(&target.sum).with_length(L::load(&target.coverage.0));
    let sum = sum.plus_nearest(held, lacking.max(L::splat(0.0)));
    sum.with_length(L::splat(1.0))
}

struct Decay<'a> {
    mix: &'a mut Mix,
    inertia: SparseRef<'a>,
    /// How much of the offset and of its velocity is left.
    factors: [f32; 2],
    skip: Skip<'a>,
}

impl Kernel for Decay<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Self { mix, mut inertia, factors, skip } = self;
        let (kept, carried) = (L::splat(factors[0]), L::splat(factors[1]));
        let (zero, one) = (L::splat(0.0), L::splat(1.0));
        for group in 0..mix.extent {
            let rows: [_; INERTIA_ROWS] = inertia.take();
            if skip.has(group) {
                continue;
            }
            let mut offset = [zero; OFFSET_ROWS];
            for (row, offset) in offset.iter_mut().enumerate() {
                *offset = L::load(rows[row]) * kept + L::load(rows[OFFSET_ROWS + row]) * carried;
            }
            let [x, y, z, coverage, added @ ..] = offset;
            let half = (one - (x * x + y * y + z * z)) * L::splat(0.5);
            let [.., a, b, c, d] = rows;
            let held = Quats { x: L::load(a), y: L::load(b), z: L::load(c), w: L::load(d) };
            let rotations = &mut mix.rotations[group];
            let turned = Quats { x, y, z, w: half } * filled(rotations, held, coverage);
            let coverage = (L::load(&rotations.coverage.0) + coverage).max(zero);
            *rotations = Rotations { sum: turned.to_rows(), coverage: coverage.to_row() };
            for (row, added) in mix.additions[group].iter_mut().zip(added) {
                *row = (L::load(&row.0) + added).to_row();
            }
        }
        let count = mix.linear.len();
        for row in 0..count + mix.linear_coverage.len() {
            let Some([offset, velocity]) = inertia.take_any() else { continue };
            let left = L::load(offset) * kept + L::load(velocity) * carried;
            match row.checked_sub(count) {
                None => mix.linear.add(row, left),
                Some(row) => {
                    let coverage = &mut mix.linear_coverage[row];
                    *coverage = (L::load(&coverage.0) + left).to_row();
                }
            }
        }
    }
}
