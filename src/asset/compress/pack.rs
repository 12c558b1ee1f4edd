//! Laying channels out as blocks and frames of keys.

use std::{array::from_fn, collections::BTreeMap};

use super::{Value, frames::Frame, nearest_to};
use crate::{
    asset::{
        Channel, Interpolation, JointTracks, Layout, Target,
        tracks::{Blocks, Cones, KEY_PADDING, Moving, Still, Times},
    },
    math::{
        Quat,
        simd::{LANES, Row},
    },
};

/// The span of one moving channel's values.
#[derive(Clone, Copy)]
pub(super) struct Range {
    /// The channel's place in each frame.
    column: usize,
    centre: Value,
    /// What one unit of a key is worth.
    steps: Value,
}

impl Range {
    pub(super) fn of(frames: &[Frame], column: usize, target: Target) -> Self {
        let (mut low, mut high) = ([f32::MAX; 4], [f32::MIN; 4]);
        for frame in frames {
            for (axis, &value) in frame.values[column].iter().enumerate() {
                (low[axis], high[axis]) = (low[axis].min(value), high[axis].max(value));
            }
        }
        let mut steps = [0, 1, 2, 3].map(|axis| (high[axis] - low[axis]) / 65_534.0);
        if let Target::Rotation(_) = target {
            steps = [steps.into_iter().fold(0.0, f32::max); 4];
        }
        Self { column, centre: [0, 1, 2, 3].map(|axis| low[axis].midpoint(high[axis])), steps }
    }

    /// The furthest that rounding to keys moves a value.
    pub(super) fn rounding(&self) -> f32 {
        0.5 * super::distance(self.steps, [0.0; 4])
    }
}

/// How one channel is stored.
#[derive(Clone, Copy)]
pub(super) enum Storage {
    Still(Value),
    Moving(Range),
    Loose,
}

/// One lane of a block that is being gathered. `axis` is the channel's component in the first row.
#[derive(Clone, Copy)]
struct Lane {
    storage: Storage,
    axis: usize,
    rest: f32,
}

/// One key of every frame: the channel and component that it holds.
struct Column(Range, usize);

pub(super) fn pack(
    layout: &Layout,
    channels: &[Channel],
    storage: &[Storage],
    frames: &[Frame],
) -> JointTracks {
    let rest_rows = layout.rest_linear.as_flattened();
    let mut rotations = BTreeMap::<usize, [Option<Lane>; LANES]>::new();
    let mut linear = rotations.clone();
    let (mut loose, mut reach) = (Vec::new(), vec![[0; LANES]; layout.rest_rotations.len()]);
    let at_rest = |rows: &[Row; 4]| -> Cones {
        let lanes: [_; LANES] = from_fn(|lane| cone_of(&[rows.map(|row| row.0[lane])]));
        from_fn(|row| lanes.map(|cone| cone[row]))
    };
    let mut cones = Vec::from_iter(layout.rest_rotations.iter().map(at_rest));
    for (channel, &storage) in channels.iter().zip(storage) {
        let (index, lane) = layout.place(channel.target);
        match (channel.target, storage) {
            (Target::Rotation(_), Storage::Loose) => {}
            (Target::Rotation(_), _) => {
                rotations.entry(index).or_default()[lane] =
                    Some(Lane { storage, axis: 0, rest: 0.0 });
            }
            (target, _) => {
                for axis in 0..target.width() {
                    let rest = rest_rows[index + axis].0[lane];
                    linear.entry(index + axis).or_default()[lane] =
                        Some(Lane { storage, axis, rest });
                }
            }
        }
        if let Storage::Loose = storage {
            loose.push(continuous(channel));
        }
        if let Target::Rotation(_) = channel.target {
            let rest = channel.target.rest(layout.skeleton());
            let values: Vec<Value> = match (storage, loose.last()) {
                (Storage::Still(value), _) => vec![value],
                (Storage::Moving(it), _) => frames.iter().map(|at| at.values[it.column]).collect(),
                (_, Some(Channel { keys, .. })) if keys.interpolation != Interpolation::Cubic => {
                    keys.values.to_vec()
                }
                // A curve may go anywhere between its keys.
                _ => vec![rest, rest.map(|part| -part)],
            };
            reach[index][lane] = reach_of(values.iter().copied(), rest);
            cones[index].iter_mut().zip(cone_of(&values)).for_each(|(row, it)| row[lane] = it);
        }
    }
    loose.sort_unstable_by_key(|channel| channel.target);
    let mut columns = Vec::new();
    let rest_rotations = |group: usize| layout.rest_rotations[group];
    let rotations = blocks(&rotations, layout.rest_rotations.len(), rest_rotations, &mut columns);
    let linear = blocks(&linear, rest_rows.len(), |_| [Row::ZERO], &mut columns);
    let frames = if columns.is_empty() { &[] } else { frames };
    let keys = frames.iter().flat_map(|frame| {
        columns.iter().map(|&Column(range, axis)| {
            let offset = frame.values[range.column][axis] - range.centre[axis];
            let key = offset / range.steps[axis];
            (key + 0.5_f32.copysign(key)) as i16
        })
    });
    JointTracks {
        outline: rotations.outline(),
        rotations,
        linear,
        times: Times::new(frames.iter().map(|frame| frame.time).collect()),
        keys: keys.chain([0; KEY_PADDING]).collect(),
        keys_per_frame: columns.len(),
        loose: loose.into(),
        reach: reach.into(),
        cones: cones.into(),
    }
}

