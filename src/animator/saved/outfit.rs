//! An animator's look, styles and equipment in a save.

use serde::{Deserialize, Serialize};

use super::{ResetKind, Restoration, Text, is_duration};
use crate::{
    Flicks, Name,
    animator::{Live, View},
    limits,
    program::{Squash, check_color},
    sprite::{LayerOverride, LayerStyle, Look},
};

#[derive(Serialize, Deserialize)]
pub(super) struct SavedOutfit {
    /// As [`View::timeless_look`] gives it.
    look: Look,
    /// Each with its style and its equipment, where the host has set them.
    layers: Vec<(Text, Option<LayerStyle>, Option<Text>)>,
}

impl SavedOutfit {
    /// Nothing, for an animator that has none of its own.
    pub fn of(view: &View<'_>) -> Option<Self> {
        let (look, layers) = (view.timeless_look(), view.scene().overrides);
        let saved = |it: &LayerOverride| (Text(it.name), it.style, it.equipment.map(Text));
        let is_plain = look == Look::PLAIN && layers.is_empty();
        (!is_plain).then(|| Self { look, layers: layers.iter().map(saved).collect() })
    }

    pub fn is_valid(&self) -> bool {
        let Look { flips: _, tint, depth, flashing, squashing } = self.look;
        let is_under_way = |left: Flicks, whole| is_duration(whole) && (0..=whole).contains(&left);
        let is_color = |color| check_color("a colour", color).is_ok();
        is_color(tint)
            && depth.is_finite()
            && flashing.is_none_or(|it| {
                is_under_way(it.end, it.duration) && is_duration(it.beat) && is_color(it.color)
            })
            && squashing.is_none_or(|it| {
                is_under_way(it.end, it.duration) && Squash::new(it.scale, 0.0).validate().is_ok()
            })
            && self.layers.len() <= limits::SPRITE_LAYERS
            && self.layers.iter().flat_map(|(_, style, _)| style).all(|it| it.validate().is_ok())
    }

    pub fn restore(&self, live: &mut Live<'_>, job: &mut Restoration<'_>) {
        *live.look() = self.look.delayed(live.animator.synced, live.animator.clock);
        for &(Text(name), style, worn) in &self.layers {
            let view = live.view();
            let mut equipment = worn.map(|Text(worn)| worn);
            let is_slot = view.check_slot(name).is_ok();
            let exists = |worn: Name| view.scene().equipment().any(|it| it.name == worn);
            if let Some(lost) =
                equipment.filter(|&worn| !(worn.is_none() || is_slot && exists(worn)))
            {
                job.report(ResetKind::Equipment, name, lost);
                equipment = Some(Name::NONE);
            }
            equipment = equipment.filter(|_| is_slot);
            if equipment.is_none() && view.find_sprite_layer(name).is_err() {
                job.report(ResetKind::Layer, name, name);
            } else if let Ok(layer) = live.override_layer(name) {
                *layer = LayerOverride { name, style, equipment };
            }
        }
    }
}
