//! Decodes buffer views under `EXT_meshopt_compression` and `KHR_meshopt_compression`.
//!
//! The reference library is C++ and would bring its runtime into every host, and the port to Rust
//! gets rotations wrong. Each decoder here gives `None` for data that is damaged or cut off.

use std::collections::VecDeque;

use super::json::Meshopt;
use crate::{Result, error::error};

pub(super) fn decode(view: &Meshopt, bytes: &[u8]) -> Result<Vec<u8>> {
    let (count, stride) = (view.count.0, view.byte_stride.0);
    let narrowed = |indices: Vec<u32>| {
        indices.into_iter().flat_map(|index| index.to_le_bytes().into_iter().take(stride)).collect()
    };
    let decoded = match (view.mode.as_str(), stride) {
        ("ATTRIBUTES", 4..=256) if stride % 4 == 0 => attributes(bytes, count, stride),
        ("TRIANGLES", 2 | 4) if count % 3 == 0 => triangles(bytes, count / 3).map(narrowed),
        ("INDICES", 2 | 4) => sequence(bytes, count).map(narrowed),
        (mode, _) => {
            return Err(error!(
                InvalidData,
                "meshopt has no `{mode}` of {count} by {stride} bytes"
            ));
        }
    };
    let damaged = || error!(InvalidData, "the meshopt data is damaged or cut off");
    let mut decoded = decoded.ok_or_else(damaged)?;
    match (view.filter.as_deref().unwrap_or("NONE"), stride) {
        ("NONE", _) => {}
        ("OCTAHEDRAL", 4 | 8) => filter_fours(&mut decoded, stride / 4, octahedral),
        ("QUATERNION", 8) => filter_fours(&mut decoded, 2, quaternion),
        ("COLOR", 4 | 8) => filter_fours(&mut decoded, stride / 4, color),
        ("EXPONENTIAL", _) => decoded.as_chunks_mut().0.iter_mut().for_each(exponential),
        (filter, _) => {
            return Err(error!(InvalidData, "meshopt has no `{filter}` filter of {stride} bytes"));
        }
    }
    Ok(decoded)
}

fn unzigzag(value: u32) -> u32 {
    (value >> 1) ^ (value & 1).wrapping_neg()
}

fn little_endian(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |value, &byte| value << 8 | u32::from(byte))
}

/// Field `index` of a run of two-bit fields.
fn two_bits(bytes: &[u8], index: usize) -> usize {
    usize::from(bytes[index / 4] >> (index % 4 * 2) & 3)
}

/// Elements come in blocks, as one plane of differences for each of their bytes.
fn attributes(bytes: &[u8], count: usize, stride: usize) -> Option<Vec<u8>> {
    let (header, body) = bytes.split_first()?;
    let (words, least_tail) = match header {
        0xa0 => (0, 32),
        0xa1 => (stride / 4, 24),
        _ => return None,
    };
    let mut data = &body[..body.len().checked_sub((stride + words).max(least_tail))?];
    let (first, codings) = body[body.len() - stride - words..].split_at(stride);
    let block = ((8192 / stride) & !15).min(256);
    let mut previous = first.to_vec();
    let mut planes = vec![[0; 256]; stride];
    let mut decoded = Vec::new();
    for start in (0..count).step_by(block) {
        let length = block.min(count - start);
        let controls = data.split_off(..words)?;
        for (index, plane) in planes.iter_mut().enumerate() {
            match (words > 0).then(|| two_bits(controls, index)) {
                None => read_plane(&mut data, plane, length, [0, 2, 4, 8])?,
                Some(0) => read_plane(&mut data, plane, length, [0, 1, 2, 4])?,
                Some(1) => read_plane(&mut data, plane, length, [1, 2, 4, 8])?,
                Some(2) => plane.fill(0),
                Some(_) => plane[..length].copy_from_slice(data.split_off(..length)?),
            }
        }
        #[allow(clippy::needless_range_loop, reason = "it takes one column across the planes")]
        for element in 0..length {
            for (word, value) in previous.as_chunks_mut().0.iter_mut().enumerate() {
                let change = std::array::from_fn(|byte| planes[word * 4 + byte][element]);
                apply_change(value, change, codings.get(word).copied().unwrap_or(0))?;
            }
            decoded.extend_from_slice(&previous);
        }
    }
    data.is_empty().then_some(decoded)
}

