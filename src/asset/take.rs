//! A skeletal animation as it was authored, before it is compressed.

use super::{Interpolation, Keys, PropertyTrack, ValueKind};
use crate::{Flicks, Result, error::ensure, math::FloatMode, time};

/// What a channel moves, by its index in the take's skeleton.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    /// A joint's translation.
    Translation(usize),
    /// A joint's rotation.
    Rotation(usize),
    /// A joint's scale.
    Scale(usize),
    /// A morph target's weight.
    Morph(usize),
}

/// The keys of one target.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Channel {
    /// What the keys move.
    pub target: Target,
    /// The keys.
    pub keys: Keys,
}

/// One animation of a model file, with its own keys.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Take {
    /// The name in the file, which may be empty.
    pub name: String,
    /// The length, from time 0.
    pub duration: Flicks,
    /// At most one for each target.
    pub channels: Vec<Channel>,
    /// Values other than joints and morph weights.
    pub properties: Vec<PropertyTrack>,
}

impl Target {
    fn is_rotation(self) -> bool {
        matches!(self, Self::Rotation(_))
    }

    /// The joint that it is a part of, unless it is a morph target.
    pub(crate) fn joint(self) -> Option<usize> {
        match self {
            Self::Translation(joint) | Self::Rotation(joint) | Self::Scale(joint) => Some(joint),
            Self::Morph(_) => None,
        }
    }

    /// The same part of another joint, or another morph target.
    pub(crate) fn mapped(
        self,
        joint: impl Fn(usize) -> Option<usize>,
        morph: impl Fn(usize) -> Option<usize>,
    ) -> Option<Self> {
        match self {
            Self::Translation(index) => joint(index).map(Self::Translation),
            Self::Rotation(index) => joint(index).map(Self::Rotation),
            Self::Scale(index) => joint(index).map(Self::Scale),
            Self::Morph(index) => morph(index).map(Self::Morph),
        }
    }
}

impl Take {
    /// When its first key is. Many programs put that at frame 1.
    pub(crate) fn start(&self) -> Flicks {
        let tracks = self.properties.iter().map(|track| &track.keys);
        let keys = self.channels.iter().map(|channel| &channel.keys).chain(tracks);
        keys.filter_map(|keys| keys.times.first().copied()).min().unwrap_or(0)
    }

    /// Follows the joints to the indices that they have in another skeleton.
    pub(crate) fn renumber(&mut self, index_of: &[usize]) {
        for channel in &mut self.channels {
            let target = channel.target.mapped(|joint| Some(index_of[joint]), Some);
            channel.target = target.unwrap_or(channel.target);
        }
    }

    /// The part between two times, as a take of its own that starts at 0.
    pub fn cut(&self, from: Flicks, to: Flicks) -> Result<Self> {
        let _mode = FloatMode::standard();
        let [start, end, length] = [from, to, self.duration].map(time::to_seconds);
        ensure!(
            0 <= from && from <= to && to <= self.duration,
            InvalidArgument,
            "{start} to {end} s is not a range within `{}`, which lasts {length} s",
            self.name
        );
        Ok(self.between(from, to))
    }

    /// As [`Take::cut`], for any range of keys that are in order.
    pub(crate) fn between(&self, from: Flicks, to: Flicks) -> Self {
        let channels = self.channels.iter().map(|Channel { target, keys }| Channel {
            target: *target,
            keys: cut_keys(keys, from, to, target.is_rotation()),
        });
        let properties = self.properties.iter().map(|track| {
            let keys = cut_keys(&track.keys, from, to, track.kind == ValueKind::Quat);
            let string_at = |at: &Flicks| track.strings.get(track.keys.index_at(from + at));
            let strings = keys.times.iter().filter_map(string_at).copied().collect();
            PropertyTrack { keys, strings, ..*track }
        });
        Self {
            name: self.name.clone(),
            duration: to - from,
            channels: channels.collect(),
            properties: properties.collect(),
        }
    }
}

/// The same curve over a range, with a new key at each end that falls between two.
fn cut_keys(keys: &Keys, from: Flicks, to: Flicks, is_rotation: bool) -> Keys {
    let cubic = keys.interpolation == Interpolation::Cubic;
    let mut cut = Keys { interpolation: keys.interpolation, ..Keys::default() };
    let mut push = |at: Flicks, key: Option<usize>| {
        cut.times.push(at - from);
        // A spline runs through unnormalised values, so normalising a new key would bend it.
        let between = || keys.sample(at, is_rotation && !cubic);
        cut.values.push(key.map_or_else(between, |key| keys.values[key]));
        if cubic {
            cut.tangents.push(key.map_or_else(|| [slope_at(keys, at); 2], |key| keys.slopes(key)));
        }
    };
    let [first, end] = [from, to].map(|limit| keys.times.partition_point(|&at| at <= limit));
    if first > 0 || end == 0 {
        push(from, None);
    }
    (first..end).for_each(|key| push(keys.times[key], Some(key)));
    if from < to && (1..keys.times.len()).contains(&end) && keys.times[end - 1] < to {
        push(to, None);
    }
    cut
}

/// The rate of change of cubic keys, per second, just after a time.
fn slope_at(keys: &Keys, at: Flicks) -> [f32; 4] {
    let index = keys.index_at(at);
    let start = keys.times[index];
    let Some(&end) = keys.times.get(index + 1).filter(|_| at >= start) else { return [0.0; 4] };
    let t = ((at - start) as f64 / (end - start) as f64) as f32;
    let seconds = time::to_seconds(end - start) as f32;
    let (leaving, arriving) = (keys.slopes(index)[1], keys.slopes(index + 1)[0]);
    std::array::from_fn(|i| {
        let mean = (keys.values[index + 1][i] - keys.values[index][i]) / seconds;
        mean * 6.0 * t * (1.0 - t)
            + leaving[i] * (1.0 - t) * (1.0 - 3.0 * t)
            + arriving[i] * t * (3.0 * t - 2.0)
    })
}
