//! Taking a pose to model space.
//!
//! A matrix is two rows: its x and y axes, then its z axis and its translation.

use super::Pose;
use crate::{
    asset::{LINEAR_ROWS, Layout, Link},
    math::{
        Axes, Mat3x4, Mat4, Sink,
        simd::{self, Kernel, LANES, Lanes, Row},
    },
};

/// A column-major matrix on a cache line of its own.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Aligned([Row; 2]);

impl Aligned {
    const IDENTITY: Self = Self([
        Row([1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0]),
        Row([0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0]),
    ]);

    /// This matrix after another, each of whose elements fills half of a register.
    #[inline(always)]
    fn times<L: Lanes>(&self, [ax, ay, az, bx, by, bz]: [L; 6]) -> Self {
        let rows = &self.0;
        let (x, y, z) =
            (L::repeat_half::<0>(rows), L::repeat_half::<1>(rows), L::repeat_half::<2>(rows));
        let first = (x * ax + y * ay) + z * az;
        let second = (x * bx + y * by) + (z * bz + L::load(&rows[1].0).high_half());
        Self([first.to_row(), second.to_row()])
    }

    #[inline(always)]
    fn write(&self, out: &mut Sink, index: usize) {
        out.put_rows(index, &self.0);
    }

    #[inline(always)]
    fn to_matrix(self) -> Mat4 {
        Mat4(std::array::from_fn(|index| self.0[index / LANES].0[index % LANES]))
    }
}

/// Every joint's model-space matrix.
#[derive(Debug, Default)]
pub(crate) struct Matrices {
    /// The identity that roots hang from, and then a matrix for each slot.
    models: Vec<Aligned>,
}

impl Matrices {
    /// Works out the matrices, and writes those that fit to `out` in the skeleton's order.
    #[inline]
    pub(crate) fn compute(&mut self, layout: &Layout, pose: &Pose, axes: Option<&Axes>, out: Sink) {
        self.models.resize(1 + layout.links.len() * LANES, Aligned::IDENTITY);
        let models = &mut self.models;
        match axes {
            None => simd::dispatch(Compute { models, layout, pose, axes: (), out }),
            Some(&axes) => simd::dispatch(Compute { models, layout, pose, axes, out }),
        }
    }

    /// Writes the matrix of each joint listed, times any inverse bind matrix. `None` is the identity.
    pub(crate) fn write<'a>(
        &self,
        layout: &Layout,
        joints: impl Iterator<Item = Option<(usize, Option<&'a Mat4>)>>,
        as_rows: bool,
        out: Sink,
    ) {
        simd::dispatch(Write { models: &self.models, layout, joints, as_rows, out });
    }
}

/// The axes that matrices are wanted in. It is a type, so that Kineo's own, `()`, cost nothing.
trait Wanted: Copy {
    /// The pose's axis that gives one of these.
    #[inline(always)]
    fn source(self, axis: usize) -> usize {
        axis
    }

    /// That part of a translation, or else of a rotation's axis, as it is along this one.
    #[inline(always)]
    fn along<L: Lanes>(self, _axis: usize, part: L, _is_translation: bool) -> L {
        part
    }
}

impl Wanted for () {}

impl Wanted for Axes {
    #[inline(always)]
    fn source(self, axis: usize) -> usize {
        Axes::source(&self, axis)
    }

    #[inline(always)]
    fn along<L: Lanes>(self, axis: usize, part: L, is_translation: bool) -> L {
        part * L::splat(self.signs[axis] * if is_translation { self.unit } else { self.hand })
    }
}

struct Compute<'a, A> {
    models: &'a mut [Aligned],
    layout: &'a Layout,
    pose: &'a Pose,
    axes: A,
    out: Sink<'a>,
}

