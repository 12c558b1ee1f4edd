//! Colours to draw in place of the art's own. Each sheet gets a recoloured copy when it is first needed,
//! so that a host draws a swapped palette as it draws any other sheet.

use std::{
    collections::BTreeMap,
    sync::{Arc, Weak},
};

use parking_lot::RwLock;

use crate::{
    Name,
    asset::{Page, Pages, Sheet},
};

/// A colour of the art, and the one to draw for it.
pub(crate) type Swap = [[u8; 3]; 2];

/// A sheet's pages, and their copy unless that would be the same.
type Recolored = (Weak<Pages>, Option<Arc<Pages>>);

#[derive(Debug, Default)]
pub(crate) struct Palette {
    pub name: Name,
    /// Sorted, with each of the art's colours once.
    pub swaps: Vec<Swap>,
    /// By the id of a sheet.
    copies: RwLock<BTreeMap<u32, Recolored>>,
}

impl Palette {
    pub fn new(name: Name, swaps: Vec<Swap>) -> Self {
        Self { name, swaps, copies: RwLock::default() }
    }

    /// The id of the sheet to draw in place of one.
    pub fn sheet_for(&self, id: u32) -> u32 {
        if let Some((_, copy)) = self.copies.read().get(&id) {
            return copy.as_ref().map_or(id, |copy| copy.id());
        }
        let Ok(sheet) = Sheet::from_id(id) else { return id };
        let made =
            (Arc::downgrade(sheet.shared_pages()), self.recolor(sheet.pages()).map(Pages::new));
        let mut copies = self.copies.write();
        copies.retain(|_, (original, _)| original.strong_count() > 0);
        copies.entry(id).or_insert(made).1.as_ref().map_or(id, |copy| copy.id())
    }

    fn recolor(&self, pages: &[Page]) -> Option<Vec<Page>> {
        let mut has_changed = false;
        let mut recolored = |page: &Page| {
            let Some(mut pixels) = page.pixels().map(<[u8]>::to_vec) else { return page.clone() };
            for [color @ .., alpha] in pixels.as_chunks_mut::<4>().0 {
                let found = || self.swaps.binary_search_by_key(&*color, |swap| swap[0]).ok();
                if let Some(index) = (*alpha > 0).then(found).flatten() {
                    (*color, has_changed) = (self.swaps[index][1], true);
                }
            }
            Page::new(page.width(), page.height(), pixels).unwrap_or_else(|_| page.clone())
        };
        let pages = pages.iter().map(&mut recolored).collect();
        has_changed.then_some(pages)
    }
}
