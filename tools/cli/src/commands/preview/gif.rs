//! Animated GIFs. A frame holds only the pixels that changed, with a palette of its own.

use std::collections::BTreeMap;

use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::canvas::{Canvas, Color};

/// The index of a pixel that stays as it was. The palette has the others.
const UNCHANGED: u8 = 255;
/// A picture's commonest colours are kept exactly, so that what moves leaves no trail on them.
const EXACT_COLORS: usize = 48;
/// The quantiser learns from its samples one by one, and a few would leave it near its first guess.
const LEAST_SAMPLES: usize = 10_000;

pub struct Animation {
    encoder: Encoder<Vec<u8>>,
    /// Seconds from one picture to the next.
    interval: f64,
    pictures: u32,
    last: Option<Canvas>,
    /// Held back, since pictures that are the same add to its delay.
    pending: Option<Frame<'static>>,
}

impl Animation {
    pub fn new([width, height]: [i32; 2], interval: f64) -> Result<Self, EncodingError> {
        let mut encoder = Encoder::new(Vec::new(), width as u16, height as u16, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        // Browsers slow down a GIF whose frames are shorter than this.
        Ok(Self { encoder, interval: interval.max(0.02), pictures: 0, last: None, pending: None })
    }

    pub fn add(&mut self, picture: Canvas) -> Result<(), EncodingError> {
        if let Some(frame) = difference(self.last.as_ref(), &picture)
            && let Some(earlier) = self.pending.replace(frame)
        {
            self.encoder.write_frame(&earlier)?;
        }
        // Delays are whole hundredths of a second, so the rounding is spread over the frames.
        let start = |picture: u32| (f64::from(picture) * self.interval * 100.0).round();
        if let Some(frame) = &mut self.pending {
            frame.delay = frame
                .delay
                .saturating_add((start(self.pictures + 1) - start(self.pictures)) as u16);
        }
        self.pictures += 1;
        self.last = Some(picture);
        Ok(())
    }

    pub fn finish(mut self) -> Result<Vec<u8>, EncodingError> {
        self.pending.iter().try_for_each(|frame| self.encoder.write_frame(frame))?;
        self.encoder.into_inner()
    }
}

fn difference(last: Option<&Canvas>, picture: &Canvas) -> Option<Frame<'static>> {
    let pixels = picture.pixels.iter().copied().enumerate();
    let changed: Vec<_> = pixels
        .filter(|&(index, color)| last.is_none_or(|last| last.pixels[index] != color))
        .collect();
    let stride = picture.width as usize;
    let (top, bottom) = (changed.first()?.0 / stride, changed.last()?.0 / stride);
    let columns = || changed.iter().map(|(index, _)| index % stride);
    let (left, right) = (columns().min()?, columns().max()?);
    let (width, height) = (right - left + 1, bottom - top + 1);

    let (mut palette, entries) = quantize(changed.iter().map(|&(_, color)| color), picture);
    let mut buffer = vec![UNCHANGED; width * height];
    for (index, color) in &changed {
        buffer[(index / stride - top) * width + index % stride - left] = entries[color];
    }
    palette.resize(256 * 3, 0);
    Some(Frame {
        left: left as u16,
        top: top as u16,
        width: width as u16,
        height: height as u16,
        dispose: DisposalMethod::Keep,
        transparent: last.map(|_| UNCHANGED),
        palette: Some(palette),
        buffer: buffer.into(),
        ..Frame::default()
    })
}

/// A palette for some of a picture's pixels, and each colour's entry in it. All are exact if there is room.
fn quantize(
    pixels: impl Iterator<Item = Color>,
    picture: &Canvas,
) -> (Vec<u8>, BTreeMap<Color, u8>) {
    let mut counts = BTreeMap::from_iter(pixels.map(|color| (color, 0)));
    for run in picture.pixels.chunk_by(Color::eq) {
        counts.entry(run[0]).and_modify(|count| *count += run.len());
    }
    let mut colors = Vec::from_iter(counts.keys().copied());
    colors.sort_by_key(|color| std::cmp::Reverse(counts[color]));
    let room = usize::from(UNCHANGED);
    let rest = colors.split_off(if colors.len() > room { EXACT_COLORS } else { colors.len() });
    let mut palette = colors.concat();
    let mut entries = BTreeMap::from_iter(colors.into_iter().zip(0..=u8::MAX));
    if !rest.is_empty() {
        let rgba = |&[r, g, b]: &Color| [r, g, b, u8::MAX];
        let samples = rest.iter().cycle().take(rest.len().max(LEAST_SAMPLES)).flat_map(rgba);
        let quantizer = NeuQuant::new(1, room - EXACT_COLORS, &Vec::from_iter(samples));
        palette.extend(quantizer.color_map_rgb());
        let entry = |color| (EXACT_COLORS + quantizer.index_of(&rgba(color))) as u8;
        entries.extend(rest.iter().map(|color| (*color, entry(color))));
    }
    (palette, entries)
}
