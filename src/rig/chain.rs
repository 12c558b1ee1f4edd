//! Reaching for a point with any number of joints.
//!
//! Like a limb, the chain first bends until it spans the distance, and then swings to the target. Where
//! limits get in the way, all the joints together make up what they can. Every stage is continuous in
//! the target and in the animated pose, so the result needs no earlier frame to be smooth.

use arrayvec::ArrayVec;

use super::{
    JointLimit,
    limits::Room,
    rest_rotation, smooth,
    two_bone::{softened, twist},
};
use crate::{
    asset::Layout,
    limits,
    math::{Mat4, Quat, Vec3},
    pose::Pose,
};

const HALVINGS: usize = 20;
const CURLS: usize = 24;
const TRIES: usize = 32;
/// The most radians that the joints curl by in one go, all together.
const CURL: f32 = 0.5;
/// How much a miss slows the last stage. Straining for what the limits forbid would buckle the chain to one
/// side or the other, and a slight move of the target could change which.
const CAUTION: f32 = 30.0;
/// A miss, as a part of the chain's length, that is not worth another pass.
const CLOSE: f32 = 1e-5;

/// At least two joints, each somewhere below the one before. The last goes to the target.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LongChain {
    pub joints: Vec<(usize, JointLimit)>,
    /// As a limb's.
    pub soft: f32,
    /// The side to which it bows when it is straight, in the space of its first joint.
    pub bow: Vec3,
}

/// A joint and the bone after it, in the space of the chain's parent with the base at the origin.
struct Link {
    /// As animated.
    bone: Vec3,
    room: Room,
    /// Into the space of the joint's animated parent.
    to_parent: Mat4,
    /// On top of the animation, before those of the joints above.
    turn: Quat,
    /// The turns of the joints above, together.
    above: Quat,
    head: Vec3,
    /// The axis about which its limit stops it, with a length of 1 if it is stopped wholly.
    blocked: Vec3,
}

struct Links {
    links: ArrayVec<Link, { limits::JOINTS_PER_LONG_CHAIN }>,
    tip: Vec3,
    /// In the units of its space. Bones are held as parts of it.
    length: f32,
}

impl LongChain {
    pub(super) fn reach(
        &self,
        layout: &Layout,
        pose: &mut Pose,
        target: Vec3,
        pole: Option<Vec3>,
    ) -> Option<()> {
        let base = pose.transform(layout, self.joints[0].0);
        let into = pose.model_matrix(layout, layout.parent(self.joints[0].0)).inverse()?;
        let mut chain = Links { links: ArrayVec::new(), tip: Vec3::ZERO, length: 0.0 };
        self.gather(layout, pose, &mut chain)?;
        let length = chain.length;
        let place = |point| (into.transform_point(point) - base.translation) * (1.0 / length);
        let (aim, bow) = (place(target), base.rotation * self.bow);
        let distance = softened(aim.length(), 1.0, self.soft);
        let way = aim.normalized().or(chain.tip.normalized())?;
        match distance > chain.tip.length() {
            true => chain.straighten(distance),
            false => chain.curl(distance, bow),
        }
        chain.swing(way, pole.map(place), bow);
        chain.close_in(way * distance);
        for (link, &(joint, _)) in chain.links.iter().zip(&self.joints) {
            pose.turn(layout, joint, link.turn.seen_through(&link.to_parent));
        }
        Some(())
    }

    fn gather(&self, layout: &Layout, pose: &Pose, chain: &mut Links) -> Option<()> {
        let mut parent = Mat4::IDENTITY;
        for pair in self.joints.windows(2) {
            let ((joint, limit), next) = (pair[0], pair[1].0);
            let own = parent * pose.transform(layout, joint).to_matrix();
            let below = own * pose.matrix_within(layout, layout.parent(next), Some(joint));
            let bone =
                below.transform_point(pose.transform(layout, next).translation) - own.translation();
            let animated = pose.rotation(layout, joint) * rest_rotation(layout, joint).inverse();
            let room = limit.room(&parent, animated, bone).unwrap_or(Room::Free);
            let (turn, above) = (room.confine(Quat::IDENTITY, bone), Quat::IDENTITY);
            let to_parent = parent.inverse()?;
            chain.links.push(Link {
                bone,
                room,
                to_parent,
                turn,
                above,
                head: Vec3::ZERO,
                blocked: Vec3::ZERO,
            });
            (parent, chain.length) = (below, chain.length + bone.length());
        }
        let shrink = Some(chain.length).filter(|it| (1e-12..1e12).contains(it))?.recip();
        chain.links.iter_mut().for_each(|link| link.bone = link.bone * shrink);
        chain.lay_out();
        Some(())
    }
}

impl Link {
    /// Turns it further, as far as it may, by about `spin` radians in the chain's space.
    fn spin(&mut self, spin: Vec3) {
        let Vec3 { x, y, z } = self.room.usable(self.above.inverse() * spin) * 0.5;
        self.set(Quat { x, y, z, w: 1.0 } * self.turn);
    }

    /// How it turns for a pull on the tip.
    fn answer(&self, tip: Vec3, pull: Vec3) -> Vec3 {
        let spin =
            self.above * self.room.usable(self.above.inverse() * (tip - self.head).cross(pull));
        spin.across(self.blocked)
    }

    fn note_limit(&mut self, spin: Vec3) {
        if matches!(self.room, Room::Free) {
            return;
        }
        let Vec3 { x, y, z } = self.above.inverse() * spin * 0.5;
        let tried = (Quat { x, y, z, w: 1.0 } * self.turn).normalized();
        let lost = self.above
            * super::ragdoll::spin(tried * self.room.confine(tried, self.bone).inverse());
        if let Some(axis) = lost.normalized() {
            self.blocked = axis * (lost.length() / (spin.dot(axis).abs() + 1e-6)).min(1.0).sqrt();
        }
    }

