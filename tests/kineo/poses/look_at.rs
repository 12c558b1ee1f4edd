//! A look-at turns and pitches, and keeps the head level.

use kineo::IkTarget;

use super::*;

/// The head's yaw, pitch and roll from its animated pose, for a far target at a yaw and a pitch.
fn look([yaw, pitch]: [f32; 2], weight: f32) -> [f32; 3] {
    let mut stage = Stage::mannequin(
        "ik.gaze = { look_at = ['chest', 'neck', 'head'], max_degrees = [15, 25, 45] }",
    );
    let (rest, [yaw, pitch]) = (stage.model("head"), [yaw, pitch].map(f32::to_radians));
    let way = Vec3::new(yaw.sin() * pitch.cos(), pitch.sin(), yaw.cos() * pitch.cos());
    stage
        .set()
        .set_ik_target("gaze", IkTarget::new(rest.translation() + way * 500.0, weight))
        .unwrap();
    let turn = stage.model("head").to_transform().rotation * rest.to_transform().rotation.inverse();
    let (ahead, side) = (turn * Vec3::Z, turn * Vec3::X);
    [ahead.x.atan2(ahead.z), ahead.y.asin(), side.y.asin()].map(f32::to_degrees)
}

#[test]
fn the_head_stays_level_at_any_weight_and_stops_at_its_limit_of_turn() {
    for (target, weight, wanted) in [
        ([70.0, 45.0], 1.0, [70.0, 45.0, 0.0]),
        ([-40.0, -30.0], 1.0, [-40.0, -30.0, 0.0]),
        ([70.0, 40.0], 0.5, [35.0, 20.0, 0.0]),
        ([179.0, 5.0], 1.0, [85.0, 2.4, 0.0]),
        ([-150.0, 0.0], 1.0, [-85.0, 0.0, 0.0]),
    ] {
        let found = look(target, weight);
        assert!(
            found.iter().zip(wanted).all(|(a, b)| (a - b).abs() < 0.3),
            "{target:?}: {found:?}"
        );
    }
}
