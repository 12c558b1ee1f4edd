//! A humanoid, measured. Its space has x to its left, y up and z ahead, whatever its file has.

use super::straighten;
use crate::{
    Flicks, Result,
    asset::{Humanoid, Purpose, Role, Side, Skeleton},
    error::ensure,
    math::{Quat, Transform, Vec3},
    retarget::{
        Rig,
        motion::Player,
        space::{self, LEVEL, basis, middle, nearest_axis, unit},
        stand::Stand,
    },
};

/// Below this [awkwardness](Posture::awkwardness) a rig stands; above the next it is in no pose at all.
const STANDING: f32 = 0.15;
const SHAPELESS: f32 = 1.5;
/// How far above the floor the ball of a foot is, in legs' lengths, where nothing shows it.
const BALL_HEIGHT: f32 = 0.025;

pub(in crate::retarget) struct Figure<'a> {
    pub roles: Humanoid,
    /// Its neutral pose is a T, with straight limbs, palms down and feet flat.
    pub stand: Stand<'a>,
    /// The mean lengths from hip to ankle, and from shoulder to wrist.
    pub leg: f32,
    pub arm: f32,
    /// The height of an ankle when its foot is flat on the floor.
    pub ankle_height: f32,
    /// From each ankle to the ball of its foot, which a rig with no toes has too.
    pub balls: [Vec3; 2],
    /// Whether it was found in the middle of a movement, so that its neutral pose is an estimate.
    pub is_posed: bool,
    /// Whether it stands on the floor that its clips were made on.
    pub shows_floor: bool,
}

/// A rig in one pose, in model space.
struct Posture<'a> {
    roles: &'a Humanoid,
    locals: Vec<Transform>,
    frames: Vec<Transform>,
}

impl<'a> Figure<'a> {
    pub fn new(rig: &Rig<'a>) -> Result<Self> {
        let (skeleton, roles) = (rig.skeleton, rig.roles()?);
        let posture = Posture::choose(rig, &roles);
        let (leg, arm) = (posture.length(Role::LEG), posture.length(Role::ARM));
        let has_size = [leg, arm].iter().all(|length| (1e-6..1e9).contains(length));
        ensure!(has_size, InvalidData, "its arms or its legs have no length");
        let is_posed = posture.awkwardness() >= STANDING;
        let stage = posture.stage(is_posed);
        let stand = Stand::new(skeleton, stage, posture.locals, &loose_joints(skeleton, &roles))?;
        let (ankle_height, balls) = (0.0, [Vec3::ZERO; 2]);
        let mut figure =
            Self { roles, stand, leg, arm, ankle_height, balls, is_posed, shows_floor: false };
        figure.find_floor_and_straighten(rig);
        Ok(figure)
    }

    /// The joint of a role that every humanoid has.
    pub fn joint(&self, role: Role, side: Side) -> usize {
        self.roles.joint(role.on(side)).unwrap_or_default()
    }

    pub fn hips(&self) -> usize {
        self.joint(Role::HIPS, Side::Left)
    }

    /// A joint on the floor that carries the hips.
    pub fn root(&self) -> Option<usize> {
        let (stand, groin) = (&self.stand, self.groin(&self.stand.neutral));
        let mut above = std::iter::successors(stand.parent(self.hips()), |&it| stand.parent(it));
        above.find(|&joint| stand.place(joint).y < groin.y - 0.5 * self.leg)
    }

    pub fn limb(&self, roles: [Role; 3], side: Side) -> [usize; 3] {
        roles.map(|role| self.joint(role, side))
    }

    /// Half way between the tops of the legs. Rigs agree on it, as they do not on the hips' joint.
    pub fn groin(&self, frames: &[Transform]) -> Vec3 {
        middle(Side::BOTH.map(|side| frames[self.joint(Role::UPPER_LEG, side)].translation))
    }

    /// The ankle and the ball of a foot, each with its height above where it is when standing.
    pub fn sole(&self, frames: &[Transform], side: Side) -> [Vec3; 2] {
        let (foot, ball) = (self.joint(Role::FOOT, side), self.balls[side as usize]);
        let ankle = frames[foot].translation - Vec3::Y * self.ankle_height;
        [ankle, ankle + self.stand.turn_of(frames, foot) * ball - Vec3::Y * ball.y]
    }

