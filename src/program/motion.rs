//! What a state plays: a clip, or a tree that picks among clips and blends them.

use std::collections::BTreeSet;

use super::{BlendSpace, ClipId, Expr, Inputs, Matcher, NO_CLIP};
use crate::{limits, limits::CLIPS_PER_BLEND};

/// A tree that holds a blend has at most [`CLIPS_PER_BLEND`] leaves.
#[derive(Debug)]
pub(crate) enum Motion {
    /// A clip, or [`NO_CLIP`].
    Clip(ClipId),
    /// A clip, and whether it is mirrored, for each value of [`Inputs::facing`].
    Facing(Box<[(ClipId, bool)]>),
    /// At least one point, and how to weigh them.
    Mix(Box<Mixer>, Box<[Point]>),
    /// The clip that a search has found. It is never within a tree, and has no leaf to weigh.
    Match(Box<Matcher>),
}

#[derive(Debug)]
pub(crate) enum Mixer {
    /// The nearest point plays, the first on a tie. In 1D the second coordinates are 0.
    Pick { by: [Expr; 2], at: Box<[[f32; 2]]> },
    /// With `match_speed`, the state's speed is scaled so that the root moves at the length of `by`.
    Blend { by: [Expr; 2], space: BlendSpace, match_speed: bool },
    /// A weight for each point. They are scaled to add up to 1; with none above 0, the first plays.
    Direct(Box<[Expr]>),
    /// One point plays, which is chosen when the state is entered. `pick` is its index in the program's.
    Kept { choice: Choice, pick: u32 },
}

#[derive(Debug)]
pub(crate) enum Choice {
    /// As [`Mixer::Pick`].
    Nearest { by: [Expr; 2], at: Box<[[f32; 2]]> },
    /// By chance, with a weight for each point, and not twice in a row.
    Random(Box<[Expr]>),
}

/// A kept pick's word holds its point in these low bits, and above them its luck.
pub(crate) const POINT_BITS: u32 = 16;

#[derive(Debug)]
pub(crate) struct Point {
    pub motion: Motion,
    pub flip_x: bool,
    pub flip_y: bool,
    /// Whether its clips share the blend's phase, or keep their own clocks.
    pub sync: bool,
    /// Above 0.
    pub speed: f32,
}

/// A clip that a motion plays.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leaf {
    /// Its place among the tree's leaves.
    pub index: usize,
    pub clip: ClipId,
    pub weight: f32,
    pub flip_x: bool,
    pub flip_y: bool,
    pub sync: bool,
    pub speed: f32,
    /// Its point in the blend that matches a speed, if there is one.
    pub at: [f32; 2],
}

impl Motion {
    /// The number of leaves. All the facings of one clip are one leaf.
    pub fn leaf_count(&self) -> usize {
        match self {
            Self::Clip(_) | Self::Facing(_) | Self::Match(_) => 1,
            Self::Mix(_, points) => points.iter().map(|point| point.motion.leaf_count()).sum(),
        }
    }

    /// Adds every clip that it can play.
    pub fn collect_clips(&self, clips: &mut BTreeSet<ClipId>) {
        match self {
            Self::Clip(clip) => _ = clips.insert(*clip),
            Self::Facing(facings) => clips.extend(facings.iter().map(|&(clip, _)| clip)),
            Self::Mix(_, points) => points.iter().for_each(|it| it.motion.collect_clips(clips)),
            Self::Match(matcher) => clips.extend(matcher.clips()),
        }
        clips.remove(&NO_CLIP);
    }

    /// Whether it can play several clips at once.
    pub fn blends(&self) -> bool {
        let Self::Mix(mixer, points) = self else { return false };
        !matches!(**mixer, Mixer::Pick { .. } | Mixer::Kept { .. })
            || points.iter().any(|point| point.motion.blends())
    }

