//! Working memory, which each thread keeps so that posing allocates only to grow.

use std::{cell::Cell, thread::LocalKey};

use super::{Blender, Matrices, Pose, Skip};
use crate::{asset::Layout, math::Mat4};

thread_local! {
    static SCRATCH: Cell<Option<Box<Scratch>>> = const { Cell::new(None) };
}

#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub blender: Blender,
    pub pose: Pose,
    /// The pose of the update before last.
    pub earlier: Pose,
    pub matrices: Matrices,
    pub selection: Selection,
    /// For each joint, its place in a skin.
    pub in_skin: Vec<Option<u32>>,
    /// A far character's matrices, on their way to its trail.
    pub far: Vec<Mat4>,
}

impl Scratch {
    #[inline]
    pub(crate) fn with<R>(work: impl FnOnce(&mut Self) -> R) -> R {
        lend(&SCRATCH, work)
    }
}

/// Lends a thread's own value. A host may call while the thread is ending and that has gone, and
/// then gets a new one.
#[inline]
pub(crate) fn lend<T: Default, R>(
    key: &'static LocalKey<Cell<Option<Box<T>>>>,
    work: impl FnOnce(&mut T) -> R,
) -> R {
    let mut value = key.try_with(Cell::take).ok().flatten().unwrap_or_default();
    let result = work(&mut value);
    _ = key.try_with(|kept| kept.set(Some(value)));
    result
}

/// The part of a pose that is wanted: some joints and their ancestors, or the morph weights.
#[derive(Debug, Default)]
pub(crate) struct Selection {
    joints: Vec<bool>,
    skipped: Vec<bool>,
}

impl Selection {
    /// Selects no joint.
    pub(crate) fn clear(&mut self, layout: &Layout, with_morphs: bool) {
        self.joints.clear();
        self.joints.resize(layout.slots.len(), false);
        self.skipped.clear();
        self.skipped.resize(layout.links.len(), true);
        self.skipped.resize(layout.rest_linear.len(), !with_morphs);
    }

    pub(crate) fn add_chain(&mut self, layout: &Layout, tip: usize) {
        let mut next = Some(tip);
        while let Some(joint) = next.filter(|&joint| !self.joints[joint]) {
            (self.joints[joint], self.skipped[layout.locate(joint).0]) = (true, false);
            next = layout.parent(joint);
        }
    }

    pub(crate) fn has(&self, joint: usize) -> bool {
        self.joints[joint]
    }

    pub(crate) fn skip(&self) -> Skip<'_> {
        Skip(&self.skipped)
    }
}
