//! A game that has offered itself answers only its user's editor, never waits for it, and plays as it
//! would without it. An offer is the whole process's, so these tests have a program of their own.

use std::{
    fs,
    io::{ErrorKind, Read, Write},
    net::TcpStream,
    path::PathBuf,
    sync::{Mutex, MutexGuard, PoisonError},
};

use kineo::{
    AnimatorId, BakeOptions, Controller, Name, World,
    attach::{
        self,
        internals::{Address, Bytes, FromEditor, line, offer_in},
    },
    import::MemoryFiles,
};
use serde_json::{Value, json};

const DOOR: &str = r#"format = 1
parameters = { force = { default = 0.0, damp = 1 } }
states = { shut = {}, open = {} }
clips.shut.grid = { size = [8, 16], count = 1 }
clips.open.grid = { size = [8, 16], count = 2 }
transitions = [{ from = "shut", to = "open", when = "force > 2" }]
"#;

struct Game {
    folder: PathBuf,
    controller: Controller,
    world: World,
    door: AnimatorId,
    _turn: MutexGuard<'static, ()>,
}

fn files(document: &str) -> MemoryFiles {
    MemoryFiles::default().with("res://doors/door.toml", document)
}

impl Game {
    fn offered(name: &str) -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("games").join(name);
        let controller = Controller::load_from("res://doors/door.toml", &files(DOOR)).unwrap();
        let mut world = World::new();
        let door = world.create_animator(&controller).unwrap();
        offer_in(&folder, name).unwrap();
        Self { folder, controller, world, door, _turn }
    }

    fn address(&self) -> Address {
        Address::all(&self.folder).pop().unwrap()
    }

    fn call(&self, greeting: &[u8]) -> Peer {
        let mut stream = TcpStream::connect(("127.0.0.1", self.address().port)).unwrap();
        stream.write_all(greeting).unwrap();
        stream.set_nonblocking(true).unwrap();
        Peer { stream, heard: Vec::new() }
    }

    /// An editor that has been admitted, and the list that it is given first.
    fn editor(&mut self) -> (Peer, Value) {
        let Address { key, proof, .. } = self.address();
        let mut editor = self.call(key.as_bytes());
        while editor.heard.len() < proof.len() {
            assert!(editor.listen(&mut self.world));
        }
        assert!(editor.heard.drain(..proof.len()).eq(proof.bytes()));
        let list = editor.wait_for("animators", &mut self.world);
        (editor, list)
    }

    fn watcher(&mut self) -> Peer {
        let (mut editor, list) = self.editor();
        let world = list["listed"][0]["world"].as_u64().unwrap();
        editor.say(&FromEditor::Watch { world, animator: self.door.to_bits() });
        editor.wait_for("frame", &mut self.world);
        editor
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        attach::withdraw();
    }
}

struct Peer {
    stream: TcpStream,
    heard: Vec<u8>,
}

impl Peer {
    fn say(&mut self, message: &FromEditor) {
        self.stream.write_all(&line(message)).unwrap();
    }

    /// Updates the world with no time, and reads. Gives whether the game is still on the line.
    fn listen(&mut self, world: &mut World) -> bool {
        world.update(0.0).unwrap();
        std::thread::yield_now();
        self.stream.read_to_end(&mut self.heard).is_err_and(|it| it.kind() == ErrorKind::WouldBlock)
    }

    fn wait_for(&mut self, kind: &str, world: &mut World) -> Value {
        loop {
            while let Some(end) = self.heard.iter().position(|&byte| byte == b'\n') {
                let mut message: Value = serde_json::from_slice(&self.heard[..end]).unwrap();
                self.heard.drain(..=end);
                if let Some(content) = message.get_mut(kind) {
                    return content.take();
                }
            }
            assert!(self.listen(world));
        }
    }
}

fn reload(baked: Vec<u8>) -> FromEditor {
    let (path, name) = ("res://doors/door.toml".into(), "door".into());
    FromEditor::Reload { path, name, baked: Bytes(baked) }
}

/// The door, with another comparison in its condition.
fn baked(comparison: &str) -> Vec<u8> {
    let files = MemoryFiles::default().with("door.toml", DOOR.replace("> 2", comparison));
    let door = Controller::load_from("door.toml", &files).unwrap();
    Controller::bake(&[door], BakeOptions::default()).unwrap()
}

