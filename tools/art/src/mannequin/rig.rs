//! The mannequin's joints. It is 1.8 m tall, faces +z and has its left at +x.

use kineo::math::{Quat, Vec3};

pub const ROOT: usize = 0;
pub const HIPS: usize = 1;
pub const SPINE: usize = 2;
pub const CHEST: usize = 3;
pub const NECK: usize = 4;
pub const HEAD: usize = 5;
pub const JOINT_COUNT: usize = 20;

/// One side's joints.
#[derive(Clone, Copy)]
pub struct Side {
    /// The sign of x on this side.
    pub sign: f32,
    pub upper_arm: usize,
    pub forearm: usize,
    pub hand: usize,
    pub thigh: usize,
    pub shin: usize,
    pub foot: usize,
    pub toes: usize,
}

pub const LEFT: Side = side(1.0, 6);
pub const RIGHT: Side = side(-1.0, 13);

const fn side(sign: f32, first: usize) -> Side {
    Side {
        sign,
        upper_arm: first,
        forearm: first + 1,
        hand: first + 2,
        thigh: first + 3,
        shin: first + 4,
        foot: first + 5,
        toes: first + 6,
    }
}

/// A joint at rest, where none is rotated.
pub struct Joint {
    pub name: String,
    pub parent: Option<usize>,
    /// In model space.
    pub position: Vec3,
}

pub fn joints() -> Vec<Joint> {
    let mut joints = vec![Joint { name: "root".into(), parent: None, position: Vec3::ZERO }];
    let mut add = |name: String, parent, position: [f32; 3]| {
        joints.push(Joint { name, parent: Some(parent), position: position.into() });
    };
    let trunk = [("hips", 0.98), ("spine", 1.1), ("chest", 1.26), ("neck", 1.5), ("head", 1.58)];
    for (parent, (name, height)) in trunk.into_iter().enumerate() {
        add(name.into(), parent, [0.0, height, 0.0]);
    }
    for (prefix, side) in [("left", LEFT), ("right", RIGHT)] {
        for (name, parent, [x, y, z]) in [
            ("upper_arm", CHEST, [0.215, 1.43, 0.0]),
            ("forearm", side.upper_arm, [0.235, 1.15, -0.01]),
            ("hand", side.forearm, [0.245, 0.9, 0.0]),
            ("thigh", HIPS, [0.095, 0.94, 0.0]),
            ("shin", side.thigh, [0.095, 0.52, 0.015]),
            ("foot", side.shin, [0.095, 0.09, 0.0]),
            ("toes", side.foot, [0.095, 0.025, 0.125]),
        ] {
            add(format!("{prefix}_{name}"), parent, [x * side.sign, y, z]);
        }
    }
    joints
}

/// A turn about y, after one about x, after one about z, in degrees. A positive pitch leans the
/// trunk forward and swings a hanging limb back.
pub fn turn(pitch: f32, yaw: f32, roll: f32) -> Quat {
    let about = |axis, degrees: f32| Quat::from_axis_angle(axis, degrees.to_radians());
    about(Vec3::Y, yaw) * about(Vec3::X, pitch) * about(Vec3::Z, roll)
}
