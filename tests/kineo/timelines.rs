//! Frames show in Aseprite's order, events fire once per crossing either way, and time is exact.

use kineo::{EventKind, Seek, Value, limits};

use crate::stage::{BASE, Stage, assert_fails, assert_near, controller, strip};

fn playing(count: u32, clip: &str, state: &str) -> Stage {
    let clip = strip("a", count, clip);
    Stage::new(&format!("[parameters]\nspeed = 1\n{clip}[states.a]\nspeed = 'speed'\n{state}"))
}

#[test]
fn passes_follow_aseprite() {
    for (direction, repeat, state, shown) in [
        ("forward", 0, "", "012012012012"),
        ("forward", 0, "loop = false", "012222222222"),
        ("forward", 3, "", "012012012222"),
        ("forward", 2, "loop = true", "012012012012"),
        ("reverse", 2, "", "210210000000"),
        ("pingpong", 0, "", "012101210121"),
        ("pingpong", 0, "loop = false", "012100000000"),
        ("pingpong", 1, "", "012222222222"),
        ("pingpong", 2, "", "012100000000"),
        ("pingpong", 3, "", "012101222222"),
        ("pingpong_reverse", 4, "", "210121012222"),
    ] {
        let mut stage = playing(3, &format!("direction = '{direction}'\nrepeat = {repeat}"), state);
        assert_eq!(stage.frames(12), shown, "{direction} {repeat} {state}");
    }
}

#[test]
fn counted_passes_finish_once_and_never_loop() {
    let mut stage = playing(2, "repeat = 65535", "");
    assert_eq!(stage.step(3600.0), "enter a");
    assert_eq!(stage.step(3600.0) + &stage.step(3600.0), "");
    assert_eq!(stage.step(2306.999), "");
    assert_eq!(stage.step(0.001), "finished a");
}

const MARKED: &str = "events = [{ time = 0, name = 'head' }, { frame = 1, name = 'one' },
    { time = 0.25, name = 'late' }, { fraction = 1, name = 'tail' }]
    windows = [{ name = 'w', frames = [1, 1] }]";

#[test]
fn events_on_the_ends_fall_either_side_of_the_loop() {
    let mut stage = playing(3, MARKED, "");
    assert_eq!(stage.step(0.3), "enter a, head, begin w, one, end w, late, tail, loop a, head");
}

#[test]
fn a_negative_speed_starts_at_the_end_and_finishes_at_the_start() {
    let mut stage = playing(3, MARKED, "loop = false");
    stage.set().set_float("speed", -1.0).unwrap();
    assert_eq!(stage.step(0.0), "enter a, tail");
    assert_eq!(stage.frame(), 2);
    assert_eq!(stage.step(0.3), "late, begin w, one, end w, head, finished a");
    stage.set().set_float("speed", 2.0).unwrap();
    assert_eq!(stage.step(0.05), "begin w, one");
    assert!(!stage.status().finished);
}

#[test]
fn turning_on_an_event_does_not_fire_it_again() {
    let mut stage = playing(3, MARKED, "");
    stage.step(0.25);
    stage.set().set_float("speed", -1.0).unwrap();
    assert_eq!(stage.step(0.0) + &stage.step(0.01), "");
    stage.set().set_float("speed", 1.0).unwrap();
    assert_eq!(stage.step(0.01), "late");
}

#[test]
fn a_clip_without_frames_fires_its_turning_points_once() {
    let mut stage = Stage::new(
        "[clips.a]\nduration = 1\ndirection = 'pingpong'
        events = [{ time = 0, name = 'near' }, { time = 0.5, name = 'mid' }, { time = 1, name = 'far' }]
        [states.a]",
    );
    assert_eq!(stage.step(2.0), "enter a, near, mid, far, mid, loop a, near");
}

#[test]
fn a_window_over_the_seam_stays_open() {
    let windows = "windows = [{ name = 'w', frames = [2, 2] }, { name = 'w', frames = [0, 0] }]";
    let mut stage = playing(3, windows, "");
    assert_eq!(stage.step(0.35), "enter a, begin w, end w, begin w, loop a");
    assert!(stage.get().is_window_open("w").unwrap());
    assert_fails(stage.get().is_window_open("v"), "unknown window");
    stage.world.destroy_animator(stage.id).unwrap();
    assert_eq!(stage.step(0.0), "end w");
    assert_fails(stage.world.animator(stage.id), "destroyed");
}

