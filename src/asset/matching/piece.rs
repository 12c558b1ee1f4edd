//! A stretch of a clip that can be matched, and where its root goes from each place in it.

use std::f32::consts::TAU;

use crate::{
    Flicks,
    asset::{Playable, RootMotion},
    limits,
    math::{Quat, Vec3},
    time::{self, SECOND},
};

/// The time from one frame to the next, whatever the rate of the clip's own keys.
pub(crate) const STEP: Flicks = SECOND / 60;
/// The time from one point of a course to the next.
pub(crate) const AHEAD: Flicks = SECOND / 3;
/// How much of a take's end gives the velocity that it is taken to go on with.
const ENDING: Flicks = SECOND / 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    /// The clip's index in its program.
    pub clip: u32,
    /// Positions on the clip's timeline.
    pub start: Flicks,
    pub end: Flicks,
    /// Whether it is a whole clip whose end leads on to its start.
    pub loops: bool,
}

/// Where a root will be at three times, [`AHEAD`] apart, as seen from where it is.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Course {
    pub places: [Vec3; 3],
    /// Radians about y.
    pub turns: [f32; 3],
}

impl Course {
    /// Its three steps and its turns. A step counts by about the root of its length, so that standing
    /// is as far from walking as that is from running. The first counts less: it is mostly momentum.
    pub(super) fn numbers(&self, leg: f32) -> [f32; 9] {
        let ([a, b, c], [first, second, third]) = (self.places, self.turns);
        let [a, b, c] =
            [a, b - a, c - b].map(|it| it * (1.0 / (leg * (it.length() + 0.1 * leg)).sqrt()));
        let a = a * 0.7;
        [a.x, a.z, b.x, b.z, c.x, c.z, first, second, third]
    }

    /// From 0 for one that goes somewhere or turns, to 1 for one that stands.
    pub fn calm(&self, leg: f32) -> f32 {
        self.stays(leg) * (1.0 - super::ramp(self.turns[2].abs(), 0.2, 0.7))
    }

    /// From 0 for one that goes somewhere, to 1 for one that stays on the spot.
    pub(super) fn stays(&self, leg: f32) -> f32 {
        let furthest = self.places.iter().map(|place| place.length()).fold(0.0, f32::max);
        1.0 - super::ramp(furthest / leg, 0.12, 0.4)
    }
}

impl Piece {
    pub(super) fn is_sound(&self) -> bool {
        0 <= self.start
            && self.start < self.end
            && self.end <= 2 * time::from_seconds(limits::SECONDS)
    }

    pub fn frames(&self) -> usize {
        ((self.end - self.start - Flicks::from(self.loops)) / STEP) as usize + 1
    }

    pub fn positions(&self) -> impl Iterator<Item = Flicks> + use<> {
        let start = self.start;
        (0..self.frames() as Flicks).map(move |frame| start + frame * STEP)
    }

    /// How long it plays on after a position.
    pub fn left_after(&self, position: Flicks) -> Flicks {
        if self.loops { Flicks::MAX } else { self.end - position }
    }

    /// How the root moves over the ground in some time. Past the end it goes straight on.
    pub fn moved(&self, clip: &Playable, from: Flicks, time: Flicks) -> RootMotion {
        let (timeline, within) = (clip.played(false, self.loops), time.min(self.left_after(from)));
        let mut moved = clip.root_motion(timeline, from, from + within);
        if within < time {
            let ending = ENDING.min(self.end - self.start);
            let last = clip.root_motion(timeline, self.end - ending, self.end);
            let onwards = turned(last.translation, -0.5 * yaw_of(last.rotation));
            let translation = onwards * ((time - within) as f32 / ending as f32);
            moved = moved.then(RootMotion { translation, rotation: Quat::IDENTITY });
        }
        moved.translation.y = 0.0;
        moved
    }

    pub fn course(&self, clip: &Playable, from: Flicks) -> Course {
        let (mut course, mut turn) = (Course::default(), 0.0);
        for index in 0..3 {
            let moved = self.moved(clip, from, AHEAD * (index as Flicks + 1));
            turn += wrapped_angle(yaw_of(moved.rotation) - turn);
            (course.places[index], course.turns[index]) = (moved.translation, turn);
        }
        course
    }
}

/// The radians about y from z to a direction.
pub(crate) fn angle_of(direction: Vec3) -> f32 {
    libm::atan2f(direction.x, direction.z)
}

/// The radians that a rotation turns about y, the short way round.
pub(crate) fn yaw_of(Quat { y, w, .. }: Quat) -> f32 {
    2.0 * libm::atan2f(y * w.signum(), w.abs())
}

/// The same angle within half a turn of 0.
pub(crate) fn wrapped_angle(radians: f32) -> f32 {
    radians - TAU * libm::roundf(radians / TAU)
}

/// A vector turned about y.
pub(crate) fn turned(Vec3 { x, y, z }: Vec3, radians: f32) -> Vec3 {
    let (sine, cosine) = libm::sincosf(radians);
    Vec3::new(x * cosine + z * sine, y, z * cosine - x * sine)
}
