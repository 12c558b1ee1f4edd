//! The invariants of an animator's record and runs. A check here follows no index before it holds.

use crate::{
    Flicks, Result,
    animator::{
        Animator, Holdings, Jump, Layer, LayerView, Lingering, Machine, MachineView, PlayerView,
        Pools, Repertoire, Run, Track, View, Viewing,
        lingering::OFFSETS,
        machine::{FADING_CLIPS, FADING_STATES},
        voice::Voice,
    },
    error::{ensure, error},
    limits,
    limits::CLIPS_PER_BLEND,
    pose,
    program::{NO_CLIP, State},
    time,
};

/// The runs that the animators of one part of a world hold.
#[derive(Default)]
pub(crate) struct Ledger {
    layers: Vec<Run<Layer>>,
    words: Vec<Run<u64>>,
    store: Holdings,
}

macro_rules! require {
    ($condition:expr) => {
        ensure!($condition, Internal, "`{}` does not hold", stringify!($condition))
    };
}

/// Notes a run as held, and gives its items.
macro_rules! hold {
    ($ledger:expr, $pools:expr, $pool:ident, $run:expr) => {{
        require!($pools.$pool.holds($run));
        $ledger.$pool.push($run);
        &$pools.$pool[$run]
    }};
}

impl Ledger {
    pub fn check(
        &mut self,
        animator: &Animator,
        repertoire: &Repertoire,
        pools: &Pools,
        clock: Flicks,
    ) -> Result<()> {
        let (store, program) = (&pools.store, &repertoire.program);
        require!(hold!(self, pools, layers, animator.layers).len() == repertoire.layer_count());
        require!(hold!(self, pools, words, animator.words).len() == repertoire.word_count());
        let held = &mut self.store;
        require!(
            hold!(held, store, properties, animator.properties).len()
                == repertoire.properties.len()
        );
        let root_motions = hold!(held, store, root_motion, animator.root_motion.run()).len();
        require!((usize::from(program.layout.is_some())..=1).contains(&root_motions));
        let places = hold!(held, store, places, animator.place.run());
        require!(!(places.is_empty() && repertoire.needs_place()));
        for place in places {
            require!(
                hold!(held, store, warp_targets, place.warp_targets).is_sorted_by(|a, b| a.0 < b.0)
            );
        }
        _ = hold!(held, store, replicas, animator.replica.run());
        for outfit in hold!(held, store, outfits, animator.outfit.run()) {
            require!(
                hold!(held, store, sprite_layers, outfit.layers).len() <= limits::SPRITE_LAYERS
            );
        }
        let adjustments = hold!(held, store, adjustments, animator.adjustments);
        require!(
            adjustments
                .is_sorted_by(|a, b| a.rank(repertoire.layout()) < b.rank(repertoire.layout()))
        );
        require!(animator.synced <= clock && animator.hit_stop >= 0);
        require!(
            (0..=time::END).contains(&animator.clock) && (animator.started || animator.stirred)
        );

        let view = View::new(animator, repertoire, pools, clock);
        for layer in (0..view.layers.len()).map(|index| view.layer_as_left(index)) {
            let silent = layer.layer.is_silent() || !animator.started;
            require!(matches!(layer.role(), Viewing::Player(_)) == layer.spec.states.is_empty());
            match layer.role() {
                Viewing::Machine(machine) => machine.check(silent, held),
                Viewing::Player(player) => player.check(silent, held),
            }
            .map_err(|error| error.within(format_args!("layer `{}`", layer.spec.name)))?;
        }
        Ok(())
    }

    /// Checks that the pools hold nothing but what has been noted, and nothing twice.
    pub fn close(self, pools: &Pools) -> Result<()> {
        require!(
            pools.layers.is_accounted_for(&self.layers)
                && pools.words.is_accounted_for(&self.words)
        );
        require!(pools.store.memos.len() >= pools.store.tickets.items().len());
        let leaking = pools.store.audit(&self.store);
        leaking
            .map_or(Ok(()), |pool| Err(error!(Internal, "a run of `{pool}` is lost or held twice")))
    }
}

