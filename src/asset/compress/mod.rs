//! Compressing a take to a stated error.
//!
//! Three steps may each spend a share of the error, counted as the worst sum along any chain of joints:
//! folding channels that barely move, sampling curves, and dropping frames. What they leave goes on
//! rounding the keys to few bits.

mod budget;
mod chains;
mod frames;
mod pack;
mod rounding;
mod sides;
mod unpack;
mod widths;

pub(super) use budget::Reach;
use budget::{Allowance, Budget};
pub(crate) use frames::{key_times, slerp_correction};
use pack::Storage;

use std::sync::Arc;

use super::{Channel, Interpolation, JointTracks, Keys, Layout, Take, Target};
use crate::{
    Result,
    error::ensure,
    math::{FloatMode, Quat},
    time,
};

/// A channel's value, padded with zeros.
type Value = [f32; 4];

const FOLDING_SHARE: f32 = 0.2;
const SAMPLING_SHARE: f32 = 0.2;
const THINNING_SHARE: f32 = 0.25;
/// The rest covers what rounding adds between two frames.
const WHOLE_SHARE: f32 = 0.98;

impl JointTracks {
    /// The error that clips are compressed to unless the user sets another.
    pub(crate) const DEFAULT_ERROR: f32 = 0.0005;

    /// Compresses a take so that no joint strays by more than `error` times the skeleton's size,
    /// and no morph weight by more than `error`. At 0 the take's own keys are kept.
    ///
    /// It is the slow part of a load, so tracks that are in use are never made again.
    pub(crate) fn compress(take: &Take, layout: &Layout, error: f32) -> Result<Arc<Self>> {
        let mut digest = layout.digest.with(&[take.duration, error.to_bits().into()]);
        for Channel { target, keys } in &take.channels {
            let Keys { interpolation, times, values, tangents } = keys;
            let (kind, index) = match *target {
                Target::Translation(joint) => (0, joint),
                Target::Rotation(joint) => (1, joint),
                Target::Scale(joint) => (2, joint),
                Target::Morph(index) => (3, index),
            };
            let header = [kind, index, *interpolation as usize];
            digest = digest.with(&header).with(times).with(values).with(tangents);
        }
        match digest.find() {
            Some(tracks) => Ok(tracks),
            None => Ok(digest.keep(Arc::new(Self::pack(take, layout, error)?))),
        }
    }

    fn pack(take: &Take, layout: &Layout, error: f32) -> Result<Self> {
        let _mode = FloatMode::standard();
        let valid = (0.0..=1.0).contains(&error);
        ensure!(valid, InvalidArgument, "the compression error is {error}; it must be from 0 to 1");
        take.validate(layout.skeleton())?;
        let channels = &take.channels[..];
        let mut budget = Budget::new(layout, channels);
        let (mut storage, folding) = fold(layout, channels, &mut budget, error * FOLDING_SHARE);

        let unfolded = |&index: &usize| matches!(storage[index], Storage::Loose);
        let mut indices: Vec<usize> = (0..channels.len()).filter(unfolded).collect();
        // Parents come first.
        indices.sort_by_key(|&index| channels[index].target);
        let moving: Vec<&Channel> = indices.iter().map(|&index| &channels[index]).collect();
        let mut budget = budget.narrowed(&moving);
        let mut sampling = Allowance::new(error * SAMPLING_SHARE);
        let sampled = (error > 0.0).then(|| frames::sample(&moving, &mut budget, &mut sampling));
        let Some(frames) = sampled.flatten() else {
            return Ok(pack::pack(layout, channels, &storage, &[]));
        };
        let (frames, thinning) = frames::thin(frames, &moving, &mut budget, error * THINNING_SHARE);

        let left = error * WHOLE_SHARE - (folding + sampling.spent + thinning);
        let links = chains::links(layout, channels, &storage, &indices);
        let ranges =
            widths::choose(layout, &moving, &frames, links.as_deref(), (&mut budget, left));
        for (&index, range) in indices.iter().zip(&ranges) {
            storage[index] = range.map_or(Storage::Loose, Storage::Moving);
        }
        let mut tracks = pack::pack(layout, channels, &storage, &frames);
        tracks.keys =
            rounding::keys(&tracks, layout, (&moving, &ranges), &frames, links.as_deref());
        Ok(tracks)
    }
}

/// Finds the channels that can be held still, at rest where possible, and the error that this makes.
/// The others come back loose.
fn fold(
    layout: &Layout,
    channels: &[Channel],
    budget: &mut Budget,
    allowance: f32,
) -> (Vec<Storage>, f32) {
    let mut costs_from = |anchors: &[Value], allowance: f32| {
        let costs: Vec<_> = (channels.iter().zip(anchors))
            .map(|(channel, &from)| {
                (channel.target, budget.cost(channel.target, stray(channel, from)))
            })
            .collect();
        let limit = budget.affordable(&costs, allowance);
        costs.into_iter().map(move |(_, cost)| Some(cost).filter(|&cost| cost <= limit))
    };
    let rests: Vec<_> = channels.iter().map(|c| c.target.rest(layout.skeleton())).collect();
    let firsts: Vec<_> = channels.iter().map(|channel| channel.sample(0)).collect();
    let folds = costs_from(&rests, allowance * 0.5).zip(costs_from(&firsts, allowance * 0.5));
    let (storage, costs): (_, Vec<_>) = (folds.enumerate())
        .map(|(index, folds)| match folds {
            (Some(cost), _) => (Storage::Still(rests[index]), cost),
            (_, Some(cost)) => (Storage::Still(firsts[index]), cost),
            _ => (Storage::Loose, 0.0),
        })
        .unzip();
    (storage, budget.worst(channels.iter().map(|channel| channel.target).zip(costs)))
}

/// A bound on how far a channel ever is from a value.
fn stray(Channel { target, keys }: &Channel, from: Value) -> f32 {
    let mut furthest = 0.0_f32;
    let mut previous = None;
    for &key in &keys.values {
        if previous.replace(key) != Some(key) {
            let is_rotation = matches!(target, Target::Rotation(_));
            let key = if is_rotation { Quat::from(key).normalized().to_array() } else { key };
            furthest = furthest.max(distance(nearest_to(*target, key, from), from));
        }
    }
    if keys.interpolation != Interpolation::Cubic {
        return furthest;
    }
    // A spline leaves its keys by less than a third of the slope times the time between them.
    let swings = keys.times.windows(2).zip(keys.tangents.windows(2)).map(|(times, slopes)| {
        let slope = distance(slopes[0][1], [0.0; 4]).max(distance(slopes[1][0], [0.0; 4]));
        slope * time::to_seconds(times[1] - times[0]) as f32 / 3.0
    });
    furthest + if keys.tangents.is_empty() { furthest } else { swings.fold(0.0, f32::max) }
}

fn distance(a: Value, b: Value) -> f32 {
    let (x, y, z, w) = (a[0] - b[0], a[1] - b[1], a[2] - b[2], a[3] - b[3]);
    (x * x + y * y + z * z + w * w).sqrt()
}

/// Of the two quaternions for a rotation, the one nearer to `other`. Other values stay.
fn nearest_to(target: Target, value: Value, other: Value) -> Value {
    let far = matches!(target, Target::Rotation(_)) && Quat::from(value).dot(other.into()) < 0.0;
    if far { [-value[0], -value[1], -value[2], -value[3]] } else { value }
}
