//! A layer with no states plays what the host says, and tells it how each clip ended.

use kineo::{
    Blending, Name, PlayMode, PlayOptions, PlaybackInfo, Seek, Value,
    asset::{Clip, Grid, Interpolation},
};

use crate::stage::{BASE, Stage, assert_fails, assert_near, strip};

fn stage() -> Stage {
    let a = "events = [{ frame = 0, name = 'go' }]\nwindows = [{ name = 'w', frames = [1, 1] }]
        properties.x.keys = [{ time = 0, value = 10 }, { time = 0.3, value = 40 }]";
    let b = "properties.x.keys = [{ time = 0, value = 100 }]";
    Stage::started(&format!("properties.x = 0\n{}{}", strip("a", 3, a), strip("b", 4, b)))
}

fn play(stage: &mut Stage, clip: &str, change: impl FnOnce(&mut PlayOptions)) {
    let mut options = PlayOptions::default();
    change(&mut options);
    stage.set().play_with(BASE, clip, &options).unwrap();
}

fn playback(stage: &Stage, clip: &str) -> PlaybackInfo {
    stage.get().playback(BASE, clip).unwrap().unwrap()
}

#[test]
fn playing_again_leaves_a_clip_alone_unless_told_to_restart() {
    let mut stage = stage();
    stage.set().play("a").unwrap();
    assert_eq!(stage.step(0.15), "go, begin w");
    stage.set().play("a").unwrap();
    assert_eq!((stage.step(0.0), stage.frame()), (String::new(), 1));
    play(&mut stage, "a", |it| it.restart = true);
    assert_eq!((stage.step(0.0), stage.frame()), ("end w, interrupted a, go".into(), 0));
    assert_fails(stage.set().play("z"), "unknown clip");
}

#[test]
fn the_modes_end_differently() {
    for (mode, shown) in
        [(PlayMode::Loop, "0120120"), (PlayMode::Hold, "0122222"), (PlayMode::Pingpong, "0121012")]
    {
        let mut stage = stage();
        play(&mut stage, "a", |it| it.mode = mode);
        assert_eq!(stage.frames(7), shown);
        assert_eq!(stage.get().is_playing(BASE, "a").unwrap(), mode != PlayMode::Hold);
    }
    let mut stage = stage();
    play(&mut stage, "b", |it| it.mode = PlayMode::Once);
    assert_eq!(stage.step(0.4), "finished b");
    assert_eq!((stage.get().playbacks(BASE).unwrap().count(), stage.number("x")), (0, 0.0));
}

#[test]
fn the_mode_can_change_while_it_plays() {
    let mut stage = stage();
    play(&mut stage, "b", |it| it.mode = PlayMode::Pingpong);
    stage.step(0.45);
    stage.set().playback_mut(BASE, "b").unwrap().set_mode(PlayMode::Hold).unwrap();
    assert_eq!(stage.frames(3), "233");
    stage.set().playback_mut(BASE, "b").unwrap().set_mode(PlayMode::Loop).unwrap();
    assert_eq!((stage.step(0.1), stage.frame()), ("loop b".into(), 1));
}

#[test]
fn pause_resume_stop_and_restart() {
    let mut stage = stage();
    stage.set().play("a").unwrap();
    stage.step(0.1);
    stage.set().playback_mut(BASE, "a").unwrap().set_paused(true).unwrap();
    assert_eq!(stage.frames(3), "111");
    stage.set().playback_mut(BASE, "a").unwrap().set_paused(false).unwrap();
    assert_eq!(stage.frames(3), "120");
    stage.set().playback_mut(BASE, "a").unwrap().stop().unwrap();
    assert_eq!((stage.step(1.0), stage.frame()), ("end w, interrupted a".into(), 0));
    assert!(!stage.get().is_playing(BASE, "a").unwrap());
    stage.set().playback_mut(BASE, "a").unwrap().restart().unwrap();
    assert_eq!(stage.step(0.1), "go, begin w");
    assert_fails(stage.set().playback_mut(BASE, "b"), "not playing");
}

#[test]
fn a_crossfade_asked_for_in_every_frame_still_ends() {
    let mut stage = stage();
    stage.set().play("a").unwrap();
    for step in 1..=4 {
        stage.set().crossfade("b", 0.4).unwrap();
        stage.step(0.1);
        assert_near(stage.weight("b"), step as f32 / 4.0);
        assert_near(stage.weight("a") + stage.weight("b"), 1.0);
    }
    assert!(!stage.status().fading);
}

