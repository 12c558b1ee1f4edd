//! Compressed joints, as the kernel plays them, and root motion.
//!
//! Version 1 of the joints is in groups of 8 lanes, with joints in slots level by level and leaves
//! last. Any other packing is a new version.

use crate::{
    Result,
    asset::{Channel, Group, JointTracks, Keyed, Pole, RootTrack, Stored, Target, Times, Turning},
    bake::{
        Reader, Writer,
        basics::as_another,
        section::section,
        wire::{Wire, choice, record},
    },
    math::simd::Field,
};

section!(JointTracks: JointTracks);
record!(JointTracks {
    1 => groups,
    2 => still_rotations,
    3 => moving_rotations,
    4 => linear_lanes,
    5 => still_linear,
    6 => moving_linear,
    7 => times,
    8 => keys,
    9 => frame_bytes,
    10 => loose = Box::default(),
    11 => outline,
    12 => cones,
    13 => extent,
    _ => serial,
});

record!(Group {
    1 => block,
    2 => lanes,
    3 => reach,
    4 => cones,
});

choice!(Stored {
    0 => Rest(group),
    1 => Still(index),
    2 => Moving(index),
});

record!(Turning {
    1 => rows,
    2 => pole,
    3 => group,
});

record!(Keyed {
    1 => fields,
    2 => bases,
    3 => offset,
});

as_another! {
    Field: |field| field.0, |bits| Self(bits);
    Pole: |pole| pole.0, |part| Self(part);
}

choice!(Times {
    0 => Even { first, gap, last_frame },
    1 => Listed(times),
});

record!(Channel {
    1 => target,
    2 => keys,
});

choice!(Target {
    0 => Translation(joint),
    1 => Rotation(joint),
    2 => Scale(joint),
    3 => Morph(index),
});

section!(RootTrack: RootTrack);
record!(RootTrack {
    1 => joint,
    2 => keys,
});
