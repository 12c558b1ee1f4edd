//! What a host says of a clip that it plays directly, and what it reads back.

use crate::{
    Name, Result,
    animator::{Request, checked_speed},
    asset::Playable,
    error::ensure,
    program::{Ease, Fade},
    time,
};

/// What a clip does at its end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlayMode {
    /// It loops, unless it has a repeat count; then it holds.
    #[default]
    Auto,
    /// It plays once, and is removed.
    Once,
    /// It plays once, and holds its end.
    Hold,
    /// It loops.
    Loop,
    /// It plays there and back for ever.
    Pingpong,
}

/// How a clip joins what a layer is playing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blending {
    /// The others are interrupted and fade out, except those that are additive.
    #[default]
    Replace,
    /// It is mixed with the others. Weights that add up to more than 1 are scaled down.
    Linear,
    /// Its difference from its first pose is added to the others.
    Additive,
}

/// How to play a clip.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayOptions {
    /// Seconds in which it reaches its weight.
    pub fade: f64,
    /// The shape of the fade.
    pub ease: Ease,
    /// Its weight after the fade, from 0 to 1.
    pub weight: f32,
    /// Its speed. At a negative one it starts from its end.
    pub speed: f32,
    /// Seconds to skip from where it would start.
    pub start_time: f64,
    /// What it does at its end.
    pub mode: PlayMode,
    /// How it joins the others.
    pub blending: Blending,
    /// Whether to start again if it is playing. If not, it keeps its time, speed and mode.
    pub restart: bool,
    /// Seconds before its end at which it reports `BlendOut` and begins to lose its weight. With
    /// this, [`PlayMode::Auto`] is [`PlayMode::Once`]; the other modes have no end to blend out at.
    pub fade_out: Option<f64>,
    /// Whether its fades cut at once and let the difference die away, instead of mixing two clips.
    pub inertial: bool,
    /// Whether it waits until the layer's clips blend out, finish or end a cycle.
    pub queue: bool,
    /// A name to stand for the playback in calls and events, so that one clip can play twice at once.
    pub alias: Name,
}

impl Default for PlayOptions {
    fn default() -> Self {
        let (ease, mode, blending) = Default::default();
        Self {
            fade: 0.0,
            ease,
            weight: 1.0,
            speed: 1.0,
            start_time: 0.0,
            mode,
            blending,
            restart: false,
            fade_out: None,
            inertial: false,
            queue: false,
            alias: Name::NONE,
        }
    }
}

/// A clip that was played directly, and is still on its layer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlaybackInfo {
    /// The clip, or the alias that it was played under.
    pub clip: Name,
    /// Its weight now.
    pub weight: f32,
    /// Its speed.
    pub speed: f32,
    /// Frames a second at that speed, or 0 if it has no frames.
    pub fps: f32,
    /// Seconds into the cycle, or if it does not loop into all its passes.
    pub time: f64,
    /// `time` as a fraction of the whole.
    pub normalized_time: f64,
    /// The frame on show, if it has frames.
    pub frame: Option<u32>,
    /// What it does at its end; never [`PlayMode::Auto`].
    pub mode: PlayMode,
    /// Whether it is added to the others.
    pub additive: bool,
    /// Whether it has been paused or stopped.
    pub paused: bool,
    /// Whether it holds its end.
    pub finished: bool,
    /// Whether it has begun to blend out.
    pub blending_out: bool,
    /// The section that it is in, if any.
    pub section: Name,
}

impl PlayOptions {
    pub(crate) fn checked(&self, clip: Name) -> Result<Request> {
        let &Self { alias, blending, restart, inertial, .. } = self;
        let fade_out = self.fade_out.map(|it| time::checked("a fade out", it)).transpose()?;
        Ok(Request {
            clip,
            alias,
            fade: Fade { inertial, ..checked_fade(self.fade, self.ease)? },
            fade_out,
            weight: checked_weight(self.weight)?,
            speed: checked_speed("a speed", self.speed)?,
            skipped: time::checked("a start time", self.start_time)?,
            mode: match self.mode {
                PlayMode::Auto if fade_out.is_some() => PlayMode::Once,
                mode => mode,
            },
            blending,
            restart,
        })
    }
}

impl PlaybackInfo {
    /// Whether it is neither paused nor finished.
    pub fn is_playing(&self) -> bool {
        !self.paused && !self.finished
    }
}

pub(crate) fn checked_weight(weight: f32) -> Result<f32> {
    ensure!(
        (0.0..=1.0).contains(&weight),
        InvalidArgument,
        "a weight is from 0 to 1, not {weight}"
    );
    Ok(weight)
}

pub(crate) fn checked_fade(seconds: f64, ease: Ease) -> Result<Fade> {
    Ok(Fade { duration: time::checked("a fade", seconds)?, ease, ..Fade::default() })
}

/// The speed, in millionths, at which a clip shows `fps` frames a second.
pub(crate) fn speed_for_fps(clip: &Playable, fps: f32) -> Result<i32> {
    let (name, nominal) = (clip.clip.name, clip.clip.nominal_fps());
    ensure!(nominal > 0.0, InvalidState, "clip `{name}` has no frames");
    let speed = f64::from(fps) / nominal;
    checked_speed("the speed that those frames a second need", speed as f32)?;
    // Rounded up, so that a frame does not miss its tick.
    Ok(libm::ceil(speed.abs() * f64::from(time::UNIT_SPEED) - 1e-3).copysign(speed) as i32)
}
