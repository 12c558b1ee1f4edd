//! Camera shake: trauma that dies away, and smooth noise that is a function of the time.

use crate::{Flicks, Result, limits, program::check_range, time};

/// How a world turns trauma into shake.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShakeOptions {
    /// Chooses the noise.
    pub seed: u64,
    /// The furthest that the camera moves across and down, in pixels; 8 and 8 by default.
    pub offset: [f32; 2],
    /// The furthest that it turns, in radians; 0.05 by default.
    pub angle: f32,
    /// How many times a second it changes course; 25 by default.
    pub frequency: f32,
    /// Seconds in which a trauma of 1 dies away; 0.8 by default.
    pub duration: f64,
}

impl Default for ShakeOptions {
    fn default() -> Self {
        Self { seed: 0, offset: [8.0; 2], angle: 0.05, frequency: 25.0, duration: 0.8 }
    }
}

impl ShakeOptions {
    pub(crate) fn validate(&self) -> Result<()> {
        let reach = limits::COORDINATE as f32;
        self.offset
            .iter()
            .try_for_each(|&offset| check_range("a shake's offset", offset, reach))?;
        check_range("a shake's angle", self.angle, std::f32::consts::TAU)?;
        check_range("a shake's frequency", self.frequency, limits::FPS as f32)?;
        time::checked("a shake's duration", self.duration).map(drop)
    }
}

/// What to add to the camera now.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Shake {
    /// In pixels.
    pub offset: [f32; 2],
    /// In radians.
    pub angle: f32,
    /// From 0 to 1. The shake grows with its square.
    pub trauma: f32,
}

/// A world's trauma, held as the time at which it will have died away.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Trauma {
    pub options: ShakeOptions,
    pub calm: Flicks,
}

impl Trauma {
    fn duration(&self) -> Flicks {
        time::from_seconds(self.options.duration)
    }

    /// Adds an amount at a time. Trauma past 1 is lost, so blows must come in order of time.
    pub fn add(&mut self, (at, amount): (Flicks, f32)) {
        let amount = (f64::from(amount) * self.duration() as f64) as Flicks;
        self.calm = (self.calm.max(at) + amount).min(at + self.duration());
    }

    /// Takes other options, and keeps the trauma as it is now.
    pub fn set_options(&mut self, options: ShakeOptions, now: Flicks) {
        let trauma = self.at(now).trauma;
        (self.options, self.calm) = (options, now);
        self.add((now, trauma));
    }

    pub fn at(&self, now: Flicks) -> Shake {
        if self.calm <= now {
            return Shake::default();
        }
        let trauma = ((self.calm - now) as f64 / self.duration().max(1) as f64).min(1.0) as f32;
        let ShakeOptions { seed, offset: [x, y], angle, frequency, .. } = self.options;
        let phase = time::to_seconds(now) * f64::from(frequency);
        let swing =
            |axis: u64| noise(scramble(seed).wrapping_add(axis << 60), phase) * trauma * trauma;
        Shake { offset: [x * swing(0), y * swing(1)], angle: angle * swing(2), trauma }
    }
}

/// From -1 to 1, easing to another value at each whole `phase`.
fn noise(seed: u64, phase: f64) -> f32 {
    let knot =
        |index: u64| (scramble(seed.wrapping_add(index)) >> 40) as f32 / (1 << 23) as f32 - 1.0;
    let (index, share) = (phase as u64, (phase - libm::floor(phase)) as f32);
    let (from, to) = (knot(index), knot(index + 1));
    from + (to - from) * share * share * (3.0 - 2.0 * share)
}

fn scramble(number: u64) -> u64 {
    let round =
        |bits: u64, _| (bits ^ bits >> 29).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (0..3).fold(number, round)
}
