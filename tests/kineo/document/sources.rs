//! Files of art become clips, alone or under a document, and documents extend each other.

use kineo::{Controller, Name, World};

use super::{CLIPS, art, listing::texts, load};

pub fn png(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::new(&mut bytes, width, height).write_header().unwrap();
    writer.write_image_data(&vec![200; (width * height) as usize]).unwrap();
    writer.finish().unwrap();
    bytes
}

#[test]
fn a_file_of_art_plays_with_no_document() {
    for (path, name) in [("hero.aseprite", "hero"), ("mannequin.glb", "mannequin")] {
        let controller = Controller::load_from(path, &art()).unwrap();
        assert_eq!(
            (controller.name(), controller.files()),
            (Name::new(name), vec![path.to_owned()])
        );
        assert_eq!(controller.skeleton().is_some(), name == "mannequin");
        let mut world = World::new();
        let id = world.create_animator(&controller).unwrap();
        world.animator_mut(id).unwrap().play("run").unwrap();
        world.update(0.1).unwrap();
        let status = world.animator(id).unwrap().status(Name::NONE).unwrap();
        assert_eq!((status.clip, status.time), (Name::new("run"), 0.1));
    }
}

#[test]
fn a_name_that_two_sources_share_stays_within_reach() {
    let controller = load("source = ['hero.aseprite', 'mannequin.glb']").unwrap();
    assert!(controller.clips().iter().any(|clip| clip.name == Name::new("run#2") && clip.skeletal));
    assert!(controller.warnings().iter().any(|warning| warning.contains("so this is `run#2`")));
}

#[test]
fn a_grid_lies_on_its_image() {
    let grid =
        |keys: &str| format!("{{ grid = {{ size = [8, 8], count = 2, columns = 2 }}{keys} }}");
    let with_images = |clips: String| {
        let text = format!("format = 1\nsource = ['wide.png', 'art/big.png']\n{clips}");
        let files = art().with("wide.png", png(16, 8)).with("art/big.png", png(32, 32));
        Controller::load_from("a.toml", &files.with("a.toml", text))
    };
    let controller = with_images(format!(
        "clips.a = {}\nclips.b = {}",
        grid(""),
        grid(", image = 'art/big.png'")
    ))
    .unwrap();
    let width = |name| controller.clip(name).unwrap().sheet().unwrap().pages()[0].width();
    assert_eq!([width("a"), width("b")], [16, 32]);
    let error = with_images("clips.a.grid = { size = [8, 8], count = 2 }".into()).unwrap_err();
    assert!(error.message().contains("not within the image"), "{error}");

    let controller = load(CLIPS).unwrap();
    let id = |name| controller.clip(name).unwrap().sheet().unwrap().id();
    assert_eq!(id("a"), id("b"), "grids on the host's texture share it");
}

#[test]
fn a_rounded_time_means_the_end_of_the_clip() {
    let text = "[clips.a]\ngrid = { size = [8, 8], count = 2 }\nfps = 3\nevents = [{ name = 'last', time = 0.667 }]\n[states.a]\nloop = false";
    let mut world = World::new();
    world.create_animator(&load(text).unwrap()).unwrap();
    world.update(2.0 / 3.0).unwrap();
    assert_eq!(texts(world.events().iter().map(|event| event.name)), "a last a");
}

#[test]
fn an_extended_document_keeps_its_own_folder_and_comes_first() {
    let base = r#"
        format = 1
        source = "../sprites/dot.png"
        parameters = { fps = 1, transitions = 2 }
        clips.a = { grid = { size = [1, 1], count = 2 }, fps = 1 }
        states = { a = {}, b.clip = "a", clip.clip = "a" }
        transitions = [{ from = "a", to = "b" }]"#;
    let upper = r#"
        extend = "common/base.toml"
        parameters.durations = 3
        clips.a.durations = [2, 3]
        states.b.pick = { by = "fps", points = [{ clip = "dot", at = 0 }] }
        states.pick.clip = "a"
        transitions = [{ from = "a", to = "pick" }]"#;
    let files = art()
        .with("common/base.toml", base)
        .with("sprites/dot.png", png(2, 2))
        .with("a.toml", upper);
    let controller = Controller::load_from("a.toml", &files).unwrap();
    assert_eq!(controller.files(), ["a.toml", "common/base.toml", "sprites/dot.png"]);
    assert_eq!(controller.clip("a").unwrap().duration(), 5.0);
    assert_eq!(
        texts(controller.parameters().iter().map(|it| it.name)),
        "fps transitions durations"
    );
    let states = controller.states(Name::NONE).unwrap();
    assert_eq!(
        texts(states.iter().flat_map(|it| [it.name, it.clips[0]])),
        "a a b dot clip a pick a"
    );
    assert_eq!(texts(controller.transitions(Name::NONE).unwrap().iter().map(|it| it.to)), "b pick");
}
