//! What motion matching knows of its clips: some numbers for each frame, and how to find the nearest.

mod bias;
mod gaits;
mod measure;
mod piece;
mod steady;
mod tree;

use std::ops::Range;

pub(crate) use measure::{Body, Recipe};
pub(crate) use piece::{AHEAD, Course, Piece, STEP, angle_of, turned, wrapped_angle, yaw_of};
use tree::Tree;

use crate::{Flicks, Result, error::ensure, limits, math::Vec3, time::SECOND};

/// How many numbers a frame has.
pub(crate) const WIDTH: usize = 25;

/// A frame's numbers: normalised and weighted, so that a cost is a squared distance.
pub(crate) type Point = [i16; WIDTH];

/// A difference of this much costs 1.
const UNIT: f32 = 512.0;

/// Some of a frame's numbers, which share a weight. They are in the space of its root.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    /// Where the root will go, and how far it will have turned.
    Path,
    Facing,
    /// How much it is to be shunned: near a take's end, or doing something odd.
    Bias,
    Feet,
    FootVelocity,
    Hips,
}

impl Part {
    pub const ALL: [Self; 6] =
        [Self::Path, Self::Facing, Self::Bias, Self::Feet, Self::FootVelocity, Self::Hips];
    /// Those before these describe no pose.
    pub const POSE: [Self; 3] = [Self::Feet, Self::FootVelocity, Self::Hips];

    pub const fn range(self) -> Range<usize> {
        const ENDS: [usize; 7] = [0, 6, 9, 10, 16, 22, WIDTH];
        ENDS[self as usize]..ENDS[self as usize + 1]
    }
}

/// All of [`Features`] but its frames.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Summary {
    /// In order of clip, and then of time.
    pub pieces: Vec<Piece>,
    /// By [`Part`], what one of its units is worth.
    pub scales: [f32; 6],
    /// The velocities that the clips keep up, in model space.
    pub gaits: Vec<Vec3>,
    /// The most that they turn in a second, in radians.
    pub widest_turn: f32,
    pub can_stand: bool,
    /// The way that the character faces, in radians about y from z.
    pub forward: f32,
    /// The mean distance from the hips to a foot.
    pub leg: f32,
}

/// The frames of some clips, ready to be searched.
#[derive(Debug)]
pub(crate) struct Features {
    pub summary: Summary,
    /// How much of a piece must be left for it to be entered.
    pub runway: Flicks,
    /// The number of each piece's first frame.
    firsts: Vec<u32>,
    tree: Tree,
}

/// What is looked for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Query {
    pub point: Point,
    /// Without a pose, only the numbers before [`Part::POSE`] count.
    pub has_pose: bool,
}

/// A frame, by its piece and its place on that clip's timeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spot {
    pub piece: usize,
    pub position: Flicks,
}

impl Features {
    /// It takes a point for each frame of each piece.
    pub fn new(summary: Summary, runway: Flicks, points: &[Point]) -> Result<Self> {
        let Summary { pieces, scales, gaits, widest_turn, can_stand: _, forward, leg } = &summary;
        let is_sane = |number: f32| number.abs() < 1e12;
        let is_sound = pieces.iter().all(Piece::is_sound)
            && pieces.is_sorted_by(|a, b| (a.clip, a.end) < (b.clip, b.start))
            && scales.iter().all(|&scale| is_sane(scale) && scale >= 0.0)
            && gaits.len() <= gaits::MOST
            && gaits.iter().all(|gait| is_sane(gait.length()) && gait.length() > 0.0)
            && (is_sane(*forward) && is_sane(*leg) && *leg > 0.0)
            && (0.0..1e3).contains(widest_turn)
            && (0..=SECOND).contains(&runway)
            && pieces.iter().map(|it| it.frames() as u64).sum::<u64>() == points.len() as u64
            && points.len() <= limits::MATCHED_FRAMES;
        ensure!(is_sound, InvalidData, "the frames for motion matching are unsound");
        let (mut firsts, mut is_open) = (Vec::new(), Vec::new());
        for piece in pieces {
            firsts.push(is_open.len() as u32);
            is_open.extend(piece.positions().map(|at| piece.left_after(at) >= runway));
        }
        Ok(Self { summary, runway, firsts, tree: Tree::new(points, &is_open) })
    }

