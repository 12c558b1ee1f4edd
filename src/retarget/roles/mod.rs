//! Which joint of a rig has each humanoid role.

mod fingers;
mod limbs;
mod shape;
mod tree;

use super::{
    Rig,
    labels::{Label, Part},
    space,
};
use crate::{
    Result,
    asset::{Humanoid, Role, Side},
    math::Transform,
};

impl Rig<'_> {
    /// The roles that its file lists or else that are detected, with the document's corrections.
    /// Those that a humanoid must have are all there.
    pub(crate) fn roles(&self) -> Result<Humanoid> {
        self.known_roles().complete()
    }

    /// As [`Rig::roles`], however few they are.
    pub(crate) fn known_roles(&self) -> Humanoid {
        let (anatomy, mut roles) = (&self.skeleton.anatomy, Humanoid::EMPTY);
        anatomy.listed.iter().for_each(|&(role, joint)| roles.set(role, Some(joint)));
        if roles.missing().next().is_some() {
            let find = |pose: Vec<Transform>| {
                let frames = space::frames(self.skeleton, &Transform::IDENTITY, &pose);
                let places = frames.iter().map(|frame| frame.translation).collect();
                shape::find(&tree::Tree::new(self.skeleton, self.labels(), places))
            };
            roles = self.poses().find_map(find).unwrap_or_else(|| {
                let mut named = by_names_alone(self.labels());
                // A beast may have every name. It takes the document's word to stand it up.
                if named.missing().next().is_none() && anatomy.corrections.is_empty() {
                    named.set(Role::HIPS, None);
                }
                named
            });
            anatomy.listed.iter().for_each(|&(role, joint)| roles.set(role, Some(joint)));
        }
        anatomy.corrections.iter().for_each(|&(role, joint)| roles.set(role, joint));
        roles
    }
}

/// What is plain in a rig that is not shaped as a whole humanoid, for a document to complete.
fn by_names_alone(labels: &[Label]) -> Humanoid {
    let mut roles = Humanoid::EMPTY;
    let mut give = |role: Role, side: Option<Side>, parts: &[Part]| {
        let is_free = |joint: usize| roles.roles().all(|(_, other)| other != joint);
        let find = |&part: &Part| {
            let suits = |it: &Label| it.part == Some(part) && it.side == side && !it.is_helper;
            (0..labels.len()).find(|&joint| suits(&labels[joint]) && is_free(joint))
        };
        let joint = parts.iter().find_map(find);
        roles.set(role.on(side.unwrap_or(Side::Left)), joint);
    };
    give(Role::HIPS, None, &[Part::Hips]);
    for role in [Role::SPINE, Role::CHEST, Role::UPPER_CHEST] {
        give(role, None, &[Part::Spine]);
    }
    give(Role::NECK, None, &[Part::Neck]);
    give(Role::HEAD, None, &[Part::Head]);
    for side in Side::BOTH.map(Some) {
        give(Role::UPPER_ARM, side, &[Part::UpperArm, Part::Arm, Part::Shoulder]);
        give(Role::SHOULDER, side, &[Part::Collar, Part::Shoulder]);
        give(Role::LOWER_ARM, side, &[Part::Forearm]);
        give(Role::HAND, side, &[Part::Hand]);
        give(Role::UPPER_LEG, side, &[Part::Thigh, Part::Leg, Part::Hips]);
        give(Role::LOWER_LEG, side, &[Part::Shin, Part::Leg]);
        give(Role::FOOT, side, &[Part::Foot]);
        give(Role::TOES, side, &[Part::Toe]);
    }
    roles
}
