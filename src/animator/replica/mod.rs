//! Following an animator on another machine, by packets of its logic.
//!
//! The follower goes on by itself between packets. Each is played on to the present by a [`Ghost`],
//! and the follower then closes the gap to that. It goes forwards by playing, so that it passes each
//! event, and when it has to go back it marks those that it has fired.

mod gaps;
mod ghost;
mod machines;
mod matching;
mod players;
mod sending;
pub mod wire;

use std::cell::LazyCell;

use self::{
    ghost::Ghost,
    sending::sent_words,
    wire::{Packet, SentRole, damaged},
};
use crate::{
    Flicks, Result,
    animator::{
        Driving, Live, Replica, View, Viewing,
        life::parameters::{number_word, split_word},
    },
    program::{Ease, Fade, ParameterKind},
    time::SECOND,
};

/// A gap that is not worth closing.
const SLIGHT: Flicks = SECOND / 250;
/// The widest gap that is closed by pace, and the most by which two machines may disagree on when
/// one thing began.
const SMALL: Flicks = SECOND * 3 / 20;
/// How long a change of pace lasts.
const PACING: Flicks = SECOND * 3 / 4;
/// How long ago an event may have been, to be fired all the same.
const RECENT: Flicks = SECOND;
/// What hides a jump, where the document has no fade for it.
const HIDING: Fade = Fade { duration: SECOND / 5, ease: Ease::Linear, inertial: true, sync: false };

/// How the follower's times stand to the sender's.
#[derive(Clone, Copy)]
struct Clocks {
    /// The packet before, if there was one.
    last: Option<Replica>,
    /// The sender's clock now.
    present: Flicks,
}

impl Clocks {
    /// Whether what began at the sender's time `theirs` began well after what began at `own`.
    fn is_later(&self, theirs: Flicks, own: Flicks) -> bool {
        self.last.is_some_and(|last| theirs > own + last.lead + SMALL)
    }

    fn is_earlier(&self, theirs: Flicks, own: Flicks) -> bool {
        self.last.is_some_and(|last| theirs < own + last.lead - SMALL)
    }

    /// Whether no earlier packet can have told of what began at one of the sender's times.
    fn is_news(&self, theirs: Flicks) -> bool {
        self.last.is_some_and(|last| theirs >= last.sent)
    }

    /// Whether what began at one of the follower's times was only its own guess.
    fn is_guess(&self, own: Flicks) -> bool {
        self.last.is_some_and(|last| own + last.lead > last.sent)
    }

    /// One of the sender's times on the follower's clock, which says `now`.
    fn own(&self, theirs: Flicks, now: Flicks) -> Flicks {
        (now - (self.present - theirs)).clamp(0, now)
    }
}

impl Live<'_> {
    /// Gives whether the packet is newer than the last.
    pub fn apply_packet(&mut self, bytes: &[u8], late: Flicks) -> Result<bool> {
        let repertoire = self.repertoire;
        let packet = Packet::from_bytes(bytes, &repertoire.program)?;
        packet.suits(repertoire).then_some(()).ok_or_else(damaged)?;
        let last = self.store.replicas.get(self.animator.replica).copied();
        if last.is_some_and(|last| packet.tick <= last.tick) {
            return Ok(false);
        }
        let transform = self.view().place().map(|place| place.transform);
        let ghost = Ghost::new(&packet, late, repertoire, transform);
        let later = LazyCell::new(|| Ghost::new(&packet, late + SMALL, repertoire, transform));
        let (ghost, sent) = (ghost.view(), packet.clock.flicks());
        let clocks = Clocks { last, present: ghost.animator.clock };

        self.take_inputs(&ghost, last.is_none());
        for (index, sent) in packet.layers_in(repertoire) {
            let mut driver = self.driver(index);
            driver.show_as(sent);
            match (driver.role(), ghost.layer(index).role(), &sent.role) {
                (
                    Driving::Machine(mut machine),
                    Viewing::Machine(ghost),
                    SentRole::Machine(sent) | SentRole::Matching(sent, _),
                ) => {
                    let is_early = machine.has_guessed_other(ghost, &clocks)
                        && later
                            .view()
                            .layer(index)
                            .machine()
                            .is_ok_and(|it| machine.is_as(it, &clocks));
                    if !is_early {
                        machine.follow(sent, ghost, &clocks);
                    }
                }
                (Driving::Player(mut player), Viewing::Player(ghost), SentRole::Player(sent)) => {
                    player.follow(sent, ghost, &clocks);
                }
                _ => {}
            }
        }
        // The sender's hit-stop stands for those of the events that have just been passed.
        self.start_effects();
        let (animator, ghost) = (&mut *self.animator, ghost.animator);
        (animator.time_scale, animator.paused, animator.hit_stop) =
            (ghost.time_scale, ghost.paused, ghost.hit_stop);
        (animator.stirred, self.sink.changed) = (true, true);
        let replica = Replica { tick: packet.tick, sent, lead: clocks.present - animator.clock };
        *self.store.replicas.get_or_insert(&mut animator.replica, replica) = replica;
        Ok(true)
    }

    /// Takes all the inputs but the triggers, which are each machine's own.
    fn take_inputs(&mut self, ghost: &View<'_>, at_once: bool) {
        let words = sent_words(self.repertoire).filter(|(_, kind)| *kind != ParameterKind::Trigger);
        let damped =
            self.repertoire.program.parameters.iter().filter(|it| it.damp > 0.0 && !at_once);
        let values =
            Vec::from_iter(damped.flat_map(|it| it.range(0)).map(|at| (at, self.words[at])));
        words.for_each(|(at, _)| self.words[at] = ghost.words[at]);
        // A damped number goes on from where it is.
        for (at, before) in values {
            self.words[at] = number_word(split_word(before).0, split_word(self.words[at]).1);
        }
        self.animator.damping = self.repertoire.program.parameters.iter().any(|it| it.damp > 0.0);
        self.animator.facing = ghost.animator.facing;
    }
}
