//! Playing clips on a layer that has no state machine.
//!
//! A clip plays at most once on a layer, so its name stands for its playback. One that has been
//! replaced only fades out, and can no longer be reached.

use super::{
    Driver, EventKind, LayerView, NO_STATE, checked_speed, fade::Ramp, playhead::Playhead,
    record::Track, voice::Voice,
};
use crate::{
    Name, Result,
    asset::Playable,
    error::{ensure, error},
    limits::CLIPS_PER_BLEND,
    program::{ClipId, Ease, Fade},
    time,
};

/// What a clip does at its end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlayMode {
    /// It loops, unless it has a repeat count; then it holds.
    #[default]
    Auto,
    /// It plays once, and is removed.
    Once,
    /// It plays once, and holds its end.
    Hold,
    /// It loops.
    Loop,
    /// It plays there and back for ever.
    Pingpong,
}

/// How a clip joins what a layer is playing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blending {
    /// The others are interrupted and fade out, except those that are additive.
    #[default]
    Replace,
    /// It is mixed with the others. Weights that add up to more than 1 are scaled down.
    Linear,
    /// Its difference from its first pose is added to the others.
    Additive,
}

/// How to play a clip.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayOptions {
    /// Seconds in which it reaches its weight.
    pub fade: f64,
    /// The shape of the fade.
    pub ease: Ease,
    /// Its weight after the fade, from 0 to 1.
    pub weight: f32,
    /// Its speed. At a negative one it starts from its end.
    pub speed: f32,
    /// Seconds to skip from where it would start.
    pub start_time: f64,
    /// What it does at its end.
    pub mode: PlayMode,
    /// How it joins the others.
    pub blending: Blending,
    /// Whether to start again if it is playing. If not, it keeps its time, speed and mode.
    pub restart: bool,
}

impl Default for PlayOptions {
    fn default() -> Self {
        let (ease, mode, blending) = Default::default();
        Self {
            fade: 0.0,
            ease,
            weight: 1.0,
            speed: 1.0,
            start_time: 0.0,
            mode,
            blending,
            restart: false,
        }
    }
}

/// A clip that was played directly, and is still on its layer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlaybackInfo {
    /// The clip.
    pub clip: Name,
    /// Its weight now.
    pub weight: f32,
    /// Its speed.
    pub speed: f32,
    /// Frames a second at that speed, or 0 if it has no frames.
    pub fps: f32,
    /// Seconds into the cycle, or if it does not loop into all its passes.
    pub time: f64,
    /// `time` as a fraction of the whole.
    pub normalized_time: f64,
    /// The frame on show, if it has frames.
    pub frame: Option<u32>,
    /// What it does at its end; never [`PlayMode::Auto`].
    pub mode: PlayMode,
    /// Whether it is added to the others.
    pub additive: bool,
    /// Whether it has been paused or stopped.
    pub paused: bool,
    /// Whether it holds its end.
    pub finished: bool,
}

impl PlaybackInfo {
    /// Whether it is neither paused nor finished.
    pub fn is_playing(&self) -> bool {
        !self.paused && !self.finished
    }
}

pub(crate) fn checked_weight(weight: f32) -> Result<f32> {
    ensure!(
        (0.0..=1.0).contains(&weight),
        InvalidArgument,
        "a weight is from 0 to 1, not {weight}"
    );
    Ok(weight)
}

pub(crate) fn checked_fade(seconds: f64, ease: Ease) -> Result<Fade> {
    Ok(Fade { duration: time::checked("a fade", seconds)?, ease, ..Fade::default() })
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

    /// Makes the playhead follow the speed and the pause.
    fn apply_speed(&mut self, clip: &Playable) {
        self.voice.head.set_rate(self.voice.speed, clip);
        if self.paused {
            self.voice.head.rate = 0;
        }
    }
}

impl<'a> LayerView<'a> {
    pub fn require_direct(&self) -> Result<()> {
        let (direct, name) = (self.layer.state == NO_STATE, self.spec.name);
        ensure!(
            direct,
            InvalidState,
            "layer `{name}` has a state machine, so it plays no clip directly"
        );
        Ok(())
    }

    fn track_of(&self, clip: ClipId) -> Option<usize> {
        self.tracks().iter().position(|track| !track.leaving && track.voice.head.clip == clip)
    }

