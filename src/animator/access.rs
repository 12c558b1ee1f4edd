//! An animator's record together with its runs, for reading or for changing.

use super::{
    Animator, Layer, NO_STATE, Pools, Repertoire, Sink, Store, record::Track, voice::Voice,
};
use crate::{
    Flicks, Name, Result,
    error::{ensure, unknown},
    program,
    program::{Inputs, State, StateId},
};

/// An animator, to read.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub animator: &'a Animator,
    pub repertoire: &'a Repertoire,
    pub layers: &'a [Layer],
    pub words: &'a [u64],
    pub store: &'a Store,
    /// The world's time.
    pub world_clock: Flicks,
}

impl<'a> View<'a> {
    #[inline]
    pub fn new(
        animator: &'a Animator,
        repertoire: &'a Repertoire,
        pools: &'a Pools,
        world_clock: Flicks,
    ) -> Self {
        let (layers, words) = (&pools.layers[animator.layers], &pools.words[animator.words]);
        Self { animator, repertoire, layers, words, store: &pools.store, world_clock }
    }

    /// The record as it would be had it not been left behind while it was quiet.
    #[inline]
    pub fn caught_up(&self) -> Animator {
        let mut animator = *self.animator;
        animator.pass_time(self.world_clock);
        animator
    }

    #[inline]
    pub fn layer(&self, index: usize) -> LayerView<'a> {
        let behind = self.animator.synced != self.world_clock;
        let now = if behind { self.caught_up().clock } else { self.animator.clock };
        LayerView { now, lag: now - self.animator.clock, ..self.layer_as_left(index) }
    }

    /// A layer at the time up to which it has been moved. Its windows are current.
    #[inline]
    pub fn layer_as_left(&self, index: usize) -> LayerView<'a> {
        LayerView {
            layer: &self.layers[index],
            spec: &self.repertoire.program.layers[index],
            index: index as u32,
            repertoire: self.repertoire,
            words: self.words,
            store: self.store,
            now: self.animator.clock,
            lag: 0,
            facing: self.animator.facing,
        }
    }

    /// The layers from the base up.
    pub fn each_layer(self) -> impl Iterator<Item = LayerView<'a>> {
        (0..self.layers.len()).map(move |index| self.layer(index))
    }
}

/// An animator, to change. It is not behind the world's time, except while an update moves it.
pub(crate) struct Live<'a> {
    pub animator: &'a mut Animator,
    pub repertoire: &'a Repertoire,
    pub layers: &'a mut [Layer],
    pub words: &'a mut [u64],
    pub store: &'a mut Store,
    pub sink: Sink<'a>,
}

impl<'a> Live<'a> {
    #[inline]
    pub fn new(
        animator: &'a mut Animator,
        repertoire: &'a Repertoire,
        pools: &'a mut Pools,
        sink: Sink<'a>,
    ) -> Self {
        let (layers, words) =
            (&mut pools.layers[animator.layers], &mut pools.words[animator.words]);
        Self { animator, repertoire, layers, words, store: &mut pools.store, sink }
    }

    #[inline]
    pub fn view(&self) -> View<'_> {
        let Self { animator, repertoire, layers, words, store, .. } = self;
        View { animator, repertoire, layers, words, store, world_clock: animator.synced }
    }

    #[inline]
    pub fn driver(&mut self, index: usize) -> Driver<'_, 'a> {
        let (layer, spec) = (&mut self.layers[index], &self.repertoire.program.layers[index]);
        self.sink.layer = spec.name;
        self.sink.state =
            spec.states.get(usize::from(layer.state)).map_or(Name::NONE, |it| it.name);
        self.sink.muted = !layer.enabled || !self.animator.started;
        Driver {
            layer,
            spec,
            index: index as u32,
            repertoire: self.repertoire,
            words: self.words,
            store: self.store,
            now: self.animator.clock,
            facing: self.animator.facing,
            sink: &mut self.sink,
        }
    }
}

impl Drop for Live<'_> {
    #[inline]
    fn drop(&mut self) {
        self.start_effects();
        self.animator.changed |= self.sink.changed;
        self.animator.caused = self.sink.caused.unwrap_or(0);
    }
}

