//! A plain sprite's record and its one layer, folded into a third of their room.
//!
//! Each record is taken apart in full, so that a new field cannot be left out by accident. One that
//! a plain sprite leaves at its default needs no room here: a sprite that has it is not folded.

use crate::{
    Flicks,
    animator::{
        Animator, AnimatorId, Arrival, Glance, Layer, Machine, MaybeState, RepertoireKey, Role,
        Run,
        voice::{
            Voice,
            playhead::{Distance, Pending, Playhead},
        },
    },
    program::StateId,
};

/// All of a sprite that is not in its [`Glance`] or its words.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Brief {
    pub(super) clock: Flicks,
    pub(super) synced: Flicks,
    pub(super) entered: Flicks,
    pub(super) next: Flicks,
    pub(super) voice: BriefVoice,
    pub(super) time_scale: i32,
    carry: i32,
    pub(super) state: StateId,
    pub(super) previous: MaybeState,
    pub(super) facing: u8,
    paused: bool,
    settled: bool,
    pub(super) arrival: Arrival,
}

/// A voice that plays one clip, forwards or backwards.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct BriefVoice {
    offset: i64,
    played: Distance,
    pub rate: i32,
    pub speed: i32,
    pub open: u32,
    pub clip: u16,
    span: u16,
    pass: u16,
    pub facing: u8,
    pub flips: [bool; 2],
    pub looping: bool,
    backwards: bool,
    finished: bool,
}

/// What a [`Brief`] stands for. The layer is in no pool.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Unfolded {
    pub animator: Animator,
    pub layer: Layer,
}

impl Brief {
    /// Folds an animator whose glance names a flipbook, unless something would be lost.
    #[inline]
    pub fn of(animator: &Animator, layers: &[Layer]) -> Option<Self> {
        let &Animator {
            clock,
            synced,
            time_scale,
            carry,
            facing,
            paused,
            hit_stop: 0,
            frame_events: false,
            started: true,
            stirred: false,
            just_stopped: false,
            damping: false,
            changed: false,
            properties,
            root_motion,
            place,
            replica,
            adjustments,
            // Kept elsewhere.
            id: _,
            repertoire: _,
            user_data: _,
            words: _,
            layers: _,
            outfit: _,
        } = animator
        else {
            return None;
        };
        let &[
            Layer {
                role: Role::Machine(ref machine),
                next,
                weight: 1.0,
                driven_weight: 1.0,
                enabled: true,
                rising: false,
            },
        ] = layers
        else {
            return None;
        };
        let &Machine {
            ref voice,
            entered,
            state,
            previous,
            settled,
            arrival,
            destination,
            outer_entered,
            leaving,
            residue,
        } = machine;
        let is_plain = properties.is_empty()
            && root_motion.is_empty()
            && place.is_empty()
            && replica.is_empty()
            && adjustments.is_empty()
            && destination.get().is_none()
            && outer_entered.is_empty()
            && leaving.is_empty()
            && residue.is_empty();
        let voice = BriefVoice::of(voice).filter(|_| is_plain)?;
        Some(Self {
            clock,
            synced,
            entered,
            next,
            voice,
            time_scale,
            carry,
            state,
            previous,
            facing,
            paused,
            settled,
            arrival,
        })
    }

    #[inline(always)]
    pub fn unfold(
        &self,
        id: AnimatorId,
        glance: &Glance,
        (repertoire, words): (RepertoireKey, Run<u64>),
        stirred: bool,
    ) -> Unfolded {
        let &Self {
            clock,
            synced,
            entered,
            next,
            voice,
            time_scale,
            carry,
            state,
            previous,
            facing,
            paused,
            settled,
            arrival,
        } = self;
        let voice = voice.unfold();
        let machine =
            Machine { voice, entered, state, previous, settled, arrival, ..Machine::default() };
        Unfolded {
            animator: Animator {
                id,
                repertoire,
                words,
                clock,
                synced,
                time_scale,
                carry,
                facing,
                paused,
                stirred,
                started: true,
                user_data: glance.user_data,
                outfit: glance.outfit(),
                ..Animator::default()
            },
            layer: Layer {
                role: Role::Machine(machine),
                next,
                weight: 1.0,
                driven_weight: 1.0,
                enabled: true,
                rising: false,
            },
        }
    }
}

impl BriefVoice {
    #[inline]
    pub fn of(voice: &Voice) -> Option<Self> {
        let &Voice { head, strands, speed, facing, flip_x, flip_y, heaviest: 0, leader: None } =
            voice
        else {
            return None;
        };
        let Playhead {
            offset,
            played,
            clip,
            span,
            rate,
            open,
            pass,
            looping,
            backwards,
            finished,
            skipped: 0,
            pending: Pending::Nothing,
            bouncing: false,
            turned: false,
            in_frame: false,
        } = head
        else {
            return None;
        };
        let (clip, span, flips) = (clip.try_into().ok()?, span.try_into().ok()?, [flip_x, flip_y]);
        strands.is_empty().then_some(Self {
            offset,
            played,
            rate,
            speed,
            open,
            clip,
            span,
            pass,
            facing,
            flips,
            looping,
            backwards,
            finished,
        })
    }

    #[inline(always)]
    fn unfold(self) -> Voice {
        let Self {
            offset,
            played,
            rate,
            speed,
            open,
            clip,
            span,
            pass,
            facing,
            flips: [flip_x, flip_y],
            looping,
            backwards,
            finished,
        } = self;
        let (clip, span) = (clip.into(), span.into());
        let head = Playhead {
            offset,
            played,
            clip,
            span,
            rate,
            open,
            pass,
            looping,
            backwards,
            finished,
            ..Playhead::default()
        };
        Voice { head, speed, facing, flip_x, flip_y, ..Voice::default() }
    }
}
