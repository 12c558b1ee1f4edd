//! Drawing an animator's sprites.

use godot::{classes::RenderingServer, prelude::*};
use kineo::{
    AnimatorRef,
    sprite::{BlendMode, Sprite},
};

use crate::{
    canvas::{self, Owned},
    convert,
    node::Stage,
};

/// Draws a sprite's shape in one colour. Laid over the sprite, it leaves the node's material alone.
const SILHOUETTE: &str = "
varying vec3 flash;
void vertex() { flash = COLOR.rgb; }
void fragment() { COLOR.rgb = flash; }";

#[derive(Clone, Copy, PartialEq)]
enum Pass {
    Blend(BlendMode),
    Flash,
}

#[derive(Default)]
pub struct Layers {
    sprites: Vec<Sprite>,
    /// One for each sprite.
    textures: Vec<Option<Gd<Resource>>>,
    /// For all that is drawn from the first pass on that needs a material.
    items: Vec<Owned>,
    materials: Vec<(Pass, Gd<Resource>)>,
}

impl Layers {
    pub fn invalidate(&mut self) {
        self.textures.clear();
    }

    /// Takes the sprites on show, and gives whether they have changed.
    pub fn refresh(
        &mut self,
        animator: Option<AnimatorRef>,
        stage: &Stage,
        fallback: Option<&Gd<Resource>>,
    ) -> bool {
        let (mut count, mut changed) = (0, false);
        animator.iter().for_each(|animator| {
            animator.sprites(|sprite| {
                if self.sprites.get(count) != Some(sprite) {
                    self.sprites.truncate(count);
                    self.sprites.push(*sprite);
                    changed = true;
                }
                count += 1;
            });
        });
        self.sprites.truncate(count);
        changed |= self.textures.len() != count;
        if changed {
            let texture =
                |it: &Sprite| stage.texture(it.sheet, it.page).or_else(|| fallback.cloned());
            self.textures = self.sprites.iter().map(texture).collect();
        }
        changed
    }

    pub fn modulate(&self, node: &Gd<Node2D>) {
        self.items.iter().for_each(|item| canvas::modulate(item, node));
    }

    pub fn bounds(&self) -> Rect2 {
        let rects = self.sprites.iter().filter(|sprite| !sprite.source.is_empty()).map(|sprite| {
            let size = Vector2i::new(sprite.source.w, sprite.source.h).to_vector2();
            Transform2D::from_angle(sprite.angle)
                * Rect2::new(
                    Vector2::from_array(sprite.corner()),
                    size * Vector2::from_array(sprite.scale),
                )
        });
        rects.reduce(Rect2::merge).unwrap_or_default()
    }

    pub fn draw(&mut self, node: &Gd<Node2D>) {
        let mut server = RenderingServer::singleton();
        self.items.iter().for_each(|item| server.canvas_item_clear(item.0));
        let mut used = 0;
        for index in 0..self.textures.len() {
            let sprite = self.sprites[index];
            let Some(texture) = self.textures[index].as_ref().map(|it| it.get_rid()) else {
                continue;
            };
            let source = convert::rect(canvas::page_rect(&sprite).map(|number| number as f32));
            let (tint, mut flash) = (convert::color(sprite.tint), convert::color(sprite.flash));
            flash.a *= tint.a;
            let passes = [(Pass::Blend(sprite.blend), tint), (Pass::Flash, flash)];
            for (pass, color) in passes.into_iter().take(if flash.a > 0.0 { 2 } else { 1 }) {
                let item = if used == 0 && pass == Pass::Blend(BlendMode::Alpha) {
                    node.get_canvas_item()
                } else {
                    used += 1;
                    self.item(node, used - 1, pass)
                };
                server.canvas_item_add_set_transform(item, canvas::placement(&sprite));
                let rect = Rect2::new(Vector2::ZERO, source.size);
                let draw =
                    server.canvas_item_add_texture_rect_region_ex(item, rect, texture, source);
                draw.modulate(color).done();
            }
        }
        // A script's own `_draw` comes after this.
        server.canvas_item_add_set_transform(node.get_canvas_item(), Transform2D::IDENTITY);
    }

    fn item(&mut self, node: &Gd<Node2D>, index: usize, pass: Pass) -> Rid {
        if index == self.items.len() {
            self.items.push(canvas::child_item(node, index));
        }
        let material = self.material(pass);
        let (mut server, item) = (RenderingServer::singleton(), &self.items[index]);
        canvas::inherit(item, node);
        server.canvas_item_set_use_parent_material(item.0, material.is_none());
        server.canvas_item_set_material(item.0, material.unwrap_or(Rid::Invalid));
        item.0
    }

    fn material(&mut self, pass: Pass) -> Option<Rid> {
        if self.materials.iter().all(|(known, _)| *known != pass) {
            let material = match pass {
                Pass::Blend(BlendMode::Alpha) => return None,
                Pass::Blend(blend) => canvas::material(blend, ""),
                Pass::Flash => canvas::material(BlendMode::Alpha, SILHOUETTE),
            };
            self.materials.push((pass, material));
        }
        self.materials.iter().find(|(known, _)| *known == pass).map(|(_, it)| it.get_rid())
    }
}
