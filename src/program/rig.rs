//! The list of nodes that correct a pose.

use std::sync::OnceLock;

use super::{Expr, Program, Sensor, Slot};
use crate::{
    Flicks,
    asset::{Layout, Springs},
    limits,
    rig::{Copying, ModelLayer, Stride, Twist, springs::Plan},
};

/// What a controller has if it asks for more than overrides, planting and IK in their usual order.
#[derive(Debug, Default)]
pub(crate) struct Rig {
    pub nodes: Vec<Node>,
    /// The properties that its expressions read, as a pose blends them. They are in no animator's words.
    pub curves: Vec<Sensor>,
    pub model_layers: Vec<ModelLayer>,
}

#[derive(Debug)]
pub(crate) struct Node {
    pub kind: NodeKind,
    /// It is clamped to 0..=1.
    pub weight: Option<Expr>,
    /// A bit for each level of detail at which it runs.
    pub levels: u16,
}

#[derive(Debug)]
pub(crate) enum NodeKind {
    Overrides,
    /// With the real velocity's x and z.
    Stride(Stride, Box<[Expr; 2]>),
    Planting,
    /// An index of [`Program::ik`].
    Ik(usize),
    Ragdoll,
    Twist(Twist),
    Copy(Copying),
    Springs(Box<SpringsNode>),
}

#[derive(Debug)]
pub(crate) struct SpringsNode {
    pub springs: Springs,
    pub step: Flicks,
    pub plan: OnceLock<Plan>,
}

impl SpringsNode {
    #[inline]
    pub fn plan(&self, layout: &Layout) -> &Plan {
        self.plan.get_or_init(|| Plan::new(layout, &self.springs, self.step))
    }
}

impl Node {
    #[inline]
    pub fn runs_at(&self, level: u8) -> bool {
        self.levels >> level & 1 != 0
    }
}

impl Program {
    /// The rig's nodes, in order.
    #[inline]
    pub fn nodes(&self) -> &[Node] {
        match &self.rig {
            Some(rig) => &rig.nodes,
            None => self.usual_nodes.get_or_init(|| {
                let chains = (0..self.ik.len()).map(NodeKind::Ik);
                let posing = self.feet.iter().map(|_| NodeKind::Planting).chain(chains);
                let kinds =
                    [NodeKind::Overrides].into_iter().chain(posing).chain([NodeKind::Ragdoll]);
                kinds.map(|kind| self.node(kind, None)).collect()
            }),
        }
    }

    /// A node that runs at the usual levels of detail.
    pub fn node(&self, kind: NodeKind, weight: Option<Expr>) -> Node {
        let levels = match kind {
            NodeKind::Overrides | NodeKind::Ragdoll => u16::MAX,
            NodeKind::Stride(..) | NodeKind::Planting | NodeKind::Ik(_) => (1..)
                .zip(&self.lods)
                .fold(1, |bits, (level, lod)| bits | u16::from(lod.ik) << level),
            NodeKind::Twist(_) | NodeKind::Copy(_) | NodeKind::Springs(_) => 1,
        };
        Node { kind, weight, levels }
    }

    /// The word of the rig's curve of that index, which is past all that an animator can have.
    pub fn curve_slot(&self, index: usize) -> Slot {
        self.sensor_slot(limits::SENSORS, self.layers.len()) + index as Slot
    }

    /// Whether the rig remembers things in the world's space.
    pub fn rig_needs_place(&self) -> bool {
        let mut nodes = self.rig.iter().flat_map(|rig| &rig.nodes);
        self.feet.as_ref().is_some_and(|feet| feet.lock)
            || nodes.any(|node| matches!(node.kind, NodeKind::Springs(_)))
    }

    /// Works out at load what the first frame would otherwise have to.
    pub fn prepare_rig(&self) {
        let Some(layout) = self.layout.as_deref() else { return };
        let mut reads_gaits = self.feet.as_ref().is_some_and(|feet| feet.lock);
        for node in self.nodes() {
            match &node.kind {
                NodeKind::Springs(springs) => _ = springs.plan(layout),
                NodeKind::Stride(..) => reads_gaits = true,
                _ => {}
            }
        }
        for feet in self.feet.iter().filter(|_| reads_gaits) {
            self.clips.iter().for_each(|clip| _ = feet.gait(layout, clip));
        }
    }
}
