//! Sprites and hitboxes.
//!
//! To draw a sprite for a character at `position`, put its top left corner at
//! `position + (offset - pivot) * scale`, give it the size of `source` times `scale`, and mirror the
//! pixels within that rectangle as the flags say. Multiply by `tint`, then move the colour toward
//! `flash` by `flash.a`. The flips are already in `offset` and `pivot`, so nothing jumps.
//! If it has an `angle`, turn that rectangle about `position`.

use std::cell::Cell;

use crate::{
    basics::{
        math::{KnColor, KnVec2},
        names::KnName,
        status::KnStatus,
    },
    logic::{animators::KnAnimator, worlds::KnWorld},
    sprites::sheets::{KnRect, KnSheet},
    support::{Buffer, Out, flag_word, guard},
};
use kineo::{
    Name,
    sprite::{BlendMode, Hitbox, Sprite},
};

/// How a sprite is laid over what has been drawn.
pub type KnBlendMode = u32;
/// It covers as much as its alpha says.
pub const KN_BLEND_ALPHA: KnBlendMode = 0;
/// Its light is added.
pub const KN_BLEND_ADDITIVE: KnBlendMode = 1;
/// Its pixels replace those below, alpha and all.
pub const KN_BLEND_REPLACE: KnBlendMode = 2;
pub(crate) const BLEND_MODES: [BlendMode; 3] =
    [BlendMode::Alpha, BlendMode::Additive, BlendMode::Replace];

/// How a sprite's pixels are turned.
pub type KnSpriteFlags = u32;
/// It is drawn mirrored left to right.
pub const KN_SPRITE_FLIP_X: KnSpriteFlags = 1;
/// It is drawn upside down.
pub const KN_SPRITE_FLIP_Y: KnSpriteFlags = 2;
/// It is turned 90 degrees clockwise on the page, and covers `h` by `w` there. Turn it back, then flip.
pub const KN_SPRITE_ROTATED: KnSpriteFlags = 4;

/// One rectangle to draw.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnSprite {
    pub animator: KnAnimator,
    /// The animator's user data.
    pub user_data: u64,
    /// The layer, split layer or equipment slot.
    pub layer: KnName,
    pub sheet: KnSheet,
    /// The index of its page in the sheet.
    pub page: u32,
    pub flags: KnSpriteFlags,
    /// Where it is on the page. The size is that before rotation, and 0 for a blank frame.
    pub source: KnRect,
    /// Where the trimmed pixels are on the frame's canvas.
    pub offset: KnVec2,
    /// The point of the canvas that goes at the character's position.
    pub pivot: KnVec2,
    /// The squash, about the pivot.
    pub scale: KnVec2,
    /// What multiplies its colours. The alpha is its opacity.
    pub tint: KnColor,
    /// A colour, and in the alpha how far it replaces the tinted one.
    pub flash: KnColor,
    pub blend: KnBlendMode,
    /// The animator's sort depth.
    pub depth: f32,
    /// Its layer's order.
    pub order: i32,
    /// The index of the frame in its clip.
    pub frame: u32,
    /// Its place among its animator's sprites, from the back.
    pub index: u32,
    /// How many sprites its animator has.
    pub count: u32,
    /// The turn about the character's position, clockwise.
    pub angle: f32,
    pub reserved: [u32; 1],
}

impl KnSprite {
    #[inline(always)]
    fn new(animator: KnAnimator, sprite: &Sprite) -> Self {
        Self {
            animator,
            user_data: sprite.user_data,
            layer: sprite.layer.0,
            sheet: KnSheet::new(sprite.sheet),
            page: sprite.page,
            flags: flag_word([
                (KN_SPRITE_FLIP_X, sprite.flip_x),
                (KN_SPRITE_FLIP_Y, sprite.flip_y),
                (KN_SPRITE_ROTATED, sprite.rotated),
            ]),
            source: sprite.source.into(),
            offset: sprite.offset.into(),
            pivot: sprite.pivot.into(),
            scale: sprite.scale.into(),
            tint: sprite.tint.into(),
            flash: sprite.flash.into(),
            blend: sprite.blend as KnBlendMode,
            depth: sprite.depth,
            order: sprite.order,
            frame: sprite.frame,
            index: sprite.index,
            count: sprite.count,
            angle: sprite.angle,
            reserved: [0],
        }
    }
}

/// Writes the list that `$source` gives to a visitor. It is counted first only if `$most` items
/// would not fit.
macro_rules! pull {
    ($out:expr, $most:expr, $source:ident.$list:ident, |$($part:ident),+| $record:expr) => {{
        let mut length = 0;
        if !$out.holds($most) {
            $source.$list(|$($part),+| {
                _ = ($($part),+);
                length += 1;
            });
            $out.require(std::mem::take(&mut length))?;
        }
        $source.$list(|$($part),+| {
            $out.put(length, $record);
            length += 1;
        });
        $out.require(length)
    }};
}

pub(crate) use pull;

/// Lists every sprite in drawing order: by rising depth, then by animator, and within an animator
/// from the back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_world_sprites(
    world: KnWorld,
    sprites: *mut KnSprite,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| {
        let out = unsafe { Buffer::new(sprites, capacity, count, "sprites") }?;
        world.read(|it| {
            pull!(out, it.most_sprites(false), it.sprites, |id, sprite| KnSprite::new(
                KnAnimator::new(world, id),
                sprite
            ))
        })
    })
}

