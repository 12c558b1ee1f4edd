//! Keeps the clips of a blend in step.
//!
//! The heaviest clip that is in step leads: its clock runs at the rate that makes a cycle last the
//! weighted mean of the lengths, and the others' positions follow from its phase. So nothing
//! depends on how time is cut into updates.

use super::{
    EventKind, Repertoire, Sink,
    playhead::{FINE, Pending, Playhead, cue_bit, rescale},
    voice::{RootMix, Voice, moved_on, wrapped},
};
use crate::{
    Flicks,
    asset::{Cue, Firing, Playable},
    limits,
    math::Vec3,
    program::{ClipId, Inputs, Motion},
    time,
    time::UNIT_SPEED,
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
}

impl Strand {
    fn length(&self, repertoire: &Repertoire, looping: bool) -> Flicks {
        repertoire.clip(self.clip).timeline(false).length(looping)
    }
}

impl Voice {
    /// The phase of a blend or of a single clip.
    pub fn phase(&self, repertoire: &Repertoire, strands: &[Strand]) -> f64 {
        let looping = self.head.looping;
        let clip = repertoire.clip(self.head.clip);
        match self.leader.map(|leader| &strands[usize::from(leader)]) {
            Some(leader) => repertoire.clip(leader.clip).phase_at(leader.position, looping),
            None => clip.phase_at(self.head.position(clip), looping),
        }
    }

    /// Cycles in a flick of the animator's time.
    pub fn cycle_rate(&self, repertoire: &Repertoire, strands: &[Strand]) -> f64 {
        let (clip, rate) = match self.leader.map(|leader| &strands[usize::from(leader)]) {
            Some(leader) => (leader.clip, leader.rate),
            None => (self.head.clip, self.head.rate),
        };
        let length = repertoire.clip(clip).timeline(false).length(self.head.looping);
        f64::from(rate) / FINE as f64 / length.max(1) as f64
    }

    /// Multiplies the rates of all that is in step.
    pub fn hasten(&mut self, factor: f64, strands: &mut [Strand]) {
        let in_step = strands.iter_mut().filter(|strand| strand.in_step).map(|it| &mut it.rate);
        for rate in in_step.chain([&mut self.head.rate]) {
            *rate = (f64::from(*rate) * factor) as i32;
        }
    }

    /// Brings the strands to where the playhead has been put.
    pub fn follow_head(&self, repertoire: &Repertoire, strands: &mut [Strand]) {
        let (clip, looping) = (repertoire.clip(self.head.clip), self.head.looping);
        let position = self.head.position(clip);
        align(strands, clip.phase_at(position, looping), looping, repertoire);
        if let Some(heaviest) = strands.get_mut(usize::from(self.heaviest)) {
            heaviest.position = position;
            heaviest.fraction = self.head.offset.rem_euclid(FINE) as i32;
        }
    }

