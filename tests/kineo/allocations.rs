//! A steady frame allocates nothing: setting inputs, updating, pulling and rolling back.

use std::hint::black_box;

use kineo::{AnimatorId, Controller, Snapshot, Space, World, math::Mat4};

use crate::stage::BASE;

/// The inputs repeat after this many frames.
const PERIOD: usize = 240;

struct Game {
    world: World,
    /// A platformer's hero, a top-down character, a mannequin, and a sprite with no document.
    cast: Vec<[AnimatorId; 4]>,
    snapshot: Snapshot,
    matrices: Vec<Mat4>,
}

impl Game {
    fn new() -> Self {
        let assets = concat!(env!("CARGO_MANIFEST_DIR"), "/samples/assets/");
        let files = ["hero.toml", "topdown.toml", "mannequin.toml", "hero.aseprite"];
        let controllers = files.map(|file| Controller::load(format!("{assets}{file}")).unwrap());
        let mut world = World::new();
        let group = |_| controllers.each_ref().map(|it| world.create_animator(it).unwrap());
        let cast: Vec<[AnimatorId; 4]> = (0..4).map(group).collect();
        for &[_, _, mannequin, _] in &cast {
            world
                .animator_mut(mannequin)
                .unwrap()
                .add_layer("action", &Default::default())
                .unwrap();
        }
        Self { world, cast, snapshot: Snapshot::new(), matrices: vec![Mat4::IDENTITY; 256] }
    }

    fn steer(&mut self, frame: usize) -> kineo::Result<()> {
        for (index, &[hero, topdown, mannequin, bare]) in self.cast.iter().enumerate() {
            let beat = (frame + index * 17) % PERIOD;
            let pace = (beat / 30 % 3) as f32 - 1.0;
            self.world.animator_mut(hero)?.set_float("vx", pace)?;
            self.world.animator_mut(hero)?.set_bool("grounded", !(100..130).contains(&beat))?;
            self.world.animator_mut(topdown)?.set_vec2("velocity", [pace, pace * pace])?;
            self.world.animator_mut(topdown)?.set_depth(pace)?;
            self.world.animator_mut(mannequin)?.set_float("velocity_z", pace * 3.0)?;
            self.world.animator_mut(bare)?.play(if pace == 0.0 { "idle" } else { "run" })?;
            if beat.is_multiple_of(80) {
                self.world.animator_mut(hero)?.set_trigger(if beat == 0 {
                    "hurt"
                } else {
                    "attack"
                })?;
                self.world.animator_mut(topdown)?.set_trigger("attack")?;
                self.world.animator_mut(mannequin)?.set_trigger("wave")?;
                self.world.animator_mut(mannequin)?.travel(BASE, "jump")?;
                let mut action = kineo::PlayOptions::default();
                (action.fade, action.fade_out, action.queue) = (0.1, Some(0.2), true);
                self.world.animator_mut(mannequin)?.play_with("action", "run", &action)?;
            }
        }
        Ok(())
    }

    /// Plays one period, and gives the number of events in it.
    fn play(&mut self) -> kineo::Result<usize> {
        let mut events = 0;
        for frame in 0..PERIOD {
            self.world.take_snapshot(&mut self.snapshot);
            self.world.update(1.0 / 60.0)?;
            self.world.restore_snapshot(&self.snapshot)?;
            self.steer(frame)?;
            self.world.update(1.0 / 60.0)?;
            events += self.world.events().len();
            self.world.sprites(|_, sprite| _ = black_box(sprite));
            self.world.changed_sprites(|_, sprite| _ = black_box(sprite));
            self.world.hitboxes(|_, hitbox| _ = black_box(hitbox));
            let mannequin = self.world.animator(self.cast[frame % 4][2])?;
            mannequin.pose().matrices(Space::Model, &mut self.matrices)?;
            black_box((
                mannequin.root_motion(),
                mannequin.status(BASE)?,
                mannequin.socket("head")?,
            ));
        }
        black_box(self.world.checksum());
        Ok(events)
    }
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let mut game = Game::new();
    // Clips do not divide the period, so it takes a few for every buffer to have met its peak.
    (0..4).for_each(|_| _ = game.play().unwrap());
    let mut events = 0;
    let counted = allocation_counter::measure(|| events = game.play().unwrap());
    assert!(events > 100);
    assert_eq!(counted.count_total, 0);
}
