//! Meshes, skins and images, for hosts that have no model loader of their own.

use std::{ops::Range, sync::Arc};

use crate::math::{Mat4, Vec3};

/// The joints that bend a mesh. Skinning matrix `i` is the model matrix of `joints[i]` times
/// `inverse_binds[i]`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Skin {
    /// Indices in the skeleton.
    pub joints: Vec<usize>,
    /// For each joint, the matrix from the mesh's space to the joint's.
    pub inverse_binds: Vec<Mat4>,
}

/// What carries a mesh into model space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attachment {
    /// The skinning matrices of the skin with this index.
    Skin(usize),
    /// The model matrix of the joint with this index.
    Joint(usize),
}

/// One corner of a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    /// In the mesh's space.
    pub position: Vec3,
    /// Of unit length.
    pub normal: Vec3,
    /// A place in the base-colour image, from its top left.
    pub uv: [f32; 2],
    /// Linear red, green, blue and alpha; white where the file has none.
    pub color: [f32; 4],
    /// Indices in the skin's joints, heaviest first.
    pub joints: [u16; 4],
    /// Each joint's share. They add up to 1.
    pub weights: [f32; 4],
}

impl Default for Vertex {
    fn default() -> Self {
        Self {
            position: Vec3::ZERO,
            normal: Vec3::ZERO,
            uv: [0.0; 2],
            color: [1.0; 4],
            joints: [0; 4],
            weights: [1.0, 0.0, 0.0, 0.0],
        }
    }
}

/// What a morph target adds to one vertex at a weight of 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct MorphOffset {
    pub position: Vec3,
    pub normal: Vec3,
}

/// Triangles of one material, which several meshes may share.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Geometry {
    /// The vertices.
    pub vertices: Vec<Vertex>,
    /// Three for each triangle, anticlockwise as seen from outside.
    pub indices: Vec<u32>,
    /// For each morph target, an offset for each vertex.
    pub morphs: Vec<Vec<MorphOffset>>,
}

/// The part of a material that a simple renderer needs.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// Linear red, green, blue and alpha, which multiply the image and the vertex colour.
    pub base_color: [f32; 4],
    /// The index of the base-colour image.
    pub image: Option<usize>,
    /// Whether the backs of the triangles show.
    pub double_sided: bool,
}

impl Default for Material {
    fn default() -> Self {
        Self { base_color: [1.0; 4], image: None, double_sided: false }
    }
}

/// What one draw call draws.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    /// The name of the node that holds it. A node has a mesh for each of its materials.
    pub name: crate::Name,
    /// What moves it.
    pub attachment: Attachment,
    /// Which of a pose's morph weights drive [`Geometry::morphs`].
    pub morph_weights: Range<usize>,
    /// Its triangles.
    pub geometry: Arc<Geometry>,
    /// Its colour.
    pub material: Material,
}

/// A base-colour image as the file holds it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Image {
    /// The bytes of a PNG, a JPEG or whatever else the artist used.
    pub encoded: Vec<u8>,
}
