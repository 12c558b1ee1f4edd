//! The few glTF objects that Kineo reads. Whatever else a file holds is skipped unparsed.

use serde::{Deserialize, Deserializer, de::Error as _};
use serde_json::value::RawValue;

use crate::{Result, error::error};

/// An index, count or offset. glTF lets one be written as `3.0`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Whole(pub usize);

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = f64::deserialize(deserializer)?;
        if f64::from(number as u32) == number {
            return Ok(Self(number as usize));
        }
        Err(D::Error::custom(format!("{number} is not a valid index, count or offset")))
    }
}

impl Whole {
    /// The item of `list` with this index.
    pub(super) fn of<'a, T>(self, list: &'a [T], what: &str) -> Result<&'a T> {
        let (index, count) = (self.0, list.len());
        list.get(index).ok_or_else(|| {
            error!(InvalidData, "{what} index {index} is out of range: the file has {count}")
        })
    }
}

macro_rules! objects {
    ($($name:ident { $($(#[$attribute:meta])* $field:ident: $type:ty),* $(,)? })*) => {$(
        #[derive(Default, Deserialize)]
        #[serde(rename_all = "camelCase")]
        pub(super) struct $name { $($(#[$attribute])* pub $field: $type),* }
    )*};
}

objects! {
    Root {
        asset: Option<Asset>,
        extensions: Option<super::vrm::Extensions>,
        #[serde(default)] extensions_required: Vec<String>,
        scene: Option<Whole>,
        #[serde(default)] scenes: Vec<Scene>,
        #[serde(default)] nodes: Vec<Node>,
        #[serde(default)] skins: Vec<Skin>,
        #[serde(default)] animations: Vec<Animation>,
        #[serde(default)] meshes: Vec<Mesh>,
        #[serde(default)] materials: Vec<Material>,
        #[serde(default)] textures: Vec<Texture>,
        #[serde(default)] images: Vec<Image>,
        #[serde(default)] accessors: Vec<Accessor>,
        #[serde(default)] buffer_views: Vec<BufferView>,
        #[serde(default)] buffers: Vec<Buffer>,
    }
    Asset { version: String }
    Scene { #[serde(default)] nodes: Vec<Whole> }
    Node {
        name: Option<String>,
        #[serde(default)] children: Vec<Whole>,
        matrix: Option<[f32; 16]>,
        translation: Option<[f32; 3]>,
        rotation: Option<[f32; 4]>,
        scale: Option<[f32; 3]>,
        mesh: Option<Whole>,
        skin: Option<Whole>,
        weights: Option<Vec<f32>>,
    }
    Skin { joints: Vec<Whole>, inverse_bind_matrices: Option<Whole> }

    Animation {
        name: Option<String>,
        #[serde(default)] channels: Vec<Channel>,
        #[serde(default)] samplers: Vec<Sampler>,
    }
    Channel { sampler: Whole, target: ChannelTarget }
    ChannelTarget { node: Option<Whole>, path: String, #[serde(default)] extensions: TargetExtensions }
    TargetExtensions { #[serde(rename = "KHR_animation_pointer")] pointer: Option<Pointer> }
    Pointer { pointer: String }
    Sampler { input: Whole, output: Whole, interpolation: Option<String> }

    Mesh {
        #[serde(default)] primitives: Vec<Primitive>,
        #[serde(default)] weights: Vec<f32>,
        extras: Option<Box<RawValue>>,
    }
    Primitive {
        #[serde(default)] attributes: Attributes,
        indices: Option<Whole>,
        material: Option<Whole>,
        mode: Option<Whole>,
        #[serde(default)] targets: Vec<Attributes>,
        #[serde(default)] extensions: std::collections::BTreeMap<String, serde::de::IgnoredAny>,
    }
    Material {
        #[serde(default)] pbr_metallic_roughness: Surface,
        #[serde(default)] double_sided: bool,
        #[serde(default)] extensions: MaterialExtensions,
    }
    MaterialExtensions {
        #[serde(rename = "KHR_materials_pbrSpecularGlossiness")] glossy: Option<Surface>,
    }
    Surface {
        #[serde(alias = "diffuseFactor")] base_color_factor: Option<[f32; 4]>,
        #[serde(alias = "diffuseTexture")] base_color_texture: Option<TextureUse>,
    }
    TextureUse {
        index: Whole,
        #[serde(default)] tex_coord: Whole,
        #[serde(default)] extensions: TextureUseExtensions,
    }
    TextureUseExtensions {
        #[serde(rename = "KHR_texture_transform")] transform: Option<TextureTransform>,
    }
    TextureTransform {
        #[serde(default)] offset: [f32; 2],
        #[serde(default)] rotation: f32,
        scale: Option<[f32; 2]>,
        tex_coord: Option<Whole>,
    }
    Texture { source: Option<Whole>, extensions: Option<Box<RawValue>> }
    Image { uri: Option<String>, buffer_view: Option<Whole> }

    Accessor {
        buffer_view: Option<Whole>,
        #[serde(default)] byte_offset: Whole,
        component_type: Whole,
        #[serde(default)] normalized: bool,
        count: Whole,
        #[serde(rename = "type")] shape: String,
        sparse: Option<Sparse>,
    }
    Sparse { count: Whole, indices: SparsePart, values: SparsePart }
    SparsePart {
        buffer_view: Whole,
        #[serde(default)] byte_offset: Whole,
        #[serde(default)] component_type: Whole,
    }
    BufferView {
        buffer: Whole,
        #[serde(default)] byte_offset: Whole,
        byte_length: Whole,
        byte_stride: Option<Whole>,
        #[serde(default)] extensions: ViewExtensions,
    }
    ViewExtensions {
        #[serde(rename = "EXT_meshopt_compression", alias = "KHR_meshopt_compression")]
        meshopt: Option<Meshopt>,
    }
    Meshopt {
        buffer: Whole,
        #[serde(default)] byte_offset: Whole,
        byte_length: Whole,
        byte_stride: Whole,
        count: Whole,
        mode: String,
        filter: Option<String>,
    }
    Buffer { uri: Option<String> }
}

/// Accessors, by the name of the vertex attribute that each holds.
pub(super) type Attributes = std::collections::BTreeMap<String, Whole>;

/// About the bytes that an object, and an entry of a list or a map, take under a top-level key.
pub(super) fn costs(key: &str) -> [usize; 2] {
    match key {
        "nodes" => [1_024, 16],
        "meshes" | "materials" | "textures" => [640, 32],
        "scenes" | "skins" | "animations" | "images" | "accessors" | "bufferViews" | "buffers" => {
            [256, 16]
        }
        "extensions" => [128, 16],
        _ => [0; 2],
    }
}

/// Reads a part whose shape the format leaves open, if it has the shape of a `T`.
fn if_shaped<'a, T: Deserialize<'a>>(part: &'a RawValue) -> Option<T> {
    serde_json::from_str(part.get()).ok()
}

impl Mesh {
    /// The names of the morph targets, as exporters write them by custom. Any may be empty.
    pub(super) fn target_names(&self) -> Vec<String> {
        #[derive(Deserialize)]
        struct Extras<'a> {
            #[serde(borrow, rename = "targetNames")]
            names: Vec<&'a RawValue>,
        }
        let names = self.extras.as_deref().and_then(if_shaped::<Extras>).map(|it| it.names);
        names.into_iter().flatten().map(|name| if_shaped(name).unwrap_or_default()).collect()
    }
}

impl Texture {
    /// Its image, or else that of an extension, as for WebP.
    pub(super) fn image(&self) -> Option<Whole> {
        self.source.or_else(|| {
            let extensions: std::collections::BTreeMap<String, &RawValue> =
                if_shaped(self.extensions.as_deref()?)?;
            extensions.into_values().find_map(|extension| if_shaped::<Self>(extension)?.source)
        })
    }
}
