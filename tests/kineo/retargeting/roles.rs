//! Roles are found from names and shape together, in conventions known and unknown.

use std::collections::BTreeMap;

use kineo::{asset::Role, import::ModelFile};
use serde_json::Value;

use super::{
    corpus::{self, Labelled},
    puppet::{Puppet, turn},
    *,
};

fn names(model: &ModelFile) -> Option<BTreeMap<&'static str, String>> {
    let name = |joint: usize| model.skeleton.joints()[joint].name.to_string();
    Some(model.humanoid().ok()?.roles().map(|(role, joint)| (role.name(), name(joint))).collect())
}

/// Each role that has neither its label nor one of its alternatives.
fn disagreements(rig: &Labelled, found: Option<BTreeMap<&str, String>>) -> Vec<String> {
    let (labels, path) = (&rig.labels, &rig.path);
    let Some(found) = found
        .filter(|_| !labels["roles"].is_null())
        .or_else(|| labels["roles"].is_null().then(BTreeMap::new))
    else {
        return vec![format!("{path} is not called a humanoid")];
    };
    let wrong = Role::all().map(Role::name).filter_map(|role| {
        let found = found.get(role).map_or(Value::Null, |name| name.as_str().into());
        let is_as_good =
            labels["alternatives"][role].as_array().is_some_and(|it| it.contains(&found));
        (found != labels["roles"][role] && !is_as_good)
            .then(|| format!("{path}: {role} is {found}"))
    });
    wrong.collect()
}

#[test]
fn the_corpus_s_rigs_have_the_roles_that_they_are_labelled_with() {
    let wrong = corpus::humanoids().flat_map(|rig| disagreements(rig, names(&rig.model)));
    assert_eq!(Vec::from_iter(wrong), [""; 0]);
}

/// Finds the roles of a copy that has no map of its own and whose joints are numbered at random.
fn without_names(rig: &Labelled) -> Option<BTreeMap<&'static str, String>> {
    let (mut gltf, joints) = (rig.copy(None), rig.model.skeleton.joints());
    gltf.json["extensions"] = Value::Null;
    let (mut numbers, mut random) = (Vec::from_iter(0..joints.len()), fastrand::Rng::with_seed(7));
    random.shuffle(&mut numbers);
    for (node, number) in gltf.json["nodes"].as_array_mut().unwrap().iter_mut().zip(&numbers) {
        node["name"] = format!("Bone.{number:03}").into();
        node["children"].as_array_mut().unwrap().reverse();
    }
    let real = |name: String| {
        let number: usize = name["Bone.".len()..].parse().unwrap();
        joints[numbers.iter().position(|&it| it == number).unwrap()].name.to_string()
    };
    Some(names(&gltf.load().unwrap())?.into_iter().map(|(role, name)| (role, real(name))).collect())
}

#[test]
fn they_have_the_same_roles_when_their_joints_are_only_numbered() {
    let wrong = corpus::humanoids().flat_map(|rig| disagreements(rig, without_names(rig)));
    // These VRM files' own maps have eyes, which are never detected; leave out joints that their
    // rigs have; and call a hand's third finger of three the little one.
    let own =
        ["Eye is", "voxels.vrm: leftThumb", "voxels.vrm: rightThumb", "IndexFinger3", "Godette"];
    let is_own = |it: &String| {
        own.iter().any(|own| {
            it.contains(own) && (*own != "Godette" || it.contains("Ring") || it.contains("Little"))
        })
    };
    let wrong = wrong.filter(|it| !is_own(it));
    assert_eq!(Vec::from_iter(wrong), [""; 0]);
}

#[test]
fn beasts_are_not_humanoids() {
    let Some(corpus) = crate::support::shared("corpus") else { return };
    for path in [
        "humanoids/fox.glb",
        "humanoids/spider.glb",
        "skeletal/khronos/Fox.glb",
        "skeletal/mesh2motion/kaiju-animations.glb",
        "skeletal/kenney/character.glb",
        "skeletal/khronos/RecursiveSkeletons.glb",
    ] {
        let files = kineo::import::DiskFiles::default();
        let model = ModelFile::load(corpus.join(path).to_str().unwrap(), &files).unwrap();
        assert_eq!(names(&model), None, "{path}");
        let rig = Labelled { path: path.into(), model, labels: Value::Null };
        assert_eq!(without_names(&rig), None, "{path}, with no names");
    }
}

#[track_caller]
fn assert_roles(puppet: &Puppet, wanted: &str) {
    let found = names(&puppet.gltf().load().unwrap()).expect("a humanoid");
    for (role, joint) in wanted.split_whitespace().map(|pair| pair.split_once('=').unwrap()) {
        assert_eq!(found.get(role).map_or("", |it| it), joint, "{role} in {found:?}");
    }
}

