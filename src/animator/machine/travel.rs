//! Going to a state along the shortest path of transitions.

use std::{
    collections::VecDeque,
    sync::{Arc, OnceLock},
};

use crate::{
    Result,
    animator::{MachineDriver, MachineView},
    error::ensure,
    program::{Program, State, StateId, Transition},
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
        let (states, known) = (&self.spec.states, &self.repertoire.distances);
        let distances = known.of(&self.repertoire.program, (self.index as usize, destination));
        let distances = distances.get_or_init(|| self.distances_to(destination));
        let distance = |state: StateId| distances[usize::from(state)];
        let nearest_within = |target: StateId| {
            let step = |&machine: &StateId| {
                let mut children = states[usize::from(machine)].entries.iter().map(|it| it.1);
                children.find(|&child| distance(child) == distance(target))
            };
            // Of a machine's entries, the one that its conditions choose wins a tie.
            let chosen = Some(self.resolve(target)).filter(|&it| distance(it) == distance(target));
            chosen.or_else(|| std::iter::successors(Some(target), step).last())
        };
        let targets = self.targets(self.state()).filter(|&it| distance(it) != UNREACHED);
        let hops = targets.filter_map(nearest_within).filter(|&hop| hop != self.layer.state);
        hops.min_by_key(|&hop| distance(hop))
    }

    fn targets(&self, state: &State) -> impl Iterator<Item = StateId> {
        let targets = state.transitions.iter().map(|&it| self.spec.transitions[it as usize].to);
        targets.chain(state.then.map(|(then, _)| then))
    }

    /// By state, the transitions that it takes to get there; for a machine, from its nearest entry.
    #[cold]
    fn distances_to(&self, destination: StateId) -> Box<[u16]> {
        let states = &self.spec.states;
        let (mut ways_in, mut queue) = (vec![Vec::new(); states.len()], VecDeque::new());
        for (id, state) in (0..).zip(states) {
            state.entries.iter().for_each(|&(_, child)| ways_in[usize::from(child)].push((id, 0)));
            if state.entries.is_empty() {
                self.targets(state).for_each(|to| ways_in[usize::from(to)].push((id, 1)));
                queue.extend(self.is_within(id, destination).then_some((id, 0)));
            }
        }
        let mut distances = vec![UNREACHED; states.len()];
        while let Some((id, distance)) = queue.pop_front() {
            if distances[usize::from(id)] == UNREACHED {
                distances[usize::from(id)] = distance;
                for &(from, length) in &ways_in[usize::from(id)] {
                    match length {
                        0 => queue.push_front((from, distance)),
                        _ => queue.push_back((from, distance + 1)),
                    }
                }
            }
        }
        distances.into()
    }
}

const UNREACHED: u16 = u16::MAX;

/// For each layer and destination, how far each state is. It is worked out for the first traveller
/// there, so a hop costs only its own state's transitions.
#[derive(Clone, Debug, Default)]
pub(crate) struct Distances(Arc<OnceLock<Box<[Destinations]>>>);

type Destinations = Box<[OnceLock<Box<[u16]>>]>;

impl Distances {
    fn of(
        &self,
        program: &Program,
        (layer, destination): (usize, StateId),
    ) -> &OnceLock<Box<[u16]>> {
        let layers = program.layers.iter();
        let empty =
            || layers.map(|it| it.states.iter().map(|_| OnceLock::new()).collect()).collect();
        &self.0.get_or_init(empty)[layer][usize::from(destination)]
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