/// One layer of an animator, to read.
#[derive(Clone, Copy)]
pub(crate) struct LayerView<'a> {
    pub layer: &'a Layer,
    pub spec: &'a program::Layer,
    pub index: u32,
    pub repertoire: &'a Repertoire,
    pub words: &'a [u64],
    pub store: &'a Store,
    /// The animator's time.
    pub now: Flicks,
    /// How far the playheads are behind it. No window begins or ends in that time.
    pub lag: Flicks,
    pub facing: u8,
}

impl<'a> LayerView<'a> {
    /// The current state, unless the layer plays clips directly.
    #[inline]
    pub fn state(&self) -> Option<&'a State> {
        self.spec.states.get(usize::from(self.layer.state))
    }

    #[inline]
    pub fn tracks(&self) -> &'a [Track] {
        &self.store.tracks[self.layer.tracks]
    }

    /// What gives the layer its frame and its windows: the state, or the clip played last. Its
    /// playhead is `lag` behind.
    #[inline]
    pub fn voice(&self) -> Option<&'a Voice> {
        if self.layer.state != NO_STATE {
            return Some(&self.layer.voice);
        }
        self.last_played().map(|index| &self.tracks()[index].voice)
    }

    /// The track that was played last, and if there is a choice is not additive.
    #[inline]
    pub fn last_played(&self) -> Option<usize> {
        let playing = self.tracks().iter().enumerate().filter(|(_, track)| !track.leaving);
        playing.max_by_key(|(_, track)| !track.additive).map(|(index, _)| index)
    }

    /// A voice of this layer as it would be had it not been left behind.
    #[inline]
    pub fn caught_up(&self, voice: &Voice) -> Voice {
        let mut voice = *voice;
        voice.head.catch_up(self.lag, self.repertoire.clip(voice.head.clip));
        voice
    }

    /// How much of the layer shows.
    #[inline]
    pub fn weight(&self) -> f32 {
        if self.layer.enabled { self.layer.weight * self.layer.driven_weight } else { 0.0 }
    }

    #[inline]
    pub fn inputs(&self) -> Inputs<'a> {
        let (now, finished) = (self.now, self.layer.voice.head.finished);
        Inputs { words: self.words, now, layer: self.index, finished, facing: self.facing }
    }

    /// Whether a window of that name has begun and not ended.
    pub fn is_window_open(&self, name: Name) -> bool {
        let tracks = self.tracks().iter().map(|track| &track.voice);
        let mut heads = tracks.chain([&self.layer.voice]).map(|voice| &voice.head);
        heads.any(|head| {
            head.open & head.timeline(self.repertoire.clip(head.clip)).window_bit(name) != 0
        })
    }

    pub fn find_state(&self, name: Name) -> Result<StateId> {
        let (states, layer) = (self.spec.states.iter(), self.spec.name);
        ensure!(states.len() > 0, InvalidState, "layer `{layer}` has no states; it plays clips");
        let found = states.clone().position(|state| state.name == name).map(|id| id as StateId);
        found.ok_or_else(|| unknown("state", name, states.map(|state| state.name.to_string())))
    }

    pub fn state_name(&self, state: StateId) -> Name {
        self.spec.states.get(usize::from(state)).map_or(Name::NONE, |state| state.name)
    }

    /// Whether `state` is `outer`, or is nested in it at any depth.
    pub fn is_within(&self, state: StateId, outer: StateId) -> bool {
        let parent = |&state: &StateId| self.spec.states[usize::from(state)].parent;
        std::iter::successors(Some(state), parent).any(|state| state == outer)
    }
}

/// One layer of an animator, to change.
pub(crate) struct Driver<'d, 'a> {
    pub layer: &'d mut Layer,
    pub spec: &'a program::Layer,
    pub index: u32,
    pub repertoire: &'a Repertoire,
    pub words: &'d mut [u64],
    pub store: &'d mut Store,
    pub now: Flicks,
    pub facing: u8,
    pub sink: &'d mut Sink<'a>,
}

impl Driver<'_, '_> {
    #[inline]
    pub fn view(&self) -> LayerView<'_> {
        let &Self { spec, index, repertoire, now, facing, .. } = self;
        let (layer, words, store) = (&*self.layer, &*self.words, &*self.store);
        LayerView { layer, spec, index, repertoire, words, store, now, lag: 0, facing }
    }
}
