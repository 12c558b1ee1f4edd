//! What the remote inspector shows of a running node: `live/LAYER/state`, `clip` and `time`.

use godot::prelude::*;

use super::Single;
use crate::{convert, engine, node::Setting};

pub const PREFIX: &str = "live/";

pub fn settings(node: &impl Single) -> Vec<Setting> {
    let layers =
        node.stage().core.iter().filter(|_| !engine::in_editor()).flat_map(|it| it.layers());
    let of_layer = |layer: kineo::Name| {
        let text = StringName::default().to_variant();
        [("state", text.clone()), ("clip", text), ("time", 0.0.to_variant())]
            .map(|(part, kind)| Setting::reading(format!("{PREFIX}{layer}/{part}"), kind))
    };
    layers.flat_map(|layer| of_layer(layer.name)).collect()
}

pub fn read(node: &impl Single, name: &str) -> Option<Variant> {
    let (layer, part) = name.strip_prefix(PREFIX)?.rsplit_once('/')?;
    let status = node.query(|it| it.status(layer)).ok()?;
    match part {
        "state" => Some(convert::text(status.state).to_variant()),
        "clip" => Some(convert::text(status.clip).to_variant()),
        "time" => Some(status.time.to_variant()),
        _ => None,
    }
}
