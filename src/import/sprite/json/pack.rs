//! The text of a sheet, and of the others that TexturePacker's multipack spreads its frames over.

use std::{collections::BTreeSet, fmt::Write};

use jsonc_parser::ParseOptions;

use super::shape::Root;
use crate::{
    Result,
    error::{ensure, error},
    import::{Format, Links, json, path, sprite::series::last_digits, text},
    limits,
};

/// Aseprite's own limit for properties, and the levels round those.
const DEPTH: usize = 136;

/// Each sheet with its path from `links.art`, in an order that is the same from whichever is loaded.
pub(super) fn read(bytes: &[u8], links: Links<'_>) -> Result<Vec<(String, Root)>> {
    let mut room = limits::DECODED_BYTES;
    let mut sheets = vec![(path::name(links.art).to_owned(), parse(bytes, &mut room)?)];
    let mut seen = BTreeSet::from([path::normalize(links.art)]);
    let mut next = 0;
    while let Some((sheet, root)) = sheets.get_mut(next) {
        let related = root.meta.as_mut().and_then(|meta| meta.related_multi_packs.take());
        let sheet = sheet.clone();
        for name in related.unwrap_or_default() {
            let reference = path::resolve(&sheet, &name)?;
            if !seen.insert(path::resolve(links.art, &reference)?) {
                continue;
            }
            let most = limits::PAGES;
            ensure!(sheets.len() < most, LimitExceeded, "the pack has over {most} sheets");
            let followed = links.follow(&reference);
            let (path, bytes) = followed.map_err(|error| error.within("`related_multi_packs`"))?;
            let is_sheet = Format::detect("", &bytes) == Some(Format::Sheet);
            ensure!(is_sheet, InvalidData, "{path}: this is in the pack, but is not a JSON sheet");
            sheets.push((reference, parse(&bytes, &mut room).map_err(|it| it.within(&path))?));
        }
        next += 1;
    }
    sheets.sort_by_cached_key(|(sheet, _)| natural_order(path::name(sheet)));
    Ok(sheets)
}

/// What puts `run_2` before `run_10`.
pub(super) fn natural_order(name: &str) -> (String, u64, String) {
    let digits = last_digits(name).unwrap_or(name.len()..name.len());
    let number = name[digits.clone()].parse().unwrap_or_default();
    (name[..digits.start].to_owned(), number, name[digits.end..].to_owned())
}

/// Takes what editors allow, and the raw line breaks that Aseprite writes within user data.
fn parse(bytes: &[u8], room: &mut usize) -> Result<Root> {
    let text = with_strings_escaped(&text::decode(bytes)?, *room);
    let weight = text.len() + json::weigh(&text, |key| [if key == "meta" { 640 } else { 256 }, 64]);
    let most = limits::DECODED_BYTES;
    ensure!(weight <= *room, LimitExceeded, "the file decodes to more than {most} bytes");
    *room -= weight;
    let is_shallow = json::tokens(&text).all(|(_, depth, _)| depth < DEPTH);
    ensure!(is_shallow, LimitExceeded, "the JSON is nested over {DEPTH} deep");
    let options = ParseOptions {
        allow_loose_object_property_names: false,
        allow_missing_commas: false,
        ..ParseOptions::default()
    };
    jsonc_parser::parse_to_serde_value(&text, &options)
        .map_err(|cause| error!(InvalidData, "this is not a valid JSON sheet: {cause}"))
}

/// The text with each control character within a string escaped. It stops once it is past `room`.
fn with_strings_escaped(text: &str, room: usize) -> String {
    let (mut escaped, mut closing, mut rest) = (String::with_capacity(text.len()), "", text);
    while let Some(letter) = rest.chars().next().filter(|_| escaped.len() <= room) {
        let mut length = letter.len_utf8();
        match (closing, letter) {
            ("", '"') => closing = "\"",
            ("", '/') if rest.starts_with("//") => closing = "\n",
            ("", '/') if rest.starts_with("/*") => (closing, length) = ("*/", 2),
            ("\"", '\\') => length += rest[1..].chars().next().map_or(0, char::len_utf8),
            ("\"", ..' ') => {
                _ = write!(escaped, "\\u{:04x}", u32::from(letter));
                rest = &rest[1..];
                continue;
            }
            _ if !closing.is_empty() && rest.starts_with(closing) => {
                (closing, length) = ("", closing.len());
            }
            _ => {}
        }
        escaped += &rest[..length];
        rest = &rest[length..];
    }
    escaped
}
