//! What `KineoSprite2D` and `KineoAnimator` have in common: one animator, and its ties to the scene.

mod action_methods;
pub mod actions;
mod class;
pub mod clips;
mod live;
pub mod membership;
mod methods;
mod parameters;
pub mod place;
pub mod playback;
mod properties;
pub mod replica;
pub mod scrubbing;
mod target;

use godot::prelude::*;
use kineo::{AnimatorId, AnimatorMut, AnimatorRef, Name, Result, World};

pub(crate) use action_methods::action_methods;
pub(crate) use class::{character_methods, character_node};
pub use methods::deliver;
pub use parameters::{follow, follows, write_setting};
pub use properties::present;

use crate::{
    convert, engine,
    node::{self, Behavior, Setting, snapshot::Assets},
};

pub struct Character {
    /// Present whenever the stage has a controller.
    pub id: Option<AnimatorId>,
    pub root: NodePath,
    pub autoplay: StringName,
    pub method_target: NodePath,
    pub frame_events: bool,
    pub explaining: bool,
    pub actions: actions::Actions,
    place: place::Place,
    /// Whether it has been given a replica.
    is_follower: bool,
    follows: Option<Vec<parameters::Follow>>,
    properties: properties::Properties,
    /// The warnings that have been given, so that each is given once.
    warned: Vec<String>,
}

impl Default for Character {
    fn default() -> Self {
        Self {
            id: None,
            root: "..".into(),
            autoplay: StringName::default(),
            method_target: NodePath::default(),
            frame_events: false,
            explaining: false,
            actions: actions::Actions::default(),
            place: place::Place::default(),
            is_follower: false,
            follows: None,
            properties: properties::Properties::default(),
            warned: Vec::new(),
        }
    }
}

impl Character {
    pub fn forget_targets(&mut self) {
        (self.follows, self.properties) = Default::default();
        self.place.forget_targets();
    }

    /// Has every property written again.
    pub fn forget_properties(&mut self) {
        self.properties = properties::Properties::default();
    }
}

/// A node with one animator.
pub trait Single: Behavior {
    fn character(&self) -> &Character;

    fn character_mut(&mut self) -> &mut Character;

    /// From its model space to the world, while it is in the tree.
    fn locate(&mut self) -> Option<Transform3D>;

    fn query<T>(&self, read: impl FnOnce(AnimatorRef) -> Result<T>) -> Result<T> {
        self.stage().require()?;
        read(self.stage().world().animator(self.character().id.unwrap_or_default())?)
    }

    fn edit<T>(&self, change: impl FnOnce(&mut AnimatorMut) -> Result<T>) -> Result<T> {
        self.stage().require()?;
        change(&mut self.stage().world_mut().animator_mut(self.character().id.unwrap_or_default())?)
    }

    fn read<T: Default>(&self, read: impl FnOnce(AnimatorRef) -> Result<T>) -> T {
        self.reported(self.query(read))
    }

    /// Changes an input, which shows after the next update.
    fn set_input(&mut self, change: impl FnOnce(&mut AnimatorMut) -> Result<()>) {
        self.reported(self.edit(change));
    }

    /// Changes what is on show, which it does in this frame even if there is no update.
    fn change(&mut self, change: impl FnOnce(&mut AnimatorMut) -> Result<()>) {
        self.set_input(change);
        node::show_later(self);
    }

    /// As [`Single::change`], with the clips of another controller.
    fn change_with(
        &mut self,
        other: Option<Gd<crate::controller::KineoController>>,
        change: impl FnOnce(&mut AnimatorMut, &kineo::Controller) -> Result<()>,
    ) {
        let other = self.stage_mut().borrow(other);
        self.change(|animator| change(animator, &other?));
        self.forget_targets();
    }

    /// As [`Single::change`], for one of several steps. It is made once it has succeeded on a copy
    /// of this one animator.
    fn change_all_or_none(&mut self, change: impl Fn(&mut AnimatorMut) -> Result<()>) {
        let tried = self.query(|it| Ok(it.save())).and_then(|save| {
            let mut copy = World::new();
            let ids = Assets::of(self).load(&save, &mut copy)?;
            change(&mut copy.animator_mut(ids[0])?)
        });
        self.change(|animator| tried.and_then(|()| change(animator)));
    }

    /// Where the paths of properties and the search for a model start.
    fn root(&self) -> Option<Gd<Node>> {
        engine::node_at(&self.node(), &self.character().root)
    }

    fn warn_once(&mut self, warning: String) {
        // Out of the tree a scene may be half built, and the editor has configuration warnings.
        let is_due = self.node().is_inside_tree() && !engine::in_editor();
        if is_due && !self.character().warned.contains(&warning) {
            engine::warning(format_args!("{}: {warning}", engine::label(&self.node())));
            self.character_mut().warned.push(warning);
        }
    }
}

