//! Showing the frame in an ordinary `Sprite2D`, `Sprite3D` or `TextureRect`.

use godot::prelude::*;
use kineo::{AnimatorRef, sprite::Sprite};

use super::KineoAnimator;
use crate::{
    cells::{self, Cell},
    character::Single,
    convert,
    engine::{self, call},
    node::{Staged, Writes},
};

const CLASSES: [&str; 3] = ["Sprite2D", "Sprite3D", "TextureRect"];

#[derive(Default)]
pub struct Region {
    /// What was last written, with which padding, and to which node.
    written: Option<(InstanceId, Sprite, u8)>,
    /// A `Sprite3D`'s own, which carries the maps.
    material: Option<Gd<Resource>>,
}

/// A frame, as these nodes take it.
struct Picture {
    texture: Option<Gd<Resource>>,
    cell: Option<Cell>,
    rect: Rect2,
    /// The rectangle's corner from the pivot, after the flips.
    corner: Vector2,
    /// Its place on the frame's canvas, before them.
    on_canvas: Rect2,
}

fn target(node: &KineoAnimator) -> Option<Gd<Node>> {
    engine::node_at(&node.node(), &node.sprite)
        .filter(|it| CLASSES.iter().any(|&class| it.is_class(class)))
}

pub fn complaint(node: &KineoAnimator) -> Option<String> {
    let is_lost = !node.sprite.is_empty() && target(node).is_none();
    is_lost.then(|| {
        format!("Sprite is `{}`, where there is no Sprite2D, Sprite3D or TextureRect.", node.sprite)
    })
}

/// Each has one rectangle, which takes the rearmost layer.
pub fn present(node: &mut KineoAnimator, writes: &mut Writes) {
    if node.sprite.is_empty() {
        return;
    }
    let Some(target) = target(node) else {
        return complaint(node).into_iter().for_each(|complaint| node.warn_once(complaint));
    };
    let mut first = None;
    _ = node.query(|it| {
        it.sprites(|sprite| first = first.or(Some(*sprite)));
        Ok(())
    });
    let sprite = first.unwrap_or_default();
    let now = Some((target.instance_id(), sprite, node.padding));
    if std::mem::replace(&mut node.region.written, now) == now {
        return;
    }
    let Ok(picture) = node.query(|it| Ok(Picture::of(node, &it, &sprite))) else { return };
    if sprite.rotated && picture.cell.is_none() {
        node.warn_once("A rotated frame cannot be shown without the sheet's image.".into());
    }
    writes.set(&target, ":flip_h", sprite.flip_x.to_variant());
    writes.set(&target, ":flip_v", sprite.flip_y.to_variant());
    if target.is_class("TextureRect") {
        return writes.set(&target, ":texture", picture.whole_canvas(&target).to_variant());
    }
    let Picture { mut texture, cell, rect, mut corner, .. } = picture;
    if target.is_class("Sprite3D") {
        corner.y = -corner.y - rect.size.y;
        texture = cell.as_ref().map(|it| it.color.clone()).or(texture);
        node.region.light(&target, texture.as_ref(), cell.as_ref(), writes);
    }
    texture.iter().for_each(|texture| writes.set(&target, ":texture", texture.to_variant()));
    writes.set(&target, ":region_enabled", true.to_variant());
    writes.set(&target, ":region_rect", rect.to_variant());
    writes.set(&target, ":centered", false.to_variant());
    writes.set(&target, ":offset", corner.to_variant());
}

