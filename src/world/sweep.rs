//! The loop that moves those of a part's animators whose time has come.

use crate::{
    Flicks,
    animator::{AnimatorId, Answer, Live, NEVER, Owner, Run, Sink, View},
    math::prefetch,
    time,
    world::{
        part::{AT_ONCE, Part, SLOTS},
        place_set::{PlaceList, PlaceSet, WORD},
        records::Home,
        repertoires::Repertoires,
        update::{Outputs, Tick},
    },
};

/// The longest that an animator with its own pace is left behind, so that catching up cannot
/// overflow.
const LONGEST_SLEEP: Flicks = 3_600 * time::SECOND;

impl Part {
    /// `index` is the part's own.
    #[inline(always)]
    pub fn update(
        &mut self,
        index: usize,
        tick: &Tick,
        repertoires: &Repertoires,
        out: &mut Outputs,
    ) {
        if tick.clock >= self.soonest {
            self.sweep(index * SLOTS, tick, repertoires, out);
        }
    }

    #[inline(never)]
    fn sweep(
        &mut self,
        first_slot: usize,
        tick: &Tick,
        repertoires: &Repertoires,
        out: &mut Outputs,
    ) {
        self.changed = (tick.number, std::mem::take(&mut self.restyled));
        self.pools.store.fleeting.clear();
        let due = self.find_due(tick.clock);
        let is_busy = self.move_all(&due, first_slot, tick, repertoires, out);
        self.soonest = match self.pools.store.fleeting.is_empty() {
            true if self.is_sparse() => {
                self.occupied.iter().map(|it| self.wakes[it]).fold(NEVER, Ord::min)
            }
            true if !is_busy => self.wakes.iter().copied().fold(NEVER, Ord::min),
            _ => AT_ONCE,
        };
        if !self.workspace.blows.is_empty() {
            out.blows.append(&mut self.workspace.blows);
        }
        if self.records.may_be_roomy {
            self.give_room_back();
        }
    }

    fn is_sparse(&self) -> bool {
        self.count * 8 < self.wakes.len()
    }

    /// The places that have something to do.
    #[inline(always)]
    fn find_due(&self, clock: Flicks) -> PlaceSet {
        let mut due = self.prompted;
        if self.is_sparse() {
            self.occupied
                .iter()
                .filter(|&it| self.wakes[it] <= clock)
                .for_each(|it| due.insert(it));
            return due;
        }
        // With no branch, since which are due is past predicting.
        let bit = |bits: u64, wake: &Flicks| bits << 1 | u64::from(*wake <= clock);
        let (words, rest) = self.wakes.as_chunks::<WORD>();
        for (due, wakes) in due.0.iter_mut().zip(words) {
            *due |= wakes.iter().rev().fold(0, bit);
        }
        if !rest.is_empty() {
            due.0[words.len()] |= rest.iter().rev().fold(0, bit);
        }
        due
    }

    /// Gives whether there were any. What each needs is fetched from memory a few turns ahead.
    #[inline(always)]
    fn move_all(
        &mut self,
        due: &PlaceSet,
        first_slot: usize,
        tick: &Tick,
        repertoires: &Repertoires,
        out: &mut Outputs,
    ) -> bool {
        const GLANCES_AHEAD: usize = 16;
        const RECORDS_AHEAD: usize = 4;
        let place = |it: &u16| usize::from(*it);
        let (mut due_room, mut slow_room) = (PlaceList::new(), PlaceList::new());
        let due = due.list(&mut due_room);
        due.iter().take(GLANCES_AHEAD).for_each(|it| prefetch(&self.glances[place(it)]));

        // Those that are known to need more than a glance. The processor fetches an unbroken run by itself.
        let mut slow = self.prompted;
        if self.records.full.len() * 8 > self.count && due.len() < self.count {
            for place in due.iter().map(place) {
                let needs_record =
                    (self.wakes[place] == AT_ONCE) | !self.glances[place].is_coasting();
                slow.insert_if(place, needs_record);
            }
        }
        let mut coming = slow.list(&mut slow_room).iter().map(place);
        coming.by_ref().take(RECORDS_AHEAD).for_each(|place| self.fetch(place, true));

        for (index, at) in due.iter().map(place).enumerate() {
            if let Some(ahead) = due.get(index + GLANCES_AHEAD) {
                prefetch(&self.glances[place(ahead)]);
            }
            let id = self.glances[at].id(first_slot + at);
            let has_changed = if slow.contains(at) {
                coming.next().inspect(|&place| self.fetch(place, true));
                self.answer(id, tick, repertoires, out)
            } else {
                self.coast(id, tick, repertoires, out)
            };
            match has_changed {
                Some(has_changed) => self.changed.1.insert_if(at, has_changed),
                None => self.wake(id, tick, repertoires, out),
            }
        }
        !due.is_empty()
    }

