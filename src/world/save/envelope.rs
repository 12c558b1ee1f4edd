//! What surrounds a save's content in every format. All numbers are little-endian.
//!
//! | Bytes | Field |
//! | --- | --- |
//! | 8 | `KINEOSAV` |
//! | 4 | The format |
//! | 8 | The length of the content |
//! | any | The content |
//! | 8 | The FNV-1a hash of all before it |

use crate::{
    Name, Result,
    error::{ensure, error},
};

const MAGIC: &[u8; 8] = b"KINEOSAV";

pub(super) fn seal(format: u32, content: &[u8]) -> Vec<u8> {
    let length = content.len() as u64;
    let mut bytes = [&MAGIC[..], &format.to_le_bytes(), &length.to_le_bytes(), content].concat();
    bytes.extend(Name::of_bytes(&bytes).0.to_le_bytes());
    bytes
}

/// Gives the format and the content.
pub(super) fn open(bytes: &[u8]) -> Result<(u32, &[u8])> {
    let size = bytes.len();
    let begins_well = MAGIC.starts_with(&bytes[..size.min(MAGIC.len())]);
    ensure!(begins_well, InvalidData, "this is not a Kineo save, or its start is damaged");
    let cut_off =
        || error!(InvalidData, "the save is cut off or damaged: it ends after {size} bytes");
    let (sealed, hash) = bytes.split_last_chunk().ok_or_else(cut_off)?;
    let (format, rest) =
        sealed.get(MAGIC.len()..).and_then(<[u8]>::split_first_chunk).ok_or_else(cut_off)?;
    let (length, content) = rest.split_first_chunk().ok_or_else(cut_off)?;
    let extra =
        (content.len() as u64).checked_sub(u64::from_le_bytes(*length)).ok_or_else(cut_off)?;
    ensure!(extra == 0, InvalidData, "the save is damaged: {extra} bytes follow its end");
    let intact = Name::of_bytes(sealed).0 == u64::from_le_bytes(*hash);
    ensure!(intact, InvalidData, "the save is damaged: its checksum does not match");
    Ok((u32::from_le_bytes(*format), content))
}
