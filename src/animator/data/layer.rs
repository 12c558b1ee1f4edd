//! A layer, which is a state machine or else plays what the host says.

use std::num::NonZeroU16;

use crate::{
    Flicks,
    animator::{Player, Ramp, Residue, Run, voice::Voice},
    program,
    program::StateId,
};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Layer {
    pub role: Role,
    /// When its next instant of interest is. This follows from the rest.
    pub next: Flicks,
    pub weight: f32,
    /// The document's weight expression, as of the last update.
    pub driven_weight: f32,
    pub enabled: bool,
    /// Whether that expression is 0, but will not be once the damped parameters have arrived.
    pub rising: bool,
}

impl Layer {
    /// A player, as its document has it at the start.
    pub fn new(&program::Layer { weight, enabled, .. }: &program::Layer) -> Self {
        Self { weight, driven_weight: 1.0, enabled, ..Self::default() }
    }

    /// How much of it shows.
    #[inline]
    pub fn shown_weight(&self) -> f32 {
        if self.enabled { self.weight * self.driven_weight } else { 0.0 }
    }

    /// Whether it fires nothing and opens nothing.
    #[inline]
    pub fn is_silent(&self) -> bool {
        !self.enabled || self.weight == 0.0 || (self.driven_weight == 0.0 && !self.rising)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Role {
    Machine(Machine),
    Player(Player),
}

impl Default for Role {
    fn default() -> Self {
        Self::Player(Player::default())
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Machine {
    /// What the current state plays.
    pub voice: Voice,
    /// When the current state was entered.
    pub entered: Flicks,
    /// When each nested machine round it was entered, outermost first. Empty if no gate asks.
    pub outer_entered: Run<Flicks>,
    /// The states that are fading out, oldest first.
    pub leaving: Run<Leaving>,
    /// At most one.
    pub residue: Run<Residue>,
    pub state: StateId,
    pub previous: MaybeState,
    /// Where it is travelling to.
    pub destination: MaybeState,
    /// Whether every transition's condition is false, and stays so until an input changes or the
    /// clip finishes. It is false until that is known.
    pub settled: bool,
    pub arrival: Arrival,
}

/// How a machine came to be in its state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Arrival {
    #[default]
    Initial,
    /// The host has chosen its state or its time, and it has yet to have its first update.
    Placed,
    /// The previous state had not finished.
    Interrupting,
    Following,
}

/// An optional state in two bytes, since every animator has two.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MaybeState(Option<NonZeroU16>);

impl MaybeState {
    #[inline]
    pub fn get(self) -> Option<StateId> {
        self.0.map(|state| state.get() - 1)
    }
}

impl From<Option<StateId>> for MaybeState {
    #[inline]
    fn from(state: Option<StateId>) -> Self {
        Self(state.and_then(|state| NonZeroU16::new(state + 1)))
    }
}

/// A state that is fading out: it plays on, fires nothing, and goes when its ramp ends.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Leaving {
    pub voice: Voice,
    pub weight: Ramp,
    /// Its strides for each of the current state's in a synced fade, and otherwise 0.
    pub gearing: f32,
    /// The middle of the fade by which it was left, whatever fades have come since.
    pub halfway: Flicks,
}

/// What a machine and a player have in common: what they showed earlier may linger.
pub(crate) trait Lingering: Copy {
    fn role(&self) -> Role;
    fn residue(&self) -> Run<Residue>;
    fn residue_mut(&mut self) -> &mut Run<Residue>;
}

macro_rules! lingering {
    ($($kind:ident),+) => {$(
        impl Lingering for $kind {
            fn role(&self) -> Role {
                Role::$kind(*self)
            }

            #[inline]
            fn residue(&self) -> Run<Residue> {
                self.residue
            }

            fn residue_mut(&mut self) -> &mut Run<Residue> {
                &mut self.residue
            }
        }
    )+};
}
lingering!(Machine, Player);

impl Lingering for Layer {
    fn role(&self) -> Role {
        self.role
    }

    #[inline]
    fn residue(&self) -> Run<Residue> {
        match &self.role {
            Role::Machine(Machine { residue, .. }) | Role::Player(Player { residue, .. }) => {
                *residue
            }
        }
    }

    fn residue_mut(&mut self) -> &mut Run<Residue> {
        match &mut self.role {
            Role::Machine(Machine { residue, .. }) | Role::Player(Player { residue, .. }) => {
                residue
            }
        }
    }
}
