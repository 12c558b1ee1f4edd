//! What the readers of packed sheets share: the images that they name, and the frames on those.

use std::collections::BTreeMap;

use super::{SpriteFrame, draft::Draft};
use crate::{
    ErrorKind, Result,
    asset::{Page, Rect, Region, Sheet},
    error::{ensure, error},
    import::{Format, Links, path},
    limits,
};

impl Draft {
    /// Loads the image that a sheet names, where `sheet` is that sheet's path from `links.art`.
    pub(super) fn add_page(
        &mut self,
        links: Links<'_>,
        sheet: &str,
        image: Option<&str>,
        size: Option<[u32; 2]>,
    ) -> Result<()> {
        let most = limits::PAGES;
        ensure!(self.pages.len() < most, LimitExceeded, "there are over {most} images");
        let page = load_page(links, sheet, image, size, &mut self.warnings)?;
        self.pages.push(page);
        let pixels: usize = self.pages.iter().filter_map(Page::pixels).map(|it| it.len() / 4).sum();
        let most = limits::SHEET_PIXELS;
        ensure!(pixels <= most, LimitExceeded, "the images have over {most} pixels");
        Ok(())
    }

    /// Adds a frame on the page that was added last.
    pub(super) fn add_frame(&mut self, region: Region, duration_ms: Option<u32>) -> Result<()> {
        let (index, most) = (self.regions.len(), limits::FRAMES);
        ensure!(index < most, LimitExceeded, "there are over {most} frames");
        self.frames.push(SpriteFrame { region: index as u32, duration_ms, events: Vec::new() });
        self.regions.push(Region { page: self.pages.len().saturating_sub(1) as u32, ..region });
        Ok(())
    }
}

/// Exports often name an image as it was on the artist's machine, so it is also sought beside the
/// sheet, and under the sheet's own name.
fn load_page(
    links: Links<'_>,
    sheet: &str,
    image: Option<&str>,
    size: Option<[u32; 2]>,
    warnings: &mut Vec<String>,
) -> Result<Page> {
    let own_name = format!("{}.png", path::stem(sheet));
    let named = image.unwrap_or(&own_name);
    let beside = named.rsplit(['/', '\\']).next().unwrap_or(named);
    let mut first_fault = None;
    for name in [named, beside, &own_name] {
        let fault = match path::resolve(sheet, name).and_then(|name| links.follow(&name)) {
            Ok((path, bytes)) if Format::detect(&path, &bytes) == Some(Format::Png) => {
                let page = Page::from_png(&bytes).map_err(|error| error.within(&path))?;
                let fits = size.is_none_or(|[w, h]| w <= page.width() && h <= page.height());
                if first_fault.is_some() && !fits {
                    continue;
                }
                warnings
                    .extend(first_fault.map(|fault| format!("{fault}; {path} is used instead")));
                return Ok(page.with_path(&path));
            }
            Ok((path, _)) => error!(Unsupported, "{path}: only PNG images are read"),
            Err(fault) if matches!(fault.kind(), ErrorKind::Io | ErrorKind::Unsupported) => fault,
            Err(fault) => return Err(fault),
        };
        first_fault.get_or_insert(fault);
    }
    warnings.extend(first_fault.map(|fault| format!("{fault}; the sheet has no pixels")));
    let [width, height] = size.unwrap_or_default();
    let path = path::resolve(sheet, named).and_then(|name| path::resolve(links.art, &name));
    Ok(Page::without_pixels(width, height).with_path(&path.unwrap_or_default()))
}

/// A rectangle with each edge on the nearest pixel. Scaled exports have fractions.
pub(super) fn rounded([x, y, w, h]: [f64; 4]) -> Rect {
    let [left, top] = [x, y].map(libm::round);
    let [w, h] = [libm::round(x + w) - left, libm::round(y + h) - top];
    Rect::from([left, top, w, h].map(|number| number as i32))
}

/// The pixels of regions, cut out upright so that they can be packed anew.
pub(super) struct Cuttings {
    /// Each different picture once.
    pub pictures: Vec<([i32; 2], Vec<u8>)>,
    /// The index of each region's picture.
    pub indices: Vec<usize>,
}

impl Cuttings {
    pub fn new(pages: Vec<Page>, regions: &[Region]) -> Result<Self> {
        let sheet = Sheet::new(pages, regions.to_vec())?;
        let (mut known, mut bare, mut indices) = (BTreeMap::new(), Vec::new(), Vec::new());
        for &Region { page, rect, rotated, .. } in regions {
            indices.push(*known.entry((page, rect.to_array(), rotated)).or_insert_with(|| {
                bare.push(Region { page, rotated, ..Region::new("", rect) });
                bare.len() - 1
            }));
        }
        let area = bare.iter().fold(0, |total, region| region.rect.area().saturating_add(total));
        let most = limits::SHEET_PIXELS;
        ensure!(area <= most, LimitExceeded, "the frames have over {most} pixels");
        let sheet = sheet.with_regions(bare)?;
        let cut = |(index, it): (usize, &Region)| Ok((it.canvas, sheet.region_pixels(index)?));
        let pictures = sheet.regions().iter().enumerate().map(cut).collect::<Result<_>>()?;
        Ok(Self { pictures, indices })
    }
}
