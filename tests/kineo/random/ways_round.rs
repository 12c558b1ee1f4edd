//! Whatever the host calls, a loaded save, a restored snapshot, an unchanged reload and an animator
//! that never sleeps give the same checksum and outputs as a world that is left to itself.

use fastrand::Rng;
use kineo::{
    AnimatorId, AnimatorMut, Blending, Controller, IkTarget, Name, PlayMode, PlayOptions, Result,
    Seek, Snapshot, Space, Value, World,
    asset::{Clip, Interpolation},
    import::MemoryFiles,
    math::{Mat4, Vec3},
    sprite::Flash,
};

use super::{
    documents::{load, rich_files},
    one_of,
};

const SEEDS: u64 = 80;
const COMBAT_SEEDS: u64 = 40;

#[derive(Clone, Copy, Debug)]
enum Way {
    Straight,
    Saved,
    RolledBack,
    Reloaded,
    Awake,
}

struct Peer {
    way: Way,
    world: World,
    /// The animator's own, and one to borrow from.
    controllers: [Controller; 2],
}

/// Namesakes of each other, and of one of the controller's.
fn made_clips() -> [Clip; 3] {
    [("made", 0.3), ("made", 0.2), ("c1", 0.25)].map(|(name, seconds)| {
        let mut clip = Clip::new(name, seconds).unwrap();
        let keys = [(0.0, Value::Number(1.0)), (seconds, Value::Number(2.0))];
        clip.set_property_track("glow", Interpolation::Linear, &keys).unwrap();
        clip.add_window("u", 0.05, 0.15).unwrap();
        clip
    })
}

/// Many of these calls fail, which must be the same on every peer.
fn call(it: &mut AnimatorMut, random: &mut Rng, controllers: &[Controller; 2]) -> Result<()> {
    let layer = one_of(random, &["base", "base", "top"]);
    let state = one_of(random, &["s0", "s1", "s2", "s3", "s4", "outer"]);
    let clip = one_of(random, &["c0", "c1", "c2", "made"]);
    let (number, on) = ([0.0, 0.3, 1.0, 1.0][random.usize(..4)], random.bool());
    let mode =
        [PlayMode::Auto, PlayMode::Once, PlayMode::Hold, PlayMode::Pingpong][random.usize(..4)];
    let mut options = PlayOptions::default();
    (options.fade, options.mode, options.restart) = (f64::from(number) / 4.0, mode, on);
    options.blending = [Blending::Replace, Blending::Linear, Blending::Additive][random.usize(..3)];
    match random.u8(..34) {
        0..=3 => it.set_float("x", random.f32() * 2.0)?,
        4..=6 => it.set_bool("on", on)?,
        7..=9 => it.set_trigger("go")?,
        10 => it.force_state(layer, state, options.fade)?,
        11 => it.travel(layer, state)?,
        12 => it.seek(one_of(random, &[layer, "free"]), Seek::NormalizedTime(random.f64()))?,
        13 => it.set_time_scale(number * 1.3 + 0.4)?,
        14 => it.set_layer_enabled(layer, number > 0.0)?,
        15 => it.set_layer_weight(one_of(random, &[layer, "free"]), number)?,
        16 => it.set_frame_events(on),
        17 => it.hit_stop(0.07)?,
        18..=20 => it.play_with("free", clip, &options)?,
        21 => it.playback_mut("free", clip)?.set_weight(number, 0.1)?,
        22 => it.playback_mut("free", clip)?.set_mode(mode)?,
        23 => it.playback_mut("free", clip)?.set_speed(number - 0.5)?,
        24 => it.playback_mut("free", clip)?.stop()?,
        25 => it.add_clip(&made_clips()[random.usize(..3)])?,
        26 => it.remove_clip(clip)?,
        27 => it.swap_clips(&controllers[usize::from(on)], "")?,
        28 => {
            it.add_equipment("twin", &controllers[1], "").and_then(|()| it.equip("back", "twin"))?
        }
        29 => it.flash(&Flash::default())?,
        30 => it.set_flips([on, false]),
        31 => it.set_paused(number == 0.0),
        32 => it.set_ik_target("arm", IkTarget::new(Vec3::ONE, number))?,
        _ => it.reset_trigger("go")?,
    }
    Ok(())
}

