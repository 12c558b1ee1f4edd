//! Working out the numbers of every frame from the clips.

use std::f32::consts::FRAC_PI_2;

use super::{
    Course, Features, Part, Piece, STEP, Summary, WIDTH, angle_of,
    bias::{self, GLANCE, Postures},
    gaits,
};
use crate::{
    Flicks, Result,
    asset::{Layout, Playable, Take, authored::Chain},
    error::ensure,
    limits,
    math::Vec3,
    time::{self, SECOND},
};

/// The joints that matching looks at.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Body {
    pub hips: usize,
    pub feet: [usize; 2],
    /// The head and the hands, which tell standing from whatever else is done on the spot.
    pub tips: Vec<usize>,
    /// Left and right joints, the lines between which show the way that it faces.
    pub sides: Vec<[usize; 2]>,
}

/// How features are made.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Recipe {
    pub body: Body,
    /// By [`Part`].
    pub weights: [f32; 6],
    /// Clips, each with times in it that are left out. They are sorted.
    pub excluded: Vec<(u32, Flicks, Flicks)>,
    pub runway: Flicks,
}

pub(super) struct Frame {
    pub numbers: [f32; WIDTH],
    pub course: Course,
    /// The seconds that its piece has left.
    pub left: f32,
}

impl Body {
    pub fn joints(&self) -> impl Iterator<Item = usize> {
        [self.hips].into_iter().chain(self.feet).chain(self.tips.iter().copied())
    }

    /// The way that it faces at rest, in radians about y from z, if its sides show that.
    pub(super) fn forward(&self, layout: &Layout) -> Option<f32> {
        let place = |joint: usize| layout.rest_matrices[joint].translation();
        let across = self.sides.iter().map(|&[left, right]| place(left) - place(right));
        across.reduce(|a, b| a + b).map(|it| along_an_axis(angle_of(it.cross(Vec3::Y))))
    }
}

fn along_an_axis(radians: f32) -> f32 {
    FRAC_PI_2 * libm::roundf(radians / FRAC_PI_2)
}

impl Recipe {
    /// The features of clips, which come with their indices, in order.
    pub fn measure(&self, layout: &Layout, clips: &[(u32, &Playable)]) -> Result<Features> {
        let (mut pieces, mut frames, mut postures) = (Vec::new(), Vec::new(), Vec::new());
        for &(id, clip) in clips {
            let channels =
                clip.clip.joints.as_ref().map(|it| it.unpack(layout)).unwrap_or_default();
            let take = Take { duration: clip.clip.duration, channels, ..Take::default() };
            let chains = Vec::from_iter(
                self.body.joints().map(|it| Chain::new(&take, layout.skeleton(), it)),
            );
            for piece in self.pieces(id, clip, self.body.is_cycle(&take, layout)) {
                let (count, most) = (frames.len() + piece.frames(), limits::MATCHED_FRAMES);
                ensure!(count <= most, LimitExceeded, "there are over {most} frames to match");
                postures.push(measure_piece(&piece, clip, &chains, &mut frames));
                pieces.push(piece);
            }
        }
        let reach = |it: &Vec<Vec3>| (it[1] - it[0]).length() + (it[2] - it[0]).length();
        let leg = (0.5 * mean(postures.iter().flatten().map(reach))).max(1e-6);
        let forward = self.body.forward(layout).unwrap_or_else(|| {
            let travel = frames.iter().fold(Vec3::ZERO, |sum, it| sum + it.course.places[0]);
            along_an_axis(angle_of(travel))
        });
        for Frame { numbers, course, .. } in &mut frames {
            numbers[..Part::Bias.range().start].copy_from_slice(&course.numbers(leg));
        }
        bias::add(&mut frames, &pieces, &postures, leg);
        let is_plain = |it: &&Frame| it.left >= 0.5 && it.numbers[Part::Bias.range().start] < 1.5;
        let plain = frames.iter().filter(is_plain).map(|it| it.course);
        let gaits = gaits::find(plain.clone(), forward, leg);
        let can_stand = frames.iter().any(|it| it.course.calm(leg) > 0.5);
        let scales = Part::ALL.map(|part| self.weights[part as usize] / spread(&frames, part, leg));
        let widest_turn = plain.map(|it| it.turns[2].abs()).fold(0.0, f32::max);
        let summary = Summary { pieces, scales, gaits, widest_turn, can_stand, forward, leg };
        let points = Vec::from_iter(frames.iter().map(|frame| summary.point(&frame.numbers)));
        Features::new(summary, self.runway, &points)
    }

