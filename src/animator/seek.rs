//! Putting a playhead where the host says.

use super::{Driver, playhead::Playhead, voice::wrapped};
use crate::{Flicks, Result, asset::Playable, error::ensure, time};

/// Where a host can put a playhead.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Seek {
    /// Seconds from the start. A looping clip wraps round, and another stops at its end.
    Time(f64),
    /// As `Time`, in lengths of the whole timeline.
    NormalizedTime(f64),
    /// The point at which that frame begins to show.
    Frame(u32),
}

impl Seek {
    fn position(self, head: &Playhead, clip: &Playable) -> Result<Flicks> {
        let timeline = head.timeline(clip);
        let seconds = match self {
            Self::Time(seconds) => seconds,
            Self::NormalizedTime(lengths) => {
                let valid = lengths >= 0.0 && lengths.is_finite();
                ensure!(
                    valid,
                    InvalidArgument,
                    "a normalised time must be finite and not negative"
                );
                let fraction = if head.looping { lengths % 1.0 } else { lengths.min(1.0) };
                let length = time::to_seconds(timeline.length(head.looping));
                return Ok(time::from_seconds(fraction * length));
            }
            Self::Frame(frame) => {
                clip.clip.check_frame(frame)?;
                let shown = |&span: &u32| timeline.span(span).frame == frame;
                let first = timeline.span_of_frame(frame).unwrap_or(0);
                let later = (first..timeline.span_count()).take_while(shown).count() as u32;
                return Ok(timeline.span(first + if head.backwards { later } else { 0 }).start);
            }
        };
        Ok(head.within_timeline(time::checked("a time", seconds)?, clip))
    }
}

impl Playhead {
    /// A position wrapped round, or if it does not loop kept to the timeline's ends.
    pub fn within_timeline(&self, position: Flicks, clip: &Playable) -> Flicks {
        let length = self.timeline(clip).length(self.looping);
        match wrapped(position, length) {
            // Going backwards, the end is where a cycle starts.
            0 if self.looping && self.backwards => length,
            position if self.looping => position,
            _ => position.clamp(0, length),
        }
    }

    /// The position in seconds, and as a fraction of the whole timeline.
    pub fn progress(&self, clip: &Playable) -> (f64, f64) {
        let length = self.timeline(clip).length(self.looping);
        let position = self.position(clip).clamp(0, length);
        let fraction =
            if length == 0 { f64::from(self.finished) } else { position as f64 / length as f64 };
        (time::to_seconds(position), fraction)
    }
}

impl Driver<'_, '_> {
    /// Moves the playhead of a track, or else of the state.
    pub fn seek(&mut self, track: Option<usize>, to: Seek) -> Result<()> {
        let voice = match track {
            Some(index) => &mut self.store.tracks[self.layer.tracks][index].voice,
            None => &mut self.layer.voice,
        };
        let position = to.position(&voice.head, self.repertoire.clip(voice.head.clip))?;
        voice.head.seek(position, self.repertoire, self.sink);
        voice.follow_head(self.repertoire, &mut self.store.strands[voice.strands]);
        self.layer.placed = true;
        Ok(())
    }

    /// Ends the frames and the windows of all that the layer plays.
    pub fn close_windows(&mut self) {
        let tracks = self.store.tracks[self.layer.tracks].iter_mut().map(|track| &mut track.voice);
        for voice in tracks.chain([&mut self.layer.voice]) {
            voice.head.close(self.repertoire, self.sink);
        }
    }
}
