//! Model files: what the glTF and FBX importers share.

pub(super) mod geometry;
pub(super) mod scene;

use super::Files;
use crate::{
    Result,
    asset::{Image, Mesh, Skeleton, Skin, Take},
    error::error,
    math::FloatMode,
};

/// All that Kineo reads from a glTF, GLB or FBX file, in metres with y up.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ModelFile {
    /// Skin joints, animated nodes, nodes that hold a rigid or morphed mesh, and their ancestors.
    pub skeleton: Skeleton,
    /// The animations, in the file's order.
    #[doc(hidden)]
    pub takes: Vec<Take>,
    /// The skins.
    pub skins: Vec<Skin>,
    /// The meshes.
    pub meshes: Vec<Mesh>,
    /// The base-colour images that were found.
    pub images: Vec<Image>,
    /// What was missing or left out.
    pub warnings: Vec<String>,
}

enum Format {
    Gltf,
    Fbx,
}

impl Format {
    fn of(bytes: &[u8]) -> Option<Self> {
        if bytes.starts_with(b"glTF") {
            return Some(Self::Gltf);
        }
        // Without zeros and high bytes, UTF-16 and a byte-order mark read as plain text.
        let ascii = bytes.iter().copied().filter(|byte| (1..0x80).contains(byte));
        let start: String = ascii.take(4096).map(char::from).collect();
        if start.trim_start().starts_with('{') {
            return Some(Self::Gltf);
        }
        let marks = ["Kaydara FBX", "; FBX", "FBXHeaderExtension"];
        marks.iter().any(|mark| start.contains(mark)).then_some(Self::Fbx)
    }
}

impl ModelFile {
    /// Reads a model and the buffers and images that it refers to. The content decides the format.
    pub fn load(path: &str, files: &dyn Files) -> Result<Self> {
        Self::parse(path, &files.load(path)?, files)
    }

    /// As [`ModelFile::load`], for a file that has been read.
    pub(crate) fn parse(path: &str, bytes: &[u8], files: &dyn Files) -> Result<Self> {
        let _mode = FloatMode::standard();
        let scene = match Format::of(bytes) {
            #[cfg(feature = "gltf")]
            Some(Format::Gltf) => super::gltf::read(path, bytes, files),
            #[cfg(not(feature = "gltf"))]
            Some(Format::Gltf) => Err(error!(Unsupported, "this build lacks the `gltf` feature")),
            #[cfg(feature = "fbx")]
            Some(Format::Fbx) => super::fbx::read(path, bytes, files),
            #[cfg(not(feature = "fbx"))]
            Some(Format::Fbx) => Err(error!(Unsupported, "this build lacks the `fbx` feature")),
            None => Err(error!(InvalidData, "this is not a glTF, GLB or FBX file")),
        };
        let mut model = scene.and_then(scene::Scene::into_model).map_err(|e| e.within(path))?;
        model.warnings.iter_mut().for_each(|warning| *warning = format!("{path}: {warning}"));
        Ok(model)
    }
}
