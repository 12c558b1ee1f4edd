//! Reads glTF meshes, morph targets and base colours.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    data::Data,
    json::{self, Whole},
};
use crate::{
    Result,
    asset::{Geometry, Image, Material, MorphOffset, Vertex},
    error::{ensure, error},
    import::model::{
        geometry,
        scene::{Part, Scene},
    },
    math::Vec3,
};

const TRIANGLES: usize = 4;
const TRIANGLE_STRIP: usize = 5;
const TRIANGLE_FAN: usize = 6;

/// A mesh's number of morph targets, their names, and its triangles once a node has needed them.
type Known = (usize, Vec<String>, Option<Arc<[Part]>>);

struct Reader<'a> {
    data: &'a Data<'a>,
    scene: &'a mut Scene,
    /// For each texture's image that has been tried, its place in the scene's images.
    images: BTreeMap<Whole, Option<usize>>,
}

/// Gives each node its morph targets and, unless it belongs to another scene, its triangles.
pub(super) fn read(data: &Data, scene: &mut Scene) -> Result<()> {
    let hidden = nodes_of_other_scenes(data.root);
    let mut reader = Reader { data, scene, images: BTreeMap::new() };
    let mut known = BTreeMap::<Whole, Known>::new();
    for (index, node) in data.root.nodes.iter().enumerate() {
        let Some(id) = node.mesh else { continue };
        let mesh =
            id.of(&data.root.meshes, "mesh").map_err(|e| e.within(format!("node {index}")))?;
        let targets = mesh.primitives.iter().map(|primitive| primitive.targets.len());
        let first_use = || (targets.max().unwrap_or(0), mesh.target_names(), None);
        let (morphs, names, parts) = known.entry(id).or_insert_with(first_use);
        let weights = node.weights.as_ref().unwrap_or(&mesh.weights);
        for target in 0..*morphs {
            let name = names.get(target).map_or("", String::as_str);
            let rest = weights.get(target).copied().unwrap_or(0.0);
            reader.scene.add_morph_target(index, name, rest)?;
        }
        if hidden[index] {
            continue;
        }
        if parts.is_none() {
            let read = reader.read_mesh(id.0, mesh, *morphs);
            *parts = Some(read.map_err(|cause| cause.within(format!("mesh {}", id.0)))?);
        }
        reader.scene.nodes[index].parts = parts.clone().unwrap_or_default();
    }
    Ok(())
}

fn nodes_of_other_scenes(root: &json::Root) -> Vec<bool> {
    let reached = |mut pending: Vec<Whole>| {
        let mut reached = vec![false; root.nodes.len()];
        while let Some(Whole(index)) = pending.pop() {
            if reached.get_mut(index).is_some_and(|seen| !std::mem::replace(seen, true)) {
                pending.extend(&root.nodes[index].children);
            }
        }
        reached
    };
    let main = root.scenes.get(root.scene.unwrap_or_default().0).or(root.scenes.first());
    let in_main = reached(main.map(|scene| scene.nodes.clone()).unwrap_or_default());
    let in_any = reached(root.scenes.iter().flat_map(|scene| scene.nodes.clone()).collect());
    in_any.into_iter().zip(in_main).map(|(any, main)| any && !main).collect()
}

impl<'a> Reader<'a> {
    fn read_mesh(&mut self, index: usize, mesh: &json::Mesh, morphs: usize) -> Result<Arc<[Part]>> {
        let mut parts = Vec::new();
        for primitive in &mesh.primitives {
            match self.drawable_positions(primitive)? {
                Ok(positions) => {
                    let (material, texture) = self.read_material(primitive.material)?;
                    let geometry = read_geometry(self.data, primitive, positions, texture, morphs)?;
                    parts.push((Arc::new(geometry), material));
                }
                Err(why) => self.scene.warnings.push(format!("mesh {index} is left out: {why}")),
            }
        }
        Ok(parts.into())
    }

