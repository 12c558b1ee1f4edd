//! From sections to assets. It trusts no byte.

use std::{mem, sync::Arc};

use super::{
    Whole,
    section::{Entry, Kind, Section},
    wire::Wire,
};
use crate::{
    Error, Result,
    asset::{Layout, Slice},
    error::{ensure, error},
    import::Art,
    limits,
    shared::{Digest, Erased},
};

/// Lists within lists: those of a blend that is nested to the limit, and those round it.
const DEPTH: usize = 2 * limits::NESTING;

pub(super) struct Reader<'a> {
    /// The controller's, once it has been read.
    pub layout: Option<Arc<Layout>>,
    pub open: Open<'a>,
    sections: &'a [Entry<'a>],
    /// Of the sections that some controller has needed so far.
    digests: Vec<Digest>,
    loaded: Vec<Option<Erased>>,
    /// The bytes that it may still allocate, since one in the file can stand for hundreds.
    allowance: usize,
    depth: usize,
}

/// The section that is being read.
#[derive(Default)]
pub(super) struct Open<'a> {
    /// Those of the last region.
    pub slices: Arc<[Slice]>,
    bytes: &'a [u8],
    links: &'a [u32],
    version: u32,
    is_unique: bool,
}

pub(super) fn damaged(cause: &str) -> Error {
    error!(InvalidData, "{cause}")
}

pub(super) fn too_new() -> Error {
    error!(Unsupported, "it uses something that this version of Kineo lacks; bake it with this one")
}

