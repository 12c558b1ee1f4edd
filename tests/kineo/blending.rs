//! Blends keep their clips in step, fades never pop, and properties go through both.

use kineo::{Name, Value, World, WorldOptions};

use crate::stage::{BASE, Stage, assert_fails, assert_near, controller};

/// A clip whose property `x` goes from `from` to `to`.
fn ramp(name: &str, seconds: f32, [from, to]: [f32; 2], more: &str) -> String {
    let keys = format!("[{{ time = 0, value = {from} }}, {{ fraction = 1, value = {to} }}]");
    format!("[clips.{name}]\nduration = {seconds}\nproperties.x.keys = {keys}\n{more}\n")
}

fn gait(walk: &str, run: &str) -> Stage {
    Stage::started(&format!(
        "parameters.speed = 1.5
        states.move.blend = {{ by = 'speed', points = [
          {{ clip = 'idle', at = 0, sync = false }}, {{ clip = 'walk', at = 1 }}, {{ clip = 'run', at = 2 }}] }}\n{}{}{}",
        ramp("idle", 4.0, [0.0, 4.0], ""),
        ramp("walk", 1.0, [0.0, 1.0], walk),
        ramp("run", 0.5, [0.0, 1.0], run),
    ))
}

#[test]
fn the_cycle_is_the_weighted_mean_and_ends_on_its_tick() {
    let mut stage = gait("", "");
    let loops = (1..=180).filter(|_| stage.step(1.0 / 60.0).contains("loop"));
    assert_eq!(loops.collect::<Vec<_>>(), [45, 90, 135, 180]);
    stage.step(0.375);
    assert_near(stage.number("x"), 0.5);
}

#[test]
fn a_point_out_of_step_keeps_its_own_clock() {
    let mut stage = gait("", "");
    stage.set().set_float("speed", 0.25).unwrap();
    assert_eq!(stage.step(2.5), "");
    assert_eq!(stage.status().clip, Name::new("idle"));
    assert_near(stage.number("x"), 0.75 * 2.5 + 0.25 * 0.5);
}

#[test]
fn markers_align_the_clips() {
    let markers = |left, right| {
        format!(
            "markers = [{{ name = 'l', fraction = {left} }}, {{ name = 'r', fraction = {right} }}]"
        )
    };
    let mut stage = gait(&markers(0.2, 0.6), &markers(0.9, 0.3));
    stage.step(0.2 * 0.75);
    assert_near(stage.number("x"), (0.2 + 0.9) / 2.0);
    stage.step(0.4 * 0.75);
    assert_near(stage.number("x"), (0.6 + 0.3) / 2.0);
}

#[test]
fn a_footstep_fires_once_however_the_lead_changes() {
    let steps = |left, right| {
        format!(
            "events = [{{ name = 'l', fraction = {left} }}, {{ name = 'r', fraction = {right} }}]"
        )
    };
    for period in 1..12 {
        let mut stage = gait(&steps(0.05, 0.5), &steps(0.95, 0.6));
        let mut fired = String::new();
        for tick in 0..1800 {
            stage
                .set()
                .set_float("speed", if tick / period % 2 == 0 { 1.49 } else { 1.51 })
                .unwrap();
            let events = stage.step(1.0 / 60.0);
            fired.extend(events.split(", ").filter(|event| event.len() == 1));
        }
        assert!(!fired.contains("ll") && !fired.contains("rr"), "{period}: {fired}");
        assert!((79..=81).contains(&fired.len()), "{period}: {fired}");
    }
}

fn fading(fade: &str) -> Stage {
    let names = ["a", "b", "c", "d", "e", "f", "g"];
    let each = names.iter().zip(0_u8..).map(|(name, index)| {
        let transition =
            format!("[[transitions]]\nfrom = '*'\nto = '{name}'\nwhen = 'n == {index}'\n");
        ramp(name, 1.0, [f32::from(index) * 10.0; 2], &format!("[states.{name}]\n{transition}"))
    });
    Stage::started(&format!("fade = {fade}\nparameters.n = 0\n{}", each.collect::<String>()))
}

#[test]
fn a_fade_follows_its_ease() {
    for (ease, quarter) in [("linear", 2.5), ("in", 0.625), ("out", 4.375), ("in_out", 1.5625)] {
        let mut stage = fading(&format!("{{ duration = 0.4, ease = '{ease}' }}"));
        stage.set().set_float("n", 1.0).unwrap();
        assert_eq!(stage.step(0.1), "exit a, enter b");
        assert_near(stage.number("x"), quarter);
        stage.step(0.3);
        assert_eq!((stage.number("x"), stage.status().fading), (10.0, false));
    }
}