/// A plane is groups of 16 values of a few bits, in which all ones means that a whole byte follows.
fn read_plane(
    data: &mut &[u8],
    plane: &mut [u8; 256],
    length: usize,
    widths: [usize; 4],
) -> Option<()> {
    let groups = length.div_ceil(16);
    let header = data.split_off(..groups.div_ceil(4))?;
    for (index, group) in plane.chunks_mut(16).take(groups).enumerate() {
        let bits = widths[two_bits(header, index)];
        let packed = data.split_off(..bits * 2)?;
        match bits {
            0 => group.fill(0),
            8 => group.copy_from_slice(packed),
            _ => {
                let escape = (1 << bits) - 1;
                for (place, value) in group.iter_mut().enumerate() {
                    let at = place * bits;
                    let shift = if bits == 1 { at % 8 } else { 8 - bits - at % 8 };
                    let small = packed[at / 8] >> shift & escape;
                    *value = if small == escape { *data.split_off_first()? } else { small };
                }
            }
        }
    }
    Some(())
}

fn apply_change(value: &mut [u8; 4], change: [u8; 4], coding: u8) -> Option<()> {
    match coding & 3 {
        kind @ (0 | 1) => {
            let size = usize::from(kind) + 1;
            for (part, change) in value.chunks_mut(size).zip(change.chunks(size)) {
                let sum = little_endian(part).wrapping_add(unzigzag(little_endian(change)));
                part.copy_from_slice(&sum.to_le_bytes()[..size]);
            }
        }
        2 => {
            let flipped = u32::from_le_bytes(change).rotate_right(u32::from(coding >> 4));
            *value = (u32::from_le_bytes(*value) ^ flipped).to_le_bytes();
        }
        _ => return None,
    }
    Some(())
}

fn read_varint(data: &mut &[u8]) -> Option<u32> {
    let mut value = 0;
    for shift in [0, 7, 14, 21, 28] {
        let byte = *data.split_off_first()?;
        value |= u32::from(byte & 127) << shift;
        if byte < 128 {
            break;
        }
    }
    Some(value)
}

fn sequence(bytes: &[u8], count: usize) -> Option<Vec<u32>> {
    let [0xd0 | 0xd1, data @ .., _, _, _, _] = bytes else { return None };
    let mut data = data;
    let mut last = [0_u32; 2];
    let indices = (0..count).map(|_| {
        let code = read_varint(&mut data)?;
        let baseline = &mut last[code as usize & 1];
        *baseline = baseline.wrapping_add(unzigzag(code >> 1));
        Some(*baseline)
    });
    indices.collect::<Option<_>>().filter(|_| data.is_empty())
}

/// Triangles refer to recent edges and vertices, newest first.
struct TriangleReader<'a> {
    data: &'a [u8],
    edges: VecDeque<[u32; 2]>,
    vertices: VecDeque<u32>,
    next_new: u32,
    last_given: u32,
}

impl TriangleReader<'_> {
    fn new_vertex(&mut self) -> u32 {
        self.next_new += 1;
        self.next_new - 1
    }

    fn given_vertex(&mut self, step: Option<i32>) -> Option<u32> {
        let step = step.map(i32::cast_unsigned);
        let step = step.or_else(|| read_varint(&mut self.data).map(unzigzag))?;
        self.last_given = self.last_given.wrapping_add(step);
        Some(self.last_given)
    }

    fn beside_edge(&mut self, code: u8, has_steps: bool) -> Option<[u32; 3]> {
        let [a, b] = *self.edges.get(usize::from(code >> 4))?;
        let (c, is_fresh) = match code & 15 {
            0 => (self.new_vertex(), true),
            13 if has_steps => (self.given_vertex(Some(-1))?, true),
            14 if has_steps => (self.given_vertex(Some(1))?, true),
            15 => (self.given_vertex(None)?, true),
            age => (*self.vertices.get(usize::from(age))?, false),
        };
        if is_fresh {
            self.vertices.push_front(c);
        }
        Some([a, b, c])
    }

    fn apart(&mut self, code: u8, table: &[u8; 16]) -> Option<[u32; 3]> {
        let in_table = code < 0xfe;
        let pair =
            if in_table { &table[usize::from(code & 15)] } else { self.data.split_off_first()? };
        if !in_table && *pair == 0 {
            self.next_new = 0;
        }
        let sources = [if code == 0xff { 15 } else { 0 }, pair >> 4, pair & 15];
        let mut corners = [0; 3];
        for (corner, source) in corners.iter_mut().zip(sources) {
            *corner = match source {
                0 => self.new_vertex(),
                15 => self.given_vertex(None)?,
                age => *self.vertices.get(usize::from(age) - 1)?,
            };
        }
        for (corner, source) in corners.into_iter().zip(sources) {
            if matches!(source, 0 | 15) {
                self.vertices.push_front(corner);
            }
        }
        self.edges.push_front([corners[1], corners[0]]);
        Some(corners)
    }
}