    pub(super) fn reweigh(
        &mut self,
        motion: &Motion,
        inputs: &Inputs<'_>,
        repertoire: &Repertoire,
        strands: &mut [Strand],
        sink: &mut Sink<'_>,
    ) {
        let (looping, starting) = (self.head.looping, self.head.pending == Pending::Start);
        let (phase, old_leader) = (self.phase(repertoire, strands), self.leader);
        let kept = old_leader.map(|leader| strands[usize::from(leader)]);
        let was_in_step = old_leader == Some(self.heaviest);
        let mut flips = [(false, false); limits::CLIPS_PER_BLEND];
        motion.weigh(inputs, &mut |leaf| {
            let (strand, clip) = (&mut strands[leaf.index], repertoire.clip(leaf.clip));
            let length = clip.timeline(false).length(looping);
            if strand.clip != leaf.clip {
                let before = strand.length(repertoire, looping);
                strand.position = rescale(strand.position.into(), before, length) as Flicks;
            }
            (strand.clip, strand.weight) = (leaf.clip, leaf.weight);
            strand.in_step = leaf.sync && length > 0 && !clip.clip.held;
            flips[leaf.index] = (leaf.flip_x, leaf.flip_y);
        });

        let heaviest = |in_step| {
            let those = (0..).zip(&*strands).filter(|(_, strand)| strand.in_step == in_step);
            those.reduce(|best, next| if next.1.weight > best.1.weight { next } else { best })
        };
        let (leader, free) = (heaviest(true), heaviest(false));
        let outweighs =
            |(_, free): &(u8, &Strand)| leader.is_none_or(|(_, it)| free.weight > it.weight);
        let old_heaviest = self.heaviest;
        self.heaviest = free.filter(outweighs).or(leader).map_or(0, |(index, _)| index);
        self.leader = leader.map(|(index, _)| index);
        (self.flip_x, self.flip_y) = flips[usize::from(self.heaviest)];

        self.set_rates(motion.wanted_speed(inputs), repertoire, strands);
        align(strands, phase, looping, repertoire);
        if let Some((leader, kept)) = self.leader.zip(kept).filter(|_| self.leader == old_leader) {
            let leader = &mut strands[usize::from(leader)];
            if leader.clip == kept.clip {
                (leader.position, leader.fraction) = (kept.position, kept.fraction);
            }
        }

        let (old, on) = (self.head, strands[usize::from(self.heaviest)]);
        if (self.heaviest, on.clip) != (old_heaviest, old.clip) {
            self.head.switch(repertoire, (repertoire, on.clip), (on.position, on.fraction), sink);
            if was_in_step && on.in_step && !starting && !old.finished {
                reconcile_events(&old, &mut self.head, repertoire, sink);
            }
        }
        self.head.set_rate(on.rate, repertoire.clip(on.clip));
        if starting {
            for strand in strands.iter_mut() {
                let end = strand.length(repertoire, looping);
                (strand.position, strand.fraction) = (if self.head.backwards { end } else { 0 }, 0);
            }
            if on.in_step {
                self.follow_head(repertoire, strands);
            }
        }
    }

    fn set_rates(
        &self,
        wanted_speed: Option<f32>,
        repertoire: &Repertoire,
        strands: &mut [Strand],
    ) {
        let looping = self.head.looping;
        let (mut weight, mut weighted_length) = (0.0, 0.0);
        for strand in strands.iter().filter(|strand| strand.in_step) {
            weight += f64::from(strand.weight);
            weighted_length += f64::from(strand.weight) * strand.length(repertoire, looping) as f64;
        }
        let mean = match self.leader {
            // Snapped, because weights are rough, and a cycle should end on its tick.
            _ if weight > 0.0 => time::from_seconds(weighted_length / weight / time::SECOND as f64),
            Some(leader) => strands[usize::from(leader)].length(repertoire, looping),
            None => 1,
        };
        let cycle = |strand: &Strand| match strand.in_step {
            true => mean.max(1) as f64,
            false => strand.length(repertoire, looping).max(1) as f64,
        };

        let mut speed = f64::from(self.speed);
        if let Some(wanted) = wanted_speed {
            let velocity = |strand: &Strand| {
                let cycles = time::SECOND as f64 / cycle(strand);
                repertoire.clip(strand.clip).travel * (strand.weight * cycles as f32)
            };
            let actual = strands.iter().map(velocity).fold(Vec3::ZERO, |sum, it| sum + it).length();
            if actual > 1e-4 {
                speed *= f64::from(wanted / actual);
            }
        }
        let most = f64::from(limits::SPEED) * f64::from(UNIT_SPEED);
        for strand in strands {
            let rate = speed * strand.length(repertoire, looping) as f64 / cycle(strand);
            // Rounded up, for the same reason.
            let rate = libm::ceil(rate.abs() - 1e-6).clamp(0.0, most).copysign(speed);
            strand.rate = if repertoire.clip(strand.clip).clip.held { 0 } else { rate as i32 };
        }
    }

