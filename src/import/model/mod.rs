//! Model files: what the glTF and FBX importers share.

mod bind_pose;
pub(super) mod geometry;
pub(super) mod host;
pub(super) mod scene;
mod springs;
mod unit;

use super::{Files, Format, Links};
use crate::{
    Result,
    asset::{Attachment, Image, Mesh, Skeleton, Skin, Take},
    error::error,
    math::FloatMode,
    name,
};

/// All that Kineo reads from a glTF, VRM or FBX file, in metres with y up, or from a BVH file.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ModelFile {
    /// Skin joints, animated nodes, nodes that hold a rigid or morphed mesh, and their ancestors.
    pub skeleton: Skeleton,
    /// The animations, in the file's order.
    #[doc(hidden)]
    pub takes: Vec<Take>,
    /// One for each take, if a host made the file.
    pub(crate) cues: Vec<host::Cues>,
    /// The skins.
    pub skins: Vec<Skin>,
    /// The meshes.
    pub meshes: Vec<Mesh>,
    /// The base-colour images that were found.
    pub images: Vec<Image>,
    /// What was missing or left out.
    pub warnings: Vec<String>,
}

impl ModelFile {
    /// Reads a model and the buffers and images that it refers to. The content decides the format.
    pub fn load(path: &str, files: &dyn Files) -> Result<Self> {
        let (bytes, links) = (files.load(path)?, Links { files, art: path, document: None });
        name::keep_if_ok(|| Self::parse(&bytes, links))
    }

    /// As [`ModelFile::load`], for a file that has been read.
    pub(crate) fn parse(bytes: &[u8], links: Links<'_>) -> Result<Self> {
        let (_mode, path) = (FloatMode::standard(), links.art);
        let scene = match Format::detect("", bytes) {
            // The reader of glTF can say what other JSON lacks.
            #[cfg(feature = "gltf")]
            Some(Format::Gltf | Format::Json) => super::gltf::read(bytes, links),
            #[cfg(feature = "fbx")]
            Some(Format::Fbx) => super::fbx::read(bytes, links),
            #[cfg(feature = "compile")]
            Some(Format::Bvh) => super::bvh::read(bytes),
            #[cfg(feature = "compile")]
            _ if Format::detect(path, bytes) == Some(Format::Bvh) => super::bvh::read(bytes),
            Some(Format::HostModel) => {
                return crate::bake::read_host_model(bytes).map_err(|error| error.within(path));
            }
            Some(format) if format.kind() == super::FileKind::Model => Err(format.left_out()),
            _ => Err(error!(InvalidData, "this is not a glTF, GLB or FBX file")),
        };
        let mut model = scene.and_then(scene::Scene::into_model).map_err(|e| e.within(path))?;
        model.warnings.iter_mut().for_each(|warning| *warning = format!("{path}: {warning}"));
        Ok(model)
    }

    /// A copy in which these joints, given in order, can scale their skin and not their children.
    /// It comes with the index that each joint has there.
    pub(crate) fn with_scalers(&self, scaled: &[usize]) -> Result<(Self, Vec<usize>)> {
        let (skeleton, index_of) = self.skeleton.with_scalers(scaled)?;
        let mut model = Self { skeleton, ..self.clone() };
        let rigid = model.meshes.iter_mut().filter_map(|mesh| match &mut mesh.attachment {
            Attachment::Joint(joint) => Some(joint),
            Attachment::Skin(_) => None,
        });
        for joint in rigid.chain(model.skins.iter_mut().flat_map(|skin| &mut skin.joints)) {
            *joint = index_of[*joint] + usize::from(scaled.binary_search(joint).is_ok());
        }
        model.takes.iter_mut().for_each(|take| take.renumber(&index_of));
        Ok((model, index_of))
    }
}
