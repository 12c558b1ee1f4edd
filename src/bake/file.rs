//! What surrounds the sections. The fixed numbers are little-endian.
//!
//! | Bytes | Field |
//! | --- | --- |
//! | 8 | `\x89KNB\r\n\x1a\n`, which a change of line ends would spoil |
//! | 4 | The format |
//! | 8 | The length of the content |
//! | any | The content, in postcard: each controller's name and section, then the sections |
//! | 8 | The XXH3 hash of all before it |

use std::{borrow::Cow, collections::BTreeSet};

use xxhash_rust::xxh3::xxh3_64;

use super::{
    BakeOptions, Reader, Whole, Writer, check,
    reader::{damaged, too_new},
    section::Entry,
    wire::Wire,
};
use crate::{
    Error, ErrorKind, Result,
    asset::Moves,
    error::{ensure, error, unknown},
    import::{Art, BAKED_MARK, path},
    limits,
    math::FloatMode,
    name,
    program::Program,
};

const FORMAT: u32 = 1;
const HEADER_BYTES: usize = 20;

/// Bakes controllers, each with the path that it was loaded from.
pub(crate) fn write_file(
    controllers: &[(&str, &Program, &Art)],
    options: BakeOptions,
    moves: Moves,
) -> Result<Vec<u8>> {
    ensure!(!controllers.is_empty(), InvalidArgument, "there is no controller to bake");
    let (mut writer, mut listed, mut names) =
        (Writer::for_file(options), Vec::new(), BTreeSet::new());
    writer.moves = moves;
    for &(source, program, art) in controllers {
        let (name, advice) = (program.name, "give each a `name` of its own");
        ensure!(
            names.insert(name),
            InvalidArgument,
            "two controllers are called `{name}`; {advice}"
        );
        writer.folder = path::normalize(&path::folder(source));
        listed.push((name.to_string(), writer.controller(program, art)));
    }
    seal(BAKED_MARK, listed, writer)
}

/// A file of all the writer's sections, of which some are `listed` by name.
pub(super) fn seal(mark: [u8; 8], listed: Vec<(String, u32)>, writer: Writer) -> Result<Vec<u8>> {
    let (sections, mut file) = (writer.finish(), Writer::in_memory());
    file.open.bytes = [&mark[..], &FORMAT.to_le_bytes(), &[0; 8]].concat();
    (listed, sections.len()).write(&mut file);
    for Entry { kind, version, is_unique, links, bytes, .. } in sections {
        ((kind, version, is_unique), links).write(&mut file);
        file.bytes(&bytes);
    }
    let mut bytes = file.open.bytes;
    let length = (bytes.len() - HEADER_BYTES) as u64;
    bytes[HEADER_BYTES - 8..HEADER_BYTES].copy_from_slice(&length.to_le_bytes());
    bytes.extend(xxh3_64(&bytes).to_le_bytes());
    let (size, most) = (bytes.len(), limits::FILE_BYTES);
    ensure!(size <= most, LimitExceeded, "the file would have {size} bytes; the limit is {most}");
    Ok(bytes)
}

/// A file whose checksum is right, and whose sections have been found.
pub(crate) struct BakedFile<'a> {
    controllers: Vec<(&'a str, u32)>,
    sections: Vec<Entry<'a>>,
}

