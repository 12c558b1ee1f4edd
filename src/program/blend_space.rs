//! The weights of a blend's points at a value of its parameters.

use std::{
    collections::BTreeSet,
    f64::consts::{PI, TAU},
};

use crate::{Result, error::ensure, limits};

/// How a blend shares its weight among its points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum BlendKind {
    /// Between the two neighbours along x.
    #[default]
    Linear,
    /// Among the corners of a Delaunay triangle, or outside them all, along the nearest edge.
    Triangulated,
    /// By gradient bands, for two parameters that mean different things.
    Cartesian,
    /// By gradient bands in angle and length, for a velocity.
    Directional,
}

type Point = [f64; 2];

/// A triangle lower than this part of its longest side is a line that rounding has bent.
const SLIVER: f64 = 1e-5;
/// How much a radian counts against a doubling of speed, in a directional blend.
const ANGLE_WEIGHT: f64 = 2.0;

/// Points, and the means to weigh them. Weights are continuous, add up to 1, give all to a point
/// that is hit exactly, and do not depend on the order in which the points were given.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BlendSpace {
    kind: BlendKind,
    given: Vec<[f32; 2]>,
    /// Sorted, so that all arithmetic runs in one order. For a directional blend: length, angle.
    points: Vec<Point>,
    /// Where each sorted point was in the given order.
    places: Vec<usize>,
    triangles: Vec<[usize; 3]>,
    edges: Vec<[usize; 2]>,
}

