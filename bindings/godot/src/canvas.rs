//! What drawing a sprite takes, for a node or for a crowd: textures, materials and placement.

use std::{collections::BTreeMap, sync::Mutex};

use godot::{
    classes::{CanvasItem, RenderingServer},
    obj::EngineEnum,
    prelude::*,
};
use kineo::{
    asset::{Page, Sheet},
    sprite::{BlendMode, Sprite},
};

use crate::engine::{self, call};

/// `Image.FORMAT_RGBA8`
pub const FORMAT_RGBA8: i32 = 5;
/// `Image.FORMAT_RGBAF`
pub const FORMAT_RGBAF: i32 = 11;

/// A resource of the rendering server, which is freed with this.
pub struct Owned(pub Rid);

impl Drop for Owned {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.0);
    }
}

pub fn image([width, height]: [u32; 2], format: i32, bytes: &PackedByteArray) -> Gd<Resource> {
    let image: Gd<Resource> = engine::instantiate("Image");
    call!(image, "set_data", width, height, false, format, bytes);
    image
}

pub fn texture(image: &Gd<Resource>) -> Gd<Resource> {
    let texture: Gd<Resource> = engine::instantiate("ImageTexture");
    call!(texture, "set_image", image);
    texture
}

/// The one texture of a page, so that controllers that share a sheet are drawn in one batch.
pub fn shared_texture(sheet: &Sheet, page: u32) -> Option<Gd<Resource>> {
    static LIVE: Mutex<BTreeMap<(u32, u32), InstanceId>> = Mutex::new(BTreeMap::new());
    let mut live = LIVE.lock().expect("nothing panics while it holds the list");
    let known = live.get(&(sheet.id(), page)).and_then(|&id| Gd::try_from_instance_id(id).ok());
    known.or_else(|| {
        let texture = upload(sheet.pages().get(page as usize)?)?;
        live.retain(|_, id| id.lookup_validity());
        live.insert((sheet.id(), page), texture.instance_id());
        Some(texture)
    })
}

pub fn upload(page: &Page) -> Option<Gd<Resource>> {
    Some(upload_pixels([page.width(), page.height()], page.pixels()?))
}

pub fn upload_pixels(size: [u32; 2], pixels: &[u8]) -> Gd<Resource> {
    let image = image(size, FORMAT_RGBA8, &pixels.into());
    // As Godot's own importer does, or filtering would darken the edges.
    call!(image, "fix_alpha_edges");
    texture(&image)
}

/// A `ShaderMaterial` for canvas items.
pub fn material(blend: BlendMode, functions: &str) -> Gd<Resource> {
    let mode = match blend {
        BlendMode::Additive => "blend_add",
        BlendMode::Replace => "blend_disabled",
        _ => "blend_mix",
    };
    material_with(format!("shader_type canvas_item;\nrender_mode {mode};\n{functions}"))
}

/// A `ShaderMaterial`. Its shader is shared for as long as any material uses it.
pub fn material_with(code: String) -> Gd<Resource> {
    static SHADERS: Mutex<BTreeMap<String, InstanceId>> = Mutex::new(BTreeMap::new());

    let mut shaders = SHADERS.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    let known = shaders.get(&code).and_then(|&id| Gd::try_from_instance_id(id).ok());
    let shader: Gd<Resource> = known.unwrap_or_else(|| {
        let shader: Gd<Resource> = engine::instantiate("Shader");
        call!(shader, "set_code", code);
        shaders.insert(code, shader.instance_id());
        shader
    });
    let material: Gd<Resource> = engine::instantiate("ShaderMaterial");
    call!(material, "set_shader", shader);
    material
}

/// A canvas item below `parent`, for what needs a material of its own. It is drawn in the order of
/// `index`, after the parent and before the parent's child nodes.
pub fn child_item(parent: &Gd<Node2D>, index: usize) -> Owned {
    let mut server = RenderingServer::singleton();
    let item = server.canvas_item_create();
    server.canvas_item_set_parent(item, parent.get_canvas_item());
    server.canvas_item_set_draw_index(item, i32::MIN + index as i32);
    Owned(item)
}

/// Gives such an item what a child node would take from its parent, or have in common with it.
pub fn inherit(item: &Owned, parent: &Gd<Node2D>) {
    let items =
        engine::lineage(&parent.clone().upcast()).map_while(|it| it.try_cast::<CanvasItem>().ok());
    let filter = items.map(|it| it.get_texture_filter().ord()).find(|&filter| filter != 0);
    let mut server = RenderingServer::singleton();
    server
        .canvas_item_set_default_texture_filter(item.0, EngineEnum::from_ord(filter.unwrap_or(0)));
    server.canvas_item_set_light_mask(item.0, parent.get_light_mask());
    modulate(item, parent);
}

/// The part of [`inherit`] that can change without the parent being drawn again.
pub fn modulate(item: &Owned, parent: &Gd<Node2D>) {
    RenderingServer::singleton().canvas_item_set_self_modulate(item.0, parent.get_self_modulate());
}

/// The rectangle that a sprite covers on its page.
#[inline]
pub fn page_rect(sprite: &Sprite) -> [i32; 4] {
    let [x, y, w, h] = sprite.source.to_array();
    if sprite.rotated { [x, y, h, w] } else { [x, y, w, h] }
}

/// Takes pixels from the corner of [`page_rect`] to pixels from the character's position.
#[inline]
pub fn placement(sprite: &Sprite) -> Transform2D {
    let (width, height) = (sprite.source.w as f32, sprite.source.h as f32);
    let mut origin = Vector2::from_array(sprite.corner());
    let (mut across, mut down) =
        (Vector2::RIGHT * sprite.scale[0], Vector2::DOWN * sprite.scale[1]);
    if sprite.flip_x {
        (origin, across) = (origin + across * width, -across);
    }
    if sprite.flip_y {
        (origin, down) = (origin + down * height, -down);
    }
    let upright = match sprite.rotated {
        true => Transform2D::from_cols(-down, across, origin + down * height),
        false => Transform2D::from_cols(across, down, origin),
    };
    if sprite.angle == 0.0 { upright } else { upright.rotated(sprite.angle) }
}