impl<'a> BakedFile<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        Self::open_marked(BAKED_MARK, bytes).map_err(blame_file)
    }

    pub(super) fn open_marked(mark: [u8; 8], bytes: &'a [u8]) -> Result<Self> {
        content(mark, bytes).and_then(Self::index)
    }

    /// Reads the first section that is listed, which is no controller's.
    pub(super) fn read_first<T: Wire>(&self) -> Result<T> {
        Reader::new(&self.sections, limits::BAKED_BYTES).unshared(self.controllers[0].1)
    }

    fn index(content: &'a [u8]) -> Result<Self> {
        let unreadable = |_| damaged("its list of sections cannot be read");
        let ((controllers, count), mut rest): ((Vec<_>, usize), _) =
            postcard::take_from_bytes(content).map_err(unreadable)?;
        let most = limits::SECTIONS;
        ensure!(count <= most, LimitExceeded, "it has {count} sections; the limit is {most}");
        let mut sections = Vec::new();
        for index in 0..count {
            let (kind, version, is_unique, links, bytes): (_, _, _, &[u8], &[u8]);
            ((kind, version, is_unique, links, bytes), rest) =
                postcard::take_from_bytes(rest).map_err(unreadable)?;
            let links =
                Vec::from_iter(links.as_chunks().0.iter().map(|&it| u32::from_le_bytes(it)));
            if links.iter().any(|&link| link as usize >= index) {
                return Err(damaged("a section refers to a later one"));
            }
            let bytes = Cow::Borrowed(bytes);
            sections.push(Entry { kind, version, is_unique, links, bytes, original: None });
        }
        let distinct = BTreeSet::from_iter(controllers.iter().map(|&(_, section)| section));
        if distinct.len() != controllers.len().max(1) || !rest.is_empty() {
            return Err(damaged("its list of controllers or of sections is wrong"));
        }
        Ok(Self { controllers, sections })
    }

    /// The names of its controllers, in the order in which they were given.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &'a str> + Clone {
        self.controllers.iter().map(|&(name, _)| name)
    }

    /// The index of the controller of this name, or of the only one.
    pub fn choose(&self, name: Option<&str>) -> Result<usize> {
        let Some(name) = name else {
            let count = self.controllers.len();
            let names = || Vec::from_iter(self.names().take(12)).join("`, `");
            ensure!(
                count == 1,
                InvalidArgument,
                "it holds {count} controllers; name one, such as `{}`",
                names()
            );
            return Ok(0);
        };
        let found = self.names().position(|known| known == name);
        found.ok_or_else(|| unknown("controller", name, self.names()))
    }

    /// Reads and checks some of its controllers.
    pub fn read(&self, indices: std::ops::Range<usize>) -> Result<Vec<Whole>> {
        let _mode = FloatMode::standard();
        let mut reader = Reader::new(&self.sections, limits::BAKED_BYTES);
        let mut checked = check::Checked::default();
        let read = |&(name, section): &(&str, u32)| {
            let whole = reader.controller(section)?;
            ensure!(whole.program.name == name.into(), InvalidData, "`{name}` has another name");
            whole.program.validate()?;
            checked.art(&whole).map(|()| whole)
        };
        name::keep_if_ok(|| self.controllers[indices].iter().map(read).collect())
            .map_err(blame_file)
    }
}

/// Tells one file from another, far more quickly than a source's hash would.
pub fn file_hash(bytes: &[u8]) -> u64 {
    xxh3_64(bytes)
}

fn content(mark: [u8; 8], bytes: &[u8]) -> Result<&[u8]> {
    let size = bytes.len();
    let begins_well = mark.starts_with(&bytes[..size.min(mark.len())]);
    ensure!(begins_well, InvalidData, "it does not start as one does; was it copied as text?");
    let cut_off = || error!(InvalidData, "it is cut off after {size} bytes");
    let (sealed, hash) = bytes.split_last_chunk().ok_or_else(cut_off)?;
    let (format, rest) =
        sealed.get(mark.len()..).and_then(<[u8]>::split_first_chunk).ok_or_else(cut_off)?;
    let (length, content) = rest.split_first_chunk().ok_or_else(cut_off)?;
    let extra =
        (content.len() as u64).checked_sub(u64::from_le_bytes(*length)).ok_or_else(cut_off)?;
    ensure!(extra == 0, InvalidData, "{extra} bytes follow its end");
    ensure!(
        xxh3_64(sealed) == u64::from_le_bytes(*hash),
        InvalidData,
        "its checksum does not match"
    );
    if u32::from_le_bytes(*format) == FORMAT { Ok(content) } else { Err(too_new()) }
}

/// What an asset's constructor takes for a wrong argument is here damage.
pub(super) fn blame_file(cause: Error) -> Error {
    match cause.kind() {
        ErrorKind::Unsupported | ErrorKind::LimitExceeded => cause,
        _ => error!(InvalidData, "the baked file is damaged: {cause}"),
    }
}