fn triangles(bytes: &[u8], count: usize) -> Option<Vec<u32>> {
    let [header @ (0xe0 | 0xe1), body @ ..] = bytes else { return None };
    let (body, table) = body.split_last_chunk()?;
    let (codes, data) = body.split_at_checked(count)?;
    let (edges, vertices) = Default::default();
    let mut reader = TriangleReader { data, edges, vertices, next_new: 0, last_given: 0 };
    let mut indices = Vec::new();
    for &code in codes {
        let [a, b, c] = match code {
            ..0xf0 => reader.beside_edge(code, *header == 0xe1)?,
            _ => reader.apart(code, table)?,
        };
        reader.edges.push_front([c, b]);
        reader.edges.push_front([a, c]);
        reader.edges.truncate(16);
        reader.vertices.truncate(16);
        indices.extend([a, b, c]);
    }
    reader.data.is_empty().then_some(indices)
}

/// Runs a filter on each four signed integers of `size` bytes. It is told the largest of those.
fn filter_fours(bytes: &mut [u8], size: usize, filter: fn([i32; 4], i32) -> [i32; 4]) {
    let spare = 32 - 8 * size;
    for element in bytes.chunks_exact_mut(size * 4) {
        let read =
            |i: usize| ((little_endian(&element[i * size..][..size]) << spare) as i32) >> spare;
        let filtered = filter(std::array::from_fn(read), i32::MAX >> spare);
        for (part, value) in element.chunks_mut(size).zip(filtered) {
            part.copy_from_slice(&value.to_le_bytes()[..size]);
        }
    }
}

fn rounded(value: f32) -> i32 {
    libm::roundf(value) as i32
}

fn octahedral([x, y, one, w]: [i32; 4], full: i32) -> [i32; 4] {
    let z = one - x.abs() - y.abs();
    let unfold = |value: i32| if value >= 0 { value + z.min(0) } else { value - z.min(0) };
    let [x, y, z] = [unfold(x), unfold(y), z].map(|value| value as f32);
    let scale = full as f32 / (x * x + y * y + z * z).sqrt();
    [rounded(x * scale), rounded(y * scale), rounded(z * scale), w]
}

fn quaternion([x, y, z, tag]: [i32; 4], full: i32) -> [i32; 4] {
    let scale = std::f32::consts::FRAC_1_SQRT_2 / (tag | 3) as f32;
    let [x, y, z] = [x, y, z].map(|value| value as f32 * scale);
    let largest = (1.0 - x * x - y * y - z * z).max(0.0).sqrt();
    let mut components = [largest, x, y, z].map(|value| rounded(value * full as f32));
    components.rotate_right((tag & 3) as usize);
    components
}

fn color([luma, orange, green, alpha]: [i32; 4], signed_full: i32) -> [i32; 4] {
    let full = signed_full * 2 + 1;
    let (luma, alpha) = (luma & full, alpha & full);
    // The highest set bit of alpha says how many bits the components have.
    let one = (2 << alpha.max(1).ilog2()) - 1;
    let alpha = (alpha << 1) & one | alpha & 1;
    [luma + orange - green, luma + green, luma - orange - green, alpha]
        .map(|value| rounded(value as f32 * (full as f32 / one as f32)))
}

fn exponential(bytes: &mut [u8; 4]) {
    let packed = i32::from_le_bytes(*bytes);
    *bytes = libm::ldexpf((packed << 8 >> 8) as f32, packed >> 24).to_le_bytes();
}
