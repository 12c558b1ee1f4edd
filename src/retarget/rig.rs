//! A skeleton, with all that is known of how it is built.

use std::cell::OnceCell;

use super::{
    labels::{self, Label},
    motion::{Motion, Player},
    space,
};
use crate::{
    Flicks,
    asset::{Skeleton, Take},
    math::Transform,
};

pub(crate) struct Rig<'a> {
    pub(super) skeleton: &'a Skeleton,
    first_take: Option<&'a Take>,
    labels: OnceCell<Vec<Label>>,
}

impl<'a> Rig<'a> {
    /// Some captures rest with every bone along one axis. Their first take shows their shape.
    pub fn new(skeleton: &'a Skeleton, first_take: Option<&'a Take>) -> Self {
        Self { skeleton, first_take, labels: OnceCell::new() }
    }

    pub(super) fn labels(&self) -> &[Label] {
        self.labels.get_or_init(|| labels::of(self.skeleton))
    }

    /// Each joint's transform from its parent as the skin was bound, if that is not how it rests.
    pub(super) fn bind_pose(&self) -> Option<Vec<Transform>> {
        Some(self.skeleton.anatomy.bind_pose.clone()).filter(|pose| !pose.is_empty())
    }

    /// Its first take, ready to play, and how long that lasts.
    pub(super) fn first_take(&self) -> Option<(Player<'a>, Flicks)> {
        let take = self.first_take.filter(|take| take.validate(self.skeleton).is_ok())?;
        let all = vec![true; self.skeleton.joints().len()];
        Some((Player::new(self.skeleton, Motion { take, root: None }, &all), take.duration))
    }

    pub(super) fn opening_pose(&self) -> Option<Vec<Transform>> {
        Some(self.first_take()?.0.locals(0).map(|(_, local)| local).collect())
    }

    /// The pose that it was modelled in, as far as that is known.
    pub(super) fn plain_pose(&self) -> Vec<Transform> {
        self.bind_pose().unwrap_or_else(|| space::rest_pose(self.skeleton))
    }

    /// The poses in which its shape may show, the likeliest first.
    pub(super) fn poses(&self) -> impl Iterator<Item = Vec<Transform>> {
        let rest = || Some(space::rest_pose(self.skeleton));
        (0..3).filter_map(move |index| match index {
            0 => self.bind_pose(),
            1 => rest(),
            _ => self.opening_pose(),
        })
    }
}
