//! The pixels of encoded images.

use super::png_image::{decode, size};
use crate::{
    Result,
    asset::{Image, Page},
    error::ensure,
};

impl Image {
    /// The width and height, if the image is a PNG.
    pub fn size(&self) -> Option<[u32; 2]> {
        size(&self.encoded)
    }

    /// Decodes a PNG to rows of RGBA bytes, from the top, with straight alpha.
    pub fn decode(&self) -> Result<Vec<u8>> {
        let is_png = self.encoded.starts_with(b"\x89PNG");
        ensure!(is_png, Unsupported, "the image is not a PNG; decode its encoded bytes");
        decode(&self.encoded).map(|(_, pixels)| pixels)
    }
}

impl Page {
    pub(super) fn from_png(bytes: &[u8]) -> Result<Self> {
        let ([width, height], pixels) = decode(bytes)?;
        Self::new(width, height, pixels)
    }
}
