//! Keeps the clips of a blend in step.
//!
//! The heaviest clip that is in step leads: its clock runs at the rate that makes a stride last the
//! weighted mean of the lengths, and the others' positions follow from its phase. So nothing
//! depends on how time is cut into updates.

use crate::{
    Flicks,
    animator::{
        EventKind, Repertoire, Sink, moved_on,
        voice::{
            Voice,
            playhead::{FINE, Pending, Playhead, cue_bit, rescale},
            root::RootMix,
            wrapped,
        },
    },
    asset::{Cue, Firing, Playable},
    limits,
    program::{ClipId, Inputs, State},
};

/// One clip of a blend.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Strand {
    /// On the clip's whole timeline.
    pub position: Flicks,
    /// Millionths of a flick past `position`.
    pub fraction: i32,
    /// As [`Playhead::rate`]. A follower's is only its mean.
    pub rate: i32,
    pub clip: ClipId,
    pub weight: f32,
    /// Whether it shares the blend's phase.
    pub in_step: bool,
    /// How many times the blend's phase goes round in one of its cycles. See [`count_strides`].
    pub strides: u16,
}

impl Strand {
    pub fn length(&self, repertoire: &Repertoire, looping: bool) -> Flicks {
        repertoire.clip(self.clip).length(looping)
    }

    #[inline(always)]
    pub fn phase_at(&self, clip: &Playable, position: Flicks, looping: bool) -> f64 {
        clip.phase_at(position, looping) * f64::from(self.strides)
    }

    #[inline(always)]
    fn position_at(&self, clip: &Playable, phase: f64, looping: bool) -> Flicks {
        match self.strides {
            1 => clip.position_at(phase, looping),
            strides => clip.position_at(phase / f64::from(strides), looping),
        }
    }

    /// The whole strides by which it is ahead of a phase.
    #[inline(always)]
    fn lead(&self, clip: &Playable, phase: impl FnOnce() -> f64) -> i64 {
        match self.strides {
            1 => 0,
            _ => libm::round(self.phase_at(clip, self.position, true) - phase()) as i64,
        }
    }

    /// Goes to a phase, and `lead` whole strides on.
    #[inline(always)]
    fn place(&mut self, clip: &Playable, phase: f64, lead: i64, looping: bool) {
        let lead = if self.strides == 1 { 0 } else { lead.rem_euclid(self.strides.into()) };
        let position = self.position_at(clip, phase + lead as f64, looping);
        let length = clip.length(looping);
        self.position = if looping { wrapped(position, length) } else { position.clamp(0, length) };
        self.fraction = 0;
    }

    fn align(&mut self, phase: f64, looping: bool, repertoire: &Repertoire) {
        let clip = repertoire.clip(self.clip);
        self.place(clip, phase, self.lead(clip, || phase), looping);
    }
}

/// Makes the blend's phase go round once in the most strides that all its marked clips repeat, so
/// that a walk of two strides keeps step with a run of one. A clip with no markers takes one round.
pub(crate) fn count_strides(strands: &mut [Strand], looping: bool, repertoire: &Repertoire) {
    let own = |strand: &Strand| match looping && strand.in_step {
        true => repertoire.clip(strand.clip).strides,
        false => 0,
    };
    let common = strands.iter().map(own).fold(0, greatest_divisor).max(1);
    strands.iter_mut().for_each(|strand| strand.strides = (own(strand) / common).max(1));
}

pub(crate) fn greatest_divisor(a: u16, b: u16) -> u16 {
    if b == 0 { a } else { greatest_divisor(b, a % b) }
}

impl Voice {
    /// Brings the strands to where the playhead has been put.
    pub fn follow_head(&self, repertoire: &Repertoire, strands: &mut [Strand]) {
        let (clip, looping) = (repertoire.clip(self.head.clip), self.head.looping);
        let Some(heaviest) = strands.get_mut(usize::from(self.heaviest)) else { return };
        heaviest.position = self.head.position(clip);
        heaviest.fraction = self.head.offset.rem_euclid(FINE) as i32;
        let phase = heaviest.phase_at(clip, heaviest.position, looping);
        if let Some(leader) = self.leader.filter(|&leader| leader != self.heaviest) {
            strands[usize::from(leader)].align(phase, looping, repertoire);
        }
        self.follow_leader(repertoire, strands);
    }

    /// Puts the followers where [`Voice::advance_strands`] would leave them, so that taking up the
    /// same inputs again changes nothing.
    fn follow_leader(&self, repertoire: &Repertoire, strands: &mut [Strand]) {
        let phase = self.phase(repertoire, strands);
        for (index, strand) in (0..).zip(strands) {
            match strand.in_step && self.leader != Some(index) {
                true if strand.weight == 0.0 => (strand.position, strand.fraction) = (0, 0),
                true => strand.align(phase, self.head.looping, repertoire),
                false => {}
            }
        }
    }

