//! The processor's floating-point mode, which a host may have changed.
#![allow(unsafe_code)]

use std::marker::PhantomData;

/// Holds this thread in the standard mode until it is dropped: round to nearest, denormal numbers
/// kept, no traps. Game engines often flush denormals to zero, which would change results.
#[must_use]
pub(crate) struct FloatMode {
    /// The host's mode, where it differs.
    host: Option<register::Bits>,
    same_thread: PhantomData<*const ()>,
}

impl FloatMode {
    #[inline]
    pub(crate) fn standard() -> Self {
        let host = Some(register::read()).filter(|&bits| register::standard(bits) != bits);
        if let Some(bits) = host {
            register::write(register::standard(bits));
        }
        Self { host, same_thread: PhantomData }
    }
}

impl Drop for FloatMode {
    #[inline]
    fn drop(&mut self) {
        if let Some(bits) = self.host {
            register::write(bits);
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod register {
    use std::arch::asm;

    pub type Bits = u32;

    /// Keeps the status flags of MXCSR, masks every exception and clears the rest.
    pub fn standard(bits: Bits) -> Bits {
        bits & 0x3f | 0x1f80
    }

    #[inline]
    pub fn read() -> Bits {
        let mut bits = 0;
        // SAFETY: stores four bytes in `bits`.
        unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut bits, options(nostack, preserves_flags)) };
        bits
    }

    #[inline]
    pub fn write(bits: Bits) {
        // SAFETY: sets the mode that Rust assumes, or the one in which the host called.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const bits, options(nostack)) };
    }
}

#[cfg(target_arch = "aarch64")]
mod register {
    use std::arch::asm;

    pub type Bits = u64;

    /// Clears FPCR's flushing, rounding, default-NaN and trap bits.
    pub fn standard(bits: Bits) -> Bits {
        bits & !0x03c0_9f07
    }

    #[inline]
    pub fn read() -> Bits {
        let bits;
        // SAFETY: only reads a register that every program may read.
        unsafe { asm!("mrs {}, fpcr", out(reg) bits, options(nostack, preserves_flags)) };
        bits
    }

    #[inline]
    pub fn write(bits: Bits) {
        // SAFETY: sets the mode that Rust assumes, or the one in which the host called.
        unsafe { asm!("msr fpcr, {}", in(reg) bits, options(nostack)) };
    }
}

/// WebAssembly has one mode only, and other processors are left as they are.
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
mod register {
    pub type Bits = u32;

    pub fn standard(bits: Bits) -> Bits {
        bits
    }

    pub fn read() -> Bits {
        0
    }

    pub fn write(_: Bits) {}
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use std::hint::black_box;

    use super::*;

    #[test]
    fn denormals_survive_a_host_that_flushes_them_and_its_mode_returns() {
        let denormal = || black_box(black_box(f32::MIN_POSITIVE) / black_box(4.0)).to_bits();
        let original = register::read();
        register::write(original | 0x8040);
        let guard = FloatMode::standard();
        let guarded = denormal();
        drop(guard);
        let flushed = denormal();
        register::write(original);
        assert_eq!((guarded, flushed), (0x0020_0000, 0));
    }
}