impl Peer {
    fn new(way: Way, files: &[MemoryFiles; 2]) -> Self {
        let (controllers, mut world) = (files.each_ref().map(load), World::new());
        world.create_animator(&controllers[0]).unwrap();
        Self { way, world, controllers }
    }

    fn id(&self) -> AnimatorId {
        self.world.animators().next().unwrap()
    }

    fn meddle(&mut self, mut random: Rng) -> bool {
        let id = self.id();
        let outcome =
            call(&mut self.world.animator_mut(id).unwrap(), &mut random, &self.controllers);
        self.world.validate().unwrap();
        outcome.is_ok()
    }

    fn go_round(&mut self, random: &mut Rng, files: &[MemoryFiles; 2]) {
        match self.way {
            Way::Straight => {}
            Way::Saved => {
                let save = std::mem::take(&mut self.world).save();
                self.world.load(&save, &self.controllers, &made_clips()).unwrap();
                assert_eq!(self.world.resets(), []);
            }
            Way::RolledBack => {
                let mut snapshot = Snapshot::new();
                self.world.take_snapshot(&mut snapshot);
                self.meddle(random.fork());
                self.world.update(random.f64()).unwrap();
                self.outputs();
                self.world.restore_snapshot(&snapshot).unwrap();
            }
            Way::Reloaded => {
                self.controllers.iter().zip(files).for_each(|(it, files)| it.reload(files).unwrap())
            }
            Way::Awake => self.world.animator_mut(self.id()).unwrap().set_user_data(0),
        }
    }

    fn outputs(&self) -> String {
        let (world, it) = (&self.world, self.world.animator(self.id()).unwrap());
        let (mut sprites, mut boxes) = (Vec::new(), Vec::new());
        world.sprites(|_, it| sprites.push((it.layer, it.source, it.flip_x, it.tint, it.flash)));
        world.hitboxes(|_, hitbox| boxes.push(*hitbox));
        let mut pose = vec![Mat4::IDENTITY; it.pose().count(Space::Model).unwrap_or(0)];
        _ = it.pose().matrices(Space::Model, &mut pose);
        let layers = ["base", "top", "free"].map(|layer| it.status(Name::new(layer)).ok());
        let properties = Vec::from_iter(it.properties().map(|it| (it.path, it.value)));
        let (sum, moved, shake) = (world.checksum(), it.root_motion(), world.shake());
        format!(
            "{sum:x}\n{layers:?}\n{sprites:?}\n{boxes:?}\n{properties:?}\n{moved:?} {shake:?}\n{pose:?}"
        )
    }

    fn update(&mut self, dt: f64) -> String {
        self.world.update(dt).unwrap();
        self.world.validate().unwrap();
        let events = self
            .world
            .events()
            .iter()
            .map(|it| (it.kind, it.layer, it.state, it.name, it.value, it.offset));
        format!("{:?}\n{}", Vec::from_iter(events), self.outputs())
    }
}

#[test]
fn every_way_round_gives_the_same() {
    for seed in 0..SEEDS + COMBAT_SEEDS {
        let mut random = Rng::with_seed(seed);
        let files = [(); 2].map(|()| rich_files(&mut random, true, seed >= SEEDS));
        let ways = [Way::Straight, Way::Saved, Way::RolledBack, Way::Reloaded, Way::Awake];
        let mut peers = ways.map(|way| Peer::new(way, &files));
        for tick in 0..60 {
            let calls = Vec::from_iter((0..[0, 0, 1, 3][random.usize(..4)]).map(|_| random.fork()));
            let (dt, goes_round) =
                ([0.0, 1.0 / 60.0, 1.0 / 60.0, 0.05, 0.21][random.usize(..5)], random.u8(..6) == 0);
            let seen = peers.each_mut().map(|peer| {
                let outcomes = Vec::from_iter(calls.iter().map(|call| peer.meddle(call.clone())));
                if goes_round || matches!(peer.way, Way::Awake) {
                    peer.go_round(&mut random.clone(), &files);
                }
                format!("{outcomes:?}\n{}", peer.update(dt))
            });
            for (way, other) in ways.iter().zip(&seen) {
                let differing =
                    Vec::from_iter(seen[0].lines().zip(other.lines()).filter(|(a, b)| a != b));
                assert!(differing.is_empty(), "seed {seed}, tick {tick}, {way:?}: {differing:#?}");
            }
        }
    }
}
