//! The velocities that some clips keep up, to which a wanted one is brought before a search.
//!
//! Between a walk and a run, or below the slowest walk, the nearest frames would else be those that
//! start or stop, and the character would do that again and again.

use std::{collections::BTreeMap, f32::consts::TAU};

use super::{Course, Summary, angle_of, turned, wrapped_angle};
use crate::math::Vec3;

/// Velocities are gathered by this many directions, and this many steps of speed, each 15 % faster.
const DIRECTIONS: i32 = 8;
const SPEEDS: i32 = 32;
pub(super) const MOST: usize = (DIRECTIONS * SPEEDS) as usize;
/// The slowest, in legs a second.
const SLOWEST: f32 = 0.3;
/// Fewer frames than this are no gait.
const FEWEST: usize = 15;

/// It takes the courses of the frames that have long enough left to show one.
pub(super) fn find(courses: impl Iterator<Item = Course>, forward: f32, leg: f32) -> Vec<Vec3> {
    let mut sums = BTreeMap::<_, (Vec3, usize)>::new();
    for Course { places: [first, second, third], turns } in courses {
        let velocity = turned(third, -0.5 * turns[2]);
        let (speed, change) = (velocity.length(), (third - second).length() - first.length());
        if speed >= SLOWEST * leg && 3.0 * change.abs() < 0.25 * speed && turns[2].abs() < 0.4 {
            let way = libm::roundf((angle_of(velocity) - forward) / TAU * DIRECTIONS as f32) as i32;
            let step = ((libm::logf(speed / (SLOWEST * leg)) / 0.14) as i32).min(SPEEDS - 1);
            let (sum, count) = sums.entry((way.rem_euclid(DIRECTIONS), step)).or_default();
            (*sum, *count) = (*sum + velocity, *count + 1);
        }
    }
    let common = sums.into_values().filter(|&(_, count)| count >= FEWEST);
    common.map(|(sum, count)| sum * (1.0 / count as f32)).collect()
}

impl Summary {
    /// The gait nearest to a velocity in model space. On a border, it is that nearest to `current`.
    pub fn gait_for(&self, wanted: Vec3, current: Vec3) -> Vec3 {
        let is_moving = current.length() > SLOWEST * self.leg;
        // Angles are measured by their chords, and speeds by how far each is above the other.
        let apart = |gait: Vec3, other: Vec3| {
            let (a, b) = (gait.length(), other.length());
            (2.0 - 2.0 * gait.dot(other) / (a * b), (b / a - 1.0) * (1.0 - a / b))
        };
        let cost = |gait: Vec3| {
            let (angle, speed) = apart(gait, wanted);
            let (turn, change) = if is_moving { apart(gait, current) } else { (0.0, 0.0) };
            // A gait looks worse hurried than held back.
            let speed = if wanted.length() > gait.length() { 1.25 * speed } else { speed };
            2.0 * angle * (1.0 + 3.0 * angle)
                + speed.min(4.0 + 0.01 * speed)
                + 0.3 * turn
                + 0.02 * change.min(2.0)
        };
        let costs = self.gaits.iter().map(|&gait| (cost(gait), gait));
        let nearest = costs.min_by(|a, b| a.0.total_cmp(&b.0));
        nearest.map_or(turned(Vec3::Z, self.forward) * wanted.length(), |(_, gait)| gait)
    }

    /// How far a gait's direction is from the way that the character faces.
    pub fn slip_of(&self, gait: Vec3) -> f32 {
        wrapped_angle(angle_of(gait) - self.forward)
    }

    pub fn top_speed(&self) -> Option<f32> {
        self.gaits.iter().map(|gait| gait.length()).reduce(f32::max)
    }
}
