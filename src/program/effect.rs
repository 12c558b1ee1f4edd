//! Game feel: what a flash and a squash are, and what sets effects off.

use crate::{Flicks, Name, Result, Value, error::ensure, limits, time};

/// A colour that covers a sprite for a moment. It runs on through a pause and a hit-stop.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Flash {
    /// Red, green and blue, and how far they replace the sprite's own colours; all 1 by default.
    pub color: [f32; 4],
    /// Seconds; 0.12 by default. Without flicker, it holds for half of them and then fades.
    pub duration: f64,
    /// How many times a second it goes on and off; 0, the default, for no flicker.
    pub flicker: f32,
}

impl Default for Flash {
    fn default() -> Self {
        Self { color: [1.0; 4], duration: 0.12, flicker: 0.0 }
    }
}

impl Flash {
    pub(crate) fn validate(&self) -> Result<()> {
        let Self { color: [r, g, b, amount], duration, flicker } = *self;
        check_color("a flash's colour", [r, g, b, 1.0])?;
        check_range("a flash's amount", amount, 1.0)?;
        check_range("a flash's flicker", flicker, limits::FPS as f32)?;
        time::checked("a flash's duration", duration).map(drop)
    }
}

/// A change of scale about the pivot, which springs back. It stops with the animator's clock.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Squash {
    /// The scale at the start, across and down.
    pub scale: [f32; 2],
    /// Seconds until it is at rest.
    pub duration: f64,
}

impl Default for Squash {
    fn default() -> Self {
        Self::new([1.25, 0.8], 0.3)
    }
}

impl Squash {
    /// A squash that starts at `scale` and lasts for `duration` seconds.
    pub fn new(scale: [f32; 2], duration: f64) -> Self {
        Self { scale, duration }
    }

    pub(crate) fn validate(&self) -> Result<()> {
        let check = |&scale: &f32| check_range("a squash's scale", scale, limits::SPRITE_SCALE);
        self.scale.iter().try_for_each(check)?;
        time::checked("a squash's duration", self.duration).map(drop)
    }
}

/// What sets an effect off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Occasion {
    /// The entry into a state or a nested machine.
    State,
    Event,
    /// The beginning of a window.
    Window,
}

/// One of a document's `[[effects]]`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effect {
    pub occasion: Occasion,
    pub name: Name,
    /// The value that the event must carry, if it matters.
    pub value: Option<Value>,
    pub flash: Option<Flash>,
    pub squash: Option<Squash>,
    pub hit_stop: Flicks,
    /// The trauma that it adds.
    pub shake: f32,
}

pub(crate) fn check_range(what: &str, number: f32, most: f32) -> Result<()> {
    let fits = (0.0..=most).contains(&number);
    ensure!(fits, InvalidArgument, "{what} is {number}; it must be from 0 to {most}");
    Ok(())
}

/// Red, green and blue may be brighter than 1.
pub(crate) fn check_color(what: &str, [r, g, b, a]: [f32; 4]) -> Result<()> {
    [r, g, b].into_iter().try_for_each(|part| check_range(what, part, limits::SPRITE_SCALE))?;
    check_range("an opacity", a, 1.0)
}
