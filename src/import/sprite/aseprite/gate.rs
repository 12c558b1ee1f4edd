//! One bounded walk over a file's chunks, which checks every size and index.

use std::{collections::BTreeMap, rc::Rc};

use super::{
    model::{
        Art, Cel, Frame, Image, Layer, LayerKind, Packing, Palette, Style, TileFormat, Tileset,
    },
    reader::{Reader, inflate},
    user_data,
};
use crate::{
    Result,
    asset::Direction,
    error::{ensure, error},
    import::{Format, SliceKey, SliceTrack, Tag},
    limits,
};

/// What the next user data chunk belongs to.
#[derive(Clone, Copy)]
enum Owner {
    Other,
    Image(usize),
    Tag(usize),
    Slice(usize),
}

struct Gate<'a> {
    art: Art<'a>,
    has_layer_opacity: bool,
    palette: Rc<Palette>,
    has_new_palette: bool,
    /// The groups round the last layer, outermost first.
    open_groups: Vec<usize>,
    cels: BTreeMap<usize, Cel>,
    owner: Owner,
    tile_bytes: u64,
    /// The cels and the slice keys so far.
    items: usize,
    property_bytes: usize,
}

/// Reads all but the cels' pixels.
pub(super) fn read(file: &[u8]) -> Result<Art<'_>> {
    let is_marked = Format::detect("", file) == Some(Format::Aseprite);
    ensure!(is_marked, InvalidData, "this does not start as an Aseprite file does");
    let mut reader = Reader::new(file);
    let (mut gate, frames, default_ms) =
        read_header(&mut reader).map_err(|error| error.within("the header"))?;
    for index in 0..frames {
        let at = reader.offset;
        let read = gate.frame(&mut reader, default_ms);
        read.map_err(|error| error.within(format_args!("frame {index}, at byte {at}")))?;
    }
    Ok(gate.art)
}

fn read_header<'a>(reader: &mut Reader<'a>) -> Result<(Gate<'a>, u16, u16)> {
    reader.skip(6)?;
    let (frames, size, bits) = (reader.u16()?, [reader.u16()?, reader.u16()?], reader.u16()?);
    let (flags, default_ms) = (reader.u32()?, reader.u16()?);
    reader.skip(8)?;
    let transparent_index = reader.u8()?;
    reader.skip(5)?;
    let [across, down] = reader.array()?;
    reader.skip(92)?;
    ensure!(frames > 0, InvalidData, "there are no frames");
    ensure!(!size.contains(&0), InvalidData, "the canvas is {} × {}", size[0], size[1]);
    check_area("the canvas", size)?;
    ensure!([8, 16, 32].contains(&bits), InvalidData, "the colour depth is {bits} bits");
    let depth = usize::from(bits / 8);
    let composes_groups = flags & 2 != 0;
    let mut art = Art { size, depth, transparent_index, composes_groups, ..Art::default() };
    if across != down && across != 0 && down != 0 {
        art.warnings.push(format!("the pixels are {across}:{down}; scale the sprite to match"));
    }
    let gate = Gate {
        art,
        has_layer_opacity: flags & 1 != 0,
        palette: Rc::new([[0; 4]; 256]),
        has_new_palette: false,
        open_groups: Vec::new(),
        cels: BTreeMap::new(),
        owner: Owner::Other,
        tile_bytes: 0,
        items: 0,
        property_bytes: 0,
    };
    Ok((gate, frames, default_ms))
}

fn check_area(what: &str, [width, height]: [u16; 2]) -> Result<usize> {
    let (area, most) = (usize::from(width) * usize::from(height), limits::CANVAS_PIXELS);
    ensure!(
        area <= most,
        LimitExceeded,
        "{what} is {width} × {height}; the limit is {most} pixels"
    );
    Ok(area)
}

