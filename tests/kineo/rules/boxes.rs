use kineo::{AnimatorOptions, Blending, EventKind, PlayOptions, Snapshot, World};

use crate::stage::{BASE, Stage, controller, strip};

/// How many hitboxes each of the next updates of 0.1 s lists.
fn listed(stage: &mut Stage, updates: usize) -> String {
    let count = |_| {
        let mut count = 0;
        stage.step(0.1);
        stage.world.hitboxes(|_, _| count += 1);
        count.to_string()
    };
    (0..updates).map(count).collect()
}

fn jab(frame: u32) -> String {
    strip(
        "jab",
        8,
        &format!("boxes = [{{ name = 'hit', rect = [0, 0, 4, 4], frames = [{frame}, {frame}] }}]"),
    )
}

#[test]
fn a_box_that_came_and_went_within_an_update_is_listed_once() {
    for (frame, speed, wanted) in
        [(3, 1, "00100"), (0, 1, "10000"), (3, 2, "01000"), (2, 2, "10000")]
    {
        let mut stage = Stage::started(&format!(
            "parameters.go = {{ trigger = true }}\nstates = {{ idle = {{}}, jab = {{ then = 'idle', speed = {speed} }} }}
            transitions = [{{ from = 'idle', to = 'jab', when = 'go' }}]\n{}{}",
            strip("idle", 1, ""),
            jab(frame)
        ));
        stage.set().set_trigger("go").unwrap();
        assert_eq!(listed(&mut stage, 5), wanted, "frame {frame} at speed {speed}");
    }
    let mut stage = Stage::started(&jab(0));
    stage.set().play("jab").unwrap();
    assert_eq!(listed(&mut stage, 3), "100");
}

#[test]
fn windows_of_one_name_that_touch_each_begin_and_end_but_across_a_wrap() {
    let windows = |a, b| format!("windows = [{{ name = 'hit', {a} }}, {{ name = 'hit', {b} }}]");
    for (first, second, speed, begins) in [
        ("frames = [1, 2]", "frames = [3, 4]", 1, 4),
        ("frames = [1, 2]", "frames = [3, 4]", -1, 4),
        ("times = [0.1, 0.25]", "times = [0.25, 0.4]", 1, 4),
        ("frames = [1, 3]", "frames = [3, 4]", 1, 2),
        ("frames = [0, 1]", "frames = [4, 5]", 1, 3),
    ] {
        let mut stage = Stage::new(&format!(
            "states.flurry.speed = {speed}\n{}",
            strip("flurry", 6, &windows(first, second))
        ));
        let events = String::from_iter((0..71).map(|_| stage.step(1.0 / 60.0)));
        assert_eq!(events.matches("begin hit").count(), begins, "{first} and {second}");
    }
}

#[test]
fn another_clips_window_leaves_a_box_that_the_artist_has_timed() {
    let windowed = strip("attack", 3, "windows = [{ name = 'hit', frames = [1, 1] }]");
    let mut stage = Stage::started(&format!("states.jab = {{}}\n{windowed}{}", jab(2)));
    assert_eq!(listed(&mut stage, 4), "0100");
}

#[test]
fn a_clip_that_becomes_additive_or_ceases_to_be_is_a_change() {
    let mut stage = Stage::started(&(strip("a", 1, "") + &strip("b", 1, "")));
    let mut options = PlayOptions::default();
    for (clip, blending) in [
        ("a", Blending::Linear),
        ("b", Blending::Linear),
        ("b", Blending::Additive),
        ("b", Blending::Linear),
    ] {
        options.blending = blending;
        stage.set().play_with(BASE, clip, &options).unwrap();
        stage.step(0.0);
        let mut changed = 0;
        stage.world.changed_sprites(|_, _| changed += 1);
        assert_eq!(changed, 1);
    }
}

#[test]
fn a_frame_that_began_ends_when_frame_events_have_been_turned_off() {
    let mut stage = Stage::new(&format!("states.a = {{}}\n{}", strip("a", 8, "")));
    stage.set().set_frame_events(true);
    stage.step(0.01);
    stage.set().set_frame_events(false);
    let events = Vec::from_iter((0..30).map(|_| stage.step(0.02)));
    assert_eq!((events[4].as_str(), events.concat()), ("frameend a 0", "frameend a 0".into()));
}

#[test]
fn an_animator_with_user_data_keeps_its_events_ids_whoever_is_made_before_it() {
    let shot = controller(&format!(
        "states.fly = {{}}\n{}",
        strip("fly", 4, "events = [{ name = 'zap', frame = 0 }]")
    ));
    let (mut world, mut before) = (World::new(), Snapshot::new());
    world.take_snapshot(&mut before);
    let mut ids = |owners: &[u64]| {
        world.restore_snapshot(&before).unwrap();
        for &owner in owners {
            let mut options = AnimatorOptions::default();
            options.user_data = owner;
            world.create_animator_with(&shot, &options).unwrap();
        }
        world.update(0.01).unwrap();
        Vec::from_iter(
            world.events().iter().filter(|it| it.kind == EventKind::Event).map(|it| it.id),
        )
    };
    let (predicted, corrected) = (ids(&[2]), ids(&[1, 2, 2, 2]));
    assert_eq!(corrected[1], predicted[0]);
    assert_eq!(std::collections::BTreeSet::from_iter(corrected).len(), 4);
}
