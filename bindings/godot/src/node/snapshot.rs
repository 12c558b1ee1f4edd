//! Rollback and saving.

use godot::{global::Error as Status, prelude::*};
use kineo::{AnimatorId, Controller, Name, Result, Snapshot, World, asset::Clip};

use super::{Behavior, Stage};
use crate::{controller::KineoController, convert::invalid, engine};

#[derive(GodotClass)]
#[class(init, tool)]
pub struct KineoSnapshot {
    pub world: Snapshot,
    /// The class of the node that took it, which is empty until then.
    class: StringName,
    core: Option<Controller>,
    extras: Vec<Gd<KineoController>>,
    /// Those of a `KineoCrowd2D`'s members.
    pub positions: Vec<Vector2>,
    /// Which animators a `KineoWorld` had.
    pub members: Vec<(u64, Name)>,
}

impl KineoSnapshot {
    /// Checks that one was given.
    pub fn given(snapshot: Option<Gd<Self>>) -> Result<Gd<Self>> {
        snapshot.ok_or_else(|| invalid("the snapshot is null"))
    }

    pub fn take(&mut self, world: &World, class: StringName) {
        world.take_snapshot(&mut self.world);
        self.class = class;
    }

    pub fn check(&self, class: &StringName) -> Result<()> {
        match &self.class {
            own if own == class => Ok(()),
            own if own.is_empty() => Err(invalid("the snapshot was never taken")),
            own => Err(invalid(format!("a {own} and a {class} cannot share a snapshot"))),
        }
    }
}

/// Single characters can take each other's snapshots.
fn kind<T: Behavior>(node: &T) -> StringName {
    match node.own_animator() {
        Some(_) => "single character".into(),
        None => T::class_id().to_string_name(),
    }
}

/// Gives the snapshot, for the node to add to.
pub fn take(node: &impl Behavior, into: Option<Gd<KineoSnapshot>>) -> Result<Gd<KineoSnapshot>> {
    let (mut into, stage) = (KineoSnapshot::given(into)?, node.stage());
    stage.require_own_world("take_snapshot")?;
    let mut snapshot = into.bind_mut();
    snapshot.core = Some(stage.require()?.clone());
    snapshot.take(&stage.world(), kind(node));
    snapshot.extras.clone_from(&stage.extras);
    drop(snapshot);
    Ok(into)
}

/// Gives the snapshot, for the node to take the rest from.
pub fn restore(
    node: &mut impl Behavior,
    from: Option<Gd<KineoSnapshot>>,
) -> Result<Gd<KineoSnapshot>> {
    let (from, kind, stage) = (KineoSnapshot::given(from)?, kind(node), node.stage_mut());
    stage.require_own_world("restore_snapshot")?;
    let (snapshot, core) = (from.bind(), stage.require()?);
    snapshot.check(&kind)?;
    if snapshot.core.as_ref() != Some(core) {
        return Err(invalid("the snapshot was taken with another controller"));
    }
    stage.world_mut().restore_snapshot(&snapshot.world)?;
    stage.extras.clone_from(&snapshot.extras);
    drop(snapshot);
    Ok(from)
}

/// What a save refers to and does not hold.
#[derive(Default)]
pub struct Assets {
    controllers: Vec<Controller>,
    clips: Vec<Clip>,
}

impl Assets {
    pub fn of(node: &impl Behavior) -> Self {
        let mut assets = Self::default();
        assets.add(node);
        assets
    }

    pub fn add(&mut self, node: &impl Behavior) {
        let stage = node.stage();
        // Its controller may just have been replaced, while its animator is still the old one's.
        let borrowed = stage.extras.iter().filter_map(|it| it.bind().core());
        for controller in stage.core.clone().into_iter().chain(borrowed) {
            if !self.controllers.contains(&controller) {
                self.controllers.push(controller);
            }
        }
        // Only a node with one animator can give it clips of its own.
        let world = stage.world();
        if let Some(own) = node.own_animator().and_then(|id| world.animator(id).ok()) {
            self.clips.extend(own.clips().flat_map(|name| own.clip(name)).cloned());
        }
    }

    pub fn load(&self, save: &[u8], world: &mut World) -> Result<Vec<AnimatorId>> {
        world.load(save, &self.controllers, &self.clips)
    }
}

/// Puts a save's world in the place of the node's own, if it passes `check`.
pub fn load<T: Behavior>(
    node: &mut T,
    save: &[u8],
    check: impl FnOnce(&World) -> Result<()>,
) -> Result<()> {
    let stage: &Stage = node.stage();
    stage.require()?;
    let mut world = stage.new_world::<T>();
    Assets::of(node).load(save, &mut world)?;
    check(&world)?;
    node.stage_mut().replace_world(world);
    warn_of_resets(node);
    Ok(())
}

/// Logs what a load or a reload could not keep, once for all the animators that lost it.
pub fn warn_of_resets(node: &impl Behavior) {
    let (mut told, own, world) = (Vec::new(), node.shared_animator(), node.stage().world());
    let resets = world.resets().iter().filter(|it| own.is_none_or(|id| id == it.animator));
    for reset in resets.map(ToString::to_string) {
        if !told.contains(&reset) {
            engine::warning(format_args!("{}: {reset}", engine::label(&node.node())));
            told.push(reset);
        }
    }
}

/// Has `with` put another state in the place of the node's, and shows it at once, hitboxes and all.
pub fn replace<T: Behavior>(mut this: Gd<T>, with: impl FnOnce(&mut T) -> Result<()>) -> Status {
    {
        let node = &mut *this.bind_mut();
        let replaced = with(node).map(|()| true);
        if !node.reported(replaced) {
            return Status::ERR_INVALID_DATA;
        }
        take_up(node);
    }
    super::show(&mut this, 1.0);
    Status::OK
}

/// Goes on from a state that has been restored or loaded.
pub fn take_up(node: &mut impl Behavior) {
    node.stage_mut().forget_events();
    node.restored();
    super::take_up_pace(node);
}