impl BlendSpace {
    /// Makes a space of distinct, finite points. A linear one ignores their y.
    pub(crate) fn new(kind: BlendKind, points: &[[f32; 2]]) -> Result<Self> {
        let (count, most) = (points.len(), limits::CLIPS_PER_BLEND);
        ensure!(count > 0, InvalidArgument, "a blend needs at least one point");
        ensure!(count <= most, LimitExceeded, "a blend has {count} points; the limit is {most}");
        let finite = points.as_flattened().iter().all(|number| number.is_finite());
        ensure!(finite, InvalidArgument, "a blend's point is NaN or infinite");
        let flat = kind == BlendKind::Linear;
        // Adding 0 turns -0 into 0.
        let widen =
            |&[x, y]: &[f32; 2]| [x, if flat { 0.0 } else { y }].map(|n| f64::from(n) + 0.0);
        let mut sorted: Vec<(Point, usize)> = points.iter().map(widen).zip(0..).collect();
        sorted.sort_by(|(a, _), (b, _)| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
        for pair in sorted.windows(2) {
            let (first, second) = (pair[0].1 + 1, pair[1].1 + 1);
            let apart = pair[0].0 != pair[1].0;
            ensure!(apart, InvalidArgument, "points {first} and {second} are at the same place");
        }
        let given = points.to_vec();
        let (points, places) = sorted.into_iter().unzip();
        let mut space =
            Self { kind, given, points, places, triangles: Vec::new(), edges: Vec::new() };
        match kind {
            BlendKind::Triangulated => space.triangulate(),
            BlendKind::Directional => space.points.iter_mut().for_each(|it| *it = polar(*it)),
            BlendKind::Linear | BlendKind::Cartesian => {}
        }
        Ok(space)
    }

    /// Whether it is what its points give, and they are `count`.
    pub(super) fn is_sound(&self, count: usize) -> bool {
        self.given.len() == count && Self::new(self.kind, &self.given).is_ok_and(|it| it == *self)
    }

    /// What it was made from.
    pub(crate) fn as_given(&self) -> (BlendKind, &[[f32; 2]]) {
        (self.kind, &self.given)
    }

    /// Where a point is, by its index in the order given.
    pub(crate) fn point(&self, index: usize) -> [f32; 2] {
        self.given[index]
    }

    /// Writes a weight for each point, in the order given, to the start of `out`.
    #[inline]
    pub(crate) fn weights(&self, at: [f32; 2], out: &mut [f32]) {
        let out = &mut out[..self.points.len()];
        out.fill(0.0);
        let at = at.map(|number| if number.is_finite() { f64::from(number) } else { 0.0 });
        match self.kind {
            _ if out.len() == 1 => out[0] = 1.0,
            BlendKind::Linear => {
                let inner = &self.points[1..out.len() - 1];
                let left = inner.partition_point(|point| point[0] <= at[0]);
                let (from, to) = (self.points[left][0], self.points[left + 1][0]);
                self.share([left, left + 1], (at[0] - from) / (to - from), out);
            }
            BlendKind::Triangulated => self.triangle_weights(at, out),
            BlendKind::Cartesian => self.cartesian_weights(at, out),
            BlendKind::Directional => self.directional_weights(polar(at), out),
        }
    }

    #[inline]
    fn share(&self, [from, to]: [usize; 2], amount: f64, out: &mut [f32]) {
        let amount = amount.clamp(0.0, 1.0) as f32;
        (out[self.places[from]], out[self.places[to]]) = (1.0 - amount, amount);
    }

    fn triangulate(&mut self) {
        let points: Vec<_> = self.points.iter().map(|&[x, y]| delaunator::Point { x, y }).collect();
        let (mut edges, mut bypasses) = (BTreeSet::new(), BTreeSet::new());
        for &[a, b, c] in delaunator::triangulate(&points).triangles.as_chunks().0 {
            let sides = [[a, b], [b, c], [c, a]].map(|[a, b]| [a.min(b), a.max(b)]);
            let length =
                |[from, to]: [usize; 2]| squared(minus(self.points[to], self.points[from]));
            let longest = sides.into_iter().max_by(|&a, &b| length(a).total_cmp(&length(b)));
            let [first, second, third] = [a, b, c].map(|corner| self.points[corner]);
            let area = cross(minus(second, first), minus(third, first)).abs();
            match longest.filter(|&side| area <= SLIVER * length(side)) {
                Some(side) => _ = bypasses.insert(side),
                None => self.triangles.push([a, b, c]),
            }
            edges.extend(sides);
        }
        self.edges = edges.difference(&bypasses).copied().collect();
        if self.edges.is_empty() {
            self.edges = (1..points.len()).map(|index| [index - 1, index]).collect();
        }
    }

    fn triangle_weights(&self, at: Point, out: &mut [f32]) {
        for triangle in &self.triangles {
            let [a, b, c] = triangle.map(|corner| minus(self.points[corner], at));
            let areas = [cross(b, c), cross(c, a), cross(a, b)];
            let total = areas[0] + areas[1] + areas[2];
            if total != 0.0 && areas.iter().all(|area| area * total >= 0.0) {
                for (corner, area) in triangle.iter().zip(areas) {
                    out[self.places[*corner]] = (area / total).abs() as f32;
                }
                return;
            }
        }
        let mut nearest = (f64::INFINITY, [0, 1], 0.0);
        for &edge in &self.edges {
            let from = self.points[edge[0]];
            let (along, offset) = (minus(self.points[edge[1]], from), minus(at, from));
            let amount = (dot(offset, along) / squared(along)).clamp(0.0, 1.0);
            let distance = squared(minus(offset, along.map(|number| number * amount)));
            if distance < nearest.0 {
                nearest = (distance, edge, amount);
            }
        }
        self.share(nearest.1, nearest.2, out);
    }

    fn cartesian_weights(&self, at: Point, out: &mut [f32]) {
        for (&point, &place) in self.points.iter().zip(&self.places) {
            let band = |&other: &Point| {
                let along = minus(other, point);
                1.0 - dot(minus(at, point), along) / squared(along)
            };
            out[place] = self.least_band(point, band) as f32;
        }
        self.normalize(out);
    }

    /// The usual polar bands jump where an angle wraps. These are written in distances, which
    /// need only an angle's size, and so do not.
    fn directional_weights(&self, at: Point, out: &mut [f32]) {
        let mut shortest = f64::INFINITY;
        for (&point, &place) in self.points.iter().zip(&self.places) {
            let band = |&other: &Point| {
                let mean_length = (point[0] + other[0]) * 0.5;
                let turns = if point[0] == 0.0 || other[0] == 0.0 { 0.0 } else { ANGLE_WEIGHT };
                let distance = |from: Point, to: Point| {
                    let angle = (to[1] - from[1]).abs();
                    let angle = if angle > PI { TAU - angle } else { angle };
                    squared([(to[0] - from[0]) / mean_length, angle * turns])
                };
                0.5 + (distance(at, other) - distance(at, point)) / (2.0 * distance(point, other))
            };
            let toward_centre = if point[0] > 0.0 { at[0] / point[0] } else { 1.0 };
            out[place] = self.least_band(point, band).min(toward_centre) as f32;
            shortest = shortest.min(point[0]);
        }
        // The centre has no direction. With no point there, it is a mix of the nearest ones.
        if at[0] < shortest {
            let pull = |point: &Point| squared([squared([shortest / point[0], 0.0]), 0.0]);
            let share = (1.0 - at[0] / shortest) / self.points.iter().map(pull).sum::<f64>();
            for (point, &place) in self.points.iter().zip(&self.places) {
                out[place] += (share * pull(point)) as f32;
            }
        }
        self.normalize(out);
    }

    fn least_band(&self, point: Point, band: impl Fn(&Point) -> f64) -> f64 {
        let others = self.points.iter().filter(|&&other| other != point);
        others.map(band).fold(1.0, f64::min).max(0.0)
    }

    fn normalize(&self, out: &mut [f32]) {
        // Where every band has all but run out, an even mix takes over without a jump.
        const LEAST_TOTAL: f32 = 0.05;
        let total: f32 = self.places.iter().map(|&place| out[place]).sum();
        let even = (LEAST_TOTAL - total).max(0.0) / out.len() as f32;
        out.iter_mut().for_each(|weight| *weight = (*weight + even) / total.max(LEAST_TOTAL));
    }
}

fn polar(point: Point) -> Point {
    [squared(point).sqrt(), libm::atan2(point[1], point[0])]
}

fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

fn cross(a: Point, b: Point) -> f64 {
    a[0] * b[1] - a[1] * b[0]
}

fn squared(vector: Point) -> f64 {
    dot(vector, vector)
}

#[cfg(test)]
mod tests {
    use super::{BlendKind::*, *};

