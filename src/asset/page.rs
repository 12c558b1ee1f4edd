//! One image of a sheet.

use std::fmt;

use crate::{
    Result,
    error::{ensure, error},
    limits,
};

/// How a pixel's colour relates to its alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Alpha {
    /// The colour is independent of the alpha.
    #[default]
    Straight,
    /// The colour has been multiplied by the alpha.
    Premultiplied,
}

/// One image of a [`Sheet`](super::Sheet), which a host uploads as a texture.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Page {
    width: u32,
    height: u32,
    pixels: Option<Vec<u8>>,
    path: String,
}

impl Page {
    /// A page of straight RGBA8, row by row from the top.
    #[doc(hidden)]
    pub fn new(width: u32, height: u32, pixels: Vec<u8>) -> Result<Self> {
        let (needed, given) = (Self::checked_area(width, height)? * 4, pixels.len());
        ensure!(
            given == needed,
            InvalidArgument,
            "{width} × {height} pixels take {needed} bytes, not {given}"
        );
        Ok(Self { width, height, pixels: Some(pixels), path: String::new() })
    }

    /// A page that stands for a texture of the host's own. A size that is unknown is 0.
    #[doc(hidden)]
    pub fn without_pixels(width: u32, height: u32) -> Self {
        Self { width, height, ..Self::default() }
    }

    pub(crate) fn with_path(self, path: &str) -> Self {
        Self { path: path.to_owned(), ..self }
    }

    /// The pixels in an image of this size, if that is within the limits.
    pub(crate) fn checked_area(width: u32, height: u32) -> Result<usize> {
        let (area, most) = (u64::from(width) * u64::from(height), limits::IMAGE_PIXELS);
        ensure!(
            area <= most as u64,
            LimitExceeded,
            "an image of {width} × {height} is past the limit of {most} pixels"
        );
        Ok(area as usize)
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The image file that the page is or should be. Empty for a page that Kineo packed.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Straight RGBA8, row by row from the top, if the page has pixels.
    pub fn pixels(&self) -> Option<&[u8]> {
        self.pixels.as_deref()
    }

    pub(crate) fn require_pixels(&self) -> Result<&[u8]> {
        self.pixels().ok_or_else(|| match self.path.as_str() {
            "" => error!(InvalidState, "the page has no pixels: it stands for a host's texture"),
            path => error!(InvalidState, "the page has no pixels, as {path} could not be read"),
        })
    }

    /// Each pixel in turn, with either kind of alpha. Fails if the page has none.
    pub fn rgba(&self, alpha: Alpha) -> Result<impl ExactSizeIterator<Item = [u8; 4]>> {
        let (pixels, _) = self.require_pixels()?.as_chunks::<4>();
        Ok(pixels.iter().map(move |&[r, g, b, a]| {
            let scaled = |value: u8| ((u16::from(value) * u16::from(a) + 127) / 255) as u8;
            match alpha {
                Alpha::Straight => [r, g, b, a],
                Alpha::Premultiplied => [scaled(r), scaled(g), scaled(b), a],
            }
        }))
    }

    /// A copy of the pixels as RGBA8, with either kind of alpha. Fails if the page has none.
    pub fn to_rgba(&self, alpha: Alpha) -> Result<Vec<u8>> {
        Ok(self.rgba(alpha)?.collect::<Vec<_>>().into_flattened())
    }
}

impl fmt::Debug for Page {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Page({} × {}, {:?})", self.width, self.height, self.path)
    }
}
