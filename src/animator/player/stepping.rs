//! What a player does at an instant: its tracks end and begin.

use crate::{
    Flicks, Name,
    animator::{NEVER, PlayerDriver, PlayerView, Track},
};

impl PlayerView<'_> {
    #[inline]
    pub fn next_instant(&self) -> Flicks {
        let mut next = self.repertoire.next_look(self.now);
        for track in self.tracks() {
            if track.weight.end() > self.now {
                next = next.min(track.weight.end());
            }
            if !track.leaving {
                next = next.min(self.now.saturating_add(track.voice.time_to_stop(self.repertoire)));
            }
            if let Some(action) = self.store.actions.get(track.action).filter(|_| !track.leaving) {
                let slows = action.usual_speed.map_or(NEVER, |(_, until)| until.max(self.now));
                next = next.min(slows).min(self.now.saturating_add(self.time_to_blend_out(track)));
            }
        }
        if self.layer.residue.is_empty() { next } else { next.min(self.next_residue_instant()) }
    }

    /// Whether a track has no weight and is gaining none, and so fires nothing. A sprite shows a
    /// clip whatever its weight, and one that blends out has its say to the end.
    #[inline]
    fn hushes(&self, track: &Track) -> bool {
        self.repertoire.continuous
            && (track.weight.to == 0.0 && track.weight.at(self.now) == 0.0)
            && !self.store.is_blending_out(track)
    }
}

impl PlayerDriver<'_, '_> {
    /// Ends and begins, and gives the time of its next instant.
    pub fn pass_instant(&mut self) -> Flicks {
        let mut wrapped = false;
        for index in 0..self.layer.tracks.len() {
            self.tend_action(index);
            wrapped |= self.cross_if_due(index);
        }
        self.serve_queue(wrapped, false);
        self.begin_all()
    }

    /// As [`Self::pass_instant`], at the end of a tick, for which new clips have been waiting.
    pub fn pass_tick(&mut self) -> Flicks {
        for track in self.store.tracks[self.layer.tracks].iter_mut().filter(|it| it.waiting) {
            track.waiting = false;
            track.apply_speed(self.repertoire.clip(track.voice.head.clip));
        }
        self.pass_instant()
    }

    /// Answers what the host has done, and gives the time of its next instant.
    pub fn respond(&mut self) -> Flicks {
        self.serve_queue(false, true);
        self.begin_all()
    }

    #[inline]
    pub fn tend_action(&mut self, index: usize) {
        let track = &self.store.tracks[self.layer.tracks][index];
        let Some(action) = self.store.actions.get(track.action) else { return };
        if let Some((speed, _)) = action.usual_speed.filter(|&(_, until)| until <= self.now) {
            self.set_speed(index, speed);
        }
        self.blend_out_if_due(index);
    }

    /// The End step of a track. It gives whether that has wrapped round.
    #[inline]
    pub fn cross_if_due(&mut self, index: usize) -> bool {
        let (view, repertoire) = (self.view(), self.repertoire);
        let (track, head) = (&view.tracks()[index], view.tracks()[index].voice.head);
        if track.leaving || !head.is_due(repertoire.clip(head.clip)) {
            return false;
        }
        let (hushed, jump) = (view.hushes(track), view.route(track, &head).next_jump(head.span));
        let jump =
            jump.filter(|[from, _]| from.stops[1] == head.span + 1).map(|it| it.map(|it| *it));
        self.sink.hushed = hushed;
        if let Some([from, to]) = jump {
            self.jump(index, from.name, to.stops[0]);
            return false;
        }
        let track = &mut self.store.tracks[self.layer.tracks][index];
        track.voice.head.cross(repertoire, self.sink);
        let after = track.voice.head;
        if after.finished {
            let track = *track;
            self.sink.restate_finish(self.store.name_of(&track, repertoire));
            if track.remove_at_end {
                self.dismiss(index);
            }
        }
        after.looping
            && if head.backwards { after.span >= head.span } else { after.span <= head.span }
    }

    /// Ends a section, and goes on in a span. Hitboxes that come up there are new ones.
    pub(super) fn jump(&mut self, index: usize, section: Name, span: u32) {
        self.action(index);
        let track = &mut self.store.tracks[self.layer.tracks][index];
        track.voice.head.jump(section, span, self.repertoire, self.sink);
        track.moment = self.now;
    }

    /// The Begin step of a track.
    #[inline]
    pub fn begin(&mut self, index: usize) {
        self.sink.hushed = self.view().hushes(&self.view().tracks()[index]);
        let track = &mut self.store.tracks[self.layer.tracks][index];
        if !track.leaving && !track.stopped {
            track.voice.head.begin(self.repertoire, self.sink);
        }
        self.sink.hushed = false;
    }

    fn begin_all(&mut self) -> Flicks {
        (0..self.layer.tracks.len()).for_each(|index| self.begin(index));
        self.drop_faded();
        self.drop_ended_residue();
        self.view().next_instant()
    }
}