/// The same motion, with no quaternion's sign turned from that of the one before.
fn continuous(channel: &Channel) -> Channel {
    let mut channel = channel.clone();
    let values = &mut channel.keys.values;
    if channel.keys.interpolation != Interpolation::Cubic {
        for key in 1..values.len() {
            values[key] = nearest_to(channel.target, values[key], values[key - 1]);
        }
    }
    channel
}

/// See [`JointTracks::reach`].
fn reach_of(values: impl Iterator<Item = Value>, rest: Value) -> u8 {
    let mut dots = values.map(|value| Quat::from(value).normalized().dot(rest.into())).peekable();
    let sign = dots.peek().map_or(1.0, |first| first.signum());
    let least = dots.fold(1.0_f32, |least, dot| least.min(dot * sign));
    libm::acosf(least.max(-1.0)).to_degrees() as u8 + 2
}

/// One lane of [`Cones`], with a margin for its own rounding.
fn cone_of(values: &[Value]) -> [u8; 5] {
    let turns = || values.iter().map(|&value| Quat::from(value).normalized());
    let sum = turns().fold([0.0; 4], |sum, it| from_fn(|at| sum[at] + it.to_array()[at]));
    let centre = Quat::from(sum).normalized();
    let least = turns().fold(1.0_f32, |least, it| least.min(it.dot(centre)));
    let sine = if least > 0.0 { (1.0 - least * least).sqrt() * 127.0 + 4.0 } else { 255.0 };
    let [x, y, z, w] = centre.to_array().map(|part| libm::roundf(part * 127.0) as i8 as u8);
    [x, y, z, w, sine as u8]
}

fn blocks<const N: usize>(
    gathered: &BTreeMap<usize, [Option<Lane>; LANES]>,
    count: usize,
    unanimated: impl Fn(usize) -> [Row; N],
    columns: &mut Vec<Column>,
) -> Blocks<N> {
    let (mut still, mut moving, mut animated) = (Vec::new(), Vec::new(), vec![0; count]);
    for (&index, lanes) in gathered {
        let mut block = Moving {
            centres: Still { index: index as u32, values: unanimated(index).map(|row| row.0) },
            steps: [0.0; LANES],
            offset: columns.len() as u32,
            lanes: 0,
            count: 0,
        };
        for (row, values) in block.centres.values.iter_mut().enumerate() {
            for (lane, found) in lanes.iter().enumerate() {
                let Some(Lane { storage, axis, rest }) = *found else { continue };
                let axis = axis + row;
                animated[index] |= 1 << lane;
                match storage {
                    Storage::Still(value) => values[lane] = value[axis] - rest,
                    Storage::Moving(range) => {
                        values[lane] = range.centre[axis] - rest;
                        if range.steps[axis] > 0.0 {
                            block.steps[lane] = range.steps[axis] / 65_536.0;
                            block.lanes |= 1 << lane;
                            columns.push(Column(range, axis));
                        }
                    }
                    Storage::Loose => {}
                }
            }
        }
        block.count = block.lanes.count_ones() as u8;
        if block.lanes != 0 {
            moving.push(block);
        } else if block.centres.values != [[0.0; LANES]; N] {
            still.push(block.centres);
        }
    }
    Blocks { still: still.into(), moving: moving.into(), animated: animated.into() }
}
