//! A glTF file's binary data: buffers, views and accessors, each loaded when first needed.

use std::cell::OnceCell;

use base64::{Engine, engine::general_purpose::STANDARD_PAD_INDIFFERENT};

use super::{
    json::{self, Whole},
    meshopt,
};
use crate::{
    Result,
    error::{ensure, error},
    import::{Links, model::geometry::Budget},
};

pub(super) struct Data<'a> {
    pub root: &'a json::Root,
    pub budget: Budget,
    pub links: Links<'a>,
    /// The binary chunk of a GLB.
    embedded: Option<&'a [u8]>,
    buffers: Vec<OnceCell<Vec<u8>>>,
    decompressed_views: Vec<OnceCell<Vec<u8>>>,
}

#[derive(Clone, Copy)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    fn new(code: Whole) -> Result<Self> {
        Ok(match code.0 {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            code => return Err(error!(InvalidData, "{code} is not a component type")),
        })
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    fn bits(self, bytes: &[u8]) -> u32 {
        match self.size() {
            1 => bytes[0].into(),
            2 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
            _ => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]),
        }
    }

    fn number(self, bits: u32, normalized: bool) -> f32 {
        let (value, full) = match self {
            Self::F32 => return f32::from_bits(bits),
            Self::I8 => (f32::from(bits as i8), 127.0),
            Self::U8 => (bits as f32, 255.0),
            Self::I16 => (f32::from(bits as i16), 32_767.0),
            Self::U16 => (bits as f32, 65_535.0),
            Self::U32 => (bits as f32, u32::MAX as f32),
        };
        if normalized { (value / full).max(-1.0) } else { value }
    }

    fn ensure_unsigned(self) -> Result<()> {
        let unsigned = matches!(self, Self::U8 | Self::U16 | Self::U32);
        ensure!(unsigned, InvalidData, "indices must have an unsigned component type");
        Ok(())
    }
}

impl<'a> Data<'a> {
    pub(super) fn new(
        root: &'a json::Root,
        embedded: Option<&'a [u8]>,
        links: Links<'a>,
        budget: Budget,
    ) -> Self {
        let buffers = vec![OnceCell::new(); root.buffers.len()];
        let decompressed_views = vec![OnceCell::new(); root.buffer_views.len()];
        Self { root, budget, links, embedded, buffers, decompressed_views }
    }

    /// The bytes of a data URI, or of the file that `load` gives for a name.
    pub(super) fn fetch(
        &self,
        uri: &str,
        load: impl Fn(&str) -> Result<Vec<u8>>,
    ) -> Result<Vec<u8>> {
        let bytes = if let Some(inline) = uri.strip_prefix("data:") {
            let text = inline.split_once(";base64,").map(|(_, text)| text);
            let text = text.ok_or_else(|| error!(Unsupported, "a data URI is not base64"))?;
            let decoded = STANDARD_PAD_INDIFFERENT.decode(text);
            decoded.map_err(|cause| error!(InvalidData, "a data URI is damaged: {cause}"))?
        } else {
            // Some exporters leave a `%` in a file's name as it is.
            let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
            load(&name).or_else(|e| if name == uri { Err(e) } else { load(uri).map_err(|_| e) })?
        };
        self.budget.spend::<u8>(bytes.len())?;
        Ok(bytes)
    }

    fn slice(&self, buffer: Whole, offset: Whole, length: Whole) -> Result<&[u8]> {
        let index = buffer.0;
        let bytes = match &buffer.of(&self.root.buffers, "buffer")?.uri {
            Some(uri) => {
                once(&self.buffers[index], || self.fetch(uri, |it| self.links.buffer(it)))?
            }
            None => (self.embedded.filter(|_| index == 0))
                .ok_or_else(|| error!(InvalidData, "buffer {index} has no data"))?,
        };
        let (end, size) = (offset.0.saturating_add(length.0), bytes.len());
        bytes.get(offset.0..end).ok_or_else(|| {
            error!(InvalidData, "buffer {index} is cut off: it has {size} bytes and needs {end}")
        })
    }

    pub(super) fn view(&self, index: Whole) -> Result<&[u8]> {
        let view = index.of(&self.root.buffer_views, "buffer view")?;
        let Some(packed) = &view.extensions.meshopt else {
            return self.slice(view.buffer, view.byte_offset, view.byte_length);
        };
        once(&self.decompressed_views[index.0], || {
            self.budget.spend::<u8>(packed.count.0.saturating_mul(packed.byte_stride.0))?;
            let bytes = self.slice(packed.buffer, packed.byte_offset, packed.byte_length)?;
            meshopt::decode(packed, bytes).map_err(|e| e.within(format!("buffer view {}", index.0)))
        })
    }

