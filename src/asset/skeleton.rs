//! The hierarchy that poses move.

use std::ops::Range;

use super::{Anatomy, joint_names::JointNames, nodes::Nodes};
use crate::{
    Name, Result,
    error::ensure,
    limits,
    math::{Mat4, Transform, Vec3},
};

/// One node of a skeleton.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Joint {
    /// The name in the file, or `#<node index>` where that is missing or not unique.
    pub name: Name,
    /// The parent's index, which is lower than this joint's.
    pub parent: Option<usize>,
    /// The transform from the parent where no clip animates it.
    pub rest: Transform,
    /// The name in the file, where other nodes have it too but this is the one bone or joint.
    pub(crate) alias: Option<Name>,
}

impl Joint {
    /// What an artist, and so another file, calls it.
    pub(crate) fn usual_name(&self) -> Name {
        self.alias.unwrap_or(self.name)
    }

    pub(crate) fn text_bytes(&self) -> usize {
        self.usual_name().text().map_or(0, |text| text.len())
    }
}

/// One morph weight that a pose carries.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MorphTarget {
    /// The joint that holds the mesh.
    pub joint: usize,
    /// The name in the file, or the target's index within its mesh.
    pub name: Name,
    /// The weight where no clip animates it.
    pub rest: f32,
}

/// Joints, parents first, and morph targets.
#[derive(Clone, Debug, Default)]
pub struct Skeleton {
    joints: Vec<Joint>,
    morph_targets: Vec<MorphTarget>,
    /// For each joint, the index after the last of all below it.
    ends: Vec<usize>,
    pub(super) names: JointNames,
    pub(super) nodes: Nodes,
    size: Option<f32>,
    pub(crate) anatomy: Anatomy,
}

impl PartialEq for Skeleton {
    fn eq(&self, other: &Self) -> bool {
        self.joints == other.joints && self.morph_targets == other.morph_targets
    }
}

impl Skeleton {
    /// Makes a skeleton. The joints must be in depth-first order.
    pub(crate) fn new(joints: Vec<Joint>, morph_targets: Vec<MorphTarget>) -> Result<Self> {
        let (count, most) = (joints.len(), limits::JOINTS);
        ensure!(count <= most, LimitExceeded, "there are {count} joints; the limit is {most}");
        let (mut ends, mut open) = (vec![count; count], Vec::new());
        for (index, Joint { name, parent, rest, .. }) in joints.iter().enumerate() {
            while let Some(done) = open.pop_if(|last| Some(*last) != *parent) {
                ends[done] = index;
            }
            let ordered = open.last() == parent.as_ref();
            open.push(index);
            ensure!(ordered, InvalidArgument, "joint `{name}` does not come after its parent");
            let finite = rest.to_matrix().0.iter().all(|number| number.is_finite());
            ensure!(finite, InvalidArgument, "joint `{name}` has a NaN or infinite transform");
        }
        for MorphTarget { joint, name, rest } in &morph_targets {
            let valid = *joint < count && rest.is_finite();
            ensure!(valid, InvalidArgument, "morph target `{name}` has a bad joint or weight");
        }
        let (names, nodes) = (JointNames::new(&joints), Nodes::default());
        Ok(Self {
            joints,
            morph_targets,
            ends,
            names,
            nodes,
            size: None,
            anatomy: Anatomy::default(),
        })
    }

    /// Takes the size from the character, and not from the scenery that a file may hold too: from
    /// the largest skin, or failing that from the largest part that some clip moves.
    pub(crate) fn measure(&mut self, skins: &[super::Skin], animated: &[bool]) {
        let places: Vec<_> = self.rest_matrices().iter().map(Mat4::translation).collect();
        let (mut parts, mut next) = (Vec::new(), 0);
        while let Some(top) = (next..places.len()).find(|&joint| animated[joint]) {
            next = self.ends[top];
            parts.push(diagonal(places[top..next].iter().copied()));
        }
        let skins = skins.iter().map(|skin| diagonal(skin.joints.iter().map(|&it| places[it])));
        self.size = (skins.flatten().reduce(f32::max))
            .or(parts.into_iter().flatten().reduce(f32::max))
            .or(diagonal(places.iter().copied()).map(|whole| whole.min(1.0)));
    }

    /// The same skeleton, with the size that it was once measured to have.
    pub(crate) fn with_size(self, size: f32) -> Result<Self> {
        ensure!(size >= 1e-6 && size.is_finite(), InvalidArgument, "a skeleton's size is {size}");
        Ok(Self { size: Some(size), ..self })
    }

    /// A copy in which every length is multiplied by `factor`.
    pub(crate) fn resized(&self, factor: f32) -> Result<Self> {
        let mut new = Self { size: self.size.map(|size| size * factor), ..self.clone() };
        let rests = new.joints.iter_mut().map(|joint| &mut joint.rest);
        for Transform { translation, .. } in rests.chain(&mut new.anatomy.bind_pose) {
            *translation = *translation * factor;
            ensure!(translation.is_finite(), InvalidArgument, "a bone is too long for that unit");
        }
        new.nodes.resize(factor);
        new.anatomy.springs.resize(factor);
        Ok(new)
    }

    /// The diagonal of the box round the character at rest, or 1 where it is a single point.
    pub(crate) fn size(&self) -> f32 {
        self.size.unwrap_or(1.0)
    }

    /// The index of a joint. A prefix such as `mixamorig:` may be left out, added or another.
    pub fn find_joint(&self, name: &str) -> Option<usize> {
        self.names.find(name)
    }

    /// All the joints below one, or with none the whole skeleton.
    pub(crate) fn below(&self, joint: Option<usize>) -> Range<usize> {
        joint.map_or(0..self.joints.len(), |joint| joint + 1..self.ends[joint])
    }

    /// The joints, in the order of a pose.
    pub fn joints(&self) -> &[Joint] {
        &self.joints
    }

    /// The morph targets, in the order of a pose's weights.
    pub fn morph_targets(&self) -> &[MorphTarget] {
        &self.morph_targets
    }

    /// Each joint's model-space matrix at rest.
    pub fn rest_matrices(&self) -> Vec<Mat4> {
        let mut matrices: Vec<Mat4> = Vec::with_capacity(self.joints.len());
        for joint in &self.joints {
            let local = joint.rest.to_matrix();
            matrices.push(joint.parent.map_or(local, |parent| matrices[parent] * local));
        }
        matrices
    }
}

/// The diagonal of the box round some points, unless they are all one.
fn diagonal(points: impl Iterator<Item = Vec3> + Clone) -> Option<f32> {
    let side = |axis: usize| {
        let places = points.clone().map(|point| point.to_array()[axis]);
        places.clone().fold(f32::MIN, f32::max) - places.fold(f32::MAX, f32::min)
    };
    Some(Vec3::new(side(0), side(1), side(2)).length()).filter(|it| *it > 1e-6 && it.is_finite())
}
