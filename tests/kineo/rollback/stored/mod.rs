//! What earlier releases saved opens whole, and plays on as it did in them.
//!
//! The release that wrote a format played each of the [`scenes`], saved it, loaded the save and wrote
//! down what [`observe`] saw. Never change those files, or the controllers and the art beside them.

mod observe;
mod scenes;

use std::{fs, path::Path};

use kineo::World;
use observe::{Seen, play_on};
use scenes::{Cast, SCENES};

fn folder() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/kineo/rollback/stored"))
}

fn loaded(save: &[u8], cast: &Cast) -> World {
    let mut world = World::new();
    world.load(save, &cast.controllers, &cast.clips).unwrap();
    assert_eq!(world.resets(), []);
    world.validate().unwrap();
    world
}

#[test]
fn saves_of_format_1_play_on_as_they_did() {
    play_as_recorded(&Cast::load(folder()).unwrap());
}

/// `format_1.knb` is the cast as `kineo bake` wrote it.
#[test]
fn a_baked_file_of_format_1_plays_as_its_sources_did() {
    let mut files = kineo::import::MemoryFiles::default();
    files = files.with("cast", fs::read(folder().join("format_1.knb")).unwrap());
    let controllers = kineo::Controller::load_all("cast", &files).unwrap().try_into().unwrap();
    play_as_recorded(&Cast { controllers, ..Cast::load(folder()).unwrap() });
}

fn play_as_recorded(cast: &Cast) {
    for (name, _) in SCENES {
        let path = folder().join("format_1").join(name);
        let old = fs::read(path.with_extension("save")).unwrap();
        let recorded = fs::read_to_string(path.with_extension("jsonl")).unwrap();
        let recorded =
            Vec::<Seen>::from_iter(recorded.lines().map(|it| serde_json::from_str(it).unwrap()));
        // As it is, and after a stay in today's format.
        for save in [loaded(&old, cast).save(), old] {
            let seen = play_on(&mut loaded(&save, cast)).unwrap();
            assert_eq!(seen.len(), recorded.len());
            for (step, (seen, recorded)) in seen.iter().zip(&recorded).enumerate() {
                assert_eq!(seen.0, recorded.0, "{name}, step {step}");
                assert_eq!(seen.1.len(), recorded.1.len(), "{name}, step {step}");
                for (index, (a, b)) in seen.1.iter().zip(&recorded.1).enumerate() {
                    assert!(
                        (a - b).abs() < 2e-3,
                        "{name}, step {step}: number {index} is {a}, not {b}"
                    );
                }
            }
        }
    }
}

#[test]
fn saves_of_today_play_on_exactly_as_their_originals() {
    let cast = Cast::load(folder()).unwrap();
    for (name, scene) in SCENES {
        let mut world = World::new();
        scene(&mut world, &cast).unwrap();
        let mut copy = loaded(&world.save(), &cast);
        assert_eq!(copy.checksum(), world.checksum(), "{name}");
        assert_eq!(play_on(&mut copy), play_on(&mut world), "{name}");
    }
}

#[test]
fn a_fade_goes_on_in_a_skeleton_that_has_gained_joints() {
    let cast = Cast::load(folder()).unwrap();
    let mut model: serde_json::Value =
        serde_json::from_slice(&fs::read(folder().join("creature.gltf")).unwrap()).unwrap();
    // Under the root, so that every other joint takes another place in the kernel's groups.
    model["nodes"][0]["children"].as_array_mut().unwrap().insert(0, 11.into());
    model["nodes"].as_array_mut().unwrap().push(serde_json::json!({"name": "prop"}));
    let channel = serde_json::json!({"sampler": 0, "target": {"node": 11, "path": "rotation"}});
    model["animations"][0]["channels"].as_array_mut().unwrap().push(channel);
    let files = kineo::import::MemoryFiles::default()
        .with("creature.gltf", model.to_string())
        .with("creature.toml", fs::read(folder().join("creature.toml")).unwrap());
    let grown = kineo::Controller::load_from("creature.toml", &files).unwrap();
    let joints = |it: &kineo::Controller| it.skeleton().unwrap().joints().len();
    assert_eq!(joints(&grown), joints(&cast.controllers[0]) + 1);
    for name in ["inertia", "interrupted"] {
        let original =
            loaded(&fs::read(folder().join(format!("format_1/{name}.save"))).unwrap(), &cast);
        let mut copy = World::new();
        copy.load(&original.save(), std::slice::from_ref(&grown), &[]).unwrap();
        assert_eq!(copy.resets(), []);
        let [before, after] = [&original, &copy].map(|world| {
            world
                .animator(world.animators().next().unwrap())
                .unwrap()
                .socket("hand")
                .unwrap()
                .translation()
        });
        assert!((before - after).length() < 2e-3, "{name}: {before:?} became {after:?}");
    }
}
