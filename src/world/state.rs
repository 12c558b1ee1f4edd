//! All of a world that a snapshot holds.

use std::sync::Arc;

use slotmap::SlotMap;

use crate::{
    Flicks, Name, Result,
    animator::{Animator, AnimatorId, Event, Live, Owner, Pools, Repertoire, Run, Sink, Workspace},
    asset::Value,
    sprite::{Look, Trauma},
    time,
    world::{
        part::{Part, SLOTS},
        records::Home,
        repertoires::Repertoires,
        riders::{Lead, Rider},
    },
};

#[derive(Debug)]
pub(super) struct State {
    /// Gives out the ids. The records are in the parts.
    pub ids: SlotMap<AnimatorId, ()>,
    pub parts: Vec<Part>,
    pub repertoires: Repertoires,
    /// What the host has caused since the last update.
    pub pending: Vec<Event>,
    /// In the order of their slots.
    pub riders: Vec<Rider>,
    /// One for each rider, during an update.
    pub leads: Vec<Lead>,
    pub trauma: Trauma,
    pub tick: u64,
    pub clock: Flicks,
    /// Millionths of a flick that the clock is owed.
    pub carry: i32,
    /// In millionths.
    pub time_scale: i32,
    pub paused: bool,
}

impl Default for State {
    fn default() -> Self {
        let (ids, parts, repertoires, pending, trauma) = Default::default();
        Self {
            ids,
            parts,
            repertoires,
            pending,
            riders: Vec::new(),
            leads: Vec::new(),
            trauma,
            tick: 0,
            clock: 0,
            carry: 0,
            time_scale: time::UNIT_SPEED,
            paused: false,
        }
    }
}

impl State {
    /// Becomes equal to `other`, and allocates only to grow.
    pub fn copy_from(&mut self, other: &Self) {
        let Self {
            ids,
            parts,
            repertoires,
            pending,
            riders,
            leads: _,
            trauma,
            tick,
            clock,
            carry,
            time_scale,
            paused,
        } = other;
        self.ids.clone_from(ids);
        self.parts.resize_with(self.parts.len().max(parts.len()), Part::default);
        for (index, part) in self.parts.iter_mut().enumerate() {
            match parts.get(index) {
                Some(other) => part.copy_from(other),
                None => part.copy_from(&Part::default()),
            }
        }
        self.repertoires.copy_from(repertoires);
        self.pending.clone_from(pending);
        self.riders.clone_from(riders);
        (self.trauma, self.tick, self.clock, self.carry) = (*trauma, *tick, *clock, *carry);
        (self.time_scale, self.paused) = (*time_scale, *paused);
    }

    /// Adds an animator and allocates its runs, which are then to be filled in.
    pub fn insert(&mut self, mut animator: Animator, repertoire: Arc<Repertoire>) -> AnimatorId {
        let id = self.ids.insert(());
        self.parts.resize_with(self.parts.len().max(id.slot() / SLOTS + 1), Part::default);
        let part = &mut self.parts[id.slot() / SLOTS];
        animator.allocate(&repertoire, &mut part.pools);
        let repertoire = self.repertoires.acquire(repertoire);
        part.insert(Animator { id, repertoire, synced: self.clock, ..animator });
        id
    }

    pub fn remove(&mut self, id: AnimatorId) {
        if self.ids.remove(id).is_some() {
            let repertoire = self.record_mut(id).0.repertoire;
            self.parts[id.slot() / SLOTS].remove(id);
            self.repertoires.release(repertoire);
        }
    }

    /// The record of an animator that exists, and its pools.
    pub fn record_mut(&mut self, id: AnimatorId) -> (&mut Animator, &mut Pools) {
        let part = &mut self.parts[id.slot() / SLOTS];
        let index = part.unfold(id, &self.repertoires);
        (&mut part.records.full[index], &mut part.pools)
    }

    /// The workspace of an animator that exists.
    pub fn workspace(&self, id: AnimatorId) -> &Workspace {
        &self.parts[id.slot() / SLOTS].workspace
    }

    pub fn workspace_mut(&mut self, id: AnimatorId) -> &mut Workspace {
        &mut self.parts[id.slot() / SLOTS].workspace
    }

    /// Sets a parameter of an animator that exists. A quiet one stays where it was left.
    #[inline(always)]
    pub fn set_parameter(&mut self, id: AnimatorId, name: Name, value: Value) -> Result<()> {
        let (part, place) = (&mut self.parts[id.slot() / SLOTS], id.place());
        if let Home::Brief(words) = part.records.home(place) {
            let book = self.repertoires.book_of_brief(&part.glances[place]);
            let parameter = self.repertoires[book.key].settable_parameter(name, value)?;
            if parameter.damp == 0.0 {
                let words = &mut part.pools.words[Run::at(words, book.word_count)];
                // All that this does to a record is stir it, for which being prompted stands.
                if Animator::default().set_parameter(words, parameter, value) {
                    part.prompt(place);
                }
                return Ok(());
            }
        }
        let index = part.unfold(id, &self.repertoires);
        let animator = &mut part.records.full[index];
        let parameter = self.repertoires[animator.repertoire].settable_parameter(name, value)?;
        if animator.set_parameter(&mut part.pools.words[animator.words], parameter, value) {
            part.stay_awake(place);
        }
        Ok(())
    }

    /// The look of an animator that exists.
    #[inline]
    pub fn look(&self, id: AnimatorId) -> &Look {
        let part = &self.parts[id.slot() / SLOTS];
        part.pools.store.look(part.outfit(id.place()))
    }

    /// Changes the look of an animator that exists, in a way that needs no update.
    pub fn restyle(&mut self, id: AnimatorId, change: impl FnOnce(&mut Look)) {
        let palette = self.repertoire(id).map_or(Name::NONE, |it| it.program.sprites.palette);
        self.parts[id.slot() / SLOTS].restyle(id.place(), palette, change);
    }

    /// Sets the depth of an animator that exists.
    #[inline]
    pub fn set_depth(&mut self, id: AnimatorId, depth: f32) {
        let part = &mut self.parts[id.slot() / SLOTS];
        // Adding 0 turns -0 into 0, so that the two sort as one.
        if part.pools.store.set_depth(id.place(), depth + 0.0) {
            part.note_restyled(id.place());
        }
    }

    /// An animator that exists, caught up, for the host to change. The next update will move it.
    #[inline]
    pub fn live(&mut self, id: AnimatorId) -> Live<'_> {
        let part = &mut self.parts[id.slot() / SLOTS];
        let index = part.unfold(id, &self.repertoires);
        part.rouse(id);
        let animator = &mut part.records.full[index];
        let sink = Sink::new(
            &mut self.pending,
            &mut part.workspace,
            Owner::of(animator),
            self.tick + 1,
            None,
        );
        let repertoire = &self.repertoires[animator.repertoire];
        let mut live = Live::new(animator, repertoire, &mut part.pools, sink);
        live.trauma = Some(&mut self.trauma);
        live.catch_up(self.clock);
        live
    }
}