    /// Gives each leaf to `visit`, in order, with its weight. The weights add up to 1.
    pub fn weigh(&self, inputs: &Inputs<'_>, visit: &mut impl FnMut(Leaf)) {
        let root = Leaf {
            index: 0,
            clip: 0,
            weight: 1.0,
            flip_x: false,
            flip_y: false,
            sync: true,
            speed: 1.0,
            at: [0.0; 2],
        };
        self.weigh_from(root, inputs, visit);
    }

    /// The speed, in metres a second, at which the root should move, if the motion matches one.
    pub fn wanted_speed(&self, inputs: &Inputs<'_>) -> Option<f32> {
        let Self::Mix(mixer, _) = self else { return None };
        let Mixer::Blend { by, match_speed: true, .. } = &**mixer else { return None };
        let [x, y] = position(by, inputs);
        Some((x * x + y * y).sqrt())
    }

    /// Gives the index of the leaf after this tree's last.
    fn weigh_from(&self, leaf: Leaf, inputs: &Inputs<'_>, visit: &mut impl FnMut(Leaf)) -> usize {
        let (mixer, points) = match self {
            Self::Mix(mixer, points) => (mixer, points),
            Self::Match(_) => return leaf.index + 1,
            Self::Clip(clip) => {
                visit(Leaf { clip: *clip, ..leaf });
                return leaf.index + 1;
            }
            Self::Facing(facings) => {
                let (clip, mirrored) = facings[usize::from(inputs.facing) % facings.len()];
                visit(Leaf { clip, flip_x: leaf.flip_x ^ mirrored, ..leaf });
                return leaf.index + 1;
            }
        };
        let mut weights = [0.0; CLIPS_PER_BLEND];
        let picked = mixer.weigh(inputs, &mut weights[..points.len().min(CLIPS_PER_BLEND)]);
        let picked = picked.map(|picked| picked.min(points.len() - 1));
        points.iter().enumerate().fold(leaf.index, |index, (place, point)| {
            let share = picked.map_or_else(|| weights[place], |picked| f32::from(picked == place));
            let child = Leaf {
                index,
                weight: leaf.weight * share,
                flip_x: leaf.flip_x ^ point.flip_x,
                flip_y: leaf.flip_y ^ point.flip_y,
                sync: leaf.sync && point.sync,
                speed: (leaf.speed * point.speed).clamp(limits::SLOWEST_POINT, limits::SPEED),
                at: match &**mixer {
                    Mixer::Blend { space, match_speed: true, .. } => space.point(place),
                    _ => leaf.at,
                },
                ..leaf
            };
            point.motion.weigh_from(child, inputs, visit)
        })
    }
}

impl Mixer {
    /// Gives the one point that plays, or else writes each point's weight.
    fn weigh(&self, inputs: &Inputs<'_>, weights: &mut [f32]) -> Option<usize> {
        match self {
            Self::Pick { by, at } => nearest(at, position(by, inputs)),
            Self::Kept { pick, .. } => Some((inputs.pick(*pick) % (1 << POINT_BITS)) as usize),
            Self::Blend { by, space, .. } => {
                space.weights(position(by, inputs), weights);
                None
            }
            Self::Direct(expressions) => {
                for (weight, expression) in weights.iter_mut().zip(expressions) {
                    *weight = expression.number(inputs).clamp(0.0, 1e30);
                }
                let total: f32 = weights.iter().sum();
                weights.iter_mut().for_each(|weight| *weight /= total);
                (total < f32::MIN_POSITIVE).then_some(0)
            }
        }
    }
}

pub(crate) fn position(by: &[Expr; 2], inputs: &Inputs<'_>) -> [f32; 2] {
    [by[0].number(inputs), by[1].number(inputs)]
}

/// The index of the point that a pick plays.
pub(crate) fn nearest(points: &[[f32; 2]], at: [f32; 2]) -> Option<usize> {
    let distance = |index: usize| {
        let [dx, dy] = [0, 1].map(|axis| f64::from(points[index][axis]) - f64::from(at[axis]));
        (dx * dx + dy * dy) as f32
    };
    (0..points.len()).min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
}
