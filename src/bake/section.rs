//! Sections: the parts of a baked file that controllers share.

use std::{
    any::Any,
    borrow::Cow,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

use super::{Reader, Writer, wire::Wire};
use crate::{
    Result,
    shared::{Digest, Erased},
};

/// What a section holds. A number is never used again for something else.
#[derive(Clone, Copy, Default)]
pub(super) enum Kind {
    #[default]
    Program = 1,
    Clip = 2,
    JointTracks = 3,
    RootTrack = 4,
    Skeleton = 5,
    Layout = 6,
    Model = 7,
    Geometry = 8,
    Pages = 9,
    Sheet = 10,
    SpriteFile = 11,
    Equipment = 12,
}

/// An asset that is held by `Arc`, and baked once however many refer to it.
pub(super) trait Section: Any + Send + Sync + Sized {
    const KIND: Kind;
    /// Rises when the content changes by more than a new field. [`Section::read`] goes on reading
    /// every earlier one, by [`Reader::version`].
    const VERSION: u32 = 1;

    fn write(&self, to: &mut Writer);

    fn read(from: &mut Reader<'_>) -> Result<Arc<Self>>;

    /// Runs at each reference to it, whether it was read or found.
    fn on_read(_this: &Arc<Self>, _from: &mut Reader<'_>) {}
}

impl<T: Section> Wire for Arc<T> {
    fn write(&self, to: &mut Writer) {
        to.section(self);
    }

    fn read(from: &mut Reader<'_>) -> Result<Self> {
        from.section().inspect(|this| T::on_read(this, from))
    }
}

/// Makes a section of a type that is [`Wire`].
macro_rules! section {
    ($asset:ty: $kind:ident) => {
        impl $crate::bake::section::Section for $asset {
            const KIND: $crate::bake::section::Kind = $crate::bake::section::Kind::$kind;

            fn write(&self, to: &mut $crate::bake::Writer) {
                $crate::bake::wire::Wire::write(self, to);
            }

            fn read(from: &mut $crate::bake::Reader<'_>) -> $crate::Result<std::sync::Arc<Self>> {
                $crate::bake::wire::Wire::read(from).map(std::sync::Arc::new)
            }
        }
    };
}

pub(super) use section;

/// A section as bytes. They refer to other sections by their places in `links`, and so do not
/// depend on what else the file holds.
#[derive(Default)]
pub(super) struct Entry<'a> {
    pub kind: u32,
    pub version: u32,
    /// Whether it is itself only, however like another: the stand-in for a host's texture is.
    pub is_unique: bool,
    /// The indices of the sections that it refers to, which all come before it.
    pub links: Vec<u32>,
    pub bytes: Cow<'a, [u8]>,
    /// In memory, what a section with no links was written from, which saves reading it back.
    pub original: Option<(Erased, Digest)>,
}

impl Entry<'_> {
    /// The digest of it and of all that it refers to, given those of the sections before it.
    pub fn digest(&self, earlier: &[Digest]) -> Digest {
        static SERIAL: AtomicUsize = AtomicUsize::new(1);
        if let Some((_, digest)) = self.original {
            return digest;
        }
        let serial = if self.is_unique { SERIAL.fetch_add(1, Ordering::Relaxed) } else { 0 };
        let header = [self.kind as usize, self.version as usize, self.links.len(), serial];
        let own = Digest::default().with(&header).with(&self.bytes);
        self.links.iter().fold(own, |digest, &link| earlier[link as usize].after(digest))
    }
}
