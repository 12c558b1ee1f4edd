//! Text as editors save it.

use std::borrow::Cow;

use crate::{Result, error::error};

/// Decodes UTF-8 or UTF-16, with or without a byte-order mark.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    match bytes {
        [0xef, 0xbb, 0xbf, rest @ ..] => utf8(rest),
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [1..=0x7f, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..=0x7f, ..] => utf16(bytes, u16::from_be_bytes),
        _ => utf8(bytes),
    }
}

fn utf8(bytes: &[u8]) -> Result<Cow<'_, str>> {
    str::from_utf8(bytes).map(Cow::Borrowed).map_err(|fault| {
        let line = bytes[..fault.valid_up_to()].split(|&byte| byte == b'\n').count();
        error!(InvalidData, "line {line} is not UTF-8 text; save the file as UTF-8")
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Cow<'_, str>> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let text: Result<String, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
    let text = text.ok().filter(|_| odd_byte.is_empty());
    text.map(Cow::Owned).ok_or_else(|| error!(InvalidData, "the UTF-16 text is damaged or cut off"))
}
