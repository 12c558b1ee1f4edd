//! An animator's record together with its runs, for reading or for changing.

use crate::{
    Error, Flicks, Name, Result,
    animator::{
        Animator, Layer, Machine, Place, Player, Pools, Repertoire, Residue, Role, Single, Sink,
        Store, voice::Voice,
    },
    error::error,
    program,
    program::Inputs,
    sprite::Trauma,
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
            spec: self.repertoire.layer(index),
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
    /// The world's, between updates. An update leaves its blows in the workspace instead.
    pub trauma: Option<&'a mut Trauma>,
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
        Self { animator, repertoire, layers, words, store: &mut pools.store, sink, trauma: None }
    }

    #[inline]
    pub fn view(&self) -> View<'_> {
        let Self { animator, repertoire, layers, words, store, .. } = self;
        View { animator, repertoire, layers, words, store, world_clock: animator.synced }
    }

    #[inline]
    pub fn driver(&mut self, index: usize) -> Driver<'_, 'a> {
        let (layer, spec) = (&mut self.layers[index], self.repertoire.layer(index));
        self.sink.layer = spec.name;
        self.sink.state = match &layer.role {
            Role::Machine(machine) => spec.states[usize::from(machine.state)].name,
            Role::Player(_) => Name::NONE,
        };
        self.sink.muted = layer.is_silent() || !self.animator.started;
        Driver {
            layer,
            spec,
            index: index as u32,
            repertoire: self.repertoire,
            words: self.words,
            store: self.store,
            now: self.animator.clock,
            facing: self.animator.facing,
            started: self.animator.started,
            place: self.animator.place,
            sink: &mut self.sink,
        }
    }
}

impl Drop for Live<'_> {
    #[inline]
    fn drop(&mut self) {
        self.start_effects();
        self.animator.changed |= self.sink.changed;
    }
}

/// One layer of an animator to read, or its machine or its player.
#[derive(Clone, Copy)]
pub(crate) struct LayerView<'a, L = Layer> {
    pub layer: &'a L,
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

pub(crate) type MachineView<'a> = LayerView<'a, Machine>;
pub(crate) type PlayerView<'a> = LayerView<'a, Player>;

pub(crate) enum Viewing<'a> {
    Machine(MachineView<'a>),
    Player(PlayerView<'a>),
}

impl<'a, L> LayerView<'a, L> {
    #[inline(always)]
    pub fn of<M>(&self, layer: &'a M) -> LayerView<'a, M> {
        let &Self { spec, index, repertoire, words, store, now, lag, facing, .. } = self;
        LayerView { layer, spec, index, repertoire, words, store, now, lag, facing }
    }

    /// A voice of this layer as it would be had it not been left behind.
    #[inline]
    pub fn caught_up(&self, voice: &Voice) -> Voice {
        let mut voice = *voice;
        voice.head.catch_up(self.lag, self.repertoire.clip(voice.head.clip));
        voice
    }

    #[inline]
    pub fn inputs_if(&self, finished: bool) -> Inputs<'a> {
        Inputs {
            words: self.words,
            now: self.now,
            layer: self.index,
            finished,
            facing: self.facing,
        }
    }
}

impl<'a> LayerView<'a> {
    #[inline(always)]
    pub fn role(&self) -> Viewing<'a> {
        match &self.layer.role {
            Role::Machine(machine) => Viewing::Machine(self.of(machine)),
            Role::Player(player) => Viewing::Player(self.of(player)),
        }
    }

    /// Its machine, for a call that needs one.
    pub fn machine(&self) -> Result<MachineView<'a>> {
        match self.role() {
            Viewing::Machine(machine) => Ok(machine),
            Viewing::Player(_) => Err(no_machine(self.spec)),
        }
    }

    /// Its player, for a call that needs one.
    pub fn player(&self) -> Result<PlayerView<'a>> {
        match self.role() {
            Viewing::Machine(_) => Err(no_player(self.spec)),
            Viewing::Player(player) => Ok(player),
        }
    }

    /// What gives the layer its frame and its windows: the state, or the clip played last. Its
    /// playhead is `lag` behind.
    #[inline]
    pub fn voice(&self) -> Option<&'a Voice> {
        match self.role() {
            Viewing::Machine(machine) => Some(&machine.layer.voice),
            Viewing::Player(player) => player.last_played().map(|at| &player.tracks()[at].voice),
        }
    }

    /// How much of the layer shows.
    #[inline]
    pub fn weight(&self) -> f32 {
        self.layer.shown_weight()
    }

    #[inline]
    pub fn inputs(&self) -> Inputs<'a> {
        self.inputs_if(matches!(&self.layer.role, Role::Machine(it) if it.voice.head.finished))
    }

    /// Whether something that it played before is still fading out.
    #[inline]
    pub fn is_fading(&self) -> bool {
        match self.role() {
            Viewing::Machine(it) => !(it.layer.leaving.is_empty() && it.layer.residue.is_empty()),
            Viewing::Player(it) => {
                !it.layer.residue.is_empty() || it.tracks().iter().any(|track| track.leaving)
            }
        }
    }

    /// As [`Self::is_fading`], but for a mere change of pace.
    pub fn shows_fade(&self) -> bool {
        let only_paces = |it: MachineView<'_>| {
            it.layer.leaving.is_empty() && Residue { pacing: None, ..*it.residue() }.is_empty()
        };
        self.is_fading() && !matches!(self.role(), Viewing::Machine(it) if only_paces(it))
    }

    /// Whether a window of that name has begun and not ended.
    pub fn is_window_open(&self, name: Name) -> bool {
        let has_open = |Voice { head, .. }: &Voice| {
            head.open & head.timeline(self.repertoire.clip(head.clip)).window_bit(name) != 0
        };
        match self.role() {
            Viewing::Machine(machine) => has_open(&machine.layer.voice),
            Viewing::Player(player) => player.tracks().iter().any(|track| has_open(&track.voice)),
        }
    }
}

