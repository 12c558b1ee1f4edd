//! Whole numbers of any width up to 24 bits, eight of which lie within 16 bytes.

/// The bytes that hold a row's fields.
pub(crate) const FIELD_BYTES: usize = 16;

/// Those bytes, and what a load of the last one reads past them.
pub(crate) type Window = [u8; FIELD_BYTES + 3];

/// Where a number lies. The top byte is the index of its first byte, and the others mask the three
/// bytes from there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(transparent)]
pub(crate) struct Field(pub u32);

impl Field {
    pub(crate) const WIDEST: u32 = 24;

    /// The bits from `first`, which must lie within three bytes.
    pub(crate) fn new(first: u32, width: u32) -> Self {
        Self((first / 8) << Self::WIDEST | ((1 << width) - 1) << (first % 8))
    }

    #[inline(always)]
    pub(crate) fn byte(self) -> usize {
        (self.0 >> Self::WIDEST) as usize % FIELD_BYTES
    }

    #[inline(always)]
    pub(crate) fn mask(self) -> u32 {
        self.0 & ((1 << Self::WIDEST) - 1)
    }

    /// Whether it ends within [`FIELD_BYTES`].
    pub(crate) fn is_sound(self) -> bool {
        let bytes = (u32::BITS - self.mask().leading_zeros()).div_ceil(8).max(1);
        ((self.0 >> Self::WIDEST) + bytes) as usize <= FIELD_BYTES
    }

    /// The number, still shifted as it is in its first byte.
    #[inline(always)]
    pub(crate) fn read(self, window: &Window) -> f32 {
        let bytes = window[self.byte()..][..4].as_chunks().0[0];
        (u32::from_le_bytes(bytes) & self.mask()).cast_signed() as f32
    }
}

/// A factor from 2⁻³³ to ½ in one byte: five bits of exponent and three of fraction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Factor(pub u8);

impl Factor {
    pub(super) const SHIFT: i32 = 20;
    pub(super) const LEAST: u32 = (127 - 33) << 23;

    /// The least that is `value` or more.
    pub(crate) fn at_least(value: f32) -> Option<Self> {
        let code = value.to_bits().saturating_sub(Self::LEAST).div_ceil(1 << Self::SHIFT);
        code.try_into().ok().map(Self)
    }

    /// The one that a number carries in its lowest byte.
    #[inline(always)]
    pub(crate) fn within(number: f32) -> Self {
        Self(number.to_bits() as u8)
    }

    /// A number that carries it, and is within a part in 2¹⁵ of `number`.
    pub(crate) fn carried_by(self, number: f32) -> f32 {
        // Zero would turn denormal, and so would its square, which is slow on some processors.
        let number = if number.abs() < 1e-12 { 1e-12 } else { number };
        f32::from_bits(number.to_bits() & !0xff | u32::from(self.0))
    }

    #[inline(always)]
    pub(crate) fn get(self) -> f32 {
        f32::from_bits((u32::from(self.0) << Self::SHIFT) + Self::LEAST)
    }
}
