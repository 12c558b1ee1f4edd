//! Taking a pose to model space.
//!
//! A matrix is two rows: its x and y axes, then its z axis and its translation.

use super::Pose;
use crate::{
    asset::{LINEAR_ROWS, Link, Rig},
    math::{
        Mat4, Quats,
        simd::{self, Kernel, LANES, Lanes, Row},
    },
};

/// A column-major matrix on a cache line of its own.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
struct Aligned([Row; 2]);

/// Every joint's model-space matrix.
#[derive(Debug, Default)]
pub(crate) struct Matrices {
    /// The local matrices, four joints at a time: the x, y and z components of each row.
    locals: Vec<[Row; 6]>,
    /// One for each joint, and then the identity that roots hang from.
    models: Vec<Aligned>,
}

impl Matrices {
    #[inline]
    pub(crate) fn compute(&mut self, rig: &Rig, pose: &Pose) {
        let joints = rig.links.len();
        self.locals.resize(2 * pose.rotations.len(), [Row::ZERO; 6]);
        self.models.resize(joints + 1, Aligned::default());
        let identity = Mat4::IDENTITY.0;
        let halves = identity.as_chunks::<LANES>().0;
        self.models[joints] = Aligned([Row(halves[0]), Row(halves[1])]);
        simd::dispatch(Compute { matrices: self, rig, pose });
    }

    #[inline(always)]
    pub(crate) fn get(&self, joint: usize) -> Mat4 {
        let [first, second] = &self.models[joint].0;
        let mut matrix = Mat4([0.0; 16]);
        matrix.0[..LANES].copy_from_slice(&first.0);
        matrix.0[LANES..].copy_from_slice(&second.0);
        matrix
    }
}

struct Compute<'a> {
    matrices: &'a mut Matrices,
    rig: &'a Rig,
    pose: &'a Pose,
}

impl Kernel for Compute<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Self { matrices: Matrices { locals, models }, rig, pose } = self;
        let (locals, models) = (&mut locals[..], &mut models[..]);
        let linear = pose.linear.as_chunks().0.iter().zip(&rig.rest_linear);
        let groups = locals.as_chunks_mut().0.iter_mut().zip(&pose.rotations).zip(linear);
        for ((out, rotations), (moved, rest)) in groups {
            local_matrices::<L>(rotations, moved, rest, out);
        }
        for &Link { joint, parent } in &rig.links {
            let joint = usize::from(joint);
            let (local, lane) = (&locals[joint / 4], joint % 4);
            let [axes, ends] = &models[usize::from(parent)].0;
            let (x, y) = (L::repeat_half(axes, 0), L::repeat_half(axes, 1));
            let (z, origin) = (L::repeat_half(ends, 0), L::load(&ends.0).high_half());
            let first = (x * L::spread(&local[0], lane) + y * L::spread(&local[1], lane))
                + z * L::spread(&local[2], lane);
            let second = (x * L::spread(&local[3], lane) + y * L::spread(&local[4], lane))
                + (z * L::spread(&local[5], lane) + origin);
            models[joint] = Aligned([first.to_row(), second.to_row()]);
        }
    }
}

#[inline(always)]
fn local_matrices<L: Lanes>(
    rotations: &[Row; 4],
    moved: &[Row; LINEAR_ROWS],
    rest: &[Row; LINEAR_ROWS],
    [low, high]: &mut [[Row; 6]; 2],
) {
    let mut linear = [L::splat(0.0); LINEAR_ROWS];
    for row in 0..LINEAR_ROWS {
        linear[row] = L::load(&rest[row].0) + L::load(&moved[row].0);
    }
    let [tx, ty, tz, sx, sy, sz] = linear;
    let (Quats { x, y, z, w }, one) = (Quats::<L>::load(rotations), L::splat(1.0));
    let (x2, y2, z2) = (x + x, y + y, z + z);
    let (xx, yy, zz) = (x * x2, y * y2, z * z2);
    let (xy, xz, yz) = (x * y2, x * z2, y * z2);
    let (wx, wy, wz) = (w * x2, w * y2, w * z2);
    let pairs = [
        ((one - (yy + zz)) * sx).zip_halves((xy - wz) * sy),
        ((xy + wz) * sx).zip_halves((one - (xx + zz)) * sy),
        ((xz - wy) * sx).zip_halves((yz + wx) * sy),
        ((xz + wy) * sz).zip_halves(tx),
        ((yz - wx) * sz).zip_halves(ty),
        ((one - (xx + yy)) * sz).zip_halves(tz),
    ];
    for row in 0..6 {
        (low[row], high[row]) = (pairs[row][0].to_row(), pairs[row][1].to_row());
    }
}
