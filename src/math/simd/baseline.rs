//! Lanes as two halves, for every processor.

use std::ops::{Add, Div, Mul, Sub};

use super::{
    Kernel, LANES, Lanes, Row,
    quad::{self, Quad},
};

#[inline(never)]
pub(super) fn run(kernel: impl Kernel) {
    kernel.run::<Halves>();
}

/// The product of two column-major affine matrices.
#[inline(always)]
pub(crate) fn affine_product(a: &[f32; 16], b: &[f32; 16]) -> [f32; 16] {
    let (a, mut product) = (a.as_chunks().0, [0.0; 16]);
    for (index, column) in product.as_chunks_mut().0.iter_mut().enumerate() {
        let term = |row: usize| quad::mul(quad::load(a[row]), quad::load([b[4 * index + row]; 4]));
        let sum = quad::add(quad::add(term(0), term(1)), term(2));
        *column = quad::store(if index == 3 { quad::add(sum, quad::load(a[3])) } else { sum });
    }
    product
}

#[derive(Clone, Copy)]
struct Halves(Quad, Quad);

macro_rules! by_half {
    ($method:ident) => {
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(quad::$method(self.0, other.0), quad::$method(self.1, other.1))
        }
    };
    ($($operator:ident $method:ident),+) => {$(
        impl $operator for Halves {
            type Output = Self;
            by_half!($method);
        }
    )+};
}
by_half!(Add add, Sub sub, Mul mul, Div div);

/// For each set of lanes, how many of them come before each lane.
static RANKS: [[u8; LANES]; 256] = {
    let mut ranks = [[0; LANES]; 256];
    let mut index = 0;
    while index < 256 * LANES {
        let (bits, lane) = (index / LANES, index % LANES);
        ranks[bits][lane] = (bits & ((1 << lane) - 1)).count_ones() as u8;
        index += 1;
    }
    ranks
};

impl Lanes for Halves {
    by_half!(max);
    by_half!(flip_by);

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self::load(&[value; LANES])
    }

    #[inline(always)]
    fn load(&[a, b, c, d, e, f, g, h]: &[f32; LANES]) -> Self {
        Self(quad::load([a, b, c, d]), quad::load([e, f, g, h]))
    }

    #[inline(always)]
    fn to_row(self) -> Row {
        let ([a, b, c, d], [e, f, g, h]) = (quad::store(self.0), quad::store(self.1));
        Row([a, b, c, d, e, f, g, h])
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(quad::sqrt(self.0), quad::sqrt(self.1))
    }

    #[inline(always)]
    fn all_at_least(self, other: Self) -> bool {
        self.to_row().0.iter().zip(other.to_row().0).fold(true, |all, (&a, b)| all & (a >= b))
    }

    #[inline(always)]
    fn unpack(keys: &[i16; LANES], lanes: u8) -> Self {
        let dealt = RANKS[usize::from(lanes)].map(|rank| keys[usize::from(rank) % LANES]);
        let wanted = Self::load(&Row::ones(lanes).0) * Self::splat(65_536.0);
        // Adding zero turns the -0 of a cleared negative key into the 0 that AVX2 gives.
        Self::load(&dealt.map(f32::from)) * wanted + Self::splat(0.0)
    }

    #[inline(always)]
    fn zip_halves(self, other: Self) -> [Self; 2] {
        [Self(self.0, other.0), Self(self.1, other.1)]
    }

    #[inline(always)]
    fn repeat_half<const HALF: usize>(rows: &[Row; 2]) -> Self {
        let half = quad::load(rows[HALF / 2].0.as_chunks().0[HALF % 2]);
        Self(half, half)
    }

    #[inline(always)]
    fn spread<const ELEMENT: usize>(self) -> Self {
        let (low, high) = (quad::store(self.0)[ELEMENT], quad::store(self.1)[ELEMENT]);
        Self(quad::load([low; 4]), quad::load([high; 4]))
    }

    #[inline(always)]
    fn high_half(self) -> Self {
        Self(quad::load([0.0; 4]), self.1)
    }
}
