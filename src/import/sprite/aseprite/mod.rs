//! Aseprite's own files.
//!
//! `asefile` decodes the pixels and composites them, but it trusts its input and lacks the newer
//! features. So it never sees the file: [`gate`] checks that and reads its structure, and each
//! frame is rewritten as a plain stack of cels.

mod blend;
mod draw;
mod gate;
mod layers;
mod model;
mod reader;
mod rewrite;
#[cfg(feature = "sheet")]
pub(super) mod stack;
mod user_data;

use std::collections::{BTreeMap, BTreeSet};

use layers::{Run, Selection};
use model::{Art, Tileset};

use super::{SpriteFrame, SpriteOptions, atlas::Atlas, draft::Draft};
use crate::{
    ErrorKind, Result,
    asset::{Rect, Region, SplitLayer},
    error::{ensure, error},
    import::Links,
    limits,
};

pub(super) fn read(bytes: &[u8], links: Links<'_>, options: &SpriteOptions) -> Result<Draft> {
    let mut art = gate::read(bytes)?;
    fetch_tilesets(&mut art, links)?;
    let selection = Selection::new(&art, options)?;
    let mut draft = draw(&art, &selection, options)?;
    let tag_starts: BTreeSet<_> = art.tags.iter().map(|tag| tag.first as usize).collect();
    for (index, frame) in art.frames.iter().enumerate() {
        let duration_ms = Some(frame.duration_ms.into());
        draft.frames.push(SpriteFrame { region: index as u32, duration_ms, events: Vec::new() });

        for cel in frame.cels.values().filter(|cel| !selection.excludes(cel.layer)) {
            let before =
                index.checked_sub(1).and_then(|last| art.frames[last].cels.get(&cel.layer));
            // Linked cels share their user data, but one that is only held makes no second step.
            let held = before.is_some_and(|before| before.image == cel.image);
            let text = &art.images[cel.image].text;
            if !text.is_empty() && (!held || tag_starts.contains(&index)) {
                draft.add_events(index, text)?;
            }
        }
    }
    let layers = art.layers.into_iter().map(|layer| layer.name).collect();
    Ok(Draft { layers, tags: art.tags, slices: art.slices, warnings: art.warnings, ..draft })
}

/// The palette of an indexed file's first frame, with its transparent index clear.
pub(super) fn palette(bytes: &[u8]) -> Result<model::Palette> {
    let art = gate::read(bytes)?;
    let first = art.frames.first().filter(|_| art.depth == 1);
    let advice = "choose Sprite > Color Mode > Indexed";
    let mut palette =
        *first.ok_or_else(|| error!(InvalidData, "it is not indexed; {advice}"))?.palette;
    palette[usize::from(art.transparent_index)] = [0; 4];
    Ok(palette)
}

/// Draws each different run once, and packs them. The frames' own regions come first.
fn draw(art: &Art, selection: &Selection, options: &SpriteOptions) -> Result<Draft> {
    let sprites = art.frames.len() * (2 * options.split.len() + 1);
    let most = limits::REGIONS;
    ensure!(sprites <= most, LimitExceeded, "splitting could give over {most} regions");
    let frames = &Vec::from_iter(art.frames.iter().map(|frame| selection.runs(art, frame)));
    let mut pictures = BTreeMap::new();
    for (frame, runs) in art.frames.iter().zip(frames) {
        pictures.extend(runs.iter().map(|run| ((&run.cels, &frame.palette), None)));
    }
    let cost: u64 = pictures.keys().map(|(cels, _)| art.cost(cels)).sum();
    let most = limits::DRAWN_PIXELS;
    ensure!(
        cost <= most,
        LimitExceeded,
        "the frames take {cost} pixels to draw; the limit is {most}"
    );

    let canvas = Rect::new(0, 0, art.size[0].into(), art.size[1].into());
    let mut atlas = Atlas::new(canvas, options);
    let (mut own, mut split) = (Vec::new(), Vec::new());
    for (index, (frame, runs)) in art.frames.iter().zip(frames).enumerate() {
        let base = runs.iter().position(|run| run.name.is_none()).unwrap_or_default();
        let mut split_layers = Vec::new();
        for (place, Run { name, additive, cels }) in runs.iter().enumerate() {
            let known = pictures.entry((cels, &frame.palette)).or_default();
            let entry = match *known {
                Some(entry) => entry,
                None => *known.insert(
                    (art.draw(cels, &frame.palette).and_then(|picture| atlas.add(picture)))
                        .map_err(|error| error.within(format_args!("frame {index}")))?,
                ),
            };
            if place == base {
                own.push((entry, Region::new(index.to_string(), canvas)));
            } else {
                let (region, order) =
                    ((frames.len() + split.len()) as u32, place as i32 - base as i32);
                split_layers.push(SplitLayer { name: *name, region, order, additive: *additive });
                split.push((entry, Region::new(format!("{index}/{name}"), canvas)));
            }
        }
        own[index].1.split_layers = split_layers;
    }
    own.append(&mut split);
    let (pages, regions) = atlas.pack(own)?;
    Ok(Draft { pages, regions, ..Draft::default() })
}

/// Brings in the tiles that are kept in other files. Those files' own links are not followed.
fn fetch_tilesets(art: &mut Art, links: Links<'_>) -> Result<()> {
    let mut spent = 0;
    for tileset in art.tilesets.values_mut() {
        let Some((file, id)) = tileset.external else { continue };
        let unlisted =
            || error!(InvalidData, "a tileset is in linked file {file}, which is not listed");
        let (other, bytes) = match links.follow(art.externals.get(&file).ok_or_else(unlisted)?) {
            Err(missing) if missing.kind() == ErrorKind::Io => {
                art.warnings.push(format!("the tiles of a linked tileset are blank: {missing}"));
                continue;
            }
            loaded => loaded?,
        };
        let (found, size) =
            tileset_in(&bytes, id, art.depth).map_err(|error| error.within(&other))?;
        let most = limits::TILE_BYTES;
        spent += size;
        ensure!(spent <= most, LimitExceeded, "linked tilesets take over {most} bytes");
        *tileset = found;
    }
    Ok(())
}

/// A file's tileset, and how many bytes it took to get.
fn tileset_in(bytes: &[u8], id: u32, depth: usize) -> Result<(Tileset, usize)> {
    let mut art = gate::read(bytes)?;
    ensure!(art.depth == depth, Unsupported, "its colour mode is not that of the linking file");
    let size = bytes.len() + art.tilesets.values().map(|tiles| tiles.pixels.len()).sum::<usize>();
    let tileset = art.tilesets.remove(&id).filter(|tileset| tileset.external.is_none());
    Ok((tileset.ok_or_else(|| error!(InvalidData, "it holds no tileset {id}"))?, size))
}
