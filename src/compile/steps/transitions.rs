//! Transitions: their gates, and the list of them that each state tries.

use std::{cmp::Reverse, collections::BTreeSet};

use super::{Compiler, place_of, states::Outline};
use crate::{
    Name,
    compile::{document, lints, reader::At},
    error::unknown,
    limits,
    program::{Layer, Motion, Transition},
    time::UNIT_SPEED,
};

/// A transition as it is written, and the nested machine that it is written in.
pub(super) type Written<'a> = (&'a At<document::Transition>, Option<usize>);

impl Compiler<'_> {
    pub(super) fn transitions(
        &mut self,
        layer: &mut Layer,
        outline: &Outline<'_>,
        outermost: &[At<document::Transition>],
    ) {
        let mut written: Vec<Written<'_>> = outermost.iter().map(|table| (table, None)).collect();
        for (index, node) in outline.nodes.iter().enumerate().filter(|(_, node)| node.is_machine())
        {
            written.extend(node.table.transitions.iter().map(|table| (table, Some(index))));
        }
        // A document that is extended is read later, but comes first.
        written.sort_by_key(|(table, _)| {
            (Reverse(table.priority), Reverse(table.place.document), table.place.offset)
        });
        for &(table, machine) in &written {
            if self.used.routes > limits::ROUTES || self.report.is_full() {
                return;
            }
            let transition = self.transition(outline, machine, table);
            let to = transition.as_ref().map(|transition| usize::from(transition.to));
            let sources = self.sources_of(layer, outline, (table, machine), to);
            self.report.limit(
                table.place,
                self.used.routes,
                limits::ROUTES,
                "pairs of a state and a transition",
            );
            let Some(transition) = transition else { continue };
            for state in sources {
                layer.states[state].transitions.push(layer.transitions.len() as u32);
            }
            layer.transitions.push(transition);
        }
        if !self.report.has_errors() {
            let places = lints::Places {
                host_only: (0..)
                    .zip(&outline.nodes)
                    .filter(|it| it.1.table.host_only)
                    .map(|it| it.0)
                    .collect(),
                states: outline.nodes.iter().map(|node| node.name.place).collect(),
                transitions: written.iter().map(|(table, _)| table.to.place).collect(),
            };
            lints::check(layer, &self.program.clips, &places, self.report);
        }
    }

    fn transition(
        &mut self,
        outline: &Outline<'_>,
        machine: Option<usize>,
        table: &document::Transition,
    ) -> Option<Transition> {
        let target = self.target(outline, machine, &table.to);
        let when = table.when.as_ref().and_then(|when| self.condition(when));
        let fade = self.fade(table.fade.as_ref(), target.map_or(outline.fade, |(_, usual)| usual));
        let after = table.after.and_then(|after| self.ticked("after", &after));
        let after_plays = table.after_plays.map_or(0, |At { value, place }| {
            let most = limits::REPEAT;
            let message = format_args!("`after_plays` is from 0 to {most}, not {value}");
            self.report.require((0.0..=f64::from(most)).contains(&value), place, message);
            libm::round(value * f64::from(UNIT_SPEED)) as i64
        });
        let starts = [
            ("start_time", place_of(&table.start_time)),
            ("start_fraction", place_of(&table.start_fraction)),
        ];
        self.at_most_one(&starts);
        let start_time = table.start_time.and_then(|time| self.ticked("start_time", &time));
        let start_fraction = self.ranged("start_fraction", table.start_fraction, 0.0..=1.0);
        let named = table.from.iter().filter(|_| after.is_some());
        Some(Transition {
            to: target?.0,
            from_any: table.from.iter().any(|name| **name == "*"),
            when,
            cancel: table.cancel,
            fade,
            after: after.unwrap_or(0),
            timed_machines: named.filter_map(|name| outline.machine_named(name)).collect(),
            after_plays,
            from_frame: table.from_frame.map(|frame| frame.value),
            start_time: start_time.unwrap_or(0),
            start_fraction: start_fraction.unwrap_or(0.0),
            during: table.during.as_ref().map(|window| self.name(window)),
        })
    }

    /// The states that a transition may leave.
    fn sources_of(
        &mut self,
        layer: &Layer,
        outline: &Outline<'_>,
        (table, machine): Written<'_>,
        to: Option<usize>,
    ) -> BTreeSet<usize> {
        if table.from.is_empty() {
            self.report.incomplete(table.from.place, "`from` needs a state");
        }
        let target = to.map_or(0..0, |to| outline.span(Some(to)));
        let mut sources = BTreeSet::new();
        for name in table.from.iter() {
            let is_any = **name == "*";
            let named = match machine {
                _ if is_any => machine,
                Some(machine) => self.find_within(outline, machine, name),
                None => self.find_state(outline, name),
            };
            if (named.is_none() && !is_any) || self.used.routes > limits::ROUTES {
                continue;
            }
            self.used.routes += outline.span(named).len();
            let states = outline.span(named).filter(|&index| !outline.nodes[index].is_machine());
            if is_any {
                self.check_window_exists(table);
            } else if !states.clone().any(|index| self.report.is_broken(outline.nodes[index].name))
            {
                self.check_gates(
                    table,
                    name,
                    states.clone().map(|index| &layer.states[index].motion),
                );
            }
            // Naming a state or a machine at both ends restarts it. A wider `from` skips the target.
            let is_wider = is_any || named.is_some_and(|named| named < target.start);
            let skips = |index: usize| {
                let is_final = || outline.inherited(index, |state| state.is_final) == Some(true);
                (is_wider && !table.restart && target.contains(&index)) || (is_any && is_final())
            };
            sources.extend(states.filter(|&index| !skips(index)));
        }
        sources
    }

    /// Under `"*"` a state may lack the window, but one that no clip has is misspelt.
    fn check_window_exists(&mut self, table: &document::Transition) {
        let is_sure = !self.lacks_source && !self.report.has_broken_names();
        if let Some(window) = &table.during
            && is_sure
            && !self.windows.contains(&Name::new(window))
        {
            let known = self.windows.iter().map(Name::to_string);
            self.report.unknown(window.place, "window", window, known);
        }
    }

    /// Checks that some clip of the `motions` has the gates' window, and some their frame.
    fn check_gates<'m>(
        &mut self,
        table: &document::Transition,
        state: &str,
        motions: impl Iterator<Item = &'m Motion>,
    ) {
        if table.during.is_none() && table.from_frame.is_none() {
            return;
        }
        let mut ids = BTreeSet::new();
        for motion in motions {
            self.used.routes += motion.leaf_count() - 1;
            motion.collect_clips(&mut ids);
        }
        let clips = || ids.iter().map(|&id| &self.program.clips[id as usize]);
        let windows = || clips().flat_map(|clip| &clip.timeline(false).windows);
        if let Some(window) = table.during.as_ref().filter(|name| !self.report.is_broken(name))
            && windows().all(|&known| known != Name::new(window))
        {
            let unknown = unknown("window", &window.value, windows().map(Name::to_string));
            self.report.error(window.place, format_args!("state `{state}`: {unknown}"));
        }
        if let Some(At { value: frame, place }) = table.from_frame {
            let count = clips().map(|clip| clip.clip.frames.len()).max().unwrap_or(0);
            let message = format_args!(
                "frame {frame} is past the end of state `{state}`, which has {count} frames counted from 0"
            );
            self.report.require((frame as usize) < count, place, message);
        }
    }
}
