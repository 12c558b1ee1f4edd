//! A baked controller is its source: it has the same hash, plays the same and takes the same saves.
//! Controllers share their art, however they were loaded.

use std::sync::Arc;

use kineo::{BakeOptions, Controller, ErrorKind, Name, World, import::MemoryFiles};
use kineo_determinism::{Cast, Game, hash_outputs};

use crate::{
    stage::{Stage, assert_fails, controller, strip},
    support::shared,
};

fn baked(controllers: &[Controller]) -> MemoryFiles {
    let bytes = Controller::bake(controllers, BakeOptions::default()).unwrap();
    MemoryFiles::default().with("game.knb", bytes)
}

fn named(name: &str, frames: u32) -> Controller {
    controller(&format!("name = '{name}'\nstates.a = {{}}\n{}", strip("a", frames, "")))
}

#[test]
fn a_game_plays_the_same_baked_and_saves_pass_both_ways() {
    let casts = [Cast::load().unwrap(), Cast::load_baked().unwrap()];
    let hashes =
        casts.each_ref().map(|it| Vec::from_iter(it.controllers.iter().map(Controller::hash)));
    assert_eq!(hashes[0], hashes[1]);
    let mut games = casts.each_ref().map(|cast| Game::new(cast, 10).unwrap());
    for tick in 1..=90 {
        games.iter_mut().for_each(|game| game.step(0).unwrap());
        let [source, baked] = games.each_ref().map(|game| &game.world);
        assert_eq!(source.events(), baked.events());
        assert_eq!(
            (source.checksum(), hash_outputs(source)),
            (baked.checksum(), hash_outputs(baked))
        );
        if tick % 30 == 0 {
            for (from, to) in [(source, &casts[1]), (baked, &casts[0])] {
                let mut world = World::new();
                world.load(&from.save(), &to.controllers, &to.clips).unwrap();
                assert_eq!((world.checksum(), world.resets()), (from.checksum(), &[][..]));
            }
        }
    }
}

#[test]
fn one_of_several_is_chosen_by_name_and_reloads_as_that_one() {
    let files = baked(&[named("cat", 2), named("dog", 3)]);
    assert_fails(Controller::load_from("game.knb", &files), "`cat`, `dog`");
    let all = Controller::load_all("game.knb", &files).unwrap();
    assert_eq!(Vec::from_iter(all.iter().map(Controller::name)), ["cat", "dog"].map(Name::new));
    assert_ne!(
        all[0].sheets()[0].id(),
        all[1].sheets()[0].id(),
        "each has a texture of the host's"
    );

    let dog = Controller::load_named("game.knb", "dog", &files).unwrap();
    let (mut stage, sheet) = (Stage::of(&dog), dog.sheets()[0].id());
    stage.step(0.15);
    assert_eq!(dog.reload_if_changed(&files), Ok(false));
    assert_fails(dog.reload_if_changed(&baked(&[named("cat", 2)])), "unknown controller `dog`");
    let changed = baked(&[named("dog", 5), named("cat", 2)]);
    assert_eq!([&dog, &all[1]].map(|it| it.reload_if_changed(&changed)), [Ok(true), Ok(true)]);
    // It goes on from half way through, now of five frames.
    assert_eq!(stage.frames(5), "13401");
    assert_eq!(dog.sheets()[0].id(), sheet);
}

#[test]
fn any_damage_is_an_error() {
    let bytes = Controller::bake(&[named("cat", 2)], BakeOptions::default()).unwrap();
    let load =
        |bytes: &[u8]| Controller::load_from("a.knb", &MemoryFiles::default().with("a.knb", bytes));
    load(&bytes).unwrap();
    for index in 0..bytes.len() {
        let mut flipped = bytes.clone();
        flipped[index] ^= 0x10;
        for damaged in [&flipped[..], &bytes[..index]] {
            let error = load(damaged).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::InvalidData, "at {index}: {error}");
            assert!(error.message().starts_with("a.knb: the baked file is damaged"), "{error}");
        }
    }
    let mut newer = bytes[..bytes.len() - 8].to_vec();
    newer[8] += 1;
    newer.extend(xxhash_rust::xxh3::xxh3_64(&newer).to_le_bytes());
    assert_eq!(load(&newer).unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn art_is_shared_by_its_content_and_its_options() {
    let art = include_bytes!("../../samples/assets/dust.aseprite");
    let load = |file: &str, options: &str| {
        let document =
            format!("format = 1\nsource = {{ file = '{file}', import = {{ {options} }} }}");
        let files = MemoryFiles::default().with("a.toml", document).with(file, *art);
        Controller::load_from("a.toml", &files).unwrap()
    };
    let all = [load("a.ase", ""), load("copy/b.ase", ""), load("a.ase", "padding = 3")];
    let again = Controller::load_from("game.knb", &baked(&all[..1])).unwrap();
    let [first, copy, padded] = all.each_ref().map(|it| it.sheets()[0].id());
    assert!(first == copy && first == again.sheets()[0].id() && first != padded);
}

#[test]
fn a_hundred_controllers_over_the_knight_take_under_three_times_one() {
    let Some(path) = shared("corpus/skeletal/kaykit/Knight.glb") else { return };
    let load = |number: u32| {
        let text = format!(
            "format = 1\nname = 'k{number}'\nsource = 'k.glb'\nstates.Idle.speed = {number}"
        );
        let files = MemoryFiles::default()
            .with("a.toml", text)
            .with("k.glb", std::fs::read(&path).unwrap());
        Controller::load_from("a.toml", &files).unwrap()
    };
    let (first, mut second) = (load(1), None);
    let added = allocation_counter::measure(|| second = Some(load(2))).bytes_current as usize;
    let model = first.model().unwrap();
    assert!(Arc::ptr_eq(&model, &second.unwrap().model().unwrap()));
    let vertices = model.meshes.iter().map(|mesh| size_of_val(&*mesh.geometry.vertices));
    let one: usize = first.clips().iter().map(|clip| clip.bytes).chain(vertices).sum();
    assert!(99 * added < 2 * one, "one takes over {one} bytes, and another adds {added}");
}