const LIMBS: &str = "hips=hips head=head leftUpperArm=upper_arm_l leftLowerArm=forearm_l \
    leftHand=hand_l rightHand=hand_r leftUpperLeg=thigh_l leftLowerLeg=shin_l leftFoot=foot_l rightFoot=foot_r";

#[test]
fn twist_control_and_end_bones_have_no_role() {
    let puppet = Puppet::new().with(
        "upper_arm_twist@ upper_arm@ 0.3 1.45 0
        ForearmRoll@ forearm@ 0.6 1.45 0
        hand@ ForearmRoll@ 0.76 1.45 0
        hand_end@ hand@ 0.9 1.45 0
        head_top_end head 0 1.8 0
        toe_end@ toe@ 0.1 0.02 0.2
        heel@ foot@ 0.1 0 -0.2
        ik_foot_root root 0 0 0
        ik_thigh@ ik_foot_root 0.1 0.95 0
        ik_shin@ ik_thigh@ 0.1 0.5 0
        ik_foot@ ik_shin@ 0.1 0 0
        knee_pole@ root 0.1 0.5 0.6",
    );
    assert_roles(&puppet, &format!("{LIMBS} leftToes=toe_l leftShoulder=collar_l neck=neck"));
}

#[test]
fn a_rig_may_lack_its_neck_toes_collars_and_spine() {
    let puppet = Puppet::new().without("neck").without("toe").without("collar");
    assert_roles(
        &puppet,
        &format!("{LIMBS} neck= leftToes= leftShoulder= spine=spine chest=chest"),
    );
    assert_roles(&puppet.without("spine").without("chest"), &format!("{LIMBS} spine="));
}

#[test]
fn feet_that_hang_from_the_root_are_still_feet() {
    let puppet = Puppet::new().with("foot@ root 0.1 0.1 0");
    assert_roles(&puppet, &format!("{LIMBS} leftToes=toe_l"));
}

/// Names that say nothing, and can be told from the real ones by their start.
fn masked(name: &str) -> String {
    format!("j{}", Vec::from_iter(name.bytes().map(|it| it.to_string())).concat())
}

#[test]
fn wings_a_tail_a_skirt_and_plaits_are_not_limbs_whatever_they_are_called() {
    let puppet = Puppet::new().with(
        "wing1@ chest 0.05 1.4 -0.1
        wing2@ wing1@ 0.5 1.7 -0.3
        wing3@ wing2@ 1.1 1.9 -0.4
        wing4@ wing3@ 1.7 1.6 -0.4
        tail1 hips 0 0.95 -0.1
        tail2 tail1 0 0.6 -0.4
        tail3 tail2 0 0.2 -0.6
        skirt1@ hips 0.15 0.98 0.1
        skirt2@ skirt1@ 0.2 0.7 0.15
        skirt3@ skirt2@ 0.25 0.4 0.2
        hair1@ head 0.1 1.75 0
        hair2@ hair1@ 0.25 1.5 -0.1
        hair3@ hair2@ 0.3 1.2 -0.1
        hair_top head 0 1.85 0",
    );
    assert_roles(&puppet, LIMBS);
    let wanted = LIMBS.split_whitespace().map(|it| it.split_once('=').unwrap());
    let wanted = Vec::from_iter(wanted.map(|(role, joint)| format!("{role}={}", masked(joint))));
    assert_roles(&puppet.renamed(masked), &wanted.join(" "));
}

#[test]
fn sides_are_found_whichever_way_a_nameless_rig_faces_and_stands() {
    for stance in
        [turn(Vec3::Y, 180.0), turn(Vec3::Y, 90.0), turn(Vec3::X, 90.0), turn(Vec3::Y, 30.0)]
    {
        let puppet =
            Puppet::new().bent("root", stance).with_any_axes(1).sized(100.0).renamed(masked);
        assert_roles(
            &puppet,
            &format!("leftHand={} rightFoot={}", masked("hand_l"), masked("foot_r")),
        );
    }
}

#[test]
fn a_dragon_on_four_legs_is_no_humanoid_though_it_has_every_name() {
    let dragon = Puppet::new()
        .bent("spine", turn(Vec3::X, 85.0))
        .bent("upper_arm_l", turn(Vec3::Z, -90.0))
        .bent("upper_arm_r", turn(Vec3::Z, 90.0))
        .with("wing1@ chest 0.1 1.2 0.2\n wing2@ wing1@ 0.7 1.6 0.2\n wing3@ wing2@ 1.4 1.7 0.2");
    for dragon in [dragon.clone(), dragon.renamed(masked)] {
        assert_eq!(names(&dragon.gltf().load().unwrap()), None);
    }
}

#[test]
fn the_error_names_the_roles_that_are_missing() {
    let armless = Puppet::new().without("hand_l").without("forearm_l").gltf().load().unwrap();
    let error = armless.humanoid().unwrap_err();
    assert_eq!(error.message(), "no joint was found for `leftLowerArm`, `leftHand`");
}
