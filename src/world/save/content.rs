//! The sections of a whole save, in format 2. See [`crate::animator::sections`] for an animator's.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    Controller, Name,
    animator::{
        AnimatorId, Event, LayerOptions, Repertoire, Text, View, is_pace,
        records::{SavedEventKind, SavedValueKind},
        sections::SavedAnimator,
        wire::{Convert, record, sections},
    },
    asset::Value,
    limits,
    program::Program,
    time,
    world::state::State,
};

sections! {
    struct Content {
        /// Absent from the save of one animator.
        1 => world: Option<SavedWorld> = None,
        2 => repertoires: Vec<SavedRepertoire> = Vec::new(),
        3 => animators: Vec<SavedAnimator> = Vec::new(),
        /// What the host has caused since the last update.
        4 => events: Vec<SavedEvent> = Vec::new(),
        /// The indices of a rider and of its carrier, the carrier's point and the rider's grip.
        5 => riders: Vec<(u32, u32, Text, Text)> = Vec::new(),
    }
}

sections! {
    struct SavedWorld {
        1 => tick: u64 = 0,
        2 => clock: i64 = 0,
        3 => carry: i32 = 0,
        4 => time_scale: i32 = 1_000_000,
        5 => paused: bool = false,
        /// The animators' slots, and then the vacant ones in the order in which they will be used.
        /// With these a late joiner's events come in everyone else's order.
        6 => slots: Vec<u32> = Vec::new(),
        /// When the camera shake will have died away.
        7 => calm: i64 = 0,
    }
}

sections! {
    struct SavedRepertoire {
        1 => controller: SavedController,
        /// The controller whose clips are swapped in, and their prefix.
        2 => set: Option<(SavedController, String)> = None,
        /// The clips that the host added, and with `None` those that it removed.
        3 => clips: Vec<(Text, Option<Likeness>)> = Vec::new(),
        /// The equipment that the host added: its name, its art and its prefix.
        4 => equipment: Vec<(Text, SavedController, String)> = Vec::new(),
        5 => layers: Vec<SavedAddedLayer> = Vec::new(),
    }
}

sections! {
    struct SavedAddedLayer {
        1 => name: Text,
        2 => mask: Vec<Text> = Vec::new(),
        3 => additive: bool = false,
        4 => root_motion: bool = true,
        5 => covers: bool = false,
    }
}

record! {
    #[derive(Copy, Eq, PartialOrd, Ord)]
    struct SavedController {
        name: Text,
        hash: u64,
        /// The same for two versions of one controller, and for no two controllers of one name.
        identity: u32,
    }
}

record! {
    /// What tells an added clip from another of its name, as far as it is known.
    #[derive(Copy)]
    struct Likeness {
        cycle: Option<i64>,
        digest: Option<u64>,
    }
}

sections! {
    struct SavedEvent {
        1 => kind: SavedEventKind,
        2 => layer: Text,
        3 => state: Text,
        4 => name: Text,
        /// Its index in the save, unless it has been destroyed.
        5 => animator: Option<u32> = None,
        6 => user_data: u64 = 0,
        7 => value: (SavedValueKind, [f32; 4], Text) = (SavedValueKind::None, [0.0; 4], Text(Name::NONE)),
    }
}

impl Content {
    /// Some animators of a world. With the `world`'s own section, it has the events of all.
    pub fn of(
        state: &State,
        ids: impl Iterator<Item = AnimatorId>,
        world: Option<SavedWorld>,
    ) -> Self {
        let (mut repertoires, mut animators) = (Vec::new(), Vec::new());
        let (mut indices, mut identities) = (BTreeMap::new(), BTreeMap::new());
        let mut places =
            BTreeMap::from_iter(state.pending.iter().map(|event| (event.animator, None)));
        places.extend(state.riders.iter().flat_map(|it| [(it.id, None), (it.carrier, None)]));
        let mut add = |view: View<'_>| {
            let repertoire = *indices.entry(view.animator.repertoire).or_insert_with(|| {
                repertoires.push(SavedRepertoire::of(view.repertoire, &mut identities));
                repertoires.len() as u32 - 1
            });
            places
                .entry(view.animator.id)
                .and_modify(|place| *place = Some(animators.len() as u32));
            animators.push(SavedAnimator { repertoire, ..view.save() });
        };
        ids.for_each(|id| _ = state.peek(id, &mut add));
        let events =
            state.pending.iter().map(|event| SavedEvent::of(event, places[&event.animator]));
        let events = events.filter(|event| world.is_some() || event.animator.is_some()).collect();
        let riders = state.riders.iter().filter_map(|it| {
            Some((places[&it.id]?, places[&it.carrier]?, Text(it.point), Text(it.grip)))
        });
        Self { world, repertoires, animators, events, riders: riders.collect() }
    }

    pub fn is_valid(&self) -> bool {
        let count = self.animators.len();
        let is_repertoire = |it: &SavedRepertoire| {
            it.clips.len() <= 2 * limits::CLIPS
                && it.equipment.len() <= limits::EQUIPMENT
                && it.layers.len() < limits::LAYERS
        };
        let is_event = |it: &SavedEvent| {
            it.animator.is_none_or(|at| (at as usize) < count) && it.value().is_finite()
        };
        self.world.as_ref().is_none_or(|world| world.is_valid(count))
            && self.repertoires.iter().all(is_repertoire)
            && self
                .animators
                .iter()
                .all(|it| (it.repertoire as usize) < self.repertoires.len() && it.is_valid())
            && self.events.iter().all(is_event)
            && self.riders.iter().all(|it| (it.0.max(it.1) as usize) < count)
    }
}

