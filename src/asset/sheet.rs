//! Sheets: pages of pixels, and the regions of them that frames show.

use std::{
    collections::BTreeMap,
    sync::{
        Arc, OnceLock, Weak,
        atomic::{AtomicU32, Ordering},
    },
};

use parking_lot::RwLock;

use super::{Block, Page, Placement, Region};
use crate::{
    Name, Result,
    error::{ensure, error, unknown},
    limits,
};

static NEXT_ID: AtomicU32 = AtomicU32::new(1);

/// The pages that are in use, so that a host can get from a sprite's sheet id to its pixels.
/// They go by id and then by serial number, as equal pages share an id across a reload.
static LIVE: RwLock<BTreeMap<(u32, u32), Weak<Pages>>> = RwLock::new(BTreeMap::new());

#[derive(Debug)]
pub(crate) struct Pages {
    serial: u32,
    /// Only a reload changes it, for pages that are not shared, before anything else can see them.
    id: AtomicU32,
    list: Vec<Page>,
}

impl Pages {
    pub fn new(list: Vec<Page>) -> Arc<Self> {
        let serial = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        let pages = Arc::new(Self { serial, id: serial.into(), list });
        pages.set_id(serial);
        pages
    }

    pub fn id(&self) -> u32 {
        self.id.load(Ordering::Relaxed)
    }

    pub fn list(&self) -> &[Page] {
        &self.list
    }

    fn set_id(self: &Arc<Self>, id: u32) {
        let mut live = LIVE.write();
        live.remove(&(self.id.swap(id, Ordering::Relaxed), self.serial));
        live.insert((id, self.serial), Arc::downgrade(self));
    }
}

impl Drop for Pages {
    fn drop(&mut self) {
        LIVE.write().remove(&(*self.id.get_mut(), self.serial));
    }
}

/// By the address of a sheet, the one that takes its place.
pub(crate) type Moves = BTreeMap<usize, Arc<Sheet>>;

/// A texture atlas. It never changes, and is shared by `Arc`.
#[derive(Debug)]
pub struct Sheet {
    pages: Arc<Pages>,
    regions: Vec<Region>,
    /// Present if its pages are shared with other art.
    placement: Option<Placement>,
    /// The regions by name, from the first time that one is looked up.
    indices: OnceLock<BTreeMap<Name, usize>>,
}

impl Sheet {
    /// Makes a sheet from regions given by hand, or by [`Grid::regions`](super::Grid::regions).
    #[doc(hidden)]
    pub fn new(pages: Vec<Page>, regions: Vec<Region>) -> Result<Self> {
        Self::checked(Pages::new(pages), regions, None)
    }

    /// The pages that an id stands for, as a sheet with no regions. It fails once no controller,
    /// animator, snapshot or sheet uses them, and the host can then free its textures.
    pub fn from_id(id: u32) -> Result<Self> {
        let pages = LIVE.read().range((id, 0)..=(id, u32::MAX)).find_map(|(_, it)| it.upgrade());
        let gone = || error!(InvalidHandle, "sheet {id} is not in use, or never was");
        Self::checked(pages.ok_or_else(gone)?, Vec::new(), None)
    }

    /// Other regions of the same pages. The id stays, so a host uploads nothing again.
    /// They are given as on the art's own pages, wherever those have gone.
    pub(crate) fn with_regions(&self, mut regions: Vec<Region>) -> Result<Self> {
        let placed =
            self.placement.as_ref().map(|it| Placement::of(&mut regions, it.blocks.clone()));
        Self::checked(self.pages.clone(), regions, placed.transpose()?)
    }

    /// The same art, where each of its own pages is a block of other `pages`.
    pub(crate) fn moved_to(&self, pages: Arc<Pages>, blocks: Vec<Block>) -> Result<Self> {
        let mut regions = self.regions.clone();
        self.placement.iter().for_each(|placement| placement.undo(&mut regions));
        let placement = Placement::of(&mut regions, blocks)?;
        Self::checked(pages, regions, Some(placement))
    }

