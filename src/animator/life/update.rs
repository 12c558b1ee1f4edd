//! An animator's start, and its steps from one instant of interest to the next.

use crate::{
    Flicks, Name,
    animator::{
        Animator, Driver, Driving, EventKind, Layer, LayerView, Live, Machine, NEVER, Place, Pools,
        Repertoire, Role, Shown, Viewing, voice::Voice,
    },
    asset::RootMotion,
    limits,
    program::Inputs,
    time,
};

/// Why the layers take up the inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Occasion {
    First,
    Input,
    /// Inputs wait for the end of the tick, but what the host has moved must begin.
    Waiting,
    /// The end of a tick, which the playheads have just reached.
    Tick,
    /// A change of a tag or a property.
    Sensed,
}

impl Animator {
    /// Allocates the runs of an animator that [`Live::initialize`] has yet to fill in.
    pub fn allocate(&mut self, repertoire: &Repertoire, pools: &mut Pools) {
        let (store, has_layout) = (&mut pools.store, repertoire.layout().is_some());
        self.words = pools.words.allocate(repertoire.word_count(), 0);
        self.layers = pools.layers.allocate(repertoire.layer_count(), Layer::default());
        self.properties = store.properties.allocate(repertoire.properties.len(), Shown::default());
        if has_layout {
            store.root_motion.get_or_insert(&mut self.root_motion, RootMotion::IDENTITY);
        }
        if repertoire.needs_place() {
            store.places.get_or_insert(&mut self.place, Place::default());
        }
    }

    /// Gives all its runs back.
    pub fn release(&mut self, pools: &mut Pools) {
        for layer in &mut pools.layers[self.layers] {
            pools.store.release_layer(layer);
        }
        pools.layers.release(&mut self.layers);
        pools.words.release(&mut self.words);
        pools.store.properties.release(&mut self.properties);
        pools.store.root_motion.take(&mut self.root_motion);
        pools.store.release_place(&mut self.place);
        pools.store.release_outfit(&mut self.outfit);
        pools.store.replicas.take(&mut self.replica);
        pools.store.set_depth(self.id.place(), 0.0);
        pools.store.adjustments.release(&mut self.adjustments);
        pools.store.keep_fleeting(self.id, &[]);
    }
}

