//! Feet follow the host's ground: the pelvis drops, each foot lands and tilts, and changes are smooth.

use kineo::Ground;

use super::*;

fn standing(damp: f32) -> Stage {
    Stage::mannequin(&format!(
        "states.idle.speed = 0
        [planting]
        damp = {damp}
        legs.left = ['left_thigh', 'left_shin', 'left_foot']
        legs.right = ['right_thigh', 'right_shin', 'right_foot']"
    ))
}

#[test]
fn feet_stand_on_a_slope() {
    let mut stage = standing(0.0);
    let normal = Vec3::new(-0.4, 1.0, 0.2).normalized().unwrap();
    let (flat, hips) =
        (["left_foot", "right_foot"].map(|foot| stage.model(foot)), stage.place("hips"));
    let feet: Vec<_> = stage.get().feet().collect();
    for (foot, flat) in feet.iter().zip(flat) {
        assert_near(foot.position, flat.translation().to_array(), 1e-5);
        let Vec3 { x, z, .. } = foot.position;
        let point = Vec3::new(x, -0.05 + 0.4 * x - 0.2 * z, z);
        stage.set().set_ground(foot.leg, Ground::new(point, normal * 3.0, 1.0)).unwrap();
    }
    assert!(stage.place("hips").y < hips.y - 0.05);
    for (foot, flat) in ["left_foot", "right_foot"].into_iter().zip(flat) {
        let (planted, up) = (stage.model(foot), flat.inverse().unwrap().transform_vector(Vec3::Y));
        let height = (planted.translation() + Vec3::Y * 0.05).dot(normal);
        assert!((height - flat.translation().y).abs() < 1e-3, "{foot} is {height} above the slope");
        assert_near(planted.transform_vector(up), normal.to_array(), 1e-4);
    }
    assert_eq!(stage.get().feet().collect::<Vec<_>>(), feet);
}

#[test]
fn each_foot_takes_its_ground_and_lets_go_smoothly_at_any_step() {
    for steps in [1, 12] {
        let mut stage = standing(0.1);
        let (animated, left, right) =
            (stage.locals(), stage.place("left_foot"), stage.place("right_foot"));
        stage.set().set_ground("left", Ground::new(Vec3::Y * -0.2, Vec3::Y, 1.0)).unwrap();
        assert_eq!(stage.locals(), animated);
        (0..steps).for_each(|_| _ = stage.step(0.1 / f64::from(steps)));
        assert_near(stage.place("left_foot") - left, [0.0, -0.2 * 0.632, 0.0], 5e-4);
        assert_near(stage.place("right_foot"), right.to_array(), 5e-4);

        stage.step(5.0).set().set_ground("left", Ground::NONE).unwrap();
        assert_near(stage.step(0.1).place("left_foot") - left, [0.0, -0.2 * 0.368, 0.0], 5e-4);
        assert_eq!(stage.step(5.0).locals(), animated);
    }
}

#[test]
fn cliffs_and_walls_are_followed_only_so_far() {
    let mut stage = standing(0.0);
    let (hips, flat) = (stage.place("hips"), stage.model("right_foot").to_transform());
    stage.set().set_ground("left", Ground::new(Vec3::Y * -1e9, -Vec3::Y, 1.0)).unwrap();
    stage.set().set_ground("right", Ground::new(flat.translation, Vec3::X, 1.0)).unwrap();
    assert!((0.3..0.5).contains(&(hips.y - stage.place("hips").y)));
    let tilt = degrees_between(flat.rotation, stage.model("right_foot").to_transform().rotation);
    assert!((tilt - 45.0).abs() < 0.01, "{tilt}");
    let error = stage.set().set_ground("left", Ground::new(Vec3::ZERO, Vec3::ZERO, 1.0));
    assert!(error.unwrap_err().message().contains("normal"));
}