    /// The track of a clip that is on the layer.
    pub fn find_track(&self, clip: Name) -> Result<usize> {
        self.require_direct()?;
        let (found, layer) = (self.track_of(self.repertoire.find_clip(clip)?), self.spec.name);
        found.ok_or_else(|| error!(InvalidState, "clip `{clip}` is not playing on layer `{layer}`"))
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
            clip: self.repertoire.clip_name(head.clip),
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

impl Driver<'_, '_> {
    fn track(&mut self, index: usize) -> &mut Track {
        &mut self.store.tracks[self.layer.tracks][index]
    }

    pub fn play(&mut self, name: Name, options: &PlayOptions) -> Result<()> {
        self.view().require_direct()?;
        let id = self.repertoire.find_clip(name)?;
        let (clip, now) = (self.repertoire.clip(id), self.now);
        let (fade, weight) =
            (checked_fade(options.fade, options.ease)?, checked_weight(options.weight)?);
        let speed = checked_speed("a speed", options.speed)?;
        let skipped = time::checked("a start time", options.start_time)?;
        let (replaces, additive) =
            (options.blending == Blending::Replace, options.blending == Blending::Additive);

        let tracks = self.view().tracks();
        let same = self.view().track_of(id);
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
            if track.weight.to != weight || replaces && track.weight.end() > now + fade.duration {
                track.weight.retarget(weight, now, fade);
            }
            (track.paused, track.additive) = (false, additive);
            track.apply_speed(clip);
        } else {
            let mut track =
                Track { weight: Ramp::new(0.0, weight, now, fade), additive, ..Track::default() };
            (track.voice.head.clip, track.voice.speed) =
                (id, if clip.clip.held { 0 } else { speed });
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
            self.store.release_track(self.layer, index);
        }
    }

    /// Interrupts a track and lets it fade out. [`Driver::drop_faded`] removes it.
    pub fn fade_out(&mut self, index: usize, fade: Fade) {
        self.interrupt(index);
        let (now, fade) =
            (self.now, if self.repertoire.continuous { fade } else { Fade::default() });
        let track = self.track(index);
        track.leaving = true;
        track.weight.retarget(0.0, now, fade);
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
            // A host may be waiting for this, even before the first update or on a layer that is off.
            let muted = std::mem::take(&mut self.sink.muted);
            self.sink
                .emit(EventKind::Interrupted, self.repertoire.clip_name(track.voice.head.clip));
            self.sink.muted = muted;
        }
    }

    pub(super) fn interrupt_all(&mut self) {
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
        (track.stopped, track.paused) = (stopped, stopped);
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
        let (mut position, time) = (old.offset / super::playhead::FINE, old.clip_time(clip));
        if position > head.timeline(clip).cycle() {
            position = if clip.clip.direction.starts_backwards() {
                clip.clip.duration - time
            } else {
                time
            };
        }
        let mut from = old;
        from.end_frame(self.repertoire, self.sink);
        head.in_frame = false;
        head.seek(position, self.repertoire, self.sink);
        head.pending = old.pending;
        head.finished = old.finished && !head.looping;
    }

    /// The End step of every track.
    pub(super) fn cross_tracks(&mut self) {
        for index in 0..self.layer.tracks.len() {
            let track = &mut self.store.tracks[self.layer.tracks][index];
            let head = &mut track.voice.head;
            if !track.leaving && head.is_due(self.repertoire.clip(head.clip)) {
                head.cross(self.repertoire, self.sink);
                if head.finished && track.remove_at_end {
                    self.fade_out(index, Fade::default());
                }
            }
        }
    }

    /// The Begin step of every track.
    pub(super) fn begin_tracks(&mut self) {
        for track in &mut self.store.tracks[self.layer.tracks] {
            if !track.leaving && !track.stopped {
                track.voice.head.begin(self.repertoire, self.sink);
            }
        }
    }
}

/// The speed, in millionths, at which a clip shows `fps` frames a second.
pub(crate) fn speed_for_fps(clip: &Playable, fps: f32) -> Result<i32> {
    let (name, nominal) = (clip.clip.name, clip.clip.nominal_fps());
    ensure!(nominal > 0.0, InvalidState, "clip `{name}` has no frames");
    let speed = f64::from(fps) / nominal;
    checked_speed("the speed that those frames a second need", speed as f32)?;
    // Rounded up, so that a frame does not miss its tick.
    Ok(libm::ceil(speed.abs() * f64::from(time::UNIT_SPEED) - 1e-3).copysign(speed) as i32)
}
