//! Key frames, and the tracks that animate a host's own values with them.

use super::{Value, ValueKind};
use crate::{Flicks, Name, Result, error::ensure, math::Quat, time};

/// How a value moves from one key to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Interpolation {
    /// It holds, then jumps.
    Constant,
    /// In a straight line; a rotation turns the short way at a constant rate.
    #[default]
    Linear,
    /// Along a Hermite spline.
    Cubic,
}

/// Numbers at rising times. They hold before the first key and after the last.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Keys {
    /// How the values move between keys.
    pub interpolation: Interpolation,
    /// When each key is. Two equal times make a jump.
    pub times: Vec<Flicks>,
    /// A value for each key, padded with zeros.
    pub values: Vec<[f32; 4]>,
    /// For cubic keys, the slope per second into and out of each. Empty for a smooth curve.
    pub tangents: Vec<[[f32; 4]; 2]>,
}

impl Keys {
    /// The memory that the keys take.
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&*self.times) + size_of_val(&*self.values) + size_of_val(&*self.tangents)
    }

    /// Checks that there are keys, in order, finite and within `duration`.
    pub fn validate(&self, duration: Flicks) -> Result<()> {
        let count = self.times.len();
        ensure!(count > 0, InvalidArgument, "there are no keys");
        let matched = self.values.len() == count && [0, count].contains(&self.tangents.len());
        ensure!(matched, InvalidArgument, "{count} key times need as many values and tangents");
        for (index, &at) in self.times.iter().enumerate() {
            let (seconds, end) = (time::to_seconds(at), time::to_seconds(duration));
            let ordered = index == 0 || self.times[index - 1] <= at;
            ensure!(ordered, InvalidArgument, "key {index}, at {seconds} s, is out of order");
            let inside = (0..=duration).contains(&at);
            ensure!(
                inside,
                InvalidArgument,
                "key {index}, at {seconds} s, is outside 0 to {end} s"
            );
            let slopes = self.tangents.get(index).into_iter().flatten().flatten();
            let finite = self.values[index].iter().chain(slopes).all(|number| number.is_finite());
            ensure!(finite, InvalidArgument, "key {index} is NaN or infinite");
        }
        Ok(())
    }

    /// The last key at or before `at`, or else the first.
    pub(crate) fn index_at(&self, at: Flicks) -> usize {
        self.times.partition_point(|&key| key <= at).saturating_sub(1)
    }

    /// The value at a time, by glTF's formulas. The keys must be valid.
    pub fn sample(&self, at: Flicks, is_rotation: bool) -> [f32; 4] {
        let index = self.index_at(at);
        let (start, from) = (self.times[index], self.values[index]);
        let moving = at > start && self.interpolation != Interpolation::Constant;
        let value = match self.times.get(index + 1).filter(|_| moving) {
            None => from,
            Some(&end) => {
                let amount = ((at - start) as f64 / (end - start) as f64) as f32;
                let to = self.values[index + 1];
                match self.interpolation {
                    Interpolation::Cubic => self.hermite(index, amount),
                    _ if is_rotation => Quat::from(from).slerp(to.into(), amount).to_array(),
                    _ => std::array::from_fn(|i| from[i] + (to[i] - from[i]) * amount),
                }
            }
        };
        if is_rotation { Quat::from(value).normalized().to_array() } else { value }
    }

    fn hermite(&self, index: usize, t: f32) -> [f32; 4] {
        let seconds = time::to_seconds(self.times[index + 1] - self.times[index]) as f32;
        let (from, to) = (self.values[index], self.values[index + 1]);
        let (leaving, arriving) = (self.slopes(index)[1], self.slopes(index + 1)[0]);
        let (eased, rest) = (t * t * (3.0 - 2.0 * t), 1.0 - t);
        std::array::from_fn(|i| {
            let bend = (leaving[i] * rest - arriving[i] * t) * (t * rest * seconds);
            from[i] + (to[i] - from[i]) * eased + bend
        })
    }

    /// The given tangents, or else the slope through the neighbours, which is flat at the ends.
    pub(super) fn slopes(&self, index: usize) -> [[f32; 4]; 2] {
        if let Some(&given) = self.tangents.get(index) {
            return given;
        }
        if index == 0 || index + 1 == self.times.len() {
            return [[0.0; 4]; 2];
        }
        let seconds = time::to_seconds(self.times[index + 1] - self.times[index - 1]) as f32;
        let (before, after) = (self.values[index - 1], self.values[index + 1]);
        [std::array::from_fn(|i| (after[i] - before[i]) / seconds); 2]
    }
}

/// The keys that animate one of the host's values.
#[derive(Clone, Debug, PartialEq)]
pub struct PropertyTrack {
    pub(crate) path: Name,
    pub(crate) kind: ValueKind,
    pub(crate) keys: Keys,
    /// For a string track, each key's value.
    pub(crate) strings: Vec<Name>,
}

impl PropertyTrack {
    /// Makes a track from keys of one type. Bools and strings always hold until the next key.
    pub(crate) fn new(
        path: &str,
        interpolation: Interpolation,
        keys: &[(Flicks, Value)],
    ) -> Result<Self> {
        let kind = keys.first().map_or(ValueKind::None, |(_, value)| value.kind());
        ensure!(kind != ValueKind::None, InvalidArgument, "property `{path}` has no values");
        let mut track =
            Self { path: Name::intern(path)?, kind, keys: Keys::default(), strings: Vec::new() };
        track.keys.interpolation =
            if kind.width() == 0 { Interpolation::Constant } else { interpolation };
        for (index, &(at, value)) in keys.iter().enumerate() {
            let found = value.kind();
            ensure!(found == kind, WrongType, "key {index} of `{path}` is a {found}, not a {kind}");
            let mut numbers = value.numbers();
            let far_side = |last: &[f32; 4]| Quat::from(*last).dot(numbers.into()) < 0.0;
            if kind == ValueKind::Quat && track.keys.values.last().is_some_and(far_side) {
                numbers = numbers.map(|number| -number);
            }
            track.keys.times.push(at);
            track.keys.values.push(numbers);
            if let Value::String(name) = value {
                track.strings.push(name);
            }
        }
        Ok(track)
    }

    /// The path by which the host knows the value.
    pub fn path(&self) -> Name {
        self.path
    }

    /// Whether it gives its property a value at this time.
    pub(crate) fn sets_at(&self, _at: Flicks) -> bool {
        true
    }

    pub(crate) fn sample(&self, at: Flicks) -> Value {
        match self.kind {
            ValueKind::String => Value::String(self.strings[self.keys.index_at(at)]),
            kind => Value::from_numbers(kind, self.keys.sample(at, kind == ValueKind::Quat)),
        }
    }
}