    /// How many components each element of an accessor has.
    pub(super) fn width(&self, index: Whole) -> Result<usize> {
        match index.of(&self.root.accessors, "accessor")?.shape.as_str() {
            "SCALAR" => Ok(1),
            "VEC2" => Ok(2),
            "VEC3" => Ok(3),
            "VEC4" => Ok(4),
            "MAT4" => Ok(16),
            other => Err(error!(InvalidData, "accessor {} has the type `{other}`", index.0)),
        }
    }

    /// An accessor's numbers, `width` for each element.
    pub(super) fn numbers(&self, index: Whole, width: usize) -> Result<Vec<f32>> {
        let accessor = index.of(&self.root.accessors, "accessor")?;
        let (component, bits) = self.read(index, width)?;
        Ok(bits.into_iter().map(|bits| component.number(bits, accessor.normalized)).collect())
    }

    /// An accessor's indices, `width` for each element.
    pub(super) fn indices(&self, index: Whole, width: usize) -> Result<Vec<u32>> {
        let (component, bits) = self.read(index, width)?;
        component.ensure_unsigned().map(|()| bits)
    }

    fn read(&self, index: Whole, width: usize) -> Result<(Component, Vec<u32>)> {
        let found = self.width(index)?;
        let accessor = &self.root.accessors[index.0];
        let read = || {
            ensure!(found == width, InvalidData, "it has {found} components, not {width}");
            let component = Component::new(accessor.component_type)?;
            let count = accessor.count.0;
            let mut bits = match accessor.buffer_view {
                Some(view) => self.elements(view, accessor.byte_offset, component, count, width)?,
                None => {
                    self.budget.spend::<u32>(count.saturating_mul(width))?;
                    vec![0; count * width]
                }
            };
            if let Some(sparse) = &accessor.sparse {
                self.overlay(sparse, component, width, &mut bits)?;
            }
            Ok((component, bits))
        };
        read().map_err(|cause: crate::Error| cause.within(format!("accessor {}", index.0)))
    }

    fn overlay(
        &self,
        json::Sparse { count, indices, values }: &json::Sparse,
        component: Component,
        width: usize,
        bits: &mut [u32],
    ) -> Result<()> {
        let index_type = Component::new(indices.component_type)?;
        index_type.ensure_unsigned()?;
        let read = |part: &json::SparsePart, component, width| {
            self.elements(part.buffer_view, part.byte_offset, component, count.0, width)
        };
        let values = read(values, component, width)?;
        for (place, value) in read(indices, index_type, 1)?.into_iter().zip(values.chunks(width)) {
            let element = bits.chunks_exact_mut(width).nth(place as usize);
            let outside = || error!(InvalidData, "sparse index {place} is out of range");
            element.ok_or_else(outside)?.copy_from_slice(value);
        }
        Ok(())
    }

    fn elements(
        &self,
        view: Whole,
        offset: Whole,
        component: Component,
        count: usize,
        width: usize,
    ) -> Result<Vec<u32>> {
        let bytes = self.view(view)?.get(offset.0..).unwrap_or_default();
        let size = component.size() * width;
        let given = self.root.buffer_views[view.0].byte_stride.filter(|stride| stride.0 > 0);
        let stride = given.map_or(size, |stride| stride.0);
        ensure!(stride >= size, InvalidData, "a stride of {stride} is less than an element");
        let held = bytes.len().checked_sub(size).map_or(0, |rest| rest / stride + 1);
        let view = view.0;
        ensure!(
            count <= held,
            InvalidData,
            "buffer view {view} is cut off: it holds {held} of {count} elements"
        );
        self.budget.spend::<u32>(count.saturating_mul(width))?;
        let mut bits = Vec::with_capacity(count * width);
        for element in bytes.chunks(stride).take(count) {
            bits.extend(element[..size].chunks(component.size()).map(|part| component.bits(part)));
        }
        Ok(bits)
    }
}

fn once(cell: &OnceCell<Vec<u8>>, load: impl FnOnce() -> Result<Vec<u8>>) -> Result<&[u8]> {
    match cell.get() {
        Some(bytes) => Ok(bytes),
        None => load().map(|bytes| cell.get_or_init(|| bytes).as_slice()),
    }
}
