//! Small cases in which a save, a reload or sleep could make a world drift from its peer.

use kineo::{Controller, Name, Seek, World, import::MemoryFiles};

use crate::stage::{BASE, Stage, controller, strip};

fn loaded(stage: &Stage, controllers: &[Controller]) -> Stage {
    let mut world = World::new();
    let id = world.load(&stage.world.save(), controllers, &[]).unwrap()[0];
    assert_eq!((world.resets(), world.checksum()), (&[][..], stage.world.checksum()));
    Stage { world, id }
}

#[test]
fn a_save_keeps_a_seek_and_the_events_that_the_host_has_caused() {
    let grids = controller(
        &(strip("a", 8, "windows = [{ name = 'open', frames = [0, 7] }]") + &strip("b", 8, "")),
    );
    let mut stage = Stage::of(&grids);
    stage.set().play("a").and(stage.set().seek(BASE, Seek::Time(0.25))).unwrap();
    stage.step(0.01);
    stage.set().play("b").unwrap();
    assert_eq!(loaded(&stage, &[grids]).step(0.01), "end open, interrupted a");
}

#[test]
fn a_fade_goes_on_when_its_properties_have_been_swapped_away() {
    let plain = controller(&(strip("a", 8, "") + &strip("b", 8, "")));
    let glowing = controller(&strip("a", 8, "properties.glow.keys = [{ time = 0, value = 1 }]"));
    let [mut asleep, mut awake] = [(); 2].map(|()| {
        let mut stage = Stage::of(&plain);
        stage.set().swap_clips(&glowing, "").and(stage.set().play("a")).unwrap();
        stage.step(0.01);
        stage.set().crossfade("b", 1.0).and(stage.set().swap_clips(&plain, "")).unwrap();
        stage
    });
    for _ in 0..90 {
        awake.set().set_user_data(0);
        assert_eq!(asleep.step(1.0 / 60.0), awake.step(1.0 / 60.0));
        assert_eq!(asleep.world.checksum(), awake.world.checksum());
    }
}

#[test]
fn a_reload_that_changes_no_logic_changes_no_checksum() {
    let files = |comment| {
        let text = format!(
            "format = 1 # {comment}\nparameters.speed = 0.5\nclips = {{ walk.duration = 1, run.duration = 0.7 }}
            states.move.blend = {{ by = 'speed', points = [{{ clip = 'walk', at = 0 }}, {{ clip = 'run', at = 1 }}] }}"
        );
        MemoryFiles::default().with("test.toml", text)
    };
    for (comment, speed) in [("", 1.0), ("edited", 1.0), ("edited", 0.3)] {
        let [ours, theirs] =
            [(); 2].map(|()| Controller::load_from("test.toml", &files("")).unwrap());
        let mut stages = [&ours, &theirs].map(Stage::of);
        for tick in 0..30 {
            match tick {
                5 => stages
                    .iter_mut()
                    .for_each(|stage| stage.set().set_float("speed", speed).unwrap()),
                15 => ours.reload(&files(comment)).unwrap(),
                _ => {}
            }
            let [a, b] = stages.each_mut().map(|stage| (stage.step(0.07), stage.world.checksum()));
            assert_eq!(a, b, "tick {tick}");
        }
    }
}

#[test]
fn a_style_is_kept_while_the_clips_lack_its_layer() {
    let [whole, split] = ["[]", "['trail']"].map(|split| {
        let text =
            format!("format = 1\nsource = {{ file = 'hero.aseprite', import.split = {split} }}");
        let files = MemoryFiles::default()
            .with("hero.aseprite", &include_bytes!("stored/hero.aseprite")[..]);
        Controller::load_from("hero.toml", &files.with("hero.toml", text)).unwrap()
    });
    let mut stage = Stage::of(&whole);
    stage.set().swap_clips(&split, "").unwrap();
    let mut style = stage.get().layer_style("trail").unwrap();
    (style.visible, style.offset) = (false, [3.0, 0.0]);
    stage.set().set_layer_style("trail", &style).and(stage.set().swap_clips(&whole, "")).unwrap();
    let mut copy = loaded(&stage, &[whole]);
    copy.set().swap_clips(&split, "").unwrap();
    assert_eq!(copy.get().layer_style(Name::new("trail")), Ok(style));
}

#[test]
fn no_run_of_fades_leaves_more_than_a_pose_or_a_save_can_hold() {
    let points = "{ clip = 'a', weight = 1 },".repeat(64);
    let crowded = controller(&format!(
        "clips.a = {{ duration = 1, properties.x.keys = [{{ time = 0, value = 1 }}] }}
        states = {{ many.blend.points = [{points}], one.clip = 'a' }}"
    ));
    let mut stage = Stage::of(&crowded);
    for state in ["many"; 10].into_iter().chain(["one"; 80]) {
        stage.set().force_state(BASE, state, 100.0).unwrap();
        stage.step(0.01);
        assert!((stage.weight("a") - 1.0).abs() < 1e-4);
        loaded(&stage, std::slice::from_ref(&crowded));
    }
}
