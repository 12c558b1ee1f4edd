//! Putting a playhead where the host says.

use crate::{
    Flicks, Result,
    animator::{
        Repertoire, Sink,
        voice::{
            Voice,
            blend::Strand,
            playhead::{FINE, Pending, Playhead},
            wrapped,
        },
    },
    asset::Playable,
    error::ensure,
    time,
};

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

impl Voice {
    /// Makes one that has yet to begin start that far from where it would. What lies just there fires.
    pub fn skip(&mut self, distance: Flicks, repertoire: &Repertoire, strands: &mut [Strand]) {
        let (clip, head) = (repertoire.clip(self.head.clip), &mut self.head);
        if distance > 0 {
            let position = head.position(clip) + if head.backwards { -distance } else { distance };
            head.place(clip, head.within_timeline(position, clip), 0);
            let stop = head.timeline(clip).span(head.span + u32::from(head.backwards));
            if stop.start * FINE == head.offset {
                head.pending = Pending::Crossing;
            }
            self.follow_head(repertoire, strands);
        }
    }

    pub fn seek(
        &mut self,
        to: Seek,
        repertoire: &Repertoire,
        strands: &mut [Strand],
        sink: &mut Sink<'_>,
    ) -> Result<()> {
        let position = to.position(&self.head, repertoire.clip(self.head.clip))?;
        self.head.seek(position, repertoire, sink);
        self.follow_head(repertoire, strands);
        Ok(())
    }
}
