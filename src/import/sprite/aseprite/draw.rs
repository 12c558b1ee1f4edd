//! Draws cels as Aseprite does.

use super::{
    blend,
    model::{Art, Cel, Image, LayerKind, Packing, Palette, Style, TileFormat, Tileset},
    reader::inflate,
    rewrite::{Format, Patch, composite},
};
use crate::{
    Result,
    asset::Rect,
    error::error,
    import::sprite::atlas::{Picture, crop},
    limits,
};

impl Art<'_> {
    fn canvas(&self) -> Rect {
        Rect::new(0, 0, self.size[0].into(), self.size[1].into())
    }

    fn tileset_of(&self, cel: &Cel) -> Option<&Tileset> {
        match (self.images[cel.image].packing, self.layers[cel.layer].kind) {
            (Packing::Tiles(_), LayerKind::Tilemap(id)) => self.tilesets.get(&id),
            _ => None,
        }
    }

    /// What a cel covers, which may reach past the canvas.
    fn extent(&self, cel: &Cel) -> Rect {
        let unit = self.tileset_of(cel).map_or([1, 1], |tileset| tileset.tile_size);
        let [w, h] = [0, 1].map(|axis| {
            let length = u32::from(self.images[cel.image].size[axis]) * u32::from(unit[axis]);
            length.min(limits::COORDINATE as u32) as i32
        });
        Rect::new(cel.position[0].into(), cel.position[1].into(), w, h)
    }

    /// The part of the canvas that the cels can touch.
    fn bounds(&self, cels: &[Cel]) -> Rect {
        let rects = cels.iter().map(|cel| self.extent(cel).intersection(self.canvas()));
        rects.fold(Rect::default(), Rect::union)
    }

    /// About how many pixels it takes to unpack and draw the cels.
    pub(super) fn cost(&self, cels: &[Cel]) -> u64 {
        let area = self.bounds(cels).area() as u64;
        let of_cel = |cel: &Cel| {
            let [width, height] = self.images[cel.image].size.map(u64::from);
            let groups = self.ancestors(cel.layer).filter(|_| self.composes_groups).count() as u64;
            let passes = groups + u64::from(is_corrected(self.layers[cel.layer].style));
            (width * height).max(self.bounds(&[*cel]).area() as u64) + area * passes
        };
        area + cels.iter().map(of_cel).sum::<u64>()
    }

    /// The groups round a layer, innermost first.
    pub(super) fn ancestors(&self, layer: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.layers[layer].parent, |&group| self.layers[group].parent)
    }

    /// Draws cels that are in drawing order.
    pub(super) fn draw(&self, cels: &[Cel], palette: &Palette) -> Result<Picture> {
        let format =
            Format { depth: self.depth, transparent_index: self.transparent_index, palette };
        self.draw_within(None, cels, format)
    }

    fn draw_within(&self, group: Option<usize>, cels: &[Cel], format: Format) -> Result<Picture> {
        let inner_group = |cel: &Cel| {
            let groups = self.ancestors(cel.layer).filter(|_| self.composes_groups);
            groups.take_while(|&found| Some(found) != group).last()
        };
        let mut stack = Stack { area: self.bounds(cels), format, patches: Vec::new(), bytes: 0 };
        for run in
            cels.chunk_by(|a, b| inner_group(a).is_some() && inner_group(a) == inner_group(b))
        {
            if self.bounds(run).is_empty() {
                continue;
            }
            match inner_group(&run[0]) {
                Some(inner) => {
                    let Picture { rect, pixels } = self.draw_within(Some(inner), run, format)?;
                    let style = self.layers[inner].style;
                    stack.push(Patch { rect, pixels: pixels.into(), style }, Format::RGBA)?;
                }
                None => stack.push(self.unpack(&run[0])?, format)?,
            }
        }
        let rect = stack.area;
        Ok(Picture { rect, pixels: if rect.is_empty() { Vec::new() } else { stack.flatten()? } })
    }

    fn unpack(&self, cel: &Cel) -> Result<Patch<'static>> {
        let (image, layer) = (&self.images[cel.image], &self.layers[cel.layer]);
        let (extent, rect) = (self.extent(cel), self.bounds(&[*cel]));
        let cut = |pixels: &[u8]| crop(pixels, extent, rect, self.depth);
        let pixels = match (image.packing, self.tileset_of(cel)) {
            (Packing::Raw, _) => Ok(cut(image.bytes)),
            (Packing::Compressed, _) => inflate(image.bytes, extent.area() * self.depth)
                .map(|pixels| if rect == extent { pixels } else { cut(&pixels) }),
            (Packing::Tiles(format), Some(tiles)) => self.lay_tiles(image, format, tiles, extent),
            (Packing::Tiles(_), None) => Err(error!(InvalidData, "its tileset is missing")),
        };
        let place = format_args!("the cel on `{}`, at byte {}", layer.name, image.offset);
        let pixels = pixels.map_err(|error| error.within(place))?.into();
        let opacity = blend::scale(layer.style.opacity.into(), cel.opacity) as u8;
        Ok(Patch { rect, pixels, style: Style { opacity, ..layer.style } })
    }

    /// Turns the part of a tilemap that is on the canvas into an ordinary image.
    fn lay_tiles(
        &self,
        map: &Image,
        format: TileFormat,
        tileset: &Tileset,
        extent: Rect,
    ) -> Result<Vec<u8>> {
        let ([columns, rows], depth) = (map.size.map(usize::from), self.depth);
        let tiles = inflate(map.bytes, columns * rows * format.bytes)?;
        let [width, height] = tileset.tile_size.map(usize::from);
        let pixel = |x: usize, y: usize| {
            let number =
                &tiles[(y / height * columns + x / width) * format.bytes..][..format.bytes];
            let tile = number.iter().rfold(0, |tile, &byte| tile << 8 | u32::from(byte));
            let id = (tile & format.id).checked_shr(format.id.trailing_zeros())? as usize;
            let x = if tile & format.flip_x != 0 { width - 1 - x % width } else { x % width };
            let y = if tile & format.flip_y != 0 { height - 1 - y % height } else { y % height };
            let (x, y) = if tile & format.flip_diagonal != 0 { (y, x) } else { (x, y) };
            let start = id.checked_mul(width * height * depth)?;
            let shown = x < width && y < height && !(id == 0 && tileset.first_is_empty);
            let tile = tileset.pixels.get(start..).filter(|_| shown)?;
            tile.get((y * width + x) * depth..)?.get(..depth)
        };
        let rect = extent.intersection(self.canvas());
        let clear = [if depth == 1 { self.transparent_index } else { 0 }; 4];
        let mut pixels = Vec::with_capacity(rect.area() * depth);
        for y in rect.y - extent.y..rect.y - extent.y + rect.h {
            for x in rect.x - extent.x..rect.x - extent.x + rect.w {
                pixels.extend_from_slice(pixel(x as usize, y as usize).unwrap_or(&clear[..depth]));
            }
        }
        Ok(pixels)
    }
}

