//! What lingers of what a layer showed earlier, apart from what still plays.

use crate::{
    Flicks,
    animator::{Partial, Ramp, Run},
    math::Vec3,
    pose::Sparse,
    program::{ClipId, Ease},
};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Residue {
    pub frozen: Option<Frozen>,
    pub inertia: Option<Inertia>,
    pub pacing: Option<Pacing>,
}

impl Residue {
    pub const NONE: Self = Self { frozen: None, inertia: None, pacing: None };

    pub fn is_empty(&self) -> bool {
        self.frozen.is_none() && self.inertia.is_none() && self.pacing.is_none()
    }
}

/// A still pose that fades out like a state. Only a save brings one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frozen {
    pub weight: Ramp,
    pub pose: Run<f32>,
    pub properties: Run<Partial>,
}

/// What an inertial fade cut away from, which dies away.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Inertia {
    /// From 0 to 1, at a constant rate.
    pub progress: Ramp,
    /// The properties that were on show.
    pub properties: Run<Partial>,
    pub momentum: Option<Momentum>,
    /// One for this fade and for each that it interrupted, oldest first, if there is a skeleton.
    pub offsets: Run<Offset>,
}

impl Inertia {
    /// The share that the old properties and momentum still have.
    pub fn share(&self) -> Ramp {
        Ramp { from: 1.0, to: 0.0, ease: Ease::InOut, ..self.progress }
    }
}

/// How a layer was moving the root, in a second.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Momentum {
    pub velocity: Vec3,
    /// Radians about y.
    pub spin: f32,
    /// How much of the layers below it replaced.
    pub weight: f32,
}

/// The jump in the pose that one inertial fade hides. None depends on another, so they add up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Offset {
    /// Up to 1.
    pub progress: Ramp,
    pub jump: Jump,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Jump {
    /// Between these clips, which are not sampled until a pose is asked for.
    Clips {
        /// Before the jump, and a moment later; then the same after it.
        looks: [Run<Sample>; 4],
        /// The fade's length in those moments.
        moments: f32,
        /// Its place among the [`Store::memos`].
        memo: Run<()>,
        /// No other jump has had this number, in any world or snapshot.
        serial: u64,
    },
    /// As the pose kernel wrote it.
    Joints(Run<f32>),
}

/// A jump between clips, once it has been sampled.
#[derive(Debug, Default)]
pub(crate) struct Memo {
    pub serial: u64,
    pub numbers: Sparse,
}

/// A clip that a layer shows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    pub clip: ClipId,
    pub time: Flicks,
    pub weight: f32,
    /// The clip and the time that it adds its difference from, if it is additive.
    pub reference: Option<(ClipId, Flicks)>,
}

/// A synced fade's way from the old state's pace to the new one's.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pacing {
    /// The new state's strides in a flick, at the start.
    pub from: f64,
    /// From 0 to 1.
    pub progress: Ramp,
}
