//! A save loads exactly, or with a report of what an edit has reset, or not at all.

use kineo::{ErrorKind, Name, Value, World};
use kineo_determinism::{Cast, Game, hash_outputs};

use super::{hero, mid_swing, resets, step};

#[test]
fn a_save_in_a_hit_stop_loads_at_any_time_scale() {
    let controller =
        hero(&[("[layers.top]", "[[effects]]\nevent = 'whoosh'\nhit_stop = 9\n[layers.top]")]);
    for scale in [0.3, 1.7, 3.3, 128.001, 999.0] {
        let (mut world, id) = mid_swing(&controller);
        world.animator_mut(id).unwrap().set_time_scale(scale).unwrap();
        world.update(14.0).unwrap();
        assert!(world.animator(id).unwrap().hit_stop_left() > 0.0);
        let mut loaded = World::new();
        loaded.load(&world.save(), std::slice::from_ref(&controller), &[]).unwrap();
        assert_eq!(step(&mut loaded, 10.0), step(&mut world, 10.0));
        assert_eq!(loaded.checksum(), world.checksum());
    }
}

#[test]
fn a_late_joiner_stays_in_step() {
    let (cast, their_cast) = (Cast::load().unwrap(), Cast::load().unwrap());
    let mut host = Game::new(&cast, 25).unwrap();
    for round in 0..15 {
        (0..40).for_each(|_| host.step(0).unwrap());
        // The joiner's world has been used before, by more players or by fewer.
        let mut joiner = Game::new(&their_cast, round % 3 * 20).unwrap();
        joiner.players.iter().for_each(|&id| joiner.world.destroy_animator(id).unwrap());
        joiner.world.update(0.3).unwrap();
        let save = host.world.save();
        let mut ids = joiner.world.load(&save, &their_cast.controllers, &their_cast.clips).unwrap();
        ids.sort_by_key(|&id| joiner.world.animator(id).unwrap().user_data());
        joiner.players = ids;
        assert_eq!(resets(&joiner.world), [""; 0]);
        assert_eq!(joiner.world.checksum(), host.world.checksum(), "round {round}");
        for tick in 0..15 {
            host.step(0).and(joiner.step(0)).unwrap();
            let [ours, theirs] =
                [&host, &joiner].map(|it| (it.world.checksum(), hash_outputs(&it.world)));
            assert_eq!(ours, theirs, "round {round}, tick {tick}");
        }
    }
}

#[test]
fn one_animator_loads_beside_others_as_a_new_one() {
    let controller = hero(&[]);
    let (mut world, id) = mid_swing(&controller);
    world.animator_mut(id).unwrap().set_user_data(7);
    let save = world.animator(id).unwrap().save();
    world.update(0.3).unwrap();
    let copy = world.load(&save, &[controller], &[]).unwrap()[0];
    let animator = world.animator(copy).unwrap();
    assert_eq!((world.len(), animator.user_data()), (2, 7));
    assert_eq!(animator.status(Name::NONE).unwrap().time, 0.45);
    assert!(copy != id && animator.is_window_open("hit").unwrap());
}

#[test]
fn a_save_outlasts_an_edit_and_says_what_it_lost() {
    let save = mid_swing(&hero(&[])).0.save();
    let mut world = World::new();
    let edits = [
        ("speed = 0.0\narmed = false", "added = 1.0\narmed = 'no'\nspeed = 0.0"),
        ("[states.swing]", ""),
    ];
    let id = world.load(&save, &[hero(&edits)], &[]).unwrap()[0];
    let lost = resets(&world);
    assert!(
        lost.len() == 2 && lost[0].contains("`armed`") && lost[1].contains("state `swing`"),
        "{lost:?}"
    );
    assert_eq!(world.animator(id).unwrap().parameter("speed"), Ok(Value::Number(3.0)));
    assert_eq!(step(&mut world, 0.0), "End hit, Exit swing, Enter idle");
}

#[test]
fn missing_assets_are_named() {
    let cast = Cast::load().unwrap();
    let mut game = Game::new(&cast, 4).unwrap();
    let mut animator = game.world.animator_mut(game.players[3]).unwrap();
    animator.add_clip(&cast.clips[0]).and(animator.play("pulse")).unwrap();
    let (save, mut world) = (game.world.save(), World::new());
    let error = world.load(&save, &cast.controllers[..2], &[]).unwrap_err();
    assert!(error.kind() == ErrorKind::NotFound && error.message().contains("`runner`"), "{error}");
    assert!(world.is_empty());
    world.load(&save, &cast.controllers, &[]).unwrap();
    assert_eq!(resets(&world)[0], "clip `pulse` is gone");
    assert!(step(&mut world, 0.0).contains("Interrupted pulse"));
}

#[test]
fn cut_off_or_altered_data_is_refused_and_changes_nothing() {
    let controllers = [hero(&[])];
    let (mut world, _) = mid_swing(&controllers[0]);
    let save = world.save();
    let mut refuse = |bytes: &[u8], wanted: &str| {
        let error = world.load(bytes, &controllers, &[]).unwrap_err();
        assert!(error.message().contains(wanted), "{error}");
        assert_eq!(world.save(), save);
    };
    for at in 0..save.len() {
        refuse(&save[..at], "cut off");
        let mut altered = save.clone();
        altered[at] ^= 1 << (at % 8);
        refuse(&altered, "damaged");
    }
    refuse(&[&save[..], b"!"].concat(), "1 bytes follow");
    refuse(b"format = 1", "not a Kineo save");
    refuse(&resealed(&save, 8, 3), "format 3");
}

/// A save with one byte changed and its checksum mended.
fn resealed(save: &[u8], at: usize, byte: u8) -> Vec<u8> {
    let mut bytes = save[..save.len() - 8].to_vec();
    bytes[at] = byte;
    let fnv = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.extend(bytes.iter().fold(0xcbf2_9ce4_8422_2325, fnv).to_le_bytes());
    bytes
}

#[test]
fn altered_data_with_a_mended_checksum_is_refused_or_runs_safely() {
    let cast = Cast::load().unwrap();
    let mut game = Game::new(&cast, 5).unwrap();
    let (mut loaded, mut refused) = (0, 0);
    for round in 0..4_000_usize {
        game.step(0).unwrap();
        let save = game.world.animator(game.players[round % 5]).unwrap().save();
        // Past its first bytes, a long save is mostly a baked pose.
        let at = 20 + round * 7_919 % (save.len() - 28).min(900);
        let byte = [0, 1, 0x7f, 0xff, save[at] ^ 1, save[at] ^ 0x40][round % 6];
        let mut world = World::new();
        if world.load(&resealed(&save, at, byte), &cast.controllers, &cast.clips).is_err() {
            refused += 1;
            continue;
        }
        loaded += 1;
        for dt in [0.0, 0.016, 1.3] {
            world.update(dt).unwrap();
        }
        hash_outputs(&world).unwrap();
    }
    assert!(loaded > 500 && refused > 500, "{loaded} loaded, {refused} refused");
}
