//! On seeded random controllers: one long update equals any split of it, every `begin` has its
//! `end`, and each event fires once per crossing in either direction.

use std::collections::BTreeSet;

use fastrand::Rng;
use kineo::{EventKind, Name, PlayMode, PlayOptions, Seek, Snapshot};

use super::documents::{STATES, random_clip, random_controller};
use crate::stage::{BASE, Stage, controller, describe};

const SEEDS: u64 = 400;
fn layers(stage: &Stage) -> Vec<Name> {
    stage.get().controller().layers().iter().map(|layer| layer.name).collect()
}

/// Does what a host might between two updates.
fn meddle(stage: &mut Stage, random: &mut Rng) {
    let (layer, state) =
        (random.choice(layers(stage)).unwrap(), Name::new(&format!("s{}", random.usize(..STATES))));
    let mut animator = stage.set();
    match random.u8(..15) {
        0..=2 => animator.set_float("x", random.f32() * 2.0).unwrap(),
        3 | 4 => animator.set_bool("on", random.bool()).unwrap(),
        5 | 6 => animator.set_trigger("go").unwrap(),
        7 => animator.force_state(layer, state, 0.1).unwrap(),
        8 => _ = animator.travel(layer, state),
        9 => animator.seek(layer, Seek::NormalizedTime(random.f64() * 1.2)).unwrap(),
        10 => animator.set_time_scale([0.0, 0.7, 1.0, 3.3][random.usize(..4)]).unwrap(),
        11 => animator.set_layer_enabled(layer, random.u8(..4) > 0).unwrap(),
        12 => animator.set_frame_events(random.bool()),
        13 => animator.hit_stop(0.08).unwrap(),
        _ => {}
    }
}

fn events_of(stage: &mut Stage, milliseconds: u32) -> Vec<String> {
    stage.world.update(f64::from(milliseconds) / 1000.0).unwrap();
    stage.world.validate().unwrap();
    let events = stage.world.events().iter();
    events.map(|event| format!("{} {}: {}", event.layer, event.state, describe(event))).collect()
}

fn shown(stage: &Stage) -> String {
    let animator = stage.get();
    let layers = layers(stage)
        .into_iter()
        .map(|it| (animator.status(it), animator.clip_weights(it).unwrap().collect::<Vec<_>>()));
    let (layers, mut sprites) = (Vec::from_iter(layers), Vec::new());
    stage.world.sprites(|_, sprite| sprites.push(*sprite));
    format!(
        "{layers:?} {sprites:?} {:?}",
        animator.properties().map(|it| it.value).collect::<Vec<_>>()
    )
}

#[test]
fn one_long_update_equals_any_split_of_it() {
    for seed in 0..SEEDS {
        let mut random = Rng::with_seed(seed);
        let controller = random_controller(&mut random);
        let (mut whole, mut split) = (Stage::of(&controller), Stage::of(&controller));
        for round in 0..25 {
            let inputs = random.fork();
            meddle(&mut whole, &mut inputs.clone());
            meddle(&mut split, &mut inputs.clone());
            let parts: Vec<u32> = (0..random.u8(1..9))
                .map(|_| [0, 25, 50, random.u32(..120)][random.usize(..4)])
                .collect();
            let in_parts: Vec<_> =
                parts.iter().flat_map(|&part| events_of(&mut split, part)).collect();
            assert_eq!(
                events_of(&mut whole, parts.iter().sum()),
                in_parts,
                "seed {seed}, round {round}"
            );
            assert_eq!(shown(&whole), shown(&split), "seed {seed}, round {round}");
        }
    }
}

/// A quiet sprite is moved by a short cut, which any change from the host switches off.
#[test]
fn an_animator_left_alone_does_as_one_that_is_kept_awake() {
    for seed in 0..SEEDS {
        let mut random = Rng::with_seed(seed);
        let direct = seed % 4 == 0;
        let controller = match direct {
            true => controller(&random_clip(&mut random, 0, false)),
            false => random_controller(&mut random),
        };
        let mut stages = [Stage::of(&controller), Stage::of(&controller)];
        let mut options = PlayOptions::default();
        options.speed = [1.0, 1.37, 0.3][random.usize(..3)];
        options.mode = [PlayMode::Auto, PlayMode::Pingpong, PlayMode::Once][random.usize(..3)];
        for tick in 0..100 {
            let (inputs, dt) = (random.fork(), [1.0 / 60.0, 0.025, 0.3][random.usize(..20) / 9]);
            stages[1].set().set_user_data(0);
            let [alone, awake] = stages.each_mut().map(|stage| {
                match tick % 25 {
                    0 if direct => stage.set().play_with(BASE, "c0", &options).unwrap(),
                    0 => meddle(stage, &mut inputs.clone()),
                    _ => {}
                }
                stage.world.update(dt).unwrap();
                stage.world.validate().unwrap();
                let (world, mut changed, mut own) = (&stage.world, Vec::new(), Vec::new());
                world.changed_sprites(|_, sprite| changed.push(*sprite));
                stage.get().sprites(|sprite| own.push(*sprite));
                assert!(own.is_empty() || changed.is_empty() || changed == own, "seed {seed}");
                let whole = (tick % 10 == 0).then(|| (shown(stage), world.checksum()));
                (world.events().to_vec(), changed, own, whole)
            });
            assert_eq!(alone, awake, "seed {seed}, tick {tick}");
        }
    }
}

