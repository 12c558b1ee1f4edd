//! What a clip's feet do, kept with the clip once it has been measured.

use std::sync::OnceLock;

use crate::{Flicks, math::Vec3, memory::room};

/// A clip as seen from a set of legs.
#[derive(Debug, Default)]
pub(crate) struct Gait {
    /// For each of some even moments from the clip's start to its end, a bit for each leg that is down.
    pub down: Vec<u16>,
    /// For each leg, the heights of its ankle and its toe when they are down.
    pub floors: Vec<[f32; 2]>,
    /// For a clip that is played in place, the velocity at which its feet would not slide.
    pub implied: Vec3,
}

impl Gait {
    pub(crate) fn down_at(&self, time: Flicks, duration: Flicks) -> u16 {
        let last = self.down.len().saturating_sub(1);
        let moment = time as f64 / duration.max(1) as f64 * last as f64 + 0.5;
        self.down.get((moment as usize).min(last)).copied().unwrap_or(0)
    }
}

/// A gait for each set of legs that has been asked about. It only grows, so reading takes no lock.
#[derive(Debug, Default)]
pub(crate) struct Gaits(OnceLock<Box<(u64, Gait, Gaits)>>);

impl Gaits {
    pub(crate) fn get(&self, legs: u64, measure: impl Fn() -> Gait) -> &Gait {
        let mut gaits = self;
        loop {
            let (known, gait, others) =
                &**gaits.0.get_or_init(|| Box::new((legs, measure(), Self::default())));
            if *known == legs {
                return gait;
            }
            gaits = others;
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.0.get().map_or(0, |it| room(&it.1.down) + room(&it.1.floors) + it.2.bytes())
    }
}