impl<'a> Reader<'a> {
    /// Each section's links must be to earlier ones.
    pub fn new(sections: &'a [Entry<'a>], allowance: usize) -> Self {
        let (digests, loaded) =
            (vec![Digest::default(); sections.len()], vec![None; sections.len()]);
        Self { layout: None, open: Open::default(), sections, digests, loaded, allowance, depth: 0 }
    }

    pub fn controller(&mut self, index: u32) -> Result<Whole> {
        self.layout = None;
        let (program, (sprites, model)) = self.unshared(index)?;
        let art = Art { sprites, model, ..Art::default() };
        Ok(Whole { program, art })
    }

    /// Reads a section that nothing refers to.
    pub fn unshared<T: Wire>(&mut self, index: u32) -> Result<T> {
        let entry = self.entry(index as usize, (Kind::Program as u32, 1))?;
        self.digest_all(&entry.links);
        let outer = self.enter(entry);
        let value = T::read(self)?;
        self.leave(outer).map(|()| value)
    }

    /// Works out the digests of these sections and of all that they refer to, and of no others.
    fn digest_all(&mut self, links: &[u32]) {
        let mut pending = Vec::from_iter(links.iter().map(|&link| (link as usize, false)));
        while let Some((index, are_links_done)) = pending.pop() {
            let entry = &self.sections[index];
            if are_links_done {
                self.digests[index] = entry.digest(&self.digests);
            } else if self.digests[index] == Digest::default() {
                pending.push((index, true));
                pending.extend(entry.links.iter().map(|&link| (link as usize, false)));
            }
        }
    }

    /// The asset that is referred to next. It is read only if the process has none like it.
    pub fn section<T: Section>(&mut self) -> Result<Arc<T>> {
        let (index, entry) = self.link((T::KIND as u32, T::VERSION))?;
        let own = |asset: &Erased| asset.clone().downcast::<T>().ok();
        let digest = self.digests[index];
        let asset = match self.loaded[index].as_ref().and_then(own).or_else(|| digest.find()) {
            Some(asset) => asset,
            None => digest.keep(match entry.original.as_ref().and_then(|(it, _)| own(it)) {
                Some(original) => original,
                None => {
                    self.spend(size_of::<T>())?;
                    let outer = self.enter(entry);
                    let asset = <T as Section>::read(self)?;
                    self.leave(outer).map(|()| asset)?
                }
            }),
        };
        self.loaded[index] = Some(asset.clone());
        Ok(asset)
    }

    fn link(&mut self, header: (u32, u32)) -> Result<(usize, &'a Entry<'a>)> {
        let link = self.open.links.get(usize::read(self)?);
        let index = *link.ok_or_else(|| damaged("a section refers to nothing"))? as usize;
        Ok((index, self.entry(index, header)?))
    }

    fn entry(&self, index: usize, (kind, newest): (u32, u32)) -> Result<&'a Entry<'a>> {
        let entry =
            self.sections.get(index).filter(|entry| entry.kind == kind && entry.version > 0);
        let entry = entry.ok_or_else(|| damaged("a section is missing or of the wrong kind"))?;
        if entry.version > newest { Err(too_new()) } else { Ok(entry) }
    }

    fn enter(&mut self, entry: &'a Entry<'a>) -> Open<'a> {
        let Entry { bytes, links, .. } = entry;
        let (version, is_unique, slices) = (entry.version, entry.is_unique, Arc::default());
        mem::replace(&mut self.open, Open { slices, bytes, links, version, is_unique })
    }

    fn leave(&mut self, outer: Open<'a>) -> Result<()> {
        let done = mem::replace(&mut self.open, outer);
        if done.bytes.is_empty() { Ok(()) } else { Err(damaged("a section runs on past its end")) }
    }

    /// The version of the section that is being read.
    #[expect(dead_code, reason = "every section is at its first version")]
    pub fn version(&self) -> u32 {
        self.open.version
    }

    /// Whether the section that is being read is never shared by its content.
    pub fn is_unique(&self) -> bool {
        self.open.is_unique
    }

    /// The skeleton of the controller, for what is laid out as it is.
    pub fn layout(&self) -> Result<Arc<Layout>> {
        self.layout.clone().ok_or_else(|| damaged("joints are used, but there is no skeleton"))
    }

    pub fn plain<T: serde::Deserialize<'a>>(&mut self) -> Result<T> {
        let taken = postcard::take_from_bytes(self.open.bytes);
        let (value, rest) = taken.map_err(|_| damaged("a number or a text cannot be read"))?;
        self.open.bytes = rest;
        Ok(value)
    }

    /// Reads items of `N` bytes each, after the count of their bytes.
    pub fn chunks<const N: usize>(&mut self) -> Result<&'a [[u8; N]]> {
        let bytes: &[u8] = self.plain()?;
        self.spend(bytes.len())?;
        match bytes.as_chunks() {
            (items, []) => Ok(items),
            _ => Err(damaged("a list ends within an item")),
        }
    }

    /// Accounts for memory, before it is allocated where that can be.
    pub fn spend(&mut self, bytes: usize) -> Result<()> {
        let most = limits::BAKED_BYTES;
        ensure!(bytes <= self.allowance, LimitExceeded, "it decodes to more than {most} bytes");
        self.allowance -= bytes;
        Ok(())
    }

    /// Gives the length of a list whose items each take `size` bytes of memory.
    pub fn enter_list(&mut self, size: usize) -> Result<usize> {
        let count = usize::read(self)?;
        self.depth += 1;
        if count > self.open.bytes.len() || self.depth > DEPTH {
            return Err(damaged("a list is longer than its section, or nested too deep"));
        }
        self.spend(count.saturating_mul(size)).map(|()| count)
    }

    pub fn leave_list(&mut self) {
        self.depth -= 1;
    }

    #[inline(never)]
    pub fn tag(&mut self) -> Result<u32> {
        self.plain()
    }

    /// Passes the next tag, if it is this one.
    #[inline(never)]
    pub fn has_field(&mut self, tag: u32) -> bool {
        let next = postcard::take_from_bytes::<u32>(self.open.bytes).ok();
        next.filter(|&(next, _)| next == tag).map(|(_, rest)| self.open.bytes = rest).is_some()
    }

    #[inline(never)]
    pub fn field<T: Wire>(&mut self, tag: u32) -> Result<T> {
        if self.has_field(tag) { T::read(self) } else { Err(damaged("a field is missing")) }
    }

    #[inline(never)]
    pub fn end_record(&mut self) -> Result<()> {
        if self.tag()? == 0 { Ok(()) } else { Err(too_new()) }
    }
}
