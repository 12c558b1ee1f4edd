//! A layer's state machine, and what it does at an instant: it ends, settles and begins.

pub mod explain;
mod fade;
pub mod gates;
mod inertia;
mod pacing;
mod picks;
pub mod transitions;
mod travel;

pub(crate) use fade::{FADING_CLIPS, FADING_STATES};
pub(crate) use travel::Distances;

use crate::{
    Flicks, Name, Result,
    animator::{
        Arrival, MachineDriver, MachineView, NEVER, Seek, life::update::Occasion,
        voice::playhead::Pending,
    },
    error::unknown_name,
    program::{Inputs, State, StateId},
    time,
};

/// What one machine has done at one instant.
#[derive(Debug, Default)]
pub(crate) struct Settling {
    pub entered: Vec<StateId>,
    /// Whether a hit-stop lets it go only to a state of higher priority.
    pub held: bool,
    /// Whether the current state has finished at this very instant.
    pub just_finished: bool,
    /// Whether the current state was entered by an inertial fade.
    pub just_jumped: bool,
    /// Whether it must wait for the end of the tick.
    pub deferred: bool,
    /// Whether states are being played out alone, to list their frame data. Then none is left.
    pub rehearsing: bool,
}

impl Settling {
    #[inline]
    fn start(&mut self, held: bool) {
        self.entered.clear();
        self.deferred = self.rehearsing;
        (self.held, self.just_finished, self.just_jumped) = (held, false, false);
    }
}

impl<'a> MachineView<'a> {
    #[inline]
    pub fn state(&self) -> &'a State {
        &self.spec.states[usize::from(self.layer.state)]
    }

    #[inline]
    pub fn inputs(&self) -> Inputs<'a> {
        self.inputs_if(self.layer.voice.head.finished)
    }

    pub fn find_state(&self, name: Name) -> Result<StateId> {
        let known = self.spec.states.iter().map(|state| state.name);
        self.state_named(name).ok_or_else(|| unknown_name("state", name, known))
    }

    pub fn state_named(&self, name: Name) -> Option<StateId> {
        self.spec.states.iter().position(|state| state.name == name).map(|id| id as StateId)
    }

    pub fn state_name(&self, state: impl Into<Option<StateId>>) -> Name {
        state.into().map_or(Name::NONE, |state| self.spec.states[usize::from(state)].name)
    }

    /// A state and the machines round it, from the inside out.
    #[inline]
    pub fn outwards(&self, state: StateId) -> impl Iterator<Item = StateId> + use<'a> {
        let states = &self.spec.states;
        std::iter::successors(Some(state), |&state| states[usize::from(state)].parent)
    }

    /// Whether `state` is `outer`, or is nested in it at any depth.
    pub fn is_within(&self, state: StateId, outer: StateId) -> bool {
        self.outwards(state).any(|state| state == outer)
    }

    #[inline]
    pub fn next_instant(&self) -> Flicks {
        let to_stop = self.layer.voice.time_to_stop(self.repertoire);
        let next = self.now.saturating_add(to_stop).min(self.next_fade_instant());
        let next = next.min(self.next_search());
        if self.layer.settled {
            return next;
        }
        let (tick, sensing) = (self.repertoire.tick, self.repertoire.sensing);
        let period = if tick > 0 { tick } else { sensing };
        let next = if period > 0 { next.min(time::next_tick(self.now, period)) } else { next };
        next.min(self.now.saturating_add(self.time_to_gate(self.state()))).min(self.next_expiry())
    }

    /// When the first of the triggers that are live has expired.
    #[inline]
    fn next_expiry(&self) -> Flicks {
        let triggers = self.repertoire.triggers.iter();
        let expiries = triggers.map(|slot| self.words[(slot + self.index) as usize] as Flicks);
        expiries.filter(|&expiry| expiry > self.now).min().unwrap_or(NEVER)
    }
}

impl<'a> MachineDriver<'_, 'a> {
    #[inline]
    fn state(&self) -> &'a State {
        &self.spec.states[usize::from(self.layer.state)]
    }

    /// Answers new inputs, and gives the time of its next instant.
    #[inline(always)]
    pub fn respond(&mut self, occasion: Occasion, held: bool) -> Flicks {
        self.sink.workspace.settling.start(held);
        match occasion {
            Occasion::First => {
                self.sink.workspace.settling.deferred |= self.repertoire.tick > 0;
                self.enter_first();
            }
            Occasion::Input => self.enter_forced(),
            Occasion::Waiting => {
                self.sink.workspace.settling.deferred = true;
                return self.begin();
            }
            Occasion::Tick => {
                self.cross_if_due();
                self.enter_forced();
                if !self.layer.residue.is_empty() && self.layer.entered != self.now {
                    self.step_pacing();
                }
            }
            Occasion::Sensed => self.defer_within_tick(),
        }
        // A state that is left fades out as it was on show, so it does not take up the inputs.
        self.settle();
        let takes_inputs = !held || self.layer.voice.head.pending == Pending::Start;
        if takes_inputs && self.sink.workspace.settling.entered.is_empty() && self.refresh() {
            self.settle();
        }
        self.begin()
    }

    /// Ends, settles and begins, and gives the time of its next instant.
    #[inline]
    pub fn pass_instant(&mut self) -> Flicks {
        self.sink.workspace.settling.start(false);
        self.defer_within_tick();
        self.cross_if_due();
        if !self.layer.settled || self.layer.voice.head.finished {
            self.settle();
        }
        if !self.layer.residue.is_empty() {
            self.step_pacing();
        }
        self.begin()
    }

    /// With ticks, states change only at their ends.
    #[inline]
    fn defer_within_tick(&mut self) {
        let tick = self.repertoire.tick;
        self.sink.workspace.settling.deferred |= tick > 0 && self.now % tick != 0;
    }

    #[inline]
    pub fn cross_if_due(&mut self) -> bool {
        let head = &mut self.layer.voice.head;
        let is_due = head.is_due(self.repertoire.clip(head.clip));
        if is_due {
            head.cross(self.repertoire, self.sink);
            self.sink.workspace.settling.just_finished = head.finished;
        }
        is_due
    }

    #[inline]
    fn begin(&mut self) -> Flicks {
        self.layer.voice.head.begin(self.repertoire, self.sink);
        // A clip that takes no time ends within the same settling, so that a ring of them stops.
        while self.cross_if_due() {
            self.settle();
            self.layer.voice.head.begin(self.repertoire, self.sink);
        }
        if self.search_if_due() {
            self.settle();
            self.layer.voice.head.begin(self.repertoire, self.sink);
        }
        self.drop_faded();
        self.view().next_instant()
    }

    /// Takes up what the inputs now give. Gives whether that can open a gate.
    pub fn refresh(&mut self) -> bool {
        let state = self.state();
        let Self { layer, words, repertoire, store, sink, now, index, facing, .. } = self;
        let before = layer.voice.head;
        let finished = before.finished;
        let inputs = Inputs { words, now: *now, layer: *index, finished, facing: *facing };
        layer.voice.refresh(state, inputs, repertoire, store, sink);
        self.keep_pace();
        (before.clip, finished) != (self.layer.voice.head.clip, self.layer.voice.head.finished)
    }

    /// Moves the state's playhead.
    pub fn seek(&mut self, to: Seek) -> Result<()> {
        let voice = &mut self.layer.voice;
        let strands = &mut self.store.strands[voice.strands];
        voice.seek(to, self.repertoire, strands, self.sink)?;
        if !self.started {
            self.layer.arrival = Arrival::Placed;
        }
        Ok(())
    }
}
