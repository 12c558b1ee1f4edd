//! What is done to the target's limbs once they point as the source's do.

use std::f32::consts::PI;

use super::Figure;
use crate::{
    asset::{NodeKind, Role, Side},
    math::{Quat, Vec3},
    retarget::{
        labels::Label,
        space::{middle, ramp, twist, unit},
        transfer::Transfer,
    },
};

/// Bends a limb so that its end is at `goal`, or as near as it reaches. `bulge` is the way that its
/// middle goes from the neutral pose.
pub(super) fn reach(work: &mut Transfer<'_>, [top, mid, end]: [usize; 3], goal: Vec3, bulge: Vec3) {
    let (start, bones) = (work.place(top), [(top, mid), (mid, end)]);
    let [upper, lower] = bones.map(|(from, to)| work.place(to) - work.place(from));
    let (a, b, Some(axis)) = (upper.length(), lower.length(), (goal - start).normalized()) else {
        return;
    };
    let distance = (goal - start).length().min(a + b).max((a - b).abs()).max(1e-9);
    // A straight limb has no bend of its own to go by.
    let (old_axis, hint) = (unit(upper + lower), work.turn(top) * bulge * (0.03 * (a + b)));
    let pole = Quat::between(old_axis, axis) * (upper + hint).across(old_axis);
    let along = (a * a - b * b + distance * distance) / (2.0 * distance);
    let bent = axis * along + unit(pole) * (a * a - along * along).max(0.0).sqrt();
    for (joint, old, new) in [(top, upper, bent), (mid, lower, axis * distance - bent)] {
        work.set_turn(joint, Quat::between(old, new) * work.turn(joint));
    }
}

/// Brings the target's hands as close as the source's are, where those nearly touch.
pub(super) fn join_hands(work: &mut Transfer<'_>, from: &Figure<'_>, to: &Figure<'_>) {
    let source = Side::BOTH.map(|side| work.source[from.joint(Role::HAND, side)].translation);
    let closeness = 1.0 - ramp((source[0] - source[1]).length() / from.arm, 0.45, 0.9);
    if closeness == 0.0 {
        return;
    }
    let arms = Side::BOTH.map(|side| to.limb(Role::ARM, side));
    let (hands, half) = (arms.map(|arm| work.place(arm[2])), 0.5 * to.arm / from.arm);
    let offsets = [half, -half].map(|sign| (source[0] - source[1]) * sign);
    // Broad shoulders cannot join the hands as far out, so the meeting place gives way.
    let mut meeting = middle(hands);
    for _ in 0..16 {
        let excess = [0, 1].map(|side| {
            let way = meeting + offsets[side] - work.place(arms[side][0]);
            unit(way) * (way.length() - 0.995 * to.arm).max(0.0)
        });
        meeting = meeting - excess[0] - excess[1];
    }
    for side in 0..2 {
        reach(work, arms[side], hands[side].lerp(meeting + offsets[side], closeness), -Vec3::Z);
    }
}

/// A joint that takes a part of the twist between two others.
pub(super) struct Twist {
    pub joint: usize,
    /// The top of the bone that it lies on.
    bone: usize,
    axis: Vec3,
    between: [usize; 2],
    share: f32,
}

impl Twist {
    /// Those of one bone of a limb: the upper or the lower.
    pub fn of(
        figure: &Figure<'_>,
        labels: &[Label],
        limb: [usize; 3],
        is_upper: bool,
    ) -> Vec<Self> {
        let (stand, [top, end]) =
            (&figure.stand, if is_upper { [limb[0], limb[1]] } else { [limb[1], limb[2]] });
        let bone = stand.place(end) - stand.place(top);
        let (axis, length) = (unit(bone), bone.length());
        let has_role = |joint: usize| figure.roles.roles().any(|(_, other)| other == joint);
        let twist = |&joint: &usize| {
            let way = stand.place(joint) - stand.place(top);
            let (along, aside) = (way.dot(axis) / length, way.across(axis).length() / length);
            let is_in_chain = stand.carries(joint, end);
            let is_on_bone = aside < 0.02 && (0.15..0.95).contains(&along);
            let is_unnamed = labels[joint].part.is_none() && !labels[joint].is_helper;
            let is_bone = stand.skeleton.kind(joint) == NodeKind::Bone;
            let twists =
                is_in_chain || labels[joint].is_twist || is_on_bone && is_unnamed && is_bone;
            (twists && aside < 0.3 && !has_role(joint)).then_some(())?;
            let along = along.clamp(0.0, 1.0);
            // One beside an upper bone holds the skin back from that bone's own twist.
            Some(match stand.anchors[top].filter(|_| is_upper && !is_in_chain) {
                Some(holder) => {
                    Self { joint, bone: top, axis, between: [holder, top], share: along - 1.0 }
                }
                None => {
                    let to_end = (stand.place(end) - stand.place(joint)).normalized();
                    let axis =
                        to_end.filter(|it| is_in_chain && it.dot(axis) > 0.7).unwrap_or(axis);
                    Self { joint, bone: top, axis, between: [top, end], share: along }
                }
            })
        };
        let own = stand.carried(top)[1..].iter().filter(|&&joint| !stand.carries(end, joint));
        own.filter_map(twist).collect()
    }

    /// For a forearm that has no such joint, where the source relied on one or is a capture, which
    /// has all of the twist in its wrist.
    pub fn of_whole_forearm(figure: &Figure<'_>, [_, joint, hand]: [usize; 3]) -> Self {
        let axis = unit(figure.stand.place(hand) - figure.stand.place(joint));
        Self { joint, bone: joint, axis, between: [joint, hand], share: 0.5 }
    }

    pub fn apply(&self, work: &mut Transfer<'_>) {
        let [outer, inner] = self.between.map(|joint| work.turn(joint));
        let angle = twist(outer.inverse() * inner, self.axis);
        // At half a turn the angle changes its sign, so the share dies away before that.
        let angle = angle * (1.0 - ramp(angle.abs(), 0.75 * PI, PI));
        let own = Quat::from_axis_angle(self.axis, self.share * angle);
        work.set_turn(self.joint, work.turn(self.bone) * own);
    }
}
