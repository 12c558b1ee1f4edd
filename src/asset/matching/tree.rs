//! Finding the nearest frame exactly, by boxes round frames that are alike.
//!
//! A box's distance is summed in the order of a frame's. Rounding never turns a smaller sum into a
//! greater, so a box is never further than what it holds, and pruning changes no answer.

use arrayvec::ArrayVec;

use super::{Part, Point, Query, WIDTH};
use crate::math::simd::{self, Kernel, LANES, Lanes};

/// The frames of a leaf, in rows of lanes.
const ROWS: usize = 4;
const LEAF: usize = ROWS * LANES;
/// Room for what waits at every level of the largest tree.
const PENDING: usize = 8 * LANES;
/// Most frames are ruled out by these numbers alone.
const EARLY: usize = Part::Feet.range().start;

type Leaf = [[[i16; LANES]; ROWS]; WIDTH];
/// The least and the greatest numbers within each of eight leaves, or eight nodes of the level below.
type Node = [[[i16; LANES]; 2]; WIDTH];

#[derive(Debug)]
pub(super) struct Tree {
    /// The frames that can be found, and then the others.
    leaves: Vec<Leaf>,
    /// The frame in each slot that can be found.
    open: Vec<u32>,
    /// The slot of each frame.
    slots: Vec<u32>,
    /// From just above the leaves to the root.
    levels: Vec<Vec<Node>>,
}

impl Tree {
    pub fn new(points: &[Point], is_open: &[bool]) -> Self {
        let (mut open, shut): (Vec<u32>, Vec<u32>) =
            (0..points.len() as u32).partition(|&frame| is_open[frame as usize]);
        open.shrink_to_fit();
        arrange(&mut open, points);
        let mut leaves = vec![[[[0; LANES]; ROWS]; WIDTH]; points.len().div_ceil(LEAF)];
        let mut slots = vec![0; points.len()];
        for (slot, &frame) in open.iter().chain(&shut).enumerate() {
            slots[frame as usize] = slot as u32;
            for (rows, number) in leaves[slot / LEAF].iter_mut().zip(points[frame as usize]) {
                rows.as_flattened_mut()[slot % LEAF] = number;
            }
        }
        let of_frame = |&frame: &u32| [points[frame as usize]; 2];
        let mut boxes = Vec::from_iter(open.chunks(LEAF).map(|it| round(it.iter().map(of_frame))));
        let mut levels = Vec::new();
        while boxes.len() > usize::from(!levels.is_empty()) {
            levels.push(boxes.chunks(LANES).map(node).collect());
            boxes = boxes.chunks(LANES).map(|it| round(it.iter().copied())).collect();
        }
        Self { leaves, open, slots, levels }
    }

    pub fn frames(&self) -> usize {
        self.slots.len()
    }

    pub fn is_open(&self, frame: u32) -> bool {
        (self.slots[frame as usize] as usize) < self.open.len()
    }

    pub fn point(&self, frame: u32) -> Point {
        let slot = self.slots[frame as usize] as usize;
        self.leaves[slot / LEAF].each_ref().map(|rows| rows.as_flattened()[slot % LEAF])
    }

    pub fn bytes(&self) -> usize {
        let nodes: usize = self.levels.iter().map(|level| size_of_val(&**level)).sum();
        size_of_val(&*self.leaves) + size_of_val(&*self.open) + size_of_val(&*self.slots) + nodes
    }

    pub fn search(&self, query: &Query, most: f32, allows: &dyn Fn(u32) -> bool) -> Option<u32> {
        let (wanted, mut best) = (query.point.map(f32::from), (most, u32::MAX));
        if !self.open.is_empty() {
            let wanted = &wanted[..query.width()];
            simd::dispatch(Search { tree: self, wanted, allows, best: &mut best });
        }
        Some(best.1).filter(|&frame| frame != u32::MAX)
    }
}

