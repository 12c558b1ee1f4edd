//! What frames do besides showing: they move, set layers and feed conditions.

use std::f32::consts::FRAC_PI_2;

use kineo::Controller;

use super::{TICK, duel, timed};
use crate::stage::{BASE, Stage, assert_fails, assert_near};

#[test]
fn motion_follows_the_flip_and_stops_in_a_hit_stop() {
    for (flip, sign) in [(false, 1.0), (true, -1.0)] {
        let mut stage = Stage::of(&duel());
        stage.set().set_flips([flip, false]);
        stage.set().set_trigger("slash").unwrap();
        stage.ticks(1);
        for (tick, pixels) in [0.0, 0.0, 1.0, 1.0, 3.0, 0.0, 0.0, 3.0, 0.0].into_iter().enumerate()
        {
            if tick == 5 {
                stage.set().hit_stop(2.0 * TICK).unwrap();
            }
            stage.ticks(1);
            assert_near(stage.get().root_motion().translation.x, sign * pixels);
        }
    }
}

#[test]
fn a_slices_path_becomes_motion_and_leaves_the_picture() {
    let more = "motion = 'feet'
        boxes = [{ name = 'feet', rect = [0, 0, 2, 2], frames = [0, 0] }, { name = 'feet', rect = [5, 1, 2, 2], frames = [1, 1] }]";
    let mut stage = Stage::started(&format!(
        "tick_rate = 60\nstates.a.loop = false\n{}",
        timed("a", &[2, 2], more)
    ));
    let before = stage.boxes()[0].point;
    stage.step(1.0);
    assert_eq!(stage.get().root_motion().translation.to_array(), [5.0, 1.0, 0.0]);
    assert_eq!(stage.boxes()[0].point, before);
}

#[test]
fn a_turn_takes_the_boxes_along_and_is_saved() {
    let clip = timed("a", &[1], "boxes = [{ name = 'hit', rect = [2, 0, 6, 2] }]");
    let controller = crate::stage::controller(&format!("tick_rate = 60\nstates.a = {{}}\n{clip}"));
    let mut stage = Stage::of(&controller);
    stage.set().set_angle(FRAC_PI_2).unwrap();
    stage.ticks(1);
    assert_eq!(
        (stage.boxes()[0].rect, stage.boxes()[0].point),
        ([-2.0, 2.0, 2.0, 6.0], [-1.0, 5.0])
    );
    let (mut loaded, mut angles) = (kineo::World::new(), Vec::new());
    loaded.load(&stage.world.save(), &[controller], &[]).unwrap();
    loaded.sprites(|_, sprite| angles.push(sprite.angle));
    assert_eq!(angles, [FRAC_PI_2]);
    assert_fails(stage.set().set_angle(f32::NAN), "finite");
}

#[test]
fn tags_are_for_the_host_and_for_conditions() {
    let mut stage = Stage::started(&format!(
        "{}[states]
        stand = {{ clip = 'a' }}
        air = {{ tags = 'airborne', host_only = true, states.rise = {{ clip = 'a', tags = ['rising'] }} }}
        [layers.shadow]
        states = {{ on = {{ clip = false }}, off = {{ clip = false }} }}
        transitions = [{{ from = 'on', to = 'off', when = \"tag('airborne')\" }}]",
        crate::stage::strip("a", 2, "")
    ));
    assert_eq!(stage.get().has_tag("airborne"), Ok(false));
    stage.set().force_state(BASE, "air", 0.0).unwrap();
    assert!(stage.step(0.0).ends_with("exit on, enter off"));
    assert_eq!(["airborne", "rising"].map(|tag| stage.get().has_tag(tag)), [Ok(true), Ok(true)]);
    assert_fails(stage.get().has_tag("airborn"), "airborne");
}

#[test]
fn a_clip_with_no_picture_has_fields_that_a_condition_reads() {
    let mut stage = Stage::started(
        "tick_rate = 60
        parameters.go = true
        states = { a = {}, b = { clip = false } }
        transitions = [{ from = 'a', to = 'b', when = \"go && property('power') > 1\" }]
        [clips.a]
        blank = true
        ticks = [2, 3, 4]
        boxes = [{ name = 'zone', rect = [0, 0, 4, 4] }]
        properties = { power.frames = [0, 1, 2] }",
    );
    stage.ticks(4);
    stage.get().sprites(|sprite| assert!(sprite.source.is_empty()));
    assert_eq!((stage.state().as_str(), stage.boxes().len()), ("a", 1));
    assert_eq!(stage.step(TICK), "exit a, enter b");
}

#[test]
fn a_frame_hides_flips_and_tints_a_sprite_layer() {
    let document = "format = 1
        source = { file = 'hero.aseprite', import = { split = ['sword'] } }
        states.jump = {}
        [clips.jump.properties]
        'sprite_layers.sword.visible'.frames = [true, true, false]
        'sprite_layers.sword.flip_y'.frames = [false, true, false]
        'sprite_layers.sword.tint'.frames = ['#ffffff', '#ff0000', '#ffffff']";
    let art = std::fs::read("samples/assets/hero.aseprite").unwrap();
    let files =
        kineo::import::MemoryFiles::default().with("a.toml", document).with("hero.aseprite", art);
    let mut stage = Stage::of(&Controller::load_from("a.toml", &files).unwrap());
    let mut sword_at = |frame| {
        stage.set().seek(BASE, kineo::Seek::Frame(frame)).unwrap();
        stage.step(0.0);
        let mut found = None;
        stage.get().sprites(|it| {
            found = found.or((it.layer == "sword".into()).then_some((it.flip_y, it.tint)))
        });
        found
    };
    assert_eq!(
        [0, 1, 2].map(&mut sword_at),
        [Some((false, [1.0; 4])), Some((true, [1.0, 0.0, 0.0, 1.0])), None]
    );
}
