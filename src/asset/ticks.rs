//! Rounding a clip to whole ticks.

use super::{Clip, Extent, Frame, Moment};
use crate::{Flicks, time};

impl Clip {
    /// Gives each frame and each window at least one tick, and moves each event to the nearest.
    pub(crate) fn round_to_ticks(&mut self, tick: Flicks) {
        if tick == 0 {
            return;
        }
        let rounded = |at: Flicks| time::to_ticks(at, tick);
        if !self.frames.is_empty() {
            let whole =
                |frame: &Frame| Frame { duration: rounded(frame.duration).max(tick), ..*frame };
            self.set_frames(self.frames.iter().map(whole).collect(), self.sequence.clone());
        }
        let end = self.duration;
        for event in &mut self.events {
            if let Moment::Time(at) = &mut event.at {
                *at = rounded(*at).min(end);
            }
        }
        for window in &mut self.windows {
            if let Extent::Times(from, to) = &mut window.over {
                *from = rounded(*from).min((end - 1).max(0) / tick * tick);
                *to = rounded(*to).max(*from + tick).min(end);
            }
        }
        let keys = self.properties.iter_mut().flat_map(|track| &mut track.keys.times);
        let markers = self.markers.iter_mut().map(|marker| &mut marker.time);
        keys.chain(markers).for_each(|at| *at = end.min(*at));
    }
}