#[test]
fn an_interrupted_fade_starts_from_what_is_on_show() {
    for fade in ["1.0", "{ duration = 1.0, inertial = true }"] {
        let mut stage = fading(fade);
        for turn in 1..40_u8 {
            let shown = stage.number("x");
            stage.set().set_float("n", f32::from(turn % 7)).unwrap();
            stage.step(0.0);
            assert_near(stage.number("x"), shown);
            stage.step(0.1);
        }
        stage.step(0.9);
        assert_eq!((stage.number("x"), stage.status().fading), (40.0, false));
    }
}

#[test]
fn a_synced_transition_starts_in_step_and_eases_to_the_new_pace() {
    let mut stage = Stage::started(&format!(
        "states = {{ walk = {{}}, run = {{}} }}
        transitions = [{{ from = 'walk', to = 'run', after = 0.4, fade = {{ duration = 0.2, sync = true }} }}]\n{}{}",
        ramp("walk", 1.0, [0.0, 1.0], ""),
        ramp("run", 0.5, [0.0, 1.0], ""),
    ));
    stage.step(0.5);
    assert_near(stage.weight("walk"), 0.5);
    // From one cycle a second to two: 1.25 on average in the fade's first half, and 1.5 in all of it.
    assert_near(stage.number("x"), 0.4 + 0.1 * 1.25);
    stage.step(0.2);
    assert_near(stage.number("x"), 0.4 + 0.2 * 1.5 + 0.1 * 2.0);
}

const LAYERED: &str = "
    states = { on = {}, off = {} }
    layers.top = { weight = 0.5, states.over = {} }
    layers.add = { additive = true, states.swell = {} }
    [properties]
    kept = 7
    turn = { type = 'quat', default = [0, 0, 0, 1] }
    [clips.on]
    duration = 1
    properties.kept.keys = [{ time = 0, value = 1 }]
    properties.free.keys = [{ time = 0, value = [1, 2] }]
    properties.label.keys = [{ time = 0, value = 'a' }, { time = 0.5, value = 'b' }]
    [clips.off]
    duration = 1
    [clips.over]
    duration = 1
    properties.turn.keys = [{ time = 0, value = [0, -1, 0, -1] }]
    [clips.swell]
    duration = 2
    properties.size.keys = [{ time = 0, value = 5 }, { time = 2, value = 9 }]";

#[test]
fn properties_go_through_layers_and_back_to_their_defaults() {
    let mut stage = Stage::started(LAYERED);
    stage.step(0.5);
    assert_eq!(stage.get().property("label").unwrap(), Value::String(Name::new("b")));
    assert_near(
        stage.get().property("turn").unwrap().numbers()[1],
        (std::f32::consts::PI / 8.0).sin(),
    );
    assert_eq!((stage.number("kept"), stage.number("size")), (1.0, 1.0));
    let changed = |stage: &Stage| {
        stage.world.changed_properties().map(|it| it.path.to_string()).collect::<Vec<_>>()
    };
    assert_eq!(changed(&stage), ["label", "size"]);

    stage.set().force_state(BASE, "off", 0.0).unwrap();
    stage.step(0.0);
    assert_eq!((changed(&stage), stage.number("kept")), (vec!["kept".into()], 7.0));
    let reported: Vec<_> = stage.world.properties().map(|it| it.path.to_string()).collect();
    assert_eq!(reported, ["kept", "turn", "size"]);
}

#[test]
fn properties_can_be_read_between_updates() {
    let document = ramp("a", 1.0, [0.0, 10.0], "[states.a]");
    assert_fails(Stage::started(&document).get().properties_between(0.5), "interpolation");
    let mut options = WorldOptions::default();
    options.interpolation = true;
    let mut world = World::with_options(&options);
    let id = world.create_animator(&controller(&document)).unwrap();
    let mut stage = Stage { world, id };
    stage.step(0.2);
    stage.step(0.4);
    for (amount, expected) in [(0.0, 2.0), (0.25, 3.0), (1.0, 6.0)] {
        assert_near(
            stage.get().properties_between(amount).unwrap().next().unwrap().value.numbers()[0],
            expected,
        );
    }
}
