//! The tags and properties that expressions read, and the properties that set sprite layers.

use std::collections::BTreeSet;

use super::Compiler;
use crate::{
    Name, Value,
    asset::ValueKind,
    compile::{
        document::{Formula, State},
        expression::sensor_calls,
        reader::{At, Table},
        report::Place,
    },
    limits,
    program::{Aspect, Expr, Parameter, ParameterKind, Sensed, Sensor},
};

impl Compiler<'_> {
    /// Brings into scope what an expression reads with `tag` and `property`. It fails if that is unknown.
    pub(super) fn sense(&mut self, text: &str, place: Place) -> Option<()> {
        for (function, subject, offset) in sensor_calls(text) {
            let call = format!("{function}('{subject}')");
            if self.scope.contains_key(&call) {
                continue;
            }
            let place = self.report.within_string(place, text, offset);
            let subject = At { value: subject.to_owned(), place };
            let (subject, kind, default) = match function {
                "tag" => self.sensed_tag(&subject)?,
                "playing" => self.sensed_playback(&subject)?,
                _ => self.sensed_property(&subject)?,
            };
            let (count, layers) = (self.program.sensors.len(), self.layer_count());
            self.report.limit(
                place,
                count + 1,
                limits::SENSORS,
                "tags and properties in expressions",
            )?;
            let name = self.name(&At { value: call.clone(), place });
            let slot = self.program.sensor_slot(count, layers);
            let parameter = Parameter { name, kind, slot, default, damp: 0.0, buffer: 0 };
            self.scope.insert(call, parameter);
            self.program.sensors.push(Sensor { subject, parameter });
        }
        Some(())
    }

    fn sensed_tag(&mut self, tag: &At<String>) -> Option<(Sensed, ParameterKind, Value)> {
        let (document, mut known) = (self.document, BTreeSet::new());
        let layers = document.layers.iter().map(|(_, layer)| &layer.states);
        layers.chain([&document.states]).for_each(|states| collect_tags(states, &mut known));
        if !known.contains(tag.as_str()) {
            self.report.unknown(tag.place, "tag", tag, known);
            return None;
        }
        Some((Sensed::Tag(Name::new(tag)), ParameterKind::Bool, Value::Bool(false)))
    }

    fn sensed_playback(&mut self, name: &At<String>) -> Option<(Sensed, ParameterKind, Value)> {
        let layers = self.document.layers.iter().map(|(layer, _)| layer.as_str());
        let known = self.clip_ids.keys().map(String::as_str).chain(layers);
        // A name that has facings is a clip's less its ending.
        let is_faced = |clip: &str| self.document.facing.is_some() && clip.contains(name.as_str());
        if **name != "*" && !known.clone().any(|it| it == name.as_str() || is_faced(it)) {
            if !self.lacks_source {
                self.report.unknown(name.place, "clip or layer", name, known);
            }
            return None;
        }
        let subject = Sensed::Playing(if **name == "*" { Name::NONE } else { self.name(name) });
        Some((subject, ParameterKind::Bool, Value::Bool(false)))
    }

    /// A layer's weight. It reads properties as the layers blend them, so that it follows a fade.
    pub(super) fn layer_weight(&mut self, formula: &At<Formula>) -> Option<Expr> {
        let (scope, first) = (self.scope.clone(), self.program.sensors.len());
        self.scope.retain(|call, _| !call.starts_with("property("));
        let (weight, layer) = (self.number(formula), self.program.layers.len() as u32);
        for Sensor { subject, .. } in &mut self.program.sensors[first..] {
            if let Sensed::Property(path) = *subject {
                *subject = Sensed::Curve(path, layer);
            }
        }
        self.scope = scope;
        weight
    }

    pub(super) fn sensed_property(
        &mut self,
        path: &At<String>,
    ) -> Option<(Sensed, ParameterKind, Value)> {
        let name = Name::new(path);
        let (kind, zero) = match self.property_kinds.get(&name) {
            Some(ValueKind::Number) => (ParameterKind::Number, Value::Number(0.0)),
            Some(ValueKind::Bool) => (ParameterKind::Bool, Value::Bool(false)),
            Some(ValueKind::String) => (ParameterKind::String, Value::String(Name::new(""))),
            Some(kind) => {
                let why = "an expression reads only a number, a bool or a string";
                self.report.error(path.place, format_args!("`{name}` is a {kind}; {why}"));
                return None;
            }
            None => {
                let known = self.property_kinds.keys().map(Name::to_string);
                self.report.unknown(path.place, "property", path, known);
                return None;
            }
        };
        let declared =
            self.property_indices.get(&name).map(|&at| self.program.properties[at].default);
        Some((
            Sensed::Property(name),
            kind,
            declared.filter(|it| *it != Value::None).unwrap_or(zero),
        ))
    }

    /// The type of a property that sets a sprite layer, such as `sprite_layers.sword.visible`.
    pub(super) fn driving_kind(&mut self, path: &At<String>) -> Option<ValueKind> {
        let (layer, last) = path.strip_prefix("sprite_layers.")?.rsplit_once('.')?;
        let (aspect, kind) = match last {
            "visible" => (Aspect::Visible, ValueKind::Bool),
            "flip_x" => (Aspect::FlipX, ValueKind::Bool),
            "flip_y" => (Aspect::FlipY, ValueKind::Bool),
            "tint" => (Aspect::Tint, ValueKind::Color),
            _ => return None,
        };
        let layer = At { value: layer.to_owned(), place: path.place };
        self.driven.entry((Name::new(&layer), Name::new(path))).or_insert((layer, aspect));
        Some(kind)
    }

    /// Runs after the sprite layers.
    pub(super) fn driven_layers(&mut self) {
        if self.driven.is_empty() {
            return;
        }
        let mut known = self.drawn_layers();
        known.extend(self.program.sprites.layers.iter().map(|layer| layer.name));
        for ((name, path), (layer, aspect)) in std::mem::take(&mut self.driven) {
            self.require_known(&layer, "sprite layer", &known);
            self.program.sprites.driven.push((name, aspect, path));
        }
    }
}

fn collect_tags<'a>(states: &'a Table<State>, tags: &mut BTreeSet<&'a str>) {
    for (_, state) in states.iter() {
        tags.extend(state.tags.iter().map(|tag| tag.as_str()));
        collect_tags(&state.states, tags);
    }
}
