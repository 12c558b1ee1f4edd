//! Playing clips on a layer that has no state machine.
//!
//! A clip plays at most once on a layer, so its name stands for its playback. One that has been
//! replaced only fades out, and can no longer be reached.

pub mod options;
mod turning;

use crate::{
    Flicks, Name, Result,
    animator::{
        Blending, NEVER, PlayMode, PlayOptions, PlaybackInfo, PlayerDriver, PlayerView, Ramp, Seek,
        Track, checked_fade, checked_speed, checked_weight,
        voice::{
            Voice,
            playhead::{FINE, Playhead},
        },
    },
    asset::Playable,
    error::{ensure, error},
    limits::CLIPS_PER_BLEND,
    program::Fade,
    time,
};

impl PlayOptions {
    /// The fade, the weight, the speed and the start time.
    pub(crate) fn checked(&self) -> Result<(Fade, f32, i32, Flicks)> {
        Ok((
            checked_fade(self.fade, self.ease)?,
            checked_weight(self.weight)?,
            checked_speed("a speed", self.speed)?,
            time::checked("a start time", self.start_time)?,
        ))
    }
}

impl Track {
    fn set_mode(&mut self, mode: PlayMode, clip: &Playable) {
        let head = &mut self.voice.head;
        head.looping = match mode {
            PlayMode::Auto => clip.clip.repeat == 0,
            PlayMode::Once | PlayMode::Hold => false,
            PlayMode::Loop | PlayMode::Pingpong => true,
        };
        head.bouncing = mode == PlayMode::Pingpong;
        self.remove_at_end = mode == PlayMode::Once;
    }

    fn mode(&self) -> PlayMode {
        match self.voice.head {
            Playhead { bouncing: true, .. } => PlayMode::Pingpong,
            Playhead { looping: true, .. } => PlayMode::Loop,
            _ if self.remove_at_end => PlayMode::Once,
            _ => PlayMode::Hold,
        }
    }

    /// Whether it has no weight, and is not gaining any.
    fn is_weightless(&self, now: Flicks) -> bool {
        self.weight.to == 0.0 && self.weight.at(now) == 0.0
    }

    /// Makes the playhead follow the speed and the pause.
    fn apply_speed(&mut self, clip: &Playable) {
        self.voice.head.set_rate(self.voice.speed, clip);
        if self.paused || self.waiting {
            self.voice.head.rate = 0;
        }
    }
}

impl<'a> PlayerView<'a> {
    #[inline]
    pub fn tracks(&self) -> &'a [Track] {
        &self.store.tracks[self.layer.tracks]
    }

    /// The track that was played last, and if there is a choice is not additive.
    #[inline]
    pub fn last_played(&self) -> Option<usize> {
        let playing = self.tracks().iter().enumerate().filter(|(_, track)| !track.leaving);
        playing.max_by_key(|(_, track)| !track.additive).map(|(index, _)| index)
    }

    #[inline]
    pub fn next_instant(&self) -> Flicks {
        let playing = self.tracks().iter().filter(|track| !track.leaving);
        let stops =
            playing.map(|it| self.now.saturating_add(it.voice.time_to_stop(self.repertoire)));
        let ramps =
            self.tracks().iter().map(|track| track.weight.end()).filter(|&end| end > self.now);
        stops.chain(ramps).min().unwrap_or(NEVER)
    }

    fn track_of(&self, name: Name) -> Option<usize> {
        self.tracks().iter().position(|it| !it.leaving && it.name(self.repertoire) == name)
    }

    /// The track of a clip that is on the layer.
    pub fn find_track(&self, clip: Name) -> Result<usize> {
        self.track_of(clip).map_or_else(
            || {
                self.repertoire.find_played_clip(clip, self.facing)?;
                let layer = self.spec.name;
                Err(error!(InvalidState, "clip `{clip}` is not playing on layer `{layer}`"))
            },
            Ok,
        )
    }

    /// The clips on the layer, oldest first.
    pub fn playbacks(self) -> impl Iterator<Item = PlaybackInfo> + use<'a> {
        self.tracks().iter().filter(|track| !track.leaving).map(move |track| self.playback(track))
    }

    pub fn playback(&self, track: &Track) -> PlaybackInfo {
        let Voice { head, speed, .. } = self.caught_up(&track.voice);
        let (clip, speed) = (self.repertoire.clip(head.clip), time::from_millionths(speed));
        let (time, normalized_time) = head.progress(clip);
        PlaybackInfo {
            clip: track.name(self.repertoire),
            weight: track.weight.at(self.now),
            speed,
            // Rounded, because a speed in millionths only comes close to the rate asked for.
            fps: (libm::round(clip.clip.nominal_fps() * f64::from(speed) * 1e3) / 1e3) as f32,
            time,
            normalized_time,
            frame: head.frame(clip),
            mode: track.mode(),
            additive: track.additive,
            paused: track.paused,
            finished: head.finished,
        }
    }
}