/// Lists all the sprites of each animator whose picture the last update changed, or that the host
/// changed before it; in order of animator, whatever their depth. One that has been left with none
/// gives a blank sprite whose `count` is 0. A destroyed animator is not listed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_world_changed_sprites(
    world: KnWorld,
    sprites: *mut KnSprite,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| {
        let out = unsafe { Buffer::new(sprites, capacity, count, "sprites") }?;
        world.read(|it| {
            pull!(out, it.most_sprites(true), it.changed_sprites, |id, sprite| KnSprite::new(
                KnAnimator::new(world, id),
                sprite
            ))
        })
    })
}

/// Lists one animator's sprites, from the back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animator_sprites(
    animator: KnAnimator,
    sprites: *mut KnSprite,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| {
        let out = unsafe { Buffer::new(sprites, capacity, count, "sprites") }?;
        animator
            .read(|it| pull!(out, usize::MAX, it.sprites, |sprite| KnSprite::new(animator, sprite)))
    })
}

/// A rectangle whose corner need not be on a whole pixel.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct KnBounds {
    pub x: f32,
    pub y: f32,
    pub w: f32,
    pub h: f32,
}

impl From<[f32; 4]> for KnBounds {
    fn from([x, y, w, h]: [f32; 4]) -> Self {
        Self { x, y, w, h }
    }
}

/// Facts about a hitbox.
pub type KnHitboxFlags = u32;
/// It is there now. Only `kn_animator_hitbox` gives one that is not.
pub const KN_HITBOX_ACTIVE: KnHitboxFlags = 1;
/// It is a 9-patch, and has a `center`.
pub const KN_HITBOX_NINE_PATCH: KnHitboxFlags = 2;

/// A slice of the frame on show: a hitbox or an attachment point. It is in pixels from the
/// character's position, mirrored and turned with the sprite, and not squashed.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnHitbox {
    pub animator: KnAnimator,
    /// The animator's user data.
    pub user_data: u64,
    pub name: KnName,
    /// The layer or equipment slot whose frame has it.
    pub layer: KnName,
    /// The text of the slice's user data, or 0.
    pub text: KnName,
    /// Where it is.
    pub rect: KnBounds,
    /// The point that it marks: its own pivot, or else its middle.
    pub point: KnVec2,
    /// The centre of a 9-patch.
    pub center: KnBounds,
    pub flags: KnHitboxFlags,
    /// The same for as long as it stays active, and another each time that it comes up again or
    /// changes its value. So a hit lands once. It is never 0.
    pub activation: u32,
    /// What it carries, for `kn_hitbox_value` to read; or 0 for nothing.
    pub data: u64,
    pub reserved: [u32; 2],
}

impl KnHitbox {
    pub(crate) fn new(animator: KnAnimator, hitbox: &Hitbox) -> Self {
        Self {
            animator,
            user_data: hitbox.user_data,
            name: hitbox.name.0,
            layer: hitbox.layer.0,
            text: hitbox.text.0,
            rect: hitbox.rect.into(),
            point: hitbox.point.into(),
            center: hitbox.center.unwrap_or_default().into(),
            flags: flag_word([
                (KN_HITBOX_ACTIVE, !hitbox.name.is_none()),
                (KN_HITBOX_NINE_PATCH, hitbox.center.is_some()),
            ]),
            activation: hitbox.activation,
            data: hitbox.packed_value.0,
            reserved: [0; 2],
        }
    }
}

thread_local! {
    static HITBOXES: Cell<Vec<KnHitbox>> = const { Cell::new(Vec::new()) };
}

/// Lists every active hitbox, in order of animator. In a clip that has a window of its name, one
/// is active while that is open; if only other clips do, where it was keyed in this clip. An empty
/// one never is. One that came and went within the last update is listed too, once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_world_hitboxes(
    world: KnWorld,
    hitboxes: *mut KnHitbox,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| {
        let out = unsafe { Buffer::new(hitboxes, capacity, count, "hitboxes") }?;
        out.fill_gathered(&HITBOXES, |found| {
            world.read(|it| {
                it.hitboxes(|id, it| found.push(KnHitbox::new(KnAnimator::new(world, id), it)));
                Ok(())
            })
        })
    })
}

/// Lists one animator's active hitboxes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animator_hitboxes(
    animator: KnAnimator,
    hitboxes: *mut KnHitbox,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| {
        let out = unsafe { Buffer::new(hitboxes, capacity, count, "hitboxes") }?;
        animator.read(|it| {
            pull!(out, usize::MAX, it.hitboxes, |hitbox| KnHitbox::new(animator, hitbox))
        })
    })
}

/// Reads an animator's first active hitbox of that name. If it has none now, the result lacks
/// `KN_HITBOX_ACTIVE`, and all but its `animator` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animator_hitbox(
    animator: KnAnimator,
    name: KnName,
    hitbox: *mut KnHitbox,
) -> KnStatus {
    guard(|| {
        let out = unsafe { Out::new(hitbox, "hitbox") }?;
        animator
            .read(|it| out.set(KnHitbox::new(animator, &it.hitbox(Name(name)).unwrap_or_default())))
    })
}
