//! Random nested machines do what a small model does, which is written from the manual.
//!
//! The model counts time in ticks of 0.05 s, on which every length and gate here falls.

use std::fmt::Write;

use fastrand::Rng;
use kineo::EventKind;

use super::one_of;
use crate::stage::{Stage, describe};

const TICK: f64 = 0.05;

#[derive(Default)]
struct Node {
    parent: Option<usize>,
    children: Vec<usize>,
    /// A machine's entry: its condition and its target.
    entry: Option<(&'static str, usize)>,
    /// A state's length in ticks and where it then goes, unless it loops.
    then: Option<(u32, usize)>,
}

struct Transition {
    /// With `any`, the machine whose `"*"` it is.
    from: Option<usize>,
    any: bool,
    to: usize,
    when: &'static str,
    after: u32,
    restart: bool,
}

#[derive(Default)]
struct Model {
    nodes: Vec<Node>,
    transitions: Vec<Transition>,
    /// The machines and the state that it is in, outermost first, and when it entered each.
    active: Vec<(usize, u32)>,
    now: u32,
    on: bool,
    /// The last tick on which the trigger is live.
    go: Option<u32>,
    events: Vec<String>,
}

impl Model {
    fn random(random: &mut Rng) -> Self {
        let mut model = Self::default();
        for index in 0..random.usize(4..10) {
            let parent = (index > 0 && random.u8(..4) > 0).then(|| random.usize(..index));
            model.nodes.push(Node { parent, ..Node::default() });
            parent.into_iter().for_each(|parent| model.nodes[parent].children.push(index));
        }
        let count = model.nodes.len();
        for index in 0..count {
            let inner = (0..count).filter(|&it| it != index && model.path(it).contains(&index));
            match random.choice(Vec::from_iter(inner)) {
                _ if random.u8(..3) == 0 => {}
                Some(target) => {
                    model.nodes[index].entry = Some((one_of(random, &["go", "on"]), target))
                }
                None => model.nodes[index].then = Some((random.u32(1..5), random.usize(..count))),
            }
        }
        for _ in 0..random.usize(2..8) {
            let (from, any) = (random.usize(..count), random.u8(..4) == 0);
            let from = Some(from).filter(|&from| !any || !model.nodes[from].children.is_empty());
            let (when, after) =
                [("go", 0), ("go", 0), ("on", 1), ("!on", 3), ("true", 6)][random.usize(..5)];
            let (to, restart) = (random.usize(..count), random.u8(..4) == 0);
            model.transitions.push(Transition { from, any, to, when, after, restart });
        }
        model
    }

    fn path(&self, node: usize) -> Vec<usize> {
        let mut path =
            Vec::from_iter(std::iter::successors(Some(node), |&it| self.nodes[it].parent));
        path.reverse();
        path
    }

    fn document(&self) -> String {
        let table =
            |node| String::from_iter(self.path(node).iter().map(|it| format!("states.n{it}.")));
        let mut text =
            String::from("parameters = { on = false, go = { trigger = true, buffer = 0.12 } }\n");
        for (index, Node { children, entry, then, .. }) in self.nodes.iter().enumerate() {
            if children.is_empty() {
                let seconds = then.map_or(100.0, |(ticks, _)| f64::from(ticks) * TICK);
                writeln!(text, "[clips.n{index}]\nduration = {seconds}").unwrap();
            }
            writeln!(text, "[{}]", table(index).trim_end_matches('.')).unwrap();
            text.extend(
                entry.map(|(when, to)| format!("entry = [{{ when = '{when}', to = 'n{to}' }}]\n")),
            );
            text.extend(then.map(|(_, to)| format!("then = 'n{to}'\n")));
        }
        for &Transition { from, any, to, when, after, restart } in &self.transitions {
            let (within, from) = match from {
                Some(from) if !any => (String::new(), format!("n{from}")),
                machine => (machine.map(table).unwrap_or_default(), "*".into()),
            };
            let after = f64::from(after) * TICK;
            writeln!(text, "[[{within}transitions]]\nfrom = '{from}'\nto = 'n{to}'\nwhen = '{when}'\nafter = {after}\nrestart = {restart}").unwrap();
        }
        text
    }

