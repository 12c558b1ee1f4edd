//! Stacks an animator's layers, split layers and equipment into sprites and hitboxes.

use std::{cell::Cell, sync::Arc};

use arrayvec::ArrayVec;

use super::{BlendMode, Facing, Hitbox, LayerOverride, LayerStyle, Sprite};
use crate::{
    Name, Value,
    asset::{Playable, Rect, Region, Sheet, Slice, SplitLayer},
    limits,
    program::{Aspect, Equipment, Sprites},
};

thread_local! {
    /// Where one animator's sprites are sorted. It is kept so that a steady frame allocates nothing.
    static STACK: Cell<Vec<Sprite>> = const { Cell::new(Vec::new()) };
}

/// The frame that a layer or a slot shows.
#[derive(Clone, Copy)]
pub(crate) struct Showing<'a> {
    pub layer: Name,
    /// The index of the controller's layer that it is, or that it follows.
    pub index: usize,
    /// The name that the animator knows the body's clip by.
    pub clip_name: Name,
    pub playable: &'a Playable,
    pub frame: u32,
    pub sheet: &'a Sheet,
    pub region: &'a Region,
    pub facing: Facing,
    pub flips: [bool; 2],
    pub opacity: f32,
}

impl Showing<'_> {
    /// Its sprite, with what is the whole animator's taken from `common`.
    #[inline(always)]
    pub fn sprite(&self, common: &Sprite) -> Sprite {
        let (region, [r, g, b, a]) = (self.region, common.tint);
        let (mut offset, mut pivot) = (region.offset, region.pivot);
        for (axis, size) in [region.rect.w, region.rect.h].into_iter().enumerate() {
            if self.flips[axis] {
                offset[axis] = region.canvas[axis] - offset[axis] - size;
                pivot[axis] = region.canvas[axis] as f32 - pivot[axis];
            }
        }
        Sprite {
            layer: self.layer,
            sheet: self.sheet.id(),
            page: region.page,
            source: region.rect,
            rotated: region.rotated,
            offset: [offset[0] as f32, offset[1] as f32],
            pivot,
            flip_x: self.flips[0],
            flip_y: self.flips[1],
            tint: [r, g, b, a * self.opacity],
            frame: self.frame,
            ..*common
        }
    }

    /// One of its slices, with its pivot `offset` from the character's position.
    #[inline(always)]
    pub fn hitbox(&self, slice: &Slice, offset: [f32; 2]) -> Hitbox {
        let locate = |point| sum(self.locate(point), offset);
        let placed = |Rect { x, y, w, h }: Rect| {
            let from = locate([x as f32, y as f32]);
            let to = locate([(x + w) as f32, (y + h) as f32]);
            [from[0].min(to[0]), from[1].min(to[1]), w as f32, h as f32]
        };
        let within = |it: Rect| Rect { x: slice.rect.x + it.x, y: slice.rect.y + it.y, ..it };
        Hitbox {
            user_data: 0,
            name: slice.name,
            layer: self.layer,
            text: slice.text,
            activation: 0,
            packed_value: slice.packed_value,
            rect: placed(slice.rect),
            point: locate(slice.point()),
            center: slice.center.map(within).map(placed),
        }
    }

    /// A point of the canvas, as a distance from the pivot after the flips.
    #[inline(always)]
    fn locate(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        self.mirror([x - self.region.pivot[0], y - self.region.pivot[1]])
    }

    #[inline(always)]
    fn mirror(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        [if self.flips[0] { 0.0 - x } else { x }, if self.flips[1] { 0.0 - y } else { y }]
    }
}

/// A frame, with where it goes and how it is drawn.
#[derive(Clone, Copy)]
struct Piece<'a> {
    showing: Showing<'a>,
    /// Its `offset` is that of the pivot from the character's position, after the flips.
    style: LayerStyle,
}

