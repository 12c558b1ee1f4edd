//! Finding where two runs part.

use kineo::{Snapshot, World};

use super::{TICK, duel};

#[test]
fn checksums_and_dumps_point_at_the_animator_and_the_value() {
    let (controller, mut worlds) = (duel(), [World::new(), World::new()]);
    let ids = worlds
        .each_mut()
        .map(|world| [(); 3].map(|()| world.create_animator(&controller).unwrap()))[0];
    worlds[1].animator_mut(ids[1]).unwrap().set_float("stun", 13.0).unwrap();
    worlds.iter_mut().for_each(|world| world.update(TICK).unwrap());
    let agree = ids.map(|id| {
        worlds[0].animator(id).unwrap().checksum() == worlds[1].animator(id).unwrap().checksum()
    });
    assert_eq!(agree, [true, false, true]);
    let [first, second] = worlds.each_ref().map(World::dump);
    let different = Vec::from_iter(first.lines().zip(second.lines()).filter(|(a, b)| a != b));
    let [(a, b)] = different[..] else { panic!("{different:?}") };
    assert!(a.contains("stun") && a.ends_with("12") && b.ends_with("13"), "{a} and {b}");
}

#[test]
fn a_sync_test_names_an_input_that_a_replay_lacks() {
    let (mut world, mut snapshot) = (World::new(), Snapshot::new());
    let id = world.create_animator(&duel()).unwrap();
    world.set_sync_test(true);
    world.take_snapshot(&mut snapshot);
    for (stun, is_in_step) in [(5.0, true), (5.0, true), (6.0, false)] {
        world.restore_snapshot(&snapshot).unwrap();
        world.animator_mut(id).unwrap().set_trigger("slash").unwrap();
        (0..9).for_each(|_| world.update(TICK).unwrap());
        world.animator_mut(id).unwrap().set_float("stun", stun).unwrap();
        world.update(TICK).unwrap();
        assert_eq!(world.desync().is_none(), is_in_step, "{:?}", world.desync());
    }
    let found = world.desync().unwrap();
    assert!(["update 10", "animator 1", "stun"].iter().all(|part| found.contains(part)), "{found}");
}