#[test]
fn every_begin_has_its_end() {
    let mut begun = 0;
    for seed in 0..SEEDS {
        let mut random = Rng::with_seed(seed);
        let (mut stage, mut open) = (Stage::of(&random_controller(&mut random)), BTreeSet::new());
        let other_clips = random_controller(&mut random);
        for round in 0..=40 {
            match round {
                20 => stage.set().swap_clips(&other_clips, "").unwrap(),
                30 => stage.set().remove_clip("c0").unwrap(),
                40 => stage.world.destroy_animator(stage.id).unwrap(),
                _ => meddle(&mut stage, &mut random),
            }
            stage.world.update(random.f64() * 0.3).unwrap();
            stage.world.validate().unwrap();
            for event in stage.world.events() {
                let is_frame = matches!(event.kind, EventKind::FrameBegin | EventKind::FrameEnd);
                let key = (event.layer, event.name, is_frame.then(|| event.value.to_string()));
                match event.kind {
                    EventKind::Begin | EventKind::FrameBegin => {
                        assert!(open.insert(key), "seed {seed}: {event:?}")
                    }
                    EventKind::End | EventKind::FrameEnd => {
                        assert!(open.remove(&key), "seed {seed}: {event:?}")
                    }
                    _ => continue,
                }
                begun += 1;
            }
        }
        assert_eq!(open, BTreeSet::new(), "seed {seed}");
    }
    assert!(begun > SEEDS * 20);
}

#[test]
fn a_restored_world_repeats_itself() {
    for seed in 0..SEEDS / 4 {
        let mut random = Rng::with_seed(seed);
        let (mut stage, mut snapshot) =
            (Stage::of(&random_controller(&mut random)), Snapshot::new());
        let play = |stage: &mut Stage, mut random: Rng| -> Vec<_> {
            let step = |_| {
                stage.world.update(random.f64() * 0.2).unwrap();
                stage.world.validate().unwrap();
                let seen = (stage.world.events().to_vec(), shown(stage));
                meddle(stage, &mut random);
                seen
            };
            (0..10).map(step).collect()
        };
        play(&mut stage, random.fork());
        stage.world.take_snapshot(&mut snapshot);
        let first = play(&mut stage, random.clone());
        stage.world.restore_snapshot(&snapshot).unwrap();
        assert_eq!(stage.world.events(), []);
        assert_eq!(play(&mut stage, random), first, "seed {seed}");
    }
}

/// The reference walks the clip a millisecond at a time, and knows nothing of timelines.
#[test]
fn each_event_fires_once_per_crossing() {
    for seed in 0..SEEDS {
        let mut random = Rng::with_seed(seed);
        let (frames, frame_length) = (random.i32(1..6), random.i32(2..30));
        let length = frames * frame_length;
        let (time, frame) = (random.i32(1..length), random.i32(0..frames));
        let mut stage = Stage::started(&format!(
            "parameters.speed = 1\nstates.a.speed = 'speed'
            [clips.a]\ngrid = {{ size = [1, 1], count = {frames} }}\nfps = {}
            events = [{{ name = 'time', time = {} }}, {{ name = 'frame', frame = {frame} }}]",
            1000.0 / f64::from(frame_length),
            f64::from(time) / 1000.0,
        ));
        // The millisecond last moved through tells which frame the playhead is in.
        let (mut position, mut in_frame) = (0_i32, 0);
        for round in 0..40 {
            let (speed, milliseconds) = (random.i32(-3..=3), random.i32(1..80));
            let (mut times, mut entries) = (0, 0);
            let mut enter = |next: i32| {
                entries += usize::from(next != in_frame && next.rem_euclid(frames) == frame);
                in_frame = next;
            };
            let ahead = |position: i32| (position - i32::from(speed < 0)).div_euclid(frame_length);
            for _ in 0..speed.abs() * milliseconds {
                enter(ahead(position));
                position += speed.signum();
                enter(ahead(position));
                times += usize::from(position.rem_euclid(length) == time);
            }
            stage.set().set_float("speed", speed as f32).unwrap();
            let fired = stage.step(f64::from(milliseconds) / 1000.0);
            let counts = (fired.matches("time").count(), fired.matches("frame").count());
            assert_eq!(counts, (times, entries), "seed {seed}, round {round}");
            assert_eq!(
                stage.frame() as i32,
                in_frame.rem_euclid(frames),
                "seed {seed}, round {round}"
            );
        }
    }
}