    /// Moves an animator by its glance alone if that is enough, and gives whether it shows another frame.
    #[inline(always)]
    fn coast(
        &mut self,
        id: AnimatorId,
        tick: &Tick,
        repertoires: &Repertoires,
        out: &mut Outputs,
    ) -> Option<bool> {
        let (glance, wake) = (&mut self.glances[id.place()], &mut self.wakes[id.place()]);
        let book = repertoires.flipbook(glance).filter(|_| *wake != AT_ONCE)?;
        let owner = Owner { id, user_data: glance.user_data, frame_events: false };
        let (events, workspace) = (&mut out.events, &mut self.workspace);
        let (wait, changed) = glance.coast(book, tick.clock - *wake, || {
            Sink::new(events, workspace, owner, tick.number, Some(tick.step))
        })?;
        *wake += wait;
        Some(changed)
    }

    /// As [`Part::coast`], for a folded sprite that has new parameters.
    #[inline(never)]
    fn answer(
        &mut self,
        id: AnimatorId,
        tick: &Tick,
        repertoires: &Repertoires,
        out: &mut Outputs,
    ) -> Option<bool> {
        let place = id.place();
        let Home::Brief(words) = self.records.home(place) else { return None };
        self.prompted.contains(place).then_some(())?;
        let (glance, events, workspace) =
            (&mut self.glances[place], &mut out.events, &mut self.workspace);
        let book = repertoires.book_of_brief(glance);
        let owner = Owner { id, user_data: glance.user_data, frame_events: false };
        let is_explaining = workspace.histories.contains_key(&id);
        let sink = (!is_explaining).then_some(Sink::new(
            events,
            workspace,
            owner,
            tick.number,
            Some(tick.step),
        ));
        let tables = (&*repertoires[book.key].program, &book.flipbook);
        let words = &self.pools.words[Run::at(words, book.word_count)];
        let times = (tick.before, tick.clock);
        let has_left = match self.records.briefs[place].answer(glance, tables, words, times, sink) {
            Answer::NeedsRecord => return None,
            Answer::Stays => false,
            Answer::Leaves(wake) => {
                self.wakes[place] = wake;
                true
            }
        };
        self.prompted.remove(place);
        self.records.forget_copy(place);
        if self.wakes[place] > tick.clock {
            Some(has_left)
        } else {
            self.coast(id, tick, repertoires, out)
        }
    }

    #[inline(never)]
    fn wake(&mut self, id: AnimatorId, tick: &Tick, repertoires: &Repertoires, out: &mut Outputs) {
        let index = self.unfold(id, repertoires);
        self.move_record(id.place(), index, tick, repertoires, out);
        self.fold(id.place(), index);
    }

    /// Moves a record on from the time before this update, or from where it was left.
    #[inline(never)]
    pub fn move_record(
        &mut self,
        place: usize,
        index: usize,
        tick: &Tick,
        repertoires: &Repertoires,
        out: &mut Outputs,
    ) {
        let (glance, wake, clock) = (&mut self.glances[place], &mut self.wakes[place], tick.clock);
        let animator = &mut self.records.full[index];
        let sink = Sink::new(
            &mut out.events,
            &mut self.workspace,
            Owner::of(animator),
            tick.number,
            Some(tick.step),
        );
        let repertoire = &repertoires[animator.repertoire];
        {
            let mut live = Live::new(animator, repertoire, &mut self.pools, sink);
            if *wake == AT_ONCE {
                live.catch_up(tick.before);
            } else if glance.is_coasting() {
                live.catch_up(*wake - 1);
            }
            *wake = live.update(clock).min(clock + LONGEST_SLEEP);
        }
        *glance = View::new(animator, repertoire, &self.pools, clock).glance(*wake);
        if std::mem::take(&mut animator.changed) {
            self.changed.1.insert(place);
        }
    }
}
