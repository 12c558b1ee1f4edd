//! The character goes where it is wanted, stops, and keeps playing its clips through.

use super::*;

/// A second after each change, and for the next second, it must go as it is asked.
#[track_caller]
fn assert_follows(controller: &Controller, course: &[Vec3]) {
    let (mut walker, mut faults, mut worst) = (Walker::new(controller), Vec::new(), [0.0_f32; 3]);
    let top = course.iter().map(|it| it.length()).fold(0.0, f32::max);
    for &wanted in course {
        walker.set("velocity", wanted).run(1.0);
        let halves = [walker.run(0.5), walker.run(0.5)];
        for found in [halves[0], (halves[0] + halves[1]) * 0.5] {
            let errors = match wanted.length() {
                0.0 => [0.0, 0.0, found.length() / top],
                speed => {
                    [(found.length() / speed - 1.0).abs(), degrees_between(found, wanted), 0.0]
                }
            };
            worst = [0, 1, 2].map(|it| worst[it].max(errors[it]));
            if errors[0] > 0.2 || errors[1] > 10.0 || errors[2] > 0.03 {
                faults.push(format!(
                    "{:.2} m/s: {errors:.2?} in {:.2?}",
                    wanted.length(),
                    walker.frame()
                ));
            }
        }
    }
    println!("the worst speed, direction and stop: {worst:.3?}");
    assert!(faults.is_empty(), "{} faults: {:#?}", faults.len(), &faults[..faults.len().min(8)]);
}

#[test]
fn a_capture_follows_any_velocity_on_a_grown_person() {
    characters()
        .iter()
        .take(1)
        .for_each(|it| assert_follows(&it.controller, &course(1, 100, 4.0 * it.scale)));
}

#[test]
fn a_capture_follows_any_velocity_on_a_child() {
    characters()
        .iter()
        .skip(1)
        .for_each(|it| assert_follows(&it.controller, &course(2, 100, 4.0 * it.scale)));
}

#[test]
fn loops_follow_any_velocity() {
    assert_follows(&LOOPS, &course(3, 100, 4.0));
}

#[test]
fn other_actors_takes_follow_too() {
    let Some(_) = shared("corpus") else { return };
    let takes =
        ["takes/09_12_sideways", "takes/12_01_walk", "takes/02_05_punch", "locomotion/16_02_stand"];
    let controller =
        capture("humanoids/male-base-mesh.glb", &takes.map(|it| format!("mocap/{it}.bvh")), "");
    assert_follows(&controller, &course(4, 40, 1.2));
}

#[test]
fn it_strafes_when_it_is_given_a_facing() {
    let mut walker = Walker::new(&LOOPS);
    walker.set("facing", heading(30.0));
    for (degrees, clip) in
        [(120.0, "strafe_left"), (210.0, "walk_backwards"), (-60.0, "strafe_right"), (30.0, "walk")]
    {
        let wanted = heading(degrees) * 1.2;
        walker.set("velocity", wanted).run(1.0);
        assert!((walker.run(1.0) - wanted).length() < 0.06, "{degrees}");
        assert!(degrees_between(walker.facing(), heading(30.0)) < 3.0, "{degrees}");
        assert_eq!(walker.frame().0, clip);
    }
    walker.set("velocity", Vec3::ZERO).set("facing", heading(-100.0)).run(1.5);
    assert!(degrees_between(walker.facing(), heading(-100.0)) < 3.0);
}

#[test]
fn asked_to_stop_it_stands_without_twitching() {
    let captures = characters().iter().map(|it| (&it.controller, it.scale));
    for (controller, scale) in captures.chain([(&*LOOPS, 1.0)]) {
        for speed in [0.0, 1.0, 1.7, 3.5] {
            let mut walker = Walker::new(controller);
            walker.set("velocity", heading(50.0) * (speed * scale)).run(2.0);
            walker.set("velocity", Vec3::ZERO).run(2.5);
            let (start, facing, mut last) = (walker.position(), walker.facing(), walker.pose());
            let (mut fastest, mut clips) = (0.0_f32, Vec::new());
            for _ in 0..240 {
                let pose = walker.step().pose();
                fastest = pose
                    .iter()
                    .zip(&last)
                    .map(|(&a, &b)| (a - b).length() * 60.0)
                    .fold(fastest, f32::max);
                last = pose;
                clips.push(walker.frame().0);
            }
            clips.dedup();
            let drift = (walker.position() - start).length();
            println!("from {speed}: {fastest:.3} m/s, {drift:.4} m, {clips:?}");
            assert!(
                fastest < 0.25 * scale && drift < 0.01 * scale && clips.len() <= 2,
                "from {speed}"
            );
            assert!(degrees_between(walker.facing(), facing) < 1.0);
        }
    }
}

