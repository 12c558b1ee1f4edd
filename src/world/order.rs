//! The order in which animators are drawn, kept from frame to frame.
//!
//! It is only a cache. It has a copy of the depths that it was sorted by, and a pull compares that
//! with the world's: so nothing that changes a depth, or restores a snapshot, has to tell it.

use parking_lot::{RwLock, RwLockReadGuard};

use crate::{
    memory::room,
    world::{
        part::{Part, SLOTS},
        place_set::{PlaceSet, WORD, places},
    },
};

#[derive(Debug, Default)]
pub(super) struct DrawingOrder(RwLock<Order>);

#[derive(Debug, Default)]
pub(super) struct Order {
    /// Sorted.
    pub keys: Vec<Key>,
    /// By part.
    known: Vec<Known>,
    /// Room for those that have come, or have another depth.
    moved: Vec<Key>,
}

#[derive(Debug, Default)]
struct Known {
    occupied: PlaceSet,
    depths: Vec<f32>,
    /// Those whose keys no longer stand, while they are being sorted again.
    stale: PlaceSet,
}

/// A depth and a slot, as a number that sorts as they do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key(u64);

impl Key {
    const SIGN: u32 = 1 << 31;

    #[inline]
    fn new(depth: f32, slot: usize) -> Self {
        let bits = if depth < 0.0 { !depth.to_bits() } else { depth.to_bits() | Self::SIGN };
        Self(u64::from(bits) << 32 | slot as u64)
    }

    #[inline(always)]
    pub fn depth(self) -> f32 {
        let bits = (self.0 >> 32) as u32;
        f32::from_bits(if bits < Self::SIGN { !bits } else { bits - Self::SIGN })
    }

    #[inline(always)]
    pub fn slot(self) -> usize {
        self.0 as u32 as usize
    }
}

impl DrawingOrder {
    /// It can be out of date only while nobody is going through it, since that borrows the world.
    pub fn of(&self, parts: &[Part]) -> RwLockReadGuard<'_, Order> {
        loop {
            let order = self.0.read_recursive();
            if order.is_of(parts) {
                return order;
            }
            drop(order);
            // To wait for the lock could be to wait for the whole pull of a thread that was quicker.
            match self.0.try_write() {
                Some(mut order) => order.sort(parts),
                None => std::thread::yield_now(),
            }
        }
    }

    pub fn bytes(&self) -> usize {
        let Order { keys, known, moved } = &*self.0.read_recursive();
        room(keys)
            + room(known)
            + room(moved)
            + known.iter().map(|it| room(&it.depths)).sum::<usize>()
    }
}

impl Known {
    fn is_of(&self, part: &Part) -> bool {
        let [ours, theirs] =
            [&self.depths, &part.pools.store.depths].map(|it| bytemuck::cast_slice::<_, u8>(it));
        self.occupied == part.occupied && ours == theirs
    }

    /// Becomes a part's, and notes what differs.
    fn follow(&mut self, part: &Part) {
        self.stale = PlaceSet::default();
        if self.is_of(part) {
            return;
        }
        let depths = &part.pools.store.depths;
        self.stale.0 = std::array::from_fn(|word| self.occupied.0[word] ^ part.occupied.0[word]);
        let count = self.depths.len().max(depths.len());
        self.depths.resize(count, 0.0);
        for (word, (stale, old)) in
            self.stale.0.iter_mut().zip(self.depths.chunks(WORD)).enumerate()
        {
            let differs = |(at, old): (usize, &f32)| {
                u64::from(*old != part.pools.store.depth(word * WORD + at))
            };
            *stale |= old.iter().enumerate().rev().fold(0, |bits, it| bits << 1 | differs(it));
        }
        self.occupied = part.occupied;
        self.depths.clone_from(depths);
    }
}

impl Order {
    fn is_of(&self, parts: &[Part]) -> bool {
        self.known.len() == parts.len()
            && self.known.iter().zip(parts).all(|(it, part)| it.is_of(part))
    }

    /// Sorts only those that have moved, and merges them with the rest. A world never loses a part.
    fn sort(&mut self, parts: &[Part]) {
        let Self { keys, known, moved } = self;
        known.resize_with(parts.len(), Known::default);
        moved.clear();
        for (index, (known, part)) in known.iter_mut().zip(parts).enumerate() {
            known.follow(part);
            for word in known.stale.words_in_use() {
                let places = places(word, known.stale.0[word] & part.occupied.0[word]);
                moved.extend(
                    places.map(|it| Key::new(part.pools.store.depth(it), index * SLOTS + it)),
                );
            }
        }
        moved.sort_unstable();

        // Neither loop has a branch that depends on a key.
        let mut kept = 0;
        for index in 0..keys.len() {
            let key = keys[index];
            keys[kept] = key;
            kept += usize::from(!known[key.slot() / SLOTS].stale.contains(key.slot() % SLOTS));
        }
        let mut left = moved.len();
        keys.resize(kept + left, Key(0));
        while kept > 0 && left > 0 {
            let (old, new) = (keys[kept - 1], moved[left - 1]);
            keys[kept + left - 1] = old.max(new);
            (kept, left) = (kept - usize::from(old > new), left - usize::from(old <= new));
        }
        keys[..left].copy_from_slice(&moved[..left]);
    }
}
