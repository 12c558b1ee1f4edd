//! Hashes all that a host can pull.

use kineo::{
    AnimatorRef, Name, Result, Space, Value, World,
    asset::Rect,
    math::{Mat4, Quat, Vec3},
    sprite::Sprite,
};

use crate::Cast;

#[derive(Default)]
pub(crate) struct Hash(pub u64);

impl Hash {
    pub fn extend(&mut self, words: impl IntoIterator<Item = u64>) {
        for word in words {
            let product = (self.0 ^ word).wrapping_add(1).wrapping_mul(0xd6e8_feb8_6659_fd93);
            self.0 = product ^ product >> 29;
        }
    }

    fn numbers(&mut self, numbers: impl IntoIterator<Item = f32>) {
        self.extend(numbers.into_iter().map(|number| number.to_bits().into()));
    }

    fn names<const N: usize>(&mut self, names: [Name; N]) {
        self.extend(names.map(|name| name.0));
    }

    fn value(&mut self, value: Value) {
        self.numbers(value.numbers());
        self.extend([
            value.kind() as u64,
            if let Value::String(name) = value { name.0 } else { 0 },
        ]);
    }

    fn place(&mut self, position: Vec3, rotation: Quat) {
        self.numbers(position.to_array().into_iter().chain(rotation.to_array()));
    }

    fn sprite(&mut self, it: &Sprite) {
        let Rect { x, y, w, h } = it.source;
        self.extend([x, y, w, h].map(|number| number as u64));
        self.extend(
            [it.order.cast_unsigned(), it.page, it.frame, it.index, it.count].map(u64::from),
        );
        self.extend([it.rotated, it.flip_x, it.flip_y].map(u64::from));
        self.extend([it.user_data, it.layer.0, it.blend as u64]);
        self.numbers([it.offset, it.pivot, it.scale, [it.depth; 2]].concat());
        self.numbers([it.tint, it.flash].concat());
    }
}

pub(crate) fn hash_assets(cast: &Cast) -> Hash {
    let mut hash = Hash::default();
    for controller in &cast.controllers {
        hash.extend([controller.hash()]);
        for mesh in controller.model().iter().flat_map(|model| &model.meshes) {
            let vertices = mesh.geometry.vertices.iter();
            vertices.for_each(|vertex| hash.place(vertex.normal, vertex.weights.into()));
        }
        for sheet in controller.sheets() {
            let pixels = sheet.pages().iter().filter_map(|page| page.pixels()).flatten();
            hash.extend(pixels.copied().map(u64::from));
        }
    }
    hash
}

/// A hash of the last update's events and of all that the world shows. It leaves out the ids of
/// animators, events and sheets, which a load does not keep.
pub fn hash_outputs(world: &World) -> Result<u64> {
    let mut hash = Hash::default();
    for event in world.events() {
        hash.extend([event.user_data, event.kind as u64, event.offset.to_bits()]);
        hash.names([event.layer, event.state, event.name]);
        hash.value(event.value);
    }
    world.sprites(|_, sprite| hash.sprite(sprite));
    world.hitboxes(|_, hitbox| {
        hash.names([hitbox.name, hitbox.layer]);
        hash.numbers(hitbox.rect.into_iter().chain(hitbox.point));
    });
    let shake = world.shake();
    hash.numbers(shake.offset.into_iter().chain([shake.angle, shake.trauma]));
    world.properties().for_each(|property| hash.value(property.value));
    for id in world.animators() {
        let animator = world.animator(id)?;
        let (status, moved) = (animator.status(Name::NONE)?, animator.root_motion());
        hash.names([status.state, status.previous_state, status.clip]);
        hash.extend([status.time, status.normalized_time, status.time_in_state].map(f64::to_bits));
        hash.numbers(animator.clip_weights(Name::NONE)?.map(|clip| clip.weight));
        hash.place(moved.translation, moved.rotation);
        if animator.controller().skeleton().is_some() {
            add_pose(&mut hash, &animator)?;
        }
    }
    Ok(hash.0)
}

fn add_pose(hash: &mut Hash, animator: &AnimatorRef<'_>) -> Result<()> {
    let mut matrices = [Mat4::IDENTITY; 32];
    let count = animator.pose().matrices(Space::Skin(0), &mut matrices)?;
    matrices[count] = animator.socket("left_hand")?;
    hash.numbers(matrices[..=count].iter().flat_map(|matrix| matrix.0));
    animator.feet().for_each(|foot| hash.place(foot.position, foot.rotation));
    Ok(())
}
