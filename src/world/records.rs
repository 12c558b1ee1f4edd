//! Where a part keeps its animators' records.
//!
//! In a crowd, a plain sprite's record is folded into a [`Brief`] between updates. Whoever changes it
//! unfolds it, and the next update folds it again. Whoever only reads it gets a copy.

use std::sync::OnceLock;

use crate::{
    animator::{Animator, AnimatorId, Brief, Pool, Run, Unfolded},
    math::prefetch,
    memory::room,
    world::{
        part::{AT_ONCE, Part, SLOTS},
        repertoires::Repertoires,
    },
};

/// The places from which a part holds a crowd. Fewer fit in the cache as they are.
const CROWD: usize = 128;

/// Where an animator is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Home {
    Vacant,
    /// Its index among the full records.
    Record(usize),
    /// Where its words start.
    Brief(usize),
}

impl Home {
    const FOLDED: u32 = 1 << 31;

    #[inline]
    fn packed(self) -> u32 {
        match self {
            Self::Vacant => 0,
            Self::Record(index) => index as u32 + 1,
            Self::Brief(words) => words as u32 | Self::FOLDED,
        }
    }
}

/// The room for a copy, once there has been one, and in that the copy while it is current.
type Spare = OnceLock<Box<OnceLock<Unfolded>>>;

#[derive(Debug, Default)]
pub(super) struct Records {
    /// By place, packed.
    homes: Vec<u32>,
    /// In no order.
    pub full: Vec<Animator>,
    /// By place, as far as the last that has been folded.
    pub briefs: Vec<Brief>,
    /// By place, for readers that borrow the world. Neither this nor the rest is a part of a snapshot.
    copies: OnceLock<Box<[Spare]>>,
    most_places: usize,
    /// Whether many may have been unfolded at once, as they are when they are made.
    pub may_be_roomy: bool,
}

impl Records {
    pub fn copy_from(&mut self, other: &Self) {
        let Self { homes, full, briefs, copies: _, most_places: _, may_be_roomy: _ } = other;
        self.homes.clone_from(homes);
        self.full.clone_from(full);
        self.briefs.clone_from(briefs);
        if self.copies.get().is_some() {
            (0..SLOTS).for_each(|place| self.forget_copy(place));
        }
    }

    pub fn bytes(&self) -> usize {
        let copies = self.copies.get().map_or(&[][..], |copies| copies);
        let made = copies.iter().filter_map(OnceLock::get).map(|copy| size_of_val(&**copy));
        let lists = room(&self.homes) + room(&self.full) + room(&self.briefs);
        lists + size_of_val(copies) + made.sum::<usize>()
    }

    #[inline(always)]
    pub fn home(&self, place: usize) -> Home {
        match self.homes.get(place).copied().unwrap_or(0) {
            0 => Home::Vacant,
            packed @ ..Home::FOLDED => Home::Record(packed as usize - 1),
            packed => Home::Brief((packed - Home::FOLDED) as usize),
        }
    }

    /// Gives its index.
    #[inline]
    pub fn insert(&mut self, animator: Animator) -> usize {
        let (place, index) = (animator.id.place(), self.full.len());
        if place >= self.homes.len() {
            self.homes.resize(place + 1, 0);
            self.may_be_roomy |= place >= self.most_places;
            self.most_places = self.most_places.max(place + 1);
        }
        self.homes[place] = Home::Record(index).packed();
        self.full.push(animator);
        index
    }

    /// Takes a full record out, and gives its place another home.
    #[inline]
    pub fn remove(&mut self, place: usize, home: Home) -> Animator {
        let packed = self.homes[place];
        self.homes[self.full[self.full.len() - 1].id.place()] = packed;
        self.homes[place] = home.packed();
        self.full.swap_remove(packed as usize - 1)
    }

    /// A copy of a folded record, which lasts until that changes.
    pub fn copy(&self, place: usize, unfold: impl FnOnce() -> Unfolded) -> &Unfolded {
        let copies = self.copies.get_or_init(|| (0..SLOTS).map(|_| Spare::new()).collect());
        copies[place].get_or_init(Box::default).get_or_init(unfold)
    }

