//! What an artist put in a sprite file, as dictionaries.

use godot::prelude::*;
use kineo::{
    asset::{Rect, Region},
    import::{SliceKey, SliceTrack, Tag, UserData},
};

use crate::convert::{self, record};

pub fn describe_region(region: &Region, texture: Option<Gd<Resource>>) -> VarDictionary {
    record! {
        texture: texture,
        rect: rect(region.rect),
        rotated: region.rotated,
        offset: Vector2i::from_array(region.offset),
        canvas: Vector2i::from_array(region.canvas),
        pivot: Vector2::from_array(region.pivot),
    }
}

pub fn describe_tag(tag: &Tag) -> VarDictionary {
    record! {
        name: tag.name,
        first: tag.first,
        last: tag.last,
        direction: convert::word(tag.direction),
        repeat: tag.repeat,
        user_data: describe_user_data(&tag.user_data),
    }
}

pub fn describe_slice(slice: &SliceTrack) -> VarDictionary {
    let describe = |key: &SliceKey| {
        record! {
            frame: key.frame,
            rect: rect(key.rect),
            pivot: key.pivot.map(|it| Vector2i::from_array(it).to_variant()).unwrap_or_default(),
            center: rect(key.center.unwrap_or_default()),
        }
    };
    record! {
        name: slice.name,
        keys: Array::from_iter(slice.keys.iter().map(describe)),
        user_data: describe_user_data(&slice.user_data),
    }
}

fn describe_user_data(data: &UserData) -> VarDictionary {
    let mut properties = VarDictionary::new();
    for (key, &value) in &data.properties {
        properties.set(&key.to_variant(), &convert::variant(value));
    }
    let [r, g, b, a] = data.color.unwrap_or_default();
    record! { text: data.text, color: Color::from_rgba8(r, g, b, a), properties: properties }
}

fn rect(Rect { x, y, w, h }: Rect) -> Rect2i {
    Rect2i::from_components(x, y, w, h)
}
