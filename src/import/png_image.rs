//! Reading PNG images, for sheets and models alike.

use std::io::Cursor;

use png::{ColorType, Decoder, Transformations};

use crate::{Result, asset::Page, error::error};

/// The width and the height, if the bytes are a PNG.
pub(super) fn size(bytes: &[u8]) -> Option<[u32; 2]> {
    Decoder::new(Cursor::new(bytes)).read_header_info().ok().map(|info| [info.width, info.height])
}

/// Decodes a PNG of any colour type and depth to its size and its RGBA bytes.
pub(super) fn decode(bytes: &[u8]) -> Result<([u32; 2], Vec<u8>)> {
    let damaged = |cause| error!(InvalidData, "the PNG is damaged or cut off: {cause}");
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    let area = Page::checked_area(width, height)?;
    // Even at one bit a pixel, deflate packs no more than this into a byte.
    if area / (8 * 1032) > bytes.len() {
        return Err(error!(InvalidData, "the PNG is too short for {width} × {height} pixels"));
    }
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or_default()];
    if reader.next_frame(&mut pixels).map_err(damaged)?.color_type == ColorType::GrayscaleAlpha {
        let (pairs, _) = pixels.as_chunks();
        pixels = pairs.iter().flat_map(|&[gray, alpha]| [gray, gray, gray, alpha]).collect();
    }
    Ok(([width, height], pixels))
}