/// Halves frames again and again along the number in which they differ most.
fn arrange(frames: &mut [u32], points: &[Point]) {
    if frames.len() <= LEAF {
        return;
    }
    let (mut sums, mut count) = ([[0_i64; 2]; WIDTH], 0);
    for &frame in frames.iter().step_by(frames.len().div_ceil(64)) {
        for ([sum, squares], number) in sums.iter_mut().zip(points[frame as usize].map(i64::from)) {
            (*sum, *squares) = (*sum + number, *squares + number * number);
        }
        count += 1;
    }
    let spread = |&at: &usize| count * sums[at][1] - sums[at][0] * sums[at][0];
    let widest = (0..WIDTH).max_by_key(spread).unwrap_or(0);
    // The first part fills whole nodes.
    let middle = frames.len().div_ceil(LEAF).next_power_of_two() / 2 * LEAF;
    frames.select_nth_unstable_by_key(middle, |&frame| (points[frame as usize][widest], frame));
    let (low, high) = frames.split_at_mut(middle);
    arrange(low, points);
    arrange(high, points);
}

/// The box round some boxes.
fn round(boxes: impl Iterator<Item = [Point; 2]>) -> [Point; 2] {
    let [mut least, mut most] = [[i16::MAX; WIDTH], [i16::MIN; WIDTH]];
    for [low, high] in boxes {
        for at in 0..WIDTH {
            (least[at], most[at]) = (least[at].min(low[at]), most[at].max(high[at]));
        }
    }
    [least, most]
}

fn node(boxes: &[[Point; 2]]) -> Node {
    let side = |at: usize, side: usize| {
        std::array::from_fn(|lane| boxes.get(lane).map_or(0, |it| it[side][at]))
    };
    std::array::from_fn(|at| [side(at, 0), side(at, 1)])
}

struct Search<'a> {
    tree: &'a Tree,
    wanted: &'a [f32],
    allows: &'a dyn Fn(u32) -> bool,
    /// A cost and its frame.
    best: &'a mut (f32, u32),
}

#[inline(always)]
fn widened<L: Lanes>(&[a, b, c, d, e, f, g, h]: &[i16; LANES]) -> L {
    L::load(&[a as f32, b as f32, c as f32, d as f32, e as f32, f as f32, g as f32, h as f32])
}

impl Kernel for Search<'_> {
    #[inline(always)]
    fn run<L: Lanes>(mut self) {
        let Tree { levels, open, .. } = self.tree;
        // Each is a distance, a height above the leaves and an index. The nearest is last.
        let mut pending = ArrayVec::<(f32, usize, usize), PENDING>::new();
        pending.push((0.0, levels.len(), 0));
        while let Some((distance, height, index)) = pending.pop() {
            if distance > self.best.0 {
                continue;
            }
            let Some(below) = height.checked_sub(1) else {
                self.scan::<L>(index);
                continue;
            };
            let mut sum = L::splat(0.0);
            for ([low, high], &wanted) in levels[below][index].iter().zip(self.wanted) {
                let wanted = L::splat(wanted);
                let apart = (widened::<L>(low) - wanted).max(wanted - widened::<L>(high));
                let apart = apart.max(L::splat(0.0));
                sum = sum + apart * apart;
            }
            let count =
                if below == 0 { open.len().div_ceil(LEAF) } else { levels[below - 1].len() };
            let first = pending.len();
            for (child, distance) in (index * LANES..count).zip(sum.to_row().0) {
                if distance <= self.best.0 {
                    pending.push((distance, below, child));
                }
            }
            pending[first..].sort_unstable_by_key(|it| !it.0.to_bits());
        }
    }
}

impl Search<'_> {
    #[inline(always)]
    fn scan<L: Lanes>(&mut self, index: usize) {
        let (leaf, beyond) = (&self.tree.leaves[index], L::splat(self.best.0.next_up()));
        let mut sums = [L::splat(0.0); ROWS];
        for part in [0..EARLY, EARLY..self.wanted.len()] {
            for (rows, &wanted) in leaf[part.clone()].iter().zip(&self.wanted[part]) {
                for row in 0..ROWS {
                    let apart = widened::<L>(&rows[row]) - L::splat(wanted);
                    sums[row] = sums[row] + apart * apart;
                }
            }
            let mut is_beyond = self.best.0 < f32::INFINITY;
            for sum in sums {
                is_beyond &= sum.all_at_least(beyond);
            }
            if is_beyond {
                return;
            }
        }
        for (sum, frames) in sums.into_iter().zip(self.tree.open[index * LEAF..].chunks(LANES)) {
            for (cost, &frame) in sum.to_row().0.into_iter().zip(frames) {
                if (cost, frame) < *self.best && (self.allows)(frame) {
                    *self.best = (cost, frame);
                }
            }
        }
    }
}
