//! The stage of sprites: their layers on a chequered ground, with the pivot and the hitboxes.

use std::sync::Arc;

use kineo::{
    AnimatorRef, Name,
    asset::{Page, Sheet},
    sprite::{BlendMode, Hitbox, Sprite},
};

use super::{
    canvas::{Canvas, LINE_HEIGHT, mix, text_width},
    theme,
};

/// The narrowest picture that has room for the names of the boxes.
const KEY_WIDTH: i32 = 320;

/// All that an animator has covered, in pixels from its position, and the boxes that it has had.
#[derive(Default)]
pub struct Extent {
    low: [f32; 2],
    high: [f32; 2],
    boxes: Vec<Name>,
}

impl Extent {
    pub fn include(&mut self, animator: &AnimatorRef<'_>, with_boxes: bool) {
        animator.sprites(|sprite| {
            if !sprite.source.is_empty() {
                self.cover(rect_of(sprite));
            }
        });
        animator.hitboxes(|hitbox| {
            if with_boxes {
                self.cover(hitbox.rect);
                self.boxes.extend((!self.boxes.contains(&hitbox.name)).then_some(hitbox.name));
            }
        });
    }

    fn cover(&mut self, [x, y, w, h]: [f32; 4]) {
        self.low = [self.low[0].min(x), self.low[1].min(y)];
        self.high = [self.high[0].max(x + w), self.high[1].max(y + h)];
    }
}

fn rect_of(sprite: &Sprite) -> [f32; 4] {
    let ([x, y], [across, down]) = (sprite.corner(), sprite.scale);
    [x, y, sprite.source.w as f32 * across, sprite.source.h as f32 * down]
}

pub struct Stage {
    sheets: Vec<Arc<Sheet>>,
    /// Where the animator is in the picture.
    origin: [f32; 2],
    zoom: f32,
    /// The names of the boxes, each of which has a colour.
    boxes: Vec<Name>,
    is_plain: bool,
}

impl Stage {
    pub fn new(sheets: Vec<Arc<Sheet>>, extent: Extent, size: [i32; 2], is_plain: bool) -> Self {
        let Extent { low, high, boxes } = extent;
        let size = size.map(|pixels| pixels as f32);
        let fit = |axis: usize| size[axis] * 0.86 / (high[axis] - low[axis]).max(1.0);
        let zoom = fit(0).min(fit(1));
        // Pixel art is scaled by whole numbers only.
        let zoom = if zoom >= 1.0 { zoom.floor() } else { zoom };
        let origin =
            [0, 1].map(|axis| ((size[axis] - (low[axis] + high[axis]) * zoom) / 2.0).round());
        Self { sheets, origin, zoom, boxes, is_plain }
    }

    pub fn draw(&self, animator: &AnimatorRef<'_>, canvas: &mut Canvas) {
        if !self.is_plain {
            self.draw_ground(canvas);
        }
        let ground = canvas.clone();
        animator.sprites(|sprite| {
            let sheet = self.sheets.iter().find(|sheet| sheet.id() == sprite.sheet);
            let page = sheet.and_then(|sheet| sheet.pages().get(sprite.page as usize));
            match page.filter(|page| page.pixels().is_some()) {
                _ if sprite.source.is_empty() => {}
                Some(page) => self.draw_sprite(sprite, page, &ground, canvas),
                None => self.draw_placeholder(sprite, canvas),
            }
        });
        if !self.is_plain {
            animator.hitboxes(|hitbox| self.draw_hitbox(hitbox, canvas));
            let pivot = self.origin.map(|pixels| pixels as i32);
            canvas.diamond(pivot, 5, theme::PANEL_TEXT);
            canvas.diamond(pivot, 3, theme::STAGE_TEXT);
        }
    }

    /// A rectangle of the animator's, in the picture.
    fn placed(&self, [x, y, w, h]: [f32; 4]) -> [i32; 4] {
        let place = |axis: usize, at: f32| (self.origin[axis] + at * self.zoom).round() as i32;
        let (left, top) = (place(0, x), place(1, y));
        [left, top, (place(0, x + w) - left).max(1), (place(1, y + h) - top).max(1)]
    }

    fn draw_ground(&self, canvas: &mut Canvas) {
        let cell = (self.zoom * 2.0_f32.powf((24.0 / self.zoom).log2().ceil().max(0.0))) as i32;
        let [x, y] = self.origin.map(|pixels| pixels as i32);
        let dark = mix(theme::STAGE, theme::FLOOR, 0.5);
        for (row, down) in canvas.pixels.chunks_mut(canvas.width as usize).zip(-y..) {
            for (pixel, across) in row.iter_mut().zip(-x..) {
                if (across.div_euclid(cell) + down.div_euclid(cell)) % 2 == 0 {
                    *pixel = dark;
                }
            }
        }
        canvas.fill([0, y, canvas.width, 1], theme::STAGE_LINE, 1.0);
    }