impl<'a> Gate<'a> {
    fn frame(&mut self, file: &mut Reader<'a>, default_ms: u16) -> Result<()> {
        let mut reader = file.sized()?;
        ensure!(reader.u16()? == 0xf1fa, InvalidData, "it does not start as a frame does");
        let (old_count, duration_ms) = (reader.u16()?, reader.u16()?);
        reader.skip(2)?;
        let new_count = reader.u32()?;
        let count = if old_count == u16::MAX || old_count == 0 { new_count } else { 0 };
        for _ in 0..count.max(old_count.into()) {
            let at = reader.offset;
            let read = reader.sized().and_then(|chunk| self.chunk(chunk));
            read.map_err(|error| error.within(format_args!("the chunk at byte {at}")))?;
        }
        self.art.frames.push(Frame {
            duration_ms: if duration_ms == 0 { default_ms.max(1) } else { duration_ms },
            palette: self.palette.clone(),
            cels: std::mem::take(&mut self.cels),
        });
        Ok(())
    }

    fn chunk(&mut self, mut chunk: Reader<'a>) -> Result<()> {
        let kind = chunk.u16()?;
        if matches!(kind, 0x0004 | 0x0011 | 0x2004 | 0x2005 | 0x2019 | 0x2023) {
            self.owner = Owner::Other;
        }
        match kind {
            0x0004 | 0x0011 if !self.has_new_palette => self.old_palette(chunk, kind == 0x0011),
            0x2004 => self.layer(chunk),
            0x2005 => self.cel(chunk),
            0x2008 => self.externals(chunk),
            0x2018 => self.tags(chunk),
            0x2019 => self.palette(chunk),
            0x2020 => self.user_data(chunk),
            0x2022 => self.slice(chunk),
            0x2023 => self.tileset(chunk),
            // Colour profiles are among these: Aseprite's own exports do not apply them either.
            _ => Ok(()),
        }
    }

    fn count_item(&mut self) -> Result<()> {
        let most = limits::FRAME_ITEMS;
        self.items += 1;
        ensure!(self.items <= most, LimitExceeded, "there are over {most} cels and slice keys");
        Ok(())
    }

    fn set_color(&mut self, index: usize, color: [u8; 4]) {
        if self.art.depth == 1 && self.palette.get(index).is_some_and(|&old| old != color) {
            Rc::make_mut(&mut self.palette)[index] = color;
        }
    }

    fn old_palette(&mut self, mut chunk: Reader, six_bits: bool) -> Result<()> {
        let mut first = 0;
        for _ in 0..chunk.u16()? {
            let [skip, count] = chunk.array()?.map(usize::from);
            first += skip;
            for index in first..first + if count == 0 { 256 } else { count } {
                let widened = |value: u8| if six_bits { value << 2 | value >> 4 } else { value };
                let [r, g, b] = chunk.array()?.map(widened);
                self.set_color(index, [r, g, b, 255]);
            }
        }
        Ok(())
    }

    fn palette(&mut self, mut chunk: Reader) -> Result<()> {
        self.has_new_palette = true;
        let (_size, first, last) = (chunk.u32()?, chunk.u32()?, chunk.u32()?);
        chunk.skip(8)?;
        for index in first..=last {
            let (flags, color) = (chunk.u16()?, chunk.array()?);
            self.set_color(index as usize, color);
            if flags & 1 != 0 {
                chunk.string()?;
            }
        }
        Ok(())
    }

