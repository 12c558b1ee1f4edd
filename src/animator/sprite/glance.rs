//! A plain sprite in brief.
//!
//! A crowd's records do not fit in any cache, and nearly all that happens to one is that its next
//! frame comes up. So each animator has a small copy of what drawing it takes. While nothing can
//! come of a stop but its events, the update moves only that copy: the animator is *coasting*, and
//! its record catches up when it is next needed.

use crate::{
    Flicks, Name,
    animator::{AnimatorId, Flipbook, Role, Sink, View, Viewing, voice::playhead::FINE},
    program::StateId,
    sprite::Sprite,
    time::UNIT_SPEED,
};

/// The default says nothing, so that the record is read instead. Two fill a cache line.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(crate) struct Glance {
    pub user_data: u64,
    /// The index of its flipbook in the world. The first is empty, and is that of any animator
    /// which is more than one sprite or has a look of its own.
    pub book: u32,
    /// The high half of the animator's id, or 0 for a vacant slot.
    version: u32,
    /// The playhead's rate while it is coasting, and otherwise 0.
    rate: u32,
    /// How far past its next stop the playhead will be on waking, in millionths of a flick.
    overshoot: u32,
    leaf: u16,
    /// Past the last for a layer that has no states.
    state: StateId,
    flips: [bool; 2],
    looping: bool,
}

impl Glance {
    /// Says only which animator is in the slot.
    #[inline]
    pub fn unknown(id: AnimatorId) -> Self {
        Self { version: (id.to_bits() >> 32) as u32, ..Self::default() }
    }

    #[inline]
    pub fn is_vacant(&self) -> bool {
        self.version == 0
    }

    #[inline]
    pub fn id(&self, slot: usize) -> AnimatorId {
        slotmap::KeyData::from_ffi(u64::from(self.version) << 32 | slot as u64).into()
    }

    #[inline]
    pub fn is_coasting(&self) -> bool {
        self.rate != 0
    }

    /// The animator's one sprite.
    #[inline(always)]
    pub fn sprite(&self, book: &Flipbook) -> Option<Sprite> {
        Some(book.leaves.get(usize::from(self.leaf))?.sprite(self.user_data, self.flips))
    }

    /// Passes the stop that a coasting animator has reached, and gives the time to the next and
    /// whether the frame has changed. It does nothing if the record has to be moved instead, as it
    /// does when that stop too is within the `remaining` time.
    #[inline(always)]
    pub fn coast<'a>(
        &mut self,
        book: &Flipbook,
        remaining: Flicks,
        sink: impl FnOnce() -> Sink<'a>,
    ) -> Option<(Flicks, bool)> {
        let leaf = book.leaves.get(usize::from(self.leaf))?;
        let (wait, overshoot) = match self.rate.cast_signed() {
            UNIT_SPEED => (leaf.next_length, self.overshoot),
            0 => return None,
            _ => cover(leaf.next_length * FINE - i64::from(self.overshoot), self.rate)?,
        };
        if wait <= remaining || !leaf.is_passable[usize::from(self.looping)] {
            return None;
        }
        if !leaf.events.is_empty() {
            let mut sink = sink();
            (sink.remaining, sink.layer) = (remaining, book.layer);
            sink.state = book.states.get(usize::from(self.state)).copied().unwrap_or(Name::NONE);
            for &(kind, name, value) in
                &book.events[leaf.events.start.into()..leaf.events.end.into()]
            {
                sink.emit_value(kind, name, value);
            }
        }
        (self.leaf, self.overshoot) = (leaf.next, overshoot);
        Some((wait, leaf.next_starts_frame))
    }
}

/// The time in which a rate covers a distance, and how far past it that leads.
#[inline(always)]
fn cover(distance: i64, rate: u32) -> Option<(Flicks, u32)> {
    let distance = u64::try_from(distance).ok().filter(|&distance| distance > 0)?;
    let wait = distance.div_ceil(rate.into());
    Some((wait as Flicks, (wait * u64::from(rate) - distance) as u32))
}

impl View<'_> {
    /// The glance of an animator that has just been updated, and will next wake at `wake`.
    #[inline]
    pub fn glance(&self, wake: Flicks) -> Glance {
        let id = self.animator.id;
        let book = self.repertoire.flipbook.as_ref().filter(|_| self.animator.outfit.is_empty());
        book.and_then(|book| self.plain_glance(book, id, wake)).unwrap_or(Glance::unknown(id))
    }

    #[inline]
    fn plain_glance(&self, book: &Flipbook, id: AnimatorId, wake: Flicks) -> Option<Glance> {
        let (animator, layer) = (self.animator, self.layer_as_left(0));
        let voice = layer.voice().filter(|_| layer.weight() == 1.0)?;
        let (head, timeline) = (&voice.head, self.repertoire.clip(voice.head.clip).timeline(false));
        let mut glance = Glance {
            user_data: animator.user_data,
            book: animator.repertoire.slot() as u32,
            leaf: book.find(head)?,
            state: match layer.layer.role {
                Role::Machine(machine) => machine.state,
                Role::Player(_) => StateId::MAX,
            },
            flips: self.bearing(&layer, voice).1,
            looping: head.looping,
            ..Glance::unknown(id)
        };

        let keeps_pace =
            (animator.time_scale, animator.carry, animator.hit_stop) == (UNIT_SPEED, 0, 0);
        let is_alone = match layer.role() {
            Viewing::Machine(machine) => machine.layer.settled && !layer.is_fading(),
            Viewing::Player(player) => {
                let is_plain = player.layer.queue.is_empty() && timeline.sections.is_empty();
                is_plain
                    && matches!(player.tracks(), [it] if it.weight.end() <= layer.now && it.action.is_empty())
            }
        };
        let runs = head.rate > 0 && !head.finished;
        if keeps_pace
            && is_alone
            && runs
            && !(animator.frame_events || head.in_frame || animator.stirred)
            && let Some((wait, overshoot)) = cover(head.distance_to_stop(timeline), head.rate as u32)
            // Whatever else keeps an animator awake, or asleep, shows in when it wakes.
            && wake == self.world_clock + wait
        {
            (glance.rate, glance.overshoot) = (head.rate as u32, overshoot);
        }
        Some(glance)
    }
}
