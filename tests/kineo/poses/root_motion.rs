//! Root motion adds up to what was authored, at any step, and feet stay in step through blends.

use kineo::{EventKind, Seek, asset::RootMotion};

use super::*;
use crate::support::shared;

impl Stage {
    fn travel(&mut self, steps: usize, seconds: f64) -> RootMotion {
        (0..steps).fold(RootMotion::IDENTITY, |total, _| {
            total.then(self.step(seconds).get().root_motion())
        })
    }

    fn humanoid(document: &str) -> Option<Self> {
        let files = model_files(&shared("bench/humanoid/humanoid.glb")?);
        Some(Self::new(load(files, "model.glb", document).unwrap()))
    }
}

#[test]
fn ten_loops_of_the_walk_move_the_same_at_any_rate() {
    for axes in ["['x', 'z']", "['x', 'z', 'yaw']"] {
        for steps in [320, 800, 1920, 1] {
            let document =
                format!("root_motion = {{ joint = 'Hips', axes = {axes} }}\nstates.walk = {{}}");
            let Some(mut stage) = Stage::humanoid(&document) else { return };
            let moved = stage.travel(steps, 40.0 / 3.0 / steps as f64).translation;
            assert_near(moved, [0.0, 0.0, 14.253], 1e-3);
        }
    }
}

#[test]
fn the_pose_and_the_root_motion_together_give_the_clip() {
    let document = "states.run.loop = false";
    let Some(mut whole) = Stage::humanoid(document) else { return };
    let taken =
        format!("root_motion = {{ joint = 'Hips', axes = ['x', 'y', 'z', 'yaw'] }}\n{document}");
    let (mut split, mut total) = (Stage::humanoid(&taken).unwrap(), RootMotion::IDENTITY);
    let start = split.place("Hips").to_array();
    for _ in 0..20 {
        total = total.then(split.travel(1, 1.0 / 30.0));
        assert_near(split.place("Hips"), start, 1e-3);
        let foot = total.translation + total.rotation * split.place("LeftFoot");
        assert_near(foot, whole.step(1.0 / 30.0).place("LeftFoot").to_array(), 2e-3);
    }
}

/// `ahead` goes 2 m along z in its second, `aside` 1 m along x, and `curve` 1 m with a quarter turn.
fn mover(document: &str) -> Stage {
    let mut gltf = Gltf::new();
    gltf.clip("ahead").moves(0, &[[0.0; 3], [0.0, 0.5, 0.5], [0.0, 0.0, 2.0]]);
    gltf.clip("aside").moves(0, &[[0.0; 3], [1.0, 0.0, 0.0]]);
    gltf.clip("curve").moves(0, &[[0.0; 3], [0.0, 0.0, 1.0]]).turns(0, &[0.0, 90.0]);
    Stage::built(&gltf, &format!("root_motion.joint = 'hips'\n{document}"))
}

#[test]
fn only_the_chosen_axes_leave_the_pose() {
    let mut stage = mover("states.ahead = {}");
    assert_near(stage.travel(1, 0.5).translation, [0.0, 0.0, 0.5], 1e-5);
    assert_near(stage.place("hips"), [0.0, 0.5, 0.0], 1e-4);
    let mut stage = mover("root_motion.axes = ['y']\nstates.ahead = {}");
    assert_near(stage.travel(1, 0.5).translation, [0.0, 0.5, 0.0], 1e-5);
    assert_near(stage.place("hips"), [0.0, 0.0, 0.5], 1e-4);
}

#[test]
fn turns_compound_across_seams() {
    for steps in [1, 7, 180] {
        let mut stage = mover("states.curve = {}");
        let moved = stage.travel(steps, 3.5 / steps as f64);
        assert_near(moved.translation, [0.5, 0.0, 0.0], 1e-4);
        assert_yaw(moved.rotation, 315.0);
        assert_yaw(stage.local("hips").rotation, 0.0);
    }
}

#[test]
fn reverse_play_and_ping_pong_go_back() {
    for steps in [1, 25] {
        let travel = |document| mover(document).travel(steps, 2.5 / steps as f64).translation;
        assert_near(travel("states.ahead.speed = -1"), [0.0, 0.0, -5.5], 1e-4);
        assert_near(
            travel("clips.ahead.direction = 'reverse'\nstates.ahead = {}"),
            [0., 0., -5.5],
            1e-4,
        );
        assert_near(
            travel("clips.ahead.direction = 'pingpong'\nstates.ahead = {}"),
            [0., 0., 0.5],
            1e-4,
        );
        assert_near(travel("states.ahead.loop = false"), [0.0, 0.0, 2.0], 1e-4);
        assert_near(travel("clips.ahead.repeat = 2\nstates.ahead = {}"), [0.0, 0.0, 4.0], 1e-4);
    }
}

#[test]
fn blends_and_fades_weigh_the_deltas() {
    for steps in [1, 60] {
        let travel = |document| mover(document).travel(steps, 3.0 / steps as f64).translation;
        let blend = "states.mix.blend.points = [{ clip = 'ahead', weight = 1 }, { clip = 'aside', weight = 3 }]";
        assert_near(travel(blend), [2.25, 0.0, 1.5], 1e-4);
        let fade = "states = { aside = {}, still.clip = false }
            transitions = [{ from = 'aside', to = 'still', after = 1, fade = 1 }]";
        assert_near(travel(fade), [1.5, 0.0, 0.0], 1e-4);
    }
}

