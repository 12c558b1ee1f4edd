//! A state that plays whichever frames of its clips go where the character is wanted.

use std::ops::RangeInclusive;

use super::{ClipId, Expr, Inputs, Layer, Motion, Program};
use crate::{
    Flicks,
    asset::matching::{Features, Recipe},
    time::SECOND,
};

/// World x and z.
pub(crate) type Level = [Expr; 2];

#[derive(Debug)]
pub(crate) struct Matcher {
    pub goal: Goal,
    pub facing: Option<Level>,
    /// Where the host's capsule is, and how far the root may be from it.
    pub follow: Option<(Level, f32)>,
    /// The first whose condition holds is searched. The last has none.
    pub sets: Vec<ClipSet>,
    /// Clips, each with its mirror image.
    pub mirrors: Vec<[ClipId; 2]>,
    pub recipe: Recipe,
    pub interval: Flicks,
    pub fade: Flicks,
    /// Seconds in which the wanted path closes 63 % of the gap to a new velocity.
    pub response: f32,
    /// The most that the root is turned by over what its clips do, in radians a second.
    pub max_turn: f32,
}

/// Where the host wants the character to go.
#[derive(Debug)]
#[allow(clippy::large_enum_variant, reason = "a state has one, in a box")]
pub(crate) enum Goal {
    Velocity(Level),
    /// The way to where it should be at each time of a course.
    Trajectory([Level; 3]),
}

#[derive(Debug)]
pub(crate) struct ClipSet {
    pub when: Option<Expr>,
    /// Sorted.
    pub clips: Vec<ClipId>,
    pub features: Features,
}

impl Matcher {
    pub const INTERVALS: RangeInclusive<Flicks> = SECOND / 1_000..=SECOND / 2;
    pub const LONGEST_FADE: Flicks = 2 * SECOND;
    pub const RESPONSES: RangeInclusive<f32> = 0.01..=10.0;
    pub const WEIGHTS: RangeInclusive<f32> = 0.0..=10.0;
    /// The fastest that a clip is played.
    pub const FASTEST: f32 = 1.5;

    /// The index of the set that the inputs choose.
    pub fn active_set(&self, inputs: &Inputs<'_>) -> usize {
        let holds = |set: &ClipSet| set.when.as_ref().is_none_or(|when| when.holds(inputs));
        self.sets.iter().position(holds).unwrap_or(0)
    }

    pub fn clips(&self) -> impl Iterator<Item = ClipId> {
        self.sets.iter().flat_map(|set| set.clips.iter().copied())
    }
}

impl Layer {
    fn matchers(&self) -> impl Iterator<Item = &Matcher> {
        self.states.iter().filter_map(|state| match &state.motion {
            Motion::Match(matcher) => Some(&**matcher),
            _ => None,
        })
    }

    /// That of its first state that matches.
    pub fn search_interval(&self) -> Option<Flicks> {
        self.matchers().next().map(|matcher| matcher.interval)
    }
}

impl Program {
    pub fn matchers(&self) -> impl Iterator<Item = &Matcher> {
        self.layers.iter().flat_map(Layer::matchers)
    }
}
