//! A loop runs from its first key to its last, though a clip's times count from 0.

use kineo::{EventKind, PlayMode, PlayOptions, Seek};

use super::*;

/// `slide` moves 1 m from 0.25 to 1.25 s, and `pose` has one key.
fn late() -> Gltf {
    let (mut gltf, hips) = (Gltf::new(), json!({"node": 0, "path": "translation"}));
    gltf.clip("pose").animate(hips.clone(), "LINEAR", &[0.25], 3, &[0.0; 3]);
    gltf.clip("slide").animate(hips, "LINEAR", &[0.25, 1.25], 3, &[0.0, 0.0, 0.0, 1.0, 0.0, 0.0]);
    gltf
}

#[test]
fn only_a_single_pass_waits_for_the_first_key() {
    for (document, places) in [
        ("states.slide = {}", [0.125, 0.625, 0.125, 0.625]),
        ("states.slide.speed = -1", [0.875, 0.375, 0.875, 0.375]),
        ("states.slide.loop = false", [0.0, 0.375, 0.875, 1.0]),
        ("clips.slide.repeat = 2\nstates.slide = {}", [0.125, 0.625, 0.125, 0.625]),
        ("clips.slide.direction = 'reverse'\nstates.slide = {}", [0.875, 0.375, 0.875, 0.375]),
        ("clips.slide.direction = 'pingpong'\nstates.slide = {}", [0.125, 0.625, 0.875, 0.375]),
    ] {
        let mut stage = Stage::built(&late(), document);
        for (seconds, x) in [0.125, 0.5, 0.5, 0.5].into_iter().zip(places) {
            assert!((stage.step(seconds).place("hips").x - x).abs() < 1e-3, "{document}: {x}");
        }
    }
}

#[test]
fn events_and_root_motion_keep_their_places_in_a_loop() {
    let document = "root_motion.joint = 'hips'\nstates.slide = {}
        clips.slide.events = [{ name = 'start', time = 0 }, { name = 'half', time = 0.75 }]";
    let (mut stage, mut fired) = (Stage::built(&late(), document), Vec::new());
    for step in 0..7 {
        let moved = stage.step(0.25).get().root_motion().translation;
        assert_near(moved, [0.25, 0.0, 0.0], 1e-4);
        let events = stage.world.events().iter().filter(|it| it.kind == EventKind::Event);
        fired.extend(events.map(|it| format!("{} {step}", it.name)));
    }
    assert_eq!(fired, ["start 0", "half 1", "start 3", "half 5"]);
}

#[test]
fn a_change_of_mode_keeps_the_pose() {
    let (mut stage, mut options) = (Stage::built(&late(), ""), PlayOptions::default());
    options.mode = PlayMode::Hold;
    stage.set().play_with(Name::NONE, "slide", &options).unwrap();
    stage.set().seek(Name::NONE, Seek::Time(0.75)).unwrap();
    for mode in [PlayMode::Loop, PlayMode::Pingpong, PlayMode::Hold] {
        stage.set().playback_mut(Name::NONE, "slide").unwrap().set_mode(mode).unwrap();
        assert_near(stage.step(0.0).place("hips"), [0.5, 0.0, 0.0], 1e-3);
    }
}

#[test]
fn a_pose_has_no_say_in_a_blend_s_length() {
    for (looping, end, seconds) in
        [(true, EventKind::Loop, 1.0), (false, EventKind::Finished, 1.25)]
    {
        let points = "[{ clip = 'slide', at = 0 }, { clip = 'pose', at = 1 }]";
        let document =
            format!("[states.it]\nloop = {looping}\nblend = {{ by = '0.75', points = {points} }}");
        let mut stage = Stage::built(&late(), &document);
        let mut ends = |step| stage.step(step).world.events().iter().any(|it| it.kind == end);
        assert_eq!([ends(seconds - 0.01), ends(0.02)], [false, true], "{document}");
    }
    let Some(mut stage) = Stage::reported("10-one-key-pose/blend.toml") else { return };
    for height in [0.85, 0.9, 0.85, 0.8] {
        assert!((stage.step(0.25).place("Hips").y - height).abs() < 5e-3);
    }
}

#[test]
fn blender_s_loops_never_stand_still() {
    for (document, joint) in [("spin.toml", "Hips"), ("running.toml", "upperleg.l")] {
        let Some(mut stage) = Stage::reported(&format!("02-loop-from-frame-1/{document}")) else {
            return;
        };
        let turns = Vec::from_iter((0..500).map(|_| stage.step(1.0 / 240.0).local(joint).rotation));
        assert!(turns.windows(3).all(|it| it[0] != it[2]), "{document}");
    }
}