/// Whether it is known to take no inputs from the scene.
pub fn is_plain(character: &Character) -> bool {
    character.follows.as_ref().is_some_and(Vec::is_empty) && !character.place.is_wanted()
}

/// Makes the animator, and gives it what the node has been set to.
pub fn populate(node: &mut impl Single) {
    let stage = node.stage_mut();
    let created = stage.core.as_ref().map(|it| stage.world_mut().create_animator(it)).transpose();
    node.character_mut().id = node.reported(created);
    actions::end_the_lost(node);
    if node.character().id.is_some() {
        let shown = show_first_frame(node);
        node.reported(shown);
        configure(node);
        parameters::restore_settings(node);
        autoplay(node);
    }
}

/// Makes the animator as good as new, but for what the node's own properties say.
pub fn reset(node: &mut impl Single) {
    let autoplay = convert::name(&node.character().autoplay);
    node.change(|animator| {
        let (flips, palette) = (animator.as_ref().flips(), animator.as_ref().palette());
        animator.reset()?;
        animator.set_flips(flips);
        // A reload may have taken it away.
        _ = animator.set_palette(palette);
        let autoplay = autoplay?;
        if autoplay.is_none() { Ok(()) } else { playback::start(animator, autoplay) }
    });
    parameters::restore_settings(node);
    node.forget_targets();
}

/// Gives an animator with no states something to show until it is told what to play.
fn show_first_frame(node: &mut impl Single) -> Result<()> {
    // Updates would take the first events of a layer that has states.
    let plays_clips = node.stage().require()?.layers().iter().all(|it| it.initial.is_none());
    let Some(clip) = node.query(|it| Ok(it.clips().next()))?.filter(|_| plays_clips) else {
        return Ok(());
    };
    node.edit(|it| it.play(clip).and_then(|()| it.playback_mut(Name::NONE, clip)?.stop()))?;
    // The first update reports the stop, which is no news to the game, and the second clears it.
    (0..2).try_for_each(|_| node.stage().world_mut().update(0.0))
}

/// Finds the animator of a world that has been restored or loaded.
pub fn restored(node: &mut impl Single) {
    if node.stage().host.is_none() {
        let id = node.stage().world().animators().next();
        node.character_mut().id = id;
    }
    actions::end_the_lost(node);
    configure(node);
}

/// Passes on the options that are not part of the animator's logic.
pub fn configure(node: &mut impl Single) {
    let &Character { frame_events, explaining, .. } = node.character();
    _ = node.edit(|animator| {
        animator.set_frame_events(frame_events);
        animator.set_explaining(explaining);
        Ok(())
    });
}

/// Starts what `autoplay` names, unless time has already passed for the node.
pub fn autoplay(node: &mut impl Single) {
    let Character { id, autoplay, .. } = node.character();
    if id.is_some() && !autoplay.is_empty() && node.stage().world().time() == node.stage().born {
        let name = convert::name(autoplay);
        node.change(|animator| playback::start(animator, name?));
    }
}

pub fn settings(node: &impl Single) -> Vec<Setting> {
    [live::settings(node), parameters::settings(node), place::settings(node)]
        .into_iter()
        .flatten()
        .collect()
}

pub fn read_setting(node: &impl Single, name: &str) -> Option<Variant> {
    parameters::read_setting(node, name).or_else(|| live::read(node, name))
}

/// What `autoplay` can be: a state, or where there are none a clip.
pub fn suggestions(node: &impl Single, property: &str) -> Vec<String> {
    let Some(core) = node.stage().core.as_ref().filter(|_| property == "autoplay") else {
        return Vec::new();
    };
    match core.states(Name::NONE).unwrap_or_default() {
        states if states.is_empty() => core.clips().iter().map(|it| it.name.to_string()).collect(),
        states => states.iter().map(|it| it.name.to_string()).collect(),
    }
}

pub fn complaints(node: &impl Single) -> Vec<String> {
    let mut found =
        [parameters::complaints(node), properties::complaints(node), place::complaints(node)]
            .concat();
    let Character { autoplay, method_target, .. } = node.character();
    if !autoplay.is_empty() && !suggestions(node, "autoplay").contains(&autoplay.to_string()) {
        found.push(format!("Autoplay is `{autoplay}`, which the controller does not have."));
    }
    if !method_target.is_empty() && engine::node_at(&node.node(), method_target).is_none() {
        found.push(format!("Method Target is `{method_target}`, where there is no node."));
    }
    found
}
