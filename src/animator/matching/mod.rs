//! Motion matching: a state that searches its clips at intervals, and jumps to the best frame.
//!
//! A search reads only the parameters, the place and the playhead. It leaves a rate on the playhead,
//! and in the layer's words how fast the root turns until the next search.

mod aim;
mod library;
mod search;
pub mod status;

pub(crate) use library::Library;

use crate::{
    Flicks,
    animator::{LayerView, Live, MachineDriver, MachineView, NEVER, Place, Repertoire, Viewing},
    asset::{RootMotion, matching::yaw_of},
    math::{Quat, Vec3},
    program::{Matcher, Motion},
    time,
};

/// The seconds in which a root closes 63 % of the gap to the host's capsule.
const CATCHING_UP: f32 = 0.25;

/// What a layer keeps between searches, in the words just before those of the picks.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Steering {
    /// When it next searches. Later searches are whole intervals from this.
    pub due: Flicks,
    /// Radians a second about y.
    pub spin: f32,
}

impl Steering {
    const WORDS: usize = 2;
    /// No spin is faster.
    pub const FASTEST: f32 = 1e4;
}

impl Repertoire {
    /// The words that its layers steer by.
    pub fn steering_words(&self) -> usize {
        if self.matches { Steering::WORDS * self.program.layers.len() } else { 0 }
    }
}

impl<L> LayerView<'_, L> {
    fn steering_slot(&self) -> Option<usize> {
        let program = &self.repertoire.program;
        let above = program.layers.len().checked_sub(self.index as usize)?;
        (self.repertoire.matches && above > 0)
            .then(|| self.words.len() - program.picks.len() - Steering::WORDS * above)
    }

    /// There is none unless the controller matches, and the layer is its own.
    pub fn steering(&self) -> Option<Steering> {
        let [due, spin] = *self.words[self.steering_slot()?..].first_chunk()?;
        Some(Steering { due: due as Flicks, spin: f32::from_bits(spin as u32) })
    }
}

impl<'a> MachineView<'a> {
    #[inline]
    pub fn matcher(&self) -> Option<&'a Matcher> {
        match &self.state().motion {
            Motion::Match(matcher) => Some(matcher),
            _ => None,
        }
    }

    #[inline]
    pub fn next_search(&self) -> Flicks {
        match self.repertoire.matches && self.matcher().is_some() {
            true => self.steering().map_or(NEVER, |it| it.due.max(self.now + 1)),
            false => NEVER,
        }
    }
}

impl MachineDriver<'_, '_> {
    pub fn set_steering(&mut self, Steering { due, spin }: Steering) {
        if let Some(slot) = self.view().steering_slot() {
            (self.words[slot], self.words[slot + 1]) = (due as u64, spin.to_bits().into());
        }
    }

    /// Gives a new animator a time to search at that is far from those of its neighbours, so that a
    /// crowd does not search all at once.
    #[inline]
    pub fn spread_searches(&mut self) {
        if let Some(interval) =
            self.repertoire.matches.then(|| self.spec.search_interval()).flatten()
        {
            let part = (self.sink.animator.slot() as u32).wrapping_sub(1).wrapping_mul(0x9e37_79b9);
            self.set_steering(Steering { due: (interval * Flicks::from(part)) >> 32, spin: 0.0 });
        }
    }
}

impl Live<'_> {
    /// Turns a step's root motion as a layer's last search has planned, and draws it after the
    /// host's capsule.
    pub fn steered(&self, index: usize, mut moved: RootMotion, elapsed: Flicks) -> RootMotion {
        let view = self.view();
        let layer = view.layer_as_left(index);
        let (Viewing::Machine(machine), Some(place)) = (layer.role(), view.place()) else {
            return moved;
        };
        let Some((matcher, steering)) = machine.matcher().zip(machine.steering()) else {
            return moved;
        };
        let seconds = time::to_seconds(elapsed) as f32;
        let share = layer.weight() * machine.state_weight(machine.now - elapsed / 2);
        let own = if share < 1.0 { (1.0 - share) * yaw_of(moved.rotation) } else { 0.0 };
        moved.rotation = Quat::from_axis_angle(Vec3::Y, own + share * steering.spin * seconds);
        if let Some((capsule, most)) = &matcher.follow {
            let to_capsule =
                aim::level(capsule, &machine.inputs()) - place.world_point(moved.translation);
            let gap = libm::hypotf(to_capsule.x, to_capsule.z);
            // Feet that stand would be seen to slide, so it closes in only as it moves.
            let step = (moved.translation * place.transform.scale).length();
            let pull =
                (share * gap * (seconds / CATCHING_UP).min(1.0)).min(0.3 * step).max(gap - most);
            if gap > 0.0 {
                moved.translation =
                    moved.translation + place.model_level(to_capsule) * (pull / gap);
            }
        }
        moved
    }
}

impl Place {
    /// The level part of a vector of the world's, in model space.
    fn model_level(&self, Vec3 { x, z, .. }: Vec3) -> Vec3 {
        let (own, scale) =
            (self.transform.rotation.inverse() * Vec3::new(x, 0.0, z), self.transform.scale);
        let unscaled = |part: f32, scale: f32| if scale.abs() > 1e-6 { part / scale } else { 0.0 };
        Vec3::new(unscaled(own.x, scale.x), 0.0, unscaled(own.z, scale.z))
    }
}
