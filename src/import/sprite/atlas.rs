//! Packs frames into pages: trimmed, each different one once, padded and extruded.

use std::{collections::BTreeMap, ops::Range};

use etagere::{AtlasAllocator, size2};

use super::SpriteOptions;
use crate::{
    Result,
    asset::{Page, Rect, Region},
    error::ensure,
    limits,
};

/// Straight RGBA8 for a part of a canvas, whose rest is transparent.
pub(super) struct Picture {
    pub rect: Rect,
    pub pixels: Vec<u8>,
}

/// A picture that has been added.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// The index of its pixels, unless it is blank.
    image: Option<usize>,
    /// What it covers on the canvas.
    rect: Rect,
}

pub(super) struct Atlas<'a> {
    canvas: Rect,
    options: &'a SpriteOptions,
    /// From a height, a width and pixels to an index; so in the order that suits shelves.
    images: BTreeMap<(i32, i32, Vec<u8>), usize>,
    area: usize,
}

impl<'a> Atlas<'a> {
    pub fn new(canvas: Rect, options: &'a SpriteOptions) -> Self {
        Self { canvas, options, images: BTreeMap::new(), area: 0 }
    }

    pub fn add(&mut self, mut picture: Picture) -> Result<Entry> {
        // Unseen colours would keep equal pictures apart.
        let (pixels, _) = picture.pixels.as_chunks_mut::<4>();
        pixels.iter_mut().filter(|pixel| pixel[3] == 0).for_each(|pixel| *pixel = [0; 4]);
        let rect = if self.options.trim { opaque_bounds(&picture) } else { self.canvas };
        if rect.is_empty() {
            return Ok(Entry { image: None, rect });
        }
        self.add_as_it_is(Picture { rect, pixels: crop(&picture.pixels, picture.rect, rect, 4) })
    }

    /// Adds a picture that is not empty, without trimming it or clearing its unseen colours.
    pub fn add_as_it_is(&mut self, Picture { rect, pixels }: Picture) -> Result<Entry> {
        let fresh = self.images.len();
        let image = *self.images.entry((rect.h, rect.w, pixels)).or_insert(fresh);
        if image == fresh {
            self.area += Rect::new(0, 0, self.cell(rect.w), self.cell(rect.h)).area();
            check_total(self.area)?;
        }
        Ok(Entry { image: Some(image), rect })
    }

    /// Adds a picture that is its own canvas.
    pub fn add_whole(&mut self, picture: Picture) -> Result<Entry> {
        self.canvas = picture.rect;
        self.add(picture)
    }

    /// The room that a length takes, with its extrusion and the padding after it.
    fn cell(&self, length: i32) -> i32 {
        length + (2 * self.options.extrude + self.options.padding) as i32
    }

    /// Makes the pages, and points each region at its entry.
    pub fn pack(self, regions: Vec<(Entry, Region)>) -> Result<(Vec<Page>, Vec<Region>)> {
        let border = self.options.extrude as i32;
        let (places, sizes) = self.arrange();
        check_total(sizes.iter().fold(0, |total, size| size.area().saturating_add(total)))?;
        let blank =
            |size: &Rect| Page::checked_area(size.w as u32, size.h as u32).map(|n| vec![0; n * 4]);
        let mut pages = sizes.iter().map(blank).collect::<Result<Vec<_>>>()?;
        for ((_, _, pixels), image) in self.images {
            let (page, rect) = places[image];
            paste(&pixels, rect, border, &mut pages[page], sizes[page]);
        }
        let finished = |(pixels, size): (_, Rect)| Page::new(size.w as u32, size.h as u32, pixels);
        let placed = |(entry, region): (Entry, Region)| {
            let (page, rect) = entry.image.map(|image| places[image]).unwrap_or_default();
            Region { page: page as u32, rect, offset: [entry.rect.x, entry.rect.y], ..region }
        };
        let pages = pages.into_iter().zip(sizes).map(finished).collect::<Result<_>>()?;
        Ok((pages, regions.into_iter().map(placed).collect()))
    }

