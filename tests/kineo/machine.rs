//! Transitions are chosen by priority, lock and gate; machines nest, and layers run side by side.

use kineo::{Name, Value};

use crate::stage::{BASE, Stage, assert_fails, assert_near, controller, strip};

/// A document in which `a` to `d` are clips of three frames.
fn document(parameters: &str, rest: &str) -> String {
    let window = "windows = [{ name = 'late', frames = [2, 2] }]";
    let clips =
        ["a", "b", "c", "d"].map(|name| strip(name, 3, if name == "d" { window } else { "" }));
    format!("{rest}\n[parameters]\n{parameters}\n{}", clips.concat())
}

fn stage(parameters: &str, rest: &str) -> Stage {
    Stage::started(&document(parameters, rest))
}

#[test]
fn a_trigger_is_live_to_the_very_end_of_its_buffer() {
    for (gate, state) in [("0.1", "b"), ("0.100001", "a")] {
        let mut stage = stage(
            "go = { trigger = true, buffer = 0.1 }",
            &format!(
                "states = {{ a = {{}}, b = {{}} }}
            transitions = [{{ from = 'a', to = 'b', when = 'go', after = {gate} }}]"
            ),
        );
        stage.set().set_trigger("go").unwrap();
        stage.step(0.2);
        assert_eq!(stage.state(), state);
    }
}

#[test]
fn each_layer_consumes_a_trigger_for_itself() {
    let mut stage = stage(
        "go = { trigger = true, buffer = 1 }",
        "states = { a = {}, b = {} }
        transitions = [{ from = 'a', to = 'b', when = 'go' }, { from = 'b', to = 'a', when = 'go' }]
        layers.top.states = { c = {}, d = {} }
        layers.top.transitions = [{ from = 'c', to = 'd', when = 'go', after = 0.1 }]",
    );
    stage.set().set_trigger("go").unwrap();
    assert_eq!(stage.step(0.15), "exit a, enter b, exit c, enter d");
    assert_eq!(stage.get().parameter("go").unwrap(), Value::Bool(false));
    stage.set().set_trigger("go").unwrap();
    stage.set().reset_trigger("go").unwrap();
    assert_eq!(stage.step(0.0), "");
}

#[test]
fn a_layer_that_is_off_stays_in_step_and_fires_nothing() {
    let mut stage = stage("", "states.a = { speed = 0 }\nlayers.top.states.d = {}");
    assert_eq!(stage.step(0.2), "begin late");
    stage.set().set_layer_enabled("top", false).unwrap();
    assert_eq!(stage.step(0.3), "end late");
    stage.set().set_layer_enabled("top", true).unwrap();
    assert_eq!(stage.step(0.0), "begin late");
}

#[test]
fn settling_stops_before_it_enters_a_state_again() {
    let ring = "transitions = [{ from = 'a', to = 'b' }, { from = 'b', to = 'a' }]";
    let mut stage =
        Stage::new(&document("", &format!("states = {{ a = {{}}, b = {{}} }}\n{ring}")));
    assert_eq!(stage.step(0.0), "enter a, exit a, enter b, exit b, enter a");
    assert_eq!(stage.step(0.05), "");
}

#[test]
fn a_ring_of_empty_states_stops() {
    let mut stage = Stage::new(
        "states.a = { clip = false, then = 'b' }\nstates.b = { clip = false, then = 'a' }",
    );
    assert_eq!(stage.step(1.0).matches("enter").count(), 3);
}

#[test]
fn after_plays_follows_the_speed_and_counts_past_the_end() {
    let mut stage = stage(
        "",
        "states = { a = { speed = -2, loop = false }, b = {} }
        transitions = [{ from = 'a', to = 'b', after_plays = 1.5 }]",
    );
    assert_eq!(stage.step(0.224), "finished a");
    assert_eq!(stage.step(0.001), "exit a, enter b");
}

