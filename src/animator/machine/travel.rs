//! Going to a state along the shortest path of transitions.

use crate::{
    Result,
    animator::{MachineDriver, MachineView},
    error::ensure,
    limits::STATES,
    program::{State, StateId, Transition},
};

impl MachineView<'_> {
    /// Whether some entry of `target`, or `target` itself, is `state`.
    pub fn leads_to(&self, target: StateId, state: StateId) -> bool {
        let entries = &self.spec.states[usize::from(target)].entries;
        target == state || entries.iter().any(|&(_, child)| self.leads_to(child, state))
    }

    /// Whether a transition can take a traveller to `hop` now. Of its condition, only a wait for
    /// the clip's end counts.
    pub fn can_travel(&self, transition: &Transition, hop: StateId) -> bool {
        let waits = transition.when.as_ref().is_some_and(|when| when.reads_finished());
        let head = &self.layer.voice.head;
        self.leads_to(transition.to, hop)
            && (!waits || head.finished || head.looping)
            && self.is_open(transition, hop)
    }

    /// The first state on a shortest path to `destination`, the earliest transition's on a tie.
    pub fn first_hop(&self, destination: StateId) -> Option<StateId> {
        let states = &self.spec.states;
        let mut search =
            Search { states, hops: [UNREACHED; STATES], queue: [0; STATES], queued: 0 };
        let (mut from, mut hop) = (self.layer.state, None);
        search.hops[usize::from(from)] = from;
        for next in 0.. {
            let state = &states[usize::from(from)];
            let targets = state.transitions.iter().map(|&it| self.spec.transitions[it as usize].to);
            for target in targets.chain(state.then.map(|(then, _)| then)) {
                // Of a machine's entries, the one that its conditions choose wins a tie.
                search.reach(self.resolve(target), hop);
                search.reach(target, hop);
            }
            from = *search.queue[..search.queued].get(next)?;
            hop = Some(search.hops[usize::from(from)]);
            if self.is_within(from, destination) {
                break;
            }
        }
        hop
    }
}

const UNREACHED: StateId = StateId::MAX;

/// A breadth-first search, on the stack so that travelling allocates nothing.
struct Search<'a> {
    states: &'a [State],
    /// For each state reached, the first hop of the way there.
    hops: [StateId; STATES],
    queue: [StateId; STATES],
    queued: usize,
}

impl Search<'_> {
    fn reach(&mut self, target: StateId, hop: Option<StateId>) {
        if self.hops[usize::from(target)] != UNREACHED {
            return;
        }
        self.hops[usize::from(target)] = hop.unwrap_or(target);
        let entries = &self.states[usize::from(target)].entries;
        entries.iter().for_each(|&(_, child)| self.reach(child, hop));
        if entries.is_empty() {
            self.queue[self.queued] = target;
            self.queued += 1;
        }
    }
}

impl MachineDriver<'_, '_> {
    /// Sets out for a state or a machine. To be there already ends any journey.
    pub fn travel(&mut self, destination: StateId) -> Result<()> {
        let view = self.view();
        let arrived = view.is_within(self.layer.state, destination);
        let [from, to] = [self.layer.state, destination].map(|state| view.state_name(state));
        let reachable = arrived || view.first_hop(destination).is_some();
        ensure!(reachable, InvalidState, "no path of transitions leads from `{from}` to `{to}`");
        self.layer.destination = (!arrived).then_some(destination).into();
        Ok(())
    }

    /// The next state of the journey, which ends if there is no longer a way.
    #[inline]
    pub fn next_hop(&mut self) -> Option<StateId> {
        let hop = self.view().first_hop(self.layer.destination.get()?);
        if hop.is_none() {
            self.layer.destination = None.into();
        }
        hop
    }
}
