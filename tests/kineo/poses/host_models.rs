//! An engine's own skeleton and clips are a model like any other.

use kineo::{
    BakeOptions, Controller, ErrorKind, Value,
    asset::{Clip, HostNode, Interpolation, JointPart},
    import::{HostModel, HostMorph, MemoryFiles},
    math::{Axes, Axis, Transform, Vec3},
};

use super::axes::unreal;
use crate::stage::{Stage, assert_fails, assert_near};

/// The root goes 2 m forward in a second.
fn walk() -> Clip {
    let mut clip = Clip::new("walk", 1.0).unwrap();
    let keys = [(0.0, Value::Vec3([0.0; 3])), (1.0, Value::Vec3([200.0, 0.0, 0.0]))];
    clip.set_joint_track("root", JointPart::Translation, Interpolation::Linear, &keys).unwrap();
    let keys = [(0.0, Value::Number(0.0)), (1.0, Value::Number(1.0))];
    clip.set_morph_track("smile", Interpolation::Linear, &keys).unwrap();
    clip.set_property_track("glow", Interpolation::Linear, &keys).unwrap();
    clip.add_event("heel", Value::None, 0.25).unwrap();
    clip.add_event("toe", Value::None, 0.75).unwrap();
    clip
}

/// The hips are 0.9 m up, and are listed before their parent.
fn joints() -> [HostNode<'static>; 2] {
    let rest = Transform { translation: Vec3::new(0.0, 0.0, 90.0), ..Transform::IDENTITY };
    let root = HostNode { name: "root", parent: None, rest: Transform::IDENTITY };
    [HostNode { name: "hips", parent: Some(1), rest }, root]
}

fn write(joints: &[HostNode<'_>], clips: &[Clip]) -> kineo::Result<Vec<u8>> {
    let mut model = HostModel::default();
    (model.joints, model.clips, model.axes) = (joints, clips, unreal());
    model.morph_targets = &[HostMorph { name: "smile", joint: 0, rest: 0.0 }];
    model.root_motion_joint = Some("root");
    model.write()
}

fn sample() -> Vec<u8> {
    write(&joints(), &[walk()]).unwrap()
}

#[test]
fn it_plays_the_same_alone_as_a_source_and_baked() {
    let document = "format = 1\nsource = 'engine'\nclips.late = { from = 'walk', cut = [0.5, 1] }";
    let files = MemoryFiles::default().with("engine", sample()).with("a.toml", document);
    let [alone, sourced] =
        ["engine", "a.toml"].map(|it| Controller::load_from(it, &files).unwrap());
    let baked = Controller::bake(std::slice::from_ref(&sourced), BakeOptions::default()).unwrap();
    let baked = Controller::load_from("a", &MemoryFiles::default().with("a", baked)).unwrap();
    for controller in [&alone, &sourced, &baked] {
        let (mut stage, mut smile) = (Stage::of(controller), [0.0]);
        stage.set().play("walk").unwrap();
        let events = stage.step(0.5);
        assert!(events.contains("heel") && !events.contains("toe"), "{events}");
        assert_near(stage.get().root_motion().translation.z, 1.0);
        let hips = stage.get().socket("hips").unwrap().translation();
        assert_near((hips - Vec3::new(0.0, 0.9, 0.0)).length(), 0.0);
        stage.get().pose().morph_weights(&mut smile).unwrap();
        assert_near(smile[0], 0.5);
        assert_near(stage.number("glow"), 0.5);
    }

    let mut stage = Stage::of(&baked);
    stage.set().play("late").unwrap();
    let events = stage.step(0.3);
    assert!(events.contains("toe") && !events.contains("heel"), "{events}");
    assert_near(stage.get().root_motion().translation.z, 0.6);
    stage.set().swap_clips(&alone, "").unwrap();
}

#[test]
fn its_clips_are_retargeted_with_their_events() {
    let bytes = std::fs::read("samples/assets/mannequin.glb").unwrap();
    let files = MemoryFiles::default().with("own.glb", bytes);
    let skeleton = Controller::load_from("own.glb", &files).unwrap().skeleton().unwrap();
    let names = Vec::from_iter(skeleton.joints().iter().map(|it| it.name.to_string()));
    let joints = skeleton.joints().iter().zip(&names);
    let joints = joints.map(|(it, name)| HostNode { name, parent: it.parent, rest: it.rest });
    let mut clip = Clip::new("stride", 1.0).unwrap();
    let keys = [(0.0, Value::Vec3([0.0; 3])), (1.0, Value::Vec3([0.0, 0.0, 2.0]))];
    clip.set_joint_track("root", JointPart::Translation, Interpolation::Linear, &keys).unwrap();
    clip.add_event("heel", Value::None, 0.25).unwrap();
    // A giant, whose stride of 4 m is one of 2 m for the mannequin.
    let (mut giant, joints, clips) = (HostModel::default(), Vec::from_iter(joints), [clip]);
    giant.axes = Axes::new(Axis::Y, Axis::Z, false, 0.5).unwrap();
    (giant.joints, giant.clips, giant.root_motion_joint) = (&joints, &clips, Some("root"));
    let document = "format = 1\nsource = ['own.glb', { file = 'giant', retarget = true }]";
    let files = files.with("giant", giant.write().unwrap()).with("a.toml", document);
    let mut stage = Stage::of(&Controller::load_from("a.toml", &files).unwrap());
    stage.set().play("stride").unwrap();
    assert!(stage.step(0.5).contains("heel"));
    let moved = stage.get().root_motion().translation.z;
    assert!((moved - 1.0).abs() < 0.01, "{moved}");
}

#[test]
fn a_wait_before_the_first_key_is_kept() {
    let mut clip = Clip::new("late", 1.0).unwrap();
    let keys = [(0.5, Value::Number(0.0)), (1.0, Value::Number(1.0))];
    clip.set_property_track("glow", Interpolation::Linear, &keys).unwrap();
    let files = MemoryFiles::default()
        .with("engine", write(&joints(), &[clip]).unwrap())
        .with("a.toml", "format = 1\nsource = 'engine'\nstates.late = {}");
    let mut stage = Stage::of(&Controller::load_from("a.toml", &files).unwrap());
    stage.step(1.25);
    assert_near(stage.number("glow"), 0.0);
}

#[test]
fn what_cannot_be_a_model_is_refused_with_its_cause() {
    let [hips, root] = joints();
    assert_fails(write(&[hips, hips], &[]), "`hips` needs a name of its own");
    assert_fails(write(&[hips], &[]), "parent of joint `hips`");
    assert_fails(write(&[hips, HostNode { parent: Some(0), ..root }], &[]), "cycle");
    assert_fails(write(&joints(), &[walk(), walk()]), "two clips are called `walk`");
    let mut stray = walk();
    stray.set_morph_track("smiel", Interpolation::Linear, &[(0.0, Value::Number(1.0))]).unwrap();
    assert_fails(write(&joints(), &[stray]), "`smile`");

    let mut bytes = sample();
    bytes[40] ^= 1;
    let error = Controller::load_from("a", &MemoryFiles::default().with("a", bytes)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidData);
}
