//! Whether two cones of quaternions come within a right angle of each other, eight at a time.

use super::LANES;

/// For each lane, in 127ths: the signed parts of a quaternion that a joint's keep near, and the sine of
/// the furthest angle from it.
pub(crate) type Cones = [[u8; LANES]; 5];

/// The lanes in which one cone may hold a quaternion that is at a right angle to one of the other's.
/// The sine of the sum of two angles is at most the sum of their sines.
#[cfg(any(test, not(target_arch = "x86_64")))]
#[inline(always)]
fn by_lane(ours: &Cones, theirs: &Cones) -> u8 {
    (0..LANES).fold(0, |lanes, lane| {
        let part = |cones: &Cones, row: usize| i16::from(cones[row][lane].cast_signed());
        let dot =
            (0..4).fold(0, |dot, row| (part(ours, row) * part(theirs, row)).wrapping_add(dot));
        let sines = (i16::from(ours[4][lane]) + i16::from(theirs[4][lane])).min(255);
        lanes | u8::from(dot.max(dot.wrapping_neg()) < 127 * sines) << lane
    })
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
pub(crate) fn may_be_square(ours: &Cones, theirs: &Cones) -> u8 {
    by_lane(ours, theirs)
}

/// As `by_lane`, which the compiler leaves scalar.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
#[allow(unsafe_code)]
pub(crate) fn may_be_square(ours: &Cones, theirs: &Cones) -> u8 {
    use std::arch::x86_64::*;
    // SAFETY: SSE2 is part of x86-64.
    unsafe {
        let load = |bytes: [u8; LANES]| _mm_cvtsi64_si128(i64::from_le_bytes(bytes));
        let signed = |bytes| _mm_srai_epi16::<8>(_mm_unpacklo_epi8(load(bytes), load(bytes)));
        let (zero, mut dot) = (_mm_setzero_si128(), _mm_setzero_si128());
        for row in 0..4 {
            dot = _mm_add_epi16(dot, _mm_mullo_epi16(signed(ours[row]), signed(theirs[row])));
        }
        let sines = _mm_unpacklo_epi8(_mm_adds_epu8(load(ours[4]), load(theirs[4])), zero);
        let least = _mm_mullo_epi16(sines, _mm_set1_epi16(127));
        let is_near = _mm_cmplt_epi16(_mm_max_epi16(dot, _mm_sub_epi16(zero, dot)), least);
        _mm_movemask_epi8(_mm_packs_epi16(is_near, zero)) as u8
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_processor_finds_the_same_lanes() {
        let mut dice = fastrand::Rng::with_seed(1);
        for _ in 0..1_000 {
            let mut cones = || [0; 5].map(|_| dice.u64(..).to_le_bytes());
            let (ours, theirs) = (cones(), cones());
            assert_eq!(may_be_square(&ours, &theirs), by_lane(&ours, &theirs));
        }
    }
}