impl Picture {
    fn of(node: &KineoAnimator, animator: &AnimatorRef, sprite: &Sprite) -> Self {
        let source = convert::rect(sprite.source.to_array().map(|number| number as f32));
        let corner = Vector2::from_array(sprite.offset) - Vector2::from_array(sprite.pivot);
        let on_canvas = cells::frame_of(animator, sprite).map_or(
            Rect2::new(Vector2::ZERO, source.size),
            |(_, it)| {
                let [offset, canvas] =
                    [it.offset, it.canvas].map(|it| Vector2i::from_array(it).to_vector2());
                Rect2::new(offset, canvas)
            },
        );
        let cell = cells::cell(&node.stage, animator, sprite, node.padding, true);
        let Some(texture) = cell.as_ref().map(|it| it.lit.clone()) else {
            let texture = node.stage.texture(sprite.sheet, sprite.page);
            return Self { texture, cell, rect: source, corner, on_canvas };
        };
        let padding = Vector2::splat(node.padding.into());
        let rect = Rect2::new(Vector2::ZERO, source.size + padding * 2.0);
        let on_canvas = Rect2::new(on_canvas.position, on_canvas.size + padding * 2.0);
        Self { texture: Some(texture), cell, rect, corner: corner - padding, on_canvas }
    }

    /// An `AtlasTexture` with the trimmed edges put back, so that a layout holds still.
    fn whole_canvas(&self, target: &Gd<Node>) -> Gd<Resource> {
        let own = target.get("texture").try_to::<Gd<Resource>>().ok();
        let own = own.map(|it| it.get("atlas").try_to().unwrap_or(it));
        let mut frame: Gd<Resource> = engine::instantiate("AtlasTexture");
        // An empty region would stand for the whole page.
        let texture = self.texture.clone().or(own).filter(|_| self.rect.has_area());
        let margin = Rect2::new(self.on_canvas.position, self.on_canvas.size - self.rect.size);
        frame.set("atlas", &texture.to_variant());
        frame.set("region", &self.rect.to_variant());
        frame.set("margin", &margin.to_variant());
        frame
    }
}

impl Region {
    /// A `Sprite3D` takes maps only through a material: a copy of its own, or one made from its flags.
    fn light(
        &mut self,
        target: &Gd<Node>,
        color: Option<&Gd<Resource>>,
        cell: Option<&Cell>,
        writes: &mut Writes,
    ) {
        let [normal, emission] =
            cell.map(|it| [it.normal.clone(), it.emission.clone()]).unwrap_or_default();
        let given = target.get("material_override").try_to::<Gd<Resource>>().ok();
        if given.is_none() && normal.is_none() && emission.is_none() {
            return;
        }
        let material = self.material.get_or_insert_with(|| {
            let material =
                given.map_or_else(|| material_of(target), |it| call!(it, "duplicate").to());
            writes.set(target, ":material_override", material.to_variant());
            material
        });
        let prefix = if material.is_class("ShaderMaterial") { "shader_parameter/" } else { "" };
        material.set(&format!("{prefix}albedo_texture"), &color.cloned().to_variant());
        for (kind, map) in [("normal", normal), ("emission", emission)] {
            material.set(&format!("{prefix}{kind}_enabled"), &map.is_some().to_variant());
            material.set(&format!("{prefix}{kind}_texture"), &map.to_variant());
        }
    }
}

fn material_of(sprite: &Gd<Node>) -> Gd<Resource> {
    /// `BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR` and `CULL_DISABLED`
    const SCISSOR_AND_TWO_SIDED: i32 = 2;

    let mut material: Gd<Resource> = engine::instantiate("StandardMaterial3D");
    material.set("transparency", &SCISSOR_AND_TWO_SIDED.to_variant());
    material.set("cull_mode", &SCISSOR_AND_TWO_SIDED.to_variant());
    material.set("vertex_color_use_as_albedo", &true.to_variant());
    material.set("vertex_color_is_srgb", &true.to_variant());
    material.set("billboard_keep_scale", &true.to_variant());
    material.set("texture_repeat", &false.to_variant());
    material.set("billboard_mode", &sprite.get("billboard"));
    for same in ["texture_filter", "alpha_scissor_threshold", "no_depth_test", "fixed_size"] {
        material.set(same, &sprite.get(same));
    }
    material
}
