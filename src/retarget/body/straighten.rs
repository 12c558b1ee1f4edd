//! Bringing a humanoid into a T pose, from an A pose or any other.
//!
//! The limbs and the fingers are made straight. A trunk, a head and a foot that stand keep their
//! shape: rigs put those joints in different places within the same flesh.

use super::Figure;
use crate::{
    asset::{Role, Side},
    math::{Quat, Vec3},
    retarget::{
        space::{AXES, LEVEL, basis, best, middle, ramp, turn_about, unit},
        stand::Stand,
    },
};

const DOWN: Vec3 = Vec3::new(0.0, -1.0, 0.0);

pub(super) fn into_t_pose(figure: &mut Figure<'_>) {
    let feet = Side::BOTH.map(|side| Foot::of(figure, side));
    // Of a rig in mid-stride, the lower foot is the more likely to be flat.
    let lower = &feet[usize::from(feet[1].height < feet[0].height)];
    if figure.is_posed {
        trunk(figure);
    }
    for side in Side::BOTH {
        let outwards = if side == Side::Left { Vec3::X } else { -Vec3::X };
        let [arm, leg] = [Role::ARM, Role::LEG].map(|roles| figure.limb(roles, side));
        limb(&mut figure.stand, arm, outwards, Vec3::Z);
        hand(figure, side, outwards);
        limb(&mut figure.stand, leg, DOWN, -Vec3::Z);
        foot(figure, side, &feet[side as usize], lower.slope);
    }
}

fn point(stand: &mut Stand<'_>, joint: usize, end: Vec3, direction: Vec3) {
    stand.adjust(joint, Quat::between(end - stand.place(joint), direction), Vec3::ZERO);
}

/// A clear bend shows which way the elbow or the knee works, and so how the limb is rolled.
fn limb(stand: &mut Stand<'_>, [top, mid, end]: [usize; 3], direction: Vec3, bends_to: Vec3) {
    point(stand, top, stand.place(mid), direction);
    let bend = unit(stand.place(end) - stand.place(mid)).across(direction);
    let trust = ramp(bend.length(), 0.25, 0.45);
    let roll = Quat::IDENTITY.slerp(turn_about(direction, bend, bends_to), trust);
    stand.adjust(top, roll, Vec3::ZERO);
    point(stand, mid, stand.place(end), direction);
}

fn hand(figure: &mut Figure<'_>, side: Side, outwards: Vec3) {
    let [_, forearm, hand] = figure.limb(Role::ARM, side);
    let fingers: [Vec<usize>; 5] = std::array::from_fn(|finger| {
        (0..3).filter_map(|it| figure.roles.joint(Role::finger(finger, it).on(side))).collect()
    });
    let (stand, knuckles) = (&mut figure.stand, fingers[1..].iter().filter_map(|it| it.first()));
    let knuckles = Vec::from_iter(knuckles.copied());
    if let [index, .., last] = knuckles[..] {
        let centre = middle([index, last].map(|joint| stand.place(joint)));
        point(stand, hand, centre, outwards);
        // The wrist is not twisted at rest, so the forearm turns with the palm.
        let palm = turn_about(outwards, stand.place(index) - stand.place(last), Vec3::Z);
        stand.adjust(if figure.is_posed { hand } else { forearm }, palm, Vec3::ZERO);
    }
    for (finger, joints) in fingers.iter().enumerate() {
        let direction = if finger == 0 { unit(outwards + Vec3::Z) } else { outwards };
        for bone in joints.windows(2) {
            point(stand, bone[0], stand.place(bone[1]), direction);
        }
    }
}

/// A foot as it was found.
struct Foot {
    rotation: Quat,
    height: f32,
    /// How far the toes are below the ankle, for each unit that they are ahead.
    slope: f32,
    /// Whether its leg is spread so wide that the sole cannot be on the floor.
    is_splayed: bool,
}

impl Foot {
    fn of(figure: &Figure<'_>, side: Side) -> Self {
        let ([hip, _, foot], stand) = (figure.limb(Role::LEG, side), &figure.stand);
        let toes = figure.roles.joint(Role::TOES.on(side)).unwrap_or(foot);
        let way = stand.place(toes) - stand.place(foot);
        Self {
            rotation: stand.neutral[foot].rotation,
            height: stand.place(foot).y,
            slope: -way.y / (way * LEVEL).length().max(1e-9),
            is_splayed: unit(stand.place(foot) - stand.place(hip)).x.abs() > 0.27,
        }
    }
}

fn foot(figure: &mut Figure<'_>, side: Side, found: &Foot, flat_slope: f32) {
    let (foot, toes) = (figure.joint(Role::FOOT, side), figure.roles.joint(Role::TOES.on(side)));
    let stand = &mut figure.stand;
    if !figure.is_posed && !found.is_splayed {
        stand.adjust(foot, found.rotation * stand.neutral[foot].rotation.inverse(), Vec3::ZERO);
    }
    let Some(toes) = toes else { return };
    let way = stand.place(toes) - stand.place(foot);
    if figure.is_posed {
        point(stand, foot, stand.place(toes), Vec3::new(0.0, -flat_slope.clamp(0.2, 0.9), 1.0));
        if let Some(&tip) = stand.carried(toes).get(1) {
            point(stand, toes, stand.place(tip), Vec3::Z);
        }
    } else if way.z > way.x.abs().max(0.04 * figure.leg) {
        stand.adjust(foot, turn_about(Vec3::Y, way, Vec3::Z), Vec3::ZERO);
    }
}

/// Stands the trunk upright over the origin, and takes out its twist and its tilt.
fn trunk(figure: &mut Figure<'_>) {
    let both = |role| Side::BOTH.map(|side| figure.stand.place(figure.joint(role, side)));
    let (hips, head) = (figure.hips(), figure.joint(Role::HEAD, Side::Left));
    let (legs, arms) = (both(Role::UPPER_LEG), both(Role::UPPER_ARM));
    let upright = basis(legs[0] - legs[1], unit(middle(arms) - middle(legs))).inverse();
    let stand = &mut figure.stand;
    stand.adjust(hips, upright, -stand.place(hips) * LEVEL);
    // Every rig gives the joints of its middle one axis that points sideways.
    for joint in stand.path(hips, head) {
        let axes = AXES.map(|axis| stand.neutral[joint].rotation * axis);
        if let Some(sideways) = best(axes, |axis| axis.x).filter(|axis| axis.x > 0.8) {
            stand.adjust(joint, Quat::between(sideways, Vec3::X), Vec3::ZERO);
        }
    }
}
