//! Laying channels out as blocks, and their keys as the fields of a frame.

use std::{array::from_fn, collections::BTreeMap};

use super::{
    Value,
    frames::Frame,
    nearest_to,
    sides::{cone_of, cones_at_rest, reach_of, worth_keeping},
    widths::{NARROW, Range, Span},
};
use crate::{
    asset::{
        Channel, Group, Interpolation, JointTracks, Keyed, Layout, Stored, Target, Times, Turning,
        layout::flushed,
        tracks::{KEY_PADDING, Serial, extent, outline},
    },
    math::simd::{FIELD_BYTES, Field, LANES},
};

/// How one channel is stored.
#[derive(Clone, Copy)]
pub(super) enum Storage {
    Still(Value),
    Moving(Range),
    Loose,
}

/// One lane of a row that is being gathered.
#[derive(Clone, Copy)]
enum Lane {
    Still(f32),
    Moving(Span),
}

/// Tracks whose keys have yet to be written.
pub(super) fn pack(
    layout: &Layout,
    channels: &[Channel],
    storage: &[Storage],
    frames: &[Frame],
) -> JointTracks {
    let rest_rows = layout.rest_linear.as_flattened();
    let resting = |at: usize| Group {
        block: Stored::Rest(at as u16),
        lanes: 0,
        reach: [0; LANES],
        cones: u8::MAX,
    };
    let mut groups = Vec::from_iter((0..layout.rest_rotations.len()).map(resting));
    let mut cones = Vec::from_iter(layout.rest_rotations.iter().map(cones_at_rest));
    let (mut linear_lanes, mut loose) = (vec![0; rest_rows.len()], Vec::new());
    let mut rotations = BTreeMap::<usize, [Storage; LANES]>::new();
    let mut linear = BTreeMap::<usize, [Lane; LANES]>::new();
    for (channel, &storage) in channels.iter().zip(storage) {
        let (target, (index, lane)) = (channel.target, layout.place(channel.target));
        let rest = target.rest(layout.skeleton());
        if let Storage::Loose = storage {
            loose.push(continuous(channel));
        }
        if !matches!(target, Target::Rotation(_)) {
            for (axis, row) in (index..index + target.width()).enumerate() {
                linear_lanes[row] |= 1 << lane;
                linear.entry(row).or_insert([Lane::Still(0.0); LANES])[lane] = match storage {
                    Storage::Still(value) => {
                        Lane::Still(flushed(value)[axis] - flushed(rest)[axis])
                    }
                    Storage::Moving(range) => Lane::Moving(range.spans[axis]),
                    Storage::Loose => Lane::Still(0.0),
                };
            }
            continue;
        }
        let values: Vec<Value> = match (storage, loose.last()) {
            (Storage::Still(value), _) => vec![value],
            (Storage::Moving(it), _) => frames.iter().map(|at| at.values[it.column]).collect(),
            (_, Some(Channel { keys, .. })) if keys.interpolation != Interpolation::Cubic => {
                keys.values.to_vec()
            }
            // A curve may go anywhere between its keys.
            _ => vec![rest, rest.map(|part| -part)],
        };
        groups[index].reach[lane] = reach_of(&values, rest);
        cones[index].iter_mut().zip(cone_of(&values)).for_each(|(row, it)| row[lane] = it);
        if !matches!(storage, Storage::Loose) {
            groups[index].lanes |= 1 << lane;
            rotations.entry(index).or_insert([Storage::Loose; LANES])[lane] = storage;
        }
    }
    loose.sort_unstable_by_key(|channel| channel.target);
    let cones = worth_keeping(&mut groups, cones);

    let (mut bits, mut still_rotations, mut moving_rotations) = (0, Vec::new(), Vec::new());
    for (index, lanes) in rotations {
        let rests = layout.rest_rotations[index].map(|row| row.0);
        let values: [Value; LANES] = from_fn(|lane| match lanes[lane] {
            Storage::Still(value) => flushed(value),
            _ => rests.map(|row| row[lane]),
        });
        let rows = from_fn(|row| values.map(|value| value[row]));
        if let Some(block) = turning(index as u16, &lanes, &values, &mut bits) {
            groups[index].block = Stored::Moving(moving_rotations.len() as u16);
            moving_rotations.push(block);
        } else if rows != rests {
            groups[index].block = Stored::Still(still_rotations.len() as u16);
            still_rotations.push(rows);
        }
    }
    let (mut still_linear, mut moving_linear) = (Vec::new(), Vec::new());
    for (index, lanes) in linear {
        let row = keyed(lanes, &mut bits);
        if row.fields != [Field::default(); LANES] {
            moving_linear.push((index as u32, row));
        } else if row.bases != [0.0; LANES] {
            still_linear.push((index as u32, row.bases));
        }
    }
    let frames = if bits == 0 { &[] } else { frames };
    JointTracks {
        outline: outline(&groups),
        extent: extent(&groups),
        serial: Serial::default(),
        groups: groups.into(),
        still_rotations: still_rotations.into(),
        moving_rotations: moving_rotations.into(),
        linear_lanes: linear_lanes.into(),
        still_linear: still_linear.into(),
        moving_linear: moving_linear.into(),
        times: Times::new(frames.iter().map(|frame| frame.time).collect()),
        keys: [0; KEY_PADDING].into(),
        frame_bytes: bits.div_ceil(8),
        loose: loose.into(),
        cones,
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

/// A group's block if any of it moves. The other lanes hold their `values`.
fn turning(
    group: u16,
    lanes: &[Storage; LANES],
    values: &[Value; LANES],
    bits: &mut usize,
) -> Option<Turning> {
    let ranges = lanes.map(|it| if let Storage::Moving(range) = it { Some(range) } else { None });
    let pole = ranges.iter().flatten().next()?.pole;
    let lane = |lane: usize, axis: usize| match ranges[lane] {
        Some(range) => Lane::Moving(range.spans[axis]),
        None => {
            let sign = pole.height(values[lane]).signum();
            Lane::Still(pole.project(values[lane].map(|part| part * sign))[axis])
        }
    };
    Some(Turning { rows: from_fn(|axis| keyed(from_fn(|at| lane(at, axis)), bits)), pole, group })
}

/// Gives a row the next of a frame's `bits`.
fn keyed(lanes: [Lane; LANES], bits: &mut usize) -> Keyed {
    let width = |lane: &Lane| if let Lane::Moving(span) = lane { span.width as usize } else { 0 };
    if *bits % 8 + lanes.iter().map(width).sum::<usize>() > 8 * FIELD_BYTES {
        *bits = bits.next_multiple_of(8);
    }
    let mut row = Keyed { offset: (*bits / 8) as u32, ..Keyed::default() };
    let mut next = (*bits % 8) as u32;
    for (index, lane) in lanes.into_iter().enumerate() {
        row.bases[index] = match lane {
            Lane::Still(value) => value,
            Lane::Moving(span) if span.width == 0 => flushed([span.base(0)])[0],
            Lane::Moving(span) => {
                let first = if span.width > NARROW { next.next_multiple_of(8) } else { next };
                (row.fields[index], next) = (Field::new(first, span.width), first + span.width);
                span.base(first % 8)
            }
        };
    }
    *bits = 8 * row.offset as usize + next as usize;
    row
}