impl Live<'_> {
    /// Gives a newly allocated animator its defaults and its first states, firing nothing.
    pub fn initialize(&mut self) {
        self.set_default_parameters();
        let turning = self.repertoire.program.sprites.turning.as_ref();
        self.animator.facing = turning.map_or(0, |turning| turning.initial as u8);
        self.seed_picks();
        for (index, spec) in self.repertoire.layers().enumerate() {
            self.layers[index] = Layer::new(spec);
            if !spec.states.is_empty() {
                let outer_entered =
                    self.store.times.allocate(self.repertoire.timed_depth(index), 0);
                self.layers[index].role =
                    Role::Machine(Machine { outer_entered, ..Machine::default() });
            }
            let mut driver = self.driver(index);
            if let Driving::Machine(mut machine) = driver.role() {
                machine.spread_searches();
                machine.start_again();
            }
            driver.drive_weight(false);
        }
        (self.animator.stirred, self.animator.changed) = (true, true);
    }

    /// Ends all that has begun, before the animator is destroyed.
    pub fn close(&mut self) {
        (0..self.layers.len()).for_each(|index| self.close_layer(index));
    }

    pub fn close_layer(&mut self, index: usize) {
        let mut driver = self.driver(index);
        driver.close_windows();
        if let Driving::Player(mut player) = driver.role() {
            player.interrupt_all();
        }
    }

    /// Catches up with a time of the world's, until which it has been asleep or coasting. One that
    /// blends or fades is never left behind.
    #[inline(always)]
    pub fn catch_up(&mut self, world_clock: Flicks) {
        if self.animator.synced != world_clock {
            self.make_up_lag(world_clock);
        }
    }

    fn make_up_lag(&mut self, world_clock: Flicks) {
        let lag = self.animator.pass_time(world_clock);
        for layer in &mut *self.layers {
            self.store.each_voice(layer, |Voice { head, .. }, _| {
                head.catch_up(lag, self.repertoire.clip(head.clip));
            });
        }
        if lag > 0 && self.layers[0].next <= self.animator.clock {
            self.layers[0].next = self.view().layer(0).next_instant();
        }
    }

    /// Moves up to the world's time, and gives the world's time at which it next needs moving.
    #[inline]
    pub fn update(&mut self, world_clock: Flicks) -> Flicks {
        if let Some(moved) = self.store.root_motion.get_mut(self.animator.root_motion) {
            *moved = RootMotion::IDENTITY;
        }
        if self.animator.damping {
            self.damp({ *self.animator }.pass_time(world_clock));
        }
        if !self.animator.adjustments.is_empty() {
            self.ease_adjustments({ *self.animator }.pass_time(world_clock));
        }
        self.watch_boxes();
        // Whether the hitboxes may differ from those that were last noted.
        let mut news = self.animator.stirred;
        let tick = self.repertoire.tick;
        if self.animator.stirred {
            match tick == 0 || !self.animator.started || self.animator.hit_stop > 0 {
                true => self.respond(),
                false => self.await_tick(),
            }
        }
        self.animator.just_stopped = false;
        let mut instants = 0;
        let wake = loop {
            let running = self.animator.serve_hit_stop(world_clock);
            if self.animator.stirred && self.animator.hit_stop == 0 && tick == 0 {
                self.note_boxes();
                (self.sink.remaining, news) = (running, true);
                self.respond();
                continue;
            }
            let from = self.animator.clock;
            let answer =
                if self.animator.stirred && tick > 0 { time::next_tick(from, tick) } else { NEVER };
            let next = self.next_instant().min(answer);
            let (needed, carry) = match next {
                // Its inputs are waiting for the hit-stop's end.
                _ if self.animator.stirred && tick == 0 => (0, 0),
                time::END.. => (NEVER, 0),
                _ => self.animator.time_needed(next - from),
            };
            if needed > running || self.animator.hit_stop > 0 {
                let wake = (self.animator.synced + self.animator.hit_stop).saturating_add(needed);
                if self.animator.synced != world_clock && self.animator.pass_time(world_clock) > 0 {
                    self.move_layers(from);
                }
                break wake;
            }
            if std::mem::replace(&mut news, true) && next > from {
                self.note_boxes();
            }
            let animator = &mut *self.animator;
            (animator.clock, animator.carry) = (next, carry);
            animator.synced += needed;
            self.sink.remaining = world_clock - animator.synced;
            self.move_layers(from);
            let seen = self.sense();
            if next == answer {
                self.respond_at_tick();
            } else {
                for index in 0..self.layers.len() {
                    if self.layers[index].next <= next {
                        self.driver(index).pass_instant();
                    }
                }
            }
            self.react(seen, false);
            self.start_effects();
            instants += 1;
            if self.sink.is_full() || instants == limits::INSTANTS_PER_UPDATE {
                self.overflow(world_clock);
                break 0;
            }
        };
        self.keep_fleeting_boxes();
        self.show_properties();
        if self.pass_effects() || self.cannot_sleep() { 0 } else { wake }
    }

    /// Whether it has something that does not follow from where its playheads were left.
    #[inline]
    fn cannot_sleep(&self) -> bool {
        let mixes = |layer: LayerView<'_>| {
            layer.is_fading()
                || matches!(&layer.layer.role, Role::Machine(it) if !it.voice.strands.is_empty())
        };
        self.repertoire.continuous
            || self.animator.damping
            || self.view().each_layer().any(mixes)
            || (self.repertoire.root_joint.is_some() && self.view().is_moving())
    }

    /// Settles and begins, at the start of the first update or of one after an input has changed.
    #[inline(always)]
    fn respond(&mut self) {
        let first = !std::mem::replace(&mut self.animator.started, true);
        let (held, tick) = (!first && self.animator.is_held(), self.repertoire.tick);
        self.turn();
        // With ticks, the inputs have yet to take effect.
        self.animator.stirred = held || tick > 0;
        let seen = self.sense();
        let has_left =
            self.respond_layers(if first { Occasion::First } else { Occasion::Input }, held);
        if !first || tick == 0 {
            self.react(seen, held);
        }
        self.start_effects();
        // A state that has come early still owes the tick in which it would have been entered.
        if has_left && tick > 0 {
            self.animator.hit_stop += tick;
        }
    }

    #[inline(never)]
    fn await_tick(&mut self) {
        self.respond_layers(Occasion::Waiting, true);
        self.start_effects();
    }

    /// Ends, settles and begins at the end of a tick, where the inputs take effect.
    #[inline(never)]
    fn respond_at_tick(&mut self) {
        self.turn();
        self.animator.stirred = false;
        self.respond_layers(Occasion::Tick, false);
    }

    /// Gives whether the base layer has entered a state.
    #[inline(always)]
    pub(super) fn respond_layers(&mut self, occasion: Occasion, held: bool) -> bool {
        let (damping, mut has_left) = (self.animator.damping, false);
        for index in 0..self.layers.len() {
            let mut driver = self.driver(index);
            if !held {
                driver.drive_weight(damping);
            }
            driver.layer.next = match driver.role() {
                Driving::Machine(mut machine) => {
                    let next = machine.respond(occasion, held);
                    has_left |= index == 0 && !machine.sink.workspace.settling.entered.is_empty();
                    next
                }
                Driving::Player(mut player) => {
                    if !held {
                        player.turn();
                    }
                    if occasion == Occasion::Tick { player.pass_tick() } else { player.respond() }
                }
            };
        }
        has_left
    }

    #[inline]
    fn next_instant(&self) -> Flicks {
        self.layers.iter().map(|layer| layer.next).min().unwrap_or(NEVER)
    }

    #[cold]
    fn overflow(&mut self, world_clock: Flicks) {
        self.driver(0).sink.muted = false;
        self.sink.emit(EventKind::Overflow, Name::NONE);
        self.animator.synced = world_clock;
    }
}