    pub fn reweigh(
        &mut self,
        State { motion, duration, .. }: &State,
        inputs: &Inputs<'_>,
        repertoire: &Repertoire,
        strands: &mut [Strand],
        sink: &mut Sink<'_>,
    ) {
        let (looping, starting) = (self.head.looping, self.head.pending == Pending::Start);
        let (phase, old_leader) = (self.phase(repertoire, strands), self.leader);
        let led = old_leader.map(|leader| (leader, strands[usize::from(leader)].clip));
        let was_in_step = old_leader == Some(self.heaviest);
        let mut flips = [(false, false); limits::CLIPS_PER_BLEND];
        let mut points = [([0.0; 2], 1.0); limits::CLIPS_PER_BLEND];
        motion.weigh(inputs, &mut |leaf| {
            let (strand, clip) = (&mut strands[leaf.index], repertoire.clip(leaf.clip));
            let length = clip.length(looping);
            if strand.clip != leaf.clip {
                let before = strand.length(repertoire, looping);
                strand.position = rescale(strand.position.into(), before, length) as Flicks;
            }
            (strand.clip, strand.weight) = (leaf.clip, leaf.weight);
            strand.in_step = leaf.sync && clip.length(true) > 0 && !clip.clip.held;
            flips[leaf.index] = (leaf.flip_x, leaf.flip_y);
            points[leaf.index] = (leaf.at, leaf.speed);
        });
        count_strides(strands, looping, repertoire);

        let heaviest = |in_step| {
            let those = (0..).zip(&*strands).filter(|(_, strand)| strand.in_step == in_step);
            those.reduce(|best, next| if next.1.weight > best.1.weight { next } else { best })
        };
        let (leader, free) = (heaviest(true), heaviest(false));
        // A pose has no length, and so no say in when the blend ends.
        let outweighs = |(_, free): &(u8, &Strand)| {
            let is_pose = || free.length(repertoire, true) == 0;
            leader.is_none_or(|(_, it)| free.weight > it.weight && (it.weight == 0.0 || !is_pose()))
        };
        let old_heaviest = self.heaviest;
        self.heaviest = free.filter(outweighs).or(leader).map_or(0, |(index, _)| index);
        self.leader = leader.map(|(index, _)| index);
        (self.flip_x, self.flip_y) = flips[usize::from(self.heaviest)];

        self.set_rates(
            (motion.wanted_speed(inputs), &points),
            duration.is_some(),
            repertoire,
            strands,
        );
        if let Some(index) = self.leader {
            let leader = &mut strands[usize::from(index)];
            if led != Some((index, leader.clip)) {
                leader.align(phase, looping, repertoire);
            }
        }
        self.follow_leader(repertoire, strands);

        let (old, on) = (self.head, strands[usize::from(self.heaviest)]);
        if (self.heaviest, on.clip) != (old_heaviest, old.clip) {
            self.head.switch(
                repertoire.clip(old.clip),
                (repertoire, on.clip),
                (on.position, on.fraction),
                sink,
            );
            if was_in_step && on.in_step && !starting && !old.finished {
                let strides = [strands[usize::from(old_heaviest)].strides, on.strides];
                reconcile_events(&old, &mut self.head, strides, repertoire, sink);
            }
        }
        self.head.set_rate(on.rate, repertoire.clip(on.clip));
        if starting {
            for strand in strands.iter_mut() {
                let end = strand.length(repertoire, looping);
                (strand.position, strand.fraction) = (if self.head.backwards { end } else { 0 }, 0);
            }
            self.follow_leader(repertoire, strands);
        }
    }

