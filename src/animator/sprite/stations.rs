//! A plain sprite's states as a table, by which a [brief](super::brief) answers a new parameter.
//!
//! Nearly always it stays as it is, or takes one transition that has no gate. What entering a state
//! leaves is noted once, from the code that every animator runs. Anything else is left to that code.

use std::sync::Arc;

use crate::{
    Flicks, Name,
    animator::{
        Arrival, Brief, Carry, EventKind, Flipbook, Glance, Owner, Repertoire, Sink, Store,
        Workspace,
        sprite::{brief::BriefVoice, flipbook::LARGEST, glance::cover},
        voice::Voice,
    },
    asset::Value,
    program::{self, ClipId, Facing, Inputs, Motion, Program, State, StateId, Transition},
    time,
};

/// The most events at the start of a state that gets an entry.
const OPENING_EVENTS: usize = 16;

/// One state.
#[derive(Debug, Default)]
pub(crate) struct Station {
    pub name: Name,
    /// Whether conditions alone decide when it is left, and they read only parameters.
    is_plain: bool,
    /// Whether what it plays depends on nothing but the facing.
    is_steady: bool,
    /// Its transitions, but for those that take a trigger.
    exits: Box<[u32]>,
    /// By facing.
    entries: Box<[Option<Entry>]>,
}

/// What entering a state leaves.
#[derive(Debug)]
struct Entry {
    voice: BriefVoice,
    leaf: u16,
    /// The time to its first stop, and how far past that the playhead then is.
    wait: Flicks,
    overshoot: u32,
    events: Box<[(EventKind, Name, Value)]>,
}

/// What a sprite has made of new parameters.
pub(crate) enum Answer {
    Stays,
    /// It has entered a state, and next wakes at that time.
    Leaves(Flicks),
    /// Nothing has been done.
    NeedsRecord,
}

impl Station {
    pub(super) fn all(repertoire: &Repertoire, book: &Flipbook) -> Arc<[Self]> {
        let (program, layer) = (&repertoire.program, &repertoire.program.layers[0]);
        let facings = if program.sprites.turning.is_some() { Facing::ALL.len() } else { 1 };
        let is_plain = program.tick == 0
            && program.sensors.is_empty()
            && layer.driven_weight.is_none()
            && layer.states.len() * facings <= LARGEST;
        let needs_trigger = |it: &Transition| it.when.as_ref().is_some_and(|it| it.needs_trigger());
        let need_triggers = Vec::from_iter(layer.transitions.iter().map(needs_trigger));
        let station = |state: &State| {
            if !is_plain || !state.entries.is_empty() {
                return Self { name: state.name, ..Self::default() };
            }
            let is_steady = matches!(state.motion, Motion::Clip(_) | Motion::Facing(_))
                && state.speed.as_constant().is_some()
                && state.duration.is_none();
            let exits = state.transitions.iter().filter(|&&it| !need_triggers[it as usize]);
            let facings = 0..if is_steady { facings as u8 } else { 0 };
            let entries =
                facings.map(|facing| Entry::new(state, facing, repertoire, book)).collect();
            Self { name: state.name, is_plain, is_steady, exits: exits.copied().collect(), entries }
        };
        layer.states.iter().map(station).collect()
    }

    /// The first transition whose condition holds.
    #[inline(always)]
    fn exit<'a>(&self, layer: &'a program::Layer, inputs: &Inputs<'_>) -> Option<&'a Transition> {
        let mut exits = self.exits.iter().map(|&index| &layer.transitions[index as usize]);
        exits.find(|exit| exit.when.as_ref().is_none_or(|when| when.holds(inputs)))
    }

    #[inline]
    fn entry(&self, facing: u8) -> Option<&Entry> {
        self.entries.get(usize::from(facing))?.as_ref()
    }
}

impl Entry {
    fn new(state: &State, facing: u8, repertoire: &Repertoire, book: &Flipbook) -> Option<Self> {
        let (mut fired, mut workspace) = (Vec::new(), Workspace::default());
        let mut sink = Sink::new(&mut fired, &mut workspace, Owner::default(), 0, None);
        let inputs = Inputs { words: &[], now: 0, layer: 0, finished: false, facing };
        let mut voice = Voice::start(state, inputs, repertoire, &mut Store::default(), &mut sink);
        let (head, leaf) = (voice.head, book.find(&voice.head)?);
        let timeline = head.timeline(repertoire.clip(head.clip));
        (head.rate > 0 && timeline.cues_at(0).len() <= OPENING_EVENTS).then_some(())?;
        let (wait, overshoot) = cover(head.distance_to_stop(timeline), head.rate as u32)?;
        voice.head.begin(repertoire, &mut sink);
        let names = || fired.iter().map(|event| event.name).chain([state.name]);
        let mut effects = repertoire.program.sprites.effects.iter();
        let is_quiet = !effects.any(|effect| names().any(|name| name == effect.name));
        let events = fired.iter().map(|event| (event.kind, event.name, event.value)).collect();
        let voice = BriefVoice::of(&voice)
            .filter(|_| is_quiet && wait == voice.time_to_stop(repertoire))?;
        Some(Self { voice, leaf, wait, overshoot, events })
    }
}

