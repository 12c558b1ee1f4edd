//! Sets of a part's places, as bits.

use std::array::from_fn;

use arrayvec::ArrayVec;

use crate::animator::SLOTS;

/// The places in one word of a set.
pub(super) const WORD: usize = u64::BITS as usize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct PlaceSet(pub [u64; SLOTS / WORD]);

/// Room for a set's places.
pub(super) type PlaceList = ArrayVec<u16, SLOTS>;

impl PlaceSet {
    #[inline]
    pub fn contains(&self, place: usize) -> bool {
        self.0[place / WORD] >> (place % WORD) & 1 != 0
    }

    #[inline]
    pub fn insert(&mut self, place: usize) {
        self.0[place / WORD] |= 1 << (place % WORD);
    }

    /// With no branch.
    #[inline]
    pub fn insert_if(&mut self, place: usize, is_wanted: bool) {
        self.0[place / WORD] |= u64::from(is_wanted) << (place % WORD);
    }

    /// Gives whether it was there.
    #[inline]
    pub fn remove(&mut self, place: usize) -> bool {
        let was_there = self.contains(place);
        self.0[place / WORD] &= !(1 << (place % WORD));
        was_there
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The indices of the words that are not empty.
    #[inline]
    pub fn words_in_use(&self) -> impl Iterator<Item = usize> + use<> {
        places(0, self.0.iter().rev().fold(0, |used, &word| used << 1 | u64::from(word != 0)))
    }

    /// Its places, rising. A loop over them has one branch that is past predicting, where a loop over
    /// the bits has one for each word.
    #[inline]
    pub fn list<'a>(&self, room: &'a mut PlaceList) -> &'a [u16] {
        const AT_A_TIME: usize = 16;
        room.clear();
        for word in self.words_in_use() {
            let (mut bits, first) = (self.0[word], (word * WORD) as u16);
            if bits == u64::MAX {
                _ = room.try_extend_from_slice(&from_fn::<_, WORD, _>(|at| first + at as u16));
                continue;
            }
            let end = room.len() + bits.count_ones() as usize;
            while bits != 0 {
                let mut some = [0; AT_A_TIME];
                for place in &mut some {
                    *place = first + bits.trailing_zeros() as u16;
                    bits &= bits.wrapping_sub(1);
                }
                // There is room for each word's every place.
                _ = room.try_extend_from_slice(&some);
            }
            room.truncate(end);
        }
        room
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        self.words_in_use().flat_map(move |word| places(word, self.0[word]))
    }
}

/// The places that some bits of a word stand for, rising.
#[inline(always)]
pub(super) fn places(word: usize, mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| word * WORD + bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(place)
    })
}
