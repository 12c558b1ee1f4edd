//! Undoes the options of Aseprite's export.
//!
//! The export lists pictures, which it calls samples. Its tags, slices and cels count the frames of
//! the sprite instead. The two differ once layers or tags are split, empty frames are left out, or
//! several sprites share the sheet, and only the samples' names say how.

mod labels;
mod layers;
mod marks;
mod owners;
mod reading;
mod shots;

use std::collections::BTreeMap;

#[cfg(feature = "aseprite")]
pub(in crate::import::sprite) use layers::StackedLayer;
use shots::Shots;

use super::shape::{Entries, Layer, Meta};
use crate::{
    Result,
    asset::{Rect, Region},
    error::ensure,
    import::{SpriteOptions, Tag, sprite::draft::Draft},
    limits,
};

/// What the export says of the samples.
struct Export {
    names: Vec<String>,
    tags: Vec<Tag>,
    /// Whether it has a list of tags, even an empty one.
    lists_tags: bool,
    layers: Vec<Layer>,
    is_aseprite: bool,
    /// Whether the tags are known to count the frames that were left out.
    counts_all_frames: bool,
}

/// `draft` has a frame for each sample, and `trimmed` the size that each has on its canvas.
pub(super) fn arrange(
    mut draft: Draft,
    trimmed: &[Option<[i32; 2]>],
    meta: Meta,
    options: &SpriteOptions,
) -> Result<Draft> {
    let said = |key: &str| meta.others.get(key)?.as_str();
    let is_aseprite = said("app").is_some_and(|app| app.to_lowercase().contains("aseprite"));
    let version = said("version").filter(|_| is_aseprite);
    let mut export = Export {
        names: draft.regions.iter().map(|region| region.name.clone()).collect(),
        lists_tags: meta.frame_tags.is_some(),
        tags: marks::tags(meta.frame_tags, &mut draft.warnings)?,
        layers: Entries::values(meta.layers).collect(),
        is_aseprite,
        counts_all_frames: version.is_some_and(counts_all_frames),
    };
    let most = limits::ART_LAYERS;
    ensure!(export.layers.len() <= most, LimitExceeded, "there are over {most} layers");
    let slices = marks::slices(meta.slices)?;
    let is_timed = draft.frames.iter().all(|frame| frame.duration_ms.is_some());
    if is_aseprite || is_timed {
        remove_inner_padding(&mut draft.regions, trimmed);
    }

    let reading = match is_aseprite || is_timed || export.lists_tags {
        true => reading::choose(&mut export, &mut draft.warnings),
        false => reading::Reading::as_listed(&export),
    };
    let shots = Shots::new(&export, &reading, &mut draft.warnings)?;
    let owners = owners::of_layers(&export, &reading);
    let samples = draft.regions.clone();
    let excluded = layers::compose(&mut draft, &export, (&reading, &shots), &owners, options)?;
    draft.tags = shots.tags.clone();
    draft.slices = marks::place_slices(slices, &shots, &mut draft.warnings);
    let layers = export.layers.iter().zip(owners).zip(excluded).filter(|(_, is_out)| !is_out);
    for ((layer, owner), _) in layers {
        marks::add_events(&mut draft, layer, owner, (&reading, &shots), &samples)?;
    }
    draft.layers = export.layers.into_iter().map(|layer| layer.name).collect();
    Ok(draft)
}

/// Up to 1.2.34 and 1.3-beta14, Aseprite moved the tags when it left out a frame.
fn counts_all_frames(version: &str) -> bool {
    let parts = version.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty());
    match *Vec::from_iter(parts.map_while(|number| number.parse::<u32>().ok())) {
        [1, 3, beta, ..] if version.starts_with("1.3-beta") => beta > 14,
        [1, 2, patch, ..] if version.starts_with("1.2.") => patch > 34,
        [major, minor, ..] => !version.contains(".x") && (major, minor) >= (1, 3),
        _ => false,
    }
}

/// Inner Padding makes `frame` larger than `spriteSourceSize` by as much on every side.
fn remove_inner_padding(regions: &mut [Region], trimmed: &[Option<[i32; 2]>]) {
    let padding = |region: &Region, size: Option<[i32; 2]>| {
        let ([w, h], rect) = (size?, region.rect);
        let (across, down) = (rect.w.checked_sub(w)?, rect.h.checked_sub(h)?);
        (across == down && across >= 0 && across % 2 == 0).then_some(across / 2)
    };
    let mut sound = BTreeMap::new();
    for (region, &size) in regions.iter().zip(trimmed) {
        if let Some(padding) = padding(region, size) {
            sound.entry((region.page, region.rect.to_array())).or_insert((padding, region.offset));
        }
    }
    for (region, &size) in regions.iter_mut().zip(trimmed) {
        // Up to 1.2.33 a linked cel had the trimmed rectangle of its original, but not the offset.
        let linked =
            || sound.get(&(region.page, region.rect.to_array())).filter(|_| size.is_some());
        let own = padding(region, size).map(|padding| (padding, region.offset));
        let Some((padding, offset)) = own.or_else(|| linked().copied()) else { continue };
        let Rect { x, y, w, h } = region.rect;
        let [x, y] = [x, y].map(|start| start.saturating_add(padding));
        (region.rect, region.offset) = (Rect::new(x, y, w - 2 * padding, h - 2 * padding), offset);
    }
}
