//! Warnings about a machine that is valid, but cannot do what it seems meant to.
//!
//! A lint speaks only when it is sure, so that a sound document has no warnings.

use std::{collections::BTreeSet, sync::Arc};

use crate::{
    Flicks,
    asset::Playable,
    compile::{
        expression::{Answer, Effort, Situation},
        report::{Place, Report},
    },
    program::{ClipId, Expr, Layer, State, StateId, Transition},
    time::{self, UNIT_SPEED},
};

/// The steps that the searches of one layer may take, which is a few milliseconds.
const EFFORT: usize = 1 << 20;
/// The most transitions in a ring that is looked for.
const LONGEST_RING: usize = 4;

/// Where a layer's states and transitions are written.
pub(super) struct Places {
    pub states: Vec<Place>,
    pub transitions: Vec<Place>,
    /// The states that say that the host enters them.
    pub host_only: Vec<StateId>,
}

pub(super) fn check(layer: &Layer, clips: &[Arc<Playable>], places: &Places, report: &mut Report) {
    if layer.states.is_empty() {
        return;
    }
    let plays = layer.states.iter().map(|state| Play::of(state, clips)).collect();
    let mut lints = Lints { layer, clips, places, report, plays, effort: Effort(EFFORT) };
    let open = lints.open_transitions();
    lints.unreachable_states(&open);
    lints.rings(&open);
}

/// What is certain of how a state plays.
struct Play {
    clips: BTreeSet<ClipId>,
    always_loops: bool,
    /// The animator's time after which it has surely finished, if there is one.
    ends_after: Option<Flicks>,
}

impl Play {
    fn of(state: &State, library: &[Arc<Playable>]) -> Self {
        let mut clips = BTreeSet::new();
        state.motion.collect_clips(&mut clips);
        let each = || clips.iter().map(|&id| &library[id as usize]);
        let loops = |clip: &Arc<Playable>| state.looping.unwrap_or(clip.clip.repeat == 0);
        let speed = state.speed.as_constant().map(|speed| time::to_millionths(speed).abs());
        let speed = speed.filter(|_| state.duration.is_none());
        let ends_after = match (clips.len(), each().next(), speed) {
            (1, Some(clip), Some(speed @ 1..))
                if !loops(clip) && !clip.clip.held && !state.motion.blends() =>
            {
                let length = i128::from(clip.length(false));
                (length * i128::from(UNIT_SPEED) / i128::from(speed) + 1).try_into().ok()
            }
            _ => None,
        };
        Self { always_loops: !clips.is_empty() && each().all(loops), ends_after, clips }
    }
}

struct Lints<'a> {
    layer: &'a Layer,
    clips: &'a [Arc<Playable>],
    places: &'a Places,
    report: &'a mut Report,
    plays: Vec<Play>,
    effort: Effort,
}

