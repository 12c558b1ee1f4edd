//! A layer that the host adds is as the document's would be, and lasts.

use kineo::World;

use super::*;
use crate::stage::{assert_fails, controller, strip};

#[test]
fn a_masked_layer_poses_as_the_document_s() {
    let [mut added, mut written] = ["", "layers.action.mask = 'chest'"]
        .map(|layer| Stage::of(&mannequin(&format!("states.walk = {{}}\n{layer}"))));
    let mut options = LayerOptions::default();
    options.mask = vec![Name::new("chest")];
    added.set().add_layer(ACTION, &options).unwrap();
    for stage in [&mut added, &mut written] {
        stage.act("wave", &action(0.2, 0.2));
        stage.step(0.5);
    }
    assert_eq!(
        (added.joints(), added.get().root_motion()),
        (written.joints(), written.get().root_motion())
    );

    assert_fails(added.set().add_layer(ACTION, &options), "already");
    assert_fails(written.set().remove_layer(ACTION), "the document's");
    options.mask = vec![Name::intern("chets").unwrap()];
    assert_fails(added.set().add_layer("other", &options), "chest");
    assert_eq!(added.get().layers().count(), 2);
}

#[test]
fn removing_one_ends_what_it_played_and_leaves_no_trace() {
    let controller = controller(
        &(strip("a", 4, "")
            + &strip("b", 4, "windows = [{ name = 'w', frames = [0, 3] }]")
            + "[states.a]"),
    );
    let (mut stage, mut plain) = (Stage::acting(&controller), Stage::of(&controller));
    stage.set().add_layer("top", &LayerOptions::default()).unwrap();
    stage.act("b", &PlayOptions::default());
    stage.set().play_with("top", "a", &PlayOptions::default()).unwrap();
    stage.step(0.1);
    let sprites = |stage: &Stage| {
        let mut layers = Vec::new();
        stage.get().sprites(|sprite| layers.push(sprite.layer.to_string()));
        layers
    };
    assert_eq!(sprites(&stage), ["base", "action", "top"]);
    stage.set().remove_layer(ACTION).unwrap();
    assert_eq!(
        (stage.step(0.1), sprites(&stage)),
        ("end w, interrupted b".into(), vec!["base".into(), "top".into()])
    );
    stage.set().remove_layer("top").unwrap();
    stage.step(0.1);
    plain.step(0.3);
    assert_eq!(stage.get().checksum(), plain.get().checksum());
}

#[test]
fn it_lasts_through_a_save_and_a_reload_and_gives_way_to_the_document_s() {
    let document = |more: &str| {
        MemoryFiles::default()
            .with("a.toml", format!("format = 1\n{}[states.a]\n{more}", strip("a", 4, "")))
    };
    let controller = Controller::load_from("a.toml", &document("")).unwrap();
    let mut stage = Stage::acting(&controller);
    stage.act("a", &action(0.0, 0.0));
    stage.step(0.1);
    let mut copy = World::new();
    copy.load(&stage.world.save(), std::slice::from_ref(&controller), &[]).unwrap();
    assert_eq!(copy.checksum(), stage.world.checksum());
    for (more, layers) in [("[layers.below]", 3), ("[layers.action]", 2)] {
        controller.reload(&document(more)).unwrap();
        assert_eq!((stage.step(0.1), stage.get().layers().count()), (String::new(), layers));
    }
    assert_eq!(stage.step(0.1), "loop a, blendout a, finished a");
}

#[test]
fn a_crowd_shares_its_added_layers() {
    let (controller, mut world) = (mannequin("states.walk = {}"), World::new());
    let ids = Vec::from_iter((0..100).map(|_| world.create_animator(&controller).unwrap()));
    let before = world.memory().total();
    for id in ids {
        world.animator_mut(id).unwrap().add_layer(ACTION, &LayerOptions::default()).unwrap();
    }
    assert!(world.memory().total() - before < 100 * 700);
}