impl SavedWorld {
    fn is_valid(&self, animators: usize) -> bool {
        let mut slots = self.slots.clone();
        slots.sort_unstable();
        (animators..=limits::ANIMATORS).contains(&slots.len())
            && slots.into_iter().zip(1..).all(|(slot, wanted)| slot == wanted)
            && (0..=time::END).contains(&self.clock)
            && self.calm >= 0
            && self.tick < u64::MAX / 2
            && is_pace(self.time_scale, self.carry)
            // Unlike an animator, a world is never owed a whole flick.
            && self.carry < time::UNIT_SPEED
    }
}

impl SavedRepertoire {
    /// `identities` are by the address of a controller's current version.
    fn of(repertoire: &Repertoire, identities: &mut BTreeMap<usize, u32>) -> Self {
        let mut save = |controller: &Controller, used: &Program| {
            let next = identities.len() as u32;
            let identity =
                *identities.entry(Arc::as_ptr(&controller.program()).addr()).or_insert(next);
            SavedController { name: Text(used.name), hash: used.hash(), identity }
        };
        let Repertoire { controller, program, loans, set_program, equipment_programs, .. } =
            repertoire;
        let (set, worn) = (
            loans.set.as_ref().zip(set_program.as_ref()),
            loans.equipment.iter().zip(equipment_programs),
        );
        Self {
            controller: save(controller, program),
            layers: loans.layers.iter().map(SavedAddedLayer::of).collect(),
            set: set.map(|((set, prefix), used)| (save(set, used), prefix.to_string())),
            clips: repertoire
                .edits()
                .map(|(name, clip)| (Text(*name), clip.as_deref().map(Likeness::of)))
                .collect(),
            equipment: worn
                .map(|((name, art, prefix), used)| {
                    (Text(*name), save(art, used), prefix.to_string())
                })
                .collect(),
        }
    }

    pub fn controllers(&self) -> impl Iterator<Item = SavedController> {
        let set = self.set.iter().map(|set| set.0);
        [self.controller].into_iter().chain(set).chain(self.equipment.iter().map(|piece| piece.1))
    }
}

impl SavedAddedLayer {
    fn of((name, options): &(Name, LayerOptions)) -> Self {
        let LayerOptions { ref mask, additive, root_motion, covers } = *options;
        Self { name: Text(*name), mask: mask.convert(), additive, root_motion, covers }
    }

    pub fn restore(&self) -> (Name, LayerOptions) {
        let Self { name: Text(name), ref mask, additive, root_motion, covers } = *self;
        (name, LayerOptions { mask: mask.convert(), additive, root_motion, covers })
    }
}

impl SavedEvent {
    fn of(event: &Event, animator: Option<u32>) -> Self {
        let &Event { user_data, kind, layer, state, name, value, id: _, animator: _, offset: _ } =
            event;
        let value =
            (value.kind().convert(), value.numbers(), Text(value.name().unwrap_or_default()));
        Self {
            kind: kind.convert(),
            layer: Text(layer),
            state: Text(state),
            name: Text(name),
            animator,
            user_data,
            value,
        }
    }

    fn value(&self) -> Value {
        let (kind, numbers, Text(name)) = self.value;
        Value::from_parts(kind.convert(), numbers, name)
    }

    /// The event, for the update of that number, given the save's animators.
    pub fn restore(&self, ids: &[AnimatorId], tick: u64) -> Event {
        let &Self { layer: Text(layer), state: Text(state), name: Text(name), user_data, .. } =
            self;
        let animator = self.animator.map_or_else(AnimatorId::default, |index| ids[index as usize]);
        let (kind, value) = (self.kind.convert(), self.value());
        let mut event =
            Event { id: 0, animator, user_data, kind, layer, state, name, value, offset: 0.0 };
        event.identify(tick);
        event
    }
}
