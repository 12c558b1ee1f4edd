//! Blends the host's own values through fades and layers.

use crate::{
    animator::{
        LayerView, Live, Partial, Residue, Sample, Shown, Sum, View, Viewing, voice::Voice,
    },
    asset::{Value, ValueKind},
    math::Quat,
    program::{Property, Reference},
};

impl<L> LayerView<'_, L> {
    /// Adds a clip's part in one of the repertoire's properties.
    fn add_sample(&self, partial: &mut Partial, index: usize, sample: Sample) {
        let Sample { clip, time, weight, reference } = sample;
        let Property { path, kind, default } = self.repertoire.properties[index];
        let track =
            |clip, time| self.repertoire.clip(clip).track(path).filter(|it| it.sets_at(time));
        let Some(own) = track(clip, time) else { return };
        let value = own.sample(time).numbers();
        let Some((clip, time)) = reference else {
            return partial.blended.add(Sum::of(value), weight, kind);
        };
        let from = match track(clip, time) {
            Some(reference) => reference.sample(time).numbers(),
            None if default != Value::None => default.numbers(),
            None => own.sample(time).numbers(),
        };
        let change = match kind {
            ValueKind::Quat => (Quat::from(from).inverse() * Quat::from(value)).to_array(),
            _ => std::array::from_fn(|i| value[i] - from[i]),
        };
        partial.added.add(Sum::of(change), weight, kind);
    }
}

impl LayerView<'_> {
    /// The layer's part in a property whose numbers blend.
    pub fn blended_property(&self, index: usize) -> Partial {
        let (mut playing, kind) = (Partial::default(), self.repertoire.properties[index].kind);
        self.each_sample(|sample| self.add_sample(&mut playing, index, sample));
        let Residue { frozen, inertia, .. } = self.residue();
        if let Some(frozen) = frozen {
            playing.add(
                self.store.partials[frozen.properties][index],
                frozen.weight.at(self.now),
                kind,
            );
        }
        let Some(inertia) = inertia else { return playing };
        let (mut partial, share) = (Partial::default(), inertia.share().at(self.now));
        partial.add(self.store.partials[inertia.properties][index], share, kind);
        partial.add(playing, 1.0 - share, kind);
        partial
    }

    /// The value after this layer of a property that goes with the logic: it comes from the state,
    /// or from the clips in the order that they were played.
    fn switched_property(&self, index: usize, below: Value) -> Value {
        let Property { path, kind, .. } = self.repertoire.properties[index];
        let over = |below: Value, Voice { head, .. }: &Voice, additive: bool| {
            let (clip, playable) = (head.clip, self.repertoire.clip(head.clip));
            let time = head.clip_time(playable);
            let Some(track) = playable.track(path).filter(|it| it.sets_at(time)) else {
                return below;
            };
            let reference = self.spec.additive.or(additive.then(Reference::default));
            let Some(reference) = reference.filter(|_| kind.width() > 0) else {
                return track.sample(time);
            };
            let (mut partial, reference) =
                (Partial::default(), Some((reference.clip.unwrap_or(clip), reference.time)));
            self.add_sample(&mut partial, index, Sample { clip, time, weight: 1.0, reference });
            let numbers = partial.over((below != Value::None).then(|| below.numbers()), 1.0, kind);
            numbers.map_or(below, |numbers| Value::from_numbers(kind, numbers))
        };
        match self.role() {
            Viewing::Machine(machine) => over(below, &machine.layer.voice, false),
            Viewing::Player(player) => {
                let playing = player.tracks().iter().filter(|it| !it.leaving && it.weight.to > 0.0);
                playing.fold(below, |below, track| over(below, &track.voice, track.additive))
            }
        }
    }
}

impl<'a> View<'a> {
    /// The value of one of the repertoire's properties, or [`Value::None`] if it is not reported.
    pub fn property(&self, index: usize) -> Value {
        self.property_by(index, LayerView::weight)
    }

    /// As [`View::property`], if the layers had those weights.
    #[inline]
    pub fn property_by(&self, index: usize, weight: impl Fn(&LayerView<'a>) -> f32) -> Value {
        let Property { kind, default, .. } = self.repertoire.properties[index];
        let showing = self.each_layer().filter(|layer| weight(layer) > 0.0);
        if self.repertoire.switches(index) {
            return showing.fold(default, |below, layer| layer.switched_property(index, below));
        }
        let below = (default != Value::None).then(|| default.numbers());
        let numbers = showing
            .fold(below, |below, it| it.blended_property(index).over(below, weight(&it), kind));
        numbers.map_or(Value::None, |numbers| Value::from_numbers(kind, numbers))
    }

    /// A property `amount` of the way from how `earlier` shows it to how this does.
    pub fn property_since(&self, earlier: &View<'_>, index: usize, amount: f32) -> Value {
        let (Property { path, kind, .. }, now) =
            (self.repertoire.properties[index], self.property(index));
        let then = earlier.repertoire.property_index(path).map(|index| earlier.property(index));
        match then.filter(|then| then.kind() == now.kind() && amount < 1.0) {
            None => now,
            Some(then) if self.repertoire.switches(index) || now == Value::None => then,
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
    #[inline]
    pub fn show_properties(&mut self) {
        for index in 0..self.animator.properties.len() {
            let value = self.view().property(index);
            let shown = &mut self.store.properties[self.animator.properties][index];
            self.sink.changed |=
                value != shown.value && !self.repertoire.program.sprites.driven.is_empty();
            *shown = Shown { value, changed: value != shown.value && value != Value::None };
        }
    }
}