impl Driver<'_, '_> {
    /// Gives whether the layer fell silent or ceased to be.
    #[inline]
    pub(super) fn drive_weight(&mut self, damping: bool) -> bool {
        let is_rehearsal = self.sink.workspace.settling.rehearsing;
        let Some(formula) = self.spec.driven_weight.as_ref().filter(|_| !is_rehearsal) else {
            return self.reweigh(|layer| (layer.driven_weight, layer.rising) = (1.0, false));
        };
        let weight = formula.number(&self.view().inputs()).clamp(0.0, 1.0);
        let rising = weight == 0.0 && damping && {
            let mut words = std::mem::take(&mut self.sink.workspace.words);
            self.repertoire.words_on_arrival(self.words, &mut words);
            let coming = formula.number(&Inputs { words: &words, ..self.view().inputs() });
            self.sink.workspace.words = words;
            coming > 0.0
        };
        self.reweigh(|layer| (layer.driven_weight, layer.rising) = (weight, rising))
    }

    /// Ends, settles and begins.
    #[inline]
    fn pass_instant(&mut self) {
        self.layer.next = match self.role() {
            Driving::Machine(mut machine) => machine.pass_instant(),
            Driving::Player(mut player) => player.pass_instant(),
        };
    }
}

impl LayerView<'_> {
    #[inline]
    pub fn next_instant(&self) -> Flicks {
        match self.role() {
            Viewing::Machine(machine) => machine.next_instant(),
            Viewing::Player(player) => player.next_instant(),
        }
    }
}
