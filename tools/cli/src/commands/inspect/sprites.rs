//! What `kineo inspect` says of a sprite file.

use std::io::Write;

use kineo::{
    asset::Clip,
    import::{SliceKey, SliceTrack, SpriteFile, SpriteFrame, Tag},
};
use serde_json::{Value as Json, json};

use crate::{
    input,
    output::{self, Result, counted, table},
};

pub fn inspect(path: &str, json: bool) -> Result {
    let (file, _) = input::sprites(path)?;
    output::warn(&file.warnings);
    output::print(
        |out| if json { output::json_line(out, &report(&file)?) } else { show(out, &file) },
    )
}

fn report(file: &SpriteFile) -> Result<Json> {
    let frame = |frame: &SpriteFrame| {
        let region = &file.sheet.regions()[frame.region as usize];
        // Where Kineo packed the atlas itself, the places in it are no fact about the file.
        if file.sheet.pages()[region.page as usize].path().is_empty() {
            return json!({ "duration_ms": frame.duration_ms });
        }
        json!({
            "duration_ms": frame.duration_ms,
            "name": region.name,
            "rect": region.rect.to_array(),
            "rotated": region.rotated,
            "offset": region.offset,
            "source_size": region.canvas,
        })
    };
    let tag = |Tag { name, first, last, direction, repeat, .. }: &Tag| json!({ "name": name, "from": first, "to": last, "direction": direction, "repeat": repeat });
    let key = |SliceKey { frame, rect, pivot, .. }: &SliceKey| {
        let [x, y, w, h] = rect.to_array();
        json!({ "frame": frame, "x": x, "y": y, "w": w, "h": h, "pivot": pivot })
    };
    let slice = |SliceTrack { name, keys, .. }: &SliceTrack| json!({ "name": name, "keys": Json::from_iter(keys.iter().map(key)) });
    let clip = |clip: &Clip| {
        let frames = Json::from_iter(clip.frames().iter().map(|frame| frame.region));
        json!({ "name": clip.name().to_string(), "frames": frames, "duration": clip.duration() })
    };
    Ok(json!({
        "width": file.width,
        "height": file.height,
        "frames": Json::from_iter(file.frames.iter().map(frame)),
        "tags": Json::from_iter(file.tags.iter().map(tag)),
        "layers": file.layers,
        "slices": Json::from_iter(file.slices.iter().map(slice)),
        "clips": Json::from_iter(file.clips()?.iter().map(clip)),
    }))
}

fn show(out: &mut dyn Write, file: &SpriteFile) -> Result {
    let frames = counted(file.frames.len(), "frame");
    let pages = counted(file.sheet.pages().len(), "atlas page");
    writeln!(out, "{} × {} pixels, {frames}, {pages}", file.width, file.height)?;
    let clips = file.clips()?.into_iter().map(|clip| {
        [
            clip.name().to_string(),
            clip.frames().len().to_string(),
            format!("{:.3}", clip.duration()),
            json!(clip.direction()).as_str().unwrap_or_default().to_owned(),
            if clip.repeat() == 0 { String::new() } else { clip.repeat().to_string() },
        ]
    });
    table(out, ["clip", "frames", "seconds", "direction", "repeat"], clips)?;
    table(out, ["layer"], file.layers.iter().map(|layer| [layer.clone()]))?;
    let keys = file.slices.iter().flat_map(|slice| {
        slice.keys.iter().map(|key| {
            let pivot = key.pivot.map(|pivot| format!("{pivot:?}")).unwrap_or_default();
            [slice.name.clone(), key.frame.to_string(), format!("{:?}", key.rect.to_array()), pivot]
        })
    });
    table(out, ["slice", "from frame", "x, y, w, h", "pivot"], keys)
}
