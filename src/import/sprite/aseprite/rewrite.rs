//! Hands checked cels to `asefile`, as a file of one frame that it cannot misread.

use std::{borrow::Cow, io::Read};

use asefile::AsepriteFile;

use super::model::{Palette, Style};
use crate::{Result, asset::Rect, error::error, import::sprite::atlas::crop};

/// What the bytes of a pixel mean.
#[derive(Clone, Copy)]
pub(super) struct Format<'a> {
    pub depth: usize,
    pub transparent_index: u8,
    pub palette: &'a Palette,
}

impl Format<'_> {
    pub const RGBA: Self = Self { depth: 4, transparent_index: 0, palette: &[[0; 4]; 256] };
}

/// Unpacked pixels, all within the area that is being drawn.
pub(super) struct Patch<'a> {
    pub rect: Rect,
    pub pixels: Cow<'a, [u8]>,
    pub style: Style,
}

/// Decodes the patches and lays them over each other, bottom first. Gives `area` as RGBA.
pub(super) fn composite(area: Rect, format: Format, patches: &[Patch]) -> Result<Vec<u8>> {
    // A cel's position is signed and has 16 bits, so a wider area is drawn in two halves.
    const REACH: i32 = i16::MAX as i32;
    if area.w > REACH || area.h > REACH {
        return in_halves(area, format, patches);
    }
    let mut chunks = Chunks::default();
    if format.depth == 1 {
        let mut body = words(&[256, 0, 0, 0, 255, 0, 0, 0, 0, 0]);
        body.extend(format.palette.iter().flat_map(|&[r, g, b, a]| [0, 0, r, g, b, a]));
        chunks.push(0x2019, &body, &[]);
    }
    for (layer, Patch { rect, pixels, style }) in patches.iter().enumerate() {
        let flags = if style.background { 1 | 8 } else { 1 };
        chunks.push(0x2004, &words(&[flags, 0, 0, 0, 0, style.mode, 255, 0, 0]), &[]);
        let mut cel = words(&[layer as u16, (rect.x - area.x) as u16, (rect.y - area.y) as u16]);
        cel.extend([style.opacity, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
        cel.extend(words(&[rect.w as u16, rect.h as u16]));
        chunks.push(0x2005, &cel, pixels);
    }
    let bits = format.depth as u16 * 8;
    let mut head = words(&[0, 0, 0xa5e0, 1, area.w as u16, area.h as u16, bits, 1]);
    head.resize(128, 0);
    head[28] = format.transparent_index;
    head.extend((chunks.bytes.len() as u32 + 16).to_le_bytes());
    head.extend(words(&[0xf1fa, chunks.count, 1, 0, 0, 0]));
    let file = AsepriteFile::read(head.chain(chunks.bytes.as_slice()));
    let file =
        file.map_err(|cause| error!(Internal, "asefile refused a checked frame: {cause}"))?;
    Ok(file.frame(0).image().into_raw())
}

fn in_halves(area: Rect, format: Format, patches: &[Patch]) -> Result<Vec<u8>> {
    let Rect { x, y, w, h } = area;
    let halves = if w > h {
        [Rect::new(x, y, w / 2, h), Rect::new(x + w / 2, y, w - w / 2, h)]
    } else {
        [Rect::new(x, y, w, h / 2), Rect::new(x, y + h / 2, w, h - h / 2)]
    };
    let mut whole = vec![0; area.area() * 4];
    for half in halves {
        let cut = |patch: &Patch| {
            let rect = patch.rect.intersection(half);
            let pixels = crop(&patch.pixels, patch.rect, rect, format.depth);
            Patch { rect, pixels: pixels.into(), style: patch.style }
        };
        let cut: Vec<_> = patches.iter().map(cut).filter(|patch| !patch.rect.is_empty()).collect();
        let pixels = composite(half, format, &cut)?;
        for (line, row) in half.rows_in(area, 4).zip(pixels.chunks(half.w as usize * 4)) {
            whole[line].copy_from_slice(row);
        }
    }
    Ok(whole)
}

#[derive(Default)]
struct Chunks {
    bytes: Vec<u8>,
    count: u16,
}

impl Chunks {
    fn push(&mut self, kind: u16, fields: &[u8], pixels: &[u8]) {
        self.bytes.extend(((6 + fields.len() + pixels.len()) as u32).to_le_bytes());
        self.bytes.extend(kind.to_le_bytes());
        self.bytes.extend_from_slice(fields);
        self.bytes.extend_from_slice(pixels);
        self.count += 1;
    }
}

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}
