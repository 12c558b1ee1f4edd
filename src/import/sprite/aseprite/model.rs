//! The structure of an Aseprite file, with its pixels still packed.

use std::{collections::BTreeMap, rc::Rc};

use crate::import::{SliceTrack, Tag};

pub(super) type Palette = [[u8; 4]; 256];

#[derive(Default)]
pub(super) struct Art<'a> {
    pub size: [u16; 2],
    /// Bytes in a pixel: 4 for RGBA, 2 for grayscale, 1 for indexed.
    pub depth: usize,
    pub transparent_index: u8,
    /// Whether each group is drawn apart, then blended as one image.
    pub composes_groups: bool,
    pub layers: Vec<Layer>,
    pub frames: Vec<Frame>,
    pub images: Vec<Image<'a>>,
    pub tilesets: BTreeMap<u32, Tileset>,
    pub tags: Vec<Tag>,
    pub slices: Vec<SliceTrack>,
    /// The names of external files and of extensions, by id.
    pub externals: BTreeMap<u32, String>,
    pub warnings: Vec<String>,
}

pub(super) struct Layer {
    pub name: String,
    pub kind: LayerKind,
    pub parent: Option<usize>,
    /// How many layers of the same group lie below it.
    pub siblings_below: usize,
    pub visible: bool,
    pub style: Style,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LayerKind {
    Image,
    Group,
    /// With the id of its tileset.
    Tilemap(u32),
    /// A reference layer, or one of a kind that came after this reader.
    Undrawn,
}

/// How an image is laid over what is below it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Style {
    /// One of the format's blend modes.
    pub mode: u16,
    pub opacity: u8,
    /// On a background layer, the transparent index is a colour like any other.
    pub background: bool,
}

impl Style {
    pub const PLAIN: Self = Self { mode: 0, opacity: 255, background: false };
    pub const HUE: u16 = 12;
    pub const SATURATION: u16 = 13;
    pub const ADDITION: u16 = 16;
    pub const LAST_MODE: u16 = 18;
}

pub(super) struct Frame {
    pub duration_ms: u16,
    pub palette: Rc<Palette>,
    /// By the index of their layer.
    pub cels: BTreeMap<usize, Cel>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cel {
    pub layer: usize,
    /// The index of its image, which linked cels share.
    pub image: usize,
    pub position: [i16; 2],
    pub opacity: u8,
    pub z_index: i16,
}

pub(super) struct Image<'a> {
    /// In pixels, or in tiles.
    pub size: [u16; 2],
    pub packing: Packing,
    pub bytes: &'a [u8],
    /// Where `bytes` starts in the file.
    pub offset: usize,
    /// The text of its user data.
    pub text: String,
}

#[derive(Clone, Copy)]
pub(super) enum Packing {
    Raw,
    Compressed,
    Tiles(TileFormat),
}

/// The bytes in a tile's number, and the masks of what it holds.
#[derive(Clone, Copy)]
pub(super) struct TileFormat {
    pub bytes: usize,
    pub id: u32,
    pub flip_x: u32,
    pub flip_y: u32,
    pub flip_diagonal: u32,
}

pub(super) struct Tileset {
    pub tile_size: [u16; 2],
    /// The tiles, one after another, in the file's pixel format.
    pub pixels: Vec<u8>,
    pub first_is_empty: bool,
    /// Where the tiles are, if not in this file: the id of a file, and of a tileset in it.
    pub external: Option<(u32, u32)>,
}
