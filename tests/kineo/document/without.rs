//! `without` takes states out of what a document extends.

use kineo::{Controller, Result, import::MemoryFiles};

use super::headlines;

const BASE: &str = r#"format = 1
clips.a.duration = 1
initial = "b"
transitions = [{ from = "a", to = "b" }, { from = ["b", "c"], to = "a" }, { from = "d", to = "a" }]
effects = [{ state = "d", hit_stop = 1 }, { state = ["b", "d"], hit_stop = 1 }]
layers.arms.states = { a = {}, b.clip = "a" }
[states]
a = { then = "b" }
b = { clip = "a" }
c = { clip = "a", then = { to = "d" } }
m = { entry = [{ to = "e", when = true }], states = { d.clip = "a", e.clip = "a" } }
"#;

fn load(middle: &str, top: &str) -> Result<Controller> {
    let files = MemoryFiles::default()
        .with("base.toml", BASE)
        .with("middle.toml", format!("extend = 'base.toml'\n{middle}"))
        .with("top.toml", format!("extend = 'middle.toml'\n{top}"));
    Controller::load_from("top.toml", &files)
}

fn states(controller: &Controller, layer: &str) -> String {
    let states = controller.states(layer).unwrap();
    Vec::from_iter(states.iter().map(|state| state.name.to_string())).join(" ")
}

#[test]
fn a_state_goes_with_all_that_names_it() {
    let controller = load("without = ['b']", "without = ['m']").unwrap();
    assert_eq!([states(&controller, "base"), states(&controller, "arms")], ["a c", "a b"]);
    let mut world = kineo::World::new();
    let id = world.create_animator(&controller).unwrap();
    world.animator_mut(id).unwrap().force_state("base", "c", 0.0).unwrap();
    world.update(5.0).unwrap();
    assert_eq!(world.animator(id).unwrap().status("base").unwrap().state, "a".into());

    let controller = load("", "without = ['e']\nlayers.arms.without = ['a']").unwrap();
    assert_eq!([states(&controller, "base"), states(&controller, "arms")], ["a b c m d", "b"]);
}

#[test]
fn its_name_is_free_again() {
    let controller = load("without = ['b']\nstates.b.states.x.clip = 'a'", "").unwrap();
    assert_eq!(states(&controller, "base"), "a c m d e b x");
}

#[test]
fn a_state_that_is_not_inherited_is_a_mistake() {
    let error = load("without = ['b']", "without = ['b']").unwrap_err().to_string();
    let [line] = headlines(&error)[..] else { panic!("{error}") };
    assert!(line.starts_with("top.toml:2:12: unknown inherited state `b`"), "{error}");
}
