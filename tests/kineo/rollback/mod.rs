//! Snapshots, saves and reloads keep exactly what docs/rollback.md says, on every platform.

mod format_1;
mod namesakes;
mod reloading;
mod sameness;
mod saves;
mod snapshots;
mod stored;

use kineo::{AnimatorId, Controller, World, import::MemoryFiles};

const DOCUMENT: &str = r#"
format = 1
initial = "idle"
[parameters]
speed = 0.0
armed = false
[clips.idle]
grid = { size = [8, 8], count = 4 }
fps = 10
[clips.swing]
grid = { size = [8, 8], count = 10 }
fps = 10
events = [{ name = "whoosh", frame = 4 }]
windows = [{ name = "hit", frames = [3, 6] }]
[states.idle]
[states.swing]
[layers.top]
weight = 0.5
states.idle = {}
"#;

/// [`DOCUMENT`], as `hero.toml`, with some of its text replaced.
fn edited(edits: &[(&str, &str)]) -> MemoryFiles {
    let edit = |text: String, &(from, to): &(&str, &str)| {
        assert!(text.contains(from), "{from}");
        text.replace(from, to)
    };
    MemoryFiles::default().with("hero.toml", edits.iter().fold(DOCUMENT.to_owned(), edit))
}

fn hero(edits: &[(&str, &str)]) -> Controller {
    Controller::load_from("hero.toml", &edited(edits)).unwrap()
}

/// An animator that is 0.45 s into its swing, with `hit` open and `whoosh` fired.
fn mid_swing(controller: &Controller) -> (World, AnimatorId) {
    let mut world = World::new();
    let id = world.create_animator(controller).unwrap();
    let mut animator = world.animator_mut(id).unwrap();
    animator.set_float("speed", 3.0).unwrap();
    animator.force_state(kineo::Name::NONE, "swing", 0.0).unwrap();
    world.update(0.45).unwrap();
    (world, id)
}

/// The events of one more update.
fn step(world: &mut World, dt: f64) -> String {
    world.update(dt).unwrap();
    let events = world.events().iter().map(|event| format!("{:?} {}", event.kind, event.name));
    Vec::from_iter(events).join(", ")
}

fn resets(world: &World) -> Vec<String> {
    world.resets().iter().map(ToString::to_string).collect()
}
