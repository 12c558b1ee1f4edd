//! Keeps apart the ids of events that are alike in one update, by the order in which they come.

use crate::animator::{Event, mix};

/// An open-addressed table of the ids met so far, each with how often. It is kept for its room.
#[derive(Debug, Default)]
pub(super) struct Twins(Vec<(u64, u64)>);

impl Twins {
    pub fn tell_apart(&mut self, events: &mut [Event]) {
        if events.len() < 2 {
            return;
        }
        let (table, size) = (&mut self.0, (2 * events.len()).next_power_of_two());
        table.clear();
        table.resize(size, (0, 0));
        for event in events {
            let mut place = event.id as usize & (size - 1);
            while table[place].1 > 0 && table[place].0 != event.id {
                place = (place + 1) & (size - 1);
            }
            let earlier = table[place].1;
            table[place] = (event.id, earlier + 1);
            if earlier > 0 {
                event.id = mix(event.id, earlier);
            }
        }
    }
}
