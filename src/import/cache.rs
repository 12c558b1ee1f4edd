//! Parsed art, kept from one load to the next. Only files that offer a cache use one, as the
//! editor's do.

use std::{any::Any, cell::RefCell, sync::Arc};

use parking_lot::Mutex;

use super::{Bounds, Files, Links, ModelFile, Source, SpriteFile, SpriteOptions};
use crate::{
    Name, Result,
    name::{self, Texts},
    shared::Digest,
};

/// The art that was parsed last, up to a number of bytes.
#[doc(hidden)]
pub struct ImportCache {
    most_bytes: usize,
    /// The one that was used last is last.
    entries: Mutex<Vec<Arc<Entry>>>,
}

/// What a parse depends on, apart from the content of files.
#[derive(PartialEq)]
struct Request {
    art: String,
    document: Option<String>,
    options: Option<SpriteOptions>,
}

/// A file that the art refers to, with the digest of its content if it could be read.
type Linked = (String, Option<Digest>);

struct Entry {
    request: Request,
    content: Digest,
    linked: Vec<Linked>,
    /// Those that the parse interned, which each program that uses it must own.
    names: Texts,
    art: Box<dyn Any + Send + Sync>,
    bytes: usize,
}

impl ImportCache {
    pub fn new(most_bytes: usize) -> Self {
        Self { most_bytes, entries: Mutex::default() }
    }

    /// About how much it holds.
    pub fn bytes(&self) -> usize {
        self.entries.lock().iter().map(|entry| entry.bytes).sum()
    }

    fn get<T: Any + Clone + Send + Sync>(
        &self,
        (bytes, links, options): (&[u8], Links<'_>, Option<&SpriteOptions>),
        parse: &dyn Fn(Links<'_>) -> Result<T>,
        size: fn(&T) -> usize,
    ) -> Result<T> {
        let (art, document) = (links.art.to_owned(), links.document.map(str::to_owned));
        let (request, content) =
            (Request { art, document, options: options.cloned() }, digest(bytes));
        let earlier = self.entries.lock().iter().find(|it| it.request == request).cloned();
        let current = earlier.filter(|it| it.content == content && it.has_same_links(links.files));
        let (art, entry) = match current.and_then(|it| Some((it.art.downcast_ref().cloned()?, it)))
        {
            Some(found) => found,
            None => {
                let files = Noting { files: links.files, linked: RefCell::default() };
                let parse = || Ok((parse(Links { files: &files, ..links })?, name::pending()));
                let (art, names) = name::outside_load(|| name::keep_if_ok(parse))?;
                let (linked, bytes) = (files.linked.into_inner(), bytes.len() + size(&art));
                let entry =
                    Entry { request, content, linked, names, art: Box::new(art.clone()), bytes };
                (art, Arc::new(entry))
            }
        };
        entry.names.values().try_for_each(|text| Name::intern(text).map(drop))?;
        self.keep(entry);
        Ok(art)
    }

    fn keep(&self, entry: Arc<Entry>) {
        let mut entries = self.entries.lock();
        entries.retain(|other| other.request != entry.request);
        entries.extend((entry.bytes <= self.most_bytes).then_some(entry));
        let mut held: usize = entries.iter().map(|entry| entry.bytes).sum();
        while held > self.most_bytes {
            held -= entries.remove(0).bytes;
        }
    }
}

impl Entry {
    /// Reading them also tells the load what it depends on.
    fn has_same_links(&self, files: &dyn Files) -> bool {
        let now = |path| name::outside_load(|| files.read(path)).ok().as_deref().map(digest);
        self.linked.iter().all(|(path, content)| now(path) == *content)
    }
}

fn digest(bytes: &[u8]) -> Digest {
    Digest::default().with(bytes)
}

struct Noting<'a> {
    files: &'a dyn Files,
    linked: RefCell<Vec<Linked>>,
}

impl Files for Noting<'_> {
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        let bytes = self.files.read(path);
        self.linked.borrow_mut().push((path.to_owned(), bytes.as_deref().ok().map(digest)));
        bytes
    }

    fn source(&self, path: &str) -> Source {
        self.files.source(path)
    }

    fn bounds(&self) -> Bounds {
        self.files.bounds()
    }
}

impl ModelFile {
    /// As [`ModelFile::parse`], through the files' cache if they have one.
    pub(crate) fn import(bytes: &[u8], links: Links<'_>) -> Result<Self> {
        let parse = |links: Links<'_>| Self::parse(bytes, links);
        let Some(cache) = links.files.cache() else { return parse(links) };
        cache.get((bytes, links, None), &parse, Self::decoded_bytes)
    }

    fn decoded_bytes(&self) -> usize {
        let channels = self.takes.iter().flat_map(|take| &take.channels);
        let meshes = self.meshes.iter().map(|mesh| &mesh.geometry).map(|it| {
            let morphs: usize = it.morphs.iter().map(|offsets| size_of_val(&offsets[..])).sum();
            size_of_val(&it.vertices[..]) + size_of_val(&it.indices[..]) + morphs
        });
        let images = self.images.iter().map(|image| image.encoded.len());
        channels.map(|channel| channel.keys.bytes()).chain(meshes).chain(images).sum()
    }
}

impl SpriteFile {
    /// As [`SpriteFile::parse`], through the files' cache if they have one.
    pub(crate) fn import(bytes: &[u8], links: Links<'_>, options: &SpriteOptions) -> Result<Self> {
        let parse = |links: Links<'_>| Self::parse(bytes, links, options);
        let Some(cache) = links.files.cache() else { return parse(links) };
        cache.get((bytes, links, Some(options)), &parse, Self::decoded_bytes)
    }

    fn decoded_bytes(&self) -> usize {
        let pixels = self.sheet.pages().iter().filter_map(|page| page.pixels()).map(<[u8]>::len);
        pixels.sum::<usize>() + size_of_val(self.sheet.regions()) + size_of_val(&self.frames[..])
    }
}
