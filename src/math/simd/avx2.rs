//! Lanes in one AVX2 register.
//!
//! [`Avx2`] is private and reaches other code only through [`Processor::run`], so each intrinsic
//! below runs on a processor that has it. That is the safety argument for all of them.
#![allow(unsafe_code)]

use std::{
    arch::{asm, x86_64::*},
    mem::transmute,
    ops::{Add, Div, Mul, Sub},
};

use super::{Kernel, LANES, Lanes, Row};

/// Proof that the processor has AVX2.
pub(super) struct Processor(());

impl Processor {
    #[inline]
    pub(super) fn detect() -> Option<Self> {
        is_x86_feature_detected!("avx2").then_some(Self(()))
    }

    #[inline]
    pub(super) fn run(self, kernel: impl Kernel) {
        #[target_feature(enable = "avx2")]
        fn run(kernel: impl Kernel) {
            kernel.run::<Avx2>();
        }
        // SAFETY: `self` exists only where AVX2 was detected.
        unsafe { run(kernel) }
    }
}

#[derive(Clone, Copy)]
struct Avx2(__m256);

macro_rules! operators {
    ($($operator:ident $method:ident $intrinsic:ident),+) => {$(
        impl $operator for Avx2 {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        }
    )+};
}
operators!(Add add _mm256_add_ps, Sub sub _mm256_sub_ps, Mul mul _mm256_mul_ps, Div div _mm256_div_ps);

/// For each set of lanes, the byte shuffle that moves the next key to the top of each such lane.
static DEALS: [__m256i; 256] = {
    const CLEAR: u32 = 0x8080_8080;
    let mut deals = [[CLEAR; LANES]; 256];
    let mut index = 0;
    while index < 256 * LANES {
        let (bits, lane) = (index / LANES, index % LANES);
        if bits >> lane & 1 == 1 {
            let byte = 2 * (bits & ((1 << lane) - 1)).count_ones();
            deals[bits][lane] = (byte + 1) << 24 | byte << 16 | CLEAR >> 16;
        }
        index += 1;
    }
    unsafe { transmute(deals) }
};

/// Spelt out, because the compiler prefers a load and a shuffle, which is slower.
#[inline]
#[target_feature(enable = "avx2")]
fn broadcast<const HALF: usize>(rows: &[Row; 2]) -> __m256 {
    const { assert!(HALF < 4) };
    let both;
    unsafe {
        asm!(
            "vbroadcastf128 {}, [{} + 16 * {}]", out(ymm_reg) both, in(reg) rows, const HALF,
            options(pure, readonly, nostack, preserves_flags),
        );
    }
    both
}

impl Lanes for Avx2 {
    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self::load(&[value; LANES])
    }

    #[inline(always)]
    fn load(values: &[f32; LANES]) -> Self {
        Self(unsafe { transmute::<[f32; LANES], __m256>(*values) })
    }

    #[inline(always)]
    fn to_row(self) -> Row {
        unsafe { transmute(self.0) }
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(unsafe { _mm256_sqrt_ps(self.0) })
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(unsafe { _mm256_max_ps(self.0, other.0) })
    }

    #[inline(always)]
    fn flip_by(self, other: Self) -> Self {
        Self(unsafe { _mm256_xor_ps(self.0, _mm256_and_ps(other.0, Self::splat(-0.0).0)) })
    }

    #[inline(always)]
    fn all_at_least(self, other: Self) -> bool {
        unsafe { _mm256_movemask_ps(_mm256_cmp_ps::<_CMP_GE_OQ>(self.0, other.0)) == 0xff }
    }

    #[inline(always)]
    fn unpack(keys: &[i16; LANES], lanes: u8) -> Self {
        unsafe {
            let keys = _mm256_broadcastsi128_si256(transmute::<[i16; LANES], __m128i>(*keys));
            Self(_mm256_cvtepi32_ps(_mm256_shuffle_epi8(keys, DEALS[usize::from(lanes)])))
        }
    }

    #[inline(always)]
    fn zip_halves(self, other: Self) -> [Self; 2] {
        unsafe {
            let low = _mm256_permute2f128_ps::<0x20>(self.0, other.0);
            [Self(low), Self(_mm256_permute2f128_ps::<0x31>(self.0, other.0))]
        }
    }

    #[inline(always)]
    fn repeat_half<const HALF: usize>(rows: &[Row; 2]) -> Self {
        Self(unsafe { broadcast::<HALF>(rows) })
    }

    #[inline(always)]
    fn spread<const ELEMENT: usize>(self) -> Self {
        let element: __m256i = unsafe { transmute([ELEMENT as u32; LANES]) };
        Self(unsafe { _mm256_permutevar_ps(self.0, element) })
    }

    #[inline(always)]
    fn high_half(self) -> Self {
        Self(unsafe { _mm256_blend_ps::<0x0f>(self.0, Self::splat(0.0).0) })
    }
}