    /// The accessor of a primitive's positions, or the reason why it cannot be drawn.
    fn drawable_positions(&self, primitive: &json::Primitive) -> Result<Result<Whole, String>> {
        let mode = primitive.mode.map_or(TRIANGLES, |mode| mode.0);
        let positions = primitive.attributes.get("POSITION").filter(|_| mode >= TRIANGLES);
        let Some(&positions) = positions else { return Ok(Err("it has no triangles".into())) };
        let accessor = positions.of(&self.data.root.accessors, "accessor")?;
        let has_data = accessor.buffer_view.is_some() || accessor.sparse.is_some();
        Ok(match primitive.extensions.keys().next().filter(|_| !has_data) {
            Some(extension) => Err(format!("it needs {extension}")),
            None => Ok(positions),
        })
    }

    fn read_material(
        &mut self,
        index: Option<Whole>,
    ) -> Result<(Material, Option<&'a json::TextureUse>)> {
        let Some(index) = index else { return Ok(Default::default()) };
        let source = index.of(&self.data.root.materials, "material")?;
        let surface = source.extensions.glossy.as_ref().unwrap_or(&source.pbr_metallic_roughness);
        let texture = surface.base_color_texture.as_ref();
        let material = Material {
            base_color: surface.base_color_factor.unwrap_or([1.0; 4]),
            image: texture.and_then(|texture| self.image_of(texture.index)),
            double_sided: source.double_sided,
        };
        Ok((material, texture))
    }

    fn image_of(&mut self, texture: Whole) -> Option<usize> {
        let source = self.data.root.textures.get(texture.0).and_then(json::Texture::image);
        let Some(source) = source else {
            self.scene.warnings.push(format!("texture {} has no image", texture.0));
            return None;
        };
        *self.images.entry(source).or_insert_with(|| match read_image(self.data, source) {
            Ok(encoded) => {
                self.scene.images.push(Image { encoded });
                Some(self.scene.images.len() - 1)
            }
            Err(cause) => {
                self.scene.warnings.push(format!("image {} is left out: {cause}", source.0));
                None
            }
        })
    }
}

fn read_image(data: &Data, index: Whole) -> Result<Vec<u8>> {
    match index.of(&data.root.images, "image")? {
        json::Image { buffer_view: Some(view), .. } => {
            let bytes = data.view(*view)?;
            data.budget.spend::<u8>(bytes.len()).map(|()| bytes.to_vec())
        }
        json::Image { uri: Some(uri), .. } => data.fetch(uri, |name| data.links.image(name)),
        _ => Err(error!(InvalidData, "it has no data")),
    }
}

/// The attribute's numbers, or none if it is absent.
fn attribute<const WIDTH: usize>(
    data: &Data,
    attributes: &json::Attributes,
    name: &str,
    count: usize,
) -> Result<Vec<[f32; WIDTH]>> {
    let Some(&accessor) = attributes.get(name) else { return Ok(Vec::new()) };
    let values = data.numbers(accessor, WIDTH)?.as_chunks().0.to_vec();
    let found = values.len();
    ensure!(found == count, InvalidData, "{name} has {found} values for {count} vertices");
    Ok(values)
}

fn read_geometry(
    data: &Data,
    primitive: &json::Primitive,
    positions: Whole,
    texture: Option<&json::TextureUse>,
    morph_count: usize,
) -> Result<Geometry> {
    let positions = data.numbers(positions, 3)?;
    let count = positions.len() / 3;
    data.budget.spend::<Vertex>(count)?;
    let vertex = |&position: &[f32; 3]| Vertex { position: position.into(), ..Vertex::default() };
    let mut vertices: Vec<Vertex> = positions.as_chunks().0.iter().map(vertex).collect();
    read_shading(data, &primitive.attributes, texture, &mut vertices)?;
    read_influences(data, &primitive.attributes, &mut vertices)?;

    data.budget.spend::<MorphOffset>((count + 1).saturating_mul(morph_count))?;
    let mut morphs = vec![vec![MorphOffset::default(); count]; morph_count];
    for (offsets, target) in morphs.iter_mut().zip(&primitive.targets) {
        let read = |name| attribute(data, target, name, count);
        offsets.iter_mut().zip(read("POSITION")?).for_each(|(to, by)| to.position = by.into());
        offsets.iter_mut().zip(read("NORMAL")?).for_each(|(to, by)| to.normal = by.into());
    }
    let corners = match primitive.indices {
        Some(accessor) => data.indices(accessor, 1)?,
        None => (0..count as u32).collect(),
    };
    let indices = triangle_list(data, corners, primitive.mode.map_or(TRIANGLES, |mode| mode.0))?;
    geometry::finish(Geometry { vertices, indices, morphs })
}