    fn layer(&mut self, mut chunk: Reader) -> Result<()> {
        let (flags, kind, level) = (chunk.u16()?, chunk.u16()?, usize::from(chunk.u16()?));
        chunk.skip(4)?;
        let (mode, [opacity, ..]) = (chunk.u16()?, chunk.array::<4>()?);
        let name = chunk.string()?;
        let (most, deepest) = (limits::ART_LAYERS, limits::ART_NESTING);
        ensure!(self.art.layers.len() < most, LimitExceeded, "there are over {most} layers");
        ensure!(level <= self.open_groups.len(), InvalidData, "layer `{name}` has no parent");
        ensure!(level < deepest, LimitExceeded, "layer `{name}` is within {deepest} groups");
        let kind = match kind {
            0 if flags & 64 != 0 => LayerKind::Undrawn,
            0 => LayerKind::Image,
            1 => LayerKind::Group,
            2 => LayerKind::Tilemap(chunk.u32()?),
            _ => {
                self.art.warnings.push(format!("layer `{name}` is of an unknown kind, {kind}"));
                LayerKind::Undrawn
            }
        };
        let style = match kind {
            LayerKind::Group if !self.art.composes_groups => Style::PLAIN,
            _ if flags & 8 != 0 => Style { background: true, ..Style::PLAIN },
            _ if self.has_layer_opacity => Style { mode, opacity, background: false },
            _ => Style { mode, ..Style::PLAIN },
        };
        let known = style.mode <= Style::LAST_MODE;
        ensure!(known, Unsupported, "layer `{name}` has an unknown blend mode, {mode}");
        self.open_groups.truncate(level);
        let parent = self.open_groups.last().copied();
        if kind == LayerKind::Group {
            self.open_groups.push(self.art.layers.len());
        }
        let siblings_below = self.art.layers.iter().filter(|other| other.parent == parent).count();
        let visible = flags & 1 != 0;
        self.art.layers.push(Layer { name, kind, parent, siblings_below, visible, style });
        Ok(())
    }

    fn cel(&mut self, mut chunk: Reader<'a>) -> Result<()> {
        self.count_item()?;
        let (layer, position) = (usize::from(chunk.u16()?), [chunk.i16()?, chunk.i16()?]);
        let (opacity, kind, z_index) = (chunk.u8()?, chunk.u16()?, chunk.i16()?);
        chunk.skip(5)?;
        let unknown = || error!(InvalidData, "a cel is on layer {layer}, which does not exist");
        let Layer { name, kind: layer_kind, .. } =
            self.art.layers.get(layer).ok_or_else(unknown)?;
        ensure!(!self.cels.contains_key(&layer), InvalidData, "layer `{name}` has two cels");
        let image = match (kind, layer_kind) {
            (_, LayerKind::Undrawn) => return Ok(()),
            (1, _) => {
                let frame = usize::from(chunk.u16()?);
                let linked = self.art.frames.get(frame).and_then(|frame| frame.cels.get(&layer));
                let broken = || error!(InvalidData, "`{name}` has no cel in frame {frame} to link");
                linked.ok_or_else(broken)?.image
            }
            (0 | 2, LayerKind::Image | LayerKind::Tilemap(_)) | (3, LayerKind::Tilemap(_)) => {
                self.art.images.push(read_image(chunk, kind, self.art.depth)?);
                self.art.images.len() - 1
            }
            _ => return Err(error!(InvalidData, "`{name}` cannot have a cel of type {kind}")),
        };
        self.cels.insert(layer, Cel { layer, image, position, opacity, z_index });
        self.owner = Owner::Image(image);
        Ok(())
    }

    fn externals(&mut self, mut chunk: Reader) -> Result<()> {
        let count = chunk.u32()?;
        chunk.skip(8)?;
        ensure!(count as usize <= limits::ART_LAYERS, LimitExceeded, "{count} files are linked");
        for _ in 0..count {
            let id = chunk.u32()?;
            chunk.skip(8)?;
            self.art.externals.insert(id, chunk.string()?);
        }
        Ok(())
    }

    fn tags(&mut self, mut chunk: Reader) -> Result<()> {
        self.owner = Owner::Tag(self.art.tags.len());
        let (count, most) = (usize::from(chunk.u16()?), limits::TAGS);
        chunk.skip(8)?;
        for _ in 0..count {
            let (first, last) = (chunk.u16()?.into(), chunk.u16()?.into());
            let direction = match chunk.u8()? {
                1 => Direction::Reverse,
                2 => Direction::Pingpong,
                3 => Direction::PingpongReverse,
                _ => Direction::Forward,
            };
            let repeat = chunk.u16()?.into();
            chunk.skip(10)?;
            let name = chunk.string()?;
            ensure!(self.art.tags.len() < most, LimitExceeded, "there are over {most} tags");
            self.art.tags.push(Tag { name, first, last, direction, repeat, ..Tag::default() });
        }
        Ok(())
    }

