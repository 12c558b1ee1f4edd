//! The floor: a grid that slides by as the character travels, and the shadow on it.

use kineo::math::Vec3;

use super::{
    camera::Camera,
    raster::{Triangle, cover},
};
use crate::commands::preview::{
    canvas::{Canvas, mix},
    theme,
};

pub struct Floor {
    /// The middle of the lit disc, at the floor's height.
    pub center: Vec3,
    /// The size of the character.
    pub size: f32,
}

impl Floor {
    pub fn draw_grid(&self, travel: Vec3, camera: &Camera, canvas: &mut Canvas) {
        let cell = 2.0_f32.powf((self.size / 4.0).log2().round());
        for (index, pixel) in (0..).zip(&mut canvas.pixels) {
            let (x, y) = ((index % canvas.width) as f32 + 0.5, (index / canvas.width) as f32 + 0.5);
            let hit = |place| camera.hit(place, self.center.y);
            let Some(here) = hit([x, y]) else { continue };
            let presence = ((1.35 - (here - self.center).length() / self.size) / 0.9).min(1.0);
            if presence <= 0.0 {
                continue;
            }
            let (Some(beside), Some(below)) = (hit([x + 1.0, y]), hit([x, y + 1.0])) else {
                continue;
            };
            let line = |along: fn(Vec3) -> f32| {
                let cells = along(here + travel) / cell;
                let per_pixel = along(beside - here).hypot(along(below - here)) / cell;
                (1.0 - (cells - cells.round()).abs() / per_pixel).max(0.0)
            };
            let floor = mix(theme::FLOOR, theme::STAGE_LINE, line(|at| at.x).max(line(|at| at.z)));
            *pixel = mix(*pixel, floor, presence * presence * (3.0 - 2.0 * presence));
        }
    }

    pub fn draw_shadow(&self, triangles: &[Triangle<'_>], camera: &Camera, canvas: &mut Canvas) {
        let [width, height] = [canvas.width, canvas.height].map(|pixels| pixels as usize);
        let mut shadow = vec![0.0_f32; width * height];
        let cast = |point: Vec3| {
            let above = (point.y - self.center.y).max(0.0);
            let place = camera.project(point - camera.sun * (above / camera.sun.y))?.0;
            Some((place, (1.0 - 0.6 * above / self.size).max(0.2)))
        };
        for Triangle { corners, .. } in triangles {
            if let [Some(a), Some(b), Some(c)] = corners.map(|corner| cast(corner.position)) {
                cover([a.0, b.0, c.0], [width, height], |index, [first, second, third]| {
                    shadow[index] = shadow[index].max(first * a.1 + second * b.1 + third * c.1);
                });
            }
        }
        let radius = height.div_ceil(200);
        for (stride, radius) in [(1, 2 * radius), (width, radius), (1, radius), (width, 1)] {
            shadow = blurred(&shadow, stride, radius);
        }
        for (pixel, depth) in canvas.pixels.iter_mut().zip(shadow) {
            if depth > 0.0 {
                *pixel = mix(*pixel, theme::SHADOW, depth * 0.38);
            }
        }
    }
}

/// Spreads each value over its neighbours, which lie `stride` apart.
fn blurred(values: &[f32], stride: usize, radius: usize) -> Vec<f32> {
    let mut spread = vec![0.0; values.len()];
    for (index, value) in values.iter().enumerate().filter(|(_, value)| **value > 0.0) {
        for step in 0..=2 * radius {
            let neighbour = (index + step * stride).wrapping_sub(radius * stride);
            if let Some(total) = spread.get_mut(neighbour) {
                *total += value / (2 * radius + 1) as f32;
            }
        }
    }
    spread
}
