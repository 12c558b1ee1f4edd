//! What the host can do to a clip that is playing.

use crate::{
    Name, Result,
    animator::{PlayMode, PlayerDriver, Seek, Track, voice::playhead::FINE},
    asset::Section,
    error::unknown_name,
};

impl PlayerDriver<'_, '_> {
    /// Goes back to the start, where a `stopped` track waits and fires nothing.
    pub fn rewind(&mut self, index: usize, stopped: bool) {
        if stopped {
            self.interrupt(index);
        }
        let track = &mut self.store.tracks[self.layer.tracks][index];
        let clip = self.repertoire.clip(track.voice.head.clip);
        track.voice.head.close(self.repertoire, self.sink);
        track.voice.head.start(clip);
        (track.stopped, track.paused, track.moment) = (stopped, stopped, self.now);
        track.waiting = self.started && self.repertoire.tick > 0;
        track.apply_speed(clip);
        self.sink.changed = true;
        self.reconsider_blend_out(index);
    }

    /// Changes a track's speed, weight or pause.
    pub fn pace(&mut self, index: usize, change: impl FnOnce(&mut Track)) {
        let clip = self.repertoire.clip(self.track(index).voice.head.clip);
        let track = self.track(index);
        change(track);
        track.stopped &= track.paused;
        track.apply_speed(clip);
        self.sink.changed = true;
    }

    /// Changes what a track does at its end. It goes on from the same point of its clip.
    pub fn set_mode(&mut self, index: usize, mode: PlayMode) {
        let track = &mut self.store.tracks[self.layer.tracks][index];
        let (old, clip) = (track.voice.head, self.repertoire.clip(track.voice.head.clip));
        track.set_mode(mode, clip);
        let head = &mut track.voice.head;
        if (head.looping, head.bouncing) == (old.looping, old.bouncing) {
            return self.reconsider_blend_out(index);
        }
        // Both timelines begin with the same leg; the way back is found by the clip's time.
        let (mut position, time) = (old.offset / FINE, old.clip_time(clip));
        let timeline = head.timeline(clip);
        if position > timeline.cycle() || timeline.start != old.timeline(clip).start {
            position = if clip.clip.direction.starts_backwards() {
                clip.clip.duration - time
            } else {
                time - timeline.start
            };
        }
        let mut from = old;
        from.end_frame(self.repertoire, self.sink);
        head.in_frame = false;
        head.seek(position, self.repertoire, self.sink);
        head.pending = old.pending;
        head.finished = old.finished && !head.looping;
        self.reconsider_blend_out(index);
    }

    /// Sets a track's speed, in millionths.
    pub fn set_speed(&mut self, index: usize, speed: i32) {
        let action = self.track(index).action;
        self.store.actions.get_mut(action).into_iter().for_each(|it| it.usual_speed = None);
        self.pace(index, |track| track.voice.speed = speed);
    }

    pub fn seek(&mut self, index: usize, to: Seek) -> Result<()> {
        let voice = &mut self.store.tracks[self.layer.tracks][index].voice;
        voice.seek(to, self.repertoire, &mut [], self.sink)?;
        self.reconsider_blend_out(index);
        Ok(())
    }

    fn find_section(&mut self, index: usize, name: Name) -> Result<Section> {
        let head = self.track(index).voice.head;
        let timeline = head.timeline(self.repertoire.clip(head.clip));
        let known = timeline.sections.iter().map(|section| section.name);
        timeline.section(name).copied().ok_or_else(|| unknown_name("section", name, known))
    }

    /// Goes to the start of a section, as if the one before had just led there.
    pub fn jump_to_section(&mut self, index: usize, name: Name) -> Result<()> {
        let (section, track) = (self.find_section(index, name)?, *self.track(index));
        let start = section.stops[usize::from(track.voice.head.backwards)];
        self.with_fade(track.fade_of(if track.inertial { track.fade } else { 0 }), |this, _| {
            this.jump(index, name, start - u32::from(track.voice.head.backwards));
            let head = &mut this.store.tracks[this.layer.tracks][index].voice.head;
            head.offset = head.timeline(this.repertoire.clip(head.clip)).span(start).start * FINE;
        });
        self.reconsider_blend_out(index);
        Ok(())
    }

    /// Says which section follows another, where no name is to play on.
    pub fn set_next_section(&mut self, index: usize, section: Name, next: Name) -> Result<()> {
        self.find_section(index, section)?;
        if !next.is_none() {
            self.find_section(index, next)?;
        }
        let mut redirects = self.action(index).redirects;
        let pool = &mut self.store.redirects;
        match pool[redirects].iter().position(|[from, _]| *from == section) {
            Some(known) => pool[redirects][known][1] = next,
            None => pool.push(&mut redirects, [section, next]),
        }
        pool[redirects].sort_unstable();
        self.action(index).redirects = redirects;
        self.reconsider_blend_out(index);
        Ok(())
    }
}
