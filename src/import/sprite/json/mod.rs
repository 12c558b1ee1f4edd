//! JSON sheets, as Aseprite and TexturePacker export them.

mod shape;

use std::collections::BTreeMap;

use shape::{Bounds, Entries, Root, Texture, Whole};

use super::{SliceKey, SliceTrack, SpriteFrame, SpriteOptions, Tag, UserData, draft::Draft};
use crate::{
    ErrorKind, Result,
    asset::{Page, Rect, Region},
    error::{ensure, error, unknown},
    import::{Format, Links, json, path, text},
    limits,
};

pub(super) fn read(bytes: &[u8], links: Links<'_>, options: &SpriteOptions) -> Result<Draft> {
    options.refuse_layers()?;
    let (text, most) = (text::decode(bytes)?, limits::DECODED_BYTES);
    let fits = json::weigh(&text, |_| [128, 64]) <= most;
    ensure!(fits, LimitExceeded, "the file decodes to more than {most} bytes");
    let root: Root = serde_json::from_str(&text)
        .map_err(|cause| error!(InvalidData, "this is not a valid JSON sheet: {cause}"))?;
    let meta = root.meta.unwrap_or_default();
    let is_tagged = meta.frame_tags.as_ref().is_some_and(|tags| !tags.0.is_empty());
    let textures: Vec<_> = match root.frames {
        Some(mut frames) => {
            if is_tagged {
                restore_order(&mut frames.0);
            }
            vec![Texture { image: meta.image, size: meta.size, frames }]
        }
        None => Entries::values(root.textures).collect(),
    };
    let count: usize = textures.iter().map(|texture| texture.frames.0.len()).sum();
    let most = limits::FRAMES;
    ensure!(count > 0, InvalidData, "this is not a sprite sheet: it lists no `frames`");
    ensure!(count <= most, LimitExceeded, "there are {count} frames; the limit is {most}");

    let mut draft = Draft::default();
    let (mut pixels, most) = (0, limits::SHEET_PIXELS);
    for texture in textures {
        let page = load_page(links, &texture, &mut draft.warnings)?;
        pixels += page.pixels().map_or(0, |bytes| bytes.len() / 4);
        ensure!(pixels <= most, LimitExceeded, "the images have over {most} pixels");
        for (key, frame) in texture.frames.0 {
            add_frame(&mut draft, key, frame)?;
        }
        draft.pages.push(page);
    }
    for tag in Entries::values(meta.frame_tags) {
        ensure!(
            draft.tags.len() < limits::TAGS,
            LimitExceeded,
            "there are over {} tags",
            limits::TAGS
        );
        let number = |value| {
            natural(value).map_err(|error| error.within(format_args!("tag `{}`", tag.name)))
        };
        draft.tags.push(Tag {
            first: number(tag.from)?,
            last: number(tag.to)?,
            repeat: tag.repeat.map_or(Ok(0), number)?,
            direction: tag.direction.unwrap_or_default(),
            user_data: user_data(tag.data, tag.color),
            name: tag.name,
        });
    }
    if !draft.tags.is_empty() && looks_sorted_as_text(&draft.regions) {
        let advice = "tags count frames in the order listed, so export the sheet again";
        draft.warnings.push(format!("the frames seem to have been sorted by name; {advice}"));
    }
    for layer in Entries::values(meta.layers) {
        for cel in Entries::values(layer.cels).filter(|cel| (cel.frame.0 as usize) < count) {
            draft.add_events(cel.frame.0 as usize, &cel.data.unwrap_or_default())?;
        }
        draft.layers.push(layer.name);
    }
    draft.slices = Entries::values(meta.slices).map(slice).collect::<Result<_>>()?;
    let most = limits::SLICES;
    ensure!(draft.slices.len() <= most, LimitExceeded, "there are over {most} slices");
    draft.animations =
        animations(root.animations.map_or(Vec::new(), |list| list.0), &draft.regions)?;
    Ok(draft)
}

/// Tags count frames in the order of export, which a tool that sorts an object's keys loses. Where
/// the names differ only in one number, that gives it back.
fn restore_order(frames: &mut [(String, shape::Frame)]) {
    fn parts(name: &str) -> Option<((&str, &str), u64)> {
        let end = name.rfind(|it: char| it.is_ascii_digit())? + 1;
        let stem = name[..end].trim_end_matches(|it: char| it.is_ascii_digit());
        Some(((stem, &name[end..]), name[stem.len()..end].parse().ok()?))
    }
    let mut patterns = frames.iter().map(|(name, _)| parts(name).map(|(pattern, _)| pattern));
    let is_series =
        patterns.next().flatten().is_some_and(|first| patterns.all(|it| it == Some(first)));
    if is_series && frames.is_sorted_by(|a, b| a.0 <= b.0) {
        frames.sort_by_cached_key(|(name, _)| parts(name).map(|(_, number)| number));
    }
}

/// Whether the names go `a 1`, `a 10`, `a 2`, as after a tool has sorted an object's keys.
fn looks_sorted_as_text(regions: &[Region]) -> bool {
    let letters = |region: &Region| region.name.replace(|it: char| it.is_ascii_digit(), "");
    regions.is_sorted_by_key(|region| &region.name)
        && regions.windows(2).any(|pair| {
            pair[0].name.len() > pair[1].name.len() && letters(&pair[0]) == letters(&pair[1])
        })
}