    /// What is left of a clip, and is long enough to enter.
    fn pieces(&self, id: u32, clip: &Playable, is_cycle: bool) -> Vec<Piece> {
        let after = &self.excluded[self.excluded.partition_point(|it| it.0 < id)..];
        let gaps = after.iter().take_while(|it| it.0 == id).map(|&(_, from, to)| (from, to));
        let loops = is_cycle && gaps.clone().next().is_none();
        let (length, mut start) = (clip.played(false, loops).cycle(), 0);
        let piece = |(from, to): (Flicks, Flicks)| {
            let piece = Piece { clip: id, start, end: from.min(length), loops };
            start = start.max(to + 1);
            (piece.end - piece.start >= if loops { 1 } else { self.runway }).then_some(piece)
        };
        gaps.chain([(length, length)]).filter_map(piece).collect()
    }
}

/// Adds the frames of a piece, as yet with only the numbers of their poses.
fn measure_piece(
    piece: &Piece,
    clip: &Playable,
    chains: &[Chain<'_>],
    frames: &mut Vec<Frame>,
) -> Postures {
    let (timeline, mut postures) = (clip.played(false, piece.loops), Vec::new());
    let place = |chain: &Chain<'_>, position: Flicks| {
        let position = if piece.loops { position % piece.end } else { position };
        chain.model(timeline.clip_time_at(position)).translation()
    };
    let places = |position| [0, 1, 2].map(|joint| place(&chains[joint], position));
    let (mut now, mut velocities) = (places(piece.start), [Vec3::ZERO; 3]);
    for (index, position) in piece.positions().enumerate() {
        let next = places(position + STEP);
        if piece.left_after(position) >= STEP {
            let step = clip.root_motion(timeline, position, position + STEP);
            let moved = |joint: usize| step.translation + step.rotation * next[joint] - now[joint];
            velocities = [0, 1, 2].map(|joint| moved(joint) * (SECOND / STEP) as f32);
        }
        let (course, mut numbers) = (piece.course(clip, position), [0.0; WIDTH]);
        let pose =
            [now[1], now[2], velocities[1], velocities[2], velocities[0]].map(Vec3::to_array);
        numbers[Part::Feet.range().start..].copy_from_slice(pose.as_flattened());
        let left = time::to_seconds(piece.left_after(position)) as f32;
        frames.push(Frame { numbers, course, left });
        if index.is_multiple_of(GLANCE) {
            postures.push(chains.iter().map(|chain| place(chain, position)).collect());
        }
        now = next;
    }
    postures
}

/// How far the frames are from their mean in a part, but no less than in a mix of walks and runs.
fn spread(frames: &[Frame], part: Part, leg: f32) -> f32 {
    let least = match part {
        Part::Bias => return 1.0,
        // Its numbers have no unit. Were a sprint to widen them, a walk would pass for standing.
        Part::Path => return 0.5,
        Part::Facing => 0.6,
        Part::Feet => 0.45 * leg,
        Part::FootVelocity => 2.0 * leg,
        Part::Hips => leg,
    };
    let variance = |at: usize| {
        let numbers = frames.iter().map(|frame| frame.numbers[at]);
        let centre = mean(numbers.clone());
        mean(numbers.map(|number| (number - centre) * (number - centre)))
    };
    part.range().map(variance).sum::<f32>().sqrt().max(least)
}

pub(super) fn mean(numbers: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) =
        numbers.fold((0.0, 0_u32), |(sum, count), it| (sum + f64::from(it), count + 1));
    (sum / f64::from(count.max(1))) as f32
}
