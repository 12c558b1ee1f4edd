//! Writes a sheet as Aseprite's export does, under any of its options.

use serde_json::{Value, json};

use super::*;

/// A sprite one pixel high. Each layer has a column of its own, and all paint the last.
#[derive(Clone, Copy)]
pub struct Sprite {
    pub title: &'static str,
    /// For each layer, a letter for each frame, which is its colour. A space is no cel.
    pub layers: &'static [(&'static str, &'static str)],
    pub tags: &'static [(&'static str, usize, usize)],
}

pub const WIDTH: usize = 5;

impl Sprite {
    /// A frame of one layer, or of all.
    pub fn picture(&self, frame: usize, only: Option<usize>) -> [[u8; 4]; WIDTH] {
        let mut picture = [CLEAR; WIDTH];
        for (layer, (_, cels)) in self.layers.iter().enumerate() {
            let letter = cels.as_bytes()[frame];
            if letter != b' ' && only.is_none_or(|only| only == layer) {
                (picture[layer + 1], picture[WIDTH - 1]) =
                    ([letter, 0, 0, 255], [0, letter, 0, 255]);
            }
        }
        picture
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub split_layers: bool,
    pub split_tags: bool,
    pub ignore_empty: bool,
    pub trim: bool,
    pub merge_duplicates: bool,
    pub inner_padding: bool,
    pub as_array: bool,
    pub unlisted_layers: bool,
    pub only_tag: Option<&'static str>,
    pub item_filename: Option<&'static str>,
}

struct Sample {
    name: String,
    picture: [[u8; 4]; WIDTH],
    duration: usize,
}

fn samples(sprite: &Sprite, options: &Options) -> Vec<Sample> {
    let chosen = sprite.tags.iter().filter(|tag| options.only_tag.is_none_or(|it| it == tag.0));
    let is_by_tag = options.split_tags || options.only_tag.is_some();
    let tags = if is_by_tag { Vec::from_iter(chosen.map(Some)) } else { vec![None] };
    let count = sprite.layers.len();
    let layers =
        if options.split_layers { Vec::from_iter((0..count).map(Some)) } else { vec![None] };
    let mut samples = Vec::new();
    for (tag, &layer) in tags.iter().flat_map(|&tag| layers.iter().map(move |layer| (tag, layer))) {
        let (first, last) = tag.map_or((0, sprite.layers[0].1.len() - 1), |tag| (tag.1, tag.2));
        let parts = [
            (" ({layer})", layer.is_some()),
            (" #{tag}", tag.is_some()),
            (" {frame}", first < last),
        ];
        let middle = String::from_iter(parts.into_iter().filter(|it| it.1).map(|it| it.0));
        let format =
            options.item_filename.map_or(format!("{{title}}{middle}.aseprite"), Into::into);
        for frame in first..=last {
            let around = sprite.tags.iter().filter(|tag| (tag.1..=tag.2).contains(&frame));
            let inner = tag.or(around.min_by_key(|tag| tag.2 - tag.1));
            let name = format
                .replace("{title}", sprite.title)
                .replace("{layer}", layer.map_or("", |layer| sprite.layers[layer].0))
                .replace("{tag}", inner.map_or("", |tag| tag.0))
                .replace("{frame}", &(frame - first).to_string())
                .replace("{frame001}", &format!("{:03}", frame - first + 1))
                .replace("{tagframe}", &(frame - inner.map_or(0, |tag| tag.1)).to_string());
            let picture = sprite.picture(frame, layer);
            if !options.ignore_empty || picture != [CLEAR; WIDTH] {
                samples.push(Sample { name, picture, duration: 100 + frame });
            }
        }
    }
    samples
}

/// `sheet.json` and `sheet.png`. `edit` may change the `meta` object.
pub fn export(sprites: &[Sprite], options: &Options, edit: impl Fn(&mut Value)) -> MemoryFiles {
    let padding = usize::from(options.inner_padding);
    let (width, mut image, mut frames) = (WIDTH + 2 * padding, Vec::new(), Vec::new());
    let mut rows: Vec<Vec<[u8; 4]>> = Vec::new();
    for Sample { name, picture, duration } in sprites.iter().flat_map(|it| samples(it, options)) {
        let first = picture.iter().position(|&pixel| pixel != CLEAR).filter(|_| options.trim);
        let (x, end) =
            (first.unwrap_or(0), if options.trim && first.is_none() { 1 } else { WIDTH });
        let shown = picture[x..end].to_vec();
        let same = rows.iter().position(|row| *row == shown).filter(|_| options.merge_duplicates);
        let y = same.unwrap_or(rows.len()) * (1 + 2 * padding);
        if same.is_none() {
            image.resize((y + padding) * width + padding, CLEAR);
            image.extend(&shown);
            image.resize((y + 1 + 2 * padding) * width, CLEAR);
            rows.push(shown);
        }
        let frame = json!({
            "filename": name, "duration": duration, "sourceSize": { "w": WIDTH, "h": 1 },
            "frame": { "x": 0, "y": y, "w": end - x + 2 * padding, "h": 1 + 2 * padding },
            "spriteSourceSize": { "x": x, "y": 0, "w": end - x, "h": 1 },
        });
        frames.push(if options.as_array {
            frame.to_string()
        } else {
            format!("{name:?}: {frame}")
        });
    }
    let tag =
        |&(name, from, to): &(&str, usize, usize)| json!({ "name": name, "from": from, "to": to });
    let layer = |&(name, _): &(&str, &str)| json!({ "name": name, "blendMode": "normal" });
    let mut meta = json!({
        "app": "https://www.aseprite.org/", "version": "1.3.17-x64", "image": "sheet.png",
        "frameTags": Value::from_iter(sprites.iter().flat_map(|it| it.tags).map(tag)),
    });
    if !options.unlisted_layers {
        meta["layers"] = Value::from_iter(sprites.iter().flat_map(|it| it.layers).map(layer));
    }
    edit(&mut meta);
    let [open, close] = if options.as_array { ['[', ']'] } else { ['{', '}'] };
    // Aseprite does not escape line breaks.
    let meta = meta.to_string().replace("\\n", "\n");
    let text = format!("{{ \"frames\": {open}{}{close}, \"meta\": {meta} }}", frames.join(",\n"));
    MemoryFiles::default().with("sheet.json", text).with("sheet.png", png_of(width, &image))
}
