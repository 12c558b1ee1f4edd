//! Two sets of matrices in little memory, and the straight line between them.
//!
//! A crowd of these is read from far caches in every frame, so each number has 16 bits.

use crate::math::{
    Mat3x4, Mat4, Sink, prefetch,
    simd::{self, Kernel, LANES, Lanes, Row},
};

/// What the largest number of its kind becomes.
const FULL: f32 = 32_767.0;
/// What the 1 in a matrix's corner becomes, and its weight: a power of two, so that it stays 1.
const CORNER: f32 = 16_384.0;

#[derive(Debug, Default)]
pub(crate) struct Trail {
    /// For each number of each matrix, the older value in the low half and the newer in the high.
    words: Vec<[[u32; LANES]; 2]>,
    /// The largest number in an axis and in a translation: of the older set, and of the newer.
    largest: [[f32; 2]; 2],
}

impl Trail {
    pub(crate) fn len(&self) -> usize {
        self.words.len()
    }

    pub(crate) fn bytes(&self) -> usize {
        crate::memory::room(&self.words)
    }

    /// Drops the older set, and takes these as the newer.
    pub(crate) fn push(&mut self, matrices: &[Mat4]) {
        self.words.reserve_exact(matrices.len().saturating_sub(self.words.len()));
        self.words.resize(matrices.len(), Default::default());
        simd::dispatch(Push { trail: self, matrices });
    }

    /// Writes the matrices that lie `amount` of the way from the older set to the newer.
    #[inline]
    pub(crate) fn write(&self, amount: f32, as_rows: bool, out: Sink) {
        simd::dispatch(Write { trail: self, amount, as_rows, out });
    }
}

/// A matrix's two rows of lanes, with one value for its axes, one for its translation and one for
/// its corner.
#[inline(always)]
fn by_part<T: Copy + Default>([a, t]: [T; 2], corner: T) -> [[T; LANES]; 2] {
    let none = T::default();
    [[a, a, a, none, a, a, a, none], [a, a, a, none, t, t, t, corner]]
}

struct Push<'a> {
    trail: &'a mut Trail,
    matrices: &'a [Mat4],
}

impl Kernel for Push<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        /// A number that is added to this is rounded, and lies in the sum's lowest bits.
        const ROUNDING: f32 = 12_582_912.0;
        let Self { trail: Trail { words, largest }, matrices } = self;
        let mut most = [L::splat(1e-12); 2];
        for matrix in matrices {
            for (most, half) in most.iter_mut().zip(matrix.0.as_chunks().0) {
                *most = L::load(half).flip_by(L::load(half)).max(*most);
            }
        }
        let (axes, [.., x, y, z, _]) = (most[0].to_row().0, most[1].to_row().0);
        let axes = axes.iter().chain(&most[1].to_row().0[..3]).fold(0.0, |most, it| it.max(most));
        *largest = [largest[1], [axes, x.max(y).max(z)]];
        let factors = by_part(largest[1].map(|largest| FULL / largest), CORNER);
        for (words, matrix) in words.iter_mut().zip(matrices) {
            for ((words, half), factors) in
                words.iter_mut().zip(matrix.0.as_chunks().0).zip(&factors)
            {
                let rounded = (L::load(half) * L::load(factors) + L::splat(ROUNDING)).to_row();
                for (word, number) in words.iter_mut().zip(rounded.0) {
                    *word = *word >> 16 | number.to_bits() << 16;
                }
            }
        }
    }
}

struct Write<'a> {
    trail: &'a Trail,
    amount: f32,
    as_rows: bool,
    out: Sink<'a>,
}

impl Kernel for Write<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        /// The matrices by which fetching runs ahead.
        const AHEAD: usize = 16;
        let Self { trail: Trail { words, largest: [older, newer] }, amount, as_rows, mut out } =
            self;
        words.iter().take(AHEAD).for_each(|words| prefetch(&words[0][0]));
        let units = [0, 1].map(|part| older[part].max(newer[part]));
        let weights = [0, 1].map(|part| {
            let weight = |share: f32| u32::from((share / units[part] * FULL + 0.5) as u16);
            weight(older[part] * (1.0 - amount)) | weight(newer[part] * amount) << 16
        });
        let weights = by_part(weights, (CORNER as u32) << 16);
        let units = by_part(units.map(|unit| unit / (FULL * FULL)), 1.0 / (CORNER * CORNER));
        let units = [L::load(&units[0]), L::load(&units[1])];
        for (index, [first, second]) in words.iter().enumerate() {
            words.get(index + AHEAD).into_iter().for_each(|words| prefetch(&words[0][0]));
            let rows: [Row; 2] = [
                (L::weigh_halves(first, &weights[0]) * units[0]).to_row(),
                (L::weigh_halves(second, &weights[1]) * units[1]).to_row(),
            ];
            if as_rows {
                out.put(index, Mat3x4::from(Mat4(bytemuck::cast(rows))).0);
            } else {
                out.put_rows(index, &rows);
            }
            out.prefetch_past_end(index);
        }
    }
}