impl<'a> Lints<'a> {
    fn state(&self, id: StateId) -> &'a State {
        &self.layer.states[usize::from(id)]
    }

    fn transition(&self, index: u32) -> &'a Transition {
        &self.layer.transitions[index as usize]
    }

    /// For each state, the transitions that can leave it. Warns of those that can leave none.
    fn open_transitions(&mut self) -> Vec<Vec<u32>> {
        let count = self.layer.transitions.len();
        let (mut fires, mut reasons) = (vec![false; count], vec![None; count]);
        let mut open = Vec::new();
        for (id, state) in (0..).zip(&self.layer.states) {
            let mut earlier = Vec::new();
            for &index in &state.transitions {
                match self.obstacle(id, self.transition(index), &earlier) {
                    Some(reason) => _ = reasons[index as usize].get_or_insert(reason),
                    None => {
                        fires[index as usize] = true;
                        earlier.push(index);
                    }
                }
            }
            open.push(earlier);
            if state.entries.is_empty()
                && state.then.is_some()
                && self.plays[usize::from(id)].always_loops
            {
                let warning =
                    format_args!("state `{}` loops, so its `then` is never taken", state.name);
                self.report.warn(self.places.states[usize::from(id)], warning);
            }
        }
        for index in (0..count).filter(|&index| !fires[index]) {
            let reason = reasons[index]
                .as_deref()
                .unwrap_or("each state that it is from is `final` or its target");
            let to = self.state(self.layer.transitions[index].to).name;
            let warning = format_args!("the transition to `{to}` can never fire: {reason}");
            self.report.warn(self.places.transitions[index], warning);
        }
        open
    }

    /// Why a transition can never leave a state, given those that are tried before it.
    fn obstacle(
        &mut self,
        from: StateId,
        transition: &Transition,
        earlier: &[u32],
    ) -> Option<String> {
        let (state, play) = (self.state(from), &self.plays[usize::from(from)]);
        let name = state.name;
        self.effort.spend(play.clips.len()).then_some(())?;
        let clips = || play.clips.iter().map(|&id| &self.clips[id as usize]);
        if let Some(window) = transition.during
            && clips().all(|clip| clip.timeline(false).window_bit(window) == 0)
        {
            return Some(format!("state `{name}` has no window `{window}`"));
        }
        if let Some(frame) = transition.from_frame
            && clips().all(|clip| clip.clip.frames.len() <= frame as usize)
        {
            return Some(format!("state `{name}` has no frame {frame}"));
        }
        let never_finished = play.always_loops || transition.during.is_some();
        if never_finished && self.is_held_by_lock(state, transition) == Some(true) {
            return Some(format!("state `{name}` is locked then; add `cancel = true`"));
        }
        let is_late =
            |end| transition.after > end || transition.after_plays > (UNIT_SPEED + 1_000).into();
        if state.then.is_some() && play.ends_after.is_some_and(is_late) {
            return Some(format!("state `{name}` goes to its `then` before the gate opens"));
        }

        let (when, always_loops) = (transition.when.as_ref(), play.always_loops);
        let situation = if never_finished { Situation::unfinished() } else { Situation::default() };
        let situation = situation.with(when, true, &mut self.effort);
        if situation.answer(&mut self.effort) == Answer::Impossible {
            return Some(match always_loops && when.is_some_and(Expr::reads_finished) {
                true => format!("state `{name}` loops, so it is never `finished`"),
                false => format!("`{}` is never true", when.map_or("", Expr::text)),
            });
        }
        for &index in earlier {
            let other = self.transition(index);
            self.effort.spend(1).then_some(())?;
            let is_as_free = self.is_held_by_lock(state, other) == Some(false)
                || self.is_held_by_lock(state, transition) == Some(true);
            if is_as_free && opens_whenever(other, transition) {
                let alone = situation.clone().with(other.when.as_ref(), false, &mut self.effort);
                if alone.answer(&mut self.effort) == Answer::Impossible {
                    return Some(format!(
                        "the one to `{}` always fires first",
                        self.state(other.to).name
                    ));
                }
            }
        }
        None
    }

    /// Whether a transition waits for the state to finish. For a machine, it depends on the entry.
    fn is_held_by_lock(&self, state: &State, transition: &Transition) -> Option<bool> {
        let target = self.state(transition.to);
        if !state.lock || transition.cancel {
            return Some(false);
        }
        target.entries.is_empty().then_some(target.priority <= state.priority)
    }

    fn unreachable_states(&mut self, open: &[Vec<u32>]) {
        let states = &self.layer.states;
        let (mut entered, mut pending) = (vec![false; states.len()], vec![self.layer.initial]);
        pending.extend(&self.places.host_only);
        while let Some(id) = pending.pop() {
            let (index, state) = (usize::from(id), self.state(id));
            if std::mem::replace(&mut entered[index], true) {
                continue;
            }
            pending.extend(state.entries.iter().map(|&(_, child)| child));
            pending.extend(open[index].iter().map(|&index| self.transition(index).to));
            let finishes = state.entries.is_empty() && !self.plays[index].always_loops;
            pending.extend(state.then.filter(|_| finishes).map(|(to, _)| to));
        }
        for index in (0..states.len()).rev() {
            if let Some(parent) = states[index].parent {
                entered[usize::from(parent)] |= entered[index];
            }
        }
        for (index, state) in states.iter().enumerate().filter(|&(index, _)| !entered[index]) {
            if state.parent.is_none_or(|parent| entered[usize::from(parent)]) {
                let warning = format_args!(
                    "state `{}` is unreachable: only code can enter it, as `host_only = true` would say",
                    state.name
                );
                self.report.warn(self.places.states[index], warning);
            }
        }
    }

    /// Warns of transitions that, for some steady inputs, lead round and round with no time between.
    fn rings(&mut self, open: &[Vec<u32>]) {
        let mut reported = BTreeSet::new();
        for id in 0..self.layer.states.len() as StateId {
            self.follow(open, &mut vec![id], Situation::steady(), &mut reported);
        }
    }

    /// Follows each transition that can be the first to fire from the last state of the `path`.
    fn follow(
        &mut self,
        open: &[Vec<u32>],
        path: &mut Vec<StateId>,
        mut situation: Situation,
        reported: &mut BTreeSet<u32>,
    ) {
        let from = path[path.len() - 1];
        for &index in &open[usize::from(from)] {
            let transition = self.transition(index);
            let is_held = self.is_held_by_lock(self.state(from), transition);
            let waits = transition.after > 0
                || transition.after_plays > 0
                || transition.from_frame > Some(0);
            if !self.effort.spend(1 + path.len()) || is_held.is_none() {
                return;
            }
            if is_held == Some(true) || waits {
                continue;
            }
            let when = transition.when.as_ref();
            if transition.during.is_none() {
                let taken = situation.clone().with(when, true, &mut self.effort);
                for (to, taken) in self.destinations(transition.to, taken) {
                    // A ring is followed from its first state only, and so is found once.
                    if to < path[0]
                        || path[1..].contains(&to)
                        || taken.answer(&mut self.effort) != Answer::Possible
                    {
                        continue;
                    }
                    if to == path[0] && reported.insert(index) {
                        self.warn_of_ring(path, index);
                    } else if to != path[0] && path.len() < LONGEST_RING {
                        path.push(to);
                        self.follow(open, path, taken, reported);
                        path.pop();
                    }
                }
            }
            situation = situation.with(when, false, &mut self.effort);
        }
    }

    /// The states that entering `target` can lead to, each with what must hold for that.
    fn destinations(
        &mut self,
        target: StateId,
        mut situation: Situation,
    ) -> Vec<(StateId, Situation)> {
        let entries = &self.state(target).entries;
        if entries.is_empty() {
            return vec![(target, situation)];
        }
        let mut found = Vec::new();
        for (when, child) in entries {
            if !self.effort.spend(1) {
                break;
            }
            let taken = situation.clone().with(when.as_ref(), true, &mut self.effort);
            found.extend(self.destinations(*child, taken));
            situation = situation.with(when.as_ref(), false, &mut self.effort);
        }
        found
    }

    fn warn_of_ring(&mut self, path: &[StateId], last: u32) {
        let names = path.iter().chain(&path[..1]).map(|&id| format!("`{}`", self.state(id).name));
        let warning = format!(
            "transitions chase each other, {}: their conditions can all hold at once, with no gate or trigger between",
            names.collect::<Vec<_>>().join(" to ")
        );
        self.report.warn(self.places.transitions[last as usize], warning);
    }
}

/// Whether the gates of `first` are open whenever those of `second` are.
fn opens_whenever(first: &Transition, second: &Transition) -> bool {
    first.after <= second.after
        && first.after_plays <= second.after_plays
        && first.from_frame <= second.from_frame
        && first.during.is_none_or(|window| second.during == Some(window))
}
