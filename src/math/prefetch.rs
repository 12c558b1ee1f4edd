//! Telling the processor what will be read soon.

/// Starts bringing all of `value` into the cache, where stable Rust has a way to.
#[inline(always)]
#[allow(unsafe_code)]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    for line in 0..size_of::<T>().div_ceil(64) + usize::from(size_of::<T>() > align_of::<T>()) {
        let offset = (line * 64).min(size_of::<T>().saturating_sub(1));
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: SSE is part of x86-64, and a prefetch reads nothing that a program can see.
        unsafe {
            _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast::<i8>().wrapping_add(offset))
        };
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}
