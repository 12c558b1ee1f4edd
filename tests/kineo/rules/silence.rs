use kineo::{Blending, PlayOptions};

use crate::stage::{BASE, Stage, strip};

fn limping(damp: f32, layer: &str) -> Stage {
    let more =
        "events = [{ frame = 0, name = 'drag' }]\nwindows = [{ name = 'down', frames = [0, 1] }]
        boxes = [{ name = 'foot', rect = [0, 0, 1, 1] }]";
    Stage::new(&format!(
        "parameters.limp = {{ default = 0, damp = {damp} }}\nstates.walk = {{}}\nlayers.injury = {{ {layer}, states.limp = {{}} }}\n{}{}",
        strip("walk", 100, ""),
        strip("limp", 2, more)
    ))
}

#[test]
fn a_layer_of_no_weight_fires_nothing_and_opens_nothing() {
    type Way = fn(&mut Stage, f32);
    let ways: [(&str, Way); 2] = [
        ("weight = 'limp'", |stage, weight| stage.set().set_float("limp", weight).unwrap()),
        ("weight = 0", |stage, weight| stage.set().set_layer_weight("injury", weight).unwrap()),
    ];
    for (layer, set_weight) in ways {
        let mut stage = limping(0.0, layer);
        assert_eq!((stage.step(0.5), stage.get().hitbox("foot")), ("enter walk".into(), None));
        set_weight(&mut stage, 0.5);
        assert_eq!(stage.step(0.1), "begin down, loop limp, drag");
        assert!(stage.get().hitbox("foot").is_some());
        set_weight(&mut stage, 0.0);
        assert_eq!((stage.step(0.5), stage.get().hitbox("foot")), ("end down".into(), None));
    }
}

#[test]
fn a_box_that_the_end_of_a_silence_shows_for_a_moment_is_listed() {
    let boxes = "boxes = [{ name = 'foot', rect = [0, 0, 1, 1], frames = [0, 0] }]";
    let mut stage = Stage::started(&format!(
        "parameters.limp = 0\nstates.limp = {{}}\nlayers.base.weight = 'limp'\n{}",
        strip("limp", 9, boxes)
    ));
    stage.set().set_float("limp", 1.0).unwrap();
    stage.step(0.3);
    assert!(stage.get().hitbox("foot").is_some());
}

#[test]
fn a_layer_that_is_fading_in_from_no_weight_fires() {
    let mut stage = limping(0.5, "weight = 'limp'");
    stage.set().set_float("limp", 1.0).unwrap();
    assert_eq!(stage.step(0.0), "enter walk, enter limp, begin down, drag");
}

#[test]
fn a_clip_that_is_played_at_no_weight_only_ends() {
    let mut stage = Stage::started(
        "[clips.run]\nduration = 1\nrepeat = 1\nevents = [{ time = 0, name = 'step' }, { time = 0.6, name = 'step' }]
        windows = [{ name = 'down', times = [0, 0.9] }]\nproperties.x.keys = [{ time = 0, value = 1 }]",
    );
    let mut options = PlayOptions::default();
    (options.blending, options.fade) = (Blending::Linear, 0.2);
    stage.set().play_with(BASE, "run", &options).unwrap();
    assert_eq!(stage.step(0.2), "begin down, step");
    stage.set().playback_mut(BASE, "run").unwrap().set_weight(0.0, 0.1).unwrap();
    assert_eq!((stage.step(0.1), stage.step(1.0)), ("end down".into(), "finished run".into()));
}