fn triangle_list(data: &Data, mut corners: Vec<u32>, mode: usize) -> Result<Vec<u32>> {
    if mode == TRIANGLES {
        corners.truncate(corners.len() / 3 * 3);
        return Ok(corners);
    }
    ensure!(matches!(mode, TRIANGLE_STRIP | TRIANGLE_FAN), InvalidData, "{mode} is not a mode");
    data.budget.spend::<[u32; 3]>(corners.len())?;
    let triangle = |(index, run): (usize, &[u32])| match (mode, index % 2) {
        (TRIANGLE_FAN, _) => [run[1], run[2], corners[0]],
        (_, 0) => [run[0], run[1], run[2]],
        _ => [run[0], run[2], run[1]],
    };
    Ok(corners.windows(3).enumerate().flat_map(triangle).collect())
}

/// Reads normals, colours and the base colour's coordinates, with its transform applied.
fn read_shading(
    data: &Data,
    attributes: &json::Attributes,
    texture: Option<&json::TextureUse>,
    vertices: &mut [Vertex],
) -> Result<()> {
    let count = vertices.len();
    for (vertex, normal) in vertices.iter_mut().zip(attribute(data, attributes, "NORMAL", count)?) {
        vertex.normal = Vec3::from(normal);
    }
    let colors = if attributes.get("COLOR_0").is_some_and(|&at| data.width(at) == Ok(3)) {
        let opaque = attribute(data, attributes, "COLOR_0", count)?;
        opaque.into_iter().map(|[r, g, b]| [r, g, b, 1.0]).collect()
    } else {
        attribute(data, attributes, "COLOR_0", count)?
    };
    vertices.iter_mut().zip(colors).for_each(|(vertex, color)| vertex.color = color);

    let unchanged = json::TextureTransform::default();
    let transform = texture.and_then(|it| it.extensions.transform.as_ref()).unwrap_or(&unchanged);
    let set = transform.tex_coord.or(texture.map(|it| it.tex_coord)).unwrap_or_default().0;
    let (sine, cosine) = libm::sincosf(transform.rotation);
    let ([left, top], [wide, tall]) = (transform.offset, transform.scale.unwrap_or([1.0; 2]));
    let coordinates = attribute(data, attributes, &format!("TEXCOORD_{set}"), count)?;
    for (vertex, [u, v]) in vertices.iter_mut().zip(coordinates) {
        let (u, v) = (u * wide, v * tall);
        vertex.uv = [left + cosine * u + sine * v, top - sine * u + cosine * v];
    }
    Ok(())
}

fn read_influences(
    data: &Data,
    attributes: &json::Attributes,
    vertices: &mut [Vertex],
) -> Result<()> {
    let count = vertices.len();
    let mut sets = Vec::new();
    while attributes.contains_key(&format!("JOINTS_{}", sets.len())) {
        let read =
            |name| attribute::<4>(data, attributes, &format!("{name}_{}", sets.len()), count);
        sets.push((read("JOINTS")?, read("WEIGHTS")?));
    }
    let mut influences = Vec::new();
    for (index, vertex) in vertices.iter_mut().enumerate() {
        for (joints, weights) in &sets {
            let weights = weights.get(index).copied().unwrap_or_default();
            ensure!(
                weights.iter().all(|it| it.is_finite()),
                InvalidData,
                "a weight is NaN or infinite"
            );
            influences.extend(joints[index].map(|joint| joint as u16).into_iter().zip(weights));
        }
        geometry::set_influences(vertex, &mut influences);
    }
    Ok(())
}