    pub fn advance_strands(
        &self,
        elapsed: Flicks,
        leaving: bool,
        repertoire: &Repertoire,
        strands: &mut [Strand],
        (moved, weight): (&mut RootMix<'_>, f32),
    ) {
        let looping = self.head.looping;
        let led = self
            .leader
            .map(|leader| Led::new(strands[usize::from(leader)], elapsed, looping, repertoire));
        for (index, strand) in (0..).zip(strands) {
            let (clip, weight) = (repertoire.clip(strand.clip), weight * strand.weight);
            let timeline = clip.played(false, looping);
            let length = timeline.length(looping);
            if let Some(led) = led.as_ref().filter(|_| strand.in_step && self.leader != Some(index))
            {
                if strand.weight == 0.0 {
                    continue;
                }
                let lead = strand.lead(clip, || led.phase_before());
                if weight > 0.0 {
                    let at = |phase| strand.position_at(clip, phase + lead as f64, looping);
                    let (from, to) = (at(led.phase_before()), at(led.phase + led.laps as f64));
                    let overrun = if leaving { (led.overrun * length as f64) as Flicks } else { 0 };
                    moved.add(clip, timeline, (from, to), overrun, weight);
                }
                strand.place(clip, led.phase, lead + led.laps, looping);
                continue;
            }
            let (wanted, fraction) =
                moved_on((strand.position, strand.fraction), strand.rate, elapsed);
            let (to, fraction) = match looping || (0..length).contains(&wanted) {
                true => (wanted, fraction),
                false => (wanted.clamp(0, length), 0),
            };
            if weight > 0.0 {
                let runs_on = leaving && (strand.in_step || index == self.heaviest);
                moved.add(
                    clip,
                    timeline,
                    (strand.position, to),
                    if runs_on { wanted - to } else { 0 },
                    weight,
                );
            }
            strand.position = if looping { wrapped(to, length) } else { to };
            strand.fraction = fraction;
        }
    }
}

/// Where one step takes a blend's leader.
struct Led<'a> {
    before: Strand,
    clip: &'a Playable,
    looping: bool,
    /// Within the cycle that it ends in.
    phase: f64,
    /// The strides of the cycles before that one.
    laps: i64,
    /// How many of its lengths it would have gone past its end.
    overrun: f64,
}

impl<'a> Led<'a> {
    #[inline(always)]
    fn new(before: Strand, elapsed: Flicks, looping: bool, repertoire: &'a Repertoire) -> Self {
        let clip = repertoire.clip(before.clip);
        let length = clip.length(looping).max(1);
        let (wanted, _) = moved_on((before.position, before.fraction), before.rate, elapsed);
        let (to, laps, overrun) = match wanted.clamp(0, length) {
            _ if (0..length).contains(&wanted) => (wanted, 0, 0.0),
            _ if looping => (wanted.rem_euclid(length), wanted.div_euclid(length), 0.0),
            end => (end, 0, (wanted - end) as f64 / length as f64),
        };
        let (phase, laps) = (before.phase_at(clip, to, looping), laps * i64::from(before.strides));
        Self { before, clip, looping, phase, laps, overrun }
    }

    #[inline(always)]
    fn phase_before(&self) -> f64 {
        self.before.phase_at(self.clip, self.before.position, self.looping)
    }
}

/// Makes an event that two clips have at different phases fire once when the lead passes between
/// them: it is skipped if the old clip has fired it, and fires now if the new clip is past it.
fn reconcile_events(
    old: &Playhead,
    new: &mut Playhead,
    [old_strides, new_strides]: [u16; 2],
    repertoire: &Repertoire,
    sink: &mut Sink<'_>,
) {
    let (old_clip, new_clip) = (repertoire.clip(old.clip), repertoire.clip(new.clip));
    let own_frame = if old.backwards { Firing::Backwards } else { Firing::Forwards };
    let fires = |(_, cue): &(usize, &Cue)| [Firing::Crossing, own_frame].contains(&cue.firing);
    // How many strides a cue lies ahead of a playhead, or if negative behind it.
    let lead = |head: &Playhead, clip: &Playable, strides: u16, cue: &Cue| {
        let [there, here] =
            [cue.position, head.offset / FINE].map(|at| clip.phase_at(at, head.looping));
        let ahead = if head.backwards { here - there } else { there - here };
        f64::from(strides) * if head.looping { ahead - libm::round(ahead) } else { ahead }
    };
    let what = |clip: &Playable, cue: &Cue| {
        let event = &clip.clip.events[cue.event as usize];
        (event.name, event.value)
    };
    let cues = new.timeline(new_clip).cues().iter().take(u64::BITS as usize);
    for (index, cue) in cues.enumerate().filter(fires) {
        let (ahead, (name, value)) = (lead(new, new_clip, new_strides, cue), what(new_clip, cue));
        let twins = old.timeline(old_clip).cues().iter().enumerate().filter(fires);
        let twins = twins.filter(|(_, twin)| what(old_clip, twin) == (name, value));
        let twins = twins.map(|(index, twin)| (index, lead(old, old_clip, old_strides, twin)));
        let nearest = twins.min_by(|a, b| (a.1 - ahead).abs().total_cmp(&(b.1 - ahead).abs()));
        let Some((twin, was_ahead)) = nearest.filter(|(_, was)| (was - ahead).abs() < 0.5) else {
            continue;
        };
        let has_fired = was_ahead <= 0.0 || old.skipped & cue_bit(twin) != 0;
        if has_fired && ahead > 0.0 {
            new.skipped |= cue_bit(index);
        } else if !has_fired && ahead <= 0.0 {
            sink.emit_value(EventKind::Event, name, value);
        }
    }
}
