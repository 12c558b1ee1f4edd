//! Choosing the times at which the moving channels are sampled.

use super::{Allowance, Budget, Value, distance, nearest_to};
use crate::{
    Flicks,
    asset::{Channel, Interpolation, Target},
    math::Quat,
};

/// The most frames that one straight stretch replaces, which keeps the search linear.
const LONGEST_STRETCH: usize = 32;

/// All the moving channels at one time.
#[derive(Clone)]
pub(super) struct Frame {
    pub time: Flicks,
    pub values: Vec<Value>,
}

/// The channels' own key times, with more where a curve needs them to stay within `allowance`.
/// Gives `None` where that would take far more memory than the channels do.
pub(super) fn sample(
    channels: &[&Channel],
    budget: &mut Budget,
    allowance: &mut Allowance,
) -> Option<Vec<Frame>> {
    let keys: usize = channels.iter().map(|channel| channel.keys.times.len()).sum();
    let most = (2 * keys + (32 * keys).clamp(1 << 16, 1 << 20)) / channels.len().max(1);
    let mut pending = key_times(channels.iter().copied());
    pending.reverse();
    let mut frames: Vec<Frame> = Vec::with_capacity(pending.len());
    while let Some(&time) = pending.last() {
        if frames.len() + pending.len() > most {
            return None;
        }
        let last = frames.last();
        let values = channels.iter().enumerate().map(|(index, channel)| {
            let value = channel.sample(time);
            last.map_or(value, |last| nearest_to(channel.target, value, last.values[index]))
        });
        let frame = Frame { time, values: values.collect() };
        match last.filter(|last| time - last.time > 1) {
            Some(last) if !allowance.pays(bend(channels, budget, last, &frame)) => {
                pending.push(last.time.midpoint(time));
            }
            _ => {
                frames.push(frame);
                pending.pop();
            }
        }
    }
    Some(frames)
}

/// Every key's time, and the flick before each jump, in order.
pub(crate) fn key_times<'a>(channels: impl Iterator<Item = &'a Channel>) -> Vec<Flicks> {
    let mut times = Vec::new();
    let mut previous: &[Flicks] = &[];
    for channel in channels {
        if channel.keys.times != previous {
            previous = &channel.keys.times;
            times.extend(previous);
        }
        times.extend(jumps(channel).map(|time| time - 1));
    }
    times.sort_unstable();
    times.dedup();
    times
}

fn jumps(Channel { keys, .. }: &Channel) -> impl Iterator<Item = Flicks> {
    let steps = keys.interpolation == Interpolation::Constant;
    let pairs = keys.times.windows(2).zip(keys.values.windows(2));
    pairs.filter_map(move |(times, values)| {
        let jumps = (steps || times[0] == times[1]) && values[0] != values[1];
        (jumps && times[1] > 0).then_some(times[1])
    })
}

/// The error between two frames that have no key between them.
fn bend(channels: &[&Channel], budget: &mut Budget, from: &Frame, to: &Frame) -> f32 {
    let costs = channels.iter().enumerate().map(|(index, channel)| {
        let target = channel.target;
        let error = match (channel.keys.interpolation, target) {
            (Interpolation::Cubic, _) => {
                let errors = [1, 2, 3].map(|quarter| {
                    let time = from.time + (to.time - from.time) * quarter / 4;
                    let played = interpolate(target, index, from, to, time);
                    distance(played, nearest_to(target, channel.sample(time), played))
                });
                // The peak may lie between the places tried.
                1.25 * errors.into_iter().fold(0.0, f32::max)
            }
            (Interpolation::Linear, _) => unevenness(target, from.values[index], to.values[index]),
            _ => 0.0,
        };
        (target, budget.cost(target, error))
    });
    let costs: Vec<_> = costs.collect();
    budget.worst(costs.into_iter())
}

/// For a rotation, what the kernel's one-term correction leaves of the difference from a slerp.
fn unevenness(target: Target, from: Value, to: Value) -> f32 {
    let chord = if let Target::Rotation(_) = target { distance(from, to) } else { 0.0 };
    0.003 * (chord * chord) * (chord * chord) * chord
}

/// Drops the frames that their neighbours stand in for to within `allowance`, and gives the error that
/// this makes. Jumps stay. Where few could go, the error buys more by rounding, and none does.
pub(super) fn thin(
    frames: Vec<Frame>,
    channels: &[&Channel],
    budget: &mut Budget,
    allowance: f32,
) -> (Vec<Frame>, f32) {
    let (mut costs, mut spent) = (Vec::new(), 0.0_f32);
    let mut straight = |stretch: &[Frame]| {
        let (from, to) = (&stretch[0], &stretch[stretch.len() - 1]);
        let mut allowance = Allowance::new(allowance);
        let is_straight = stretch.windows(3).all(|three| {
            let [before, frame, after] = [&three[0], &three[1], &three[2]];
            costs.clear();
            costs.extend(channels.iter().enumerate().map(|(index, channel)| {
                let played = interpolate(channel.target, index, from, to, frame.time);
                let error = distance(played, frame.values[index])
                    + unevenness(channel.target, from.values[index], to.values[index]);
                (channel.target, budget.cost(channel.target, error))
            }));
            let at_jump = frame.time - before.time == 1 || after.time - frame.time == 1;
            !at_jump && allowance.pays(budget.worst(costs.iter().copied()))
        });
        spent = spent.max(if is_straight { allowance.spent } else { 0.0 });
        is_straight
    };
    let mut kept = vec![true; frames.len()];
    let mut start = 0;
    for end in 2..frames.len() {
        if end - start <= LONGEST_STRETCH && straight(&frames[start..=end]) {
            kept[end - 1] = false;
        } else {
            start = end - 1;
        }
    }
    if kept.iter().filter(|&&kept| !kept).count() < frames.len() / 6 {
        return (frames, 0.0);
    }
    let frames = frames.into_iter().zip(kept).filter_map(|(frame, kept)| kept.then_some(frame));
    (frames.collect(), spent)
}

/// What the kernel plays for one channel between two frames.
fn interpolate(target: Target, index: usize, from: &Frame, to: &Frame, time: Flicks) -> Value {
    let (a, b) = (from.values[index], to.values[index]);
    let t = (time - from.time) as f32 / (to.time - from.time) as f32;
    let lerp = |t: f32| [0, 1, 2, 3].map(|axis| a[axis] + (b[axis] - a[axis]) * t);
    if let Target::Rotation(_) = target {
        let chord = distance(a, b);
        Quat::from(lerp(t + chord * chord * slerp_correction(t))).normalized().to_array()
    } else {
        lerp(t)
    }
}

/// What to add to `t`, for each unit of the squared distance between two quaternions, to make the
/// straight line between them turn at a constant rate.
#[inline(always)]
pub(crate) fn slerp_correction(t: f32) -> f32 {
    t * (t - 0.5) * (t - 1.0) * (1.0 / 3.0)
}
