//! Atlas pages stacked into one texture, so that a member's equipment is drawn in the same batch as
//! its body, and so in the right order.

use godot::prelude::*;

use crate::{
    canvas,
    engine::{self, call},
};

/// What the weakest of Godot's renderers can take.
const TALLEST: i32 = 4096;

#[derive(Default)]
pub struct Stack {
    /// Each page's texture, and the rectangle that it has here.
    pages: Vec<(Gd<Resource>, Rect2i)>,
    texture: Option<Gd<Resource>>,
}

impl Stack {
    /// Gives the row at which the page starts, unless there is no room for it.
    pub fn add(&mut self, page: &Gd<Resource>) -> Option<i32> {
        let size = call!(page, "get_size").to::<Vector2>().to_vector2i();
        // The row between pages keeps filtering from mixing them.
        let top = self.pages.last().map_or(0, |(_, rect)| rect.end().y + 1);
        if top > 0 && top + size.y > TALLEST {
            return None;
        }
        self.pages.push((page.clone(), Rect2i::new(Vector2i::new(0, top), size)));
        self.texture = None;
        Some(top)
    }

    pub fn texture(&mut self) -> Option<Gd<Resource>> {
        let all = self.pages.iter().map(|(_, rect)| *rect).reduce(Rect2i::merge)?;
        let stacked = || {
            if let [(only, _)] = &self.pages[..] {
                return only.clone();
            }
            let empty = engine::instantiate::<Resource>("Image");
            let image = call!(empty, "create", all.size.x, all.size.y, false, canvas::FORMAT_RGBA8);
            let image: Gd<Resource> = image.to();
            for (page, rect) in &self.pages {
                let whole = Rect2i::new(Vector2i::ZERO, rect.size);
                call!(image, "blit_rect", call!(page, "get_image"), whole, rect.position);
            }
            canvas::texture(&image)
        };
        Some(self.texture.get_or_insert_with(stacked).clone())
    }
}
