//! A layer's state machine: choosing transitions, and leaving and entering states.

use super::{Driver, EventKind, LayerView, NEVER, NO_STATE, playhead::Pending, voice::Voice};
use crate::program::{Expr, Fade, Inputs, State, StateId, Transition};

/// A way out of the current state that is open now.
#[derive(Clone, Copy)]
pub(super) struct Exit<'a> {
    /// A state, not a machine.
    pub to: StateId,
    pub fade: Fade,
    pub cause: Cause<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Cause<'a> {
    Transition(&'a Transition),
    Then,
    Travel,
    Forced,
}

impl LayerView<'_> {
    /// Whether neither the lock nor a gate holds a transition back.
    pub(super) fn is_open(&self, state: &State, transition: &Transition, to: StateId) -> bool {
        !self.lock_holds(state, transition, to)
            && self.shut_gates(&self.layer.voice.head, transition).next().is_none()
    }
}

impl<'a> Driver<'_, 'a> {
    #[inline]
    fn state(&self) -> &'a State {
        &self.spec.states[usize::from(self.layer.state)]
    }

    /// Puts the layer in a state, with no events and no fade.
    pub fn reset_to(&mut self, state: StateId) {
        self.store.strands.release(&mut self.layer.voice.strands);
        self.start(state);
    }

    /// Reports the entry into the first state, which follows the inputs unless the host chose it.
    pub(super) fn enter_first(&mut self) {
        if !self.layer.placed {
            self.reset_to(self.view().resolve(self.spec.initial));
        }
        self.announce(self.layer.state, NO_STATE);
    }

    /// Leaves for a state or a machine at once, whatever the locks and the gates.
    pub fn force(&mut self, target: StateId, fade: Fade) {
        self.layer.destination = NO_STATE;
        self.leave(Exit { to: self.view().resolve(target), fade, cause: Cause::Forced });
    }

    /// Takes up what the inputs now give. Gives whether that can open a gate.
    pub fn refresh(&mut self) -> bool {
        let state = self.state();
        let Self { layer, words, repertoire, store, sink, now, index, facing, .. } = self;
        let before = layer.voice.head;
        let finished = before.finished;
        let inputs = Inputs { words, now: *now, layer: *index, finished, facing: *facing };
        layer.voice.refresh(state, inputs, repertoire, store, sink);
        (before.clip, finished) != (layer.voice.head.clip, layer.voice.head.finished)
    }

    /// The Settle step. It enters no state that is in the workspace's list already.
    #[inline]
    pub(super) fn settle(&mut self) {
        while let Some(exit) = self.choose() {
            if self.sink.workspace.entered.contains(&exit.to) {
                break;
            }
            self.sink.workspace.entered.push(exit.to);
            if let Cause::Transition(transition) = exit.cause {
                self.layer.destination = NO_STATE;
                self.consume(transition.when.as_ref());
                self.consume_entries(transition.to, exit.to);
            }
            self.leave(exit);
        }
    }

    #[inline]
    fn choose(&mut self) -> Option<Exit<'a>> {
        let (state, spec) = (self.state(), self.spec);
        let hop = if self.layer.destination == NO_STATE { None } else { self.next_hop() };
        self.layer.settled = false;
        let view = self.view();
        let (inputs, mut waiting) = (view.inputs(), hop.is_some());
        for &index in &state.transitions {
            let transition = &spec.transitions[index as usize];
            let fade = transition.fade;
            if let Some(to) = hop.filter(|&to| view.can_travel(state, transition, to)) {
                return Some(Exit { to, fade, cause: Cause::Travel });
            }
            if (hop.is_none() || transition.from_any)
                && transition.when.as_ref().is_none_or(|when| when.holds(&inputs))
            {
                let to = view.resolve(transition.to);
                if view.is_open(state, transition, to) {
                    return Some(Exit { to, fade, cause: Cause::Transition(transition) });
                }
                waiting = true;
            }
        }
        let Some((then, fade)) = state.then.filter(|_| inputs.finished) else {
            self.layer.settled = !waiting && view.next_expiry() == NEVER;
            return None;
        };
        let to = hop.filter(|&to| view.leads_to(then, to)).unwrap_or_else(|| view.resolve(then));
        Some(Exit { to, fade, cause: Cause::Then })
    }

    fn consume(&mut self, condition: Option<&Expr>) {
        for slot in condition.map_or(&[][..], Expr::triggers) {
            self.words[(slot + self.index) as usize] = 0;
        }
    }

    /// Consumes the triggers of the entries that led from `machine` down to `state`.
    fn consume_entries(&mut self, machine: StateId, state: StateId) {
        let entries = &self.spec.states[usize::from(machine)].entries;
        if let Some((when, child)) = entries.iter().find(|it| self.view().is_within(state, it.1)) {
            self.consume(when.as_ref());
            self.consume_entries(*child, state);
        }
    }

    fn leave(&mut self, exit: Exit<'_>) {
        let from = self.layer.state;
        self.layer.voice.head.close(self.repertoire, self.sink);
        let mut shared = from;
        loop {
            let left = &self.spec.states[usize::from(shared)];
            self.sink.emit(EventKind::Exit, left.name);
            shared = left.parent.unwrap_or(NO_STATE);
            if shared == NO_STATE || self.view().is_within(exit.to, shared) {
                break;
            }
        }
        self.remember(&exit);

        let mut old = *self.layer;
        self.start(exit.to);
        self.layer.previous = from;
        if exit.fade.sync {
            self.fall_in_step(&mut old.voice);
        }
        self.fade_from(old, exit.fade);
        self.announce(exit.to, shared);
        let destination = self.layer.destination;
        if destination != NO_STATE && self.view().is_within(exit.to, destination) {
            self.layer.destination = NO_STATE;
        }
    }

    /// Starts a state's voice, over the old one.
    fn start(&mut self, state: StateId) {
        (self.layer.state, self.layer.entered, self.layer.settled) = (state, self.now, false);
        let state = self.state();
        let (now, layer, facing) = (self.now, self.index, self.facing);
        let inputs = Inputs { words: self.words, now, layer, finished: false, facing };
        self.sink.state = state.name;
        self.layer.voice = Voice::start(state, inputs, self.repertoire, self.store, self.sink);
    }

    /// Reports the entry into `state`, after the machines round it that are within `shared`.
    fn announce(&mut self, state: StateId, shared: StateId) {
        let state = &self.spec.states[usize::from(state)];
        if let Some(parent) = state.parent.filter(|&parent| parent != shared) {
            self.announce(parent, shared);
        }
        self.sink.emit(EventKind::Enter, state.name);
    }

    /// Starts the new voice at the old one's phase, and has the old one keep the new one's pace.
    fn fall_in_step(&mut self, old: &mut Voice) {
        let (repertoire, strands, voice) =
            (self.repertoire, &mut self.store.strands, &mut self.layer.voice);
        let phase = old.phase(repertoire, &strands[old.strands]);
        // The end of a cycle is the start of the next, whichever way the new voice goes.
        let turns = if voice.head.backwards { libm::ceil(phase) - 1.0 } else { libm::floor(phase) };
        let clip = repertoire.clip(voice.head.clip);
        let position = clip.position_at(phase - turns, voice.head.looping);
        voice.head.place(clip, voice.head.within_timeline(position, clip), 0);
        // An event on this very instant is the new state's to fire only if the old has not.
        let stop = voice.head.span + u32::from(voice.head.backwards);
        let on_stop = clip.timeline(false).span(stop).start == voice.head.position(clip);
        if on_stop && (old.head.finished || old.head.pending != Pending::Nothing) {
            voice.head.pending = Pending::Crossing;
        }
        voice.follow_head(repertoire, &mut strands[voice.strands]);

        let pace = voice.cycle_rate(repertoire, &strands[voice.strands]);
        let old_pace = old.cycle_rate(repertoire, &strands[old.strands]);
        if pace * old_pace > 0.0 {
            old.hasten(pace / old_pace, &mut strands[old.strands]);
        }
    }
}
