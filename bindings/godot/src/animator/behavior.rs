//! What a `KineoAnimator` does in each part of a step.

use godot::prelude::*;
use kineo::{AnimatorId, Event, math::Transform};

use super::{KineoAnimator, ik, loan::Loan, model, region};
use crate::{
    character::{self, Single},
    node::{Behavior, Setting, Writes},
};

impl Behavior for KineoAnimator {
    const INTERPOLATES: bool = true;
    const PREFIXES: &[&str] = &["parameters/", "follow/", "live/", "warp/", ik::PREFIX];

    fn populate(&mut self) {
        character::populate(self);
    }

    fn own_animator(&self) -> Option<AnimatorId> {
        self.character.id
    }

    fn find_world(&mut self, is_in_tree: bool) {
        self.recall();
        character::membership::find_world(self, is_in_tree);
    }

    fn forget_targets(&mut self) {
        self.recall();
        self.character.forget_targets();
        (self.model, self.ik, self.region) = Default::default();
    }

    fn restored(&mut self) {
        self.recall();
        character::restored(self);
        self.skipped = None;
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
        self.recall();
        self.choose_lod();
        if self.model.as_ref().is_some_and(model::Model::has_bodies) {
            character::place::tell_once(self);
        }
        character::place::gather(self);
        self.blow();
        ik::gather(self);
    }

    fn pose_size(&mut self) -> usize {
        let is_due = self.influence() > 0.0 && self.query(|it| Ok(it.lod())) == Ok(0);
        self.model.as_ref().filter(|_| is_due).map_or(0, model::Model::joint_count)
    }

    fn loan(&self) -> Loan {
        self.loan.clone()
    }

    fn set_lent(&mut self, is_lent: bool) {
        if is_lent { self.lend_if_plain() } else { self.recall() }
    }

    fn pass_frame(&mut self, delta: f64) {
        self.unstepped += delta;
    }

    fn take_pose(&mut self, pose: &[Transform]) {
        self.unstepped = 0.0;
        self.model.iter_mut().for_each(|model| model.take_pose(pose));
    }

    fn present(&mut self, amount: f32, writes: &mut Writes) {
        if !self.stage.is_live() {
            return;
        }
        self.present_pose(amount, writes);
        if self.influence() > 0.0 {
            region::present(self, writes);
            character::present(self, amount, writes);
        } else {
            self.character.forget_properties();
            self.region = region::Region::default();
        }
    }

    fn note_events(&mut self, events: &[Event]) {
        self.character.actions.note(events);
    }

    fn deliver(this: &mut Gd<Self>, event: &Event) {
        character::deliver(this, event);
    }

    fn settings(&self) -> Vec<Setting> {
        character::settings(self).into_iter().chain(ik::settings(&self.stage)).collect()
    }

    fn read_setting(&self, name: &str) -> Option<Variant> {
        character::read_setting(self, name)
    }

    fn write_setting(&mut self, name: &str, value: &Variant) -> bool {
        self.recall();
        // A script may fade a chain's weight in every frame, which is no reason to search the scene.
        if name.starts_with(ik::PREFIX) {
            self.ik = None;
            return true;
        }
        character::write_setting(self, name, value)
    }

    fn suggestions(&self, property: &str) -> Vec<String> {
        character::suggestions(self, property)
    }

    fn complaints(&self) -> Vec<String> {
        let skeleton = self.stage.core.as_ref().and_then(|core| core.skeleton());
        let model = skeleton.and_then(|it| self.find_targets(&it).complaint());
        let own = model.into_iter().chain(region::complaint(self)).chain(ik::complaints(self));
        own.chain(character::complaints(self)).collect()
    }
}