impl PlayerDriver<'_, '_> {
    fn track(&mut self, index: usize) -> &mut Track {
        &mut self.store.tracks[self.layer.tracks][index]
    }

    pub fn play(&mut self, name: Name, options: &PlayOptions) -> Result<()> {
        let (id, flip_x) = self.repertoire.find_played_clip(name, self.facing)?;
        let faced_name = if flip_x.is_some() { name } else { Name::NONE };
        let (repertoire, now) = (self.repertoire, self.now);
        let (fade, weight, speed, skipped) = options.checked()?;
        let (replaces, additive) =
            (options.blending == Blending::Replace, options.blending == Blending::Additive);

        let tracks = self.view().tracks();
        let same = self.view().track_of(name);
        let kept = same.filter(|&index| {
            let track = &tracks[index];
            !options.restart && !track.stopped && !track.voice.head.finished
        });
        let goes = |index, track: &Track| {
            Some(index) != kept && (Some(index) == same || (replaces && !track.additive))
        };
        let staying =
            tracks.iter().enumerate().filter(|(i, it)| !it.leaving && !goes(*i, it)).count();
        let room = kept.is_some() || staying < CLIPS_PER_BLEND;
        ensure!(room, LimitExceeded, "a layer plays at most {CLIPS_PER_BLEND} clips at once");

        for index in 0..self.layer.tracks.len() {
            // A host may ask for the same clip in every frame, which must not hold the fade back.
            let track = self.track(index);
            if goes(index, track) && (kept.is_none() || !track.leaving) {
                self.fade_out(index, fade);
            }
        }
        if let Some(index) = kept {
            let track = self.track(index);
            let clip = repertoire.clip(track.voice.head.clip);
            if flip_x.is_some() {
                track.faced_name = name;
            }
            if track.weight.to != weight || replaces && track.weight.end() > now + fade.duration {
                track.weight.retarget(weight, now, fade);
            }
            let switched = std::mem::replace(&mut track.additive, additive) != additive;
            track.paused = false;
            track.apply_speed(clip);
            self.sink.changed |= switched;
        } else {
            let clip = repertoire.clip(id);
            let mut track = Track {
                faced_name,
                weight: Ramp::new(0.0, weight, now, fade),
                fade,
                additive,
                moment: now,
                waiting: self.started && self.repertoire.tick > 0,
                ..Track::default()
            };
            (track.voice.head.clip, track.voice.speed) =
                (id, if clip.clip.held { 0 } else { speed });
            if let Some(flip_x) = flip_x {
                (track.voice.facing, track.voice.flip_x) = (self.facing, flip_x);
            }
            track.set_mode(options.mode, clip);
            track.voice.head.start(clip);
            track.apply_speed(clip);
            if skipped > 0 {
                let head = &mut track.voice.head;
                let position =
                    head.position(clip) + if head.backwards { -skipped } else { skipped };
                head.place(clip, head.within_timeline(position, clip), 0);
            }
            self.make_room();
            self.store.tracks.push(&mut self.layer.tracks, track);
            self.sink.changed = true;
        }
        self.drop_faded();
        Ok(())
    }