#[test]
fn frame_events_are_asked_for() {
    let mut stage = playing(2, "", "loop = false");
    stage.set().set_frame_events(true);
    let expected =
        "enter a, framebegin a 0, frameend a 0, framebegin a 1, frameend a 1, finished a";
    assert_eq!(stage.step(1.0), expected);
}

#[test]
fn a_seek_fires_nothing_that_it_skips() {
    let mut stage = playing(3, MARKED, "");
    stage.step(0.15);
    stage.set().seek(BASE, Seek::Time(0.28)).unwrap();
    assert_eq!(stage.step(0.0), "end w");
    stage.set().seek(BASE, Seek::Frame(1)).unwrap();
    assert_eq!((stage.step(0.0).as_str(), stage.status().time), ("begin w", 0.1));
    assert_fails(stage.set().seek(BASE, Seek::Frame(3)), "past the end");
}

#[test]
fn awkward_speeds_and_scales_do_not_drift() {
    let mut stage = playing(1, "", "");
    stage.set().set_float("speed", 0.7).unwrap();
    stage.set().set_time_scale(1.1).unwrap();
    stage.world.set_time_scale(1.3).unwrap();
    let loops: usize = (0..60_000).map(|_| stage.step(0.016_666_7).matches("loop").count()).sum();
    assert_eq!((loops, stage.status().time), (10_010, 0.0));
}

#[test]
fn events_carry_their_place_and_their_time() {
    let mut stage = playing(3, "events = [{ frame = 2, name = 'hit', value = 0.2 }]", "");
    stage.set().set_user_data(7);
    stage.set().set_time_scale(2.0).unwrap();
    stage.step(0.125);
    let event = stage.world.events()[1];
    assert_eq!((event.animator, event.user_data, event.value), (stage.id, 7, Value::Number(0.2)));
    assert_eq!((event.state.to_string(), event.layer.to_string()), ("a".into(), "base".into()));
    assert_near(event.offset as f32, 0.1);
}

#[test]
fn pauses_stop_time() {
    let mut stage = playing(3, "", "");
    stage.step(0.05);
    stage.set().set_paused(true);
    stage.step(5.0);
    stage.set().set_paused(false);
    stage.world.set_paused(true);
    stage.step(5.0);
    stage.world.set_paused(false);
    stage.step(0.02);
    assert_eq!(stage.status().time, 0.07);
}

#[test]
fn too_many_events_overflow_and_the_animator_carries_on() {
    let mut stage = playing(1, "", "");
    stage.set().set_float("speed", 1000.0).unwrap();
    stage.world.update(3600.0).unwrap();
    let events = stage.world.events();
    assert_eq!(events.len(), limits::EVENTS_PER_UPDATE + 1);
    assert_eq!(events[limits::EVENTS_PER_UPDATE].kind, EventKind::Overflow);
    assert_eq!(stage.step(0.0001), "loop a");
}

#[test]
fn a_bad_step_changes_nothing() {
    let mut stage = playing(3, "", "");
    for dt in [-0.1, f64::NAN, f64::INFINITY, 1e9] {
        assert_fails(stage.world.update(dt), "dt");
    }
    assert_eq!((stage.world.tick(), stage.step(0.0)), (0, "enter a".into()));
}

#[test]
fn animators_report_in_a_fixed_order_with_distinct_ids() {
    let controller = controller(&(strip("a", 1, "") + "[states.a]"));
    let mut stage = Stage::of(&controller);
    let others = [(); 2].map(|()| stage.world.create_animator(&controller).unwrap());
    stage.step(0.2);
    let order: Vec<_> = stage.world.events().iter().map(|event| event.animator).collect();
    assert_eq!(order, [[stage.id; 3], [others[0]; 3], [others[1]; 3]].concat());
    let ids: std::collections::BTreeSet<_> = stage.world.events().iter().map(|it| it.id).collect();
    assert_eq!(ids.len(), 9);
}
