//! Lanes as two halves, for every processor.

use std::ops::{Add, Div, Mul, Sub};

use super::{
    Factor, Field, Kernel, LANES, Lanes, Row, Window,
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
    fn short_of(self, other: Self) -> u8 {
        !(quad::at_least(self.0, other.0) | quad::at_least(self.1, other.1) << 4)
    }

    #[inline(always)]
    fn unpack(window: &Window, fields: &[Field; LANES]) -> Self {
        let mut keys = [0.0; LANES];
        for (key, field) in keys.iter_mut().zip(fields) {
            *key = field.read(window);
        }
        Self::load(&keys)
    }

    #[inline(always)]
    fn factors(self) -> Self {
        Self::load(&self.to_row().0.map(|number| Factor::within(number).get()))
    }

    #[inline(always)]
    fn weigh_halves(words: &[u32; LANES], weights: &[u32; LANES]) -> Self {
        let mut sums = [0.0; LANES];
        for (sum, (&word, &weights)) in sums.iter_mut().zip(words.iter().zip(weights)) {
            let half =
                |shift| i32::from((word >> shift) as i16) * i32::from((weights >> shift) as i16);
            *sum = half(0).wrapping_add(half(16)) as f32;
        }
        Self::load(&sums)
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