#[test]
fn clips_mix_and_add() {
    let mut stage = stage();
    play(&mut stage, "b", |it| it.weight = 0.5);
    assert_near(stage.number("x"), 50.0);
    play(&mut stage, "a", |it| {
        (it.blending, it.start_time, it.speed) = (Blending::Linear, 0.1, 0.0)
    });
    assert_near(stage.number("x"), (0.5 * 100.0 + 20.0) / 1.5);
    play(&mut stage, "a", |it| it.blending = Blending::Additive);
    assert_near(stage.number("x"), 50.0 + 10.0);
    stage.set().playback_mut(BASE, "a").unwrap().set_weight(0.0, 1.0).unwrap();
    stage.step(0.5);
    assert_near(playback(&stage, "a").weight, 0.5);
    stage.set().playback_mut(BASE, "b").unwrap().remove(0.0).unwrap();
    assert_eq!(stage.step(0.0), "interrupted b");
    assert_near(stage.number("x"), 5.0);
}

#[test]
fn the_rate_and_the_place_can_be_set() {
    let mut stage = Stage::started(&strip("a", 6, "").replace("fps = 10", "fps = 12"));
    stage.set().play("a").unwrap();
    stage.set().playback_mut(BASE, "a").unwrap().set_fps(10.0).unwrap();
    assert_eq!((playback(&stage, "a").fps, stage.frames(7)), (10.0, "0123450".into()));
    stage.step(0.05);
    stage.set().playback_mut(BASE, "a").unwrap().seek(Seek::Frame(3)).unwrap();
    assert_eq!(playback(&stage, "a").normalized_time, 0.5);
    stage.set().playback_mut(BASE, "a").unwrap().set_speed(-1.2).unwrap();
    stage.set().playback_mut(BASE, "a").unwrap().seek(Seek::NormalizedTime(1.25)).unwrap();
    stage.step(0.05);
    assert_eq!(playback(&stage, "a").time, 0.065);
}

#[test]
fn clips_come_and_go_on_one_animator_only() {
    let mut stage = stage();
    let controller = stage.get().controller().clone();
    let other = stage.world.create_animator(&controller).unwrap();
    let mut clip = Clip::from_grid("new", Grid::new([16, 16], 2, 2), 10.0).unwrap();
    stage.set().add_clip(&clip).unwrap();
    stage.set().play("new").unwrap();
    assert_eq!(stage.frames(3), "010");
    assert_fails(stage.world.animator_mut(other).unwrap().play("new"), "unknown clip");

    clip.set_grid(Grid::new([8, 8], 4, 1)).unwrap();
    stage.set().add_clip(&clip).unwrap();
    assert_eq!(stage.get().clip("new").unwrap().grid().unwrap().count, 4);
    assert_eq!(stage.frames(4), "2301");
    stage.set().remove_clip("new").unwrap();
    assert_eq!(stage.step(0.1), "interrupted new");
    assert_eq!(stage.get().clips().collect::<Vec<_>>(), ["a", "b"].map(Name::new));
}

#[test]
fn a_procedural_clip_is_checked_and_plays() {
    let (mut stage, mut clip) = (stage(), Clip::new("glow", 1.0).unwrap());
    let keys = |times: [f64; 2]| [(times[0], Value::Number(1.0)), (times[1], Value::Number(3.0))];
    assert_fails(
        clip.set_property_track("y", Interpolation::Linear, &keys([0.5, 0.2])),
        "out of order",
    );
    assert_fails(clip.set_property_track("y", Interpolation::Linear, &keys([0.0, 1.5])), "outside");
    assert_fails(clip.add_event("e", Value::None, 2.0), "outside");
    clip.set_property_track("y", Interpolation::Linear, &keys([0.0, 1.0])).unwrap();
    clip.add_event("e", Value::Bool(true), 0.25).unwrap();
    stage.set().add_clip(&clip).unwrap();
    stage.set().play("glow").unwrap();
    assert_eq!((stage.step(0.5), stage.number("y")), ("event e true".into(), 2.0));

    clip.set_property_track("x", Interpolation::Linear, &[(0.0, Value::Bool(true))]).unwrap();
    assert_fails(stage.set().add_clip(&clip), "`x` is a number, but a bool");
    assert_eq!(stage.number("y"), 2.0);
}
