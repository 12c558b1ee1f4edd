//! Four numbers in an SSE2 or NEON register, or elsewhere in an array.
//!
//! Every processor of its architecture has the intrinsics used here, and a register has the layout
//! of `[f32; 4]`. That is the safety argument for all of them.
#![allow(unsafe_code)]

use std::mem::transmute;

pub(super) use native::*;

#[inline(always)]
pub(super) fn load(values: [f32; 4]) -> Quad {
    unsafe { transmute(values) }
}

#[inline(always)]
pub(super) fn store(quad: Quad) -> [f32; 4] {
    unsafe { transmute(quad) }
}

/// A bit for each number that is at least the other's.
#[inline(always)]
pub(super) fn at_least(a: Quad, b: Quad) -> u8 {
    let (a, b) = (store(a), store(b));
    (0..4).fold(0, |bits, lane| bits | u8::from(a[lane] >= b[lane]) << lane)
}

macro_rules! binary {
    ($($name:ident($a:ident, $b:ident) $body:expr;)+) => {$(
        #[inline(always)]
        pub fn $name($a: Quad, $b: Quad) -> Quad {
            $body
        }
    )+};
}

#[cfg(target_arch = "x86_64")]
mod native {
    use std::arch::x86_64::*;

    pub type Quad = __m128;

    binary! {
        add(a, b) unsafe { _mm_add_ps(a, b) };
        sub(a, b) unsafe { _mm_sub_ps(a, b) };
        mul(a, b) unsafe { _mm_mul_ps(a, b) };
        div(a, b) unsafe { _mm_div_ps(a, b) };
        max(a, b) unsafe { _mm_max_ps(a, b) };
        flip_by(a, b) unsafe { _mm_xor_ps(a, _mm_and_ps(b, _mm_set1_ps(-0.0))) };
    }

    #[inline(always)]
    pub fn sqrt(a: Quad) -> Quad {
        unsafe { _mm_sqrt_ps(a) }
    }
}

#[cfg(target_arch = "aarch64")]
mod native {
    use std::arch::aarch64::*;

    pub type Quad = float32x4_t;

    binary! {
        add(a, b) unsafe { vaddq_f32(a, b) };
        sub(a, b) unsafe { vsubq_f32(a, b) };
        mul(a, b) unsafe { vmulq_f32(a, b) };
        div(a, b) unsafe { vdivq_f32(a, b) };
        // NEON's own maximum differs from SSE's on zeros and NaNs.
        max(a, b) unsafe { vbslq_f32(vcgtq_f32(a, b), a, b) };
        flip_by(a, b) unsafe {
            let sign = vandq_u32(vreinterpretq_u32_f32(b), vdupq_n_u32(1 << 31));
            vreinterpretq_f32_u32(veorq_u32(vreinterpretq_u32_f32(a), sign))
        };
    }

    #[inline(always)]
    pub fn sqrt(a: Quad) -> Quad {
        unsafe { vsqrtq_f32(a) }
    }
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
mod native {
    #[derive(Clone, Copy)]
    #[repr(transparent)]
    pub struct Quad([f32; 4]);

    #[inline(always)]
    fn each(a: Quad, b: Quad, operation: impl Fn(f32, f32) -> f32) -> Quad {
        Quad(std::array::from_fn(|lane| operation(a.0[lane], b.0[lane])))
    }

    binary! {
        add(a, b) each(a, b, |a, b| a + b);
        sub(a, b) each(a, b, |a, b| a - b);
        mul(a, b) each(a, b, |a, b| a * b);
        div(a, b) each(a, b, |a, b| a / b);
        max(a, b) each(a, b, |a, b| if a > b { a } else { b });
        flip_by(a, b) each(a, b, |a, b| if b.is_sign_negative() { -a } else { a });
    }

    #[inline(always)]
    pub fn sqrt(a: Quad) -> Quad {
        Quad(a.0.map(f32::sqrt))
    }
}
