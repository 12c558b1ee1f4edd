//! A layer that plays what the host says, and the clips on it.

use crate::{
    Flicks, Name,
    animator::{Blending, PlayMode, Ramp, Residue, Run, Single, voice::Voice},
    program::{Ease, Fade},
};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Player {
    /// Oldest first.
    pub tracks: Run<Track>,
    /// What waits for the tracks to end, first in line first.
    pub queue: Run<Request>,
    /// At most one, which holds only inertia.
    pub residue: Run<Residue>,
}

/// What the host has asked to play, once it has been checked.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Request {
    pub clip: Name,
    pub alias: Name,
    pub fade: Fade,
    pub fade_out: Option<Flicks>,
    pub weight: f32,
    /// In millionths.
    pub speed: i32,
    pub skipped: Flicks,
    pub mode: PlayMode,
    pub blending: Blending,
    pub restart: bool,
}

/// A clip that the host has played.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Track {
    pub voice: Voice,
    pub weight: Ramp,
    /// The length, the shape and the kind of the fade that it came in by.
    pub fade: Flicks,
    pub ease: Ease,
    pub inertial: bool,
    /// Whether it is fading out: it plays on, fires nothing, and goes when its ramp ends.
    pub leaving: bool,
    /// When it was started or last jumped; or once it is leaving, as [`Leaving::halfway`](super::Leaving).
    pub moment: Flicks,
    /// Whether it stays at its start until the end of the tick.
    pub waiting: bool,
    pub additive: bool,
    pub paused: bool,
    /// Whether it was stopped, which pauses it too, so that its end has been reported.
    pub stopped: bool,
    pub remove_at_end: bool,
    /// The name that it was played by, if that has facings and so is not its clip's.
    pub faced_name: Name,
    pub action: Single<Action>,
}

/// What only some tracks have.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Action {
    /// What stands for the track, in place of the name that it was played by.
    pub alias: Name,
    /// When it was started, which a jump between sections does not change.
    pub started: Flicks,
    /// How long before its end it begins to blend out.
    pub fade_out: Option<Flicks>,
    /// Once it has begun to, the weight that it had been given.
    pub blending_out: Option<f32>,
    /// The sections that the host has given another next one, sorted.
    pub redirects: Run<[Name; 2]>,
    /// While it keeps pace with another machine's: its own speed, and when it goes back to that.
    pub usual_speed: Option<(i32, Flicks)>,
}
