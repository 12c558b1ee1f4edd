//! Restores voices and playheads onto clips that may have changed their length or their windows.

use super::{MOST_PLAYED, ResetKind, Restoration, SavedHead, SavedStrand, SavedVoice, Text};
use crate::{
    Flicks, Name,
    animator::{
        Driver, EventKind,
        blend::Strand,
        playhead::{Distance, FINE, Pending, Playhead, rescale},
        voice::Voice,
    },
    asset::{Playable, Timeline, Value},
    program::{ClipId, NO_CLIP},
};

/// How far past a stop a playhead can be before it crosses it: one flick at the highest rate.
const OVERSHOOT: i64 = 1 << 31;

impl Driver<'_, '_> {
    /// The clip of that name, even if the host has removed it.
    pub(super) fn clip_named(&self, name: Text) -> Option<ClipId> {
        let mut names =
            (0..).map(|id| self.repertoire.clip_name(id)).take_while(|it| !it.is_none());
        match name.0 {
            Name::NONE => Some(NO_CLIP),
            name => names.position(|known| known == name).map(|id| id as ClipId),
        }
    }

    /// Replaces the voice of a state that has just been started.
    pub(super) fn restore_state_voice(&mut self, saved: &SavedVoice, job: &mut Restoration<'_>) {
        let mut fresh = self.layer.voice;
        let looping = if job.edited { fresh.head.looping } else { saved.head.looping };
        let same_shape = fresh.strands.len() == saved.strands.len();
        if let Some(voice) = same_shape.then(|| self.restore_voice(saved, looping)).flatten() {
            self.store.strands.release(&mut fresh.strands);
            self.layer.voice = voice;
            if !job.edited {
                return;
            }
        } else {
            let clips = saved.strands.iter().map(|strand| strand.clip).chain([saved.head.clip]);
            if let Some(lost) = { clips }.find(|&clip| self.clip_named(clip).is_none()) {
                job.report(ResetKind::Clip, self.spec.name, lost.0);
            }
            fresh.head = self.restore_head(&saved.head, fresh.head.clip, looping);
            fresh.follow_head(self.repertoire, &mut self.store.strands[fresh.strands]);
            self.layer.voice = Voice { facing: saved.facing, ..fresh };
        }
        self.refresh();
    }

    /// The voice, if all its clips are still there.
    pub(super) fn restore_voice(&mut self, saved: &SavedVoice, looping: bool) -> Option<Voice> {
        let &SavedVoice { speed, heaviest, leader, facing, flip_x, flip_y, .. } = saved;
        let strand = |&SavedStrand { clip, length, position, fraction, rate, weight, in_step }| {
            let clip = self.clip_named(clip)?;
            let now = self.repertoire.clip(clip).timeline(false).length(looping);
            let position =
                rescale(position.clamp(-1, length).into(), length, now).max(-1) as Flicks;
            Some(Strand { position, fraction, rate, clip, weight, in_step })
        };
        let strands: Vec<Strand> = saved.strands.iter().map(strand).collect::<Option<_>>()?;
        let head = self.restore_head(&saved.head, self.clip_named(saved.head.clip)?, looping);
        let strands = self.store.strands.insert(&strands);
        Some(Voice { head, strands, speed, heaviest, leader, facing, flip_x, flip_y })
    }

    /// A playhead where the saved one was, or else as far through `clip` as it was through its own.
    fn restore_head(&mut self, saved: &SavedHead, clip: ClipId, looping: bool) -> Playhead {
        let &SavedHead {
            offset,
            skipped,
            span,
            pass,
            rate,
            pending,
            bouncing,
            backwards,
            finished,
            turned,
            ..
        } = saved;
        let mut head = Playhead {
            offset,
            played: Distance(saved.played),
            skipped,
            clip,
            span,
            rate,
            open: 0,
            pass,
            pending,
            looping,
            bouncing,
            backwards,
            finished,
            turned,
            in_frame: false,
        };
        let playable = self.repertoire.clip(clip);
        let timeline = head.timeline(playable);
        if looping != saved.looping || !saved.lies_on(timeline) {
            saved.move_onto(&mut head, playable);
        }
        let same_clip = self.repertoire.clip_name(clip) == saved.clip.0;
        head.in_frame =
            same_clip && saved.open_frame.is_some() && saved.open_frame == head.frame(playable);
        if !head.in_frame {
            self.end_lost_frame(saved);
        }
        for &Text(window) in &saved.open_windows {
            match timeline.window_bit(window) & head.covering(timeline) {
                0 => self.sink.emit(EventKind::End, window),
                bit => head.open |= bit,
            }
        }
        head
    }

    pub(super) fn end_lost_head(&mut self, saved: &SavedHead) {
        self.end_lost_frame(saved);
        saved.open_windows.iter().for_each(|window| self.sink.emit(EventKind::End, window.0));
    }

    fn end_lost_frame(&mut self, saved: &SavedHead) {
        if let Some(frame) = saved.open_frame {
            self.sink.emit_value(EventKind::FrameEnd, saved.clip.0, Value::Number(frame as f32));
        }
    }
}

impl SavedHead {
    /// Whether its numbers mean on this timeline what they meant on its own.
    fn lies_on(&self, timeline: &Timeline) -> bool {
        let fine = |stop: u32| timeline.span(stop).start * FINE;
        (self.cycle, self.length) == (timeline.cycle(), timeline.length(self.looping))
            && self.span < timeline.span_count()
            && if self.looping { self.pass == 0 } else { (self.pass, self.span) < timeline.end }
            && (fine(self.span) - OVERSHOOT..fine(self.span + 1) + OVERSHOOT).contains(&self.offset)
    }

    fn move_onto(&self, head: &mut Playhead, clip: &Playable) {
        let (length, fine) = (head.timeline(clip).length(head.looping), i128::from(FINE));
        let position =
            i128::from(self.pass) * i128::from(self.cycle) * fine + i128::from(self.offset);
        let position =
            rescale(position.clamp(0, i128::from(self.length) * fine), self.length, length);
        head.place(clip, (position / fine) as Flicks, (position % fine) as i32);
        let played = self.played.min(i128::from(self.length) << 56);
        head.played = Distance(rescale(played, self.length, length).min(MOST_PLAYED));
        if self.pending == Pending::Start {
            head.start(clip);
        } else if self.finished && !head.looping {
            head.place(clip, if self.backwards { 0 } else { length }, 0);
            head.finished = true;
        }
    }
}
