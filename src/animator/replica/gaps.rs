//! How far a playhead is from where its sender's is, and putting it there.

use super::SMALL;
use crate::{
    Flicks,
    animator::{
        Repertoire, Route, Sink,
        voice::{
            Voice,
            blend::Strand,
            playhead::{FINE, Pending, Playhead, cue_bit},
            wrapped,
        },
    },
    asset::Playable,
};

impl Route<'_> {
    /// The distance by which it is behind a playhead on the same clip, or if negative ahead of it.
    /// With `None`, neither will get to where the other is.
    pub(super) fn gap_to(self, other: &Playhead) -> Option<Flicks> {
        let head = self.head;
        if !head.looping
            && (self.redirects.is_none() || head.timeline(self.clip).sections.is_empty())
        {
            let gap = other.position(self.clip) - head.position(self.clip);
            return Some(if head.backwards { -gap } else { gap });
        }
        let behind = self.distance_to(other.offset / FINE);
        let ahead = Route { head: other, ..self }.distance_to(head.offset / FINE).map(|it| -it);
        behind.into_iter().chain(ahead).min_by_key(|gap| gap.abs())
    }
}

impl Playhead {
    /// The time that it takes over a distance, if it moves.
    pub(super) fn time_over(&self, distance: Flicks) -> Option<Flicks> {
        let time = (i128::from(distance) * i128::from(FINE)).checked_div(self.rate.abs().into())?;
        Some(time.clamp(-(1 << 60), 1 << 60) as Flicks)
    }

    /// How far from its start it was some time ago, if it has kept its rate. Near that is at it.
    pub(super) fn distance_before(&self, elapsed: Flicks, clip: &Playable) -> Flicks {
        let length = self.timeline(clip).length(self.looping);
        let along = if self.backwards { length - self.position(clip) } else { self.position(clip) };
        let then = along - elapsed * i64::from(self.rate.abs()) / FINE;
        let then = if self.looping { wrapped(then + SMALL, length) - SMALL } else { then };
        if then < SMALL / 2 || self.finished { 0 } else { then }
    }
}

impl Voice {
    /// Jumps to where another playhead is. If it was `ahead` of that, what it has fired does not fire again.
    pub(super) fn jump_to(
        &mut self,
        (other, ahead): (&Playhead, Flicks),
        repertoire: &Repertoire,
        strands: &mut [Strand],
        sink: &mut Sink<'_>,
    ) {
        let (head, clip) = (&mut self.head, repertoire.clip(other.clip));
        if head.clip != other.clip {
            head.pending = Pending::Nothing;
            head.switch(
                repertoire.clip(head.clip),
                (repertoire, other.clip),
                (other.position(clip), 0),
                sink,
            );
        }
        head.seek(other.position(clip), repertoire, sink);
        if other.finished && !head.looping {
            head.close(repertoire, sink);
            head.finished = true;
        }
        let cues = head.timeline(clip).cues().iter().take(u64::BITS as usize).enumerate();
        let route = Route { head, clip, redirects: None };
        let fired = cues.filter(|(_, cue)| {
            route.distance_to(cue.position).is_some_and(|it| 0 < it && it <= ahead)
        });
        head.skipped = fired.fold(0, |skipped, (index, _)| skipped | cue_bit(index));
        self.follow_head(repertoire, strands);
    }
}
