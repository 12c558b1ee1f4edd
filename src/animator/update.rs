//! An animator's life: its start, and its steps from one instant of interest to the next.

use super::{
    Animator, Driver, EventKind, Layer, LayerView, Live, NEVER, NO_STATE, Pools, Repertoire,
    playhead::FINE,
    properties::Shown,
    voice::{RootMix, Voice, moved_on},
};
use crate::{
    Flicks, Name,
    asset::RootMotion,
    limits,
    time::{self, UNIT_SPEED},
};

impl Animator {
    /// Allocates the runs of an animator that [`Live::initialize`] has yet to fill in.
    pub fn allocate(&mut self, repertoire: &Repertoire, pools: &mut Pools) {
        let (store, has_layout) = (&mut pools.store, repertoire.layout().is_some());
        self.words = pools.words.allocate(repertoire.word_count(), 0);
        self.layers = pools.layers.allocate(repertoire.program.layers.len(), Layer::default());
        self.properties = store.properties.allocate(repertoire.properties.len(), Shown::default());
        self.root_motion = store.root_motion.allocate(has_layout.into(), RootMotion::IDENTITY);
    }

    /// Gives all its runs back.
    pub fn release(&mut self, pools: &mut Pools) {
        for layer in &mut pools.layers[self.layers] {
            pools.store.release_layer(layer);
        }
        pools.layers.release(&mut self.layers);
        pools.words.release(&mut self.words);
        pools.store.properties.release(&mut self.properties);
        pools.store.root_motion.release(&mut self.root_motion);
        pools.store.release_outfit(&mut self.outfit);
        pools.store.adjustments.release(&mut self.adjustments);
    }

    /// Moves its clock up to the world's time, and gives how far that is.
    #[inline]
    pub fn pass_time(&mut self, world_clock: Flicks) -> Flicks {
        let running = self.serve_hit_stop(world_clock);
        self.synced = world_clock;
        if self.paused || self.hit_stop > 0 {
            return 0;
        }
        let (elapsed, carry) = match (self.time_scale, self.carry) {
            (UNIT_SPEED, 0) => (running, 0),
            (scale, carry) => moved_on((0, carry), scale, running),
        };
        let elapsed = elapsed.min(time::END - self.clock);
        (self.clock, self.carry) = (self.clock + elapsed, carry);
        elapsed
    }

    /// Spends the time up to `world_clock` on the hit-stop, and gives what is left of it.
    #[inline]
    fn serve_hit_stop(&mut self, world_clock: Flicks) -> Flicks {
        let served = self.hit_stop.min(world_clock - self.synced);
        (self.hit_stop, self.synced) = (self.hit_stop - served, self.synced + served);
        world_clock - self.synced
    }

    /// The world's time that its clock needs to move by `own`, and the carry that is then left.
    #[inline]
    fn time_needed(&self, own: Flicks) -> (Flicks, i32) {
        let (scale, carry) = (i128::from(self.time_scale), self.carry);
        let short = i128::from(own) * i128::from(FINE) - i128::from(carry);
        match self.time_scale {
            _ if self.paused => (NEVER, carry),
            UNIT_SPEED if carry == 0 => (own, 0),
            _ if short <= 0 => (0, -short as i32),
            0 => (NEVER, carry),
            _ => {
                let needed = (short + scale - 1) / scale;
                (needed.try_into().unwrap_or(NEVER), (needed * scale - short) as i32)
            }
        }
    }
}

