//! A crowd's sprites as `MultiMesh` instances: a batch for each blend mode and stack of pages.
//!
//! In a batch every member has the same number of instances, side by side, so that a change
//! touches only its own. Those that a member does not use have no size.

use godot::{
    classes::{
        RenderingServer,
        rendering_server::{ArrayType, MultimeshTransformFormat, PrimitiveType},
    },
    obj::IndexEnum,
    prelude::*,
};
use kineo::sprite::{BlendMode, Sprite};

use super::{changes::Changes, looks::Looks, stack::Stack};
use crate::{
    canvas::{self, Owned},
    engine::call,
    node::Stage,
};

/// A `MultiMesh`'s layout: two rows of a transform, a colour and custom data. The third number of
/// each row is unused by Godot, and here holds the origin from the member's position.
type Instance = [[f32; 4]; 4];

/// A sheet, one of its pages, and a blend mode.
type Key = (u32, u32, BlendMode);

/// Godot would keep culling by the bounds that the instances had when they were first drawn.
const EVERYWHERE: Rect2 = Rect2::from_components(-1e7, -1e7, 2e7, 2e7);

#[derive(Default)]
pub struct Batches {
    /// In the order in which they were first needed, which is that of drawing.
    batches: Vec<Batch>,
    /// For each key: the batch, and the top of the page in its texture.
    places: Vec<(Key, (usize, i32))>,
    looks: Looks,
    table: Option<Gd<Resource>>,
    /// Declared after the batches, which use it until they are dropped.
    quad: Option<Owned>,
}

#[derive(Default)]
struct Batch {
    blend: BlendMode,
    /// Absent from the batch of the frames that have no image, and so use the node's texture.
    stack: Option<Stack>,
    /// Instances for each member.
    depth: usize,
    instances: Vec<Instance>,
    /// How many of its instances each member uses.
    used: Vec<u16>,
    changes: Changes,
    drawn: Option<Drawn>,
}

/// A batch's share of the renderer.
struct Drawn {
    item: Option<Owned>,
    multimesh: Owned,
    capacity: usize,
    texture: Option<Gd<Resource>>,
    material: Gd<Resource>,
}

impl Batches {
    /// Takes away a member's sprites.
    #[inline(always)]
    pub fn clear(&mut self, member: usize) {
        for batch in &mut self.batches {
            if let Some(used) = batch.used.get_mut(member).map(std::mem::take).filter(|&it| it > 0)
            {
                batch.instances[member * batch.depth..][..used.into()].fill(Instance::default());
                batch.changes.note(member);
            }
        }
    }

    /// Adds a sprite in front of the others of the member that its user data gives.
    #[inline]
    pub fn put(&mut self, sprite: &Sprite, position: Vector2, stage: &Stage) {
        if sprite.source.is_empty() {
            return;
        }
        let key = (sprite.sheet, sprite.page, sprite.blend);
        let known = self.places.iter().find(|(known, _)| *known == key).map(|&(_, place)| place);
        let (index, top) = known.unwrap_or_else(|| self.make_place(key, stage));
        let [x, y, width, height] = canvas::page_rect(sprite);
        let Transform2D { a, b, origin } = canvas::placement(sprite);
        let (a, b) = (a * width as f32, b * height as f32);
        let [column, row] = self.looks.place([x, y + top, width, height], sprite.flash);
        *self.batches[index].next_instance(sprite.user_data as usize) = [
            [a.x, b.x, origin.x, origin.x + position.x],
            [a.y, b.y, origin.y, origin.y + position.y],
            sprite.tint,
            [column, row, sprite.flash[3], 0.0],
        ];
    }

    #[cold]
    fn make_place(&mut self, key: Key, stage: &Stage) -> (usize, i32) {
        let (page, blend) = (stage.texture(key.0, key.1), key.2);
        let admit = |batch: &mut Batch| match (&mut batch.stack, &page) {
            _ if batch.blend != blend => None,
            (Some(stack), Some(page)) => stack.add(page),
            (None, None) => Some(0),
            _ => None,
        };
        let mut batches = self.batches.iter_mut().enumerate();
        let place =
            batches.find_map(|(index, batch)| Some((index, admit(batch)?))).unwrap_or_else(|| {
                let stack = page.as_ref().map(|_| Stack::default());
                let mut batch = Batch { blend, stack, depth: 1, ..Batch::default() };
                admit(&mut batch);
                self.batches.push(batch);
                (self.batches.len() - 1, 0)
            });
        self.places.push((key, place));
        place
    }

    #[inline]
    pub fn shift(&mut self, member: usize, position: Vector2) {
        for batch in &mut self.batches {
            let used = batch.used.get(member).map_or(0, |&used| used.into());
            for [x, y, ..] in batch.instances.iter_mut().skip(member * batch.depth).take(used) {
                (x[3], y[3]) = (x[2] + position.x, y[2] + position.y);
                batch.changes.note(member);
            }
        }
    }