/// Whether nothing holds a transition back, and taking it does no more than enter its target.
#[inline]
fn is_direct(transition: &Transition, from: &State, to: &State) -> bool {
    let Transition {
        when,
        cancel,
        fade,
        after: 0,
        after_plays: 0,
        from_frame: None,
        during: None,
        start_time: 0,
        start_fraction: 0.0,
        to: _,
        from_any: _,
        timed_machines: _,
    } = transition
    else {
        return false;
    };
    (!from.lock || *cancel || to.priority > from.priority)
        && (from.parent, to.parent) == (None, None)
        && !fade.sync
        && when.as_ref().is_none_or(|when| when.triggers().is_empty())
}

impl Brief {
    /// Answers new parameters at the start of an update, which goes from `before` to `clock`. It may
    /// leave its state only if it is given a sink.
    #[inline(always)]
    pub fn answer(
        &mut self,
        glance: &mut Glance,
        (program, book): (&Program, &Flipbook),
        words: &[u64],
        (before, clock): (Flicks, Flicks),
        sink: Option<Sink<'_>>,
    ) -> Answer {
        let (layer, station) = (&program.layers[0], &book.stations[usize::from(glance.state)]);
        if !glance.is_coasting() || !station.is_plain {
            return Answer::NeedsRecord;
        }
        // One that coasts has settled, so none of its triggers is live.
        let mut inputs = Inputs { words, now: Flicks::MAX, layer: 0, finished: false, facing: 0 };
        let mut turns = false;
        if let Some(turning) = &program.sprites.turning {
            inputs.facing = turning.follow(&Inputs { facing: self.facing, ..inputs }) as u8;
            turns = inputs.facing != self.facing;
        }
        let Some(exit) = station.exit(layer, &inputs) else {
            return if station.is_steady && !turns { Answer::Stays } else { Answer::NeedsRecord };
        };
        let [from, to] = [glance.state, exit.to].map(|state| &layer.states[usize::from(state)]);
        let (next, now) =
            (&book.stations[usize::from(exit.to)], self.clock + (before - self.synced));
        if let Some(entry) = next.entry(inputs.facing)
            && is_direct(exit, from, to)
            && (self.time_scale, self.voice.open) == (time::UNIT_SPEED, 0)
            && (clock - before..time::END - now).contains(&(entry.wait - 1))
            && next.exit(layer, &inputs).is_none()
            && let Some(mut sink) = sink
        {
            (sink.layer, sink.state) = (layer.name, from.name);
            sink.emit(EventKind::Exit, from.name);
            sink.state = to.name;
            sink.emit(EventKind::Enter, to.name);
            entry.events.iter().for_each(|&(kind, name, value)| sink.emit_value(kind, name, value));
            (self.clock, self.synced, self.facing) = (now, before, inputs.facing);
            self.enter(glance, exit.to, entry);
            return Answer::Leaves(before + entry.wait);
        }
        Answer::NeedsRecord
    }

    /// Goes onto a new version of its controller, whose book is at `slot`, if it would play just the
    /// same there. It gives whether it has, and is then to answer the new conditions.
    #[inline]
    pub fn carry(
        &mut self,
        glance: &mut Glance,
        carry: &Carry,
        [old, new]: [&Flipbook; 2],
        slot: u16,
    ) -> bool {
        let (clip, voice) = (ClipId::from(self.voice.clip), &mut self.voice);
        let entry = |state| Some((state, new.stations[usize::from(state)].entry(self.facing)?));
        let Some((state, entry)) = carry.state(0, self.state).and_then(entry) else { return false };
        let how = |it: &BriefVoice| (it.rate, it.speed, it.facing, it.flips, it.looping);
        let is_same =
            carry.clip(clip) == Some(entry.voice.clip.into()) && how(voice) == how(&entry.voice);
        let firsts = old.first_leaf(clip).zip(new.first_leaf(entry.voice.clip.into()));
        let Some((before, after)) = firsts.filter(|_| is_same) else { return false };
        (glance.book, glance.state, glance.leaf) = (slot, state, glance.leaf - before + after);
        (voice.clip, self.state) = (entry.voice.clip, state);
        self.previous = carry.namesake(0, self.previous.get()).into();
        true
    }

    #[inline(always)]
    fn enter(&mut self, glance: &mut Glance, state: StateId, entry: &Entry) {
        glance.flip(self.voice.flips);
        glance.flip(entry.voice.flips);
        (glance.state, glance.leaf, glance.looping) = (state, entry.leaf, entry.voice.looping);
        (glance.rate, glance.overshoot) = (entry.voice.rate as u32, entry.overshoot);
        (self.previous, self.arrival) = (Some(self.state).into(), Arrival::Interrupting);
        (self.state, self.voice) = (state, entry.voice);
        (self.entered, self.next) = (self.clock, self.clock + entry.wait);
    }
}