fn add_frame(draft: &mut Draft, key: String, frame: shape::Frame) -> Result<()> {
    let name = if key.is_empty() { frame.filename.unwrap_or(key) } else { key };
    let milliseconds = frame.duration.map(|number| libm::round(number.0));
    let playable = |ms: f64| (0.0..=limits::SECONDS * 1000.0).contains(&ms);
    ensure!(
        milliseconds.is_none_or(playable),
        InvalidData,
        "the duration of `{name}` is out of range"
    );
    let rect = rect(frame.frame);
    let offset = frame.sprite_source_size.map_or([0, 0], |at| [at.x.0, at.y.0]);
    let reach = [offset[0].saturating_add(rect.w), offset[1].saturating_add(rect.h)];
    let [w, h] = frame.source_size.map_or(reach, |size| [size.w.0, size.h.0]);
    let mut region = Region::new(name, Rect::new(0, 0, w, h));
    if let Some(at) = frame.pivot.or(frame.anchor) {
        region.pivot = [(at.x.0 * f64::from(w)) as f32, (at.y.0 * f64::from(h)) as f32];
    }
    draft.frames.push(SpriteFrame {
        region: draft.regions.len() as u32,
        duration_ms: milliseconds.map(|ms| ms as u32),
        events: Vec::new(),
    });
    let (page, rotated) = (draft.pages.len() as u32, frame.rotated == Some(true));
    draft.regions.push(Region { page, rect, rotated, offset, ..region });
    Ok(())
}

/// Loads a texture's image. Exports often name it as it was on the artist's machine, so it is
/// also sought beside the sheet, and under the sheet's own name.
fn load_page(links: Links<'_>, texture: &Texture, warnings: &mut Vec<String>) -> Result<Page> {
    let sheet = links.art;
    let own_name = format!("{}.png", path::stem(sheet));
    let named = texture.image.as_deref().unwrap_or(&own_name);
    let beside = named.rsplit(['/', '\\']).next().unwrap_or(named);
    let size = texture.size.map(|size| [size.w.0, size.h.0].map(|length| length.max(0) as u32));
    let mut first_fault = None;
    for name in [named, beside, &own_name] {
        let fault = match links.follow(name) {
            Ok((path, bytes)) if Format::detect(&path, &bytes) == Some(Format::Png) => {
                let page = Page::from_png(&bytes).map_err(|error| error.within(&path))?;
                let fits = size.is_none_or(|[w, h]| w <= page.width() && h <= page.height());
                if first_fault.is_some() && !fits {
                    continue;
                }
                warnings
                    .extend(first_fault.map(|fault| format!("{fault}; {path} is used instead")));
                return Ok(page.with_path(&path));
            }
            Ok((path, _)) => error!(Unsupported, "{path}: only PNG images are read"),
            Err(fault) if matches!(fault.kind(), ErrorKind::Io | ErrorKind::Unsupported) => fault,
            Err(fault) => return Err(fault),
        };
        first_fault.get_or_insert(fault);
    }
    warnings.extend(first_fault.map(|fault| format!("{fault}; the sheet has no pixels")));
    let [width, height] = size.unwrap_or_default();
    Ok(Page::without_pixels(width, height)
        .with_path(&path::resolve(sheet, named).unwrap_or_default()))
}

fn animations(
    lists: Vec<(String, Vec<String>)>,
    regions: &[Region],
) -> Result<Vec<(String, Vec<u32>)>> {
    let names = || regions.iter().map(|region| region.name.as_str());
    let mut indices = BTreeMap::new();
    for (name, index) in names().zip(0..).chain(names().map(Region::without_extension).zip(0..)) {
        indices.entry(name).or_insert(index);
    }
    let resolve = |(animation, frames): (String, Vec<String>)| {
        let index = |name: &String| {
            let missing =
                || unknown("frame", name, names()).within(format_args!("animation `{animation}`"));
            indices.get(name.as_str()).copied().ok_or_else(missing)
        };
        let frames = frames.iter().map(index).collect::<Result<_>>()?;
        Ok((animation, frames))
    };
    lists.into_iter().map(resolve).collect()
}

fn slice(slice: shape::Slice) -> Result<SliceTrack> {
    let key = |key: shape::SliceKey| {
        Ok(SliceKey {
            frame: natural(key.frame)?,
            rect: rect(key.bounds),
            pivot: key.pivot.map(|at| [at.x.0, at.y.0]),
            center: key.center.map(rect),
        })
    };
    let keys = Entries::values(Some(slice.keys)).map(key).collect::<Result<_>>();
    let keys = keys.map_err(|error| error.within(format_args!("slice `{}`", slice.name)))?;
    Ok(SliceTrack { name: slice.name, keys, user_data: user_data(slice.data, slice.color) })
}

fn user_data(text: Option<String>, color: Option<String>) -> UserData {
    let digits = color.as_deref().and_then(|color| color.strip_prefix('#'));
    let color = digits.filter(|digits| digits.len() == 8).map(|hex| u32::from_str_radix(hex, 16));
    let color = color.and_then(Result::ok).map(u32::to_be_bytes);
    UserData { text: text.unwrap_or_default(), color, ..UserData::default() }
}

fn rect(Bounds { x, y, w, h }: Bounds) -> Rect {
    Rect::new(x.0, y.0, w.0, h.0)
}

fn natural(Whole(number): Whole) -> Result<u32> {
    u32::try_from(number).map_err(|_| error!(InvalidData, "{number} is negative"))
}
