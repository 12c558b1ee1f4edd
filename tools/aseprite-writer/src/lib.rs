//! Writes Aseprite files, chunk by chunk.

use miniz_oxide::deflate::compress_to_vec_zlib;

/// A file that is being put together.
#[derive(Clone, Debug)]
pub struct Aseprite {
    /// The canvas's width and height.
    pub size: [u16; 2],
    /// Bits in a pixel: 32 for RGBA, 16 for grayscale, 8 for indexed.
    pub depth: u16,
    /// The header's flags: 1 for layer opacity, 2 for composed groups, 4 for layer UUIDs.
    pub flags: u32,
    /// Each frame's milliseconds and chunks.
    pub frames: Vec<(u16, Vec<Chunk>)>,
}

impl Aseprite {
    /// An RGBA file with no frames.
    pub fn new(size: [u16; 2]) -> Self {
        Self { size, depth: 32, flags: 1, frames: Vec::new() }
    }

    /// Adds a frame.
    #[must_use]
    pub fn frame(mut self, milliseconds: u16, chunks: impl IntoIterator<Item = Chunk>) -> Self {
        self.frames.push((milliseconds, chunks.into_iter().collect()));
        self
    }

    /// The file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let [width, height] = self.size;
        let header =
            Chunk::new(0xa5e0).words(&[self.frames.len() as u16, width, height, self.depth]);
        let header = header.longs(&[self.flags]).words(&[100]).zeros(14).bytes(&[1, 1]).zeros(92);
        let frames = self.frames.iter().map(|(milliseconds, chunks)| {
            let frame = Chunk::new(0xf1fa).words(&[chunks.len() as u16, *milliseconds, 0]);
            chunks.iter().fold(frame.longs(&[chunks.len() as u32]), Chunk::nest)
        });
        Chunk(Vec::new()).nest(&frames.fold(header, |file, frame| file.nest(&frame))).0
    }
}

/// A chunk's type and its fields.
#[derive(Clone, Debug)]
pub struct Chunk(Vec<u8>);

/// A layer's settings.
#[derive(Clone, Copy, Debug)]
pub struct Layer {
    /// 1 for visible, 2 for editable, 8 for background, 64 for reference.
    pub flags: u16,
    /// 0 for images, 1 for a group, 2 for a tilemap.
    pub kind: u16,
    /// How many groups it is within.
    pub level: u16,
    /// The blend mode.
    pub mode: u16,
    /// The opacity.
    pub opacity: u8,
}

impl Layer {
    /// An ordinary, visible layer.
    pub const PLAIN: Self = Self { flags: 3, kind: 0, level: 0, mode: 0, opacity: 255 };
}

/// Where a cel is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    /// The index of its layer.
    pub layer: u16,
    /// Its top left corner.
    pub position: [i16; 2],
    /// How many layers it is moved up.
    pub z_index: i16,
}

/// A tag: its name, its first and last frame, its direction and its repeat count.
pub type Tag<'a> = (&'a str, [u16; 2], u8, u16);

impl Chunk {
    /// A chunk of any type, with no fields yet.
    pub fn new(kind: u16) -> Self {
        Self(kind.to_le_bytes().to_vec())
    }

    /// A layer.
    pub fn layer(name: &str, Layer { flags, kind, level, mode, opacity }: Layer) -> Self {
        Self::new(0x2004).words(&[flags, kind, level, 0, 0, mode, opacity.into(), 0]).text(name)
    }

    /// The fields that every type of cel starts with.
    pub fn cel(Place { layer, position: [x, y], z_index }: Place, kind: u16) -> Self {
        let placed = Self::new(0x2005).words(&[layer, x as u16, y as u16]).bytes(&[255]);
        placed.words(&[kind, z_index as u16]).zeros(5)
    }

    /// A cel of pixels.
    pub fn image(place: Place, size: [u16; 2], pixels: &[u8]) -> Self {
        Self::cel(place, 2).words(&size).compressed(pixels)
    }

    /// A palette.
    pub fn palette(colors: &[[u8; 4]]) -> Self {
        let count = colors.len() as u32;
        let start = Self::new(0x2019).longs(&[count, 0, count - 1]).zeros(8);
        colors.iter().fold(start, |chunk, color| chunk.zeros(2).bytes(color))
    }

    /// All the tags.
    pub fn tags(tags: &[Tag]) -> Self {
        let start = Self::new(0x2018).words(&[tags.len() as u16]).zeros(8);
        tags.iter().fold(start, |chunk, &(name, frames, direction, repeat)| {
            chunk.words(&frames).bytes(&[direction]).words(&[repeat]).zeros(10).text(name)
        })
    }

    /// A slice, with a frame and a rectangle for each key, and one pivot for them all.
    pub fn slice(name: &str, keys: &[(u32, [i32; 4])], pivot: Option<[i32; 2]>) -> Self {
        let flags = if pivot.is_some() { 2 } else { 0 };
        let start = Self::new(0x2022).longs(&[keys.len() as u32, flags, 0]).text(name);
        keys.iter().fold(start, |chunk, (frame, rect)| {
            let numbers = rect.iter().chain(pivot.iter().flatten());
            numbers.fold(chunk.longs(&[*frame]), |chunk, &number| chunk.longs(&[number as u32]))
        })
    }

    /// The text of user data, for what came just before.
    pub fn note(text: &str) -> Self {
        Self::new(0x2020).longs(&[1]).text(text)
    }

    /// Appends bytes.
    #[must_use]
    pub fn bytes(mut self, bytes: &[u8]) -> Self {
        self.0.extend_from_slice(bytes);
        self
    }

    /// Appends zeros.
    #[must_use]
    pub fn zeros(self, count: usize) -> Self {
        self.bytes(&vec![0; count])
    }

    /// Appends numbers of 16 bits.
    #[must_use]
    pub fn words(self, words: &[u16]) -> Self {
        words.iter().fold(self, |chunk, word| chunk.bytes(&word.to_le_bytes()))
    }

    /// Appends numbers of 32 bits.
    #[must_use]
    pub fn longs(self, longs: &[u32]) -> Self {
        longs.iter().fold(self, |chunk, long| chunk.bytes(&long.to_le_bytes()))
    }

    /// Appends a string.
    #[must_use]
    pub fn text(self, text: &str) -> Self {
        self.words(&[text.len() as u16]).bytes(text.as_bytes())
    }

    /// Appends a zlib stream.
    #[must_use]
    pub fn compressed(self, bytes: &[u8]) -> Self {
        self.bytes(&compress_to_vec_zlib(bytes, 6))
    }

    fn nest(self, inner: &Self) -> Self {
        self.longs(&[inner.0.len() as u32 + 4]).bytes(&inner.0)
    }
}