#[test]
fn a_seek_and_a_step_of_no_time_give_none() {
    let mut stage = mover("states.curve = {}");
    stage.step(0.25);
    assert_eq!(stage.travel(1, 0.0), RootMotion::IDENTITY);
    stage.set().seek(Name::NONE, Seek::Time(0.75)).unwrap();
    assert_eq!(stage.travel(1, 0.0), RootMotion::IDENTITY);
}

#[test]
fn motion_is_in_model_space_under_a_turned_scaled_and_mirrored_parent() {
    let mut gltf = Gltf::new();
    let tilt = Quat::from_axis_angle(Vec3::Z, std::f32::consts::PI).to_array();
    gltf.push("/nodes", json!({"children": [0], "rotation": tilt, "scale": [0.01, 0.01, -0.01]}));
    gltf.clip("curve").moves(0, &[[0.0; 3], [0.0, 0.0, 100.0]]).turns(0, &[0.0, 90.0]);
    let mut stage = Stage::built(&gltf, "root_motion.joint = 'hips'\nstates.curve.loop = false");
    let moved = stage.travel(1, 1.0);
    assert_near(moved.translation, [0.0, 0.0, -1.0], 1e-4);
    assert_yaw(moved.rotation, 90.0);
    assert_yaw(stage.local("hips").rotation, 0.0);
}

#[test]
fn a_range_cut_from_a_long_walk_stays_over_its_root() {
    let mut stage = mover("clips.end = { from = 'ahead', cut = [0.75, 1.0] }\nstates.end = {}");
    assert_near(stage.travel(1, 0.5).translation, [0.0, 0.0, 1.5], 1e-4);
    assert_near(stage.place("hips"), [0.0, 0.25, 0.0], 1e-4);
}

const LOCOMOTION: &str = r#"
    root_motion = { joint = "Hips", axes = ["x", "z"] }
    feet = ["LeftFoot", "RightFoot"]
    parameters.speed = 1.0
    clips.walk.events = [{ name = "step", value = "l", fraction = 0.1 }, { name = "step", value = "r", fraction = 0.6 }]
    clips.jog.events = [{ name = "step", value = "l", fraction = 0.15 }, { name = "step", value = "r", fraction = 0.65 }]
    clips.run.events = [{ name = "step", value = "l", fraction = 0.05 }, { name = "step", value = "r", fraction = 0.55 }]
    [states.move.blend]
    by = "speed"
    match_speed = true
    points = [{ clip = "walk", at = 1.07 }, { clip = "jog", at = 3.1 }, { clip = "run", at = 5.0 }]
"#;

#[test]
fn asking_for_a_speed_moves_at_that_speed() {
    for speed in [0.6, 2.0, 3.0, 6.0] {
        let Some(mut stage) = Stage::humanoid(LOCOMOTION) else { return };
        stage.set().set_float("speed", speed).unwrap();
        let found = stage.travel(1, 60.0).translation.length() / 60.0;
        assert!((found / speed - 1.0).abs() < 0.005, "{found} m/s is not {speed}");
    }
}

#[test]
fn each_footstep_fires_once_while_sweeping_from_walk_to_run() {
    let Some(mut stage) = Stage::humanoid(LOCOMOTION) else { return };
    let (mut steps, mut strides, mut left_ahead) = (Vec::new(), 0_usize, None);
    for frame in 0..900 {
        let sweep = 1.0 - (frame as f32 / 150.0 % 2.0 - 1.0).abs();
        stage.set().set_float("speed", 1.0 + 4.0 * sweep).unwrap();
        let events = stage.step(1.0 / 60.0).world.events().iter();
        steps
            .extend(events.filter(|event| event.kind == EventKind::Event).map(|event| event.value));
        let [left, right] = ["LeftFoot", "RightFoot"].map(|foot| stage.get().socket(foot).unwrap());
        let ahead = left.translation().z > right.translation().z;
        strides += usize::from(left_ahead.replace(ahead) == Some(!ahead));
    }
    assert!(steps.windows(2).all(|pair| pair[0] != pair[1]), "{steps:?}");
    assert!(strides > 20 && steps.len().abs_diff(strides) <= 1, "{} for {strides}", steps.len());
}

/// Two clips in which the foot comes down a quarter and three quarters of the way through.
fn stepper(document: &str) -> Stage {
    let mut gltf = Gltf::new();
    let foot = |heights: [f32; 5]| heights.map(|height| [1.0, height, 0.0]);
    gltf.clip("early").moves(1, &foot([0.5, 0.0, 0.5, 1.0, 0.5]));
    gltf.clip("late").moves(1, &foot([0.5, 1.0, 0.5, 0.0, 0.5]));
    Stage::built(&gltf, document)
}

#[test]
fn markers_keep_feet_in_step_within_a_blend_and_across_a_transition() {
    let given = "clips.early.markers = [{ name = 'down', time = 0.25 }]
        clips.late.markers = [{ name = 'down', time = 0.75 }]";
    let blend =
        "states.mix.blend.points = [{ clip = 'early', weight = 1 }, { clip = 'late', weight = 1 }]";
    let fade = "states = { early = {}, late = {} }
        transitions = [{ from = 'early', to = 'late', after = 0.1, fade = { duration = 2, sync = true } }]";
    for markers in [given, "feet = ['hand']"] {
        for states in [blend, fade] {
            let mut stage = stepper(&format!("{markers}\n{states}"));
            let heights = (0..80).map(|_| stage.step(0.025).place("hand").y).skip(30);
            let (low, high) =
                heights.fold((1.0_f32, 0.0_f32), |(low, high), y| (low.min(y), high.max(y)));
            assert!(low < 0.05 && high > 0.95, "the foot goes from {low} to {high}");
        }
    }
}
