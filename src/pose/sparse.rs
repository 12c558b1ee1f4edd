//! Rows of numbers without those that are all zero, which in an inertial offset most are.

use crate::math::simd::LANES;

pub(super) type Unaligned = [f32; LANES];

const ZERO: &Unaligned = &[0.0; LANES];

#[derive(Debug, Default)]
pub(crate) struct Sparse {
    /// For each row, whether it is among `rows`.
    is_held: Vec<bool>,
    rows: Vec<Unaligned>,
}

impl Sparse {
    /// Becomes a copy of some rows, and allocates only to grow.
    pub(super) fn keep(&mut self, rows: &[Unaligned]) {
        let is_held = |row: &Unaligned| row.iter().fold(0, |all, it| all | it.to_bits()) != 0;
        self.is_held.clear();
        self.is_held.extend(rows.iter().map(is_held));
        self.rows.clear();
        self.rows.reserve_exact(self.is_held.iter().filter(|&&it| it).count());
        self.rows.extend(rows.iter().zip(&self.is_held).filter(|it| *it.1).map(|it| it.0));
    }

    pub(crate) fn get(&self) -> SparseRef<'_> {
        SparseRef { is_held: &self.is_held, rows: &self.rows }
    }
}

/// The rows of a [`Sparse`] or of a plain list, which are taken from the front.
#[derive(Clone, Copy)]
pub(crate) struct SparseRef<'a> {
    /// Past its end, every row is held.
    is_held: &'a [bool],
    rows: &'a [Unaligned],
}

impl<'a> SparseRef<'a> {
    pub(crate) fn whole(numbers: &'a [f32]) -> Self {
        Self { is_held: &[], rows: numbers.as_chunks().0 }
    }

    /// All its numbers, zeros too.
    pub(crate) fn to_vec(mut self) -> Vec<f32> {
        let count = self.is_held.len().max(self.rows.len());
        (0..count).flat_map(|_| *self.take_one().unwrap_or(ZERO)).collect()
    }

    #[inline(always)]
    fn take_one(&mut self) -> Option<&'a Unaligned> {
        self.is_held.split_off_first().is_none_or(|&it| it).then(|| self.rows.split_off_first())?
    }

    #[inline(always)]
    pub(super) fn take<const N: usize>(&mut self) -> [&'a Unaligned; N] {
        std::array::from_fn(|_| self.take_one().unwrap_or(ZERO))
    }

    /// The next two rows, unless neither is held.
    #[inline(always)]
    pub(super) fn take_any(&mut self) -> Option<[&'a Unaligned; 2]> {
        let rows = [self.take_one(), self.take_one()];
        rows.iter().any(Option::is_some).then(|| rows.map(|row| row.unwrap_or(ZERO)))
    }
}
