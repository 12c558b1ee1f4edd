//! Under random calls, one long update equals many short ones, snapshots, saves and a bake keep all, each
//! play ends once, and each window that began ends, on a follower too.

use std::collections::BTreeMap;

use fastrand::Rng;
use kineo::{BakeOptions, Blending, EventKind, PlayMode, Seek, Snapshot, WarpTarget, World};

use super::*;

const CLIPS: [&str; 3] = ["bow", "leap", "walk"];
const SECTIONS: [&str; 3] = ["draw", "hold", "release"];
const DOCUMENT: &str = "
    parameters = { go.trigger = true, x = 0 }
    clips.leap = { from = 'run', windows = [{ name = 'w', fractions = [0.2, 0.9], warp.joint = 'left_hand' }] }
    clips.bow.from = 'wave'
    clips.bow.events = [{ fraction = 0.3, name = 'creak' }]
    clips.bow.properties.glow.keys = [{ time = 0, value = 0 }, { fraction = 1, value = 1 }]
    clips.bow.sections = [
        { name = 'draw', fractions = [0, 0.3] },
        { name = 'hold', fractions = [0.3, 0.4], next = 'hold' },
        { name = 'release', fractions = [0.6, 1] },
    ]
    states.idle = { then = 'idle', pick.points = [{ clip = 'walk', speed = 2 }, { clip = 'leap' }, { clip = 'run' }] }
    states.move.blend = { by = 'x', points = [{ clip = 'walk', at = 0, speed = 1.5 }, { clip = 'leap', at = 1 }] }
    transitions = [
        { from = 'idle', to = 'move', when = \"go || playing('bow')\", start_fraction = 0.3, fade = 0.1 },
        { from = 'move', to = 'idle', when = \"!playing('*')\", after = 0.5, fade = { duration = 0.2, inertial = true } },
    ]";

/// Makes one call, and gives whether it was a play.
fn call(stage: &mut Stage, seed: u64) -> bool {
    let mut dice = Rng::with_seed(seed);
    let (mut animator, clip) = (stage.set(), CLIPS[dice.usize(..3)]);
    let (section, next, seconds) =
        (SECTIONS[dice.usize(..3)], SECTIONS[dice.usize(..3)], f64::from(dice.u8(..5)) / 10.0);
    _ = match dice.u8(..16) {
        0 => animator.set_trigger("go"),
        1 => animator.set_float("x", dice.f32()),
        2 => animator.set_warp_target("w", WarpTarget::at(Vec3::new(dice.f32(), 1.0, dice.f32()))),
        3 => animator.clear_layer(ACTION, seconds),
        4 if dice.u8(..4) == 0 => animator.remove_layer(ACTION),
        4 | 5 => animator.add_layer(ACTION, &LayerOptions::default()),
        6 => animator
            .playback_mut(ACTION, "bow")
            .and_then(|mut it| it.set_next_section(section, next)),
        7 => animator.playback_mut(ACTION, "bow").and_then(|mut it| it.jump_to_section(section)),
        8 => animator
            .playback_mut(ACTION, clip)
            .and_then(|mut it| it.set_speed(dice.f32() * 3.0 - 0.5)),
        9 => animator.playback_mut(ACTION, clip).and_then(|mut it| it.seek(Seek::Time(seconds))),
        10 => animator.playback_mut(ACTION, clip).and_then(|it| it.remove(seconds)),
        _ => {
            let mut options = action(seconds, f64::from(dice.u8(..4)) / 10.0);
            (options.inertial, options.queue, options.restart) =
                (dice.bool(), dice.u8(..3) == 0, true);
            options.mode = [PlayMode::Once, PlayMode::Once, PlayMode::Loop][dice.usize(..3)];
            options.blending =
                [Blending::Replace, Blending::Replace, Blending::Linear, Blending::Additive]
                    [dice.usize(..4)];
            options.alias = if dice.u8(..4) == 0 { Name::new("walk") } else { Name::NONE };
            return animator.play_with(ACTION, clip, &options).is_ok();
        }
    };
    false
}

/// Counts the windows that are open and the plays that have yet to end.
#[derive(Default)]
struct Ledger(BTreeMap<Name, i32>);

impl Ledger {
    fn step(&mut self, stage: &mut Stage, dt: f64) -> String {
        let events = stage.step(dt);
        for event in stage.world.events() {
            let (name, change) = match event.kind {
                EventKind::Begin => (event.name, 1),
                EventKind::End => (event.name, -1),
                EventKind::Finished | EventKind::Interrupted if event.layer == ACTION.into() => {
                    (Name::NONE, -1)
                }
                _ => continue,
            };
            *self.0.entry(name).or_default() += change;
        }
        events
    }
}

#[test]
fn all_of_it_holds_together() {
    for (seed, ticks) in (0..24)
        .zip(["", "tick_rate = 60"].map(|it| mannequin(&format!("{it}{DOCUMENT}"))).iter().cycle())
    {
        let bytes = Controller::bake(std::slice::from_ref(ticks), BakeOptions::default()).unwrap();
        let baked =
            Controller::load_from("a.knb", &MemoryFiles::default().with("a.knb", bytes)).unwrap();
        let [mut long, mut short, mut follower] = [ticks, &baked, ticks].map(Stage::acting);
        let (mut dice, mut ledger, mut followed) =
            (Rng::with_seed(seed), Ledger::default(), Ledger::default());
        let mut snapshot = Snapshot::new();
        for round in 0..80 {
            let (choice, steps) = (dice.u64(..), dice.usize(1..20));
            *ledger.0.entry(Name::NONE).or_default() += i32::from(call(&mut long, choice));
            call(&mut short, choice);
            short.world.take_snapshot(&mut snapshot);
            call(&mut short, !choice);
            short.step(0.3);
            short.world.restore_snapshot(&snapshot).unwrap();

            let mut copy = World::new();
            let id = copy.load(&long.world.save(), std::slice::from_ref(&baked), &[]).unwrap()[0];
            let mut loaded = Stage { world: copy, id };
            let events = ledger.step(&mut long, steps as f64 / 60.0);
            let parts = Vec::from_iter(
                (0..steps).map(|_| short.step(1.0 / 60.0)).filter(|it| !it.is_empty()),
            );
            let place = format!("round {round} of seed {seed}");
            assert_eq!(parts.join(", "), events, "{place}");
            assert!(gap(&long.joints(), &short.joints()) < 1e-4, "{place}");
            assert_eq!(loaded.step(steps as f64 / 60.0), events, "{place}");
            let dumps = [&loaded, &long].map(|stage| stage.world.dump());
            assert_eq!(
                dumps[0].lines().zip(dumps[1].lines()).find(|(a, b)| a != b),
                None,
                "{place}"
            );
            assert_eq!(loaded.joints(), long.joints(), "{place}");

            followed.step(&mut follower, dice.f64() * 0.3);
            follower.set().apply_packet(&long.get().packet(), dice.f64() * 0.2).unwrap();
            let save = follower.world.save();
            World::new().load(&save, std::slice::from_ref(ticks), &[]).unwrap();
        }
        for (stage, ledger) in [(&mut long, &mut ledger), (&mut follower, &mut followed)] {
            stage.world.destroy_animator(stage.id).unwrap();
            ledger.step(stage, 0.0);
        }
        followed.0.remove(&Name::NONE);
        assert!(
            ledger.0.values().chain(followed.0.values()).all(|&open| open == 0),
            "seed {seed}: {:?} {:?}",
            ledger.0,
            followed.0
        );
    }
}
