//! Blends the host's own values through fades and layers.

use super::{LayerView, Live, View, plan::Sample};
use crate::{
    asset::{PropertyTrack, Value, ValueKind},
    math::Quat,
    program::{ClipId, Ease, Property},
};

type Numbers = [f32; 4];

/// A property as the last update left it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shown {
    /// [`Value::None`] where it is not reported.
    pub value: Value,
    pub changed: bool,
}

/// A weighted sum of values.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Sum {
    pub numbers: Numbers,
    pub weight: f32,
}

impl Sum {
    /// Adds `share` of another sum.
    fn add(&mut self, other: Self, share: f32, kind: ValueKind) {
        let far_side =
            kind == ValueKind::Quat && Quat::from(self.numbers).dot(other.numbers.into()) < 0.0;
        let signed = if far_side { -share } else { share };
        self.numbers = std::array::from_fn(|i| self.numbers[i] + other.numbers[i] * signed);
        self.weight += other.weight * share;
    }

    fn of(numbers: Numbers) -> Self {
        Self { numbers, weight: 1.0 }
    }
}

/// One layer's part in a property.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Partial {
    pub blended: Sum,
    pub added: Sum,
}

impl Partial {
    fn add(&mut self, other: Self, share: f32, kind: ValueKind) {
        self.blended.add(other.blended, share, kind);
        self.added.add(other.added, share, kind);
    }

    /// The value after a layer of that weight, over the value `below` it.
    fn over(self, mut below: Option<Numbers>, weight: f32, kind: ValueKind) -> Option<Numbers> {
        let (is_rotation, identity) = (kind == ValueKind::Quat, Quat::IDENTITY.to_array());
        if self.blended.weight * weight > 0.0 {
            let mut sum = Sum::default();
            sum.add(self.blended, weight, kind);
            if let Some(below) = below {
                sum.add(Sum::of(below), (1.0 - sum.weight).max(0.0), kind);
            }
            below = Some(sum.numbers.map(|number| number / sum.weight));
        }
        if self.added.weight * weight > 0.0 {
            let mut change = Sum::default();
            change.add(self.added, weight, kind);
            below = Some(if is_rotation {
                change.add(Sum::of(identity), (1.0 - change.weight).max(0.0), kind);
                (Quat::from(below.unwrap_or(identity)) * Quat::from(change.numbers)).to_array()
            } else {
                std::array::from_fn(|i| below.map_or(0.0, |below| below[i]) + change.numbers[i])
            });
        }
        // A rotation has two signs; keeping to one keeps it from seeming to change.
        let unit = |it: Numbers| Quat::from(it.map(|part| part * it[3].signum())).normalized();
        below.map(|it| if is_rotation { unit(it).to_array() } else { it })
    }
}

impl<'a> LayerView<'a> {
    fn property_track(&self, clip: ClipId, index: usize) -> Option<&'a PropertyTrack> {
        let path = self.repertoire.properties[index].path;
        self.repertoire.clip(clip).clip.properties.iter().find(|track| track.path == path)
    }

    pub(super) fn property_without_inertia(&self, index: usize) -> Partial {
        let (mut partial, kind) = (Partial::default(), self.repertoire.properties[index].kind);
        self.each_sample(0, |Sample { clip, time, weight, reference }| {
            let track = self.property_track(clip, index);
            let Some(track) = track.filter(|track| track.sets_at(time)) else { return };
            let value = track.sample(time).numbers();
            let Some((clip, time)) = reference else {
                return partial.blended.add(Sum::of(value), weight, kind);
            };
            let from = self.property_track(clip, index).unwrap_or(track).sample(time).numbers();
            let change = match kind {
                ValueKind::Quat => (Quat::from(from).inverse() * Quat::from(value)).to_array(),
                _ => std::array::from_fn(|i| value[i] - from[i]),
            };
            partial.added.add(Sum::of(change), weight, kind);
        });
        if let Some(frozen) = self.frozen()
            && let Some(&baked) = self.store.partials[frozen.properties].get(index)
        {
            partial.add(baked, frozen.weight.at(self.now), kind);
        }
        partial
    }

    /// The layer's part in a property whose numbers blend.
    pub(super) fn property(&self, index: usize) -> Partial {
        let playing = self.property_without_inertia(index);
        let Some(inertia) = self.inertia() else { return playing };
        let Some(&baked) = self.store.partials[inertia.properties].get(index) else {
            return playing;
        };
        let (mut partial, kind) = (Partial::default(), self.repertoire.properties[index].kind);
        let progress = Ease::InOut.apply(inertia.progress.at(self.now));
        partial.add(baked, 1.0 - progress, kind);
        partial.add(playing, progress, kind);
        partial
    }

    /// A bool or a string goes with the logic: it comes from the state, or the clip played last.
    fn switched_property(&self, index: usize) -> Option<Value> {
        let playing = self.tracks().iter().filter(|track| !track.leaving && track.weight.to > 0.0);
        let heads = playing.map(|track| &track.voice).chain([&self.layer.voice]).map(|it| &it.head);
        heads.rev().find_map(|head| {
            let time = head.clip_time(self.repertoire.clip(head.clip));
            let track = self.property_track(head.clip, index)?;
            track.sets_at(time).then(|| track.sample(time))
        })
    }
}

impl View<'_> {
    /// The value of one of the repertoire's properties, or [`Value::None`] if it is not reported.
    pub fn property(&self, index: usize) -> Value {
        let Property { kind, default, .. } = self.repertoire.properties[index];
        let showing = self.each_layer().filter(|layer| layer.weight() > 0.0);
        if kind.width() == 0 {
            return showing
                .filter_map(|layer| layer.switched_property(index))
                .last()
                .unwrap_or(default);
        }
        let below = (default != Value::None).then(|| default.numbers());
        let numbers =
            showing.fold(below, |below, it| it.property(index).over(below, it.weight(), kind));
        numbers.map_or(Value::None, |numbers| Value::from_numbers(kind, numbers))
    }

    /// A property `amount` of the way from how `earlier` shows it to how this does.
    pub fn property_since(&self, earlier: &View<'_>, index: usize, amount: f32) -> Value {
        let (Property { path, kind, .. }, now) =
            (self.repertoire.properties[index], self.property(index));
        let mut properties = earlier.repertoire.properties.iter();
        let then = properties.position(|it| it.path == path).map(|index| earlier.property(index));
        match then.filter(|then| then.kind() == now.kind() && amount < 1.0) {
            None => now,
            Some(then) if kind.width() == 0 || now == Value::None => then,
            Some(then) => {
                let partial = Partial { blended: Sum::of(now.numbers()), ..Partial::default() };
                let numbers = partial.over(Some(then.numbers()), amount, kind);
                numbers.map_or(now, |numbers| Value::from_numbers(kind, numbers))
            }
        }
    }
}

impl Live<'_> {
    /// Notes which properties this update has changed.
    pub(super) fn show_properties(&mut self) {
        for index in 0..self.animator.properties.len() {
            let value = self.view().property(index);
            let shown = &mut self.store.properties[self.animator.properties][index];
            *shown = Shown { value, changed: value != shown.value && value != Value::None };
        }
    }
}
