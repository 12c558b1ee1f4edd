//! PNG images.

use std::io::Cursor;

use png::{ColorType, Decoder, Transformations};

use super::{SpriteFrame, SpriteOptions, draft::Draft};
use crate::{
    Result,
    asset::{Page, Rect, Region},
    error::error,
    import::path,
};

pub(super) fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
}

/// Reads an image as a sheet of one frame, for a grid or regions to be cut from.
pub(super) fn read(path: &str, bytes: &[u8], options: &SpriteOptions) -> Result<Draft> {
    options.refuse_layers()?;
    let page = decode(bytes)?.with_path(path);
    let whole = Rect::new(0, 0, page.width() as i32, page.height() as i32);
    let regions = vec![Region::new(path::stem(path), whole)];
    Ok(Draft {
        pages: vec![page],
        regions,
        frames: vec![SpriteFrame::default()],
        ..Draft::default()
    })
}

/// Decodes a PNG of any colour type and depth.
pub(super) fn decode(bytes: &[u8]) -> Result<Page> {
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
    Page::new(width, height, pixels)
}