    const KINDS: [BlendKind; 3] = [Triangulated, Cartesian, Directional];
    const LAYOUTS: [&[[f32; 2]]; 8] = [
        &[[0.0, 0.0], [0.0, 1.0], [0.0, -1.0], [1.0, 0.0], [-1.0, 0.0], [0.02, 2.5]],
        &[[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]],
        &[[0.0, -1.0], [0.0, 0.0], [0.0, 1.0], [0.0, 2.0]],
        &[[0.3, 0.1], [0.9, 0.3], [1.5, 0.5], [2.1, 0.7], [-0.6, -0.2]],
        &[[0.0, 0.0], [0.0, 1.0], [0.3, 0.7], [0.7, 0.3], [1.0, 0.0]],
        &[[1.0, 0.0], [0.0, 1.0]],
        &[[0.4, 1.7], [-2.0, 0.3], [1.1, -0.8], [0.6, 0.5], [2.2, 1.9], [-0.7, -1.6]],
        &[[0.5, 0.5]],
    ];

    fn weights(space: &BlendSpace, at: [f32; 2]) -> Vec<f32> {
        let mut out = vec![f32::NAN; space.points.len()];
        space.weights(at, &mut out);
        out
    }

    fn near(a: &[f32], b: &[f32], tolerance: f32) -> bool {
        a.iter().zip(b).all(|(a, b)| (a - b).abs() <= tolerance)
    }

