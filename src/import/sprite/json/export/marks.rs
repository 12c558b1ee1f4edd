//! What the artist put on the frames: tags, slices, and the user data of those and of cels.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use super::{owners, reading::Reading, shots::Shots};
use crate::{
    Name, Result, Value,
    asset::Region,
    error::{ensure, error},
    import::{
        SliceKey, SliceTrack, Tag, UserData,
        sprite::{
            draft::Draft,
            json::shape::{self, Entries, Layer, Whole},
            pages::rounded,
        },
    },
    limits,
};

const APART: &str = "export each sprite to its own sheet";

pub(super) fn tags(
    listed: Option<Entries<shape::Tag>>,
    warnings: &mut Vec<String>,
) -> Result<Vec<Tag>> {
    let (mut tags, mut spent, most) = (Vec::new(), 0, limits::TAGS);
    for tag in Entries::values(listed) {
        ensure!(tags.len() < most, LimitExceeded, "there are over {most} tags");
        // Where an older Aseprite left out all of a tag's frames, it moved the end before the start.
        if tag.to.0 < 0 {
            warnings
                .push(format!("tag `{}` has only empty frames; turn off Ignore Empty", tag.name));
            continue;
        }
        let number = |value| {
            natural(value).map_err(|error| error.within(format_args!("tag `{}`", tag.name)))
        };
        tags.push(Tag {
            first: number(tag.from)?,
            last: number(tag.to)?,
            repeat: tag.repeat.map_or(Ok(0), number)?,
            direction: tag.direction.unwrap_or_default(),
            user_data: user_data(tag.data, tag.color, tag.properties, &mut spent)?,
            name: tag.name,
        });
    }
    Ok(tags)
}

pub(super) fn slices(listed: Option<Entries<shape::Slice>>) -> Result<Vec<SliceTrack>> {
    let key = |key: shape::SliceKey| {
        Ok(SliceKey {
            frame: natural(key.frame)?,
            rect: rounded(key.bounds.numbers()),
            pivot: key.pivot.map(|at| at.rounded()),
            center: key.center.map(|center| rounded(center.numbers())),
        })
    };
    let (mut slices, mut spent, most) = (Vec::new(), 0, limits::SLICES);
    for shape::Slice { name, keys, data, color, properties } in Entries::values(listed) {
        ensure!(slices.len() < most, LimitExceeded, "there are over {most} slices");
        let keys = Entries::values(keys).map(key).collect::<Result<_>>();
        let keys = keys.map_err(|error| error.within(format_args!("slice `{name}`")))?;
        let user_data = user_data(data, color, properties, &mut spent)?;
        slices.push(SliceTrack { name, keys, user_data });
    }
    Ok(slices)
}

/// Makes the keys count the shots, and ends each slice with its sprite.
pub(super) fn place_slices(
    mut slices: Vec<SliceTrack>,
    shots: &Shots,
    warnings: &mut Vec<String>,
) -> Vec<SliceTrack> {
    let names = Vec::from_iter(slices.iter().map(|slice| &*slice.name));
    let Some(owners) = owners::by_first_name(&names, shots.sprites) else {
        warnings
            .push(format!("the slices are left out, as it does not say whose they are; {APART}"));
        return Vec::new();
    };
    let is_as_listed = shots.list.iter().zip(0..).all(|(shot, index)| shot.source == index);
    for (slice, sprite) in slices.iter_mut().zip(owners).filter(|_| !is_as_listed) {
        let end = shots.at(sprite + 1, 0) as u32;
        slice.keys.sort_by_key(|key| key.frame);
        let moved = |key: &SliceKey| SliceKey { frame: shots.at(sprite, key.frame) as u32, ..*key };
        let keys = slice.keys.iter().map(moved).filter(|key| key.frame < end);
        let mut keys = BTreeMap::from_iter(keys.map(|key| (key.frame, key)));
        if sprite + 1 < shots.sprites {
            keys.insert(end, SliceKey { frame: end, ..SliceKey::default() });
        }
        slice.keys = keys.into_values().collect();
    }
    slices
}

/// Adds the events of a layer's cels. `samples` are the regions as the export lists them.
pub(super) fn add_events(
    draft: &mut Draft,
    layer: &Layer,
    owner: Option<usize>,
    (reading, shots): (&Reading, &Shots),
    samples: &[Region],
) -> Result<()> {
    let cels = layer.cels.iter().flat_map(|cels| &cels.0).map(|(_, cel)| cel);
    let mut cels =
        cels.filter_map(|cel| Some((u32::try_from(cel.frame.0).ok()?, cel.data.as_ref()?)));
    let Some(sprite) = owner else {
        let fault = format!("the events of layer `{}` are left out", layer.name);
        let warning = |_| format!("{fault}, as it does not say which sprite has it; {APART}");
        draft.warnings.extend(cels.next().map(warning));
        return Ok(());
    };
    let picture = |frame: usize| {
        let is_own = |&&it: &&usize| reading.layer(it).is_none_or(|name| name == layer.name);
        let region = &samples[*shots.list[frame].samples.iter().find(is_own)?];
        Some((region.page, region.rect, region.offset))
    };
    let mut before = None;
    for (source, text) in cels {
        let Some(frame) = shots.find(sprite, source) else { continue };
        // Linked cels share their user data, but one that is only held makes no second step. Only
        // Merge Duplicates shows that.
        let is_held = before.replace((frame + 1, text)) == Some((frame, text))
            && picture(frame).is_some_and(|own| picture(frame - 1) == Some(own))
            && !shots.starts.contains(&(frame as u32));
        if !is_held {
            draft.add_events(frame, text)?;
        }
    }
    Ok(())
}

/// `spent` counts the memory that properties have taken so far.
fn user_data(
    text: Option<String>,
    color: Option<String>,
    table: Option<Json>,
    spent: &mut usize,
) -> Result<UserData> {
    let digits = color.as_deref().and_then(|color| color.strip_prefix('#'));
    let color = digits.filter(|digits| digits.len() == 8).map(|hex| u32::from_str_radix(hex, 16));
    let color = color.and_then(Result::ok).map(u32::to_be_bytes);
    let mut properties = BTreeMap::new();
    for (key, value) in table.as_ref().and_then(Json::as_object).into_iter().flatten() {
        flatten(key.clone(), value, &mut properties, spent)?;
    }
    Ok(UserData { text: text.unwrap_or_default(), color, properties })
}

fn flatten(
    key: String,
    value: &Json,
    found: &mut BTreeMap<String, Value>,
    spent: &mut usize,
) -> Result<()> {
    let most = limits::USER_DATA_BYTES;
    *spent += key.len() + size_of::<(String, Value)>();
    ensure!(*spent <= most, LimitExceeded, "user properties take over {most} bytes");
    let mut within =
        |name: &dyn std::fmt::Display, value| flatten(format!("{key}.{name}"), value, found, spent);
    let value = match value {
        Json::Object(table) => return table.iter().try_for_each(|(name, it)| within(name, it)),
        Json::Array(list) => return list.iter().zip(0..).try_for_each(|(it, at)| within(&at, it)),
        Json::Bool(on) => Value::Bool(*on),
        Json::Number(number) => Value::Number(number.as_f64().unwrap_or_default() as f32),
        // Aseprite writes this for a point, a rectangle or a list.
        Json::String(text) if text != "[unsupported type]" => Value::String(Name::intern(text)?),
        _ => return Ok(()),
    };
    found.insert(key, value);
    Ok(())
}

fn natural(Whole(number): Whole) -> Result<u32> {
    u32::try_from(number).map_err(|_| error!(InvalidData, "{number} is negative"))
}