    /// Each image's page and rectangle, and the size that each page needs.
    fn arrange(&self) -> (Vec<(usize, Rect)>, Vec<Rect>) {
        let (border, padding) = (self.options.extrude as i32, self.options.padding as i32);
        let height = self.options.page_size as i32 + padding;
        let widest = self.images.keys().map(|&(_, w, _)| self.cell(w)).max().unwrap_or(1);
        // Shelves waste some room; with this much over, one page comes out about square.
        let width = ((self.area + self.area / 3).isqrt() as i32).max(widest).min(height);
        let mut places = vec![(0, Rect::default()); self.images.len()];
        let mut sizes: Vec<Rect> = Vec::new();
        let mut open: Option<(usize, AtlasAllocator)> = None;
        for (&(h, w, _), &image) in self.images.iter().rev() {
            let cell = size2(self.cell(w), self.cell(h));
            let mut spot =
                open.as_mut().and_then(|(page, room)| Some((*page, room.allocate(cell)?)));
            if spot.is_none() {
                let mut room = AtlasAllocator::new(size2(width, height));
                spot = room.allocate(cell).map(|found| (sizes.len(), found));
                open = if spot.is_some() { Some((sizes.len(), room)) } else { open };
                sizes.push(Rect::new(0, 0, 1, 1));
            }
            let alone = (sizes.len() - 1, (0, 0));
            let (page, (x, y)) =
                spot.map_or(alone, |(page, at)| (page, at.rectangle.min.to_tuple()));
            sizes[page] = sizes[page].union(Rect::new(x, y, w + 2 * border, h + 2 * border));
            places[image] = (page, Rect::new(x + border, y + border, w, h));
        }
        if sizes.is_empty() {
            sizes.push(Rect::new(0, 0, 1, 1));
        }
        (places, sizes)
    }
}

fn check_total(area: usize) -> Result<()> {
    let most = limits::SHEET_PIXELS;
    ensure!(area <= most, LimitExceeded, "the atlas would have over {most} pixels");
    Ok(())
}

fn opaque_bounds(Picture { rect, pixels }: &Picture) -> Rect {
    let rows = pixels.as_chunks::<4>().0.chunks(rect.w.max(1) as usize);
    let span = |(y, row): (i32, &[[u8; 4]])| {
        let first = row.iter().position(|pixel| pixel[3] != 0)? as i32;
        let last = row.iter().rposition(|pixel| pixel[3] != 0)? as i32;
        Some(Rect::new(rect.x + first, y, last + 1 - first, 1))
    };
    (rect.y..).zip(rows).filter_map(span).fold(Rect::default(), Rect::union)
}

/// Copies an image to `rect` on a page, and repeats its outer pixels `border` times round it.
fn paste(pixels: &[u8], rect: Rect, border: i32, page: &mut [u8], page_size: Rect) {
    let (pixels, page) = (pixels.as_chunks::<4>().0, page.as_chunks_mut::<4>().0);
    let outer =
        Rect::new(rect.x - border, rect.y - border, rect.w + 2 * border, rect.h + 2 * border);
    let (width, margin) = (rect.w as usize, border as usize);
    for (y, line) in (-border..).zip(outer.rows_in(page_size, 1)) {
        let source = &pixels[y.clamp(0, rect.h - 1) as usize * width..][..width];
        let target = &mut page[line];
        target[..margin].fill(source[0]);
        target[margin..margin + width].copy_from_slice(source);
        target[margin + width..].fill(source[width - 1]);
    }
}

/// The pixels of `to`, from an image that covers `from`. What that lacks is zero.
pub(super) fn crop(pixels: &[u8], from: Rect, to: Rect, depth: usize) -> Vec<u8> {
    let (shared, mut cropped) = (from.intersection(to), vec![0; to.area() * depth]);
    for (source, target) in shared.rows_in(from, depth).zip(shared.rows_in(to, depth)) {
        cropped[target].copy_from_slice(&pixels[source]);
    }
    cropped
}

/// Arithmetic for rectangles whose coordinates are within the limits.
impl Rect {
    pub(super) fn area(self) -> usize {
        (self.w.max(0) as usize).saturating_mul(self.h.max(0) as usize)
    }

    pub(super) fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let right = (self.x + self.w).min(other.x + other.w);
        let bottom = (self.y + self.h).min(other.y + other.h);
        Some(Self::new(x, y, right - x, bottom - y)).filter(|r| !r.is_empty()).unwrap_or_default()
    }

    pub(super) fn union(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let right = (self.x + self.w).max(other.x + other.w);
        Self::new(x, y, right - x, (self.y + self.h).max(other.y + other.h) - y)
    }

    /// Where each of its rows is within an image that covers `outer`, at `depth` items a pixel.
    pub(super) fn rows_in(self, outer: Self, depth: usize) -> impl Iterator<Item = Range<usize>> {
        (self.y..self.y + self.h).map(move |y| {
            let start = (y - outer.y) as usize * outer.w as usize + (self.x - outer.x) as usize;
            start * depth..(start + self.w as usize) * depth
        })
    }
}
