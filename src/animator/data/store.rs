//! The pools of a part of a world, and giving runs back to them.

use parking_lot::Mutex;

use crate::{
    Flicks, Name,
    animator::{
        Action, Adjustment, AnimatorId, Frozen, Inertia, Jump, Layer, Leaving, Machine, Memo,
        Offset, Outfit, Partial, Place, Pool, Replica, Request, Residue, Role, Run, Sample, Shown,
        Single, Track, WarpTarget,
        voice::{Voice, blend::Strand},
    },
    asset::RootMotion,
    memory::room,
    sprite::{Hitbox, LayerOverride},
};

/// Layers and words are apart, to be borrowed along with the rest.
#[derive(Debug, Default)]
pub(crate) struct Pools {
    pub layers: Pool<Layer>,
    pub words: Pool<u64>,
    pub store: Store,
}

impl Pools {
    pub fn bytes(&self) -> usize {
        self.layers.bytes() + self.words.bytes() + self.store.bytes()
    }

    pub fn copy_from(&mut self, Self { layers, words, store }: &Self) {
        self.layers.copy_from(layers);
        self.words.copy_from(words);
        self.store.copy_from(store);
    }
}

/// Declares the pools along with their copy and their audit, so that none can be left out of those.
macro_rules! store {
    ($($field:ident: $item:ty,)+) => {
        /// The pools of what only some animators have.
        #[derive(Debug, Default)]
        pub(crate) struct Store {
            $(pub $field: Pool<$item>,)+
            /// The hitboxes that came and went within the last update, in order of animator.
            pub fleeting: Vec<(AnimatorId, Hitbox)>,
            /// The sort depths by place, as far as the last that has ever been set.
            pub depths: Vec<f32>,
            /// By ticket. Posing fills them in, so a snapshot leaves out what they hold.
            pub memos: Vec<Mutex<Memo>>,
        }

        /// The runs of a [`Store`] that something holds.
        #[derive(Default)]
        pub(crate) struct Holdings {
            $(pub $field: Vec<Run<$item>>,)+
        }

        impl Store {
            pub fn copy_from(&mut self, other: &Self) {
                $(self.$field.copy_from(&other.$field);)+
                self.fleeting.clone_from(&other.fleeting);
                self.depths.clone_from(&other.depths);
                self.make_memos();
            }

            fn bytes(&self) -> usize {
                room(&self.fleeting) + room(&self.depths) + room(&self.memos)
                    $(+ self.$field.bytes())+
            }

            /// The first pool in which some item is not either held once or free.
            pub fn audit(&self, held: &Holdings) -> Option<&'static str> {
                $(if !self.$field.is_accounted_for(&held.$field) {
                    return Some(stringify!($field));
                })+
                None
            }
        }
    };
}

store! {
    strands: Strand,
    leaving: Leaving,
    tracks: Track,
    actions: Action,
    redirects: [Name; 2],
    requests: Request,
    times: Flicks,
    residues: Residue,
    offsets: Offset,
    samples: Sample,
    tickets: (),
    numbers: f32,
    partials: Partial,
    properties: Shown,
    root_motion: RootMotion,
    outfits: Outfit,
    places: Place,
    warp_targets: (Name, WarpTarget),
    replicas: Replica,
    sprite_layers: LayerOverride,
    adjustments: Adjustment,
}

impl Store {
    pub fn make_memos(&mut self) {
        let count = self.memos.len().max(self.tickets.items().len());
        self.memos.resize_with(count, Mutex::default);
    }

    /// Gives each of a layer's voices to `visit`, with its strands.
    #[inline]
    pub fn each_voice(
        &mut self,
        layer: &mut Layer,
        mut visit: impl FnMut(&mut Voice, &mut [Strand]),
    ) {
        let mut visit = |voice: &mut Voice| {
            let strands = &mut self.strands[voice.strands];
            visit(voice, strands);
        };
        match &mut layer.role {
            Role::Machine(machine) => {
                self.leaving[machine.leaving].iter_mut().for_each(|it| visit(&mut it.voice));
                visit(&mut machine.voice);
            }
            Role::Player(player) => {
                self.tracks[player.tracks].iter_mut().for_each(|it| visit(&mut it.voice));
            }
        }
    }

    pub fn release_layer(&mut self, layer: &mut Layer) {
        match &mut layer.role {
            Role::Machine(machine) => {
                self.release_fades(machine);
                self.strands.release(&mut machine.voice.strands);
                self.times.release(&mut machine.outer_entered);
            }
            Role::Player(player) => {
                for index in 0..player.tracks.len() {
                    self.release_action(self.tracks[player.tracks][index].action);
                }
                self.tracks.release(&mut player.tracks);
                self.requests.release(&mut player.queue);
                self.release_residue(&mut player.residue);
            }
        }
    }

    /// Releases all of a machine's earlier states.
    pub fn release_fades(&mut self, machine: &mut Machine) {
        self.release_leaving(machine);
        self.release_residue(&mut machine.residue);
    }

    fn release_residue(&mut self, residue: &mut Run<Residue>) {
        if let Some(&Residue { frozen, inertia, pacing: _ }) = self.residues[*residue].first() {
            frozen.into_iter().for_each(|frozen| self.release_frozen(frozen));
            inertia.into_iter().for_each(|inertia| self.release_inertia(inertia));
            self.residues.release(residue);
        }
    }

    pub fn release_action(&mut self, mut action: Single<Action>) {
        if let Some(mut action) = self.actions.take(&mut action) {
            self.redirects.release(&mut action.redirects);
        }
    }

    pub fn release_leaving(&mut self, machine: &mut Machine) {
        for leaving in &mut self.leaving[machine.leaving] {
            self.strands.release(&mut leaving.voice.strands);
        }
        self.leaving.release(&mut machine.leaving);
    }

    pub fn release_frozen(&mut self, mut frozen: Frozen) {
        self.numbers.release(&mut frozen.pose);
        self.partials.release(&mut frozen.properties);
    }

    pub fn release_inertia(&mut self, mut inertia: Inertia) {
        for index in 0..inertia.offsets.len() {
            self.release_jump(self.offsets[inertia.offsets][index].jump);
        }
        self.offsets.release(&mut inertia.offsets);
        self.partials.release(&mut inertia.properties);
    }

    pub fn release_jump(&mut self, jump: Jump) {
        match jump {
            Jump::Clips { mut looks, mut memo, .. } => {
                looks.iter_mut().for_each(|look| self.samples.release(look));
                self.tickets.release(&mut memo);
            }
            Jump::Joints(mut numbers) => self.numbers.release(&mut numbers),
        }
    }

    pub fn release_outfit(&mut self, outfit: &mut Single<Outfit>) {
        if let Some(outfit) = self.outfits.get_mut(*outfit) {
            self.sprite_layers.release(&mut outfit.layers);
        }
        self.outfits.take(outfit);
    }

    pub fn release_place(&mut self, place: &mut Single<Place>) {
        if let Some(mut place) = self.places.take(place) {
            self.warp_targets.release(&mut place.warp_targets);
        }
    }
}
