//! Facing, looks, equipment and effects outlast a rollback, a save and a reload.

use kineo::{
    ResetKind, Snapshot, World,
    sprite::{Facing, Flash, Squash},
};

use super::*;

/// A character with one of everything under way, and the art of the equipment that it was given.
fn busy() -> (Stage, Controller) {
    let (mut stage, hat) = (staged(&sample("topdown.toml")), sample("hat.aseprite"));
    stage.step(1.0);
    let mut style = stage.get().layer_style("weapon").unwrap();
    style.offset = [1.0, 2.0];
    let mut animator = stage.set();
    animator.set_facing(Facing::UpLeft).unwrap();
    animator.set_layer_style("weapon", &style).unwrap();
    animator.equip("weapon", "spear").unwrap();
    animator.add_equipment("loot", &hat, "").unwrap();
    animator.equip("head", "loot").unwrap();
    animator.set_flips([false, true]);
    animator.set_tint([0.5; 4]).unwrap();
    animator.set_depth(3.0).unwrap();
    animator.flash(&Flash::default()).unwrap();
    animator.squash(&Squash::default()).unwrap();
    stage.world.add_trauma(1.0).unwrap();
    stage.step(0.05);
    (stage, hat)
}

#[test]
fn a_restore_brings_it_all_back() {
    let (mut stage, mut snapshot) = (busy().0, Snapshot::new());
    stage.world.take_snapshot(&mut snapshot);
    stage.step(0.03);
    let expected = (sprites(&stage), stage.world.shake(), stage.world.checksum());
    stage.world.destroy_animator(stage.id).unwrap();
    stage.step(1.0);
    stage.world.restore_snapshot(&snapshot).unwrap();
    stage.step(0.03);
    assert_eq!((sprites(&stage), stage.world.shake(), stage.world.checksum()), expected);
}

#[test]
fn the_checksum_sees_flips_and_equipment_but_not_shake() {
    let mut stage = staged(&sample("topdown.toml"));
    let plain = stage.world.checksum();
    stage.set().set_flips([true, false]);
    assert_ne!(stage.world.checksum(), plain);
    stage.set().set_flips([false, false]);
    stage.world.add_trauma(1.0).unwrap();
    assert_eq!(stage.world.checksum(), plain);
    stage.set().equip("weapon", "spear").unwrap();
    assert_ne!(stage.world.checksum(), plain);
}

#[test]
fn a_save_goes_on_the_same_in_a_world_of_another_age() {
    let (mut stage, hat) = busy();
    let (controller, mut world) = (stage.get().controller().clone(), World::new());
    world.update(7.0).unwrap();
    let id = world.load(&stage.get().save(), &[controller.clone(), hat.clone()], &[]).unwrap()[0];
    let mut loaded = Stage { world, id };
    assert_eq!((loaded.world.resets().len(), loaded.world.checksum()), (0, stage.world.checksum()));
    assert_eq!((loaded.step(0.03), sprites(&loaded)), (stage.step(0.03), sprites(&stage)));

    let mut joiner = World::new();
    joiner.load(&stage.world.save(), &[controller], &[]).unwrap();
    assert_eq!(joiner.shake(), stage.world.shake());
    let resets = Vec::from_iter(joiner.resets().iter().map(|reset| (reset.kind, reset.name)));
    assert_eq!(resets, [(ResetKind::Equipment, Name::new("loot"))]);
}

#[test]
fn a_reload_keeps_it_all_and_renews_equipment_that_the_host_added() {
    let (mut stage, hat) = busy();
    let before = sprites(&stage);
    stage.get().controller().reload(&samples()).unwrap();
    stage.step(0.0);
    assert_eq!((sprites(&stage), stage.world.resets().len()), (before.clone(), 0));

    let helmet = kineo::import::Files::read(&samples(), "helmet.aseprite").unwrap();
    hat.reload(&samples().with("hat.aseprite", helmet)).unwrap();
    stage.step(0.0);
    assert_eq!(sprites(&stage)[2].sheet, hat.sheets()[0].id());
    assert_ne!(sprites(&stage)[2].sheet, before[2].sheet);
}
