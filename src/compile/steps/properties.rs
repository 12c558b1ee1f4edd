//! Typed values, the declared properties, and the tracks that animate them.

use super::{Compiler, place_of, timing};
use crate::{
    Flicks, Name, Result, Value,
    asset::{Clip, Interpolation, PropertyTrack, Table, ValueKind},
    compile::{
        document::{Data, Key, Literal, Track},
        reader::{At, Short},
        report::Place,
    },
    error::ensure,
    math::Quat,
    program::Property,
};

impl Compiler<'_> {
    /// A value of the `wanted` type, or else of the type that it looks like.
    pub(super) fn value(
        &mut self,
        literal: &Literal,
        wanted: Option<ValueKind>,
        place: Place,
    ) -> Option<Value> {
        use ValueKind::{Color, Quat as Rotation};
        let value = match (literal, wanted) {
            (Literal::Bool(value), _) => Some(Value::Bool(*value)),
            (Literal::Number(number), _) => Some(Value::Number(*number)),
            (Literal::Text(text), Some(Color)) => hex_color(text).map(Value::Color),
            (Literal::Text(text), _) => {
                Some(Value::String(self.report.accept(place, Name::intern(text))?))
            }
            (Literal::Numbers(numbers), _) => match (&numbers[..], wanted) {
                (&[r, g, b], Some(Color)) => Some(Value::Color([r, g, b, 1.0])),
                (&[r, g, b, a], Some(Color)) => Some(Value::Color([r, g, b, a])),
                (&[x, y, z, w], Some(Rotation)) => (numbers.iter().any(|&number| number != 0.0))
                    .then(|| Value::Quat(Quat::from([x, y, z, w]).normalized().to_array())),
                (&[x, y], _) => Some(Value::Vec2([x, y])),
                (&[x, y, z], _) => Some(Value::Vec3([x, y, z])),
                (&[x, y, z, w], _) => Some(Value::Vec4([x, y, z, w])),
                _ => None,
            },
        };
        let value = value.filter(|value| wanted.is_none_or(|kind| value.kind() == kind));
        if value.is_none() {
            let expected = match wanted {
                None => "a list of 2, 3 or 4 numbers".into(),
                Some(Color) => "a color: 3 or 4 numbers, \"#rrggbb\" or \"#rrggbbaa\"".into(),
                Some(Rotation) => "a quat: [x, y, z, w], not all 0".into(),
                Some(kind) => format!("a {kind}, which is the property's type"),
            };
            self.report.error(place, format_args!("expected {expected}"));
        }
        value
    }

    /// What an event, a window or a hitbox carries.
    pub(super) fn data(&mut self, given: Option<&At<Data>>) -> Option<Value> {
        let Some(&At { ref value, place }) = given else { return Some(Value::None) };
        let fields = match value {
            Short::Plain(literal) => return self.value(literal, None, place),
            Short::Full(fields) => fields.iter(),
        };
        let fields = fields.map(|(key, it)| Some((key.as_str(), self.value(it, None, it.place)?)));
        let fields: Vec<_> = Vec::from_iter(fields).into_iter().collect::<Option<_>>()?;
        self.report.accept(place, Table::new(fields)).map(Value::Table)
    }

    pub(super) fn declare_properties(&mut self) {
        for (path, declaration) in self.document.properties.iter() {
            let (kind, default) = match &declaration.value {
                Short::Plain(default) => (None, Some((default, declaration.place))),
                Short::Full(table) => (
                    table.kind.map(|kind| kind.value).filter(|&kind| kind != ValueKind::None),
                    table.default.as_ref().map(|default| (&default.value, default.place)),
                ),
            };
            let kind = self.driving_kind(path).or(kind);
            if kind.is_none() && default.is_none() {
                self.report
                    .incomplete(declaration.place, "a property needs a `type` or a `default`");
            }
            let default = default.and_then(|(default, place)| self.value(default, kind, place));
            let Some(kind) = kind.or(default.map(Value::kind)) else { continue };
            let path = self.name(path);
            self.property_kinds.insert(path, kind);
            self.property_indices.insert(path, self.program.properties.len());
            self.program.properties.push(Property {
                path,
                kind,
                default: default.unwrap_or_default(),
            });
        }
    }

    /// Checks the types of a clip's imported tracks, and takes their files' values as the defaults
    /// of properties that have none.
    pub(super) fn adopt_tracks(&mut self, clip: &Clip) -> Result<()> {
        for &PropertyTrack { path, kind, rest, .. } in &clip.properties {
            let (name, known) = (clip.name, *self.property_kinds.entry(path).or_insert(kind));
            ensure!(
                kind == known,
                WrongType,
                "clip `{name}` animates `{path}` as a {kind}, not a {known}"
            );
            let properties = &mut self.program.properties;
            let index = *self.property_indices.entry(path).or_insert_with(|| {
                properties.push(Property { path, kind, default: Value::None });
                properties.len() - 1
            });
            if properties[index].default == Value::None {
                properties[index].default = rest;
            }
        }
        Ok(())
    }

    pub(super) fn add_track(
        &mut self,
        clip: &mut Clip,
        path: &At<String>,
        track: &Track,
        frame_starts: &[Flicks],
    ) -> Option<()> {
        let name = self.name(path);
        if let Some(kind) = self.driving_kind(path) {
            self.property_kinds.insert(name, kind);
        }
        let (keys, usual) = match (&track.keys, &track.frames) {
            (Some(keys), None) if !keys.is_empty() => {
                (self.keys(clip, name, keys, frame_starts)?, Interpolation::Linear)
            }
            (None, Some(values)) => (self.frame_keys(clip, name, values)?, Interpolation::Constant),
            (Some(_), Some(_)) => {
                return self.at_most_one(&[
                    ("keys", Some(path.place)),
                    ("frames", place_of(&track.frames)),
                ]);
            }
            _ => {
                self.report.incomplete(path.place, "a track needs `keys` or `frames`");
                return None;
            }
        };
        let track = PropertyTrack::new(path, track.interpolation.unwrap_or(usual), &keys, clip);
        let track = self.report.accept(path.place, track)?;
        clip.properties.push(track);
        Some(())
    }

    fn keys(
        &mut self,
        clip: &Clip,
        path: Name,
        keys: &[At<Key>],
        frame_starts: &[Flicks],
    ) -> Option<Vec<(Flicks, Value)>> {
        let mut previous = 0;
        let key = |key: &At<Key>| {
            let value = self.property_value(path, &key.value.value);
            let moment = self.moment(clip, key.place, key.frame, key.time, key.fraction)?;
            let time = timing::time_of(moment, frame_starts);
            let ordered = std::mem::replace(&mut previous, time) <= time;
            self.report.require(
                ordered,
                key.place,
                "this key is out of order: the one before is later",
            );
            Some((time, value.filter(|_| ordered)?))
        };
        let keys: Vec<_> = keys.iter().map(key).collect();
        keys.into_iter().collect()
    }

    fn frame_keys(
        &mut self,
        clip: &Clip,
        path: Name,
        values: &At<Vec<At<Literal>>>,
    ) -> Option<Vec<(Flicks, Value)>> {
        self.one_for_each_frame(clip, "values", values.len(), values.place)?;
        self.count_instants(clip.pass().count(), values.place)?;
        let values: Vec<_> = values.iter().map(|value| self.property_value(path, value)).collect();
        let key = |(frame, start): (u32, Flicks)| Some((start, values[frame as usize]?));
        timing::showings(clip).map(key).collect()
    }

    fn property_value(&mut self, path: Name, literal: &At<Literal>) -> Option<Value> {
        let value = self.value(literal, self.property_kinds.get(&path).copied(), literal.place)?;
        self.property_kinds.insert(path, value.kind());
        Some(value)
    }
}

fn hex_color(text: &str) -> Option<[f32; 4]> {
    let digits =
        text.strip_prefix('#').filter(|rest| rest.bytes().all(|b| b.is_ascii_hexdigit()))?;
    let number = u32::from_str_radix(digits, 16).ok()?;
    let rgba = match digits.len() {
        6 => number << 8 | 0xff,
        8 => number,
        _ => return None,
    };
    Some(rgba.to_be_bytes().map(|byte| f32::from(byte) / 255.0))
}
