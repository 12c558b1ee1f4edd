//! Saving animators to bytes, and loading them into any world of any later version.

mod envelope;

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{AnimatorMut, AnimatorRef, State, World};
use crate::{
    Controller, Flicks, Name, Result,
    animator::{
        Animator, AnimatorId, Checksum, ClipEdits, Repertoire, Reset, ResetKind, Restoration,
        SavedAnimator, Text, is_pace,
    },
    asset::Clip,
    error::{ensure, unknown},
    limits,
    math::FloatMode,
    time,
};

/// The content of a save in format 1.
#[derive(Serialize, Deserialize)]
#[doc(hidden)]
pub struct Save {
    /// Absent from the save of one animator.
    world: Option<SavedWorld>,
    repertoires: Vec<SavedRepertoire>,
    /// Each with the index of its repertoire.
    animators: Vec<(u32, SavedAnimator)>,
}

#[derive(Serialize, Deserialize)]
struct SavedWorld {
    tick: u64,
    clock: Flicks,
    carry: i32,
    time_scale: i32,
    paused: bool,
    /// The animators' slots, and then the vacant ones in the order in which they will be used.
    /// With these a late joiner's events come in everyone else's order.
    slots: Vec<u32>,
    /// When the camera shake will have died away.
    calm: Flicks,
}

#[derive(Serialize, Deserialize)]
struct SavedRepertoire {
    controller: SavedController,
    /// The controller whose clips are swapped in, and their prefix.
    set: Option<(SavedController, String)>,
    /// The clips that the host added, and with `false` those that it removed.
    overrides: Vec<(Text, bool)>,
    /// The equipment that the host added: its name, its art and its prefix.
    equipment: Vec<(Text, SavedController, String)>,
}

/// A controller's name and its hash.
type SavedController = (Text, u64);

/// A saved repertoire made from what the host has now.
struct Rebound {
    repertoire: Arc<Repertoire>,
    edited: bool,
    lost: Vec<(ResetKind, Name)>,
}

impl Save {
    fn of(state: &State, ids: impl Iterator<Item = AnimatorId>, world: Option<SavedWorld>) -> Self {
        let mut save = Self { world, repertoires: Vec::new(), animators: Vec::new() };
        let mut indices = BTreeMap::new();
        for view in ids.flat_map(|id| state.view(id)) {
            let index = *indices.entry(view.animator.repertoire).or_insert_with(|| {
                save.repertoires.push(SavedRepertoire::of(view.repertoire));
                save.repertoires.len() as u32 - 1
            });
            save.animators.push((index, view.save()));
        }
        save
    }

    /// Reads and checks a save.
    #[doc(hidden)]
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let _mode = FloatMode::standard();
        let save: Self = envelope::open(bytes)?;
        let is_animator = |(repertoire, animator): &(u32, SavedAnimator)| {
            (*repertoire as usize) < save.repertoires.len() && animator.is_valid()
        };
        let valid = save.world.as_ref().is_none_or(|world| world.is_valid(save.len()))
            && save
                .repertoires
                .iter()
                .all(|repertoire| repertoire.overrides.len() <= limits::CLIPS)
            && save.animators.iter().all(is_animator)
            && save
                .repertoires
                .iter()
                .all(|repertoire| repertoire.equipment.len() <= limits::EQUIPMENT);
        ensure!(valid, InvalidData, "the save is damaged: it holds a value that cannot be");
        Ok(save)
    }

    /// The number of animators.
    #[doc(hidden)]
    pub fn len(&self) -> usize {
        self.animators.len()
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
    fn of(repertoire: &Repertoire) -> Self {
        let set = repertoire.set_program.as_ref().zip(repertoire.edits.set.as_ref());
        let overrides = repertoire.edits.overrides.iter();
        let worn = repertoire.edits.equipment.iter().zip(&repertoire.equipment_programs);
        Self {
            controller: (Text(repertoire.program.name), repertoire.program.hash()),
            set: set.map(|(set, (_, prefix))| ((Text(set.name), set.hash()), prefix.to_string())),
            overrides: overrides.map(|(name, clip)| (Text(*name), clip.is_some())).collect(),
            equipment: worn
                .map(|((name, _, prefix), art)| {
                    (Text(*name), (Text(art.name), art.hash()), prefix.to_string())
                })
                .collect(),
        }
    }

    fn rebind(&self, state: &State, controllers: &[Controller], clips: &[Clip]) -> Result<Rebound> {
        let controller = find_controller(self.controller, controllers)?;
        let program = controller.program();
        let (mut edits, mut lost) = (ClipEdits::default(), Vec::new());
        if let Some((set, prefix)) = &self.set {
            edits.set = Some((find_controller(*set, controllers)?.clone(), prefix[..].into()));
        }
        for (Text(name), art, prefix) in &self.equipment {
            let art = find_controller(*art, controllers).ok();
            edits.equipment.extend(art.map(|art| (*name, art.clone(), prefix[..].into())));
        }
        for &(Text(name), added) in &self.overrides {
            let given = clips.iter().find(|clip| clip.name == name);
            match given.map(|clip| program.fit(clip)) {
                _ if !added => edits.overrides.push((name, None)),
                Some(Ok(clip)) => edits.overrides.push((name, Some(clip))),
                _ => lost.push((ResetKind::Clip, name)),
            }
        }
        let repertoire =
            state.repertoires.prepare_leniently(controller, program, edits, &mut lost)?;
        let set_hash = repertoire.set_program.as_ref().map(|set| set.hash());
        let edited = repertoire.program.hash() != self.controller.1
            || set_hash != self.set.as_ref().map(|((_, hash), _)| *hash)
            || !lost.is_empty();
        Ok(Rebound { repertoire, edited, lost })
    }
}