impl<A: Wanted> Kernel for Compute<'_, A> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Self { models, layout, pose, axes, mut out } = self;
        let linear = pose.linear.as_chunks().0.iter().zip(&layout.rest_linear);
        let groups = layout.links.iter().zip(&pose.rotations).zip(linear);
        for (group, ((links, rotations), (moved, rest))) in groups.enumerate() {
            let [low, high] = local_matrices::<L>(rotations, moved, rest, axes);
            let first = 1 + group * LANES;
            assert!(first < models.len() && LANES <= models.len() - first);
            macro_rules! concatenate {
                ($($half:ident $lane:literal $element:literal),+) => {$(
                    let Link { joint, parent } = links[$lane];
                    let model = models[usize::from(parent)].times(spread::<L, $element>(&$half));
                    models[first + $lane] = model;
                    model.write(&mut out, usize::from(joint));
                    out.prefetch_past_end(group * LANES + $lane);
                )+};
            }
            concatenate!(low 0 0, low 1 1, low 2 2, low 3 3);
            if links[4].joint != Link::UNUSED {
                concatenate!(high 4 0, high 5 1, high 6 2, high 7 3);
            }
        }
    }
}

#[inline(always)]
fn spread<L: Lanes, const ELEMENT: usize>([a, b, c, d, e, f]: &[L; 6]) -> [L; 6] {
    [
        a.spread::<ELEMENT>(),
        b.spread::<ELEMENT>(),
        c.spread::<ELEMENT>(),
        d.spread::<ELEMENT>(),
        e.spread::<ELEMENT>(),
        f.spread::<ELEMENT>(),
    ]
}

/// A group's matrices, four joints at a time: the x, y and z components of each of the two rows.
#[inline(always)]
fn local_matrices<L: Lanes>(
    rotations: &[Row; 4],
    moved: &[Row; LINEAR_ROWS],
    rest: &[Row; LINEAR_ROWS],
    axes: impl Wanted,
) -> [[L; 6]; 2] {
    let mut linear = [L::splat(0.0); LINEAR_ROWS];
    let mut turn = [L::splat(0.0); 3];
    for axis in 0..3 {
        let (row, scale) = (axes.source(axis), 3 + axes.source(axis));
        linear[axis] = axes.along(axis, L::load(&rest[row].0) + L::load(&moved[row].0), true);
        linear[3 + axis] = L::load(&rest[scale].0) + L::load(&moved[scale].0);
        turn[axis] = axes.along(axis, L::load(&rotations[row].0), false);
    }
    let ([tx, ty, tz, sx, sy, sz], [x, y, z]) = (linear, turn);
    let (w, one) = (L::load(&rotations[3].0), L::splat(1.0));
    let (x2, y2, z2) = (x + x, y + y, z + z);
    let (xx, yy, zz) = (x * x2, y * y2, z * z2);
    let (xy, xz, yz) = (x * y2, x * z2, y * z2);
    let (wx, wy, wz) = (w * x2, w * y2, w * z2);
    let a = ((one - (yy + zz)) * sx).zip_halves((xy - wz) * sy);
    let b = ((xy + wz) * sx).zip_halves((one - (xx + zz)) * sy);
    let c = ((xz - wy) * sx).zip_halves((yz + wx) * sy);
    let d = ((xz + wy) * sz).zip_halves(tx);
    let e = ((yz - wx) * sz).zip_halves(ty);
    let f = ((one - (xx + yy)) * sz).zip_halves(tz);
    [[a[0], b[0], c[0], d[0], e[0], f[0]], [a[1], b[1], c[1], d[1], e[1], f[1]]]
}

struct Write<'a, I> {
    models: &'a [Aligned],
    layout: &'a Layout,
    joints: I,
    as_rows: bool,
    out: Sink<'a>,
}

impl<'b, I: Iterator<Item = Option<(usize, Option<&'b Mat4>)>>> Kernel for Write<'_, I> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Self { models, layout, joints, as_rows, mut out } = self;
        for (index, joint) in joints.enumerate() {
            let mut matrix =
                models[joint.map_or(0, |(joint, _)| 1 + usize::from(layout.slots[joint]))];
            if let Some((_, Some(bind))) = joint {
                let halves = bind.0.as_chunks().0;
                let (a, b) = (L::load(&halves[0]), L::load(&halves[1]));
                let (ax, ay, az) = (a.spread::<0>(), a.spread::<1>(), a.spread::<2>());
                matrix =
                    matrix.times([ax, ay, az, b.spread::<0>(), b.spread::<1>(), b.spread::<2>()]);
            }
            if as_rows {
                out.put(index, Mat3x4::from(matrix.to_matrix()).0);
            } else {
                matrix.write(&mut out, index);
            }
            out.prefetch_past_end(index);
        }
    }
}
