//! Storage for what varies in size, arranged so that copying a world is copying a few arrays.

use std::{
    marker::PhantomData,
    num::NonZeroU32,
    ops::{Index, IndexMut},
};

use crate::memory::room;

/// Some adjacent items of a [`Pool`]. The default is empty.
#[derive(Debug)]
pub(crate) struct Run<T> {
    start: u32,
    len: u32,
    item: PhantomData<T>,
}

impl<T> Run<T> {
    pub const EMPTY: Self = Self { start: 0, len: 0, item: PhantomData };

    /// The run that has this [start](Run::start) and length.
    pub fn at(start: usize, len: usize) -> Self {
        Self { start: start as u32, len: len as u32, item: PhantomData }
    }

    pub fn len(self) -> usize {
        self.len as usize
    }

    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    /// Where it starts among the pool's items.
    pub fn start(self) -> usize {
        self.start as usize
    }

    fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.start as usize + self.len()
    }
}

impl<T> Clone for Run<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Run<T> {}

impl<T> Default for Run<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// One item of a [`Pool`] or none, in half the room of a [`Run`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Single<T>(Option<NonZeroU32>, PhantomData<T>);

impl<T> Default for Single<T> {
    fn default() -> Self {
        Self(None, PhantomData)
    }
}

impl<T> Single<T> {
    /// In two bytes, for a pool that has no more items than a part has animators.
    #[inline]
    pub fn narrow(self) -> u16 {
        self.0.map_or(0, |end| end.get() as u16)
    }

    #[inline]
    pub fn widen(narrow: u16) -> Self {
        Self(NonZeroU32::new(narrow.into()), PhantomData)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    #[inline]
    pub fn run(self) -> Run<T> {
        self.0.map_or(Run::EMPTY, |end| Run { start: end.get() - 1, len: 1, item: PhantomData })
    }
}

/// Items in runs. A freed run is kept for the next of its length, as a game asks for few lengths.
#[derive(Debug)]
pub(crate) struct Pool<T> {
    items: Vec<T>,
    /// For each length, where its free runs start.
    free: Vec<(u32, Vec<u32>)>,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { items: Vec::new(), free: Vec::new() }
    }
}

impl<T: Copy> Pool<T> {
    /// All its items, those of freed runs too.
    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        room(&self.items) + self.free.iter().map(|(_, starts)| room(starts)).sum::<usize>()
    }

    /// Whether a run lies within the pool.
    pub fn holds(&self, run: Run<T>) -> bool {
        run.range().end <= self.items.len()
    }

    /// Whether each item is in exactly one run, of those that are `held` and the free ones.
    pub fn is_accounted_for(&self, held: &[Run<T>]) -> bool {
        let free = self.free.iter().flat_map(|(len, starts)| starts.iter().map(|&at| (at, *len)));
        let held = held.iter().filter(|run| !run.is_empty()).map(|run| (run.start, run.len));
        let mut runs = Vec::from_iter(free.chain(held));
        runs.sort_unstable();
        let end = runs.iter().try_fold(0, |end, &(start, len)| (start == end).then_some(end + len));
        end == Some(self.items.len() as u32)
    }

    /// A run of `len` copies of `item`.
    pub fn allocate(&mut self, len: usize, item: T) -> Run<T> {
        if len == 0 {
            return Run::EMPTY;
        }
        let free = self.free.iter_mut().find(|(length, _)| *length as usize == len);
        let start = free.and_then(|(_, starts)| starts.pop()).unwrap_or_else(|| {
            self.items.resize(self.items.len() + len, item);
            (self.items.len() - len) as u32
        });
        let run = Run { start, len: len as u32, item: PhantomData };
        self[run].fill(item);
        run
    }

    /// A run that holds a copy of `items`.
    pub fn insert(&mut self, items: &[T]) -> Run<T> {
        let Some(&first) = items.first() else { return Run::EMPTY };
        let run = self.allocate(items.len(), first);
        self[run].copy_from_slice(items);
        run
    }

    /// Gives a run back, and leaves it empty.
    pub fn release(&mut self, run: &mut Run<T>) {
        let Run { start, len, .. } = std::mem::take(run);
        match self.free.iter_mut().find(|(length, _)| *length == len) {
            _ if len == 0 => {}
            Some((_, starts)) => starts.push(start),
            None => self.free.push((len, vec![start])),
        }
    }

    #[inline]
    pub fn get(&self, single: Single<T>) -> Option<&T> {
        single.0.map(|end| &self.items[end.get() as usize - 1])
    }

    #[inline]
    pub fn get_mut(&mut self, single: Single<T>) -> Option<&mut T> {
        single.0.map(|end| &mut self.items[end.get() as usize - 1])
    }

    #[inline]
    pub fn get_or_insert(&mut self, single: &mut Single<T>, item: T) -> &mut T {
        let end = single
            .0
            .get_or_insert_with(|| NonZeroU32::MIN.saturating_add(self.allocate(1, item).start));
        &mut self.items[end.get() as usize - 1]
    }

    /// Gives the item's room back, and leaves `single` empty.
    pub fn take(&mut self, single: &mut Single<T>) -> Option<T> {
        let item = self.get(*single).copied();
        self.release(&mut std::mem::take(single).run());
        item
    }

    /// Adds an item to the end of a run, which moves.
    pub fn push(&mut self, run: &mut Run<T>, item: T) {
        let longer = self.allocate(run.len() + 1, item);
        self.items.copy_within(run.range(), longer.start as usize);
        self.release(run);
        *run = longer;
    }

    /// Takes an item out of a run, which moves.
    pub fn remove(&mut self, run: &mut Run<T>, index: usize) -> T {
        let item = self[*run][index];
        self[*run].copy_within(index + 1.., index);
        let shorter = self.allocate(run.len() - 1, item);
        let start = run.start as usize;
        self.items.copy_within(start..start + shorter.len(), shorter.start as usize);
        self.release(run);
        *run = shorter;
        item
    }

    /// Becomes equal to `other`, and allocates only to grow.
    pub fn copy_from(&mut self, other: &Self) {
        self.items.clear();
        self.items.extend_from_slice(&other.items);
        if self.free.len() < other.free.len() {
            self.free.resize_with(other.free.len(), Default::default);
        }
        for (index, (length, starts)) in self.free.iter_mut().enumerate() {
            starts.clear();
            if let Some((other_length, other_starts)) = other.free.get(index) {
                *length = *other_length;
                starts.extend_from_slice(other_starts);
            }
        }
    }
}

impl<T> Index<Run<T>> for Pool<T> {
    type Output = [T];

    #[inline]
    fn index(&self, run: Run<T>) -> &[T] {
        &self.items[run.range()]
    }
}

impl<T> IndexMut<Run<T>> for Pool<T> {
    #[inline]
    fn index_mut(&mut self, run: Run<T>) -> &mut [T] {
        &mut self.items[run.range()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn churn_reuses_storage() {
        let mut pool = Pool::default();
        let mut run = pool.insert(&[0, 1]);
        for item in 2..1000 {
            pool.push(&mut run, item);
            assert_eq!(pool.remove(&mut run, 0), item - 2);
        }
        assert_eq!((&pool[run], pool.items.len()), (&[998, 999][..], 5));
        assert!(pool.is_accounted_for(&[run]));
        assert!(!pool.is_accounted_for(&[]) && !pool.is_accounted_for(&[run, run]));
    }
}