/// Whether `asefile` would blend this in the way that Aseprite has given up.
fn is_corrected(style: Style) -> bool {
    [Style::HUE, Style::SATURATION].contains(&style.mode)
}

/// Patches of one format that wait to go to `asefile` together.
struct Stack<'a> {
    area: Rect,
    format: Format<'a>,
    patches: Vec<Patch<'a>>,
    bytes: usize,
}

impl<'a> Stack<'a> {
    fn push(&mut self, mut patch: Patch<'a>, format: Format<'a>) -> Result<()> {
        let (rect, style) = (patch.rect, patch.style);
        let is_full = self.bytes > 4 * limits::CANVAS_PIXELS;
        if is_full || is_corrected(style) || format.depth > self.format.depth {
            let pixels = self.flatten()?.into();
            self.patches.push(Patch { rect: self.area, pixels, style: Style::PLAIN });
            self.format = Format::RGBA;
        }
        if format.depth < self.format.depth {
            patch.style = Style { background: style.background, ..Style::PLAIN };
            patch = Patch { rect, pixels: composite(rect, format, &[patch])?.into(), style };
        }
        if is_corrected(style) {
            let backdrop = self.patches[0].pixels.to_mut().as_chunks_mut().0;
            let mut sources = patch.pixels.as_chunks().0.iter();
            for line in rect.rows_in(self.area, 1) {
                for (below, &above) in backdrop[line].iter_mut().zip(&mut sources) {
                    *below = blend::hue_or_saturation(*below, above, style);
                }
            }
        } else {
            self.bytes += patch.pixels.len();
            self.patches.push(patch);
        }
        Ok(())
    }

    fn flatten(&mut self) -> Result<Vec<u8>> {
        self.bytes = 0;
        composite(self.area, self.format, &std::mem::take(&mut self.patches))
    }
}
