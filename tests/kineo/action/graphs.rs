//! Start offsets, points' speeds, kept and random picks, footsteps, curves as weights, and snapping.

use kineo::{EventKind, Snapshot, Value, World};

use super::*;
use crate::stage::{BASE, assert_fails, assert_near, controller, strip};

#[test]
fn a_transition_starts_its_state_some_way_in() {
    for start in ["start_time = 0.2", "start_fraction = 0.5"] {
        let marks = "events = [{ frame = 0, name = 'skipped' }, { frame = 2, name = 'there' }]";
        let mut stage = Stage::started(&format!(
            "transitions = [{{ from = 'a', to = 'b', after = 0.1, {start} }}]\nstates = {{ a = {{}}, b = {{}} }}\n{}{}",
            strip("a", 4, ""),
            strip("b", 4, marks)
        ));
        assert_eq!(
            (stage.step(0.1), stage.frames(3)),
            ("exit a, enter b, there".into(), "230".into())
        );
    }
}

#[test]
fn a_point_has_a_speed_of_its_own() {
    let points =
        "by = 'x', points = [{ clip = 'walk', at = 0 }, { clip = 'walk', at = 1, speed = 3 }]";
    for (kind, speeds) in
        [("blend", [1.0, 1.0 / (0.75 + 0.25 / 3.0), 3.0]), ("pick", [1.0, 1.0, 3.0])]
    {
        let Some(controller) =
            humanoid(&format!("parameters.x = 0\nstates.move.{kind} = {{ {points} }}"))
        else {
            return;
        };
        for (x, speed) in [0.0, 0.25, 1.0].into_iter().zip(speeds) {
            let mut stage = Stage::of(&controller);
            stage.set().set_float("x", x).unwrap();
            stage.step(0.2);
            assert_near(stage.status().time as f32, 0.2 * speed);
        }
    }
}

fn picking(pick: &str) -> Stage {
    let clips = ["a", "b", "c"].map(|name| strip(name, 1, "")).concat();
    Stage::new(&format!(
        "parameters.x = 0\nstates.idle = {{ then = 'idle', pick = {pick} }}\n{clips}"
    ))
}

fn next_pick(stage: &mut Stage) -> String {
    stage.step(0.1);
    stage.status().clip.to_string()
}

#[test]
fn a_kept_pick_chooses_on_entry() {
    let mut stage = picking(
        "{ by = 'x', keep = true, points = [{ clip = 'a', at = 0 }, { clip = 'b', at = 1 }] }",
    );
    stage.set().set_float("x", 1.0).unwrap();
    stage.step(0.0);
    stage.set().set_float("x", 0.0).unwrap();
    stage.step(0.05);
    assert_eq!((stage.status().clip.to_string(), next_pick(&mut stage)), ("b".into(), "a".into()));
}

#[test]
fn a_random_pick_goes_by_weight_never_repeats_and_rolls_back() {
    let pick = "{ points = [{ clip = 'a', weight = 6 }, { clip = 'b', weight = 3 }, { clip = 'c', weight = '1 - x' }] }";
    let (mut stage, mut snapshot, mut copy) = (picking(pick), Snapshot::new(), World::new());
    let first = stage.status().clip;
    stage.step(0.0);
    assert_eq!(stage.status().clip, first);
    stage.world.take_snapshot(&mut snapshot);
    let id = copy.load(&stage.world.save(), &[stage.get().controller().clone()], &[]).unwrap()[0];
    let picks: String = (0..2_000).map(|_| next_pick(&mut stage)).collect();
    assert!(picks.as_bytes().windows(2).all(|pair| pair[0] != pair[1]));
    let share = picks.matches("ab").count() as f32 / picks.matches('a').count() as f32;
    assert!((share - 0.75).abs() < 0.05, "{share}");

    stage.world.restore_snapshot(&snapshot).unwrap();
    for mut again in [stage, Stage { world: copy, id }] {
        assert_eq!((0..50).map(|_| next_pick(&mut again)).collect::<String>(), picks[..50]);
        again.set().set_float("x", 1.0).unwrap();
        assert!((0..50).all(|_| next_pick(&mut again) != "c"));
    }
}