impl<L> LayerView<'_, L> {
    fn check_voice(&self, voice: &Voice, silent: bool, held: &mut Holdings) -> Result<()> {
        let (head, strands) = (&voice.head, hold!(held, self.store, strands, voice.strands));
        let is_clip = |clip| clip == NO_CLIP || !self.repertoire.clip_name(clip).is_none();
        require!(is_clip(head.clip) && strands.iter().all(|it| is_clip(it.clip) && it.strides > 0));
        let timeline = head.timeline(self.repertoire.clip(head.clip));
        require!(head.lies_on(timeline));
        require!(u64::from(head.open) >> timeline.windows.len() == 0);
        require!(!silent || (head.open == 0 && !head.in_frame));
        require!(
            strands.len() <= CLIPS_PER_BLEND && usize::from(voice.heaviest) < strands.len().max(1)
        );
        require!(voice.leader.is_none_or(|leader| usize::from(leader) < strands.len()));
        Ok(())
    }
}

impl MachineView<'_> {
    fn check(&self, silent: bool, held: &mut Holdings) -> Result<()> {
        let (Machine { voice, state, previous, destination, .. }, store) = (self.layer, self.store);
        let states =
            [Some(*state), previous.get(), destination.get(), self.forced().map(|it| it.0)];
        require!(states.into_iter().flatten().all(|it| usize::from(it) < self.spec.states.len()));
        let State { entries, motion, .. } = self.state();
        require!(entries.is_empty() && self.layer.entered <= self.now);
        require!(voice.strands.len() == if motion.blends() { motion.leaf_count() } else { 0 });
        self.check_voice(voice, silent, held)?;
        let times = hold!(held, store, times, self.layer.outer_entered);
        require!(times.len() == self.repertoire.timed_depth(self.index as usize));
        let leaving = hold!(held, store, leaving, self.layer.leaving);
        require!(leaving.len() <= FADING_STATES);
        require!(
            leaving.iter().map(|it| it.voice.strands.len().max(1)).sum::<usize>() <= FADING_CLIPS
        );
        leaving.iter().try_for_each(|it| self.check_voice(&it.voice, true, held))?;
        self.check_residue(held)
    }
}

impl<L: Lingering> LayerView<'_, L> {
    fn check_residue(&self, held: &mut Holdings) -> Result<()> {
        require!(self.layer.residue().len() <= 1);
        let [residue] = hold!(held, self.store, residues, self.layer.residue()) else {
            return Ok(());
        };
        let (store, layout, properties) =
            (self.store, self.repertoire.layout(), self.repertoire.properties.len());
        require!(!residue.is_empty());
        if let Some(frozen) = residue.frozen {
            require!(
                hold!(held, store, numbers, frozen.pose).len()
                    == layout.map_or(0, pose::frozen_len)
            );
            require!(hold!(held, store, partials, frozen.properties).len() == properties);
        }
        let Some(inertia) = residue.inertia else { return Ok(()) };
        require!(hold!(held, store, partials, inertia.properties).len() == properties);
        require!(inertia.offsets.len() <= layout.map_or(0, |_| OFFSETS));
        for offset in hold!(held, store, offsets, inertia.offsets) {
            match offset.jump {
                Jump::Joints(numbers) => {
                    require!(
                        hold!(held, store, numbers, numbers).len()
                            == layout.map_or(0, pose::offset_len)
                    );
                }
                Jump::Clips { looks, memo, .. } => {
                    require!(hold!(held, store, tickets, memo).len() == 1);
                    for look in looks {
                        require!(
                            hold!(held, store, samples, look).len()
                                <= CLIPS_PER_BLEND + FADING_CLIPS
                        );
                    }
                }
            }
        }
        Ok(())
    }
}

impl PlayerView<'_> {
    fn check(&self, silent: bool, held: &mut Holdings) -> Result<()> {
        let tracks = hold!(held, self.store, tracks, self.layer.tracks);
        require!(tracks.len() <= CLIPS_PER_BLEND);
        for (index, track @ Track { voice, leaving, .. }) in tracks.iter().enumerate() {
            for action in hold!(held, self.store, actions, track.action.run()) {
                _ = hold!(held, self.store, redirects, action.redirects);
            }
            let is_twin = |it: &Track| {
                !it.leaving
                    && !self.store.is_blending_out(it)
                    && self.name_of(it) == self.name_of(track)
            };
            require!(*leaving || !tracks[..index].iter().any(is_twin));
            require!(
                voice.strands.is_empty()
                    && self.repertoire.existing_clip(voice.head.clip).is_some()
            );
            self.check_voice(voice, silent || *leaving, held)?;
        }
        require!(hold!(held, self.store, requests, self.layer.queue).len() <= CLIPS_PER_BLEND);
        self.check_residue(held)
    }
}
