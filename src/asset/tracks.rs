//! A clip's joint and morph animation, compressed for the pose kernel.
//!
//! What does not move is held once, or not at all where it is at rest. What moves shares one list of
//! frames, each a run of 16-bit keys for the moving lanes only.

use super::Channel;
use crate::{Flicks, math::simd::LANES};

/// Keys past the last frame, so that the kernel can always read a whole block's worth.
pub(crate) const KEY_PADDING: usize = 4 * LANES;

/// `N` rows that never change: a group's rotations, or one linear row.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Still<const N: usize> {
    /// The group or the linear row.
    pub index: u32,
    pub values: [[f32; LANES]; N],
}

/// `N` rows of which some lanes move. A lane's value is its centre plus its key times its step.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Moving<const N: usize> {
    pub centres: Still<N>,
    /// For keys that are scaled as `Lanes::unpack` scales them.
    pub steps: [f32; LANES],
    /// Where the block's keys start within a frame: those of the first row, then the next.
    pub offset: u32,
    /// The lanes that have keys, and how many they are.
    pub lanes: u8,
    pub count: u8,
}

/// The blocks of one width.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Blocks<const N: usize> {
    pub still: Box<[Still<N>]>,
    pub moving: Box<[Moving<N>]>,
    /// For each group or linear row, the lanes that the clip animates, loose rotations aside.
    pub animated: Box<[u8]>,
}

/// The joint transforms and morph weights of a clip.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct JointTracks {
    pub rotations: Blocks<4>,
    pub linear: Blocks<1>,
    /// When each frame is. A jump is two frames that lie one flick apart.
    pub times: Box<[Flicks]>,
    /// The number of frames in a flick, were they evenly spaced.
    pub rate: f32,
    pub keys: Box<[i16]>,
    pub keys_per_frame: usize,
    /// Channels that keep their own keys, because the frames cannot hold them closely enough.
    pub loose: Box<[Channel]>,
}

/// The keys on either side of a time.
pub(crate) struct Interval<'a> {
    pub from: &'a [i16],
    pub to: &'a [i16],
    pub amount: f32,
}

impl JointTracks {
    /// Finds a time, which is clamped to the frames.
    #[inline(always)]
    pub(crate) fn interval(&self, time: Flicks) -> Interval<'_> {
        let guess = (time as f32 * self.rate) as i32 as usize;
        let frame = match self.times.get(guess..).and_then(<[_]>::first_chunk) {
            Some(&[start, end]) if start <= time && time < end => guess,
            _ => self.times.partition_point(|&start| start <= time).saturating_sub(1),
        };
        let from = &self.keys[frame * self.keys_per_frame..];
        match self.times[frame..].first_chunk() {
            Some(&[start, end]) if time > start => {
                let amount = (time - start) as f32 / (end - start) as f32;
                Interval { from, to: &from[self.keys_per_frame..], amount }
            }
            _ => Interval { from, to: from, amount: 0.0 },
        }
    }

    /// The memory that the tracks take.
    pub(crate) fn bytes(&self) -> usize {
        let loose = self.loose.iter().map(|Channel { keys, .. }| {
            size_of::<Channel>()
                + size_of_val(&*keys.times)
                + size_of_val(&*keys.values)
                + size_of_val(&*keys.tangents)
        });
        size_of::<Self>()
            + self.rotations.bytes()
            + self.linear.bytes()
            + size_of_val(&*self.times)
            + size_of_val(&*self.keys)
            + loose.sum::<usize>()
    }
}

impl<const N: usize> Blocks<N> {
    fn bytes(&self) -> usize {
        size_of_val(&*self.still) + size_of_val(&*self.moving) + self.animated.len()
    }
}
