//! Choosing how many bits each moving channel's keys have.
//!
//! Errors in translations and scales add up along a chain. Those in rotations do not, since each key
//! undoes the error above it: a joint's turn in model space is off by its own rounding alone.

use std::collections::BTreeMap;

use super::{Budget, chains::Link, frames::Frame};
use crate::{
    asset::{Channel, Layout, Pole, Target},
    math::simd::{FIELD_BYTES, Factor, Field, LANES},
};

/// The width at which all the lanes of a row fit, and the most lanes that fit at any width.
pub(super) const NARROW: u32 = (8 * FIELD_BYTES / LANES) as u32;
const FEW_LANES: usize = 8 * FIELD_BYTES / Field::WIDEST as usize;

/// Keys that take fewer bits than this in all are not worth an error.
const FREE_BITS: usize = 6_144;

/// In the skeleton's size. A joint that reaches further gets up to one bit more, so that a planted
/// foot does not tremble.
const LIMB: f32 = 0.15;

/// The nearest that a rotation may come to the point that its pole cannot project.
const LOWEST: f32 = -0.98;

/// Between quaternions. The bounds in `sides` have a margin for it.
const COARSEST: f32 = 0.004;

/// The span of one of a channel's numbers, and its keys' bits.
#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    low: f32,
    high: f32,
    pub width: u32,
}

impl Span {
    /// Below `low` by as much as carrying a factor may raise it.
    fn start(self) -> f32 {
        self.low - self.low.abs() / 32_768.0
    }

    /// What one unit of a key is worth. It can be made 128 times smaller, for a field's shift.
    fn step(self) -> Option<Factor> {
        let length = self.high - self.start() + self.low.abs() / 32_768.0;
        Factor::at_least((length / ((1 << self.width) as f32 - 0.5)).max(Factor(7 * 8).get()))
    }

    /// The furthest that rounding moves a number.
    fn error(self) -> f32 {
        if self.width == 0 {
            return 0.5 * (self.high - self.low);
        }
        let floats = self.low.abs().max(self.high.abs()) * f32::EPSILON;
        self.step().map_or(f32::INFINITY, |step| 0.5 * step.get() + floats)
    }

    /// Its lane's base, if its field starts at this bit of a byte.
    pub fn base(self, shift: u32) -> f32 {
        match self.step().filter(|_| self.width > 0) {
            Some(Factor(code)) => Factor(code - 8 * shift as u8).carried_by(self.start()),
            None => self.low.midpoint(self.high),
        }
    }
}

/// How one moving channel is keyed.
#[derive(Clone, Copy)]
pub(super) struct Range {
    /// The channel's place in each frame.
    pub column: usize,
    pub spans: [Span; 3],
    /// For a rotation, its group's pole, and the sign that keeps it on that side.
    pub pole: Pole,
    pub sign: f32,
}

/// Each channel's range, or `None` if keys cannot hold it to its part of `allowance`.
pub(super) fn choose(
    layout: &Layout,
    moving: &[&Channel],
    frames: &[Frame],
    links: Option<&[Option<Link>]>,
    (budget, allowance): (&mut Budget, f32),
) -> Vec<Option<Range>> {
    let tolerances = tolerances(layout, moving, links.is_some(), budget, allowance);
    let free = FREE_BITS / (3 * moving.len() * frames.len()).max(1);
    let care = 1.0 / (1 << free.saturating_sub(8).min(12)) as f32;
    let block_of = |it: &Channel| (is_rotation(it), layout.place(it.target).0);
    let mut blocks = BTreeMap::<_, Vec<usize>>::new();
    for (column, channel) in moving.iter().enumerate() {
        blocks.entry(block_of(channel)).or_default().push(column);
    }
    let extents = Vec::from_iter(
        (0..moving.len()).map(|column| extent(frames.iter().map(|frame| frame.values[column]))),
    );
    let points = |column: usize, pole: Pole| {
        let (sign, heights) = heights(pole, extents[column]);
        let points = frames.iter().map(|it| pole.project(it.values[column].map(|it| it * sign)));
        (sign, heights, extent(points))
    };
    let bits = |column: usize, pole: Pole| {
        let (_, [lowest, highest], [low, high]) = points(column, pole);
        if lowest < LOWEST {
            return 1_000.0;
        }
        let steps = |axis: usize| (high[axis] - low[axis]) * (1.0 + highest) / tolerances[column];
        libm::log2f((0..3).map(|axis| 2.0 + steps(axis)).product())
    };
    let mut poles = BTreeMap::new();
    // For each rotation, the most that it is off in model space.
    let mut errors = vec![0.0; moving.len()];
    let ranges = moving.iter().enumerate().map(|(column, &channel)| {
        let (fellows, tolerance) = (&blocks[&block_of(channel)], tolerances[column]);
        let widest = if fellows.len() <= FEW_LANES { Field::WIDEST } else { NARROW };
        let mut range = Range { column, spans: Default::default(), pole: Pole::W, sign: 1.0 };
        if !is_rotation(channel) {
            let ([low, high], rest) = (extents[column], channel.target.rest(layout.skeleton()));
            range.spans = spans([low, high].map(|end| [0, 1, 2].map(|at| end[at] - rest[at])), 0.0);
            return (widen(&mut range.spans, tolerance * care, widest) <= tolerance)
                .then_some(range);
        }
        range.pole = *poles.entry(block_of(channel)).or_insert_with(|| {
            let costs = [0, 1, 2, 3]
                .map(|axis| fellows.iter().map(|&it| bits(it, Pole(axis))).sum::<f32>());
            Pole((0..4).rev().min_by(|&a, &b| costs[a].total_cmp(&costs[b])).unwrap_or(3) as u8)
        });
        let (sign, [lowest, highest], extent) = points(column, range.pole);
        let above = links.and_then(|links| links[column]).map_or(0.0, |link| errors[link.column]);
        // The projection shrinks a quaternion's moves by one more than its height.
        let margin = above / (1.0 + lowest - above).max(1e-6);
        (range.sign, range.spans) = (sign, spans(extent, margin));
        let growth = 1.0 + highest + above;
        let error = widen(&mut range.spans, tolerance * care / growth, widest) * growth;
        let fits = error <= tolerance && lowest >= LOWEST;
        errors[column] = if fits { error } else { above };
        fits.then_some(range)
    });
    ranges.collect()
}