    fn set(&mut self, turn: Quat) {
        self.turn = self.room.confine(turn.normalized(), self.bone);
    }
}

impl Links {
    fn lay_out(&mut self) {
        let (mut above, mut head) = (Quat::IDENTITY, Vec3::ZERO);
        for link in &mut self.links {
            (link.above, link.head) = (above, head);
            above = above * link.turn;
            head = head + above * link.bone;
        }
        self.tip = head;
    }

    /// Takes the same share out of every bend, until the chain spans a distance.
    fn straighten(&mut self, distance: f32) {
        let mut ends = ArrayVec::<_, { limits::JOINTS_PER_LONG_CHAIN }>::new();
        let mut before = self.links[0].bone;
        for link in &self.links[1..] {
            let straight = Quat::between(link.room.lever(link.bone), link.room.lever(before));
            ends.push((link.turn, link.room.confine(straight, link.bone)));
            before = if link.bone.length() > CLOSE { link.bone } else { before };
        }
        let (mut share, mut stride) = (0.5, 0.25);
        for _ in 0..HALVINGS {
            for (link, (bent, straight)) in self.links[1..].iter_mut().zip(&ends) {
                link.set(bent.slerp(*straight, share));
            }
            self.lay_out();
            share += if self.tip.length() < distance { stride } else { -stride };
            stride *= 0.5;
        }
    }

    /// Deepens the bends that it has, until it spans a distance.
    fn curl(&mut self, distance: f32, bow: Vec3) {
        self.buckle(distance, bow);
        for _ in 0..CURLS {
            let (tip, miss) = (self.tip, self.tip.length() - distance);
            let Some(way) = tip.normalized().filter(|_| miss.abs() > CLOSE) else { return };
            // How fast a turn about each axis takes the tip away from the base.
            let slope = |link: &Link| {
                let slope = link.above.inverse() * (tip - link.head).cross(way);
                link.above * link.room.usable(slope)
            };
            let slopes = self.links[1..].iter().map(|link| slope(link).length());
            let (sum, squares) = slopes.fold((0.0, 0.0), |(a, b), it| (a + it, b + it * it));
            let amount = super::within(miss / (squares + 1e-9), CURL / (sum + 1e-9));
            self.links[1..].iter_mut().for_each(|link| link.spin(slope(link) * -amount));
            self.lay_out();
        }
    }

    /// Gives a chain that is nearly straight a bend to deepen.
    fn buckle(&mut self, distance: f32, bow: Vec3) {
        // An arc of `angle` radians spans about 1 − angle² / 24 of its length.
        let arc = |span: f32| (24.0 * (1.0 - span).max(0.0)).sqrt();
        let (bent, count) = (arc(self.tip.length()), self.links.len() as f32);
        let angle = (arc(distance) - bent).min(1.0) * (1.0 - smooth(bent)) / count;
        let Some(way) = self.tip.normalized() else { return };
        let axis = bow.cross(way).normalized().unwrap_or_else(|| way.perpendicular());
        for link in &mut self.links[1..] {
            let spin = match link.room {
                // A hinge goes to the side on which it has more room, or else as the bow has it.
                Room::Hinge { axis: own, least, most } => {
                    let side = least + most + 0.5 * (most - least) * own.dot(axis) + 1e-3;
                    link.above * own * side.signum()
                }
                _ => axis,
            };
            link.spin(spin * angle);
        }
        self.lay_out();
    }

    /// Turns the first joint so that the tip lies along a direction, with the bend towards the pole.
    fn swing(&mut self, way: Vec3, pole: Option<Vec3>, bow: Vec3) {
        let (tip, knee) = (self.tip, self.links.get(1).map_or(Vec3::ZERO, |link| link.head));
        let first = &mut self.links[0];
        let mut swing = Quat::between(first.room.lever(tip), first.room.lever(way));
        if let Some(pole) = pole {
            swing = twist(way, swing * (knee + bow * 1e-3), pole) * swing;
        }
        first.set(swing * first.turn);
        self.lay_out();
    }

    /// Brings the tip nearer to a point by damped least squares.
    fn close_in(&mut self, aim: Vec3) {
        for _ in 0..TRIES {
            let miss = aim - self.tip;
            if miss.length() < CLOSE {
                return;
            }
            let damping = 1e-4 + CAUTION * miss.dot(miss);
            self.links.iter_mut().for_each(|link| link.blocked = Vec3::ZERO);
            // A first try shows which joints are at their limits, so that the others do their share.
            let (tip, pull) = (self.tip, self.pull(miss, damping));
            self.links.iter_mut().for_each(|link| link.note_limit(link.answer(tip, pull)));
            let pull = self.pull(miss, damping);
            self.links.iter_mut().for_each(|link| link.spin(link.answer(tip, pull)));
            self.lay_out();
        }
    }

    /// The pull on the tip that the joints answer by moving it nearly by `miss`.
    fn pull(&self, miss: Vec3, damping: f32) -> Vec3 {
        let moved = |pull: Vec3| {
            let links = self.links.iter();
            links.fold(pull * damping, |sum, it| {
                sum + it.answer(self.tip, pull).cross(self.tip - it.head)
            })
        };
        let answers =
            Mat4::from_columns([moved(Vec3::X), moved(Vec3::Y), moved(Vec3::Z), Vec3::ZERO]);
        answers.inverse().map_or(Vec3::ZERO, |inverse| inverse.transform_vector(miss))
    }
}
