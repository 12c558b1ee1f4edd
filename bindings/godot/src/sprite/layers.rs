//! Drawing an animator's sprites.

use godot::{classes::RenderingServer, prelude::*};
use kineo::{
    AnimatorRef,
    sprite::{BlendMode, Sprite},
};

use crate::{
    canvas::{self, Owned},
    cells::{self, Cell},
    convert,
    node::Stage,
};

/// Draws a sprite's shape in one colour. Laid over the sprite, it leaves the node's material alone.
const SILHOUETTE: &str = "
varying vec3 flash;
void vertex() { flash = COLOR.rgb; }
void fragment() { COLOR.rgb = flash; }";

/// Light that the sprite gives off, which no lamp or `CanvasModulate` changes.
const GLOW: &str = "render_mode unshaded;";

#[derive(Clone, Copy, PartialEq)]
enum Pass {
    Blend(BlendMode),
    Glow,
    Flash,
}

#[derive(Default)]
pub struct Layers {
    sprites: Vec<Sprite>,
    /// One for each sprite.
    textures: Vec<Option<Gd<Resource>>>,
    /// For each sprite that is not drawn from its page.
    cells: Vec<Option<Cell>>,
    padding: u8,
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
        padding: u8,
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
        changed |= std::mem::replace(&mut self.padding, padding) != padding;
        if changed {
            let texture =
                |it: &Sprite| stage.texture(it.sheet, it.page).or_else(|| fallback.cloned());
            self.textures = self.sprites.iter().map(texture).collect();
            let cell = |it| cells::cell(stage, animator.as_ref()?, it, padding, false);
            self.cells = self.sprites.iter().map(cell).collect();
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
            let (mut sprite, cell) = (self.sprites[index], self.cells[index].clone());
            let texture = cell.as_ref().map(|it| &it.lit).or(self.textures[index].as_ref());
            let Some(texture) = texture.map(|it| it.get_rid()) else { continue };
            sprite.rotated &= cell.is_none();
            let mut source = convert::rect(canvas::page_rect(&sprite).map(|number| number as f32));
            let mut rect = Rect2::new(Vector2::ZERO, source.size);
            if cell.is_some() {
                rect = rect.grow(self.padding.into());
                source = Rect2::new(Vector2::ZERO, rect.size);
            }
            let (tint, mut flash) = (convert::color(sprite.tint), convert::color(sprite.flash));
            flash.a *= tint.a;
            let glow = cell.and_then(|it| it.emission).map(|it| it.get_rid());
            let passes = [
                Some((Pass::Blend(sprite.blend), texture, tint)),
                glow.map(|glow| (Pass::Glow, glow, Color::WHITE.with_alpha(tint.a))),
                (flash.a > 0.0).then_some((Pass::Flash, texture, flash)),
            ];
            for (pass, texture, color) in passes.into_iter().flatten() {
                let item = if used == 0 && pass == Pass::Blend(BlendMode::Alpha) {
                    node.get_canvas_item()
                } else {
                    used += 1;
                    self.item(node, used - 1, pass)
                };
                server.canvas_item_add_set_transform(item, canvas::placement(&sprite));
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
                Pass::Glow => canvas::material(BlendMode::Additive, GLOW),
                Pass::Flash => canvas::material(BlendMode::Alpha, SILHOUETTE),
            };
            self.materials.push((pass, material));
        }
        self.materials.iter().find(|(known, _)| *known == pass).map(|(_, it)| it.get_rid())
    }
}
