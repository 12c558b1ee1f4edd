//! The corpus's humanoids, as its `roles.json` labels them, and copies of them that load quickly.

use std::{collections::BTreeMap, fs, sync::LazyLock};

use kineo::{
    Name,
    asset::{Attachment, Skeleton, Take, Target},
    import::{DiskFiles, ModelFile},
    math::{Mat4, Vec3},
};
use serde_json::{Value, json};

use crate::{gltf_fixture::Gltf, model_corpus::SECOND, support::shared};

pub struct Labelled {
    pub path: String,
    pub model: ModelFile,
    pub labels: Value,
}

/// Every rig that is labelled. It is empty without the shared data.
pub fn rigs() -> &'static [Labelled] {
    static ALL: LazyLock<Vec<Labelled>> = LazyLock::new(|| {
        let Some(corpus) = shared("corpus") else { return Vec::new() };
        let text = fs::read(corpus.join("humanoids/roles.json")).unwrap();
        let all: BTreeMap<String, Value> = serde_json::from_slice(&text).unwrap();
        let load = |(path, labels): (String, Value)| {
            let file = corpus.join(&path);
            let model = ModelFile::load(file.to_str().unwrap(), &DiskFiles::default()).unwrap();
            Labelled { path, model, labels }
        };
        all.into_iter().map(load).collect()
    });
    if shared("corpus").is_some() { &ALL } else { &[] }
}

pub fn humanoids() -> impl Iterator<Item = &'static Labelled> {
    rigs().iter().filter(|rig| !rig.labels["roles"].is_null())
}

pub fn find(name: &str) -> Option<&'static Labelled> {
    let found = rigs().iter().find(|rig| rig.path.contains(name));
    assert!(found.is_some() || rigs().is_empty(), "{name}");
    found
}

impl Labelled {
    pub fn joint(&self, role: &str) -> Option<usize> {
        let name = self.labels["roles"][role].as_str()?;
        let joints = self.model.skeleton.joints();
        Some(joints.iter().position(|joint| joint.name == Name::new(name)).unwrap())
    }

    /// The joint of a role in a copy, which lacks the nodes that only held meshes.
    pub fn joint_in(&self, copy: &kineo::Controller, role: &str) -> usize {
        copy.find_joint(self.labels["roles"][role].as_str().unwrap()).unwrap()
    }

    pub fn forward(&self) -> Vec3 {
        let label = self.labels["forward"].as_str().unwrap();
        let axis = if label.ends_with('X') { Vec3::X } else { Vec3::Z };
        if label.starts_with('-') { -axis } else { axis }
    }

    /// In the file's own unit.
    pub fn height(&self) -> f32 {
        (self.labels["height"].as_f64().unwrap() / self.labels["unit"].as_f64().unwrap_or(1.0))
            as f32
    }

    pub fn take(&self, name: &str) -> &Take {
        self.model.takes.iter().find(|take| take.name == name).unwrap()
    }

    /// The rig and its skin, with no mesh, and with one take as the clip `move`.
    pub fn copy(&self, take: Option<&Take>) -> Gltf {
        let mut gltf = skeleton(&self.model.skeleton);
        let skins = self.model.skins.iter().map(|skin| {
            let numbers = Vec::from_iter(skin.inverse_binds.iter().flat_map(|it: &Mat4| it.0));
            let accessor = gltf.floats(16, &numbers);
            gltf.json["accessors"][accessor]["type"] = "MAT4".into();
            json!({"joints": skin.joints, "inverseBindMatrices": accessor})
        });
        gltf.json["skins"] = Vec::from_iter(skins).into();
        if self.model.skins.is_empty() {
            let (skeleton, is_vrm) = (&self.model.skeleton, self.path.ends_with(".vrm"));
            let holds_mesh = |it: &usize| {
                is_vrm
                    && self
                        .model
                        .meshes
                        .iter()
                        .any(|mesh| mesh.attachment == Attachment::Joint(*it))
            };
            let bones = (0..skeleton.joints().len()).filter(|it| !holds_mesh(it));
            gltf.json["skins"] = json!([{"joints": Vec::from_iter(bones)}]);
        }
        if self.path.ends_with(".vrm") {
            let roles = self.labels["roles"].as_object().unwrap().keys();
            let bones = BTreeMap::from_iter(roles.map(|it| (it, json!({"node": self.joint(it)}))));
            gltf.json["extensions"] = json!({"VRMC_vrm": {"humanoid": {"humanBones": bones}}});
        }
        match take {
            Some(take) => animate(&mut gltf, take),
            None => gltf.json["animations"] = json!([]),
        }
        gltf
    }
}

fn skeleton(skeleton: &Skeleton) -> Gltf {
    let (mut gltf, joints) = (Gltf::new(), skeleton.joints());
    let nodes = joints.iter().enumerate().map(|(index, joint)| {
        json!({
            "name": joint.name.to_string(),
            "translation": joint.rest.translation.to_array(),
            "rotation": joint.rest.rotation.to_array(),
            "scale": joint.rest.scale.to_array(),
            "children": Vec::from_iter((0..joints.len()).filter(|&it| joints[it].parent == Some(index))),
        })
    });
    gltf.json["nodes"] = Vec::from_iter(nodes).into();
    gltf
}

fn animate(gltf: &mut Gltf, take: &Take) {
    for channel in &take.channels {
        let (node, path, width) = match channel.target {
            Target::Translation(joint) => (joint, "translation", 3),
            Target::Rotation(joint) => (joint, "rotation", 4),
            Target::Scale(joint) => (joint, "scale", 3),
            Target::Morph(_) => continue,
        };
        let times = Vec::from_iter(channel.keys.times.iter().map(|&it| it as f32 / SECOND as f32));
        let values =
            Vec::from_iter(channel.keys.values.iter().flat_map(|it| &it[..width]).copied());
        gltf.animate(json!({"node": node, "path": path}), "LINEAR", &times, width, &values);
    }
}
