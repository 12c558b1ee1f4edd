//! A flash and a squash under way. Each is a function of the time, so no frame rate can change it.

use std::f32::consts::PI;

use super::{Flash, Squash};
use crate::{Flicks, time};

/// A flash, on the world's clock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Flashing {
    /// With the amount as its alpha.
    pub color: [f32; 4],
    pub end: Flicks,
    pub duration: Flicks,
    /// The time that it is on, and then off; 0 for no flicker.
    pub beat: Flicks,
}

impl Flashing {
    pub fn new(flash: &Flash, now: Flicks) -> Self {
        let duration = time::from_seconds(flash.duration);
        let beat = if flash.flicker > 0.0 { 0.5 / f64::from(flash.flicker) } else { 0.0 };
        let beat = time::from_seconds(beat.min(flash.duration));
        Self { color: flash.color, end: now + duration, duration, beat }
    }

    pub fn at(&self, now: Flicks) -> [f32; 4] {
        let ([r, g, b, amount], left) = (self.color, self.end - now);
        let share = match self.beat {
            _ if left <= 0 => return [0.0; 4],
            0 => (2.0 * share_left(left, self.duration)).min(1.0),
            beat => f32::from((self.duration - left) / beat % 2 == 0),
        };
        [r, g, b, amount * share]
    }
}

/// A squash, on the animator's clock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Squashing {
    pub scale: [f32; 2],
    pub end: Flicks,
    pub duration: Flicks,
}

impl Squashing {
    pub fn new(squash: &Squash, now: Flicks) -> Self {
        let duration = time::from_seconds(squash.duration);
        Self { scale: squash.scale, end: now + duration, duration }
    }

    /// A spring that overshoots once each way, and comes to rest exactly on time.
    pub fn at(&self, now: Flicks) -> [f32; 2] {
        let left = share_left(self.end - now, self.duration);
        let swing = left * left * libm::cosf(2.5 * PI * (1.0 - left));
        self.scale.map(|scale| (1.0 + (scale - 1.0) * swing).max(0.0))
    }
}

fn share_left(left: Flicks, duration: Flicks) -> f32 {
    (left as f64 / duration.max(1) as f64).clamp(0.0, 1.0) as f32
}
