//! One animator in a world of its own, with its events as short text.

use kineo::{
    AnimatorId, AnimatorMut, AnimatorRef, Controller, Event, EventKind, LayerStatus, Name, Value,
    World, import::MemoryFiles,
};

pub const BASE: Name = Name::NONE;

pub fn controller(document: &str) -> Controller {
    let files = MemoryFiles::default().with("test.toml", format!("format = 1\n{document}"));
    Controller::load_from("test.toml", &files).unwrap_or_else(|error| panic!("{error}\n{document}"))
}

/// The table of a grid clip whose frames last 0.1 s.
pub fn strip(name: &str, count: u32, more: &str) -> String {
    format!("[clips.{name}]\ngrid = {{ size = [8, 8], count = {count} }}\nfps = 10\n{more}\n")
}

pub fn describe(event: &Event) -> String {
    let (kind, name) = (format!("{:?}", event.kind).to_lowercase(), event.name);
    match (event.kind, event.value) {
        (EventKind::Event, Value::None) => name.to_string(),
        (_, Value::None) => format!("{kind} {name}"),
        (_, value) => format!("{kind} {name} {value}"),
    }
}

pub struct Stage {
    pub world: World,
    pub id: AnimatorId,
}

impl Stage {
    pub fn new(document: &str) -> Self {
        Self::of(&controller(document))
    }

    pub fn of(controller: &Controller) -> Self {
        let mut world = World::new();
        let id = world.create_animator(controller).unwrap();
        Self { world, id }
    }

    /// As [`Stage::new`], after a first update of no time.
    pub fn started(document: &str) -> Self {
        let mut stage = Self::new(document);
        stage.step(0.0);
        stage
    }

    pub fn get(&self) -> AnimatorRef<'_> {
        self.world.animator(self.id).unwrap()
    }

    pub fn set(&mut self) -> AnimatorMut<'_> {
        self.world.animator_mut(self.id).unwrap()
    }

    pub fn status(&self) -> LayerStatus {
        self.get().status(BASE).unwrap()
    }

    pub fn state(&self) -> String {
        self.status().state.to_string()
    }

    pub fn frame(&self) -> u32 {
        self.status().frame.unwrap()
    }

    /// Updates, and gives the events with commas between them.
    pub fn step(&mut self, dt: f64) -> String {
        self.world.update(dt).unwrap();
        self.world.validate().unwrap();
        self.world.events().iter().map(describe).collect::<Vec<_>>().join(", ")
    }

    /// The frame now and after each of the next steps of 0.1 s, `count` in all.
    pub fn frames(&mut self, count: usize) -> String {
        let shown = |_| {
            let frame = self.frame().to_string();
            self.step(0.1);
            frame
        };
        (0..count).map(shown).collect()
    }

    pub fn number(&self, path: &str) -> f32 {
        self.get().property(path).unwrap().numbers()[0]
    }

    pub fn weight(&self, clip: &str) -> f32 {
        let mut weights = self.get().clip_weights(BASE).unwrap();
        weights.find(|it| it.clip == Name::new(clip)).map_or(0.0, |it| it.weight)
    }
}

#[track_caller]
pub fn assert_near(actual: f32, expected: f32) {
    assert!((actual - expected).abs() < 1e-4, "{actual} is not {expected}");
}

#[track_caller]
pub fn assert_fails<T>(result: kineo::Result<T>, part: &str) {
    let message = result.err().expect("the call should fail").to_string();
    assert!(message.contains(part), "`{message}` does not say `{part}`");
}