/// One layer of an animator to change, or its machine or its player.
pub(crate) struct Driver<'d, 'a, L = Layer> {
    pub layer: &'d mut L,
    pub spec: &'a program::Layer,
    pub index: u32,
    pub repertoire: &'a Repertoire,
    pub words: &'d mut [u64],
    pub store: &'d mut Store,
    pub now: Flicks,
    pub facing: u8,
    /// Whether the animator has had its first update.
    pub started: bool,
    pub place: Single<Place>,
    pub sink: &'d mut Sink<'a>,
}

pub(crate) type MachineDriver<'d, 'a> = Driver<'d, 'a, Machine>;
pub(crate) type PlayerDriver<'d, 'a> = Driver<'d, 'a, Player>;

pub(crate) enum Driving<'d, 'a> {
    Machine(MachineDriver<'d, 'a>),
    Player(PlayerDriver<'d, 'a>),
}

impl<L> Driver<'_, '_, L> {
    #[inline]
    pub fn view(&self) -> LayerView<'_, L> {
        let &Self { spec, index, repertoire, now, facing, .. } = self;
        let (layer, words, store) = (&*self.layer, &*self.words, &*self.store);
        LayerView { layer, spec, index, repertoire, words, store, now, lag: 0, facing }
    }
}

impl<'a> Driver<'_, 'a> {
    #[inline(always)]
    pub fn role(&mut self) -> Driving<'_, 'a> {
        let &mut Self { spec, index, repertoire, now, facing, started, place, .. } = self;
        let (words, store, sink) = (&mut *self.words, &mut *self.store, &mut *self.sink);
        macro_rules! driver {
            ($layer:ident) => {
                Driver {
                    $layer,
                    spec,
                    index,
                    repertoire,
                    words,
                    store,
                    now,
                    facing,
                    started,
                    place,
                    sink,
                }
            };
        }
        match &mut self.layer.role {
            Role::Machine(layer) => Driving::Machine(driver!(layer)),
            Role::Player(layer) => Driving::Player(driver!(layer)),
        }
    }

    /// Its machine, for a call that needs one.
    pub fn machine(&mut self) -> Result<MachineDriver<'_, 'a>> {
        match self.role() {
            Driving::Machine(machine) => Ok(machine),
            Driving::Player(player) => Err(no_machine(player.spec)),
        }
    }

    /// Its player, for a call that needs one.
    pub fn player(&mut self) -> Result<PlayerDriver<'_, 'a>> {
        match self.role() {
            Driving::Machine(machine) => Err(no_player(machine.spec)),
            Driving::Player(player) => Ok(player),
        }
    }

    /// Ends the frames and the windows of all that the layer plays.
    pub fn close_windows(&mut self) {
        self.store.each_voice(self.layer, |voice, _| voice.head.close(self.repertoire, self.sink));
    }

    /// Changes how much of the layer shows, and gives whether it fell silent or ceased to be.
    #[inline]
    pub fn reweigh(&mut self, change: impl FnOnce(&mut Layer)) -> bool {
        let (weight, was_silent) = (self.layer.shown_weight(), self.layer.is_silent());
        change(self.layer);
        let switched = self.layer.is_silent() != was_silent;
        self.sink.changed |= switched || self.layer.shown_weight() != weight;
        if switched {
            self.close_windows();
            self.sink.muted = !was_silent || !self.started;
        }
        switched
    }
}

fn no_machine(layer: &program::Layer) -> Error {
    error!(InvalidState, "layer `{}` has no states; it plays clips", layer.name)
}

fn no_player(layer: &program::Layer) -> Error {
    error!(InvalidState, "layer `{}` has a state machine, so it plays no clip directly", layer.name)
}
