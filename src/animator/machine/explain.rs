//! Answers "why didn't it transition?"

use std::fmt;

use serde::{Serialize, Serializer};

use crate::{
    Name, Result,
    animator::{
        LayerView, MachineDriver, MachineView, MatchStatus, NEVER, Viewing,
        machine::{
            gates::Gate,
            transitions::{Cause, Exit},
        },
    },
    program::{Expr, StateId, Transition},
    time,
};

/// The transitions that an animator remembers.
const HISTORY: usize = 32;

/// Why an animator shows what it shows. It prints as text, and serializes with names as text.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The layers, from the base up.
    pub layers: Vec<LayerExplanation>,
    /// The latest transitions, oldest first, if the animator has been asked to keep them.
    pub recent: Vec<PastTransition>,
}

/// One layer of an [`Explanation`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LayerExplanation {
    /// The layer.
    #[serde(serialize_with = "as_text")]
    pub layer: Name,
    /// Its state, or none in direct playback.
    #[serde(serialize_with = "as_text")]
    pub state: Name,
    /// The ways out of the state, in the order in which they are tried.
    pub transitions: Vec<TransitionExplanation>,
    /// The clips on show, with their weights.
    #[serde(serialize_with = "as_map")]
    pub weights: Vec<(Name, f32)>,
    /// The frame that its state's `match` has chosen, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub matching: Option<MatchStatus>,
}

/// Why a transition does not fire.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TransitionExplanation {
    /// Where it leads.
    #[serde(serialize_with = "as_text")]
    pub to: Name,
    /// All that holds it back. With none, it can fire at the next update.
    pub reasons: Vec<String>,
}

/// A transition that has fired.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PastTransition {
    /// The number of the world's update that reported it.
    pub tick: u64,
    /// Seconds on the animator's clock.
    pub time: f64,
    /// The layer.
    #[serde(serialize_with = "as_text")]
    pub layer: Name,
    /// The state that was left.
    #[serde(serialize_with = "as_text")]
    pub from: Name,
    /// The state that was entered.
    #[serde(serialize_with = "as_text")]
    pub to: Name,
    /// Its condition, or else `gates`, `then`, `travel` or `forced`.
    pub cause: String,
}

pub(crate) fn as_text<S: Serializer>(name: &Name, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(name)
}

fn as_map<S: Serializer>(weights: &[(Name, f32)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(weights.iter().map(|(clip, weight)| (clip.to_string(), weight)))
}

impl LayerView<'_> {
    /// `held` is whether a hit-stop holds its inputs back.
    pub fn explain(&self, held: bool, matching: Option<MatchStatus>) -> LayerExplanation {
        let (state, transitions) = match self.role() {
            Viewing::Machine(machine) => (machine.state().name, machine.ways_out(held)),
            Viewing::Player(_) => (Name::NONE, Vec::new()),
        };
        let weights = self.clip_weights().map(|it| (it.clip, it.weight)).collect();
        LayerExplanation { layer: self.spec.name, state, transitions, weights, matching }
    }
}

