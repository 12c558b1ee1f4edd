//! A controller lists its parts as the document gives them, in the document's order.

use kineo::{Controller, Name, Value, ValueKind, asset::Direction, controller::ParameterKind};

use super::{CLIPS, load, reference::example_files};

fn example(name: &str) -> Controller {
    Controller::load_from(name, &example_files()).unwrap()
}

pub fn texts(names: impl IntoIterator<Item = Name>) -> String {
    Vec::from_iter(names.into_iter().map(|name| name.to_string())).join(" ")
}

#[test]
fn parameters_have_their_types_and_defaults() {
    let parameters = example("parameters.toml").parameters();
    assert_eq!(texts(parameters.iter().map(|it| it.name)), "velocity grounded weapon attack");
    assert_eq!(
        Vec::from_iter(parameters.iter().map(|it| (it.kind, it.default, it.damp, it.buffer))),
        [
            (ParameterKind::Vec2, Value::Vec2([0.0; 2]), 0.1, 0.0),
            (ParameterKind::Bool, Value::Bool(false), 0.0, 0.0),
            (ParameterKind::String, Value::String(Name::new("sword")), 0.0, 0.0),
            (ParameterKind::Trigger, Value::Bool(false), 0.0, 0.15),
        ]
    );
}

#[test]
fn layers_go_from_the_base_upwards() {
    let layers = example("layers.toml").layers();
    assert_eq!(texts(layers.iter().map(|it| it.name)), "base arms breathing gestures");
    assert_eq!(texts(layers.iter().map(|it| it.initial)), "walk rest idle ");
    let flags =
        Vec::from_iter(layers.iter().map(|it| [it.enabled, it.masked, it.additive].map(u8::from)));
    assert_eq!(flags, [[1, 0, 0], [1, 1, 0], [1, 0, 1], [0, 0, 0]]);
    assert_eq!(texts(example("sources.toml").layers().iter().map(|it| it.name)), "body weapon");

    let layers =
        load(&format!("{CLIPS}\nstates.a = {{}}\n[layers.up]\n[layers.base]\nweight = 0.5"))
            .unwrap()
            .layers();
    assert_eq!((texts(layers.iter().map(|it| it.name)), layers[0].weight), ("base up".into(), 0.5));
    let error = example("layers.toml").states("arm").unwrap_err();
    assert!(error.message().starts_with("unknown layer"), "{error}");
}

#[test]
fn states_and_transitions_show_the_nesting() {
    let controller = example("nested.toml");
    let states = controller.states(Name::NONE).unwrap();
    assert_eq!(texts(states.iter().map(|it| it.name)), "idle hurt air jump fall land");
    assert_eq!(texts(states.iter().map(|it| it.parent)), "   air air air");
    assert_eq!(texts(states.iter().map(|it| it.then)), " idle idle fall  idle");
    assert_eq!(
        states[2].entries,
        [(Name::new("jump"), Some("vy < 0".into())), (Name::new("fall"), None)]
    );
    assert_eq!([0, 1].map(|index| states[index].looping), [true, false]);

    let transitions = controller.transitions("base").unwrap();
    let shown = transitions.iter().map(|it| format!("{} > {}", texts(it.from.clone()), it.to));
    assert_eq!(Vec::from_iter(shown), ["jump fall > land", "idle > air", "jump fall land > hurt"]);
}

#[test]
fn a_machine_gives_its_settings_to_all_that_it_holds() {
    let text = "[states.m]\nlock = true\npriority = 3\nstates = { a = {}, n = { priority = 4, states = { b.lock = false } } }";
    let states = load(&format!("{CLIPS}\n{text}")).unwrap().states(Name::NONE).unwrap();
    let settings =
        [1, 3].map(|index| (states[index].lock, states[index].priority, states[index].looping));
    assert_eq!(settings, [(true, 3, false), (false, 4, true)]);
}

#[test]
fn a_fade_falls_back_on_the_exit_then_the_layer_then_the_document() {
    let text = r#"
        fade = 1
        states = { a = {}, b = {} }
        transitions = [{ from = "a", to = "b" }, { from = "b", to = "a", fade.ease = "in" }]
        [layers.up]
        fade = 2
        states.b = {}
        [layers.up.states.m]
        then = { to = "b", fade = 3 }
        states.a = {}
        transitions = [{ from = "a", to = "exit" }, { from = "a", to = "exit", fade = 4 }, { from = "a", to = "b" }]"#;
    let controller = load(&format!("{CLIPS}\n{text}")).unwrap();
    let fades =
        |layer| Vec::from_iter(controller.transitions(layer).unwrap().iter().map(|it| it.fade));
    assert_eq!([fades("base"), fades("up")], [vec![1.0, 1.0], vec![3.0, 4.0, 2.0]]);
}

#[test]
fn clips_have_their_lengths_frames_and_directions() {
    let swing = example("clips.toml").clips()[0];
    assert_eq!((swing.duration, swing.length, swing.frame_count), (0.3, 0.5, 3));
    assert_eq!((swing.direction, swing.repeat, swing.skeletal), (Direction::Pingpong, 2, false));

    let clips = example("skeletal.toml").clips();
    let (walk, step) = (clips[1], clips[clips.len() - 1]);
    assert_eq!((walk.name, walk.skeletal, walk.root_motion), (Name::new("walk"), true, false));
    assert_eq!((step.name, step.duration, step.root_motion), (Name::new("step"), 0.5, true));
}

#[test]
fn properties_are_the_declared_and_then_the_animated() {
    let properties = example("properties.toml").properties();
    assert_eq!(texts(properties.iter().map(|it| it.path)), "light.energy light.color dust.visible");
    assert_eq!(properties[1].default, Value::Color([1.0; 4]));
    assert_eq!((properties[2].kind, properties[2].default), (ValueKind::Bool, Value::None));
}
