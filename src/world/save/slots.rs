//! The order in which a world gives out its slots, which a late joiner must share.

use crate::{animator::AnimatorId, world::state::State};

/// Whether a slot has had no animator before this one.
fn is_first_in_slot(id: AnimatorId) -> bool {
    id.to_bits() >> 32 == 1
}

impl State {
    /// The ids that new animators would get, as far as they fill the slots of destroyed ones.
    pub(super) fn vacancies(&self) -> impl Iterator<Item = AnimatorId> + use<> {
        let mut trial = self.ids.clone();
        let ids = std::iter::repeat_with(move || trial.insert(()));
        ids.take_while(|&id| !is_first_in_slot(id))
    }

    /// Makes a world that has no animators give out `slots` in order, and then the rest from the
    /// lowest. A slot map uses first the slot that was freed last.
    pub(super) fn queue_slots(&mut self, slots: &[u32]) {
        let count = self.vacancies().count().max(slots.len());
        let mut held = Vec::from_iter((0..count).map(|_| self.ids.insert(())));
        held.sort_unstable_by_key(|id| id.slot());
        let wanted = slots.iter().map(|&slot| held[slot as usize - 1]);
        for id in wanted.chain(held[slots.len()..].iter().copied()).rev() {
            self.ids.remove(id);
        }
    }
}
