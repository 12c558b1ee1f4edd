//! A long chain reaches, keeps to its limits, and moves as smoothly as its target.

use super::*;

fn chain(state: &str, keys: &str) -> Stage {
    Stage::built(&tailed(), &format!("states.{state} = {{}}\n[ik.tail]\nchain = {TAIL}\n{keys}"))
}

const LIMITS: &str = "limits.t0.cone = 50\nlimits.t1.cone = 40\nlimits.t3.cone = 60
    limits.t2 = { hinge = [1, 0, 0], degrees = [0, 100] }\nlimits.t4 = { hinge = [0, 1, 0], degrees = [-30, 30] }";

#[test]
fn it_reaches_what_it_can_and_points_at_the_rest() {
    let (mut stage, mut dice) = (chain("wag", ""), Dice(5));
    for _ in 0..100 {
        let offset = dice.point().normalized().unwrap() * (0.75 + 0.6 * dice.number());
        stage.step(0.07).aim("tail", IkTarget::new(Vec3::Y + offset, 1.0));
        let reached = Vec3::Y + offset * (1.0 / offset.length().max(1.0));
        assert_near(stage.place("t5"), reached.to_array(), 1e-3);
    }
}

#[test]
fn hinges_and_cones_hold() {
    let (mut stage, mut dice, mut reached) = (chain("still", LIMITS), Dice(9), 0);
    for round in 0..80 {
        let near = Vec3::new(0.0, 1.0, -0.7) + dice.point() * 0.15;
        let target = if round % 2 == 0 { near } else { Vec3::Y + dice.point() };
        stage.aim("tail", IkTarget::new(target, 1.0));
        reached += usize::from(round % 2 == 0 && (stage.place("t5") - target).length() < 0.002);
        let locals = stage.locals();
        for (joint, most) in [(1, 50.0), (2, 40.0), (4, 60.0)] {
            assert!(degrees_apart(locals[joint].rotation * Vec3::Z, Vec3::Z) < most + 0.05);
        }
        for (joint, axis, range) in [(3, Vec3::X, -0.05..100.05), (5, Vec3::Y, -30.05..30.05)] {
            let Quat { x, y, z, w } = locals[joint].rotation;
            let turn = Vec3::new(x, y, z) * w.signum();
            assert!(turn.cross(axis).length() < 1e-4);
            assert!(range.contains(&(2.0 * turn.dot(axis).atan2(w.abs()).to_degrees())));
        }
    }
    assert_eq!(reached, 40);
}

#[test]
fn a_target_that_moves_smoothly_gives_a_pose_that_does() {
    type Path = fn(f32) -> Vec3;
    let paths: [Path; 3] = [
        // Across the line of the straight chain, round it, and in and out of its reach.
        |part| Vec3::new(part - 0.5, 1.0, -0.7),
        |part| Vec3::new(0.5 * (6.3 * part).cos(), 1.0 + 0.5 * (6.3 * part).sin(), -0.4),
        |part| Vec3::new(0.2, 1.1, -0.3 - part),
    ];
    for (keys, path) in ["", LIMITS].into_iter().flat_map(|keys| paths.map(|path| (keys, path))) {
        let mut stage = chain("still", &format!("soft = 0.05\n{keys}"));
        let mut pose =
            |step: f32| stage.aim("tail", IkTarget::new(path(step / 200.0), 1.0)).locals();
        let poses = Vec::from_iter((0..=200).map(|step| pose(step as f32)));
        let turn = |step: &usize| most_turn(&poses[*step], &poses[step + 1]);
        let worst = (0..200).max_by(|a, b| turn(a).total_cmp(&turn(b))).unwrap();
        // A jump would be as large however finely its step was cut.
        let finer = Vec::from_iter((0..=20).map(|part| pose(worst as f32 + part as f32 / 20.0)));
        let finest = finer.windows(2).map(|it| most_turn(&it[0], &it[1])).fold(0.0, f32::max);
        // The circle goes where the limits forbid, and the chain strains.
        let most = if keys.is_empty() { 3.0 } else { 20.0 };
        let turns = (turn(&worst), finest);
        assert!(
            turns.0 < most && turns.1 < most / 12.0,
            "{turns:?} from {:?} with {keys}",
            path(0.0)
        );
        assert_eq!(pose(100.0), poses[100]);
    }
}

#[test]
fn a_pose_that_already_reaches_is_left_alone_and_a_pole_turns_the_bend() {
    let mut stage = chain("wag", "");
    let (animated, tip) = (stage.step(0.2).locals(), stage.place("t5"));
    assert!(most_turn(&stage.aim("tail", IkTarget::new(tip, 1.0)).locals(), &animated) < 0.3);
    let target = IkTarget::new(Vec3::new(0.0, 1.0, -0.6), 1.0).with_rotation(yaw(30.0));
    for side in [Vec3::X, Vec3::Y] {
        stage.aim("tail", target.with_pole(Vec3::Y + side));
        assert!((stage.place("t2") - Vec3::Y).dot(side) > 0.2);
        assert_yaw(stage.model("t5").to_transform().rotation, 30.0);
    }
}
