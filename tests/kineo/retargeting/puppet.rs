//! Small humanoids that the tests build, in any convention.

use kineo::math::{Quat, Transform};
use serde_json::json;

use super::*;
use crate::gltf_fixture::Gltf;

/// Each line, or part between semicolons, has a joint, its parent and its place. One with `@` is on the left, and has a twin.
const PLAIN: &str = "
    root - 0 0 0
    hips root 0 1 0
    spine hips 0 1.1 0
    chest spine 0 1.3 0
    neck chest 0 1.5 0
    head neck 0 1.6 0
    collar@ chest 0.03 1.45 0
    upper_arm@ collar@ 0.2 1.45 0
    forearm@ upper_arm@ 0.5 1.45 0
    hand@ forearm@ 0.76 1.45 0
    thigh@ hips 0.1 0.95 0
    shin@ thigh@ 0.1 0.52 0
    foot@ shin@ 0.1 0.1 0
    toe@ foot@ 0.1 0.02 0.13";

#[derive(Clone)]
pub struct Bone {
    pub name: String,
    parent: Option<String>,
    pub place: Vec3,
    pub axes: Quat,
}

#[derive(Clone)]
pub struct Puppet {
    pub bones: Vec<Bone>,
    /// At each second of the clip `move`: how far some joints have turned, in the model's axes as
    /// their parents carry them, and how far the hips have moved.
    keys: Vec<(Vec<(String, Quat)>, Vec3)>,
}

pub fn turn(axis: Vec3, degrees: f32) -> Quat {
    Quat::from_axis_angle(axis, degrees.to_radians())
}

impl Puppet {
    /// In a T pose, facing z. Its sides are `_l` and `_r`.
    pub fn new() -> Self {
        Self::of(PLAIN)
    }

    pub fn of(lines: &str) -> Self {
        Self { bones: Vec::new(), keys: Vec::new() }.with(lines)
    }

    /// Adds joints, or changes those of their names.
    pub fn with(mut self, lines: &str) -> Self {
        for line in lines.split(['\n', ';']).filter(|line| !line.trim().is_empty()) {
            for (side, sign) in
                [("_l", 1.0), ("_r", -1.0)].into_iter().take(1 + line.matches('@').count().min(1))
            {
                let line = line.replace('@', side);
                let words = Vec::from_iter(line.split_whitespace());
                let [x, y, z] = [2, 3, 4].map(|at| words[at].parse::<f32>().unwrap());
                let parent = Some(words[1].to_owned()).filter(|it| it != "-");
                self.bones.retain(|bone| bone.name != words[0]);
                self.bones.push(Bone {
                    name: words[0].into(),
                    parent,
                    place: Vec3::new(sign * x, y, z),
                    axes: Quat::IDENTITY,
                });
            }
        }
        self
    }

    /// Takes out the joints whose names start so. Their children go to their parents.
    pub fn without(mut self, start: &str) -> Self {
        while let Some(index) = self.bones.iter().position(|bone| bone.name.starts_with(start)) {
            let Bone { name, parent, .. } = self.bones.remove(index);
            let children = self.bones.iter_mut().filter(|bone| bone.parent.as_ref() == Some(&name));
            children.for_each(|bone| bone.parent.clone_from(&parent));
        }
        self
    }

    pub fn renamed(mut self, rename: impl Fn(&str) -> String) -> Self {
        let keyed = self.keys.iter_mut().flat_map(|key| &mut key.0).map(|(name, _)| name);
        let named = self.bones.iter_mut().flat_map(|it| it.parent.iter_mut().chain([&mut it.name]));
        named.chain(keyed).for_each(|name| *name = rename(name));
        self
    }

    /// Gives every joint axes of its own.
    pub fn with_any_axes(mut self, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        for bone in &mut self.bones {
            bone.axes = Quat::from([(); 4].map(|()| random.f32() - 0.5)).normalized();
        }
        self
    }

    /// Changes the rest pose: turns a joint, with all below it.
    pub fn bent(mut self, joint: &str, by: Quat) -> Self {
        let pivot = self.bones[self.index(joint)].place;
        let is_below = |bone: usize| {
            std::iter::successors(Some(bone), |&it| self.parent(it))
                .any(|it| it == self.index(joint))
        };
        for bone in Vec::from_iter((0..self.bones.len()).filter(|&it| is_below(it))) {
            let Bone { place, axes, .. } = &mut self.bones[bone];
            (*place, *axes) = (pivot + by * (*place - pivot), by * *axes);
        }
        self
    }

