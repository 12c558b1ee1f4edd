//! The frame rate changes nothing: which states are reached, which events fire and which boxes hit.

use std::collections::BTreeSet;

use fastrand::Rng;
use kineo::Name;

use super::documents::{load, rich_files};
use crate::stage::Stage;

/// The events of a sixth of a second, and the names of the boxes that are listed in it.
fn sixth(stage: &mut Stage, rate: u32, mut random: Rng) -> (Vec<String>, BTreeSet<Name>) {
    let (mut events, mut boxes) = (Vec::new(), BTreeSet::new());
    // What is active at the very start has been listed already, and may be gone by the first frame.
    stage.step(0.0);
    stage.world.hitboxes(|_, hitbox| _ = boxes.insert(hitbox.name));
    match random.u8(..6) {
        0 => stage.set().set_float("x", random.f32() * 2.0).unwrap(),
        1 => stage.set().set_bool("on", random.bool()).unwrap(),
        2 | 3 => stage.set().set_trigger("go").unwrap(),
        4 => stage.set().hit_stop(0.21).unwrap(),
        _ => {}
    }
    for _ in 0..rate / 6 {
        let fired = stage.step(1.0 / f64::from(rate));
        events.extend(fired.split_terminator(", ").map(str::to_owned));
        stage.world.hitboxes(|_, hitbox| _ = boxes.insert(hitbox.name));
    }
    (events, boxes)
}

#[test]
fn at_30_60_and_144_frames_a_second_the_same_happens() {
    let mut hits = 0;
    for seed in 0..210 {
        let mut random = Rng::with_seed(seed);
        let controller = load(&rich_files(&mut random, false, seed >= 150));
        let mut stages = [30, 60, 144].map(|rate| (rate, Stage::of(&controller)));
        for round in 0..15 {
            let inputs = random.fork();
            let [slow, usual, fast] =
                stages.each_mut().map(|(rate, stage)| sixth(stage, *rate, inputs.clone()));
            assert_eq!((&slow, &usual), (&fast, &fast), "seed {seed}, round {round}");
            hits += fast.1.len();
        }
    }
    assert!(hits > 1_000, "{hits}");
}

#[test]
fn a_damped_parameter_arrives_at_any_frame_rate() {
    for (damp, target) in [(0.2, 5.0), (0.3, 1.0), (0.5, -5.0), (0.2, 0.0), (4.0, 700.0)] {
        let arrivals = [30.0, 144.0, 1000.0].map(|rate| {
            let mut stage =
                Stage::started(&format!("parameters.x = {{ default = 0.5, damp = {damp} }}"));
            stage.set().set_float("x", target).unwrap();
            while stage.get().parameter("x") != Ok(kineo::Value::Number(target)) {
                stage.world.update(1.0 / rate).unwrap();
                assert!(stage.world.time() < 15.0 * damp, "{damp} to {target} at {rate}");
            }
            stage.world.time()
        });
        assert!(arrivals.iter().all(|&time| time > 7.0 * damp), "{arrivals:?}");
    }
}
