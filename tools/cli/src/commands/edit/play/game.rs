//! A game that the editor is attached to: its animators, and the last seconds of the one on show.

use std::{collections::VecDeque, io, sync::Arc};

use kineo::{
    BakeOptions, Controller, World,
    attach::internals::{Address, Bytes, Frame, FromEditor, FromGame, Listed, Report},
    import::{FileKind, Format},
    internals::error,
};
use parking_lot::Mutex;
use serde_json::{Value, json};

use super::{
    connection::Connection,
    history::{self, History, Moment, View, WINDOW},
    picture::Picture,
};

/// The frames that are kept, however little time they take.
const MOST_FRAMES: usize = 10_000;

pub struct Game {
    address: Address,
    connection: Connection,
    heard: Arc<Mutex<Heard>>,
}

/// What the game has said.
#[derive(Default)]
struct Heard {
    has_gone: bool,
    listed: Vec<Listed>,
    unlisted: usize,
    watched: Option<Listed>,
    /// One for each moment of the history.
    frames: VecDeque<Frame>,
    history: History,
    /// The moment that is being looked at. The history stands still meanwhile.
    held: Option<usize>,
    reloads: u32,
    reload_error: Option<String>,
}

fn id_of(listed: &Listed) -> String {
    format!("{}:{}", listed.world, listed.animator)
}

impl Heard {
    fn hear(&mut self, message: Option<FromGame>) {
        match message {
            None => self.has_gone = true,
            Some(FromGame::Animators { listed, unlisted }) => {
                (self.listed, self.unlisted) = (listed, unlisted);
            }
            Some(FromGame::Frame(frame)) => self.keep(*frame),
            Some(FromGame::Reloaded { error }) => self.reloaded(error),
        }
    }

    fn reloaded(&mut self, error: Option<String>) {
        (self.reloads, self.reload_error) = (self.reloads + 1, error);
    }

    fn keep(&mut self, frame: Frame) {
        let is_its = |it: &Listed| (it.world, it.animator) == (frame.world, frame.animator);
        if self.held.is_some() || !self.watched.as_ref().is_some_and(is_its) {
            return;
        }
        // A rollback takes frames back, and a paused game repeats its last.
        let gives_way = |last: &Frame| {
            let is_repeated = last.time == frame.time
                && last.report.events.is_empty()
                && last.translation == [0.0; 3];
            last.tick >= frame.tick || last.time > frame.time || is_repeated
        };
        while self.frames.back().is_some_and(gives_way) {
            self.frames.pop_back();
        }
        self.history.moments.truncate(self.frames.len());
        let (translation, rotation) = (frame.translation.into(), frame.rotation.into());
        self.history.moments.push_back(Moment {
            time: frame.time,
            playing: history::playing(&frame.report),
            events: frame.report.events.clone(),
            place: self.history.last_place().moved(translation, rotation),
        });
        let earliest = frame.time - WINDOW;
        self.frames.push_back(frame);
        while self.frames[0].time < earliest || self.frames.len() > MOST_FRAMES {
            self.frames.pop_front();
            self.history.moments.pop_front();
        }
    }

    fn cursor(&self) -> Option<usize> {
        self.held.or(self.frames.len().checked_sub(1))
    }

    /// Of the animators whose controller has the document's name, one whose path is most like its.
    fn likeliest(&self, document: &Controller) -> Option<&Listed> {
        let likeness = |it: &&Listed| {
            let parts = it.path.rsplit(['/', '\\']).zip(document.path().rsplit(['/', '\\']));
            parts.take_while(|(theirs, ours)| theirs == ours).count()
        };
        self.listed.iter().rev().filter(|it| plays(it, document)).max_by_key(likeness)
    }
}

/// Art that is loaded alone has the name that its document would have too.
fn plays(listed: &Listed, document: &Controller) -> bool {
    let kind = Format::detect(&listed.path, &[]).map(Format::kind);
    let is_art = matches!(kind, Some(FileKind::Sprites | FileKind::Model));
    !is_art && listed.controller == document.name().to_string()
}

impl Game {
    pub fn attach(address: Address) -> io::Result<Self> {
        let heard = Arc::<Mutex<Heard>>::default();
        let shared = heard.clone();
        let connection = Connection::open(&address, move |message| shared.lock().hear(message))?;
        Ok(Self { address, connection, heard })
    }

    pub fn watch(&self, id: &str) {
        let mut heard = self.heard.lock();
        let Some(listed) = heard.listed.iter().find(|it| id_of(it) == id).cloned() else { return };
        self.connection.send(FromEditor::Watch { world: listed.world, animator: listed.animator });
        (heard.frames, heard.history, heard.held) = Default::default();
        heard.watched = Some(listed);
    }

