//! Every release reads format 1. Never change `sample.save`, or the document that it was made from.

use kineo::{
    Controller, Ground, IkTarget, JointOverride, Name, OverrideMode, ResetKind, Value, World,
    math::Vec3,
    sprite::{Flash, Squash},
};
use serde_json::json;

use crate::gltf_fixture::Gltf;

const SAMPLE: &[u8] = include_bytes!("stored/format_1/sample.save");

const DOCUMENT: &str = r#"
format = 1
source = "model.gltf"
initial = "idle"
properties.glow = 0.0
ik.arm.two_bone = ["hips", "hand", "finger"]
planting.legs.only = ["hips", "hand", "finger"]
planting.pelvis = "base"
equipment.cape.prefix = "cape_"
[parameters]
speed = { default = 0.0, damp = 0.5 }
aim = [0.0, 0.0]
armed = false
mood = "calm"
jump = { trigger = true, buffer = 1.0 }
[clips]
idle = { from = "move", windows = [{ name = "open", fractions = [0.0, 0.9] }] }
blink = { grid = { size = [8, 8], count = 4 }, fps = 10 }
cape_blink = { grid = { size = [8, 8], count = 4 }, fps = 5 }
[states]
idle = {}
go.states.walk.blend = { by = "speed", points = [{ clip = "idle", at = 0.0 }, { clip = "move", at = 4.0 }] }
[[transitions]]
from = "idle"
to = "go"
when = "armed"
fade = { duration = 2.0, inertial = true }
[layers.face]
"#;

fn controller() -> Controller {
    let mut model = Gltf::new();
    model.json["nodes"][1]["children"] = json!([2]);
    model.push("/nodes", json!({"name": "finger", "translation": [0, 1, 0]}));
    model.push("/nodes", json!({"name": "base", "children": [0]}));
    let target = json!({"node": 2, "path": "translation"});
    model.animate(target, "LINEAR", &[0.0, 2.0], 3, &[0., 1., 0., 0., 1., 1.]);
    Controller::load_from("sample.toml", &model.files().with("sample.toml", DOCUMENT)).unwrap()
}

/// The world that the sample holds, with something in every kind of record.
fn played(controller: &Controller) -> kineo::Result<World> {
    let mut world = World::new();
    let [gone, id] = [0; 2].map(|_| world.create_animator(controller).unwrap());
    world.destroy_animator(gone)?;
    world.update(0.25)?;
    let mut animator = world.animator_mut(id)?;
    animator.set_user_data(1234);
    animator.set_bool("armed", true)?;
    animator.set_float("speed", 1.0)?;
    animator.set_vec2("aim", [0.5, -2.0])?;
    animator.set_string("mood", "calm")?;
    animator.set_trigger("jump")?;
    animator.set_ik_target("arm", IkTarget::new(Vec3::ONE, 0.5).with_pole(Vec3::Z))?;
    animator.set_ground("only", Ground::new(Vec3::Y * 0.1, Vec3::Y, 1.0))?;
    animator.set_joint_override(
        "hand",
        JointOverride::new(OverrideMode::Model, 0.5).with_scale(Vec3::ONE),
    )?;
    animator.play_with("face", "blink", &Default::default())?;
    animator.equip("back", "cape")?;
    animator.set_layer_style("back", &animator.as_ref().layer_style("back")?)?;
    animator.add_equipment("cloak", controller, "cape_")?;
    world.update(0.125)?;
    let mut animator = world.animator_mut(id)?;
    for state in ["idle", "go", "idle", "go", "idle", "go"] {
        animator.force_state(Name::NONE, state, 1.0)?;
        world.update(0.025)?;
        animator = world.animator_mut(id)?;
    }
    animator.flash(&Flash::default())?;
    animator.squash(&Squash::default())?;
    animator.set_tint([1.0, 0.5, 0.25, 1.0])?;
    world.set_time_scale(0.5)?;
    Ok(world)
}

#[test]
fn the_sample_of_format_1_loads() {
    let controller = controller();
    let mut world = World::new();
    let id = world.load(SAMPLE, std::slice::from_ref(&controller), &[]).unwrap()[0];
    let animator = world.animator(id).unwrap();
    // Its fading pose is from before the first release, which could not read that either.
    assert!(world.resets().iter().all(|reset| reset.kind == ResetKind::Fade));
    assert_eq!((world.tick(), world.time_scale()), (8, 0.5));
    assert_eq!((animator.user_data(), animator.tint()), (1234, [1.0, 0.5, 0.25, 1.0]));
    assert_eq!(animator.parameter("aim"), Ok(Value::Vec2([0.5, -2.0])));
    assert_eq!(animator.parameter("jump"), Ok(Value::Bool(true)));
    assert_eq!(animator.equipped("back"), Ok(Name::new("cape")));
    assert_eq!(animator.status(Name::NONE).unwrap().state, Name::new("walk"));
    assert_eq!(animator.status("face").unwrap().frame, Some(2));

    let played = played(&controller).unwrap();
    let original = played.animator(played.animators().next().unwrap()).unwrap();
    assert_eq!(animator.parameter("speed"), original.parameter("speed"));
    assert_eq!(
        animator.status(Name::NONE).unwrap().time,
        original.status(Name::NONE).unwrap().time
    );
    assert_eq!(animator.layer_style("back"), original.layer_style("back"));
    world.update(5.0).unwrap();
    assert!(!world.animator(id).unwrap().status(Name::NONE).unwrap().fading);
}
