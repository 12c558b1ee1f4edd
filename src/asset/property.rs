//! Key frames, and the tracks that animate a host's own values with them.

use super::{Clip, Value, ValueKind};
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
    /// Along a smooth curve, which stays between the keys on either side.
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

    /// The given tangents, or else a smooth slope, which is flat at the ends.
    pub(super) fn slopes(&self, index: usize) -> [[f32; 4]; 2] {
        if let Some(&given) = self.tangents.get(index) {
            return given;
        }
        if index == 0 || index + 1 == self.times.len() {
            return [[0.0; 4]; 2];
        }
        [self.slope_between(index - 1, index, 1.0); 2]
    }

    /// The slope where the stretch from key `before` meets the stretch from key `after`, whose
    /// values are multiplied by `sign`. It is the slope through the neighbours, cut down to what
    /// keeps the curve between its keys (Fritsch and Carlson's bound).
    fn slope_between(&self, before: usize, after: usize, sign: f32) -> [f32; 4] {
        let seconds = |key: usize| time::to_seconds(self.times[key + 1] - self.times[key]) as f32;
        let (first, second) = (seconds(before), seconds(after));
        std::array::from_fn(|i| {
            let rise = |key: usize| self.values[key + 1][i] - self.values[key][i];
            let (arriving, leaving) = (rise(before), rise(after) * sign);
            if arriving * leaving <= 0.0 || first * second == 0.0 {
                return 0.0;
            }
            let most = 3.0 * (arriving / first).abs().min((leaving / second).abs());
            ((arriving + leaving) / (first + second)).max(-most).min(most)
        })
    }

    /// Gives a smooth curve that ends as it began one slope at both ends, as at any other key.
    fn close_loop(&mut self, duration: Flicks, is_rotation: bool) {
        let (&[0, _, .., end], &[first, .., last]) = (&self.times[..], &self.values[..]) else {
            return;
        };
        // After a whole turn a rotation has the other sign.
        let sign = if is_rotation && Quat::from(first).dot(last.into()) < 0.0 { -1.0 } else { 1.0 };
        let size = self.values.as_flattened().iter().fold(0.0, |most, it| it.abs().max(most));
        let meets = (0..4).all(|i| (first[i] * sign - last[i]).abs() <= 1e-5 * size);
        if self.interpolation == Interpolation::Cubic && end == duration && meets {
            let count = self.times.len();
            let seam = self.slope_between(count - 2, 0, sign);
            self.tangents = (0..count).map(|index| self.slopes(index)).collect();
            (self.tangents[0], self.tangents[count - 1]) =
                ([seam.map(|it| it * sign); 2], [seam; 2]);
        }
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
    /// The time before which it sets nothing.
    pub(crate) start: Flicks,
    /// The value that its file gives the property where nothing animates it, if any.
    pub(crate) rest: Value,
}

impl PropertyTrack {
    /// Makes a track of a clip from keys of one type. Bools and strings always hold until the next key.
    pub(crate) fn new(
        path: &str,
        interpolation: Interpolation,
        keys: &[(Flicks, Value)],
        clip: &Clip,
    ) -> Result<Self> {
        let kind = keys.first().map_or(ValueKind::None, |(_, value)| value.kind());
        ensure!(kind != ValueKind::None, InvalidArgument, "property `{path}` has no values");
        ensure!(kind != ValueKind::Table, WrongType, "property `{path}` cannot be a table");
        let mut track = Self::imported(Name::intern(path)?, kind, Keys::default());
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
        if track.keys.interpolation == Interpolation::Constant {
            track.start = keys[0].0;
        }
        if !clip.direction.bounces() {
            track.keys.close_loop(clip.duration, kind == ValueKind::Quat);
        }
        Ok(track)
    }

    /// A track from a model, whose first key also holds before its time.
    pub(crate) fn imported(path: Name, kind: ValueKind, keys: Keys) -> Self {
        Self { path, kind, keys, strings: Vec::new(), start: 0, rest: Value::None }
    }

    /// The path by which the host knows the value.
    pub fn path(&self) -> Name {
        self.path
    }

    /// Whether it gives its property a value at this time.
    pub(crate) fn sets_at(&self, at: Flicks) -> bool {
        at >= self.start
    }

    pub(crate) fn sample(&self, at: Flicks) -> Value {
        match self.kind {
            ValueKind::String => Value::String(self.strings[self.keys.index_at(at)]),
            kind => Value::from_numbers(kind, self.keys.sample(at, kind == ValueKind::Quat)),
        }
    }
}