    /// A capture's rest says little of how its feet stand. Its take shows it, where an ankle is lowest.
    fn learn_stance(&mut self, player: &Player<'_>, duration: Flicks) {
        let mut frames = self.stand.neutral.clone();
        let mut soles = [Vec::new(), Vec::new()];
        for step in 1..=32 {
            player.pose(duration * step / 32, &self.stand.stage, &mut frames);
            (0..2).for_each(|side| soles[side].push(self.sole(&frames, Side::BOTH[side])));
        }
        let mut lifts = Vec::new();
        for (side, mut soles) in Side::BOTH.into_iter().zip(soles) {
            soles.sort_by(|a, b| a[0].y.total_cmp(&b[0].y));
            let mean = |part: usize| soles[1..6].iter().map(|sole| sole[part].y).sum::<f32>() / 5.0;
            let (ball, foot) = (self.balls[side as usize], self.joint(Role::FOOT, side));
            let pitch = (mean(0) - mean(1)) / ball.z.max(1e-9);
            if mean(0).abs() < 0.1 * self.leg && pitch.abs() < 0.3 {
                let turn = Quat::from_axis_angle(Vec3::X, pitch);
                self.stand.adjust(foot, turn, Vec3::ZERO);
                self.balls[side as usize] = turn * ball;
                lifts.push(mean(0));
            }
        }
        self.ankle_height += lifts.iter().sum::<f32>() / lifts.len().max(1) as f32;
    }

    fn find_floor_and_straighten(&mut self, rig: &Rig<'_>) {
        let height = |role: Role, side| Some(self.stand.place(self.roles.joint(role.on(side))?).y);
        let ankles = Side::BOTH.map(|side| height(Role::FOOT, side).unwrap_or(0.0));
        let toes = Side::BOTH.into_iter().filter_map(|side| height(Role::TOES, side));
        let lowest = toes.chain(ankles).fold(f32::MAX, f32::min);
        straighten::into_t_pose(self);

        self.balls = Side::BOTH.map(|side| {
            let ankle = self.stand.place(self.joint(Role::FOOT, side));
            let toes = self.roles.joint(Role::TOES.on(side));
            toes.map_or(Vec3::new(0.0, -0.06, 0.14) * self.leg, |it| self.stand.place(it) - ankle)
        });
        let is_on_zero = (-0.1 * self.leg..0.45 * self.leg).contains(&lowest);
        let is_capture = self.stand.skeleton.anatomy.purpose == Purpose::Capture;
        let (drop, usual) = (-middle(self.balls).y, BALL_HEIGHT * self.leg);
        self.ankle_height = match (self.is_posed, is_on_zero) {
            (_, false) if is_capture => drop + usual,
            (false, _) => 0.5 * (ankles[0] + ankles[1]),
            (true, true) => drop + lowest.clamp(0.0, usual),
            (true, false) => drop + lowest,
        };
        self.shows_floor = is_on_zero && !is_capture && !self.is_posed;
        if is_capture
            && !is_on_zero
            && let Some((player, duration)) = rig.first_take()
        {
            self.learn_stance(&player, duration);
        }
    }
}

impl<'a> Posture<'a> {
    fn new(skeleton: &Skeleton, roles: &'a Humanoid, locals: Vec<Transform>) -> Self {
        Self { roles, frames: space::frames(skeleton, &Transform::IDENTITY, &locals), locals }
    }

