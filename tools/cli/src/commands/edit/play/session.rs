//! One tab's preview, or its view of a game: what it can ask, and what it is told.

use kineo::{
    Controller,
    attach::internals::{self, Address, Report},
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    art::Revisions,
    game::Game,
    history::View,
    picture::{Audition, Picture},
    run::{Run, TICK},
    tape::Line,
};

#[derive(Deserialize)]
pub struct Request {
    commands: Vec<Command>,
    audition: Option<Audition>,
    /// The revision of the cast that the page has.
    cast: Option<u64>,
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
enum Command {
    Input { input: Line },
    Advance { seconds: f64, dt: f64 },
    Step,
    Back,
    Seek { time: f64 },
    Restart,
    Save,
    Attach { game: String },
    Watch { animator: String },
    Hold,
    Follow,
    Detach,
}

#[derive(Default, Serialize)]
pub struct Reply {
    #[serde(skip_serializing_if = "Option::is_none")]
    cast: Option<Value>,
    report: Option<Report>,
    picture: Option<Picture>,
    history: Option<View>,
    attachment: Option<Value>,
    /// Why there is no picture.
    blank: Option<String>,
    refusal: Option<String>,
    /// The script that has just been written.
    saved: Option<String>,
}

impl Reply {
    pub fn refusing(cause: impl ToString) -> Self {
        Self { refusal: Some(cause.to_string()), ..Self::default() }
    }
}

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// Writes a script to a new file, and gives its path.
pub type SaveScript<'a> = &'a dyn Fn(&str) -> Result<String, String>;

#[derive(Default)]
pub struct Session {
    controller: Option<Controller>,
    revisions: Revisions,
    run: Option<Run>,
    game: Option<Game>,
}

impl Session {
    /// Takes up a version of the document that has compiled.
    pub fn adopt(&mut self, controller: Controller) {
        let again = self.run.take().and_then(|run| run.again(&controller).ok());
        self.run = again.or_else(|| Run::new(&controller).ok());
        self.revisions.note(&controller);
        self.controller = Some(controller);
    }

    /// Passes a save on to the game, if there is one.
    pub fn saved(&self, load: impl FnOnce() -> kineo::Result<Controller>) {
        if let Some(game) = &self.game {
            game.reload(load());
        }
    }

    pub fn answer(&mut self, request: Request, save: SaveScript) -> Reply {
        let mut reply = Reply::default();
        for command in request.commands {
            if let Err(refusal) = self.obey(command, save, &mut reply) {
                reply.refusal = Some(refusal.to_string());
            }
        }
        if let Err(error) = self.show(request.audition.as_ref(), &mut reply) {
            reply.blank = Some(error.to_string());
        }
        let stale =
            self.controller.iter().find(|_| request.cast != Some(self.revisions.controller));
        reply.cast = stale.map(|controller| self.revisions.cast(controller));
        reply
    }

    fn obey(&mut self, command: Command, save: SaveScript, reply: &mut Reply) -> Outcome {
        match (command, &self.game) {
            (Command::Attach { game }, _) => {
                let address = games().into_iter().find(|address| address.id == game);
                self.game = Some(Game::attach(address.ok_or("That game has ended.")?)?);
            }
            (Command::Detach, _) => self.game = None,
            (command, Some(game)) => steer_game(game, command)?,
            (command, None) => {
                let run = self.run.as_mut().ok_or("The document has yet to compile.")?;
                match command {
                    Command::Input { input } => run.give(input),
                    Command::Advance { seconds, dt } => run.advance(seconds, dt)?,
                    Command::Step => run.step(TICK)?,
                    Command::Back => run.seek(run.cursor.saturating_sub(1))?,
                    Command::Seek { time } => run.seek(run.history.find(time))?,
                    Command::Restart => *run = Run::new(run.animator()?.controller())?,
                    Command::Save => {
                        run.settle()?;
                        reply.saved = Some(save(&run.script())?);
                    }
                    _ => return Err("No game is attached.".into()),
                }
            }
        }
        Ok(())
    }

    fn show(&mut self, audition: Option<&Audition>, reply: &mut Reply) -> Outcome {
        let (document, mut picture) = (self.controller.as_ref(), None);
        if let Some(game) = &self.game {
            document.iter().for_each(|document| game.watch_by_default(document));
            reply.attachment = Some(game.describe(document));
            if let Some((report, history, drawn)) = game.moment(document) {
                (reply.report, reply.history, picture) = (Some(report), Some(history), drawn);
            }
        } else if let Some(run) = &mut self.run {
            run.settle()?;
            reply.refusal = reply.refusal.take().or(run.refusal.take());
            (reply.report, reply.history) =
                (Some(run.report()?), Some(run.history.view(run.cursor)));
            picture = audition.is_none().then(|| picture_of(run));
        }
        let auditioned = audition.zip(document).map(|(clip, document)| clip.picture(document));
        reply.picture = auditioned.or(picture).transpose()?;
        Ok(())
    }
}

fn steer_game(game: &Game, command: Command) -> Outcome {
    match command {
        Command::Watch { animator } => game.watch(&animator),
        Command::Hold => game.hold(|_, now| now),
        Command::Step => game.hold(|_, now| now + 1),
        Command::Back => game.hold(|_, now| now.saturating_sub(1)),
        Command::Seek { time } => game.hold(|history, _| history.find(time)),
        Command::Follow => game.follow(),
        Command::Advance { .. } => {}
        _ => return Err("The game steers its own animators. Detach to use the preview.".into()),
    }
    Ok(())
}

fn picture_of(run: &Run) -> kineo::Result<Picture> {
    let mut picture = Picture::of(&run.animator()?, &run.history.path(run.cursor))?;
    if let Some(pose) = &mut picture.pose {
        let settings = run.settings().into_values().filter_map(|input| input.setting());
        let targets = settings.filter(|(key, _, target)| *key == "ik" && target["weight"] != 0);
        pose.targets = targets.map(|(_, name, it)| (name.into(), it["position"].clone())).collect();
    }
    Ok(picture)
}

/// This user's games that have offered themselves.
pub fn games() -> Vec<Address> {
    internals::folder().map(|folder| Address::all(&folder)).unwrap_or_default()
}
