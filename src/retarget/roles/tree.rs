//! A rig's body: its joints in one pose, without the helpers, each under the one that it goes with.

use crate::{
    asset::Skeleton,
    math::Vec3,
    retarget::{
        labels::{Label, Part},
        space::best,
    },
};

/// The most joints that are followed along a limb or a neck.
const LONGEST_CHAIN: usize = 14;
/// The most joints among which a loose one's place is sought.
const MOST_TO_REJOIN: usize = 1_024;
/// The most that are weighed for one joint.
const MOST_HOLDERS: usize = 32;

pub(super) struct Tree<'a> {
    pub places: Vec<Vec3>,
    pub labels: &'a [Label],
    pub parents: Vec<Option<usize>>,
    pub children: Vec<Vec<usize>>,
    /// The length of the longest path down from each joint, and the most joints on one.
    pub reaches: Vec<f32>,
    pub depths: Vec<usize>,
    /// Whether a joint, or one below it, is called a hand, a foot or a head.
    pub leads_to_end: Vec<bool>,
}

impl<'a> Tree<'a> {
    pub fn new(skeleton: &Skeleton, labels: &'a [Label], places: Vec<Vec3>) -> Self {
        let count = labels.len();
        let kept = Vec::from_iter(labels.iter().map(|label| !label.is_helper));
        let mut parents: Vec<Option<usize>> = Vec::with_capacity(count);
        for joint in skeleton.joints() {
            parents.push(joint.parent.and_then(|it| if kept[it] { Some(it) } else { parents[it] }));
        }
        let mut tree = Self {
            places,
            labels,
            parents,
            children: vec![Vec::new(); count],
            reaches: vec![0.0; count],
            depths: vec![1; count],
            leads_to_end: vec![false; count],
        };
        let body = Vec::from_iter((0..count).filter(|&joint| kept[joint]));
        if body.len() <= MOST_TO_REJOIN {
            body.iter().for_each(|&joint| tree.rejoin(joint, &body));
        }
        tree.measure(&body);
        tree
    }

    /// Puts a joint where its name says, if the file has it elsewhere, as with feet that an IK
    /// rig leaves under its root.
    fn rejoin(&mut self, joint: usize, body: &[usize]) {
        use Part::*;
        let Label { part, side, .. } = self.labels[joint];
        let (holders, is_end): (&[Part], _) = match part {
            Some(Foot) => (&[Shin, Leg, Thigh], true),
            Some(Hand) => (&[Forearm, Arm, UpperArm], true),
            Some(Thigh) => (&[Hips, Spine], false),
            Some(UpperArm) => (&[Collar, Shoulder, Spine, Neck], false),
            Some(Collar | Shoulder | Neck | Head) => (&[Spine, Neck], false),
            _ => return,
        };
        let can_hold = |other: &usize| self.part(*other).is_some_and(|it| holders.contains(&it));
        if self.ancestors(joint).any(|it| can_hold(&it)) {
            return;
        }
        let suits = |other: &usize| match self.labels[*other].side {
            None => !is_end,
            other_side => other_side == side && part != Some(Thigh),
        };
        let near = body.iter().copied().filter(can_hold).filter(suits);
        // It hangs from the bone that it lies beside, and not from the joint at that bone's end.
        let nearness = |&other: &usize| {
            let next = near.clone().find(|&it| self.parents[it] == Some(other)).unwrap_or(other);
            -(self.places[other].lerp(self.places[next], 0.5) - self.places[joint]).length()
        };
        let Some(holder) = best(near.clone().take(MOST_HOLDERS), nearness) else { return };
        let is_better = match is_end {
            true => {
                !body.iter().any(|&it| self.parents[it] == Some(holder) && self.part(it) == part)
            }
            false => self.parents[joint]
                .is_none_or(|old| self.distance(joint, old) > 2.0 * self.distance(joint, holder)),
        };
        if is_better && holder != joint && self.ancestors(holder).all(|it| it != joint) {
            self.parents[joint] = Some(holder);
        }
    }

    fn measure(&mut self, body: &[usize]) {
        let mut order = Vec::new();
        for &joint in body {
            self.parents[joint].map_or(&mut order, |it| &mut self.children[it]).push(joint);
        }
        for index in 0..body.len() {
            order.extend(&self.children[order[index]]);
        }
        for joint in order.into_iter().rev() {
            self.leads_to_end[joint] |=
                matches!(self.part(joint), Some(Part::Hand | Part::Foot | Part::Head));
            if let Some(parent) = self.parents[joint] {
                let reach = self.reaches[joint] + self.distance(joint, parent);
                self.reaches[parent] = self.reaches[parent].max(reach);
                self.depths[parent] = self.depths[parent].max(self.depths[joint] + 1);
                self.leads_to_end[parent] |= self.leads_to_end[joint];
            }
        }
    }

    pub fn part(&self, joint: usize) -> Option<Part> {
        self.labels[joint].part
    }

    pub fn distance(&self, a: usize, b: usize) -> f32 {
        (self.places[a] - self.places[b]).length()
    }

    pub fn ancestors(&self, joint: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.parents[joint], |&joint| self.parents[joint])
    }

    /// The joints from a root down to this one.
    pub fn path(&self, joint: usize) -> Vec<usize> {
        let mut path = Vec::from_iter([joint].into_iter().chain(self.ancestors(joint)));
        path.reverse();
        path
    }

    /// A joint and those that follow on from it, leaving what branches off.
    pub fn chain(&self, first: usize) -> Vec<usize> {
        let next = |&joint: &usize| {
            let children = self.children[joint].iter().copied();
            let is_named = children.clone().any(|child| self.leads_to_end[child]);
            let worthy = children.filter(|&child| self.leads_to_end[child] == is_named);
            // What hangs from a bone, such as a sleeve, starts before that bone's end.
            best(worthy, |&child| self.reaches[child] + 3.0 * self.distance(joint, child))
        };
        std::iter::successors(Some(first), next).take(LONGEST_CHAIN).collect()
    }

    /// Whether several chains start at a joint, as fingers do.
    pub fn fans_out(&self, joint: usize) -> bool {
        self.children[joint].iter().filter(|&&child| self.depths[child] >= 2).count() >= 2
    }
}