#[test]
fn damping_does_not_depend_on_the_frame_rate() {
    for steps in [1, 30, 144] {
        let mut stage =
            stage("v = { default = [0, 0], damp = 0.5 }", "states.a = { speed = 'v.x' }");
        stage.set().set_vec2("v", [1.0, -2.0]).unwrap();
        (0..steps).for_each(|_| _ = stage.step(0.5 / f64::from(steps)));
        let [x, y, ..] = stage.get().parameter("v").unwrap().numbers();
        assert_near(x, 0.632_12);
        assert_near(y, -1.264_24);
    }
}

#[test]
fn a_wrong_name_or_type_is_an_error() {
    let mut stage = stage("speed = 0\ngo = { trigger = true }", "states.a = {}");
    assert_fails(stage.set().set_float("sped", 1.0), "`sped`; did you mean `speed`");
    assert_fails(stage.set().set_float(Name(1), 1.0), "there are `speed`, `go`");
    assert_fails(stage.set().set_bool("speed", true), "is a number, not a bool");
    assert_fails(stage.set().set_bool("go", true), "is a trigger");
    assert_fails(stage.set().set_trigger("speed"), "not a trigger");
    assert_fails(stage.set().set_float("speed", f32::NAN), "finite");
    assert_fails(stage.set().force_state(BASE, "z", 0.0), "unknown state");
    assert_fails(stage.set().set_layer_weight("z", 0.0), "unknown layer");
    assert_fails(stage.set().play("a"), "state machine");
}

const NESTED: &str = "
    transitions = [{ from = 'a', to = 'fight', when = 'angry' }, { from = 'fight', to = 'a', when = 'calm' }]
    [states.a]
    [states.fight]
    then = 'd'
    entry = [{ to = 'c', when = 'far' }]
    states = { b = { then = 'c' }, c = { then = 'exit' } }
    [states.d]";

#[test]
fn a_machine_is_entered_and_left_round_its_states() {
    let mut stage = stage("angry = { trigger = true }\ncalm = false\nfar = false", NESTED);
    stage.set().set_trigger("angry").unwrap();
    assert_eq!(stage.step(0.0), "exit a, enter fight, enter b");
    assert!(stage.get().is_in_state(BASE, "fight").unwrap());
    assert_eq!(
        stage.step(0.6),
        "finished b, exit b, enter c, finished c, exit c, exit fight, enter d"
    );
    assert_eq!(stage.status().previous_state, Name::new("c"));

    stage.set().set_bool("far", true).unwrap();
    stage.set().force_state(BASE, "fight", 0.0).unwrap();
    assert_eq!(stage.state(), "c");
    stage.set().set_bool("calm", true).unwrap();
    assert_eq!(stage.step(0.0), "exit d, enter fight, enter c, exit c, exit fight, enter a");
}

#[test]
fn travel_enters_a_machine_by_its_conditions_unless_it_is_bound_for_another_entry() {
    for (far, destination, entered) in
        [(false, "fight", "b"), (true, "fight", "c"), (false, "c", "c")]
    {
        let mut stage = stage(&format!("angry = false\ncalm = false\nfar = {far}"), NESTED);
        stage.set().travel(BASE, destination).unwrap();
        assert_eq!(stage.step(0.0), format!("exit a, enter fight, enter {entered}"));
    }
}

#[test]
fn a_state_forced_before_the_first_update_is_the_first() {
    let mut stage = Stage::new(&document("", "states = { a = {}, b = {} }"));
    stage.set().force_state(BASE, "b", 0.5).unwrap();
    assert_eq!(stage.step(0.0), "enter b");
}

const ROADS: &str = "
    states = { a = {}, b = { lock = true }, c = {}, d = {}, hurt = { clip = 'a', priority = 9 }, island.clip = 'a' }
    transitions = [
      { from = '*', to = 'hurt', when = 'hit' },
      { from = 'a', to = 'b', when = 'never' }, { from = 'b', to = 'c', when = 'never' },
      { from = 'c', to = 'd', when = 'never', after = 0.1 }, { from = 'c', to = 'a' },
    ]";

