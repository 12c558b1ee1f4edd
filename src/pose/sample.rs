//! Adding one clip's values at one time to a weighted sum.

use super::{
    mix::{Rotations, Skip},
    sides::Meeting,
};
use crate::{
    Flicks,
    asset::{Interval, JointTracks, LINEAR_ROWS, Layout, Moving, Target, slerp_correction},
    math::{
        Quats,
        simd::{LANES, Lanes, Row},
    },
};

/// Where a clip's rotations go, a group at a time.
pub(super) trait Sum {
    /// Adds `weight` of rotations that reach unit length when multiplied by `stretch`. Only those in
    /// `lanes` are animated; the others are at rest.
    fn add<L: Lanes>(&mut self, group: usize, value: Quats<L>, weight: L, stretch: L, lanes: u8);
}

/// Adds `weight` of a clip's blocks to the sums of rotations and of linear rows.
#[inline(always)]
pub(super) fn add_blocks<L: Lanes>(
    (tracks, time): (&JointTracks, Flicks),
    weight: f32,
    skip: Skip,
    rotations: &mut (impl Sum + ?Sized),
    linear: &mut [Row],
) {
    add_moving::<L>((tracks, time), weight, skip, rotations, linear);
    let weights = L::splat(weight);
    for block in &tracks.rotations.still {
        let group = block.index as usize;
        if !skip.has(group) {
            let value = Quats::load_unaligned(&block.values);
            rotations.add(group, value, weights, L::splat(1.0), tracks.rotations.animated[group]);
        }
    }
    for block in &tracks.linear.still {
        let row = &mut linear[block.index as usize];
        *row = (L::load(&row.0) + L::load(&block.values[0]) * weights).to_row();
    }
}

/// As [`add_blocks`], for those that move.
#[inline(always)]
pub(super) fn add_moving<L: Lanes>(
    (tracks, time): (&JointTracks, Flicks),
    weight: f32,
    skip: Skip,
    rotations: &mut (impl Sum + ?Sized),
    linear: &mut [Row],
) {
    let Interval { from, to, amount } = tracks.interval(time);
    let (weights, t) = (L::splat(weight), L::splat(amount));
    let correction = L::splat(slerp_correction(amount));
    let sag = L::splat(0.5 * amount * (1.0 - amount));
    let animated = &tracks.rotations.animated;

    for block in &tracks.rotations.moving {
        let group = block.centres.index as usize;
        if skip.has(group) {
            continue;
        }
        let start = rotation_keys::<L>(block, from);
        let steps = L::load(&block.steps);
        let change = (rotation_keys(block, to) - start).scaled(steps);
        let chord = change.dot(change);
        let start = Quats::load_unaligned(&block.centres.values) + start.scaled(steps);
        let value = start + change.scaled(t + chord * correction);
        // A point on the chord falls short of unit length, and would count for too little.
        rotations.add(group, value, weights, L::splat(1.0) + chord * sag, animated[group]);
    }
    for block in &tracks.linear.moving {
        let (row, offset) = (block.centres.index as usize, block.offset as usize);
        if !skip.has(row / LINEAR_ROWS) {
            let start = L::unpack(window(from, offset), block.lanes);
            let key = start + (L::unpack(window(to, offset), block.lanes) - start) * t;
            let value = L::load(&block.centres.values[0]) + key * L::load(&block.steps);
            linear[row] = (L::load(&linear[row].0) + value * weights).to_row();
        }
    }
}

#[inline(always)]
fn rotation_keys<L: Lanes>(block: &Moving<4>, frame: &[i16]) -> Quats<L> {
    let keys: &[i16; 4 * LANES] = window(frame, block.offset as usize);
    let count = usize::from(block.count).min(LANES);
    Quats {
        x: L::unpack(window(keys, 0), block.lanes),
        y: L::unpack(window(keys, count), block.lanes),
        z: L::unpack(window(keys, 2 * count), block.lanes),
        w: L::unpack(window(keys, 3 * count), block.lanes),
    }
}

#[inline(always)]
fn window<const N: usize>(keys: &[i16], offset: usize) -> &[i16; N] {
    &keys[offset..offset + N].as_chunks().0[0]
}

/// Adds `weight` of the channels that keep their own keys.
#[inline(never)]
pub(super) fn add_loose(
    layout: &Layout,
    (tracks, time): (&JointTracks, Flicks),
    weight: f32,
    (skip, meeting): (Skip, Option<&Meeting>),
    (rotations, linear): (&mut [Rotations], &mut [Row]),
) {
    for channel in &tracks.loose {
        let (index, lane) = layout.place(channel.target);
        if let Target::Rotation(joint) = channel.target {
            if !skip.has(index) {
                let value = channel.sample(time).into();
                rotations[index].add_to_lane((joint, lane), (value, weight), meeting);
            }
        } else if !skip.has(index / LINEAR_ROWS) {
            let rest = layout.rest_linear.as_flattened();
            for (row, value) in (index..index + channel.target.width()).zip(channel.sample(time)) {
                linear[row].0[lane] += (value - rest[row].0[lane]) * weight;
            }
        }
    }
}
