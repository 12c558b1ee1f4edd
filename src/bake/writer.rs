//! From assets to sections.

use std::{
    collections::{BTreeMap, BTreeSet},
    mem,
    sync::Arc,
};

use super::{
    BakeOptions,
    section::{Entry, Kind, Section},
    wire::Wire,
};
use crate::{
    Memory, Name,
    asset::{Layout, Moves, Slice},
    import::Art,
    program::Program,
    shared::{Digest, Erased},
};

#[derive(Default)]
pub(super) struct Writer {
    /// Present when the sections are for a file.
    pub options: Option<BakeOptions>,
    /// The folder of the controller that is being written, which a file's paths start from.
    pub folder: String,
    /// The controller's, once it has been written.
    pub layout: Option<Arc<Layout>>,
    /// The sheets that are written in place of others.
    pub moves: Moves,
    /// Present when it only counts what the assets hold.
    pub memory: Option<Memory>,
    /// Present when it lists the names that it writes.
    pub names: Option<BTreeSet<Name>>,
    pub open: Open,
    sections: Vec<Entry<'static>>,
    digests: Vec<Digest>,
    by_digest: BTreeMap<Digest, u32>,
    /// It holds each asset, so that no other takes its address.
    by_address: BTreeMap<usize, (u32, Erased)>,
}

/// The section that is being written.
#[derive(Default)]
pub(super) struct Open {
    pub bytes: Vec<u8>,
    pub is_unique: bool,
    /// Those of the last region.
    pub slices: Arc<[Slice]>,
    links: Vec<u32>,
    kind: Kind,
}

impl Writer {
    pub fn in_memory() -> Self {
        Self::default()
    }

    pub fn for_file(options: BakeOptions) -> Self {
        Self { options: Some(options), ..Self::default() }
    }

    pub fn finish(self) -> Vec<Entry<'static>> {
        self.sections
    }

    /// Writes a controller's section, and gives its index.
    pub fn controller(&mut self, program: &Program, art: &Art) -> u32 {
        self.layout.clone_from(&program.layout);
        self.add((Kind::Program, 1), None, &|to| {
            to.holds(size_of::<Program>());
            program.write(to);
            art.sprites.write(to);
            art.model.write(to);
        })
    }

    /// Writes any value as a controller's section, and gives its index.
    pub fn unshared(&mut self, value: &impl Wire) -> u32 {
        self.add((Kind::Program, 1), None, &|to| value.write(to))
    }

    /// Refers to an asset, whose section is written the first time.
    pub fn section<T: Section>(&mut self, asset: &Arc<T>) {
        self.link(asset.clone(), (T::KIND, T::VERSION), &|to| {
            to.holds(size_of::<T>());
            Section::write(&**asset, to);
        });
    }

    fn link(&mut self, asset: Erased, header: (Kind, u32), write: &dyn Fn(&mut Self)) {
        let address = Arc::as_ptr(&asset).addr();
        let known = self.by_address.get(&address).map(|&(index, _)| index);
        let index = known.unwrap_or_else(|| self.add(header, Some(asset.clone()), write));
        self.by_address.insert(address, (index, asset));
        self.open.links.len().write(self);
        self.open.links.push(index);
    }

    fn add(
        &mut self,
        (kind, version): (Kind, u32),
        asset: Option<Erased>,
        write: &dyn Fn(&mut Self),
    ) -> u32 {
        let outer = mem::replace(&mut self.open, Open { kind, ..Open::default() });
        write(self);
        let Open { bytes, is_unique, links, .. } = mem::replace(&mut self.open, outer);
        let mut entry = Entry {
            kind: kind as u32,
            version,
            is_unique,
            links,
            bytes: bytes.into(),
            original: None,
        };
        let digest = entry.digest(&self.digests);
        if let Some(asset) = asset.filter(|_| self.options.is_none() && entry.links.is_empty()) {
            (entry.original, entry.bytes) = (Some((asset, digest)), Default::default());
        }
        *self.by_digest.entry(digest).or_insert_with(|| {
            self.sections.push(entry);
            self.digests.push(digest);
            self.sections.len() as u32 - 1
        })
    }

    pub fn plain<T: serde::Serialize + ?Sized>(&mut self, value: &T) {
        let bytes = mem::take(&mut self.open.bytes);
        self.open.bytes = postcard::to_extend(value, bytes).expect("a vector has room");
    }

    /// Writes bytes after their count.
    pub fn bytes(&mut self, bytes: &[u8]) {
        bytes.len().write(self);
        self.holds(bytes.len());
        if self.memory.is_none() {
            self.open.bytes.extend_from_slice(bytes);
        }
    }

    /// Counts memory towards the kind of the section that is being written.
    #[inline(never)]
    pub fn holds(&mut self, bytes: usize) {
        if let Some(memory) = &mut self.memory {
            *self.open.kind.share_of(memory) += bytes;
        }
    }

    #[inline(never)]
    pub fn tag(&mut self, tag: u32) {
        tag.write(self);
    }

    pub fn field(&mut self, tag: u32, value: &impl Wire) {
        self.tag(tag);
        value.write(self);
    }

    /// Writes a field, unless it comes out as its default does.
    #[inline(never)]
    pub fn field_unless<T: Wire>(&mut self, tag: u32, value: &T, default: &T) {
        let start = self.open.bytes.len();
        self.field(tag, value);
        let end = self.open.bytes.len();
        self.field(tag, default);
        self.drop_default(start, end);
    }

    fn drop_default(&mut self, start: usize, end: usize) {
        let (value, default) = self.open.bytes[start..].split_at(end - start);
        self.open.bytes.truncate(if value == default { start } else { end });
    }

    pub fn end_record(&mut self) {
        self.tag(0);
    }
}
