//! The files that art refers to. A downloaded model must not make Kineo hand out an unrelated file,
//! so each must be of the kind that is asked for, and near.

use std::path::Path;

use super::{Files, Source, disk::real_path, path};
use crate::{Result, error::ensure};

const ADVICE: &str = "to allow it, give the load a `folder` that holds both";

/// The way from a file of art to the files that it names.
#[derive(Clone, Copy)]
pub(crate) struct Links<'a> {
    pub files: &'a dyn Files,
    /// The path of the art.
    pub art: &'a str,
    /// The path of the document that names the art, if one does.
    pub document: Option<&'a str>,
}

impl Links<'_> {
    /// The path and the content of a file, whose kind the caller checks as it reads it.
    pub fn follow(&self, reference: &str) -> Result<(String, Vec<u8>)> {
        let path = path::resolve(self.art, reference)?;
        let is_allowed = self.is_offered(&path) || self.is_near(&path);
        ensure!(
            is_allowed,
            Io,
            "{path}: this is further from {} than the next folder; {ADVICE}",
            self.art
        );
        let bytes = self.files.load(&path)?;
        Ok((path, bytes))
    }

    /// An image in any format, which the host gets as it is.
    #[cfg(any(feature = "gltf", feature = "fbx"))]
    pub fn image(&self, reference: &str) -> Result<Vec<u8>> {
        let (path, bytes) = self.follow(reference)?;
        let is_basis = path::extension(&path) == "basis" && bytes.starts_with(b"sB");
        let is_image =
            is_basis || bytes.starts_with(b"\xabKTX") || imagesize::blob_size(&bytes).is_ok();
        ensure!(is_image, InvalidData, "{path}: this is not an image");
        Ok(bytes)
    }

    /// Plain bytes. Nothing in them shows their kind, so their name or their place must.
    pub fn buffer(&self, reference: &str) -> Result<Vec<u8>> {
        let path = path::resolve(self.art, reference)?;
        let place = self.place(&path, &path);
        let beside = path::normalize(&path::folder(&place));
        // The model may itself be a link.
        let homes = [
            self.place(&path::folder(self.art), &path),
            path::folder(&self.place(self.art, &path)),
        ];
        let is_buffer = ["bin", "glbin", "glbuf"].contains(&&*path::extension(&place))
            || homes.iter().any(|home| path::normalize(home) == beside);
        let is_allowed = is_buffer || self.is_offered(&path);
        ensure!(
            is_allowed,
            Io,
            "{path}: a buffer must be a `.bin` or lie beside its model; {ADVICE}"
        );
        self.follow(reference).map(|(_, bytes)| bytes)
    }

    /// Whether the host has already said what the load may read.
    fn is_offered(&self, path: &str) -> bool {
        self.files.source(path) == Source::Given || self.files.bounds().folder.is_some()
    }

    /// Whether a file is within the parent of the art's folder, or of the document's.
    fn is_near(&self, path: &str) -> bool {
        let homes = || [Some(self.art), self.document].into_iter().flatten();
        let around = |home: &str| {
            let folder = path::folder(home);
            [path::normalize(&format!("{folder}..")), path::normalize(&folder)]
        };
        let is_near_as_text = homes().flat_map(around).any(|it| path::confine(path, &it).is_ok());
        if self.files.source(path) != Source::Disk {
            return is_near_as_text;
        }
        let bounds = self.files.bounds();
        let real = |path: &str| real_path(&bounds.on_disk(path));
        // A home that is itself a link has its neighbours where it leads.
        let behind_link = |home| Some(real(home)?.parent().and_then(Path::parent)?.to_owned());
        let named = homes().flat_map(around).filter_map(|folder| real(&folder));
        let mut folders = named.chain(homes().filter_map(behind_link));
        // Art from memory has no place on the disk from which a full path could be near.
        (is_near_as_text || self.files.source(self.art) == Source::Disk)
            && real(path).is_some_and(|place| folders.any(|folder| place.starts_with(folder)))
    }

    /// A path as text, with any links followed if the `target` is on the disk.
    fn place(&self, path: &str, target: &str) -> String {
        let path = path::normalize(path);
        let place = match self.files.source(target) {
            Source::Disk => real_path(&self.files.bounds().on_disk(&path)),
            _ => None,
        };
        place.map_or(path, |place| place.to_string_lossy().into_owned())
    }
}
