//! A caller's memory for numbers, which is written and never read.
#![allow(unsafe_code)]

use std::{marker::PhantomData, mem::MaybeUninit};

use super::{Mat3x4, Mat4, Transform, simd::Row};

/// A record that is nothing but `f32`s.
///
/// # Safety
///
/// Any `f32`s that fill its size are a value of it.
pub(crate) unsafe trait Numbers {}
unsafe impl Numbers for f32 {}
unsafe impl Numbers for Mat4 {}
unsafe impl Numbers for Mat3x4 {}
unsafe impl Numbers for Transform {}

/// Room for `f32`s that may be uninitialised, unaligned, or mapped from a GPU.
#[doc(hidden)]
pub struct Sink<'a> {
    start: *mut f32,
    len: usize,
    borrow: PhantomData<&'a mut [f32]>,
}

impl<'a> Sink<'a> {
    pub(crate) fn new<T: Numbers>(records: &'a mut [T]) -> Self {
        Self {
            len: size_of_val(records) / 4,
            start: records.as_mut_ptr().cast(),
            borrow: PhantomData,
        }
    }

    #[doc(hidden)]
    pub fn from_bytes(bytes: &'a mut [MaybeUninit<u8>]) -> Self {
        Self { len: bytes.len() / 4, start: bytes.as_mut_ptr().cast(), borrow: PhantomData }
    }

    /// Splits off the first `len` numbers, or as many as there are.
    #[inline]
    pub(crate) fn take(&mut self, len: usize) -> Self {
        let taken = Self { start: self.start, len: len.min(self.len), borrow: PhantomData };
        (self.start, self.len) = (self.start.wrapping_add(taken.len), self.len - taken.len);
        taken
    }

    /// Writes record `index` of `N` numbers, if there is room for it.
    #[inline(always)]
    pub(crate) fn put<const N: usize>(&mut self, index: usize, record: [f32; N]) {
        if index < self.len / N {
            // SAFETY: the record lies within the borrowed memory.
            unsafe { self.start.cast::<[f32; N]>().add(index).write_unaligned(record) };
        }
    }

    /// As [`Sink::put`], straight from two registers.
    #[inline(always)]
    pub(crate) fn put_rows(&mut self, index: usize, rows: &[Row; 2]) {
        if index < self.len / 16 {
            // SAFETY: the record lies within the borrowed memory.
            unsafe { self.start.cast::<[Row; 2]>().add(index).write_unaligned(*rows) };
        }
    }

    /// Starts to bring a cache line that lies past the end into the cache. In a crowd that is where
    /// the next character goes, and its writes then do not wait for memory.
    #[inline(always)]
    pub(crate) fn prefetch_past_end(&self, line: usize) {
        let _address = self.start.wrapping_add(self.len + 16 * line);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a hint, which cannot fault.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T1>(_address.cast());
        }
    }
}
