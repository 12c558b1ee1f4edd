//! Taking a world back to an earlier tick.

use crate::{
    Memory, Result,
    error::ensure,
    profile::Zone,
    world::{World, state::State},
};

/// A world's state, in memory. It keeps alive the versions of the controllers that it uses.
#[derive(Debug, Default)]
pub struct Snapshot {
    /// The world's own state, and then any that it keeps for interpolation. Empty until taken.
    states: Vec<State>,
}

impl Snapshot {
    /// A snapshot that has yet to be taken.
    pub fn new() -> Self {
        Self::default()
    }

    /// The world's tick when it was taken.
    pub fn tick(&self) -> Option<u64> {
        self.states.first().map(|state| state.tick)
    }

    /// The memory that it holds, without its controllers'.
    pub fn memory(&self) -> Memory {
        super::memory::of_states(self.states.iter())
    }
}

impl World {
    /// Copies the world into `snapshot`. One that is used again allocates only to grow.
    pub fn take_snapshot(&self, snapshot: &mut Snapshot) {
        let _zone = Zone::begin(c"kineo snapshot");
        let past = self.past.as_deref().map_or(&[][..], |past| past);
        snapshot.states.resize_with(1 + past.len(), State::default);
        for (copy, state) in snapshot.states.iter_mut().zip([&self.state].into_iter().chain(past)) {
            copy.copy_from(state);
        }
    }

    /// Makes the world what it was. Animators created since are gone, and those destroyed since
    /// are back. There are no events until the next update, and every sprite and property counts
    /// as changed through that update.
    pub fn restore_snapshot(&mut self, snapshot: &Snapshot) -> Result<()> {
        ensure!(!snapshot.states.is_empty(), InvalidState, "the snapshot has never been taken");
        let _zone = Zone::begin(c"kineo restore");
        let taken = &snapshot.states[0];
        self.state.copy_from(taken);
        for (index, state) in (1..).zip(self.past.iter_mut().flat_map(|past| past.iter_mut())) {
            state.copy_from(snapshot.states.get(index).unwrap_or(taken));
        }
        self.outputs.events.clear();
        (self.all_changed, self.restored) = (true, true);
        for part in &mut self.state.parts {
            part.workspace.histories.retain(|&id, history| {
                history.retain(|transition| transition.tick <= taken.tick);
                taken.ids.contains_key(id)
            });
        }
        Ok(())
    }
}
