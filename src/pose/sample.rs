//! One clip's values at one time.

use super::{
    Source,
    linear::Linear,
    mix::{Rotations, Skip},
    sides::Meeting,
};
use crate::{
    Flicks,
    asset::{
        Interval, JointTracks, Keyed, LINEAR_ROWS, Layout, Pole, Stored, Target, slerp_correction,
    },
    math::{
        QuatRows,
        simd::{self, Kernel, Lanes, Row},
    },
};

/// The blocks that move of some clips, each at one time.
#[derive(Debug, Default)]
pub(super) struct Sampled {
    stretches: Vec<Stretch>,
    /// One clip's after another's. They are all but of unit length.
    pub moving: Vec<[Row; 4]>,
}

/// One block between two frames.
#[derive(Clone, Debug, Default)]
struct Stretch {
    /// Each row's values in the two.
    ends: [[Row; 2]; 3],
    /// How far it is from the first, and what each unit of the chord adds to that and to its length.
    pace: [f32; 3],
    /// `None` if it is skipped.
    pole: Option<Pole>,
}

/// All of a clip's rotations at one time.
#[derive(Clone, Copy)]
pub(super) struct Blocks<'a>([&'a [QuatRows]; 3]);

impl<'a> Blocks<'a> {
    /// It has no branch, since neighbours in a crowd play different clips.
    #[inline(always)]
    pub fn get(&self, block: Stored) -> &'a QuatRows {
        let list = usize::from(!matches!(block, Stored::Rest(_)))
            + usize::from(matches!(block, Stored::Moving(_)));
        let (Stored::Rest(index) | Stored::Still(index) | Stored::Moving(index)) = block;
        &self.0[list][usize::from(index)]
    }
}

impl Sampled {
    /// Samples the rotations of the sources that blend, and adds their linear rows to a sum.
    #[inline(always)]
    pub fn take(&mut self, sources: &[Source], skip: Skip, linear: &mut Linear) {
        simd::dispatch(Take { room: self, sources, skip, linear });
    }

    /// The rotations of the source whose blocks are `next`, which is then the one after.
    #[inline(always)]
    pub fn blocks<'a>(
        &'a self,
        layout: &'a Layout,
        tracks: &'a JointTracks,
        next: &mut usize,
    ) -> Blocks<'a> {
        let (rest, moving) = (&*layout.rest_rotations, &self.moving[*next..]);
        *next += tracks.moving_rotations.len();
        Blocks([bytemuck::cast_slice(rest), &tracks.still_rotations, bytemuck::cast_slice(moving)])
    }

    #[cold]
    fn grow(&mut self, count: usize) {
        self.stretches.resize(count, Default::default());
        self.moving.resize(count, Default::default());
    }
}

struct Take<'a> {
    room: &'a mut Sampled,
    sources: &'a [Source<'a>],
    skip: Skip<'a>,
    linear: &'a mut Linear,
}

impl Kernel for Take<'_> {
    /// The loops are short, so that the processor has several turns of each under way at once.
    #[inline(always)]
    fn run<L: Lanes>(self) {
        let (Self { room, sources, skip, linear }, mut count) = (self, 0);
        for &Source { tracks, time, weight, .. } in sources.iter().filter(|it| it.blends()) {
            let (interval, first) = (tracks.interval(time), count);
            count += tracks.moving_rotations.len();
            if room.stretches.len() < count {
                room.grow(count);
            }
            let t = interval.amount;
            let pace = [t, slerp_correction(t), 0.5 * t * (1.0 - t)];
            for (block, stretch) in tracks.moving_rotations.iter().zip(&mut room.stretches[first..])
            {
                if skip.has(block.group.into()) {
                    stretch.pole = None;
                    continue;
                }
                for (row, ends) in block.rows.iter().zip(&mut stretch.ends) {
                    let (bases, [from, to]) = (L::load(&row.bases), keys::<L>(row, &interval));
                    let factors = bases.factors();
                    *ends = [(bases + from * factors).to_row(), (bases + to * factors).to_row()];
                }
                (stretch.pace, stretch.pole) = (pace, Some(block.pole));
            }
            let weight = L::splat(weight);
            for (index, row) in &tracks.moving_linear {
                if skip.0.is_empty() || !skip.has(*index as usize / LINEAR_ROWS) {
                    let (bases, [from, to]) = (L::load(&row.bases), keys::<L>(row, &interval));
                    let value = bases + (from + (to - from) * L::splat(t)) * bases.factors();
                    linear.add(*index as usize, value * weight);
                }
            }
            for (index, row) in &tracks.still_linear {
                linear.add(*index as usize, L::load(row) * weight);
            }
        }
        for (Stretch { ends, pace, pole }, out) in
            room.stretches[..count].iter().zip(&mut room.moving)
        {
            if let Some(pole) = *pole {
                between(ends, pole, [L::splat(pace[0]), L::splat(pace[1]), L::splat(pace[2])], out);
            }
        }
    }
}

#[inline(always)]
fn keys<L: Lanes>(row: &Keyed, Interval { from, to, .. }: &Interval) -> [L; 2] {
    [L::unpack(row.window(from), &row.fields), L::unpack(row.window(to), &row.fields)]
}

/// The rotations some way from those that one projected point stands for to another's.
#[inline(always)]
fn between<L: Lanes>(
    [x, y, z]: &[[Row; 2]; 3],
    pole: Pole,
    [amount, correction, sag]: [L; 3],
    out: &mut [Row; 4],
) {
    let (ax, ay, az) = (L::load(&x[0].0), L::load(&y[0].0), L::load(&z[0].0));
    let (bx, by, bz) = (L::load(&x[1].0), L::load(&y[1].0), L::load(&z[1].0));
    let (one, two) = (L::splat(1.0), L::splat(2.0));
    // A point's quaternion is the point times this, and then this less one.
    let a = two / ((one + ax * ax) + (ay * ay + az * az));
    let b = two / ((one + bx * bx) + (by * by + bz * bz));
    let (dx, dy, dz) = (bx - ax, by - ay, bz - az);
    let chord = (dx * dx + dy * dy + dz * dz) * a * b;
    // A point on the chord falls short of unit length, and would count for too little.
    let (amount, stretch) = (amount + chord * correction, one + chord * sag);
    let (a, b) = ((a * stretch) * (one - amount), (b * stretch) * amount);
    let parts = [ax * a + bx * b, ay * a + by * b, az * a + bz * b, a + (b - stretch)];
    for (ahead, part) in parts.into_iter().enumerate() {
        out[pole.axis(ahead)] = part.to_row();
    }
}

/// Adds `weight` of the channels that keep their own keys.
#[inline(never)]
pub(super) fn add_loose(
    layout: &Layout,
    (tracks, time): (&JointTracks, Flicks),
    weight: f32,
    (skip, meeting): (Skip, Option<&Meeting>),
    (rotations, linear): (&mut [Rotations], &mut Linear),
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
                linear.row_mut(row).0[lane] += (value - rest[row].0[lane]) * weight;
            }
        }
    }
}
