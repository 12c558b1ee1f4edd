//! Sheets: pages of pixels, and the regions of them that frames show.

use std::collections::BTreeMap;
use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering},
};

use super::{Page, Region};
use crate::{
    Result,
    error::{ensure, unknown},
    limits,
};

static NEXT_ID: AtomicU32 = AtomicU32::new(1);

/// A texture atlas. It never changes, and is shared by `Arc`.
#[derive(Debug)]
pub struct Sheet {
    /// Only a reload changes it, before anything else can see the sheet.
    id: AtomicU32,
    pages: Arc<[Page]>,
    regions: Vec<Region>,
}

impl Sheet {
    /// Makes a sheet from regions given by hand, or by [`Grid::regions`](super::Grid::regions).
    pub fn new(pages: Vec<Page>, regions: Vec<Region>) -> Result<Self> {
        Self::checked(NEXT_ID.fetch_add(1, Ordering::Relaxed), pages.into(), regions)
    }

    /// Other regions of the same pages. The id stays, so a host uploads nothing again.
    pub fn with_regions(&self, regions: Vec<Region>) -> Result<Self> {
        Self::checked(self.id(), self.pages.clone(), regions)
    }

    fn checked(id: u32, pages: Arc<[Page]>, regions: Vec<Region>) -> Result<Self> {
        let (count, most) = (regions.len(), limits::REGIONS);
        ensure!(count <= most, LimitExceeded, "there are {count} regions; the limit is {most}");
        for (index, region) in regions.iter().enumerate() {
            region.validate(&pages, count).map_err(|error| match region.name.as_str() {
                "" => error.within(format_args!("region {index}")),
                name => error.within(format_args!("region `{name}`")),
            })?;
        }
        Ok(Self { id: id.into(), pages, regions })
    }

    /// Stands for these pages within this process, and is never 0. Key textures by it and the
    /// page's index: art whose pixels a reload has changed gets a new id.
    #[inline]
    pub fn id(&self) -> u32 {
        self.id.load(Ordering::Relaxed)
    }

    /// Gives each of the `new` sheets the id of an `old` one with the same pages, if there is one.
    pub(crate) fn keep_ids<'a>(
        new: impl Iterator<Item = &'a Arc<Self>>,
        old: impl Iterator<Item = &'a Arc<Self>>,
    ) {
        let mut unclaimed = BTreeMap::from_iter(old.map(|sheet| (sheet.id(), sheet)));
        let mut kept = BTreeMap::new();
        for (sheet, id) in Vec::from_iter(new.map(|sheet| (sheet, sheet.id()))) {
            let id = *kept.entry(id).or_insert_with(|| {
                let mut same = unclaimed.iter().filter(|(_, old)| old.pages == sheet.pages);
                let id = same.next().map_or(id, |(&id, _)| id);
                unclaimed.remove(&id);
                id
            });
            sheet.id.store(id, Ordering::Relaxed);
        }
    }

    /// The images, one for each texture.
    pub fn pages(&self) -> &[Page] {
        &self.pages
    }

    /// The regions. Those of an imported file start with its frames, in order.
    pub fn regions(&self) -> &[Region] {
        &self.regions
    }

    /// The index of the first region of that name. A file extension on the name is optional.
    pub fn find_region(&self, name: &str) -> Result<usize> {
        let names = || self.regions.iter().map(|region| region.name.as_str());
        names()
            .position(|known| known == name)
            .or_else(|| names().position(|known| Region::without_extension(known) == name))
            .ok_or_else(|| unknown("region", name, names()))
    }

    /// Rebuilds a region on its full canvas, as straight RGBA8. Its split layers are left out.
    pub fn region_pixels(&self, index: usize) -> Result<Vec<u8>> {
        let count = self.regions.len();
        ensure!(index < count, NotFound, "there is no region {index}; the sheet has {count}");
        let region = &self.regions[index];
        let page = &self.pages[region.page as usize];
        let (source, _) = page.require_pixels()?.as_chunks::<4>();
        let [width, height] = region.canvas;
        let mut canvas = vec![[0; 4]; Page::checked_area(width as u32, height as u32)?];
        let (rect, [left, top]) = (region.rect, region.offset);
        for y in (-top).max(0)..rect.h.min(height - top) {
            for x in (-left).max(0)..rect.w.min(width - left) {
                let (across, down) = if region.rotated { (rect.h - 1 - y, x) } else { (x, y) };
                let from = (rect.y + down) as usize * page.width() as usize;
                canvas[(top + y) as usize * width as usize + (left + x) as usize] =
                    source[from + (rect.x + across) as usize];
            }
        }
        Ok(canvas.into_flattened())
    }
}