    /// Watches an animator that plays the document, unless one is being watched.
    pub fn watch_by_default(&self, document: &Controller) {
        let heard = self.heard.lock();
        let id = heard.likeliest(document).filter(|_| heard.watched.is_none()).map(id_of);
        drop(heard);
        id.iter().for_each(|id| self.watch(id));
    }

    /// Holds the history, at the moment that `choose` gives for the one on show.
    pub fn hold(&self, choose: impl FnOnce(&History, usize) -> usize) {
        let mut heard = self.heard.lock();
        let chosen = heard.cursor().map(|cursor| choose(&heard.history, cursor));
        heard.held = chosen.map(|index| index.min(heard.frames.len() - 1));
    }

    pub fn follow(&self) {
        self.heard.lock().held = None;
    }

    /// Has the game take up the document as it has been saved.
    pub fn reload(&self, saved: kineo::Result<Controller>) {
        match saved.and_then(|saved| self.reloading(&saved)) {
            Ok(message) => self.connection.send(message),
            Err(error) => self.heard.lock().reloaded(Some(error.to_string())),
        }
    }

    fn reloading(&self, saved: &Controller) -> kineo::Result<FromEditor> {
        let baked = Bytes(Controller::bake(std::slice::from_ref(saved), BakeOptions::default())?);
        let (heard, name) = (self.heard.lock(), saved.name().to_string());
        let watched = heard.watched.as_ref().filter(|it| plays(it, saved));
        let missing = || error!(NotFound, "none of its animators plays `{name}`");
        let path = watched.or_else(|| heard.likeliest(saved)).ok_or_else(missing)?.path.clone();
        Ok(FromEditor::Reload { path, name, baked })
    }

    /// The moment on show. It has a picture if the document is what the animator plays.
    pub fn moment(
        &self,
        document: Option<&Controller>,
    ) -> Option<(Report, View, Option<kineo::Result<Picture>>)> {
        let mut heard = self.heard.lock();
        let (cursor, watched) = (heard.cursor()?, heard.watched.as_ref()?);
        let (frame, path) = (&heard.frames[cursor], heard.history.path(cursor));
        let picture = document.filter(|it| plays(watched, it)).map(|document| {
            let mut world = World::new();
            let ids = world.load(&frame.save.0, std::slice::from_ref(document), &[])?;
            Picture::of(&world.animator(ids.first().copied().unwrap_or_default())?, &path)
        });
        Some((frame.report.clone(), heard.history.view(cursor), picture))
    }

    pub fn describe(&self, document: Option<&Controller>) -> Value {
        let heard = self.heard.lock();
        let describe = |it @ Listed { world, controller, path, label, state, .. }: &Listed| {
            json!({
                "id": id_of(it), "world": world, "controller": controller, "path": path,
                "label": label, "state": state,
            })
        };
        let reload = json!({ "count": heard.reloads, "error": heard.reload_error });
        json!({
            "game": { "id": self.address.id, "name": self.address.name },
            "connected": !heard.has_gone,
            "animators": Vec::from_iter(heard.listed.iter().map(describe)),
            "unlisted": heard.unlisted,
            "watched": heard.watched.as_ref().map(id_of),
            "matches": heard.watched.as_ref().zip(document).is_some_and(|(a, b)| plays(a, b)),
            "held": heard.held.is_some(),
            "reload": (heard.reloads > 0).then_some(reload),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ticks that are kept of frames with these ticks and times.
    fn kept(frames: &[(u64, f64)]) -> Vec<u64> {
        let (controller, path, label, state) = Default::default();
        let watched = Some(Listed { world: 1, animator: 1, controller, path, label, state });
        let mut heard = Heard { watched, ..Heard::default() };
        for &(tick, time) in frames {
            let (report, translation, rotation) =
                (Report::default(), [0.0; 3], [0.0, 0.0, 0.0, 1.0]);
            let save = Bytes(Vec::new());
            heard.keep(Frame {
                world: 1,
                animator: 1,
                tick,
                time,
                report,
                translation,
                rotation,
                save,
            });
        }
        assert_eq!(heard.history.moments.len(), heard.frames.len());
        heard.frames.iter().map(|frame| frame.tick).collect()
    }

    #[test]
    fn a_rollback_takes_frames_back() {
        assert_eq!(kept(&[(1, 0.1), (2, 0.2), (3, 0.3), (4, 0.4), (2, 0.2), (3, 0.3)]), [1, 2, 3]);
    }

    #[test]
    fn a_pause_pushes_nothing_out_and_time_does() {
        assert_eq!(kept(&[(1, 1.0), (2, 2.0), (3, 2.0), (4, 2.0)]), [1, 4]);
        assert_eq!(kept(&[(1, 1.0), (2, 2.0), (3, 11.5)]), [2, 3]);
    }
}
