//! The root's speed never lurches, and comes from every layer that shows the root.

use kineo::{PlayMode, PlayOptions};

use super::*;

const STEP: f64 = 1.0 / 120.0;

fn walker(document: &str) -> Stage {
    let mut gltf = Gltf::new();
    for (name, metres) in [("run", 4.0), ("walk", 1.0), ("back", -1.4), ("idle", 0.0)] {
        gltf.clip(name).moves(0, &[[0.0; 3], [0.0, 0.0, metres]]);
    }
    gltf.clip("wave").turns(1, &[0.0, 90.0]);
    Stage::built(&gltf, &format!("root_motion.joint = 'hips'\n{document}"))
}

fn speeds(stage: &mut Stage, steps: usize) -> Vec<f32> {
    (0..steps).map(|_| stage.step(STEP).get().root_motion().translation.z / STEP as f32).collect()
}

#[track_caller]
fn assert_eases(speeds: &[f32], from: f32, to: f32) {
    let ends = [speeds[0], speeds[speeds.len() - 1]];
    assert!((ends[0] - from).abs() < 0.2 && (ends[1] - to).abs() < 1e-2, "{speeds:?}");
    assert!(speeds.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.25), "{speeds:?}");
}

#[test]
fn the_speed_eases_through_every_kind_of_fade() {
    for kind in ["", ", inertial = true", ", sync = true", ", inertial = true, sync = true"] {
        let fade = format!("{{ duration = 0.4{kind} }}");
        let clips = "clips.sprint = { from = 'run', cut = [0, 0.5] }";
        let gated = format!(
            "transitions = [{{ from = 'sprint', to = 'walk', after = 0.25, fade = {fade} }}]"
        );
        assert_eases(
            &speeds(
                &mut walker(&format!(
                    "{clips}\nstates = {{ sprint = {{}}, walk = {{}} }}\n{gated}"
                )),
                120,
            ),
            4.0,
            1.0,
        );
        // The old clip has no more to give, as it has just ended.
        let ended =
            format!("states = {{ sprint.then = {{ to = 'walk', fade = {fade} }}, walk = {{}} }}");
        assert_eases(&speeds(&mut walker(&format!("{clips}\n{ended}")), 120), 4.0, 1.0);
    }
}

#[test]
fn a_fade_outlasts_a_short_state_that_another_follows_on_from() {
    for fade in ["0.4", "{ duration = 0.4, inertial = true }"] {
        let mut stage = walker(&format!(
            "clips.start = {{ from = 'walk', cut = [0, 0.1] }}
            states = {{ run = {{}}, start.then = 'walk', walk = {{}} }}
            transitions = [{{ from = 'run', to = 'start', after = 0.25, fade = {fade} }}]"
        ));
        assert_eases(&speeds(&mut stage, 120), 4.0, 1.0);
    }
}

#[test]
fn a_state_that_finished_long_ago_does_not_set_off_again_as_it_fades_out() {
    for fade in ["0.4", "{ duration = 0.4, inertial = true }"] {
        let gated =
            format!("transitions = [{{ from = 'run', to = 'idle', after = 1.5, fade = {fade} }}]");
        let mut stage = walker(&format!("states = {{ run.loop = false, idle = {{}} }}\n{gated}"));
        assert_near(stage.step(3.0).get().root_motion().translation, [0.0, 0.0, 4.0], 1e-4);
    }
}

#[test]
fn a_layer_replaces_the_motion_from_below_as_far_as_it_shows_the_root() {
    for (layer, speed) in [
        ("states.run = {}", 4.0),
        ("states.idle = {}", 0.0),
        ("states.run = {}, weight = 0.5", 2.5),
        ("states.run = {}, mask = { hips = 0.25 }", 1.75),
        ("states.run = {}, mask = 'hand'", 1.0),
        ("states.run = {}, root_motion = false", 1.0),
        ("states.run = {}, additive = true", 1.0),
        ("states.run = {}, enabled = false", 1.0),
        ("states.wave = {}", 1.0),
        ("states.none.clip = false", 1.0),
    ] {
        let found =
            speeds(&mut walker(&format!("states.walk = {{}}\nlayers.top = {{ {layer} }}")), 1)[0];
        assert!((found - speed).abs() < 1e-3, "{layer}: {found}");
    }
}

#[test]
fn a_one_shot_blends_out_as_it_blended_in() {
    let (mut stage, mut options) =
        (walker("states.walk = {}\nlayers.action = {}"), PlayOptions::default());
    (options.mode, options.fade) = (PlayMode::Once, 0.25);
    stage.set().play_with("action", "run", &options).unwrap();
    assert_eases(&speeds(&mut stage, 60), 1.0, 4.0);
    assert_eases(&speeds(&mut stage, 120), 4.0, 1.0);

    stage.set().play_with("action", "wave", &options).unwrap();
    assert_yaw(stage.step(1.0).local("hand").rotation, 90.0);
    assert_yaw(stage.step(0.125).local("hand").rotation, 45.0);
    assert_yaw(stage.step(0.125).local("hand").rotation, 0.0);
}

#[test]
fn matching_a_speed_does_not_race_where_opposed_clips_cancel() {
    let points = "[{ clip = 'back', at = -1 }, { clip = 'walk', at = 1 }]";
    let mut stage = walker(&format!(
        "parameters.v = 0\nstates.move.blend = {{ by = 'v', match_speed = true, points = {points} }}"
    ));
    for hundredths in -50..50 {
        stage.set().set_float("v", hundredths as f32 / 100.0).unwrap();
        let loops = stage
            .step(1.0)
            .world
            .events()
            .iter()
            .filter(|it| it.kind == kineo::EventKind::Loop)
            .count();
        assert!(loops <= 3, "{loops} loops at {hundredths}");
    }
    stage.set().set_float("v", -0.3).unwrap();
    assert_near(stage.step(1.0).get().root_motion().translation, [0.0, 0.0, -0.3], 1e-3);
}