#[test]
fn an_editor_sees_states_parameters_and_reasons() {
    let mut game = Game::offered("sees");
    game.world.animator_mut(game.door).unwrap().set_float("force", 8.0).unwrap();
    let frame = game.watcher().wait_for("frame", &mut game.world);
    let (layer, parameters) = (&frame["report"]["layers"][0], &frame["report"]["parameters"]);
    assert_eq!(layer["state"], "shut");
    let reasons = ["`force > 2` is false (force = 0)"];
    let exit = json!({ "to": "open", "when": "force > 2", "then": false, "reasons": reasons });
    assert_eq!(layer["exits"], json!([exit]));
    assert_eq!(
        parameters[0],
        json!({ "name": "force", "kind": "number", "value": 0.0, "target": 8.0 })
    );
}

#[test]
fn a_crowd_does_not_hide_another_controller() {
    let mut game = Game::offered("crowd");
    (0..300).for_each(|_| _ = game.world.create_animator(&game.controller).unwrap());
    let gate = Controller::load_from("gate.toml", &MemoryFiles::default().with("gate.toml", DOOR));
    game.world.create_animator(&gate.unwrap()).unwrap();
    let (_, list) = game.editor();
    assert_eq!(
        (&list["listed"][100]["controller"], &list["unlisted"]),
        (&json!("gate"), &json!(201))
    );
}

#[test]
fn one_without_the_key_is_told_nothing_and_changes_nothing() {
    let mut game = Game::offered("stranger");
    let hash = game.controller.hash();
    let _silent = Vec::from_iter((0..40).map(|_| game.call(b"")));
    let _editor = game.editor();
    let request = line(&reload(baked("> 3")));
    let mut stranger = game.call(&[&[b'0'; 32][..], &request].concat());
    while stranger.listen(&mut game.world) {}
    assert_eq!((stranger.heard.len(), game.controller.hash()), (0, hash));
}

#[test]
fn an_editor_that_stops_reading_holds_nothing_up_and_changes_nothing() {
    let play = |game: &mut Game| {
        game.world.animator_mut(game.door).unwrap().set_float("force", 8.0).unwrap();
        // Their frames are more than the system and the game together will hold.
        (0..12_000).for_each(|_| game.world.update(0.001).unwrap());
        game.world.checksum()
    };
    let mut game = Game::offered("deaf");
    let editor = game.watcher();
    let watched = play(&mut game);
    drop((editor, game));
    let mut game = Game::offered("deaf");
    attach::withdraw();
    game.world.update(0.0).unwrap();
    assert_eq!(play(&mut game), watched);
}

#[test]
fn a_reload_takes_the_editors_version_and_outlasts_the_games_older_copy() {
    let mut game = Game::offered("reloads");
    let (mut editor, _) = game.editor();
    editor.say(&reload(baked("< 2")[..60].to_vec()));
    let error = editor.wait_for("reloaded", &mut game.world)["error"].take();
    assert!(error.as_str().unwrap().contains("cut off"), "{error}");

    editor.say(&reload(baked("< 2")));
    assert_eq!(editor.wait_for("reloaded", &mut game.world), json!({ "error": null }));
    assert_eq!(game.controller.reload_if_changed(&files(DOOR)), Ok(false));
    game.world.update(0.0).unwrap();
    let status = game.world.animator(game.door).unwrap().status(Name::NONE).unwrap();
    assert_eq!(status.state, Name::new("open"));
    assert_eq!(game.controller.reload_if_changed(&files(&DOOR.replace("> 2", "> 3"))), Ok(true));
}

#[test]
fn an_address_is_private_and_ends_with_its_game() {
    let mut game = Game::offered("ends");
    let (mut editor, _) = game.editor();
    let path = game.folder.join(game.address().id).with_extension("game");
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap()) & 0o077, 0);
    let text = fs::read(&path).unwrap();
    attach::withdraw();
    while editor.listen(&mut game.world) {}
    assert!(!path.exists());

    // As a game leaves it that has crashed.
    fs::write(&path, text).unwrap();
    assert!(Address::all(&game.folder).is_empty() && !path.exists());
}
