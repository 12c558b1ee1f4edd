//! A clip made ready to play.

use std::sync::{Arc, LazyLock};

use super::{Clip, Direction, RootMotion, Timeline};
use crate::{Flicks, Result, math::Vec3};

static EMPTY: LazyLock<Playable> =
    LazyLock::new(|| Playable::lay_out(Clip::default()).expect("an empty clip is within limits"));

/// A checked clip, with all that is worked out once for playing it.
#[derive(Debug)]
pub(crate) struct Playable {
    pub clip: Clip,
    timeline: Timeline,
    /// The timeline for playing it there and back, where its own does not.
    bouncing: Option<Timeline>,
    /// The sync markers' positions in the cycle, rising.
    markers: Box<[Flicks]>,
    /// The marker that is phase 0. It is chosen by name, so that all clips agree.
    first_marker: usize,
    /// How far one cycle moves the root.
    pub travel: Vec3,
}

impl Playable {
    pub fn new(clip: Clip) -> Result<Arc<Self>> {
        clip.validate()?;
        Self::lay_out(clip).map(Arc::new)
    }

    /// What plays where there is no clip.
    pub fn empty() -> &'static Self {
        &EMPTY
    }

    fn lay_out(clip: Clip) -> Result<Self> {
        let timeline = Timeline::new(&clip, clip.direction)?;
        let bouncing = match clip.direction {
            Direction::Forward => Some(Timeline::new(&clip, Direction::Pingpong)?),
            Direction::Reverse => Some(Timeline::new(&clip, Direction::PingpongReverse)?),
            Direction::Pingpong | Direction::PingpongReverse => None,
        };
        let position = |time| match clip.direction.starts_backwards() {
            true => (clip.duration - time) % timeline.cycle().max(1),
            false => time % timeline.cycle().max(1),
        };
        let mut markers: Vec<_> = clip.markers.iter().map(|m| (position(m.time), m.name)).collect();
        markers.sort_unstable();
        markers.dedup_by_key(|&mut (position, _)| position);
        let first_marker = (0..markers.len()).min_by_key(|&index| markers[index].1).unwrap_or(0);
        let markers = markers.into_iter().map(|(position, _)| position).collect();
        let mut playable =
            Self { clip, timeline, bouncing, markers, first_marker, travel: Vec3::ZERO };
        playable.travel = playable.root_motion(false, 0, playable.timeline.cycle()).translation;
        Ok(playable)
    }

    #[inline]
    pub fn timeline(&self, bouncing: bool) -> &Timeline {
        if bouncing { self.bouncing.as_ref().unwrap_or(&self.timeline) } else { &self.timeline }
    }

    /// The phase at a position, counted on through the cycles. It rises by 1 in a cycle, and by
    /// equal steps from marker to marker.
    #[inline(always)]
    pub fn phase_at(&self, position: Flicks, looping: bool) -> f64 {
        let length = self.timeline.length(looping).max(1);
        if self.markers.is_empty() {
            return position as f64 / length as f64;
        }
        let (cycles, within) = match looping {
            true => (position.div_euclid(length), position.rem_euclid(length)),
            false => (0, position),
        };
        let next = self.markers.partition_point(|&marker| marker <= within) as i64;
        let (from, to) = (self.knot(next - 1, looping), self.knot(next, looping));
        let steps = next as f64 + (within - from) as f64 / (to - from).max(1) as f64;
        let (count, first) = self.steps(looping);
        cycles as f64 + (steps - first) / count
    }

    /// The reverse of [`Playable::phase_at`].
    #[inline(always)]
    pub fn position_at(&self, phase: f64, looping: bool) -> Flicks {
        if self.markers.is_empty() {
            return (phase * self.timeline.length(looping) as f64 + 0.5f64.copysign(phase))
                as Flicks;
        }
        let (count, first) = self.steps(looping);
        let steps = phase * count + first;
        let next = libm::floor(steps);
        let (from, to) = (self.knot(next as i64 - 1, looping), self.knot(next as i64, looping));
        from + ((steps - next) * (to - from) as f64 + 0.5) as Flicks
    }

    /// The steps in one phase, and the step that is phase 0. Played once, the ends are knots too.
    fn steps(&self, looping: bool) -> (f64, f64) {
        let count = self.markers.len() as f64;
        if looping { (count, self.first_marker as f64 + 1.0) } else { (count + 1.0, 0.0) }
    }

    /// The position of a marker, by an index that counts on through the cycles.
    fn knot(&self, index: i64, looping: bool) -> Flicks {
        let (count, length) = (self.markers.len() as i64, self.timeline.length(looping));
        if !looping && !(0..count).contains(&index) {
            return if index < 0 { 0 } else { length };
        }
        self.markers[index.rem_euclid(count) as usize] + index.div_euclid(count) * length
    }

    /// How the root moves between two positions, counted on through the cycles.
    pub fn root_motion(&self, bouncing: bool, from: Flicks, to: Flicks) -> RootMotion {
        let timeline = self.timeline(bouncing);
        let cycle = timeline.cycle();
        let Some(track) = self.clip.root.as_ref().filter(|_| from != to && cycle > 0) else {
            return RootMotion::IDENTITY;
        };
        let at = |position| track.at(timeline.clip_time_at(position));
        let (leaving, arriving) = (at(from.rem_euclid(cycle)).inverse(), at(to.rem_euclid(cycle)));
        let wraps = to.div_euclid(cycle) - from.div_euclid(cycle);
        if wraps == 0 {
            return leaving.then(arriving);
        }
        let lap = at(cycle).then(at(0).inverse());
        let (mut laps, mut power) =
            (RootMotion::IDENTITY, if wraps < 0 { lap.inverse() } else { lap });
        let mut left = wraps.unsigned_abs();
        while left > 0 {
            if left & 1 == 1 {
                laps = laps.then(power);
            }
            (power, left) = (power.then(power), left >> 1);
        }
        leaving.then(laps).then(arriving)
    }
}