fn is_rotation(channel: &Channel) -> bool {
    matches!(channel.target, Target::Rotation(_))
}

/// How far each channel's keys may be from its values.
fn tolerances(
    layout: &Layout,
    moving: &[&Channel],
    is_linked: bool,
    budget: &mut Budget,
    allowance: f32,
) -> Vec<f32> {
    let targets = || moving.iter().map(|channel| channel.target);
    let linear = || targets().filter(|it| matches!(it, Target::Translation(_) | Target::Scale(_)));
    let rotations = targets().filter(|it| matches!(it, Target::Rotation(_)));
    let levers = Vec::from_iter(rotations.map(|it| (it, budget.cost(it, 1.0))));
    // Each kind has a share as large as its number of keys, which makes the fewest bits.
    let share = levers.len() as f32 / (linear().count() + levers.len()).max(1) as f32;
    let (per_rotation, spent) = if is_linked {
        // A joint strays by each turn's error above it times that bone's length. Over the longest
        // chain, with the limbs' finer keys, those add up to this. A leaf's axes must be right too.
        let longest = levers.iter().fold(0.0, |most, it| it.1.max(most));
        let lever = 0.5 * longest + 1.4 * LIMB;
        let per_rotation = (allowance * share / lever).min(allowance);
        (per_rotation, per_rotation * lever)
    } else {
        (allowance * share / budget.worst(levers.into_iter()), allowance * share)
    };
    let crowding = budget.crowding(&Vec::from_iter(linear()));
    let (per_rotation, size) = (per_rotation.min(COARSEST), layout.skeleton().size());
    let tolerance = |target| match target {
        Target::Rotation(joint) => {
            per_rotation * (LIMB * size / budget.reach(joint)).clamp(0.5, 1.0)
        }
        Target::Morph(_) => 0.5 * allowance,
        Target::Translation(joint) | Target::Scale(joint) => {
            (allowance - spent) / (crowding(joint) * budget.cost(target, 1.0))
        }
    };
    targets().map(tolerance).collect()
}

/// The lowest and the highest of each number.
fn extent<const N: usize>(values: impl Iterator<Item = [f32; N]>) -> [[f32; N]; 2] {
    let (mut low, mut high) = ([f32::MAX; N], [f32::MIN; N]);
    for value in values {
        for axis in 0..N {
            (low[axis], high[axis]) = (low[axis].min(value[axis]), high[axis].max(value[axis]));
        }
    }
    [low, high]
}

fn spans([low, high]: [[f32; 3]; 2], margin: f32) -> [Span; 3] {
    [0, 1, 2].map(|axis| Span { low: low[axis] - margin, high: high[axis] + margin, width: 0 })
}

/// The sign that keeps a rotation highest towards a pole, and then its lowest and highest.
fn heights(pole: Pole, extent: [[f32; 4]; 2]) -> (f32, [f32; 2]) {
    let [low, high] = extent.map(|end| pole.height(end));
    if low + high >= 0.0 { (1.0, [low, high]) } else { (-1.0, [-high, -low]) }
}

/// Adds bits where they help most until the error is within `tolerance`, and gives the error.
fn widen(spans: &mut [Span; 3], tolerance: f32, widest: u32) -> f32 {
    let mut errors = spans.map(Span::error);
    loop {
        let error = super::distance([errors[0], errors[1], errors[2], 0.0], [0.0; 4]);
        let worst = (0..3).max_by(|&a, &b| errors[a].total_cmp(&errors[b])).unwrap_or(0);
        if error <= tolerance || spans[worst].width == widest {
            return error;
        }
        spans[worst].width += 1;
        errors[worst] = spans[worst].error();
    }
}
