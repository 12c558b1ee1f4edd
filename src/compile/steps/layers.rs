//! Layers, and the defaults that their machines use.

use super::{Compiler, place_of, states::Machine};
use crate::{
    compile::{
        document,
        reader::{At, Short},
        report::Place,
    },
    limits,
    program::{Fade, Layer, Reference},
};

impl Compiler<'_> {
    /// Whether the document's top level is a layer. It is not if all is in `[layers]`.
    fn has_top_layer(&self) -> bool {
        let document = self.document;
        document.layers.is_empty()
            || !document.states.is_empty()
            || !document.transitions.is_empty()
            || document.initial.is_some()
    }

    pub(super) fn layer_count(&self) -> usize {
        let is_named = self.document.layers.iter().any(|(name, _)| **name == Layer::BASE);
        self.document.layers.len() + usize::from(self.has_top_layer() && !is_named)
    }

    pub(super) fn layers(&mut self) {
        let document = self.document;
        if let Some((last, _)) = document.layers.last()
            && self.report.limit(last.place, self.layer_count(), limits::LAYERS, "layers").is_none()
        {
            return;
        }
        let fade = self.fade(document.fade.as_ref(), Fade::default());
        let is_top = |name: &At<String>| **name == Layer::BASE && self.has_top_layer();
        let (top, others): (Vec<_>, Vec<_>) =
            document.layers.iter().partition(|(name, _)| is_top(name));
        if self.has_top_layer() {
            let unwritten =
                (At { value: Layer::BASE.into(), place: Place::default() }, Default::default());
            let (name, settings) = top.first().copied().unwrap_or(&unwritten);
            let keys = [
                ("states", settings.states.first().map(|(name, _)| name.place)),
                ("transitions", settings.transitions.first().map(|first| first.place)),
                ("initial", place_of(&settings.initial)),
            ];
            self.refuse(&keys, "of the base layer must all be at the top level, or all here");
            let document::Document { states, initial, transitions, .. } = document;
            let machine = Machine { states, initial: initial.as_ref(), transitions };
            self.layer(name, settings, machine, fade);
        }
        for (name, table) in others {
            let document::Layer { states, initial, transitions, .. } = table;
            let machine = Machine { states, initial: initial.as_ref(), transitions };
            self.layer(name, table, machine, fade);
        }
    }

    fn layer(
        &mut self,
        name: &At<String>,
        table: &document::Layer,
        machine: Machine<'_>,
        fade: Fade,
    ) {
        let own_name = self.name(name);
        let mut layer = Layer {
            enabled: table.enabled.unwrap_or(true),
            mask: table.mask.as_ref().and_then(|mask| self.mask(mask)),
            root_motion: table.root_motion.unwrap_or(true),
            additive: table.additive.as_deref().and_then(|additive| self.reference(additive)),
            covers: table.covers,
            ..Layer::direct(own_name)
        };
        if let Some(formula) = &table.weight
            && let Some(weight) = self.layer_weight(formula)
        {
            match weight.as_constant() {
                Some(constant) => layer.weight = self.check_weight(constant, formula.place),
                None => layer.driven_weight = Some(weight),
            }
        }
        let fade = self.fade(table.fade.as_ref(), fade);
        self.machine(&mut layer, machine, fade);
        self.program.layers.push(layer);
    }

    pub(super) fn check_weight(&mut self, weight: f32, place: Place) -> f32 {
        let message = format_args!("a weight is from 0 to 1, not {weight}");
        self.report.require((0.0..=1.0).contains(&weight), place, message);
        weight
    }

    fn reference(&mut self, additive: &Short<bool, document::Reference>) -> Option<Reference> {
        let table = match additive {
            Short::Plain(is_additive) => return is_additive.then(Reference::default),
            Short::Full(table) => table,
        };
        let clip = table.clip.as_ref().and_then(|name| self.find_clip(name));
        let time = table.time.and_then(|seconds| match clip {
            Some(id) => self.time_within(&self.program.clips[id as usize].clone().clip, &seconds),
            None => self.seconds("time", &seconds),
        });
        Some(Reference { clip, time: time.unwrap_or(0) })
    }

    /// A fade, with what it leaves out taken from `usual`.
    pub(super) fn fade(
        &mut self,
        given: Option<&At<Short<document::Time, document::Fade>>>,
        usual: Fade,
    ) -> Fade {
        let Some(given) = given else { return usual };
        let table = match &given.value {
            &Short::Plain(value) => {
                let duration = Some(At { value, place: given.place });
                &document::Fade { duration, ..Default::default() }
            }
            Short::Full(table) => table,
        };
        let duration = table.duration.and_then(|seconds| self.seconds("fade", &seconds));
        Fade {
            duration: duration.unwrap_or(usual.duration),
            ease: table.ease.unwrap_or(usual.ease),
            inertial: table.inertial.unwrap_or(usual.inertial),
            sync: table.sync.unwrap_or(usual.sync),
        }
    }
}