    pub(crate) fn placement(&self) -> Option<&Placement> {
        self.placement.as_ref()
    }

    pub(crate) fn shared_pages(&self) -> &Arc<Pages> {
        &self.pages
    }

    pub(crate) fn checked(
        pages: Arc<Pages>,
        regions: Vec<Region>,
        placement: Option<Placement>,
    ) -> Result<Self> {
        let (count, most) = (regions.len(), limits::REGIONS);
        ensure!(count <= most, LimitExceeded, "there are {count} regions; the limit is {most}");
        for (index, region) in regions.iter().enumerate() {
            region.validate(&pages.list, count).map_err(|error| match region.name.as_str() {
                "" => error.within(format_args!("region {index}")),
                name => error.within(format_args!("region `{name}`")),
            })?;
        }
        placement.iter().try_for_each(|placement| placement.validate(&pages.list, count))?;
        Ok(Self { pages, regions, placement, indices: OnceLock::new() })
    }

    /// Stands for these pages within this process, and is never 0. Key textures by it and the
    /// page's index. Controllers with the same art have the same id, and art whose pixels a reload
    /// has changed gets a new one.
    #[inline]
    pub fn id(&self) -> u32 {
        self.pages.id.load(Ordering::Relaxed)
    }

    /// Gives each of the `new` sheets the id of an `old` one with the same pages, if there is one.
    /// Only those that lack pixels need it: others are the old pages themselves.
    pub(crate) fn keep_ids<'a>(
        new: impl Iterator<Item = &'a Arc<Self>>,
        old: impl Iterator<Item = &'a Arc<Self>>,
    ) {
        let mut unclaimed = BTreeMap::from_iter(old.map(|sheet| (sheet.id(), sheet)));
        let mut kept = BTreeMap::new();
        let new = new.filter(|sheet| sheet.pages().iter().any(|page| page.pixels().is_none()));
        for (sheet, id) in Vec::from_iter(new.map(|sheet| (sheet, sheet.id()))) {
            let id = *kept.entry(id).or_insert_with(|| {
                let mut same = unclaimed.iter().filter(|(_, old)| old.pages() == sheet.pages());
                let id = same.next().map_or(id, |(&id, _)| id);
                unclaimed.remove(&id);
                id
            });
            sheet.pages.set_id(id);
        }
    }

    /// The images, one for each texture.
    pub fn pages(&self) -> &[Page] {
        &self.pages.list
    }

    /// The regions. Those of an imported file start with its frames, in order.
    #[inline]
    pub fn regions(&self) -> &[Region] {
        &self.regions
    }

    /// The index of the first region of that name. A file extension on the name is optional.
    pub fn find_region(&self, name: &str) -> Result<usize> {
        let names = self.regions.iter().map(|region| &region.name);
        self.region_index(name).ok_or_else(|| unknown("region", name, names))
    }

    pub(crate) fn region_index(&self, name: &str) -> Option<usize> {
        let list = || {
            let (names, mut indices) =
                (self.regions.iter().map(|region| region.name.as_str()), BTreeMap::new());
            let stems = names.clone().map(Region::without_extension);
            for (name, index) in names.zip(0..).chain(stems.zip(0..)) {
                indices.entry(Name::new(name)).or_insert(index);
            }
            indices
        };
        self.indices.get_or_init(list).get(&Name::new(name)).copied()
    }

    /// Rebuilds a region on its full canvas, as straight RGBA8. Its split layers are left out.
    pub fn region_pixels(&self, index: usize) -> Result<Vec<u8>> {
        let count = self.regions.len();
        ensure!(index < count, NotFound, "there is no region {index}; the sheet has {count}");
        let region = &self.regions[index];
        let page = &self.pages()[region.page as usize];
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
