//! Base-colour images.

use std::{io::Cursor, sync::LazyLock};

use kineo::{asset::Image, math::Vec3};
use zune_jpeg::{
    JpegDecoder,
    zune_core::{colorspace::ColorSpace, options::DecoderOptions},
};

static LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| {
    std::array::from_fn(|byte| match byte as f32 / 255.0 {
        value @ ..=0.040_45 => value / 12.92,
        value => ((value + 0.055) / 1.055).powf(2.4),
    })
});

pub struct Texture {
    size: [usize; 2],
    rgba: Vec<u8>,
}

impl Texture {
    /// Decodes a PNG or a JPEG, or says why not.
    pub fn decode(image: &Image) -> Result<Self, String> {
        const LARGEST_JPEG: usize = 8192;

        let (size, rgba) = if let Some(size) = image.size() {
            (size.map(|pixels| pixels as usize), image.decode().map_err(|error| error.to_string())?)
        } else if image.encoded.starts_with(&[0xff, 0xd8]) {
            let options = DecoderOptions::default()
                .jpeg_set_out_colorspace(ColorSpace::RGBA)
                .set_max_width(LARGEST_JPEG)
                .set_max_height(LARGEST_JPEG);
            let mut decoder = JpegDecoder::new_with_options(Cursor::new(&image.encoded), options);
            let rgba = decoder.decode().map_err(|error| error.to_string())?;
            (decoder.dimensions().unwrap_or_default().into(), rgba)
        } else {
            return Err("it is neither a PNG nor a JPEG".into());
        };
        let is_whole = !rgba.is_empty() && rgba.len() == size[0] * size[1] * 4;
        is_whole.then_some(Self { size, rgba }).ok_or_else(|| "it is damaged".into())
    }

    /// The linear colour at a place, filtered. The image repeats.
    pub fn sample(&self, uv: [f32; 2]) -> Vec3 {
        let [(left, right, across), (top, bottom, down)] = [0, 1].map(|axis| {
            let size = self.size[axis];
            let place = ((uv[axis] - uv[axis].floor()) * size as f32 - 0.5).max(0.0);
            let low = (place as usize).min(size - 1);
            (low, (low + 1).min(size - 1), place - low as f32)
        });
        let linear = &*LINEAR;
        let texel = |x: usize, y: usize| {
            let bytes = &self.rgba[(y * self.size[0] + x) * 4..];
            Vec3::from([0, 1, 2].map(|channel| linear[usize::from(bytes[channel])]))
        };
        let row = |y| texel(left, y).lerp(texel(right, y), across);
        row(top).lerp(row(bottom), down)
    }
}
