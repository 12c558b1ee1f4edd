//! The invariants of a world as a whole.

use std::collections::BTreeMap;

use crate::{
    Result,
    animator::{AnimatorId, Ledger, NEVER, RepertoireKey},
    error::{ensure, error},
    world::{
        World,
        part::{AT_ONCE, Part, SLOTS},
        records::Home,
        state::State,
    },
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
            let checked = self.check_places(index, part).and_then(|()| {
                match part.records.briefs.is_empty() {
                    true => self.check_records(part, &mut users),
                    false => self.check_records(&self.unfolded_copy(index, part), &mut users),
                }
            });
            checked.map_err(|error| error.within(format_args!("part {index}")))?;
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

    fn check_places(&self, index: usize, part: &Part) -> Result<()> {
        let count = part.wakes.len();
        let is_even =
            count <= SLOTS && part.glances.len() == count && part.occupied.count() == part.count;
        ensure!(
            is_even && part.occupied.iter().all(|place| place < count),
            Internal,
            "its lists differ in length"
        );
        let mut full = 0;
        for (place, (glance, &wake)) in part.glances.iter().zip(&part.wakes).enumerate() {
            let (id, home) = (glance.id(index * SLOTS + place), part.records.home(place));
            let (is_prompted, is_restyled) =
                (part.prompted.contains(place), part.restyled.contains(place));
            let is_sound = match home {
                Home::Vacant => {
                    let has_more =
                        is_prompted || is_restyled || part.pools.store.depth(place) != 0.0;
                    glance.is_vacant() && wake == NEVER && !has_more
                }
                Home::Record(_) => !is_prompted,
                Home::Brief(_) => glance.book != 0 && place < part.records.briefs.len(),
            };
            let is_there =
                self.ids.contains_key(id) && !glance.is_vacant() && part.home_of(id) == home;
            let is_listed = [is_there, part.occupied.contains(place)] == [home != Home::Vacant; 2];
            let is_awaited =
                part.soonest <= if is_prompted || is_restyled { AT_ONCE } else { wake };
            ensure!(
                is_sound && is_listed && is_awaited,
                Internal,
                "its lists disagree on place {place}"
            );
            full += usize::from(matches!(home, Home::Record(_)));
        }
        ensure!(full == part.records.full.len(), Internal, "it has a record with no place");
        Ok(())
    }

    fn unfolded_copy(&self, index: usize, part: &Part) -> Part {
        let mut copy = Part::default();
        copy.copy_from(part);
        for place in part.occupied.iter() {
            copy.unfold(part.glances[place].id(index * SLOTS + place), &self.repertoires);
        }
        copy
    }

    fn check_records(&self, part: &Part, users: &mut BTreeMap<RepertoireKey, u32>) -> Result<()> {
        let mut ledger = Ledger::default();
        for animator in &part.records.full {
            let (slot, repertoire) =
                (animator.id.slot(), self.repertoires.get(animator.repertoire));
            let repertoire =
                repertoire.ok_or_else(|| error!(Internal, "slot {slot} has no repertoire"))?;
            let checked = ledger.check(animator, repertoire, &part.pools, self.clock);
            checked.map_err(|error| error.within(format_args!("slot {slot}")))?;
            *users.entry(animator.repertoire).or_default() += 1;
        }
        ledger.close(&part.pools)?;
        let owners = part.pools.store.fleeting.iter().map(|&(id, _)| id);
        let is_sound = owners.clone().all(|id| part.home_of(id) != Home::Vacant)
            && owners.is_sorted_by_key(AnimatorId::slot);
        ensure!(is_sound, Internal, "it has hitboxes of no animator, or out of order");
        Ok(())
    }
}
