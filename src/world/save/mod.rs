//! Saving animators to bytes, and loading them into any world of any later version.

mod assets;
mod content;
mod envelope;
mod format_1;
mod slots;

use std::fmt::Display;

use crate::{
    Controller, Error, Name, Result,
    animator::{AnimatorId, Reset, ResetKind, Text, sections::SavedAnimator},
    asset::Clip,
    error::{ensure, error},
    limits,
    math::FloatMode,
    name::keep_if_ok,
    profile::Zone,
    program::Program,
    world::{
        AnimatorMut, AnimatorRef, World,
        rebuild::{Rebuilder, Rebuilt},
        riders::Rider,
        save::{
            assets::Assets,
            content::{Content, SavedWorld},
        },
        state::State,
    },
};

/// The format that is written. Its content is the version of Kineo, as text, and then a [`Content`].
const FORMAT: u32 = 2;
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A save that has been read and tried out, which nothing can now keep from loading.
#[doc(hidden)]
pub struct CheckedSave {
    content: Content,
    repertoires: Vec<Rebuilt>,
    /// The fades that a migration has cut short, by the index of their animator and by their layer.
    cut_short: Vec<(usize, Name)>,
}

impl CheckedSave {
    pub fn animator_count(&self) -> usize {
        self.content.animators.len()
    }

    fn animators(&self) -> impl Iterator<Item = (&SavedAnimator, &Rebuilt)> {
        self.content.animators.iter().map(|it| (it, &self.repertoires[it.repertoire as usize]))
    }
}

fn damaged(cause: impl Display) -> Error {
    error!(InvalidData, "the save is damaged: {cause}")
}

impl Content {
    fn from_bytes(format: u32, bytes: &[u8]) -> Result<Self> {
        ensure!(
            format == FORMAT,
            Unsupported,
            "the save is in format {format}, and this version of Kineo reads formats 1 to {FORMAT}"
        );
        let (version, content) = postcard::take_from_bytes::<&str>(bytes).map_err(damaged)?;
        postcard::from_bytes(content).map_err(|cause| match version {
            VERSION => damaged(cause),
            _ => error!(
                Unsupported,
                "the save is of Kineo {version:.20}, and has something that {VERSION} cannot read"
            ),
        })
    }

    fn to_bytes(&self) -> Vec<u8> {
        envelope::seal(
            FORMAT,
            &postcard::to_allocvec(&(VERSION, self)).expect("a save is plain data"),
        )
    }
}

impl AnimatorRef<'_> {
    /// This animator as bytes, for [`World::load`].
    pub fn save(&self) -> Vec<u8> {
        let _mode = FloatMode::standard();
        Content::of(&self.world.state, [self.id].into_iter(), None).to_bytes()
    }
}

impl World {
    /// The world as bytes, which this and every later version can load on any platform.
    pub fn save(&self) -> Vec<u8> {
        let _mode = FloatMode::standard();
        let _zone = Zone::begin(c"kineo save");
        let &State { tick, clock, carry, time_scale, paused, trauma, .. } = &self.state;
        let slots =
            self.animators().chain(self.state.vacancies()).map(|id| id.slot() as u32).collect();
        let world = SavedWorld { tick, clock, carry, time_scale, paused, slots, calm: trauma.calm };
        Content::of(&self.state, self.animators(), Some(world)).to_bytes()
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
        let save = self.check_save(save, controllers, clips)?;
        Ok(self.load_checked(&save))
    }

    /// The first half of [`World::load`], which changes nothing.
    #[doc(hidden)]
    pub fn check_save(
        &self,
        save: &[u8],
        controllers: &[Controller],
        clips: &[Clip],
    ) -> Result<CheckedSave> {
        let _mode = FloatMode::standard();
        keep_if_ok(|| {
            let (format, bytes) = envelope::open(save)?;
            let ((content, cut_short), name_of): (_, fn(&Program) -> Name) = match format {
                1 => {
                    let old: format_1::Save = postcard::from_bytes(bytes).map_err(damaged)?;
                    (old.migrate(controllers), |it| it.format_1_name.unwrap_or(it.name))
                }
                _ => ((Content::from_bytes(format, bytes)?, Vec::new()), |it| it.name),
            };
            let (count, most) = (self.len() + content.animators.len(), limits::ANIMATORS);
            ensure!(count <= most, LimitExceeded, "a world holds at most {most} animators");
            if !content.is_valid() {
                return Err(damaged("it holds a value that cannot be"));
            }
            let clips = Vec::from_iter(clips.iter().map(|clip| self.with_axes(clip)));
            let mut assets = Assets::new(&content.repertoires, controllers, &clips, name_of);
            let mut rebuilder = Rebuilder::new(&self.state.repertoires);
            let rebuilt = content.repertoires.iter().map(|it| assets.rebuild(it, &mut rebuilder));
            let repertoires = rebuilt.collect::<Result<_>>()?;
            let save = CheckedSave { content, repertoires, cut_short };
            try_out(save.animators())?;
            Ok(save)
        })
    }

    #[doc(hidden)]
    pub fn load_checked(&mut self, save: &CheckedSave) -> Vec<AnimatorId> {
        let _zone = Zone::begin(c"kineo load save");
        let (_mode, content) = (FloatMode::standard(), &save.content);
        let state = &mut self.state;
        if let Some(world) = content.world.as_ref().filter(|_| state.ids.is_empty()) {
            (state.tick, state.clock, state.carry) = (world.tick, world.clock, world.carry);
            (state.time_scale, state.paused, state.trauma.calm) =
                (world.time_scale, world.paused, world.calm);
            state.queue_slots(&world.slots);
        }
        let ids = Vec::from_iter(
            save.animators().map(|(saved, it)| state.insert(saved.record(), it.repertoire.clone())),
        );
        state
            .pending
            .extend(content.events.iter().map(|event| event.restore(&ids, state.tick + 1)));
        for &(rider, carrier, Text(point), Text(grip)) in &content.riders {
            let (id, carrier) = (ids[rider as usize], ids[carrier as usize]);
            // Only a forged save has a ring.
            _ = state.add_rider(Rider { id, carrier, point, grip });
        }
        self.resets.clear();
        for (&id, (saved, rebuilt)) in ids.iter().zip(save.animators()) {
            self.state.restore(id, saved, rebuilt, &mut self.resets);
            AnimatorMut { world: self, id }.set_lod(0);
        }
        self.resets.extend(save.cut_short.iter().map(|&(index, layer)| Reset {
            animator: ids[index],
            kind: ResetKind::Fade,
            layer,
            name: Name::NONE,
        }));
        (self.all_changed, self.restored) = (true, true);
        ids
    }

    /// What could not be kept by the last load, or by the last update if it took up a reload. The
    /// next load or update clears the list.
    pub fn resets(&self) -> &[Reset] {
        &self.resets
    }
}

/// Restores each animator into a world of its own and validates that, so that a real world takes
/// all of a save or none.
fn try_out<'a>(animators: impl Iterator<Item = (&'a SavedAnimator, &'a Rebuilt)>) -> Result<()> {
    let (mut trial, empty) = (State::default(), State::default());
    for (saved, rebuilt) in animators {
        let id = trial.insert(saved.record(), rebuilt.repertoire.clone());
        trial.restore(id, saved, rebuilt, &mut Vec::new());
        trial.validate().map_err(damaged)?;
        trial.copy_from(&empty);
    }
    Ok(())
}