impl Piece<'_> {
    fn locate(&self, point: [f32; 2]) -> [f32; 2] {
        sum(self.showing.locate(point), self.style.offset)
    }

    fn sprite(&self, common: &Sprite) -> Option<Sprite> {
        let LayerStyle { visible, order, offset: [x, y], tint, blend, .. } = self.style;
        let sprite = self.showing.sprite(common);
        let (pivot, tint) = (sum(sprite.pivot, [-x, -y]), product(sprite.tint, tint));
        visible.then_some(Sprite { pivot, tint, blend, order, ..sprite })
    }
}

/// All that decides an animator's sprites, apart from what its layers show.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub document: &'a Sprites,
    /// The equipment that the host has added, which goes before the document's of the same name.
    pub added: &'a [Arc<Equipment>],
    pub overrides: &'a [LayerOverride],
    /// Gives the value of a property that sets a sprite layer. Hitboxes go by none.
    pub properties: Option<&'a dyn Fn(Name) -> Value>,
}

impl<'a> Scene<'a> {
    /// Whether nothing has a style or is a slot.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.document.layers.is_empty()
            && self.overrides.is_empty()
            && self.document.driven.is_empty()
    }

    pub fn equipment(&self) -> impl Iterator<Item = &'a Equipment> + use<'a> {
        self.added.iter().chain(&self.document.equipment).map(Arc::as_ref)
    }

    /// Each slot, and the name of what is in it.
    pub fn slots(self) -> impl Iterator<Item = (Name, Name)> + use<'a> {
        let declared = self.document.layers.iter().filter_map(move |layer| {
            let worn = self.changed(layer.name).and_then(|changed| changed.equipment);
            layer.equipment.map(|first| (layer.name, worn.unwrap_or(first)))
        });
        let is_new = move |name| self.document.layer(name).is_none_or(|it| it.equipment.is_none());
        let added = self.overrides.iter().filter(move |changed| is_new(changed.name));
        declared.chain(added.filter_map(|changed| Some((changed.name, changed.equipment?))))
    }

    pub fn style(&self, name: Name) -> LayerStyle {
        let declared = || self.document.layer(name).map(|layer| layer.style);
        self.changed(name).and_then(|changed| changed.style).or_else(declared).unwrap_or_default()
    }

    fn changed(&self, name: Name) -> Option<&'a LayerOverride> {
        self.overrides.iter().find(|changed| changed.name == name)
    }

    /// Gives the sprites to `visit`, from the back.
    pub fn sprites(
        &self,
        layers: impl Iterator<Item = Option<Showing<'a>>>,
        common: &Sprite,
        mut visit: impl FnMut(&Sprite),
    ) {
        let mut stack = STACK.try_with(Cell::take).unwrap_or_default();
        stack.clear();
        self.pieces(layers, |piece| {
            let splits = &piece.showing.region.split_layers;
            let (below, above) = splits.split_at(splits.partition_point(|split| split.order < 0));
            let sprite_of = |split| self.split(piece, split)?.sprite(common);
            stack.extend(below.iter().filter_map(sprite_of));
            stack.extend(piece.sprite(common));
            stack.extend(above.iter().filter_map(sprite_of));
        });
        stack.iter_mut().zip(0..).for_each(|(sprite, index)| sprite.index = index);
        stack.sort_unstable_by_key(|sprite| (sprite.order, sprite.index));
        let count = stack.len() as u32;
        (0..).zip(&stack).for_each(|(index, sprite)| visit(&Sprite { index, count, ..*sprite }));
        _ = STACK.try_with(|kept| kept.set(stack));
    }

    /// Gives each slice to `visit`, with the frame that has it.
    pub fn hitboxes(
        &self,
        layers: impl Iterator<Item = Option<Showing<'a>>>,
        mut visit: impl FnMut(&Showing<'a>, Hitbox),
    ) {
        self.pieces(layers, |Piece { showing, style }| {
            let slices = showing.region.slices.iter();
            slices.for_each(|slice| visit(showing, showing.hitbox(slice, style.offset)));
        });
    }

    /// Gives the layers to `visit` from the base up, and then the equipment.
    fn pieces(
        &self,
        layers: impl Iterator<Item = Option<Showing<'a>>>,
        mut visit: impl FnMut(&Piece<'a>),
    ) {
        let mut placed = ArrayVec::<Option<Piece<'a>>, { limits::LAYERS }>::new();
        let follows = |name| self.document.layer(name).map_or(0, |layer| layer.follows);
        for showing in layers {
            let leader = |showing: &Showing| placed.get(follows(showing.layer))?.as_ref();
            let piece = showing.and_then(|showing| self.place(showing, leader(&showing)));
            piece.iter().for_each(&mut visit);
            placed.push(piece);
        }
        let worn = |(slot, name): (Name, Name)| {
            let body = placed.get(follows(slot))?.as_ref()?;
            let Showing { clip_name, playable, frame, .. } = body.showing;
            let equipment = self.equipment().find(|equipment| equipment.name == name)?;
            let playable = equipment.clip_for(clip_name, playable.clip.tag)?;
            let clip = &playable.clip;
            let (sheet, region) = clip.region(frame.checked_rem(clip.frames.len() as u32)?)?;
            let mut piece = self.place(
                Showing { layer: slot, playable, sheet, region, ..body.showing },
                Some(body),
            )?;
            if piece.style.slice.is_none() {
                piece.style.offset = sum(piece.style.offset, body.style.offset);
            }
            Some(piece)
        };
        self.slots().filter_map(worn).for_each(|piece| visit(&piece));
    }

    /// Styles a frame. It has no place while the slice that it hangs from is missing.
    fn place(&self, mut showing: Showing<'a>, leader: Option<&Piece>) -> Option<Piece<'a>> {
        let mut style = self.style(showing.layer);
        if let Some(value_of) = self.properties {
            let (driven, layer) = (self.document.driven.iter(), showing.layer);
            for &(_, aspect, path) in driven.filter(|it| it.0 == layer) {
                match (aspect, value_of(path)) {
                    (Aspect::Visible, Value::Bool(on)) => style.visible = on,
                    (Aspect::FlipX, Value::Bool(on)) => showing.flips[0] ^= on,
                    (Aspect::FlipY, Value::Bool(on)) => showing.flips[1] ^= on,
                    (Aspect::Tint, Value::Color(tint)) => style.tint = product(style.tint, tint),
                    _ => {}
                }
            }
        }
        style.offset = showing.mirror(style.offset);
        if !style.slice.is_none() {
            let point = leader?.showing.region.slice(style.slice)?.point();
            style.offset = sum(style.offset, leader?.locate(point));
        }
        let mut rules = self.document.layer(showing.layer).into_iter().flat_map(|it| &it.orders);
        let rule =
            rules.find(|rule| rule.applies(showing.facing, showing.clip_name, showing.frame));
        style.order = rule.map_or(style.order, |rule| rule.order);
        Some(Piece { showing, style })
    }

    /// A split layer, whose style adds to that of the frame that it is a part of.
    fn split(&self, whole: &Piece<'a>, split: &SplitLayer) -> Option<Piece<'a>> {
        let region = whole.showing.sheet.regions().get(split.region as usize)?;
        let showing = Showing { region, ..whole.showing };
        if split.name.is_none() {
            return Some(Piece { showing, ..*whole });
        }
        let mut piece = self.place(Showing { layer: split.name, ..showing }, Some(whole))?;
        let (style, outer) = (&mut piece.style, whole.style);
        style.visible &= outer.visible;
        style.order = style.order.saturating_add(outer.order);
        style.tint = product(style.tint, outer.tint);
        if style.slice.is_none() {
            style.offset = sum(style.offset, outer.offset);
        }
        if style.blend == BlendMode::Alpha {
            style.blend = if split.additive { BlendMode::Additive } else { outer.blend };
        }
        Some(piece)
    }
}

fn sum(a: [f32; 2], b: [f32; 2]) -> [f32; 2] {
    [a[0] + b[0], a[1] + b[1]]
}

fn product(a: [f32; 4], b: [f32; 4]) -> [f32; 4] {
    std::array::from_fn(|part| a[part] * b[part])
}
