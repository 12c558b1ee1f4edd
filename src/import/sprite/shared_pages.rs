//! One atlas for many sheets. Each of their pages goes on it whole, so its padding stays as it was.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    sync::Arc,
};

use super::{
    SpriteOptions,
    atlas::{Atlas, Picture, crop},
};
use crate::{
    Result,
    asset::{Block, Moves, Page, Pages, Rect, Region, Sheet},
    shared::Digest,
};

#[derive(Debug)]
pub(crate) struct SharedPages {
    pub pages: Arc<Pages>,
    /// By the digest of a page's size and pixels.
    blocks: BTreeMap<Digest, Block>,
}

/// The digests of the pages that have been seen, by their address and their corner there.
#[derive(Default)]
struct Seen(BTreeMap<(usize, i32, i32), Digest>);

impl Seen {
    /// The digest of each of a sheet's own pages, unless one has no pixels. `on_new` is given those
    /// that have not been seen.
    fn digests(
        &mut self,
        sheet: &Sheet,
        on_new: &mut dyn FnMut(Digest, Picture) -> Result<()>,
    ) -> Result<Option<Vec<Digest>>> {
        let pages = sheet.pages();
        if pages.iter().any(|page| page.pixels().is_none_or(<[u8]>::is_empty)) {
            return Ok(None);
        }
        let whole = |page: &Page| Rect::new(0, 0, page.width() as i32, page.height() as i32);
        let own = match sheet.placement() {
            Some(placement) => placement.blocks.clone(),
            None => (0..).zip(pages).map(|(page, it)| Block { page, rect: whole(it) }).collect(),
        };
        let digest = |Block { page, rect }: Block| {
            let page = &pages[page as usize];
            match self.0.entry((std::ptr::from_ref(page).addr(), rect.x, rect.y)) {
                Entry::Occupied(known) => Ok(*known.get()),
                Entry::Vacant(new) => {
                    let pixels = crop(page.require_pixels()?, whole(page), rect, 4);
                    let digest =
                        *new.insert(Digest::default().with(&[rect.w, rect.h]).with(&pixels));
                    on_new(digest, Picture { rect: Rect { x: 0, y: 0, ..rect }, pixels })
                        .map(|()| digest)
                }
            }
        };
        own.into_iter().map(digest).collect::<Result<_>>().map(Some)
    }
}

impl SharedPages {
    /// Packs the sheets that have pixels, on pages of at most `page_size` where they fit.
    pub fn pack<'a>(sheets: impl Iterator<Item = &'a Arc<Sheet>>, page_size: u32) -> Result<Self> {
        let options = SpriteOptions { page_size, ..SpriteOptions::default() };
        options.validate()?;
        let (mut atlas, mut seen) = (Atlas::new(Rect::default(), &options), Seen::default());
        let (mut digests, mut entries) = (Vec::new(), Vec::new());
        for sheet in sheets {
            seen.digests(sheet, &mut |digest, picture| {
                digests.push(digest);
                entries.push((atlas.add_as_it_is(picture)?, Region::default()));
                Ok(())
            })?;
        }
        let (pages, regions) = atlas.pack(entries)?;
        let blocks = regions.iter().map(|&Region { page, rect, .. }| Block { page, rect });
        Ok(Self { pages: Pages::new(pages), blocks: digests.into_iter().zip(blocks).collect() })
    }

    /// Each of the sheets whose pixels it holds, as it is on these pages.
    pub fn place<'a>(&self, sheets: impl Iterator<Item = &'a Arc<Sheet>>) -> Result<Moves> {
        let (mut moves, mut seen) = (Moves::new(), Seen::default());
        for sheet in sheets {
            let Entry::Vacant(new) = moves.entry(Arc::as_ptr(sheet).addr()) else { continue };
            let Some(digests) = seen.digests(sheet, &mut |_, _| Ok(()))? else { continue };
            let blocks = digests.iter().map(|digest| self.blocks.get(digest).copied());
            if let Some(blocks) = blocks.collect() {
                new.insert(Arc::new(sheet.moved_to(self.pages.clone(), blocks)?));
            }
        }
        Ok(moves)
    }
}
