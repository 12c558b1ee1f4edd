//! Rollback and saving, for one node.

use godot::{global::Error as Status, prelude::*};
use kineo::{Controller, Result, Snapshot, World};

use super::{Behavior, Ride, Stage};
use crate::{controller::KineoController, convert::invalid, engine};

#[derive(GodotClass)]
#[class(init, tool)]
pub struct KineoSnapshot {
    world: Snapshot,
    /// Absent until it has been taken.
    core: Option<Controller>,
    extras: Vec<Gd<KineoController>>,
    ride: Option<Ride>,
    is_of_crowd: bool,
    positions: Vec<Vector2>,
}

/// A crowd gives its members' `positions`.
pub fn take(
    stage: &Stage,
    positions: Option<&[Vector2]>,
    into: Option<Gd<KineoSnapshot>>,
) -> Result<()> {
    let mut into = into.ok_or_else(|| invalid("the snapshot is null"))?;
    let snapshot = &mut *into.bind_mut();
    snapshot.core = Some(stage.require()?.clone());
    stage.world.take_snapshot(&mut snapshot.world);
    snapshot.extras.clone_from(&stage.extras);
    snapshot.ride = stage.ride;
    snapshot.is_of_crowd = positions.is_some();
    positions.unwrap_or_default().clone_into(&mut snapshot.positions);
    Ok(())
}

/// A crowd gets its members' `positions` back.
pub fn restore(
    stage: &mut Stage,
    positions: Option<&mut Vec<Vector2>>,
    from: Option<Gd<KineoSnapshot>>,
) -> Result<()> {
    let from = from.ok_or_else(|| invalid("the snapshot is null"))?;
    let snapshot = &*from.bind();
    let core = snapshot.core.as_ref().ok_or_else(|| invalid("the snapshot was never taken"))?;
    if core != stage.require()? {
        return Err(invalid("the snapshot was taken with another controller"));
    }
    if snapshot.is_of_crowd != positions.is_some() {
        return Err(invalid("a crowd and a single character cannot share a snapshot"));
    }
    stage.world.restore_snapshot(&snapshot.world)?;
    stage.extras.clone_from(&snapshot.extras);
    stage.ride = snapshot.ride;
    positions.into_iter().for_each(|positions| positions.clone_from(&snapshot.positions));
    Ok(())
}

/// Puts a save's world in the place of the node's, if it passes `check`.
pub fn load<T: Behavior>(
    node: &mut T,
    save: &[u8],
    check: impl FnOnce(&World) -> Result<()>,
) -> Result<()> {
    let stage = node.stage();
    stage.require()?;
    let controllers = Vec::from_iter(stage.resources().filter_map(|it| it.bind().core()));
    // Only a node with one animator can give it clips of its own.
    let first = stage.world.animators().take(1).flat_map(|id| stage.world.animator(id));
    let clips = first.flat_map(|it| it.clips().flat_map(move |name| it.clip(name)));
    let mut world = stage.new_world::<T>();
    world.load(save, &controllers, &Vec::from_iter(clips.cloned()))?;
    check(&world)?;
    node.stage_mut().world = world;
    warn_of_resets(node);
    Ok(())
}

/// Logs what a load or a reload could not keep, once for all the animators that lost it.
pub fn warn_of_resets(node: &impl Behavior) {
    let mut told = Vec::new();
    for reset in node.stage().world.resets().iter().map(ToString::to_string) {
        if !told.contains(&reset) {
            engine::warning(format_args!("{}: {reset}", engine::label(&node.node())));
            told.push(reset);
        }
    }
}

/// Has `with` put another world in the place of the node's, and shows it at once, hitboxes and all.
pub fn replace<T: Behavior>(mut this: Gd<T>, with: impl FnOnce(&mut T) -> Result<()>) -> Status {
    {
        let node = &mut *this.bind_mut();
        let replaced = with(node).map(|()| true);
        if !node.reported(replaced) {
            return Status::ERR_INVALID_DATA;
        }
        node.stage_mut().forget_events();
        node.restored();
    }
    super::show(&mut this, 1.0);
    Status::OK
}
