//! The plain data that makes up an animator, and the pools that hold it. Nothing here has logic.

mod layer;
mod partial;
mod place;
mod player;
mod pool;
mod ramp;
mod replica;
mod residue;
mod store;

pub(crate) use self::{
    layer::*, partial::*, place::*, player::*, pool::*, ramp::*, replica::*, residue::*, store::*,
};

use crate::{
    Flicks,
    animator::{Adjustment, RepertoireKey},
    asset::RootMotion,
    sprite::{LayerOverride, Look},
};

/// The time of what will not happen.
pub(crate) const NEVER: Flicks = Flicks::MAX;

/// The slots in a part of a world.
pub(crate) const SLOTS: usize = 1_024;

slotmap::new_key_type! {
    /// An animator within its world. The same calls on two worlds give the same ids.
    pub struct AnimatorId;
}

impl AnimatorId {
    /// The id as a number, for a host to store.
    pub fn to_bits(self) -> u64 {
        self.0.as_ffi()
    }

    /// The reverse of [`AnimatorId::to_bits`]. Any other number gives an id that no world knows.
    pub fn from_bits(bits: u64) -> Self {
        let id = Self(slotmap::KeyData::from_ffi(bits));
        if id.to_bits() == bits { id } else { Self::default() }
    }

    /// Its place among the world's animators, which is the order of their events and sprites.
    pub(crate) fn slot(self) -> usize {
        self.to_bits() as u32 as usize
    }

    /// Its slot's offset from the first of its part.
    pub(crate) fn place(self) -> usize {
        self.slot() % SLOTS
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Animator {
    /// Null in a vacant slot.
    pub id: AnimatorId,
    pub repertoire: RepertoireKey,
    pub user_data: u64,
    /// Its own time, which its scale, pause and hit-stop govern.
    pub clock: Flicks,
    /// The world's time up to which it has been moved. A quiet animator is left behind.
    pub synced: Flicks,
    /// The world's time for which its clock has yet to stand still.
    pub hit_stop: Flicks,
    /// In millionths.
    pub time_scale: i32,
    /// Millionths of a flick that its clock is owed.
    pub carry: i32,
    pub words: Run<u64>,
    pub layers: Run<Layer>,
    /// One for each of the repertoire's properties.
    pub properties: Run<Shown>,
    /// The last update's, if it has a skeleton or has ever moved.
    pub root_motion: Single<RootMotion>,
    /// Present if it has a flip, a tint, a style, equipment or an effect of its own.
    pub outfit: Single<Outfit>,
    /// Present if the host has given it one, or its controller works in the world's space.
    pub place: Single<Place>,
    /// Present if it has taken a packet.
    pub replica: Single<Replica>,
    pub adjustments: Run<Adjustment>,
    pub facing: u8,
    pub paused: bool,
    pub frame_events: bool,
    /// Whether it has had its first update.
    pub started: bool,
    /// Whether an input has changed, so that the next update settles first.
    pub stirred: bool,
    /// Whether its hit-stop began since the last update, so that inputs given with it do not wait.
    pub just_stopped: bool,
    /// Whether a damped parameter is short of its target.
    pub damping: bool,
    /// Whether what it shows has changed since the last update listed it.
    pub changed: bool,
}

/// An animator's look, and the sprite layers that the host has changed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outfit {
    pub look: Look,
    pub layers: Run<LayerOverride>,
}
