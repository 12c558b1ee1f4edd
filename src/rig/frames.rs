//! The model-space matrices of some joints, each worked out once.

use crate::{asset::Layout, math::Mat4, pose::Pose};

/// A matrix holds until it is cleared, so a joint must be final before it or one below is asked for.
#[derive(Debug, Default)]
pub(crate) struct Frames {
    matrices: Vec<Mat4>,
    known: Vec<bool>,
    waiting: Vec<usize>,
    /// What the roots are within.
    space: Mat4,
}

impl Frames {
    pub(crate) fn clear(&mut self, layout: &Layout, space: Mat4) {
        self.matrices.resize(layout.slots.len(), Mat4::IDENTITY);
        self.known.clear();
        self.known.resize(layout.slots.len(), false);
        self.space = space;
    }

    /// A joint's matrix, or with none the model's.
    #[inline]
    pub(crate) fn get(&mut self, layout: &Layout, pose: &Pose, mut joint: Option<usize>) -> Mat4 {
        while let Some(unknown) = joint.filter(|&joint| !self.known[joint]) {
            self.waiting.push(unknown);
            joint = layout.parent(unknown);
        }
        let mut matrix = joint.map_or(self.space, |joint| self.matrices[joint]);
        while let Some(joint) = self.waiting.pop() {
            matrix = matrix * pose.transform(layout, joint).to_matrix();
            (self.matrices[joint], self.known[joint]) = (matrix, true);
        }
        matrix
    }
}
