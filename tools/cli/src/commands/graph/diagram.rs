//! What a diagram shows, in any language. Nodes are known by their indices, so a name is only ever
//! a label.

use std::collections::{BTreeMap, BTreeSet};

use kineo::{
    Controller, Name,
    controller::{LayerInfo, StateInfo, TransitionInfo},
};

use crate::{
    output::{Result, counted},
    text,
};

#[derive(Default)]
pub struct Diagram {
    /// A group comes before all that it holds.
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
}

pub struct Node {
    pub shape: Shape,
    pub lines: Vec<String>,
    pub group: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    State,
    /// A layer or a nested machine. Its first node is its start.
    Group,
    Start,
    Any,
}

pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub lines: Vec<String>,
    /// Whether it is a `then`.
    pub is_dashed: bool,
}

impl Diagram {
    pub fn of(controller: &Controller) -> Result<Self> {
        let (mut diagram, mut layers) = (Self::default(), controller.layers());
        let is_layered = layers.len() > 1;
        layers.retain(|layer| !layer.initial.is_none());
        for layer in layers {
            let title = vec![format!("layer {}", layer.name)];
            let group = is_layered.then(|| diagram.node(Shape::Group, title, None));
            let mut machine = Machine {
                diagram: &mut diagram,
                group,
                nodes: BTreeMap::new(),
                leaves: BTreeMap::new(),
            };
            machine.add_states(&layer, &controller.states(layer.name)?);
            machine.add_transitions(&controller.transitions(layer.name)?);
        }
        Ok(diagram)
    }

    /// The nodes that lie directly within a group, or within none.
    pub fn within(&self, group: Option<usize>) -> impl Iterator<Item = (usize, &Node)> {
        self.nodes.iter().enumerate().filter(move |(_, node)| node.group == group)
    }

    /// A node, and then each group around it.
    pub fn outwards(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.nodes[node].group)
    }

    fn node(&mut self, shape: Shape, lines: Vec<String>, group: Option<usize>) -> usize {
        self.nodes.push(Node { shape, lines: visible(lines), group });
        self.nodes.len() - 1
    }

    fn edge(&mut self, from: usize, to: usize, lines: Vec<String>, is_dashed: bool) {
        self.edges.push(Edge { from, to, lines: visible(lines), is_dashed });
    }
}

/// Adds one layer to a diagram.
struct Machine<'a> {
    diagram: &'a mut Diagram,
    group: Option<usize>,
    nodes: BTreeMap<Name, usize>,
    /// The states within each machine, and each state within itself.
    leaves: BTreeMap<usize, BTreeSet<usize>>,
}

impl Machine<'_> {
    fn add_states(&mut self, layer: &LayerInfo, states: &[StateInfo]) {
        let start = self.diagram.node(Shape::Start, Vec::new(), self.group);
        for state in states {
            let group = self.nodes.get(&state.parent).copied().or(self.group);
            let node = if state.entries.is_empty() {
                let node = self.diagram.node(Shape::State, describe_state(state), group);
                for outer in self.diagram.outwards(node).filter(|&it| Some(it) != self.group) {
                    self.leaves.entry(outer).or_default().insert(node);
                }
                node
            } else {
                let node = self.diagram.node(Shape::Group, vec![state.name.to_string()], group);
                self.diagram.node(Shape::Start, Vec::new(), Some(node));
                node
            };
            self.nodes.insert(state.name, node);
        }
        self.diagram.edge(start, self.nodes[&layer.initial], Vec::new(), false);
        for state in states {
            let node = self.nodes[&state.name];
            for (to, when) in &state.entries {
                self.diagram.edge(node + 1, self.nodes[to], Vec::from_iter(when.clone()), false);
            }
            // An `exit` is drawn to where it leads, so a machine's own `then` would say it twice.
            if let Some(&to) = self.nodes.get(&state.then).filter(|_| state.entries.is_empty()) {
                self.diagram.edge(node, to, vec!["then".into()], true);
            }
        }
    }

    fn add_transitions(&mut self, transitions: &[TransitionInfo]) {
        let mut any_nodes = BTreeMap::new();
        for transition in transitions {
            let to = self.nodes[&transition.to];
            let from: BTreeSet<_> = transition.from.iter().map(|name| self.nodes[name]).collect();
            let mut sources = self.gathered(&from, to);
            if transition.from_any && sources.len() > 1 {
                let states = self
                    .leaves
                    .keys()
                    .filter(|&&node| self.diagram.nodes[node].shape == Shape::State);
                let left_out =
                    states.filter(|node| !from.contains(node) && !self.leaves[&to].contains(node));
                let names: Vec<_> =
                    left_out.map(|&node| self.diagram.nodes[node].lines[0].clone()).collect();
                let mut lines = vec!["any state".to_owned()];
                lines.extend((!names.is_empty()).then(|| format!("but {}", names.join(", "))));
                let add = || self.diagram.node(Shape::Any, lines, self.group);
                sources = BTreeSet::from([*any_nodes.entry(names).or_insert_with(add)]);
            }
            for from in sources {
                self.diagram.edge(from, to, describe_transition(transition), false);
            }
        }
    }

    /// The states, with a machine in place of its own where the transition leaves them all.
    fn gathered(&self, states: &BTreeSet<usize>, to: usize) -> BTreeSet<usize> {
        let is_whole = |node: &usize| {
            self.leaves.get(node).is_some_and(|leaves| leaves.is_subset(states))
                && self.diagram.outwards(to).all(|outer| outer != *node)
        };
        let outermost =
            |&state| self.diagram.outwards(state).take_while(is_whole).last().unwrap_or(state);
        states.iter().map(outermost).collect()
    }
}

fn describe_state(state: &StateInfo) -> Vec<String> {
    const MOST_CLIPS: usize = 4;

    let mut lines = vec![state.name.to_string()];
    if state.clips.len() > MOST_CLIPS {
        lines.push(format!("({})", counted(state.clips.len(), "clip")));
    } else if !state.clips.is_empty() && state.clips != [state.name] {
        lines.push(format!(
            "({})",
            Vec::from_iter(state.clips.iter().map(Name::to_string)).join(", ")
        ));
    }
    lines.extend(state.lock.then(|| format!("locked, priority {}", state.priority)));
    lines
}

fn describe_transition(transition: &TransitionInfo) -> Vec<String> {
    let TransitionInfo { when, after, after_plays, from_frame, during, cancel, .. } = transition;
    let parts = [
        when.as_ref().map(|when| when.trim().replace(['\r', '\n'], " ")),
        (*after > 0.0).then(|| format!("after {} s", *after as f32)),
        (*after_plays > 0.0).then(|| format!("after {after_plays} plays")),
        from_frame.map(|frame| format!("from frame {frame}")),
        during.map(|window| format!("during {window}")),
        cancel.then(|| "cancels".into()),
    ];
    parts.into_iter().flatten().collect()
}

/// Spells out control characters, which neither language can hold.
fn visible(lines: Vec<String>) -> Vec<String> {
    lines.iter().map(|line| text::visible(line)).collect()
}