    #[test]
    fn weights_are_continuous_add_up_and_ignore_order() {
        for (kind, points) in KINDS.into_iter().flat_map(|kind| LAYOUTS.map(|it| (kind, it))) {
            let space = BlendSpace::new(kind, points).unwrap();
            let reversed = Vec::from_iter(points.iter().rev().copied());
            let reversed = BlendSpace::new(kind, &reversed).unwrap();
            for (line, across) in
                [-3.0, -0.5, 0.0, 0.3, 1.0].into_iter().flat_map(|it| [(it, 0), (it, 1)])
            {
                let mut last: Option<Vec<f32>> = None;
                for step in -300..=300 {
                    let mut at = [line; 2];
                    at[across] = step as f32 * 0.01;
                    let now = weights(&space, at);
                    let place = format!("{kind:?} {points:?} at {at:?}: {last:?} to {now:?}");
                    assert!((now.iter().sum::<f32>() - 1.0).abs() < 1e-5, "{place}");
                    assert!(now.iter().all(|weight| (0.0..=1.0).contains(weight)), "{place}");
                    assert!(now.iter().eq(weights(&reversed, at).iter().rev()), "{place}");
                    assert!(last.is_none_or(|last| near(&last, &now, 0.08)), "{place}");
                    last = Some(now);
                }
            }
        }
    }

    #[test]
    fn a_point_that_is_hit_takes_all_the_weight() {
        for (kind, points) in KINDS.into_iter().flat_map(|kind| LAYOUTS.map(|it| (kind, it))) {
            let space = BlendSpace::new(kind, points).unwrap();
            for (index, &point) in points.iter().enumerate() {
                assert!(weights(&space, point)[index] > 0.999_99, "{kind:?} at {point:?}");
            }
        }
    }

    #[test]
    fn a_line_blends_neighbours_and_holds_its_ends() {
        let space = BlendSpace::new(Linear, &[[4.0, 9.0], [0.0, 0.0], [2.0, 0.0]]).unwrap();
        assert_eq!(weights(&space, [0.5, 0.0]), [0.0, 0.75, 0.25]);
        assert_eq!(weights(&space, [3.0, 0.0]), [0.5, 0.0, 0.5]);
        assert_eq!(weights(&space, [-1.0, 0.0]), [0.0, 1.0, 0.0]);
        assert_eq!(weights(&space, [9.0, 0.0]), [1.0, 0.0, 0.0]);
    }

    #[test]
    fn each_kind_weighs_as_its_name_says() {
        let at = |kind, at| weights(&BlendSpace::new(kind, &LAYOUTS[0][..5]).unwrap(), at);
        assert_eq!(at(Triangulated, [0.25, 0.5]), [0.25, 0.5, 0.0, 0.25, 0.0]);
        assert_eq!(at(Triangulated, [2.0, 2.0]), [0.0, 0.5, 0.0, 0.5, 0.0]);
        assert_eq!(at(Cartesian, [0.0, 0.25]), [0.75, 0.25, 0.0, 0.0, 0.0]);
        let third = [0.75_f32.sqrt(), 0.5];
        assert!(near(&at(Directional, third), &[0.0, 1.0 / 3.0, 0.0, 2.0 / 3.0, 0.0], 1e-5));
    }

    #[test]
    fn extreme_values_give_weights_and_bad_points_an_error() {
        for kind in [Linear, Triangulated, Cartesian, Directional] {
            let space = BlendSpace::new(kind, LAYOUTS[6]).unwrap();
            for at in [[f32::MAX, f32::MIN], [f32::NAN, 1.0], [1e-44, -1e-44]] {
                assert!((weights(&space, at).iter().sum::<f32>() - 1.0).abs() < 1e-5);
            }
            for points in [&[][..], &[[0.0, 1.0], [-0.0, 1.0]], &[[f32::NAN, 0.0]]] {
                assert!(BlendSpace::new(kind, points).is_err());
            }
        }
    }
}
