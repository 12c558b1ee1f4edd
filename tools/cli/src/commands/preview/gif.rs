//! Animated GIFs. A frame holds only the pixels that changed, with a palette of its own.

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::canvas::{Canvas, Color};

/// The index of a pixel that stays as it was. The palette has the others.
const UNCHANGED: u8 = 255;
/// The commonest colours are kept exactly, so that what moves leaves no trail on the background.
const EXACT_COLORS: usize = 48;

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
    let mut changed: Vec<_> = pixels
        .filter(|&(index, color)| last.is_none_or(|last| last.pixels[index] != color))
        .collect();
    let stride = picture.width as usize;
    let (top, bottom) = (changed.first()?.0 / stride, changed.last()?.0 / stride);
    let columns = || changed.iter().map(|(index, _)| index % stride);
    let (left, right) = (columns().min()?, columns().max()?);
    let (width, height) = (right - left + 1, bottom - top + 1);

    changed.sort_unstable_by_key(|&(_, [r, g, b])| u32::from_be_bytes([0, r, g, b]));
    let groups = group(changed.chunk_by(|a, b| a.1 == b.1).collect());
    let mut buffer = vec![UNCHANGED; width * height];
    for (group, entry) in groups.iter().zip(0..=u8::MAX) {
        for (index, _) in group.shades.iter().copied().flatten() {
            buffer[(index / stride - top) * width + index % stride - left] = entry;
        }
    }
    let mut palette: Vec<u8> = groups.iter().flat_map(|group| group.mean).collect();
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

/// The pixels of one colour, with their indices.
type Shade<'a> = &'a [(usize, Color)];

/// Colours that share an entry of the palette.
struct Group<'a> {
    shades: Vec<Shade<'a>>,
    mean: Color,
    /// The channel in which they differ most, and the sum of the squared errors there.
    widest: (usize, f64),
}

impl<'a> Group<'a> {
    fn new(shades: Vec<Shade<'a>>) -> Self {
        let sum = |term: &dyn Fn(Color) -> f64| -> f64 {
            shades.iter().map(|shade| term(shade[0].1) * shade.len() as f64).sum()
        };
        let count = sum(&|_| 1.0);
        let mean = [0, 1, 2].map(|channel| sum(&|color| color[channel].into()) / count);
        let error = |channel: usize| {
            (channel, sum(&|color| (f64::from(color[channel]) - mean[channel]).powi(2)))
        };
        let widest = (0..3).map(error).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
        Self { shades, mean: mean.map(|value| value.round() as u8), widest }
    }
}

/// Fills a palette by cutting the worst group in two, again and again.
fn group(mut shades: Vec<Shade<'_>>) -> Vec<Group<'_>> {
    shades.sort_by_key(|shade| std::cmp::Reverse(shade.len()));
    let rest = shades.split_off(EXACT_COLORS.min(shades.len()));
    let mut groups: Vec<_> = shades.into_iter().map(|shade| Group::new(vec![shade])).collect();
    groups.extend((!rest.is_empty()).then(|| Group::new(rest)));
    while groups.len() < usize::from(UNCHANGED) {
        let mixed = (0..groups.len()).filter(|&index| groups[index].shades.len() > 1);
        let worst = mixed.max_by(|&a, &b| groups[a].widest.1.total_cmp(&groups[b].widest.1));
        let Some(worst) = worst else { break };
        let Group { mut shades, mean, widest: (channel, _) } = groups.swap_remove(worst);
        shades.sort_by_key(|shade| shade[0].1[channel]);
        let cut = shades.partition_point(|shade| shade[0].1[channel] < mean[channel]);
        let upper = shades.split_off(cut.clamp(1, shades.len() - 1));
        groups.extend([Group::new(shades), Group::new(upper)]);
    }
    groups
}
