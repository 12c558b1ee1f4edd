//! The table of page rectangles and flash colours that a crowd's instances refer to. The
//! Compatibility renderer keeps an instance's own data as half floats, which cannot hold them.

use std::collections::HashMap;

use godot::prelude::*;

use crate::canvas;

/// Looks in a row of the texture. Half floats count exactly as far as its width.
const COLUMNS: usize = 512;

#[derive(Default)]
pub struct Looks {
    indices: HashMap<u128, u32, foldhash::fast::FixedState>,
    /// Two texels for each.
    texels: Vec<[[f32; 4]; 2]>,
    uploaded: usize,
}

impl Looks {
    /// The column and the row of a look.
    #[inline]
    pub fn place(&mut self, rect: [i32; 4], flash: [f32; 4]) -> [f32; 2] {
        // Five bits a channel bound the table, whatever colours a game flashes.
        let coarse = |channel: f32| (channel.clamp(0.0, 1.0) * 31.0 + 0.5) as u8;
        let [r, g, b, _] = if flash[3] > 0.0 { flash.map(coarse) } else { [0; 4] };
        let key = rect.iter().fold(0, |key, &number| key << 24 | u128::from(number as u32));
        let key = key << 32 | u128::from(u32::from_le_bytes([r, g, b, 0]));
        let index = *self.indices.entry(key).or_insert_with(|| {
            let color = [r, g, b, 0].map(|channel| f32::from(channel) / 31.0);
            self.texels.push([rect.map(|number| number as f32), color]);
            self.texels.len() as u32 - 1
        }) as usize;
        [(index % COLUMNS * 2) as f32, (index / COLUMNS) as f32]
    }

    /// A texture of the table, if it has grown since the last.
    pub fn new_texture(&mut self) -> Option<Gd<Resource>> {
        if std::mem::replace(&mut self.uploaded, self.texels.len()) == self.texels.len() {
            return None;
        }
        let rows = self.texels.len().div_ceil(COLUMNS);
        let mut numbers = PackedFloat32Array::from(self.texels.as_flattened().as_flattened());
        numbers.resize(rows * COLUMNS * 8);
        let size = [COLUMNS as u32 * 2, rows as u32];
        Some(canvas::texture(&canvas::image(size, canvas::FORMAT_RGBAF, &numbers.to_byte_array())))
    }
}
