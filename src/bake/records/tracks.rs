//! Compressed joints, as the kernel plays them, and root motion.
//!
//! Version 1 of the joints is in groups of 8 lanes, with joints in slots level by level, and ends with
//! 32 keys of padding. Any other packing is a new version.

use crate::{
    asset::{Blocks, Channel, JointTracks, Moving, RootTrack, Still, Target, Times},
    bake::{
        section::section,
        wire::{choice, record},
    },
};

section!(JointTracks: JointTracks);
record!(JointTracks {
    1 => rotations,
    2 => linear,
    3 => times,
    4 => keys,
    5 => keys_per_frame,
    6 => loose = Box::default(),
    7 => outline,
    8 => reach,
    9 => cones = Box::default(),
});

macro_rules! blocks {
    ($rows:literal) => {
        record!(Blocks<$rows> {
            1 => still,
            2 => moving,
            3 => animated,
        });

        record!(Still<$rows> {
            1 => index,
            2 => values,
        });

        record!(Moving<$rows> {
            1 => centres,
            2 => steps,
            3 => offset,
            4 => lanes,
            5 => count,
        });
    };
}

blocks!(4);
blocks!(1);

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