    /// Features with nothing to find.
    pub fn none() -> Self {
        let (pieces, gaits) = (Vec::new(), Vec::new());
        let summary = Summary {
            pieces,
            scales: [0.0; 6],
            gaits,
            widest_turn: 0.0,
            can_stand: false,
            forward: 0.0,
            leg: 1.0,
        };
        Self { summary, runway: 0, firsts: Vec::new(), tree: Tree::new(&[], &[]) }
    }

    pub fn frames(&self) -> usize {
        self.tree.frames()
    }

    /// Whether a search can find a frame.
    pub fn is_open(&self, frame: u32) -> bool {
        self.tree.is_open(frame)
    }

    pub fn point(&self, frame: u32) -> Point {
        self.tree.point(frame)
    }

    /// The memory that its frames take.
    pub fn bytes(&self) -> usize {
        self.tree.bytes() + size_of_val(&*self.firsts)
    }

    /// Where a place in a clip is, if it is in a piece.
    pub fn locate(&self, clip: u32, position: Flicks) -> Option<Spot> {
        let pieces = &self.summary.pieces;
        let piece = pieces.partition_point(|it| (it.clip, it.end) < (clip, position));
        pieces.get(piece).filter(|it| it.clip == clip && it.start <= position)?;
        Some(Spot { piece, position })
    }

    /// The number of the nearest frame.
    pub fn frame_at(&self, Spot { piece: index, position }: Spot) -> u32 {
        let piece = &self.summary.pieces[index];
        let nearest = ((position - piece.start + STEP / 2) / STEP) as usize;
        self.firsts[index] + nearest.min(piece.frames() - 1) as u32
    }

    pub fn spot_of(&self, frame: u32) -> Spot {
        let piece = self.firsts.partition_point(|&first| first <= frame) - 1;
        let within = Flicks::from(frame - self.firsts[piece]) * STEP;
        Spot { piece, position: self.summary.pieces[piece].start + within }
    }

    /// A query for a course, from the pose of a frame of these features or of others.
    pub fn query(&self, course: &Course, pose: Option<(&Self, u32)>) -> Query {
        let mut numbers = [0.0; WIDTH];
        numbers[..Part::Bias.range().start].copy_from_slice(&course.numbers(self.summary.leg));
        let mut point = self.summary.point(&numbers);
        if let Some((other, frame)) = pose {
            let known = other.point(frame);
            for part in Part::POSE {
                let [own, theirs] = [self, other].map(|it| it.summary.scales[part as usize]);
                let factor = if theirs > 0.0 { own / theirs } else { 0.0 };
                part.range().for_each(|at| point[at] = rounded(f32::from(known[at]) * factor));
            }
        }
        Query { point, has_pose: pose.is_some() }
    }

    /// What a frame costs, by [`Part`].
    pub fn costs(&self, query: &Query, frame: u32) -> [f32; 6] {
        let point = self.point(frame);
        Part::ALL.map(|part| {
            let counted = part.range().filter(|&at| at < query.width());
            let apart =
                counted.map(|at| (f32::from(point[at]) - f32::from(query.point[at])) / UNIT);
            apart.fold(0.0, |sum, it| sum + it * it)
        })
    }

    /// The frame that costs least, the first on a tie, of those that cost at most `most` and that
    /// `allows` accepts.
    pub fn search(&self, query: &Query, most: f32, allows: &dyn Fn(u32) -> bool) -> Option<u32> {
        self.tree.search(query, most * (UNIT * UNIT), allows)
    }
}

impl Query {
    fn width(&self) -> usize {
        if self.has_pose { WIDTH } else { Part::Feet.range().start }
    }
}

impl Summary {
    fn point(&self, numbers: &[f32; WIDTH]) -> Point {
        let mut point = [0; WIDTH];
        for (part, scale) in Part::ALL.into_iter().zip(self.scales) {
            part.range().for_each(|at| point[at] = rounded(numbers[at] * scale * UNIT));
        }
        point
    }
}

fn rounded(number: f32) -> i16 {
    (number + 0.5_f32.copysign(number)) as i16
}

/// From 0 at `from` up to 1 at `to`.
fn ramp(value: f32, from: f32, to: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}