impl MachineView<'_> {
    fn ways_out(&self, held: bool) -> Vec<TransitionExplanation> {
        let way = |to: StateId, mut reasons: Vec<String>| {
            let waits = held && !self.is_outranked_by(self.resolve(to));
            reasons.extend(waits.then(|| "it waits for the end of a hit-stop".into()));
            TransitionExplanation { to: self.state_name(to), reasons }
        };
        let transitions =
            self.state().transitions.iter().map(|&it| &self.spec.transitions[it as usize]);
        let unfinished =
            (!self.layer.voice.head.finished).then(|| "`then` waits for the clip to finish".into());
        let then = self.state().then.map(|(then, _)| way(then, Vec::from_iter(unfinished)));
        transitions.map(|it| way(it.to, self.reasons(it))).chain(then).collect()
    }

    fn reasons(&self, transition: &Transition) -> Vec<String> {
        let (mut reasons, inputs, state) = (Vec::new(), self.inputs(), self.state());
        let hop = self.layer.destination.get().and_then(|it| self.first_hop(it));
        let on_the_way = hop.filter(|&hop| self.leads_to(transition.to, hop));
        if hop.is_some() && on_the_way.is_none() && !transition.from_any {
            reasons.push(format!(
                "the layer is travelling to `{}`",
                self.state_name(self.layer.destination.get())
            ));
        }
        let to = on_the_way.unwrap_or_else(|| self.resolve(transition.to));
        if self.lock_holds(transition, to) {
            let target = &self.spec.states[usize::from(to)];
            reasons.push(format!(
                "`{}` is locked until it finishes: the transition has no `cancel`, and priority {} is not above {}",
                state.name, target.priority, state.priority
            ));
        }
        reasons.extend(self.gate_reasons(transition));
        let counts = |when: &&Expr| on_the_way.is_none() || when.reads_finished();
        let when = transition.when.as_ref().filter(counts).filter(|when| !when.holds(&inputs));
        reasons.extend(when.map(|when| when.why_false(&inputs)));
        reasons
    }

    fn gate_reasons(&self, transition: &Transition) -> Vec<String> {
        let head = self.caught_up(&self.layer.voice).head;
        let reason = |gate| {
            let written = match gate {
                Gate::After => format!("after = {}", time::to_seconds(transition.after)),
                Gate::AfterPlays => {
                    format!("after_plays = {}", transition.after_plays as f64 / 1e6)
                }
                Gate::FromFrame => format!("from_frame = {}", transition.from_frame.unwrap_or(0)),
                Gate::During => format!("during = '{}'", transition.during.unwrap_or_default()),
            };
            match self.time_to_open(&head, transition, gate) {
                NEVER => format!(
                    "the gate `{written}` is shut, and will not open as the state plays now"
                ),
                wait => format!("the gate `{written}` opens in {:.3} s", time::to_seconds(wait)),
            }
        };
        self.shut_gates(&head, transition).map(reason).collect()
    }
}

impl MachineDriver<'_, '_> {
    /// Notes a transition that is firing, if the animator keeps them.
    pub(super) fn remember(&mut self, exit: &Exit<'_>) {
        let [from, to] = [self.layer.state, exit.to].map(|state| self.view().state_name(state));
        let Some(history) = self.sink.workspace.histories.get_mut(&self.sink.animator) else {
            return;
        };
        let cause = match exit.cause {
            Cause::Transition(it) => it.when.as_ref().map_or("gates", |when| when.text()),
            Cause::Then => "then",
            Cause::Travel(_) => "travel",
            Cause::Forced => "forced",
        };
        if history.len() == HISTORY {
            history.pop_front();
        }
        let (tick, time, layer) = (self.sink.tick, time::to_seconds(self.now), self.spec.name);
        history.push_back(PastTransition { tick, time, layer, from, to, cause: cause.into() });
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for LayerExplanation { layer, state, transitions, weights, matching } in &self.layers {
            match state.is_none() {
                true => writeln!(out, "layer `{layer}` plays clips directly")?,
                false => writeln!(out, "layer `{layer}` is in `{state}`")?,
            }
            for (clip, weight) in weights {
                writeln!(out, "  plays `{clip}` at weight {weight:.3}")?;
            }
            matching.iter().try_for_each(|status| writeln!(out, "  {status}"))?;
            for TransitionExplanation { to, reasons } in transitions {
                let why = if reasons.is_empty() { "can fire".into() } else { reasons.join("; ") };
                writeln!(out, "  to `{to}`: {why}")?;
            }
        }
        for PastTransition { time, layer, from, to, cause, .. } in &self.recent {
            writeln!(out, "at {time:.3} s, layer `{layer}` went from `{from}` to `{to}`: {cause}")?;
        }
        Ok(())
    }
}