    /// Sends what has changed to the renderer, and gives whether the node must be drawn again.
    pub fn upload(
        &mut self,
        members: usize,
        node: &Gd<Node2D>,
        own: Option<&Gd<Resource>>,
    ) -> bool {
        let mut redraw = false;
        if let Some(table) = self.looks.new_texture() {
            (self.table, redraw) = (Some(table), true);
        }
        for batch in &mut self.batches {
            let quad = self.quad.get_or_insert_with(quad);
            let drawn = batch.drawn.get_or_insert_with(|| Drawn::new(batch.blend, quad));
            let texture = batch.stack.as_mut().map_or(own.cloned(), Stack::texture);
            redraw |= std::mem::replace(&mut drawn.texture, texture) != drawn.texture;
            drawn.item.iter().for_each(|item| canvas::modulate(item, node));
            if batch.changes.any() {
                batch.upload(members);
            }
        }
        redraw
    }

    pub fn draw(&mut self, node: &Gd<Node2D>) {
        let mut server = RenderingServer::singleton();
        for (index, drawn) in self.batches.iter_mut().flat_map(|it| &mut it.drawn).enumerate() {
            drawn.item = None;
            let Some(texture) = &drawn.texture else { continue };
            call!(drawn.material, "set_shader_parameter", "looks", self.table);
            let item = drawn.item.insert(canvas::child_item(node, index));
            canvas::inherit(item, node);
            server.canvas_item_set_material(item.0, drawn.material.get_rid());
            server.canvas_item_set_custom_rect_ex(item.0, true).rect(EVERYWHERE).done();
            let add = server.canvas_item_add_multimesh_ex(item.0, drawn.multimesh.0);
            add.texture(texture.get_rid()).done();
        }
    }
}

impl Batch {
    #[inline]
    fn next_instance(&mut self, member: usize) -> &mut Instance {
        if member >= self.used.len() {
            // Room to spare keeps the renderer from allocating again for each member that is added.
            self.used.resize((member + 1).max(self.used.len() + self.used.len() / 4), 0);
            self.instances.resize(self.used.len() * self.depth, Instance::default());
        }
        let used = usize::from(self.used[member]);
        if used == self.depth {
            let widened = self
                .instances
                .chunks(used)
                .flat_map(|it| it.iter().copied().chain([Instance::default()]));
            (self.instances, self.depth) = (widened.collect(), used + 1);
        }
        self.used[member] = self.used[member].saturating_add(1);
        self.changes.note(member);
        &mut self.instances[member * self.depth + used]
    }

    fn upload(&mut self, members: usize) {
        let (Some(drawn), mut server) = (&mut self.drawn, RenderingServer::singleton()) else {
            return;
        };
        let (multimesh, count) = (drawn.multimesh.0, self.instances.len());
        if std::mem::replace(&mut drawn.capacity, count) != count {
            let format = MultimeshTransformFormat::TRANSFORM_2D;
            let allocate = server.multimesh_allocate_data_ex(multimesh, count as i32, format);
            allocate.color_format(true).custom_data_format(true).done();
        }
        let numbers = self.instances.as_flattened().as_flattened();
        let stride = self.depth * size_of::<Instance>() / size_of::<f32>();
        server.multimesh_set_buffer(multimesh, self.changes.apply(numbers, stride));
        server.multimesh_set_visible_instances(multimesh, count.min(members * self.depth) as i32);
    }
}

impl Drawn {
    fn new(blend: BlendMode, quad: &Owned) -> Self {
        let mut server = RenderingServer::singleton();
        let multimesh = Owned(server.multimesh_create());
        server.multimesh_set_mesh(multimesh.0, quad.0);
        let material = canvas::material(blend, include_str!("crowd.gdshaderinc"));
        Self { item: None, multimesh, capacity: 0, texture: None, material }
    }
}

/// The unit square.
fn quad() -> Owned {
    let corners = [Vector2::ZERO, Vector2::RIGHT, Vector2::ONE, Vector2::DOWN];
    let corners = PackedVector2Array::from(corners).to_variant();
    let mut arrays = vec![Variant::nil(); ArrayType::ENUMERATOR_COUNT];
    arrays[ArrayType::VERTEX.to_index()] = corners.clone();
    arrays[ArrayType::TEX_UV.to_index()] = corners;
    arrays[ArrayType::INDEX.to_index()] = PackedInt32Array::from([0, 1, 2, 0, 2, 3]).to_variant();
    let mut server = RenderingServer::singleton();
    let mesh = Owned(server.mesh_create());
    server.mesh_add_surface_from_arrays(
        mesh.0,
        PrimitiveType::TRIANGLES,
        &VarArray::from_iter(arrays),
    );
    mesh
}
