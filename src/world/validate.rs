//! The invariants of a world as a whole.

use std::collections::BTreeMap;

use slotmap::Key;

use crate::{
    Result,
    animator::{AnimatorId, Ledger, NEVER, RepertoireKey},
    error::{ensure, error},
    world::{World, part::SLOTS, state::State},
};

impl World {
    /// Checks the invariants of all its records and pools, for tests and fuzzers. No call and no
    /// save can break them, so a failure is a fault in Kineo. It reads the whole world.
    pub fn validate(&self) -> Result<()> {
        let past = self.past.iter().flat_map(|past| past.iter());
        past.chain([&self.state]).try_for_each(State::validate)
    }
}

impl State {
    pub fn validate(&self) -> Result<()> {
        let mut users = BTreeMap::<RepertoireKey, u32>::new();
        for (index, part) in self.parts.iter().enumerate() {
            let (mut ledger, count) = (Ledger::default(), part.animators.len());
            let is_even =
                count <= SLOTS && (part.wakes.len(), part.glances.len()) == (count, count);
            ensure!(is_even, Internal, "the lists of part {index} differ in length");
            for (place, animator) in part.animators.iter().enumerate() {
                let (slot, id, glance) = (index * SLOTS + place, animator.id, &part.glances[place]);
                if id.is_null() {
                    ensure!(
                        glance.is_vacant() && part.wakes[place] == NEVER,
                        Internal,
                        "slot {slot} is not quite vacant"
                    );
                    continue;
                }
                ensure!(
                    self.ids.contains_key(id) && glance.id(slot) == id,
                    Internal,
                    "slot {slot} has another's id"
                );
                let repertoire = self.repertoires.get(animator.repertoire);
                let repertoire =
                    repertoire.ok_or_else(|| error!(Internal, "slot {slot} has no repertoire"))?;
                let checked = ledger.check(animator, repertoire, &part.pools, self.clock);
                checked.map_err(|error| error.within(format_args!("slot {slot}")))?;
                *users.entry(animator.repertoire).or_default() += 1;
            }
            ledger.close(&part.pools)?;
            let owners = part.pools.store.fleeting.iter().map(|&(id, _)| id);
            let is_sound = owners.clone().all(|id| part.get(id).is_some())
                && owners.is_sorted_by_key(AnimatorId::slot);
            ensure!(
                is_sound,
                Internal,
                "part {index} has hitboxes of no animator, or out of order"
            );
        }
        ensure!(
            users.values().sum::<u32>() as usize == self.ids.len(),
            Internal,
            "an id has no record"
        );
        ensure!(
            self.repertoires.are_used_by(&users),
            Internal,
            "a repertoire's users are miscounted"
        );
        Ok(())
    }
}
