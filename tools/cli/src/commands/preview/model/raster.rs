//! Lit, textured triangles in a depth buffer, with several samples to a pixel.

use kineo::math::Vec3;

use super::{camera::Camera, texture::Texture};
use crate::commands::preview::canvas::{Canvas, mix};

/// Samples along each side of a pixel.
const SAMPLES: usize = 3;
/// Towards the main light, which also casts the shadow.
pub const SUN: Vec3 = Vec3::new(-0.28, 0.82, 0.5);

/// A corner of a triangle, in the camera's world.
#[derive(Clone, Copy)]
pub struct Corner {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: [f32; 2],
    /// Linear red, green and blue.
    pub color: Vec3,
}

pub struct Triangle<'a> {
    pub corners: [Corner; 3],
    pub texture: Option<&'a Texture>,
}

/// Calls `visit` with the index and the barycentric weights of each cell of a grid whose centre a
/// triangle covers.
pub fn cover(
    corners: [[f32; 2]; 3],
    [width, height]: [usize; 2],
    mut visit: impl FnMut(usize, [f32; 3]),
) {
    let [a, b, c] = corners;
    let area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
    if !area.is_normal() {
        return;
    }
    let span = |axis: usize, size: usize| {
        let (low, high) = (a[axis].min(b[axis]).min(c[axis]), a[axis].max(b[axis]).max(c[axis]));
        (low - 0.5).ceil() as usize..((high + 0.5) as usize).min(size)
    };
    let columns = span(0, width);
    for y in span(1, height) {
        for x in columns.clone() {
            let (dx, dy) = (x as f32 + 0.5 - a[0], y as f32 + 0.5 - a[1]);
            let second = (dx * (c[1] - a[1]) - dy * (c[0] - a[0])) / area;
            let third = (dy * (b[0] - a[0]) - dx * (b[1] - a[1])) / area;
            let first = 1.0 - second - third;
            // The margin closes the cracks that rounding would leave between neighbours.
            if first.min(second).min(third) >= -1e-5 {
                visit(y * width + x, [first, second, third]);
            }
        }
    }
}

/// The nearest surface at a sample.
#[derive(Clone, Copy, Default)]
struct Sample {
    /// One over the distance.
    nearness: f32,
    triangle: Option<u32>,
    weights: [f32; 2],
}

pub fn draw(triangles: &[Triangle<'_>], camera: &Camera, canvas: &mut Canvas) {
    let size = [canvas.width, canvas.height].map(|pixels| pixels as usize * SAMPLES);
    let mut samples = vec![Sample::default(); size[0] * size[1]];
    for (triangle, Triangle { corners, .. }) in (0..).zip(triangles) {
        let [Some(a), Some(b), Some(c)] = corners.map(|corner| camera.project(corner.position))
        else {
            continue;
        };
        let places = [a, b, c].map(|(place, _)| place.map(|pixels| pixels * SAMPLES as f32));
        cover(places, size, |index, [first, second, third]| {
            let nearness = first * a.1 + second * b.1 + third * c.1;
            if nearness > samples[index].nearness {
                let weights = [second * b.1 / nearness, third * c.1 / nearness];
                samples[index] = Sample { nearness, triangle: Some(triangle), weights };
            }
        });
    }
    let width = canvas.width as usize;
    for (pixels, band) in canvas.pixels.chunks_mut(width).zip(samples.chunks(size[0] * SAMPLES)) {
        for (x, pixel) in pixels.iter_mut().enumerate() {
            let (mut sum, mut count) = (Vec3::ZERO, 0.0);
            for row in 0..SAMPLES {
                // Shading is the slow part, so a row's samples of one triangle share theirs.
                let row = &band[row * size[0] + x * SAMPLES..][..SAMPLES];
                for run in row.chunk_by(|a, b| a.triangle == b.triangle) {
                    let Sample { triangle, weights, .. } = run[run.len() / 2];
                    if let Some(triangle) = triangle {
                        let light = shade(&triangles[triangle as usize], weights, camera);
                        sum = sum + light * run.len() as f32;
                        count += run.len() as f32;
                    }
                }
            }
            if count > 0.0 {
                let color =
                    sum.to_array().map(|light| (to_srgb(light / count) * 255.0 + 0.5) as u8);
                *pixel = mix(*pixel, color, count / (SAMPLES * SAMPLES) as f32);
            }
        }
    }
}

/// The linear light that leaves a point of a triangle for the camera.
fn shade(triangle: &Triangle<'_>, [second, third]: [f32; 2], camera: &Camera) -> Vec3 {
    const SKY: Vec3 = Vec3::new(0.40, 0.44, 0.52);
    const BOUNCE: Vec3 = Vec3::new(0.15, 0.14, 0.16);
    const SUNLIGHT: Vec3 = Vec3::new(0.66, 0.61, 0.53);

    let ([a, b, c], first) = (&triangle.corners, 1.0 - second - third);
    let normal = a.normal * first + b.normal * second + c.normal * third;
    let mut normal = normal.normalized().unwrap_or(Vec3::Y);
    // Backs are drawn too. The margin spares the rim of a smooth surface, which leans away a little.
    if normal.dot(camera.backward) < -0.35 {
        normal = -normal;
    }
    let mut color = a.color * first + b.color * second + c.color * third;
    if let Some(texture) = triangle.texture {
        let uv = [0, 1].map(|axis| a.uv[axis] * first + b.uv[axis] * second + c.uv[axis] * third);
        color = product(color, texture.sample(uv));
    }
    let (sun, facing) = (camera.sun, normal.dot(camera.backward).clamp(0.0, 1.0));
    let ambient = BOUNCE.lerp(SKY, 0.5 + 0.5 * normal.y) * (0.7 + 0.4 * facing);
    let light = ambient + SUNLIGHT * normal.dot(sun).max(0.0);
    let halfway = (sun + camera.backward).normalized().unwrap_or(sun);
    let gloss = normal.dot(halfway).max(0.0).powi(32) * 0.08;
    product(color, light) + Vec3::ONE * gloss
}

pub fn product(a: Vec3, b: Vec3) -> Vec3 {
    Vec3::new(a.x * b.x, a.y * b.y, a.z * b.z)
}

fn to_srgb(light: f32) -> f32 {
    if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 }
}
