//! Eight lanes whose keys each have the bits that they need.

use crate::math::{
    Quat,
    simd::{Factor, Field, LANES, Window},
};

/// One row. A lane's value is its base, plus its key times the [`Factor`] that the base carries. A
/// lane that holds still has a key of no bits.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Keyed {
    pub fields: [Field; LANES],
    pub bases: [f32; LANES],
    /// The byte of a frame from which its fields count.
    pub offset: u32,
}

impl Keyed {
    #[inline(always)]
    pub(crate) fn window<'a>(&self, frame: &'a [u8]) -> &'a Window {
        let offset = self.offset as usize;
        &frame[offset..offset + size_of::<Window>()].as_chunks().0[0]
    }

    pub(super) fn moves(&self, lane: usize) -> bool {
        self.fields[lane].mask() != 0
    }

    #[inline]
    pub(super) fn value(&self, lane: usize, frame: &[u8]) -> f32 {
        let base = self.bases[lane];
        base + self.fields[lane].read(self.window(frame)) * Factor::within(base).get()
    }

    /// Writes the key that comes nearest to a value into a frame that lacks it, and gives its value.
    pub(super) fn put(&self, lane: usize, frame: &mut [u8], value: f32) -> f32 {
        let (field, base) = (self.fields[lane], self.bases[lane]);
        if !self.moves(lane) {
            return base;
        }
        let (shift, factor) = (field.mask().trailing_zeros(), Factor::within(base).get());
        let steps = (value - base) / (factor * (1 << shift) as f32);
        let key = ((steps + 0.5) as u32).min(field.mask() >> shift) << shift;
        let bytes = frame[self.offset as usize + field.byte()..].iter_mut();
        bytes.zip(key.to_le_bytes()).for_each(|(byte, bits)| *byte |= bits);
        base + key as f32 * factor
    }

    pub(super) fn fits(&self, frame_bytes: usize) -> bool {
        self.offset as usize <= frame_bytes
            && self.fields.iter().all(|field| field.is_sound())
            && self.bases.iter().all(|base| base.is_finite())
    }
}

/// A stereographic projection, which holds a quaternion in three numbers of even precision. It is
/// the index of the part, x to w, that is left out and that must stay away from -1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pole(pub u8);

impl Pole {
    pub(crate) const W: Self = Self(3);

    /// The index of each of the three parts that are kept, and then of the pole's own.
    #[inline(always)]
    pub(crate) fn axis(self, ahead: usize) -> usize {
        (usize::from(self.0) + 1 + ahead) % 4
    }

    pub(super) fn height(self, rotation: [f32; 4]) -> f32 {
        rotation[self.axis(3)]
    }

    pub(super) fn project(self, rotation: [f32; 4]) -> [f32; 3] {
        let factor = 1.0 / (1.0 + self.height(rotation)).max(1e-6);
        [0, 1, 2].map(|ahead| rotation[self.axis(ahead)] * factor)
    }

    #[inline]
    pub(super) fn lift(self, [a, b, c]: [f32; 3]) -> Quat {
        let factor = 2.0 / ((1.0 + a * a) + (b * b + c * c));
        let (x, y, z, w) = (a * factor, b * factor, c * factor, factor - 1.0);
        Quat::from([[w, x, y, z], [z, w, x, y], [y, z, w, x], [x, y, z, w]][self.axis(3)])
    }
}
