//! A name with facings can be played directly, and an animator can be used again.

use kineo::{
    BakeOptions, PlayMode, PlayOptions, World,
    sprite::{Facing, Flash},
};

use super::*;

const TAGS: [&str; 8] =
    ["WalkDown", "WalkUp", "WalkRight", "jump", "jump_up", "get_up", "cut-down", "cut-up"];

fn files(more: &str) -> MemoryFiles {
    let document = format!("format = 1\nsource = 'a.ase'\nfacing.ways = 4\n{more}");
    MemoryFiles::default().with("a.ase", art(&TAGS, [])).with("a.toml", document)
}

fn walker(more: &str) -> Stage {
    staged(&Controller::load_from("a.toml", &files(more)).unwrap())
}

fn shown(stage: &Stage) -> (String, u32, bool) {
    (stage.status().clip.to_string(), stage.frame(), sprite(stage).flip_x)
}

#[test]
fn a_played_name_follows_the_facing_and_keeps_its_frame() {
    let mut stage = walker("clips.walk.events = [{ name = 'dust', frame = 1 }]");
    stage.set().play("walk").unwrap();
    assert_eq!((stage.step(0.15), shown(&stage)), ("dust".into(), ("WalkDown".into(), 1, false)));
    for (facing, clip, flip_x) in [(Facing::Left, "WalkRight", true), (Facing::Up, "WalkUp", false)]
    {
        stage.set().set_facing(facing).unwrap();
        stage.set().play("walk").unwrap();
        assert_eq!((stage.step(0.01), shown(&stage)), (String::new(), (clip.into(), 1, flip_x)));
        stage.world.sprites(|_, sprite| assert_eq!(sprite.flip_x, flip_x));
    }
    assert_eq!(stage.get().is_playing(BASE, "walk"), Ok(true));
    stage.set().playback_mut(BASE, "walk").unwrap().set_speed(2.0).unwrap();
}

#[test]
fn its_end_is_reported_by_the_name_that_was_played() {
    let (mut stage, mut options) = (walker(""), PlayOptions::default());
    options.mode = PlayMode::Hold;
    stage.set().play("Walk").unwrap();
    stage.set().play_with(BASE, "cut", &options).unwrap();
    assert_eq!(stage.step(0.1), "interrupted Walk");
    stage.set().set_facing(Facing::Up).unwrap();
    assert_eq!((stage.step(0.1), shown(&stage).0), ("finished cut".into(), "cut-up".into()));
}

#[test]
fn a_clips_own_name_has_facings_only_in_a_directional_document() {
    for (more, expected) in [("", "jump"), ("facing.directional = true", "jump_up")] {
        let mut stage = walker(more);
        stage.set().set_facing(Facing::Up).unwrap();
        stage.set().play("jump").unwrap();
        assert_eq!(shown(&stage).0, expected);
    }
}

#[test]
fn it_goes_on_turning_after_a_save_a_reload_and_baking() {
    let controller = Controller::load_from("a.toml", &files("")).unwrap();
    let bytes =
        Controller::bake(std::slice::from_ref(&controller), BakeOptions::default()).unwrap();
    let baked =
        Controller::load_from("a.knb", &MemoryFiles::default().with("a.knb", bytes)).unwrap();
    let mut stage = staged(&controller);
    stage.set().play("walk").unwrap();
    stage.step(0.15);
    let mut world = World::new();
    let id = world.load(&stage.world.save(), &[baked], &[]).unwrap()[0];
    assert_eq!(world.checksum(), stage.world.checksum());
    controller.reload(&files("name = 'a'")).unwrap();
    for mut stage in [stage, Stage { world, id }] {
        stage.set().set_facing(Facing::Left).unwrap();
        stage.step(0.0);
        assert_eq!(shown(&stage), ("WalkRight".into(), 1, true));
    }
}

#[test]
fn a_host_can_ask_for_a_clip_that_may_be_missing() {
    let mut stage = walker("");
    let has = ["walk", "Walk", "WalkUp", "cut", "get", "swim"].map(|it| stage.get().has_clip(it));
    assert_eq!(has, [true, true, true, true, false, false]);
    let options = PlayOptions::default();
    assert_eq!(stage.set().try_play(BASE, "walk", &options), Ok(true));
    assert_eq!(stage.set().try_play(BASE, "swim", &options), Ok(false));
    assert_eq!((stage.step(0.0), shown(&stage).0), (String::new(), "WalkDown".into()));
    assert_fails(stage.set().try_play("nowhere", "swim", &options), "unknown layer");
}

#[test]
fn a_reset_animator_is_a_new_one_with_the_same_id() {
    let document = "source = 'hero.aseprite'\nparameters.vx = 0.0\nstates = { idle = {}, run = {} }\n\
        clips.run.windows = [{ name = 'dash', fractions = [0, 1] }]\n\
        transitions = [{ from = 'idle', to = 'run', when = 'vx > 0' }]";
    let controller = load(samples(), document).unwrap();
    let (mut used, mut fresh) = (staged(&controller), Stage::of(&controller));
    let mut animator = used.set();
    animator.set_float("vx", 1.0).unwrap();
    animator.set_user_data(7);
    animator.set_tint([0.5; 4]).unwrap();
    animator.remove_clip("fall").unwrap();
    used.step(0.1);
    used.set().flash(&Flash::default()).unwrap();
    used.set().hit_stop(1.0).unwrap();
    used.set().set_paused(true);
    used.set().reset().unwrap();
    fresh.set().set_user_data(7);
    assert_eq!(
        (used.step(0.3), fresh.step(0.3)),
        ("end dash, enter idle".into(), "enter idle".into())
    );
    assert_eq!((sprites(&used), used.world.checksum()), (sprites(&fresh), fresh.world.checksum()));
    assert!(used.get().has_clip("fall"));
}

#[test]
fn a_hit_stop_can_be_ended_early_and_lets_waiting_inputs_through() {
    let document = format!(
        "parameters.go = false\nstates = {{ a = {{}}, b = {{ clip = 'a' }} }}\n\
        transitions = [{{ from = 'a', to = 'b', when = 'go' }}]\n{}",
        strip("a", 4, "")
    );
    let mut stage = Stage::started(&document);
    stage.set().hit_stop(5.0).unwrap();
    stage.step(0.1);
    stage.set().set_bool("go", true).unwrap();
    assert_eq!(stage.step(0.1), "");
    stage.set().end_hit_stop();
    assert_eq!(stage.get().hit_stop_left(), 0.0);
    assert_eq!((stage.step(0.15), stage.frame()), ("exit a, enter b".into(), 1));
}
