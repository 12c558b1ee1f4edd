//! Measuring when a clip's feet are down, and how fast it goes over the ground.

use super::{Feet, level};
use crate::{
    Flicks,
    asset::{Gait, JointTracks, Layout, Playable},
    math::{FloatMode, Vec3},
    pose::{Blender, LayerPlan, Pose, Selection, Skip, Source},
    time::{self, SECOND},
};

const RATE: Flicks = 60;
/// All three are in lengths of the leg. A foot that comes no nearer to its rest height is never down.
const AIRBORNE: f32 = 0.2;
/// A point is low within this of the lowest that it goes.
const LOW: f32 = 0.06;
/// It is still below this speed, and a part of the character's.
const STILL: [f32; 2] = [0.25, 0.25];
/// A clip that is longer than this is no single stride, and its speed is taken moment by moment.
const CYCLE: Flicks = 5 * SECOND / 2;

/// What the clips on show say of one foot, mixed by their weights.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Contact {
    /// From 0 to 1.
    pub down: f32,
    /// See [`Gait::floors`].
    pub floors: [f32; 2],
    /// Whether an inertial fade still shows much of a pose in which the foot may have been down.
    pub lingers: bool,
}

/// An ankle or a toe through a clip.
struct Trace {
    heights: Vec<f32>,
    /// With the root's motion, but in the character's own axes.
    velocities: Vec<Vec3>,
    lowest: f32,
    /// Of its leg.
    length: f32,
    /// Whether it ever comes near the ground.
    lands: bool,
}

impl Pose {
    /// Becomes one clip's at a time, or with none the rest pose.
    pub(crate) fn show(
        &mut self,
        (layout, skip): (&Layout, Skip),
        clip: Option<(&JointTracks, Flicks)>,
        blender: &mut Blender,
    ) {
        let source =
            clip.map(|(tracks, time)| Source { tracks, time, weight: 1.0, reference: None });
        blender.apply(layout, &LayerPlan::of(source.as_slice()), skip, true, self);
    }
}

impl Feet {
    /// A clip's gait on these legs, which is measured the first time that it is asked for.
    pub(crate) fn gait<'a>(&self, layout: &Layout, clip: &'a Playable) -> &'a Gait {
        let joints =
            self.legs.iter().flat_map(|leg| leg.limb.joints.into_iter().chain([leg.tip()]));
        let key = joints.fold(1, |key: u64, it| (key ^ it as u64).wrapping_mul(0x100_0000_01b3));
        clip.gaits.get(key, || self.measure(layout, clip))
    }

    /// How fast a clip goes over the ground about a time, at its own pace and in its own axes.
    pub(crate) fn velocity(&self, layout: &Layout, playable: &Playable, time: Flicks) -> Vec3 {
        travel(playable, time) + self.gait(layout, playable).implied
    }

    fn measure(&self, layout: &Layout, playable: &Playable) -> Gait {
        let _mode = FloatMode::standard();
        let duration = playable.clip.duration;
        let Some(tracks) = playable.clip.joints.as_deref() else { return Gait::default() };
        // A long clip with few keys needs few samples.
        let last = (duration * RATE / SECOND).min(tracks.bytes() as Flicks).max(1);
        let times = Vec::from_iter(
            (0..=last)
                .map(|at| (i128::from(duration) * i128::from(at) / i128::from(last)) as Flicks),
        );
        let traces = self.trace(layout, (playable, tracks), &times);
        let speeds = Vec::from_iter(times.iter().map(|&time| travel(playable, time).length()));
        let is_in_place = speeds.iter().all(|&speed| speed < 0.05 * traces[0].length);
        let implied = if is_in_place { implied_velocity(&traces) } else { Vec3::ZERO };
        let mut gait = Gait { down: vec![0; times.len()], floors: Vec::new(), implied };
        for (leg, pair) in traces.as_chunks::<2>().0.iter().enumerate() {
            let is_down = |trace: &Trace, at: usize| {
                let still = STILL[0] * trace.length + STILL[1] * (speeds[at] + implied.length());
                trace.is_below(LOW, at) && (trace.velocities[at] + implied).length() < still
            };
            let mut down =
                Vec::from_iter((0..times.len()).map(|at| pair.iter().any(|it| is_down(it, at))));
            close_gaps(&mut down, false, 3);
            close_gaps(&mut down, true, 1);
            gait.down.iter_mut().zip(down).for_each(|(bits, it)| *bits |= u16::from(it) << leg);
            gait.floors.push(pair.each_ref().map(|trace| {
                let moments = (0..times.len()).filter(|&at| is_down(trace, at));
                median(moments.map(|at| trace.heights[at])).unwrap_or(trace.lowest)
            }));
        }
        gait
    }

    /// Each leg's ankle and then its toe.
    fn trace(
        &self,
        layout: &Layout,
        (playable, tracks): (&Playable, &JointTracks),
        times: &[Flicks],
    ) -> Vec<Trace> {
        let (mut blender, mut pose, mut selection): (Blender, Pose, Selection) = Default::default();
        selection.clear(layout, false);
        self.legs.iter().for_each(|leg| selection.add_chain(layout, leg.tip()));
        let mut paths = vec![Vec::with_capacity(times.len()); 2 * self.legs.len()];
        for &time in times {
            pose.show((layout, selection.skip()), Some((tracks, time)), &mut blender);
            let stands = self.legs.iter().map(|leg| leg.stand(layout, &pose));
            let points = stands.flat_map(|stand| [stand.ankle, stand.toe]);
            paths.iter_mut().zip(points).for_each(|(path, point)| path.push(point));
        }
        let root = playable.clip.root.as_deref();
        let roots = Vec::from_iter(
            times.iter().map(|&it| root.map(|root| root.at(it)).unwrap_or_default()),
        );
        pose.show((layout, selection.skip()), None, &mut blender);
        let rests = self.legs.iter().map(|leg| leg.stand(layout, &pose));
        let rests = rests.flat_map(|it| [(it.ankle.y, it.length), (it.toe.y, it.length)]);
        let trace = |(path, (rest, length)): (Vec<Vec3>, (f32, f32))| {
            let place = |at: usize| roots[at].translation + roots[at].rotation * path[at];
            let velocity = |at: usize| {
                let (from, to) = (at.saturating_sub(1), (at + 1).min(times.len() - 1));
                let seconds = time::to_seconds(times[to] - times[from]).max(1e-6) as f32;
                roots[at].rotation.inverse() * (place(to) - place(from)) * (1.0 / seconds)
            };
            let heights = Vec::from_iter(path.iter().map(|point| point.y));
            let lowest = heights.iter().copied().fold(f32::MAX, f32::min);
            let lands = lowest - rest.max(0.0) < AIRBORNE * length;
            let velocities = (0..times.len()).map(velocity).collect();
            Trace { heights, velocities, lowest, length, lands }
        };
        paths.into_iter().zip(rests).map(trace).collect()
    }
}

