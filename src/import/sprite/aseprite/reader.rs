//! Bounded reading of the format's little-endian fields.

use std::io::Read;

use flate2::bufread::ZlibDecoder;

use crate::{
    Result,
    asset::Rect,
    error::{ensure, error},
};

/// The rest of a file, a frame or a chunk.
#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    rest: &'a [u8],
    /// How far into the file `rest` starts.
    pub offset: usize,
}

macro_rules! numbers {
    ($($kind:ident),+) => {$(
        pub fn $kind(&mut self) -> Result<$kind> {
            self.array().map($kind::from_le_bytes)
        }
    )+};
}

impl<'a> Reader<'a> {
    pub fn new(file: &'a [u8]) -> Self {
        Self { rest: file, offset: 0 }
    }

    numbers!(u8, i8, u16, i16, u32, i32, u64, i64, f32, f64);

    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8]> {
        let (at, left) = (self.offset, self.rest.len());
        let (taken, rest) = self.rest.split_at_checked(count).ok_or_else(|| {
            error!(InvalidData, "cut off: {count} bytes are due at byte {at}, but {left} are left")
        })?;
        *self = Self { rest, offset: at + count };
        Ok(taken)
    }

    pub fn skip(&mut self, count: usize) -> Result<()> {
        self.bytes(count).map(drop)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let bytes = self.bytes(N)?;
        Ok(std::array::from_fn(|index| bytes[index]))
    }

    pub fn rest(self) -> &'a [u8] {
        self.rest
    }

    /// The body of a frame or a chunk, which starts with a size that counts itself.
    pub fn sized(&mut self) -> Result<Self> {
        let size = self.u32()? as usize;
        ensure!(size >= 6, InvalidData, "its size, {size}, is too small");
        Ok(Self { offset: self.offset, rest: self.bytes(size - 4)? })
    }

    pub fn string(&mut self) -> Result<String> {
        let length = self.u16()?;
        Ok(String::from_utf8_lossy(self.bytes(length.into())?).into_owned())
    }

    pub fn point(&mut self) -> Result<[i32; 2]> {
        Ok([self.i32()?, self.i32()?])
    }

    pub fn rect(&mut self) -> Result<Rect> {
        Ok(Rect::new(self.i32()?, self.i32()?, self.i32()?, self.i32()?))
    }
}

/// Inflates to exactly `size` bytes. Memory grows with what the stream holds, not with its claim.
pub(super) fn inflate(stream: &[u8], size: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = ZlibDecoder::new(stream).take(size as u64 + 1).read_to_end(&mut bytes);
    read.map_err(|cause| error!(InvalidData, "the compressed pixels are damaged: {cause}"))?;
    ensure!(bytes.len() == size, InvalidData, "the pixels do not unpack to the {size} bytes due");
    Ok(bytes)
}
