//! The pixels of encoded images.

#[cfg(feature = "compile")]
use super::png_image::{decode, size};
use crate::{
    Result,
    asset::{Image, Page},
    error::ensure,
    import::Format,
};

impl Image {
    /// The width and height, if the image is a PNG.
    pub fn size(&self) -> Option<[u32; 2]> {
        size(&self.encoded)
    }

    /// Decodes a PNG to rows of RGBA bytes, from the top, with straight alpha.
    pub fn decode(&self) -> Result<Vec<u8>> {
        let is_png = Format::detect("", &self.encoded) == Some(Format::Png);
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

#[cfg(not(feature = "compile"))]
fn size(_: &[u8]) -> Option<[u32; 2]> {
    None
}

#[cfg(not(feature = "compile"))]
fn decode(_: &[u8]) -> Result<([u32; 2], Vec<u8>)> {
    Err(Format::Png.left_out())
}
