//! Twist joints, and joints that copy another in part.

use kineo::{JointOverride, OverrideMode};

use super::*;

/// An arm along x. The twist joint is beside the hand, or `in_line` between it and the forearm.
fn arm(in_line: bool, document: &str) -> Stage {
    let mut gltf = Gltf::new();
    gltf.json["nodes"] = json!([
        {"name": "chest", "children": [1, 5]},
        {"name": "arm", "children": [2, 6], "translation": [0.2, 0, 0]},
        {"name": "forearm", "children": if in_line { vec![3] } else { vec![3, 4] }, "translation": [0.3, 0, 0]},
        {"name": "twist", "children": if in_line { vec![4] } else { vec![] }, "translation": [0.1, 0, 0]},
        {"name": "hand", "translation": [if in_line { 0.2 } else { 0.3 }, 0, 0]},
        {"name": "plate", "translation": [0.3, 0.1, 0], "rotation": yaw(50.0).to_array()},
        {"name": "sleeve", "translation": [0.05, 0, 0], "rotation": yaw(90.0).to_array()},
    ]);
    gltf.json["skins"] = json!([{"joints": [0, 1, 2, 3, 4, 5, 6]}]);
    gltf.clip("still").turns(0, &[0.0; 2]);
    Stage::built(&gltf, document)
}

fn roll(degrees: f32) -> Quat {
    Quat::from_axis_angle(Vec3::X, degrees.to_radians())
}

impl Stage {
    fn turn(&mut self, joint: &str, rotation: Quat) {
        let change = JointOverride::new(OverrideMode::Local, 1.0).with_rotation(rotation);
        self.set().set_joint_override(joint, change).unwrap();
    }

    #[track_caller]
    fn assert_turned(&self, joint: &str, rotation: Quat) {
        let found = self.get().socket(joint).unwrap().to_transform().rotation;
        assert!(degrees_between(found, rotation) < 0.05, "{joint} is at {found:?}");
    }
}

#[test]
fn a_forearm_takes_a_share_of_the_hand_s_twist_and_none_of_its_bend() {
    for in_line in [false, true] {
        let mut stage = arm(in_line, "twist.wrist = { from = 'hand', shares.twist = 0.25 }");
        stage.turn("hand", roll(120.0) * yaw(40.0));
        stage.assert_turned("twist", roll(30.0));
        stage.assert_turned("hand", roll(120.0) * yaw(40.0));
        assert_near(stage.place("hand"), [0.8, 0.0, 0.0], 1e-5);
    }
}

#[test]
fn a_sleeve_undoes_a_share_of_the_shoulder_s() {
    let mut stage = arm(false, "twist.shoulder = { from = 'arm', shares.sleeve = -0.75 }");
    stage.turn("arm", yaw(30.0) * roll(80.0));
    stage.assert_turned("sleeve", yaw(30.0) * roll(20.0) * yaw(90.0));
}

#[test]
fn armour_follows_a_joint_in_part() {
    let mut stage = arm(false, "copy.plate = { joint = 'plate', from = 'arm', weight = 0.5 }");
    stage.turn("arm", roll(60.0));
    stage.assert_turned("plate", roll(30.0) * yaw(50.0));
    assert_near(stage.place("plate"), [0.3, 0.1, 0.0], 1e-6);
    let mut stage =
        arm(false, "copy.plate = { joint = 'plate', from = 'arm', translation = true }");
    stage.turn("arm", roll(90.0));
    assert_near(stage.place("plate"), [0.3, 0.0, 0.1], 1e-5);
}