impl Trace {
    fn is_below(&self, height: f32, at: usize) -> bool {
        self.lands && self.heights[at] - self.lowest <= height * self.length
    }
}

/// The mean velocity of a clip's root about a time.
fn travel(Playable { clip, .. }: &Playable, time: Flicks) -> Vec3 {
    let Some(root) = clip.root.as_deref() else { return Vec3::ZERO };
    let (from, middle, to) = match clip.duration > CYCLE {
        true => ((time - SECOND / 4).max(0), time, (time + SECOND / 4).min(clip.duration)),
        false => (0, clip.duration / 2, clip.duration),
    };
    let moved = root.at(to).translation - root.at(from).translation;
    let seconds = time::to_seconds(to - from).max(1e-6) as f32;
    level(root.at(middle).rotation.inverse() * moved) * (1.0 / seconds)
}

/// The opposite of the usual velocity of the lowest point, while that is on the ground.
fn implied_velocity(traces: &[Trace]) -> Vec3 {
    let lowest = |at: usize| {
        let lift = |trace: &Trace| trace.heights[at] - trace.lowest;
        let low = traces.iter().filter(|trace| trace.is_below(0.5 * LOW, at));
        Some(low.min_by(|a, b| lift(a).total_cmp(&lift(b)))?.velocities[at])
    };
    let velocities = Vec::from_iter((0..traces[0].heights.len()).filter_map(lowest));
    let usual =
        |axis: Vec3| axis * -median(velocities.iter().map(|it| it.dot(axis))).unwrap_or(0.0);
    let velocity = usual(Vec3::X) + usual(Vec3::Z);
    if velocity.length() > 0.05 * traces[0].length { velocity } else { Vec3::ZERO }
}

fn median(numbers: impl Iterator<Item = f32>) -> Option<f32> {
    let mut numbers = Vec::from_iter(numbers);
    let middle = numbers.len().checked_sub(1)? / 2;
    Some(*numbers.select_nth_unstable_by(middle, f32::total_cmp).1)
}

/// Turns over each run of `value` that is at most `longest`, unless it is at an end.
fn close_gaps(flags: &mut [bool], value: bool, longest: usize) {
    let (count, mut start) = (flags.len(), 0);
    while start < count {
        let length = flags[start..].iter().take_while(|&&flag| flag == flags[start]).count();
        if flags[start] == value && length <= longest && start > 0 && start + length < count {
            flags[start..start + length].fill(!value);
        }
        start += length;
    }
}