    /// The rest pose if it stands, or else the best of what there is.
    fn choose(rig: &Rig<'_>, roles: &'a Humanoid) -> Self {
        let of = |locals| Self::new(rig.skeleton, roles, locals);
        let better = |own: Self, other: Option<Vec<Transform>>, least: f32| {
            let other = other.filter(|_| own.awkwardness() >= least).map(of);
            other.filter(|other| other.awkwardness() < own.awkwardness()).unwrap_or(own)
        };
        let chosen = better(of(space::rest_pose(rig.skeleton)), rig.bind_pose(), STANDING);
        let mut chosen = better(chosen, rig.opening_pose(), SHAPELESS);
        // Some rigs rest along another axis than their clips stand on.
        let up = nearest_axis(chosen.up());
        if up != Vec3::Y && rig.opening_pose().is_some_and(|it| of(it).up().y > 0.9) {
            let rotation = Quat::between(up, Vec3::Y);
            let joints = chosen.locals.iter_mut().zip(rig.skeleton.joints());
            for (local, _) in joints.filter(|(_, joint)| joint.parent.is_none()) {
                *local = space::compose(&Transform { rotation, ..Transform::IDENTITY }, local);
            }
            chosen = of(chosen.locals);
        }
        chosen
    }

    fn both(&self, role: Role) -> [Vec3; 2] {
        let joints = Side::BOTH.map(|side| self.roles.joint(role.on(side)).unwrap_or_default());
        joints.map(|joint| self.frames[joint].translation)
    }

    fn length(&self, limb: [Role; 3]) -> f32 {
        let [top, mid, end] = limb.map(|role| self.both(role));
        let side =
            |side: usize| (mid[side] - top[side]).length() + (end[side] - mid[side]).length();
        0.5 * (side(0) + side(1))
    }

    fn up(&self) -> Vec3 {
        unit(middle(self.both(Role::UPPER_ARM)) - middle(self.both(Role::FOOT)))
    }

    fn left(&self) -> Vec3 {
        let [legs, arms] = [Role::UPPER_LEG, Role::UPPER_ARM].map(|role| self.both(role));
        unit((legs[0] - legs[1] + arms[0] - arms[1]).across(nearest_axis(self.up())))
    }

    /// 0 for a pose that is upright, straight in the knee and the same on both sides.
    fn awkwardness(&self) -> f32 {
        let (up, left, leg) = (nearest_axis(self.up()), self.left(), self.length(Role::LEG));
        let [groin, ankles, shoulders] =
            [Role::UPPER_LEG, Role::FOOT, Role::UPPER_ARM].map(|role| middle(self.both(role)));
        let lopsided = Role::LEG.windows(2).chain(Role::ARM.windows(2)).map(|bone| {
            let [from, to] = [bone[0], bone[1]].map(|role| self.both(role));
            let [a, b] = [0, 1].map(|side| unit(to[side] - from[side]));
            0.6 * (a - left * (2.0 * a.dot(left)) - b).length()
        });
        let [hips, feet] = [Role::UPPER_LEG, Role::FOOT].map(|role| self.both(role));
        let bent = 1.0 - (hips[0] - feet[0]).length().min((hips[1] - feet[1]).length()) / leg;
        let leaning = 2.0 - unit(shoulders - groin).dot(up) - unit(groin - ankles).dot(up);
        lopsided.fold(0.0, f32::max) + 2.0 * bent + 2.0 * leaning
    }

    /// A rig is taken to face along an axis if it nearly does.
    fn stage(&self, is_posed: bool) -> Transform {
        let (left, axis) = (self.left(), nearest_axis(self.left()));
        let left = if is_posed || left.dot(axis) > 0.97 { axis } else { left };
        let rotation = basis(left, nearest_axis(self.up())).inverse();
        let groin = rotation * middle(self.both(Role::UPPER_LEG));
        let translation = if is_posed { Vec3::ZERO } else { -groin * LEVEL };
        Transform { translation, rotation, scale: Vec3::ONE }
    }
}

/// Each joint that does not hang from the role above its own, with that role's joint.
fn loose_joints(skeleton: &Skeleton, roles: &Humanoid) -> Vec<(usize, usize)> {
    let mut has_role = vec![false; skeleton.joints().len()];
    roles.roles().for_each(|(_, joint)| has_role[joint] = true);
    let parent = |joint: &usize| skeleton.joints()[*joint].parent;
    let loose = |(role, joint): (Role, usize)| {
        let holder = std::iter::successors(parent(&joint), parent).find(|&it| has_role[it]);
        roles.above(role).filter(|&above| holder != Some(above)).map(|above| (joint, above))
    };
    roles.roles().filter_map(loose).collect()
}
