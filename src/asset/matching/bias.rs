//! What makes a frame cost more whatever is wanted: its take is about to end, or the character is
//! doing something else than going or standing. So a whole library of clips can be matched.

use super::{
    Part, Piece, STEP,
    measure::{Frame, mean},
    ramp,
};
use crate::{math::Vec3, time::SECOND};

/// The frames between two looks at how a character holds itself.
pub(super) const GLANCE: usize = 6;
/// The looks ahead that count. What comes at once may be the end of a stop.
const COMING: std::ops::Range<usize> = 3..15;
/// A frame with fewer seconds of its take left than this costs more.
const AMPLE: f32 = 0.9;

/// Where the hips, the feet and the tips are, at every [`GLANCE`] of a piece.
pub(super) type Postures = Vec<Vec<Vec3>>;

/// A frame's place among the postures of its piece.
#[derive(Clone, Copy)]
struct Glance<'a> {
    postures: &'a Postures,
    loops: bool,
    at: usize,
}

impl<'a> Glance<'a> {
    /// Two postures in a row, some looks ahead. Past the end they are the last two.
    fn ahead(self, looks: usize) -> [&'a [Vec3]; 2] {
        let (count, at) = (self.postures.len(), self.at + looks);
        let at = if self.loops { at } else { at.min(count.max(2) - 2) };
        [at, at + 1].map(|it| &self.postures[it % count][..])
    }

    /// For hips that are far lower or higher than usual: it crouches, sits, rolls or swims.
    fn stoop(self, usual: &[Vec3], leg: f32) -> f32 {
        let Some(hips) = usual.first() else { return 0.0 };
        let apart = mean((0..COMING.end / 2).map(|looks| self.ahead(looks)[0][0].y - hips.y)) / leg;
        // A run bounds higher.
        14.0 * (-apart - 0.18).max(apart - 0.4).max(0.0)
    }

    /// For one that stays on the spot: it waves, throws or takes aim.
    fn fuss(self, usual: &[Vec3], leg: f32) -> f32 {
        let apart = |[a, b]: [&[Vec3]; 2]| {
            a.iter().zip(b).map(|(&a, &b)| (a - b).length() / leg).fold(0.0, f32::max)
        };
        let step = COMING.map(|looks| apart(self.ahead(looks))).fold(0.0, f32::max);
        let speed = step * (SECOND / STEP) as f32 / GLANCE as f32;
        // It tells stands apart by a little motion, and then lets feet shuffle.
        let restless = 4.0 * speed.min(0.5) + 1.5 * (speed - 2.0).max(0.0);
        restless + 2.0 * (apart([self.ahead(COMING.start)[0], usual]) - 0.25).max(0.0)
    }
}

pub(super) fn add(frames: &mut [Frame], pieces: &[Piece], postures: &[Postures], leg: f32) {
    let glances = Vec::from_iter(pieces.iter().zip(postures).flat_map(|(piece, postures)| {
        (0..piece.frames()).map(move |it| Glance { postures, loops: piece.loops, at: it / GLANCE })
    }));
    let stays = Vec::from_iter(frames.iter().map(|frame| frame.course.stays(leg)));
    let going = glances.iter().zip(&stays).filter(|(_, stays)| **stays == 0.0).step_by(GLANCE);
    let usual = median(&Vec::from_iter(going.map(|(it, _)| it.ahead(0)[0])));
    let oddness = Vec::from_iter(glances.iter().zip(&stays).map(|(glance, &stays)| {
        [glance.stoop(&usual, leg), if stays > 0.0 { glance.fuss(&usual, leg) } else { 0.0 }]
    }));
    // The plainest stand costs nothing, however lively it is.
    let standing = frames.iter().zip(&oddness);
    let standing = standing.filter(|(it, _)| it.course.calm(leg) == 1.0 && it.left >= 0.5);
    let least = standing.map(|(_, [stoop, fuss])| stoop + fuss).reduce(f32::min).unwrap_or(2.0);
    for ((frame, stays), [stoop, fuss]) in frames.iter_mut().zip(stays).zip(oddness) {
        let odd = (stoop + stays * (fuss - least)).clamp(0.0, 12.0);
        let ending = (1.0 - ramp(frame.left, 0.0, AMPLE)) * (0.5 + 0.5 * stays);
        frame.numbers[Part::Bias.range().start] = libm::hypotf(odd, ending);
    }
}

/// The middle value of each coordinate of each joint.
fn median(postures: &[&[Vec3]]) -> Vec<Vec3> {
    let middle = |joint: usize, axis: usize| {
        let mut values = Vec::from_iter(postures.iter().map(|it| it[joint].to_array()[axis]));
        *values.select_nth_unstable_by(postures.len() / 2, f32::total_cmp).1
    };
    let joints = 0..postures.first().map_or(0, |it| it.len());
    joints.map(|joint| Vec3::from([0, 1, 2].map(|axis| middle(joint, axis)))).collect()
}
