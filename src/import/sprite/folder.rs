//! A folder of PNG images, which are packed as it loads.

use std::collections::BTreeMap;

use super::{
    SpriteFrame, SpriteOptions,
    atlas::{Atlas, Picture},
    draft::Draft,
    series::{self, Series},
};
use crate::{
    Result,
    asset::{Rect, Region},
    error::ensure,
    import::{Links, folder, path, png_image},
    limits,
};

pub(super) fn read(bytes: &[u8], links: Links<'_>, options: &SpriteOptions) -> Result<Draft> {
    options.refuse_layers()?;
    let names = Vec::from_iter(folder::images(&bytes[folder::MARK.len()..]));
    let (count, most) = (names.len(), limits::FRAMES);
    ensure!(count > 0, InvalidData, "the folder has no PNG images");
    ensure!(count <= most, LimitExceeded, "there are {count} images; the limit is {most}");

    let (mut draft, mut regions) = (Draft { is_grouped: true, ..Draft::default() }, Vec::new());
    let (mut atlas, mut decoded) = (Atlas::new(Rect::default(), options), 0);
    let links = Links { art: &folder::as_folder(links.art), ..links };
    let mut clips = Vec::from_iter(clips(&names, path::stem(links.art)));
    clips.sort_by_key(|(_, images)| images[0]);
    for (clip, images) in clips {
        let first = regions.len() as u32;
        for name in images.into_iter().map(|image| &names[image as usize]) {
            let (path, bytes) = links.follow(&format!("./{name}"))?;
            let ([w, h], pixels) = png_image::decode(&bytes).map_err(|it| it.within(&path))?;
            let (rect, most) = (Rect::new(0, 0, w as i32, h as i32), limits::DRAWN_PIXELS);
            rect.validate().map_err(|error| error.within(&path))?;
            decoded += rect.area().max(bytes.len() / 4) as u64;
            ensure!(decoded <= most, LimitExceeded, "the images have over {most} pixels");
            draft.frames.push(SpriteFrame { region: regions.len() as u32, ..Default::default() });
            regions.push((atlas.add_whole(Picture { rect, pixels })?, Region::new(name, rect)));
        }
        draft.animations.push((clip, Vec::from_iter(first..regions.len() as u32)));
    }
    (draft.pages, draft.regions) = atlas.pack(regions)?;
    Ok(draft)
}

/// Each clip's images in order. A subfolder's only series takes the subfolder's name.
fn clips(names: &[String], own_name: &str) -> BTreeMap<String, Vec<u32>> {
    let mut folders: BTreeMap<&str, (Vec<&str>, Vec<u32>)> = BTreeMap::new();
    for (name, index) in names.iter().zip(0..) {
        let (folder, file) = name.rsplit_once('/').unwrap_or(("", name));
        let (files, indices) = folders.entry(folder).or_default();
        files.push(file);
        indices.push(index);
    }
    let mut clips: BTreeMap<String, Vec<u32>> = BTreeMap::new();
    for (folder, (files, indices)) in folders {
        let all = series::group(&files);
        let (count, numbered) = (all.len(), all.iter().filter(|it| it.is_numbered).count());
        for Series { name, frames, is_numbered } in all {
            let is_only = count == 1 || is_numbered && numbered == 1;
            let name = match (folder, &*name) {
                ("", "") => own_name.to_owned(),
                ("", _) => name,
                _ if is_only || name.is_empty() => folder.to_owned(),
                _ => format!("{folder}/{name}"),
            };
            let images = frames.into_iter().map(|frame| indices[frame as usize]);
            clips.entry(name).or_default().extend(images);
        }
    }
    clips
}