/// The controller of that name; of several, one that is unchanged if there is one.
pub(super) fn find_controller(
    (Text(name), hash): SavedController,
    controllers: &[Controller],
) -> Result<&Controller> {
    let named = controllers.iter().filter(|controller| controller.program().name == name);
    named.min_by_key(|controller| controller.hash() != hash).ok_or_else(|| {
        let known = controllers.iter().map(|controller| controller.program().name.to_string());
        unknown("controller", name, known).within("the save needs a controller that was not given")
    })
}

impl AnimatorRef<'_> {
    /// This animator as bytes, for [`World::load`].
    pub fn save(&self) -> Vec<u8> {
        let _mode = FloatMode::standard();
        envelope::seal(&Save::of(&self.world.state, [self.id].into_iter(), None))
    }
}

impl World {
    /// A number that is equal on two worlds whose logic is in step, on any platform.
    ///
    /// It leaves out user data, levels of detail and camera shake, which differ between peers.
    pub fn checksum(&self) -> u64 {
        let _mode = FloatMode::standard();
        let (state, mut sum) = (&self.state, Checksum::default());
        sum.integers([state.time_scale.into(), state.carry.into(), state.paused.into()]);
        for (id, view) in self.animators().flat_map(|id| state.view(id).map(|view| (id, view))) {
            sum.words([id.slot() as u64]);
            view.add_to(&mut sum);
        }
        sum.0
    }

    /// The world as bytes, which this and every later version can load on any platform.
    pub fn save(&self) -> Vec<u8> {
        let _mode = FloatMode::standard();
        let &State { tick, clock, carry, time_scale, paused, .. } = &self.state;
        let slots = self.animators().chain(self.state.vacancies()).map(|id| id.slot() as u32);
        let (slots, calm) = (slots.collect(), self.state.pools.store.trauma.calm);
        let world = SavedWorld { tick, clock, carry, time_scale, paused, slots, calm };
        envelope::seal(&Save::of(&self.state, self.animators(), Some(world)))
    }

    /// Adds the animators of a save, and gives their new ids in the order in which they were saved.
    ///
    /// A save holds no assets: give all the `controllers` that its animators used, and the `clips`
    /// that had been added to them. [`World::resets`] then says what could not be kept. A world with
    /// no animators also takes a saved world's time, and goes on exactly as that would have.
    pub fn load(
        &mut self,
        save: &[u8],
        controllers: &[Controller],
        clips: &[Clip],
    ) -> Result<Vec<AnimatorId>> {
        self.load_checked(&Save::from_bytes(save)?, controllers, clips)
    }

    #[doc(hidden)]
    pub fn load_checked(
        &mut self,
        save: &Save,
        controllers: &[Controller],
        clips: &[Clip],
    ) -> Result<Vec<AnimatorId>> {
        let _mode = FloatMode::standard();
        let (count, most) = (self.len() + save.len(), limits::ANIMATORS);
        ensure!(count <= most, LimitExceeded, "a world holds at most {most} animators");
        let repertoires =
            save.repertoires.iter().map(|it| it.rebind(&self.state, controllers, clips));
        let repertoires: Vec<Rebound> = repertoires.collect::<Result<_>>()?;

        // Nothing fails from here on.
        if let Some(world) = save.world.as_ref().filter(|_| self.is_empty()) {
            let state = &mut self.state;
            (state.tick, state.clock, state.carry) = (world.tick, world.clock, world.carry);
            (state.time_scale, state.paused) = (world.time_scale, world.paused);
            state.queue_slots(&world.slots);
            state.pools.store.trauma.calm = world.calm;
        }
        self.resets.clear();
        let mut ids = Vec::with_capacity(save.len());
        for (repertoire, saved) in &save.animators {
            let Rebound { repertoire, edited, lost } = &repertoires[*repertoire as usize];
            let animator = self.state.insert(saved.record(), repertoire.clone());
            let mut job = Restoration { animator, edited: *edited, resets: &mut self.resets };
            lost.iter().for_each(|&(kind, name)| job.report(kind, Name::NONE, name));
            self.state.live(animator, &mut self.workspace).restore(saved, &mut job);
            AnimatorMut { world: self, id: animator }.set_lod(0);
            ids.push(animator);
        }
        self.list_all_as_changed();
        (self.all_changed, self.restored) = (true, true);
        Ok(ids)
    }

    /// What could not be kept by the last load, or by the last update if it took up a reload. The
    /// next load or update clears the list.
    pub fn resets(&self) -> &[Reset] {
        &self.resets
    }
}

/// Whether a slot has had no animator before this one.
fn is_first_in_slot(id: AnimatorId) -> bool {
    id.to_bits() >> 32 == 1
}

impl State {
    /// The ids that new animators would get, as far as they fill the slots of destroyed ones.
    fn vacancies(&self) -> impl Iterator<Item = AnimatorId> + use<> {
        let mut trial = self.animators.clone();
        let ids = std::iter::repeat_with(move || trial.insert(Animator::default()));
        ids.take_while(|&id| !is_first_in_slot(id))
    }

    /// Makes a world that has no animators give out `slots` in order, and then the rest from the
    /// lowest. A slot map uses first the slot that was freed last.
    fn queue_slots(&mut self, slots: &[u32]) {
        let count = self.vacancies().count().max(slots.len());
        let mut held =
            Vec::from_iter((0..count).map(|_| self.animators.insert(Animator::default())));
        held.sort_unstable_by_key(|id| id.slot());
        let wanted = slots.iter().map(|&slot| held[slot as usize - 1]);
        for id in wanted.chain(held[slots.len()..].iter().copied()).rev() {
            self.animators.remove(id);
        }
    }
}
