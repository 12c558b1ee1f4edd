//! The hue and saturation modes, which Aseprite has corrected since `asefile` copied them.
//!
//! The colours are those of the W3C's compositing specification; the rounding is Aseprite's.

use super::model::Style;

type Pixel = [u8; 4];
type Color = [f64; 3];

/// The product of two numbers in which 255 stands for 1.
pub(super) fn scale(value: i32, factor: u8) -> i32 {
    let product = value * i32::from(factor) + 128;
    (product + (product >> 8)) >> 8
}

/// `source` over `backdrop`, in the hue or else the saturation mode.
pub(super) fn hue_or_saturation(backdrop: Pixel, source: Pixel, style: Style) -> Pixel {
    let alpha = scale(source[3].into(), style.opacity) as u8;
    if backdrop[3] == 0 {
        return [source[0], source[1], source[2], alpha];
    }
    let [below, above] =
        [backdrop, source].map(|[r, g, b, _]| [r, g, b].map(|value| f64::from(value) / 255.0));
    let (hue, vividness) = if style.mode == Style::HUE { (above, below) } else { (below, above) };
    let color = with_luminosity(with_saturation(hue, vividness), luminosity(below));
    let plain = over(backdrop, [source[0], source[1], source[2]], alpha);
    let blended = over(backdrop, color.map(|value| (255.0 * value) as u8), alpha);
    // The mode counts for as much as the backdrop is there, and then for as much as both are.
    let both = scale(backdrop[3].into(), alpha) as u8;
    mix(mix(plain, blended, backdrop[3]), blended, both)
}

fn over(backdrop: Pixel, color: [u8; 3], alpha: u8) -> Pixel {
    let total = i32::from(alpha) + i32::from(backdrop[3]) - scale(backdrop[3].into(), alpha);
    std::array::from_fn(|channel| {
        let from = i32::from(backdrop[channel]);
        let moved = |&to: &u8| from + (i32::from(to) - from) * i32::from(alpha) / total;
        color.get(channel).map_or(total, moved) as u8
    })
}

fn mix(from: Pixel, to: Pixel, amount: u8) -> Pixel {
    std::array::from_fn(|channel| {
        let (from, to) = (i32::from(from[channel]), i32::from(to[channel]));
        (from + scale(to - from, amount)) as u8
    })
}

fn extremes([r, g, b]: Color) -> (f64, f64) {
    (r.min(g).min(b), r.max(g).max(b))
}

fn luminosity([r, g, b]: Color) -> f64 {
    0.3 * r + 0.59 * g + 0.11 * b
}

fn with_saturation(color: Color, model: Color) -> Color {
    let ((least, most), (low, high)) = (extremes(color), extremes(model));
    let stretched = |value: f64| (value - least) * (high - low) / (most - least);
    if most > least { color.map(stretched) } else { [0.0; 3] }
}

fn with_luminosity(color: Color, wanted: f64) -> Color {
    let shift = wanted - luminosity(color);
    let mut color = color.map(|value| value + shift);
    let (gray, (least, most)) = (luminosity(color), extremes(color));
    if least < 0.0 {
        color = color.map(|value| gray + (value - gray) * gray / (gray - least));
    }
    if most > 1.0 {
        color = color.map(|value| gray + (value - gray) * (1.0 - gray) / (most - gray));
    }
    color
}