    fn slice(&mut self, mut chunk: Reader) -> Result<()> {
        let (count, flags, _reserved) = (chunk.u32()?, chunk.u32()?, chunk.u32()?);
        let mut slice = SliceTrack { name: chunk.string()?, ..SliceTrack::default() };
        for _ in 0..count {
            self.count_item()?;
            slice.keys.push(SliceKey {
                frame: chunk.u32()?,
                rect: chunk.rect()?,
                center: (flags & 1 != 0).then(|| chunk.rect()).transpose()?,
                pivot: (flags & 2 != 0).then(|| chunk.point()).transpose()?,
            });
        }
        let most = limits::SLICES;
        ensure!(self.art.slices.len() < most, LimitExceeded, "there are over {most} slices");
        self.owner = Owner::Slice(self.art.slices.len());
        self.art.slices.push(slice);
        Ok(())
    }

    fn user_data(&mut self, chunk: Reader) -> Result<()> {
        let Art { images, tags, slices, externals, .. } = &mut self.art;
        let mut read = || user_data::read(chunk, externals, &mut self.property_bytes);
        match self.owner {
            Owner::Image(index) => images[index].text = read()?.text,
            Owner::Slice(index) => slices[index].user_data = read()?,
            Owner::Tag(index) if index < tags.len() => {
                tags[index].user_data = read()?;
                self.owner = Owner::Tag(index + 1);
            }
            Owner::Tag(_) | Owner::Other => {}
        }
        Ok(())
    }

    fn tileset(&mut self, mut chunk: Reader) -> Result<()> {
        let (id, flags, count) = (chunk.u32()?, chunk.u32()?, chunk.u32()?);
        let tile_size = [chunk.u16()?, chunk.u16()?];
        chunk.skip(16)?;
        chunk.string()?;
        let area = check_area("a tile", tile_size)?;
        ensure!(area > 0, InvalidData, "the tiles of tileset {id} have no size");
        let most = limits::ART_LAYERS;
        ensure!(self.art.tilesets.len() < most, LimitExceeded, "there are over {most} tilesets");
        let external = if flags & 1 != 0 { Some((chunk.u32()?, chunk.u32()?)) } else { None };
        let first_is_empty = flags & 4 != 0;
        let mut tileset = Tileset { tile_size, pixels: Vec::new(), first_is_empty, external };
        if flags & 2 != 0 && count > 0 {
            let (size, most) =
                ((area * self.art.depth) as u64 * u64::from(count), limits::TILE_BYTES);
            self.tile_bytes += size;
            ensure!(self.tile_bytes <= most as u64, LimitExceeded, "tiles take over {most} bytes");
            chunk.skip(4)?;
            tileset.pixels = inflate(chunk.rest(), size as usize)?;
            tileset.external = None;
        }
        self.art.tilesets.insert(id, tileset);
        Ok(())
    }
}

fn read_image(mut chunk: Reader<'_>, kind: u16, depth: usize) -> Result<Image<'_>> {
    let size = [chunk.u16()?, chunk.u16()?];
    let area = check_area("a cel", size)?;
    let packing = match kind {
        0 => Packing::Raw,
        2 => Packing::Compressed,
        _ => {
            let bits = chunk.u16()?;
            ensure!([8, 16, 32].contains(&bits), InvalidData, "a tile's number has {bits} bits");
            let format = TileFormat {
                bytes: usize::from(bits / 8),
                id: chunk.u32()?,
                flip_x: chunk.u32()?,
                flip_y: chunk.u32()?,
                flip_diagonal: chunk.u32()?,
            };
            chunk.skip(10)?;
            Packing::Tiles(format)
        }
    };
    let offset = chunk.offset;
    let bytes = if kind == 0 { chunk.bytes(area * depth)? } else { chunk.rest() };
    Ok(Image { size, packing, bytes, offset, text: String::new() })
}