    pub fn sized(mut self, by: f32) -> Self {
        self.bones.iter_mut().for_each(|bone| bone.place = bone.place * by);
        self
    }

    pub fn key(mut self, turns: &[(&str, Quat)], moved: Vec3) -> Self {
        self.keys.push((turns.iter().map(|&(name, turn)| (name.into(), turn)).collect(), moved));
        self
    }

    /// Over a second it walks 1 m ahead and 0.3 m to its left, turns left, and moves every limb.
    pub fn moving(self) -> Self {
        let turns = [
            ("hips", turn(Vec3::Y, 40.0)),
            ("chest", turn(Vec3::X, 20.0)),
            ("head", turn(Vec3::Z, 15.0)),
            ("upper_arm_l", turn(Vec3::Z, -60.0)),
            ("forearm_l", turn(Vec3::Y, -70.0)),
            ("hand_l", turn(Vec3::X, 30.0)),
            ("upper_arm_r", turn(Vec3::Y, 45.0)),
            ("thigh_l", turn(Vec3::X, -50.0)),
            ("shin_l", turn(Vec3::X, 80.0)),
        ];
        self.key(&[], Vec3::ZERO).key(&turns, Vec3::new(0.3, 0.0, 1.0))
    }

    fn index(&self, name: &str) -> usize {
        self.bones.iter().position(|bone| bone.name == name).unwrap_or_else(|| panic!("no {name}"))
    }

    fn parent(&self, bone: usize) -> Option<usize> {
        self.bones[bone].parent.as_ref().map(|name| self.index(name))
    }

    fn local(&self, bone: usize, turn: Quat, moved: Vec3) -> Transform {
        let Bone { place, axes, .. } = self.bones[bone];
        let (origin, back) = self.parent(bone).map_or((Vec3::ZERO, Quat::IDENTITY), |it| {
            (self.bones[it].place, self.bones[it].axes.inverse())
        });
        Transform {
            translation: back * (place + moved - origin),
            rotation: back * turn * axes,
            scale: Vec3::ONE,
        }
    }

    pub fn gltf(&self) -> Gltf {
        let (mut gltf, all) = (Gltf::new(), 0..self.bones.len());
        let nodes = all.clone().map(|bone| {
            let Transform { translation, rotation, .. } = self.local(bone, Quat::IDENTITY, Vec3::ZERO);
            let children = Vec::from_iter(all.clone().filter(|&it| self.parent(it) == Some(bone)));
            json!({"name": self.bones[bone].name, "translation": translation.to_array(), "rotation": rotation.to_array(), "children": children})
        });
        gltf.json["nodes"] = Vec::from_iter(nodes).into();
        gltf.json["skins"] = json!([{"joints": Vec::from_iter(all.clone())}]);
        if self.keys.is_empty() {
            gltf.json["animations"] = json!([]);
            return gltf;
        }
        let times = Vec::from_iter((0..self.keys.len()).map(|second| second as f32));
        for bone in all {
            let is_hips = self.parent(bone).is_some_and(|it| self.parent(it).is_none());
            let locals = Vec::from_iter(self.keys.iter().map(|(turns, moved)| {
                let turn = turns.iter().find(|it| it.0 == self.bones[bone].name);
                self.local(
                    bone,
                    turn.map_or(Quat::IDENTITY, |it| it.1),
                    *moved * f32::from(is_hips),
                )
            }));
            let turns = Vec::from_iter(locals.iter().flat_map(|it| it.rotation.to_array()));
            let places = Vec::from_iter(locals.iter().flat_map(|it| it.translation.to_array()));
            gltf.animate(json!({"node": bone, "path": "rotation"}), "LINEAR", &times, 4, &turns);
            gltf.animate(
                json!({"node": bone, "path": "translation"}),
                "LINEAR",
                &times,
                3,
                &places,
            );
        }
        gltf
    }

    /// It alone, as a controller.
    pub fn actor(&self) -> Actor {
        Actor::new(load("source = 'model.gltf'", &self.gltf().files()))
    }

    /// It as the file `rig`, and another as `move`.
    pub fn beside(&self, source: &Self) -> MemoryFiles {
        pairs::with(
            pairs::with(MemoryFiles::default(), "rig", &self.gltf()),
            "move",
            &source.gltf(),
        )
    }

    /// It, playing another's clip by the `retarget` that is given.
    pub fn playing(&self, source: &Self, retarget: &str) -> Actor {
        let document = format!("source = ['rig', {{ file = 'move', retarget = {retarget} }}]");
        Actor::new(load(&document, &self.beside(source)))
    }
}