    fn holds(&self, when: &str) -> bool {
        match when {
            "go" => self.go.is_some_and(|last| self.now <= last),
            "on" => self.on,
            "!on" => !self.on,
            _ => true,
        }
    }

    fn entered(&self, node: usize) -> Option<u32> {
        self.active.iter().find(|it| it.0 == node).map(|it| it.1)
    }

    /// The state that a target leads to, and whether the trigger chose the way.
    fn descend(&self, mut node: usize) -> (usize, bool) {
        let mut by_trigger = false;
        while let Some(&first) = self.nodes[node].children.first() {
            let entry = self.nodes[node].entry.filter(|(when, _)| self.holds(when));
            by_trigger |= entry.is_some_and(|(when, _)| when == "go");
            node = entry.map_or(first, |(_, to)| to);
        }
        (node, by_trigger)
    }

    fn enter(&mut self, target: usize, by_trigger: bool) {
        let ((state, by_entry), outer) = (self.descend(target), self.path(target));
        let kept = self
            .active
            .iter()
            .zip(&outer[..outer.len() - 1])
            .take_while(|(a, b)| a.0 == **b)
            .count();
        self.events
            .extend(self.active.drain(kept..).rev().map(|(node, _)| format!("exit n{node}")));
        for node in self.path(state).split_off(kept) {
            self.events.push(format!("enter n{node}"));
            self.active.push((node, self.now));
        }
        self.go.take_if(|_| by_trigger || by_entry);
    }

    fn way_out(&self) -> Option<(usize, bool)> {
        let &(state, since) = self.active.last()?;
        let fires = |it: &&Transition| {
            let Some(entered) = it.from.map_or(Some(since), |from| self.entered(from)) else {
                return false;
            };
            let is_wider = it.any
                || it.from.is_some_and(|from| from != it.to && self.path(it.to).contains(&from));
            let is_skipped = is_wider && !it.restart && self.entered(it.to).is_some();
            !is_skipped
                && self.now - if it.any { since } else { entered } >= it.after
                && self.holds(it.when)
        };
        let then = self.nodes[state].then.filter(|&(ticks, _)| self.now - since >= ticks);
        self.transitions
            .iter()
            .find(fires)
            .map(|it| (it.to, it.when == "go"))
            .or(then.map(|(_, to)| (to, false)))
    }

    /// `None` for a ring of transitions, where the manual does not say when the next one fires.
    fn settle(&mut self) -> Option<()> {
        let mut entered = Vec::new();
        while let Some((target, by_trigger)) = self.way_out() {
            let (state, _) = self.descend(target);
            (!entered.contains(&state)).then(|| entered.push(state))?;
            self.enter(target, by_trigger);
        }
        Some(())
    }
}

#[test]
fn nested_machines_do_what_the_model_does() {
    let mut compared = 0;
    for seed in 0..500 {
        let mut random = Rng::with_seed(seed);
        let mut model = Model::random(&mut random);
        let mut stage = Stage::new(&model.document());
        for tick in 0..40 {
            match random.u8(..6) {
                0 => {
                    model.on = !model.on;
                    stage.set().set_bool("on", model.on).unwrap();
                }
                1 => {
                    model.go = Some(model.now + 2);
                    stage.set().set_trigger("go").unwrap();
                }
                _ => {}
            }
            if tick == 0 {
                model.enter(0, false);
            }
            let settled = model.settle().and_then(|()| {
                model.now += 1;
                model.settle()
            });
            if settled.is_none() {
                break;
            }
            stage.step(TICK);
            let events = stage
                .world
                .events()
                .iter()
                .filter(|it| matches!(it.kind, EventKind::Enter | EventKind::Exit));
            let wanted = std::mem::take(&mut model.events);
            assert_eq!(
                Vec::from_iter(events.map(describe)),
                wanted,
                "seed {seed}, tick {tick}\n{}",
                model.document()
            );
            compared += wanted.len();
        }
    }
    assert!(compared > 10_000, "{compared}");
}
