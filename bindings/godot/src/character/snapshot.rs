//! Rollback and saving, for one node.

use godot::{global::Error as Status, prelude::*};
use kineo::{AnimatorId, AnimatorMut, Controller, Result, Snapshot, World};

use super::{Single, configure};
use crate::{controller::KineoController, convert::invalid, engine, node};

#[derive(GodotClass)]
#[class(init, tool)]
pub struct KineoSnapshot {
    world: Snapshot,
    /// Absent until it has been taken.
    subject: Option<(Controller, AnimatorId)>,
    extras: Vec<Gd<KineoController>>,
}

pub fn take(node: &impl Single, into: Option<Gd<KineoSnapshot>>) -> Result<()> {
    let mut into = into.ok_or_else(|| invalid("the snapshot is null"))?;
    let (snapshot, animator) = (&mut *into.bind_mut(), node.animator()?);
    node.stage().world.take_snapshot(&mut snapshot.world);
    snapshot.subject = Some((animator.controller().clone(), animator.id()));
    snapshot.extras.clone_from(&node.stage().extras);
    Ok(())
}

/// Makes a change of several steps, once it has succeeded on a copy.
pub fn all_or_none(node: &mut impl Single, change: impl Fn(&mut AnimatorMut) -> Result<()>) {
    let (mut snapshot, mut copy) = (Snapshot::new(), World::new());
    node.stage().world.take_snapshot(&mut snapshot);
    node.change(|animator| {
        copy.restore_snapshot(&snapshot)?;
        change(&mut copy.animator_mut(animator.as_ref().id())?)?;
        change(animator)
    });
}

pub fn restore<T: Single>(this: Gd<T>, snapshot: Option<Gd<KineoSnapshot>>) -> Status {
    replace(this, |node| {
        let snapshot = snapshot.ok_or_else(|| invalid("the snapshot is null"))?;
        let KineoSnapshot { world, subject, extras } = &*snapshot.bind();
        let (core, id) = subject.as_ref().ok_or_else(|| invalid("the snapshot was never taken"))?;
        if core != node.stage().require()? {
            return Err(invalid("the snapshot was taken with another controller"));
        }
        node.stage_mut().world.restore_snapshot(world)?;
        node.stage_mut().extras.clone_from(extras);
        Ok(*id)
    })
}

pub fn load<T: Single>(this: Gd<T>, save: &[u8]) -> Status {
    replace(this, |node| {
        let stage = node.stage();
        stage.require()?;
        let controllers = Vec::from_iter(stage.resources().filter_map(|it| it.bind().core()));
        let animator = node.animator()?;
        let clips = Vec::from_iter(animator.clips().flat_map(|name| animator.clip(name)).cloned());
        let mut world = stage.new_world::<T>();
        let [id] = world.load(save, &controllers, &clips)?[..] else {
            return Err(invalid("the save is not of one animator"));
        };
        for reset in world.resets() {
            engine::warning(format_args!("{}: {reset}", engine::label(&node.node())));
        }
        node.stage_mut().world = world;
        Ok(id)
    })
}

/// Puts another animator in the place of the node's, and shows it at once, hitboxes and all.
fn replace<T: Single>(mut this: Gd<T>, with: impl FnOnce(&mut T) -> Result<AnimatorId>) -> Status {
    {
        let node = &mut *this.bind_mut();
        let replaced = with(node).map(Some);
        let Some(id) = node.reported(replaced) else { return Status::ERR_INVALID_DATA };
        node.character_mut().id = Some(id);
        node.stage_mut().forget_events();
        configure(node);
    }
    node::show(&mut this, 1.0);
    Status::OK
}
