//! What a `KineoSprite2D` does in each part of a step.

use godot::prelude::*;
use kineo::{AnimatorId, Event};

use super::{KineoSprite2D, complaint_of_art, slices};
use crate::{
    character::{self, Single},
    node::{Behavior, Setting, Writes},
};

impl Behavior for KineoSprite2D {
    const INTERPOLATES: bool = true;
    const PREFIXES: &[&str] = &["parameters/", "follow/", "live/", "warp/", slices::PREFIX];

    fn populate(&mut self) {
        character::populate(self);
        self.flip(self.flip_h, self.flip_v);
        if !self.palette_name.is_empty() {
            self.apply_palette();
        }
    }

    fn own_animator(&self) -> Option<AnimatorId> {
        self.character.id
    }

    fn find_world(&mut self, is_in_tree: bool) {
        character::membership::find_world(self, is_in_tree);
    }

    fn forget_targets(&mut self) {
        self.character.forget_targets();
        self.slices = None;
        self.layers.invalidate();
    }

    fn restored(&mut self) {
        character::restored(self);
    }

    fn configure(&mut self) {
        character::configure(self);
    }

    fn follows(&mut self) -> bool {
        character::follows(self)
    }

    fn follow(this: &mut Gd<Self>) {
        character::follow(this);
    }

    fn gather(&mut self) {
        character::place::gather(self);
    }

    fn present(&mut self, amount: f32, writes: &mut Writes) {
        let mut layers = std::mem::take(&mut self.layers);
        let world = self.stage.world();
        let animator = self.character.id.and_then(|id| world.animator(id).ok());
        let has_changed =
            layers.refresh(animator, &self.stage, self.texture.as_ref(), self.padding);
        drop(world);
        if has_changed {
            self.base_mut().queue_redraw();
        }
        layers.modulate(&self.base());
        self.layers = layers;
        if self.stage.is_live() {
            let mut slices = self.slices.take().unwrap_or_else(|| slices::Slices::find(self));
            if self.query(|it| Ok(slices.present(&it, &self.base(), writes))) == Ok(true) {
                self.slices = Some(slices);
            }
            character::present(self, amount, writes);
        }
    }

    fn draw(&mut self) {
        let node = self.to_gd().upcast();
        self.layers.draw(&node);
    }

    fn note_events(&mut self, events: &[Event]) {
        self.character.actions.note(events);
    }

    fn deliver(this: &mut Gd<Self>, event: &Event) {
        character::deliver(this, event);
    }

    fn settings(&self) -> Vec<Setting> {
        character::settings(self).into_iter().chain(slices::settings(&self.stage)).collect()
    }

    fn read_setting(&self, name: &str) -> Option<Variant> {
        character::read_setting(self, name)
    }

    fn write_setting(&mut self, name: &str, value: &Variant) -> bool {
        character::write_setting(self, name, value)
    }

    fn suggestions(&self, property: &str) -> Vec<String> {
        match self.stage.core.as_ref().filter(|_| property == "palette_name") {
            Some(core) => core.palettes().iter().map(ToString::to_string).collect(),
            None => character::suggestions(self, property),
        }
    }

    fn complaints(&self) -> Vec<String> {
        let art = complaint_of_art(&self.stage, self.texture.is_some());
        let own = art.into_iter().chain(slices::complaints(self));
        own.chain(character::complaints(self)).collect()
    }
}
