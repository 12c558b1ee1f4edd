//! A weight that follows the time.

use crate::{
    Flicks,
    program::{Ease, Fade},
};

/// A weight that moves from one value to another.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ramp {
    pub start: Flicks,
    pub duration: Flicks,
    pub from: f32,
    pub to: f32,
    pub ease: Ease,
}

impl Ramp {
    pub fn new(from: f32, to: f32, now: Flicks, fade: Fade) -> Self {
        Self { start: now, duration: fade.duration, from, to, ease: fade.ease }
    }

    /// Heads for another value, from where it is now.
    pub fn retarget(&mut self, to: f32, now: Flicks, fade: Fade) {
        *self = Self::new(self.at(now), to, now, fade);
    }

    pub fn end(&self) -> Flicks {
        self.start + self.duration
    }

    /// About when it is half way.
    pub fn halfway(&self) -> Flicks {
        let tenths = match self.ease {
            Ease::In => 7,
            Ease::Out => 3,
            Ease::Linear | Ease::InOut => 5,
        };
        self.start + self.duration * tenths / 10
    }

    #[inline]
    pub fn at(&self, now: Flicks) -> f32 {
        if now >= self.end() {
            return self.to;
        }
        let progress = (now - self.start).max(0) as f64 / self.duration.max(1) as f64;
        self.from + (self.to - self.from) * self.ease.apply(progress as f32)
    }

    /// The mean over a time that does not pass its end. Simpson's rule is exact for every ease.
    pub fn mean(&self, now: Flicks, elapsed: Flicks) -> f32 {
        if now >= self.end() {
            return self.to;
        }
        (self.at(now) + 4.0 * self.at(now + elapsed / 2) + self.at(now + elapsed)) / 6.0
    }
}
