//! Reads FBX meshes, skins, blend shapes and base colours.

use std::{collections::BTreeMap, sync::Arc};

use super::{index_of, vector};
use crate::{
    Result,
    asset::{Geometry, Image, Material, MorphOffset, Skin, Vertex},
    error::{ensure, error},
    import::{
        Links,
        model::{geometry, scene::Scene},
    },
    limits,
    math::Mat4,
};

/// The morph targets that each blend channel drives, by the channel's element id.
pub(super) type MorphsByChannel = BTreeMap<u32, Vec<usize>>;

struct Reader<'a> {
    links: Links<'a>,
    scene: &'a mut Scene,
    /// For each texture file that has been tried, its place in the scene's images.
    images: BTreeMap<String, Option<usize>>,
}

/// A mesh as one node holds it.
struct Instance<'a> {
    mesh: &'a ufbx::Mesh,
    skin: Option<&'a ufbx::SkinDeformer>,
    channels: Vec<&'a ufbx::BlendChannel>,
    to_node: ufbx::Matrix,
}

pub(super) fn read(
    source: &ufbx::Scene,
    links: Links<'_>,
    scene: &mut Scene,
) -> Result<MorphsByChannel> {
    let mut morphs = MorphsByChannel::new();
    let mut reader = Reader { links, scene, images: BTreeMap::new() };
    for node in &source.nodes {
        if let Some(mesh) = &node.mesh {
            let read = reader.read_node(node, mesh, &mut morphs);
            read.map_err(|cause| cause.within(format!("mesh `{}`", node.element.name)))?;
        }
    }
    Ok(morphs)
}

impl Reader<'_> {
    fn read_node(
        &mut self,
        node: &ufbx::Node,
        mesh: &ufbx::Mesh,
        morphs: &mut MorphsByChannel,
    ) -> Result<()> {
        let index = index_of(node);
        let skin = (&mesh.skin_deformers).into_iter().find(|skin| !skin.clusters.is_empty());
        let deformers = (&mesh.blend_deformers).into_iter();
        let channels: Vec<_> = deformers.flat_map(|deformer| &deformer.channels).collect();
        for channel in &channels {
            let id = channel.element.element_id;
            morphs.entry(id).or_default().push(self.scene.morph_targets.len());
            let name = &channel.element.name;
            self.scene.add_morph_target(index, name, channel.weight as f32)?;
        }
        // A skin's inverse binds already hold the offset of the geometry from its node.
        let to_node = if skin.is_some() { ufbx::Matrix::identity() } else { node.geometry_to_node };
        self.scene.nodes[index].skin =
            skin.map(|skin| self.add_skin(node, mesh, skin)).transpose()?;
        let instance = Instance { mesh, skin, channels, to_node };
        let mut parts = Vec::new();
        for part in mesh.material_parts.iter().filter(|part| part.num_triangles > 0) {
            let material = node.materials.get(part.index as usize);
            let material = material.map(|material| self.read_material(material));
            let geometry = instance.read_part(part, &self.scene.budget)?;
            parts.push((Arc::new(geometry), material.unwrap_or_default()));
        }
        self.scene.nodes[index].parts = parts.into();
        Ok(())
    }

    fn add_skin(
        &mut self,
        node: &ufbx::Node,
        mesh: &ufbx::Mesh,
        source: &ufbx::SkinDeformer,
    ) -> Result<usize> {
        let (count, most) = (source.clusters.len(), limits::JOINTS);
        ensure!(count <= most, LimitExceeded, "the skin has {count} joints; the limit is {most}");
        self.scene.budget.spend::<Mat4>(count)?;
        let mut skin = Skin::default();
        let mut add = |joint: &ufbx::Node, bind: &ufbx::Matrix| {
            skin.joints.push(index_of(joint));
            skin.inverse_binds.push(matrix(bind));
        };
        for cluster in &source.clusters {
            add(cluster.bone_node.as_deref().unwrap_or(node), &cluster.geometry_to_bone);
        }
        // A vertex with no weights follows the mesh's own node, which comes after the clusters.
        if (0..mesh.num_vertices).any(|vertex| weights_of(source, vertex).is_empty()) {
            add(node, &node.geometry_to_node);
        }
        let skins = &mut self.scene.skins;
        Ok(skins.iter().position(|other| *other == skin).unwrap_or_else(|| {
            skins.push(skin);
            skins.len() - 1
        }))
    }

    fn read_material(&mut self, source: &ufbx::Material) -> Material {
        let map = &source.pbr.base_color;
        let texture = map.texture.as_ref().and_then(|texture| texture.file_textures.first());
        let image = texture.and_then(|texture| self.image_of(texture));
        let ufbx::Vec4 { x, y, z, .. } = map.value_vec4;
        // In FBX a texture takes the place of the colour.
        let tinted = map.has_value && image.is_none();
        let base_color = if tinted { [x as f32, y as f32, z as f32, 1.0] } else { [1.0; 4] };
        Material { base_color, image, double_sided: source.features.double_sided.enabled }
    }

    fn image_of(&mut self, texture: &ufbx::Texture) -> Option<usize> {
        let given = [&texture.relative_filename, &texture.filename, &texture.absolute_filename];
        let name = given.into_iter().find(|name| !name.is_empty()).unwrap_or(&texture.element.name);
        *self.images.entry(name.to_string()).or_insert_with(|| {
            // The path is often one on the artist's machine, so look beside the model too.
            let load = |name: &str| self.links.image(name);
            let beside = name.rsplit(['/', '\\']).next().unwrap_or_default();
            let encoded = match &*texture.content {
                [] if beside == &**name => load(name),
                [] => load(beside)
                    .or_else(|near| load(name).map_err(|far| error!(Io, "{near}; {far}"))),
                embedded => Ok(embedded.to_vec()),
            };
            match encoded.and_then(|it| self.scene.budget.spend::<u8>(it.len()).map(|()| it)) {
                Ok(encoded) => self.scene.images.push(Image { encoded }),
                Err(cause) => {
                    self.scene.warnings.push(format!("image `{name}` is left out: {cause}"));
                    return None;
                }
            }
            Some(self.scene.images.len() - 1)
        })
    }
}

