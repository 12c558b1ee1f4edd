//! The values that a file gives the things that its `KHR_animation_pointer` channels animate.

use std::{collections::BTreeMap, fmt, ops::Bound};

use arrayvec::ArrayVec;
use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use crate::{Value, asset::Take};

type Found = BTreeMap<String, ArrayVec<f32, 4>>;

/// Gives each property track its rest: the file's own value, or else the specification's default.
pub(super) fn read(text: &str, takes: &mut [Take]) {
    let tracks = takes.iter().flat_map(|take| &take.properties);
    let mut found: Found = tracks.map(|track| (track.path.to_string(), ArrayVec::new())).collect();
    if found.is_empty() {
        return;
    }
    // The text has been read once, so only a part nested too deep can fail, and it has no rest.
    let walk = Walk { found: &mut found, pointer: String::new() };
    _ = walk.deserialize(&mut serde_json::Deserializer::from_str(text));
    for track in takes.iter_mut().flat_map(|take| &mut take.properties) {
        let (pointer, width) = (track.path.to_string(), track.kind.width().max(1));
        let given = &found[&pointer];
        let numbers = match given.len() == width && given.iter().all(|it| it.is_finite()) {
            true => Some(std::array::from_fn(|index| given.get(index).copied().unwrap_or(0.0))),
            false => default_of(&pointer, width).map(|number| [number; 4]),
        };
        track.rest = numbers.map_or(Value::None, |it| Value::from_numbers(track.kind, it));
    }
}

/// What every component of a property is where the file leaves it out.
fn default_of(pointer: &str, width: usize) -> Option<f32> {
    Some(match pointer.rsplit('/').next()? {
        "baseColorFactor"
        | "metallicFactor"
        | "roughnessFactor"
        | "scale"
        | "strength"
        | "emissiveStrength"
        | "specularFactor"
        | "specularColorFactor"
        | "attenuationColor"
        | "diffuseTransmissionColorFactor"
        | "diffuseFactor"
        | "glossinessFactor"
        | "color"
        | "intensity"
        | "visible" => 1.0,
        "emissiveFactor"
        | "offset"
        | "transmissionFactor"
        | "diffuseTransmissionFactor"
        | "thicknessFactor"
        | "clearcoatFactor"
        | "clearcoatRoughnessFactor"
        | "sheenColorFactor"
        | "sheenRoughnessFactor"
        | "iridescenceFactor"
        | "anisotropyStrength"
        | "anisotropyRotation"
        | "dispersion"
        | "innerConeAngle" => 0.0,
        "rotation" if width == 1 => 0.0,
        "alphaCutoff" => 0.5,
        "ior" => 1.5,
        "iridescenceIor" => 1.3,
        "iridescenceThicknessMinimum" => 100.0,
        "iridescenceThicknessMaximum" => 400.0,
        "outerConeAngle" => std::f32::consts::FRAC_PI_4,
        _ => return None,
    })
}

/// One pass over the JSON, which goes only into the parts that some pointer does.
struct Walk<'a> {
    found: &'a mut Found,
    pointer: String,
}

impl Walk<'_> {
    fn child(&mut self, key: &str) -> Option<Walk<'_>> {
        // The items of a wanted list are its numbers.
        if self.found.contains_key(&self.pointer) {
            return Some(Walk { found: self.found, pointer: self.pointer.clone() });
        }
        let pointer = format!("{}/{}", self.pointer, key.replace('~', "~0").replace('/', "~1"));
        let mut later = self.found.range::<str, _>((Bound::Included(&*pointer), Bound::Unbounded));
        let is_on_the_way = later.next().is_some_and(|(next, _)| next.starts_with(&pointer));
        is_on_the_way.then_some(Walk { found: self.found, pointer })
    }
}

impl<'de> DeserializeSeed<'de> for Walk<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Walk<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("any value")
    }

    fn visit_f64<E>(self, number: f64) -> Result<(), E> {
        if let Some(numbers) = self.found.get_mut(&self.pointer) {
            _ = numbers.try_push(number as f32);
        }
        Ok(())
    }

    fn visit_i64<E: serde::de::Error>(self, number: i64) -> Result<(), E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: serde::de::Error>(self, number: u64) -> Result<(), E> {
        self.visit_f64(number as f64)
    }

    fn visit_bool<E: serde::de::Error>(self, value: bool) -> Result<(), E> {
        self.visit_u64(value.into())
    }

    fn visit_str<E>(self, _: &str) -> Result<(), E> {
        Ok(())
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        for index in 0_usize.. {
            let item = match self.child(&index.to_string()) {
                Some(child) => items.next_element_seed(child)?,
                None => items.next_element::<IgnoredAny>()?.map(drop),
            };
            if item.is_none() {
                break;
            }
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<(), A::Error> {
        while let Some(key) = entries.next_key::<String>()? {
            match self.child(&key) {
                Some(child) => entries.next_value_seed(child)?,
                None => _ = entries.next_value::<IgnoredAny>()?,
            }
        }
        Ok(())
    }
}
