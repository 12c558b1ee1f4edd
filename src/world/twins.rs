//! Keeps apart the ids of events that are alike in one update, by the order in which they come.

use crate::animator::{Event, mix};

/// The bits of the sieve for each event.
const FINENESS: usize = 32;

/// Its lists are kept for their room.
#[derive(Debug, Default)]
pub(super) struct Twins {
    /// For each hash, whether one id has had it and whether a second has. Few have a second.
    sieve: Vec<[u64; 2]>,
    /// An open-addressed table of the ids that have come through, each with how often.
    table: Vec<(u64, u64)>,
}

impl Twins {
    pub fn tell_apart(&mut self, events: &mut [Event]) {
        if events.len() < 2 {
            return;
        }
        let (Self { sieve, table }, words) =
            (self, (events.len() * FINENESS / 64).next_power_of_two());
        let hash = |id: u64| ((id >> 32) as usize & (words - 1), 1 << (id >> 58));
        sieve.clear();
        sieve.resize(words, [0; 2]);
        let mut repeats = 0;
        for (word, bit) in events.iter().map(|event| hash(event.id)) {
            let [once, twice] = sieve[word];
            sieve[word] = [once | bit, twice | once & bit];
            repeats += usize::from(once & bit != 0);
        }
        // So that its room depends on the number of events, and not on their ids.
        table.clear();
        table.reserve((4 * events.len()).next_power_of_two());
        let size = (4 * repeats).next_power_of_two();
        table.resize(size, (0, 0));
        for event in events {
            let (word, bit) = hash(event.id);
            if sieve[word][1] & bit == 0 {
                continue;
            }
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
