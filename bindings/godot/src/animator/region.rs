//! Showing the frame in an ordinary `Sprite2D`.

use godot::prelude::*;
use kineo::sprite::Sprite;

use super::KineoAnimator;
use crate::{
    canvas,
    character::Single,
    convert,
    engine::{self, call},
    node::{Staged, Writes},
};

/// What was last written, and to which node.
#[derive(Default)]
pub struct Region(Option<(InstanceId, Sprite)>);

fn target(node: &KineoAnimator) -> Option<Gd<Node>> {
    engine::node_at(&node.node(), &node.sprite).filter(|it| it.is_class("Sprite2D"))
}

pub fn complaint(node: &KineoAnimator) -> Option<String> {
    let is_lost = !node.sprite.is_empty() && target(node).is_none();
    is_lost.then(|| format!("Sprite is `{}`, where there is no Sprite2D.", node.sprite))
}

/// A `Sprite2D` has one rectangle, which takes the rearmost layer.
pub fn present(node: &mut KineoAnimator, writes: &mut Writes) {
    if node.sprite.is_empty() {
        return;
    }
    let Some(target) = target(node) else {
        return complaint(node).into_iter().for_each(|complaint| node.warn_once(complaint));
    };
    let mut first = None;
    node.animator().iter().for_each(|it| it.sprites(|sprite| first = first.or(Some(*sprite))));
    let sprite = first.unwrap_or_default();
    let now = Some((target.instance_id(), sprite));
    if std::mem::replace(&mut node.region.0, now) == now {
        return;
    }
    let (mut texture, [x, y, w, h]) =
        (node.stage.texture(sprite.sheet, sprite.page), sprite.source.to_array());
    let mut rect = [x, y, w, h];
    match &texture {
        Some(page) if sprite.rotated => {
            rect = [y, call!(page, "get_width").to::<i32>() - x - h, w, h];
            texture = Some(upright(page.clone()));
        }
        None if sprite.rotated => {
            node.warn_once("A Sprite2D needs the sheet's image to show a rotated frame.".into());
        }
        _ => {}
    }
    texture.iter().for_each(|texture| writes.set(&target, ":texture", texture.to_variant()));
    let rect = convert::rect(rect.map(|number| number as f32));
    let corner = Vector2::from_array(sprite.offset) - Vector2::from_array(sprite.pivot);
    writes.set(&target, ":region_enabled", true.to_variant());
    writes.set(&target, ":region_rect", rect.to_variant());
    writes.set(&target, ":centered", false.to_variant());
    writes.set(&target, ":offset", corner.to_variant());
    writes.set(&target, ":flip_h", sprite.flip_x.to_variant());
    writes.set(&target, ":flip_v", sprite.flip_y.to_variant());
}

/// A `Sprite2D` cannot turn its region, so it gets a turned copy of the page, which that then keeps.
fn upright(mut page: Gd<Resource>) -> Gd<Resource> {
    const META: &str = "_kineo_upright";
    const COUNTERCLOCKWISE: i32 = 1;

    if !page.has_meta(META) {
        let image: Gd<Resource> =
            call!(call!(page, "get_image").to::<Gd<Resource>>(), "duplicate").to();
        call!(image, "rotate_90", COUNTERCLOCKWISE);
        page.set_meta(META, &canvas::texture(&image).to_variant());
    }
    page.get_meta(META).to()
}