impl Live<'_> {
    /// Gives a newly allocated animator its defaults and its first states, firing nothing.
    pub fn initialize(&mut self) {
        self.set_default_parameters();
        let turning = self.repertoire.program.sprites.turning.as_ref();
        self.animator.facing = turning.map_or(0, |turning| turning.initial as u8);
        for (index, spec) in self.repertoire.program.layers.iter().enumerate() {
            self.layers[index] = Layer {
                voice: Voice::silent(),
                weight: spec.weight,
                enabled: spec.enabled,
                state: NO_STATE,
                previous: NO_STATE,
                destination: NO_STATE,
                ..Layer::default()
            };
            let mut driver = self.driver(index);
            driver.drive_weight();
            if !spec.states.is_empty() {
                driver.reset_to(driver.view().resolve(spec.initial));
            }
        }
        (self.animator.stirred, self.animator.changed) = (true, true);
    }

    /// Ends all that has begun, before the animator is destroyed.
    pub fn close(&mut self) {
        for index in 0..self.layers.len() {
            let mut driver = self.driver(index);
            driver.close_windows();
            driver.interrupt_all();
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
            let tracks = self.store.tracks[layer.tracks].iter_mut().map(|track| &mut track.voice);
            for Voice { head, .. } in tracks.chain([&mut layer.voice]) {
                head.catch_up(lag, self.repertoire.clip(head.clip));
            }
        }
        if lag > 0 && self.layers[0].next <= self.animator.clock {
            self.layers[0].next = self.view().layer(0).next_instant();
        }
    }

    /// Moves up to the world's time, and gives the world's time at which it next needs moving.
    #[inline]
    pub fn update(&mut self, world_clock: Flicks) -> Flicks {
        self.store.root_motion[self.animator.root_motion].fill(RootMotion::IDENTITY);
        if self.animator.damping {
            self.damp({ *self.animator }.pass_time(world_clock));
        }
        if !self.animator.adjustments.is_empty() {
            self.smooth_feet({ *self.animator }.pass_time(world_clock));
        }
        if self.animator.stirred {
            self.respond();
            self.start_effects();
        }
        let mut instants = 0;
        let wake = loop {
            let running = self.animator.serve_hit_stop(world_clock);
            let (from, next) = (self.animator.clock, self.next_instant());
            let (needed, carry) = match next {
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
            let animator = &mut *self.animator;
            (animator.clock, animator.carry) = (next, carry);
            animator.synced += needed;
            self.sink.remaining = world_clock - animator.synced;
            self.move_layers(from);
            for index in 0..self.layers.len() {
                if self.layers[index].next <= next {
                    self.driver(index).pass_instant();
                }
            }
            self.start_effects();
            instants += 1;
            if self.sink.is_full() || instants == limits::INSTANTS_PER_UPDATE {
                self.overflow(world_clock);
                break 0;
            }
        };
        self.show_properties();
        let blends = self.layers.iter().any(|layer| !layer.voice.strands.is_empty());
        if self.pass_effects() || self.repertoire.continuous || self.animator.damping || blends {
            0
        } else {
            wake
        }
    }

    /// Settles and begins, at the start of the first update or of one after an input has changed.
    fn respond(&mut self) {
        let first = !std::mem::replace(&mut self.animator.started, true);
        self.turn();
        self.animator.stirred = false;
        for index in 0..self.layers.len() {
            self.driver(index).respond(first);
        }
    }

    #[inline]
    fn next_instant(&self) -> Flicks {
        self.layers.iter().map(|layer| layer.next).min().unwrap_or(NEVER)
    }

    /// Moves every playhead from the time `from` to the animator's.
    #[inline]
    fn move_layers(&mut self, from: Flicks) {
        let (repertoire, elapsed) = (self.repertoire, self.animator.clock - from);
        for index in 0..self.layers.len() {
            let takes_root = index == 0 && repertoire.moves_root && elapsed > 0;
            if takes_root || !self.layers[index].tracks.is_empty() {
                self.move_mix(index, from, takes_root);
            } else {
                let voice = &mut self.layers[index].voice;
                let strands = &mut self.store.strands[voice.strands];
                voice.advance(elapsed, false, repertoire, strands, (&mut RootMix::default(), 0.0));
            }
        }
    }

    /// Moves a layer of several voices, or one that gives root motion.
    fn move_mix(&mut self, index: usize, from: Flicks, takes_root: bool) {
        let (repertoire, elapsed) = (self.repertoire, self.animator.clock - from);
        let (view, mut moved) = (self.view().layer(index), RootMix::default());
        let (layer_weight, has_states) = (view.weight(), view.state().is_some());
        let state_weight = match takes_root && has_states {
            true => view.state_weight(|ramp| ramp.mean(from, elapsed)),
            false => 0.0,
        };
        let (layer, strands) = (&mut self.layers[index], &mut self.store.strands);
        for track in &mut self.store.tracks[layer.tracks] {
            let counts = takes_root && !track.additive;
            let weight = if counts { track.weight.mean(from, elapsed) } else { 0.0 };
            let strands = &mut strands[track.voice.strands];
            track.voice.advance(elapsed, track.leaving, repertoire, strands, (&mut moved, weight));
        }
        let strands = &mut strands[layer.voice.strands];
        layer.voice.advance(elapsed, false, repertoire, strands, (&mut moved, state_weight));
        if moved.weight() > 0.0 {
            // A frozen pose has no motion, and its share would be a stumble.
            let whole = if has_states { moved.weight() } else { moved.weight().max(1.0) };
            for total in &mut self.store.root_motion[self.animator.root_motion] {
                *total = total.then(moved.scaled(layer_weight / whole));
            }
        }
    }

    #[cold]
    fn overflow(&mut self, world_clock: Flicks) {
        self.driver(0).sink.muted = false;
        self.sink.emit(EventKind::Overflow, Name::NONE);
        self.animator.synced = world_clock;
    }
}

