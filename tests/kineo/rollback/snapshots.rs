//! After a restore the same inputs give the same results, and the checksum sees the logic only.

use kineo::{AnimatorMut, Event, IkTarget, Name, Seek, Snapshot, World, math::Vec3, sprite::Flash};
use kineo_determinism::{Cast, Game, hash_outputs};

use super::{hero, mid_swing};

#[test]
fn a_restore_repeats_every_output() {
    let cast = Cast::load().unwrap();
    let (mut game, mut snapshot) = (Game::new(&cast, 25).unwrap(), Snapshot::new());
    let play = |game: &mut Game<'_>| {
        let ticks = (0..40).map(|_| {
            game.step(0).unwrap();
            (hash_outputs(&game.world), game.world.events().to_vec(), game.players.clone())
        });
        Vec::from_iter(ticks)
    };
    (0..200).for_each(|_| game.step(0).unwrap());
    game.world.take_snapshot(&mut snapshot);
    let (players, checksum) = (game.players.clone(), game.world.checksum());
    let first = play(&mut game);
    let newcomer = game.world.create_animator(&cast.controllers[0]).unwrap();
    game.world.destroy_animator(game.players[0]).unwrap();

    game.world.restore_snapshot(&snapshot).unwrap();
    assert!(!game.world.contains(newcomer) && game.world.events().is_empty());
    assert_eq!(game.world.checksum(), checksum);
    game.players = players;
    assert!(play(&mut game) == first);
}

#[test]
fn an_event_keeps_its_id_when_other_inputs_were_mispredicted() {
    let controller = hero(&[]);
    let mut world = World::new();
    let [other, id] = [0; 2].map(|_| world.create_animator(&controller).unwrap());
    world.animator_mut(id).unwrap().force_state(Name::NONE, "swing", 0.0).unwrap();
    let mut snapshot = Snapshot::new();
    world.take_snapshot(&mut snapshot);
    let whooshes = |world: &mut World| {
        world.update(1.5).unwrap();
        let is_whoosh = |it: &&Event| it.animator == id && it.name == Name::new("whoosh");
        Vec::from_iter(world.events().iter().filter(is_whoosh).map(|event| event.id))
    };
    let predicted = whooshes(&mut world);
    assert!(predicted.len() == 2 && predicted[0] != predicted[1]);
    world.restore_snapshot(&snapshot).unwrap();
    world.animator_mut(other).unwrap().force_state(Name::NONE, "swing", 0.0).unwrap();
    world.animator_mut(id).unwrap().set_float("speed", 1.0).unwrap();
    assert_eq!(whooshes(&mut world), predicted);
    assert!(whooshes(&mut world).iter().all(|later| !predicted.contains(later)));
}

#[test]
fn the_checksum_ignores_what_differs_between_peers() {
    let cast = Cast::load().unwrap();
    let [mut ours, mut theirs] = [0; 2].map(|_| Game::new(&cast, 10).unwrap());
    for tick in 0..300 {
        for &id in &theirs.players {
            let mut animator = theirs.world.animator_mut(id).unwrap();
            animator.set_user_data(tick);
            animator.set_lod(tick as u8 % 2);
            animator.set_frame_events(tick % 5 == 0);
            animator.set_explaining(true);
        }
        theirs.world.add_trauma(0.1).unwrap();
        ours.step(0).and(theirs.step(0)).unwrap();
        assert_eq!(ours.world.checksum(), theirs.world.checksum(), "at tick {tick}");
    }
}

#[test]
fn the_checksum_sees_every_input_of_the_logic() {
    type Change = fn(&mut AnimatorMut<'_>) -> kineo::Result<()>;
    let changes: [(usize, Change); 12] = [
        (0, |it| it.set_float("y", 1e-6)),
        (0, |it| it.set_trigger("act")),
        (0, |it| it.set_time_scale(1.001)),
        (0, |it| it.hit_stop(0.01)),
        (0, |it| {
            it.set_flips([true, false]);
            Ok(())
        }),
        (0, |it| it.seek(Name::NONE, Seek::Time(0.001))),
        (0, |it| it.set_layer_weight("top", 0.4)),
        (0, |it| it.remove_clip("attack")),
        (1, |it| it.face([0.0, -1.0])),
        (1, |it| it.unequip("weapon")),
        (1, |it| {
            let mut style = it.as_ref().layer_style("weapon")?;
            style.offset[0] += 1.0;
            it.set_layer_style("weapon", &style)
        }),
        (4, |it| it.play("walk")),
    ];
    let cast = Cast::load().unwrap();
    let mut checksums =
        std::collections::BTreeSet::from([Game::new(&cast, 5).unwrap().world.checksum()]);
    for (index, (player, change)) in changes.into_iter().enumerate() {
        let mut game = Game::new(&cast, 5).unwrap();
        change(&mut game.world.animator_mut(game.players[player]).unwrap()).unwrap();
        assert!(checksums.insert(game.world.checksum()), "change {index} went unseen");
    }
}

#[test]
fn the_checksum_leaves_out_what_is_only_for_the_eye() {
    let cast = Cast::load().unwrap();
    let [mut plain, mut adorned] = [0; 2].map(|_| Game::new(&cast, 5).unwrap());
    let mut sprite = adorned.world.animator_mut(adorned.players[1]).unwrap();
    let mut style = sprite.as_ref().layer_style("weapon").unwrap();
    (style.tint, style.visible, style.order) = ([0.5; 4], false, 9);
    sprite.set_layer_style("weapon", &style).unwrap();
    sprite.flash(&Flash::default()).and(sprite.squash(&Default::default())).unwrap();
    sprite.set_tint([0.5; 4]).and(sprite.set_depth(2.0)).unwrap();
    let mut skeleton = adorned.world.animator_mut(adorned.players[2]).unwrap();
    skeleton.set_ik_target("look", IkTarget::new(Vec3::Z, 1.0)).unwrap();
    for game in [&mut plain, &mut adorned] {
        game.world.update(0.05).unwrap();
    }
    assert_eq!(plain.world.checksum(), adorned.world.checksum());
}

#[test]
fn the_checksum_and_the_save_do_not_depend_on_how_time_was_cut() {
    // With one layer, short updates move only the animator's glance.
    for edits in [&[][..], &[("[layers.top]\nweight = 0.5\nstates.idle = {}", "")]] {
        let controller = hero(edits);
        let [(mut long, _), (mut short, _)] = [0; 2].map(|_| mid_swing(&controller));
        long.update(0.2).unwrap();
        (0..12).for_each(|_| short.update(1.0 / 60.0).unwrap());
        let mut loaded = World::new();
        loaded.load(&short.save(), &[controller], &[]).unwrap();
        assert_eq!([short.checksum(), loaded.checksum()], [long.checksum(); 2]);
    }
}