#[test]
fn travel_takes_the_shortest_path_and_waits_for_locks_and_gates() {
    let mut stage = stage("never = false\nhit = false", ROADS);
    assert_fails(stage.set().travel(BASE, "island"), "no path");
    stage.set().travel(BASE, "d").unwrap();
    assert_eq!(stage.step(0.29), "exit a, enter b");
    assert!(stage.status().locked);
    assert_eq!(stage.step(0.1), "finished b, exit b, enter c");
    assert_eq!(stage.step(0.01), "exit c, enter d");
    assert!(stage.status().destination.is_none());
}

#[test]
fn a_transition_from_any_state_ends_a_journey() {
    let mut stage = stage("never = false\nhit = false", ROADS);
    stage.set().travel(BASE, "d").unwrap();
    stage.step(0.1);
    stage.set().set_bool("hit", true).unwrap();
    stage.step(0.0);
    assert_eq!((stage.state().as_str(), stage.status().destination), ("hurt", Name::NONE));
}

#[test]
fn a_pick_keeps_the_fraction_and_the_windows_in_common() {
    let short = "events = [{ frame = 1, name = 'x' }]
        windows = [{ name = 'both', frames = [1, 1] }, { name = 'old', frames = [1, 1] }]";
    let long = "events = [{ frame = 2, name = 'x' }]
        windows = [{ name = 'new', frames = [2, 3] }, { name = 'both', frames = [2, 3] }]";
    let mut stage = Stage::started(&format!(
        "parameters.n = 0
        states.s.pick = {{ by = 'n', points = [{{ clip = 'short', at = 0 }}, {{ clip = 'long', at = 1 }}] }}\n{}{}",
        strip("short", 2, short),
        strip("long", 4, long)
    ));
    assert_eq!(stage.step(0.1), "begin both, begin old, x");
    stage.set().set_float("n", 0.5).unwrap();
    assert_eq!(stage.step(0.0), "");
    stage.set().set_float("n", 0.6).unwrap();
    assert_eq!(stage.step(0.0), "end old, begin new");
    assert_eq!((stage.frame(), stage.status().normalized_time), (2, 0.5));
}

#[test]
fn swapped_clips_keep_the_state_and_the_fraction() {
    let mut stage = stage("", "states.a = {}");
    let spear = controller(&strip("spear_a", 6, ""));
    stage.step(0.15);
    assert_fails(stage.set().swap_clips(&spear, "axe_"), "no clip");
    stage.set().swap_clips(&spear, "spear_").unwrap();
    assert_eq!((stage.frame(), stage.step(0.3)), (3, "loop a".into()));
    let own = stage.get().controller().clone();
    stage.set().swap_clips(&own, "").unwrap();
    assert_eq!(stage.frames(4), "0120");
}

#[test]
fn an_explanation_gives_every_reason() {
    let mut stage = stage(
        "speed = 0.5\non = true",
        "states = { a = {}, d = { lock = true, then = 'a' } }
        transitions = [
          { from = 'd', to = 'a', when = 'on && speed > 1' },
          { from = 'd', to = 'a', cancel = true, during = 'late', after = 0.25 },
        ]",
    );
    stage.set().set_explaining(true);
    stage.set().force_state(BASE, "d", 0.0).unwrap();
    stage.step(0.01);
    stage.step(0.04);
    let text = stage.get().explain().to_string();
    for part in [
        "`d` is locked until it finishes",
        "speed > 1",
        "0.5",
        "`after = 0.25` opens in 0.200 s",
        "`during = 'late'` opens in 0.150 s",
        "`then` waits",
        "plays `d` at weight 1.000",
        "went from `a` to `d`: forced",
    ] {
        assert!(text.contains(part), "`{part}` is not in:\n{text}");
    }
    stage.set().set_explaining(false);
    assert!(stage.get().explain().recent.is_empty());
}
