//! PNG images.

use super::{SpriteFrame, SpriteOptions, draft::Draft};
use crate::{
    Result,
    asset::{Page, Rect, Region},
    import::path,
};

/// Reads an image as a sheet of one frame, for a grid or regions to be cut from.
pub(super) fn read(path: &str, bytes: &[u8], options: &SpriteOptions) -> Result<Draft> {
    options.refuse_layers()?;
    let page = Page::from_png(bytes)?.with_path(path);
    let whole = Rect::new(0, 0, page.width() as i32, page.height() as i32);
    let regions = vec![Region::new(path::stem(path), whole)];
    Ok(Draft {
        pages: vec![page],
        regions,
        frames: vec![SpriteFrame::default()],
        ..Draft::default()
    })
}