    #[inline]
    pub fn forget_copy(&mut self, place: usize) {
        if let Some(copy) = self.copies.get_mut().and_then(|copies| copies[place].get_mut()) {
            copy.take();
        }
    }
}

impl Part {
    /// What the brief of an animator stands for, given where its words start.
    #[inline(always)]
    pub fn unfolded(&self, id: AnimatorId, words: usize, repertoires: &Repertoires) -> Unfolded {
        let (place, glance) = (id.place(), &self.glances[id.place()]);
        let book = repertoires.book_of_brief(glance);
        let homes = (book.key, Run::at(words, book.word_count));
        self.records.briefs[place].unfold(id, glance, homes, self.prompted.contains(place))
    }

    /// Gives an animator that exists a full record, and gives its index.
    #[inline]
    pub fn unfold(&mut self, id: AnimatorId, repertoires: &Repertoires) -> usize {
        match self.records.home(id.place()) {
            Home::Record(index) => index,
            Home::Brief(words) => self.unfold_brief(id, words, repertoires),
            Home::Vacant => unreachable!("only an animator that exists is changed"),
        }
    }

    fn unfold_brief(&mut self, id: AnimatorId, words: usize, repertoires: &Repertoires) -> usize {
        let Unfolded { animator, layer } = self.unfolded(id, words, repertoires);
        if self.prompted.remove(id.place()) {
            self.wakes[id.place()] = AT_ONCE;
        }
        self.records.insert(Animator { layers: self.pools.layers.allocate(1, layer), ..animator })
    }

    /// Folds a record that has just been updated, if it is a plain sprite in a crowd and is at rest.
    #[inline(always)]
    pub fn fold(&mut self, place: usize, index: usize) {
        if self.glances[place].book != 0
            && self.wakes[place] != AT_ONCE
            && self.wakes.len() >= CROWD
        {
            self.fold_sprite(place, index);
        }
    }

    fn fold_sprite(&mut self, place: usize, index: usize) {
        let animator @ &Animator { mut layers, words, .. } = &self.records.full[index];
        let Some(brief) = Brief::of(animator, &self.pools.layers[layers]) else { return };
        let records = &mut self.records;
        if records.briefs.len() <= place {
            records.briefs.reserve_exact(self.wakes.capacity().min(SLOTS) - records.briefs.len());
            records.briefs.resize(place + 1, Brief::default());
        }
        records.briefs[place] = brief;
        records.forget_copy(place);
        records.remove(place, Home::Brief(words.start()));
        self.pools.layers.release(&mut layers);
    }

    /// Gives back the room that the records of new sprites took before they were folded. It does so
    /// only after the part has grown, so a steady frame allocates nothing.
    #[cold]
    pub fn give_room_back(&mut self) {
        let Records { full, briefs, may_be_roomy, .. } = &mut self.records;
        *may_be_roomy = false;
        if !briefs.is_empty() && full.capacity() > 2 * full.len() + 16 {
            // A copy, since an allocator that shrinks a block in place may find no use for the rest.
            *full = full.clone();
            let mut layers = Pool::default();
            full.iter_mut().for_each(|it| it.layers = layers.insert(&self.pools.layers[it.layers]));
            self.pools.layers = layers;
        }
    }

    /// Starts bringing an animator's parameters into the cache, and perhaps its base layer. In a
    /// loop that does nothing else, many are on their way at once.
    #[inline(always)]
    pub fn fetch(&self, place: usize, with_layers: bool) {
        match self.records.home(place) {
            Home::Vacant => {}
            Home::Record(index) => {
                let animator = &self.records.full[index];
                prefetch(animator);
                let words = &self.pools.words[animator.words];
                words.first().into_iter().chain(words.last()).for_each(prefetch);
                if with_layers {
                    self.pools.layers[animator.layers].first().into_iter().for_each(prefetch);
                }
            }
            Home::Brief(start) => {
                prefetch(&self.glances[place]);
                let words = self.pools.words.items();
                words.get(start).into_iter().chain(words.get(start + 7)).for_each(prefetch);
                if with_layers {
                    prefetch(&self.records.briefs[place]);
                }
            }
        }
    }
}
