//! A perspective camera that frames a set of points.

use kineo::math::{Quat, Vec3};

use super::raster::SUN;

/// The least and the greatest of each coordinate.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub low: Vec3,
    pub high: Vec3,
}

impl Bounds {
    /// Of the points that are finite, or of the origin if none is.
    pub fn of(points: impl IntoIterator<Item = Vec3>) -> Self {
        let each = |a: Vec3, b: Vec3, pick: fn(f32, f32) -> f32| {
            Vec3::new(pick(a.x, b.x), pick(a.y, b.y), pick(a.z, b.z))
        };
        let mut points = points.into_iter().filter(|point| point.is_finite());
        let first = points.next().unwrap_or(Vec3::ZERO);
        points.fold(Self { low: first, high: first }, |Self { low, high }, point| Self {
            low: each(low, point, f32::min),
            high: each(high, point, f32::max),
        })
    }

    pub fn center(self) -> Vec3 {
        self.low.lerp(self.high, 0.5)
    }

    /// The longest side, or 1 for a single point.
    pub fn size(self) -> f32 {
        let sides = self.high - self.low;
        Some(sides.x.max(sides.y).max(sides.z)).filter(|&size| size > 1e-9).unwrap_or(1.0)
    }
}

pub struct Camera {
    pub eye: Vec3,
    right: Vec3,
    up: Vec3,
    pub backward: Vec3,
    /// Towards the main light, which turns with the camera.
    pub sun: Vec3,
    /// Pixels for each unit at a distance of 1.
    zoom: f32,
    /// The pixel that the camera's axis goes through.
    middle: [f32; 2],
}

impl Camera {
    /// Looks a little down at the points, from `yaw` degrees round from +z towards +x.
    pub fn framing(points: &[Vec3], yaw: f32, [width, height]: [f32; 2]) -> Self {
        const PITCH: f32 = -0.24;
        /// How much of the picture the points may fill.
        const FILL: f32 = 0.82;

        let turn = Quat::from_axis_angle(Vec3::Y, yaw.to_radians());
        let rotation = turn * Quat::from_axis_angle(Vec3::X, PITCH);
        let [right, up, backward] = [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| rotation * axis);
        let bounds = Bounds::of(points.iter().copied());
        let eye = bounds.center() + backward * (bounds.size() * 3.0);
        let camera =
            Self { eye, right, up, backward, sun: turn * SUN, zoom: 1.0, middle: [0.0; 2] };

        let projected = points.iter().filter_map(|&point| camera.project(point));
        let seen = Bounds::of(projected.map(|([x, y], _)| Vec3::new(x, y, 0.0)));
        let (sides, center) = (seen.high - seen.low, seen.center());
        let zoom = FILL * (width / sides.x.max(0.05)).min(height / sides.y.max(0.05));
        Self {
            zoom,
            middle: [width / 2.0 - center.x * zoom, height / 2.0 - center.y * zoom],
            ..camera
        }
    }

    /// A point's place in pixels and one over its depth, if it is in front.
    pub fn project(&self, point: Vec3) -> Option<([f32; 2], f32)> {
        let offset = point - self.eye;
        let nearness = -1.0 / offset.dot(self.backward);
        let [x, y] = [self.right, -self.up].map(|axis| offset.dot(axis) * nearness * self.zoom);
        (nearness > 0.0).then_some(([self.middle[0] + x, self.middle[1] + y], nearness))
    }

    /// Where the ray through a place in pixels meets the level plane at a height.
    pub fn hit(&self, [x, y]: [f32; 2], height: f32) -> Option<Vec3> {
        let sideways = self.right * (x - self.middle[0]) - self.up * (y - self.middle[1]);
        let ray = sideways * (1.0 / self.zoom) - self.backward;
        let distance = (height - self.eye.y) / ray.y;
        (distance > 0.0 && distance.is_finite()).then(|| self.eye + ray * distance)
    }
}
