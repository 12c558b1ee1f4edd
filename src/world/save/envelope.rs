//! What surrounds a save's content in every format. All numbers are little-endian.
//!
//! | Bytes | Field |
//! | --- | --- |
//! | 8 | `KINEOSAV` |
//! | 4 | The format |
//! | 8 | The length of the content |
//! | any | The content |
//! | 8 | The FNV-1a hash of all before it |

use serde::{Deserialize, Serialize};

use crate::{
    Name, Result,
    error::{ensure, error},
};

const MAGIC: &[u8; 8] = b"KINEOSAV";
const FORMAT: u32 = 1;

pub(super) fn seal(content: &impl Serialize) -> Vec<u8> {
    let content = postcard::to_allocvec(content).expect("a save is plain data");
    let length = content.len() as u64;
    let mut bytes = [&MAGIC[..], &FORMAT.to_le_bytes(), &length.to_le_bytes(), &content].concat();
    bytes.extend(Name::of_bytes(&bytes).0.to_le_bytes());
    bytes
}

pub(super) fn open<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T> {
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
    let format = u32::from_le_bytes(*format);
    ensure!(
        format == FORMAT,
        Unsupported,
        "the save is in format {format}, and this version of Kineo reads only format {FORMAT}"
    );
    postcard::from_bytes(content)
        .map_err(|cause| error!(InvalidData, "the save is damaged: {cause}"))
}
