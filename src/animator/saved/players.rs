//! Saving and restoring a layer's tracks and its queue. Their clips may have gone.

use crate::{
    Name,
    animator::{
        Action, Driver, EventKind, Player, PlayerDriver, PlayerView, Request, ResetKind,
        Restoration, Text, Track,
        sections::{SavedAction, SavedInertia, SavedLayer, SavedRequest, SavedTrack},
        wire::Convert,
    },
    program::Fade,
};

impl PlayerView<'_> {
    pub(super) fn save(&self) -> (Vec<SavedTrack>, Vec<SavedRequest>, Option<Box<SavedInertia>>) {
        let Player { tracks: _, queue, residue: _ } = *self.layer;
        (
            self.tracks().iter().map(|track| self.save_track(track)).collect(),
            self.store.requests[queue].iter().map(SavedRequest::of).collect(),
            self.residue().inertia.map(|inertia| Box::new(self.save_inertia(inertia))),
        )
    }

    fn save_track(&self, track: &Track) -> SavedTrack {
        let &Track {
            voice,
            weight,
            fade,
            ease,
            inertial,
            leaving,
            additive,
            paused,
            stopped,
            remove_at_end,
            moment,
            waiting,
            faced_name,
            action,
        } = track;
        let action = self.store.actions.get(action).map(|action| {
            let Action { alias, started, fade_out, blending_out, redirects, usual_speed } = *action;
            let redirects = self.store.redirects[redirects].iter().map(Convert::convert).collect();
            SavedAction {
                alias: Text(alias),
                started,
                fade_out,
                blending_out,
                redirects,
                usual_speed,
            }
        });
        SavedTrack {
            voice: self.save_voice(&voice),
            weight: weight.convert(),
            fade: (fade, ease.convert()),
            faced_name: Text(faced_name),
            inertial,
            leaving,
            additive,
            paused,
            stopped,
            remove_at_end,
            moment,
            waiting,
            action,
        }
    }
}

impl SavedRequest {
    fn of(request: &Request) -> Self {
        // What waits always starts afresh.
        let Request {
            clip,
            alias,
            fade,
            fade_out,
            weight,
            speed,
            skipped,
            mode,
            blending,
            restart: _,
        } = *request;
        Self {
            clip: Text(clip),
            alias: Text(alias),
            fade: (fade.duration, fade.ease.convert()),
            inertial: fade.inertial,
            mode: mode.convert(),
            blending: blending.convert(),
            fade_out,
            weight,
            speed,
            skipped,
        }
    }

    fn restore(&self) -> Request {
        let Self { fade: (duration, ease), inertial, fade_out, weight, speed, skipped, .. } = *self;
        Request {
            clip: self.clip.0,
            alias: self.alias.0,
            fade: Fade { duration, ease: ease.convert(), inertial, sync: false },
            mode: self.mode.convert(),
            blending: self.blending.convert(),
            restart: true,
            fade_out,
            weight,
            speed,
            skipped,
        }
    }
}

impl<L> Driver<'_, '_, L> {
    pub(super) fn lose_track(&mut self, saved: &SavedTrack, job: &mut Restoration<'_>) {
        let kind = if saved.leaving { ResetKind::Fade } else { ResetKind::Clip };
        job.report(kind, self.spec.name, saved.voice.head.clip.0);
        self.end_lost_track(saved);
    }

    pub(super) fn end_lost_track(&mut self, saved: &SavedTrack) {
        self.end_lost_head(&saved.voice.head);
        if !saved.leaving && !saved.stopped && !saved.voice.head.finished {
            let mut names =
                saved.action.iter().map(|action| action.alias).chain([saved.faced_name]);
            let Text(name) = names.find(|name| !name.0.is_none()).unwrap_or(saved.voice.head.clip);
            self.sink.emit_ending(EventKind::Interrupted, name);
        }
    }

    pub(super) fn end_lost_queue(&mut self, saved: &SavedLayer) {
        for request in &saved.queue {
            self.sink.emit_ending(EventKind::Interrupted, request.restore().name());
        }
    }
}

impl PlayerDriver<'_, '_> {
    pub(super) fn restore(&mut self, saved: &SavedLayer, job: &mut Restoration<'_>) {
        saved.tracks.iter().for_each(|track| self.restore_track(track, job));
        let queue = Vec::from_iter(saved.queue.iter().map(SavedRequest::restore));
        self.layer.queue = self.store.requests.insert(&queue);
        let (repertoire, facing) = (self.repertoire, self.facing);
        let is_lost = |request: &Request| repertoire.played_clip(request.clip, facing).is_none();
        for lost in queue.iter().filter(|request| is_lost(request)) {
            job.report(ResetKind::Clip, self.spec.name, lost.clip);
        }
        self.clear_queue(is_lost);
        if !self.restore_residue(None, saved.inertia.as_deref(), None) {
            job.report(ResetKind::Fade, self.spec.name, Name::NONE);
        }
    }

    fn restore_track(&mut self, saved: &SavedTrack, job: &mut Restoration<'_>) {
        let &SavedTrack {
            fade: (fade, ease),
            inertial,
            leaving,
            additive,
            paused,
            stopped,
            remove_at_end,
            moment,
            waiting,
            ..
        } = saved;
        let plays = saved.voice.strands.is_empty()
            && self.repertoire.find_clip(saved.voice.head.clip.0).is_ok();
        let Some(voice) =
            plays.then(|| self.restore_voice(&saved.voice, saved.voice.head.looping)).flatten()
        else {
            return self.lose_track(saved, job);
        };
        let mut track = Track {
            weight: saved.weight.convert(),
            ease: ease.convert(),
            faced_name: saved.faced_name.0,
            voice,
            fade,
            inertial,
            leaving,
            additive,
            paused,
            stopped,
            remove_at_end,
            moment,
            waiting,
            ..Track::default()
        };
        if let Some(saved) = &saved.action {
            let SavedAction {
                alias: Text(alias),
                started,
                fade_out,
                blending_out,
                usual_speed,
                ..
            } = *saved;
            let redirects: Vec<[Name; 2]> = saved.redirects.convert();
            let redirects = self.store.redirects.insert(&redirects);
            let action = Action { alias, started, fade_out, blending_out, redirects, usual_speed };
            self.store.actions.get_or_insert(&mut track.action, action);
        }
        self.store.tracks.push(&mut self.layer.tracks, track);
        if waiting && self.repertoire.tick == 0 {
            self.pace(self.layer.tracks.len() - 1, |track| track.waiting = false);
        }
    }
}
