//! Saving animators to bytes, and loading them into any world of any later version.

mod assets;
mod content;
mod envelope;
mod format_1;
mod slots;

use crate::{
    Controller, Name, Result,
    animator::{AnimatorId, Reset, ResetKind, sections::SavedAnimator},
    asset::Clip,
    error::{ensure, error},
    limits,
    math::FloatMode,
    world::{
        AnimatorMut, AnimatorRef, World,
        rebuild::{Rebuilder, Rebuilt},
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

/// A save that has been read.
#[doc(hidden)]
pub struct Save(Formats);

enum Formats {
    First(format_1::Save),
    Current(Content),
}

impl Save {
    /// Reads a save of any format.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let _mode = FloatMode::standard();
        let damaged = |cause| error!(InvalidData, "the save is damaged: {cause}");
        let (format, content) = envelope::open(bytes)?;
        if format == 1 {
            return Ok(Self(Formats::First(postcard::from_bytes(content).map_err(damaged)?)));
        }
        ensure!(
            format == FORMAT,
            Unsupported,
            "the save is in format {format}, and this version of Kineo reads formats 1 to {FORMAT}"
        );
        let (version, content) = postcard::take_from_bytes::<&str>(content).map_err(damaged)?;
        postcard::from_bytes(content).map(Formats::Current).map(Self).map_err(|cause| match version
        {
            VERSION => damaged(cause),
            _ => error!(
                Unsupported,
                "the save is of Kineo {version:.20}, and has something that {VERSION} cannot read"
            ),
        })
    }

    /// The number of animators.
    #[expect(clippy::len_without_is_empty, reason = "only the C ABI asks")]
    pub fn len(&self) -> usize {
        match &self.0 {
            Formats::First(save) => save.animators.len(),
            Formats::Current(content) => content.animators.len(),
        }
    }
}

impl Content {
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
        Content::of(&self.world.state, [self.view].into_iter(), None).to_bytes()
    }
}

impl World {
    /// The world as bytes, which this and every later version can load on any platform.
    pub fn save(&self) -> Vec<u8> {
        let _mode = FloatMode::standard();
        let &State { tick, clock, carry, time_scale, paused, trauma, .. } = &self.state;
        let slots =
            self.animators().chain(self.state.vacancies()).map(|id| id.slot() as u32).collect();
        let world = SavedWorld { tick, clock, carry, time_scale, paused, slots, calm: trauma.calm };
        Content::of(&self.state, self.state.views(), Some(world)).to_bytes()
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
        match &save.0 {
            Formats::Current(content) => self.load_content(content, controllers, clips),
            Formats::First(save) => {
                let (content, cut_short) = save.migrate(controllers);
                let ids = self.load_content(&content, controllers, clips)?;
                let reset = |(index, layer): (usize, Name)| Reset {
                    animator: ids[index],
                    kind: ResetKind::Fade,
                    layer,
                    name: Name::NONE,
                };
                self.resets.extend(cut_short.into_iter().map(reset));
                Ok(ids)
            }
        }
    }

    fn load_content(
        &mut self,
        content: &Content,
        controllers: &[Controller],
        clips: &[Clip],
    ) -> Result<Vec<AnimatorId>> {
        ensure!(
            content.is_valid(),
            InvalidData,
            "the save is damaged: it holds a value that cannot be"
        );
        let (mut assets, mut rebuilder) = (
            Assets::new(&content.repertoires, controllers, clips),
            Rebuilder::new(&self.state.repertoires),
        );
        let repertoires = content.repertoires.iter().map(|it| assets.rebuild(it, &mut rebuilder));
        let repertoires: Vec<Rebuilt> = repertoires.collect::<Result<_>>()?;
        let animators =
            || content.animators.iter().map(|it| (it, &repertoires[it.repertoire as usize]));
        try_out(animators())?;

        // Nothing fails from here on.
        let state = &mut self.state;
        if let Some(world) = content.world.as_ref().filter(|_| state.ids.is_empty()) {
            (state.tick, state.clock, state.carry) = (world.tick, world.clock, world.carry);
            (state.time_scale, state.paused, state.trauma.calm) =
                (world.time_scale, world.paused, world.calm);
            state.queue_slots(&world.slots);
        }
        let ids = Vec::from_iter(
            animators().map(|(saved, it)| state.insert(saved.record(), it.repertoire.clone())),
        );
        state
            .pending
            .extend(content.events.iter().map(|event| event.restore(&ids, state.tick + 1)));
        self.resets.clear();
        for (&id, (saved, rebuilt)) in ids.iter().zip(animators()) {
            self.state.restore(id, saved, rebuilt, &mut self.resets);
            AnimatorMut { world: self, id }.set_lod(0);
        }
        (self.all_changed, self.restored) = (true, true);
        Ok(ids)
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
        trial.validate().map_err(|cause| error!(InvalidData, "the save is damaged: {cause}"))?;
        trial.copy_from(&empty);
    }
    Ok(())
}