    pub(super) fn advance_strands(
        &self,
        elapsed: Flicks,
        repertoire: &Repertoire,
        strands: &mut [Strand],
        (moved, weight): (&mut RootMix, f32),
    ) {
        let looping = self.head.looping;
        let run =
            |strand: &Strand| moved_on((strand.position, strand.fraction), strand.rate, elapsed);
        let phases = self.leader.map(|leader| {
            let leader = &strands[usize::from(leader)];
            let (clip, to) = (repertoire.clip(leader.clip), run(leader).0);
            let to = if looping { to } else { to.clamp(0, leader.length(repertoire, looping)) };
            let from = if weight > 0.0 { clip.phase_at(leader.position, looping) } else { 0.0 };
            (from, clip.phase_at(to, looping))
        });
        for (index, strand) in (0..).zip(strands) {
            let clip = repertoire.clip(strand.clip);
            let length = clip.timeline(false).length(looping);
            let (from, (to, fraction)) = match phases {
                Some((from, to)) if strand.in_step && self.leader != Some(index) => {
                    if strand.weight == 0.0 {
                        continue;
                    }
                    let from = if weight > 0.0 { clip.position_at(from, looping) } else { 0 };
                    (from, (clip.position_at(to, looping), 0))
                }
                _ => (strand.position, run(strand)),
            };
            let (to, fraction) = match looping || (0..length).contains(&to) {
                true => (to, fraction),
                false => (to.clamp(0, length), 0),
            };
            if weight * strand.weight > 0.0 {
                moved.add(clip.root_motion(false, from, to), weight * strand.weight);
            }
            strand.position = if looping { wrapped(to, length) } else { to };
            strand.fraction = fraction;
        }
    }
}

/// Puts all that is in step at one phase.
fn align(strands: &mut [Strand], phase: f64, looping: bool, repertoire: &Repertoire) {
    for strand in strands.iter_mut().filter(|strand| strand.in_step) {
        let position = repertoire.clip(strand.clip).position_at(phase, looping);
        let length = strand.length(repertoire, looping);
        strand.position = if looping { wrapped(position, length) } else { position };
        strand.fraction = 0;
    }
}

/// Makes an event that two clips have at different phases fire once when the lead passes between
/// them: it is skipped if the old clip has fired it, and fires now if the new clip is past it.
fn reconcile_events(
    old: &Playhead,
    new: &mut Playhead,
    repertoire: &Repertoire,
    sink: &mut Sink<'_>,
) {
    let (old_clip, new_clip) = (repertoire.clip(old.clip), repertoire.clip(new.clip));
    let own_frame = if old.backwards { Firing::Backwards } else { Firing::Forwards };
    let fires = |(_, cue): &(usize, &Cue)| [Firing::Crossing, own_frame].contains(&cue.firing);
    // How much of a cycle a cue lies ahead of a playhead, or if negative behind it.
    let lead = |head: &Playhead, clip: &Playable, cue: &Cue| {
        let [there, here] =
            [cue.position, head.offset / FINE].map(|at| clip.phase_at(at, head.looping));
        let ahead = if head.backwards { here - there } else { there - here };
        if head.looping { ahead - libm::round(ahead) } else { ahead }
    };
    let what = |clip: &Playable, cue: &Cue| {
        let event = &clip.clip.events[cue.event as usize];
        (event.name, event.value)
    };
    let cues = |clip: &'_ Playable| clip.timeline(false).cues().len().min(u64::BITS as usize);
    for (index, cue) in
        new_clip.timeline(false).cues()[..cues(new_clip)].iter().enumerate().filter(fires)
    {
        let (ahead, (name, value)) = (lead(new, new_clip, cue), what(new_clip, cue));
        let twins = old_clip.timeline(false).cues().iter().enumerate().filter(fires);
        let twins = twins.filter(|(_, twin)| what(old_clip, twin) == (name, value));
        let twins = twins.map(|(index, twin)| (index, lead(old, old_clip, twin)));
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
