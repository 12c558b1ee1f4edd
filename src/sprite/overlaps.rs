//! Finding which boxes of one kind overlap which of another, on a grid that wraps round.

use super::Hitbox;
use crate::AnimatorId;

/// Two animators' hitboxes that overlap. Each pair has the box of the first name first.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Overlap {
    /// The animators.
    pub animators: [AnimatorId; 2],
    /// Their places in the list that was given.
    pub indices: [u32; 2],
    /// The hitboxes, each from its own animator's position.
    pub hitboxes: [Hitbox; 2],
    /// The x, y, width and height of what both cover, in the space of the places.
    pub rect: [f32; 4],
}

/// A hitbox at its animator's place.
#[derive(Clone, Copy)]
struct Placed {
    /// Left, top, right and bottom.
    edges: [f32; 4],
    owner: u32,
    /// Its index among all that have been added.
    index: u32,
}

/// Working memory, which allocates only to grow.
#[derive(Default)]
pub(crate) struct Arena {
    boxes: Vec<(AnimatorId, Hitbox)>,
    sides: [Vec<Placed>; 2],
    /// Where each cell's boxes of the second side end in `sorted`.
    ends: Vec<u32>,
    sorted: Vec<Placed>,
    found: Vec<Placed>,
}

/// Cells of one size, of which there are a power of two along each axis.
struct Grid {
    cells_a_pixel: [f32; 2],
    mask: u32,
}

impl Grid {
    fn cell(&self, axis: usize, at: f32) -> i64 {
        let scaled = at * self.cells_a_pixel[axis];
        i64::from(scaled as i32) - i64::from(scaled < 0.0)
    }

    fn index(&self, x: i64, y: i64) -> usize {
        ((y as u32 & self.mask) * (self.mask + 1) + (x as u32 & self.mask)) as usize
    }

    #[inline]
    fn each_cell(&self, edges: [f32; 4], mut visit: impl FnMut(usize)) {
        let range = |axis: usize| {
            let first = self.cell(axis, edges[axis]);
            first..1 + self.cell(axis, edges[axis + 2]).min(first + i64::from(self.mask))
        };
        range(1).for_each(|y| range(0).for_each(|x| visit(self.index(x, y))));
    }
}

impl Arena {
    pub fn clear(&mut self) {
        self.boxes.clear();
        self.sides.iter_mut().for_each(Vec::clear);
    }

    /// Adds a box to the `sides` that it belongs to.
    #[inline]
    pub fn add(
        &mut self,
        (id, owner): (AnimatorId, u32),
        hitbox: &Hitbox,
        [x, y, width, height]: [f32; 4],
        sides: [bool; 2],
    ) {
        let edges = [x, y, x + width, y + height];
        let placed = Placed { edges, owner, index: self.boxes.len() as u32 };
        self.boxes.push((id, *hitbox));
        self.sides.iter_mut().zip(sides).filter(|it| it.1).for_each(|(side, _)| side.push(placed));
    }

    /// Gives the overlaps to `visit`, in the order in which their first and then their second boxes
    /// were added. Where the sides are `the_same`, each pair comes once.
    pub fn overlaps(&mut self, the_same: bool, mut visit: impl FnMut(&Overlap)) {
        if self.sides.iter().any(Vec::is_empty) {
            return;
        }
        let grid = self.sort_into_cells();
        let Self { boxes, sides: [firsts, _], ends, sorted, found } = self;
        for first in &*firsts {
            let shared = |second: &Placed| {
                let [a, b] = [first.edges, second.edges];
                [a[0].max(b[0]), a[1].max(b[1]), a[2].min(b[2]), a[3].min(b[3])]
            };
            found.clear();
            grid.each_cell(first.edges, |cell| {
                for second in &sorted[ends[cell] as usize..ends[cell + 1] as usize] {
                    let [left, top, right, bottom] = shared(second);
                    // Two boxes may meet in many cells, of which one has their corner.
                    if (left < right) & (top < bottom)
                        && first.owner != second.owner
                        && (!the_same || first.index < second.index)
                        && grid.index(grid.cell(0, left), grid.cell(1, top)) == cell
                    {
                        found.push(*second);
                    }
                }
            });
            found.sort_unstable_by_key(|second| second.index);
            for second in &*found {
                let [left, top, right, bottom] = shared(second);
                let [a, b] = [first, second].map(|it| &boxes[it.index as usize]);
                visit(&Overlap {
                    animators: [a.0, b.0],
                    indices: [first.owner, second.owner],
                    hitboxes: [a.1, b.1],
                    rect: [left, top, right - left, bottom - top],
                });
            }
        }
    }

    /// Sorts the second side by counting, into cells twice as large as the mean box.
    fn sort_into_cells(&mut self) -> Grid {
        let Self { sides, ends, sorted, .. } = self;
        let count = (sides[0].len() + sides[1].len()) as f32;
        let total = |axis: usize| -> f32 {
            sides.iter().flatten().map(|it| it.edges[axis + 2] - it.edges[axis]).sum()
        };
        let across = (sides[1].len().isqrt() + 1).next_power_of_two();
        let cells_a_pixel = [0, 1].map(|axis| count / (2.0 * total(axis)).max(count));
        let grid = Grid { cells_a_pixel, mask: across as u32 - 1 };
        ends.clear();
        ends.resize(across * across + 2, 0);
        sides[1].iter().for_each(|it| grid.each_cell(it.edges, |cell| ends[cell + 2] += 1));
        (2..ends.len()).for_each(|cell| ends[cell] += ends[cell - 1]);
        sorted.resize(ends[ends.len() - 1] as usize, sides[1][0]);
        for placed in &sides[1] {
            grid.each_cell(placed.edges, |cell| {
                sorted[ends[cell + 1] as usize] = *placed;
                ends[cell + 1] += 1;
            });
        }
        grid
    }
}
