//! What a skeleton keeps of its file's nodes: where each joint came from, and the sockets.

use std::collections::BTreeMap;

use super::{Joint, Skeleton, joint_names::without_prefix};
use crate::{
    Name, Result,
    error::ensure,
    math::{Mat4, Transform},
};

/// What a joint was in its file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum NodeKind {
    #[default]
    Plain,
    Bone,
    /// A child that holds its parent's scale, so that the other children do not inherit it.
    Scaler,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Origin {
    /// The index of its node in the file.
    pub node: u32,
    pub kind: NodeKind,
}

/// A named node that nothing moves but its parent, and so is in no pose.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Socket {
    /// The name in the file.
    pub name: Name,
    /// The joint that carries it, or none if it stays put in the model.
    pub joint: Option<usize>,
    /// Its matrix in that joint's space.
    pub offset: Mat4,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Nodes {
    /// One for each joint, or none if the skeleton is from no file.
    origins: Vec<Origin>,
    sockets: Vec<Socket>,
    by_name: BTreeMap<Name, usize>,
}

impl Nodes {
    pub fn resize(&mut self, factor: f32) {
        let places = self.sockets.iter_mut().flat_map(|socket| &mut socket.offset.0[12..15]);
        places.for_each(|length| *length *= factor);
    }
}

impl Skeleton {
    /// Takes note of a file's nodes. A socket that has the name of a joint or of another is left out.
    pub(crate) fn with_nodes(
        mut self,
        origins: Vec<Origin>,
        mut sockets: Vec<Socket>,
    ) -> Result<Self> {
        let count = self.joints().len();
        let is_sound = |it: &Socket| {
            it.joint.is_none_or(|joint| joint < count)
                && it.offset.0.iter().all(|it| it.is_finite())
        };
        let fit = [0, count].contains(&origins.len()) && sockets.iter().all(is_sound);
        ensure!(fit, InvalidArgument, "a skeleton's nodes do not fit its joints");
        self.names.add_numbers(origins.iter().map(|origin| origin.node));
        let mut by_name = BTreeMap::new();
        sockets.retain(|socket| {
            let next = by_name.len();
            !self.names.has(socket.name) && *by_name.entry(socket.name).or_insert(next) == next
        });
        for (index, socket) in sockets.iter().enumerate() {
            let bare = Name::new(without_prefix(&socket.name.to_string()));
            if !self.names.has(bare) {
                by_name.entry(bare).or_insert(index);
            }
        }
        self.nodes = Nodes { origins, sockets, by_name };
        Ok(self)
    }

    pub(crate) fn origins(&self) -> &[Origin] {
        &self.nodes.origins
    }

    /// The named nodes that are not joints. Each can be asked for as a socket, as any joint can.
    pub fn sockets(&self) -> &[Socket] {
        &self.nodes.sockets
    }

    #[inline]
    pub(crate) fn socket(&self, name: Name) -> Option<&Socket> {
        self.nodes.by_name.get(&name).map(|&index| &self.nodes.sockets[index])
    }

    pub(crate) fn kind(&self, joint: usize) -> NodeKind {
        self.nodes.origins.get(joint).map_or(NodeKind::Bone, |origin| origin.kind)
    }

    /// A copy in which some joints, given in order, are followed by a [`NodeKind::Scaler`]. It comes
    /// with the index that each joint has there.
    pub(crate) fn with_scalers(&self, scaled: &[usize]) -> Result<(Self, Vec<usize>)> {
        let count = self.joints().len();
        let index_of =
            Vec::from_iter((0..count).map(|it| it + scaled.partition_point(|&at| at < it)));
        let origin = |joint: usize| {
            let fallback = Origin { node: joint as u32, kind: NodeKind::Bone };
            self.nodes.origins.get(joint).copied().unwrap_or(fallback)
        };
        let mut node = (0..count).map(|joint| origin(joint).node).max().unwrap_or(0);
        let (mut joints, mut origins) = (Vec::new(), Vec::new());
        for (index, joint) in self.joints().iter().enumerate() {
            joints.push(Joint { parent: joint.parent.map(|it| index_of[it]), ..joint.clone() });
            origins.push(origin(index));
            if scaled.binary_search(&index).is_ok() {
                node += 1;
                let (name, parent) = (Name::intern(&format!("#{node}"))?, Some(index_of[index]));
                joints.push(Joint { name, parent, rest: Transform::IDENTITY, alias: None });
                origins.push(Origin { node, kind: NodeKind::Scaler });
            }
        }
        let (mut morphs, mut sockets) = (self.morph_targets().to_vec(), self.sockets().to_vec());
        morphs.iter_mut().for_each(|morph| morph.joint = index_of[morph.joint]);
        for joint in sockets.iter_mut().filter_map(|socket| socket.joint.as_mut()) {
            *joint = index_of[*joint] + usize::from(scaled.binary_search(joint).is_ok());
        }
        let anatomy = self.anatomy.renumbered(&index_of, joints.len());
        let skeleton = Self::new(joints, morphs)?.with_size(self.size())?.with_anatomy(anatomy)?;
        Ok((skeleton.with_nodes(origins, sockets)?, index_of))
    }
}
