//! Every place where a joint is named finds it by one rule.

use kineo::{
    Controller, Name, Value,
    asset::{Clip, Interpolation, JointPart},
};
use serde_json::json;

use crate::{gltf_fixture::Gltf, stage::Stage};

/// A model whose clip moves its first joint.
fn model(names: [String; 2]) -> Gltf {
    let mut file = Gltf::new();
    file.animate(json!({"node": 0, "path": "translation"}), "STEP", &[0.0], 3, &[0.0, 0.0, 1.0]);
    file.json["skins"] = json!([{"joints": [0, 1]}]);
    [file.json["nodes"][0]["name"], file.json["nodes"][1]["name"]] = names.map(Into::into);
    file
}

fn leg(prefix: &str) -> Gltf {
    model(["Hip", "Knee"].map(|name| format!("{prefix}{name}")))
}

#[test]
fn a_prefix_may_be_left_out_added_or_another() {
    let prefixes =
        ["", "mixamorig:", "mixamorig1:", "mixamorig_", "mixamorig12", "Armature|", "orc:"];
    for (own, asked) in prefixes.into_iter().flat_map(|own| prefixes.map(|asked| (own, asked))) {
        let hip = format!("{asked}Hip");
        let document = format!(
            "format = 1\nsource = ['model.gltf', {{ file = 'other', prefix = 'other_' }}]\n\
            feet = ['{hip}']\nroot_motion.joint = '{hip}'\nik.a.look_at = ['{hip}']\n\
            layers.a.mask = '{hip}'\nlod = [{{ skip = '{hip}' }}]"
        );
        let files = leg(own).files().with("other", leg(asked).json.to_string()).with("a", document);
        let controller = Controller::load_from("a", &files).unwrap();
        assert_eq!(controller.warnings(), [""; 0]);
        assert_eq!(controller.find_joint(&hip), Ok(0));
        assert_eq!(controller.joint_map([Name::new(&hip)]), [0], "{own} as {asked}");
        let (mut stage, mut clip) = (Stage::of(&controller), Clip::new("made", 1.0).unwrap());
        stage.get().socket(Name::new(&hip)).unwrap();
        let keys = [(0.0, Value::Vec3([0.0; 3]))];
        clip.set_joint_track(&hip, JointPart::Translation, Interpolation::Linear, &keys).unwrap();
        stage.set().add_clip(&clip).unwrap();
    }
}

#[test]
fn a_hash_finds_the_usual_prefixes_whatever_else_was_loaded() {
    let controller = Controller::load_from("model.gltf", &leg("").files()).unwrap();
    let other = Name::intern("elf:Knee").unwrap();
    let asked = [Name::new("mixamorig7:Knee"), Name::new("Armature|Knee"), other];
    assert_eq!(controller.joint_map(asked), [1, 1, kineo::NO_JOINT]);
    assert_eq!(controller.find_joint("elf:Knee"), Ok(1));
}

#[test]
fn a_prefix_tells_two_characters_apart() {
    let files = model(["a:Hip", "b:Hip"].map(Into::into)).files();
    let controller = Controller::load_from("model.gltf", &files).unwrap();
    let asked = ["b:Hip", "Hip", "mixamorig:Hip"];
    assert_eq!(asked.map(|name| controller.find_joint(name).ok()), [Some(1), Some(0), None]);
    assert_eq!(controller.joint_map(asked), [1, 0, kineo::NO_JOINT]);
}

#[test]
fn a_bone_is_found_by_a_name_that_its_mesh_shares() {
    let mut own = leg("");
    own.add_mesh();
    own.push("/nodes", json!({"name": "Hip", "mesh": 0}));
    let mut other = leg("mixamorig:").json;
    (other["animations"][0]["name"], other["buffers"]) =
        ("other".into(), own.json["buffers"].clone());
    let document = "format = 1\nsource = ['model.gltf', 'other']";
    let files = own.files().with("other", other.to_string()).with("a", document);
    let controller = Controller::load_from("a", &files).unwrap();
    assert_eq!(controller.warnings(), [""; 0]);
    assert_eq!(controller.joint_map(["Hip", "#0", "#2"]), [0, 0, 2]);
}