    /// Drops the faintest of the clips that are fading out, if the layer is full.
    fn make_room(&mut self) {
        let (tracks, now) = (self.view().tracks(), self.now);
        let leaving = tracks.iter().enumerate().filter(|(_, track)| track.leaving);
        let faintest = leaving.min_by(|a, b| a.1.weight.at(now).total_cmp(&b.1.weight.at(now)));
        if let Some((index, _)) = faintest.filter(|_| tracks.len() >= CLIPS_PER_BLEND) {
            self.store.tracks.remove(&mut self.layer.tracks, index);
        }
    }

    /// Interrupts a track and lets it fade out. [`Self::drop_faded`] removes it.
    fn fade_out(&mut self, index: usize, fade: Fade) {
        let track = self.track(index);
        if track.voice.head.finished && !track.leaving {
            track.voice.halt(&mut []);
        }
        self.let_go(index, fade);
    }

    fn let_go(&mut self, index: usize, fade: Fade) {
        self.interrupt(index);
        let (now, fade) =
            (self.now, if self.repertoire.continuous { fade } else { Fade::default() });
        let track = self.track(index);
        track.weight.retarget(0.0, now, fade);
        if !std::mem::replace(&mut track.leaving, true) {
            track.moment = track.weight.halfway();
        }
        self.sink.changed = true;
    }

    pub fn remove_track(&mut self, index: usize, fade: Fade) {
        self.fade_out(index, fade);
        self.drop_faded();
    }

    /// Ends a track's windows, and reports that it will not finish.
    fn interrupt(&mut self, index: usize) {
        let track = &mut self.store.tracks[self.layer.tracks][index];
        track.voice.head.close(self.repertoire, self.sink);
        if !track.leaving && !track.stopped && !track.voice.head.finished {
            self.sink.emit_interrupted(track.name(self.repertoire));
        }
    }

    pub fn interrupt_all(&mut self) {
        (0..self.layer.tracks.len()).for_each(|index| self.interrupt(index));
    }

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
            return;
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
    }

    pub fn seek(&mut self, index: usize, to: Seek) -> Result<()> {
        let voice = &mut self.store.tracks[self.layer.tracks][index].voice;
        voice.seek(to, self.repertoire, &mut [], self.sink)
    }

    /// Ends and begins, and gives the time of its next instant.
    pub fn pass_instant(&mut self) -> Flicks {
        for index in 0..self.layer.tracks.len() {
            let track = &mut self.store.tracks[self.layer.tracks][index];
            if !track.leaving
                && track.voice.head.is_due(self.repertoire.clip(track.voice.head.clip))
            {
                self.sink.hushed = self.repertoire.continuous && track.is_weightless(self.now);
                track.voice.head.cross(self.repertoire, self.sink);
                if track.voice.head.finished && !track.faced_name.is_none() {
                    self.sink.rename_finish(track.faced_name);
                }
                if track.voice.head.finished && track.remove_at_end {
                    let fade = track.fade;
                    self.let_go(index, fade);
                }
            }
        }
        self.begin()
    }

    /// As [`Self::pass_instant`], at the end of a tick, for which new clips have been waiting.
    pub fn pass_tick(&mut self) -> Flicks {
        for track in self.store.tracks[self.layer.tracks].iter_mut().filter(|it| it.waiting) {
            track.waiting = false;
            track.apply_speed(self.repertoire.clip(track.voice.head.clip));
        }
        self.pass_instant()
    }

    /// The Begin step of every track. It gives the time of its next instant.
    pub fn begin(&mut self) -> Flicks {
        for track in &mut self.store.tracks[self.layer.tracks] {
            if !track.leaving && !track.stopped {
                // A sprite shows a clip whatever its weight.
                self.sink.hushed = self.repertoire.continuous && track.is_weightless(self.now);
                track.voice.head.begin(self.repertoire, self.sink);
            }
        }
        self.sink.hushed = false;
        self.drop_faded();
        self.view().next_instant()
    }

    fn drop_faded(&mut self) {
        for index in (0..self.layer.tracks.len()).rev() {
            let track = *self.track(index);
            if track.leaving && track.weight.end() <= self.now {
                self.store.tracks.remove(&mut self.layer.tracks, index);
            }
        }
    }
}