impl Instance<'_> {
    fn read_part(&self, part: &ufbx::MeshPart, budget: &geometry::Budget) -> Result<Geometry> {
        let mesh = self.mesh;
        budget.spend::<[u32; 3]>(part.num_triangles)?;
        let for_normals = ufbx::matrix_for_normals(&self.to_node);
        let mut geometry = Geometry::default();
        let mut points = Vec::new();
        let mut known = BTreeMap::new();
        let mut corners = vec![0; mesh.max_face_triangles * 3];
        for &face in &part.face_indices {
            let count = ufbx::triangulate_face(&mut corners, mesh, mesh.faces[face as usize]);
            for corner in corners[..count as usize * 3].iter().map(|&corner| corner as usize) {
                let point = mesh.vertex_indices[corner] as usize;
                let vertex = self.read_corner(corner, &for_normals);
                let looks =
                    (vertex.normal.to_array().map(f32::to_bits), vertex.uv.map(f32::to_bits));
                let key = (point, looks, vertex.color.map(f32::to_bits));
                let index = *known.entry(key).or_insert(points.len());
                if index == points.len() {
                    budget.spend::<Vertex>(1)?;
                    geometry.vertices.push(self.weighted(vertex, point));
                    points.push(point);
                }
                geometry.indices.push(index as u32);
            }
        }
        for channel in &self.channels {
            budget.spend::<MorphOffset>(points.len())?;
            let offset = |&point: &usize| {
                let shape = channel.target_shape.as_ref()?;
                let at = shape.offset_vertices.binary_search(&(point as u32)).ok()?;
                let position = ufbx::transform_direction(&self.to_node, shape.position_offsets[at]);
                let normal = shape.normal_offsets.get(at).copied().unwrap_or_default();
                let normal = ufbx::transform_direction(&for_normals, normal);
                Some(MorphOffset { position: vector(position), normal: vector(normal) })
            };
            geometry.morphs.push(points.iter().map(|it| offset(it).unwrap_or_default()).collect());
        }
        geometry::finish(geometry)
    }

    fn read_corner(&self, corner: usize, for_normals: &ufbx::Matrix) -> Vertex {
        let mesh = self.mesh;
        let position = ufbx::transform_position(&self.to_node, mesh.vertex_position[corner]);
        let mut vertex = Vertex { position: vector(position), ..Vertex::default() };
        if mesh.vertex_normal.exists {
            vertex.normal =
                vector(ufbx::transform_direction(for_normals, mesh.vertex_normal[corner]));
        }
        if mesh.vertex_uv.exists {
            let ufbx::Vec2 { x, y } = mesh.vertex_uv[corner];
            vertex.uv = [x as f32, 1.0 - y as f32];
        }
        if mesh.vertex_color.exists {
            let ufbx::Vec4 { x, y, z, w } = mesh.vertex_color[corner];
            vertex.color = [x, y, z, w].map(|part| part as f32);
        }
        vertex
    }

    fn weighted(&self, mut vertex: Vertex, point: usize) -> Vertex {
        if let Some(skin) = self.skin {
            vertex.joints[0] = skin.clusters.len() as u16;
            let weights = weights_of(skin, point).iter();
            let influences = weights.map(|it| (it.cluster_index as u16, it.weight as f32));
            geometry::set_influences(&mut vertex, &mut influences.collect());
        }
        vertex
    }
}

fn weights_of(skin: &ufbx::SkinDeformer, point: usize) -> &[ufbx::SkinWeight] {
    let weights = skin.vertices.get(point).and_then(|vertex| {
        skin.weights.get(vertex.weight_begin as usize..)?.get(..vertex.num_weights as usize)
    });
    weights.unwrap_or_default()
}

fn matrix(m: &ufbx::Matrix) -> Mat4 {
    let columns = [
        [m.m00, m.m10, m.m20],
        [m.m01, m.m11, m.m21],
        [m.m02, m.m12, m.m22],
        [m.m03, m.m13, m.m23],
    ];
    Mat4::from_columns(columns.map(|[x, y, z]| vector(ufbx::Vec3 { x, y, z })))
}
