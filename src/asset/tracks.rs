//! A clip's joint and morph animation, compressed for the pose kernel.
//!
//! What does not move is held once, or not at all where it is at rest. What moves shares one list of
//! frames, each a run of 16-bit keys for the moving lanes only.

use super::{Channel, Layout, Target};
use crate::{Flicks, math::simd::LANES};

/// Keys past the last frame, so that the kernel can always read a whole block's worth.
pub(crate) const KEY_PADDING: usize = 4 * LANES;

/// `N` rows that never change: a group's rotations, or one linear row. Lanes that the clip does not
/// animate are at rest.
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
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct JointTracks {
    pub rotations: Blocks<4>,
    pub linear: Blocks<1>,
    pub times: Times,
    pub keys: Box<[i16]>,
    pub keys_per_frame: usize,
    /// Channels that keep their own keys, because the frames cannot hold them closely enough.
    /// They are in the order of their targets.
    pub loose: Box<[Channel]>,
    /// A hash of which rotations the frames animate.
    pub outline: u64,
    /// For each joint by group, a bound in degrees on half of its furthest turn from rest. Two
    /// clips whose bounds add up to less than 90 are never half a turn apart.
    pub reach: Box<[[u8; LANES]]>,
    /// Another such bound, for each group that has one.
    pub cones: Box<[Cones]>,
}

/// For each lane, in 127ths: the signed parts of a quaternion that a joint's keep near, and the sine of
/// the furthest angle from it.
pub(crate) type Cones = [[u8; LANES]; 5];

/// When the frames are. A jump is two frames that lie one flick apart.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Times {
    Even { first: Flicks, gap: Flicks, last_frame: usize },
    Listed(Box<[Flicks]>),
}

impl Times {
    pub(super) fn new(times: Box<[Flicks]>) -> Self {
        match *times {
            [first, second, ..]
                if times.windows(2).all(|two| two[1] - two[0] == second - first) =>
            {
                Self::Even { first, gap: second - first, last_frame: times.len() - 1 }
            }
            _ => Self::Listed(times),
        }
    }

    /// The frame at or before a time, and how far the time is towards the next.
    #[inline(always)]
    fn find(&self, time: Flicks) -> (usize, f32) {
        match *self {
            Self::Even { first, gap, last_frame } => {
                let since = (time.max(first) - first) as u64;
                match (since / gap as u64, since % gap as u64) {
                    (frame, _) if frame >= last_frame as u64 => (last_frame, 0.0),
                    (frame, past) => (frame as usize, past as Flicks as f32 / gap as f32),
                }
            }
            Self::Listed(ref times) => {
                let frame = times.partition_point(|&start| start <= time).saturating_sub(1);
                match times[frame..] {
                    [start, end, ..] if time > start => {
                        (frame, (time - start) as f32 / (end - start) as f32)
                    }
                    _ => (frame, 0.0),
                }
            }
        }
    }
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
        let (frame, amount) = self.times.find(time);
        let from = &self.keys[frame * self.keys_per_frame..];
        let to = if amount > 0.0 { &from[self.keys_per_frame..] } else { from };
        Interval { from, to, amount }
    }

    /// Whether the clip has a translation or a rotation for a joint, even one that holds still.
    pub(crate) fn animates(&self, layout: &Layout, joint: usize) -> bool {
        let (row, lane) = layout.place(Target::Translation(joint));
        self.linear.animated[row] & 1 << lane != 0 || self.turns(layout, joint)
    }

    /// Whether it has a rotation for a joint.
    pub(crate) fn turns(&self, layout: &Layout, joint: usize) -> bool {
        let (group, lane) = layout.locate(joint);
        self.rotations.animated[group] & 1 << lane != 0 || self.loose_rotation(joint).is_some()
    }

    pub(super) fn loose_rotation(&self, joint: usize) -> Option<&Channel> {
        let found = self.loose.binary_search_by_key(&Target::Rotation(joint), |it| it.target);
        Some(&self.loose[found.ok()?])
    }

    /// Whether their frames have keys, and lie within a clip.
    pub(crate) fn are_within(&self, duration: Flicks) -> bool {
        let (first, last) = match self.times {
            Times::Even { first, gap, last_frame } => {
                let length = Flicks::try_from(last_frame).ok().and_then(|it| it.checked_mul(gap));
                (first, length.and_then(|length| length.checked_add(first)))
            }
            Times::Listed(ref times) => match times.first() {
                Some(&first) => (first, times.last().copied()),
                None => return true,
            },
        };
        self.keys_per_frame > 0 && first >= 0 && last.is_some_and(|last| last <= duration)
    }

    /// Whether the kernel can play them on a layout and stay within every array.
    pub(crate) fn fit(&self, layout: &Layout) -> bool {
        let frames = match &self.times {
            Times::Even { gap, last_frame, .. } => (*gap > 0).then(|| last_frame.saturating_add(1)),
            Times::Listed(times) => times.is_sorted_by(|a, b| a < b).then_some(times.len().max(1)),
        };
        let needed =
            frames.and_then(|it| it.checked_mul(self.keys_per_frame)?.checked_add(KEY_PADDING));
        needed.is_some_and(|needed| needed <= self.keys.len())
            && self.outline == self.rotations.outline()
            && self.reach.len() == layout.rest_rotations.len()
            && self.rotations.fit(layout.rest_rotations.len(), self.keys_per_frame)
            && self.linear.fit(layout.rest_linear.as_flattened().len(), self.keys_per_frame)
    }

    /// The memory that the tracks take.
    pub(crate) fn bytes(&self) -> usize {
        let loose =
            self.loose.iter().map(|Channel { keys, .. }| size_of::<Channel>() + keys.bytes());
        size_of::<Self>()
            + self.rotations.bytes()
            + self.linear.bytes()
            + if let Times::Listed(times) = &self.times { size_of_val(&**times) } else { 0 }
            + size_of_val(&*self.keys)
            + size_of_val(&*self.reach)
            + size_of_val(&*self.cones)
            + loose.sum::<usize>()
    }
}

impl<const N: usize> Blocks<N> {
    pub(super) fn outline(&self) -> u64 {
        let hash = |hash: u64, &lanes: &u8| (hash ^ u64::from(lanes)).wrapping_mul(0x100_0000_01b3);
        self.animated.iter().fold(1, hash)
    }

    fn fit(&self, count: usize, keys_per_frame: usize) -> bool {
        let is_finite = |numbers: &[f32]| numbers.iter().all(|number| number.is_finite());
        let is_sound = |block: &Still<N>| {
            (block.index as usize) < count && is_finite(block.values.as_flattened())
        };
        let has_keys = |block: &Moving<N>| {
            is_finite(&block.steps)
                && u32::from(block.count) == block.lanes.count_ones()
                && (block.offset as usize).saturating_add(N * usize::from(block.count))
                    <= keys_per_frame
        };
        self.animated.len() == count
            && self.still.iter().all(is_sound)
            && self.moving.iter().all(|block| is_sound(&block.centres) && has_keys(block))
            && self.still.is_sorted_by(|a, b| a.index < b.index)
            && self.moving.is_sorted_by(|a, b| a.centres.index < b.centres.index)
    }

    fn bytes(&self) -> usize {
        size_of_val(&*self.still) + size_of_val(&*self.moving) + self.animated.len()
    }
}
