//! An opaque picture, and the few shapes that previews are made of.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

/// sRGB.
pub type Color = [u8; 3];

pub const LETTER_WIDTH: i32 = get_raster_width(FontWeight::Regular, RasterHeight::Size16) as i32;
pub const LINE_HEIGHT: i32 = 16;

/// Whatever is drawn past its edges is cut off.
#[derive(Clone)]
pub struct Canvas {
    pub width: i32,
    pub height: i32,
    pub pixels: Vec<Color>,
}

pub fn mix(under: Color, over: Color, amount: f32) -> Color {
    std::array::from_fn(|index| {
        let (under, over) = (f32::from(under[index]), f32::from(over[index]));
        (under + (over - under) * amount + 0.5) as u8
    })
}

pub fn text_width(text: &str) -> i32 {
    text.chars().take(10_000).count() as i32 * LETTER_WIDTH
}

/// As much of the text as fits in a width.
pub fn shortened(text: &str, width: i32) -> String {
    let room = (width / LETTER_WIDTH).max(0) as usize;
    match room {
        _ if text_width(text) <= width => text.to_owned(),
        0..3 => String::new(),
        _ => text.chars().take(room - 1).chain(['·']).collect(),
    }
}

impl Canvas {
    pub fn new([width, height]: [i32; 2], color: Color) -> Self {
        Self { width, height, pixels: vec![color; (width * height) as usize] }
    }

    pub fn pixel(&mut self, x: i32, y: i32) -> Option<&mut Color> {
        let is_within = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        is_within.then(|| &mut self.pixels[(y * self.width + x) as usize])
    }

    pub fn blend(&mut self, x: i32, y: i32, color: Color, opacity: f32) {
        if let Some(pixel) = self.pixel(x, y).filter(|_| opacity > 0.0) {
            *pixel = mix(*pixel, color, opacity.min(1.0));
        }
    }

    pub fn fill(&mut self, [x, y, w, h]: [i32; 4], color: Color, opacity: f32) {
        for y in y.max(0)..y.saturating_add(h).min(self.height) {
            for x in x.max(0)..x.saturating_add(w).min(self.width) {
                self.blend(x, y, color, opacity);
            }
        }
    }

    pub fn outline(&mut self, [x, y, w, h]: [i32; 4], color: Color) {
        for side in [[x, y, w, 1], [x, y + h - 1, w, 1], [x, y, 1, h], [x + w - 1, y, 1, h]] {
            self.fill(side, color, 1.0);
        }
    }

    pub fn diamond(&mut self, [x, y]: [i32; 2], radius: i32, color: Color) {
        for down in -radius..=radius {
            for across in -radius..=radius {
                let inside = (radius - across.abs() - down.abs()) as f32;
                self.blend(x + across, y + down, color, inside + 0.5);
            }
        }
    }

    /// Writes one line from its top left corner.
    pub fn text(&mut self, [mut x, y]: [i32; 2], text: &str, color: Color) {
        let raster = |letter| get_raster(letter, FontWeight::Regular, RasterHeight::Size16);
        for letter in text.chars().take((self.width / LETTER_WIDTH) as usize) {
            let Some(glyph) = raster(letter).or_else(|| raster('?')) else { continue };
            for (row, down) in glyph.rows().zip(0..) {
                for (&coverage, across) in row.iter().zip(0..) {
                    // The font's strokes are thin, and none reaches full coverage.
                    self.blend(x + across, y + down, color, f32::from(coverage) / 190.0);
                }
            }
            x += LETTER_WIDTH;
        }
    }

    pub fn paste(&mut self, other: &Self, [x, y]: [i32; 2]) {
        for (row, down) in other.pixels.chunks(other.width as usize).zip(0..) {
            let start = ((y + down) * self.width + x) as usize;
            self.pixels[start..start + row.len()].copy_from_slice(row);
        }
    }
}
