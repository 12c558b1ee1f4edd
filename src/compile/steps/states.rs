//! A layer's states. Nested machines are laid out flat, each just before all that it holds.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use super::{Compiler, place_of};
use crate::{
    compile::{
        document,
        reader::{At, Short, Table},
    },
    limits,
    program::{Expr, Fade, Layer, Motion, NO_CLIP, State, StateId},
};

/// The target that leaves a nested machine, unless a state has this name.
const EXIT: &str = "exit";

/// The machine of a layer, as it is written.
#[derive(Clone, Copy)]
pub(super) struct Machine<'a> {
    pub states: &'a Table<document::State>,
    pub initial: Option<&'a At<String>>,
    pub transitions: &'a [At<document::Transition>],
}

/// A state or a nested machine, as it is written.
pub(super) struct Node<'a> {
    pub name: &'a At<String>,
    pub table: &'a document::State,
    pub parent: Option<usize>,
    /// The index after the last of all that it holds.
    end: usize,
}

/// A layer's states, by index and by name.
#[derive(Default)]
pub(super) struct Outline<'a> {
    pub nodes: Vec<Node<'a>>,
    indices: BTreeMap<&'a str, usize>,
    /// The layer's default.
    pub fade: Fade,
}

impl Node<'_> {
    pub fn is_machine(&self) -> bool {
        !self.table.states.is_empty()
    }
}

impl<'a> Outline<'a> {
    fn add(&mut self, states: &'a Table<document::State>, parent: Option<usize>) {
        for (name, table) in states.iter() {
            let index = self.nodes.len();
            self.nodes.push(Node { name, table, parent, end: 0 });
            self.indices.entry(name).or_insert(index);
            self.add(&table.states, Some(index));
            self.nodes[index].end = self.nodes.len();
        }
    }

    /// A state and all that it holds, or with no state the whole layer.
    pub fn span(&self, state: Option<usize>) -> Range<usize> {
        state.map_or(0..self.nodes.len(), |index| index..self.nodes[index].end)
    }

    pub fn machine_named(&self, name: &str) -> Option<StateId> {
        let index = *self.indices.get(name)?;
        self.nodes[index].is_machine().then_some(index as StateId)
    }

    /// A setting of a state, or else of the nearest machine around it that gives one.
    pub fn inherited<T>(
        &self,
        index: usize,
        setting: impl Fn(&'a document::State) -> Option<T>,
    ) -> Option<T> {
        let mut outwards = std::iter::successors(Some(index), |&index| self.nodes[index].parent);
        outwards.find_map(|index| setting(self.nodes[index].table))
    }
}

impl Compiler<'_> {
    pub(super) fn machine(&mut self, layer: &mut Layer, machine: Machine<'_>, fade: Fade) {
        let mut outline = Outline { fade, ..Outline::default() };
        outline.add(machine.states, None);
        if let Some(node) = outline.nodes.get(limits::STATES) {
            self.report.limit(
                node.name.place,
                outline.nodes.len(),
                limits::STATES,
                "states in the layer",
            );
            return;
        }
        layer.states = (0..outline.nodes.len()).map(|index| self.state(&outline, index)).collect();
        let initial = machine.initial.and_then(|name| self.find_state(&outline, name));
        layer.initial = initial.unwrap_or(0) as StateId;
        self.transitions(layer, &outline, machine.transitions);
    }