    fn draw_sprite(&self, sprite: &Sprite, page: &Page, ground: &Canvas, canvas: &mut Canvas) {
        let [left, top, width, height] = self.placed(rect_of(sprite));
        // A sprite that is made smaller needs several of its pixels for each of the picture's.
        let samples = (1.0 / self.zoom).ceil().min(4.0) as i32;
        for y in top.max(0)..(top + height).min(canvas.height) {
            for x in left.max(0)..(left + width).min(canvas.width) {
                let index = (y * canvas.width + x) as usize;
                let under = if sprite.blend == BlendMode::Replace {
                    ground.pixels[index]
                } else {
                    canvas.pixels[index]
                };
                let mut sum = under.map(f32::from);
                for sample in 0..samples * samples {
                    let within =
                        |pixel: i32, step: i32| pixel as f32 + (step as f32 + 0.5) / samples as f32;
                    let across = within(x - left, sample % samples) / width as f32;
                    let down = within(y - top, sample / samples) / height as f32;
                    let (color, alpha) = texel(sprite, page, [across, down]);
                    let hides = f32::from(sprite.blend != BlendMode::Additive);
                    for channel in 0..3 {
                        let change = color[channel] - hides * f32::from(under[channel]);
                        sum[channel] += change * alpha / (samples * samples) as f32;
                    }
                }
                canvas.pixels[index] = sum.map(|value| (value + 0.5) as u8);
            }
        }
    }

    /// Stands in for a frame of a texture that only the game has.
    fn draw_placeholder(&self, sprite: &Sprite, canvas: &mut Canvas) {
        let rect @ [x, y, w, h] = self.placed(rect_of(sprite));
        canvas.fill(rect, theme::accent(sprite.frame as usize), 0.25);
        canvas.outline(rect, theme::STAGE_FAINT_TEXT);
        let label = format!("{:?}", sprite.source.to_array());
        let corner = [x + (w - text_width(&label)) / 2, y + (h - LINE_HEIGHT) / 2];
        canvas.text(corner, &label, theme::STAGE_TEXT);
    }

    fn draw_hitbox(&self, hitbox: &Hitbox, canvas: &mut Canvas) {
        let index = self.boxes.iter().position(|&name| name == hitbox.name).unwrap_or(0);
        let color = theme::accent(1 + 3 * index);
        let rect @ [x, y, w, h] = self.placed(hitbox.rect);
        canvas.fill(rect, color, 0.12);
        canvas.outline(rect, color);
        let [left, top, ..] = self.placed([hitbox.point[0], hitbox.point[1], 0.0, 0.0]);
        if (2 * (left - x) - w).abs().max((2 * (top - y) - h).abs()) > 2 {
            canvas.diamond([left, top], 3, color);
        }
        // Its name goes in a key at the bottom left, where it hides no art.
        let line = canvas.height - 6 - (index as i32 + 1) * LINE_HEIGHT;
        if canvas.width >= KEY_WIDTH && line > canvas.height / 3 {
            canvas.fill([6, line + 4, 9, 9], color, 1.0);
            canvas.text([20, line], &hitbox.name.to_string(), theme::STAGE_FAINT_TEXT);
        }
    }
}

/// The tinted and flashed colour, from 0 to 255, and the alpha at fractions of a sprite's size.
fn texel(sprite: &Sprite, page: &Page, [across, down]: [f32; 2]) -> ([f32; 3], f32) {
    let (source, flash) = (sprite.source, sprite.flash);
    let pixel = |fraction: f32, size: i32, is_flipped: bool| {
        let pixel = ((fraction * size as f32) as i32).min(size - 1);
        if is_flipped { size - 1 - pixel } else { pixel }
    };
    let (x, y) = (pixel(across, source.w, sprite.flip_x), pixel(down, source.h, sprite.flip_y));
    let (x, y) = if sprite.rotated { (source.h - 1 - y, x) } else { (x, y) };
    let index = (source.y + y) as usize * page.width() as usize + (source.x + x) as usize;
    let rgba = page.pixels().and_then(|pixels| pixels.as_chunks().0.get(index)).unwrap_or(&[0; 4]);
    let tinted = |channel: usize| f32::from(rgba[channel]) * sprite.tint[channel];
    let flashed =
        |channel: usize| tinted(channel) + (flash[channel] * 255.0 - tinted(channel)) * flash[3];
    ([0, 1, 2].map(flashed), tinted(3) / 255.0)
}
