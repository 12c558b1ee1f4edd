//! Motion matching. The tree over its frames is built again on loading.

use crate::{
    Flicks, Result,
    asset::matching::{Body, Features, Piece, Recipe, Summary},
    bake::{
        Reader, Writer,
        reader::damaged,
        wire::{Wire, choice, record},
    },
    program::{ClipSet, Goal, Matcher},
};

record!(Matcher {
    1 => goal,
    2 => facing = None,
    3 => follow = None,
    4 => sets,
    5 => mirrors = Vec::new(),
    6 => recipe,
    7 => interval,
    8 => fade,
    9 => response,
    10 => max_turn,
});

choice!(Goal {
    0 => Velocity(velocity),
    1 => Trajectory(places),
});

record!(ClipSet {
    1 => when = None,
    2 => clips,
    3 => features,
});

record!(Recipe {
    1 => body,
    2 => weights,
    3 => excluded = Vec::new(),
    4 => runway,
});

record!(Body {
    1 => hips,
    2 => feet,
    3 => tips = Vec::new(),
    4 => sides = Vec::new(),
});

record!(Summary {
    1 => pieces,
    2 => scales,
    3 => gaits,
    4 => forward,
    5 => leg,
    6 => widest_turn,
    7 => can_stand,
});

record!(Piece {
    1 => clip,
    2 => start = 0,
    3 => end,
    4 => loops = false,
});

struct BakedFeatures {
    summary: Summary,
    runway: Flicks,
    /// Each frame's in turn.
    numbers: Vec<i16>,
}

record!(BakedFeatures {
    1 => summary,
    2 => runway,
    3 => numbers,
});

impl Wire for Features {
    fn write(&self, to: &mut Writer) {
        let numbers = Vec::from_iter((0..self.frames() as u32).flat_map(|it| self.point(it)));
        to.holds(self.bytes() - size_of_val(&*numbers));
        BakedFeatures { summary: self.summary.clone(), runway: self.runway, numbers }.write(to);
    }

    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let BakedFeatures { summary, runway, numbers } = Wire::read(from)?;
        let (points, []) = numbers.as_chunks() else { return Err(damaged("a frame is short")) };
        let features = Self::new(summary, runway, points)?;
        from.spend(features.bytes()).map(|()| features)
    }
}