#[test]
fn each_of_a_crowd_has_its_own_luck() {
    let mut stage = picking("{ points = [{ clip = 'a' }, { clip = 'b' }, { clip = 'c' }] }");
    let controller = stage.get().controller().clone();
    let ids = Vec::from_iter((0..30).map(|_| stage.world.create_animator(&controller).unwrap()));
    let clips = ids.iter().map(|&id| stage.world.animator(id).unwrap().status(BASE).unwrap().clip);
    assert_eq!(std::collections::BTreeSet::from_iter(clips).len(), 3);
}

#[test]
fn footfalls_fire_footsteps_in_turn_through_a_blend() {
    let Some(controller) = humanoid(
        "feet = ['LeftFoot', 'RightFoot']\nfootsteps = true\nparameters.x = 0
        states.move.blend = { by = 'x', points = [{ clip = 'walk', at = 0 }, { clip = 'run', at = 1 }] }",
    ) else {
        return;
    };
    let (mut stage, mut feet) = (Stage::of(&controller), Vec::new());
    for step in 0..480 {
        stage.set().set_float("x", step as f32 / 480.0).unwrap();
        stage.step(1.0 / 60.0);
        for event in stage.world.events().iter().filter(|it| it.kind == EventKind::Event) {
            let Value::String(foot) = event.value else { panic!("{event:?}") };
            assert!(
                event.name == Name::new("footstep")
                    && stage.get().socket(foot).unwrap().translation().y < 0.25
            );
            feet.push(foot);
        }
    }
    assert!(feet.len() > 12 && feet.windows(2).all(|pair| pair[0] != pair[1]), "{feet:?}");
}

#[test]
fn a_layer_s_weight_follows_a_curve_through_fades_and_direct_playback() {
    let clips = "properties = { aim = 0, x = 0 }
        clips.down = { duration = 1, properties.aim.keys = [{ time = 0, value = 0 }] }
        clips.rise = { duration = 1, properties.aim.keys = [{ time = 0, value = 0 }, { time = 1, value = 1 }] }
        clips.top = { duration = 1, properties.x.keys = [{ time = 0, value = 1 }] }
        layers.upper = { weight = \"property('aim')\", states.top = {} }";
    for base in ["states = { rise = {}, down.host_only = true }", "layers.base = {}"] {
        let mut stage = Stage::of(&controller(&format!("{base}\n{clips}")));
        let is_direct = stage.set().play("rise").is_ok();
        stage.step(0.5);
        assert_near(stage.number("x"), 0.5);
        match is_direct {
            true => stage.set().crossfade("down", 0.5).unwrap(),
            false => stage.set().force_state(BASE, "down", 0.5).unwrap(),
        }
        stage.step(0.25);
        assert_near(stage.number("x"), 0.375);
    }
}

#[test]
fn a_damped_parameter_can_be_set_at_once() {
    let mut stage = Stage::started(&format!(
        "parameters = {{ a = {{ default = 0, damp = 1 }}, b = {{ default = [0, 0], damp = 1 }} }}\n{}",
        strip("x", 1, "")
    ));
    stage.set().set_float("a", 2.0).unwrap();
    stage.set().set_vec2("b", [1.0, 3.0]).unwrap();
    stage.set().snap_parameter("a").unwrap();
    let values = |stage: &Stage| ["a", "b"].map(|name| stage.get().parameter(name).unwrap());
    assert_eq!(values(&stage), [Value::Number(2.0), Value::Vec2([0.0; 2])]);
    stage.set().snap_parameter(Name::NONE).unwrap();
    assert_eq!(values(&stage)[1], Value::Vec2([1.0, 3.0]));
    assert_fails(stage.set().snap_parameter("c"), "unknown parameter");
}
