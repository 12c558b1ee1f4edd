//! Sections loop and jump, the host can redirect them, and it can ask what is to come. It reads
//! `bench/humanoid`.

use super::*;
use crate::stage::{BASE, assert_fails, strip};

fn bow() -> Stage {
    let marks = "events = [{ frame = 2, name = 'creak' }, { frame = 4, name = 'loose' }]
        windows = [{ name = 'aiming', frames = [1, 4] }]
        sections = [
            { name = 'draw', frames = [0, 1] },
            { name = 'hold', frames = [2, 3], next = 'hold' },
            { name = 'release', frames = [4, 5] },
        ]";
    let mut stage = Stage::started(&strip("bow", 6, marks));
    stage.set().play_with(BASE, "bow", &action(0.0, 0.0)).unwrap();
    stage
}

fn lead(stage: &mut Stage, section: &str, next: impl Into<Name>) {
    stage.set().playback_mut(BASE, "bow").unwrap().set_next_section(section, next).unwrap();
}

#[test]
fn a_section_loops_until_it_is_led_elsewhere() {
    let mut stage = bow();
    assert_eq!(stage.frames(7), "0123232");
    assert_eq!(stage.step(0.1), "end hold, begin hold, creak");
    assert_eq!(stage.get().playback(BASE, "bow").unwrap().unwrap().section, Name::new("hold"));
    lead(&mut stage, "hold", Name::NONE);
    assert_eq!(stage.step(0.2), "end hold, begin release, loose");
    assert_eq!(stage.step(1.0), "end aiming, blendout bow, end release, finished bow");
}

#[test]
fn the_host_jumps_now_or_leads_the_last_section_back() {
    let mut stage = bow();
    stage.step(0.05);
    stage.set().playback_mut(BASE, "bow").unwrap().jump_to_section("release").unwrap();
    lead(&mut stage, "release", "draw");
    assert_eq!(stage.step(0.0), "end draw, begin aiming, begin release, loose");
    assert_eq!(stage.frames(7), "4501232");
    assert_fails(
        stage.set().playback_mut(BASE, "bow").unwrap().jump_to_section("aiming"),
        "unknown section",
    );
}

#[test]
fn the_time_until_a_mark_follows_sections_and_speed() {
    let mut stage = bow();
    let until = |stage: &Stage, mark| stage.get().time_until(BASE, mark).unwrap();
    stage.step(0.05);
    assert_eq!(
        ["aiming", "creak", "loose"].map(|it| until(&stage, it)),
        [Some(0.05), Some(0.15), None]
    );
    stage.step(0.15);
    assert_eq!(["aiming", "creak"].map(|it| until(&stage, it)), [Some(0.0), Some(0.2)]);
    lead(&mut stage, "hold", "release");
    stage.set().playback_mut(BASE, "bow").unwrap().set_speed(2.0).unwrap();
    assert_eq!(["creak", "loose"].map(|it| until(&stage, it)), [None, Some(0.1)]);
    assert_fails(stage.get().time_until(BASE, "lose"), "unknown event or window");
}

#[test]
fn a_state_plays_through_sections_and_foresees_its_loop() {
    let marks = "events = [{ frame = 0, name = 'top' }]\nsections = [{ name = 's', frames = [1, 1], next = 's' }]";
    let mut stage = Stage::started(&(strip("a", 3, marks) + "[states.a]"));
    assert_eq!(stage.frames(4), "0120");
    assert_eq!(stage.get().time_until(BASE, "top").unwrap(), Some(0.2));
    let lost = format!("format = 1\n{}", strip("a", 3, &marks.replace("next = 's'", "next = 't'")));
    assert_fails(
        Controller::load_from("a.toml", &MemoryFiles::default().with("a.toml", lost)),
        "unknown section `t`",
    );
}

#[test]
fn a_real_clip_is_held_and_led_on_at_any_step() {
    let document = "[clips.charge]
        from = 'jog'
        sections = [
            { name = 'wind', times = [0, 0.2] },
            { name = 'hold', times = [0.2, 0.4], next = 'hold' },
            { name = 'go', times = [0.4, 0.6] },
        ]";
    let Some(controller) = humanoid(document) else { return };
    let playing = |clip: &str| {
        let mut stage = Stage::of(&controller);
        stage.set().play_with(BASE, clip, &action(0.0, 0.0)).unwrap();
        stage
    };
    for steps in [1, 50] {
        let mut stage = playing("charge");
        for (seconds, section, time) in [(0.9, "hold", 0.3), (0.2, "go", 0.5)] {
            (0..steps).for_each(|_| _ = stage.step(seconds / f64::from(steps)));
            let mut plain = playing("jog");
            plain.step(time);
            let playback = stage.get().playback(BASE, "charge").unwrap().unwrap();
            assert_eq!(playback.section, Name::new(section));
            assert!(gap(&stage.joints(), &plain.joints()) < 2e-3);
            stage
                .set()
                .playback_mut(BASE, "charge")
                .unwrap()
                .set_next_section("hold", "go")
                .unwrap();
        }
    }
}
