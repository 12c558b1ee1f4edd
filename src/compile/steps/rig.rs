//! The rig's list of nodes: `[rig]`, `[stride]`, `[twist]`, `[copy]` and layers in model space.

use std::collections::BTreeSet;

use super::{Compiler, place_of};
use crate::{
    Name,
    asset::Layout,
    compile::{
        document::{self, Formula, LayerSpace},
        expression::sensor_calls,
        reader::At,
    },
    limits,
    program::{Expr, Node, NodeKind, Parameter, Rig, Sensor},
    rig::{Copying, Feet, ModelLayer, Stride, Twist},
};

const KINDS: [&str; 8] =
    ["overrides", "stride", "planting", "ik", "ragdoll", "twist", "copy", "springs"];

/// A rig that is being put together, with each node's name, such as `ik.gaze`.
#[derive(Default)]
struct Draft {
    nodes: Vec<(String, Node)>,
    curves: Vec<Sensor>,
}

impl Compiler<'_> {
    /// Runs last, since it changes what `property` means in an expression.
    pub(super) fn rig(&mut self) {
        let (document, mut draft) = (self.document, Draft::default());
        self.add_node(&mut draft, "overrides", Some(NodeKind::Overrides), &None);
        if let Some(table) = &document.stride {
            let stride = self.stride(table, &mut draft);
            self.add_node(&mut draft, "stride", stride, &table.weight);
        }
        if let Some(table) = &document.planting {
            self.add_node(&mut draft, "planting", Some(NodeKind::Planting), &table.weight);
        }
        for (name, table) in document.ik.iter().take(limits::IK_CHAINS) {
            let index = self.program.ik.iter().position(|it| it.name == Name::new(name));
            self.add_node(
                &mut draft,
                &format!("ik.{}", **name),
                index.map(NodeKind::Ik),
                &table.weight,
            );
        }
        self.add_node(&mut draft, "ragdoll", Some(NodeKind::Ragdoll), &None);
        let usual = draft.nodes.len() - usize::from(draft.nodes.iter().any(|it| it.0 == "stride"));
        self.followers(&mut draft);
        let springs = self.springs().map(|springs| NodeKind::Springs(Box::new(springs)));
        self.add_node(&mut draft, "springs", springs, &document.rig.spring_weight);
        self.keep_at_levels(&mut draft);
        self.reorder(&mut draft);
        let model_layers = self.model_layers();
        let is_usual = draft.nodes.len() == usual
            && draft.nodes.iter().all(|(_, node)| node.weight.is_none())
            && self.program.ik.iter().all(|chain| chain.hold.is_none())
            && self.program.feet.as_ref().is_none_or(|feet| !feet.lock)
            && document.lod.iter().all(|level| level.keep.is_empty())
            && document.rig.order.is_empty()
            && model_layers.is_empty();
        if !is_usual && self.program.layout.is_some() {
            let nodes = draft.nodes.into_iter().map(|(_, node)| node).collect();
            self.program.rig = Some(Box::new(Rig { nodes, curves: draft.curves, model_layers }));
        }
    }

    fn add_node(
        &mut self,
        draft: &mut Draft,
        name: &str,
        kind: Option<NodeKind>,
        weight: &Option<At<Formula>>,
    ) {
        let weight = weight.as_ref().and_then(|formula| {
            self.read_curves(formula, draft)?;
            let weight = self.number(formula)?;
            weight
                .as_constant()
                .into_iter()
                .for_each(|it| _ = self.check_weight(it, formula.place));
            Some(weight)
        });
        draft.nodes.extend(kind.map(|kind| (name.to_owned(), self.program.node(kind, weight))));
    }

    /// Brings into scope the properties that an expression reads, as a pose blends them.
    fn read_curves(&mut self, formula: &At<Formula>, draft: &mut Draft) -> Option<()> {
        let Formula::Text(text) = &formula.value else { return Some(()) };
        for (_, path, offset) in sensor_calls(text).into_iter().filter(|it| it.0 == "property") {
            let (call, count) = (format!("property('{path}')"), draft.curves.len());
            if draft.curves.iter().any(|it| it.parameter.name == Name::new(&call)) {
                continue;
            }
            let place = self.report.within_string(formula.place, text, offset);
            let (subject, kind, default) =
                self.sensed_property(&At { value: path.to_owned(), place })?;
            self.report.limit(place, count + 1, limits::SENSORS, "properties in the rig")?;
            let (name, slot) =
                (self.name(&At { value: call.clone(), place }), self.program.curve_slot(count));
            let parameter = Parameter { name, kind, slot, default, damp: 0.0, buffer: 0 };
            self.scope.insert(call, parameter);
            draft.curves.push(Sensor { subject, parameter });
        }
        Some(())
    }

    fn stride(&mut self, table: &At<document::Stride>, draft: &mut Draft) -> Option<NodeKind> {
        let planting = &self.document.planting;
        self.needed(table.place, "`stride` needs the `legs` of `planting`", planting);
        let given = self.needed(table.place, "`stride` needs `velocity`", &table.velocity)?;
        let shape = "`velocity` is an expression, a pair of them, or a vec2 parameter";
        self.report.require(matches!(given.len(), 1 | 2), given.place, shape).then_some(())?;
        given.iter().try_for_each(|axis| self.read_curves(axis, draft))?;
        let mut velocity = self.coordinates(given, given.place)?;
        if velocity.len() == 1 {
            velocity.insert(0, Expr::constant(0.0));
        }
        let scales = self.range("scale", table.scale, 0.0..=10.0).unwrap_or([0.3, 1.75]);
        let degrees = self.ranged("max_degrees", table.max_degrees, 0.0..=135.0).unwrap_or(60.0);
        let (feet, layout) = (self.program.feet.clone()?, self.program.layout.clone()?);
        let spine = match &table.spine {
            None => spine(&layout, &feet),
            Some(names) => {
                let most = limits::JOINTS_PER_CHAIN;
                self.report.limit(names.place, names.len(), most, "joints in the spine")?;
                let spine = self.descending(names)?;
                let fits = spine.first().is_none_or(|&first| is_upper_body(&layout, &feet, first));
                self.report.require(
                    fits,
                    names.place,
                    "the spine is below the pelvis, and above no leg",
                );
                spine
            }
        };
        let stride = Stride { scales, max_turn: degrees.to_radians(), spine };
        Some(NodeKind::Stride(stride, Box::new(velocity.try_into().ok()?)))
    }

    fn followers(&mut self, draft: &mut Draft) -> Option<()> {
        let document = self.document;
        for (count, (name, table)) in (1..).zip(document.twist.iter()) {
            self.report.limit(name.place, count, limits::FOLLOWERS, "twists")?;
            let twist = self.twist(table).map(NodeKind::Twist);
            self.add_node(draft, &format!("twist.{}", **name), twist, &table.weight);
        }
        for (count, (name, table)) in (1..).zip(document.copy.iter()) {
            self.report.limit(name.place, count, limits::FOLLOWERS, "copies")?;
            let copy = self.copy(table).map(NodeKind::Copy);
            self.add_node(draft, &format!("copy.{}", **name), copy, &table.weight);
        }
        Some(())
    }

    fn twist(&mut self, table: &At<document::Twist>) -> Option<Twist> {
        let name = self.needed(table.place, "a twist needs `from`", &table.from)?;
        self.needed(table.place, "a twist needs `shares`", &table.shares.first())?;
        let most = limits::JOINTS_PER_CHAIN;
        self.report.limit(table.place, table.shares.len(), most, "joints in the twist")?;
        let from = self.find_joint(name);
        let shares = Vec::from_iter(table.shares.iter().map(|(name, share)| {
            let (joint, share) =
                (self.find_joint(name), self.ranged("shares", Some(*share), -1.0..=1.0));
            self.report.require(
                joint != Some(from?),
                name.place,
                "a joint cannot share its own twist",
            );
            joint.zip(share)
        }));
        let shares: Vec<_> = shares.into_iter().collect::<Option<_>>()?;
        let twist = Twist::new(self.program.layout.as_ref()?, from?, &shares);
        let message = format_args!("`{}` has no bone to twist about", name.value);
        self.report.require(twist.is_some(), name.place, message);
        twist
    }

    fn copy(&mut self, table: &At<document::Copying>) -> Option<Copying> {
        let [joint, from] = [&table.joint, &table.from].map(|key| {
            let name = self.needed(table.place, "a copy needs `joint` and `from`", key)?;
            self.find_joint(name)
        });
        let (joint, from) = (joint?, from?);
        let is_apart = joint != from && !self.program.layout.as_ref()?.is_below(from, joint);
        self.report.require(
            is_apart,
            table.place,
            "a joint cannot follow itself or one that it carries",
        );
        Some(Copying { joint, from, moves: table.translation })
    }

    /// The places in the list of the nodes that a name stands for.
    fn find_nodes(&mut self, draft: &Draft, name: &At<String>) -> Vec<usize> {
        let is_meant = |own: &str| own == **name || own.split('.').next() == Some(name);
        let found =
            Vec::from_iter((0..draft.nodes.len()).filter(|&at| is_meant(&draft.nodes[at].0)));
        if found.is_empty() && !KINDS.contains(&name.as_str()) {
            let known = draft.nodes.iter().map(|(own, _)| own.as_str()).chain(KINDS);
            self.report.unknown(name.place, "node", name, BTreeSet::from_iter(known));
        }
        found
    }

    fn keep_at_levels(&mut self, draft: &mut Draft) {
        for (level, table) in (1..=limits::LODS).zip(&self.document.lod) {
            for name in table.keep.iter() {
                for at in self.find_nodes(draft, name) {
                    draft.nodes[at].1.levels |= 1 << level;
                }
            }
        }
    }

    /// The nodes that are listed take one another's places, and the others stay where they are.
    fn reorder(&mut self, draft: &mut Draft) {
        let (mut listed, mut places) = (Vec::new(), BTreeSet::new());
        for name in &self.document.rig.order {
            let found = self.find_nodes(draft, name);
            let (count, is_kind) = (listed.len(), KINDS.contains(&name.as_str()));
            listed.extend(found.iter().filter(|&&at| places.insert(at)));
            let is_new = is_kind || found.is_empty() || listed.len() > count;
            self.report.require(is_new, name.place, format_args!("`{}` is already listed", **name));
        }
        let mut ranks = Vec::from_iter(0..draft.nodes.len());
        listed.into_iter().zip(places).for_each(|(node, place): (usize, _)| ranks[node] = place);
        let mut ranked = Vec::from_iter(ranks.into_iter().zip(draft.nodes.drain(..)));
        ranked.sort_by_key(|it| it.0);
        draft.nodes.extend(ranked.into_iter().map(|it| it.1));
    }

    fn model_layers(&mut self) -> Vec<ModelLayer> {
        let mut layers = Vec::new();
        for (name, table) in self.document.layers.iter() {
            let Some(At { value: LayerSpace::Model, place }) = table.space else { continue };
            let why = "applies only to a layer that replaces what is below it";
            let layer = self.program.layers.iter().find(|it| it.name == Name::new(name));
            let (layout, adds) =
                (self.program.layout.as_ref(), layer.is_some_and(|it| it.additive.is_some()));
            let found =
                layer.and_then(|it| Some(ModelLayer::new(layout?, it.name, it.mask.as_ref()?)));
            layers.extend(found.filter(|it| !it.pivots.is_empty()));
            let has_joints = layout.is_some() || self.lacks_source;
            self.report.require(has_joints, place, "`space` applies only to a model");
            self.refuse(&[("space", place_of(&table.space).filter(|_| adds))], why);
        }
        layers
    }
}

fn is_upper_body(layout: &Layout, feet: &Feet, joint: usize) -> bool {
    let mut hips = feet.legs.iter().map(|leg| leg.limb.joints[0]);
    let is_apart =
        |hip| hip != joint && !layout.is_below(hip, joint) && !layout.is_below(joint, hip);
    layout.is_below(joint, feet.pelvis) && hips.all(is_apart)
}

/// The first joints of the largest part that the pelvis carries besides the legs, up to where it forks.
fn spine(layout: &Layout, feet: &Feet) -> Vec<usize> {
    let below = |joint: usize| layout.skeleton().below(Some(joint));
    let parts = below(feet.pelvis).filter(|&joint| is_upper_body(layout, feet, joint));
    let first = parts.max_by_key(|&joint| below(joint).len());
    let next = |&joint: &usize| {
        let children = below(joint).filter(|&it| layout.parent(it) == Some(joint));
        let largest = children.max_by_key(|&it| below(it).len());
        largest.filter(|&it| 4 * (below(it).len() + 1) > 3 * below(joint).len())
    };
    std::iter::successors(first, next).take(3).collect()
}