    fn state(&mut self, outline: &Outline<'_>, index: usize) -> State {
        let node @ &Node { name, table, parent, .. } = &outline.nodes[index];
        let is_first = outline.indices[name.as_str()] == index;
        let taken = format_args!("the layer has a state `{}` already", name.value);
        self.report.require(is_first, name.place, taken);
        self.report.require(
            **name != "*",
            name.place,
            "`*` stands for any state, so it cannot name one",
        );

        let lock = outline.inherited(index, |state| state.lock).unwrap_or(false);
        let is_final = outline.inherited(index, |state| state.is_final).unwrap_or(false);
        let ends = lock || is_final || table.then.is_some() || table.duration.is_some();
        self.at_most_one(&[
            ("speed", place_of(&table.speed)),
            ("duration", place_of(&table.duration)),
        ]);
        let outwards = std::iter::successors(Some(node), |it| Some(&outline.nodes[it.parent?]));
        let tags = outwards.flat_map(|node| node.table.tags.iter());
        self.used.routes += tags.clone().count();
        let fits = match tags.clone().next() {
            Some(tag) => {
                self.report.limit(tag.place, self.used.routes, limits::ROUTES, "tags of states")
            }
            None => None,
        };
        let tags =
            BTreeSet::from_iter(tags.take_while(|_| fits.is_some()).map(|tag| self.name(tag)));
        let speed = outline.inherited(index, |state| state.speed.as_ref());
        let mut state = State {
            name: self.name(name),
            parent: parent.map(|parent| parent as StateId),
            entries: Vec::new(),
            motion: Motion::Clip(NO_CLIP),
            looping: outline.inherited(index, |state| state.looping).or(ends.then_some(false)),
            speed: speed.and_then(|speed| self.speed(speed)).unwrap_or(Expr::constant(1.0)),
            duration: table.duration.as_ref().and_then(|it| self.state_duration(it)),
            tags: tags.into_iter().collect(),
            lock,
            priority: outline.inherited(index, |state| state.priority).unwrap_or(0),
            turns: outline.inherited(index, |state| state.turn).unwrap_or(!lock),
            then: self.then(outline, index),
            transitions: Vec::new(),
        };
        if node.is_machine() {
            let keys = [
                ("clip", place_of(&table.clip)),
                ("blend", place_of(&table.blend)),
                ("pick", place_of(&table.pick)),
                ("match", place_of(&table.matching)),
                ("duration", place_of(&table.duration)),
            ];
            self.refuse(&keys, "does not apply to a machine, whose `states` play");
            state.entries = self.entries(outline, index);
        } else {
            let keys = [
                ("initial", place_of(&table.initial)),
                ("entry", table.entry.first().map(|entry| entry.place)),
                ("transitions", table.transitions.first().map(|first| first.place)),
            ];
            self.refuse(&keys, "applies only to a machine, which has `states`");
            self.ask_for_directions(outline.inherited(index, |state| state.directional));
            match self.state_motion(name, table) {
                Some(Motion::Clip(NO_CLIP)) => {
                    self.refuse(&[("duration", place_of(&table.duration))], "needs a clip to fit");
                }
                Some(motion @ Motion::Match(_)) => {
                    (state.motion, state.looping) = (motion, Some(true))
                }
                Some(motion) => state.motion = motion,
                None => self.report.mark_broken(name),
            }
        }
        state
    }

    fn speed(&mut self, formula: &At<document::Formula>) -> Option<Expr> {
        let speed = self.number(formula)?;
        let (constant, most) = (speed.as_constant().unwrap_or(0.0), limits::SPEED);
        let message = format_args!("the speed is {constant}; the limit is {most}");
        self.report.require(constant.abs() <= most, formula.place, message).then_some(speed)
    }

    fn entries(&mut self, outline: &Outline<'_>, machine: usize) -> Vec<(Option<Expr>, StateId)> {
        let (table, mut entries) = (outline.nodes[machine].table, Vec::new());
        for entry in &table.entry {
            let (when, to) =
                (self.condition(&entry.when), self.find_within(outline, machine, &entry.to));
            entries.extend(to.map(|to| (when, to as StateId)));
        }
        let initial =
            table.initial.as_ref().and_then(|name| self.find_within(outline, machine, name));
        entries.push((None, initial.unwrap_or(machine + 1) as StateId));
        entries
    }

    fn then(&mut self, outline: &Outline<'_>, index: usize) -> Option<(StateId, Fade)> {
        let Node { table, parent, .. } = outline.nodes[index];
        let then = table.then.as_ref()?;
        let (to, fade) = match &then.value {
            Short::Plain(name) => (&At { value: name.clone(), place: then.place }, None),
            Short::Full(table) => (&table.to, table.fade.as_ref()),
        };
        let target = self.target(outline, parent, to);
        let fade = self.fade(fade, target.map_or(outline.fade, |(_, usual)| usual));
        target.map(|(to, _)| (to, fade))
    }

    /// Where a transition or a `then` that is written within `machine` leads, and its usual fade.
    pub(super) fn target(
        &mut self,
        outline: &Outline<'_>,
        machine: Option<usize>,
        to: &At<String>,
    ) -> Option<(StateId, Fade)> {
        if **to != EXIT || outline.indices.contains_key(EXIT) {
            return self.find_state(outline, to).map(|index| (index as StateId, outline.fade));
        }
        let Some(machine) = machine else {
            self.report
                .error(to.place, "`exit` leaves a nested machine, so it must be written in one");
            return None;
        };
        let Node { name, table, .. } = outline.nodes[machine];
        let message =
            format_args!("machine `{}` needs a `then` to say where `exit` leads", name.value);
        self.report.require(
            table.then.is_some() || self.report.is_broken_table(name.place),
            to.place,
            message,
        );
        self.then(outline, machine)
    }

    pub(super) fn find_state(&mut self, outline: &Outline<'_>, name: &At<String>) -> Option<usize> {
        let found = outline.indices.get(name.as_str()).copied();
        if found.is_none() {
            self.report.unknown(name.place, "state", name, outline.indices.keys());
        }
        found
    }

    pub(super) fn find_within(
        &mut self,
        outline: &Outline<'_>,
        machine: usize,
        name: &At<String>,
    ) -> Option<usize> {
        let index = self.find_state(outline, name)?;
        let is_within = index != machine && outline.span(Some(machine)).contains(&index);
        let (inner, outer) = (&name.value, &outline.nodes[machine].name.value);
        let message = format_args!("state `{inner}` is not within machine `{outer}`");
        self.report.require(is_within, name.place, message).then_some(index)
    }
}
