//! The JSON that Aseprite and TexturePacker write.

use std::{collections::BTreeMap, fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer,
    de::{self, MapAccess, SeqAccess, Unexpected, Visitor},
};
use serde_json::Value as Json;

use crate::{asset::Direction, limits};

#[derive(Deserialize)]
#[serde(expecting = "a sheet: an object with `frames`")]
pub(super) struct Root {
    pub frames: Option<Entries<Frame>>,
    /// The form that has several pages.
    pub textures: Option<Entries<Texture>>,
    pub animations: Option<Entries<Vec<String>>>,
    pub meta: Option<Meta>,
}

#[derive(Deserialize)]
pub(super) struct Texture {
    pub image: Option<String>,
    /// What the format for MonoGame.Extended calls the image.
    pub filename: Option<String>,
    pub size: Option<Size>,
    pub frames: Entries<Frame>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a frame: an object with a `frame` rectangle")]
pub(super) struct Frame {
    pub filename: Option<String>,
    pub frame: Bounds,
    pub rotated: Option<Rotation>,
    pub sprite_source_size: Option<Point>,
    pub source_size: Option<Size>,
    /// What the format for MonoGame.Extended calls those two.
    pub offset: Option<Point>,
    pub size: Option<Size>,
    pub duration: Option<Number>,
    /// As a fraction of the untrimmed size; so is `anchor`.
    pub pivot: Option<Point>,
    pub anchor: Option<Point>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "`rotated` must be true, false or 90")]
pub(super) enum Rotation {
    /// The frame's size is that before the turn.
    Flag(bool),
    /// The frame's size is as on the sheet.
    Degrees(i32),
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Meta {
    /// Among these are `app` and `version`, which some exporters write twice.
    #[serde(flatten)]
    pub others: BTreeMap<String, Json>,
    #[serde(rename = "related_multi_packs")]
    pub related_multi_packs: Option<Vec<String>>,
    pub image: Option<String>,
    pub size: Option<Size>,
    pub frame_tags: Option<Entries<Tag>>,
    pub layers: Option<Entries<Layer>>,
    pub slices: Option<Entries<Slice>>,
}

#[derive(Deserialize)]
pub(super) struct Tag {
    pub name: String,
    pub from: Whole,
    pub to: Whole,
    pub direction: Option<Direction>,
    pub repeat: Option<Whole>,
    pub data: Option<String>,
    pub color: Option<String>,
    pub properties: Option<Json>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Layer {
    pub name: String,
    pub group: Option<String>,
    /// A group has none.
    pub blend_mode: Option<String>,
    pub cels: Option<Entries<Cel>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Cel {
    pub frame: Whole,
    pub z_index: Option<Whole>,
    pub data: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Slice {
    pub name: String,
    pub keys: Option<Entries<SliceKey>>,
    pub data: Option<String>,
    pub color: Option<String>,
    pub properties: Option<Json>,
}

#[derive(Deserialize)]
pub(super) struct SliceKey {
    pub frame: Whole,
    pub bounds: Bounds,
    pub center: Option<Bounds>,
    pub pivot: Option<Point>,
}

#[derive(Deserialize)]
pub(super) struct Bounds {
    x: Number,
    y: Number,
    w: Number,
    h: Number,
}

impl Bounds {
    pub fn numbers(&self) -> [f64; 4] {
        [self.x, self.y, self.w, self.h].map(|number| number.0)
    }
}

/// It has a size too where it is a `spriteSourceSize`.
#[derive(Clone, Copy, Deserialize)]
pub(super) struct Point {
    pub x: Number,
    pub y: Number,
    w: Option<Number>,
    h: Option<Number>,
}

impl Point {
    pub fn rounded(self) -> [i32; 2] {
        [self.x, self.y].map(Number::rounded)
    }

    pub fn size(self) -> Option<[i32; 2]> {
        Some([self.w?, self.h?].map(Number::rounded))
    }
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Size {
    w: Number,
    h: Number,
}

impl Size {
    pub fn rounded(self) -> [i32; 2] {
        [self.w, self.h].map(Number::rounded)
    }
}

/// A number, which may be in quotes, as Aseprite's `repeat` is.
#[derive(Clone, Copy)]
pub(super) struct Number(pub f64);

impl Number {
    fn rounded(self) -> i32 {
        libm::round(self.0) as i32
    }
}

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(0.0))
    }
}

impl Visitor<'_> for Number {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a number")
    }

    fn visit_f64<E>(self, number: f64) -> Result<Self, E> {
        Ok(Self(number))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Self, E> {
        Ok(Self(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Self, E> {
        Ok(Self(number as f64))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self, E> {
        let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
        number.map(Self).ok_or_else(|| E::invalid_type(Unexpected::Str(text), &self))
    }
}

/// A whole number, which may be written as `1.0`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Number")]
pub(super) struct Whole(pub i32);

impl TryFrom<Number> for Whole {
    type Error = String;

    fn try_from(Number(number): Number) -> Result<Self, String> {
        let exact = f64::from(number as i32) == number;
        exact
            .then_some(Self(number as i32))
            .ok_or_else(|| format!("{number} is not a whole number of 32 bits"))
    }
}

/// An array, or an object in its own order with any repeated keys. An array's keys are empty.
pub(super) struct Entries<T>(pub Vec<(String, T)>);

impl<T> Entries<T> {
    pub fn values(entries: Option<Self>) -> impl Iterator<Item = T> {
        entries.into_iter().flat_map(|entries| entries.0).map(|(_, value)| value)
    }

    fn collect<E: de::Error>(
        mut next: impl FnMut() -> Result<Option<(String, T)>, E>,
    ) -> Result<Self, E> {
        let (mut entries, most) = (Vec::new(), limits::FRAMES);
        while let Some(entry) = next()? {
            if entries.len() == most {
                return Err(E::custom(format_args!("a list is past the limit of {most} entries")));
            }
            entries.push(entry);
        }
        Ok(Self(entries))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Entries<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(EntriesVisitor(PhantomData))
    }
}

struct EntriesVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for EntriesVisitor<T> {
    type Value = Entries<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an array or an object")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        Entries::collect(|| Ok(items.next_element()?.map(|value| (String::new(), value))))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        Entries::collect(|| items.next_entry())
    }
}
