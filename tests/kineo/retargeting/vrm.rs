//! VRM models bring their own roles, and a VRM Animation plays on any humanoid.

use kineo::asset::Role;
use serde_json::{Value, json};

use super::{puppet::Puppet, *};
use crate::gltf_fixture::Gltf;

/// A puppet's roles and their nodes.
fn bones(gltf: &Gltf) -> Vec<(&'static str, usize)> {
    let (model, nodes) = (gltf.load().unwrap(), gltf.json["nodes"].as_array().unwrap());
    let node = |joint: usize| {
        nodes.iter().position(|it| it["name"] == model.skeleton.joints()[joint].name.to_string())
    };
    model
        .humanoid()
        .unwrap()
        .roles()
        .map(|(role, joint)| (role.name(), node(joint).unwrap()))
        .collect()
}

fn map(bones: Vec<(&str, usize)>) -> Value {
    bones.into_iter().map(|(role, node)| (role, json!({"node": node}))).collect()
}

#[test]
fn a_vrm_s_own_map_is_used_whatever_its_names_suggest() {
    let mut gltf = Puppet::new().with("a hand_l 0.8 1.45 0.03\n b a 0.83 1.45 0.06").gltf();
    let mut bones = bones(&gltf);
    bones.retain(|(role, _)| *role != "neck");
    let old = bones.iter().chain(&[("leftThumbProximal", 22), ("leftThumbIntermediate", 23)]);
    let mut old = Vec::from_iter(old.map(|(bone, node)| json!({"bone": bone, "node": node})));
    old.push(json!({"bone": "jaw", "node": -1}));
    bones.extend([("leftThumbMetacarpal", 22), ("leftThumbProximal", 23)]);
    gltf.json["skins"] = json!([]);
    for extensions in [
        json!({"VRM": {"humanoid": {"humanBones": old}}}),
        json!({"VRMC_vrm": {"humanoid": {"humanBones": map(bones)}}}),
    ] {
        gltf.json["extensions"] = extensions;
        let model = gltf.load().unwrap();
        let found = ["neck", "leftThumbMetacarpal", "leftThumbProximal"]
            .map(|it| model.humanoid().unwrap().joint(Role::named(it).unwrap()));
        assert_eq!(found, [None, model.skeleton.find_joint("a"), model.skeleton.find_joint("b")]);
    }
    gltf.json["extensions"]["VRMC_vrm"]["humanoid"]["humanBones"]["head"]["node"] = 99.into();
    assert!(
        gltf.load().unwrap_err().message().contains("VRM's `head` is node 99, but the file has 24")
    );
}

#[test]
fn a_vrm_animation_is_retargeted_unasked_and_its_expressions_are_properties() {
    let source = Puppet::new().with("smile - 0 0 0").moving();
    let mut gltf = source.gltf();
    let humanoid = json!({"humanBones": map(bones(&gltf))});
    gltf.json["extensions"] = json!({"VRMC_vrm_animation": {"humanoid": humanoid, "expressions": {"preset": {"happy": {"node": 22}}}}});
    gltf.json["animations"][0]["channels"]
        .as_array_mut()
        .unwrap()
        .retain(|it| it["target"]["node"] != 22);
    gltf.animate(
        json!({"node": 22, "path": "translation"}),
        "LINEAR",
        &[0.0, 1.0],
        3,
        &[0.0, 0.0, 0.0, 1.0, 0.0, 0.0],
    );
    gltf.json["skins"] = json!([]);
    gltf.json["nodes"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .for_each(|node| node["name"] = Value::Null);

    let files = pairs::with(Puppet::new().with_any_axes(1).beside(&source), "wave.vrma", &gltf);
    let mut actor = Actor::new(load("source = ['rig', 'wave.vrma']", &files));
    assert_near(
        actor.place("move", 0.5, "hand_l"),
        source.actor().place("move", 0.5, "hand_l"),
        3e-3,
    );
    let happy = actor.world.animator(actor.id).unwrap().property("expressions/happy").unwrap();
    assert_eq!(happy, kineo::Value::Number(0.5));
}
