//! What a controller holds for sprites.

use crate::{
    Name, Result,
    bake::{
        Reader, Writer,
        basics::as_another,
        section::section,
        wire::{Wire, choice, record},
    },
    program::{
        Aspect, BlendMode, Effect, Equipment, FacedName, Facing, FacingClip, Flash, LayerStyle,
        Occasion, OrderRule, Palette, SpriteLayer, Sprites, Squash, Turning,
    },
};

record!(Sprites {
    1 => turning = None,
    2 => layers = Vec::new(),
    3 => equipment = Vec::new(),
    4 => effects = Vec::new(),
    5 => regions = Vec::new(),
    6 => sources = Vec::new(),
    7 => palettes = Vec::new(),
    8 => palette = Name::NONE,
    9 => driven = Vec::new(),
});

choice!(Aspect {
    0 => Visible,
    1 => FlipX,
    2 => FlipY,
    3 => Tint,
});

record!(Turning {
    1 => ways,
    2 => by = None,
    3 => dead_zone,
    4 => hold,
    5 => art,
    6 => initial,
    7 => resolved = Vec::new(),
    8 => playable = Vec::new(),
});

record!(FacedName {
    1 => name,
    2 => clips,
});

struct BakedPalette {
    name: Name,
    swaps: Vec<[[u8; 3]; 2]>,
}

record!(BakedPalette {
    1 => name,
    2 => swaps,
});

as_another! {
    Palette: |it| BakedPalette { name: it.name, swaps: it.swaps.clone() },
        |baked| { let BakedPalette { name, swaps } = baked; Self::new(name, swaps) };
}

choice!(Facing {
    0 => Right,
    1 => DownRight,
    2 => Down,
    3 => DownLeft,
    4 => Left,
    5 => UpLeft,
    6 => Up,
    7 => UpRight,
});

record!(FacingClip {
    1 => name,
    2 => facing,
    3 => clip,
    4 => flip_x = false,
});

record!(SpriteLayer {
    1 => name,
    2 => style,
    3 => orders = Vec::new(),
    4 => follows = 0,
    5 => equipment = None,
});

record!(LayerStyle {
    1 => visible = true,
    2 => order = 0,
    3 => offset = [0.0; 2],
    4 => slice = Name::NONE,
    5 => tint = [1.0; 4],
    6 => blend = BlendMode::Alpha,
});

choice!(BlendMode {
    0 => Alpha,
    1 => Additive,
    2 => Replace,
});

record!(OrderRule {
    1 => facings = Vec::new(),
    2 => clips = Vec::new(),
    3 => frames,
    4 => order,
});

section!(Equipment: Equipment);
record!(Equipment {
    1 => name,
    2 => clips,
    3 => untagged = None,
});

record!(Effect {
    1 => occasion,
    2 => name,
    3 => value = None,
    4 => flash = None,
    5 => squash = None,
    6 => hit_stop = 0,
    7 => shake = 0.0,
});

choice!(Occasion {
    0 => State,
    1 => Event,
    2 => Window,
});

record!(Flash {
    1 => color,
    2 => duration,
    3 => flicker = 0.0,
});

record!(Squash {
    1 => scale,
    2 => duration,
});
