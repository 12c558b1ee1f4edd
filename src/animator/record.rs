//! The plain data that makes up an animator, and the pools that hold it.

use super::{
    Adjustment, RepertoireKey,
    blend::Strand,
    fade::{Frozen, Inertia, Ramp},
    pool::{Pool, Run},
    properties::{Partial, Shown},
    sprites::Outfit,
    voice::Voice,
};
use crate::{
    Flicks,
    asset::RootMotion,
    program::StateId,
    sprite::{LayerOverride, Trauma},
};

/// In place of a state, for none.
pub(crate) const NO_STATE: StateId = StateId::MAX;
/// The time of what will not happen.
pub(crate) const NEVER: Flicks = Flicks::MAX;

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
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Animator {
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
    /// The last update's, if it has a skeleton.
    pub root_motion: Run<RootMotion>,
    /// One, if it has ever had a flip, a tint, a depth, a style, equipment or an effect of its own.
    pub outfit: Run<Outfit>,
    pub adjustments: Run<Adjustment>,
    /// How many events the host has caused since the last update. It keeps their ids apart.
    pub caused: u16,
    pub facing: u8,
    pub paused: bool,
    pub frame_events: bool,
    /// Whether it has had its first update.
    pub started: bool,
    /// Whether an input has changed, so that the next update settles first.
    pub stirred: bool,
    /// Whether a damped parameter is short of its target.
    pub damping: bool,
    /// Whether what it shows has changed since the last update listed it.
    pub changed: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Layer {
    /// What the current state plays. It is unused in direct playback.
    pub voice: Voice,
    /// When the current state was entered.
    pub entered: Flicks,
    /// When its next instant of interest is. This follows from the rest.
    pub next: Flicks,
    /// The states that are fading out, or else the clips played directly; oldest first.
    pub tracks: Run<Track>,
    /// At most one.
    pub frozen: Run<Frozen>,
    /// At most one.
    pub inertia: Run<Inertia>,
    pub weight: f32,
    /// The document's weight expression, as of the last update.
    pub driven_weight: f32,
    pub state: StateId,
    pub previous: StateId,
    /// Where it is travelling to.
    pub destination: StateId,
    pub enabled: bool,
    /// Whether every transition's condition is false, and stays so until an input changes or the
    /// clip finishes. This follows from the rest, and is false until it is known.
    pub settled: bool,
    /// Whether the host chose its state or its time before the first update.
    pub placed: bool,
}

/// A voice with a weight of its own.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Track {
    pub voice: Voice,
    pub weight: Ramp,
    /// Whether it is fading out: it plays on, fires nothing, and goes when its ramp ends.
    pub leaving: bool,
    pub additive: bool,
    pub paused: bool,
    /// Whether it was stopped, which pauses it too, so that its end has been reported.
    pub stopped: bool,
    pub remove_at_end: bool,
}

/// Declares pools along with the copy that snapshots make, so that none can be left out of it.
macro_rules! pools {
    ($(#[$about:meta])* $name:ident { $($field:ident: $kind:ty,)+ }) => {
        $(#[$about])*
        #[derive(Debug, Default)]
        pub(crate) struct $name {
            $(pub $field: $kind,)+
        }

        impl $name {
            pub fn copy_from(&mut self, other: &Self) {
                $(self.$field.copy_from(&other.$field);)+
            }
        }
    };
}

pools! {
    /// All of a world's pools. Layers and words are apart, to be borrowed along with the rest.
    Pools {
        layers: Pool<Layer>,
        words: Pool<u64>,
        store: Store,
    }
}

pools! {
    /// The pools of what only some animators have.
    Store {
        strands: Pool<Strand>,
        tracks: Pool<Track>,
        frozen: Pool<Frozen>,
        inertia: Pool<Inertia>,
        baked: Pool<f32>,
        partials: Pool<Partial>,
        properties: Pool<Shown>,
        root_motion: Pool<RootMotion>,
        outfits: Pool<Outfit>,
        sprite_layers: Pool<LayerOverride>,
        trauma: Trauma,
        adjustments: Pool<Adjustment>,
    }
}
