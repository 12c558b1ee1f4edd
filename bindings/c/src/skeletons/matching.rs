//! An engine's own copy of a skeleton.
//!
//! An engine's importer may rename, drop, add and scale nodes. Match its nodes to the model's joints
//! once. Then, in each frame, give a node that follows a joint this matrix from its parent: multiply
//! the `kn_pose_transforms` of the joints from below `anchor` down to `joint`, scale the translation
//! by `scale`, and multiply by `undo` on the left.

use std::ffi::c_char;

use super::models::{KnModel, MODELS, signed};
use crate::{
    basics::{
        math::{KnMat4, KnTransform},
        status::KnStatus,
    },
    support::{
        Buffer, Options, filled, flags, guard, init_options, offsets, read_options, slice, text,
        unused,
    },
};
use kineo::{
    Result,
    asset::{HostNode, NodeOptions},
    internals::ensure,
};

/// A node of an engine's own skeleton.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnHostNode {
    /// Its name in the engine.
    pub name: *const c_char,
    /// The index of its parent, which may come before or after it, or -1.
    pub parent: i32,
    /// Its transform from the parent at rest.
    pub rest: KnTransform,
    pub reserved: [u32; 3],
}

/// What an engine's importer does to a skeleton.
pub type KnNodeFlags = u32;
/// A root stands for the character's own transform, and so follows no joint.
pub const KN_NODE_FIXED_ROOTS: KnNodeFlags = 1;
/// Nodes' axes may have been turned, so that only their places in the model are kept.
pub const KN_NODE_TURNED_AXES: KnNodeFlags = 2;

/// How to match an engine's nodes.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnNodeOptions {
    pub size: u32,
    /// None by default.
    pub flags: KnNodeFlags,
}

unsafe impl Options for KnNodeOptions {
    const OFFSETS: &[usize] = offsets!(size, flags);

    fn defaults() -> Self {
        Self { size: 0, flags: 0 }
    }
}

/// Fills `options` with the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_node_options_init(
    options: *mut KnNodeOptions,
    size: usize,
) -> KnStatus {
    guard(|| unsafe { init_options(options, size) })
}

/// What one of an engine's nodes follows.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnNodeLink {
    /// The index of its joint, or -1 if it follows none.
    pub joint: i32,
    /// The joint of its nearest ancestor that has one, or -1.
    pub anchor: i32,
    /// The inverse of the rests of the engine's nodes between that ancestor and itself.
    pub undo: KnMat4,
    /// The engine's units in one metre, as measured from the two rest poses. All links have the same.
    pub scale: f32,
    /// None are defined.
    pub flags: u32,
    pub reserved: [u32; 4],
}

/// Finds what each of an engine's nodes follows: by name, whatever prefix it has and however Godot
/// or Stride rewrote it, and then by its place at rest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_model_match_nodes(
    model: KnModel,
    nodes: *const KnHostNode,
    node_count: usize,
    options: *const KnNodeOptions,
    links: *mut KnNodeLink,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| unsafe {
        let out = Buffer::new(links, capacity, count, "links")?;
        let known = KN_NODE_FIXED_ROOTS | KN_NODE_TURNED_AXES;
        let has = flags(read_options(options)?.flags, known, "flags")?;
        let options = filled!(NodeOptions {
            fixed_roots: has(KN_NODE_FIXED_ROOTS),
            turned_axes: has(KN_NODE_TURNED_AXES)
        });
        let nodes = slice(nodes, node_count, "nodes")?.iter().map(|node| node.read());
        let (nodes, model) = (nodes.collect::<Result<Vec<_>>>()?, MODELS.get(model.id)?);
        let map = model.skeleton.match_nodes(&nodes, options)?;
        out.fill(map.links.iter().map(|link| KnNodeLink {
            joint: signed(link.joint),
            anchor: signed(link.anchor),
            undo: link.undo.into(),
            scale: map.scale,
            flags: 0,
            reserved: [0; 4],
        }))
    })
}

impl KnHostNode {
    pub(crate) unsafe fn read(&self) -> Result<HostNode<'_>> {
        unused(&self.reserved)?;
        let (name, parent) = (unsafe { text(self.name, "name") }?, self.parent);
        ensure!(parent >= -1, InvalidArgument, "the parent of node `{name}` is {parent}");
        Ok(HostNode { name, parent: parent.try_into().ok(), rest: self.rest.into() })
    }
}
