//! Text as editors save it.

use std::borrow::Cow;

use crate::{Result, error::error};

/// Decodes UTF-8, or what a byte-order mark says that the text is.
#[cfg(feature = "compile")]
#[doc(hidden)]
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    use encoding_rs::{Encoding, UTF_8};

    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let bytes = &bytes[mark..];
    match encoding.decode_without_bom_handling_and_without_replacement(bytes) {
        Some(text) if !text.bytes().take(2).any(|byte| byte == 0) => Ok(text),
        None if encoding != UTF_8 => {
            Err(error!(InvalidData, "the UTF-16 text is damaged or cut off"))
        }
        _ => {
            let sound =
                bytes[..Encoding::utf8_valid_up_to(bytes)].iter().take_while(|it| **it != 0);
            let line = 1 + sound.filter(|&&byte| byte == b'\n').count();
            Err(error!(InvalidData, "line {line} is not UTF-8 text; save the file as UTF-8"))
        }
    }
}

#[cfg(not(feature = "compile"))]
pub(crate) fn decode(_: &[u8]) -> Result<Cow<'_, str>> {
    Err(error!(Unsupported, "this build cannot read text files: it lacks the `compile` feature"))
}