#[test]
fn it_neither_runs_off_a_take_nor_sticks() {
    for Character { controller, scale } in characters() {
        let (mut walker, mut jumps, mut frames) = (Walker::new(controller), 0, 0);
        for wanted in course(5, 20, 4.0 * scale) {
            walker.set("velocity", wanted);
            let (mut seen, mut last) = (std::collections::BTreeSet::new(), walker.frame());
            for _ in 0..180 {
                let (clip, time) = walker.step().frame();
                assert!(!walker.get().status(Name::NONE).unwrap().finished, "{clip}");
                jumps += usize::from(clip != last.0 || !(0.0..0.03).contains(&(time - last.1)));
                seen.insert((clip.clone(), (time * 30.0) as i32));
                (last, frames) = ((clip, time), frames + 1);
            }
            assert!(seen.len() >= 18, "{wanted:?}: {seen:?}");
        }
        println!("{jumps} jumps in {frames} frames");
        assert!(jumps * 15 < frames, "{jumps} jumps in {frames} frames");
    }
}

#[test]
fn the_root_is_drawn_after_a_capsule_within_a_bound() {
    let controller = mannequin(
        "parameters = { velocity = [0, 0], capsule = [0, 0] }
        states.move.match = { clips = '*', velocity = 'velocity', follow = 'capsule', max_distance = 0.15 }",
    );
    let (mut walker, mut capsule) = (Walker::new(&controller), Vec3::ZERO);
    for wanted in course(6, 10, 4.0) {
        for _ in 0..150 {
            capsule = capsule + wanted * DT as f32;
            walker.set("velocity", wanted).set("capsule", capsule).step();
            assert!((walker.position() - capsule).length() < 0.1501);
        }
        assert!(
            wanted == Vec3::ZERO || (walker.position() - capsule).length() < 0.12,
            "{wanted:?}"
        );
    }
}

#[test]
fn it_takes_the_host_s_own_trajectory() {
    let controller = mannequin(
        "parameters = { a = [0, 0], b = [0, 0], c = [0, 0] }
        states.move.match = { clips = '*', trajectory = ['a', 'b', 'c'] }",
    );
    let mut walker = Walker::new(&controller);
    // Round a circle of 3 m, once in 12 s.
    let on_circle = |seconds: f32| heading(30.0 * seconds - 90.0) * 3.0 + Vec3::X * 3.0;
    for frame in 0..720 {
        let (now, here) = (frame as f32 / 60.0, walker.position());
        for (name, ahead) in [("a", 1.0), ("b", 2.0), ("c", 3.0)] {
            walker.set(name, on_circle(now + ahead / 3.0) - here);
        }
        assert!((walker.step().position() - on_circle(now)).length() < 0.4, "at {now} s");
    }
}

#[test]
fn it_follows_from_any_place_and_at_any_scale() {
    for scale in [Vec3::ONE * 2.0, Vec3::new(-1.0, 1.0, 1.0)] {
        let (mut walker, wanted) = (Walker::new(&LOOPS), heading(-70.0) * 2.0);
        let rotation = kineo::math::Quat::from_axis_angle(Vec3::Y, 2.0);
        let place =
            kineo::math::Transform { translation: Vec3::new(40.0, 3.0, -9.0), rotation, scale };
        walker.get_mut().set_transform(place, true).unwrap();
        walker.set("velocity", wanted).run(1.2);
        assert!((walker.run(1.0) - wanted).length() < 0.1, "{scale:?}");
    }
}
