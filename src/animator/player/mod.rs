//! Playing clips on a layer that has no state machine.
//!
//! A playback is known by its clip's name or by an alias, of which a layer has each once. One that has
//! been replaced only fades out, and can no longer be reached.

mod controls;
mod ending;
pub mod options;
pub mod starting;
mod stepping;
mod turning;

use crate::{
    Flicks, Name, Result,
    animator::{
        Action, PlayMode, PlaybackInfo, PlayerDriver, PlayerView, Repertoire, Store, Track,
        voice::{Voice, playhead::Playhead, route::Route},
    },
    asset::Playable,
    error::error,
    program::Fade,
    time,
};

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

    pub fn mode(&self) -> PlayMode {
        match self.voice.head {
            Playhead { bouncing: true, .. } => PlayMode::Pingpong,
            Playhead { looping: true, .. } => PlayMode::Loop,
            _ if self.remove_at_end => PlayMode::Once,
            _ => PlayMode::Hold,
        }
    }

    /// The fade that it came in by, or one of that shape and kind.
    pub fn fade_of(&self, duration: Flicks) -> Fade {
        Fade { duration, ease: self.ease, inertial: self.inertial, sync: false }
    }

    /// Makes the playhead follow the speed and the pause.
    fn apply_speed(&mut self, clip: &Playable) {
        self.voice.head.set_rate(self.voice.speed, clip);
        if self.paused || self.waiting {
            self.voice.head.rate = 0;
        }
    }
}

impl Store {
    /// The name that stands for a track on its layer.
    #[inline]
    pub fn name_of(&self, track: &Track, repertoire: &Repertoire) -> Name {
        let alias = self.actions.get(track.action).map(|it| it.alias).filter(|it| !it.is_none());
        alias.unwrap_or_else(|| track.played_name(repertoire))
    }

    #[inline]
    pub fn is_blending_out(&self, track: &Track) -> bool {
        self.actions.get(track.action).is_some_and(|action| action.blending_out.is_some())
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

    pub fn name_of(&self, track: &Track) -> Name {
        self.store.name_of(track, self.repertoire)
    }

    /// One that is blending out may have a namesake, which followed it from the queue.
    pub fn track_of(&self, name: Name) -> Option<usize> {
        self.tracks().iter().rposition(|it| !it.leaving && self.name_of(it) == name)
    }

    /// The way ahead of a track, from one of its playhead's places.
    pub fn route<'r>(&self, track: &Track, head: &'r Playhead) -> Route<'r>
    where
        'a: 'r,
    {
        let action = self.store.actions.get(track.action);
        let redirects = Some(action.map_or(&[][..], |it| &self.store.redirects[it.redirects]));
        Route { head, clip: self.repertoire.clip(head.clip), redirects }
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
        let mut sections = head.timeline(clip).sections.iter();
        let section = sections.find(|it| (it.stops[0]..it.stops[1]).contains(&head.span));
        PlaybackInfo {
            clip: self.name_of(track),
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
            blending_out: self.store.is_blending_out(track),
            section: section.map_or(Name::NONE, |section| section.name),
        }
    }
}

impl PlayerDriver<'_, '_> {
    pub fn track(&mut self, index: usize) -> &mut Track {
        &mut self.store.tracks[self.layer.tracks][index]
    }

    /// A track's action, which it has from now on.
    pub fn action(&mut self, index: usize) -> &mut Action {
        let track = &mut self.store.tracks[self.layer.tracks][index];
        let plain = Action { started: track.moment, ..Action::default() };
        self.store.actions.get_or_insert(&mut track.action, plain)
    }

    fn drop_track(&mut self, index: usize) {
        let gone = self.store.tracks.remove(&mut self.layer.tracks, index);
        self.store.release_action(gone.action);
    }
}