impl Driver<'_, '_> {
    fn drive_weight(&mut self) {
        let driven = self.spec.driven_weight.as_ref();
        let weight = driven.map_or(1.0, |it| it.number(&self.view().inputs()).clamp(0.0, 1.0));
        self.sink.changed |= std::mem::replace(&mut self.layer.driven_weight, weight) != weight;
    }

    fn respond(&mut self, first: bool) {
        self.drive_weight();
        self.sink.workspace.entered.clear();
        if self.layer.state != NO_STATE {
            if first {
                self.enter_first();
            }
            // A state that is left fades out as it was on show, so it does not take up the inputs.
            self.settle();
            if self.sink.workspace.entered.is_empty() && self.refresh() {
                self.settle();
            }
        }
        self.begin();
    }

    /// Ends, settles and begins.
    #[inline]
    fn pass_instant(&mut self) {
        self.sink.workspace.entered.clear();
        if self.layer.state == NO_STATE {
            self.cross_tracks();
        } else {
            let head = &mut self.layer.voice.head;
            if head.is_due(self.repertoire.clip(head.clip)) {
                head.cross(self.repertoire, self.sink);
            }
            if !self.layer.settled || self.layer.voice.head.finished {
                self.settle();
            }
        }
        self.begin();
    }

    /// The Begin step, after which the layer looks ahead to its next instant.
    #[inline]
    fn begin(&mut self) {
        if self.layer.state == NO_STATE {
            self.begin_tracks();
        }
        while self.layer.state != NO_STATE {
            let head = &mut self.layer.voice.head;
            head.begin(self.repertoire, self.sink);
            // A clip that takes no time ends within the same settling, so that a ring of them stops.
            if !head.is_due(self.repertoire.clip(head.clip)) {
                break;
            }
            head.cross(self.repertoire, self.sink);
            self.settle();
        }
        self.drop_faded();
        self.layer.next = self.view().next_instant();
    }
}

impl LayerView<'_> {
    #[inline]
    pub(super) fn next_instant(&self) -> Flicks {
        let to_stop = |voice: &Voice| {
            voice.head.time_to_stop(voice.head.timeline(self.repertoire.clip(voice.head.clip)))
        };
        let Some(state) = self.state() else {
            let playing = self.tracks().iter().filter(|track| !track.leaving);
            let wait = playing.map(|track| to_stop(&track.voice)).min().unwrap_or(NEVER);
            return self.now.saturating_add(wait).min(self.next_ramp_end());
        };
        let next = self.now.saturating_add(to_stop(&self.layer.voice)).min(self.next_ramp_end());
        if self.layer.settled {
            return next;
        }
        next.min(self.now.saturating_add(self.time_to_gate(state))).min(self.next_expiry())
    }

    /// When the first of the triggers that are live has expired.
    #[inline]
    pub(super) fn next_expiry(&self) -> Flicks {
        let triggers = self.repertoire.triggers.iter();
        let expiries = triggers.map(|slot| self.words[(slot + self.index) as usize] as Flicks);
        expiries.filter(|&expiry| expiry > self.now).min().unwrap_or(NEVER)
    }
}
